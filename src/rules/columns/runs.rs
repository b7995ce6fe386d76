//! The runs of one move for a batch of positions, as lines of cells of the table.

use super::column::{Rows, View};
use super::listed::{Shares, find_cells};
use super::wide;
use crate::lang::eval::{Flow, Stop};
use crate::rules::solver::marks::{Marker, Worth};
use crate::rules::solver::table::{Line, UNKNOWN, line};
use crate::rules::walk::clip;

/// In place of a count: a run that leaves the table's box.
const OUTSIDE: u32 = u32::MAX;
/// Options are marked one by one in a run shorter than this.
const SHORT: usize = 8;
/// So many options of several parts are added up side by side.
const LANES: usize = 8;

/// One part of every run.
#[derive(Clone, Default)]
struct Lines {
    starts: Vec<u32>,
    steps: Vec<i32>,
}

impl Lines {
    #[inline(always)]
    fn get(&self, run: usize) -> Line {
        let (start, step) = (self.starts[run], self.steps[run]);
        Line { start, step }
    }
}

pub struct Runs {
    parts: Vec<Lines>,
    /// How many options each run has. Only the first `size` count.
    counts: Vec<u32>,
    pub size: usize,
    shares: Shares,
}

/// A block of runs, as a move's numbers give it.
struct Block<'b> {
    /// The coordinates of each part of the first option, and what each gains at a step.
    firsts: &'b [View<'b>],
    steps: &'b [View<'b>],
    /// How many options follow the first.
    more: View<'b>,
    size: usize,
}

impl Runs {
    pub fn new(parts: usize) -> Self {
        Self {
            parts: vec![Lines::default(); parts],
            counts: Vec::new(),
            size: 0,
            shares: Shares::new(),
        }
    }

    pub fn clear(&mut self, positions: usize) {
        self.size = 0;
        self.shares.clear(positions);
    }

    /// Adds `size` runs, and counts their options. Their numbers are the coordinates of the first
    /// option, then as many steps, then how many options follow the first.
    pub fn add(&mut self, owners: View, numbers: &[View], size: usize, sides: &[u64]) -> Flow<u64> {
        let (firsts, rest) = numbers.split_at(numbers.len() / 2);
        let (steps, more) = (&rest[..firsts.len()], rest[firsts.len()]);
        let block = Block {
            firsts,
            steps,
            more,
            size,
        };
        let added = self.size..self.size + size;
        if self.counts.len() < added.end {
            self.counts.resize(added.end, 0);
            for lines in &mut self.parts {
                lines.starts.resize(added.end, 0);
                lines.steps.resize(added.end, 0);
            }
        }
        match block.steps_within(sides) {
            Some(steps) => self.add_whole(&block, &steps, sides),
            None => self.add_clipped(&block, sides)?,
        }
        self.size = added.end;
        self.shares.extend_all(owners, added.clone());
        let inside = self.counts[added].iter().filter(|&&count| count != OUTSIDE);
        Ok(inside.map(|&count| u64::from(count)).sum())
    }

    fn add_whole(&mut self, block: &Block, steps: &[i64], sides: &[u64]) {
        let added = self.size..self.size + block.size;
        let parts = block
            .firsts
            .chunks(sides.len())
            .zip(steps.chunks(sides.len()));
        for (lines, (first, steps)) in self.parts.iter_mut().zip(parts) {
            find_cells(&mut lines.starts[added.clone()], first, sides);
            let axes = steps.iter().zip(sides);
            // It wraps only where a run is one option long.
            let step = axes.fold(0i64, |all, (step, &side)| {
                all.wrapping_mul(side as i64).wrapping_add(*step)
            });
            lines.steps[added.clone()].fill(step as i32);
        }
        let counts = &mut self.counts[added];
        match block.more.rows {
            Rows::Same(more) => counts.fill(more as u32 + 1),
            Rows::Each(more) => (counts.iter_mut().zip(more)).for_each(|(a, &b)| *a = b as u32 + 1),
        }
    }

    fn add_clipped(&mut self, block: &Block, sides: &[u64]) -> Flow {
        let (mut first, mut steps) = (Vec::new(), Vec::new());
        for (row, run) in (self.size..self.size + block.size).enumerate() {
            first.clear();
            first.extend(block.firsts.iter().map(|view| view.at(row)));
            steps.clear();
            steps.extend(block.steps.iter().map(|view| view.at(row)));
            let count = clip(&mut first, &steps, block.more.at(row)).ok_or(Stop)?;
            self.counts[run] = count.min(OUTSIDE.into()) as u32;
            let parts = first.chunks(sides.len()).zip(steps.chunks(sides.len()));
            for (lines, (first, steps)) in self.parts.iter_mut().zip(parts).filter(|_| count > 0) {
                match line(sides, first, steps, count) {
                    Some(line) => (lines.starts[run], lines.steps[run]) = (line.start, line.step),
                    None => self.counts[run] = OUTSIDE,
                }
            }
        }
        Ok(())
    }

    /// Marks the options of the position in `row`. Rows must be taken in order.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, table: &[u32], marks: &mut impl Marker) {
        for run in self.shares.take(row) {
            let count = self.counts[run] as usize;
            match &self.parts[..] {
                _ if count == OUTSIDE as usize => marks.few(std::iter::once(Worth::of(UNKNOWN))),
                [only] if count < SHORT => {
                    let line = only.get(run);
                    marks.few((0..count).map(|index| Worth::of(table[line.cell(index)])))
                }
                _ if count == 0 => true,
                [only] => marks.line(table, only.get(run), count),
                [a, b] => marks.lines(table, [a.get(run), b.get(run)], count),
                parts => mark_many(parts, run, count, table, marks),
            };
        }
    }
}

/// Marks a run of three or more parts.
#[inline(always)]
fn mark_many(
    parts: &[Lines],
    run: usize,
    count: usize,
    table: &[u32],
    marks: &mut impl Marker,
) -> bool {
    let group = |start: usize| {
        let mut sums = [0; LANES];
        for lines in parts {
            let cells = lanes(table, lines.get(run), start, count);
            // A sum is unknown if any of its cells is.
            sums = std::array::from_fn(|lane| (sums[lane] ^ cells[lane]) | (sums[lane] & UNKNOWN));
        }
        // The lanes past the end repeat the first.
        let left = (count - start) as u32;
        let kept = |lane: usize| {
            if (lane as u32) < left {
                sums[lane]
            } else {
                sums[0]
            }
        };
        std::array::from_fn::<_, LANES, _>(kept).map(Worth::of)
    };
    let mut is_known = true;
    for start in (0..count).step_by(LANES) {
        is_known &= marks.groups(std::iter::once(group(start)));
    }
    is_known
}

/// The cells of a line of `count`, from `start` on. The lanes past its end hold anything.
#[inline(always)]
fn lanes(table: &[u32], line: Line, start: usize, count: usize) -> [u32; LANES] {
    let cell = line.cell(start);
    if line.step == 0 {
        [table[cell]; LANES]
    } else if let (1, Some(rising)) = (line.step, table[cell..].first_chunk()) {
        *rising
    } else if let (-1, Some(falling)) = (line.step, table[..=cell].last_chunk::<LANES>()) {
        std::array::from_fn(|lane| falling[LANES - 1 - lane])
    } else {
        std::array::from_fn(|lane| table[line.cell((start + lane).min(count - 1))])
    }
}

impl Block<'_> {
    /// The steps, if they are the same in every run, and every option lies in a box of `sides`.
    fn steps_within(&self, sides: &[u64]) -> Option<Vec<i64>> {
        let is_small = self.more.is_small() && self.firsts.iter().all(View::is_small);
        let axes = self.firsts.iter().zip(self.steps).zip(sides.iter().cycle());
        let step_within = |((first, step), &side): ((&View, &View), &u64)| match step.rows {
            Rows::Same(step) if is_small && step.unsigned_abs() >> 31 == 0 => {
                self.stays_within(*first, step, side as i64).then_some(step)
            }
            _ => None,
        };
        axes.map(step_within).collect()
    }

    fn stays_within(&self, first: View, step: i64, side: i64) -> bool {
        // Negative where either end is outside.
        let room = move |first: i64, more: i64| {
            let last = first + i64::from(step as i32) * i64::from(more as i32);
            (side - 1 - first) | (side - 1 - last) | last
        };
        let more = if step == 0 {
            Rows::Same(0)
        } else {
            self.more.rows
        };
        let signs = wide::run(
            #[inline(always)]
            move || match (first.rows, more) {
                (Rows::Same(first), Rows::Same(more)) => room(first, more),
                (Rows::Same(first), Rows::Each(more)) => {
                    more.iter().fold(0, |all, &more| all | room(first, more))
                }
                (Rows::Each(first), Rows::Same(more)) => {
                    first.iter().fold(0, |all, &first| all | room(first, more))
                }
                (Rows::Each(first), Rows::Each(more)) => {
                    (first.iter().zip(more)).fold(0, |all, (&first, &more)| all | room(first, more))
                }
            },
        );
        signs >= 0
    }
}
