//! The values of a rule's parameters at which its cost is measured.

use super::super::recurrence::Recurrence;
use super::super::{Lowering, Type};
use crate::lang::Slot;
use crate::lang::eval::Value;
use crate::lang::tree::{Formula, Signature};
use crate::problem::generate::{Generator, Oracle, Scale, Size};
use crate::problem::{Step, outer_slots};
use crate::rules::Estimator;

/// What stands for a number or a length that has no limit.
const UNSTATED: i128 = 10;
/// What drawing a case may spend on playing it.
const WORK_TO_DRAW: u64 = 10_000;

impl<'a> Lowering<'a> {
    /// There are none for a rule that is not tabular.
    pub(super) fn estimators_of_rule(&self, asked: &Recurrence) -> Vec<Estimator<'a>> {
        self.tabular.map_or(Vec::new(), |rule| {
            let tried = self
                .arguments_to_try(&rule.tree().signature, asked)
                .into_iter();
            tried
                .map(|arguments| Estimator::of_rule(rule, arguments))
                .collect()
        })
    }

    pub(super) fn estimators_of_formula(
        &self,
        formula: &'a Formula,
        asked: &Recurrence,
    ) -> Vec<Estimator<'a>> {
        if !formula.signature.layout.is_fixed()
            || !super::super::recurrence::is_recursive(&formula.body)
        {
            return Vec::new();
        }
        let tried = self.arguments_to_try(&formula.signature, asked).into_iter();
        tried
            .map(|arguments| Estimator::of_formula(formula, arguments))
            .collect()
    }

    /// Every parameter as large as it may be, and then each number small in turn, unless the
    /// positions would be small with it.
    fn arguments_to_try(&self, signature: &Signature, asked: &Recurrence) -> Vec<Vec<Value>> {
        let slots = Vec::from_iter(outer_slots(signature));
        let largest = |&slot: &Slot| match (self.constants.get(&slot), asked.given(slot)) {
            (Some(constant), _) => Some(constant.clone()),
            (None, number) if number.ty == Type::I64 => {
                let high = self.work.stated(number.span.high).map(|_| number.span.high);
                Some(Value::Int(
                    high.unwrap_or(number.span.low.max(UNSTATED)) as i64
                ))
            }
            (None, list) => {
                let mut sizes = list.lengths.iter().chain([&list.span.high]);
                self.drawn(slot, sizes.all(|&size| self.work.stated(size).is_some()))
            }
        };
        let Some(largest) = slots.iter().map(largest).collect::<Option<Vec<Value>>>() else {
            return Vec::new();
        };
        let mut all = vec![largest.clone()];
        for (index, &slot) in slots.iter().enumerate() {
            let is_read = |step: &Step| matches!(step, Step::Read(read, _) if *read == slot);
            if let Value::Int(high) = largest[index]
                && Step::any(&self.problem.case, &is_read)
                && !asked.is_bounded_by(slot)
            {
                let low = asked.given(slot).span.low.max(-i128::from(high)) as i64;
                for small in (low..high).take(2) {
                    all.push(largest.clone());
                    all.last_mut().expect("it was just added")[index] = Value::Int(small);
                }
            }
        }
        all
    }

    /// A variable's value in a generated case: the largest, if it `has_limits`.
    fn drawn(&self, slot: Slot, has_limits: bool) -> Option<Value> {
        let budget = self.budget.counted(WORK_TO_DRAW);
        let mut generator = Generator::within(self.written, 1, budget);
        let mut oracle = Oracle::new(self.written, self.budget.counted(1000 * WORK_TO_DRAW));
        // The game may well be past that budget. Its parameters are set by then.
        let _ = match has_limits {
            true => oracle.play(generator.input(Size::Max).ok()?.first()?),
            false => oracle.play(
                &generator
                    .unplayed(Scale::new(UNSTATED as u64, UNSTATED as u64))
                    .ok()?,
            ),
        };
        Some(oracle.env().get(slot)).filter(|value| !matches!(value, Value::Int(_)))
    }
}
