//! Tables of two coordinates.

use super::{Candidate, Family, Of, Sequence, period, tile};
use crate::lang::Slot;
use crate::lang::tree::Binary;

/// The entries of a square of positions.
#[derive(Clone, Copy)]
pub struct Grid<'a> {
    /// That of (first + x, first + y) is at `x * side + y`.
    pub entries: &'a [u32],
    pub first: usize,
    pub side: usize,
    pub of: Of,
}

impl Grid<'_> {
    pub fn candidates(self) -> Vec<Candidate> {
        let tiled = tile::fit(self).map(|tile| tile.candidate(self));
        tiled.into_iter().chain(self.as_two_games()).collect()
    }

    pub(super) fn at(&self, x: usize, y: usize) -> u32 {
        self.entries[x * self.side + y]
    }

    /// If the coordinates are independent games, each with a period, the value is the xor of those
    /// on the two edges.
    fn as_two_games(self) -> Option<Candidate> {
        let edge = |axis: usize| {
            let entry = |at: usize| self.at(at * (1 - axis), at * axis);
            let sequence = Sequence {
                entries: &Vec::from_iter((0..self.side).map(entry)),
                of: self.of,
                variable: Slot(axis),
            };
            period::formula(sequence, period::fit(sequence, 0)?)
        };
        let applies = self.of == Of::Values && self.first == 0;
        let formula = applies.then(|| Some(edge(0)?.with(Binary::BitXor, &edge(1)?)))??;
        Some(Candidate::new(Family::Independent, formula))
    }
}
