//! One line for each sample, and a count.

use std::time::Duration;

use crate::base::{Error, ErrorKind, Result};
use crate::cli::command::Status;
use crate::io::Output;

const GREEN: u8 = 32;
const RED: u8 = 31;
const YELLOW: u8 = 33;

pub struct Failure {
    verdict: &'static str,
    details: String,
}

pub type Checked = std::result::Result<(), Failure>;

impl Failure {
    pub fn new(verdict: &'static str, details: impl ToString) -> Self {
        let details = details.to_string();
        Self { verdict, details }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new("ERROR", error)
    }
}

pub struct Report<'a, 'b> {
    output: &'a mut Output<'b>,
    passed: u64,
    failed: u64,
}

impl<'a, 'b> Report<'a, 'b> {
    pub fn new(output: &'a mut Output<'b>) -> Self {
        Self {
            output,
            passed: 0,
            failed: 0,
        }
    }

    pub fn add(&mut self, label: &str, time: Duration, checked: Checked) -> Result<()> {
        let (verdict, count) = match &checked {
            Ok(()) => (painted("ok", GREEN), &mut self.passed),
            Err(failure) => (painted(failure.verdict, RED), &mut self.failed),
        };
        *count += 1;
        let mut lines = format!("{verdict} {:>8.1} ms  {label}\n", time.as_secs_f64() * 1e3);
        if let Err(failure) = checked {
            lines.extend(failure.details.lines().map(|line| format!("    {line}\n")));
        }
        self.write(&lines)
    }

    pub fn skip(&mut self, label: &str, why: &str) -> Result<()> {
        let verdict = painted("skipped", YELLOW);
        self.write(&format!("{verdict} {:11}  {label}: {why}\n", ""))
    }

    pub fn finish(mut self) -> Result<Status> {
        self.write(&format!("{} passed, {} failed\n", self.passed, self.failed))?;
        Ok(if self.failed == 0 {
            Status::Done
        } else {
            Status::ComparisonFailed
        })
    }

    /// The exit status is a result too, so a closed pipe must not end the run as a success.
    fn write(&mut self, text: &str) -> Result<()> {
        let written = self.output.write(text.as_bytes());
        match written.and_then(|()| self.output.flush()) {
            Err(error) if error.kind() == ErrorKind::OutputClosed => Ok(()),
            result => result,
        }
    }
}

fn painted(verdict: &str, colour: u8) -> String {
    match Output::stdout_takes_colour() {
        true => format!("\x1b[{colour}m{verdict:<7}\x1b[0m"),
        false => format!("{verdict:<7}"),
    }
}
