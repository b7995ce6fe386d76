//! The one table of built-in functions. A row gives a function's name, types, cost and meaning.
//!
//! Whatever else must know each function, such as an export, matches on `Function` with no
//! catch-all arm. So a new row does not compile until it has been taught everywhere.

use super::eval::builtin::Fault::{BaseBelowOne, Negative, Overflow, PastPrimeIndex};
use super::eval::builtin::{Fold, Meaning};
use super::eval::{graphs, list_functions as lists, number_theory as numbers};
use crate::base::primes;
use Arity::{Exact, Folding, LastDefaultsTo, Set};
use Cost::{Factoring, Steps};
use Meaning::{Folds, OfNumbers, OfValues};
use Shape::{AnyList, Condition, Edges, Item, Lists, Number, Numbers, Words};

/// What an argument or a result must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    /// 1 or 0.
    Condition,
    Numbers,
    /// A list of pairs.
    Edges,
    /// A word, or a list of words.
    Words,
    /// Any list. As a result, a list like the first argument.
    AnyList,
    /// Like the items of the first argument.
    Item,
    /// A list of lists like the first argument.
    Lists,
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

/// Roughly the nanoseconds that a call takes on small arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Steps(u64),
    /// More where the first argument is large.
    Factoring(u64),
}

#[derive(Clone, Copy)]
pub struct Builtin {
    pub function: Function,
    pub name: &'static str,
    pub takes: &'static [Shape],
    pub gives: Shape,
    pub arity: Arity,
    pub cost: Cost,
    pub meaning: Meaning,
}

macro_rules! functions {
    ($($function:ident $name:literal ($($takes:ident),+) -> $gives:ident,
        $arity:expr, $cost:expr, $meaning:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Function {
            $($function,)+
        }

        impl Function {
            pub const ALL: &[Self] = &[$(Self::$function,)+];

            /// Inlined, so that a function known when we compile is called directly.
            #[inline(always)]
            pub fn row(self) -> &'static Builtin {
                match self {
                    $(Self::$function => &const { Builtin {
                        function: Self::$function,
                        name: $name,
                        takes: &[$($takes),+],
                        gives: $gives,
                        arity: $arity,
                        cost: $cost,
                        meaning: $meaning,
                    } },)+
                }
            }
        }
    };
}

// Rows that share a name differ in how many arguments they take.
functions! {
    Abs         "abs"         (Number) -> Number,            Exact,   Steps(1),      OfNumbers(|a, _| a.checked_abs(), Overflow);
    Min         "min"         (Number, Number) -> Number,    Folding, Steps(1),      OfNumbers(|a, b| Some(a.min(b)), Overflow);
    Max         "max"         (Number, Number) -> Number,    Folding, Steps(1),      OfNumbers(|a, b| Some(a.max(b)), Overflow);
    Gcd         "gcd"         (Number, Number) -> Number,    Folding, Steps(16),     OfNumbers(numbers::gcd, Overflow);
    Isqrt       "isqrt"       (Number) -> Number,            Exact,   Steps(6),      OfNumbers(|a, _| a.checked_isqrt(), Negative);
    Bitlen      "bitlen"      (Number) -> Number,            Exact,   Steps(1),      OfNumbers(|a, _| (a >= 0).then(|| (64 - a.leading_zeros()).into()), Negative);
    Popcount    "popcount"    (Number) -> Number,            Exact,   Steps(1),      OfNumbers(|a, _| (a >= 0).then(|| a.count_ones().into()), Negative);
    V2          "v2"          (Number) -> Number,            Exact,   Steps(1),      OfNumbers(|a, _| Some((a.trailing_zeros() % 64).into()), Negative);
    Omega       "omega"       (Number) -> Number,            Exact,   Factoring(20), OfNumbers(|a, _| (a >= 0).then(|| primes::count_factors(a as u64) as i64), Negative);
    Spf         "spf"         (Number) -> Number,            Exact,   Factoring(6),  OfNumbers(|a, _| (a >= 0).then(|| primes::smallest_factor(a as u64) as i64), Negative);
    PrimeIndex  "primeindex"  (Number) -> Number,            Exact,   Steps(20),     OfNumbers(numbers::prime_index, PastPrimeIndex);
    IsPrime     "isprime"     (Number) -> Condition,         Exact,   Factoring(6),  OfNumbers(|a, _| Some((a > 0 && primes::is_prime(a as u64)).into()), Negative);
    IsSquare    "issquare"    (Number) -> Condition,         Exact,   Steps(6),      OfNumbers(|a, _| Some((a > 0 && a.isqrt().pow(2) == a).into()), Negative);
    IsFibonacci "isfibonacci" (Number) -> Condition,         Exact,   Steps(16),     OfNumbers(numbers::is_fibonacci, Negative);
    IsPower     "ispower"     (Number, Number) -> Condition, Exact,   Steps(16),     OfNumbers(numbers::is_power, BaseBelowOne);

    Divisors    "divisors"    (Number) -> Numbers,           Exact,                      Factoring(50), OfValues(numbers::divisors);
    Digits      "digits"      (Number, Number) -> Numbers,   LastDefaultsTo(10),         Steps(50),     OfValues(numbers::digits);
    Squares     "squares"     (Number) -> Numbers,           Set(Function::IsSquare),    Steps(1),      OfValues(numbers::squares);
    Primes      "primes"      (Number) -> Numbers,           Set(Function::IsPrime),     Steps(1),      OfValues(numbers::primes);
    Fibonacci   "fibonacci"   (Number) -> Numbers,           Set(Function::IsFibonacci), Steps(1),      OfValues(numbers::fibonacci);
    Powers      "powers"      (Number, Number) -> Numbers,   Set(Function::IsPower),     Steps(1),      OfValues(numbers::powers);

    Least       "min"         (Numbers) -> Number,    Exact, Steps(1), Folds(Fold { of_nothing: None, step: |a, b| Some(a.min(b)) });
    Greatest    "max"         (Numbers) -> Number,    Exact, Steps(1), Folds(Fold { of_nothing: None, step: |a, b| Some(a.max(b)) });
    Sum         "sum"         (Numbers) -> Number,    Exact, Steps(1), Folds(Fold { of_nothing: Some(0), step: i64::checked_add });
    Xor         "xor"         (Numbers) -> Number,    Exact, Steps(1), Folds(Fold { of_nothing: Some(0), step: |a, b| Some(a ^ b) });
    Any         "any"         (Numbers) -> Condition, Exact, Steps(1), Folds(Fold { of_nothing: Some(0), step: |a, b| Some((a != 0 || b != 0).into()) });
    All         "all"         (Numbers) -> Condition, Exact, Steps(1), Folds(Fold { of_nothing: Some(1), step: |a, b| Some((a != 0 && b != 0).into()) });

    Len         "len"         (AnyList) -> Number,                Exact, Steps(1),  OfValues(lists::len);
    Count       "count"       (AnyList, Item) -> Number,          Exact, Steps(4),  OfValues(lists::count);
    Runs        "runs"        (Numbers, Number) -> Numbers,       Exact, Steps(1),  OfValues(lists::runs);
    Sorted      "sorted"      (AnyList) -> AnyList,               Exact, Steps(50), OfValues(lists::sorted);
    Set         "set"         (AnyList) -> AnyList,               Exact, Steps(50), OfValues(lists::set);
    Put         "put"         (AnyList, Number, Item) -> AnyList, Exact, Steps(30), OfValues(lists::put);
    Drop        "drop"        (AnyList, Number) -> AnyList,       Exact, Steps(30), OfValues(lists::drop);
    Subsets     "subsets"     (AnyList) -> Lists,                 Exact, Steps(50), OfValues(lists::subsets);
    Distinct    "distinct"    (AnyList) -> Condition,             Exact, Steps(50), OfValues(lists::distinct);
    Increasing  "increasing"  (AnyList) -> Condition,             Exact, Steps(4),  OfValues(lists::increasing);
    Letters     "letters"     (Words, Numbers) -> Condition,      Exact, Steps(4),  OfValues(lists::letters);
    Automaton   "automaton"   (Numbers, Numbers, Numbers) -> Number, Exact, Steps(200), OfValues(lists::automaton);

    Neighbours  "neighbours"  (Edges, Number) -> Numbers,         Exact, Steps(40), OfValues(graphs::neighbours);
    Dist        "dist"        (Edges, Number, Number) -> Number,  Exact, Steps(20), OfValues(graphs::dist);
    Diameter    "diameter"    (Edges) -> Number,                  Exact, Steps(50), OfValues(graphs::diameter);
    Components  "components"  (Number, Edges) -> Numbers,         Exact, Steps(50), OfValues(graphs::components);
    Tree        "tree"        (Edges) -> Condition,               Exact, Steps(50), OfValues(graphs::tree);
    Acyclic     "acyclic"     (Edges) -> Condition,               Exact, Steps(50), OfValues(graphs::acyclic);
}

impl Builtin {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        Function::ALL.iter().map(|function| function.row())
    }

    pub fn named(name: &str) -> impl Iterator<Item = &'static Self> {
        Self::all().filter(move |row| row.name == name)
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
        self.row().name
    }

    /// Whether it answers yes or no.
    pub fn is_test(self) -> bool {
        self.row().gives == Condition
    }
}
