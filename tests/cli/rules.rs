//! `--rule`, `--with` and `--misere`.

use crate::common::{answers, assert_mentions, refusal, scratch, write_file};

fn arguments<'a>(rule: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["--cases", "eof", "--rule", rule], more].concat()
}

fn solved(rule: &str, more: &[&str], cases: &str) -> String {
    answers(&arguments(rule, more), cases)
}

fn refused(rule: &str, more: &[&str], cases: &str) -> String {
    refusal(&arguments(rule, more), cases)
}

#[test]
fn a_rule_gives_verdicts_values_and_moves() {
    let half = "n-k for k in 1..n/2";
    assert_eq!(
        solved(half, &[], "1 7  1 8  2 2 5  0"),
        "Second\nFirst\nSecond\nSecond\n"
    );
    assert_eq!(solved(half, &["--value"], "1 20000  1 11"), "10000\n1\n");
    assert_eq!(solved(half, &["--moves"], "2 6 4"), "First 1: 6 -> 4\n");
    assert_mentions(
        &solved(half, &["--explain"], "1 4"),
        &["moves to 3, 2", "(mex) is 2"],
    );
}

#[test]
fn a_move_is_listed_once_with_its_parts_in_order() {
    let rule = "[n-k-a, a] for k in 1..2 for a in 0..n-k if n != 99";
    assert_eq!(
        solved(rule, &["--moves"], "1 2  1 4"),
        "First 1: 2 -> 0\nFirst 1: 4 -> 1 + 1\n"
    );
}

#[test]
fn a_recognised_rule_is_answered_at_any_size() {
    let kayles = "[a, n-k-a] for k in 1..2 for a in 0..n-k";
    for (rule, game) in [
        (kayles, "octal:0.77"),
        ("n-1; n-3; n-4", "subtraction:1,3,4"),
    ] {
        let cases = "1 1e18  2 999999999999999999 70";
        let named = answers(&[game, "--cases", "eof", "--value"], cases);
        assert_eq!(solved(rule, &["--value"], cases), named);
    }
}

#[test]
fn a_parameter_is_a_number_or_a_list_as_the_rule_uses_it() {
    let values = |rule, with| solved(rule, &["--value", "--with", with], "1 2  1 3  1 7");
    assert_eq!(values("n-K", "K=3"), "0\n1\n0\n");
    assert_eq!(values("n-k for k in S", "S=3"), "0\n1\n0\n");
    assert_eq!(values("n-k for k in S", "S=1..2,3"), "2\n3\n3\n");
    assert_eq!(values("n-k for k in S", "S=[1, 2]"), "2\n0\n1\n");
    assert_eq!(values("n-k for k in S", "S="), "0\n0\n0\n");
    assert_eq!(values("n-a*b for a,b in I", "I=(1,3)"), "0\n1\n0\n");
}

#[test]
fn a_bad_parameter_is_refused_by_name() {
    for (more, phrase) in [
        (&[][..], "K has no value"),
        (&["--with", "K=1,2"], "K is used as a number"),
        (&["--with", "K=1..8"], "only \"grundy table\" sweeps"),
        (&["--with", "K=1", "--with", "K=2"], "given twice"),
        (
            &["--with", "K=1", "--with", "L=2"],
            "no parameter L, only K",
        ),
        (&["--with", "K"], "expected \"=\""),
    ] {
        assert_mentions(&refused("n-K", more, "1 5"), &[phrase]);
    }
    assert_mentions(
        &refusal(&["nim", "--misere"], ""),
        &["--misere needs --rule"],
    );
    assert_mentions(&refusal(&["nim", "--rule", "n-1"], ""), &["not both"]);
}

#[test]
fn misere_play_is_not_an_xor() {
    let cases = "2 1 1  3 1 1 1  2 2 2  3 1 1 5  1 0";
    let named = answers(&["misere-nim", "--cases", "eof", "--moves"], cases);
    assert_eq!(
        solved("n-k for k in 1..n", &["--misere", "--moves"], cases),
        named
    );
    // Taking 1, 3 or 4, the losing piles are 1 and 3 mod 7; 10^18 is 1 mod 7.
    let lone = solved(
        "n-1; n-3; n-4",
        &["--misere"],
        "1 1e18  1 1000000000000000001",
    );
    assert_eq!(lone, "Second\nFirst\n");
    assert_mentions(
        &refused("n-1", &["--misere", "--value"], "1 1"),
        &["outcome only"],
    );
}

#[test]
fn a_syntax_error_shows_the_rule_with_a_caret() {
    let message = refused("n-k for k 1..n", &[], "1 5");
    assert_mentions(
        &message,
        &[
            "expected \"in\", found \"1\"",
            "\n  n-k for k 1..n\n            ^",
        ],
    );
}

#[test]
fn a_common_slip_is_told_what_to_write() {
    for (rule, phrase) in [
        ("n-1, n-3", "\";\" between moves"),
        ("n-k for k in 1,3,4", "[1,3,4]"),
        ("n-k for k in {1,3,4}", "square brackets"),
        ("n-1 if n mod 3", "write %"),
        ("n-k for k in powers", "powers(2)"),
        ("(x-1,y); (x,y-1)", "state x,y:"),
        ("N-1; N-2", "write n if you mean the position"),
        ("n-1; stuck: wins", "\"win\""),
        ("n-k^2 for k in 1..n", "a power is written **"),
        ("n-k for k in 0..3", "a loop that starts at 1"),
        ("4; 3", "never mentions the position"),
    ] {
        assert_mentions(&refused(rule, &[], "1 5"), &[phrase]);
    }
}

#[test]
fn a_term_written_twice_is_worked_out_on_each_pass() {
    let values = |rule| solved(rule, &["--value"], "1 4  1 6  1 10  1 5001");
    assert_eq!(
        values("n-gcd(n,k)-gcd(n,k) for k in 1..2"),
        values("n-2; n-4 if n%2 == 0")
    );
}

#[test]
fn a_fault_names_its_position() {
    for (rule, case, phrase) in [
        ("n/2", "1 1e18", "position 0 can reach itself"),
        (
            "state x,y: (y,x)",
            "1 1 2",
            "position (1,2) can reach itself",
        ),
        (
            "n*2",
            "1 1",
            "overflow past 64 bits at position 4611686018427387904",
        ),
        (
            "n-1; n%(n-2) if n == 2",
            "1 9",
            "division by zero at position 2",
        ),
        ("n/2 if n > 0", "1 9223372036854775808", "past 2^63-1"),
    ] {
        assert_mentions(&refused(rule, &[], case), &[phrase]);
    }
}

/// None of these messages is that of a spent budget.
#[test]
fn what_cannot_fit_is_refused_before_it_is_tried() {
    let copies = "copies(1000001, n-1)";
    let many_piles = format!("20 {}", "200 ".repeat(20));
    for (rule, more, case, phrase) in [
        ("n+1", &[][..], "1 0", "keep growing"),
        (
            "n-k for k in 1..n/2",
            &["--value"],
            "1 1e9",
            "more than the budget holds",
        ),
        (
            "n-k for k in 1..n/2",
            &["--value"],
            "1 5e6",
            "too many others",
        ),
        ("n-1; isqrt(n) if n > 1", &[], "1 1e18", "too many others"),
        (
            "n-d for d in divisors(n) if 1 < d < n",
            &[],
            "1 1e9",
            "too many others",
        ),
        (
            "state x,y: (x-1,y); (x,y-1); (isqrt(x)-1,y)",
            &[],
            "1 1e6 1e6",
            "too many others",
        ),
        (
            "state x,y: (x-2,y-1); (x-1,y-2); (isqrt(x)-1,y)",
            &[],
            "1 1e9 1e9",
            "too many others",
        ),
        (
            "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (isqrt(x)-1,y)",
            &[],
            "1 9000 9000",
            "too many others",
        ),
        ("n/k for k in 2..10**15 if n > 0", &[], "1 5", "a range of"),
        (copies, &["--move"], "1 3", "too many"),
        (copies, &["--misere"], "1 3", "too many parts"),
        (
            "n-k for k in 1..n",
            &["--misere"],
            &many_piles,
            "too many whole positions",
        ),
    ] {
        assert_mentions(&refused(rule, more, case), &[phrase]);
    }
}

#[test]
fn verify_takes_a_rule() {
    let folder = scratch("verify-a-rule");
    write_file(&folder, "1.in", "2\n1 3\n1 4\n");
    write_file(&folder, "1.out", "Second\nFirst\n");
    let path = folder.to_str().unwrap();
    let report = answers(
        &[
            "verify",
            "--rule",
            "n-k for k in 1..K",
            "--with",
            "K=2",
            path,
        ],
        "",
    );
    assert_mentions(&report, &["1.in"]);
}
