//! What `stress` tells its user.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::ladder::Shortfall;
use super::reference::Basis;
use super::trial::{Failure, Fault};
use crate::base::Error;
use crate::base::text::{counted, grouped, visible};

const SHOWN_LINES: usize = 24;
const SHOWN_COLUMNS: usize = 160;

/// What has passed.
#[derive(Default)]
pub struct Tally {
    pub inputs: u64,
    pub cases: u64,
    pub cases_by_formula: u64,
    pub slowest_run: Duration,
    pub time: Duration,
    /// Why no input at the limits has passed.
    pub shortfall: Option<Shortfall>,
    /// The first error of the problem itself on a valid input.
    pub fault: Option<Error>,
    /// An input on which the problem's formula differs from its rule.
    pub formula_refuted_by: Option<String>,
}

impl Tally {
    pub fn add(&mut self, cases: usize, basis: Basis, run: Duration) {
        self.inputs += 1;
        self.cases += cases as u64;
        self.cases_by_formula += if basis == Basis::Formula {
            cases as u64
        } else {
            0
        };
        self.slowest_run = self.slowest_run.max(run);
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (cases, inputs) = (counted(self.cases, "case"), counted(self.inputs, "input"));
        write!(f, "{cases} in {inputs}")
    }
}

pub struct Report {
    pub seed: u64,
    pub time_limit: Duration,
    pub tally: Tally,
    pub failure: Option<Failure>,
    /// Why the answer to the failing case is what it is.
    pub why: Vec<String>,
}

impl Report {
    pub fn failing_input(&self) -> Option<&str> {
        self.failure.as_ref().map(|failure| &*failure.input)
    }

    fn write_success(&self, f: &mut Formatter) -> fmt::Result {
        let (tally, seed) = (&self.tally, self.seed);
        let (time, slowest) = (tally.time.as_secs_f64(), tally.slowest_run.as_secs_f64());
        writeln!(
            f,
            "ok: {tally} passed in {time:.1} s, the slowest in {slowest:.2} s (--seed {seed})"
        )?;
        if tally.cases_by_formula > 0 {
            let cases = grouped(tally.cases_by_formula);
            writeln!(
                f,
                "For {cases} of them the reference was a formula, which is unproved."
            )?;
        }
        let why = match &tally.shortfall {
            None => return Ok(()),
            Some(Shortfall::OutOfTime) => "the time ran out first; --budget 60s tries for longer",
            Some(Shortfall::Unanswered) => {
                "the rule cannot be searched that far.\n\
                 A formula can answer there: `grundy find` looks for one, and --trust-pattern uses it"
            }
            Some(Shortfall::Unbuilt(why)) => why,
        };
        writeln!(f, "No input at the limits was tried, as {why}.")
    }

    fn write_failure(&self, failure: &Failure, f: &mut Formatter) -> fmt::Result {
        let verdict = match failure.fault {
            Fault::Wrong { .. } | Fault::Flooded { .. } => "WRONG",
            Fault::Crashed(_) => "CRASH",
            Fault::TimedOut => "TIMEOUT",
        };
        write_block(&format!("{verdict} on this input"), &failure.input, f)?;
        let expected = match failure.basis {
            Basis::Exact => "expected",
            Basis::Formula => "expected, by a formula, which is unproved",
        };
        write_block(expected, &failure.expected, f)?;
        match &failure.fault {
            Fault::Wrong { printed, mistake } => {
                write_block("found", printed, f)?;
                let is_plain =
                    |text: &str| text.trim_end().chars().all(|it| it.is_ascii_alphanumeric());
                let differs_in_case = printed.trim().eq_ignore_ascii_case(failure.expected.trim());
                if differs_in_case || !is_plain(printed) || !is_plain(&failure.expected) {
                    writeln!(f, "at {mistake}")?;
                }
            }
            Fault::Flooded { printed } => {
                write_block(
                    "found, before it was stopped for printing too much",
                    printed,
                    f,
                )?;
            }
            Fault::Crashed(crash) => write_block("it ended with", &crash.to_string(), f)?,
            Fault::TimedOut => {
                let seconds = self.time_limit.as_secs_f64();
                writeln!(
                    f,
                    "It was stopped after {seconds} s; --time-limit changes that."
                )?;
            }
        }
        if !self.why.is_empty() {
            writeln!(f, "why:")?;
            self.why.iter().try_for_each(|line| writeln!(f, "{line}"))?;
        }
        if is_clipped(&failure.input) {
            writeln!(f, "-o FILE saves the whole input.")?;
        }
        let passed = counted(self.tally.cases, "case");
        writeln!(f, "Found after {passed} had passed (--seed {}).", self.seed)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.failure {
            Some(failure) => self.write_failure(failure, f)?,
            None => self.write_success(f)?,
        }
        if let Some(input) = &self.tally.formula_refuted_by {
            write_block(
                "The formula was set aside, as it differs from the rule on",
                input,
                f,
            )?;
        }
        if let Some(error) = &self.tally.fault {
            writeln!(
                f,
                "Some valid inputs were left out, as the problem fails on them: {error}"
            )?;
        }
        Ok(())
    }
}

fn is_clipped(text: &str) -> bool {
    text.lines().count() > SHOWN_LINES || text.lines().any(|line| line.len() > SHOWN_COLUMNS)
}

fn write_block(heading: &str, text: &str, f: &mut Formatter) -> fmt::Result {
    if text.trim().is_empty() {
        return writeln!(f, "{heading}: nothing");
    }
    writeln!(f, "{heading}:")?;
    for line in text.lines().take(SHOWN_LINES) {
        let shown: String = line.chars().take(SHOWN_COLUMNS).collect();
        let dots = if shown.len() < line.len() { "..." } else { "" };
        writeln!(f, "  {}{dots}", visible(&shown))?;
    }
    match text.lines().count().saturating_sub(SHOWN_LINES) {
        0 => Ok(()),
        more => writeln!(f, "  ... and {}", counted(more as u64, "more line")),
    }
}
