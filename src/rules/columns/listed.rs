//! The options of one move for a batch of positions, as cells of the table.

use std::ops::Range;

use super::column::{BLOCK, Rows, View};
use super::pipeline::OptionBlock;
use super::wide;
use crate::rules::solver::marks::{Marker, Worth};
use crate::rules::solver::table::value;

/// In place of a cell: a position outside the table's box, and one with a negative coordinate.
pub const OUTSIDE: u32 = u32::MAX - 1;
pub const NO_OPTION: u32 = u32::MAX;

/// Which of a list's entries belong to each position of the batch.
pub struct Shares {
    /// 0, and then where each position's entries end. Until `close`, that is 0 if it has none.
    ends: Box<[u32; 1 + BLOCK]>,
    /// How many entries there are.
    pub size: usize,
}

impl Shares {
    pub fn new() -> Self {
        let ends = Box::new([0; 1 + BLOCK]);
        Self { ends, size: 0 }
    }

    pub fn clear(&mut self, positions: usize) {
        self.ends[..=positions].fill(0);
        self.size = 0;
    }

    #[inline(always)]
    fn extend(&mut self, owner: i64, end: usize) {
        self.ends[1 + owner as usize % BLOCK] = end as u32;
    }

    /// Gives each of the `added` entries to the owner in its row.
    #[inline]
    pub fn extend_all(&mut self, owners: View, added: Range<usize>) {
        self.size = added.end;
        match owners.rows {
            Rows::Same(owner) => self.extend(owner, added.end),
            Rows::Each(owners) => {
                let entries = owners.iter().zip(added);
                entries.for_each(|(&owner, index)| self.extend(owner, index + 1));
            }
        }
    }

    /// Says that all the entries have been added.
    pub fn close(&mut self, positions: usize) {
        let mut last = 0;
        for end in &mut self.ends[..=positions] {
            last = last.max(*end);
            *end = last;
        }
    }

    #[inline(always)]
    pub fn of(&self, row: usize) -> Range<usize> {
        self.ends[row % BLOCK] as usize..self.ends[1 + row % BLOCK] as usize
    }
}

pub struct Listed {
    /// For each part, its cell in each option. There may be more than the shares count.
    cells: Vec<Vec<u32>>,
    gains: Vec<i64>,
    pub shares: Shares,
}

impl Listed {
    pub fn new(parts: usize) -> Self {
        Self {
            cells: vec![Vec::new(); parts],
            gains: Vec::new(),
            shares: Shares::new(),
        }
    }

    pub fn add(&mut self, block: &OptionBlock, sides: &[u64]) {
        let added = self.shares.size..self.shares.size + block.size;
        for (cells, part) in self.cells.iter_mut().zip(block.numbers.chunks(sides.len())) {
            cells.resize(cells.len().max(added.end), 0);
            find_cells(&mut cells[added.clone()], part, sides);
        }
        self.gains.truncate(added.start);
        match block.gains.map(|it| it.rows) {
            None => {}
            Some(Rows::Same(gain)) => self.gains.resize(added.end, gain),
            Some(Rows::Each(gains)) => self.gains.extend_from_slice(gains),
        }
        match block.numbers.iter().any(|view| view.bits < 0) {
            true => self.keep_legal(block.owners, added),
            false => self.shares.extend_all(block.owners, added),
        }
    }

    fn keep_legal(&mut self, owners: View, added: Range<usize>) {
        let mut size = added.start;
        for (row, index) in added.enumerate() {
            let mut is_legal = true;
            for cells in &mut self.cells {
                is_legal &= cells[index] != NO_OPTION;
                cells[size] = cells[index];
            }
            if let Some(&gain) = self.gains.get(index) {
                self.gains[size] = gain;
            }
            size += usize::from(is_legal);
            self.shares.extend(owners.at(row), size);
        }
        self.shares.size = size;
    }

    /// Marks the options of the position in `row`.
    #[inline(always)]
    pub fn mark(&self, row: usize, table: &[u32], marks: &mut impl Marker) {
        let options = self.shares.of(row);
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

    #[inline(always)]
    pub fn each_option(&self, row: usize, visit: &mut impl FnMut(u32, i64)) {
        let options = self.shares.of(row);
        for (&cell, &gain) in self.cells[0][options.clone()]
            .iter()
            .zip(&self.gains[options])
        {
            visit(cell, gain);
        }
    }
}

/// Writes the cell of the position in each row. One outside the box is past the table's end.
pub fn find_cells(cells: &mut [u32], position: &[View], sides: &[u64]) {
    let axes = || {
        let strides = sides.iter().rev().scan(1, |stride, &side| {
            Some([
                side as u32,
                std::mem::replace(stride, *stride * side as u32),
            ])
        });
        position.iter().rev().zip(strides)
    };
    // The coordinates that are the same in every row are added up only once.
    let mut start = Some(axes().fold(0, |cell, (view, axis)| match view.rows {
        Rows::Same(coordinate) => add_coordinate(cell, narrow(coordinate), axis),
        Rows::Each(_) => cell,
    }));
    for (view, axis) in axes() {
        let Rows::Each(each) = view.rows else {
            continue;
        };
        match (start.take(), view.is_small()) {
            (Some(start), true) => {
                update(cells, each, move |_, it| {
                    add_coordinate(start, it as u32, axis)
                });
            }
            (None, true) => update(cells, each, move |cell, it| {
                add_coordinate(cell, it as u32, axis)
            }),
            (start, false) => update(cells, each, move |cell, it| {
                add_coordinate(start.unwrap_or(cell), narrow(it), axis)
            }),
        }
    }
    start.into_iter().for_each(|cell| cells.fill(cell));
}

/// A negative coordinate becomes `NO_OPTION`.
#[inline(always)]
fn narrow(coordinate: i64) -> u32 {
    coordinate.clamp(-1, OUTSIDE.into()) as u32
}

#[inline(always)]
fn add_coordinate(cell: u32, coordinate: u32, [side, stride]: [u32; 2]) -> u32 {
    match (cell < OUTSIDE) & (coordinate < side) {
        true => cell.wrapping_add(coordinate.wrapping_mul(stride)),
        false => cell.max(coordinate).max(OUTSIDE),
    }
}

#[inline(always)]
fn update(cells: &mut [u32], coordinates: &[i64], step: impl Fn(u32, i64) -> u32) {
    wide::run_widest(
        #[inline(always)]
        move || (cells.iter_mut().zip(coordinates)).for_each(|(cell, &it)| *cell = step(*cell, it)),
    );
}
