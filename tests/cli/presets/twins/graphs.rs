//! Tokens on acyclic graphs, and cutting edges off a tree.

use super::case::{Case, counted_row, joined, row, rows_under};
use super::dice::{Dice, sorted};
use super::search::{Position, normal, with};

/// The edges of an acyclic graph on 0..n, with the vertices and the edges in no helpful order.
fn acyclic_edges(dice: &mut Dice, n: u64) -> Vec<[u64; 2]> {
    let order = dice.shuffled((0..n).collect());
    let forward = (0..order.len()).flat_map(|to| (0..to).map(move |from| (from, to)));
    let edges = forward
        .filter(|_| dice.one_in(2))
        .map(|(from, to)| [order[from], order[to]])
        .collect();
    dice.shuffled(edges)
}

fn successors(edges: &[[u64; 2]], vertex: u64) -> Vec<u64> {
    edges
        .iter()
        .filter(|edge| edge[0] == vertex)
        .map(|edge| edge[1])
        .collect()
}

/// Whether the first player wins with a token on each of the given vertices.
fn tokens_win(edges: &[[u64; 2]], tokens: &[u64]) -> bool {
    let moves = |tokens: &[u64]| {
        let steps = |i: usize| {
            successors(edges, tokens[i])
                .into_iter()
                .map(move |to| sorted(&with(tokens, i, to)))
        };
        (0..tokens.len()).flat_map(steps).collect()
    };
    normal(moves).wins(tokens)
}

pub fn adjacency_rows_and_queries(dice: &mut Dice) -> Case {
    let n = dice.roll(1..=6);
    let edges = acyclic_edges(dice, n);
    let queries = dice.several(1..=3, |dice| dice.list(1..=4, 0..=n - 1));
    let verdicts: Vec<_> = queries
        .iter()
        .map(|tokens| tokens_win(&edges, tokens))
        .collect();
    let rows = (0..n)
        .map(|vertex| successors(&edges, vertex))
        .chain(queries);
    let input = format!(
        "{n}\n{}\n0",
        joined(rows.map(|numbers| counted_row(&numbers)), "\n")
    );
    Case::queries(input, &verdicts, ["WIN", "LOSE"], "\n").trap(edges.len() > 3)
}

/// A graph with no edges starts `n 0`, which is not the terminator.
pub fn edges_and_token_counts(dice: &mut Dice) -> Case {
    let n = dice.roll(1..=5);
    let edges = acyclic_edges(dice, n);
    let counts = dice.list(n..=n, 0..=2);
    let tokens: Position = (0..n)
        .flat_map(|vertex| vec![vertex; counts[vertex as usize] as usize])
        .collect();
    let input = format!(
        "{}\n{}",
        rows_under(format!("{n} {}", edges.len()), &edges),
        row(&counts)
    );
    Case::new(input, tokens_win(&edges, &tokens)).trap(edges.is_empty())
}

/// A move cuts an edge, and what loses touch with vertex 1 goes. The position has a bit for each vertex
/// left, in an order that puts parents first; the input names the vertices otherwise.
pub fn tree(dice: &mut Dice) -> Case {
    let n = dice.roll(2..=9);
    let parent = (0..n)
        .map(|vertex| dice.roll(0..=vertex.saturating_sub(1)))
        .collect::<Vec<_>>();
    let moves = |left: &[u64]| {
        let cut_above = |vertex: u64| {
            let hangs = |kept: u64, other: u64| kept >> parent[other as usize] & 1 == 1;
            let drop_loose = |kept, other| {
                if hangs(kept, other) {
                    kept
                } else {
                    kept & !(1 << other)
                }
            };
            vec![(1..n).fold(left[0] - (1 << vertex), drop_loose)]
        };
        (1..n)
            .filter(|vertex| left[0] >> vertex & 1 == 1)
            .map(cut_above)
            .collect()
    };
    let names = [vec![1], dice.shuffled((2..=n).collect())].concat();
    let edges = (1..names.len())
        .map(|vertex| dice.shuffled(vec![names[vertex], names[parent[vertex] as usize]]))
        .collect();
    Case::new(
        rows_under(n, &dice.shuffled(edges)),
        normal(moves).wins(&[(1 << n) - 1]),
    )
    .trap(n > 5)
}
