//! The built-in functions. One match sends each to its code, so a new one cannot be forgotten.

use super::fold::Fold;
use super::work::MOST_ITEMS;
use super::{Binary, Expr, Lowering, Span, Type, Value};
use crate::base::Result;
use crate::export::Language;
use crate::lang::Function;
use crate::lang::tree;

/// The runtime's sieve serves numbers below this, and trial division the rest.
const SIEVED: i128 = 1 << 24;
/// The divisions that a program may spend for the sake of doing without it: about 0.1 s in `--short`.
const TRIALS_IF_SHORT: f64 = 3.2e7;
const TRIALS: f64 = 2e6;

impl Lowering<'_> {
    /// A test gives a truth value. `whole` is the call itself.
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[tree::Expr],
        whole: &tree::Expr,
    ) -> Result<Value> {
        use Function as F;
        let (first, at) = (&arguments[0], whole.at);
        match function {
            F::Abs => self.on_number(first, Self::magnitude),
            F::Min => self.on_numbers(arguments, Self::smaller),
            F::Max => self.on_numbers(arguments, Self::larger),
            F::Gcd => self.on_numbers(arguments, Self::gcd),
            F::Isqrt => self.on_number(first, Self::isqrt),
            F::Bitlen => self.on_number(first, |this, a| this.count_of_bits("bitlen", a)),
            F::Popcount => self.on_number(first, Self::popcount),
            F::V2 => self.on_number(first, Self::trailing_zeros),
            F::Omega => self.factored("omega", first, |a| Span::new((a.low > 1).into(), bits(a))),
            F::Spf => self.factored("spf", first, |a| {
                Span::new(2 * i128::from(a.low > 1), a.high)
            }),
            F::PrimeIndex => {
                let number = self.int(first)?;
                self.prime_index(number, at).map(|it| self.number(it))
            }
            F::IsPrime => {
                let number = self.int(first)?;
                self.sieved("is_prime", number, at).map(Value::truth)
            }
            F::IsSquare => Ok(Value::truth(Expr::call("is_square", [self.int(first)?]))),
            F::IsFibonacci => Ok(Value::truth(Expr::call("is_fibonacci", [self.int(first)?]))),
            F::IsPower => {
                let (number, base) = (self.int(first)?, self.int(&arguments[1])?);
                let may_fail = self.span(&base).low < 1;
                Ok(Value::truth(self.call_that(
                    may_fail,
                    "is_power",
                    [number, base],
                )))
            }

            F::Divisors => self.divisors(first),
            F::Digits => self.digits(arguments),
            F::Fibonacci => self.value(first).map(|limit| self.members(None, limit)),
            F::Powers => {
                let (base, limit) = (self.value(first)?, self.value(&arguments[1])?);
                Ok(self.members(Some(base), limit))
            }
            F::Squares | F::Primes | F::Subsets => self.collected(whole),

            F::Least => self.extreme(Binary::Less, first),
            F::Greatest => self.extreme(Binary::Greater, first),
            F::Sum => self.total(Fold::Sum, first),
            F::Xor => self.total(Fold::Xor, first),
            F::Any => self.any(first, &|this, item| Ok(this.is_nonzero(item))),
            F::All => {
                let fails = self.any(first, &|this, item| Ok(this.is_nonzero(item).negated()))?;
                Ok(Value::truth(fails.code.negated()))
            }
            F::Len => self.len(first),
            F::Count => {
                let item = self.fixed("wanted", &arguments[1])?;
                match first.is_kept_sorted() {
                    true => self.count_in_order(first, &item),
                    false => self.total(Fold::Count(Some(&item)), first),
                }
            }

            F::Runs => {
                let (list, member) = (self.value(first)?, self.int(&arguments[1])?);
                let code = Expr::call("runs_of", [list.lent(), member]);
                Ok(self.numbers("runs", code, from_one(list.lengths[0]), list.lengths[0]))
            }
            F::Sorted => self.value(first).map(|list| self.sorted(first, list)),
            F::Set => self.value(first).map(|list| self.different(list)),
            F::Put => self.put(arguments),
            F::Drop => self.dropped(arguments),
            F::Distinct | F::Increasing => {
                let list = self.value(first)?;
                let different = self.different(list.clone());
                Ok(Value::truth(match function == F::Distinct {
                    true => self.length(&different).equals(self.length(&list)),
                    false => self.equal(&different, &list),
                }))
            }
            F::Automaton => {
                let lists = arguments.iter().map(|it| self.value(it));
                let lists: Vec<Value> = lists.collect::<Result<_>>()?;
                let lent = Vec::from_iter(lists.iter().map(Value::lent));
                let output = self.call_that(true, "automaton", lent);
                let output = self.known(output, lists[0].span);
                Ok(self.number(output))
            }
            F::Letters => self.letters(first, &arguments[1]),

            F::Neighbours => self.neighbours(first, &arguments[1]),
            F::Dist => self.distance(arguments),
            F::Diameter => self.diameter(first),
            F::Components => self.component_sizes(first, &arguments[1]),
            F::Tree => self.is_tree(first),
            F::Acyclic => self.is_acyclic(first),
        }
    }

    fn on_number(&mut self, a: &tree::Expr, f: impl Fn(&mut Self, Expr) -> Expr) -> Result<Value> {
        let a = self.int(a)?;
        let result = f(self, a);
        Ok(self.number(result))
    }

    fn on_numbers(
        &mut self,
        both: &[tree::Expr],
        f: fn(&mut Self, Expr, Expr) -> Expr,
    ) -> Result<Value> {
        let (a, b) = (self.int(&both[0])?, self.int(&both[1])?);
        let result = f(self, a, b);
        Ok(self.number(result))
    }

    fn magnitude(&mut self, a: Expr) -> Expr {
        let span = self.span(&a);
        let result = self.call_that(span.low == Span::I64.low, "magnitude", [a.clone()]);
        self.facts.order(&a, &result);
        self.known(result, Span::up_to(span.magnitude()))
    }

    pub(super) fn smaller(&mut self, a: Expr, b: Expr) -> Expr {
        let (left, right) = (self.span(&a), self.span(&b));
        let result = either("min", i128::min, &a, &b);
        self.facts.order(&result, &a);
        self.facts.order(&result, &b);
        self.known(
            result,
            Span::new(left.low.min(right.low), left.high.min(right.high)),
        )
    }

    pub(super) fn larger(&mut self, a: Expr, b: Expr) -> Expr {
        let (left, right) = (self.span(&a), self.span(&b));
        let result = either("max", i128::max, &a, &b);
        self.facts.order(&a, &result);
        self.facts.order(&b, &result);
        self.known(
            result,
            Span::new(left.low.max(right.low), left.high.max(right.high)),
        )
    }

    fn gcd(&mut self, a: Expr, b: Expr) -> Expr {
        let (left, right) = (self.span(&a), self.span(&b));
        let both = left.union(right);
        let result = self.call_that(both.low == Span::I64.low, "gcd", [a.clone(), b.clone()]);
        for (number, _) in [(a, left), (b, right)].iter().filter(|it| it.1.low > 0) {
            self.facts.order(&result, number);
        }
        self.known(
            result,
            Span::new((left.low > 0 || right.low > 0).into(), both.magnitude()),
        )
    }

    /// A function of a natural number, which is never more than that number.
    fn at_most(&mut self, result: Expr, a: &Expr, span: Span) -> Expr {
        if self.span(a).low >= 0 {
            self.facts.order(&result, a);
        }
        self.known(result, span)
    }

    pub(super) fn isqrt(&mut self, a: Expr) -> Expr {
        let span = self.span(&a);
        let result = self.call_that(span.low < 0, "isqrt", [a.clone()]);
        if span.low >= 0 {
            let fourfold = result.clone().times(4);
            self.facts.order(&fourfold, &a.clone().plus(4));
        }
        self.at_most(
            result,
            &a,
            Span::new(span.low.max(0).isqrt(), span.high.max(0).isqrt()),
        )
    }

    fn count_of_bits(&mut self, name: &str, a: Expr) -> Expr {
        let a = self.natural(a);
        let (span, result) = (self.span(&a), Expr::call(name, [a.clone()]));
        self.at_most(result, &a, Span::new((span.low > 0).into(), bits(span)))
    }

    pub(super) fn popcount(&mut self, a: Expr) -> Expr {
        self.count_of_bits("popcount", a)
    }

    fn trailing_zeros(&mut self, a: Expr) -> Expr {
        let span = self.span(&a);
        let most = if span.low < 0 { 63 } else { bits(span) };
        self.at_most(Expr::call("v2", [a.clone()]), &a, Span::up_to(most))
    }

    fn factored(&mut self, name: &str, a: &tree::Expr, span: fn(Span) -> Span) -> Result<Value> {
        let number = self.value(a)?;
        let result = self.sieved(name, number.code.clone(), a.at)?;
        if number.span.low < 0 {
            self.may_fail(name);
        }
        let result = self.at_most(
            result,
            &number.code,
            span(number.span.within(Span::NATURAL)),
        );
        Ok(self.number(result))
    }

    pub(super) fn prime_index(&mut self, number: Expr, at: usize) -> Result<Expr> {
        let largest = self.span(&number).high.max(0);
        if let Some(size) = self.work.stated(largest) {
            self.afford_items(at, "a sieve of primes", size)?;
        }
        let number = self.settled("number", number);
        self.program.demands.needs_sieve = true;
        let result = Expr::call("prime_index", [Expr::Lend(self.frame.sieve), number]);
        Ok(self.known(result, Span::up_to(largest)))
    }

    /// Whether the present code can try every divisor up to the root of `largest`.
    pub(super) fn affords_trial(&self, largest: i128) -> bool {
        let most = match self.target.is_short && self.target.language != Language::Python {
            true => TRIALS_IF_SHORT,
            false => TRIALS,
        };
        self.work.most_runs() * (largest.max(1) as f64).sqrt() <= most
    }

    /// A call of a function that takes the sieve and one number.
    fn sieved(&mut self, name: &str, number: Expr, at: usize) -> Result<Expr> {
        let largest = self.span(&number).high;
        // Few of a number's divisors are large, so they cost little more than it did.
        let is_costly = largest >= SIEVED && self.frame.divisor.iter().all(|it| it[0] != number);
        if let Some(size) = self.work.stated(largest).filter(|_| is_costly) {
            self.afford_each(at, "trial division", size.sqrt())?;
        }
        // Where numbers are too large for a table, few of them are small enough for the sieve.
        let are_large = self.work.stated(largest).is_some_and(|it| it > MOST_ITEMS);
        self.program.demands.needs_sieve |=
            !(self.affords_trial(largest) || are_large && self.target.is_short);
        // Rust cannot lend the sieve twice at once.
        let number = self.settled("number", number);
        Ok(Expr::call(name, [Expr::Lend(self.frame.sieve), number]))
    }

    /// The list of numbers that a call makes.
    pub(super) fn numbers(&mut self, hint: &str, code: Expr, span: Span, length: i128) -> Value {
        let list = Value {
            code,
            ty: Type::I64.list(),
            span,
            lengths: vec![length],
        };
        self.stored(hint, list)
    }

    /// The powers of `base`, or with none the Fibonacci numbers.
    pub(super) fn members(&mut self, base: Option<Value>, limit: Value) -> Value {
        let span = from_one(limit.span.high);
        let Some(base) = base else {
            return self.numbers(
                "fibonacci",
                Expr::call("fibonacci_to", [limit.code]),
                span,
                92,
            );
        };
        let code = self.call_that(base.span.low < 1, "powers_to", [base.code, limit.code]);
        self.numbers("powers", code, span, bits(span))
    }

    /// In no order.
    pub(super) fn divisors_of(&mut self, number: Value, at: usize) -> Result<Value> {
        let code = self.sieved("unsorted_divisors", number.code, at)?;
        if number.span.low < 0 {
            self.may_fail("unsorted_divisors");
        }
        let count = most_divisors(number.span.high);
        Ok(self.numbers("divisors", code, from_one(number.span.high), count))
    }

    fn divisors(&mut self, number: &tree::Expr) -> Result<Value> {
        let value = self.value(number)?;
        let divisors = self.divisors_of(value, number.at)?;
        self.sort(&divisors);
        Ok(divisors)
    }

    /// `list` is a variable that nothing else reads.
    pub(super) fn sort(&mut self, list: &Value) {
        let list = list.code.root().expect("a new list has a variable");
        self.emit(super::Stmt::call("sort", [Expr::Lend(list)]));
    }

    fn digits(&mut self, arguments: &[tree::Expr]) -> Result<Value> {
        let (number, base) = (self.value(&arguments[0])?, self.value(&arguments[1])?);
        let (digits, count) = digits_within(number.span, base.span);
        let may_fail = number.span.low < 0 || base.span.low < 2;
        let code = self.call_that(may_fail, "digits_of", [number.code, base.code]);
        let list = self.numbers("digits", code, digits, count);
        let length = self.length(&list);
        self.facts.order(&Expr::Number(1), &length);
        Ok(list)
    }
}

/// `min` or `max`. In Rust they take any type, so one side must have its own.
fn either(name: &str, pick: fn(i128, i128) -> i128, a: &Expr, b: &Expr) -> Expr {
    match a.constant().zip(b.constant()) {
        Some((a, b)) => Expr::Number(pick(a, b)),
        None if b.is_untyped() => Expr::call(name, [a.clone().pinned(&Type::I64), b.clone()]),
        None => Expr::call(name, [a.clone(), b.clone()]),
    }
}

/// What the digits may be, and how many there are at most.
pub fn digits_within(number: Span, base: Span) -> (Span, i128) {
    let count = number.high.max(1).ilog(base.low.max(2)) + 1;
    (Span::up_to(base.high.max(2) - 1), count.into())
}

/// A bound on how many divisors a number up to `largest` has.
pub fn most_divisors(largest: i128) -> i128 {
    // The true records pass 3.6 times the cube root nowhere, and 200,000 nowhere below 2^63.
    ((3.6 * (largest.max(1) as f64).cbrt()) as i128).min(200_000)
}

fn from_one(high: i128) -> Span {
    Span::new(1, high.max(1))
}

/// The most binary digits that such a number has.
fn bits(span: Span) -> i128 {
    (i128::BITS - span.high.max(0).leading_zeros()).into()
}
