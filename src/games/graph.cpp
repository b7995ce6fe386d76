// For each vertex, the far ends of its edges: ends[starts[vertex]] up to ends[starts[vertex + 1]].
struct GraphLists {
    std::vector<size_t> starts, ends;

    GraphLists(u64 n, const std::vector<std::pair<u64, u64> >& edges, bool forwards)
        : starts(size_t(n) + 2), ends(edges.size()) {
        for (size_t i = 0; i < edges.size(); i++) starts[size_t(forwards ? edges[i].first : edges[i].second)]++;
        for (size_t vertex = 1; vertex < starts.size(); vertex++) starts[vertex] += starts[vertex - 1];
        for (size_t i = 0; i < edges.size(); i++) {
            const size_t from = size_t(edges[i].first), to = size_t(edges[i].second);
            ends[--starts[forwards ? from : to]] = forwards ? to : from;
        }
    }
};

// For each vertex, how many edges leave it. Those that none leaves go into stuck.
std::vector<size_t> graph_exits(u64 n, const std::vector<std::pair<u64, u64> >& edges, std::vector<size_t>& stuck) {
    std::vector<size_t> exits(size_t(n) + 1);
    for (size_t i = 0; i < edges.size(); i++) exits[size_t(edges[i].first)]++;
    for (size_t vertex = 1; vertex < exits.size(); vertex++) {
        if (exits[vertex] == 0) stuck.push_back(vertex);
    }
    return exits;
}

// Each vertex's Grundy value, or -1 if it can reach a cycle.
std::vector<int> graph_values(u64 n, const std::vector<std::pair<u64, u64> >& edges) {
    const GraphLists next(n, edges, true), previous(n, edges, false);
    std::vector<size_t> ready, open = graph_exits(n, edges, ready), seen_by(open.size());
    std::vector<int> values(open.size(), -1);
    while (!ready.empty()) {
        const size_t vertex = ready.back();
        ready.pop_back();
        for (size_t i = next.starts[vertex]; i < next.starts[vertex + 1]; i++) seen_by[values[next.ends[i]]] = vertex;
        int mex = 0;
        while (seen_by[mex] == vertex) mex++;
        values[vertex] = mex;
        for (size_t i = previous.starts[vertex]; i < previous.starts[vertex + 1]; i++) {
            if (--open[previous.ends[i]] == 0) ready.push_back(previous.ends[i]);
        }
    }
    return values;
}

// For a lone token on each vertex: 1 if the mover wins, 0 if the mover loses, -1 for a draw.
std::vector<int> graph_wins(u64 n, const std::vector<std::pair<u64, u64> >& edges) {
    const GraphLists previous(n, edges, false);
    std::vector<size_t> ready, open = graph_exits(n, edges, ready);
    std::vector<int> wins(open.size(), -1);
    for (size_t i = 0; i < ready.size(); i++) wins[ready[i]] = 0;
    while (!ready.empty()) {
        const size_t vertex = ready.back();
        ready.pop_back();
        const bool loses = wins[vertex] == 0;
        for (size_t i = previous.starts[vertex]; i < previous.starts[vertex + 1]; i++) {
            const size_t earlier = previous.ends[i];
            open[earlier]--;
            if (wins[earlier] < 0 && (loses || open[earlier] == 0)) {
                wins[earlier] = loses;
                ready.push_back(earlier);
            }
        }
    }
    return wins;
}

// The xor of the tokens' values, or -1 if one can reach a cycle.
int graph_value(u64 n, const std::vector<std::pair<u64, u64> >& edges, const std::vector<u64>& tokens) {
    const std::vector<int> values = graph_values(n, edges);
    int sum = 0;
    for (size_t i = 0; i < tokens.size(); i++) {
        if (values[size_t(tokens[i])] < 0) return -1;
        sum ^= values[size_t(tokens[i])];
    }
    return sum;
}

// 1 or 0; -1 is a draw for one token, and for several means that one can reach a cycle.
int graph_first_wins(u64 n, const std::vector<std::pair<u64, u64> >& edges, const std::vector<u64>& tokens) {
    if (tokens.size() == 1) return graph_wins(n, edges)[size_t(tokens[0])];
    const int value = graph_value(n, edges, tokens);
    return value > 0 ? 1 : value;
}
