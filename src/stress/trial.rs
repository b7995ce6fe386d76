//! One run of the program on one input.

use std::borrow::Borrow;
use std::io::Cursor;
use std::time::{Duration, Instant};

use super::program::{Allowance, Crash, Ending, Program};
use super::reference::{Basis, Reference, Source};
use crate::base::{Error, Result};
use crate::io::compare::{Leniency, first_difference};
use crate::problem::Mistake;
use crate::problem::generate::{Case, InputFormat};

/// In bytes: what a program may print beyond a few times the expected output.
const SPARE_OUTPUT: u64 = 1 << 20;
/// In bytes.
const LARGE_INPUT: usize = 2000;

pub struct Trial<'p> {
    pub format: InputFormat<'p>,
    pub reference: Reference,
    pub program: &'p Program,
    pub leniency: Leniency,
}

/// What a trial goes by.
#[derive(Clone, Copy)]
pub struct Terms {
    pub basis: Basis,
    pub time_limit: Duration,
}

pub enum Verdict {
    /// In so much time.
    Passed(Duration),
    Failed(Box<Failure>),
    /// The reference cannot answer.
    Unjudged(Error),
}

pub struct Failure {
    pub cases: Vec<Case>,
    pub input: String,
    pub expected: String,
    pub basis: Basis,
    pub fault: Fault,
    pub time: Duration,
}

pub enum Fault {
    Wrong { printed: String, mistake: Mistake },
    Flooded { printed: String },
    Crashed(Crash),
    TimedOut,
}

impl Failure {
    /// The index of the first case that was answered wrongly, if that is known.
    pub fn case(&self) -> Option<usize> {
        match &self.fault {
            Fault::Wrong { mistake, .. } => mistake.case.map(|number| number as usize - 1),
            _ => None,
        }
    }

    pub fn is_wrong_answer(&self) -> bool {
        matches!(self.fault, Fault::Wrong { .. })
    }

    /// A time-out on a large input, which no small one would show.
    pub fn is_slowness(&self) -> bool {
        self.is_time_out() && self.input.len() > LARGE_INPUT
    }

    pub fn is_time_out(&self) -> bool {
        matches!(self.fault, Fault::TimedOut)
    }
}

impl Trial<'_> {
    /// The program is never run on an input whose answer is not known.
    pub fn run(&mut self, cases: &[impl Borrow<Case>], terms: Terms) -> Result<Verdict> {
        let Some(Source { checker, time }) = self.reference.source(terms.basis) else {
            return Ok(Verdict::Unjudged(Error::limit("nothing can answer it")));
        };
        let input = self.format.text(cases);
        let source = || Box::new(Cursor::new(input.clone()));
        let expected = match checker.answer(source(), *time) {
            Ok(expected) => expected,
            Err(error) => return Ok(Verdict::Unjudged(error)),
        };
        let allowance = Allowance {
            time: terms.time_limit,
            output: 4 * expected.len() as u64 + SPARE_OUTPUT,
        };
        let started = Instant::now();
        let ending = self.program.run(input.as_bytes(), allowance)?;
        let time = started.elapsed();
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        let fault = match ending {
            Ending::Printed(printed) => {
                let printed = text(printed);
                if first_difference(&expected, &printed, self.leniency).is_none() {
                    return Ok(Verdict::Passed(time));
                }
                match checker.check(source(), &printed, self.leniency) {
                    Ok(Some(mistake)) => Fault::Wrong { printed, mistake },
                    Ok(None) => return Ok(Verdict::Passed(time)),
                    Err(error) => return Ok(Verdict::Unjudged(error)),
                }
            }
            Ending::Crashed(crash) if crash.never_started() => {
                let error = Error::new(format!("cannot run the program: {crash}"));
                return Err(error.with_hint(
                    "--run takes a command, as in --run ./a after `g++ -O2 a.cpp -o a`, or --run 'python3 a.py'",
                ));
            }
            Ending::Crashed(crash) => Fault::Crashed(crash),
            Ending::Flooded(printed) => Fault::Flooded {
                printed: text(printed),
            },
            Ending::TimedOut => Fault::TimedOut,
        };
        Ok(Verdict::Failed(Box::new(Failure {
            cases: cases.iter().map(|it| it.borrow().clone()).collect(),
            input,
            expected,
            basis: terms.basis,
            fault,
            time,
        })))
    }
}
