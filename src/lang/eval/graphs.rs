//! The built-in functions on a list of edges, which only `acyclic` takes to have a direction.

use super::builtin::Call;
use super::{Flow, Value};

const UNREACHED: i32 = -1;
/// The most distances that are remembered.
const MOST_DISTANCES: usize = 1 << 22;

/// The edges last asked about. Vertices go by their rank among those that have an edge.
pub struct Graph {
    edges: Value,
    vertices: Vec<i64>,
    /// Where each vertex's neighbours start, and where the last one's end.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
    /// From each vertex, where they have been found.
    distances: Vec<Vec<i32>>,
    searches: usize,
}

impl Graph {
    fn new(edges: &Value) -> Self {
        let mut vertices = edges.numbers().to_vec();
        vertices.sort_unstable();
        vertices.dedup();
        let rank = |vertex: i64| vertices.partition_point(|&it| it < vertex) as u32;
        let pairs = edges
            .numbers()
            .chunks(2)
            .map(|it| (rank(it[0]), rank(it[1])));
        let mut arcs = Vec::from_iter(pairs.flat_map(|(u, v)| [(u, v), (v, u)]));
        arcs.sort_unstable();
        arcs.dedup();
        let start = |vertex| arcs.partition_point(|&(from, _)| (from as usize) < vertex);
        Self {
            edges: edges.clone(),
            starts: (0..=vertices.len()).map(start).collect(),
            neighbours: arcs.iter().map(|&(_, to)| to).collect(),
            distances: vec![Vec::new(); vertices.len()],
            searches: 0,
            vertices,
        }
    }

    fn rank(&self, vertex: i64) -> Option<usize> {
        self.vertices.binary_search(&vertex).ok()
    }

    fn around(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let neighbours = &self.neighbours[self.starts[vertex]..self.starts[vertex + 1]];
        neighbours.iter().map(|&it| it as usize)
    }

    fn unreached(&self) -> Vec<i32> {
        vec![UNREACHED; self.vertices.len()]
    }

    /// Sets the distances from `start`, and lists the vertices reached, nearest first.
    fn spread(&self, start: usize, distances: &mut [i32]) -> Vec<usize> {
        let (mut reached, mut next) = (vec![start], 0);
        distances[start] = 0;
        while let Some(&vertex) = reached.get(next) {
            for neighbour in self.around(vertex) {
                if distances[neighbour] == UNREACHED {
                    distances[neighbour] = distances[vertex] + 1;
                    reached.push(neighbour);
                }
            }
            next += 1;
        }
        reached
    }

    /// The vertices of each component, in the order of a search from one of them.
    fn components(&self) -> Vec<Vec<usize>> {
        let (mut distances, mut all) = (self.unreached(), Vec::new());
        for vertex in 0..self.vertices.len() {
            if distances[vertex] == UNREACHED {
                all.push(self.spread(vertex, &mut distances));
            }
        }
        all
    }

    fn search_work(&self) -> u64 {
        8 * self.neighbours.len() as u64
    }
}

/// Runs `ask` on the graph of the argument at `index`, which is kept for the next call.
fn with_graph<T>(
    call: &mut Call,
    index: usize,
    ask: impl FnOnce(&mut Graph, &mut Call) -> Flow<T>,
) -> Flow<T> {
    let edges = &call.arguments[index];
    let is_known = |graph: &Graph| std::ptr::eq(graph.edges.numbers(), edges.numbers());
    let mut graph = match call.env.graph.take().filter(|it| is_known(it)) {
        Some(graph) => graph,
        None => {
            call.env.hold(6 * edges.bytes())?;
            call.env.spend(8 * edges.bytes())?;
            Box::new(Graph::new(edges))
        }
    };
    let answer = ask(&mut graph, call);
    call.env.graph = Some(graph);
    answer
}

pub fn neighbours(call: &mut Call) -> Flow<Value> {
    with_graph(call, 0, |graph, call| {
        let around = graph
            .rank(call.int(1))
            .into_iter()
            .flat_map(|it| graph.around(it));
        call.give(around.map(|it| graph.vertices[it]).collect())
    })
}

pub fn dist(call: &mut Call) -> Flow<Value> {
    with_graph(call, 0, |graph, call| {
        let (u, v) = (call.int(1), call.int(2));
        let (Some(mut from), Some(mut to)) = (graph.rank(u), graph.rank(v)) else {
            return Ok(Value::Int(if u == v { 0 } else { UNREACHED.into() }));
        };
        // Either end may be the one that a loop holds still, so both are searched from.
        if graph.distances[from].is_empty() && graph.distances[to].is_empty() {
            call.env.spend(2 * graph.search_work())?;
            graph.searches += 2;
            if graph.searches * graph.vertices.len() > MOST_DISTANCES {
                graph.distances.fill(Vec::new());
                graph.searches = 2;
            }
            for end in [from, to] {
                let mut distances = graph.unreached();
                graph.spread(end, &mut distances);
                graph.distances[end] = distances;
            }
        }
        if graph.distances[from].is_empty() {
            (from, to) = (to, from);
        }
        Ok(Value::Int(graph.distances[from][to].into()))
    })
}

/// The greatest distance between two vertices that are connected.
pub fn diameter(call: &mut Call) -> Flow<Value> {
    with_graph(call, 0, |graph, call| {
        let (mut distances, mut longest) = (graph.unreached(), 0);
        for component in graph.components() {
            let arcs: usize = component.iter().map(|&it| graph.around(it).count()).sum();
            // In a tree, the farthest vertex from any other ends a longest path.
            let is_tree = arcs == 2 * (component.len() - 1);
            let ends = &component[if is_tree { component.len() - 1 } else { 0 }..];
            for &end in ends {
                call.env.spend(16 * arcs as u64)?;
                for vertex in graph.spread(end, &mut distances) {
                    longest = longest.max(std::mem::replace(&mut distances[vertex], UNREACHED));
                }
            }
        }
        Ok(Value::Int(longest.into()))
    })
}

/// The sizes of the components on the vertices from 1 to n, ascending.
pub fn components(call: &mut Call) -> Flow<Value> {
    with_graph(call, 1, |graph, call| {
        let count = call.int(0).max(0);
        if let Some(stray) = graph.vertices.iter().find(|it| !(1..=count).contains(it)) {
            return Err(call.fail(&format!("vertex {stray} is outside 1..{count}")));
        }
        call.env.hold((count as u64).saturating_mul(8))?;
        call.env.spend(graph.search_work())?;
        let mut sizes = vec![1; count as usize - graph.vertices.len()];
        sizes.extend(graph.components().iter().map(|it| it.len() as i64));
        sizes.sort_unstable();
        call.give(sizes)
    })
}

/// Whether the edges span the vertices from 1 to one more than their count.
pub fn tree(call: &mut Call) -> Flow<Value> {
    with_graph(call, 0, |graph, call| {
        call.env.spend(graph.search_work())?;
        let size = graph.edges.length(Some(2)) as i64 + 1;
        let spans = graph.vertices.iter().copied().eq(1..=size) && graph.components().len() == 1;
        Ok((size == 1 || spans).into())
    })
}

/// Whether no path comes back to its start, where an edge leads from its first vertex only.
pub fn acyclic(call: &mut Call) -> Flow<Value> {
    let edges = call.arguments[0].clone();
    call.env.hold(4 * edges.bytes())?;
    call.env.spend(8 * edges.bytes())?;
    let mut arcs = edges.numbers().as_chunks::<2>().0.to_vec();
    arcs.sort_unstable();
    // A vertex goes by the index of its first arc. One with none is on no cycle.
    let first_arc = |vertex| {
        let index = arcs.partition_point(|arc| arc[0] < vertex);
        arcs.get(index)
            .is_some_and(|arc| arc[0] == vertex)
            .then_some(index)
    };
    let mut entering = vec![0; arcs.len()];
    arcs.iter()
        .filter_map(|arc| first_arc(arc[1]))
        .for_each(|it| entering[it] += 1);
    let is_source =
        |&index: &usize| entering[index] == 0 && first_arc(arcs[index][0]) == Some(index);
    let (mut sources, mut removed) = (Vec::from_iter((0..arcs.len()).filter(is_source)), 0);
    while let Some(first) = sources.pop() {
        for arc in arcs[first..]
            .iter()
            .take_while(|arc| arc[0] == arcs[first][0])
        {
            removed += 1;
            if let Some(next) = first_arc(arc[1]) {
                entering[next] -= 1;
                sources.extend((entering[next] == 0).then_some(next));
            }
        }
    }
    Ok((removed == arcs.len()).into())
}
