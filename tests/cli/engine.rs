//! Subtraction games, codes and Grundy's game at their extremes.

use crate::common::{answers, assert_mentions, refusal};

const MOST: u64 = u64::MAX;

#[test]
fn the_largest_pile_is_answered_through_a_period() {
    // 2^64-1 is 1 modulo 7 and 3 modulo 12; Kayles has 8 at 3 modulo 12.
    let cases = format!("sg 3 1 3 4  1 {MOST}  kayles 1 {MOST}  octal .77 1 {MOST}");
    assert_eq!(answers(&["--value"], cases), "1\n8\n8\n");
    let played = answers(&["--move"], format!("sg 3 1 3 4  1 {MOST}"));
    assert_eq!(played, format!("First 1: {MOST} -> {}\n", MOST - 1));
}

#[test]
fn a_huge_row_of_kayles_has_more_moves_than_are_listed() {
    let moves = answers(&["kayles", "--moves"], format!("1 1 {MOST}"));
    assert_eq!(moves.matches(" -> ").count(), 1000);
    assert!(moves.ends_with("; ...\n"));
}

#[test]
fn an_arithmetic_period_gives_the_value_of_a_huge_pile() {
    // 0.B8 gains 4 every 7 piles.
    let values = answers(&["octal:0.B8", "--value"], "2  1 20  1 7000000000000000020");
    let values: Vec<u64> = values.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(values[1] - values[0], 4_000_000_000_000_000_000);
}

#[test]
fn a_huge_take_costs_nothing_while_piles_are_small() {
    let case = format!("1  2 1 {MOST}  2 1001 1000000000000");
    assert_eq!(answers(&["sg", "--value", "--budget", "1MiB"], case), "1\n");
}

#[test]
fn a_refusal_says_how_far_it_got_after_the_earlier_answers() {
    for (case, budget, cause) in [
        (
            "octal 0.007 1 1e18",
            "1s",
            "octal:0.007 has no proved period in",
        ),
        (
            "octal 0.3F 1 1e18",
            "1MiB",
            "octal:0.3F has no proved period in",
        ),
        (
            "sg 5 3 24 91 112 115 1 1e18",
            "1MiB",
            "has no proved period in",
        ),
        ("unequal-split 1 1e18", "1000s", "needs every value up to"),
    ] {
        let run = crate::common::grundy(&["--budget", budget])
            .write_stdin(format!("kayles 1 1 {case}"))
            .assert();
        let run = run.code(2).stdout("First\n");
        let message = String::from_utf8_lossy(&run.get_output().stderr);
        assert_mentions(&message, &["case 2", "--budget", cause]);
    }
}

#[test]
fn bad_codes_and_takes_are_refused_by_line() {
    for (case, cause) in [
        ("octal 0.G 1 5", "0 to 9 and A to F"),
        ("octal 1.7 1 5", "only 0 or 4"),
        ("octal 77 1 5", "needs a point"),
        ("octal 0. 1 5", "needs a point"),
        ("sg 2 1 0 1 5", "a take of at least 1"),
    ] {
        assert_mentions(&refusal(&[], format!("\n{case}")), &["line 2", cause]);
    }
    assert_mentions(&refusal(&["sg:1,0"], ""), &["a take of at least 1"]);
}

#[test]
fn a_code_may_have_a_thousand_digits_and_no_more() {
    let case = |digits: usize| format!("octal 0.{} 1 1e18", "3".repeat(digits));
    // This is taking 1 to 1,000, and 10^18 is 1 modulo 1,001.
    assert_eq!(answers(&["--value"], case(1000)), "1\n");
    assert_mentions(&refusal(&[], case(1001)), &["at most 1,000 digits"]);
}
