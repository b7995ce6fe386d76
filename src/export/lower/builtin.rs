//! The built-in functions, as calls of the runtime with what is known of their results.

use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use crate::base::Result;
use crate::lang::Function;
use crate::lang::tree::{self, Kind};

/// The runtime's sieve serves numbers below this, and trial division the rest.
const SIEVED: i128 = 1 << 24;

impl Lowering<'_> {
    /// A function that gives a number, or for a test, a truth value.
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[tree::Expr],
        at: usize,
    ) -> Result<Expr> {
        match (function, &arguments[0].kind) {
            (Function::Sum | Function::Xor, _) | (Function::Len, Kind::Comprehension(..)) => {
                self.fold(function, &arguments[0])
            }
            (Function::Len, _) => {
                let list = self.value(&arguments[0])?;
                Ok(self.length(&list))
            }
            (Function::Least | Function::Greatest, _) => {
                let list = self.value(&arguments[0])?;
                let name = if function == Function::Least {
                    "least_of"
                } else {
                    "greatest_of"
                };
                let extreme = self.call_that(true, name, [list.lent()]);
                Ok(self.known(extreme, list.span))
            }
            _ => {
                let numbers = arguments
                    .iter()
                    .map(|it| self.int(it))
                    .collect::<Result<_>>()?;
                self.of_numbers(function, numbers, at)
            }
        }
    }

    pub(super) fn of_numbers(
        &mut self,
        function: Function,
        numbers: Vec<Expr>,
        at: usize,
    ) -> Result<Expr> {
        use Function as F;
        let (a, b) = (
            self.span(&numbers[0]),
            self.span(&numbers[numbers.len() - 1]),
        );
        let largest = a.high.max(0);
        let bits = Span::up_to((128 - largest.leading_zeros()).into());
        let (name, span) = match function {
            F::Abs => ("magnitude", Span::up_to(a.magnitude())),
            F::Min => ("min", Span::new(a.low.min(b.low), a.high.min(b.high))),
            F::Max => ("max", Span::new(a.low.max(b.low), a.high.max(b.high))),
            F::Gcd => (
                "gcd",
                Span::new((a.low > 0 || b.low > 0).into(), a.union(b).magnitude()),
            ),
            F::Isqrt => ("isqrt", Span::new(a.low.max(0).isqrt(), largest.isqrt())),
            F::Bitlen => ("bitlen", Span::new((a.low > 0).into(), bits.high)),
            F::Popcount => ("popcount", Span::new((a.low > 0).into(), bits.high)),
            F::V2 => ("v2", if a.low < 0 { Span::up_to(63) } else { bits }),
            F::Omega => ("omega", Span::new((a.low > 1).into(), bits.high)),
            F::Spf => ("spf", Span::new(if a.low > 1 { 2 } else { 0 }, largest)),
            F::PrimeIndex => ("prime_index", Span::up_to(largest)),
            F::IsPrime => ("is_prime", Span::up_to(1)),
            F::IsSquare => ("is_square", Span::up_to(1)),
            F::IsFibonacci => ("is_fibonacci", Span::up_to(1)),
            _ => ("is_power", Span::up_to(1)),
        };
        let needs_natural = matches!(
            function,
            F::Isqrt | F::Bitlen | F::Popcount | F::Omega | F::Spf
        );
        let overflows = matches!(function, F::Abs | F::Gcd) && a.union(b).low == Span::I64.low;
        let may_fail = needs_natural && a.low < 0 || function == F::IsPower && b.low < 1;
        self.call_that(may_fail || overflows, name, []);
        let result = match function {
            F::Omega | F::Spf | F::IsPrime | F::PrimeIndex => {
                self.sieved(name, numbers[0].clone(), at)?
            }
            _ => Expr::call(name, numbers.clone()),
        };
        for number in &numbers {
            let is_natural = self.span(number).low >= 0;
            let is_divided = function == F::Gcd && self.span(number).low > 0;
            match function {
                F::Max | F::Abs => self.facts.order(number, &result),
                F::Bitlen | F::Popcount | F::V2 | F::Omega | F::Spf if is_natural => {
                    self.facts.order(&result, number)
                }
                F::Isqrt if is_natural => {
                    self.facts.order(&result, number);
                    self.facts.order(
                        &result.clone().with(Binary::Multiply, Expr::Number(4)),
                        &number.clone().plus(4),
                    );
                }
                _ if function == F::Min || is_divided => self.facts.order(&result, number),
                _ => {}
            }
        }
        Ok(self.known(result, span))
    }

    /// A call of a function that takes the sieve and one number.
    fn sieved(&mut self, name: &str, number: Expr, at: usize) -> Result<Expr> {
        let largest = self.span(&number).high;
        match self.work.stated(largest) {
            Some(size) if name == "prime_index" => {
                self.afford_items(at, "a sieve of primes", size)?
            }
            Some(size) if largest >= SIEVED => {
                self.afford_each(at, "trial division", size.sqrt())?
            }
            _ => {}
        }
        // Rust cannot lend the sieve twice at once.
        let number = self.settled("number", number);
        Ok(Expr::call(name, [Expr::Lend(self.frame.sieve), number]))
    }

    /// `sum`, `xor` or `len`, as a loop that builds no list.
    fn fold(&mut self, function: Function, list: &tree::Expr) -> Result<Expr> {
        let total = self.define(
            if function == Function::Len {
                "count"
            } else {
                "total"
            },
            Type::I64,
            Expr::Number(0),
        );
        let (depth, mut span) = (self.work.depth(), Span::point(0));
        self.each(list, "item", &mut |this, item| {
            let item = if function == Function::Len {
                this.discard(item);
                this.number(Expr::Number(1))
            } else {
                item
            };
            let count = Span::up_to(this.work.most_passes(depth));
            let (op, totals) = match function {
                Function::Xor => (Binary::BitXor, item.span.bits()),
                _ => (Binary::Add, Span::of(Binary::Multiply, item.span, count)),
            };
            span = totals;
            match Span::I64.holds(span) {
                true => this.accumulate(total, op, item.code),
                false => {
                    this.program.fallible.insert("checked_add".into());
                    let sum = Expr::call("checked_add", [Expr::Var(total), item.code]);
                    this.emit(Stmt::Assign(total, sum));
                }
            }
            Ok(())
        })?;
        Ok(self.known(Expr::Var(total), span))
    }

    /// A function that gives a list. `loops` walks `squares` and `primes` itself.
    pub(super) fn list_call(
        &mut self,
        function: Function,
        arguments: &[tree::Expr],
        at: usize,
    ) -> Result<Value> {
        let given = arguments
            .iter()
            .map(|it| self.value(it))
            .collect::<Result<Vec<_>>>()?;
        let (first, last) = (&given[0], &given[given.len() - 1]);
        let call = |name| Expr::call(name, given.iter().map(Value::lent).collect::<Vec<_>>());
        let from_one = |high: i128| Span::new(1, high.max(1));
        let (code, span, length, may_fail) = match function {
            Function::Sorted => {
                return Ok(self.stored(
                    "ordered",
                    Value {
                        code: call("sorted"),
                        ..first.clone()
                    },
                ));
            }
            Function::Runs => (
                call("runs_of"),
                from_one(first.lengths[0]),
                first.lengths[0],
                false,
            ),
            Function::Fibonacci => (call("fibonacci_to"), from_one(last.span.high), 92, false),
            Function::Powers => (
                call("powers_to"),
                from_one(last.span.high),
                64,
                first.span.low < 1,
            ),
            Function::Digits => (
                call("digits_of"),
                Span::up_to(last.span.high.max(2) - 1),
                64,
                first.span.low < 0 || last.span.low < 2,
            ),
            _ => {
                let count = (2 * first.span.high.max(0).isqrt()).min(200_000);
                (
                    self.sieved("divisors_of", first.code.clone(), at)?,
                    from_one(first.span.high),
                    count,
                    first.span.low < 0,
                )
            }
        };
        if let Expr::Call(name, _) = &code {
            self.call_that(may_fail, name, []);
        }
        Ok(self.stored(
            function.name(),
            Value {
                code,
                ty: Type::I64.list(),
                span,
                lengths: vec![length],
            },
        ))
    }
}
