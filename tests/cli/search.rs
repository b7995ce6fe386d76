//! Lists, turns, endings, draws and scores through the binary. Each clause has a brute force that
//! shares nothing with the product.

use std::fmt::Debug;

use crate::common::{answers, assert_mentions, refusal, scratch, write_file};

const EITHER_END: &str = "state l,r: (l+1,r) gain a[l] if l < r; (l,r-1) gain a[r-1] if l < r";
const CIRCLE: &str = "state p: (p+k)%7 for k in ([2,3] if turn == 0 else [1,5]); end p == 0: lose";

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
fn moves_are_those_that_win_or_that_keep_the_score() {
    let rule = "state a{}: drop(a,i) for i in 0..len(a)-1; end xor(a) == 0: lose";
    let moves = answers(&["--rule", rule, "--moves"], "2  1 3 4 1 1  1 2 1 2");
    assert_eq!(
        moves,
        "First 1: [1,1,4] -> [1,4]; 1: [1,1,4] -> [1,1]\nSecond\n"
    );
    let scored = |flag| {
        answers(
            &["--rule", EITHER_END, "--with", "a=10,100,10", flag],
            "1 1 0 3",
        )
    };
    assert_eq!(scored("--value"), "-80\n");
    assert_eq!(scored("--move"), "Second 1: (0,3) -> (0,2)\n");
    assert_mentions(
        &scored("--explain"),
        &["2. second moves to (0,1) and gains 100", "score is -80"],
    );
    let drawn = answers(&["--rule", "(n+1)%3; endless: draw", "--explain"], "1 1 0");
    assert_mentions(&drawn, &["Draw\n", "play goes on for ever"]);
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

#[test]
fn a_faulty_rule_is_refused_with_the_position_and_what_to_write() {
    let cases: [(&str, &str, &[&str]); 9] = [
        (CIRCLE, "1 5", &["can reach itself", "endless: draw"]),
        (
            "n-1; n if n == 3; stuck: win",
            "1 5",
            &["position 3 can reach itself"],
        ),
        (
            "(n+1)%3 gain 1",
            "1 0",
            &["can reach itself", "a scored game must end"],
        ),
        (
            "n-1; mover: n",
            "1 2",
            &["mover must be 0", "but is 2 at position 2"],
        ),
        (
            "state a[]: a+[1]",
            "1 0",
            &["keep growing", "[1,1,1,", "len(a) < 20"],
        ),
        (
            "state a{}: a+[x] for x in 0..1; endless: draw",
            "1 0",
            &["keep growing"],
        ),
        ("n+1; stuck: win", "1 0", &["16 MiB", "keep growing"]),
        ("n-1 gain 2**62*(1-turn)", "1 9", &["score is past"]),
        (
            "n-1; stuck: win",
            "2 1 1",
            &["expected 1 and then the position"],
        ),
    ];
    for (rule, case, parts) in cases {
        assert_mentions(
            &refusal(&["--rule", rule, "--budget", "16MiB"], format!("1 {case}")),
            parts,
        );
    }
    assert_mentions(
        &refusal(&["--rule", "n-1-turn", "--misere"], ""),
        &["stuck: win"],
    );
    assert_mentions(
        &refusal(&["--rule", "n-1-turn", "--value"], ""),
        &["no Grundy value"],
    );
    let file = "limits -5 <= k <= 5\nread k\nrule state a[]: a[1:] if len(a) > 0\ngame rule [1, k]\nprint 1 | 2\n";
    let file = write_file(&scratch("negative-start"), "p.txt", file);
    assert_mentions(
        &refusal(&["--judge", &file], "1 -2"),
        &["starts from [1,-2]", "negative"],
    );
}

fn either_end_file(name: &str) -> String {
    let text = format!(
        "title Either end\nread n a[n]\nrule {EITHER_END}\ngame rule (0, n)\nprint score\n"
    );
    write_file(&scratch(name), "p.txt", text)
}

#[test]
fn a_problem_is_explained_under_its_own_answers() {
    let explained = answers(
        &["--judge", &either_end_file("explain"), "--explain"],
        "2  2 1 5  1 7",
    );
    let unindented = Vec::from_iter(explained.lines().filter(|it| !it.starts_with(' ')));
    assert_eq!(unindented, ["4", "7"]);
    assert_mentions(
        &explained,
        &["first moves to (0,1) and gains 5", "The score is 7"],
    );
    let nim = answers(&["--judge", "cses-1730", "--explain"], "1  3 3 4 5");
    assert_mentions(&nim, &["first\n  First 1: 3 -> 1", "3 xor 2 = 1"]);
    let wythoff = answers(&["--judge", "hdu-1527", "--explain"], "3 7");
    assert_mentions(&wythoff, &["1\n  First 2: 7 -> 5"]);
}

#[test]
fn a_person_picks_numbered_moves_and_is_told_what_they_lost() {
    let file = either_end_file("play");
    let arguments = [
        "play",
        "--judge",
        &file,
        "4",
        "10",
        "80",
        "90",
        "30",
        "--players",
        "human,perfect",
    ];
    let game = answers(&arguments, "7\nhint\n1\nundo\n2\n1\n");
    assert_mentions(
        &game,
        &[
            "Position: (0,4)\n  1  (0,3), gaining 30\n  2  (1,4), gaining 10\n",
            "Type the number of a move (1-2)",
            "Hint: move from (0,4) to (0,3) and gain 30 (type 1).",
            "the score will be 10",
            "let 20 of the score go at move 1",
            "The score is -10.\nPlayer 2 wins\n",
        ],
    );
}

#[test]
fn computers_play_every_kind_of_game_to_its_end() {
    let tally = |rule: &str, position: &str, players: &str| {
        let arguments = [
            "play",
            "--rule",
            rule,
            position,
            "--players",
            players,
            "--games",
            "20",
            "--seed",
            "1",
        ];
        answers(&arguments, "").lines().last().unwrap().to_owned()
    };
    let stalling = "n-1; n; n+1 if n < 9 and turn == 0; end n == 0: first; endless: second";
    let schedule = "state a[]: drop(a,i) gain a[i] for i in 0..len(a)-1; mover: len(a) == 4";
    let parts = "state a[]: [a[:i], a[i+1:]] for i in 0..len(a)-1";
    for winner in ["perfect", "learner"] {
        for (rule, position) in [
            (stalling, "6"),
            (schedule, "[5,1,2,3]"),
            (parts, "[1,1] [2,2,2]"),
        ] {
            assert_eq!(
                tally(rule, position, &format!("{winner},random")),
                "Player 1: 20, Player 2: 0"
            );
        }
        let drawn = tally(
            "(n+1)%4; n-2; end n == 0: lose; endless: draw",
            "1",
            &format!("{winner},{winner}"),
        );
        assert_eq!(
            drawn.contains("draws: 20"),
            answers(
                &["--rule", "(n+1)%4; n-2; end n == 0: lose; endless: draw"],
                "1 1 1"
            ) == "Draw\n"
        );
    }
    assert_eq!(
        tally("(n+1)%3; endless: draw", "0", "random,medium"),
        "Player 1: 0, Player 2: 0, draws: 20"
    );
}

#[test]
fn tables_show_outcomes_scores_and_small_lists() {
    let table = |arguments: &[&str]| answers(&[&["table"], arguments].concat(), "");
    let turns = table(&["--rule", "n-k for k in 1..n if k%2 == turn", "--to", "5"]);
    assert_mentions(&turns, &[" 0 |  L  L  .  L  .  L\n", "period 2"]);
    let draws = table(&[
        "--rule",
        "n-2; stuck: lose if n == 0 else draw",
        "--to",
        "3",
        "--csv",
    ]);
    assert_eq!(draws, "n,outcome\n0,Second\n1,Draw\n2,First\n3,Draw\n");
    let file = either_end_file("table");
    let scores = table(&["--judge", &file, "--with", "a=1,5", "--to", "3", "--json"]);
    assert_mentions(
        &scores,
        &[r#"{"scores": [[0, 1, 4, null], [0, 0, 5, null], "#],
    );
    let rule = "state a{}: drop(a,i) for i in 0..len(a)-1 if a[i] > 0";
    let lists = ["--rule", rule, "--to", "1", "--length", "2"];
    assert_mentions(
        &table(&lists),
        &["[]     *0\n[0]    *0\n[1]     1\n[0,0]  *0\n[0,1]   1\n[1,1]  *0\n"],
    );
    let json = table(&[&lists[..], &["--json"]].concat());
    assert_mentions(
        &json,
        &[r#""values": [0, 0, 1, 0, 1, 0], "positions": [[], [0], [1], [0,0], [0,1], [1,1]]"#],
    );
    assert_mentions(
        &table(&[&lists[..], &["--csv"]].concat()),
        &["a,value,outcome\n,0,Second\n", "0 1,1,First\n"],
    );
}

#[test]
fn a_problems_table_takes_its_fields_from_with() {
    let csv =
        |arguments: &[&str]| answers(&[&["table", "--csv", "--to", "9"], arguments].concat(), "");
    assert_eq!(csv(&["--judge", "cses-1098"]), csv(&["bash:3"]));
    assert_eq!(
        csv(&["--judge", "hdu-1846", "--with", "m=2"]),
        csv(&["bash:2"])
    );
    assert_mentions(
        &refusal(&["table", "--judge", "hdu-1846"], ""),
        &["--with m=3"],
    );
    assert_mentions(
        &refusal(&["table", "--judge", "cses-1098", "--with", "z=1"], ""),
        &["not depend on z"],
    );
}
