//! How a built-in function is called, charged for, and how it fails.

use super::arithmetic::OVERFLOW;
use super::number_theory::MAX_PRIME_INDEXED;
use super::{Env, Flow, Stop, Value};
use crate::base::text::grouped;
use crate::lang::Function;
use crate::lang::function::Cost;

#[derive(Clone, Copy)]
pub enum Meaning {
    /// Of one or two numbers. `None` is the fault.
    OfNumbers(fn(i64, i64) -> Option<i64>, Fault),
    Folds(Fold),
    OfValues(fn(&mut Call) -> Flow<Value>),
}

/// A function that folds a list of numbers into one. It sees every item.
#[derive(Clone, Copy)]
pub struct Fold {
    pub of_nothing: Option<i64>,
    pub step: fn(i64, i64) -> Option<i64>,
}

#[derive(Clone, Copy)]
pub enum Fault {
    Overflow,
    Negative,
    BaseBelowOne,
    PastPrimeIndex,
}

/// One call of a function that takes or gives a list.
pub struct Call<'e> {
    pub function: Function,
    /// Those that it does not take are 0.
    pub arguments: [Value; 3],
    /// How many numbers make an item of the first argument, unless its items are lists.
    pub width: Option<usize>,
    pub env: &'e mut Env,
    pub at: usize,
}

impl Call<'_> {
    pub fn int(&self, index: usize) -> i64 {
        self.arguments[index].int()
    }

    pub fn fail(&mut self, what: &str) -> Stop {
        self.env.fail(self.at, what)
    }

    /// Pays for a list that has been built.
    pub fn give(&mut self, list: Vec<i64>) -> Flow<Value> {
        self.env.spend(list.len() as u64)?;
        Ok(list.into())
    }
}

impl Fault {
    /// Stops with the reason why `function` has no result for the first argument `a`.
    #[cold]
    pub fn stop(self, function: Function, a: i64, env: &mut Env, at: usize) -> Stop {
        let name = function.name();
        match self {
            Self::Overflow => env.fail(at, OVERFLOW),
            Self::Negative => env.fail(at, &format!("{name} of the negative number {a}")),
            Self::BaseBelowOne => env.fail(at, "powers of a base below 1"),
            Self::PastPrimeIndex => {
                let limit = grouped(MAX_PRIME_INDEXED as u64);
                env.refuse(at, &format!("{name} stops at {limit}, but was given {a}"))
            }
        }
    }
}

/// A function of one or two numbers. `None` where it has no result, or takes a list.
#[inline(always)]
pub fn of_numbers(function: Function, a: i64, b: i64) -> Option<i64> {
    match function.row().meaning {
        Meaning::OfNumbers(apply, _) => apply(a, b),
        Meaning::Folds(_) | Meaning::OfValues(_) => None,
    }
}

/// Roughly the nanoseconds that a call takes on small arguments.
pub fn cost(function: Function) -> u64 {
    let (Cost::Steps(steps) | Cost::Factoring(steps)) = function.row().cost;
    steps
}

/// The further nanoseconds that a call may take because its first argument is large.
#[inline]
pub fn cost_of_size(function: Function, a: i64) -> u64 {
    match a >> 24 > 0 && matches!(function.row().cost, Cost::Factoring(_)) {
        true => 4 << (a.ilog2() / 4),
        false => 0,
    }
}
