//! Known theorems are proved, and anything next to them is refuted.

use super::super::{Counterexample, Verdict, WORK};
use super::Given;
use crate::discover::Of;

const NIM_3: &str =
    "state x,y,z: (x-k,y,z) for k in 1..x; (x,y-k,z) for k in 1..y; (x,y,z-k) for k in 1..z";
const WYTHOFF: &str =
    "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)";

/// Rules, each with a true formula.
#[rustfmt::skip]
const THEOREMS: &[[&str; 2]] = &[
    ["n-k for k in 1..K | --with | K=100", "n%(K+1) != 0"],
    ["n-k for k in 1..K | --with | K=12", "n%(K+1)"],
    ["n-k for k in 1..28 | --misere", "n%29 != 1"],
    ["n-k for k in 1..n/2", "n+1 not in powers(2)"],
    ["n-k for k in powers(2)", "n%3"],
    ["n-k for k in S | --with | S=1,3,4", "[0,1,0,1,2,3,2][n%7]"],
    ["n-k for k in 1..n; [a, n-a] for a in 1..n-1", "n-1 if n%4 == 0 and n > 0 else n+1 if n%4 == 3 else n"],
    ["n-1; copies(K, n/2) if n > 0 and n%2 == 0 | --with | K=3",
        "[0,1,0,1,2][n] if n < 5 else 0 if n%2 == 1 else 1 + (v2(n) + 1 + (n == 3*(n&-n)))%2"],
    ["state a,b: (k,a-k) for k in 1..a-1; (k,b-k) for k in 1..b-1", "v2((max(a-1,0) | max(b-1,0)) + 1)"],
    ["state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y", "x^y"],
    [NIM_3, "x^y^z != 0"],
    ["state x,y: (a,min(a,y)) for a in 1..x-1; (x,b) for b in 0..y-1 | --assume | x >= 1 and y <= x", "x != y+1"],
    ["n*k for k in 2..9 if 0 < n < 100", "n in 1..5 or n in 12..99"],
    ["n-k for k in 1..n if k%2 == turn", "n > 0 and n%2 == 0"],
    ["n-1; n-2; end n == 5: draw; stuck: win", "[first,second,first,first,second][n] if n < 5 else first if n == 6 else draw"],
    ["state n,t: (n-1,1-t); (n-2,t); mover: t%2 | --assume | t <= 1", "(n%2 == 1) == (t == 0)"],
];

fn counterexample(given: &Given, formula: &str) -> Counterexample {
    match given.test(formula) {
        Verdict::False(counterexample) => counterexample,
        Verdict::Proved => panic!("{formula} was proved"),
        Verdict::Unknown(why) => panic!("{formula}: {why}"),
    }
}

fn assert_proved(rule: &str, formula: &str) {
    match Given::read(rule).test(formula) {
        Verdict::Proved => {}
        Verdict::False(counterexample) => panic!("{rule}: {counterexample:?}"),
        Verdict::Unknown(why) => panic!("{rule}: {why}"),
    }
}

fn why_not(rule: &str, formula: &str) -> String {
    match Given::read(rule).test(formula) {
        Verdict::Unknown(why) => why.to_string(),
        _ => panic!("{formula} was decided for {rule}"),
    }
}

#[test]
fn theorems_are_proved() {
    for [rule, formula] in THEOREMS {
        assert_proved(rule, formula);
    }
}

#[test]
fn a_change_at_one_position_is_refuted_there() {
    for [rule, formula] in THEOREMS {
        let given = Given::read(rule);
        let (signature, statement) = (&given.rule.rule.tree().signature, given.statement(formula));
        let names = signature.coordinate_names();
        for first in [1, 2, 7, 12, 3 << 40] {
            let position = [first, 1, 4][..names.len()].to_vec();
            let wrong = match (statement.at(&position).unwrap(), &statement.formula.body) {
                (1, body) if body.ty == crate::lang::Type::Outcome => "second".into(),
                (_, body) if body.ty == crate::lang::Type::Outcome => "first".into(),
                (value, body) if body.is_condition() => (1 - value).to_string(),
                (value, _) => (value ^ 1).to_string(),
            };
            let here = names
                .iter()
                .zip(&position)
                .map(|(name, it)| format!("{name} == {it}"));
            let changed = format!(
                "{wrong} if {} else ({formula})",
                Vec::from_iter(here).join(" and ")
            );
            // As in `find`, a far one is held to a formula that has been proved.
            let mut prover = given.prover(WORK);
            if first > 100 {
                given.test_by(&mut prover, formula);
            }
            let Verdict::False(counterexample) = given.test_by(&mut prover, &changed) else {
                panic!("{changed} was not refuted");
            };
            assert_eq!(counterexample.position, position, "{rule}");
        }
    }
}

#[test]
fn an_exception_planted_in_the_rule_is_found() {
    let given = Given::read("n-1; n-2; n-3 if n == 3*2**40");
    let (position, claimed, actual) = (vec![3 << 40], -1, 1);
    let expected = Counterexample {
        position,
        claimed,
        actual,
    };
    assert_eq!(counterexample(&given, "n%3 != 0"), expected);
}

#[test]
fn a_claim_need_hold_only_where_the_assumptions_do() {
    assert_proved("n-1; n-2 | --assume | n >= 5", "n%3 != 0 or n == 3");
    assert_proved(
        "n-1; n-2; n-3 if n == 3*2**40 | --assume | n <= 1e12",
        "n%3 != 0",
    );
    assert_proved("n-1; n-2; n-3 if n/8 == 3*2**60", "n%3 != 0");
    assert_proved(&format!("{WYTHOFF} | --assume | y == 3"), "x != 5");
    let given = Given::read("n-1; n-2 | --assume | n >= 5");
    assert_eq!(counterexample(&given, "n%3 != 0 or n < 7").position, [6]);
    let reason = why_not("n-1; n-2 | --assume | isprime(n)", "n != 3");
    assert!(reason.contains("assumptions"), "{reason}");
}

#[test]
fn a_formula_that_calls_itself_is_proved_only_if_its_calls_end() {
    assert_proved("n-1; n-2", "n if n < 3 else g(n-3)");
    assert_proved("n-k for k in 1..n/2", "n > 0 and (n%2 == 0 or g(n/2) != 0)");
    let far = "n if n < 3 else 1 if n == 3*2**40 else g(n%3)";
    assert_eq!(
        counterexample(&Given::read("n-1; n-2"), far).position,
        [3 << 40]
    );
    // Each of these gives n%3 if its calls do.
    for formula in [
        "g(n)",
        "n%3 if n != 3*2**40 else g(n)",
        "n%3 if n != 9 else g(n+3) + 0*g(n)",
    ] {
        why_not("n-1; n-2", formula);
    }
    why_not("n-1; n-2 | --assume | n >= 3", "n+1 if n < 3 else g(n-3)");
}

#[test]
fn a_rule_that_can_loop_is_never_proved() {
    let looping = [
        "n-1; n+1",
        "n+1",
        "n/2",
        "n-1; n+1 if n == 3*2**40",
        "n-1; [n, 0] if n == 77",
        "n-1; copies(2, n) if n == 9",
        "n-1 if turn == 0; n+1 if turn == 1",
        "state n,m: (n-1,m); (n+1,m-1); (n-1,m+1) if m == 1000",
    ];
    for rule in looping {
        for formula in ["n%2 == 0", "n%2 == 1"] {
            assert!(why_not(rule, formula).contains("never end"), "{rule}");
        }
        assert!(Given::read(rule).prover(WORK).solve(Of::Outcomes).is_err());
    }
}

#[test]
fn a_rule_or_a_formula_that_can_fail_is_never_proved() {
    for [rule, formula, reason] in [
        [
            "n-1 if 6/(n%1000 - 999) != 9",
            "n%2",
            "fail at position 999",
        ],
        [
            "n-1 if bitlen(3*2**40 - n) >= 0",
            "n%2",
            "fail at position 3298534883329",
        ],
        ["n-1 if [1,1][n%3]", "n%2", "fail at position 2"],
        ["n-1 if n + 9223372036854775000 > 0", "n%2", "64 bits"],
        ["n-1 if n*2**40%2 == 0", "n%2", "64 bits"],
        ["n-1", "n%2 + 0/(n != 70)", "fails at position 70"],
        ["n-k for k in squares", "n%2", "squares"],
        [
            "n-k for k in 1..n if n%k == 0",
            "n%2",
            "divides by a variable",
        ],
        ["n-1 gain 1", "n > 0", "score"],
    ] {
        let why = why_not(rule, formula);
        assert!(why.contains(reason), "{rule}: {why}");
    }
    assert_proved("n-1 if n%4 == 0 or 6/(n%4) > 0", "n%2");
}

#[test]
fn games_are_learned_in_fibonacci_digits() {
    let wythoff = Given::read(WYTHOFF)
        .prover(WORK)
        .solve(Of::Outcomes)
        .unwrap();
    // Floors of 10^15 times the golden ratio and its square.
    let pair = [1_618_033_988_749_894, 2_618_033_988_749_894];
    assert_eq!(wythoff.entry(&pair, Of::Outcomes).unwrap(), -1);
    let above = [pair[0] + 7, pair[1] + 7];
    let moves = wythoff.winning_options(&above, 9).unwrap();
    assert!(moves.contains(&pair.to_vec()), "{moves:?}");
    let misere = Given::read(&format!("{WYTHOFF} | --misere"));
    let misere = misere.prover(WORK).solve(Of::Outcomes).unwrap();
    let entries = [[0, 0], [0, 1], [2, 2], pair].map(|it| misere.entry(&it, Of::Outcomes).unwrap());
    assert_eq!(entries, [1, -1, -1, -1]);
    assert_proved(WYTHOFF, "min(x,y) != (abs(x-y) + isqrt(5*(x-y)**2))/2");
    let doubling = "state n,m: (n-k,2*k) for k in 1..min(n,m) | --assume | m+1 == n";
    assert_proved(doubling, "n not in fibonacci");
}
