//! Walks over the built-in sets: digits, divisors, powers and the like. Each is a loop of its own.

use super::builtin::{digits_within, most_divisors};
use super::loops::{Body, Order};
use super::work::Pass;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::base::Result;
use crate::lang::{Function, tree};

impl<'a> Lowering<'a> {
    /// In pairs, by trial division, unless that is too slow or the order matters.
    pub(super) fn each_divisor(
        &mut self,
        written: &tree::Expr,
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let number = self.fixed("number", written)?;
        let (n, span) = (number.code.clone(), Span::new(1, number.span.high.max(1)));
        let body = &mut |this: &mut Self, divisor: Value| {
            this.facts.order(&divisor.code, &n);
            this.frame.divisor = Some([divisor.code.clone(), n.clone()]);
            body(this, divisor)
        };
        if self.order != Order::Any || number.span.low < 0 || !self.affords_trial(span.high) {
            let divisors = self.divisors_of(number, written.at)?;
            if self.order != Order::Any {
                self.sort(&divisors);
            }
            return self.each_of(&divisors, hint, body);
        }
        let counter = self.define(hint, Type::I64, Expr::Number(1));
        let small = Expr::Var(counter);
        let square = small.clone().times(small.clone());
        let (code, ()) = self.repeated(Pass::Loop(most_divisors(span.high)), |this| {
            let divides = n.clone().modulo(small.clone()).zero();
            this.when(divides, |this| {
                let divisor = this.known(small.clone(), span);
                body(this, Value::int(divisor, span))?;
                this.when(square.clone().below(n.clone()), |this| {
                    let large = n.clone().over(small.clone());
                    let large = this.named("other", Value::int(large, span));
                    body(this, large)
                })
            })?;
            this.accumulate(counter, Binary::Add, Expr::Number(1));
            Ok(())
        })?;
        self.emit(Stmt::While(square.at_most(n), code));
        Ok(())
    }

    /// The powers of a base, or the Fibonacci numbers, up to a limit.
    pub(super) fn each_member(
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
    pub(super) fn each_digit(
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
        let has_digits = has_digits.and(self.ordered(&Expr::Number(2), &base.code));
        self.insist(has_digits);
        let (digits, count) = digits_within(number.span, base.span);
        let rest = self.define("rest", Type::I64, number.code.clone());
        let (code, ()) = self.repeated(Pass::Loop(count), |this| {
            let digit = Expr::Var(rest).modulo(base.code.clone());
            let digit = this.define_int(if hint == "item" { "digit" } else { hint }, digit);
            this.facts.order(&digit, &number.code);
            let digit = this.known(digit, digits);
            body(this, Value::int(digit, digits))?;
            this.accumulate(rest, Binary::Divide, base.code.clone());
            this.emit(Stmt::when(Expr::Var(rest).zero(), [Stmt::Break]));
            Ok(())
        })?;
        self.emit(Stmt::While(Expr::Bool(true), code));
        Ok(())
    }

    /// In the order of their masks.
    pub(super) fn each_subset(
        &mut self,
        items: &tree::Expr,
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let items = self.value(items)?;
        let length = self.length(&items);
        let masks = self.arithmetic(Binary::ShiftLeft, Expr::Number(1), length.clone());
        self.count(
            "mask",
            Expr::Number(0),
            masks.shifted(-1),
            Pass::Loop,
            &mut |this, mask| {
                let subset = this.define_empty(hint, items.ty.clone());
                let last = length.clone().shifted(-1);
                this.count("i", Expr::Number(0), last, Pass::Loop, &mut |this, i| {
                    let bit = mask.code.clone().lowered(i.code.clone());
                    let push = Stmt::Push(subset, this.item(&items, i.code).owned());
                    let is_in = bit.masked(1).nonzero();
                    this.emit(Stmt::when(is_in, [push]));
                    Ok(())
                })?;
                let code = Expr::Var(subset);
                this.facts.order(&code.clone().length(), &length);
                body(this, items.clone().at(code))
            },
        )
    }

    /// The squares or the primes, by their places among their kind.
    pub(super) fn numbered_set(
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
                    Function::Squares => index.code.clone().times(index.code),
                    _ => Expr::call("nth_prime", [Expr::Lend(this.frame.sieve), index.code]),
                };
                let member = this.named(
                    hint,
                    Value::int(member, Span::new(least, span.high.max(least))),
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
                body(this, Value::int(code, span))?;
                match base {
                    Some(base) => this.accumulate(member, Binary::Multiply, base),
                    None => {
                        this.accumulate(member, Binary::Add, Expr::Var(previous));
                        this.emit(Stmt::Assign(previous, Expr::Var(member).minus(previous)));
                    }
                }
                Ok(())
            })?;
        self.emit(Stmt::While(Expr::Var(member).at_most(limit), code));
        Ok(())
    }
}
