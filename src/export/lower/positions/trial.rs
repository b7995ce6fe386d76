//! Measures a search that no bound makes small, by running it on the largest input.

use super::super::Lowering;
use super::super::recurrence::Recurrence;
use crate::base::{Budget, ErrorKind, Result, work_done};
use crate::problem::generate::{Generator, Oracle, Size};

/// The work of `solve` that an export is trusted to do within a judge's time.
const MOST_WORK: u64 = 3_000_000_000;
const MOST_MEMORY: u64 = 512 << 20;
/// After this much work and this many cases, the rest are taken to be like them.
const SAMPLED_WORK: u64 = 200_000_000;
const SAMPLED_CASES: usize = 4;
/// What choosing a case may spend on playing it.
const WORK_TO_CHOOSE: u64 = 10_000;

impl Lowering<'_> {
    pub(super) fn afford_by_trial(&mut self, at: usize, asked: &Recurrence) -> Result<()> {
        let cost = "Cost: the moves of each position that play can reach";
        if asked.magnitudes().any(|it| self.work.stated(it).is_none()) {
            self.lacks_limit = true;
            self.note(format!("{cost}."));
            return Ok(());
        }
        match self.work_at_the_limits() {
            Some(0.0) => self.note(format!("{cost}.")),
            Some(steps) => {
                self.note(format!(
                    "{cost}: about {steps:.0e} steps on a generated input at the limits."
                ));
                return self.afford(at, "this search", steps);
            }
            None => {
                let why = "too many positions can be reached; \"grundy find\" looks for a formula";
                return self.pass_limits(at, why.into());
            }
        }
        Ok(())
    }

    /// It is 0 where no input can be made or played, and nothing where one is past the budget.
    fn work_at_the_limits(&self) -> Option<f64> {
        let choosing = self.budget.counted(WORK_TO_CHOOSE);
        let Ok(mut cases) = Generator::within(self.written, 1, choosing).input(Size::Max) else {
            return Some(0.0);
        };
        if self.problem.limits.cases.is_none() {
            cases.truncate(1);
        }
        let budget = Budget {
            memory: MOST_MEMORY.min(self.budget.memory),
            ..self
                .budget
                .counted(MOST_WORK.min(self.budget.time.as_nanos() as u64))
        };
        let (mut oracle, start, mut totals) =
            (Oracle::new(self.written, budget), work_done(), Vec::new());
        for case in &cases {
            if oracle
                .play(case)
                .is_err_and(|error| error.kind() == ErrorKind::Limit)
            {
                return None;
            }
            let done = work_done() - start;
            totals.push(done as f64);
            if done > MOST_WORK || done > SAMPLED_WORK && totals.len() >= SAMPLED_CASES {
                break;
            }
        }
        // Later cases may find most of their positions known, so only those stand for the rest.
        let (done, later) = (*totals.last()?, totals.len() / 2);
        let each = (done - totals[totals.len() - 1 - later]) / later.max(1) as f64;
        Some(done + each * (cases.len() - totals.len()) as f64)
    }
}
