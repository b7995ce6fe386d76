//! Seeded random expressions, with every function in them, against the twin.

use std::collections::HashSet;

use super::naive::{Interpreter, NoResult, Thing};
use crate::base::{Budget, Random};
use crate::lang::eval::{Code, Env, Value};
use crate::lang::syntax::Parser;
use crate::lang::tree::Kind;
use crate::lang::{Function, Scope, Source, Type, check};

/// Fills in the `{..}` of `template` from `grammar`, at random.
pub fn expand(template: &str, grammar: &[(&str, &[&str])], random: &mut Random) -> String {
    let Some((before, rest)) = template.split_once('{') else {
        return template.into();
    };
    let (symbol, after) = rest.split_once('}').unwrap();
    let (_, choices) = grammar.iter().find(|(name, _)| *name == symbol).unwrap();
    let choice = expand(random.pick::<&str>(choices), grammar, random);
    format!("{before}{choice}{}", expand(after, grammar, random))
}

#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("any", &["{call}", "{call}", "{made}", "{pairs}", "{rows}"]),
    ("c", &["0", "1", "1", "2", "2", "3", "4", "5", "8", "12", "-1", "-2"]),
    ("v", &["1", "2", "3", "4"]),
    ("n", &["{c}", "{c}", "{c}", "{c}", "({c} {op} {c})", "{call}"]),
    ("op", &["+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^", "<", "==", "and", "or"]),
    ("call", &[
        "{of one}({n})", "{of one}({n})", "{of one}({n})", "{of two}({n}, {n})", "{of list}({list})", "{of list}({list})",
        "{list}[{c}]", "count({list}, {n})", "count({pairs}, ({v}, {v}))", "count({rows}, {list})",
        "{test}({list})", "{test}({pairs})", "{test}({rows})", "letters({list}, {list})", "letters({rows}, 0..{v})",
        "({n} in {list})", "({list} in {rows})", "({list} == {list})", "({rows} != {rows})", "({pairs} == {pairs})",
        "automaton([7,0,1, 8,{v},0, 9,1,2], {list}, [{n}])", "automaton([7,0,1,1,0, 8,1,0,{c},1], powers(2, 8), {list})",
        "dist({pairs}, {v}, {v})", "diameter({pairs})", "tree({pairs})", "acyclic({pairs})", "tree([(1, {v}), ({v}, 3)])",
        "{of list}([{n} + x for x in {list} if x != {c}])", "sum([dist(e, u, v) for e in [{pairs}] for u in 1..4 for v in 1..5])",
    ]),
    ("of one", &["abs", "isqrt", "bitlen", "popcount", "v2", "omega", "spf", "primeindex", "isprime", "issquare", "isfibonacci"]),
    ("of two", &["min", "max", "gcd", "ispower"]),
    ("of list", &["min", "max", "sum", "xor", "any", "all"]),
    ("test", &["len", "distinct", "increasing"]),
    ("list", &["[]", "[{c}]", "[{v}, {v}]", "[{c}, {v}, {v}, {c}]", "({c}..{v})", "\"aba\"", "{made}"]),
    ("made", &[
        "{set}({n} * 5)", "{set}({n})", "digits({n} * 37, {n})", "powers({n}, {n} * 9)", "runs({list}, {v})", "{order}({list})",
        "put({list}, {c}, {n})", "drop({list}, {c})", "{list}[{c}:{c}]", "{list}[{c}::{c}]", "{list}[:{c}:{c}]", "({list} + {list})",
        "neighbours({pairs}, {v})", "components({c}, {pairs})", "{rows}[{c}]", "[u * v for u,v in {pairs}]",
    ]),
    ("set", &["divisors", "digits", "squares", "primes", "fibonacci"]),
    ("order", &["sorted", "set"]),
    ("pairs", &[
        "[({v}, {v})]", "[({v}, {v}), ({v}, {v}), ({v}, {v})]", "[(x, (x + {v}) % 6 + 1) for x in 1..{c}]", "[(x, x / 2) for x in 2..{c}]",
        "{order}({pairs})", "put({pairs}, {c}, ({v}, {v}))", "drop({pairs}, {c})", "({pairs} + {pairs})[::-1]",
    ]),
    ("rows", &["[{list}, {list}]", "[\"ab\", \"a\", \"ab\"]", "subsets({list})", "{order}({rows})", "put({rows}, {c}, {list})", "drop({rows}, {c})"]),
];

fn as_thing(value: &Value, ty: &Type) -> Thing {
    let numbers = |numbers: &[i64]| Thing::of(numbers.iter().copied());
    match (ty, ty.item()) {
        (Type::Int, _) => Thing::Number(value.int()),
        (_, Some(Type::Tuple(width))) => {
            Thing::List(value.numbers().chunks(*width).map(numbers).collect())
        }
        (_, Some(row @ Type::List(_))) => {
            Thing::List(value.rows().iter().map(|it| as_thing(it, row)).collect())
        }
        _ => numbers(value.numbers()),
    }
}

#[test]
fn every_function_gives_what_its_definition_does_and_fails_where_that_does() {
    let (mut random, mut seen, mut failures) = (Random::new(3), HashSet::new(), 0);
    for _ in 0..20_000 {
        let text = expand("{any}", GRAMMAR, &mut random);
        let (source, mut scope) = (Source::new("test", &text), Scope::default());
        let expr = Parser::whole(&source, |parser| check::expression(parser, &mut scope));
        let expr = expr.unwrap_or_else(|error| panic!("{error}"));
        let expected = Interpreter::new(&scope).thing(&expr);
        if expected == Err(NoResult::TooLarge) {
            continue;
        }
        let found = Code::new(&expr).value(&mut Env::new(&source, &scope, Budget::default()));
        let found = found.map(|it| as_thing(&it, &expr.ty));
        assert_eq!(found.map_err(|_| NoResult::Fails), expected, "{text}");
        match (expected, expr.kind) {
            (Ok(_), Kind::Call(function, _)) => drop(seen.insert(function)),
            (other, _) => failures += usize::from(other.is_err()),
        }
    }
    assert!(failures > 1000);
    let unseen = Vec::from_iter(Function::ALL.iter().filter(|it| !seen.contains(it)));
    assert!(unseen.is_empty(), "the grammar lacks {unseen:?}");
}
