//! A simplified expression against the one that was written: the same value, or the same error.

use super::Sharing;
use crate::base::{Budget, Random};
use crate::lang::eval::{Code, Env, Value};
use crate::lang::syntax::Parser;
use crate::lang::tests::random::expand;
use crate::lang::tree::{Expr, Kind};
use crate::lang::{Scope, Slot, Source, Type, check};

#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("all", &["[{term} for x in {list}{if}]", "{fold}({term} for x in {list}{if})", "[{term} for y in {list} for x in {list}{if}]"]),
    ("list", &["a", "a", "b", "1..n", "0..3", "[1, n, 0]", "[2, 5]", "sorted(b)", "runs(a, 1)", "[z for z in a if z != n]", "b[1:]", "digits(n)"]),
    ("if", &["", "", " if {term}", " if x <= n", " if x >= n/2", " if x < n", " if x > 1"]),
    ("term", &[
        "x", "n", "({term} {op} {term})", "({term} {op} {term})", "{fold}({list})", "{fold}({list})", "({term} in {list})",
        "count({list}, {term})", "({list})[{term}]", "({term} if {term} else {term})", "{fold}(w*x for w in {list})",
        "{fold}([{term}, {term}, {term}])", "gcd(n, {term})", "((x, n) in [(z, 2) for z in b])", "([x] in [[z] for z in a])",
    ]),
    ("op", &["+", "-", "*", "/", "%", "and", "or", "<"]),
    ("fold", &["min", "max", "sum", "xor"]),
];

/// An expression over the number `n` and the lists `a` and `b`.
struct Case {
    source: Source,
    scope: Scope,
    written: Expr,
    simplified: Expr,
}

const INPUTS: [Slot; 3] = [Slot(0), Slot(1), Slot(2)];

impl Case {
    fn new(text: &str) -> Self {
        let (source, mut scope) = (Source::new("the test", text), Scope::default());
        for (name, ty) in [
            ("n", Type::Int),
            ("a", Type::numbers()),
            ("b", Type::numbers()),
        ] {
            scope.declare(name, ty);
        }
        let written = Parser::whole(&source, |parser| check::expression(parser, &mut scope));
        let written = written.unwrap_or_else(|error| panic!("{text}: {error}"));
        let (mut simplified, mut sharing) = (written.clone(), Sharing::new(&mut scope, &[]));
        INPUTS.iter().for_each(|&slot| sharing.set_at(slot, 1));
        sharing.prepare(&mut simplified);
        sharing.mark(&mut simplified, 1);
        Self {
            source,
            scope,
            written,
            simplified,
        }
    }

    fn env(&self) -> Env {
        Env::new(&self.source, &self.scope, Budget::default())
    }
}

#[test]
fn values_and_errors_are_kept() {
    let (mut random, mut values, mut errors, mut shared) = (Random::new(1), 0, 0, 0);
    for _ in 0..1500 {
        let case = Case::new(&expand("{all}", GRAMMAR, &mut random));
        shared += usize::from(
            case.simplified
                .any(&|it| matches!(it.kind, Kind::Shared(..))),
        );
        let (mut env, codes) = (case.env(), [&case.written, &case.simplified].map(Code::new));
        // After the first three, one input changes at a time, and a kept term must notice.
        for round in 0..9 {
            let length = random.between(0, 4);
            let mut number = || *random.pick(&[0, 1, 1, 2, 2, 3, 7, -1]);
            let huge = |number| {
                if number == 7 && round == 8 {
                    i64::MAX
                } else {
                    number
                }
            };
            env.set(
                INPUTS[round % 3],
                match round % 3 {
                    0 => Value::Int(number()),
                    _ => Vec::from_iter((0..length).map(|_| huge(number()))).into(),
                },
            );
            if round >= 2 {
                let run = |code: &Code| code.value(&mut env).map_err(|error| error.to_string());
                let [written, simplified] = codes.each_ref().map(run);
                assert_eq!(written, simplified, "{}", case.source.text());
                *if written.is_ok() {
                    &mut values
                } else {
                    &mut errors
                } += 1;
            }
        }
    }
    assert!(
        values > 3000 && errors > 1000 && shared > 500,
        "{values} {errors} {shared}"
    );
}

#[test]
fn a_term_that_ignores_its_loop_is_paid_for_once() {
    const LENGTH: i64 = 2000;
    for term in [
        "x - min(a)",
        "max(a) - x",
        "x ^ xor(a) < x",
        "sorted(b)[x]",
        "runs(a, 1)[0]",
        "x in b",
        "count(b, x)",
        "len([y for y in b if y%2])",
        "x+1 in [2*y for y in b]",
        "len(set(b))",
    ] {
        let case = Case::new(&format!("[{term} for x in a]"));
        let mut env = case.env();
        INPUTS[1..]
            .iter()
            .for_each(|&slot| env.set(slot, Vec::from_iter(0..LENGTH).into()));
        Code::new(&case.simplified).value(&mut env).unwrap();
        assert!(
            env.work() < 200 * LENGTH as u64,
            "{term} took {}",
            env.work()
        );
    }
}
