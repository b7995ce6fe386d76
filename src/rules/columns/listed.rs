//! The options of one move for a batch of positions, as cells of the table.

use std::ops::Range;

use super::column::{BLOCK, Rows, View};
use super::wide;
use crate::rules::solver::marks::{Marker, Worth};
use crate::rules::solver::table::UNKNOWN;

/// In place of a cell: a position outside the table's box, and one with a negative coordinate.
const OUTSIDE: u32 = u32::MAX - 1;
pub const NO_OPTION: u32 = u32::MAX;

/// Which of a list's entries belong to each position of the batch.
pub struct Shares {
    /// Where each position's entries end; 0 if it has none.
    ends: Box<[u32; BLOCK]>,
    start: usize,
}

impl Shares {
    pub fn new() -> Self {
        let ends = Box::new([0; BLOCK]);
        Self { ends, start: 0 }
    }

    pub fn clear(&mut self, positions: usize) {
        self.ends[..positions].fill(0);
        self.start = 0;
    }

    #[inline(always)]
    pub fn extend(&mut self, owner: i64, end: usize) {
        self.ends[owner as usize % BLOCK] = end as u32;
    }

    /// Gives each of the `added` entries to the owner in its row.
    #[inline]
    pub fn extend_all(&mut self, owners: View, added: Range<usize>) {
        match owners.rows {
            Rows::Same(owner) => self.extend(owner, added.end),
            Rows::Each(owners) => {
                let entries = owners.iter().zip(added);
                entries.for_each(|(&owner, index)| self.extend(owner, index + 1));
            }
        }
    }

    /// Rows must be taken in order.
    #[inline(always)]
    pub fn take(&mut self, row: usize) -> Range<usize> {
        let end = self.start.max(self.ends[row % BLOCK] as usize);
        std::mem::replace(&mut self.start, end)..end
    }
}

pub struct Listed {
    /// For each part, its cell in each option. Only the first `size` count.
    cells: Vec<Vec<u32>>,
    pub size: usize,
    shares: Shares,
}

impl Listed {
    pub fn new(parts: usize) -> Self {
        Self {
            cells: vec![Vec::new(); parts],
            size: 0,
            shares: Shares::new(),
        }
    }

    pub fn clear(&mut self, positions: usize) {
        self.size = 0;
        self.shares.clear(positions);
    }

    /// Adds `count` options, whose numbers are the coordinates of each part in turn.
    pub fn add(&mut self, owners: View, numbers: &[View], count: usize, sides: &[u64]) {
        let added = self.size..self.size + count;
        for (cells, part) in self.cells.iter_mut().zip(numbers.chunks(sides.len())) {
            cells.resize(cells.len().max(added.end), 0);
            find_cells(&mut cells[added.clone()], part, sides);
        }
        if numbers.iter().any(|view| view.bits < 0) {
            return self.keep_legal(owners, added);
        }
        self.size = added.end;
        self.shares.extend_all(owners, added);
    }

    fn keep_legal(&mut self, owners: View, added: Range<usize>) {
        for (row, index) in added.enumerate() {
            let mut is_legal = true;
            for cells in &mut self.cells {
                is_legal &= cells[index] != NO_OPTION;
                cells[self.size] = cells[index];
            }
            self.size += usize::from(is_legal);
            self.shares.extend(owners.at(row), self.size);
        }
    }

    /// Marks the options of the position in `row`. Rows must be taken in order.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, table: &[u32], marks: &mut impl Marker) {
        let options = self.shares.take(row);
        match &self.cells[..] {
            [only] => marks.each(&only[options], |cell| Worth::of(value(table, cell))),
            [first, second] => {
                let worth = |a, b| Worth::of(value(table, a)).and(value(table, b));
                marks.pairs([&first[options.clone()], &second[options]], worth)
            }
            parts => marks.few(options.map(|index| {
                let values = parts.iter().map(|cells| value(table, cells[index]));
                values.fold(Worth::default(), Worth::and)
            })),
        };
    }
}

#[inline(always)]
pub fn value(table: &[u32], cell: u32) -> u32 {
    table.get(cell as usize).copied().unwrap_or(UNKNOWN)
}

/// Writes the cell of the position in each row. One outside the box is past the table's end.
pub fn find_cells(cells: &mut [u32], position: &[View], sides: &[u64]) {
    fold_in(cells, position[0], |_, coordinate| coordinate);
    let mut volume = sides[0] as u32;
    for (&coordinates, &side) in position.iter().zip(sides).skip(1) {
        let side = side as u32;
        fold_in(cells, coordinates, move |cell, coordinate| {
            let inside = cell.wrapping_mul(side).wrapping_add(coordinate);
            let outside = cell.max(coordinate).max(OUTSIDE);
            if (cell < volume) & (coordinate < side) {
                inside
            } else {
                outside
            }
        });
        volume *= side;
    }
}

#[inline(always)]
fn fold_in(cells: &mut [u32], coordinates: View, step: impl Fn(u32, u32) -> u32) {
    let narrow = |coordinate: i64| coordinate.clamp(-1, OUTSIDE.into()) as u32;
    wide::run(
        #[inline(always)]
        move || match coordinates.rows {
            Rows::Same(same) => cells
                .iter_mut()
                .for_each(|cell| *cell = step(*cell, narrow(same))),
            Rows::Each(each) if coordinates.is_small() => {
                let pairs = cells.iter_mut().zip(each);
                pairs.for_each(|(cell, &coordinate)| *cell = step(*cell, coordinate as u32));
            }
            Rows::Each(each) => {
                let pairs = cells.iter_mut().zip(each);
                pairs.for_each(|(cell, &coordinate)| *cell = step(*cell, narrow(coordinate)));
            }
        },
    );
}
