//! Formulas on a rule's positions: what is claimed of them, what is assumed, and what becomes
//! of a claim.

use std::cmp::Ordering;

use super::domain::{Extent, bounds};
use super::induction::{Assignment, FEW_VALUES, Graph};
use super::logic::{Attempt, Automaton, Case, Digits, Space, Term, outside};
use super::translate::{Translator, is_digit_place};
use super::{WORK, refusal};
use crate::base::text::joined;
use crate::base::{Budget, Error, Outcome, Result};
use crate::discover::Of;
use crate::lang::Type;
use crate::lang::eval::{Evaluator, Value};
use crate::lang::simplify::Linear;
use crate::lang::tree::{Binary, Expr, Formula, Kind, Signature};

/// A formula whose coordinates are the rule's, with a value for each of its parameters.
#[derive(Clone)]
pub struct Statement {
    pub formula: Formula,
    pub arguments: Vec<Value>,
}

impl Statement {
    /// Of a formula that has no parameters.
    pub fn of(formula: &Formula) -> Self {
        let (formula, arguments) = (formula.clone(), Vec::new());
        Self { formula, arguments }
    }

    /// That a coordinate compares so with a number.
    pub fn bound(rule: &Signature, axis: usize, op: Binary, number: i64) -> Self {
        let coordinate = Expr::int(Kind::Variable(rule.coordinates[axis]), 0);
        let signature = Signature {
            parameters: Vec::new(),
            ..rule.clone()
        };
        let body = Expr::binary(op, coordinate, Expr::number(number, 0), 0);
        Self::of(&Formula { signature, body })
    }

    pub(super) fn translator(&self, domain: &Automaton) -> Translator {
        Translator::new(&self.formula.signature, &self.arguments, domain)
    }

    pub fn evaluator(&self) -> Evaluator {
        let mut evaluator = Evaluator::new(&self.formula, Budget::default());
        evaluator.bind(&self.arguments);
        evaluator
    }

    pub(super) fn at(&self, position: &[i64]) -> Result<i64> {
        self.evaluator().at(position)
    }

    /// The conditions that `and` joins in it.
    pub(super) fn conjuncts(self) -> Vec<Self> {
        let Kind::Binary(Binary::And, left, right) = &self.formula.body.kind else {
            return vec![self];
        };
        let sides = [left, right].into_iter().flat_map(|side| {
            let mut part = self.clone();
            part.formula.body = (**side).clone();
            part.conjuncts()
        });
        sides.collect()
    }
}

/// That a formula gives Grundy values; or outcomes, as a verdict or as a condition under which the
/// first player wins.
#[derive(Clone, Copy)]
pub struct Claim<'s> {
    pub statement: &'s Statement,
    pub of: Of,
}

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

/// A claim as automata.
pub(super) struct Claimed {
    pub table: Assignment,
    /// Where the formula may have no value.
    pub failures: Automaton,
}

impl Claim<'_> {
    /// Whether it cannot tell a draw from a loss.
    fn is_condition(self) -> bool {
        self.of != Of::Values && self.statement.formula.body.ty != Type::Outcome
    }

    pub(super) fn recurs(self) -> bool {
        self.statement.formula.body.recurs()
    }

    /// A true entry, as far as the claim speaks of it.
    fn blur(self, entry: i128) -> i128 {
        match self.is_condition() {
            true => Outcome::first_if(entry == 1).score().into(),
            false => entry,
        }
    }

    /// By the evaluator, and not by automata.
    fn entry(self, position: &[i64]) -> Result<i64> {
        let value = self.statement.at(position)?;
        Ok(match self.is_condition() {
            true => Outcome::first_if(value != 0).score(),
            false => value,
        })
    }

    fn entries(self, translator: &mut Translator) -> Attempt<Term> {
        let body = &self.statement.formula.body;
        match self.is_condition() {
            true => Ok(Term::Finite(
                translator.condition(body)?.map(|it| 2 * it - 1)?,
            )),
            false => translator.number(body),
        }
    }

    /// `are_added` is whether the values of an option's parts will have to be added.
    pub(super) fn translate(self, domain: &Automaton, are_added: bool) -> Attempt<Claimed> {
        let (space, body) = (&domain.space, &self.statement.formula.body);
        let mut translator = self.statement.translator(domain);
        let holds_powers = self.of == Of::Values && is_digit_place(body) && !are_added;
        let entries = match holds_powers {
            true => space
                .need(Digits::Binary)
                .and_then(|()| translator.power_of_two(body))?,
            false => self.entries(&mut translator)?,
        };
        let are_few = |it: &Automaton| it.outputs().iter().all(|it| (0..FEW_VALUES).contains(it));
        let table = match entries {
            Term::Finite(outcomes) if self.of != Of::Values => Assignment::Outcomes(outcomes),
            _ if self.of != Of::Values => return outside("it gives no verdict"),
            Term::Finite(values) if are_few(&values) && !holds_powers => {
                Assignment::FewValues(values)
            }
            values => {
                let track = space.new_track();
                Assignment::Values(Graph {
                    relation: translator.terms.equate(track, &values)?,
                    track,
                    holds_powers,
                })
            }
        };
        let failures = translator.failures;
        Ok(Claimed { table, failures })
    }

    /// For comparison only: its values may be too many for an induction.
    fn as_table(self, domain: &Automaton) -> Attempt<Assignment> {
        let mut translator = self.statement.translator(domain);
        let Claimed { table, failures } = match self.entries(&mut translator)? {
            Term::Finite(values) if self.of == Of::Values => Claimed {
                table: Assignment::FewValues(values),
                failures: translator.failures,
            },
            _ => self.translate(domain, false)?,
        };
        match failures.is_empty() {
            true => Ok(table),
            false => outside("the theorem's formula may fail"),
        }
    }

    /// The positions of `domain` at which it has no value, or not that of `truth`.
    fn differences(self, truth: &Assignment, domain: &Automaton) -> Attempt<Automaton> {
        let mut translator = self.statement.translator(domain);
        translator.recursion = match truth {
            Assignment::FewValues(values) => Some(values.clone()),
            Assignment::Outcomes(outcomes) if self.statement.formula.body.is_condition() => {
                Some(outcomes.select(|it| it == 1)?)
            }
            Assignment::Outcomes(_) | Assignment::Values(_) => None,
        };
        let claimed = match truth {
            Assignment::Values(graph) if graph.holds_powers => {
                translator.power_of_two(&self.statement.formula.body)?
            }
            _ => self.entries(&mut translator)?,
        };
        let truth = match truth {
            Assignment::Outcomes(entries) | Assignment::FewValues(entries) => {
                Term::Finite(entries.clone())
            }
            Assignment::Values(graph) => Term::Cases(vec![Case {
                when: graph.relation.clone(),
                value: Linear::unknown(graph.track),
            }]),
        };
        let agreed = translator
            .terms
            .compare(&claimed, Ordering::is_eq, &truth)?;
        domain.without(&agreed)?.or(&translator.failures)
    }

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
