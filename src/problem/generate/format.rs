//! A problem's inputs: how they are written and read, and which are valid.

use std::borrow::Borrow;
use std::rc::Rc;

use super::case::Case;
use super::plan::{Field, Plan, define};
use super::replay::Replay;
use super::smallest::Smallest;
use super::walk::Walker;
use super::{planner, read, rebuild, text};
use crate::base::{Budget, Error, Result};
use crate::io::{Output, Reader};
use crate::lang::eval::Env;
use crate::problem::{Problem, Step, Times};
use crate::solve::Framing;

#[derive(Clone)]
pub struct InputFormat<'p>(pub(super) Rc<Plan<'p>>);

impl<'p> InputFormat<'p> {
    pub fn new(problem: &'p Problem) -> Self {
        Self(Rc::new(planner::plan(problem)))
    }

    fn walker(&self) -> Walker<'p> {
        Walker::new(self.0.clone(), Budget::default())
    }

    pub fn problem(&self) -> &'p Problem {
        self.0.problem
    }

    pub(in crate::problem) fn fields(&self) -> Vec<&Field<'p>> {
        self.0.fields()
    }

    /// Whether the game may depend on the variable of a `repeat`.
    pub(in crate::problem) fn plays_in_a_loop(&self) -> bool {
        let problem = self.0.problem;
        Step::any(
            &problem.case,
            &|it| matches!(it, Step::Repeat(Times::Each(..), body) if Step::any(body, &|it| matches!(it, Step::Play))),
        )
    }

    /// A whole input, with its count or its terminator.
    pub fn write(&self, cases: &[impl Borrow<Case>], output: &mut Output) -> Result<()> {
        text::write(&self.0, cases, output)
    }

    pub fn text(&self, cases: &[impl Borrow<Case>]) -> String {
        text::collected(|output| self.write(cases, output))
    }

    /// Whether these cases make a valid input.
    pub fn check(&self, cases: &[impl Borrow<Case>]) -> Result<()> {
        let (problem, mut walker) = (self.0.problem, self.walker());
        check_count(problem, cases.len() as u64)?;
        for (case, number) in cases.iter().zip(1..) {
            let walked = walker.case(number, &mut Replay::of(case.borrow()));
            walked.map_err(|fault| fault.error(&self.0).in_case(number))?;
        }
        Ok(())
    }

    /// The cases of a valid input. An error has the place of the first fault.
    pub fn read(&self, reader: &mut Reader) -> Result<Vec<Case>> {
        read::cases(&mut self.walker(), reader)
    }

    /// A valid case from one that has lost items, rows, letters or passes, or whose numbers have
    /// changed. Lengths and lists are cut to agree, and numbers are brought within their limits.
    pub fn rebuilt(&self, edited: &Case) -> Option<Case> {
        rebuild::rebuilt(&mut self.walker(), edited)
    }

    pub fn most_cases(&self) -> u64 {
        most_cases(self.0.problem).unwrap_or(u64::MAX)
    }

    /// Every valid case, smallest first. It ends early where valid ones are too rare to find.
    pub fn smallest(&self) -> impl Iterator<Item = Case> + use<'p> {
        Smallest::new(self.walker())
    }
}

pub(super) fn most_cases(problem: &Problem) -> Option<u64> {
    match problem.framing {
        Framing::Once => Some(1),
        _ => problem.limits.cases,
    }
}

pub(super) fn least_cases(problem: &Problem) -> u64 {
    match problem.framing {
        Framing::Once => 1,
        _ => problem.limits.least_cases.unwrap_or(0),
    }
}

pub(super) fn check_count(problem: &Problem, count: u64) -> Result<()> {
    let limit = match (least_cases(problem), most_cases(problem)) {
        (least, _) if count < least => format!("at least {least}"),
        (_, Some(most)) if count > most => format!("at most {most}"),
        _ => return Ok(()),
    };
    Err(Error::new(format!(
        "the number of cases is {count}, but must be {limit}"
    )))
}

/// Plays cases. It keeps its tables from one to the next while the game's parameters stay the same.
pub struct Oracle<'p>(Walker<'p>);

impl<'p> Oracle<'p> {
    pub fn new(problem: &'p Problem, budget: Budget) -> Self {
        Self(Walker::new(InputFormat::new(problem).0, budget))
    }

    /// For each game that the case plays: 1, 0 or -1 as the first player wins, draws or loses, or
    /// the score.
    pub fn play(&mut self, case: &Case) -> Result<Vec<i64>> {
        self.0.results_of(case)
    }

    pub fn format(&self) -> InputFormat<'p> {
        InputFormat(self.0.plan.clone())
    }

    /// Validates `case`. Wherever it plays its game, `visit` has all that the game or `answer` uses.
    pub fn visit_games(&mut self, case: &Case, visit: &mut dyn FnMut(&mut Env)) -> Result<()> {
        self.0.visit_games(case, |walker| {
            redefine(walker).map(|()| visit(&mut walker.env))
        })
    }

    /// Works those `let`s out again, once a field has been changed through `env`.
    #[inline]
    pub fn redefine(&mut self) -> Result<()> {
        redefine(&mut self.0)
    }

    /// The fields of the last case played, and the `let`s that its game used.
    pub fn env(&mut self) -> &mut Env {
        &mut self.0.env
    }
}

#[inline]
fn redefine(walker: &mut Walker) -> Result<()> {
    define(&walker.plan.lets.for_game, &mut walker.env)?;
    define(&walker.plan.lets.for_answer, &mut walker.env)
}
