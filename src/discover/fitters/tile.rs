//! Grids that repeat along both coordinates, perhaps after a margin. O(cells) for each size tried.

use super::grid::Grid;
use super::{CONFIRMATION, Candidate, Family, Of};
use crate::discover::compose::{list, number, sum, tuple, variable};
use crate::lang::Slot;
use crate::lang::tree::{Binary, Expr};

/// The widest margin, and the most entries that a formula lists.
const WIDEST_MARGIN: usize = 4;
const LARGEST_TILE: usize = 1024;

/// How the grid repeats along one coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub margin: usize,
    pub length: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub [Repeat; 2]);

pub fn fit(grid: Grid) -> Option<Tile> {
    let along_x = repeat(grid.side, |along, across| grid.at(along, across))?;
    let along_y = repeat(grid.side, |along, across| grid.at(across, along))?;
    (along_x.span() * along_y.span() <= LARGEST_TILE).then_some(Tile([along_x, along_y]))
}

fn repeat(side: usize, entry: impl Fn(usize, usize) -> u32) -> Option<Repeat> {
    (1..=side / CONFIRMATION).find_map(|length| {
        let differs = |&at: &usize| (0..side).any(|it| entry(at, it) != entry(at + length, it));
        let margin = (0..side - length).rfind(differs).map_or(0, |at| at + 1);
        let found = Repeat { margin, length };
        (margin <= WIDEST_MARGIN && found.span() * CONFIRMATION <= side).then_some(found)
    })
}

impl Repeat {
    fn span(self) -> usize {
        self.margin + self.length
    }

    /// The index below `span` that stands for the coordinate `x`, in a grid that starts at `first`.
    fn folded(self, x: &Expr, first: i64) -> Expr {
        let (margin, length) = (self.margin as i64, self.length as i64);
        let beyond = match length {
            1 => number(margin),
            _ => x.plus(-first - margin).modulo(length).plus(margin),
        };
        match margin {
            0 => beyond,
            _ => (x.with_number(Binary::Less, first + margin)).choose(
                Of::Values,
                &x.plus(-first),
                &beyond,
            ),
        }
    }
}

impl Tile {
    /// Lists the cells of one tile: all its values, or its losses.
    pub(super) fn candidate(self, grid: Grid) -> Candidate {
        let [rows, columns] = self.0.map(Repeat::span);
        let [x, y] = [0, 1].map(|it| self.0[it].folded(&variable(Slot(it)), grid.first as i64));
        let cells = (0..rows).flat_map(|x| (0..columns).map(move |y| (x, y)));
        let formula = match grid.of {
            Of::Outcomes => {
                let losing = cells.filter(|&(x, y)| grid.at(x, y) == 0);
                let losing = losing.map(|(x, y)| tuple(vec![number(x as i64), number(y as i64)]));
                tuple(vec![x, y]).is_in(list(losing.collect())).negated()
            }
            _ => {
                let entries: Vec<i64> = cells.map(|(x, y)| grid.at(x, y).into()).collect();
                sum(&[(columns as i64, &x), (1, &y)], 0).looked_up_in(&entries)
            }
        };
        Candidate::new(Family::Tile, formula)
    }
}
