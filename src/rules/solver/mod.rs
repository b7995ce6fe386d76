//! Finds the Grundy values of a tabular rule's positions, by a `search` that gives way to a sweep.

pub(super) mod marks;
pub(super) mod search;
pub(super) mod table;

use super::Play;
use super::columns::BLOCK;
use super::cost::{Hopeless, hopeless};
use super::sweep::{FIRST_ALLOWANCE, Mex, Order, Plan, Sweeper, Swept};
use super::walk::OptionWalker;
use crate::base::{Error, Result};
use crate::lang::eval::position_table::{Cell, cover, volume};
use crate::lang::eval::{Flow, Stop, written};
use marks::Marks;
use table::{GrundyTable, UNKNOWN};

/// The work of searching before asking whether there is any hope.
const WORK_BEFORE_DOUBT: u64 = 1 << 22;
/// So few piles past the table are not worth the cost of an estimate.
const NEAR: u64 = 64;

pub struct Solver {
    pub walker: OptionWalker,
    pub table: GrundyTable,
    marks: Marks,
    sweeper: Sweeper,
    /// Whether the last sweep went up one row, so that it is likely to be able to go on.
    grows_in_a_row: bool,
    /// How much searching there may be since the last sweep, before the next look at a plan.
    allowance: u64,
    stack: Vec<i64>,
    missing: Vec<i64>,
    order: Vec<(u64, usize)>,
}

impl Solver {
    /// In misère play a position with no options is worth 1. A value then still says who wins a
    /// lone pile, but says nothing about sums.
    pub fn new(walker: OptionWalker, play: Play) -> Self {
        let coordinates = walker.rule.coordinates();
        Self {
            sweeper: Sweeper::new(&walker.rule.moves),
            walker,
            table: GrundyTable::new(coordinates),
            marks: Marks::new((play == Play::Misere).into()),
            grows_in_a_row: false,
            allowance: FIRST_ALLOWANCE,
            stack: Vec::new(),
            missing: Vec::new(),
            order: Vec::new(),
        }
    }

    /// Afterwards the table knows every position that this one leads to.
    #[inline]
    pub fn value(&mut self, position: &[i64]) -> Result<u32> {
        match self.table.get(position) {
            UNKNOWN => self.find(position),
            value => Ok(value),
        }
    }

    /// Fills the box from the origin to `corner`, where the rule suits a table.
    pub fn tabulate(&mut self, corner: &[i64]) -> Result<()> {
        let (sweeper, env) = (&self.sweeper, &mut self.walker.env);
        env.restart_clock();
        let mut sides = sweeper.swept.clone();
        cover(&mut sides, corner);
        if sides == sweeper.swept {
            return Ok(());
        }
        let too_large = || refusal(Hopeless::TooLarge, corner);
        let work = (sweeper.work_of(&sides, &self.table, env)).ok_or_else(too_large)?;
        let Some(order) = sweeper.order_for(&sides, corner, env) else {
            return Ok(());
        };
        let swept = self.sweep(&Plan { sides, order, work }, corner);
        match swept.map_err(|Stop| self.walker.env.take_error())? {
            Swept::TooSlow => Err(too_large()),
            Swept::Whole => Ok(()),
        }
    }

    /// Whether a sweep finds the value of every position in a box. If so, the rule fails nowhere in
    /// it, and each option lies in it and comes earlier in row order.
    pub fn sweeps_whole(mut self, sides: &[u64]) -> bool {
        let Some(work) = (self.sweeper).work_of(sides, &self.table, &mut self.walker.env) else {
            return false;
        };
        let (origin, order) = (vec![0; sides.len()], Order::by_rows(sides.len()));
        let (cells, sides) = (volume(sides), sides.to_vec());
        let swept = self.sweep(&Plan { sides, order, work }, &origin);
        let known = self.table.cells.iter().filter(|it| it.is_known());
        matches!(swept, Ok(Swept::Whole)) && known.count() as u64 == cells
    }

    fn find(&mut self, position: &[i64]) -> Result<u32> {
        self.walker.env.restart_clock();
        let found = self.settle_position(position);
        self.walker.env.pause_after(u64::MAX);
        self.abandon_search();
        found.map_err(|Stop| self.walker.env.take_error())?;
        Ok(self.table.get(position))
    }

    fn settle_position(&mut self, position: &[i64]) -> Flow {
        if let Some(plan) = self.extension_to(position) {
            self.sweep(&plan, position)?;
        }
        self.stack.extend(position);
        let (mut may_sweep, mut has_hope, mut longest) = (true, false, WORK_BEFORE_DOUBT);
        while !self.search_for(
            self.allowance
                .saturating_sub(self.sweeper.searched)
                .min(longest),
        )? {
            let env = &mut self.walker.env;
            let plan = may_sweep.then(|| self.sweeper.plan(position, &self.table, env));
            let plan = plan.flatten();
            let due = plan
                .as_ref()
                .map_or(f64::INFINITY, |it| self.sweeper.due(it));
            (self.allowance, longest) = (self.sweeper.allowance(plan.as_ref()), u64::MAX);
            let mut doubt = None;
            if !has_hope && env.work() >= WORK_BEFORE_DOUBT {
                let most = due.min(env.budget().time.as_nanos() as f64);
                doubt = hopeless(&mut self.walker, position, most);
                has_hope = doubt.is_none();
            }
            match (plan, doubt) {
                (Some(plan), doubt) if due <= self.sweeper.searched as f64 || doubt.is_some() => {
                    self.abandon_search();
                    may_sweep = self.sweep(&plan, position)? == Swept::Whole && doubt.is_none();
                    self.stack.extend(position);
                }
                (_, Some(reason)) => return Err(self.walker.env.stop(refusal(reason, position))),
                _ => {}
            }
        }
        Ok(())
    }

    /// A pile a little past a table of one row is swept to with no search.
    fn extension_to(&mut self, position: &[i64]) -> Option<Plan> {
        let (swept, env) = (self.sweeper.swept[0], &mut self.walker.env);
        let gap = (position[0] as u64).checked_sub(swept)?;
        (self.grows_in_a_row && gap < swept / 8).then_some(())?;
        // Piles that are asked for in turn then share a sweep.
        let ahead = (swept / NEAR).min(BLOCK as u64);
        let (sides, order) = (vec![swept + ahead.max(gap + 1)], Order::by_rows(1));
        let work = match gap < NEAR && self.table.can_cover(&sides, env.budget().memory) {
            true => 0.0,
            false => self.sweeper.work_of(&sides, &self.table, env)?,
        };
        Some(Plan { sides, order, work })
    }

    /// Searches for about `work`, and says whether that was enough.
    fn search_for(&mut self, work: u64) -> Flow<bool> {
        let before = self.walker.env.work();
        self.walker.env.pause_after(work);
        let outcome = self.search();
        let env = &mut self.walker.env;
        env.pause_after(u64::MAX);
        self.sweeper.searched += env.work() - before;
        match env.failure() {
            Some(error) => Err(env.stop(error)),
            None => Ok(outcome.is_ok()),
        }
    }

    fn sweep(&mut self, plan: &Plan, start: &[i64]) -> Flow<Swept> {
        let (moves, marks) = (&*self.walker.rule.moves, &mut self.marks);
        let (mex, env) = (&mut Mex { moves, marks }, &mut self.walker.env);
        let swept = self.sweeper.run(plan, start, mex, &mut self.table, env)?;
        self.grows_in_a_row = plan.order == Order::by_rows(1) && self.table.get(start).is_known();
        self.allowance = FIRST_ALLOWANCE;
        Ok(swept)
    }
}

fn refusal(reason: Hopeless, position: &[i64]) -> Error {
    let position = written(position);
    Error::limit(match reason {
        Hopeless::TooLarge => format!(
            "position {position} leads to too many others for a table or a search within the \
             budget (--budget raises it)"
        ),
        Hopeless::KeepsGrowing => format!(
            "the positions after {position} keep growing, past what the budget holds (--budget \
             raises it); a filter such as \"if n < N\" ends them"
        ),
    })
}
