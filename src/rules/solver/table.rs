//! The cells of the solver's table, and lines of them.

use crate::lang::eval::position_table::{Cell, PositionTable};

pub type GrundyTable = PositionTable<u32>;

/// A cell holds a value, or has this bit.
pub const UNKNOWN: u32 = u32::UNKNOWN;
/// Unknown, and waiting on the search's stack.
pub const OPEN: u32 = u32::OPEN;

/// A cell past the table's end is unknown.
#[inline(always)]
pub fn value(table: &[u32], cell: u32) -> u32 {
    table.get(cell as usize).copied().unwrap_or(UNKNOWN)
}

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

    /// Without its first `cells`.
    #[inline(always)]
    pub fn after(self, cells: usize) -> Self {
        let start = self.cell(cells) as u32;
        Self { start, ..self }
    }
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
