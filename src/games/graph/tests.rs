//! Graphs against exhaustive search, and against play with a limit on its length.

use super::*;
use crate::base::Random;
use crate::games::twin::{self, Twin};

fn numbers(n: u64, edges: &[[u64; 2]], tokens: &[u64]) -> Vec<u64> {
    [
        &[n, edges.len() as u64],
        edges.as_flattened(),
        &twin::counted(&[], tokens),
    ]
    .concat()
}

#[test]
fn agrees_with_exhaustive_search_where_there_is_no_cycle() {
    let mut random = Random::new(1);
    for _ in 0..400 {
        let n = *random.pick(&[6, 1_000_000_000_000_000_000]);
        let names = Vec::from_iter((0..7).map(|_| random.between(1, n)));
        let rank = |name| names.iter().position(|&it| it == name);
        let mut edges = Vec::from_iter(
            (0..random.between(0, 30)).map(|_| [*random.pick(&names), *random.pick(&names)]),
        );
        edges.retain(|&[from, to]| rank(from) < rank(to));
        let tokens = Vec::from_iter((0..random.between(0, 3)).map(|_| *random.pick(&names)));
        let case = numbers(n, &edges, &tokens);
        edges.sort_unstable();
        edges.dedup();
        let twin = Twin::normal(move |tokens| {
            let mut options = Vec::new();
            for (token, &vertex) in tokens.iter().enumerate() {
                let exits = edges.iter().filter(|edge| edge[0] == vertex);
                options.extend(exits.map(|edge| twin::resizing(tokens, &[(token, edge[1])])));
            }
            options
        });
        twin.check(&GRAPH, &case, &tokens);
    }
}

/// The result when play that lasts longer than `moves` is drawn.
fn limited(edges: &[[u64; 2]], vertex: u64, moves: u32) -> Outcome {
    let reply = |edge: &[u64; 2]| {
        moves
            .checked_sub(1)
            .map_or(Outcome::Draw, |left| limited(edges, edge[1], left))
    };
    let replies = Vec::from_iter(edges.iter().filter(|edge| edge[0] == vertex).map(reply));
    if replies.contains(&Outcome::Second) {
        Outcome::First
    } else if replies.contains(&Outcome::Draw) {
        Outcome::Draw
    } else {
        Outcome::Second
    }
}

#[test]
fn a_lone_token_wins_loses_or_draws_on_any_graph() {
    let mut random = Random::new(2);
    for _ in 0..1000 {
        let edges = Vec::from_iter((0..7).map(|_| [random.between(1, 5), random.between(1, 5)]));
        let case = twin::case(&GRAPH, &numbers(5, &edges, &[1]));
        assert_eq!(case.outcome().unwrap(), limited(&edges, 1, 5), "{edges:?}");
        let wins =
            |to: &u64| edges.contains(&[1, *to]) && limited(&edges, *to, 5) == Outcome::Second;
        let moves = Vec::from_iter((1..=5).filter(wins).map(|to| format!("1: 1 -> {to}")));
        assert_eq!(twin::winning_moves(&*case, 9), moves, "{edges:?}");
        assert!(case.explain().unwrap().len() >= 3);
    }
}

#[test]
fn several_tokens_are_refused_only_if_one_can_reach_a_cycle() {
    let edges = [[1, 2], [2, 1], [3, 4]];
    assert_eq!(
        twin::answer(&GRAPH, &numbers(4, &edges, &[3, 4])),
        "First 1: 3 -> 4"
    );
    let refusal = twin::case(&GRAPH, &numbers(4, &edges, &[3, 1]))
        .outcome()
        .unwrap_err();
    assert!(refusal.to_string().starts_with("token 2 can reach a cycle"));
}

#[test]
fn a_long_path_needs_no_stack() {
    let n = 200_000;
    let edges = Vec::from_iter((1..n).map(|vertex| [vertex, vertex + 1]));
    assert_eq!(
        twin::answer(&GRAPH, &numbers(n, &edges, &[1, n])),
        "First 1: 1 -> 2"
    );
}
