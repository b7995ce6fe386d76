//! Fills a box of the table in row order, a batch of positions at a time. A position that fails,
//! or leads to one not yet filled, stays unknown: it may be unreachable, and if it is not, the
//! search will come to it.

use std::time::{Duration, Instant};

use super::Solver;
use super::search::Valuation;
use super::table::GrundyTable;
use crate::lang::eval::position_table::{next_in_box, volume};
use crate::lang::eval::{Flow, Stop};
use crate::rules::columns::{BLOCK, Batch};
use crate::rules::cost::POSITION_WORK;
use crate::rules::walk::OptionWalker;

/// A batch is sized to hold about this many options, which fit the nearest caches.
const OPTIONS_PER_BATCH: usize = 8192;
/// With this many more failures than values, the rule does not suit row order.
const FAILURES_BORNE: i64 = 256;
/// After this long, the pace so far says whether the sweep can end within the budget.
const TIME_TO_JUDGE_PACE: Duration = Duration::from_millis(200);

#[derive(PartialEq, Eq)]
pub enum Swept {
    Whole,
    Unsuited,
    TooSlow,
}

/// The positions of a box in row order, without those of a box within it.
struct Pending<'s> {
    next: Option<Vec<i64>>,
    sides: &'s [u64],
    done: Vec<u64>,
}

impl Pending<'_> {
    fn fill(&mut self, batch: &mut Batch, wanted: usize, table: &GrundyTable) {
        batch.clear();
        let last = self.sides.len() - 1;
        while let Some(position) = self.next.as_mut().filter(|_| batch.size() < wanted) {
            let mut row = position[..last].iter().zip(&self.done);
            if row.all(|(&coordinate, &side)| (coordinate as u64) < side) {
                position[last] = position[last].max(self.done[last] as i64);
            }
            let left_in_row = (self.sides[last] - position[last] as u64) as usize;
            let count = left_in_row.min(wanted - batch.size());
            if let Some(cell) = table.index(position) {
                batch.push_row(position, cell, count);
            }
            position[last] += count as i64 - 1;
            if !next_in_box(position, self.sides) {
                self.next = None;
            }
        }
    }
}

impl Solver {
    /// `work` is the estimate for all of it. The table must be able to cover `sides`.
    pub(super) fn sweep(&mut self, sides: &[u64], work: f64) -> Flow<Swept> {
        self.table.cover(sides);
        let mut batch = self
            .batch
            .take()
            .unwrap_or_else(|| Batch::new(&self.walker.rule));
        let swept = self.sweep_with(&mut batch, sides, work);
        self.batch = Some(batch);
        if let Ok(Swept::Whole) = swept {
            self.swept = sides.to_vec();
        }
        swept
    }

    fn sweep_with(&mut self, batch: &mut Batch, sides: &[u64], work: f64) -> Flow<Swept> {
        let mut pending = Pending {
            next: (volume(sides) > volume(&self.swept)).then(|| vec![0; sides.len()]),
            sides,
            done: self.swept.clone(),
        };
        let (started, work_before) = (Instant::now(), self.walker.env.work());
        let (mut wanted, mut balance, mut next_look) = (1, FAILURES_BORNE, 1 << 24);
        while pending.next.is_some() {
            pending.fill(batch, wanted, &self.table);
            let failures = self.settle(batch)?;
            balance += batch.size() as i64 - 2 * failures as i64;
            if balance < 0 {
                return Ok(Swept::Unsuited);
            }
            let fitting = OPTIONS_PER_BATCH * batch.size() / (batch.options() + 1);
            wanted = fitting.clamp(1, BLOCK.min(2 * wanted));
            let env = &mut self.walker.env;
            env.spend(POSITION_WORK * batch.size() as u64)?;
            let done = env.work() - work_before;
            if done > next_look && !env.budget().is_counted {
                next_look = 2 * done;
                let elapsed = started.elapsed();
                let foreseen = elapsed.as_secs_f64() * work / done as f64;
                if elapsed > TIME_TO_JUDGE_PACE && foreseen > 1.5 * env.budget().time.as_secs_f64()
                {
                    return Ok(Swept::TooSlow);
                }
            }
        }
        Ok(Swept::Whole)
    }

    /// Gives values to the positions of a batch, and counts those left without one.
    fn settle(&mut self, batch: &mut Batch) -> Flow<usize> {
        if batch.size() == 0 {
            return Ok(0);
        }
        batch.list_options(&self.table.sides, &mut self.walker.env)?;
        if batch.unlisted.is_empty() {
            return Ok(batch.settle(&mut self.table.cells, &mut self.marks));
        }
        let mut failures = 0;
        for row in 0..batch.size() {
            self.marks.begin();
            batch.mark(row, &self.table.cells, &mut self.marks);
            let is_sound = self.mark_unlisted(batch, row)?;
            match self.marks.finish().filter(|_| is_sound) {
                Some(value) => self.table.cells[batch.cell(row)] = value,
                None => failures += 1,
            }
        }
        Ok(failures)
    }

    /// Marks the moves that the batch could not list. False if the rule fails here.
    fn mark_unlisted(&mut self, batch: &Batch, row: usize) -> Flow<bool> {
        let OptionWalker { rule, env, options } = &mut self.walker;
        batch.move_to(row, env);
        self.missing.clear();
        let mut valuation = Valuation {
            table: &self.table,
            marks: &mut self.marks,
            missing: &mut self.missing,
        };
        let mut include = |options: &mut _, env: &mut _| {
            valuation.include(options, env)?;
            valuation.missing.is_empty().then_some(()).ok_or(Stop)
        };
        let mut moves = batch.unlisted.iter().map(|&index| &rule.code[index]);
        let walked = moves.try_for_each(|code| code.walk(options, env, &mut include));
        Ok(env.recover(walked)?.is_some())
    }
}
