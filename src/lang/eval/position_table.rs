//! The values found so far: an array for the positions in a box at the origin, and a hash table
//! for those outside it. Positions that hold lists are all outside.

use super::Interner;

/// So that an index fits 32 bits with room to spare.
pub const MAX_CELLS: u64 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Unknown,
    /// Waiting for positions that it leads to, so to meet it again is to have found a cycle.
    Open,
    Known(i64),
}

/// A value, or one of two marks.
pub trait Cell: Copy + PartialEq {
    const UNKNOWN: Self;
    const OPEN: Self;
    /// The box grows to take in the hash table once it would have at most this many cells a store.
    const SPARSEST_BOX: u64 = 32;

    fn holding(value: i64) -> Self;

    fn value(self) -> i64;

    #[inline(always)]
    fn of(entry: Entry) -> Self {
        match entry {
            Entry::Unknown => Self::UNKNOWN,
            Entry::Open => Self::OPEN,
            Entry::Known(value) => Self::holding(value),
        }
    }

    #[inline(always)]
    fn is_known(self) -> bool {
        self != Self::UNKNOWN && self != Self::OPEN
    }

    #[inline(always)]
    fn entry(self) -> Entry {
        match self {
            _ if self == Self::UNKNOWN => Entry::Unknown,
            _ if self == Self::OPEN => Entry::Open,
            _ => Entry::Known(self.value()),
        }
    }
}

impl Cell for u32 {
    const UNKNOWN: Self = 1 << 31;
    const OPEN: Self = Self::UNKNOWN | 1;

    fn holding(value: i64) -> Self {
        value as Self
    }

    fn value(self) -> i64 {
        self.into()
    }
}

/// For verdicts.
impl Cell for u8 {
    const UNKNOWN: Self = 0;
    const OPEN: Self = 1;
    const SPARSEST_BOX: u64 = 512;

    #[inline]
    fn holding(value: i64) -> Self {
        (value + 3) as Self
    }

    #[inline]
    fn value(self) -> i64 {
        i64::from(self) - 3
    }
}

/// Zero is unknown, so that untouched pages of a box take no memory.
impl Cell for u64 {
    const UNKNOWN: Self = 0;
    const OPEN: Self = 1;
    const SPARSEST_BOX: u64 = 256;

    #[inline]
    fn holding(value: i64) -> Self {
        (value ^ i64::MIN) as Self
    }

    #[inline]
    fn value(self) -> i64 {
        self as i64 ^ i64::MIN
    }
}

pub struct PositionTable<C> {
    /// In row order: the last coordinate changes fastest.
    pub cells: Vec<C>,
    pub sides: Vec<u64>,
    /// Each has a `u64` cell as its note.
    outside: Interner,
    /// The sides of the least box that holds every position that has been `set`.
    pub extent: Vec<u64>,
    /// How often that has been done.
    pub stores: u64,
}

/// The cells of a box.
pub fn volume(sides: &[u64]) -> u64 {
    sides
        .iter()
        .fold(1, |cells, &side| cells.saturating_mul(side))
}

/// Widens `sides` to take in `position`.
#[inline]
pub fn cover(sides: &mut [u64], position: &[i64]) {
    for (side, &coordinate) in sides.iter_mut().zip(position) {
        *side = (coordinate as u64 + 1).max(*side);
    }
}

/// The position that has this index in a box.
pub fn position_in(sides: &[u64], mut index: usize) -> Vec<i64> {
    let mut position = vec![0; sides.len()];
    for (number, &side) in position.iter_mut().zip(sides).rev() {
        (*number, index) = ((index % side as usize) as i64, index / side as usize);
    }
    position
}

impl<C: Cell> PositionTable<C> {
    const CELL_BYTES: u64 = size_of::<C>() as u64;

    /// With no `coordinates` it has no box, and positions may be of any length.
    pub fn new(coordinates: usize) -> Self {
        Self {
            cells: Vec::new(),
            sides: vec![0; coordinates],
            outside: Interner::default(),
            extent: vec![0; coordinates],
            stores: 0,
        }
    }

    /// How many positions lie outside the box.
    pub fn hashed(&self) -> usize {
        self.outside.count()
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        Self::CELL_BYTES * self.cells.len() as u64 + self.outside.bytes()
    }

    #[inline]
    pub fn index(&self, position: &[i64]) -> Option<usize> {
        let mut index = 0;
        for (&coordinate, &side) in position.iter().zip(&self.sides) {
            if coordinate as u64 >= side {
                return None;
            }
            index = index * side + coordinate as u64;
        }
        (!self.sides.is_empty()).then_some(index as usize)
    }

    #[inline(always)]
    pub fn get(&self, position: &[i64]) -> C {
        if let Some(index) = self.index(position) {
            return self.cells[index];
        }
        self.get_outside(position)
    }

    #[inline(never)]
    fn get_outside(&self, position: &[i64]) -> C {
        (self.outside.find(position)).map_or(C::UNKNOWN, |id| C::of(self.outside.note(id).entry()))
    }

    /// `memory` is the most that the table may choose to take.
    #[inline(always)]
    pub fn set(&mut self, position: &[i64], cell: C, memory: u64) {
        self.stores += 1;
        cover(&mut self.extent, position);
        if let Some(index) = self.index(position) {
            self.cells[index] = cell;
            return;
        }
        self.set_outside(position, cell, memory);
    }

    #[inline(never)]
    fn set_outside(&mut self, position: &[i64], cell: C, memory: u64) {
        let id = self.outside.intern(position);
        self.outside.set_note(id, Cell::of(cell.entry()));
        if self.outside.count().is_multiple_of(64) && !self.sides.is_empty() {
            self.absorb_if_dense(memory);
        }
    }

    fn absorb_if_dense(&mut self, memory: u64) {
        let with_room = |(&reach, &side): (&u64, &u64)| match reach > side {
            true => reach.max(side + side / 2),
            false => side,
        };
        let sides: Vec<u64> = self.extent.iter().zip(&self.sides).map(with_room).collect();
        if volume(&sides) <= C::SPARSEST_BOX * self.stores && self.can_cover(&sides, memory / 2) {
            self.cover(&sides);
        }
    }

    fn covering(&self, sides: &[u64]) -> Vec<u64> {
        let mut larger = Vec::from_iter(self.sides.iter().zip(sides).map(|(&a, &b)| a.max(b)));
        // A long row takes an odd number of cache lines, or a column would crowd a few of its sets.
        if let [_, .., length @ 256..MAX_CELLS] = &mut larger[..] {
            let line = 64 / Self::CELL_BYTES;
            *length = (length.div_ceil(line) | 1) * line;
        }
        larger
    }

    pub fn can_cover(&self, sides: &[u64], memory: u64) -> bool {
        let cells = volume(&self.covering(sides));
        // One row grows in place, but several are copied.
        let copied = if sides.len() > 1 { self.cells.len() } else { 0 };
        cells < MAX_CELLS
            && Self::CELL_BYTES * (cells + copied as u64) + self.outside.bytes() <= memory
    }

    /// Widens the box to at least `sides`, none of which is 0.
    pub fn cover(&mut self, sides: &[u64]) {
        let sides = self.covering(sides);
        if sides == self.sides {
            return;
        }
        let old_sides = std::mem::replace(&mut self.sides, sides);
        let cells = volume(&self.sides) as usize;
        if old_sides[1..] == self.sides[1..] {
            self.cells.resize(cells, C::UNKNOWN);
        } else {
            let old_cells = std::mem::replace(&mut self.cells, vec![C::UNKNOWN; cells]);
            let length = old_sides[old_sides.len() - 1].max(1) as usize;
            for (index, row) in old_cells.chunks(length).enumerate() {
                let start = self.index(&position_in(&old_sides, index * length));
                self.cells[start.unwrap_or_default()..][..row.len()].copy_from_slice(row);
            }
        }
        let (outside, mut position) = (std::mem::take(&mut self.outside), Vec::new());
        for id in outside.ids().filter(|&id| outside.note(id) != u64::UNKNOWN) {
            outside.read(id, &mut position);
            match self.index(&position) {
                Some(index) => self.cells[index] = C::of(outside.note(id).entry()),
                None => {
                    let kept = self.outside.intern(&position);
                    self.outside.set_note(kept, outside.note(id));
                }
            }
        }
    }
}
