//! A `value` or `wins` formula, and the fields that it or a rule takes as parameters.

use std::ops::RangeInclusive;

use crate::base::{Budget, Result};
use crate::lang::Slot;
use crate::lang::eval::{Env, Evaluator, Value};
use crate::lang::tree::Signature;
use crate::problem::{PileFormula, States, outer_slots};
use crate::rules::tabulating_evaluator;

pub struct Arguments {
    slots: Vec<Slot>,
    pub values: Vec<Value>,
}

impl Arguments {
    pub fn of(signature: &Signature) -> Self {
        Self {
            slots: outer_slots(signature).collect(),
            values: Vec::new(),
        }
    }

    /// Says whether any has changed.
    pub fn update(&mut self, env: &Env) -> bool {
        let fresh = self.slots.iter().map(|&slot| env.get(slot));
        let changed = !fresh.clone().eq(self.values.iter().cloned());
        if changed {
            self.values.clear();
            self.values.extend(fresh);
        }
        changed
    }
}

pub struct Stated {
    evaluator: Evaluator,
    arguments: Arguments,
    states: States,
    piles: RangeInclusive<i64>,
}

impl Stated {
    pub fn new(stated: &PileFormula, budget: Budget) -> Self {
        Self {
            evaluator: tabulating_evaluator(&stated.formula, budget),
            arguments: Arguments::of(&stated.formula.signature),
            states: stated.states,
            piles: stated.piles.clone().unwrap_or(0..=i64::MAX),
        }
    }

    pub fn prepare(&mut self, env: &Env) {
        if self.arguments.update(env) {
            self.evaluator.bind(&self.arguments.values);
        }
    }

    /// The value of `position`, if the formula answers for it. Under `wins` only whether that is 0
    /// means anything.
    #[inline]
    pub fn value(&mut self, position: &[i64]) -> Result<Option<u64>> {
        if !self.piles.contains(&position[0]) {
            return Ok(None);
        }
        let result = self.evaluator.at(position)?;
        match (self.states, u64::try_from(result)) {
            (States::Wins, _) => Ok(Some((result != 0).into())),
            (States::Value, Ok(value)) => Ok(Some(value)),
            (States::Value, Err(_)) => {
                let formula = self.evaluator.tree();
                let message = format!(
                    "this gives {result} for {}, and no Grundy value is negative",
                    formula.signature.layout.abridged(position)
                );
                Err(formula.signature.source.error(formula.body.at, message))
            }
        }
    }
}
