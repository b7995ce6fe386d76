//! Holds someone's output to a problem, where `choose` lets any item be right.

use std::fmt;
use std::io::{self, Read};
use std::time::Duration;

use super::machine::{Machine, Prepared};
use super::opening::opening;
use super::text::Text;
use crate::base::{Budget, Error, Outcome, Result};
use crate::io::compare::{Comparison, Difference, Fork, Leniency};
use crate::io::{Output, Reader};
use crate::lang::eval::Env;
use crate::problem::Problem;

/// It keeps the game's tables from one input to the next.
pub struct Checker {
    problem: Problem,
    untrimmed: Problem,
    budget: Budget,
    prepared: Option<Prepared>,
}

pub struct Mistake {
    /// From 1. `None` where there is more after the last answer.
    pub case: Option<u64>,
    pub difference: Difference,
    /// How many items of a `choose` were tried at this place.
    choices: u64,
}

/// A check in progress. The machine stops at the first text that does not fit.
pub(super) struct Checking {
    pub comparison: Comparison,
    choices: u64,
}

impl Checker {
    pub fn new(problem: &Problem, budget: Budget) -> Self {
        Self {
            problem: problem.trimmed(),
            untrimmed: problem.clone(),
            budget,
            prepared: None,
        }
    }

    /// One right output. The budget is for each search, and `time` for them all.
    pub fn answer(&mut self, input: Box<dyn Read + Send>, time: Duration) -> Result<String> {
        let mut printed = Vec::new();
        let mut reader = Reader::new(input, Output::new(&mut printed));
        let mut prepared = self.take_prepared();
        let mut machine = Machine::new(&mut prepared, &mut reader, self.budget);
        machine.within(time).cases(&self.problem)?;
        self.prepared = Some(prepared);
        reader.output().flush()?;
        drop(reader);
        Ok(String::from_utf8_lossy(&printed).into_owned())
    }

    /// The first mistake in `output`. An error is no fault of the output.
    pub fn check(
        &mut self,
        input: Box<dyn Read + Send>,
        output: &str,
        leniency: Leniency,
    ) -> Result<Option<Mistake>> {
        let mut checking = Checking {
            comparison: Comparison::new(output, leniency),
            choices: 0,
        };
        let mut nowhere = io::sink();
        let mut reader = Reader::new(input, Output::new(&mut nowhere));
        let mut prepared = self.take_prepared();
        let mut machine = Machine::new(&mut prepared, &mut reader, self.budget);
        let ran = machine.checking(&mut checking).cases(&self.problem);
        let case = match ran {
            Ok(()) => None,
            Err(error) if checking.comparison.fits() => return Err(error),
            Err(stop) => stop.case(),
        };
        self.prepared = Some(prepared);
        Ok(checking.comparison.finish().map(|difference| Mistake {
            case,
            difference,
            choices: checking.choices,
        }))
    }

    /// The reasons for the first game of an input, if a moment's search finds them.
    pub fn explain(&mut self, input: Box<dyn Read + Send>) -> Result<Vec<String>> {
        const MOMENT: u64 = 1 << 27;
        let mut nowhere = io::sink();
        let mut reader = Reader::new(input, Output::new(&mut nowhere));
        opening(&self.untrimmed, self.budget.counted(MOMENT), &mut reader)?.explain()
    }

    /// It is put back only after a run without an error, which may have left its memory full.
    fn take_prepared(&mut self) -> Prepared {
        (self.prepared.take()).unwrap_or_else(|| Prepared::new(&self.problem, self.budget))
    }
}

impl Checking {
    pub fn expect(&mut self, text: &Text, outcome: Outcome, env: &mut Env) -> Result<()> {
        let mut output = Output::new(&mut self.comparison);
        text.write(outcome, env, &mut output)?;
        output.flush()?;
        self.stop_unless_it_fits(0)
    }

    pub fn join(&mut self, fork: Fork, choices: u64) -> Result<()> {
        self.comparison.join(fork);
        self.stop_unless_it_fits(choices)
    }

    fn stop_unless_it_fits(&mut self, choices: u64) -> Result<()> {
        self.choices = 0;
        if self.comparison.fits() {
            return Ok(());
        }
        self.choices = choices;
        Err(Error::new("the output differs"))
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(case) = self.case {
            write!(f, "case {case}, ")?;
        }
        write!(f, "{}", self.difference)?;
        if self.choices > 1 {
            write!(
                f,
                "\n  any of {} choices is right, and none fits",
                self.choices
            )?;
        }
        Ok(())
    }
}
