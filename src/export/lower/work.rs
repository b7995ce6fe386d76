//! How much a program does at its limits, and the refusal of one that does too much.
//!
//! The estimate is hopeful: what has no stated limit counts once, and so does what a filter guards.

use super::{Lowering, Span, Stmt};
use crate::base::text::grouped;
use crate::base::{Error, Result};
use crate::problem::Limits;

/// Simple steps: a few seconds on a judge.
pub const MOST_STEPS: f64 = 3e9;
/// The items of one list or table: 256 MiB at most.
pub const MOST_ITEMS: f64 = 3.2e7;
/// A bound above this follows from the width of a number, unless a limit says as much.
const LARGEST_USUAL_LIMIT: i128 = 4_000_000_000_000_000_000;
/// The steps that any program may spend on each number that it reads.
const STEPS_PER_NUMBER: f64 = 100.0;

#[derive(Clone, Copy)]
pub enum Pass {
    /// At most so many passes.
    Loop(i128),
    /// The same, where each pass reads.
    Reading(i128),
    /// The calls of a function that are likely.
    Calls(f64),
    Filter,
}

#[derive(Clone)]
pub struct Work {
    /// What stands around the code being written, outermost first.
    passes: Vec<Pass>,
    /// The most numbers that one `read` takes from a whole input.
    input: f64,
    largest_stated: i128,
    /// Whether sums over the whole input are limited, so that it is like one largest case.
    has_totals: bool,
    /// Whether the code being written is a rule's, which is measured instead.
    pub is_measured: bool,
    /// The steps of such code, for one position.
    pub of_positions: f64,
    /// How often the function being written runs at most.
    pub runs: f64,
    /// The steps of all that has been written, at the limits.
    steps: f64,
    /// Why the program is too slow or too large, if it was written all the same.
    pub warning: Option<String>,
}

impl Work {
    pub fn new(limits: &Limits) -> Self {
        let largest = limits
            .bounds
            .values()
            .filter_map(|bounds| bounds.most)
            .max();
        Self {
            passes: Vec::new(),
            input: 0.0,
            largest_stated: match largest {
                None => 1 << 32,
                Some(..=LARGEST_USUAL_LIMIT) => LARGEST_USUAL_LIMIT,
                Some(_) => i128::MAX,
            },
            has_totals: limits.bounds.values().any(|bounds| bounds.total.is_some()),
            is_measured: false,
            of_positions: 0.0,
            runs: 1.0,
            steps: 0.0,
            warning: None,
        }
    }

    /// `bound`, if it follows from a limit.
    pub fn stated(&self, bound: i128) -> Option<f64> {
        (bound <= self.largest_stated).then_some(bound as f64)
    }

    /// A count that no limit gives is hoped to be 1.
    pub fn likely(&self, count: i128) -> f64 {
        self.stated(count)
            .filter(|_| count <= LARGEST_USUAL_LIMIT)
            .unwrap_or(1.0)
    }

    /// Counts the rest of the present block `passes` times.
    pub fn stand_in_loop(&mut self, passes: f64) {
        self.passes.push(Pass::Calls(passes));
    }

    pub fn depth(&self) -> usize {
        self.passes.len()
    }

    /// A certain bound on how often the present code runs, for each time at `depth`.
    pub fn most_passes(&self, depth: usize) -> i128 {
        let count = |pass: &Pass| match *pass {
            Pass::Loop(count) | Pass::Reading(count) => count,
            Pass::Calls(_) | Pass::Filter => 1,
        };
        self.passes[depth..]
            .iter()
            .map(count)
            .fold(1, |all, count| {
                all.saturating_mul(count).min(Span::I64.high)
            })
    }

    /// How often the present code runs at most, in all.
    pub fn most_runs(&self) -> f64 {
        self.runs * self.most_passes(0) as f64
    }

    pub fn likely_passes(&self, depth: usize) -> f64 {
        self.passes[depth..]
            .iter()
            .fold(1.0, |all, pass| match *pass {
                Pass::Reading(_) if self.has_totals => all,
                Pass::Loop(count) | Pass::Reading(count) => all * self.likely(count),
                Pass::Calls(count) => all * count,
                Pass::Filter => 1.0,
            })
    }

    pub fn read(&mut self, numbers: i128) {
        self.input = self.input.max(self.likely_passes(0) * self.likely(numbers));
    }

    /// A step is about a nanosecond of C++.
    pub fn steps(&self) -> f64 {
        self.steps + self.input
    }

    pub fn allows_steps(&self, steps: f64) -> bool {
        steps <= MOST_STEPS.max(self.input * STEPS_PER_NUMBER)
    }
}

impl Lowering<'_> {
    pub(super) fn repeated<T>(
        &mut self,
        pass: Pass,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Stmt>, T)> {
        self.enclosed(Some(pass), write)
    }

    pub(super) fn passing<T>(
        &mut self,
        pass: Option<Pass>,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let depth = self.work.depth();
        self.work.passes.extend(pass);
        let written = write(self);
        self.work.passes.truncate(depth);
        written
    }

    /// Runs `write` as if only the outermost `depth` loops and filters stood around it.
    pub(super) fn at_depth<T>(&mut self, depth: usize, write: impl FnOnce(&mut Self) -> T) -> T {
        let inner = self.work.passes.split_off(depth);
        let result = write(self);
        self.work.passes.extend(inner);
        result
    }

    /// Counts `steps` towards the whole.
    pub(super) fn afford(&mut self, at: usize, what: &str, steps: f64) -> Result<()> {
        if self.work.is_measured {
            self.work.of_positions += steps;
            return Ok(());
        }
        self.work.steps += steps;
        match self.work.allows_steps(steps) {
            true => Ok(()),
            false => self.pass_limits(at, format!("{what} would take about {steps:.0e} steps")),
        }
    }

    /// For code that takes `steps` each time that it runs.
    pub(super) fn afford_each(&mut self, at: usize, what: &str, steps: f64) -> Result<()> {
        self.afford(at, what, steps * self.work.likely_passes(0))
    }

    pub(super) fn afford_items(&mut self, at: usize, what: &str, items: f64) -> Result<()> {
        if items <= MOST_ITEMS.max(self.work.input) {
            return Ok(());
        }
        let items = grouped(items as u128);
        self.pass_limits(at, format!("{what} would hold {items} items"))
    }

    /// Refuses the export, unless it is forced.
    pub(super) fn pass_limits(&mut self, at: usize, why: String) -> Result<()> {
        if !self.is_forced {
            let hint = "lower the limits, or export it all the same with --force";
            return Err(self.locate(at, beyond_limits(&why).with_hint(hint)));
        }
        self.work.warning.get_or_insert(why);
        Ok(())
    }
}

pub fn beyond_limits(why: &str) -> Error {
    Error::limit(format!("no export can meet these limits: {why}"))
}
