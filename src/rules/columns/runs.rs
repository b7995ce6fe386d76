//! The runs of one move for a batch of positions, as lines of cells of the table.

use super::column::{BLOCK, Rows, View};
use super::listed::{OUTSIDE, Shares, find_cells};
use super::pipeline::OptionBlock;
use super::wide::{self, LANES};
use crate::lang::eval::{Flow, Stop};
use crate::rules::solver::marks::{Marker, Worth};
use crate::rules::solver::table::{Line, UNKNOWN, line};
use crate::rules::walk::clip;

/// Options are marked one by one in a run shorter than this.
const SHORT: usize = 8;
/// The sums of so many options of several parts are marked together.
const SUMS: usize = 128;

pub struct Runs {
    /// For each part, its line in each run.
    parts: Vec<Vec<Line>>,
    /// How many options each run has, or `OUTSIDE`. There may be more than the shares count.
    counts: Vec<u32>,
    pub shares: Shares,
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
            parts: vec![Vec::new(); parts],
            counts: Vec::new(),
            shares: Shares::new(),
        }
    }

    /// Adds a block of runs, and counts their options.
    pub fn add(&mut self, runs: &OptionBlock, sides: &[u64]) -> Flow<u64> {
        let (numbers, size) = (runs.numbers, runs.size);
        let (firsts, rest) = numbers.split_at(numbers.len() / 2);
        let (steps, more) = (&rest[..firsts.len()], rest[firsts.len()]);
        let block = Block {
            firsts,
            steps,
            more,
            size,
        };
        let added = self.shares.size..self.shares.size + size;
        if self.counts.len() < added.end {
            self.counts.resize(added.end, 0);
            (self.parts.iter_mut()).for_each(|lines| lines.resize(added.end, Line::default()));
        }
        match block.steps_within(sides) {
            Some(steps) => self.add_whole(&block, &steps, sides),
            None => self.add_clipped(&block, sides)?,
        }
        self.shares.extend_all(runs.owners, added.clone());
        let inside = self.counts[added].iter().filter(|&&count| count != OUTSIDE);
        Ok(inside.map(|&count| u64::from(count)).sum())
    }

    fn add_whole(&mut self, block: &Block, steps: &[i64], sides: &[u64]) {
        let added = self.shares.size..self.shares.size + block.size;
        let starts = &mut [0; BLOCK][..block.size];
        let parts = block
            .firsts
            .chunks(sides.len())
            .zip(steps.chunks(sides.len()));
        for (lines, (first, steps)) in self.parts.iter_mut().zip(parts) {
            find_cells(starts, first, sides);
            let axes = steps.iter().zip(sides);
            // It wraps only where a run is one option long.
            let step = axes.fold(0i64, |all, (step, &side)| {
                all.wrapping_mul(side as i64).wrapping_add(*step)
            });
            let step = step as i32;
            (lines[added.clone()].iter_mut().zip(&*starts))
                .for_each(|(it, &start)| *it = Line { start, step });
        }
        let counts = &mut self.counts[added];
        match block.more.rows {
            Rows::Same(more) => counts.fill(more as u32 + 1),
            Rows::Each(more) => (counts.iter_mut().zip(more)).for_each(|(a, &b)| *a = b as u32 + 1),
        }
    }

    fn add_clipped(&mut self, block: &Block, sides: &[u64]) -> Flow {
        let (mut first, mut steps) = (Vec::new(), Vec::new());
        for (row, run) in (self.shares.size..self.shares.size + block.size).enumerate() {
            first.clear();
            first.extend(block.firsts.iter().map(|view| view.at(row)));
            steps.clear();
            steps.extend(block.steps.iter().map(|view| view.at(row)));
            let count = clip(&mut first, &steps, block.more.at(row)).ok_or(Stop)?;
            self.counts[run] = count.min(OUTSIDE.into()) as u32;
            let parts = first.chunks(sides.len()).zip(steps.chunks(sides.len()));
            for (lines, (first, steps)) in self.parts.iter_mut().zip(parts).filter(|_| count > 0) {
                match line(sides, first, steps, count) {
                    Some(line) => lines[run] = line,
                    None => self.counts[run] = OUTSIDE,
                }
            }
        }
        Ok(())
    }

    /// Gives `visit` the cell of each option of the position in `row`, where they have one part.
    #[inline(always)]
    pub fn each_cell(&self, row: usize, mut visit: impl FnMut(u32)) {
        for run in self.shares.of(row) {
            let line = self.parts[0][run];
            match self.counts[run] {
                OUTSIDE => visit(OUTSIDE),
                count => (0..count as usize).for_each(|index| visit(line.cell(index) as u32)),
            }
        }
    }

    /// Marks the options of the position in `row`.
    #[inline(always)]
    pub fn mark(&self, row: usize, table: &[u32], marks: &mut impl Marker) {
        if self.parts.len() > 2 {
            return self.mark_many(row, table, marks);
        }
        for run in self.shares.of(row) {
            let count = self.counts[run] as usize;
            match &self.parts[..] {
                _ if count == OUTSIDE as usize => marks.few(std::iter::once(Worth::of(UNKNOWN))),
                [only] if count < SHORT => {
                    let line = only[run];
                    marks.few((0..count).map(|index| Worth::of(table[line.cell(index)])))
                }
                _ if count == 0 => true,
                [only] => marks.line(table, only[run], count),
                parts => marks.lines(table, [parts[0][run], parts[1][run]], count),
            };
        }
    }

    /// The same for runs of three or more parts.
    #[inline(always)]
    fn mark_many(&self, row: usize, table: &[u32], marks: &mut impl Marker) {
        let (mut sums, mut size) = ([0; SUMS + LANES], 0);
        for run in self.shares.of(row) {
            let count = self.counts[run] as usize;
            if count == OUTSIDE as usize {
                marks.few(std::iter::once(Worth::of(UNKNOWN)));
                return;
            }
            for start in (0..count).step_by(LANES) {
                let lines = self.parts.iter().map(|lines| lines[run].after(start));
                let lanes = LANES.min(count - start);
                sums[size..][..LANES].copy_from_slice(&wide::add_lines(table, lines, lanes));
                size += lanes;
                if size >= SUMS {
                    marks.each(&sums[..std::mem::take(&mut size)], Worth::of);
                }
            }
        }
        marks.each(&sums[..size], Worth::of);
    }
}

impl Block<'_> {
    /// The steps, if they are the same in every run, and every option lies in a box of `sides`.
    fn steps_within(&self, sides: &[u64]) -> Option<Vec<i64>> {
        let is_small = self.more.is_small() && self.firsts.iter().all(View::is_small);
        let (mut steps, mut checked) = (Vec::new(), Vec::new());
        let axes = self.firsts.iter().zip(self.steps).zip(sides.iter().cycle());
        for ((&first, step), &side) in axes {
            let (true, Rows::Same(step @ -0x7fff_ffff..=0x7fff_ffff)) = (is_small, step.rows)
            else {
                return None;
            };
            // Parts often share a column.
            let line = match first.rows {
                Rows::Each(column) => Some((column.as_ptr(), step, side)),
                Rows::Same(_) => None,
            };
            if line.is_none_or(|line| !checked.contains(&line)) {
                self.stays_within(first, step, side as i64).then_some(())?;
                checked.extend(line);
            }
            steps.push(step);
        }
        Some(steps)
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
        let signs = wide::run_widest(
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
