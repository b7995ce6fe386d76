//! A fitter looks at the start of a table and proposes formulas. They are
//! guesses: the caller holds each against the whole table before reporting it.
//!
//! Each fitter here knows a family that the synthesiser cannot reach: long periods, recurrences and
//! sparse sets.

pub mod cycle;
pub mod grid;
mod losing_set;
mod map;
pub mod parameter;
pub mod period;
mod quadratic;
mod scaling;
mod self_similar;
mod threshold;
pub mod tile;

use super::compose::variable;
use super::{Family, Of};
use crate::lang::Slot;
use crate::lang::tree::Expr;

/// A formula that fits a prefix.
pub struct Candidate {
    pub family: Family,
    pub formula: Expr,
}

impl Candidate {
    pub fn new(family: Family, formula: Expr) -> Self {
        Self { family, formula }
    }

    /// By which the simplest comes first. Factoring is slow, so it must save a good deal.
    pub fn rank(&self) -> usize {
        self.formula.written_length() + if self.family == Family::Primes { 12 } else { 0 }
    }
}

/// A table is this many times as long as the prefix that a pattern is fitted on.
const CONFIRMATION: usize = 4;
/// A longer prefix would slow the search, and settle no more of a short formula.
const LONGEST_PREFIX: usize = 4096;
/// The most piles at the start that a formula may treat as exceptions.
pub const MOST_EXCEPTIONS: usize = 16;

/// The entries of piles 0, 1, 2 and so on.
#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    pub entries: &'a [u32],
    pub of: Of,
    /// What stands for the pile in formulas.
    pub variable: Slot,
}

impl<'a> Sequence<'a> {
    /// Of a table's only coordinate.
    pub fn new(entries: &'a [u32], of: Of) -> Self {
        let variable = Slot(0);
        Self {
            entries,
            of,
            variable,
        }
    }

    /// The formulas of every fitter but that of periods.
    pub fn candidates(self) -> Vec<Candidate> {
        let fitters = [
            threshold::fit,
            losing_set::fit,
            scaling::fit,
            self_similar::fit,
        ];
        fitters.iter().flat_map(|fit| fit(self)).collect()
    }

    pub fn prefix(&self) -> &[u32] {
        &self.entries[..(self.entries.len() / CONFIRMATION).min(LONGEST_PREFIX)]
    }

    fn pile(self) -> Expr {
        variable(self.variable)
    }

    /// Whether the entries from `start` on change at least `times` times. A stretch that never
    /// changes is no evidence, however long it is.
    pub fn changes_from(self, start: usize, times: usize) -> bool {
        let pairs = self.entries[start..].windows(2);
        pairs.filter(|it| it[0] != it[1]).take(times).count() == times
    }

    /// The least pile from which `holds` is true throughout the prefix, if that is at most `latest`.
    fn holds_from(self, latest: usize, holds: impl Fn(usize) -> bool) -> Option<usize> {
        let fits = latest < self.prefix().len() && (latest..self.prefix().len()).all(&holds);
        fits.then(|| (0..latest).rfind(|&n| !holds(n)).map_or(0, |n| n + 1))
    }

    /// `general` from pile `start` on, and the entries themselves before it.
    pub fn after(self, start: usize, general: Expr) -> Expr {
        cycle::after(&self.pile(), self.of, &self.entries[..start], general)
    }
}
