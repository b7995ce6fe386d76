//! Searched rules in `--move`, `--explain`, `play` and `table`.

use super::EITHER_END;
use crate::common::{answers, assert_mentions, refusal, scratch, write_file};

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
