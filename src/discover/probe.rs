//! Tries to refute a pattern far beyond the table, where rules such as `isqrt(n)` first change
//! their ways. At each of a few hundred piles, the pattern must give the mex of what it gives for
//! the options. That is one step of an induction, so passing proves nothing, but failing settles it.

use std::collections::HashSet;

use super::{Pattern, Predictor, View};
use crate::base::{Random, Result};
use crate::discover::pattern::Of;
use crate::games::model::Position;
use crate::sg::Period;

const FURTHEST: u64 = 1_000_000_000_000;
const WORK_PER_OPTION: u64 = 100;

/// A series of piles, each larger than the last by about `growth` of it, until `work` is done.
#[derive(Clone, Copy)]
struct Pace {
    growth: f64,
    work: u64,
}

const CLOSE: Pace = Pace {
    growth: 1.0 / 16.0,
    work: 4_000_000,
};
/// For entries that have stopped changing: the next change may be at the square of the last.
const FAR: Pace = Pace {
    growth: 2.0,
    work: 60_000_000,
};

/// Whether the pattern of a game on one pile is wrong for some pile from `start` on.
pub fn refutes(view: &View, pattern: &Pattern, start: u64) -> bool {
    let Ok(predictor) = pattern.predictor(view) else {
        return false;
    };
    let mut probe = Probe {
        view,
        of: pattern.of,
        predictor,
        options: 0,
    };
    let settles = |it: Period| it.length == 1 && it.saltus == 0 && it.preperiod > 2;
    // An overflow or a limit says nothing about the pattern.
    let mut refutes = |pace| probe.finds_fault(start, pace).unwrap_or(false);
    refutes(CLOSE) || pattern.period.is_some_and(settles) && refutes(FAR)
}

struct Probe<'a> {
    view: &'a View,
    of: Of,
    predictor: Predictor,
    options: u64,
}

impl Probe<'_> {
    fn work(&self) -> u64 {
        let listing = self.options.saturating_mul(WORK_PER_OPTION);
        listing.saturating_add(self.view.game.listing_work())
    }

    fn finds_fault(&mut self, mut pile: u64, pace: Pace) -> Result<bool> {
        let (end, mut random) = (self.work().saturating_add(pace.work), Random::new(pile));
        let (mut last_cost, mut next_cost) = (u64::MAX, 0);
        while pile < FURTHEST && self.work().saturating_add(next_cost) < end {
            let before = self.work();
            if self.contradicts(pile, pace.work / WORK_PER_OPTION)? {
                return Ok(true);
            }
            // The cost is taken to go on growing as it last did.
            let cost = self.work() - before;
            (next_cost, last_cost) = (cost.saturating_mul(cost) / last_cost, cost);
            let stride = (pace.growth * pile as f64) as u64 + 1;
            pile += random.between(stride - stride / 8, stride + 8);
        }
        Ok(false)
    }

    fn contradicts(&mut self, pile: u64, most_options: u64) -> Result<bool> {
        let moves = self.view.game.legal_moves(&Position::start(vec![pile]))?;
        let count = moves
            .iter()
            .fold(0u64, |sum, it| sum.saturating_add(it.after.count));
        self.options = self.options.saturating_add(count + 1);
        if count > most_options {
            return Ok(false);
        }
        let options: Vec<Vec<u64>> = moves.iter().flat_map(|it| it.after.iter()).collect();
        let predicted = self.predictor.entry(&[pile])?;
        if self.of == Of::Outcomes && options.iter().any(|parts| parts.len() != 1) {
            // Outcomes do not add. But where every part is much smaller, a search is short.
            let shrinks = options.iter().flatten().all(|&part| part <= pile / 4 * 3);
            return Ok(shrinks
                && self.view.of() == Of::Values
                && predicted != self.of.entry(self.view.entry(&[pile])?));
        }
        let mut reached = HashSet::new();
        for parts in &options {
            let add = |sum: u128, &part| Ok(sum ^ self.predictor.entry(&[part])?);
            reached.insert(parts.iter().try_fold(0, add)?);
        }
        let mex = (0..).find(|value| !reached.contains(value)).unwrap_or(0);
        let wins_by_default = options.is_empty() && self.view.game.is_misere();
        Ok(predicted != self.of.entry(mex.max(wins_by_default.into())))
    }
}
