//! A problem whose parameters have values, and its expressions as statements about positions.

use std::collections::BTreeSet;

use super::Posed;
use crate::base::{Budget, Error, Result};
use crate::discover::prove::{Prover, Statement};
use crate::lang::Slot;
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::{Expr, Formula, Parameter, Signature};
use crate::problem::{asks_the_game, outer_slots};
use crate::rules::Play;

const WORK_FOR_A_LET: u64 = 10_000_000;

pub struct Setting<'s> {
    pub posed: &'s Posed<'s>,
    env: Env,
    /// The `let`s that could not be worked out.
    unset: BTreeSet<Slot>,
}

impl Posed<'_> {
    /// With these values for the varied fields.
    pub fn setting(&self, values: &[i64]) -> Setting<'_> {
        let budget = Budget::default().counted(WORK_FOR_A_LET);
        let mut env = Env::new(&self.problem.source, &self.scope, budget);
        self.varied
            .iter()
            .zip(values)
            .for_each(|(&slot, &value)| env.set_int(slot, value));
        let mut unset = BTreeSet::new();
        for (&slot, value) in self.lets.iter().filter(|it| self.is_known(*it.0)) {
            let is_ready =
                !asks_the_game(value) && !value.variables().any(|it| unset.contains(&it));
            match is_ready.then(|| Code::new(value).value(&mut env)) {
                Some(Ok(value)) => env.set(slot, value),
                _ => drop(unset.insert(slot)),
            }
        }
        Setting {
            posed: self,
            env,
            unset,
        }
    }
}

impl Setting<'_> {
    fn arguments(&self, signature: &Signature) -> Result<Vec<Value>> {
        let value = |slot| match self.unset.contains(&slot) {
            true => Err(Error::limit(format!(
                "{} has no value",
                self.posed.scope.name(slot)
            ))),
            false => Ok(self.env.get(slot)),
        };
        outer_slots(signature).map(value).collect()
    }

    /// A formula in the coordinates, whose parameters are the problem's variables.
    pub fn of_position(&self, formula: &Formula) -> Result<Statement> {
        let (arguments, formula) = (self.arguments(&formula.signature)?, formula.clone());
        Ok(Statement { formula, arguments })
    }

    /// An expression in the problem's variables.
    pub fn of_case(&self, expr: &Expr) -> Result<Statement> {
        let (posed, expr) = (self.posed, self.posed.written_out(expr));
        match posed.is_closed(&posed.coordinates, &expr) {
            true => self.statement(&posed.coordinates, &expr),
            false => Err(Error::limit(
                "the formula uses a field that is no coordinate",
            )),
        }
    }

    fn statement(&self, coordinates: &[Slot], body: &Expr) -> Result<Statement> {
        let mut free = body.inputs();
        free.retain(|it| !coordinates.contains(it));
        let parameter = |slot| Parameter {
            slot,
            outer: Some(slot),
            at: 0,
        };
        let signature = Signature {
            source: self.posed.problem.source.clone(),
            text: String::new(),
            scope: self.posed.scope.clone(),
            coordinates: coordinates.to_vec(),
            layout: self.posed.rule.signature.layout.clone(),
            parameters: free.into_iter().map(parameter).collect(),
        };
        self.of_position(&Formula {
            signature,
            body: body.clone(),
        })
    }

    pub fn assumptions(&self) -> Result<Vec<Statement>> {
        let conditions = self.posed.conditions.iter();
        conditions
            .map(|(names, it)| self.statement(names, it))
            .collect()
    }

    pub fn prover(&self, assumed: Vec<Statement>, work: u64) -> Result<Prover> {
        let rule = self.posed.rule;
        let arguments = self.arguments(&rule.signature)?;
        Ok(Prover::new(rule, &arguments, Play::Normal, assumed, work))
    }
}
