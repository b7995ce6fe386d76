//! Tries to refute a pattern far beyond the table, where rules such as `isqrt(n)` first change
//! their ways. At each of a few hundred piles, the pattern must give the mex of what it gives for
//! the options. That is one step of an induction, so passing proves nothing, but failing settles it.

use std::collections::HashSet;

use super::{Pattern, Predictor, View};
use crate::base::{Random, Result};
use crate::games::model::Position;
use crate::sg::pattern::Of;

const FURTHEST: u64 = 1_000_000_000_000;
/// Each pile is larger than the last by up to this share of it.
const STRIDE: u64 = 8;
/// Probing ends after this much work, of which an option takes `WORK_PER_OPTION`.
const MOST_WORK: u64 = 4_000_000;
const WORK_PER_OPTION: u64 = 100;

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
    let (before, mut random, mut pile) = (view.game.work(), Random::new(start), start);
    while pile < FURTHEST && probe.work() - before.unwrap_or(0) < MOST_WORK {
        match probe.contradicts(pile) {
            Ok(false) => pile += random.between(1, pile / STRIDE + 1),
            // An overflow or a limit says nothing about the pattern.
            verdict => return verdict.unwrap_or(false),
        }
    }
    false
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
        listing.saturating_add(self.view.game.work().unwrap_or(0))
    }

    fn contradicts(&mut self, pile: u64) -> Result<bool> {
        let moves = self.view.game.legal_moves(&Position::start(vec![pile]))?;
        let count = moves
            .iter()
            .fold(0u64, |sum, it| sum.saturating_add(it.after.count));
        self.options = self.options.saturating_add(count + 1);
        if count > MOST_WORK / WORK_PER_OPTION {
            return Ok(false);
        }
        let options: Vec<Vec<u64>> = moves.iter().flat_map(|it| it.after.iter()).collect();
        let predicted = self.predictor.entry(pile)?;
        if self.of == Of::Outcomes && options.iter().any(|parts| parts.len() != 1) {
            // Outcomes do not add. But where every part is much smaller, a search is short.
            let shrinks = options.iter().flatten().all(|&part| part <= pile / 4 * 3);
            return Ok(shrinks
                && self.view.of() == Of::Values
                && predicted != self.of.entry(self.view.entry(&[pile])?));
        }
        let mut reached = HashSet::new();
        for parts in &options {
            let add = |sum: u128, &part| Ok(sum ^ self.predictor.entry(part)?);
            reached.insert(parts.iter().try_fold(0, add)?);
        }
        let mex = (0..).find(|value| !reached.contains(value)).unwrap_or(0);
        let wins_by_default = options.is_empty() && self.view.game.is_misere();
        Ok(predicted != self.of.entry(mex.max(wins_by_default.into())))
    }
}
