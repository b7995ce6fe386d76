//! False formulas of each kind are refused, and those that are true within the limits never are.

use super::{Checked, check_formula};
use crate::base::{Budget, Result};
use crate::lang::Source;
use crate::problem::read;

/// ` / ` stands for a line break.
fn check(file: &str) -> Result<Checked> {
    let text = format!("{}\nprint 1 | 2 | 3", file.replace(" / ", "\n"));
    let problem = read(&Source::new("p", &text)).unwrap();
    check_formula(&problem, Budget::default()).map(Option::unwrap)
}

#[track_caller]
fn assert_refused(file: &str, place: &str) {
    match check(file) {
        Ok(checked) => panic!("{file}: {checked}"),
        Err(error) => assert!(error.to_string().contains(place), "{file}: {error}"),
    }
}

#[track_caller]
fn accepted(file: &str) -> Checked {
    check(file).unwrap_or_else(|error| panic!("{file}: {error}"))
}

fn with_k(limits: &str, rule: &str, value: &str) -> String {
    format!("limits {limits} / read n k / rule {rule} / value {value} / game rule n")
}

#[test]
fn parameters_are_tried_small_large_and_at_their_limits() {
    let bash = "n-j for j in 1..k";
    let no_moves = with_k("1 <= k <= 100", "n-j for j in 1..k if k%2 == 1", "n%(k+1)");
    assert_refused(
        &no_moves,
        "gives 1 at position 1 with k=2, but the rule gives 0",
    );
    assert_refused(&with_k("150 <= k", bash, "n"), "position 151 with k=150");
    assert_refused(
        &with_k("1 <= k <= 100", bash, "n%(k+1) + (k*k == 1369)"),
        "k=37",
    );
    assert_refused(
        &with_k("1 <= k <= 1e9", bash, "n%(min(k, 70000)+1)"),
        "position 70001",
    );
    assert_refused(
        &with_k("1 <= k <= 777777", bash, "n%(k+1) * (k%1001 != 0)"),
        "k=",
    );
}

#[test]
fn positions_pass_every_constant() {
    let pile = |rule, value| format!("read n / rule {rule} / value {value} / game rule n");
    assert_refused(&pile("n-1; n-2; n-3000", "n%3"), "position 3000,");
    assert_refused(
        &pile("n-1; n-2", "n%3 if n <= 2500 else 0"),
        "position 2501,",
    );
    assert_refused(
        &pile("n-1; n-2", "n%3 if n < 5*10**8 else 0"),
        "position 500000000,",
    );
    assert_refused(&pile("n-1; n-2 if n != 250*242", "n%3"), "position 60500,");
    assert_refused(
        "read a b / rule state x,y: (x-k,y) for k in 1..50; (x,y-k) for k in 1..50 / value x^y / game rule (a,b)",
        "51",
    );
}

#[test]
fn positions_are_reached_through_any_field() {
    let rest = "rule n-1; n-2 / value n%3 + (n*n == 1234321)";
    for start in [
        "read c a[c] / game rule a",
        "limits a <= m <= 1e6 / read m a / game rule a",
        "read c p[c][2] / let gaps = [b-a for a,b in p] / assume min(gaps) >= 0 / game rule gaps",
        "read m / repeat m /   read x /   game rule x+1 /   print 1 | 2",
    ] {
        let file = format!("{rest} / {}", start);
        let text = file.replace(" / ", "\n") + "\nprint 0";
        let error = check_formula(&read(&Source::new("p", &text)).unwrap(), Budget::default());
        assert!(
            error.is_err_and(|it| it.to_string().contains("position 1111,")),
            "{start}"
        );
    }
}

#[test]
fn piles_that_no_field_sweeps_are_compared_by_themselves() {
    let masks = |value| {
        format!(
            "limits 1 <= c <= 30, a <= 30 / read c a[c] / assume distinct(a) / rule n-1; n-2 \
             / value {value} / game rule sum([1 << p for p in a])"
        )
    };
    let right = accepted(&masks("n%3"));
    assert!(right.to_string().contains("piles 1..65536"), "{right}");
    assert_eq!(right.warning(), None);
    let wrong = accepted(&masks("n%3 + (n*n == 1600080001)"));
    assert!(wrong.warning().unwrap().contains("position 40001,"));
}

#[test]
fn answers_and_list_positions_are_checked() {
    let swap = "limits 2 <= n <= 1e5, 1 <= a <= 1e9 / read n a[n] \
        / rule state a[]: put(put(a,0,a[i]), i, a[0]-1) for i in 1..len(a)-1 / game rule a";
    let answer = |condition| format!("{swap} / answer first if {condition} else second");
    assert_refused(
        &answer("a[0] > a[1]"),
        "gives second for n=3, a=2,2,1, but the rule gives first",
    );
    assert_refused(&answer("a[0] > min(a[:5])"), "but the rule gives first");
    assert_refused(
        &format!("{swap} / wins a[0] > a[-1]"),
        "a loss at position [2,1,2]",
    );
    assert_refused(
        "read n a[n] / game nim a / answer first if xor(a) != 0 or n > 7 else second",
        "but the rule gives second",
    );
    assert_refused(
        "limits 1 <= n <= 9, 1 <= a <= 9 / read n a[n] \
         / rule state l,r: (l+1,r) gain a[l] if l < r; (l,r-1) gain a[r-1] if l < r \
         / game rule (0,n) / answer sum(a[::2]) - sum(a[1::2])",
        "gives -1 for n=2, a=1,2, but the rule gives 1",
    );
    let checked = accepted(&answer("a[0] > min(a)")).to_string();
    assert!(checked.contains("but not for n above"), "{checked}");
}

#[test]
fn what_cannot_occur_refuses_nothing() {
    let takes = "rule n-1; n-3";
    for file in [
        format!("read n / assume n%2 == 0 / {takes} / value 0 / game rule n"),
        format!("read n / {takes} / value 1 / game rule 2*n+1"),
        "limits 1 <= n <= k <= 300 / read n k / rule n-j for j in 1..k / value n / game rule n".into(),
        "limits n <= 2999 / read n / rule n-1; n-2; n-3000 / value n%3 / game rule n".into(),
        "limits n, k <= 300 / read n k / assume k%2 == 1 / rule n-j for j in 1..k if k%2 == 1 / value n%(k+1) / game rule n".into(),
    ] {
        assert_eq!(accepted(&file).warning(), None, "{file}");
    }
}

#[test]
fn it_says_what_it_did_not_reach() {
    let checked = accepted(
        "limits n <= 1e18 / read n / rule n-k for k in 1..n/2 if k != 10**12 \
         / value n/2 if n%2 == 0 else g(n/2) / game rule n",
    );
    assert!(
        checked.to_string().contains("but not for n above"),
        "{checked}"
    );
    assert!(checked.warning().unwrap().contains("1,000,000,000,000"));
    let hopeless = "limits 1e15 <= n / read n / rule n-k for k in 1..n/2 / value 0 / game rule n";
    assert!(accepted(hopeless).to_string().starts_with("not checked"));
}

#[test]
fn a_formula_or_a_rule_that_fails_on_a_small_case_is_an_error() {
    assert_refused(
        "read n / rule n-1 / value n%2 + 0/(n-7) / game rule n",
        "division by zero",
    );
    assert_refused(
        "read n / rule n/2 / value n%2 / game rule n",
        "can reach itself",
    );
}
