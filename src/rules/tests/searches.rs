//! The general search against a twin that lists the whole game, on seeded random rules.

use std::collections::HashMap;

use super::naive::{Naive, Pile};
use crate::base::{Budget, Random};
use crate::lang::tests::random::expand;
use crate::lang::tree::{Players, Rule};
use crate::rules::{GivenRule, Play, Prospect, Search, State};

/// `<>` stands for the braces of a multiset.
#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("lists", &[
        "state a{kind},x: {list move}; {list move}{verdicts}",
        "state a{kind},x: {list move}; {list move}; {again}{verdicts}; endless: {winner}",
        "state a{kind},x: {gainful}; {gainful}{scores}",
    ]),
    ("parts", &["state a{kind}: {split} for i in 0..len(a)-1{item test}; {edit} for i in 0..len(a)-1{item test}"]),
    ("circles", &["state x,y: {turning}; {turning}; {turning}{mover}; end {test}: {verdict}{stuck}; endless: {winner}"]),
    ("cycles", &["state x,y: {falling}{if}; {turning}; {falling}{verdicts}", "state x,y: {turning}; {falling} gain x"]),
    ("tables", &[
        "state x,y: (x-1,y) gain {score} if x > y-40; (x,y-1-turn) gain {score}; {falling} gain {score}{if}{scores}",
        "state x,y: (x-1,y) gain {score}; {down}; {falling}{if}{scores}",
        "state x,y: (x+1,y) gain x^y if x < 55; (x,y-1) gain 9/y; (55-x,y-2){if}{scores}",
        "state x,y: {across}; {down}; {falling}{if}; {falling}{if}{mover}; stuck: {verdict}",
    ]),
    ("kind", &["[]", "<>"]),
    ("split", &["[a[:i], a[i+1:]]", "[a[:i], [a[i]-1], a[i+1:]]", "[[v] for v in drop(a,i)]", "copies(a[i], a[:i])"]),
    ("edit", &[
        "drop(a,i)", "drop(a,-1-i)", "put(a,i,a[i]-1)", "put(put(a,0,a[i]),i,a[0]-1)", "a[:i]+a[i+2:]", "a[i+1:]+a[:i]",
        "[v-1 for v in a[i:]]", "drop(a+[a[i]-1], i)", "a[1:-i]", "set(drop(a,i))", "a[:i][::-1]", "a[-9:i]",
    ]),
    ("item test", &["", "", " if a[i] > 0", " if (a[i]+i)%2 == 0", " if i != 1"]),
    ("list move", &["({edit}, {count}) for i in 0..len(a)-1{item test}{whose}"]),
    ("gainful", &["({edit}, {count}) gain {points} for i in 0..len(a)-1{item test}{whose}"]),
    ("again", &["(a, (x+1)%3){whose}", "(a[1:]+a[:1], x){whose}", "(a, x) if len(a) == 2"]),
    ("count", &["x", "(x+a[i])%3", "(x+turn)%2", "x-1"]),
    ("points", &["a[i]", "i-a[i]", "1", "x*turn-1"]),
    ("whose", &["", "", "", " if turn == 0", " if turn == 1"]),
    ("verdicts", &["{mover}{stuck}; end x == {c}+1: {verdict}", "{mover}; stuck: {verdict}"]),
    ("scores", &["", "{mover}", "{mover}; stuck: x-{c}", "; end x == {c}+1: {c}; end x%9 == 7 and turn == 0: x"]),
    ("mover", &["", "", "; mover: x%2", "; mover: x%3 == 1"]),
    ("stuck", &["", "; stuck: {verdict}"]),
    ("verdict", &["win", "lose", "lose", "{winner}", "{winner} if x%2 == 0 else {winner}", "win if x%3 == 0 else lose"]),
    ("winner", &["first", "second", "draw", "draw"]),
    ("turning", &["((x+{c})%5, y){if}", "(y, x){if}", "(x, (y*2+{c})%5){if}", "((x+y)%5, y-1){if}", "(x-1, 4-y){if}"]),
    ("across", &["(x-1,y)", "(x-1,y) if x > y-40", "(x-1-y%2,y)"]),
    ("down", &["(x,y-1)", "(x,y-1-turn)", "(x,y-1) if x != 7"]),
    ("falling", &["(x-1,y-1)", "(x-2,y+1)", "(x/2,y-1)", "(x-{c}-1,y)", "(y-1,x-1)", "(x,y-100/(y+1)-1)"]),
    ("score", &["x", "-y", "x*y%7", "turn+1", "[3,-1,4][y%3]", "(100/x if x > 0 else 0)", "sum(digits(y))"]),
    ("if", &["", "", " if {test}", "{whose}"]),
    ("test", &["x == {c}", "x == y", "(x+y)%3 == 0", "y > {c} and x%2 == 1", "x == 0 or 7%x == 1"]),
    ("c", &["0", "1", "2", "3"]),
];

/// A position, and the turn that it has if the players alternate.
pub type Node = (Pile, i64);

pub enum Vertex {
    Over(i64),
    /// 1 if the first player moves and else -1, and the options with their gains.
    Open(i64, Vec<(usize, i64)>),
}

/// Every position of a game, with the first player's results.
struct Twin {
    indices: HashMap<Node, usize>,
    /// Missing if play can be endless and the rule does not say so.
    results: Option<Vec<i64>>,
}

impl Twin {
    /// `None` where the rule fails, or its numbers keep growing.
    fn of(rule: &Rule, starts: &[Pile]) -> Option<Self> {
        let mut nodes = Vec::from_iter(starts.iter().map(|start| (start.clone(), 0)));
        let mut indices: HashMap<Node, usize> = nodes.iter().cloned().zip(0..).collect();
        let (mut naive, mut vertices) = (Naive::new(rule), Vec::new());
        while let Some((position, turn)) = nodes.get(vertices.len()).cloned() {
            let vertex = examine(rule, &mut naive, &position, turn, &mut |node| {
                *indices.entry(node).or_insert_with_key(|node| {
                    nodes.push(node.clone());
                    nodes.len() - 1
                })
            });
            vertices.push(vertex.filter(|_| position.iter().all(|&number| number < 120))?);
        }
        let results = match rule.endless {
            Some(endless) => Some(after_many_rounds(&vertices, endless.score())),
            None => {
                let mut results = vec![None; vertices.len()];
                (0..vertices.len())
                    .map(|it| minimax(it, &vertices, &mut results))
                    .collect()
            }
        };
        Some(Self { indices, results })
    }
}

pub fn examine(
    rule: &Rule,
    naive: &mut Naive,
    position: &[i64],
    turn: i64,
    index: &mut dyn FnMut(Node) -> usize,
) -> Option<Vertex> {
    naive.stand_at(position, turn);
    let is_alike = matches!(rule.players, Players::Alike);
    let sign = if is_alike { 1 - 2 * turn } else { 1 };
    for end in &rule.ends {
        if naive.number(&end.condition)? != 0 {
            return Some(Vertex::Over(sign * naive.number(&end.result)?));
        }
    }
    let moves = naive.moves()?;
    if moves.is_empty() {
        return Some(Vertex::Over(sign * naive.number(&rule.stuck)?));
    }
    let mover = match &rule.players {
        Players::Scheduled(mover) => naive.number(mover)?,
        _ => turn,
    };
    let options = moves
        .iter()
        .map(|it| (index((it.parts[0].clone(), 1 - turn)), it.gain));
    Some(Vertex::Open(1 - 2 * mover, options.collect()))
}

/// `Some(None)` in `known` marks a position on the path, or one that leads to a cycle.
fn minimax(at: usize, vertices: &[Vertex], known: &mut [Option<Option<i64>>]) -> Option<i64> {
    if let Some(result) = known[at] {
        return result;
    }
    known[at] = Some(None);
    let result = match &vertices[at] {
        Vertex::Over(result) => *result,
        Vertex::Open(sign, options) => {
            let mut worths = Vec::new();
            for &(next, gain) in options {
                worths.push(gain + sign * minimax(next, vertices, known)?);
            }
            sign * worths.into_iter().max()?
        }
    };
    known[at] = Some(Some(result));
    Some(result)
}

/// Each round gives the players one more move before play counts as endless.
fn after_many_rounds(vertices: &[Vertex], endless: i64) -> Vec<i64> {
    let mut results = vec![endless; vertices.len()];
    loop {
        let next = Vec::from_iter(vertices.iter().map(|vertex| match vertex {
            Vertex::Over(result) => *result,
            Vertex::Open(sign, options) => {
                sign * options.iter().map(|it| sign * results[it.0]).max().unwrap()
            }
        }));
        if std::mem::replace(&mut results, next) == results {
            return results;
        }
    }
}

/// Follows the best moves for a while. Where the result needs the game to end, it must.
fn check_best_play(search: &mut Search, start: &[i64], result: i64, text: &str) {
    let (mut state, mut gained) = (State::start(start, search.layout()), 0);
    for _ in 0..300 {
        let mover = match search.prospect(&state).unwrap() {
            Prospect::Over(last) => return assert_eq!(gained + last, result, "{text}"),
            Prospect::Moves { mover, .. } => mover,
        };
        let step = search.best(&state, 1).unwrap().remove(0);
        gained += mover.view(step.gain);
        state = state.after(&step);
    }
    assert_eq!(
        search.rule().endless.map(|it| it.score()),
        Some(result),
        "{text}"
    );
}

/// Gives `check` each of `count` random rules, and requires that it could use most of them.
fn for_random_rules(kind: &str, count: usize, mut check: impl FnMut(&Rule, &str) -> bool) {
    let (mut random, mut used) = (Random::new(1), 0);
    for _ in 0..count {
        let text = expand(kind, GRAMMAR, &mut random).replace("<>", "{}");
        let given = GivenRule::read(&text, &[] as &[&str]).unwrap_or_else(|it| panic!("{it}"));
        used += usize::from(check(given.rule.tree(), &text));
    }
    assert!(
        2 * used > count,
        "only {used} of {count} rules were checked"
    );
}

/// One search answers all the starts, so that later ones meet the results of earlier ones.
fn agrees(rule: &Rule, text: &str, starts: &[Pile]) -> bool {
    let Some(Twin {
        indices,
        results: Some(results),
    }) = Twin::of(rule, starts)
    else {
        return false;
    };
    let mut search = Search::new(rule, Play::Normal, Budget::default());
    for start in starts {
        let expected = results[indices[&(start.clone(), 0)]];
        let found = search
            .result(start)
            .unwrap_or_else(|it| panic!("{text}: {it}"));
        assert_eq!(found, expected, "{text} at {start:?}");
    }
    let last = &starts[starts.len() - 1];
    check_best_play(&mut search, last, results[starts.len() - 1], text);
    true
}

fn pairs(side: i64, step: usize) -> Vec<Pile> {
    let numbers = (0..side).rev().step_by(step);
    let row = |x| numbers.clone().map(move |y| vec![x, y]);
    numbers.clone().flat_map(row).collect()
}

#[test]
fn lists_and_multisets_agree_with_the_twin() {
    let starts = [
        vec![0, 0],
        vec![2, 1, 2, 2],
        vec![3, 0, 1, 3, 0],
        vec![4, 1, 1, 2, 2, 1],
    ];
    for_random_rules("{lists}", 200, |rule, text| agrees(rule, text, &starts));
}

#[test]
fn values_and_misere_outcomes_of_parts_agree_with_the_twin() {
    let starts = [vec![2, 1, 2], vec![3, 0, 1, 2], vec![1, 2]];
    for_random_rules("{parts}", 60, |rule, text| {
        let mut naive = Naive::new(rule);
        let mut search = Search::new(rule, Play::Normal, Budget::default());
        let Some(values) = starts
            .iter()
            .map(|it| naive.value(it))
            .collect::<Option<Vec<_>>>()
        else {
            return false;
        };
        for (start, value) in starts.iter().zip(&values) {
            assert_eq!(
                search.value(start).ok(),
                Some(*value),
                "{text} at {start:?}"
            );
        }
        let wins = values[0] != values[1];
        assert_eq!(
            search.result(&starts[..2].concat()).unwrap() > 0,
            wins,
            "{text}"
        );
        let parts = [starts[0].clone(), starts[2].clone()];
        let mut misere = Search::new(rule, Play::Misere, Budget::default());
        let wins = naive.wins_misere(&parts, &mut HashMap::new());
        wins.inspect(|&wins| {
            assert_eq!(misere.result(&parts.concat()).unwrap() > 0, wins, "{text}")
        })
        .is_some()
    });
}

#[test]
fn endless_games_agree_with_the_twin() {
    for_random_rules("{circles}", 400, |rule, text| {
        agrees(rule, text, &pairs(5, 1))
    });
}

#[test]
fn a_small_game_is_refused_exactly_when_it_has_a_cycle() {
    for_random_rules("{cycles}", 200, |rule, text| {
        let Some(twin) = Twin::of(rule, &[vec![4, 3]]) else {
            return false;
        };
        let found = Search::new(rule, Play::Normal, Budget::default()).result(&[4, 3]);
        assert_eq!(found.ok(), twin.results.map(|results| results[0]), "{text}");
        true
    });
}

#[test]
fn games_that_are_large_enough_for_a_table_agree_with_the_twin() {
    let mut starts = vec![vec![40, 36]];
    starts.extend(pairs(56, 11));
    for_random_rules("{tables}", 16, |rule, text| agrees(rule, text, &starts));
}
