//! Tuples and lists. The code of a list is always a place: a variable, a table, or a row of one.

use super::number::compare;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var, type_of};
use crate::base::Result;
use crate::lang::tree::{self, Kind};

impl Lowering<'_> {
    /// A number, a tuple or a list. `int` has the kinds that give only numbers.
    pub(super) fn value(&mut self, expr: &tree::Expr) -> Result<Value> {
        self.count_expression()?;
        let ty = type_of(&expr.ty, &Type::I64);
        match &expr.kind {
            Kind::Shared(slot, term) => self.shared(*slot, term),
            Kind::Index(list, index) => {
                let (list, index) = (self.value(list)?, self.int(index)?);
                let index = self.checked_index(&list, index);
                // A row is not copied, so its place is written out wherever it is used.
                let index = if ty.is_list() {
                    self.settled("row", index)
                } else {
                    index
                };
                self.discard_others(&list, &index);
                Ok(self.item(&list, index))
            }
            Kind::Variable(slot) if ty != Type::I64 => Ok(self.frame.values[slot].clone()),
            Kind::If(condition, a, b) if ty != Type::I64 => {
                let condition = self.test(condition)?;
                self.choose(condition, |this| this.value(a), |this| this.value(b))
            }
            Kind::Call(function, arguments) if ty != Type::I64 => {
                self.call(*function, arguments, expr)
            }
            Kind::Tuple(numbers) => {
                let numbers = numbers.iter().map(|it| self.value(it));
                Ok(tuple(numbers.collect::<Result<_>>()?))
            }
            Kind::List(items) => self.literal(items, ty),
            Kind::Slice(list, bounds) if bounds[2].is_some() => self.slice(list, bounds),
            Kind::Slice(..) | Kind::Concat(..) | Kind::Range(..) | Kind::Comprehension(..) => {
                self.collected(expr)
            }
            Kind::Number(_)
            | Kind::Variable(_)
            | Kind::Unary(..)
            | Kind::Binary(..)
            | Kind::If(..)
            | Kind::In(..)
            | Kind::Same(..)
            | Kind::Call(..)
            | Kind::Recur(_)
            | Kind::Result(_) => {
                let code = self.int(expr)?;
                Ok(self.number(code))
            }
        }
    }

    /// Of a tuple that is written out, only the number at `index` would be computed.
    fn discard_others(&mut self, list: &Value, index: &Expr) {
        if let (Expr::Tuple(numbers, _), Some(index)) = (&list.code, index.constant()) {
            for (_, other) in (0..).zip(numbers).filter(|it| it.0 != index) {
                self.discard(Value::int(other.clone(), list.span));
            }
        }
    }

    /// Gives a list that a call makes a variable of its own.
    pub(super) fn stored(&mut self, hint: &str, mut list: Value) -> Value {
        list.code = Expr::Var(self.define(hint, list.ty.clone(), list.code));
        list
    }

    pub(super) fn empty_list(&mut self, ty: Type) -> (Var, Value) {
        let depth = std::iter::successors(Some(&ty), |ty| ty.item())
            .filter(|ty| ty.is_list())
            .count();
        let var = self.define_empty("list", ty.clone());
        (
            var,
            Value {
                code: Expr::Var(var),
                ty,
                span: Span::point(0),
                lengths: vec![0; depth],
            },
        )
    }

    fn literal(&mut self, items: &[tree::Expr], ty: Type) -> Result<Value> {
        let items = items
            .iter()
            .map(|it| self.value(it))
            .collect::<Result<Vec<_>>>()?;
        let (var, mut list) = self.empty_list(ty);
        for item in &items {
            grow(&mut list, item, 1);
        }
        let is_constant = |item: &Value| {
            !item
                .code
                .any(&|part| !matches!(part, Expr::Number(_) | Expr::Char(_) | Expr::Tuple(..)))
        };
        match items.first() {
            Some(first) if items.iter().all(is_constant) => {
                list.code = self.table(
                    "list",
                    first.ty.clone(),
                    items.iter().map(Value::owned).collect(),
                );
            }
            _ => {
                self.code
                    .extend(items.iter().map(|item| Stmt::Push(var, item.owned())));
                let length = Expr::Var(var).length();
                self.facts
                    .equate(&length, &Expr::Number(items.len() as i128));
            }
        }
        Ok(list)
    }

    fn slice(&mut self, list: &tree::Expr, bounds: &[Option<tree::Expr>; 3]) -> Result<Value> {
        let list = self.value(list)?;
        let mut given = |index: usize| {
            bounds[index]
                .as_ref()
                .map(|bound| self.int(bound))
                .transpose()
        };
        let (start, stop, step) = (given(0)?, given(1)?, given(2)?.unwrap_or(Expr::Number(1)));
        let step = self.settled("step", step);
        let rises = compare(Binary::Greater, step.clone(), Expr::Number(0));
        let length = self.length(&list);
        let before_all = Expr::Number(-1).minus(length.clone());
        let start =
            start.unwrap_or_else(|| rises.clone().select(Expr::Number(0), Expr::Number(-1)));
        let stop = stop.unwrap_or_else(|| rises.select(length, before_all));
        let may_fail = step.constant().is_none_or(|step| step == 0);
        let code = self.call_that(may_fail, "sliced", [list.lent(), start, stop, step]);
        Ok(self.stored("part", list.at(code)))
    }

    pub(super) fn length(&mut self, list: &Value) -> Expr {
        match (&list.code, &list.ty) {
            (_, Type::Tuple(_, width)) => {
                self.discard(list.clone());
                Expr::Number(*width as i128)
            }
            (Expr::Table(index), _) => {
                Expr::Number(self.program.tables[*index].items.len() as i128)
            }
            (code, _) => self.known(code.clone().length(), Span::up_to(list.lengths[0])),
        }
    }

    /// An index that is certain to be in the list or tuple, counted from its start.
    pub(super) fn checked_index(&mut self, list: &Value, index: Expr) -> Expr {
        let length = self.length(list);
        let from_start = match index.constant() {
            Some(back @ ..0) => length.clone().shifted(back),
            _ => index.clone(),
        };
        let is_natural = self.facts.span(&from_start).low >= 0;
        if is_natural && self.facts.proves(&from_start.clone().plus(1), &length) {
            return from_start;
        }
        // Only the end to count from is needed. A compiler may refuse a bad index into an array.
        let is_array = !list.ty.is_list() || matches!(list.code, Expr::Table(_));
        if self.target.is_short && !is_array && (is_natural || index.constant().is_some()) {
            self.hazards += 1;
            return from_start;
        }
        self.call_that(true, "checked_index", [index, length])
    }

    /// `index` is certain to be in the list or tuple.
    pub(super) fn item(&mut self, list: &Value, index: Expr) -> Value {
        match (&list.code, index.constant()) {
            (Expr::Tuple(numbers, _), Some(index)) => self.number(numbers[index as usize].clone()),
            (Expr::Tuple(..) | Expr::Select(..), _) => {
                let tuple = self.named("tuple", list.clone());
                self.item(&tuple, index)
            }
            (code, _) => self.item_as(list, code.clone().index(index)),
        }
    }

    /// What is known of `code`, which is an item of `list`.
    pub(super) fn item_as(&mut self, list: &Value, code: Expr) -> Value {
        let item = list.item_at(code);
        if matches!(item.ty, Type::I64 | Type::U64) {
            self.facts.bound(&item.code, list.span);
        }
        self.learn_item(&list.code, &item.code);
        item
    }

    /// A number, or the numbers of a tuple.
    pub(super) fn components(&mut self, value: Value) -> Vec<Value> {
        let Type::Tuple(_, width) = value.ty else {
            return vec![value];
        };
        let is_costly = !matches!(value.code, Expr::Tuple(..) | Expr::Var(_));
        let tuple = if is_costly {
            self.named("tuple", value)
        } else {
            value
        };
        (0..width)
            .map(|index| self.item(&tuple, Expr::Number(index as i128)))
            .collect()
    }
}

/// `numbers` is not empty.
pub fn tuple(numbers: Vec<Value>) -> Value {
    let (number, width) = (numbers[0].ty.clone(), numbers.len());
    let span = numbers
        .iter()
        .map(|it| it.span)
        .fold(numbers[0].span, Span::union);
    let code = Expr::Tuple(
        numbers.into_iter().map(|it| it.code).collect(),
        number.clone(),
    );
    Value::plain(code, Type::Tuple(Box::new(number), width), span)
}

/// Takes in that `list` gains up to `count` items like `item`.
pub fn grow(list: &mut Value, item: &Value, count: i128) {
    if list.lengths[0] == 0 {
        list.span = item.span;
    }
    let length = (list.lengths[0] + count.max(1)).min(Span::I64.high);
    list.widen(&Value {
        lengths: [&[length], &item.lengths[..]].concat(),
        ..item.clone()
    });
}
