//! Sweeps the memo of a general search or of a formula, once that pays.

use super::best::Best;
use super::choice::{BestScore, BestVerdict, Choice};
use super::{FIRST_ALLOWANCE, Recurrence, Sweeper, Swept};
use crate::lang::eval::memo::{Filler, Store};
use crate::lang::eval::position_table::PositionTable;
use crate::lang::eval::{Env, Flow};

pub struct BestFiller {
    recurrence: Recurrence,
    sweeper: Sweeper,
    /// All the work done up to the last offer.
    work_before: Option<u64>,
}

impl BestFiller {
    pub fn boxed(recurrence: Recurrence) -> Box<dyn Filler> {
        Box::new(Self {
            sweeper: Sweeper::new(&recurrence.moves),
            recurrence,
            work_before: None,
        })
    }

    fn fill<C: Choice>(
        &mut self,
        table: &mut PositionTable<C::Cell>,
        start: &[i64],
        env: &mut Env,
    ) -> Flow<u64> {
        let sweeper = &mut self.sweeper;
        if sweeper.searched < FIRST_ALLOWANCE {
            return Ok(FIRST_ALLOWANCE - sweeper.searched);
        }
        match sweeper.plan(start, table, env) {
            Some(plan) if sweeper.due(&plan) <= sweeper.searched as f64 => {
                let best = &mut Best::<C>::new(&self.recurrence);
                Ok(match sweeper.run(&plan, start, best, table, env)? {
                    Swept::Whole => FIRST_ALLOWANCE,
                    Swept::TooSlow => u64::MAX,
                })
            }
            plan => Ok(sweeper
                .allowance(plan.as_ref())
                .saturating_sub(sweeper.searched)),
        }
    }
}

impl Filler for BestFiller {
    fn offer(&mut self, store: &mut Store, start: &[i64], env: &mut Env) -> Flow<u64> {
        self.sweeper.searched += self.work_before.map_or(0, |it| env.all_work() - it);
        let wait = match store {
            Store::Numbers(table) => self.fill::<BestScore>(table, start, env),
            Store::Verdicts(table) => self.fill::<BestVerdict>(table, start, env),
        };
        self.work_before = Some(env.all_work());
        wait
    }

    fn forget(&mut self) {
        (self.sweeper, self.work_before) = (Sweeper::new(&self.recurrence.moves), None);
    }
}
