//! Walks over lists. Ranges, comprehensions and the endless sets become loops, and build nothing.

use super::builtin::digits_within;
use super::number::shifted;
use super::work::Pass;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var};
use crate::base::Result;
use crate::lang::tree::{self, Clause, Kind};
use crate::lang::{Function, Slot};

/// Writes what is done with each item. It is called exactly once.
pub type Body<'b, 'a> = &'b mut dyn FnMut(&mut Lowering<'a>, Value) -> Result<()>;

/// Whether what is done with a list's items depends on their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Kept,
    Any,
}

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
            Kind::Call(set @ (Function::Fibonacci | Function::Powers), arguments) => {
                self.each_member(*set, arguments, hint, body)
            }
            Kind::Call(Function::Divisors, number) => {
                let number = self.fixed("number", &number[0])?;
                let divisors = self.divisors_of(number.clone(), list.at)?;
                if self.order != Order::Any {
                    self.sort(&divisors);
                }
                self.each_of(&divisors, hint, &mut |this, divisor| {
                    this.facts.order(&divisor.code, &number.code);
                    this.frame.divisor = Some(divisor.code.clone());
                    body(this, divisor)
                })
            }
            Kind::Call(Function::Digits, arguments) if self.order == Order::Any => {
                self.each_digit(arguments, hint, body)
            }
            Kind::Call(Function::Subsets, items) => self.each_subset(&items[0], hint, body),
            Kind::Slice(whole, bounds) if bounds[2].is_none() => {
                let whole = self.value(whole)?;
                let [from, to] = self.slice_ends(&whole, bounds)?;
                self.count(
                    "i",
                    from,
                    shifted(to, -1),
                    Pass::Loop,
                    &mut |this, index| {
                        let item = this.item(&whole, index.code);
                        body(this, item)
                    },
                )
            }
            _ => {
                let list = self.value(list)?;
                self.each_of(&list, hint, body)
            }
        }
    }

    pub(super) fn in_order<T>(&mut self, order: Order, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.order, order);
        let written = write(self);
        self.order = outer;
        written
    }

    /// The powers of a base, or the Fibonacci numbers, up to a limit.
    fn each_member(
        &mut self,
        set: Function,
        arguments: &[tree::Expr],
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let base = (set == Function::Powers)
            .then(|| self.fixed("base", &arguments[0]))
            .transpose()?;
        let limit = self.fixed("limit", &arguments[arguments.len() - 1])?;
        let growth = base.as_ref().map_or(Span::point(3), |base| base.span);
        let body = &mut |this: &mut Self, member: Value| {
            this.facts.order(&member.code, &limit.code);
            body(this, member)
        };
        if growth.low >= 2 && limit.span.high * growth.high <= Span::I64.high {
            return self.growing_set(base.map(|it| it.code), limit.code.clone(), hint, body);
        }
        let members = self.members(base, limit.clone());
        self.each_of(&members, hint, body)
    }

    /// From the last digit to the first.
    fn each_digit(
        &mut self,
        arguments: &[tree::Expr],
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let (number, base) = (
            self.fixed("number", &arguments[0])?,
            self.fixed("base", &arguments[1])?,
        );
        let has_digits = self.ordered(&Expr::Number(0), &number.code);
        let has_digits = has_digits.with(Binary::And, self.ordered(&Expr::Number(2), &base.code));
        self.insist(has_digits);
        let (digits, count) = digits_within(number.span, base.span);
        let rest = self.define("rest", Type::I64, number.code.clone());
        let (code, ()) = self.repeated(Pass::Loop(count), |this| {
            let digit = Expr::Var(rest).with(Binary::Modulo, base.code.clone());
            let digit = Expr::Var(this.define(
                if hint == "item" { "digit" } else { hint },
                Type::I64,
                digit,
            ));
            this.facts.order(&digit, &number.code);
            let digit = this.known(digit, digits);
            body(this, Value::plain(digit, Type::I64, digits))?;
            this.accumulate(rest, Binary::Divide, base.code.clone());
            this.emit(Stmt::when(Expr::Var(rest).is_zero(), [Stmt::Break]));
            Ok(())
        })?;
        self.emit(Stmt::While(Expr::Bool(true), code));
        Ok(())
    }

    /// In the order of their masks.
    fn each_subset(&mut self, items: &tree::Expr, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        let items = self.value(items)?;
        let length = self.length(&items);
        let masks = self.arithmetic(Binary::ShiftLeft, Expr::Number(1), length.clone());
        self.count(
            "mask",
            Expr::Number(0),
            shifted(masks, -1),
            Pass::Loop,
            &mut |this, mask| {
                let subset = this.define_empty(hint, items.ty.clone());
                let last = shifted(length.clone(), -1);
                this.count("i", Expr::Number(0), last, Pass::Loop, &mut |this, i| {
                    let bit = mask.code.clone().with(Binary::ShiftRight, i.code.clone());
                    let push = Stmt::Push(subset, this.item(&items, i.code).owned());
                    let is_in = bit.with(Binary::BitAnd, Expr::Number(1)).nonzero();
                    this.emit(Stmt::when(is_in, [push]));
                    Ok(())
                })?;
                let code = Expr::Var(subset);
                this.facts.order(&code.clone().length(), &length);
                body(this, items.clone().at(code))
            },
        )
    }

    pub(super) fn each_of(&mut self, list: &Value, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        let var = self.variable(hint, list.ty.item().unwrap_or(&list.ty).clone());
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
        let span = self.span(&limit);
        let natural = match span.low < 0 {
            true => self.larger(limit.clone(), Expr::Number(0)),
            false => limit.clone(),
        };
        let (count, hint_of_index, least) = match set {
            Function::Squares => (self.isqrt(natural), "root", 1),
            _ => (self.prime_index(natural, at)?, "index", 2),
        };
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

/// Leaves all the loops in `block` as soon as an assignment to `var` has made `is_done` true.
pub fn leave_loops(block: &mut Vec<Stmt>, var: Var, is_done: &Expr) {
    /// Says whether `block` assigns to `var`.
    fn leave(block: &mut Vec<Stmt>, var: Var, is_done: &Expr, is_in_loop: bool) -> bool {
        let mut assigns = false;
        for mut stmt in std::mem::take(block) {
            let is_loop = !matches!(stmt, Stmt::If(..));
            let mut inner = false;
            for body in stmt.parts().1 {
                inner |= leave(body, var, is_done, is_in_loop || is_loop);
            }
            let exit = Stmt::when(is_done.clone(), [Stmt::Break]);
            let exit = match &stmt {
                Stmt::Assign(own, Expr::Bool(true)) if *own == var => Some(Stmt::Break),
                Stmt::Assign(own, _) if *own == var => Some(exit),
                _ => (inner && is_loop).then_some(exit),
            };
            assigns |= inner || exit.is_some();
            block.push(stmt);
            if is_in_loop && exit == Some(Stmt::Break) {
                block.push(Stmt::Break);
                break;
            }
            block.extend(exit.filter(|_| is_in_loop));
        }
        assigns
    }
    if *is_done != Expr::Bool(false) {
        leave(block, var, is_done, false);
    }
}
