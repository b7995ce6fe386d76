//! Lists that become one number or one truth value, as loops that build no list.

use super::loops::{Body, Order, leave_loops};
use super::number::compare;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var};
use crate::base::Result;
use crate::lang::Function;
use crate::lang::tree::{self, Kind};

/// A literal list up to this long is gone through item by item.
const MOST_SPELT_OUT: usize = 6;

#[derive(Clone, Copy)]
pub enum Fold<'v> {
    Sum,
    Xor,
    /// Of the items that equal this, or of all.
    Count(Option<&'v Value>),
}

type Test<'b, 'a> = &'b dyn Fn(&mut Lowering<'a>, Value) -> Result<Expr>;

impl<'a> Lowering<'a> {
    /// Like `each`, in any order, and with `body` written once for each piece of `list`.
    fn each_piece(&mut self, list: &tree::Expr, body: Body<'_, 'a>) -> Result<()> {
        self.in_order(Order::Any, |this| match &list.kind {
            Kind::Concat(a, b) => [a, b].iter().try_for_each(|it| this.each_piece(it, body)),
            Kind::List(items) if items.len() <= MOST_SPELT_OUT => items.iter().try_for_each(|it| {
                let item = this.value(it)?;
                body(this, item)
            }),
            _ => this.each(list, "item", body),
        })
    }

    /// A value that is cheap to repeat.
    pub(super) fn fixed(&mut self, hint: &str, expr: &tree::Expr) -> Result<Value> {
        let value = self.value(expr)?;
        Ok(match value.ty.is_list() || !value.code.has_calls() {
            true => value,
            false => self.named(hint, value),
        })
    }

    pub(super) fn len(&mut self, list: &tree::Expr) -> Result<Value> {
        if matches!(
            list.kind,
            Kind::Comprehension(..) | Kind::Call(Function::Digits, _)
        ) {
            return self.total(Fold::Count(None), list);
        }
        let list = self.value(list)?;
        let length = self.length(&list);
        Ok(self.number(length))
    }

    pub(super) fn total(&mut self, fold: Fold, list: &tree::Expr) -> Result<Value> {
        let hint = if matches!(fold, Fold::Count(_)) {
            "count"
        } else {
            "total"
        };
        let total = self.define(hint, Type::I64, Expr::Number(0));
        let (depth, mut span) = (self.work.depth(), Span::point(0));
        self.each_piece(list, &mut |this, item| {
            let passes = Span::up_to(this.work.most_passes(depth));
            let (amount, is_counted) = match fold {
                Fold::Xor => {
                    span = span.union(item.span).bits();
                    this.accumulate(total, Binary::BitXor, item.code);
                    return Ok(());
                }
                Fold::Sum => (item, Expr::Bool(true)),
                Fold::Count(Some(wanted)) => {
                    (this.number(Expr::Number(1)), this.equal(&item, wanted))
                }
                Fold::Count(None) => {
                    this.discard(item);
                    (this.number(Expr::Number(1)), Expr::Bool(true))
                }
            };
            let amounts = Span::of(Binary::Multiply, amount.span, passes);
            span = Span::new(
                span.low.saturating_add(amounts.low),
                span.high.saturating_add(amounts.high),
            );
            let sum = match Span::I64.holds(span) {
                true => Expr::Var(total).with(Binary::Add, amount.code),
                false => {
                    this.program.fallible.insert("checked_add".into());
                    Expr::call("checked_add", [Expr::Var(total), amount.code])
                }
            };
            this.when(is_counted, |this| {
                this.emit(Stmt::Assign(total, sum));
                Ok(())
            })
        })?;
        let total = self.known(Expr::Var(total), span);
        Ok(self.number(total))
    }

    /// The least item if `beats` is `Less`, and otherwise the greatest.
    pub(super) fn extreme(&mut self, beats: Binary, list: &tree::Expr) -> Result<Value> {
        let is_least = beats == Binary::Less;
        let (hint, of_list, of_two) = match is_least {
            true => ("least", "least_of", "min"),
            false => ("greatest", "greatest_of", "max"),
        };
        if is_stored(list) {
            let list = self.value(list)?;
            let length = self.length(&list);
            let may_fail = self.span(&length).low < 1;
            let extreme = self.call_that(may_fail, of_list, [list.lent()]);
            let extreme = self.known(extreme, list.span);
            return Ok(self.number(extreme));
        }
        let (best, mut span) = (self.variable(hint, Type::I64), None);
        let has_items = (!has_items(list)).then(|| self.variable("has_items", Type::Bool));
        let (mut code, ()) = self.block(|this| {
            this.each_piece(list, &mut |this, item| {
                span = Some(item.span.union(span.unwrap_or(item.span)));
                this.emit(Stmt::Assign(
                    best,
                    Expr::call(of_two, [Expr::Var(best), item.code]),
                ));
                this.code
                    .extend(has_items.map(|flag| Stmt::Assign(flag, Expr::Bool(true))));
                Ok(())
            })
        })?;
        let span = span.unwrap_or(Span::point(0));
        let start = match code.first() {
            Some(Stmt::Assign(var, Expr::Call(_, both))) if *var == best => {
                let first = both[1].clone();
                code.remove(0);
                first
            }
            _ => Expr::Number(if is_least { span.high } else { span.low }),
        };
        self.emit(Stmt::Let(best, start));
        self.code
            .extend(has_items.map(|flag| Stmt::Let(flag, Expr::Bool(false))));
        self.code.extend(code);
        if let Some(flag) = has_items {
            self.insist(Expr::Var(flag));
        }
        let best = self.known(Expr::Var(best), span);
        Ok(self.number(best))
    }

    /// Whether some item passes `test`. The loops end at the first, unless a later one might fail.
    pub(super) fn any(&mut self, list: &tree::Expr, test: Test<'_, 'a>) -> Result<Value> {
        let (found, hazards) = (
            self.define("found", Type::Bool, Expr::Bool(false)),
            self.hazards,
        );
        let (mut code, ()) = self.block(|this| {
            this.each_piece(list, &mut |this, item| {
                let passes = test(this, item)?;
                this.set_if(passes, found);
                Ok(())
            })
        })?;
        if self.hazards == hazards {
            leave_loops(&mut code, found, &Expr::Var(found));
        }
        self.code.extend(code);
        Ok(Value::truth(Expr::Var(found)))
    }

    pub(super) fn set_if(&mut self, condition: Expr, flag: Var) {
        let set = Stmt::Assign(flag, Expr::Bool(true));
        self.emit(match condition {
            Expr::Bool(true) => set,
            _ => Stmt::when(condition, [set]),
        });
    }

    pub(super) fn is_nonzero(&mut self, number: Value) -> Expr {
        match &number.code {
            Expr::Cast(truth, _) if self.is_truth(truth) => *truth.clone(),
            _ => {
                let zero = self.number(Expr::Number(0));
                self.compared(Binary::NotEqual, number, zero)
            }
        }
    }

    fn is_truth(&self, code: &Expr) -> bool {
        match code {
            Expr::Binary(op, ..) => op.is_comparison() || matches!(op, Binary::And | Binary::Or),
            Expr::Var(var) => self.program.variables[var.0].ty == Type::Bool,
            Expr::Apply(..) => self.plays_positions(),
            _ => matches!(code, Expr::Unary(tree::Unary::Not, _)),
        }
    }

    pub(super) fn membership(&mut self, item: &tree::Expr, list: &tree::Expr) -> Result<Expr> {
        let item = self.fixed("wanted", item)?;
        match &list.kind {
            _ if list.is_kept_sorted() => Ok(self.count_in_order(list, &item)?.code.nonzero()),
            Kind::List(members) if members.len() <= MOST_SPELT_OUT => {
                members.iter().try_fold(Expr::Bool(false), |any, member| {
                    Ok(any.or(self.is_same(&item, member)?))
                })
            }
            Kind::Comprehension(..) | Kind::Concat(..) | Kind::Call(Function::Digits, _) => {
                Ok(self
                    .any(list, &|this, member| Ok(this.equal(&member, &item)))?
                    .code)
            }
            _ => {
                let (at, list) = (list.at, self.value(list)?);
                self.afford_each(
                    at,
                    "this search of a list",
                    self.work.likely(list.lengths[0]) / 2.0,
                )?;
                Ok(Expr::call("contains", [list.lent(), item.owned()]))
            }
        }
    }

    /// `list` is sorted.
    pub(super) fn count_in_order(&mut self, list: &tree::Expr, item: &Value) -> Result<Value> {
        let list = self.value(list)?;
        let count = Expr::call("count_in_order", [list.lent(), item.owned()]);
        let count = self.known(count, Span::up_to(list.lengths[0]));
        Ok(self.number(count))
    }

    /// Whether `value` equals `other`. A short literal list is never built.
    pub(super) fn is_same(&mut self, value: &Value, other: &tree::Expr) -> Result<Expr> {
        let members = match &other.kind {
            Kind::List(members) if members.len() <= MOST_SPELT_OUT => members,
            _ => {
                return self
                    .fixed("other", other)
                    .map(|other| self.equal(value, &other));
            }
        };
        let members = members.iter().map(|it| self.fixed("member", it));
        let members = members.collect::<Result<Vec<_>>>()?;
        Ok(self.consists_of(value, &members))
    }

    pub(super) fn consists_of(&mut self, list: &Value, members: &[Value]) -> Expr {
        let mut all = compare(
            Binary::Equal,
            self.length(list),
            Expr::Number(members.len() as i128),
        );
        // The list may lack these items, so what is learnt of them must not outlast the test.
        let mark = self.facts.enter();
        for (index, member) in (0..).zip(members) {
            let item = self.item(list, Expr::Number(index));
            all = all.and(self.equal(&item, member));
        }
        self.facts.leave(mark);
        all
    }

    /// Numbers, tuples or lists.
    pub(super) fn equal(&mut self, a: &Value, b: &Value) -> Expr {
        if a.ty.is_list() {
            return Expr::call("same", [a.lent(), b.lent()]);
        }
        let pairs = self
            .components(a.clone())
            .into_iter()
            .zip(self.components(b.clone()));
        let equal = pairs.map(|(a, b)| self.compared(Binary::Equal, a, b));
        Expr::all(equal)
    }

    pub(super) fn letters(&mut self, text: &tree::Expr, allowed: &tree::Expr) -> Result<Value> {
        let allowed = self.value(allowed)?;
        let strays = self.define("strays", Type::Bool, Expr::Bool(false));
        self.each_operand(text, "letter", &mut |this, letter| {
            this.set_if(
                Expr::call("contains", [allowed.lent(), letter.code]).negated(),
                strays,
            );
            Ok(())
        })?;
        Ok(Value::truth(Expr::Var(strays).negated()))
    }
}

/// Whether it stands in memory already.
pub fn is_stored(list: &tree::Expr) -> bool {
    matches!(list.kind, Kind::Variable(_) | Kind::Index(..))
}

fn has_items(list: &tree::Expr) -> bool {
    match &list.kind {
        Kind::Concat(a, b) => has_items(a) || has_items(b),
        Kind::List(items) => !items.is_empty(),
        kind => matches!(kind, Kind::Call(Function::Digits | Function::Subsets, _)),
    }
}
