//! The runs of one move for a batch of positions, as lines of cells of the table.

use super::column::{Rows, View};
use super::listed::Shares;
use crate::lang::eval::{Flow, Stop};
use crate::rules::solver::marks::{Marker, Worth};
use crate::rules::solver::table::{Line, UNKNOWN, line};
use crate::rules::walk::clip;

struct Run {
    lines: [Line; 2],
    /// 0 if it leaves the box.
    count: u32,
}

pub struct Runs {
    runs: Vec<Run>,
    parts: usize,
    shares: Shares,
    add: Adder,
}

type Adder = fn(&mut Runs, View, &[View], usize, &[u64]) -> Flow<u64>;

impl Runs {
    /// `None` for a shape too rare to have a loop of its own.
    pub fn new(coordinates: usize, parts: usize) -> Option<Self> {
        let add: Adder = match (coordinates, parts) {
            (1, 1) => Self::add_shaped::<1, 1>,
            (1, 2) => Self::add_shaped::<1, 2>,
            (2, 1) => Self::add_shaped::<2, 2>,
            (2, 2) => Self::add_shaped::<2, 4>,
            (3, 1) => Self::add_shaped::<3, 3>,
            (3, 2) => Self::add_shaped::<3, 6>,
            (4, 1) => Self::add_shaped::<4, 4>,
            _ => return None,
        };
        Some(Self {
            runs: Vec::new(),
            parts,
            shares: Shares::new(),
            add,
        })
    }

    pub fn clear(&mut self, positions: usize) {
        self.runs.clear();
        self.shares.clear(positions);
    }

    pub fn size(&self) -> usize {
        self.runs.len()
    }

    /// Adds `count` runs, and counts their options. Their numbers are the coordinates of the first
    /// option, then as many steps, then how many options follow the first.
    pub fn add(
        &mut self,
        owners: View,
        numbers: &[View],
        count: usize,
        sides: &[u64],
    ) -> Flow<u64> {
        (self.add)(self, owners, numbers, count, sides)
    }

    fn add_shaped<const WIDTH: usize, const NUMBERS: usize>(
        &mut self,
        owners: View,
        numbers: &[View],
        count: usize,
        sides: &[u64],
    ) -> Flow<u64> {
        let (numbers, sides, mut options) = (&numbers[..=2 * NUMBERS], &sides[..WIDTH], 0);
        let firsts: [View; NUMBERS] = std::array::from_fn(|at| numbers[at]);
        let (slopes, more) = (&numbers[NUMBERS..2 * NUMBERS], numbers[2 * NUMBERS]);
        let mut steps: [i64; NUMBERS] = std::array::from_fn(|at| slopes[at].at(0));
        let is_fixed =
            |view: &View| matches!(view.rows, Rows::Same(step) if step.unsigned_abs() >> 31 == 0);
        let is_tame =
            slopes.iter().all(is_fixed) && more.is_small() && firsts.iter().all(View::is_small);
        self.runs.reserve(count);
        for row in 0..count {
            let (mut first, more) = (firsts.map(|view| view.at(row)), more.at(row));
            let ends_well = |at: usize| first[at] + steps[at] * more >= 0;
            let count = if is_tame && (0..NUMBERS).all(ends_well) {
                more as u64 + 1
            } else {
                steps = std::array::from_fn(|at| slopes[at].at(row));
                clip(&mut first, &steps, more).ok_or(Stop)?
            };
            if count == 0 {
                continue;
            }
            let line = |at: usize| line(sides, &first[at..][..WIDTH], &steps[at..][..WIDTH], count);
            let run = match (line(0), line(NUMBERS - WIDTH), u32::try_from(count)) {
                (Some(a), Some(b), Ok(count)) => Run {
                    lines: [a, b],
                    count,
                },
                _ => Run {
                    lines: Default::default(),
                    count: 0,
                },
            };
            options += u64::from(run.count);
            self.runs.push(run);
            self.shares.extend(owners.at(row), self.runs.len());
        }
        Ok(options)
    }

    /// Marks the options of the position in `row`. Rows must be taken in order.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, table: &[u32], marks: &mut impl Marker) {
        for &Run { lines, count } in &self.runs[self.shares.take(row)] {
            match (count as usize, self.parts) {
                (0, _) => marks.few(std::iter::once(Worth::of(UNKNOWN))),
                (count, 1) => marks.line(table, lines[0], count),
                (count, _) => marks.lines(table, lines, count),
            };
        }
    }
}
