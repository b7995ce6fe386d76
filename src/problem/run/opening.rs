//! A game as one case of a problem poses it, to explain or to play.

use std::rc::Rc;

use super::machine::{Machine, Prepared};
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::games::model::{Case, PileCase, PileGame};
use crate::io::{Output, Reader};
use crate::problem::Problem;
use crate::rules::SearchedCase;
use crate::solve::{Answer, Words};

pub enum Opening {
    Piles(Rc<dyn PileGame>, Vec<u64>),
    Searched(SearchedCase),
    /// A game of the catalogue that is not played on piles.
    Other(Box<dyn Case>),
    /// The problem gives a formula, and no moves.
    Formula,
}

impl Opening {
    pub fn case(self) -> Option<Box<dyn Case>> {
        match self {
            Self::Piles(game, piles) => Some(PileCase::boxed(game, piles)),
            Self::Searched(case) => Some(Box::new(case)),
            Self::Other(case) => Some(case),
            Self::Formula => None,
        }
    }

    /// The verdict and a move, as `--move` prints them, and then the reasoning.
    pub fn explain(self) -> Result<Vec<String>> {
        let Some(case) = self.case() else {
            return Ok(vec!["The problem's formula gives this.".into()]);
        };
        let text = Answer::Explanation.with_moves(&*case, &Words::default())?;
        Ok(text.lines().map(String::from).collect())
    }
}

/// Looks on while a problem is run.
pub trait Watch {
    fn before_game(&mut self, opening: Result<Opening>) -> Result<()>;

    fn after_case(&mut self, _output: &mut Output) -> Result<()> {
        Ok(())
    }
}

fn run_watched(
    problem: &Problem,
    budget: Budget,
    reader: &mut Reader,
    watch: &mut dyn Watch,
) -> Result<()> {
    let mut prepared = Prepared::new(problem, budget);
    Machine::new(&mut prepared, reader, budget)
        .watched(watch)
        .cases(problem)
}

/// Answers every case, and under its output explains its games.
pub fn explain(problem: &Problem, budget: Budget, reader: &mut Reader) -> Result<()> {
    run_watched(problem, budget, reader, &mut Explanations(Vec::new()))
}

struct Explanations(Vec<String>);

impl Watch for Explanations {
    fn before_game(&mut self, opening: Result<Opening>) -> Result<()> {
        const MOST_LINES: usize = 1000;
        if self.0.len() > MOST_LINES {
            return Ok(());
        }
        match opening.and_then(Opening::explain) {
            // A formula may answer far past the reach of its rule.
            Err(error) if error.kind() == ErrorKind::Limit => {
                self.0
                    .push(format!("This is too large to explain: {error}"));
            }
            lines => self.0.extend(lines?),
        }
        if self.0.len() > MOST_LINES {
            self.0
                .push("Any later games of this case are left out.".into());
        }
        Ok(())
    }

    fn after_case(&mut self, output: &mut Output) -> Result<()> {
        (self.0.drain(..)).try_for_each(|line| writeln!(output, "  {line}"))
    }
}

/// The first game of an input, which is not solved.
pub fn opening(problem: &Problem, budget: Budget, reader: &mut Reader) -> Result<Opening> {
    let mut first = None;
    let ran = run_watched(problem, budget, reader, &mut first);
    first.ok_or_else(|| {
        ran.err()
            .unwrap_or_else(|| Error::new("this input has no game"))
    })
}

impl Watch for Option<Opening> {
    fn before_game(&mut self, opening: Result<Opening>) -> Result<()> {
        *self = Some(opening?);
        Err(Error::new("the run stops at the first game"))
    }
}
