//! The fixed limits of docs/limits.md that the tests of their own topics do not reach.

use std::fs::File;

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

const LARGEST: &str = "18446744073709551615";

fn saved(name: &str, problem: &str) -> String {
    write_file(&scratch(name), "problem.txt", problem)
}

#[test]
fn a_word_field_stops_at_64_mib() {
    let file = saved("longest-word", "cases once\nread s:word\nprint len(s)");
    let error = refusal(&["--judge", &file], "x".repeat((64 << 20) + 1));
    assert_mentions(&error, &["line 1, column 1", "limit of 64 MiB"]);
}

#[test]
fn a_problem_file_may_have_one_mib_and_no_more() {
    let problem = "cases once\nread n\nprint n\n#";
    let padded = |bytes: usize| problem.to_owned() + &"x".repeat(bytes - problem.len());
    let file = saved("largest-problem", &padded(1 << 20));
    assert_eq!(answers(&["--judge", &file], "7"), "7\n");
    let file = saved("largest-problem", &padded((1 << 20) + 1));
    assert_mentions(&refusal(&["--judge", &file], "7"), &["limit of 1 MiB"]);
}

#[test]
fn a_problem_file_cannot_use_a_value_past_u64() {
    let file = saved(
        "largest-value",
        "cases once\nread n\ngame lasker n\nprint value",
    );
    let error = refusal(&["--judge", &file], LARGEST);
    assert_mentions(&error, &["18446744073709551616", "too large"]);
}

#[test]
fn an_expected_output_stops_at_256_mib() {
    let folder = scratch("largest-expected");
    let input = write_file(&folder, "1.in", "1 1 1");
    let expected = folder.join("1.out");
    File::create(&expected)
        .unwrap()
        .set_len((256 << 20) + 1)
        .unwrap();
    let run = grundy(&["verify", "nim", &input]).assert().failure();
    std::fs::remove_file(expected).unwrap();
    let report = String::from_utf8_lossy(&run.get_output().stdout);
    assert_mentions(&report, &["limit of 256 MiB"]);
}

#[test]
fn play_lists_at_most_two_million_options() {
    let rule = "state x,y: (k,0) for k in 1..2000001 if y > 0";
    let error = refusal(
        &["play", "--rule", rule, "0,1", "--players=random,random"],
        "",
    );
    assert_mentions(&error, &["more than 2,000,000 options"]);
}

#[test]
fn a_staircase_in_play_holds_at_most_the_largest_number() {
    let error = refusal(
        &["play", "staircase", LARGEST, "1", "--players=random,random"],
        "",
    );
    assert_mentions(&error, &["at most 2^64-1 stones"]);
}

#[test]
fn a_typed_line_past_64_kib_is_no_move() {
    let play = |blanks: usize| {
        let line = format!("1{}\n", " ".repeat(blanks));
        answers(&["play", "nim", "1", "--players=human,human"], line)
    };
    assert_mentions(&play(60_000), &["Player 1 wins"]);
    assert_mentions(&play(70_000), &["left unfinished"]);
}

#[test]
fn a_trusted_pattern_does_not_search_a_huge_pile_for_a_move() {
    let rule = "n-k for k in 1..n/2";
    let error = refusal(&["--rule", rule, "--trust-pattern", "--move"], "1 2 1e18 2");
    assert_mentions(&error, &["options"]);
}

#[test]
fn an_exported_parameter_stops_at_the_largest_i64() {
    let error = refusal(&["export", &format!("bash:{LARGEST}")], "");
    assert_mentions(&error, &["stops at 2^63-1"]);
}
