//! The table, the search and the list of options against the naive twin, on seeded random rules.

use std::collections::{BTreeSet, HashMap};

use super::naive::{Naive, Pile};
use super::{heap_game, pile_game};
use crate::base::{Budget, Random};
use crate::games::model::{Found, HeapGame, Outcome, Position, Series};
pub use crate::lang::tests::random::expand;
use crate::rules::{GivenRule, Play};

#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("one", &["{move}", "{move}; {move}", "{move}; {move}; {short}"]),
    ("move", &[
        "{short}", "{less} for k in {list}{if}", "{less} for k in {list}{if}{if}",
        "[{less}, {less}] for k in {list}{if}", "[k-1, n-k-{c}] for k in 1..{bound}{if}",
        "n-k-j for k in {list} for j in {c}..{term}%5{if}", "[k-1, j, n-k-j] for k in 1..n/9 for j in 0..{c}",
        "[j for j in k..n-{c}-1] for k in 0..n/4", "[j/2 for j in k..k+{c} if j < n] for k in 0..n/9 if n > k",
        "[a, k, n-k-a-1] for k in 1..n/19 for a in 0..n-k-1{if}", "[b/2 for b in [k, n-k]] for k in 1..n/2",
        "n-max(digits(n))-{c} if n > 0", "n-k-sum(d*k for d in digits(n, 3) if d != {c}) for k in 1..{bound}",
        "n-min(d for d in divisors(n) if d > {c})", "n-k-len([j for j in 1..k if n%j == 0]) for k in 1..n/9",
        "n-gcd(n,k)-gcd(n,k) for k in 1..2 if n > 0", "n/p for p in primes if n%p == 0",
        "copies({term}%4, {less}) for k in {list}", "n-k if {test} else [n/2, n/3] for k in 1..n/2",
    ]),
    ("short", &["n-1-{c}", "n/2 if n > 0", "n-1-n%(2+{c})", "n+1 if n%7 == 3", "[] if n%5 == 1", "n-100/(n-{c})**2-1"]),
    ("less", &["n-k", "n-2*k", "k-1 if k <= n else -1", "n-k*k", "(n-k)/2", "n-k*(1+n%3)", "n-1-abs({term})", "n-k-{c}"]),
    ("list", &["1..{bound}", "1..{bound}", "{c}+1..{bound}", "divisors(n)", "squares", "primes", "[1, 3, n/2+1]", "digits(n)"]),
    ("bound", &["n", "n/2", "n-1", "isqrt(n)", "3", "n%5", "2*n/3", "min(n, 130)", "n+5"]),
    ("if", &["", "", " if {test}"]),
    ("test", &[
        "{term} {is} {term}", "{term} {is} {term}", "2*k {is} n-{c}", "{c} {is} k {is} {bound}", "not {term}",
        "({test} and {test})", "({test} or {test})", "isprime({term})", "k in [1, 2, n/3]", "n > {c}",
    ]),
    ("is", &["<", "<=", ">", ">=", "==", "!="]),
    ("term", &[
        "n", "k", "k", "{c}", "({term} {op} {term})", "({term} {op} {c})", "({term} % {term})", "(k-n/2) / (1+{c})",
        "{function}({term})", "{pair}({term}, {term})", "({term} if {test} else {c})", "-k", "~k", "[4, 0, 7][k%3-1]",
        "(k*3000000007 % 11)", "(n*k % 7)", "(n >> k%4)", "(k << n%3)", "sum(digits(k))",
    ]),
    ("op", &["+", "-", "*", "/", "%", "&", "|", "^"]),
    ("function", &["abs", "isqrt", "popcount", "spf"]),
    ("pair", &["min", "max", "gcd"]),
    ("c", &["0", "1", "2", "3", "5"]),
    ("two", &["state n,y: {step}", "state n,y: {step}; {step}", "state n,y: {step}; {step}; {step}"]),
    ("step", &[
        "({less}, {other}) for k in {list}{if}", "(n, y-k) for k in 1..y{if}", "(n-1, y+{c})", "(y, n) if y < n",
        "[(k, y), (n-k, y)] for k in 1..n/2", "[(n, k), (n/2, y-k)] for k in 1..y-1", "(n-k*y, y) for k in 1..n if y > 0",
        "(n-a*k, y-b*k) for a,b in [(1,2), (0,1), (2,-1)] for k in 1..{bound}",
        "[(a, b) for a in [k, n-1-k] for b in [j, y-1-j]] for k in 0..n/4 for j in 0..y-1",
    ]),
    ("other", &["y", "y-k", "k", "y/2", "y+1", "(y+k)%9", "y+k-3"]),
];

fn unsigned(pile: &[i64]) -> Vec<u64> {
    pile.iter().map(|&number| number as u64).collect()
}

/// An option without its order and, for one coordinate, without its empty parts.
fn canonical(mut parts: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    parts.retain(|part| part[..] != [0]);
    parts.sort();
    parts
}

fn check_options(game: &dyn HeapGame, naive: &mut Naive, position: &[i64], rule: &str) {
    let split =
        |numbers: Vec<u64>| canonical(numbers.chunks(position.len()).map(Vec::from).collect());
    let options = naive.options(position).unwrap();
    let of_twin = |parts: &Vec<Pile>| canonical(parts.iter().map(|part| unsigned(part)).collect());
    let series = game.options(&unsigned(position)).unwrap();
    let listed: BTreeSet<_> = series.iter().flat_map(Series::iter).map(split).collect();
    assert_eq!(
        listed,
        options.iter().map(of_twin).collect(),
        "{rule} at {position:?}"
    );

    let mut found = Found::up_to(1000);
    if naive.value(position) != Some(0) {
        game.options_worth(&unsigned(position), 0.into(), &mut found)
            .unwrap();
    }
    let mut worth = |parts: &[Pile]| {
        parts
            .iter()
            .fold(0, |sum, part| sum ^ naive.value(part).unwrap())
    };
    let winning: BTreeSet<_> = options
        .iter()
        .filter(|parts| worth(parts) == 0)
        .map(of_twin)
        .collect();
    assert_eq!(
        winning,
        found.into_vec().into_iter().map(split).collect(),
        "{rule} at {position:?}"
    );
}

/// Says at how many of `positions` the twin had an answer. They are given smallest first.
pub fn check_rule(rule: &str, positions: &[Pile]) -> usize {
    let given = GivenRule::read(rule, &[""; 0]).unwrap_or_else(|error| panic!("{rule}: {error}"));
    let mut naive = Naive::new(given.rule.tree());
    let known = |position: &Pile| Some((position.clone(), naive.value(position)?));
    let expected: Vec<(Pile, u64)> = positions.iter().filter_map(known).collect();
    if expected.len() < positions.len() / 4 {
        return 0;
    }
    let (searched, tabled) = (heap_game(rule, &[]), heap_game(rule, &[]));
    tabled
        .tabulate(positions[positions.len() - 1][0] as u64)
        .unwrap();
    for (position, value) in expected.iter().rev() {
        for game in [&searched, &tabled] {
            let found = game
                .value(&unsigned(position))
                .map_err(|error| error.to_string());
            assert_eq!(found, Ok((*value).into()), "{rule} at {position:?}");
        }
    }
    for (position, _) in expected.iter().step_by(29) {
        check_options(&*tabled, &mut naive, position, rule);
    }
    expected.len()
}

fn check_random_rules(start: &str, rules: usize, positions: &[Pile]) {
    let mut random = Random::new(5);
    let mut checked = 0;
    for _ in 0..rules {
        let rule = expand(start, GRAMMAR, &mut random);
        checked += check_rule(&rule, positions);
    }
    assert!(
        checked > rules * positions.len() / 3,
        "only {checked} positions were checked"
    );
}

#[test]
fn rules_on_one_pile_agree_with_the_twin() {
    check_random_rules(
        "{one}",
        250,
        &Vec::from_iter((0..140).map(|pile| vec![pile])),
    );
}

#[test]
fn rules_on_two_coordinates_agree_with_the_twin() {
    check_random_rules(
        "{two}",
        150,
        &Vec::from_iter((0..196).map(|at| vec![at / 14, at % 14])),
    );
}

#[test]
fn misere_outcomes_agree_with_the_twin() {
    let (mut random, mut checked) = (Random::new(6), 0);
    for _ in 0..120 {
        let rule = expand("{one}", GRAMMAR, &mut random);
        let given = GivenRule::read(&rule, &[""; 0]).unwrap();
        let (mut naive, mut memo) = (Naive::new(given.rule.tree()), HashMap::new());
        if (0..7).any(|pile| naive.value(&[pile]).is_none()) {
            continue;
        }
        let game = pile_game(&rule, &[], Play::Misere, Budget::default()).unwrap();
        for count in [0, 1, 1, 2, 2, 3] {
            let piles: Vec<u64> = (0..count).map(|_| random.between(0, 6)).collect();
            let of_twin: Vec<Pile> = piles.iter().map(|&pile| vec![pile as i64]).collect();
            let Some(expected) = naive
                .wins_misere(&of_twin, &mut memo)
                .map(Outcome::first_if)
            else {
                break;
            };
            let position = Position::start(piles);
            assert_eq!(
                game.outcome(&position).unwrap(),
                expected,
                "{rule} at {position:?}"
            );
            checked += 1;
        }
    }
    assert!(checked > 200, "only {checked} positions were checked");
}
