//! Walks over lists. Ranges, comprehensions and the endless sets become loops, and build nothing.

use super::list::item_type;
use super::work::Pass;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::base::Result;
use crate::lang::tree::{self, Clause, Kind};
use crate::lang::{Function, Slot};

/// Writes what is done with each item. It is called exactly once.
pub type Body<'b, 'a> = &'b mut dyn FnMut(&mut Lowering<'a>, Value) -> Result<()>;

impl<'a> Lowering<'a> {
    /// `hint` names the item, where it needs a variable.
    pub(super) fn each(&mut self, list: &tree::Expr, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        let body = &mut |this: &mut Self, item| {
            this.afford_each(list.at, "this loop", 1.0)?;
            body(this, item)
        };
        match &list.kind {
            Kind::Range(from, to) => {
                let (from, to) = (self.int(from)?, self.int(to)?);
                self.count(hint, from, to, Pass::Loop, body)
            }
            Kind::Comprehension(item, clauses) => self.clauses(clauses, &mut |this| {
                let item = this.value(item)?;
                body(this, item)
            }),
            Kind::List(items) if items.len() == 1 => {
                let item = self.value(&items[0])?;
                body(self, item)
            }
            Kind::Call(set @ (Function::Squares | Function::Primes), limit) => {
                self.numbered_set(*set, &limit[0], hint, body)
            }
            Kind::Call(
                set @ (Function::Fibonacci | Function::Powers | Function::Divisors),
                arguments,
            ) => {
                let mut numbers = arguments
                    .iter()
                    .map(|it| self.int(it))
                    .collect::<Result<Vec<_>>>()?;
                let limit = self.settled("limit", numbers.pop().unwrap_or(Expr::Number(0)));
                let base = numbers.pop().map(|base| self.settled("base", base));
                let growth = base.as_ref().map_or(Span::point(3), |base| self.span(base));
                let largest = self.span(&limit).high;
                let body = &mut |this: &mut Self, member: Value| {
                    this.facts.order(&member.code, &limit);
                    body(this, member)
                };
                if *set != Function::Divisors
                    && growth.low >= 2
                    && largest * growth.high <= Span::I64.high
                {
                    return self.growing_set(base, limit.clone(), hint, body);
                }
                let list = self.value(list)?;
                self.each_of(&list, hint, body)
            }
            _ => {
                let list = self.value(list)?;
                self.each_of(&list, hint, body)
            }
        }
    }

    pub(super) fn each_of(&mut self, list: &Value, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        let var = self.variable(hint, item_type(&list.ty).unwrap_or(&list.ty).clone());
        let (code, ()) = self.repeated(Pass::Loop(list.lengths[0]), |this| {
            let item = this.item_as(list, Expr::Var(var));
            body(this, item)
        })?;
        self.emit(Stmt::Each(var, list.code.clone(), code));
        Ok(())
    }

    /// Counts from `from` to `to`.
    pub(super) fn count(
        &mut self,
        hint: &str,
        from: Expr,
        to: Expr,
        pass: fn(i128) -> Pass,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let to = self.settled("last", to);
        let gap = self
            .facts
            .span(&to.clone().with(Binary::Subtract, from.clone()))
            .high;
        let span = Span::new(self.span(&from).low, self.span(&to).high);
        let var = self.variable(hint, Type::I64);
        let (code, ()) = self.repeated(pass(gap.clamp(0, Span::I64.high - 1) + 1), |this| {
            let counter = this.known(Expr::Var(var), span);
            this.facts.order(&from, &counter);
            this.facts.order(&counter, &to);
            let counter = this.number(counter);
            body(this, counter)
        })?;
        self.emit(Stmt::For(var, from, to, code));
        Ok(())
    }

    /// The squares or the primes, by their places among their kind.
    fn numbered_set(
        &mut self,
        set: Function,
        limit: &tree::Expr,
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let (at, limit) = (limit.at, self.int(limit)?);
        let limit = self.settled("limit", limit);
        let (counter, hint_of_index, least) = match set {
            Function::Squares => (Function::Isqrt, "root", 1),
            _ => (Function::PrimeIndex, "index", 2),
        };
        let span = self.span(&limit);
        let natural = match span.low < 0 {
            true => self.of_numbers(Function::Max, vec![limit.clone(), Expr::Number(0)], at)?,
            false => limit.clone(),
        };
        let count = self.of_numbers(counter, vec![natural], at)?;
        self.count(
            hint_of_index,
            Expr::Number(1),
            count,
            Pass::Loop,
            &mut |this, index| {
                let member = match set {
                    Function::Squares => index.code.clone().with(Binary::Multiply, index.code),
                    _ => Expr::call("nth_prime", [Expr::Lend(this.frame.sieve), index.code]),
                };
                let member = this.named(
                    hint,
                    Value::plain(member, Type::I64, Span::new(least, span.high.max(least))),
                );
                this.facts.order(&member.code, &limit);
                body(this, member)
            },
        )
    }

    /// The powers of `base`, or with none the Fibonacci numbers, where no step can overflow.
    fn growing_set(
        &mut self,
        base: Option<Expr>,
        limit: Expr,
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let span = Span::new(1, self.span(&limit).high.max(1));
        let member = self.define(hint, Type::I64, Expr::Number(1));
        let previous = self.define("previous", Type::I64, Expr::Number(1));
        let (code, ()) =
            self.repeated(Pass::Loop(2 * i128::from(span.high.ilog2()) + 2), |this| {
                let code = this.known(Expr::Var(member), span);
                body(this, Value::plain(code, Type::I64, span))?;
                match base {
                    Some(base) => this.accumulate(member, Binary::Multiply, base),
                    None => {
                        this.accumulate(member, Binary::Add, Expr::Var(previous));
                        this.emit(Stmt::Assign(
                            previous,
                            Expr::Var(member).with(Binary::Subtract, Expr::Var(previous)),
                        ));
                    }
                }
                Ok(())
            })?;
        self.emit(Stmt::While(
            Expr::Var(member).with(Binary::LessOrEqual, limit),
            code,
        ));
        Ok(())
    }

    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => body(self),
            Some((Clause::If(condition), rest)) => {
                let condition = self.test(condition)?;
                self.when(condition, |this| this.clauses(rest, body))
            }
            Some((Clause::For(slots, list), rest)) => {
                self.bind_each(slots, list, &mut |this| this.clauses(rest, body))
            }
        }
    }

    /// One slot takes each item whole; several take the numbers of each tuple.
    pub(super) fn bind_each(
        &mut self,
        slots: &[Slot],
        list: &tree::Expr,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let hint = match slots {
            [only] => self.frame.scope.name(*only),
            _ => "item",
        };
        self.each(list, hint, &mut |this, item| {
            let values = if slots.len() == 1 {
                vec![item]
            } else {
                this.components(item)
            };
            for (&slot, value) in slots.iter().zip(values) {
                this.bind(slot, value);
            }
            body(this)
        })
    }

    /// Nothing changes once it is made, so a slot may share a variable or a list.
    pub(super) fn bind(&mut self, slot: Slot, value: Value) {
        let value = match value.ty.is_list() || matches!(value.code, Expr::Var(_)) {
            true => value,
            false => self.named(self.frame.scope.name(slot), value),
        };
        self.frame.values.insert(slot, value);
    }
}
