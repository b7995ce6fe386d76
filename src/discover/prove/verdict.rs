//! What becomes of a claim, and how a counterexample is made certain.

use super::claim::{Claim, Statement};
use super::domain::{Extent, bounds};
use super::induction::Assignment;
use super::logic::{Attempt, Automaton, Digits, Space, outside};
use super::{WORK, refusal};
use crate::base::text::joined;
use crate::base::{Error, Result};
use crate::discover::Of;

pub enum Verdict {
    /// For every position that the assumptions allow.
    Proved,
    False(Counterexample),
    /// Why neither is known, in one line.
    Unknown(Error),
}

/// Entries are Grundy values, or the first player's results.
#[derive(Debug, PartialEq, Eq)]
pub struct Counterexample {
    pub position: Vec<i64>,
    pub claimed: i64,
    pub actual: i128,
}

impl From<Result<Option<Counterexample>>> for Verdict {
    fn from(found: Result<Option<Counterexample>>) -> Self {
        found.map_or_else(Self::Unknown, |it| it.map_or(Self::Proved, Self::False))
    }
}

impl Claim<'_> {
    /// Holds it to a formula that some other theorem has proved.
    pub fn against(self, theorem: Claim) -> Verdict {
        let space = Space::new(Digits::Binary, self.coordinates());
        space.allow(WORK);
        let everywhere = space.truth(true);
        let truth = theorem.as_table(&everywhere);
        let found = truth.and_then(|truth| self.compare(&truth, &everywhere, &[]));
        found.map_err(refusal).into()
    }

    fn coordinates(self) -> usize {
        self.statement.formula.signature.coordinates.len()
    }

    /// Holds it to a table that is right on `domain`, which has every position that is `assumed`.
    pub(super) fn compare(
        self,
        truth: &Assignment,
        domain: &Automaton,
        assumed: &[Statement],
    ) -> Attempt<Option<Counterexample>> {
        let (truth, as_told) = match self.of {
            Of::Values => (truth.clone(), truth.clone()),
            Of::Outcomes | Of::Answer => {
                let outcomes = truth.outcomes()?;
                let blurred = outcomes.map(|it| self.blur(it))?;
                (
                    Assignment::Outcomes(outcomes),
                    Assignment::Outcomes(blurred),
                )
            }
        };
        let mut wrong = self.differences(&as_told, domain)?;
        // A formula that calls itself must be right wherever its calls may go.
        if !wrong.is_empty() && !self.recurs() {
            for bound in bounds(&domain.space, self.coordinates(), assumed, Extent::Narrow)? {
                wrong = wrong.and(&bound)?;
            }
        }
        let Some(position) = wrong.position(self.coordinates())? else {
            return Ok(None);
        };
        match self.confirm(&position, &truth, assumed)? {
            None if self.recurs() => outside("the formula calls itself"),
            None => outside("automata cannot follow one of its assumptions"),
            counterexample => Ok(counterexample),
        }
    }

    /// The counterexample, if the evaluator finds that the position is allowed, and that the claim
    /// differs there from `truth`.
    pub(super) fn confirm(
        self,
        position: &[i128],
        truth: &Assignment,
        assumed: &[Statement],
    ) -> Attempt<Option<Counterexample>> {
        let is_allowed = |position: &Vec<i64>| {
            (assumed.iter()).all(|it| it.at(position).is_ok_and(|value| value != 0))
        };
        let fitted: Option<Vec<i64>> = position.iter().map(|&it| it.try_into().ok()).collect();
        let (Some(actual), Some(position)) = (truth.at(position)?, fitted.filter(is_allowed))
        else {
            return Ok(None);
        };
        let Ok(claimed) = self.entry(&position) else {
            return outside(format!(
                "the formula fails at position {}",
                joined(position, ",")
            ));
        };
        Ok(
            (self.blur(actual) != claimed.into()).then_some(Counterexample {
                position,
                claimed,
                actual,
            }),
        )
    }
}
