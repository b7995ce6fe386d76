//! What `main` has asked of a recurrence, and what it hands over with each call.

use super::super::shared::Kept;
use super::super::{Expr, Lowering, Span, Value};
use super::{Memory, Recurrence};
use crate::lang::Slot;

impl Recurrence {
    pub fn is_asked(&self) -> bool {
        !self.asks.is_empty()
    }

    /// How large the positions asked for may be: their numbers, and the lengths of their lists.
    pub fn magnitudes(&self) -> impl Iterator<Item = i128> {
        let asked = self.asks.iter().flat_map(|ask| &ask.position);
        asked.flat_map(|it| it.lengths.iter().copied().chain([it.span.high]))
    }

    /// What each number of the positions asked for may be.
    pub fn spans(&self) -> Vec<Span> {
        let span = |axis: usize| {
            let each = self.asks.iter().map(|ask| ask.position[axis].span);
            each.reduce(Span::union).map(|it| it.within(Span::NATURAL))
        };
        (0..self.asks[0].position.len()).filter_map(span).collect()
    }

    pub fn given(&self, slot: Slot) -> &Value {
        &self.given[&slot]
    }

    /// Whether some position asked for is small wherever this number of the input is.
    pub fn is_bounded_by(&self, slot: Slot) -> bool {
        let given = self.given(slot);
        self.asks.iter().any(|ask| {
            let mut facts = ask.facts.clone();
            facts.order(&given.code, &Expr::Number(given.span.low + 1));
            let shrinks = |it: &Value| {
                facts.span(&it.code).high < it.span.high || it.code.any(&|part| *part == given.code)
            };
            ask.position.iter().any(shrinks)
        })
    }

    pub fn is_kept_throughout(&self) -> bool {
        self.depth.is_none_or(|depth| depth == 0)
    }

    pub fn keep(&mut self, kept: Vec<Kept>) {
        self.pass(kept.iter().map(|it| &it.value));
        self.kept = kept;
    }

    pub fn is_called_by(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Apply(function, _) if *function == self.function)
    }

    /// How many values are asked for, in all.
    pub fn asked(&self) -> f64 {
        self.asks.iter().map(|ask| ask.passes).sum()
    }

    pub(super) fn asked_at_most(&self) -> f64 {
        self.asks.iter().map(|ask| ask.most_passes).sum()
    }

    /// The position, if each memory serves only one.
    pub(super) fn lone_start(&self) -> Option<&[Value]> {
        match &self.asks[..] {
            [ask] if !ask.is_repeated => Some(&ask.position),
            _ => None,
        }
    }

    pub(super) fn arguments(&self, memory: Memory, lowering: &Lowering) -> Vec<Expr> {
        let passed =
            self.passed.iter().map(
                |&var| match lowering.program.variables[var.0].ty.is_list() {
                    _ if lowering.graphs.values().any(|it| it.distances == var) => Expr::Lend(var),
                    true => Expr::Var(var).borrowed(),
                    false => Expr::Var(var),
                },
            );
        let lent = [memory.sieve, memory.values, memory.beside, memory.positions];
        lent.map(Expr::Lend).into_iter().chain(passed).collect()
    }

    pub(super) fn pass<'v>(&mut self, values: impl IntoIterator<Item = &'v Value>) {
        for value in values {
            value.code.clone().visit(&mut |part| {
                if let Expr::Var(var) = part {
                    self.passed.insert(*var);
                }
            });
        }
    }
}
