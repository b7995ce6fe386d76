//! The best of one position's options, taken in one at a time.

use crate::lang::eval::position_table::Cell;

/// Worths and gains from minus this up to it cannot overflow. Others are left to the search.
pub const SAFE: i64 = 1 << 61;

pub trait Choice: Copy {
    type Cell: Cell;

    /// With no option yet. `negates` is the recurrence's.
    fn new(minimises: bool, negates: bool) -> Self;

    fn include(&mut self, option: Self::Cell, gain: i64);

    fn is_empty(&self) -> bool;

    /// The position's cell, if it has options and they are all known.
    fn cell(&self) -> Option<Self::Cell>;

    /// A cell past the table's end is unknown.
    #[inline(always)]
    fn look_up(&mut self, table: &[Self::Cell], cell: u32, gain: i64) {
        self.include(*table.get(cell as usize).unwrap_or(&Cell::UNKNOWN), gain);
    }
}

#[derive(Clone, Copy)]
pub struct BestScore {
    /// All ones where the mover wants the worth small, and where an option's worth is negated.
    minimises: i64,
    negates: i64,
    /// What it is worth to the mover.
    best: i64,
    /// It has one of its top two bits once a number is not `SAFE`, as an unknown cell's is not.
    risk: i64,
}

impl Choice for BestScore {
    type Cell = u64;

    #[inline(always)]
    fn new(minimises: bool, negates: bool) -> Self {
        Self {
            minimises: -i64::from(minimises),
            negates: -i64::from(minimises != negates),
            best: i64::MIN,
            risk: 0,
        }
    }

    #[inline(always)]
    fn include(&mut self, option: u64, gain: i64) {
        self.risk |= option.value().wrapping_add(SAFE) | gain.wrapping_add(SAFE);
        let worth = (option.value() ^ self.negates).wrapping_add(gain.wrapping_sub(self.negates));
        self.best = self.best.max(worth);
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.risk >> 62 == 0 && self.best == i64::MIN
    }

    #[inline(always)]
    fn cell(&self) -> Option<u64> {
        let is_known = self.risk >> 62 == 0 && self.best != i64::MIN;
        is_known.then(|| Cell::holding((self.best ^ self.minimises) - self.minimises))
    }
}

#[derive(Clone, Copy)]
pub struct BestVerdict {
    /// A bit for each kind of cell among the options: the two marks, and then -1, 0 and 1.
    seen: u32,
    /// For each set of those three verdicts, four bits that are the position's cell.
    cells: u32,
}

const MARKS: u32 = 1 << u8::UNKNOWN | 1 << u8::OPEN;

impl Choice for BestVerdict {
    type Cell = u8;

    fn new(minimises: bool, negates: bool) -> Self {
        let cell = |set: u32| {
            let mut choice = BestScore::new(minimises, negates);
            let verdicts = (-1..=1).filter(|&it| (4 * set) >> u8::holding(it) & 1 == 1);
            verdicts.for_each(|verdict| choice.include(Cell::holding(verdict), 0));
            choice
                .cell()
                .map_or(u8::UNKNOWN, |it| Cell::holding(it.value()))
        };
        let cells = (0..8).map(|set| u32::from(cell(set)) << (4 * set)).sum();
        Self { seen: 0, cells }
    }

    #[inline(always)]
    fn include(&mut self, option: u8, _gain: i64) {
        self.seen |= 1u32.wrapping_shl(option.into());
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.seen == 0
    }

    #[inline(always)]
    fn cell(&self) -> Option<u8> {
        (self.seen != 0 && self.seen & MARKS == 0).then(|| (self.cells >> self.seen) as u8 % 16)
    }
}
