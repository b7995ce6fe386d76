//! The numbers and lists of one position, in the one form in which it is looked up.

use super::super::{Expr, Lowering, Span, Value};
use crate::base::Result;
use crate::lang::tree::{self, Kind, Signature};
use crate::lang::{Coordinate, Function, Layout};

impl Lowering<'_> {
    /// A position in which a negative number is an error.
    pub(super) fn start(&mut self, layout: &Layout, position: &[tree::Expr]) -> Result<Vec<Value>> {
        let values = self.coordinates(position)?;
        let is_natural = self.is_natural(&values);
        self.insist(is_natural);
        Ok(self.canonical(layout, position, values))
    }

    /// Each is cheap to repeat.
    pub(super) fn coordinates(&mut self, position: &[tree::Expr]) -> Result<Vec<Value>> {
        let each = position.iter().map(|expr| {
            let older = self.program.variables.len();
            let mut value = self.value(expr)?;
            if value.ty.is_list() && !matches!(expr.kind, Kind::Variable(_)) {
                self.call_new(&value, older, "next");
            }
            if !value.ty.is_list() {
                value.code = self.settled("next", value.code);
            }
            Ok(value)
        });
        each.collect()
    }

    pub(super) fn is_natural(&mut self, position: &[Value]) -> Expr {
        let each = position.iter().map(|value| match value.ty.is_list() {
            true if value.span.low >= 0 => Expr::Bool(true),
            true => match self.change_of(value).and_then(|it| it.doubtful.clone()) {
                Some(item) => self.ordered(&Expr::Number(0), &item),
                None => Expr::call("all_natural", [value.lent()]),
            },
            false => self.ordered(&Expr::Number(0), &value.code),
        });
        Expr::all(each)
    }

    /// Sorts the multisets among `values`, which `written` gave and which are not negative.
    pub(super) fn canonical(
        &mut self,
        layout: &Layout,
        written: &[tree::Expr],
        values: Vec<Value>,
    ) -> Vec<Value> {
        let each = layout
            .0
            .iter()
            .zip(written)
            .zip(values)
            .map(|((kind, expr), mut value)| {
                value.span = value.span.within(Span::NATURAL);
                match kind {
                    Coordinate::Multiset if !self.is_sorted(expr) => self.sorted(expr, value),
                    Coordinate::Multiset | Coordinate::List | Coordinate::Number => value,
                }
            });
        each.collect()
    }

    fn is_sorted(&self, list: &tree::Expr) -> bool {
        match &list.kind {
            Kind::Variable(slot) => self.frame.multisets.contains(slot),
            Kind::Call(Function::Drop, arguments) => self.is_sorted(&arguments[0]),
            Kind::Slice(list, bounds) => bounds[2].is_none() && self.is_sorted(list),
            Kind::Shared(_, term) => self.is_sorted(term),
            Kind::List(items) => items.len() < 2,
            kind => matches!(
                kind,
                Kind::Range(..) | Kind::Call(Function::Sorted | Function::Set, _)
            ),
        }
    }

    pub fn note_multisets(&mut self, signature: &Signature) {
        let kinds = signature.coordinates.iter().zip(&signature.layout.0);
        let sorted = kinds.filter(|it| *it.1 == Coordinate::Multiset);
        self.frame.multisets = sorted.map(|it| *it.0).collect();
    }
}
