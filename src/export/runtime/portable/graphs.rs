// Games on graphs, whose vertices are 1..n.

/// A vertex is worth the xor of (value + 1) over its children. Leaves are plucked until only
/// vertex 1 is left; a leaf's parent is the xor of its neighbours.
fn tree_value(n: u64, edges: &[[u64; 2]]) -> u64 {
    let mut degree = vec![0u32; n as usize + 1];
    let mut adjacent = vec![0u32; n as usize + 1];
    let mut values = vec![0u32; n as usize + 1];
    for &edge in edges {
        degree[edge[0] as usize] += 1;
        degree[edge[1] as usize] += 1;
        adjacent[edge[0] as usize] ^= edge[1] as u32;
        adjacent[edge[1] as usize] ^= edge[0] as u32;
    }
    for start in 2..=n as usize {
        let mut leaf = start;
        while leaf != 1 && degree[leaf] == 1 {
            let parent = adjacent[leaf] as usize;
            values[parent] ^= values[leaf] + 1;
            adjacent[parent] ^= leaf as u32;
            degree[parent] -= 1;
            degree[leaf] = 0;
            leaf = parent;
        }
    }
    values[1] as u64
}

/// For each vertex, the far ends of its edges. `near` is 0 to follow them, or 1 to go against them.
fn far_ends(n: u64, edges: &[[u64; 2]], near: usize) -> Vec<Vec<u32>> {
    let mut ends = vec![vec![0u32; 0]; n as usize + 1];
    for &edge in edges {
        ends[edge[near] as usize].push(edge[1 - near] as u32);
    }
    ends
}

/// The xor of the tokens' Grundy values. A vertex is settled once all its successors are.
fn graph_value(n: u64, edges: &[[u64; 2]], tokens: &[u64]) -> u64 {
    let successors = far_ends(n, edges, 0);
    let predecessors = far_ends(n, edges, 1);
    let mut open = vec![0i64; n as usize + 1];
    let mut ready: Vec<usize> = Vec::new();
    for vertex in 1..=n as usize {
        open[vertex] = successors[vertex].len() as i64;
        if open[vertex] == 0 {
            ready.push(vertex);
        }
    }
    let mut values = vec![0usize; n as usize + 1];
    let mut seen_by = vec![0usize; n as usize + 1];
    while ready.len() > 0 {
        let vertex = ready.pop().unwrap();
        for &option in successors[vertex].iter() {
            seen_by[values[option as usize]] = vertex;
        }
        while seen_by[values[vertex]] == vertex {
            values[vertex] += 1;
        }
        for &earlier in predecessors[vertex].iter() {
            open[earlier as usize] -= 1;
            if open[earlier as usize] == 0 {
                ready.push(earlier as usize);
            }
        }
    }
    let mut value: u64 = 0;
    for &token in tokens {
        require(open[token as usize] == 0);
        value ^= values[token as usize] as u64;
    }
    value
}

/// 1 if the mover wins, 0 if the mover loses, and -1 for a draw, which only a lone token can have.
fn graph_outcome(n: u64, edges: &[[u64; 2]], tokens: &[u64]) -> i64 {
    if tokens.len() != 1 {
        return (graph_value(n, edges, tokens) != 0) as i64;
    }
    let predecessors = far_ends(n, edges, 1);
    let mut open = vec![0i64; n as usize + 1];
    for &edge in edges {
        open[edge[0] as usize] += 1;
    }
    let mut outcomes = vec![-1i64; n as usize + 1];
    let mut ready: Vec<usize> = Vec::new();
    for vertex in 1..=n as usize {
        if open[vertex] == 0 {
            outcomes[vertex] = 0;
            ready.push(vertex);
        }
    }
    while ready.len() > 0 {
        let vertex = ready.pop().unwrap();
        for &earlier in predecessors[vertex].iter() {
            open[earlier as usize] -= 1;
            if outcomes[earlier as usize] < 0 && (outcomes[vertex] == 0 || open[earlier as usize] == 0) {
                outcomes[earlier as usize] = 1 - outcomes[vertex];
                ready.push(earlier as usize);
            }
        }
    }
    outcomes[tokens[0] as usize]
}

offers!(tree_value, graph_outcome);
