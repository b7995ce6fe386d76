//! Tables of two coordinates.

use super::{Candidate, Of, Term, band, independent, tile};

/// The entries of the positions (x, y) with both coordinates below `side`.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// That of (x, y) is at `x * side + y`.
    pub entries: &'a [u32],
    pub side: usize,
    pub of: Of,
    pub variables: [&'a str; 2],
}

/// A smaller grid is no evidence.
const SHORTEST_SIDE: usize = 16;

impl Grid<'_> {
    /// The formulas of every family, simplest first.
    pub fn candidates(self) -> Vec<Candidate> {
        if self.side < SHORTEST_SIDE {
            return Vec::new();
        }
        let mut all = band::fit(self);
        all.extend(tile::fit(self).map(|tile| tile.candidate(self)));
        all.extend(independent::fit(self));
        all.sort_by_key(|it| it.formula.len());
        all
    }

    pub(super) fn at(&self, x: usize, y: usize) -> u32 {
        self.entries[x * self.side + y]
    }

    pub(super) fn coordinates(&self) -> [Term; 2] {
        self.variables.map(Term::name)
    }

    /// The positions with both coordinates from `start` and below `end`.
    pub(super) fn square(start: usize, end: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        (start..end).flat_map(move |x| (start..end).map(move |y| (x, y)))
    }
}
