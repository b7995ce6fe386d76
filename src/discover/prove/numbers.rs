//! The translation of expressions that give a number.

use std::cmp::Ordering;

use super::atoms::Count;
use super::automaton::Automaton;
use super::space::{Attempt, Digits, outside};
use super::term::Term;
use super::translate::Translator;
use crate::lang::Function;
use crate::lang::eval::{arithmetic, builtin};
use crate::lang::tree::{Binary, Expr, Kind, Unary};

pub fn not_followed<T>(function: Function) -> Attempt<T> {
    outside(format!("automata cannot follow {}", function.name()))
}

/// What a call counts, and among whose digits.
fn as_count(expr: &Expr) -> Option<(Count, &Expr)> {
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
            Kind::Recur(_) | Kind::Result(_) => outside("the formula calls itself"),
            Kind::Range(..)
            | Kind::Tuple(_)
            | Kind::List(_)
            | Kind::Comprehension(..)
            | Kind::Concat(..)
            | Kind::Slice(..) => outside("a list stands for a number"),
        }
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

    fn absolute(&self, term: &Term) -> Attempt<Term> {
        let negated = self.terms.scale(-1, term)?;
        self.terms.prefer(term, Ordering::is_ge, &negated)
    }

    fn count(&mut self, count: Count, operand: &Expr, modulus: Option<i128>) -> Attempt<Automaton> {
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

    fn call(&mut self, function: Function, arguments: &[Expr], whole: &Expr) -> Attempt<Term> {
        use Function as F;
        match function {
            F::Abs => {
                let term = self.number(&arguments[0])?;
                self.absolute(&term)
            }
            F::Min | F::Max => {
                let (a, b) = (self.number(&arguments[0])?, self.number(&arguments[1])?);
                let wanted = if function == F::Min {
                    Ordering::is_le
                } else {
                    Ordering::is_ge
                };
                self.terms.prefer(&a, wanted, &b)
            }
            F::Bitlen | F::Popcount | F::V2 => match as_count(whole) {
                Some((count, operand)) => self.count(count, operand, None).map(Term::Finite),
                None => not_followed(function),
            },
            F::IsFibonacci | F::IsPower => {
                let term = self.number(&arguments[0])?;
                let stride = self.stride(arguments.get(1))?;
                let space = self.space();
                let members = self.terms.read(&term, |it| space.lone_one(it, stride))?;
                Ok(Term::Finite(members))
            }
            F::Isqrt => match self.times_root_five(&arguments[0])? {
                Some(root) => Ok(root),
                None => self.call_on_few_values(function, arguments),
            },
            F::Gcd | F::Omega | F::Spf | F::PrimeIndex | F::IsPrime | F::IsSquare => {
                self.call_on_few_values(function, arguments)
            }
            F::Least | F::Greatest => self.extreme(function, &arguments[0]),
            F::Sum => self.total(Binary::Add, &arguments[0], |_, item| Ok(item[0].clone())),
            F::Xor => self.total(Binary::BitXor, &arguments[0], |_, item| Ok(item[0].clone())),
            F::Len => self.total(Binary::Add, &arguments[0], |this, _| {
                Ok(this.terms.constant(1))
            }),
            F::Count => {
                let sought = self.item(&arguments[1])?;
                self.total(Binary::Add, &arguments[0], |this, item| {
                    this.equal(item, &sought).map(Term::Finite)
                })
            }
            F::Any => {
                let is_true = |this: &mut Self, item: &[Term]| this.terms.is_true(&item[0]);
                self.exists(&arguments[0], is_true).map(Term::Finite)
            }
            F::All => {
                let is_false = |this: &mut Self, item: &[Term]| this.terms.is_true(&item[0])?.not();
                self.exists(&arguments[0], is_false)?
                    .not()
                    .map(Term::Finite)
            }
            F::Automaton => self.automaton(arguments),
            F::Distinct
            | F::Increasing
            | F::Letters
            | F::Dist
            | F::Diameter
            | F::Tree
            | F::Acyclic => not_followed(function),
            // These give lists.
            F::Divisors | F::Digits | F::Squares | F::Primes | F::Fibonacci | F::Powers => {
                not_followed(function)
            }
            F::Runs | F::Sorted | F::Set | F::Put | F::Drop | F::Subsets => not_followed(function),
            F::Neighbours | F::Components => not_followed(function),
        }
    }

    /// The powers of `base`, or with none the Fibonacci numbers, are written as a 1 and then a
    /// multiple of this many zeros.
    pub fn stride(&mut self, base: Option<&Expr>) -> Attempt<u32> {
        let Some(base) = base else {
            return self.space().need(Digits::Fibonacci).map(|()| 1);
        };
        match self.evaluate(base)?.map(|it| it.int()) {
            Some(base @ 2..) if base.count_ones() == 1 => {
                self.space().need(Digits::Binary).map(|()| base.ilog2())
            }
            _ => outside("automata follow only the powers of 2, 4, 8 and so on"),
        }
    }

    /// The root of `5*d*d`, which is how a formula writes the golden ratio.
    fn times_root_five(&mut self, square: &Expr) -> Attempt<Option<Term>> {
        let (mut left, mut factors) = (vec![square], Vec::new());
        while let Some(expr) = left.pop() {
            if let Kind::Binary(Binary::Multiply, a, b) = &expr.kind {
                left.extend([&**a, b]);
            } else if let Kind::Binary(Binary::Power, a, b) = &expr.kind
                && matches!(b.kind, Kind::Number(2))
            {
                factors.extend([&**a, a]);
            } else {
                factors.push(expr);
            }
        }
        factors.sort_by_key(|it| !matches!(it.kind, Kind::Number(5)));
        let [
            Expr {
                kind: Kind::Number(5),
                ..
            },
            a,
            b,
        ] = factors[..]
        else {
            return Ok(None);
        };
        let (terms, a, b) = (self.terms.clone(), self.number(a)?, self.number(b)?);
        if !terms.compare(&a, Ordering::is_ne, &b)?.is_empty() {
            return Ok(None);
        }
        // The root of 5 is twice the golden ratio, less 1.
        let size = self.absolute(&a)?;
        let doubled = terms.times_golden_ratio(&terms.scale(2, &size)?)?;
        terms.add(&doubled, -1, &size).map(Some)
    }

    /// A table in the form that `Proof::formula` writes, so that a pasted one is proved again.
    fn automaton(&mut self, arguments: &[Expr]) -> Attempt<Term> {
        let (Some(table), Kind::Call(set @ (Function::Powers | Function::Fibonacci), cut)) =
            (self.evaluate(&arguments[0])?, &arguments[1].kind)
        else {
            return not_followed(Function::Automaton);
        };
        let stride = self.stride(cut.first().filter(|_| *set == Function::Powers))?;
        let (last, numbers) = (
            self.number(&cut[cut.len() - 1])?,
            self.items(&arguments[2])?,
        );
        let (space, width) = (self.space(), 1 + (1 << numbers.len().min(32)));
        let rows = Vec::from_iter(table.numbers().chunks_exact(width));
        let is_state = |next: &i64| (0..rows.len() as i64).contains(next);
        let ignores_zeros = rows.first().is_some_and(|row| row[1] == 0);
        if stride > 1 || !ignores_zeros || !rows.iter().all(|row| row[1..].iter().all(is_state)) {
            return not_followed(Function::Automaton);
        }
        let (mut tracks, mut held) = (Vec::new(), space.truth(true));
        for number in numbers.concat() {
            // Its digits are these only if it is a natural number within reach of the weights.
            self.fail_where(&self.terms.is_negative(&number)?)?;
            self.fail_where(&self.terms.compare(&number, Ordering::is_gt, &last)?)?;
            tracks.push(self.hold(&number, &mut held)?);
        }
        let step = |&state: &i64, letter| rows[state as usize][1 + letter as usize];
        let run = Automaton::build(&space, &tracks, 0, step, |&it| rows[it as usize][0].into())?;
        let run = held.zip(&run, |is_held, output| is_held * output)?;
        self.terms.hide_helpers(&run).map(Term::Finite)
    }

    fn call_on_few_values(&mut self, function: Function, arguments: &[Expr]) -> Attempt<Term> {
        let mut operands = [0, 1].map(|_| self.terms.constant(0));
        for (operand, argument) in operands.iter_mut().zip(arguments) {
            *operand = self.number(argument)?;
        }
        for (fixed, other) in [(0, 1), (1, 0)] {
            if let (Function::Gcd, Some(modulus @ 1..)) = (function, operands[fixed].as_constant())
            {
                operands[other] = Term::Finite(self.terms.remainder(&operands[other], modulus)?);
            }
        }
        match (self.finite(&operands[0])?, self.finite(&operands[1])?) {
            (Some(a), Some(b)) => self.apply([&a, &b], |a, b| builtin::of_numbers(function, a, b)),
            _ => not_followed(function),
        }
    }
}
