//! Fills a box of a table in order, a batch of positions at a time. That is many times faster for
//! each position than a search, but a search visits only those that can be reached. So the search
//! goes first, and gives way once it has cost a share of what the sweep would.
//!
//! The box and its `order` are guessed (`plan`), but no answer rests on the guess: a cell is set only
//! once all its options are known. A position that fails, or leads to one not yet filled, stays
//! unknown. It may be unreachable, and if it is not, the search will come to it.
//!
//! A position is settled by the `mex` of its options, or by the `best` of them. `recurrence` puts
//! rules and formulas in the form that the second takes.

mod best;
mod choice;
mod filler;
mod mex;
mod order;
mod plan;
mod recurrence;

use std::rc::Rc;
use std::time::{Duration, Instant};

pub use filler::BestFiller;
pub use mex::Mex;
pub use order::Order;
pub use plan::Plan;
pub use recurrence::Recurrence;

use super::columns::{BLOCK, Batch};
use super::cost::POSITION_WORK;
use super::walk::MoveSet;
use crate::lang::eval::position_table::{Cell, PositionTable};
use crate::lang::eval::{Env, Flow};

/// The work of searching before a sweep is first considered.
pub const FIRST_ALLOWANCE: u64 = 1 << 14;
/// A batch is sized to hold about this many options, which fit the nearest caches.
const OPTIONS_PER_BATCH: usize = 8192;
/// A box in which more cells than this stay unknown is gone through again by the next sweep.
const FAILURES_BORNE: usize = 256;
/// After this long, the pace so far says whether the sweep can end within the budget.
const TIME_TO_JUDGE_PACE: Duration = Duration::from_millis(200);

/// A way to find the values of positions from those of their options.
pub trait Settle {
    type Cell: Cell;
    /// An innermost axis up to this long, such as the turn, gets a batch for each of its numbers.
    const MOST_LAYERS: u64;

    /// Takes the first row of each layer, then the second, and so on. Counts those left unknown.
    fn settle(
        &mut self,
        layers: &[Batch],
        table: &mut PositionTable<Self::Cell>,
        env: &mut Env,
    ) -> Flow<usize>;
}

#[derive(PartialEq, Eq)]
pub enum Swept {
    Whole,
    TooSlow,
}

/// The sweeps of one table, for one setting of the parameters.
pub struct Sweeper {
    moves: Rc<MoveSet>,
    layers: Vec<Batch>,
    /// The box that sweeps have filled.
    pub swept: Vec<u64>,
    /// The work of searching since the last sweep.
    pub searched: u64,
    /// How many times its usual share a search must do, after sweeps that were in vain.
    reluctance: f64,
}

impl Sweeper {
    pub fn new(moves: &Rc<MoveSet>) -> Self {
        Self {
            moves: moves.clone(),
            layers: Vec::new(),
            swept: vec![0; moves.coordinates.len()],
            searched: 0,
            reluctance: 1.0,
        }
    }

    /// How much searching there may be in all before the next look at a plan.
    pub fn allowance(&self, plan: Option<&Plan>) -> u64 {
        let due = plan.map_or(u64::MAX, |plan| (self.due(plan) + 1.0) as u64);
        due.min((4 * self.searched).max(FIRST_ALLOWANCE))
    }

    /// Sweeps for the sake of `start`. The table must be able to cover the plan's box.
    pub fn run<S: Settle>(
        &mut self,
        plan: &Plan,
        start: &[i64],
        settler: &mut S,
        table: &mut PositionTable<S::Cell>,
        env: &mut Env,
    ) -> Flow<Swept> {
        table.cover(&plan.sides);
        self.searched = 0;
        let (mut pace, mut wanted, mut failures) = (Pace::start(plan.work, env), 1, 0);
        for mut slab in plan.order.slabs(&plan.sides, &self.swept, S::MOST_LAYERS) {
            while self.layers.len() < slab.layers() {
                self.layers.push(Batch::new(&self.moves, env)?);
            }
            let (layers, mut first) = (&mut self.layers[..slab.layers()], 0);
            while first < slab.size {
                let size = slab.most_from(first).min(wanted);
                for (layer, batch) in layers.iter_mut().enumerate() {
                    slab.load(first, size, layer, &mut batch.positions);
                    batch.list_options(&table.sides, env)?;
                }
                failures += settler.settle(layers, table, env)?;
                first += size as u64;
                let options: usize = layers.iter().map(Batch::options).sum();
                wanted = (OPTIONS_PER_BATCH * size / (options + 1)).clamp(1, BLOCK.min(8 * wanted));
                env.spend(POSITION_WORK * (size * layers.len()) as u64)?;
                if pace.is_too_slow(env) {
                    return Ok(Swept::TooSlow);
                }
            }
        }
        if failures <= FAILURES_BORNE {
            self.swept.clone_from(&plan.sides);
        } else if !table.get(start).is_known() {
            self.reluctance *= 4.0;
        }
        Ok(Swept::Whole)
    }
}

/// Foresees the time of a whole sweep from its start.
struct Pace {
    started: Instant,
    work_before: u64,
    work_foreseen: f64,
    next_look: u64,
}

impl Pace {
    fn start(work_foreseen: f64, env: &Env) -> Self {
        Self {
            started: Instant::now(),
            work_before: env.work(),
            work_foreseen,
            next_look: 1 << 24,
        }
    }

    fn is_too_slow(&mut self, env: &Env) -> bool {
        let done = env.work() - self.work_before;
        if done <= self.next_look || env.budget().is_counted {
            return false;
        }
        self.next_look = 2 * done;
        let elapsed = self.started.elapsed();
        let foreseen = elapsed.as_secs_f64() * self.work_foreseen / done as f64;
        elapsed > TIME_TO_JUDGE_PACE && foreseen > 1.5 * env.budget().time.as_secs_f64()
    }
}
