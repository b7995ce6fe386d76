//! The translation of expressions that give a number.

use std::cmp::Ordering;

use super::Translator;
use crate::discover::prove::logic::{Attempt, Automaton, Count, Term, outside};
use crate::lang::Function;
use crate::lang::eval::arithmetic;
use crate::lang::tree::{Binary, Expr, Kind, Unary};

/// What a call counts, and among whose digits.
pub fn as_count(expr: &Expr) -> Option<(Count, &Expr)> {
    let Kind::Call(function, arguments) = &expr.kind else {
        return None;
    };
    let counts = [
        (Function::Bitlen, Count::Digits),
        (Function::Popcount, Count::Ones),
        (Function::V2, Count::TrailingZeros),
    ];
    let count = counts.iter().find(|it| it.0 == *function)?.1;
    Some((count, &arguments[0]))
}

/// Whether it is a place among a number's digits, which may be too large to spell out.
pub fn is_digit_place(expr: &Expr) -> bool {
    if let Kind::Binary(Binary::Add | Binary::Subtract, a, b) = &expr.kind {
        is_digit_place(a) || is_digit_place(b)
    } else if let Kind::If(_, a, b) = &expr.kind {
        is_digit_place(a) || is_digit_place(b)
    } else {
        as_count(expr).is_some_and(|it| it.0 != Count::Ones)
    }
}

impl Translator {
    pub fn number(&mut self, expr: &Expr) -> Attempt<Term> {
        if let Some(value) = self.evaluate(expr)? {
            return Ok(self.terms.constant(value.int().into()));
        }
        match &expr.kind {
            Kind::Number(value) => Ok(self.terms.constant((*value).into())),
            Kind::Variable(slot) => Ok(self.varying[slot][0].clone()),
            Kind::Shared(_, term) => self.number(term),
            Kind::Unary(Unary::Not, operand) => Ok(Term::Finite(self.condition(operand)?.not()?)),
            Kind::Unary(op @ (Unary::Negate | Unary::Invert), operand) => {
                let from = self.terms.constant(-i128::from(*op == Unary::Invert));
                let operand = self.number(operand)?;
                self.operate(Binary::Subtract, &from, &operand)
            }
            Kind::Binary(op, left, right) => self.binary(*op, left, right),
            Kind::If(condition, then, otherwise) => {
                let condition = self.condition(condition)?;
                self.branch(&condition, |this, holds| {
                    this.number(if holds { then } else { otherwise })
                })
            }
            Kind::In(item, list) => self.membership(item, list).map(Term::Finite),
            Kind::Same(left, right) => self.sameness(left, right).map(Term::Finite),
            Kind::Index(list, index) => Ok(self.index(list, index)?.swap_remove(0)),
            Kind::Call(function, arguments) => self.call(*function, arguments, expr),
            Kind::Recur(arguments) => self.recur(arguments),
            Kind::Result(_) => outside("the formula asks for a result"),
            Kind::Range(..)
            | Kind::Tuple(_)
            | Kind::List(_)
            | Kind::Comprehension(..)
            | Kind::Concat(..)
            | Kind::Slice(..) => outside("a list stands for a number"),
        }
    }

    /// A formula that gives a table when its calls do is that table, by induction, provided that
    /// each call is for a smaller position of the domain. Any other call counts as a failure.
    fn recur(&mut self, arguments: &[Expr]) -> Attempt<Term> {
        let Some(table) = self.recursion.clone() else {
            return outside("the formula calls itself");
        };
        let (mut held, mut tracks) = (self.space().truth(true), Vec::new());
        let mut growth = self.terms.constant(0);
        for (axis, argument) in arguments.iter().enumerate() {
            let number = self.number(argument)?;
            let larger = self.terms.add(&growth, 1, &number)?;
            growth = self.terms.add(&larger, -1, &self.terms.track(axis))?;
            tracks.push(self.hold(&number, &mut held)?);
        }
        let there = |automaton: &Automaton| {
            let called = automaton.rename(|axis| tracks[axis])?;
            self.terms
                .hide_helpers(&held.zip(&called, |is_held, it| is_held * it)?)
        };
        let (is_in_domain, result) = (there(&self.guards[0])?, there(&table)?);
        self.fail_where(&is_in_domain.and(&self.terms.is_negative(&growth)?)?.not()?)?;
        Ok(Term::Finite(result))
    }

    fn binary(&mut self, op: Binary, left: &Expr, right: &Expr) -> Attempt<Term> {
        if op == Binary::Modulo
            && let Some(modulus @ 1..) = self.evaluate(right)?.map(|it| it.int())
        {
            return self.remainder(left, modulus.into()).map(Term::Finite);
        }
        let a = self.number(left)?;
        if matches!(op, Binary::And | Binary::Or) {
            return self.branch(&self.terms.is_true(&a)?, |this, holds| {
                match holds == (op == Binary::And) {
                    true => this.number(right),
                    false => Ok(a.clone()),
                }
            });
        }
        let times = match (op, a.as_constant()) {
            (Binary::ShiftLeft, times) => times,
            (Binary::Power, Some(2)) => Some(1),
            _ => None,
        };
        if let Some(times) = times.filter(|_| is_digit_place(right)) {
            let power = self.power_of_two(right)?;
            return self.terms.scale(times, &power);
        }
        let b = self.number(right)?;
        self.operate(op, &a, &b)
    }

    pub fn operate(&mut self, op: Binary, a: &Term, b: &Term) -> Attempt<Term> {
        if let (Term::Finite(a), Term::Finite(b)) = (a, b) {
            return self.apply([a, b], |a, b| arithmetic::binary(op, a, b));
        }
        let terms = self.terms.clone();
        let compare = |wanted| terms.compare(a, wanted, b).map(Term::Finite);
        match op {
            Binary::Add => terms.add(a, 1, b),
            Binary::Subtract => terms.add(a, -1, b),
            Binary::Equal => compare(Ordering::is_eq),
            Binary::NotEqual => compare(Ordering::is_ne),
            Binary::Less => compare(Ordering::is_lt),
            Binary::LessOrEqual => compare(Ordering::is_le),
            Binary::Greater => compare(Ordering::is_gt),
            Binary::GreaterOrEqual => compare(Ordering::is_ge),
            Binary::And => terms.choose(&terms.is_true(a)?, b, a),
            Binary::Or => terms.choose(&terms.is_true(a)?, a, b),
            Binary::BitAnd => terms.bitwise(a, |x, y| x & y, b),
            Binary::BitOr => terms.bitwise(a, |x, y| x | y, b),
            Binary::BitXor => terms.bitwise(a, |x, y| x ^ y, b),
            Binary::Multiply => {
                let (a, b) = if matches!(b, Term::Finite(_)) {
                    (b, a)
                } else {
                    (a, b)
                };
                for (few, other) in [(a, b), (b, a)] {
                    if let Some(factor) = self.finite(few)? {
                        return self.by_value(&factor, |_, by| terms.scale(by, other).map(Some));
                    }
                }
                outside("it multiplies two variables")
            }
            Binary::Divide | Binary::Modulo => {
                let Some(divisor) = self.finite(b)? else {
                    return outside("it divides by a variable");
                };
                self.by_value(&divisor, |_, by| {
                    // Negating both sides keeps the quotient, and negates the remainder.
                    let a = terms.scale(by.signum(), a)?;
                    Ok(match op {
                        _ if by == 0 => None,
                        Binary::Divide => Some(terms.quotient(&a, by.abs())?),
                        _ => {
                            let remainder = terms.remainder(&a, by.abs())?;
                            Some(Term::Finite(remainder.map(|it| it * by.signum())?))
                        }
                    })
                })
            }
            Binary::ShiftLeft | Binary::ShiftRight => {
                let Some(places) = self.finite(b)? else {
                    return outside("it shifts by a variable");
                };
                self.by_value(&places, |_, places| match (op, places) {
                    (Binary::ShiftLeft, 0..63) => terms.scale(1 << places, a).map(Some),
                    (_, 0..63) => terms.quotient(a, 1 << places).map(Some),
                    _ => Ok(None),
                })
            }
            Binary::Power => match (self.finite(a)?, self.finite(b)?) {
                (Some(a), Some(b)) => self.operate(op, &Term::Finite(a), &Term::Finite(b)),
                _ => outside("it has a variable in a power"),
            },
        }
    }

    /// Counts of digits are reduced as they are made, so that their automata stay small.
    fn remainder(&mut self, expr: &Expr, modulus: i128) -> Attempt<Automaton> {
        if let Some((count, operand)) = as_count(expr) {
            return self.count(count, operand, Some(modulus));
        }
        if let Kind::Binary(op @ (Binary::Add | Binary::Subtract), a, b) = &expr.kind
            && expr.any(&|it| as_count(it).is_some())
        {
            let sign = if *op == Binary::Add { 1 } else { -1 };
            let (a, b) = (self.remainder(a, modulus)?, self.remainder(b, modulus)?);
            return a.zip(&b, |a, b| (a + sign * b).rem_euclid(modulus));
        }
        let term = self.number(expr)?;
        self.terms.remainder(&term, modulus)
    }

    /// An operand whose digits are counted. Only trailing zeros can be, of a negative number.
    fn natural(&mut self, count: Count, operand: &Expr) -> Attempt<Term> {
        let term = self.number(operand)?;
        if count == Count::TrailingZeros {
            return self.absolute(&term);
        }
        self.fail_where(&self.terms.is_negative(&term)?)?;
        Ok(term)
    }

    pub(super) fn absolute(&self, term: &Term) -> Attempt<Term> {
        let negated = self.terms.scale(-1, term)?;
        self.terms.prefer(term, Ordering::is_ge, &negated)
    }

    pub(super) fn count(
        &mut self,
        count: Count,
        operand: &Expr,
        modulus: Option<i128>,
    ) -> Attempt<Automaton> {
        let term = self.natural(count, operand)?;
        self.terms.count(count, &term, modulus)
    }

    /// 2 to the power of `expr`, which fails where that is negative.
    pub fn power_of_two(&mut self, expr: &Expr) -> Attempt<Term> {
        let terms = self.terms.clone();
        if let Some((count @ (Count::Digits | Count::TrailingZeros), operand)) = as_count(expr) {
            let term = self.natural(count, operand)?;
            if count == Count::Digits {
                return terms.power_above(&term);
            }
            let lowest_one = terms.bitwise(&term, |x, y| x & y, &terms.scale(-1, &term)?)?;
            return terms.prefer(&lowest_one, Ordering::is_gt, &terms.constant(1));
        }
        if let Kind::If(condition, then, otherwise) = &expr.kind {
            let condition = self.condition(condition)?;
            return self.branch(&condition, |this, holds| {
                this.power_of_two(if holds { then } else { otherwise })
            });
        }
        if let Kind::Binary(op @ (Binary::Add | Binary::Subtract), a, b) = &expr.kind
            && is_digit_place(expr)
        {
            let (place, shift) = match (op, is_digit_place(a)) {
                (Binary::Add, false) => (b, a),
                _ => (a, b),
            };
            let (power, shift) = (self.power_of_two(place)?, self.number(shift)?);
            let power = match op {
                Binary::Add => self.operate(Binary::ShiftLeft, &power, &shift)?,
                _ => self.operate(Binary::ShiftRight, &power, &shift)?,
            };
            self.fail_where(&terms.is_true(&power)?.not()?)?;
            return Ok(power);
        }
        let places = self.number(expr)?;
        self.operate(Binary::ShiftLeft, &terms.constant(1), &places)
    }
}
