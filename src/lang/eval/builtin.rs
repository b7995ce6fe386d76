//! What the built-in functions mean.

use std::rc::Rc;

use super::arithmetic::OVERFLOW;
use super::{Env, Flow, Value, primes};
use crate::base::text::grouped;
use crate::lang::Function;

pub const MAX_PRIME_INDEXED: i64 = 10_000_000;
/// The most members that `squares` is listed to, and the largest number that `primes` is.
pub const MAX_SET_LISTED: i64 = 100_000_000;

/// A function of one or two numbers. `None` where it has no result; `fail` then says why.
#[inline(always)]
pub fn of_numbers(function: Function, a: i64, b: i64) -> Option<i64> {
    let natural = u64::try_from(a).ok();
    Some(match function {
        Function::Abs => a.checked_abs()?,
        Function::Min => a.min(b),
        Function::Max => a.max(b),
        Function::Gcd => i64::try_from(primes::gcd(a.unsigned_abs(), b.unsigned_abs())).ok()?,
        Function::Isqrt => a.checked_isqrt()?,
        Function::Bitlen => (64 - natural?.leading_zeros()).into(),
        Function::Popcount => natural?.count_ones().into(),
        Function::V2 => (a.trailing_zeros() % 64).into(),
        Function::Omega => primes::count_factors(natural?) as i64,
        Function::Spf => primes::smallest_factor(natural?) as i64,
        Function::IsPrime => natural.is_some_and(primes::is_prime).into(),
        Function::IsSquare => (a > 0 && a.isqrt().pow(2) == a).into(),
        Function::IsFibonacci => fibonacci().take_while(|&f| f <= a).any(|f| f == a).into(),
        Function::IsPower => powers(b)?.take_while(|&p| p <= a).any(|p| p == a).into(),
        Function::PrimeIndex if a <= MAX_PRIME_INDEXED => {
            primes::primes_past(a.max(0) as u64).partition_point(|&prime| prime <= a) as i64
        }
        _ => return None,
    })
}

/// Stops with the reason why `function` has no result for the first argument `a`.
#[cold]
pub fn fail(function: Function, a: i64, env: &mut Env, at: usize) -> super::Stop {
    let name = function.name();
    match function {
        Function::Abs | Function::Gcd => env.fail(at, OVERFLOW),
        Function::IsPower | Function::Powers => env.fail(at, "powers of a base below 1"),
        Function::Digits if a >= 0 => env.fail(at, "digits in a base below 2"),
        Function::PrimeIndex => {
            let limit = grouped(MAX_PRIME_INDEXED as u64);
            env.refuse(at, &format!("{name} stops at {limit}, but was given {a}"))
        }
        _ => env.fail(at, &format!("{name} of the negative number {a}")),
    }
}

/// Roughly the nanoseconds that a call takes on small numbers.
pub fn cost(function: Function) -> u64 {
    match function {
        Function::Gcd | Function::IsFibonacci | Function::IsPower => 16,
        Function::Isqrt | Function::IsSquare | Function::IsPrime | Function::Spf => 6,
        Function::Omega | Function::PrimeIndex => 20,
        Function::Divisors | Function::Digits | Function::Sorted => 50,
        _ => 1,
    }
}

/// The further nanoseconds that a call may take because its first argument is large.
#[inline]
pub fn cost_of_size(function: Function, a: i64) -> u64 {
    let factors = matches!(
        function,
        Function::Omega | Function::Spf | Function::Divisors | Function::IsPrime
    );
    match factors && a >> 24 > 0 {
        true => 4 << (a.ilog2() / 4),
        false => 0,
    }
}

fn fibonacci() -> impl Iterator<Item = i64> {
    let pairs = std::iter::successors(Some((1i64, 1i64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(_, b)| b)
}

fn powers(base: i64) -> Option<impl Iterator<Item = i64>> {
    let next = move |power: &i64| power.checked_mul(base).filter(|_| base > 1);
    (base >= 1).then(|| std::iter::successors(Some(1), next))
}

/// A list that a function of one or two numbers gives.
pub fn list_of_numbers(
    function: Function,
    [a, b]: [i64; 2],
    env: &mut Env,
    at: usize,
) -> Flow<Value> {
    let mut list = Vec::new();
    match function {
        Function::Divisors | Function::Digits => {
            if unordered(function, [a, b], &mut list).is_none() {
                return Err(fail(function, a, env, at));
            }
            match function {
                Function::Divisors => list.sort_unstable(),
                _ => list.reverse(),
            }
        }
        Function::Fibonacci => list.extend(fibonacci().take_while(|&member| member <= a)),
        Function::Powers => match powers(a) {
            Some(members) => list.extend(members.take_while(|&member| member <= b)),
            None => return Err(fail(function, a, env, at)),
        },
        Function::Squares => {
            let roots = allow_listing(function, a.max(0).isqrt(), env, at)?;
            list.extend((1..=roots).map(|root| root * root));
        }
        _ => {
            let (primes, count) = primes_to(a, env, at)?;
            list.extend(&primes[..count]);
        }
    }
    env.spend(cost_of_size(function, a) + list.len() as u64)?;
    Ok(list.into())
}

/// Refills `list` with the divisors of `a`, or its digits in base `b` from the last, for callers
/// that ignore their order. `None` where there is no such list; `fail` then says why.
#[inline]
pub fn unordered(function: Function, [a, b]: [i64; 2], list: &mut Vec<i64>) -> Option<()> {
    let mut rest = u64::try_from(a).ok()?;
    list.clear();
    if function == Function::Divisors {
        primes::push_divisors(rest, list);
        return Some(());
    }
    let base = u64::try_from(b).ok().filter(|&base| base > 1)?;
    loop {
        // Division by a constant is several times quicker.
        let next = if base == 10 { rest / 10 } else { rest / base };
        list.push((rest - next * base) as i64);
        rest = next;
        if rest == 0 {
            return Some(());
        }
    }
}

/// A shared list of primes, and how many of them are at most `limit`.
pub fn primes_to(limit: i64, env: &mut Env, at: usize) -> Flow<(Rc<Vec<i64>>, usize)> {
    allow_listing(Function::Primes, limit, env, at)?;
    let primes = primes::primes_past(limit.max(0) as u64);
    let count = primes.partition_point(|&prime| prime <= limit);
    Ok((primes, count))
}

fn allow_listing(set: Function, size: i64, env: &mut Env, at: usize) -> Flow<i64> {
    if size > MAX_SET_LISTED {
        return Err(env.refuse(at, &format!("there are too many {} to list", set.name())));
    }
    // Primes take about a byte for each number sieved.
    let bytes_each = if set == Function::Primes { 1 } else { 8 };
    env.hold(bytes_each * size.max(0) as u64)?;
    Ok(size)
}

/// A function that folds a list of numbers into one.
pub struct Fold {
    pub of_nothing: Option<i64>,
    pub step: fn(i64, i64) -> Option<i64>,
}

pub fn fold(function: Function) -> Option<Fold> {
    let fold = |of_nothing, step| Some(Fold { of_nothing, step });
    match function {
        Function::Sum => fold(Some(0), i64::checked_add),
        Function::Xor => fold(Some(0), |a, b| Some(a ^ b)),
        Function::Least => fold(None, |a, b| Some(a.min(b))),
        Function::Greatest => fold(None, |a, b| Some(a.max(b))),
        _ => None,
    }
}
