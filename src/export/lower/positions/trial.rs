//! Measures a search that no bound makes small, by running it on the largest input.

use std::rc::Rc;

use super::super::Lowering;
use super::super::recurrence::Recurrence;
use crate::base::{Budget, ErrorKind, Result, work_done};
use crate::problem::generate::{Case, Generator, Oracle};

/// The work of `solve` that an export is trusted to do within a judge's time.
const MOST_WORK: u64 = 3_000_000_000;
const MOST_MEMORY: u64 = 512 << 20;
/// After this much work and this many cases, the rest are taken to be like them.
const SAMPLED_WORK: u64 = 200_000_000;
const SAMPLED_CASES: usize = 4;
const INPUTS: u64 = 4;

impl Lowering<'_> {
    /// Gives its steps, where those are known.
    pub(super) fn afford_by_trial(&mut self, at: usize, asked: &Recurrence) -> Result<Option<f64>> {
        self.note("Cost: the moves of each position that play can reach.".into());
        if !self.has_limit(asked) {
            self.lacks_limit = true;
            return Ok(None);
        }
        match self.work_at_the_limits() {
            Some(0.0) => Ok(None),
            Some(steps) => self.afford(at, "this search", steps).map(|()| Some(steps)),
            None => self.pass_on_search("too many positions can be reached".into()),
        }
    }

    /// It is 0 where no input can be made or played, and nothing where one is past the budget.
    fn work_at_the_limits(&self) -> Option<f64> {
        let mut most: f64 = 0.0;
        // A game may end at once by luck, so a cheap input is followed by another.
        for seed in 1..=INPUTS {
            if most < SAMPLED_WORK as f64 / INPUTS as f64 {
                most = most.max(self.work_on(&self.largest_input(seed))?);
            }
        }
        Some(most)
    }

    /// An `assume` that random cases meet only when they are small is given up, with those after it.
    fn largest_input(&self, seed: u64) -> Vec<Rc<Case>> {
        let assuming = |count: usize| {
            let mut problem = self.written.clone();
            problem.limits.assumptions.truncate(count);
            Generator::new(&problem, seed)
                .heaviest()
                .unwrap_or_default()
        };
        let largest = |cases: &[Rc<Case>]| cases.iter().map(|it| it.size()).max().unwrap_or(0);
        let (free, counts) = (assuming(0), 1..=self.written.limits.assumptions.len());
        let mut bound = counts.rev().map(assuming);
        bound
            .find(|it| 4 * largest(it) > largest(&free))
            .unwrap_or(free)
    }

    fn work_on(&self, cases: &[Rc<Case>]) -> Option<f64> {
        if cases.is_empty() {
            return Some(0.0);
        }
        let mut problem = self.written.clone();
        problem.limits.assumptions.clear();
        let budget = Budget {
            memory: MOST_MEMORY.min(self.budget.memory),
            ..self
                .budget
                .counted(MOST_WORK.min(self.budget.time.as_nanos() as u64))
        };
        let (mut oracle, start, mut totals) =
            (Oracle::new(&problem, budget), work_done(), Vec::new());
        for case in cases {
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
