//! Formulas that recur through `g(..)`.

use crate::base::{Budget, ErrorKind, Result};
use crate::lang::eval::Evaluator;
use crate::rules::GivenRule;

fn at(formula: &str, position: &[i64]) -> Result<i64> {
    let names = &["n", "m"][..position.len()];
    Evaluator::parse("test", formula, names, Budget::default())?.at(position)
}

#[test]
fn recursion_is_memoised_and_needs_no_machine_stack() {
    #[rustfmt::skip]
    let cases: &[(&str, &[i64], i64)] = &[
        ("n/2 if n%2 == 0 else g(n/2)", &[(5 << 50) - 1], 2),
        ("n if n < 2 else g(n-1) + g(n-2)", &[90], 2_880_067_194_370_816_120),
        ("0 if n == 0 else 1 + g(n-1)", &[200_000], 200_000),
        ("1 + sum(g(k) for k in 0..n-1)", &[40], 1 << 40),
        ("n-10 if n > 100 else g(g(n+11))", &[3], 91),
        ("n if m == 0 else g(m, n%m)", &[1071, 462], 21),
        ("state a,b: b+1 if a == 0 else g(a-1, 1 if b == 0 else g(a, b-1))", &[3, 5], 253),
    ];
    for &(formula, position, expected) in cases {
        assert_eq!(at(formula, position).unwrap(), expected, "{formula}");
    }
}

#[test]
fn recursion_with_no_end_is_an_error() {
    for (formula, phrase) in [
        ("g(n/2)", "g of 0, which depends on itself"),
        ("1 + g((n+1)%7)", "depends on itself"),
        ("g(n-2)", "g of -1, which is no position"),
    ] {
        let message = at(formula, &[5]).unwrap_err().to_string();
        assert!(message.contains(phrase), "{message}");
    }
    let error = at("g(n+1)", &[5]).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("5,000,000 deep"));
}

#[test]
fn a_formula_sees_the_parameters_of_its_rule() {
    let given = GivenRule::read("n-k for k in S; n-K", &["S=2", "K=1..4"]).unwrap();
    let formula = |text| given.formula("--guess", text, Some(3), Budget::default());
    assert_eq!(formula("n + K*S[0]").unwrap().at(&[1]).unwrap(), 7);
    assert!(
        formula("n%K != 0 or n in S")
            .unwrap()
            .tree()
            .body
            .is_condition()
    );
    assert!(!formula("n%K or 1").unwrap().tree().body.is_condition());
    assert!(formula("n + L").is_err());
}
