// A vertex is worth the xor of (value + 1) over its children. Leaves are plucked until only
// vertex 1 is left; a leaf's parent is the xor of its neighbours.
u64 tree_value(u64 n, const std::vector<std::pair<u64, u64> >& edges) {
    const size_t size = size_t(n) + 1;
    std::vector<size_t> degree(size), neighbours(size), values(size);
    for (size_t i = 0; i < edges.size(); i++) {
        const size_t u = size_t(edges[i].first), v = size_t(edges[i].second);
        degree[u]++;
        degree[v]++;
        neighbours[u] ^= v;
        neighbours[v] ^= u;
    }
    for (size_t start = 2; start < size; start++) {
        for (size_t leaf = start; leaf != 1 && degree[leaf] == 1; leaf = neighbours[leaf]) {
            const size_t parent = neighbours[leaf];
            values[parent] ^= values[leaf] + 1;
            neighbours[parent] ^= leaf;
            degree[parent]--;
            degree[leaf] = 0;
        }
    }
    return values[1];
}
