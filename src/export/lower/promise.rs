//! What the `limits` and `assume` lines promise about a field, as facts.

use super::{Binary, Expr, Lowering, Span, Type};
use crate::lang::tree::{self, Clause, Kind};
use crate::lang::{Function, Slot};

/// How the length of each row of a list compares with a bound.
#[derive(Clone)]
pub struct RowLength {
    pub list: Expr,
    pub comparison: Binary,
    pub bound: Expr,
}

impl Lowering<'_> {
    pub(super) fn limited(&self, slot: Slot, span: Span) -> Span {
        let bounds = self.problem.limits.of(slot);
        Span::new(
            bounds.least.unwrap_or(span.low),
            bounds.most.unwrap_or(span.high),
        )
        .within(span)
    }

    /// Learns what is promised once `slot` has been set.
    pub(super) fn learn_promises(&mut self, slot: Slot) {
        self.learn_orders(slot);
        let list = self.frame.values[&slot].clone();
        self.note_edges(&list);
        let assumptions = self.problem.limits.assumptions.iter();
        assumptions
            .filter(|it| it.after == slot)
            .for_each(|it| self.learn(&it.condition));
    }

    /// The limits, such as `l <= r`, that tie a number just read to an earlier one.
    fn learn_orders(&mut self, slot: Slot) {
        let orders = self.problem.limits.orders.iter();
        for order in orders.filter(|it| [it.smaller, it.larger].contains(&slot)) {
            let value = |slot| self.frame.values.get(&slot);
            let number = |slot| value(slot).filter(|it| matches!(it.ty, Type::I64 | Type::U64));
            if let (Some(smaller), Some(larger)) = (number(order.smaller), number(order.larger)) {
                let smaller = smaller.code.clone().plus(order.gap.into());
                self.facts.order(&smaller, &larger.code.clone());
            }
        }
    }

    /// The code of `expr`, if it only adds and compares numbers and lengths that are at hand.
    fn simple(&self, expr: &tree::Expr) -> Option<Expr> {
        let is_simple = |part: &tree::Expr| match &part.kind {
            Kind::Variable(slot) => self
                .frame
                .values
                .get(slot)
                .is_some_and(|it| it.ty != Type::U64),
            Kind::Number(_) | Kind::Call(Function::Len, _) => true,
            Kind::Binary(op, ..) => {
                op.is_comparison() || matches!(op, Binary::Add | Binary::Subtract)
            }
            _ => false,
        };
        let mut draft = (!expr.any(&|part| !is_simple(part))).then(|| self.clone())?;
        if expr.is_condition() {
            draft.test(expr)
        } else {
            draft.int(expr)
        }
        .ok()
    }

    pub(super) fn learn_rows(&mut self, list: Slot, comparison: Binary, bound: &tree::Expr) {
        if let (Some(list), Some(bound)) = (self.frame.values.get(&list), self.simple(bound)) {
            let list = list.code.clone();
            self.row_lengths.push(RowLength {
                list,
                comparison,
                bound,
            });
        }
    }

    /// Only comparisons of sizes, and the letters of a word, are of use.
    fn learn(&mut self, condition: &tree::Expr) {
        match &condition.kind {
            Kind::Binary(Binary::And, a, b) => [a, b].iter().for_each(|it| self.learn(it)),
            Kind::Call(Function::Letters, both) => {
                let codes = self.constant(&both[1]).map(|it| it.numbers().to_vec());
                let spans = codes
                    .into_iter()
                    .flatten()
                    .map(|code| Span::point(code.into()));
                if let (Kind::Variable(slot), Some(span)) =
                    (&both[0].kind, spans.reduce(Span::union))
                {
                    self.frame
                        .values
                        .entry(*slot)
                        .and_modify(|text| text.span = span);
                }
            }
            Kind::Call(Function::All, tests) => {
                if let Kind::Comprehension(test, clauses) = &tests[0].kind
                    && let [Clause::For(row, list)] = &clauses[..]
                    && let (Kind::Variable(list), Kind::Binary(op, length, bound)) =
                        (&list.kind, &test.kind)
                    && let Kind::Call(Function::Len, measured) = &length.kind
                    && op.is_comparison()
                    && matches!(measured[0].kind, Kind::Variable(it) if row[..] == [it])
                    && !bound.uses(row[0])
                {
                    self.learn_rows(*list, *op, bound);
                }
            }
            _ => self
                .simple(condition)
                .iter()
                .for_each(|holds| self.facts.assume(holds)),
        }
    }
}
