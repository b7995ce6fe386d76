//! Grids that repeat along both coordinates, perhaps after a margin. O(cells) for each size tried.

use super::grid::Grid;
use super::{CONFIRMATION, Candidate, Family, Of, Term, cycle};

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

    /// The coordinate below `span` that stands for `x`.
    fn folded(self, x: &Term) -> Term {
        let (margin, length) = (self.margin as i64, self.length as i64);
        let beyond = match length {
            1 => Term::number(margin),
            _ => x.plus(-margin).modulo(length).plus(margin),
        };
        match margin {
            0 => beyond,
            _ => x.is("<", margin).choose(Of::Values, x, &beyond),
        }
    }
}

impl Tile {
    pub(super) fn candidate(self, grid: Grid) -> Candidate {
        let ([along_x, along_y], [x, y]) = (self.0, grid.coordinates());
        let row = |x| (0..along_y.span()).map(move |y| grid.at(x, y));
        let rows = (0..along_x.span()).map(|x| Term::list(row(x)));
        let entry = Term::list(rows)
            .at(&along_x.folded(&x))
            .at(&along_y.folded(&y));
        let whole = |repeat: Repeat| repeat.margin == 0 && repeat.length > 1;
        let formula = match grid.of {
            Of::Values => entry,
            Of::Outcomes => {
                let cells =
                    (0..along_x.span()).flat_map(|x| (0..along_y.span()).map(move |y| (x, y)));
                let losing: Vec<_> = cells.filter(|&(x, y)| grid.at(x, y) == 0).collect();
                match losing[..] {
                    [(lost_x, lost_y)] if whole(along_x) && whole(along_y) => {
                        let off = |x: &Term, repeat: Repeat, lost: usize| {
                            let cycle = (0..repeat.length).map(|it| i64::from(it != lost));
                            cycle::repeating(x, Of::Outcomes, &cycle.collect::<Vec<_>>())
                        };
                        let (one, off_y) = (Term::number(1), off(&y, along_y, lost_y));
                        off(&x, along_x, lost_x).choose(Of::Outcomes, &one, &off_y)
                    }
                    _ => entry.is("!=", 0),
                }
            }
        };
        Candidate::new(Family::Tile, formula)
    }
}
