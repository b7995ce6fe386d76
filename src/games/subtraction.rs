//! Subtraction games: take a member of a set from one pile. Values by mex, O(|S|) each, as far as
//! the largest pile or the first repeated window.

use std::cell::RefCell;
use std::rc::Rc;

use super::model::{
    Case, Entry, Field, Found, Game, HeapGame, Heaps, Kernel, Method, Outcome, Parameters,
    PileCase, PileForm, Series, Solved,
};
use super::tabled::{Cache, Rules, Tabled};
use crate::base::primes::gcd;
use crate::base::text::{grouped, joined};
use crate::base::{Budget, Error, Result};
use crate::io::{Input, parse_number};
use crate::sg::{EndlessSet, Nimber, SubtractionTable, Table, Takes, subtraction_value, usable};

pub static SUBTRACTION: Entry = Entry {
    name: "subtraction",
    aliases: &["sg", "减法"],
    rule: "take a member of a set from one pile",
    layout: &[
        Field::Length("k"),
        Field::List("takes"),
        Field::Length("n"),
        Field::List("piles"),
    ],
    solved: Solved::ForValue,
    cases,
    piles: Some(PileForm {
        example: Some("1,3,4"),
        build: |parameters, budget| Ok(Rc::new(Heaps(finite(parse(parameters)?, budget)))),
    }),
    kernel: Kernel {
        source: include_str!("subtraction.rs"),
        function: Some("periodic_value"),
        method: Method::Takes,
        parameters: Parameters::Positive,
    },
};

/// The game of a listed set. Repeats and zeros are dropped.
pub fn finite(members: Vec<u64>, budget: Budget) -> Rc<dyn HeapGame> {
    Rc::new(listed(members, budget))
}

/// No period is ever claimed for an endless set.
pub fn endless(name: String, set: impl EndlessSet + 'static, budget: Budget) -> Rc<dyn HeapGame> {
    Rc::new(tabled(name, Takes::endless(set), budget))
}

fn listed(members: Vec<u64>, budget: Budget) -> Tabled<Subtraction> {
    let takes = Takes::finite(members);
    let name = format!("{}:{}", SUBTRACTION.name, abridged(&takes.listed(), ","));
    tabled(name, takes, budget)
}

fn tabled(name: String, takes: Takes, budget: Budget) -> Tabled<Subtraction> {
    let takes = Rc::new(takes);
    let outcomes = Table::of_subtraction_outcomes(name.clone(), takes.clone(), budget);
    let in_units = unit_of(&takes).map(|unit| {
        let members = takes.listed().iter().map(|take| take / unit).collect();
        (
            Box::new(tabled(name.clone(), Takes::finite(members), budget)),
            unit,
        )
    });
    Tabled {
        table: Table::of_subtraction(name, takes.clone(), budget),
        rules: Subtraction {
            takes,
            outcomes,
            in_units,
        },
    }
}

/// The common divisor of a set whose own table would be long.
fn unit_of(takes: &Takes) -> Option<u64> {
    const LARGE_TAKE: u64 = 1 << 20;
    let members = takes.listed();
    let is_large = takes.is_finite() && members.last().is_some_and(|&it| it > LARGE_TAKE);
    let unit = is_large.then(|| members.iter().copied().fold(0, gcd));
    unit.filter(|&unit| unit > 1)
}

fn abridged(takes: &[u64], separator: &str) -> String {
    const SHOWN: usize = 16;
    match takes {
        [first @ .., last] if first.len() > SHOWN => {
            let first = joined(&first[..SHOWN], separator);
            format!("{first}{separator}...{separator}{last}")
        }
        _ => joined(takes, separator),
    }
}

fn parse(parameters: &str) -> Result<Vec<u64>> {
    let take = |word: &str| match parse_number(word.trim(), "a take")? {
        0 => Err(Error::new("expected a take of at least 1, found 0")),
        take => Ok(take),
    };
    parameters.split_terminator(',').map(take).collect()
}

fn cases(budget: Budget) -> Box<dyn Game> {
    Box::new(Cases {
        budget,
        cache: Cache::new(),
        takes: RefCell::default(),
        small: RefCell::default(),
    })
}

/// Up to about this many moves, the kernel is done before a table could be set up.
const SMALL_WORK: u64 = 4096;

struct Cases {
    budget: Budget,
    cache: Cache<u64, Subtraction>,
    /// The set of the case being read, in increasing order.
    takes: RefCell<Vec<u64>>,
    small: RefCell<SubtractionTable>,
}

impl Cases {
    /// Reads the set, and gives the number of piles.
    fn read_header(&self, input: &mut dyn Input) -> Result<u64> {
        let takes = &mut *self.takes.borrow_mut();
        takes.clear();
        for _ in 0..input.number("the number of takes")? {
            takes.push(input.positive("a take")?);
        }
        takes.sort_unstable();
        takes.dedup();
        input.number("the number of piles")
    }

    fn game(&self) -> Rc<dyn HeapGame> {
        let takes = self.takes.borrow();
        self.cache
            .get(&takes, || listed(takes.clone(), self.budget))
    }

    fn small_sum(&self, piles: &[u64]) -> Option<Nimber> {
        let takes = self.takes.borrow();
        let largest = SMALL_WORK / (takes.len() as u64 + 4);
        let is_small = piles.iter().all(|&pile| pile <= largest);
        is_small.then(|| subtraction_value(&mut self.small.borrow_mut(), &takes, piles).into())
    }

    fn stream_sum(&self, count: u64, input: &mut dyn Input) -> Result<Nimber> {
        let mut sum = Nimber::ZERO;
        input.stream(count, "a pile", &mut |piles| {
            sum ^= self
                .small_sum(piles)
                .map_or_else(|| self.game().sum(piles), Ok)?;
            Ok(())
        })?;
        Ok(sum)
    }
}

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let count = self.read_header(input)?;
        let piles = input.list(count, "a pile")?;
        Ok(PileCase::boxed(Rc::new(Heaps(self.game())), piles))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        self.stream_sum(self.read_header(input)?, input)
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let pile = match self.read_header(input)? {
            1 => [input.number("a pile")?],
            count => return Ok(self.stream_sum(count, input)?.into()),
        };
        match self.small_sum(&pile) {
            Some(value) => Ok(value.into()),
            None => self.game().outcome(&pile),
        }
    }
}

struct Subtraction {
    takes: Rc<Takes>,
    outcomes: Table,
    in_units: Option<(Box<Tabled<Self>>, u64)>,
}

impl Rules for Subtraction {
    fn principle(&self) -> String {
        let set = if self.takes.is_finite() {
            format!("{{{}}}", abridged(&self.takes.listed(), ", "))
        } else {
            "the set".into()
        };
        format!(
            "Subtraction: take a member of {set} from one pile. \
             A pile is worth the mex of the piles it can become."
        )
    }

    fn options(&self, table: &Table, pile: u64) -> Result<Vec<Series>> {
        let takes = self.takes.through(pile)?;
        let takes = usable(&takes, pile);
        table
            .budget()
            .hold(takes.len() as u64 * Series::BYTES, || {
                format!("a pile of {} has too many moves to list", grouped(pile))
            })?;
        let option = |take| Series::single(vec![pile - take]);
        Ok(takes.iter().map(option).collect())
    }

    fn options_worth(
        &self,
        table: &Table,
        pile: u64,
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        for take in usable(&self.takes.through(pile)?, pile) {
            if found.is_full() {
                break;
            }
            let value = match &self.in_units {
                Some((game, unit)) => game.table.value((pile - take) / unit)?,
                None => table.value(pile - take)?,
            };
            if value == target {
                found.push(vec![pile - take]);
            }
        }
        Ok(())
    }

    fn outcomes(&self) -> Option<&Table> {
        Some(&self.outcomes)
    }

    fn in_units(&self) -> Option<(&dyn HeapGame, u64)> {
        let (game, unit) = self.in_units.as_ref()?;
        Some((&**game, *unit))
    }

    fn bytes(&self) -> u64 {
        self.outcomes.bytes() + self.in_units.as_ref().map_or(0, |(game, _)| game.bytes())
    }

    fn listing_work(&self) -> u64 {
        self.takes.work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        for takes in [
            &[][..],
            &[1],
            &[2, 2],
            &[4, 1, 3],
            &[2, 5, 7],
            &[3, u64::MAX],
        ] {
            let twin = Twin::normal(twin::taking(move |take| takes.contains(&take)));
            for piles in twin::lists(2, 12)
                .into_iter()
                .chain((13..200).chain(1020..1030).map(|pile| vec![pile]))
            {
                let case = [twin::counted(&[], takes), twin::counted(&[], &piles)].concat();
                twin.check(&SUBTRACTION, &case, &piles);
                twin.check_piles(&format!("sg:{}", joined(takes, ",")), &piles);
            }
        }
    }

    #[test]
    fn a_set_with_a_huge_common_divisor_agrees_with_a_search_of_what_a_pile_can_reach() {
        const UNIT: u64 = 1_000_000_000_000;
        fn searched(pile: u64, takes: &[u64]) -> u64 {
            let options = takes.iter().filter_map(|&take| pile.checked_sub(take));
            let values = Vec::from_iter(options.map(|it| searched(it, takes)));
            (0..).find(|it| !values.contains(it)).unwrap()
        }
        for takes in [&[UNIT][..], &[2 * UNIT, 5 * UNIT, 7 * UNIT]] {
            let game = finite(takes.into(), Budget::default());
            for pile in (1..25).flat_map(|units| [units * UNIT - 1, units * UNIT]) {
                let value = searched(pile, takes);
                assert_eq!(game.value(&[pile]).unwrap(), value.into());
                assert_eq!(game.sum(&[pile, 3]).unwrap(), value.into());
                assert_eq!(game.outcome(&[pile]).unwrap(), Outcome::first_if(value > 0));
                let mut found = Found::up_to(9);
                game.options_worth(&[pile], Nimber::ZERO, &mut found)
                    .unwrap();
                let options = takes.iter().filter_map(|&take| pile.checked_sub(take));
                let losing = options.filter(|&it| searched(it, takes) == 0);
                assert_eq!(found.into_vec().concat(), Vec::from_iter(losing));
            }
        }
    }

    #[test]
    fn the_empty_pile_counts_in_the_mex() {
        let game = finite(vec![1, 2], Budget::default());
        let values = [0, 1, 2, 3, 4, 5, 6].map(|pile| game.value(&[pile]).unwrap().0);
        assert_eq!(values, [0, 1, 2, 0, 1, 2, 0]);
    }

    #[test]
    fn the_largest_piles_move_like_small_ones_a_whole_number_of_periods_below() {
        let twin = Twin::normal(twin::taking(|take| [2, 5, 7].contains(&take)));
        let game = finite(vec![2, 5, 7], Budget::default());
        for pile in u64::MAX - 22..=u64::MAX {
            let small = 22 + pile % 22;
            for target in 0..5 {
                let mut found = Found::up_to(9);
                game.options_worth(&[pile], target.into(), &mut found)
                    .unwrap();
                let written =
                    |left: Vec<u64>| format!("1: {small} -> {}", small - (pile - left[0]));
                let moves: Vec<String> = found.into_vec().into_iter().map(written).collect();
                assert_eq!(moves, twin.moves_to(&[small], target));
            }
        }
    }

    #[test]
    fn alternating_sets_keep_their_tables_until_the_cache_is_full() {
        let cache = Cache::new();
        let get = |take: u64| cache.get(&[take], || listed(vec![take], Budget::default()));
        let first = get(1);
        assert!(!Rc::ptr_eq(&first, &get(2)));
        assert!(Rc::ptr_eq(&first, &get(1)));
        (3..20_000).for_each(|take| drop(get(take)));
        assert_eq!(Rc::strong_count(&first), 1);
    }
}
