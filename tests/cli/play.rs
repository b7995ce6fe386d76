//! Scripted games through the binary.

use crate::common::{answers, assert_mentions, refusal};

fn play(arguments: &str, typed: impl Into<Vec<u8>>) -> String {
    let arguments = Vec::from_iter(["play"].into_iter().chain(arguments.split_whitespace()));
    answers(&arguments, typed)
}

fn refused(arguments: &str) -> String {
    refusal(
        &Vec::from_iter(["play"].into_iter().chain(arguments.split(' '))),
        "",
    )
}

#[track_caller]
fn assert_ends(transcript: &str, last_line: &str) {
    assert_eq!(transcript.lines().last(), Some(last_line), "{transcript}");
    assert!(!transcript.contains('\x1b'), "a pipe gets plain lines");
}

#[test]
fn counting_to_ten_is_won_by_the_first_player_at_one_five_and_nine() {
    let game = play("--players human,perfect", "hint\n1\n3\n3\n");
    assert_mentions(
        &game,
        &[
            "Hint: say 1",
            "key numbers are 1, 5, 9",
            "Player 2 says 10.",
            "never let a win go",
        ],
    );
    assert_ends(&game, "Player 1 wins");
}

#[test]
fn the_menu_offers_three_pairings_and_asks_again() {
    let game = play("", "7\n2\n3\n3\n3\n1\n");
    assert_mentions(
        &game,
        &[
            "human against computer",
            "computer against computer",
            "Type 1, 2 or 3",
        ],
    );
    assert_ends(&game, "Player 1 wins");
    assert!(play("", "3\n").ends_with(" wins\n"));
    assert_mentions(
        &play("", "1\n"),
        &["Player 1 (human) against Player 2 (medium)"],
    );
}

#[test]
fn with_last_wins_saying_the_target_wins() {
    let game = play(
        "count:3 10 --last-wins --players human,perfect",
        "hint\n2\n3\n3\n",
    );
    assert_mentions(
        &game,
        &["key numbers are 2, 6, 10", "Player 1 says 8, 9, 10."],
    );
    assert_ends(&game, "Player 1 wins");
}

#[test]
fn each_bad_line_gets_one_sentence_and_leaves_the_game_intact() {
    let bad = [
        &b"abc"[..],
        b"",
        b"0",
        b"4",
        b"11",
        b"-1",
        b"1.5",
        b"1 1",
        b"\xff\xfe",
        &[b'1'; 100_000],
    ];
    let clean = play("--players human,perfect", "1\n3\n3\n");
    let game = play(
        "--players human,perfect",
        [&bad.join(&b'\n')[..], "\n１\r\n 3 \n3".as_bytes()].concat(),
    );
    assert_eq!(game.lines().count(), clean.lines().count() + 2 * bad.len());
    assert_mentions(&game, &["That would go past 10.", "You can say 1-3"]);
    assert_ends(&game, "Player 1 wins");
}

#[test]
fn several_piles_take_a_pile_and_an_amount() {
    let game = play(
        "nim 1 2 --players human,perfect",
        "3 1\n1 2\n2\n1 1, 2 1\n2 1\n1 1\n2 1\n",
    );
    assert_mentions(
        &game,
        &[
            "There is no pile 3.",
            "Pile 1 has only 1.",
            "Type pile and amount",
            "do not allow",
        ],
    );
    assert_ends(&game, "Player 1 wins");
}

#[test]
fn the_prompt_shows_the_form_of_splits_and_double_takes() {
    assert_mentions(
        &play("kayles 11 --players human,human", "6+4\n"),
        &["as in 1+9", "Piles: 4 6"],
    );
    assert_mentions(
        &play("wythoff 9 20 --players human,human", "both 2\n"),
        &["as in both 1", "Piles: 7 18"],
    );
}

#[test]
fn undo_takes_back_a_move_with_its_reply_and_the_review_forgets_it() {
    let game = play("--players human,perfect", "undo\n2\nundo\n1\n3\n3\n");
    assert_mentions(
        &game,
        &[
            "nothing to undo",
            "Undone: back to move 1.\nCount: 0 of 10",
            "never let a win go",
        ],
    );
    assert_ends(&game, "Player 1 wins");
}

#[test]
fn the_review_names_the_first_slip_and_the_move_that_would_have_kept_the_win() {
    let game = play("--players human,perfect", "1\n1\n1\n1\n");
    assert_mentions(
        &game,
        &[
            "let a win go at move 3 (Count: 2 of 10) by saying 3; saying 3, 4, 5 would have kept it.",
        ],
    );
    assert_ends(&game, "Player 2 wins");
}

#[test]
fn quit_and_the_end_of_input_leave_cleanly() {
    for typed in ["", "1\n", "quit\n1\n3\n3\n"] {
        assert_ends(
            &play("--players human,perfect", typed),
            "The game was left unfinished.",
        );
    }
}

#[test]
fn many_games_end_with_the_score_and_never_swap_seats() {
    for (game, players, score) in [
        ("nim 3 4 5", "perfect,random", "Player 1: 50, Player 2: 0\n"),
        (
            "prime-power 24",
            "medium,perfect",
            "Player 1: 0, Player 2: 50\n",
        ),
        (
            "misere-nim 0",
            "random,random",
            "Player 1: 50, Player 2: 0\n",
        ),
        (
            "count:4 30 --mistakes 0",
            "medium,perfect",
            "Player 1: 50, Player 2: 0\n",
        ),
        (
            "nim 1e18 1e17 5",
            "perfect,random",
            "Player 1: 50, Player 2: 0\n",
        ),
        (
            "moore:2 1e18 1e17 1e16 5",
            "perfect,random",
            "Player 1: 50, Player 2: 0\n",
        ),
        (
            "prime-power 6e17",
            "random,perfect",
            "Player 1: 0, Player 2: 50\n",
        ),
        (
            "--rule n-1;n-K --with K=2 --misere 7",
            "random,perfect",
            "Player 1: 0, Player 2: 50\n",
        ),
    ] {
        assert_eq!(
            play(
                &format!("{game} --players {players} --games 50 --seed 1"),
                ""
            ),
            score,
            "{game}"
        );
    }
}

#[test]
fn a_rule_of_two_coordinates_is_played_by_naming_what_is_left() {
    let rule = "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y";
    let game = answers(
        &["play", "--rule", rule, "1,4", "--players", "human,perfect"],
        "(1,1)\n(0,0)\n",
    );
    assert_ends(&game, "Player 1 wins");
}

#[test]
fn a_seed_repeats_a_run_and_without_one_runs_differ() {
    let run = |seed: &str| play(&format!("nim 1e18 1e18 --players random,random {seed}"), "");
    assert_eq!(run("--seed 7"), run("--seed 7"));
    assert_ne!(run("--seed 7"), run("--seed 8"));
    assert_ne!(run(""), run(""));
}

#[test]
fn the_learner_reports_its_progress_and_then_wins() {
    let game = play("nim 2 3 4 --players learner,perfect --games 20", "");
    assert_mentions(&game, &["Learner after 0 episodes: ", ": 100% ("]);
    assert_ends(&game, "Player 1: 20, Player 2: 0");
    let hasty = play(
        "nim 5 6 7 --players learner,random --games 1 --episodes 5",
        "",
    );
    assert!(hasty.contains("after 5 episodes") && !hasty.contains("100%"));
}

#[test]
fn what_is_too_large_is_refused() {
    assert_mentions(
        &refused("nim 1e18 --players learner,random"),
        &["too large for the learner", "moves"],
    );
    assert_mentions(
        &refused("bash:1 1e18 --players random,learner"),
        &["too large for the learner", "positions"],
    );
    assert_mentions(
        &refused("bash:1 1e18 --players random,random --games 1"),
        &["not ended after"],
    );
    assert_mentions(
        &refused("--players learner,random --episodes 1e18 --budget 0.05"),
        &["budget", "episodes"],
    );
}

#[test]
fn bad_usage_is_explained() {
    for (arguments, cause) in [
        ("nim", "at least one pile"),
        ("wythoff 1 2 3", "2 piles"),
        ("nym 3", "did you mean \"nim\""),
        ("tree 3", "not played on piles"),
        ("bash 21", "bash:3"),
        ("nim -3", "negative"),
        ("nim 3 --last-wins", "counting game"),
        ("--players human", "two players"),
        ("--players human,prefect", "did you mean \"perfect\""),
        ("--players human,random --games 3", "two computers"),
        ("--mistakes 2", "probability"),
    ] {
        assert_mentions(&refused(arguments), &[cause]);
    }
}

#[test]
fn a_rule_with_a_cycle_is_refused_before_play_begins() {
    let rule = "n-1; n+1 if n < 5";
    let error = refusal(
        &["play", "--rule", rule, "3", "--players=random,random"],
        "",
    );
    assert_mentions(&error, &["can reach itself"]);
}

#[test]
fn counting_takes_the_numbers_said_where_they_cannot_be_how_many() {
    let game = play("--players human,human", "3\n4 5\n7 8\n8\n9\n10\n");
    let said = [
        "1 says 1, 2, 3.",
        "2 says 4, 5.",
        "1 says 6, 7, 8.",
        "2 says 9.",
    ];
    assert_mentions(&game, &said);
    assert_mentions(&game, &["Type how many numbers"]);
    assert_ends(&game, "Player 2 wins");
}

#[test]
fn a_hint_explains_the_move_that_it_advises() {
    let hint = |game: &str| play(&format!("{game} --players human,human"), "提示\n");
    assert_mentions(&hint("wythoff 3 7"), &["2 from pile 2", "pair is 3 and 5"]);
    let many = hint("nim 1 2 3 4 5 6 7 8 9 10 11 12");
    assert_mentions(&many, &["4 from pile 8", "8 xor 12 = 4, so bring pile 8"]);
    let counting = answers(&["--explain"], "count 20 3");
    assert_mentions(
        &counting,
        &["say 1, 2, 3", "key numbers are 3, 7, 11, 15, 19"],
    );
}

#[test]
fn the_menu_takes_a_difficulty_and_help_says_what_to_type() {
    assert_mentions(&play("", "1 easy\n"), &["Player 2 (random)"]);
    let game = play("", "1 hard\nhelp\n");
    assert_mentions(
        &game,
        &["Player 2 (perfect)", "To move, type how many numbers"],
    );
}
