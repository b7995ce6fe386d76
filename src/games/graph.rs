//! Tokens on a directed graph: move one along an edge. Vertices are settled backwards from those
//! with no move, which gives Grundy values where no cycle is in reach, and wins, losses and draws
//! everywhere (retrograde analysis). O(n + m).

use std::cell::OnceCell;
use std::collections::HashSet;

use super::model::{
    Case, Change, Entry, Field, Found, Game, Kernel, Method, Outcome, Parameters, Solved, explain,
};
use crate::base::{Error, Result};
use crate::io::Input;
use crate::sg::Nimber;

pub static GRAPH: Entry = Entry {
    name: "graph",
    aliases: &["有向图"],
    rule: "move a token along an edge",
    layout: &[
        Field::Number("n"),
        Field::Length("m"),
        Field::Pairs("edges"),
        Field::Length("k"),
        Field::List("tokens"),
    ],
    solved: Solved::ForValue,
    cases: |_| Box::new(Cases),
    piles: None,
    kernel: Kernel {
        source: include_str!("graph.rs"),
        function: Some("graph_value"),
        method: Method::Graph,
        parameters: Parameters::Any,
    },
};

/// For each vertex, the far ends of its edges.
struct GraphLists {
    starts: Vec<usize>,
    ends: Vec<usize>,
}

impl GraphLists {
    /// `near` is 0 to follow the edges, or 1 to go against them.
    fn new(n: u64, edges: &[[u64; 2]], near: usize) -> GraphLists {
        let mut starts = vec![0; n as usize + 2];
        for edge in edges {
            starts[edge[near] as usize] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut ends = vec![0; edges.len()];
        for edge in edges {
            starts[edge[near] as usize] -= 1;
            ends[starts[edge[near] as usize]] = edge[1 - near] as usize;
        }
        GraphLists { starts, ends }
    }

    fn of(&self, vertex: usize) -> &[usize] {
        &self.ends[self.starts[vertex]..self.starts[vertex + 1]]
    }
}

/// For each vertex, how many edges leave it; and the vertices that none leaves.
fn graph_exits(n: u64, edges: &[[u64; 2]]) -> (Vec<usize>, Vec<usize>) {
    let mut exits = vec![0; n as usize + 1];
    for edge in edges {
        exits[edge[0] as usize] += 1;
    }
    let stuck = (1..exits.len())
        .filter(|&vertex| exits[vertex] == 0)
        .collect();
    (exits, stuck)
}

/// Each vertex's Grundy value, or None if it can reach a cycle.
fn graph_values(n: u64, edges: &[[u64; 2]]) -> Vec<Option<u32>> {
    let (next, previous) = (GraphLists::new(n, edges, 0), GraphLists::new(n, edges, 1));
    let (mut open, mut ready) = graph_exits(n, edges);
    let mut values: Vec<Option<u32>> = vec![None; open.len()];
    let mut seen_by = vec![0; open.len()];
    while let Some(vertex) = ready.pop() {
        for &option in next.of(vertex) {
            seen_by[values[option].unwrap_or(0) as usize] = vertex;
        }
        values[vertex] = seen_by
            .iter()
            .position(|&by| by != vertex)
            .map(|mex| mex as u32);
        for &earlier in previous.of(vertex) {
            open[earlier] -= 1;
            if open[earlier] == 0 {
                ready.push(earlier);
            }
        }
    }
    values
}

/// Whether the mover wins with a lone token on each vertex, or None for a draw.
fn graph_wins(n: u64, edges: &[[u64; 2]]) -> Vec<Option<bool>> {
    let previous = GraphLists::new(n, edges, 1);
    let (mut open, mut ready) = graph_exits(n, edges);
    let mut wins: Vec<_> = open
        .iter()
        .map(|&exits| if exits == 0 { Some(false) } else { None })
        .collect();
    while let Some(vertex) = ready.pop() {
        let loses = wins[vertex] == Some(false);
        for &earlier in previous.of(vertex) {
            open[earlier] -= 1;
            if wins[earlier].is_none() && (loses || open[earlier] == 0) {
                wins[earlier] = Some(loses);
                ready.push(earlier);
            }
        }
    }
    wins
}

/// The xor of the tokens' values, or None if one can reach a cycle.
fn graph_value(n: u64, edges: &[[u64; 2]], tokens: &[u64]) -> Option<u64> {
    let values = graph_values(n, edges);
    tokens.iter().try_fold(0, |sum, &token| {
        Some(sum ^ u64::from(values[token as usize]?))
    })
}

/// None is a draw for one token. For several it means that one can reach a cycle.
fn graph_first_wins(n: u64, edges: &[[u64; 2]], tokens: &[u64]) -> Option<bool> {
    if tokens.len() == 1 {
        return graph_wins(n, edges)[tokens[0] as usize];
    }
    graph_value(n, edges, tokens).map(|value| value != 0)
}

pub(super) fn read_vertex(input: &mut dyn Input, vertices: u64, what: &str) -> Result<u64> {
    let vertex = input.number(what)?;
    if !(1..=vertices).contains(&vertex) {
        return Err(input.refuse(&format!("{what}, a vertex from 1 to {vertices}"), vertex));
    }
    Ok(vertex)
}

struct Cases;

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let vertices = input.number("the number of vertices")?;
        let (mut edges, mut tokens) = (Vec::new(), Vec::new());
        for _ in 0..input.number("the number of edges")? {
            let from = read_vertex(input, vertices, "the start of an edge")?;
            edges.push([from, read_vertex(input, vertices, "the end of an edge")?]);
        }
        for _ in 0..input.number("the number of tokens")? {
            tokens.push(read_vertex(input, vertices, "a token")?);
        }
        Ok(Box::new(Graph::new(vertices, edges, tokens)))
    }
}

struct Graph {
    vertices: u64,
    edges: Vec<[u64; 2]>,
    tokens: Vec<u64>,
    /// What the input called each vertex, where they have been renumbered.
    names: Vec<u64>,
    value: OnceCell<Option<u64>>,
}

impl Graph {
    /// Drops the vertices that are never mentioned if they are many, since `vertices` may be 10^18.
    fn new(mut vertices: u64, mut edges: Vec<[u64; 2]>, mut tokens: Vec<u64>) -> Self {
        let mut names = Vec::new();
        if vertices / 4 > (2 * edges.len() + tokens.len()) as u64 {
            names = [&[0], edges.as_flattened(), &tokens].concat();
            names.sort_unstable();
            names.dedup();
            for vertex in edges.as_flattened_mut().iter_mut().chain(&mut tokens) {
                *vertex = names.partition_point(|name| name < vertex) as u64;
            }
            vertices = names.len() as u64 - 1;
        }
        Self {
            vertices,
            edges,
            tokens,
            names,
            value: OnceCell::new(),
        }
    }

    fn name(&self, vertex: usize) -> u64 {
        self.names.get(vertex).copied().unwrap_or(vertex as u64)
    }

    /// The values of all vertices, of which those that a token can reach are true.
    fn values(&self) -> Result<Vec<Nimber>> {
        self.value()?;
        let values = graph_values(self.vertices, &self.edges).into_iter();
        Ok(values
            .map(|value| Nimber(value.unwrap_or(0).into()))
            .collect())
    }

    fn cycle_refusal(&self) -> Error {
        let values = graph_values(self.vertices, &self.edges);
        let circling = self
            .tokens
            .iter()
            .position(|&vertex| values[vertex as usize].is_none());
        Error::new(format!(
            "token {} can reach a cycle, so it has no Grundy value; \
             a cycle is allowed only for a lone token, outside a sum and without --value",
            circling.unwrap_or(0) + 1
        ))
    }

    /// The moves of tokens from one vertex to another that `wanted` accepts.
    fn moves(&self, wanted: impl Fn(usize, usize) -> bool, found: &mut Found) {
        let next = GraphLists::new(self.vertices, &self.edges, 0);
        let mut fruitless = HashSet::new();
        for (token, from) in self
            .tokens
            .iter()
            .map(|&vertex| vertex as usize)
            .enumerate()
        {
            if found.is_full() || fruitless.contains(&from) {
                continue;
            }
            let mut options = options(&next, from);
            options.retain(|&to| wanted(from, to));
            if options.is_empty() {
                fruitless.insert(from);
            }
            found.extend(
                options
                    .into_iter()
                    .map(|to| Change::resize(token, self.name(from), self.name(to))),
            );
        }
    }

    fn explain_cycles(&self, token: usize) -> Vec<String> {
        let wins = graph_wins(self.vertices, &self.edges);
        let next = GraphLists::new(self.vertices, &self.edges, 0);
        let describe = |to: usize| {
            let fate = wins[to].map_or("drawn", |wins| if wins { "won" } else { "lost" });
            format!("{} ({fate})", self.name(to))
        };
        let options = explain::shortened(options(&next, token).into_iter().map(describe), ", ");
        vec![
            "The token can reach a cycle, so work back from the vertices with no move. A vertex is won for".into(),
            "its mover if an edge leads to a lost one, lost if all lead to won ones, and otherwise drawn.".into(),
            format!("Vertex {} leads to {options}.", describe(token)),
        ]
    }
}

fn options(next: &GraphLists, vertex: usize) -> Vec<usize> {
    let mut options = next.of(vertex).to_vec();
    options.sort_unstable();
    options.dedup();
    options
}

impl Case for Graph {
    fn value(&self) -> Result<Nimber> {
        let value = self
            .value
            .get_or_init(|| graph_value(self.vertices, &self.edges, &self.tokens));
        value.map(Nimber::from).ok_or_else(|| self.cycle_refusal())
    }

    fn outcome(&self) -> Result<Outcome> {
        match graph_first_wins(self.vertices, &self.edges, &self.tokens) {
            Some(wins) => Ok(Outcome::first_if(wins)),
            None if self.tokens.len() == 1 => Ok(Outcome::Draw),
            None => Err(self.cycle_refusal()),
        }
    }

    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()> {
        let (values, difference) = (self.values()?, self.value()? ^ target);
        self.moves(|from, to| values[from] ^ values[to] == difference, found);
        Ok(())
    }

    fn winning_moves(&self, found: &mut Found) -> Result<()> {
        if self.tokens.len() != 1 {
            return self.moves_to(Nimber::ZERO, found);
        }
        let wins = graph_wins(self.vertices, &self.edges);
        self.moves(|_, to| wins[to] == Some(false), found);
        Ok(())
    }

    fn explain(&self) -> Result<Vec<String>> {
        let values = match (self.values(), &self.tokens[..]) {
            (Err(_), &[token]) => return Ok(self.explain_cycles(token as usize)),
            (values, _) => values?,
        };
        let next = GraphLists::new(self.vertices, &self.edges, 0);
        let tokens = self.tokens.iter().map(|&vertex| vertex as usize);
        let mut lines = vec![
            "Move a token along an edge. A vertex is worth the mex of the vertices it leads to."
                .into(),
        ];
        for (index, vertex) in tokens.clone().enumerate().take(explain::PILES_DERIVED) {
            let valued = |to: usize| (self.name(to).to_string(), values[to]);
            let options = Vec::from_iter(options(&next, vertex).into_iter().map(valued));
            let derivation = explain::mex(&options, values[vertex]);
            lines.push(format!(
                "Token {}, on {}, {derivation}",
                index + 1,
                self.name(vertex)
            ));
        }
        let values = Vec::from_iter(tokens.map(|vertex| values[vertex]));
        lines.extend(explain::xor(&values, |index| {
            format!("token {}", index + 1)
        }));
        Ok(lines)
    }
}

#[cfg(test)]
mod tests;
