//! Outcomes that repeat with a short period but for a sparse set with a simple description: a
//! geometric or quadratic sequence, or one like Fibonacci's. O(prefix) for each period.

use super::quadratic::Quadratic;
use super::{Candidate, Family, MOST_EXCEPTIONS, Of, Sequence, cycle};
use crate::discover::compose::{call, number, sum};
use crate::lang::Function;
use crate::lang::tree::{Binary, Expr};

const LONGEST_BACKGROUND: usize = 12;
/// The members that a description must account for over the whole table, beyond its exceptions.
const MEMBERS_NEEDED: usize = 5;

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    if sequence.of == Of::Values {
        return Vec::new();
    }
    let found = (1..=LONGEST_BACKGROUND).find_map(|length| fit_over(sequence, length));
    Vec::from_iter(found.map(|it| Candidate::new(Family::LosingSet, it)))
}

fn fit_over(sequence: Sequence, length: usize) -> Option<Expr> {
    let (prefix, pile) = (sequence.prefix(), sequence.pile());
    let usual = |residue: usize| {
        let class = prefix.iter().skip(residue).step_by(length);
        i64::from(2 * class.clone().sum::<u32>() as usize > class.count())
    };
    let background: Vec<i64> = (0..length).map(usual).collect();
    let departs = |&n: &usize| i64::from(sequence.entries[n]) != background[n % length];
    let members: Vec<i64> = (0..prefix.len())
        .filter(departs)
        .map(|n| n as i64)
        .collect();
    let few = members.iter().take_while(|&&n| n < MOST_EXCEPTIONS as i64);
    let (skipped, (has, lowest)) = (0..=few.count()).find_map(|skipped| {
        let rest = &members[skipped..];
        let description = geometric(rest, &pile)
            .or_else(|| quadratic(rest, &pile))
            .or_else(|| additive(rest, &pile));
        Some((skipped, description?))
    })?;
    let later = (members[skipped] as usize..sequence.entries.len()).filter(departs);
    let outcome = sequence.entries[members[skipped] as usize];
    let alike = members[skipped..]
        .iter()
        .all(|&n| prefix[n as usize] == outcome);
    if !alike || later.take(MEMBERS_NEEDED).count() < MEMBERS_NEEDED {
        return None;
    }
    let usually = cycle::repeating(&pile, Of::Outcomes, &background);
    let general = has.choose(Of::Outcomes, &number(outcome), &usually);
    let past_skipped = members[..skipped].last().map_or(0, |last| last + 1);
    Some(sequence.after(past_skipped.max(lowest) as usize, general))
}

/// A condition for membership, and the least pile from which it has no stray members.
type Description = (Expr, i64);

/// Each member is `base` times the last plus a constant, so (base-1) n + constant is geometric.
fn geometric(members: &[i64], pile: &Expr) -> Option<Description> {
    let &[first, second, third, _, ..] = members else {
        return None;
    };
    let base = (third - second) / (second - first);
    let constant = second - base * first;
    if base < 2
        || members
            .windows(2)
            .any(|it| it[1] != base * it[0] + constant)
    {
        return None;
    }
    let (slope, shift) = match constant % (base - 1) {
        0 => (1, constant / (base - 1)),
        _ => (base - 1, constant),
    };
    let scaled = sum(&[(slope, pile)], shift);
    let mut unit = slope * first + shift;
    let mut lowest = 0;
    while unit > 0 && unit % base == 0 {
        (unit, lowest) = (unit / base, first);
    }
    let power = call(Function::IsPower, [&scaled.over(unit), &number(base)]);
    let has = match unit {
        1 => power,
        _ => scaled.modulo(unit).equals(0).with(Binary::And, &power),
    };
    Some((has, lowest))
}

fn quadratic(members: &[i64], pile: &Expr) -> Option<Description> {
    let has = Quadratic::through(members, 0)?.has(pile);
    // The rule language's squares start at 1, so a member that stands for 0 is an exception.
    let starts_at_zero = members[2] - members[0] == 4 * (members[1] - members[0]);
    Some((has, members[0] + i64::from(starts_at_zero)))
}

/// Each member is the last plus the one `lag` places back. All that fit in a pile are listed.
fn additive(members: &[i64], pile: &Expr) -> Option<Description> {
    let follows = |&lag: &usize| {
        members
            .windows(lag + 1)
            .all(|it| it[lag] == it[lag - 1] + it[0])
    };
    let lag = (2..=members.len().saturating_sub(2) / 2).find(follows)?;
    if members[0] == 0 {
        return None;
    }
    let fibonacci = [[1, 2], [2, 3], [3, 5], [5, 8]];
    if lag == 2 && fibonacci.iter().any(|it| members.starts_with(it)) {
        let lowest = if members[0] == 1 { 0 } else { members[0] };
        return Some((call(Function::IsFibonacci, [pile]), lowest));
    }
    let mut all = members.to_vec();
    while let Some(next) = all[all.len() - 1].checked_add(all[all.len() - lag]) {
        all.push(next);
    }
    Some((pile.is_among(&all), 0))
}
