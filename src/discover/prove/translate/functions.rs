//! The translation of the built-in functions that give a number.

use std::cmp::Ordering;

use super::Translator;
use super::numbers::as_count;
use crate::discover::prove::logic::{Attempt, Automaton, Digits, Term, outside};
use crate::lang::Function;
use crate::lang::eval::builtin;
use crate::lang::tree::{Binary, Expr, Kind};

pub fn not_followed<T>(function: Function) -> Attempt<T> {
    outside(format!("automata cannot follow {}", function.name()))
}

impl Translator {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        whole: &Expr,
    ) -> Attempt<Term> {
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
