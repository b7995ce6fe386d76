//! Green Hackenbush on a tree: cut an edge, and what loses touch with vertex 1 goes. A vertex is
//! worth the xor of its children's values plus 1 (the colon principle, Winning Ways). O(n).

use std::collections::HashMap;

use super::graph::read_vertex;
use super::model::{
    Case, Entry, Field, Found, Game, Kernel, Method, Move, Parameters, Solved, explain,
};
use crate::base::{Error, Result};
use crate::io::Input;
use crate::sg::Nimber;

pub static TREE: Entry = Entry {
    name: "tree",
    aliases: &["树上删边"],
    rule: "cut an edge; what loses touch with vertex 1 goes",
    layout: &[Field::Number("n"), Field::TreeEdges("edges")],
    solved: Solved::ForValue,
    cases: |_| Box::new(Cases),
    piles: None,
    kernel: Kernel {
        source: include_str!("tree.rs"),
        function: Some("tree_value"),
        method: Method::Tree,
        parameters: Parameters::Any,
    },
};

/// A vertex is worth the xor of (value + 1) over its children.
fn tree_value(n: u64, edges: &[[u64; 2]]) -> u64 {
    tree_fold(n, edges, |_, _, _| {})
}

/// Plucks leaves until only vertex 1 is left, telling `visit` of each vertex, its parent and
/// its value. A leaf's parent is the xor of its neighbours.
fn tree_fold<F: FnMut(usize, usize, u64)>(n: u64, edges: &[[u64; 2]], mut visit: F) -> u64 {
    #[derive(Clone, Default)]
    struct Vertex {
        degree: u32,
        neighbours: u32,
        value: u32,
    }
    let mut vertices = vec![Vertex::default(); n as usize + 1];
    for edge in edges {
        for side in 0..2 {
            let vertex = &mut vertices[edge[side] as usize];
            vertex.degree += 1;
            vertex.neighbours ^= edge[1 - side] as u32;
        }
    }
    for start in 2..vertices.len() {
        let mut leaf = start;
        while leaf != 1 && vertices[leaf].degree == 1 {
            let (above, value) = (vertices[leaf].neighbours as usize, vertices[leaf].value);
            visit(leaf, above, value.into());
            vertices[leaf].degree = 0;
            let parent = &mut vertices[above];
            parent.value ^= value + 1;
            parent.neighbours ^= leaf as u32;
            parent.degree -= 1;
            leaf = above;
        }
    }
    vertices[1].value.into()
}

/// Vertices are held in 32 bits, which keeps large trees in the cache.
const MOST_VERTICES: u64 = 2_000_000_000;

/// Which vertices the edges read so far connect: a union-find whose size does not trust n.
struct Components {
    /// Each vertex's leader or, where it leads, minus the size of its component.
    leaders: Vec<i32>,
    /// For a tree too large to make room for at once, the place of each vertex met so far.
    places: Option<HashMap<u64, usize>>,
}

impl Components {
    fn new(vertices: u64) -> Self {
        const MOST_AT_ONCE: u64 = 1 << 22;
        match vertices {
            ..=MOST_AT_ONCE => Self::for_all(vertices),
            _ => Self {
                leaders: Vec::new(),
                places: Some(HashMap::new()),
            },
        }
    }

    /// Makes room for all the vertices, once enough edges have come to show that n is no lie.
    fn spread_out(&mut self, vertices: u64, edges: &[[u64; 2]]) {
        const VERTICES_PER_EDGE: u64 = 64;
        if self.places.is_some() && edges.len() as u64 * VERTICES_PER_EDGE >= vertices {
            *self = Self::for_all(vertices);
            for &[u, v] in edges {
                self.connect(u, v);
            }
        }
    }

    fn for_all(vertices: u64) -> Self {
        Self {
            leaders: vec![-1; vertices as usize + 1],
            places: None,
        }
    }

    fn root(&mut self, vertex: u64) -> usize {
        let mut place = match &mut self.places {
            None => vertex as usize,
            Some(places) => *places.entry(vertex).or_insert_with(|| {
                self.leaders.push(-1);
                self.leaders.len() - 1
            }),
        };
        while let Ok(leader) = usize::try_from(self.leaders[place]) {
            place = leader;
        }
        place
    }

    /// Whether they were apart. The larger component leads, so no path is longer than log n.
    fn connect(&mut self, u: u64, v: u64) -> bool {
        let (u, v) = (self.root(u), self.root(v));
        if u != v {
            let (larger, smaller) = if self.leaders[u] < self.leaders[v] {
                (u, v)
            } else {
                (v, u)
            };
            self.leaders[larger] += self.leaders[smaller];
            self.leaders[smaller] = larger as i32;
        }
        u != v
    }
}

struct Cases;

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let vertices = input.positive("a number of vertices")?;
        if vertices > MOST_VERTICES {
            return Err(input.refuse(&format!("at most {MOST_VERTICES} vertices"), vertices));
        }
        let (mut edges, mut components) = (Vec::new(), Components::new(vertices));
        for _ in 1..vertices {
            let u = read_vertex(input, vertices, "an end of an edge")?;
            let v = read_vertex(input, vertices, "an end of an edge")?;
            if !components.connect(u, v) {
                let message =
                    format!("expected an edge of a tree, found {u} {v}, which closes a cycle");
                return Err(input.locate(Error::new(message)));
            }
            edges.push([u, v]);
            components.spread_out(vertices, &edges);
        }
        let value = tree_value(vertices, &edges);
        Ok(Box::new(Tree { edges, value }))
    }
}

struct Tree {
    edges: Vec<[u64; 2]>,
    value: u64,
}

/// An edge with all that hangs from it.
struct Branch {
    top: usize,
    parent: usize,
    value: Nimber,
}

impl Tree {
    /// Children come before their parents.
    fn branches(&self) -> Vec<Branch> {
        let mut branches = Vec::new();
        tree_fold(
            self.edges.len() as u64 + 1,
            &self.edges,
            |top, parent, value| {
                branches.push(Branch {
                    top,
                    parent,
                    value: (value + 1).into(),
                });
            },
        );
        branches
    }
}

impl Case for Tree {
    fn value(&self) -> Result<Nimber> {
        Ok(self.value.into())
    }

    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()> {
        // What a cut below each vertex would have to xor into its value.
        let mut differences = vec![None; self.edges.len() + 2];
        differences[1] = Some(self.value()? ^ target);
        let mut cuts = Vec::new();
        for &Branch { top, parent, value } in self.branches().iter().rev() {
            match differences[parent].map(|difference| value ^ difference) {
                Some(Nimber::ZERO) => cuts.push([top.min(parent) as u64, top.max(parent) as u64]),
                wanted => {
                    differences[top] = wanted.map(|wanted| Nimber((wanted.0 - 1) ^ (value.0 - 1)))
                }
            }
        }
        cuts.sort_unstable();
        found.extend(cuts.into_iter().map(|[u, v]| Move::Cut(u, v)));
        Ok(())
    }

    fn explain(&self) -> Result<Vec<String>> {
        let mut branches = self.branches();
        branches.retain(|branch| branch.parent == 1);
        branches.sort_unstable_by_key(|branch| branch.top);
        let values = Vec::from_iter(branches.iter().map(|branch| branch.value));
        let mut lines = vec![
            "Cut an edge; what loses touch with vertex 1 goes.".into(),
            "A branch is worth 1 more than the xor of the branches that grow from its end.".into(),
        ];
        lines.extend(explain::xor(&values, |index| {
            format!("branch to {}", branches[index].top)
        }));
        Ok(lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Budget, Random};
    use crate::games::twin::{self, Twin};
    use crate::io::Numbers;

    /// A position is its edges, each with its smaller end first, in order.
    fn cuts(position: &[u64]) -> Vec<twin::Step> {
        let cut = |gone: &[u64]| {
            let rest = Vec::from_iter(position.chunks(2).filter(|edge| *edge != gone));
            let mut touched = vec![1];
            for edge in rest.iter().cycle().take(rest.len() * rest.len()) {
                if touched.contains(&edge[0]) != touched.contains(&edge[1]) {
                    touched.extend(*edge);
                }
            }
            let left = rest.into_iter().filter(|edge| touched.contains(&edge[0]));
            (
                format!("cut {} {}", gone[0], gone[1]),
                left.flatten().copied().collect(),
            )
        };
        position.chunks(2).map(cut).collect()
    }

    #[test]
    fn agrees_with_exhaustive_search() {
        let (mut random, twin) = (Random::new(1), Twin::normal(cuts));
        for _ in 0..300 {
            let n = random.between(1, 10);
            let mut names = Vec::from_iter(1..=n);
            names.sort_by_cached_key(|_| random.bits());
            let mut edges =
                Vec::from_iter((1..names.len()).map(|i| [names[i], *random.pick(&names[..i])]));
            let case = [&[n], edges.as_flattened()].concat();
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
            edges.sort_unstable();
            twin.check(&TREE, &case, edges.as_flattened());
        }
    }

    #[test]
    fn a_long_path_needs_no_stack() {
        let n = 200_000;
        let case = Vec::from_iter(
            [n].into_iter()
                .chain((1..n).flat_map(|vertex| [vertex + 1, vertex])),
        );
        assert_eq!(twin::answer(&TREE, &case), "First cut 1 2");
    }

    #[test]
    fn a_cycle_is_still_seen_once_room_is_made_for_all_vertices() {
        let path = (1..100_000).flat_map(|vertex| [vertex, vertex + 1]);
        let case = Vec::from_iter([5_000_000].into_iter().chain(path).chain([2, 99_999]));
        let read = (TREE.cases)(Budget::default()).read_value(&mut Numbers(&case));
        assert!(read.unwrap_err().to_string().ends_with("closes a cycle"));
    }

    #[test]
    fn a_cycle_is_refused_however_many_vertices_are_promised() {
        let far = 1 << 30;
        let case = [MOST_VERTICES, 1, far, far, far + 1, far + 1, 1];
        let refusal = (TREE.cases)(Budget::default())
            .read_value(&mut Numbers(&case))
            .unwrap_err();
        assert!(refusal.to_string().ends_with("1, which closes a cycle"));
    }
}
