//! The built-in functions: their names and types. `eval::builtin` gives their meaning.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Function {
    Abs,
    Min,
    Max,
    Least,
    Greatest,
    Gcd,
    Isqrt,
    Bitlen,
    Popcount,
    V2,
    Omega,
    Spf,
    IsPrime,
    IsSquare,
    IsFibonacci,
    IsPower,
    PrimeIndex,
    Divisors,
    Digits,
    Sum,
    Xor,
    Runs,
    Len,
    Sorted,
    Squares,
    Primes,
    Fibonacci,
    Powers,
}

/// What an argument or a result must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    Numbers,
    /// Any list. As a result, a list like the first argument.
    AnyList,
}

/// What a call with another count of arguments means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arity {
    Exact,
    /// `f(a, b, c)` is `f(f(a, b), c)`.
    Folding,
    /// The last argument, if left out, is this number.
    LastDefaultsTo(i64),
    /// An endless set. Its last argument is where it is cut off: the pile, if left out. The
    /// function given tests membership, for which no cut is needed.
    Set(Function),
}

pub struct Builtin {
    pub name: &'static str,
    pub function: Function,
    pub takes: &'static [Shape],
    pub gives: Shape,
    pub arity: Arity,
}

use Arity::{Exact, Folding, LastDefaultsTo, Set};
use Function as F;
use Shape::{AnyList, Number, Numbers};

const fn row(
    name: &'static str,
    function: Function,
    takes: &'static [Shape],
    gives: Shape,
    arity: Arity,
) -> Builtin {
    Builtin {
        name,
        function,
        takes,
        gives,
        arity,
    }
}

/// Rows that share a name differ in how many arguments they take.
#[rustfmt::skip]
pub static BUILTINS: &[Builtin] = &[
    row("abs",         F::Abs,         &[Number],         Number,  Exact),
    row("min",         F::Min,         &[Number, Number], Number,  Folding),
    row("max",         F::Max,         &[Number, Number], Number,  Folding),
    row("min",         F::Least,       &[Numbers],        Number,  Exact),
    row("max",         F::Greatest,    &[Numbers],        Number,  Exact),
    row("gcd",         F::Gcd,         &[Number, Number], Number,  Folding),
    row("isqrt",       F::Isqrt,       &[Number],         Number,  Exact),
    row("bitlen",      F::Bitlen,      &[Number],         Number,  Exact),
    row("popcount",    F::Popcount,    &[Number],         Number,  Exact),
    row("v2",          F::V2,          &[Number],         Number,  Exact),
    row("omega",       F::Omega,       &[Number],         Number,  Exact),
    row("spf",         F::Spf,         &[Number],         Number,  Exact),
    row("isprime",     F::IsPrime,     &[Number],         Number,  Exact),
    row("issquare",    F::IsSquare,    &[Number],         Number,  Exact),
    row("isfibonacci", F::IsFibonacci, &[Number],         Number,  Exact),
    row("ispower",     F::IsPower,     &[Number, Number], Number,  Exact),
    row("primeindex",  F::PrimeIndex,  &[Number],         Number,  Exact),
    row("divisors",    F::Divisors,    &[Number],         Numbers, Exact),
    row("digits",      F::Digits,      &[Number, Number], Numbers, LastDefaultsTo(10)),
    row("sum",         F::Sum,         &[Numbers],        Number,  Exact),
    row("xor",         F::Xor,         &[Numbers],        Number,  Exact),
    row("runs",        F::Runs,        &[Numbers, Number], Numbers, Exact),
    row("len",         F::Len,         &[AnyList],        Number,  Exact),
    row("sorted",      F::Sorted,      &[AnyList],        AnyList, Exact),
    row("squares",     F::Squares,     &[Number],         Numbers, Set(F::IsSquare)),
    row("primes",      F::Primes,      &[Number],         Numbers, Set(F::IsPrime)),
    row("fibonacci",   F::Fibonacci,   &[Number],         Numbers, Set(F::IsFibonacci)),
    row("powers",      F::Powers,      &[Number, Number], Numbers, Set(F::IsPower)),
];

impl Builtin {
    pub fn named(name: &str) -> impl Iterator<Item = &'static Self> {
        BUILTINS.iter().filter(move |row| row.name == name)
    }

    pub fn accepts(&self, arguments: usize) -> bool {
        let listed = self.takes.len();
        match self.arity {
            Exact => arguments == listed,
            Folding => arguments >= listed,
            LastDefaultsTo(_) | Set(_) => arguments == listed || arguments + 1 == listed,
        }
    }
}

impl Function {
    pub fn name(self) -> &'static str {
        let row = BUILTINS.iter().find(|row| row.function == self);
        row.map_or("", |row| row.name)
    }

    /// Whether it answers yes or no.
    pub fn is_test(self) -> bool {
        matches!(self, F::IsPrime | F::IsSquare | F::IsFibonacci | F::IsPower)
    }
}
