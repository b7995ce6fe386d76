//! Subtraction games: take a member of a set from one pile. Values by mex, O(|S|) each, as far as
//! the largest pile or the first repeated window.

use std::rc::Rc;

use super::model::{
    Entry, Field, Found, Game, Header, HeapCases, HeapGame, Heaps, Kernel, PileForm, Series, Solved,
};
use super::tabled::{Cache, Rules, Tabled};
use crate::base::text::{joined, quoted};
use crate::base::{Budget, Error, Result};
use crate::sg::{Nimber, Table, Takes, usable};

pub static SUBTRACTION: Entry = Entry {
    name: "subtraction",
    aliases: &["sg"],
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
    kernel: Some(Kernel {
        rust: include_str!("../sg/kernels/subtraction.rs"),
        cpp: include_str!("../sg/kernels/subtraction.cpp"),
    }),
};

/// The game of a listed set. Repeats and zeros are dropped.
pub fn finite(members: Vec<u64>, budget: Budget) -> Rc<dyn HeapGame> {
    Rc::new(listed(members, budget))
}

/// The game of an endless set. `members_up_to` is asked for bounds that at least double, up to
/// about twice the largest pile. No period is ever claimed.
pub fn endless(
    name: String,
    members_up_to: impl Fn(u64) -> Result<Vec<u64>> + 'static,
    budget: Budget,
) -> Rc<dyn HeapGame> {
    Rc::new(tabled(name, Takes::endless(members_up_to), budget))
}

fn listed(members: Vec<u64>, budget: Budget) -> Tabled<Subtraction> {
    let takes = Takes::finite(members);
    let name = format!("{}:{}", SUBTRACTION.name, abridged(&takes.listed(), ","));
    tabled(name, takes, budget)
}

fn tabled(name: String, takes: Takes, budget: Budget) -> Tabled<Subtraction> {
    let takes = Rc::new(takes);
    let outcomes = Table::of_subtraction_outcomes(name.clone(), takes.clone(), budget);
    Tabled {
        table: Table::of_subtraction(name, takes.clone(), budget),
        rules: Subtraction { takes, outcomes },
    }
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
    let take = |word: &str| {
        let take = word.trim().parse().ok().filter(|&take| take > 0);
        take.ok_or_else(|| {
            Error::new(format!(
                "expected a take of at least 1, found {}",
                quoted(word)
            ))
        })
    };
    parameters.split_terminator(',').map(take).collect()
}

fn cases(budget: Budget) -> Box<dyn Game> {
    let cache = Cache::new();
    HeapCases::boxed(move |input| {
        let mut takes = Vec::new();
        for _ in 0..input.number("the number of takes")? {
            takes.push(input.positive("a take")?);
        }
        takes.sort_unstable();
        takes.dedup();
        Ok(Header {
            game: cache.get(&takes, || listed(takes.clone(), budget)),
            piles: input.number("the number of piles")?,
        })
    })
}

struct Subtraction {
    takes: Rc<Takes>,
    outcomes: Table,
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
        if !self.takes.is_finite() {
            // An endless set is listed only as far as its table can go.
            table.value(pile)?;
        }
        let takes = self.takes.through(pile)?;
        let option = |take| Series::single(vec![pile - take]);
        Ok(usable(&takes, pile).iter().map(option).collect())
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
            if table.value(pile - take)? == target {
                found.push(vec![pile - take]);
            }
        }
        Ok(())
    }

    fn outcomes(&self) -> Option<&Table> {
        Some(&self.outcomes)
    }
}
