//! Finds the values of a rule's positions, by a table or by a search.
//!
//! A table is many times faster for each position, but a search visits only those that can be
//! reached. So the search goes first, and gives way once it has cost, or is bound to cost, a share
//! of what the table would.

pub(super) mod marks;
pub(super) mod search;
mod sweep;
pub(super) mod table;

use super::Play;
use super::columns::Batch;
use super::cost::{self, Hopeless, hopeless};
use super::walk::OptionWalker;
use crate::base::{Error, Result};
use crate::lang::eval::position_table::cover;
use crate::lang::eval::{Flow, Stop, written};
use marks::Marks;
use sweep::Swept;
use table::{GrundyTable, UNKNOWN};

/// The work of searching before a table is first considered.
const FIRST_ALLOWANCE: u64 = 1 << 16;
/// The search may do one part in this many of a table's work.
const SEARCH_SHARE: f64 = 32.0;
/// The work of searching before asking whether there is any hope.
const WORK_BEFORE_DOUBT: u64 = 1 << 22;
/// No sweep does more work than this in a nanosecond.
const FASTEST_PACE: f64 = 6.0;

pub struct Solver {
    pub walker: OptionWalker,
    pub table: GrundyTable,
    marks: Marks,
    /// The box that sweeps have been through.
    swept: Vec<u64>,
    /// The box of the positions asked for.
    asked: Vec<u64>,
    suits_sweeps: bool,
    batch: Option<Batch>,
    /// The work of searching since the last sweep, and how much there may be before the next look.
    searched: u64,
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
            walker,
            table: GrundyTable::new(coordinates),
            marks: Marks::new((play == Play::Misere).into()),
            swept: vec![0; coordinates],
            asked: vec![0; coordinates],
            suits_sweeps: true,
            batch: None,
            searched: 0,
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
        self.walker.env.restart_clock();
        let mut sides = self.swept.clone();
        cover(&mut sides, corner);
        if !self.suits_sweeps || sides == self.swept {
            return Ok(());
        }
        let swept = match self.sweep_work(&sides) {
            Some(work) => self.run_sweep(&sides, work),
            None => Ok(Swept::TooSlow),
        };
        match swept.map_err(|Stop| self.walker.env.take_error())? {
            Swept::TooSlow => Err(refusal(Hopeless::TooLarge, corner)),
            Swept::Whole | Swept::Unsuited => Ok(()),
        }
    }

    /// Whether a sweep finds the value of every position in a box. If so, the rule fails nowhere in
    /// it, and each option lies in it and comes earlier in row order.
    pub fn sweeps_whole(mut self, sides: &[u64]) -> bool {
        let swept = self.sweep_work(sides).map(|work| self.sweep(sides, work));
        let is_known = |cell: &u32| cell & UNKNOWN == 0;
        matches!(swept, Some(Ok(Swept::Whole))) && self.table.cells.iter().all(is_known)
    }

    fn find(&mut self, position: &[i64]) -> Result<u32> {
        self.walker.env.restart_clock();
        cover(&mut self.asked, position);
        let found = self.settle_position(position);
        self.walker.env.pause_after(u64::MAX);
        self.abandon_search();
        found.map_err(|Stop| self.walker.env.take_error())?;
        Ok(self.table.get(position))
    }

    fn settle_position(&mut self, position: &[i64]) -> Flow {
        if let ([pile], [swept]) = (position, &self.swept[..])
            && (*swept..swept + swept / 8).contains(&(*pile as u64))
            && self.suits_sweeps
        {
            let sides = [*pile as u64 + 1];
            // Close to the table, a few piles are not worth the cost of an estimate.
            let is_near = sides[0] - swept <= 64 && self.can_cover(&sides);
            if let Some(work) = if is_near {
                Some(0.0)
            } else {
                self.sweep_work(&sides)
            } {
                self.run_sweep(&sides, work)?;
            }
        }
        self.stack.extend(position);
        let mut stint = self
            .allowance
            .saturating_sub(self.searched)
            .min(WORK_BEFORE_DOUBT);
        let (mut may_sweep, mut has_hope) = (true, false);
        while !self.search_for(stint)? {
            let plan = if may_sweep { self.plan(position) } else { None };
            self.allowance = (4 * self.searched).max(FIRST_ALLOWANCE);
            let table_work = plan.as_ref().map_or(f64::INFINITY, |(_, work)| *work);
            let mut doubt = None;
            if !has_hope && self.walker.env.work() >= WORK_BEFORE_DOUBT {
                let most = self.walker.env.budget().time.as_nanos() as f64;
                doubt = hopeless(
                    &mut self.walker,
                    position,
                    most.min(table_work / SEARCH_SHARE),
                );
                has_hope = doubt.is_none();
            }
            let has_had_share = table_work <= SEARCH_SHARE * self.searched as f64;
            match (plan, doubt) {
                (Some((sides, work)), doubt) if has_had_share || doubt.is_some() => {
                    self.abandon_search();
                    may_sweep = self.run_sweep(&sides, work)? == Swept::Whole;
                    self.stack.extend(position);
                }
                (_, Some(reason)) => return Err(self.walker.env.stop(refusal(reason, position))),
                _ => self.allowance = self.allowance.min((table_work / SEARCH_SHARE + 1.0) as u64),
            }
            stint = self.allowance.saturating_sub(self.searched);
        }
        Ok(())
    }

    /// Searches for about `work`, and says whether that was enough.
    fn search_for(&mut self, work: u64) -> Flow<bool> {
        let before = self.walker.env.work();
        self.walker.env.pause_after(work);
        let outcome = self.search();
        let env = &mut self.walker.env;
        env.pause_after(u64::MAX);
        self.searched += env.work() - before;
        match env.failure() {
            Some(error) => Err(env.stop(error)),
            None => Ok(outcome.is_ok()),
        }
    }

    /// A box worth sweeping for `position`, and the work of that.
    fn plan(&mut self, position: &[i64]) -> Option<(Vec<u64>, f64)> {
        let mut least = self.swept.clone();
        cover(&mut least, position);
        // With several coordinates, one box for all the positions so far saves many small steps.
        let widest = self.asked.iter().zip(&least).map(|(&a, &b)| a.max(b));
        let widest = if least.len() > 1 {
            widest.collect()
        } else {
            least.clone()
        };
        let mut boxes = vec![widest, least];
        boxes.dedup();
        boxes.retain(|sides| self.suits_sweeps && *sides != self.swept);
        let with_work = |sides: Vec<u64>| self.sweep_work(&sides).map(|work| (sides, work));
        boxes.into_iter().find_map(with_work)
    }

    fn can_cover(&self, sides: &[u64]) -> bool {
        self.table.can_cover(sides, self.walker.env.budget().memory)
    }

    /// The work of sweeping a box larger than the one swept, unless that is past the budget.
    fn sweep_work(&mut self, sides: &[u64]) -> Option<f64> {
        if !self.can_cover(sides) {
            return None;
        }
        let work = cost::of_box(&mut self.walker, sides, &self.swept).work;
        let most = FASTEST_PACE * self.walker.env.budget().time.as_nanos() as f64;
        (work <= most).then_some(work)
    }

    fn run_sweep(&mut self, sides: &[u64], work: f64) -> Flow<Swept> {
        let swept = self.sweep(sides, work)?;
        self.suits_sweeps = swept != Swept::Unsuited;
        (self.searched, self.allowance) = (0, FIRST_ALLOWANCE);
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
