//! The values found so far: an array for the positions in a box at the origin, and a hash table
//! for those outside it.

use crate::lang::eval::position_map::{Entry, PositionMap};

/// A cell holds a value, or has this bit.
pub const UNKNOWN: u32 = 1 << 31;
/// Unknown, and waiting on the search's stack.
pub const OPEN: u32 = UNKNOWN | 1;
/// So that an index fits 32 bits with room to spare.
pub const MAX_CELLS: u64 = 1 << 31;
/// The box grows to take in the hash table if at least one cell in this many would be in use.
const SPARSEST_BOX: u64 = 32;

/// Cells at equal steps.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub start: u32,
    pub step: i32,
}

impl Line {
    #[inline(always)]
    pub fn cell(self, index: usize) -> usize {
        (self.start as isize + self.step as isize * index as isize) as usize
    }
}

pub struct Table {
    /// In row order: the last coordinate changes fastest.
    pub cells: Vec<u32>,
    pub sides: Vec<u64>,
    outside: PositionMap,
    /// The sides of a box that would hold the positions outside too.
    reach: Vec<u64>,
    stores: u64,
}

/// The cells of a run of `count` positions, if they are all in a box of `sides`.
#[inline(always)]
pub fn line(sides: &[u64], first: &[i64], steps: &[i64], count: u64) -> Option<Line> {
    let (mut start, mut stride) = (0, 0);
    for ((&coordinate, &step), &side) in first.iter().zip(steps).zip(sides) {
        let step = if count > 1 { step } else { 0 };
        let last = coordinate.wrapping_add(step.wrapping_mul((count - 1) as i64));
        if coordinate.max(last) as u64 >= side {
            return None;
        }
        start = start * side as i64 + coordinate;
        stride = stride * side as i64 + step;
    }
    Some(Line {
        start: start as u32,
        step: stride as i32,
    })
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

/// Steps `position` on through a box in row order. False once it is past the end.
#[inline]
pub fn next_in_box(position: &mut [i64], sides: &[u64]) -> bool {
    for (coordinate, &side) in position.iter_mut().zip(sides).rev() {
        *coordinate += 1;
        if (*coordinate as u64) < side {
            return true;
        }
        *coordinate = 0;
    }
    false
}

impl Table {
    pub fn new(coordinates: usize) -> Self {
        Self {
            cells: Vec::new(),
            sides: vec![0; coordinates],
            outside: PositionMap::new(coordinates),
            reach: vec![0; coordinates],
            stores: 0,
        }
    }

    pub fn bytes(&self) -> u64 {
        4 * self.cells.len() as u64 + self.outside.bytes()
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
        Some(index as usize)
    }

    #[inline]
    pub fn get(&self, position: &[i64]) -> u32 {
        if let Some(index) = self.index(position) {
            return self.cells[index];
        }
        match self.outside.get(position) {
            Entry::Known(cell) => cell as u32,
            Entry::Open => OPEN,
            Entry::Unknown => UNKNOWN,
        }
    }

    /// `memory` is the most that the table may choose to take.
    #[inline]
    pub fn set(&mut self, position: &[i64], cell: u32, memory: u64) {
        self.stores += 1;
        if let Some(index) = self.index(position) {
            self.cells[index] = cell;
            return;
        }
        let entry = match cell {
            OPEN => Entry::Open,
            UNKNOWN => Entry::Unknown,
            _ => Entry::Known(cell.into()),
        };
        self.outside.set(position, entry);
        cover(&mut self.reach, position);
        if self.outside.count().is_multiple_of(64) {
            self.absorb_if_dense(memory);
        }
    }

    fn absorb_if_dense(&mut self, memory: u64) {
        let with_room = |(&reach, &side): (&u64, &u64)| match reach > side {
            true => reach.max(side + side / 2),
            false => side,
        };
        let sides: Vec<u64> = self.reach.iter().zip(&self.sides).map(with_room).collect();
        if volume(&sides) <= SPARSEST_BOX * self.stores && self.can_cover(&sides, memory / 2) {
            self.cover(&sides);
        }
    }

    fn covering(&self, sides: &[u64]) -> Vec<u64> {
        let larger = self.sides.iter().zip(sides).map(|(&a, &b)| a.max(b));
        larger.collect()
    }

    pub fn can_cover(&self, sides: &[u64], memory: u64) -> bool {
        let cells = volume(&self.covering(sides));
        // One row grows in place, but several are copied.
        let copied = if sides.len() > 1 { self.cells.len() } else { 0 };
        cells < MAX_CELLS && 4 * (cells + copied as u64) + self.outside.bytes() <= memory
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
            self.cells.resize(cells, UNKNOWN);
        } else {
            let old_cells = std::mem::replace(&mut self.cells, vec![UNKNOWN; cells]);
            let last = old_sides.len() - 1;
            let mut row_start = vec![0; old_sides.len()];
            for row in old_cells.chunks(old_sides[last].max(1) as usize) {
                let index = self.index(&row_start).unwrap_or_default();
                self.cells[index..][..row.len()].copy_from_slice(row);
                next_in_box(&mut row_start[..last], &old_sides);
            }
        }
        let outside = std::mem::replace(&mut self.outside, PositionMap::new(old_sides.len()));
        for (position, entry) in outside.iter() {
            match (self.index(position), entry) {
                (Some(index), Entry::Known(cell)) => self.cells[index] = cell as u32,
                (Some(index), _) => self.cells[index] = OPEN,
                (None, _) => self.outside.set(position, entry),
            }
        }
    }
}
