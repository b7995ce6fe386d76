//! Measures a recursive formula at the limits.

use super::made_up::within;
use super::piles::Demand;
use super::work::beyond_limits;
use super::{Lowering, Span};
use crate::base::{ErrorKind, Random, Result};
use crate::lang::eval::{self, Evaluator};
use crate::lang::tree::Formula;

const SAMPLED_POSITIONS: usize = 64;

impl Lowering<'_> {
    fn evaluator(&self, formula: &Formula, demand: &Demand) -> Evaluator {
        let mut evaluator = Evaluator::new(formula, self.brief_budget());
        evaluator.bind(&self.largest_arguments(&formula.signature, demand));
        evaluator
    }

    /// Whether each pile can be followed to its end with no memory of the others.
    pub(super) fn allows_loop(&self, formula: &Formula, demand: &Demand) -> bool {
        let (mut evaluator, mut random) = (self.evaluator(formula, demand), Random::new(1));
        (0..SAMPLED_POSITIONS).all(|_| {
            // The longest chain may start with one number large and another middling.
            let number = |span: &Span| {
                let halvings = random.between(0, span.high.max(1).ilog2().into());
                let high = span.high >> (halvings * random.between(0, 1));
                within(Span::new(span.low, high.max(span.low)), &mut random)
            };
            let (pile, before) = (
                Vec::from_iter(demand.spans.iter().map(number)),
                evaluator.work(),
            );
            evaluator.at(&pile).is_ok()
                && self
                    .work
                    .allows_steps((evaluator.work() - before) as f64 * demand.piles)
        })
    }

    /// Refuses a recursion that does not come back from the largest pile in a moment.
    pub(super) fn afford_formula(&self, formula: &Formula, demand: &Demand) -> Result<()> {
        let mut evaluator = self.evaluator(formula, demand);
        for below in (0..4).filter(|_| self.work.stated(demand.largest).is_some()) {
            let pile: Vec<i64> = demand
                .spans
                .iter()
                .map(|span| (span.high - below).max(span.low) as i64)
                .collect();
            if evaluator
                .at(&pile)
                .is_err_and(|error| error.kind() == ErrorKind::Limit)
            {
                let why = format!(
                    "this formula calls itself too often at {}",
                    eval::written(&pile)
                );
                return Err(formula
                    .signature
                    .source
                    .locate(formula.body.at, beyond_limits(&why)));
            }
        }
        Ok(())
    }
}
