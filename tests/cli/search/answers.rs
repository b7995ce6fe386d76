//! The answers of `solve`. Each clause has a brute force that shares nothing with the product.

use std::fmt::Debug;

use super::{CIRCLE, EITHER_END};
use crate::common::answers;

fn spaced(numbers: &[i64]) -> String {
    Vec::from_iter(numbers.iter().map(i64::to_string)).join(" ")
}

/// Every list of up to `length` items below `bound`.
fn lists(length: u32, bound: i64) -> Vec<Vec<i64>> {
    let of_length = move |length| {
        let digits = move |code: i64| (0..length).map(|at| code / bound.pow(at) % bound).collect();
        (0..bound.pow(length)).map(digits)
    };
    (0..=length).flat_map(of_length).collect()
}

fn as_list(items: &[i64]) -> String {
    format!("{} {}", items.len(), spaced(items))
}

fn without(items: &[i64], index: usize) -> Vec<i64> {
    [&items[..index], &items[index + 1..]].concat()
}

fn verdict(result: i64) -> String {
    ["Second", "Draw", "First"][(result.signum() + 1) as usize].into()
}

fn winner(first_wins: bool) -> String {
    verdict(if first_wins { 1 } else { -1 })
}

/// Solves each of `positions` as a case of its own.
#[track_caller]
fn agrees<P: Debug>(
    arguments: &[&str],
    positions: impl IntoIterator<Item = P>,
    written: impl Fn(&P) -> String,
    expected: impl Fn(&P) -> String,
) {
    let positions = Vec::from_iter(positions);
    let cases = Vec::from_iter(positions.iter().map(|it| format!("1 {}", written(it))));
    let input = format!("{}\n{}", cases.len(), cases.join("\n"));
    let output = answers(&[&["--rule"], arguments].concat(), input);
    assert_eq!(output.lines().count(), positions.len());
    for (position, line) in positions.iter().zip(output.lines()) {
        assert_eq!(line, expected(position), "{position:?}");
    }
}

#[test]
fn lists_split_into_parts_and_have_grundy_values() {
    fn value(a: &[i64]) -> u64 {
        let options = (0..a.len()).filter(|&i| a[i] > 0);
        let seen = Vec::from_iter(options.map(|i| value(&a[..i]) ^ value(&a[i + 1..])));
        (0..).find(|it| !seen.contains(it)).unwrap()
    }
    let rule = "state a[]: [a[:i], a[i+1:]] for i in 0..len(a)-1 if a[i] > 0";
    agrees(
        &[rule, "--value"],
        lists(7, 2),
        |a| as_list(a),
        |a| value(a).to_string(),
    );
}

#[test]
fn a_multiset_ends_where_its_condition_holds() {
    fn wins(a: &[i64]) -> bool {
        a.iter().fold(0, |xor, it| xor ^ it) != 0 && (0..a.len()).any(|i| !wins(&without(a, i)))
    }
    let rule = "state a{}: drop(a,i) for i in 0..len(a)-1; end xor(a) == 0: lose";
    agrees(&[rule], lists(4, 5), |a| as_list(a), |a| winner(wins(a)));
}

#[test]
fn turn_gives_the_players_different_moves() {
    fn wins(n: i64, takes: [&[i64]; 2]) -> bool {
        (takes[0].iter()).any(|&take| take <= n && !wins(n - take, [takes[1], takes[0]]))
    }
    let rule = "n-k for k in ([2,5] if turn == 0 else [1,6])";
    agrees(&[rule], 0..30, i64::to_string, |&n| {
        winner(wins(n, [&[2, 5], &[1, 6]]))
    });
}

#[test]
fn stuck_decides_where_there_is_no_move() {
    fn result(a: &[i64], sum: i64, is_first: bool) -> i64 {
        let options = (0..a.len())
            .map(|i| result(&without(a, i), sum + a[i] * i64::from(is_first), !is_first));
        let best = if is_first {
            options.max()
        } else {
            options.min()
        };
        best.unwrap_or([1, 0, -1][sum as usize % 3])
    }
    let rule = "state a{},s: (drop(a,i), (s + a[i]*(1-turn))%3) for i in 0..len(a)-1; \
                stuck: first if s == 0 else draw if s == 1 else second";
    let written = |a: &Vec<i64>| format!("{} 0", as_list(a));
    agrees(&[rule], lists(5, 3), written, |a| {
        verdict(result(a, 0, true))
    });
    let takes = "n-k for k in [1,3,4]";
    let input = "4  1 0  1 1  1 9  1 12";
    assert_eq!(
        answers(
            &["--rule", &format!("{takes}; stuck: win"), "--moves"],
            input
        ),
        answers(&["--rule", takes, "--misere", "--moves"], input)
    );
}

#[test]
fn endless_play_counts_as_it_is_stated() {
    // Play that lasts longer than there are positions counts as endless.
    let result = |start: usize, endless: i64| {
        let mut results = [[endless; 7]; 2];
        for _ in 0..30 {
            results = [0, 1].map(|turn| {
                std::array::from_fn(|p| match (p, turn) {
                    (0, _) => [-1, 1][turn],
                    (_, 0) => results[1][(p + 2) % 7].max(results[1][(p + 3) % 7]),
                    _ => results[0][(p + 1) % 7].min(results[0][(p + 5) % 7]),
                })
            });
        }
        results[0][start]
    };
    for (word, endless) in [("draw", 0), ("first", 1), ("second", -1)] {
        let rule = format!("{CIRCLE}; endless: {word}");
        agrees(&[&rule], 0..7, usize::to_string, |&p| {
            verdict(result(p, endless))
        });
    }
}

#[test]
fn mover_states_a_schedule_and_gains_go_to_whoever_moves() {
    fn score(a: &[i64]) -> i64 {
        let sign = if a.len().is_multiple_of(3) { -1 } else { 1 };
        let options = (0..a.len()).map(|i| a[i] - i as i64 + sign * score(&without(a, i)));
        options.max().map_or(2, |best| sign * best)
    }
    let rule =
        "state a[]: drop(a,i) gain a[i]-i for i in 0..len(a)-1; mover: len(a)%3 == 0; stuck: 2";
    agrees(
        &[rule, "--value"],
        lists(5, 3),
        |a| as_list(a),
        |a| score(a).to_string(),
    );
}

#[test]
fn a_score_over_intervals_is_right_past_the_size_where_it_becomes_a_table() {
    let a = Vec::from_iter((0..150i64).map(|i| (i * i * 37 + i) % 101 - 30));
    let mut best = vec![vec![0; a.len() + 1]; a.len() + 1];
    for l in (0..a.len()).rev() {
        for r in l + 1..=a.len() {
            best[l][r] = (a[l] - best[l + 1][r]).max(a[r - 1] - best[l][r - 1]);
        }
    }
    let with = format!("a={}", spaced(&a).replace(' ', ","));
    let intervals = [(70, 90), (0, 150), (3, 149), (150, 150), (9, 2)];
    let written = |&(l, r): &(usize, usize)| format!("{l} {r}");
    agrees(
        &[EITHER_END, "--with", &with, "--value"],
        intervals,
        written,
        |&(l, r)| best[l][r].to_string(),
    );
}

#[test]
fn lists_have_misere_play_on_several_parts() {
    let rule = "state a[]: a[i:] for i in 1..len(a)";
    let input = "3  2 1 7 1 7  3 1 7 1 7 1 7  2 2 7 7 2 7 7";
    assert_eq!(
        answers(&["--rule", rule, "--misere"], input),
        "First\nSecond\nSecond\n"
    );
}

#[test]
fn a_search_stops_at_the_first_winning_move() {
    let rule = "0; n+k for k in 1..1000000000 if n > 0; end n == 0: lose";
    assert_eq!(answers(&["--rule", rule], "1 1 5"), "First\n");
}

#[test]
fn a_deep_game_needs_no_call_stack() {
    assert_eq!(
        answers(&["--rule", "n-1 gain turn", "--value"], "1 1 300000"),
        "-150000\n"
    );
}
