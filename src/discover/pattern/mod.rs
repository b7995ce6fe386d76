//! Patterns in tables, one family a file. A fitter looks at the first quarter of a sequence and
//! proposes formulas in the rule language. They are guesses: the caller holds each against the
//! whole sequence before reporting it.

pub mod band;
mod cycle;
mod digits;
mod feature;
pub mod grid;
mod independent;
mod losing_set;
mod map;
pub mod parameter;
pub mod period;
mod primes;
mod quadratic;
mod scaling;
mod self_similar;
mod term;
mod threshold;
pub mod tile;
mod valuation;

use term::Term;

/// What a sequence lists. An outcome is 1 where the first player wins, else 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Of {
    Values,
    Outcomes,
}

impl Of {
    pub fn name(self) -> &'static str {
        match self {
            Self::Values => "values",
            Self::Outcomes => "outcomes",
        }
    }

    /// The entry of a position that is worth `value`.
    pub fn entry<T: From<bool> + PartialEq>(self, value: T) -> T {
        match self {
            Self::Values => value,
            Self::Outcomes => T::from(value != T::from(false)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    Period,
    FiniteLosingSet,
    Threshold,
    Valuation,
    Digits,
    Primes,
    LosingSet,
    Linear,
    SelfSimilar,
    Tile,
    Band,
    Independent,
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Period => "period",
            Self::FiniteLosingSet => "finite-losing-set",
            Self::Threshold => "threshold",
            Self::Valuation => "valuation",
            Self::Digits => "digits",
            Self::Primes => "prime-structure",
            Self::LosingSet => "losing-set",
            Self::Linear => "linear-by-residue",
            Self::SelfSimilar => "self-similar",
            Self::Tile => "tile",
            Self::Band => "band",
            Self::Independent => "independent-coordinates",
        }
    }
}

/// A formula that fits a prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub family: Family,
    pub formula: String,
}

impl Candidate {
    fn new(family: Family, formula: Term) -> Self {
        let formula = formula.to_string();
        Self { family, formula }
    }
}

/// A table is this many times as long as the prefix that a pattern is fitted on.
const CONFIRMATION: usize = 4;
/// A longer prefix would slow the search, and settle no more of a short formula.
const LONGEST_PREFIX: usize = 4096;
/// The most piles at the start that a formula may treat as exceptions.
const MOST_EXCEPTIONS: usize = 16;

/// The entries of piles 0, 1, 2 and so on.
#[derive(Clone, Copy)]
pub struct Sequence<'a> {
    pub entries: &'a [u32],
    pub of: Of,
    /// What formulas call the pile.
    pub variable: &'a str,
}

impl Sequence<'_> {
    /// The formulas of every family but periods, simplest first.
    pub fn candidates(self) -> Vec<Candidate> {
        let fitters = [
            threshold::fit,
            valuation::fit,
            digits::fit,
            primes::fit,
            losing_set::fit,
            scaling::fit,
            self_similar::fit,
        ];
        let mut all: Vec<Candidate> = fitters.iter().flat_map(|fit| fit(self)).collect();
        // Factoring is slow, so it must shorten the formula by a good deal.
        let toll = |family| if family == Family::Primes { 12 } else { 0 };
        all.sort_by_key(|it| (it.formula.len() + toll(it.family), it.family));
        all
    }

    fn prefix(&self) -> &[u32] {
        &self.entries[..(self.entries.len() / CONFIRMATION).min(LONGEST_PREFIX)]
    }

    fn pile(self) -> Term {
        Term::name(self.variable)
    }

    /// Whether the entries from `start` on change at least `times` times. A stretch that never
    /// changes is no evidence, however long it is.
    fn changes_from(self, start: usize, times: usize) -> bool {
        let pairs = self.entries[start..].windows(2);
        pairs.filter(|it| it[0] != it[1]).take(times).count() == times
    }

    /// The least pile from which `holds` is true throughout the prefix, if that is at most `latest`.
    fn holds_from(self, latest: usize, holds: impl Fn(usize) -> bool) -> Option<usize> {
        let fits = latest < self.prefix().len() && (latest..self.prefix().len()).all(&holds);
        fits.then(|| (0..latest).rfind(|&n| !holds(n)).map_or(0, |n| n + 1))
    }

    /// `general` from pile `start` on, and the entries themselves before it.
    fn after(self, start: usize, general: Term) -> Term {
        cycle::after(&self.pile(), self.of, 0, &self.entries[..start], general)
    }
}
