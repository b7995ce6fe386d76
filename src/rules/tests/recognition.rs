//! Which rules are recognised, and that none is recognised wrongly.

use super::random_rules::{check_rule, expand};
use crate::base::Random;
use crate::rules::{GivenRule, Known};
use crate::sg::Code;

fn recognised(rule: &str, with: &[&str]) -> Option<Known> {
    let given = GivenRule::read(rule, with).unwrap();
    given.rule.recognise(&given.arguments(None).unwrap())
}

fn assert_all(expected: Option<Known>, rules: &[&str]) {
    let piles = Vec::from_iter((0..70).map(|pile| vec![pile]));
    for rule in rules {
        assert_eq!(recognised(rule, &[]), expected, "{rule}");
        let twin_lacks = ["fibonacci", "powers", "bitlen", "omega"];
        if !twin_lacks.iter().any(|word| rule.contains(word)) {
            assert_eq!(check_rule(rule, &piles), piles.len(), "{rule}");
        }
    }
}

fn octal(code: &str) -> Option<Known> {
    Some(Known::Octal(Code::parse(code).unwrap()))
}

#[test]
fn nim_and_ranges_are_recognised_however_they_are_written() {
    assert_all(
        Some(Known::Nim),
        &[
            "n-k for k in 1..n",
            "m for m in 0..n-1",
            "m for m in 0..n if m < n",
            "n-1; n-k for k in 2..n",
        ],
    );
    assert_all(
        Some(Known::Range(1, 3)),
        &[
            "n-k for k in 1..3",
            "n-1; n-2; n-3",
            "n-k for k in 1..min(n, 3)",
            "n-k for k in 1..3 if k <= n",
            "m for m in max(0, n-3)..n-1",
            "n-k for k in 1..n if k < 4",
            "n-1 if n >= 1; n-2 if n > 1; [n-3]",
        ],
    );
    assert_all(
        Some(Known::Range(2, 5)),
        &["n-k for k in 2..5", "n+k for k in -5..-2"],
    );
    let huge = recognised("n-k for k in L..R", &["L=1e8", "R=1e18"]);
    assert_eq!(
        huge,
        Some(Known::Range(100_000_000, 1_000_000_000_000_000_000))
    );
}

#[test]
fn finite_sets_are_recognised() {
    assert_all(
        Some(Known::Subtraction(vec![1, 4, 9])),
        &[
            "n-9; n-1; n-4",
            "n-k for k in [9, 4, 1, 4]",
            "n-k*k for k in 1..3",
            "n-k*k for k in 1..3 if n >= k*k",
            "n-k for k in 1..n if k <= 9 and isqrt(k)**2 == k",
            "n-k for k in squares(10)",
        ],
    );
    let given = recognised("n-k for k in S; n-K", &["S=4,1", "K=1e12"]);
    assert_eq!(
        given,
        Some(Known::Subtraction(vec![1, 4, 1_000_000_000_000]))
    );
}

#[test]
fn endless_sets_are_recognised() {
    assert_all(
        Some(Known::EndlessSubtraction),
        &[
            "n-k for k in squares",
            "n-1; n-p for p in primes",
            "n-k for k in fibonacci",
            "n-k for k in powers(3)",
            "n-k for k in 1..n if k%3 != 0",
            "n-k for k in 2..n if omega(k) <= 2 and k != 7",
            "n-k for k in 2..n",
            "n-k*k for k in 1..isqrt(n)",
            "n-k**3 for k in 1..n if k**3 <= n",
            "n-2**k for k in 0..bitlen(n)",
        ],
    );
}

#[test]
fn games_that_break_piles_are_recognised() {
    assert_all(
        octal("0.77"),
        &[
            "[a, n-k-a] for k in 1..2 for a in 0..n-k",
            "[a, n-1-a] for a in 0..n; [a, n-2-a] for a in 0..n/2",
            "[i-1, n-i] for i in 1..n; [i-1, n-i-1] for i in 1..n-1",
            "n-1; n-2; [a, n-k-a] for k in [1, 2] for a in 1..(n-k)/2",
        ],
    );
    assert_all(
        octal("0.137"),
        &["0 if n == 1; n-2; [a, n-3-a] for a in 0..n-3"],
    );
    assert_all(octal("0.07"), &["[a, n-2-a] for a in 0..n-2 if n >= 2"]);
    assert_all(octal("4.3"), &["n-1; [a, n-a] for a in 1..n-1"]);
    assert_all(octal("0.22"), &["n-k for k in 1..2 if k < n"]);
    assert_all(
        octal("0.8"),
        &["[a, b, n-1-a-b] for a in 1..n for b in a..n if a+b < n-1"],
    );
    assert_all(
        Some(Known::UnequalSplit),
        &[
            "[a, n-a] for a in 1..(n-1)/2",
            "[a, n-a] for a in 1..n-1 if a != n-a",
            "[n-a, a] for a in 1..n if 2*a < n",
        ],
    );
    assert_all(
        Some(Known::Lasker),
        &["n-k for k in 1..n; [a, n-a] for a in 1..n/2"],
    );
}

#[test]
fn near_misses_are_left_alone() {
    assert_all(
        None,
        &[
            "n-k for k in 1..n/2",
            "n-k for k in 1..n-1",
            "n-1; n-2 if n != 50",
            "n-1; n-3 if n < 1000000",
            "n-1; n-2 if n > 3",
            "n-k for k in 1..n if n%k == 0",
            "m for m in 0..n-1 if m%3 == 0",
            "n-k for k in squares(n/2)",
            "n-k*k for k in 1..isqrt(n)-1",
            "[a, n-a] for a in 2..n-2",
            "[a, n-a] for a in 1..n/3",
            "[a, n-1-a] for a in 0..(n-2)/2",
            "[a, n-a] for a in 1..n-1 if a%2 == 1",
            "[a, n-1-2*a] for a in 0..n",
            "n-1; [a, n-a] for a in 1..(n-1)/2",
            "[a, n-1-a] for a in 0..min(n, 60)",
        ],
    );
    assert_eq!(recognised("n-k for k in 0..3", &[]), None);
    assert_eq!(recognised("[a, n-a] for a in 0..n", &[]), None);
}

#[rustfmt::skip]
const NEARLY_KNOWN: &[(&str, &[&str])] = &[
    ("rule", &["{move}", "{move}", "{move}; {move}"]),
    ("move", &[
        "n-1-{c}{guard}", "n-a for a in {low}..{high}{if}", "a for a in {low}..{high}{if}", "0 if n {is} {c}",
        "[a, n-a-{c}] for a in {low}..{high}{if}", "[a-{c}, n-a] for a in {low}..{high}{if}{guard}",
        "[a, b, n-a-b-1-{c}] for a in {low}..n for b in {inner}..n{if}", "n-a-{c} for a in {set}{if}",
    ]),
    ("low", &["0", "1", "1", "2", "n/2", "n-3", "max(1, n-2)", "(n+1)/2"]),
    ("inner", &["0", "1", "a", "a+1"]),
    ("high", &["n", "n-{c}", "n/2", "(n-{c})/2", "n/2-{c}", "3", "min(n, 4)", "max(n, 4)"]),
    ("set", &["squares", "primes", "squares(n-{c})", "[1, 4]"]),
    ("guard", &["", "", " if n {is} {c}"]),
    ("if", &["", "", " if {test}"]),
    ("test", &["a {is} {c}", "a {is} n-a-{c}", "n-{c} {is} a", "n/2 {is} a", "a%3 {is} 1", "not ({test})", "({test} {both} {test})"]),
    ("both", &["and", "or"]),
    ("is", &["<", "<=", ">", ">=", "==", "!="]),
    ("c", &["0", "1", "2", "3"]),
];

#[test]
fn whatever_is_recognised_agrees_with_the_twin() {
    let (mut random, mut count) = (Random::new(7), 0);
    let piles = Vec::from_iter((0..32).map(|pile| vec![pile]));
    for _ in 0..2500 {
        let rule = expand("{rule}", NEARLY_KNOWN, &mut random);
        if recognised(&rule, &[]).is_some() {
            assert_eq!(check_rule(&rule, &piles), piles.len(), "{rule}");
            count += 1;
        }
    }
    assert!(count > 300, "only {count} rules were recognised");
}
