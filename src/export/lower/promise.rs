//! What the `limits` and `assume` lines promise about a field, as facts.

use super::{Binary, Expr, Lowering, Span, Type, Value};
use crate::lang::tree::{self, Clause, Kind};
use crate::lang::{Function, Slot};

/// A condition that holds for each item of a list.
#[derive(Clone)]
pub struct ItemPromise {
    list: Expr,
    /// What stands for the item in `holds`.
    item: Expr,
    holds: Expr,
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
        let mut values = std::mem::take(&mut self.frame.values);
        values.values_mut().for_each(|it| self.tighten_lengths(it));
        self.frame.values = values;
    }

    /// A promise such as `len(s) == n` limits a list as surely as a limit of its own.
    fn tighten_lengths(&mut self, list: &mut Value) {
        if !list.ty.is_list() || list.lengths[0] == 0 {
            return;
        }
        list.lengths[0] = list.lengths[0].min(self.span(&list.size()).high.max(0));
        if list.lengths.len() > 1 {
            let (mark, row) = (self.facts.enter(), self.variable("row", Type::I64));
            let row = self.item_as(list, Expr::Var(row));
            list.lengths[1] = list.lengths[1].min(self.span(&row.size()).high.max(0));
            self.facts.leave(mark);
        }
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
                .is_some_and(|it| Span::I64.holds(it.span)),
            Kind::Number(_) | Kind::Call(Function::Len, _) => true,
            Kind::Binary(op, ..) => {
                op.is_comparison() || matches!(op, Binary::Add | Binary::Subtract | Binary::And)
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

    /// Learns what has been promised of each item of `list`, for this one.
    pub(super) fn learn_item(&mut self, list: &Expr, item: &Expr) {
        for promise in self.promises.iter().filter(|it| it.list == *list) {
            let mut holds = promise.holds.clone();
            holds.rewrite(&mut |part| {
                if *part == promise.item {
                    *part = item.clone();
                }
            });
            self.facts.assume(&holds);
        }
    }

    /// `condition` says what holds for an item, if that is of use.
    fn promise(&mut self, list: Slot, condition: impl FnOnce(&mut Self, Value) -> Option<Expr>) {
        let Some(list) = self.frame.values.get(&list).cloned() else {
            return;
        };
        let (item, mut draft) = (Expr::Var(self.variable("item", Type::I64)), self.clone());
        let value = list.item_at(item.clone());
        if let Some(holds) = condition(&mut draft, value) {
            let list = list.code;
            self.promises.push(ItemPromise { list, item, holds });
        }
    }

    pub(super) fn learn_rows(&mut self, list: Slot, comparison: Binary, bound: &tree::Expr) {
        self.promise(list, |it, row| {
            Some(row.size().with(comparison, it.simple(bound)?))
        });
    }

    /// Only comparisons of sizes, and the letters of a word, are of use.
    fn learn(&mut self, condition: &tree::Expr) {
        match &condition.kind {
            Kind::Binary(Binary::And, a, b) => [a, b].iter().for_each(|it| self.learn(it)),
            Kind::Call(Function::Letters, both) => {
                let codes = self.constant(&both[1]).map(|it| it.numbers().to_vec());
                self.letters.extend(codes.iter().flatten());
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
                    && let [Clause::For(slots, list)] = &clauses[..]
                    && let Kind::Variable(list) = list.kind
                {
                    self.promise(list, |draft, item| {
                        let values = draft.unpacked_for(slots, item);
                        draft.frame.values.extend(slots.iter().copied().zip(values));
                        draft.simple(test)
                    });
                }
            }
            _ => self
                .simple(condition)
                .iter()
                .for_each(|holds| self.facts.assume(holds)),
        }
    }
}
