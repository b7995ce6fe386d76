//! Tries to refute a pattern far beyond the table, where rules such as `isqrt(n)` first change
//! their ways. At each of a few hundred positions, the pattern must give the mex of what it gives
//! for the options. That is one step of an induction, so passing proves nothing, but failing settles it.

use std::collections::HashSet;

use crate::base::{Random, Result};
use crate::discover::{Of, Pattern, Predictor, View};
use crate::games::model::Position;
use crate::sg::Period;

const FURTHEST: u64 = 1_000_000_000_000;
const POSITIONS_PER_SIZE: usize = 6;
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

/// Whether a pattern that is claimed from `first` on is wrong for some position from `start` on.
/// The view has the whole of its game.
pub fn refutes(view: &View, pattern: &Pattern, first: u64, start: u64) -> bool {
    let mut probe = Probe {
        view,
        of: pattern.of,
        predictor: pattern.predictor(view),
        first,
        options: 0,
        lost_option: None,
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
    first: u64,
    options: u64,
    /// An option of the last position that the pattern calls a loss.
    lost_option: Option<Vec<u64>>,
}

impl Probe<'_> {
    fn work(&self) -> u64 {
        let listing = self.options.saturating_mul(WORK_PER_OPTION);
        listing.saturating_add(self.view.game.listing_work())
    }

    fn finds_fault(&mut self, mut pile: u64, pace: Pace) -> Result<bool> {
        let (end, mut random) = (self.work().saturating_add(pace.work), Random::new(pile));
        let axes = self.view.axes().len();
        let (mut last_cost, mut next_cost) = (u64::MAX, 0);
        while pile < FURTHEST && self.work().saturating_add(next_cost) < end {
            let before = self.work();
            for _ in 0..if axes == 1 { 1 } else { POSITIONS_PER_SIZE } {
                let position = self.position(pile, &mut random);
                // Losses may be too rare to be drawn, so the pattern is asked for one.
                let most = pace.work / WORK_PER_OPTION;
                if self.contradicts(&position, most)?
                    || (self.lost_option.take().filter(|_| axes > 1))
                        .map_or(Ok(false), |lost| self.contradicts(&lost, most))?
                {
                    return Ok(true);
                }
            }
            // The cost is taken to go on growing as it last did.
            let cost = self.work() - before;
            (next_cost, last_cost) = (cost.saturating_mul(cost) / last_cost, cost);
            let stride = (pace.growth * pile as f64) as u64 + 1;
            pile += random.between(stride - stride / 8, stride + 8);
        }
        Ok(false)
    }

    /// One coordinate is `pile`. Each other is small, near it, or anywhere below it.
    fn position(&self, pile: u64, random: &mut Random) -> Vec<u64> {
        let axes = self.view.axes().len();
        let mut position = vec![pile; axes];
        if axes > 1 {
            let (first, kept) = (self.first, random.between(0, axes as u64 - 1) as usize);
            let ranges = [(first, first + 4), (pile - 2, pile + 2), (first, pile)];
            for (_, coordinate) in position.iter_mut().enumerate().filter(|it| it.0 != kept) {
                let &(low, high) = random.pick(&ranges);
                *coordinate = random.between(low, high);
            }
        }
        position
    }

    fn contradicts(&mut self, position: &[u64], most_options: u64) -> Result<bool> {
        let moves = self
            .view
            .game
            .legal_moves(&Position::start(position.into()))?;
        let count = moves
            .iter()
            .fold(0u64, |sum, it| sum.saturating_add(it.after.count));
        self.options = self.options.saturating_add(count + 1);
        if count > most_options {
            return Ok(false);
        }
        let options: Vec<Vec<u64>> = moves.iter().flat_map(|it| it.after.iter()).collect();
        let (predicted, axes) = (self.predictor.entry(position)?, position.len());
        if options.iter().flatten().any(|&it| it < self.first) {
            return Ok(false);
        }
        if self.of == Of::Outcomes && options.iter().any(|parts| parts.len() > axes) {
            // Outcomes do not add. But where every part is much smaller, a search is short.
            let shrinks = options
                .iter()
                .flatten()
                .all(|&it| it <= position[0] / 4 * 3);
            return Ok(shrinks
                && axes == 1
                && self.view.of() == Of::Values
                && predicted != self.of.entry(self.view.entry(position)?));
        }
        let mut reached = HashSet::new();
        for parts in options.iter() {
            let entry = match parts.is_empty() {
                true => self.view.game.is_misere().into(),
                false => (parts.chunks(axes))
                    .try_fold(0, |sum, it| Ok(sum ^ self.predictor.entry(it)?))?,
            };
            if entry == 0 && parts.len() == axes {
                self.lost_option = Some(parts.clone());
            }
            reached.insert(entry);
        }
        let mex = (0..).find(|value| !reached.contains(value)).unwrap_or(0);
        let wins_by_default = options.is_empty() && self.view.game.is_misere();
        Ok(predicted != self.of.entry(mex.max(wins_by_default.into())))
    }
}
