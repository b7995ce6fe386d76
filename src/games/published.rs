//! Holds the tabled games to the periods and values in `tests/published.txt`.

use std::rc::Rc;

use super::catalogue::GameName;
use super::model::{HeapGame, Outcome};
use super::subtraction;
use crate::base::Budget;
use crate::sg::{Nimber, Period};

/// Larger tables are left to the benchmark.
const LARGEST_PREPERIOD: u64 = 1_000_000;
const LARGEST_PILE: u64 = 100_000;

fn game(name: &str) -> Rc<dyn HeapGame> {
    if name == "squares" {
        let squares = |bound: u64| Ok((1..=bound.isqrt()).map(|root| root * root).collect());
        return subtraction::endless(name.into(), squares, Budget::default());
    }
    let game = GameName::parse(name).unwrap().pile_game(Budget::default());
    game.unwrap().heap_game().unwrap()
}

fn facts(kind: &str) -> Vec<(Rc<dyn HeapGame>, Vec<u64>)> {
    let lines = include_str!("../../tests/published.txt").lines();
    let fact = |line: &str| {
        let mut words = line.strip_prefix(kind)?.split_whitespace();
        let game = game(words.next()?);
        Some((game, words.map(|word| word.parse().unwrap()).collect()))
    };
    let facts: Vec<_> = lines.filter_map(fact).collect();
    assert!(!facts.is_empty());
    facts
}

fn numbers(period: Period) -> [u64; 3] {
    [period.preperiod, period.length, period.saltus]
}

#[test]
fn the_least_periods_are_proved() {
    for (game, period) in facts("period") {
        if period[0] <= LARGEST_PREPERIOD {
            let proved = game.prove().unwrap().unwrap();
            assert_eq!(numbers(proved.period), *period, "{}", game.name());
        }
    }
}

#[test]
fn the_least_periods_of_outcomes_follow() {
    for (game, period) in facts("outcomes") {
        let proved = game.prove().unwrap().unwrap();
        let outcomes = proved.of_outcomes(Budget::default(), |pile| game.value(&[pile]));
        assert_eq!(
            numbers(outcomes.unwrap().period)[..2],
            *period,
            "{}",
            game.name()
        );
    }
}

#[test]
fn the_values_agree() {
    for (game, values) in facts("first") {
        let found = (0..values.len() as u64).map(|pile| game.value(&[pile]).unwrap());
        assert!(
            found.eq(values.into_iter().map(Nimber::from)),
            "{}",
            game.name()
        );
    }
    for (game, pairs) in facts("values") {
        for &[pile, value] in pairs.as_chunks().0 {
            if pile <= LARGEST_PILE || game.period().is_some() {
                assert_eq!(
                    game.value(&[pile]).unwrap(),
                    value.into(),
                    "{} {pile}",
                    game.name()
                );
            }
        }
    }
}

#[test]
fn the_losing_piles_agree() {
    for (game, losing) in facts("losing") {
        let loses = |&pile: &u64| game.outcome(&[pile]).unwrap() == Outcome::Second;
        let found: Vec<u64> = (0..=*losing.last().unwrap()).filter(loses).collect();
        assert_eq!(found, losing, "{}", game.name());
    }
}
