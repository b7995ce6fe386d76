//! What a search knows of each position.
//!
//! Positions are interned. Where they are a few numbers and crowd into a box, they move to a dense
//! table of that box.

use crate::lang::eval::Interner;
use crate::lang::eval::position_map::Entry;

/// No result may be less, since the two numbers below it stand for the other entries.
pub const LEAST_RESULT: i64 = i64::MIN + 2;
/// A table is considered once this many positions lie outside it.
const FIRST_REVIEW: usize = 1 << 10;
/// The most cells of a table for each position in it.
pub const MOST_SPARSE: u64 = 64;

/// An entry. Zero is unknown, so that untouched pages of a table take no memory.
pub type Cell = u64;

#[inline]
pub fn entry_of(cell: Cell) -> Entry {
    match cell {
        0 => Entry::Unknown,
        1 => Entry::Open,
        _ => Entry::Known(cell as i64 ^ i64::MIN),
    }
}

#[inline]
pub fn cell_of(entry: Entry) -> Cell {
    match entry {
        Entry::Unknown => 0,
        Entry::Open => 1,
        Entry::Known(result) => (result ^ i64::MIN) as Cell,
    }
}

/// The positions of a box that has a corner at the origin, row by row.
#[derive(Default)]
pub struct Table {
    /// There are none where positions hold lists.
    pub sides: Vec<u64>,
    /// The sides of the least box that holds every position searched, in the table or not.
    pub extent: Vec<u64>,
    pub cells: Vec<Cell>,
}

impl Table {
    #[inline]
    pub fn place(&self, position: &[i64]) -> Option<usize> {
        if self.cells.is_empty() {
            return None;
        }
        let mut place = 0;
        for (&number, &side) in position.iter().zip(&self.sides) {
            if number as u64 >= side {
                return None;
            }
            place = place * side + number as u64;
        }
        Some(place as usize)
    }

    pub fn position(&self, place: usize) -> Vec<i64> {
        let (mut position, mut rest) = (vec![0; self.sides.len()], place as u64);
        for (number, side) in position.iter_mut().zip(&self.sides).rev() {
            (*number, rest) = ((rest % side) as i64, rest / side);
        }
        position
    }

    fn put(&mut self, position: &[i64], cell: Cell) {
        let place = self.place(position).expect("the box covers every position");
        self.cells[place] = cell;
    }
}

pub struct Memo {
    table: Table,
    is_table_new: bool,
    /// The positions outside the table, each with its cell as its note.
    interned: Interner,
    /// How many positions have been set.
    count: u64,
    review_at: usize,
    /// The budget's.
    memory: u64,
}

impl Memo {
    /// `width` is the length of every position, if that is fixed.
    pub fn new(width: Option<usize>, memory: u64) -> Self {
        let sides = vec![0; width.unwrap_or(0)];
        Self {
            table: Table {
                extent: sides.clone(),
                sides,
                cells: Vec::new(),
            },
            is_table_new: false,
            interned: Interner::default(),
            count: 0,
            review_at: width.map_or(usize::MAX, |_| FIRST_REVIEW),
            memory,
        }
    }

    pub fn clear(&mut self) {
        if self.count > 0 {
            let width = Some(self.table.sides.len()).filter(|&width| width > 0);
            *self = Self::new(width, self.memory);
        }
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        self.interned.bytes() + size_of_val(&self.table.cells[..]) as u64
    }

    /// The table, once after each time that it has grown.
    #[inline]
    pub fn new_table(&mut self) -> Option<&mut Table> {
        std::mem::take(&mut self.is_table_new).then_some(&mut self.table)
    }

    #[inline]
    pub fn get(&mut self, position: &[i64]) -> Entry {
        entry_of(match self.table.place(position) {
            Some(place) => self.table.cells[place],
            None => (self.interned.find(position)).map_or(0, |id| *self.interned.note(id)),
        })
    }

    #[inline]
    pub fn set(&mut self, position: &[i64], entry: Entry) {
        let cell = match self.table.place(position) {
            Some(place) => &mut self.table.cells[place],
            None => {
                let id = self.interned.intern(position);
                self.interned.note(id)
            }
        };
        if std::mem::replace(cell, cell_of(entry)) != 0 {
            return;
        }
        self.count += 1;
        for (extent, &number) in self.table.extent.iter_mut().zip(position) {
            *extent = (number as u64 + 1).max(*extent);
        }
        if self.interned.count() >= self.review_at {
            self.review_at += self.review_at / 8;
            self.review();
        }
    }

    /// Moves every position to a larger table, if they would fill enough of it.
    #[cold]
    fn review(&mut self) {
        let Table { sides, extent, .. } = &self.table;
        // A side that had to grow once will again.
        let ahead = |(&extent, &side): (&u64, &u64)| match extent > side {
            true => extent.max(2 * side),
            false => side,
        };
        let sides = Vec::from_iter(extent.iter().zip(sides).map(ahead));
        let volume = sides.iter().fold(1, |all: u64, &it| all.saturating_mul(it));
        if volume > (MOST_SPARSE * self.count).min(self.memory / 4 / size_of::<Cell>() as u64) {
            return;
        }
        let (extent, cells) = (extent.clone(), vec![0; volume as usize]);
        let old = std::mem::replace(
            &mut self.table,
            Table {
                sides,
                extent,
                cells,
            },
        );
        for (place, &cell) in old.cells.iter().enumerate().filter(|(_, it)| **it != 0) {
            self.table.put(&old.position(place), cell);
        }
        let (interned, mut position) = (std::mem::take(&mut self.interned), Vec::new());
        for (id, cell) in interned.iter() {
            interned.read(id, &mut position);
            self.table.put(&position, cell);
        }
        (self.is_table_new, self.review_at) = (true, FIRST_REVIEW);
    }
}
