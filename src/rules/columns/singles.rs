//! The options of the moves that give each position at most one, or at most one on each pass.

use super::column::{BLOCK, Rows};
use super::listed::{NO_OPTION, find_cells};
use super::pipeline::OptionBlock;

/// For each row of the batch, the cell of its option and what that gains.
pub struct Single {
    /// Longer than a block, so that one row of many singles does not crowd one set of the cache.
    pub cells: [u32; BLOCK + 16],
    pub gains: [i64; BLOCK],
}

impl Single {
    pub const EMPTY: Self = Self {
        cells: [NO_OPTION; BLOCK + 16],
        gains: [0; BLOCK],
    };

    /// Gives `visit` the cell and the gain of the option of the position in `row`, if it has one.
    #[inline(always)]
    pub fn option(&self, row: usize, visit: impl FnOnce(u32, i64)) {
        if self.cells[row % BLOCK] != NO_OPTION {
            visit(self.cells[row % BLOCK], self.gains[row % BLOCK]);
        }
    }
}

#[derive(Default)]
pub struct Singles {
    /// Only the first `size` count.
    all: Vec<Single>,
    pub size: usize,
}

impl Singles {
    #[inline(always)]
    pub fn all(&self) -> &[Single] {
        &self.all[..self.size]
    }

    /// Adds one from options that belong to different rows, in a batch of `positions`.
    pub fn add(&mut self, block: &OptionBlock, positions: usize, sides: &[u64]) {
        if self.size == self.all.len() {
            self.all.push(Single::EMPTY);
        }
        let Single { cells, gains } = &mut self.all[self.size];
        self.size += 1;
        let (cells, size) = (&mut cells[..BLOCK], block.size);
        if size == positions {
            find_cells(&mut cells[..size], block.numbers, sides);
        } else {
            let packed = &mut [0; BLOCK][..size];
            find_cells(packed, block.numbers, sides);
            cells[..positions].fill(NO_OPTION);
            spread(packed, block.owners.rows, cells);
        }
        match block.gains.map(|it| it.rows) {
            None => {}
            Some(Rows::Same(gain)) => gains[..positions].fill(gain),
            Some(Rows::Each(each)) if size == positions => gains[..size].copy_from_slice(each),
            Some(Rows::Each(each)) => spread(each, block.owners.rows, gains),
        }
    }
}

/// Writes each of `items` in its owner's row.
#[inline(always)]
fn spread<T: Copy>(items: &[T], owners: Rows, by_row: &mut [T]) {
    match owners {
        Rows::Same(owner) => by_row[owner as usize] = items[0],
        Rows::Each(owners) => {
            let pairs = owners.iter().zip(items);
            pairs.for_each(|(&owner, &item)| by_row[owner as usize % BLOCK] = item);
        }
    }
}
