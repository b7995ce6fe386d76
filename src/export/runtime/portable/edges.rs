/// Each vertex's neighbours, as far as the last vertex that has any.
fn neighbours_in(edges: &[[i64; 2]]) -> Vec<Vec<i64>> {
    let mut last: i64 = 0;
    for &edge in edges.iter() {
        last = max(last, max(edge[0], edge[1]));
    }
    let mut adjacent = vec![vec![0i64; 0]; last as usize + 1];
    for &edge in edges.iter() {
        adjacent[edge[0] as usize].push(edge[1]);
        adjacent[edge[1] as usize].push(edge[0]);
    }
    adjacent
}

fn neighbours_of(adjacent: &[Vec<i64>], vertex: i64) -> Vec<i64> {
    if vertex < 0 || vertex >= adjacent.len() as i64 {
        return vec![0i64; 0];
    }
    set_of(&adjacent[vertex as usize])
}

/// Sets the distances from `start`, which were -1, and lists the vertices reached, nearest first.
fn spread_from(adjacent: &[Vec<i64>], start: i64, distances: &mut Vec<i64>) -> Vec<i64> {
    let mut reached = vec![start; 1];
    distances[start as usize] = 0;
    let mut next: usize = 0;
    while next < reached.len() {
        let vertex = reached[next];
        for &neighbour in adjacent[vertex as usize].iter() {
            if distances[neighbour as usize] < 0 {
                distances[neighbour as usize] = distances[vertex as usize] + 1;
                reached.push(neighbour);
            }
        }
        next += 1;
    }
    reached
}

/// `known` has the distances from the vertex last searched from, and then the last `v`.
fn distance(adjacent: &[Vec<i64>], known: &mut Vec<i64>, u: i64, v: i64) -> i64 {
    let count = adjacent.len() as i64;
    if min(u, v) < 0 || max(u, v) >= count {
        return if u == v { 0 } else { -1 };
    }
    if known.len() == 0 || known[u as usize] != 0 && known[v as usize] != 0 {
        // A loop holds one end still, and that is the one to search from.
        let start = if known.len() > 0 && known[count as usize] == v { v } else { u };
        known.clear();
        known.resize(count as usize, -1);
        spread_from(adjacent, start, known);
        known.push(v);
    }
    known[u as usize] + known[v as usize]
}

/// The greatest distance between two vertices that are connected.
fn diameter(adjacent: &[Vec<i64>]) -> i64 {
    let mut seen: Vec<i64> = vec![-1i64; adjacent.len()];
    let mut distances: Vec<i64> = vec![-1i64; adjacent.len()];
    let mut longest: i64 = 0;
    for start in 0..adjacent.len() {
        if seen[start] < 0 {
            let part = spread_from(adjacent, start as i64, &mut seen);
            let mut arcs: usize = 0;
            for &vertex in part.iter() {
                arcs += adjacent[vertex as usize].len();
            }
            // In a tree, the vertex farthest from any other ends a longest path.
            let first: usize = if arcs == 2 * (part.len() - 1) { part.len() - 1 } else { 0 };
            for end in first..part.len() {
                let reached = spread_from(adjacent, part[end], &mut distances);
                for &vertex in reached.iter() {
                    longest = max(longest, distances[vertex as usize]);
                    distances[vertex as usize] = -1;
                }
            }
        }
    }
    longest
}

/// The sizes of the components on the vertices from 1 to n, ascending.
fn component_sizes(adjacent: &[Vec<i64>], n: i64) -> Vec<i64> {
    let count = adjacent.len() as i64;
    require(adjacent[0].len() == 0 && count - 1 <= max(n, 0));
    let mut seen: Vec<i64> = vec![-1i64; adjacent.len()];
    let mut sizes: Vec<i64> = Vec::new();
    for start in 1..=n {
        if start >= count {
            sizes.push(1);
        } else if seen[start as usize] < 0 {
            let part = spread_from(adjacent, start, &mut seen);
            sizes.push(part.len() as i64);
        }
    }
    sizes.sort();
    sizes
}

/// Whether so many edges span the vertices from 1 to one more than their count.
fn is_tree(adjacent: &[Vec<i64>], edges: i64) -> bool {
    if edges == 0 || adjacent.len() as i64 != edges + 2 || adjacent[0].len() > 0 {
        return edges == 0;
    }
    let mut seen: Vec<i64> = vec![-1i64; adjacent.len()];
    let part = spread_from(adjacent, 1, &mut seen);
    part.len() as i64 == edges + 1
}

/// Whether no path along the edges, each from its first vertex, comes back to its start.
fn is_acyclic(edges: &[[i64; 2]]) -> bool {
    let mut onward = neighbours_in(edges);
    let mut entering: Vec<i64> = vec![0i64; onward.len()];
    for vertex in 0..onward.len() {
        onward[vertex] = vec![0i64; 0];
    }
    for &edge in edges.iter() {
        onward[edge[0] as usize].push(edge[1]);
        entering[edge[1] as usize] += 1;
    }
    let mut freed: Vec<i64> = Vec::new();
    for vertex in 0..onward.len() {
        if entering[vertex] == 0 {
            freed.push(vertex as i64);
        }
    }
    let mut next: usize = 0;
    while next < freed.len() {
        let vertex = freed[next] as usize;
        for &other in onward[vertex].iter() {
            entering[other as usize] -= 1;
            if entering[other as usize] == 0 {
                freed.push(other);
            }
        }
        next += 1;
    }
    freed.len() == onward.len()
}

/// The vertices and 0, ascending, so that positive vertices get places from 1.
fn labels_in(edges: &[[i64; 2]]) -> Vec<i64> {
    let mut ends = vec![0i64; 1];
    for &edge in edges.iter() {
        ends.push(edge[0]);
        ends.push(edge[1]);
    }
    set_of(&ends)
}

/// It is -1 if `vertex` is not among the labels.
fn place_of(labels: &[i64], vertex: i64) -> i64 {
    let place = count_below(labels, vertex);
    if place < labels.len() as i64 && labels[place as usize] == vertex { place } else { -1 }
}

fn by_places(labels: &[i64], edges: &[[i64; 2]]) -> Vec<[i64; 2]> {
    let mut places: Vec<[i64; 2]> = Vec::new();
    for &edge in edges.iter() {
        places.push([place_of(labels, edge[0]), place_of(labels, edge[1])]);
    }
    places
}

fn labelled_neighbours_of(labels: &[i64], adjacent: &[Vec<i64>], vertex: i64) -> Vec<i64> {
    let mut neighbours = neighbours_of(adjacent, place_of(labels, vertex));
    for i in 0..neighbours.len() {
        neighbours[i] = labels[neighbours[i] as usize];
    }
    neighbours
}

fn labelled_distance(labels: &[i64], adjacent: &[Vec<i64>], known: &mut Vec<i64>, u: i64, v: i64) -> i64 {
    if u == v || place_of(labels, u) < 0 {
        return if u == v { 0 } else { -1 };
    }
    distance(adjacent, known, place_of(labels, u), place_of(labels, v))
}

/// Whether no vertex is negative, or greater than n.
fn labels_are_up_to(labels: &[i64], n: i64) -> bool {
    labels[0] == 0 && labels[labels.len() - 1] <= max(n, 0)
}

offers!(labels_in, by_places, labelled_neighbours_of, labelled_distance, labels_are_up_to);
offers!(neighbours_in, diameter, component_sizes, is_tree, is_acyclic);
