//! The built-in functions of number theory.

use std::rc::Rc;

use super::builtin::{Call, Fault, cost_of_size};
use super::{Env, Flow, Stop, Value};
use crate::base::primes;
use crate::lang::Function;

pub const MAX_PRIME_INDEXED: i64 = 10_000_000;
/// The most members that `squares` is listed to, and the largest number that `primes` is.
pub const MAX_SET_LISTED: i64 = 100_000_000;

#[inline]
pub fn gcd(a: i64, b: i64) -> Option<i64> {
    i64::try_from(primes::gcd(a.unsigned_abs(), b.unsigned_abs())).ok()
}

pub fn prime_index(a: i64, _: i64) -> Option<i64> {
    let primes = (a <= MAX_PRIME_INDEXED).then(|| primes::primes_past(a.max(0) as u64))?;
    Some(primes.partition_point(|&prime| prime <= a) as i64)
}

pub fn is_fibonacci(a: i64, _: i64) -> Option<i64> {
    Some(fibonacci_to(a).any(|member| member == a).into())
}

pub fn is_power(a: i64, base: i64) -> Option<i64> {
    Some(powers_to(base, a)?.any(|member| member == a).into())
}

fn fibonacci_to(limit: i64) -> impl Iterator<Item = i64> {
    let pairs = std::iter::successors(Some((1i64, 1i64)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(_, b)| b).take_while(move |&it| it <= limit)
}

fn powers_to(base: i64, limit: i64) -> Option<impl Iterator<Item = i64>> {
    let next = move |power: &i64| power.checked_mul(base).filter(|_| base > 1);
    (base >= 1).then(|| std::iter::successors(Some(1), next).take_while(move |&it| it <= limit))
}

pub fn fibonacci(call: &mut Call) -> Flow<Value> {
    call.give(fibonacci_to(call.int(0)).collect())
}

pub fn powers(call: &mut Call) -> Flow<Value> {
    match powers_to(call.int(0), call.int(1)) {
        Some(members) => call.give(members.collect()),
        None => Err(Fault::BaseBelowOne.stop(call.function, call.int(0), call.env, call.at)),
    }
}

pub fn squares(call: &mut Call) -> Flow<Value> {
    let roots = call.int(0).max(0).isqrt();
    allow_listing(call.function, roots, call.env, call.at)?;
    call.give((1..=roots).map(|root| root * root).collect())
}

pub fn primes(call: &mut Call) -> Flow<Value> {
    let (primes, count) = primes_to(call.int(0), call.env, call.at)?;
    call.give(primes[..count].to_vec())
}

pub fn divisors(call: &mut Call) -> Flow<Value> {
    let mut list = in_any_order(call)?;
    list.sort_unstable();
    call.give(list)
}

pub fn digits(call: &mut Call) -> Flow<Value> {
    let mut list = in_any_order(call)?;
    list.reverse();
    call.give(list)
}

fn in_any_order(call: &mut Call) -> Flow<Vec<i64>> {
    let (a, mut list) = (call.int(0), Vec::new());
    call.env.spend(cost_of_size(call.function, a))?;
    match unordered(call.function, [a, call.int(1)], &mut list) {
        Some(()) => Ok(list),
        None => Err(no_list(call.function, a, call.env, call.at)),
    }
}

/// Refills `list` with the divisors of `a`, its digits in base `b` from the last, or for `spf` its
/// different prime factors. This is for callers that ignore the order. `None` where there is no
/// such list; `no_list` then says why.
#[inline]
pub fn unordered(function: Function, [a, b]: [i64; 2], list: &mut Vec<i64>) -> Option<()> {
    let mut rest = u64::try_from(a).ok()?;
    list.clear();
    if function == Function::Divisors {
        primes::push_divisors(rest, list);
        return Some(());
    }
    if function == Function::Spf {
        list.extend((rest > 0 && rest % 2 == 0).then_some(2));
        rest >>= rest.trailing_zeros() % 64;
        while let prime @ 2.. = primes::smallest_factor(rest) {
            list.extend((list.last() != Some(&(prime as i64))).then_some(prime as i64));
            rest /= prime;
        }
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

#[cold]
pub fn no_list(function: Function, a: i64, env: &mut Env, at: usize) -> Stop {
    match a {
        0.. => env.fail(at, "digits in a base below 2"),
        _ => Fault::Negative.stop(function, a, env, at),
    }
}

/// A shared list of primes, and how many of them are at most `limit`.
pub fn primes_to(limit: i64, env: &mut Env, at: usize) -> Flow<(Rc<Vec<i64>>, usize)> {
    allow_listing(Function::Primes, limit, env, at)?;
    let primes = primes::primes_past(limit.max(0) as u64);
    let count = primes.partition_point(|&prime| prime <= limit);
    Ok((primes, count))
}

fn allow_listing(set: Function, size: i64, env: &mut Env, at: usize) -> Flow {
    if size > MAX_SET_LISTED {
        return Err(env.refuse(at, &format!("there are too many {} to list", set.name())));
    }
    // Primes take about a byte for each number sieved.
    let bytes_each = if set == Function::Primes { 1 } else { 8 };
    env.hold(bytes_each * size.max(0) as u64)
}
