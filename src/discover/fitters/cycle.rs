//! Short formulas for a list of entries, and for a list that repeats.

use super::Of;
use crate::discover::compose::{number, sum};
use crate::lang::tree::{Binary, Expr, Kind};
use crate::sg::Period;

/// The most residues at which a cycle may depart from a shape such as `n%7/2`.
const MOST_DEPARTURES: usize = 2;
/// The most runs of equal entries that are written as a chain of conditions.
const MOST_RUNS: usize = 16;

/// The formula in `x` of `entries`, which reach from 0 to the end of the first period.
pub fn formula(x: &Expr, of: Of, entries: &[u32], period: Period) -> Expr {
    let (start, length) = (period.preperiod as usize, period.length as usize);
    let saltus = period.saltus as i64;
    let mut cycle = vec![0; length];
    for (n, &entry) in entries.iter().enumerate().skip(start).take(length) {
        cycle[n % length] = i64::from(entry) - saltus * (n / length) as i64;
    }
    let general = match saltus {
        0 => repeating(x, of, &cycle),
        _ => rising(x, &cycle, saltus),
    };
    after(x, of, &entries[..start], general)
}

/// `entries` while they last, and then `general`.
pub fn after(x: &Expr, of: Of, entries: &[u32], general: Expr) -> Expr {
    if entries.is_empty() {
        return general;
    }
    let below = |end: usize| match end {
        1 => x.equals(0),
        _ => x.with_number(Binary::Less, end as i64),
    };
    let early = below(entries.len());
    let listed = entries.iter().map(|&entry| i64::from(entry));
    let listed = lookup(x, of, &listed.collect::<Vec<_>>());
    let mut forms = vec![early.choose(of, &listed, &general)];
    if of == Of::Outcomes && matches!(general.kind, Kind::Number(1)) && entries.contains(&0) {
        let losing = (0..).zip(entries).filter(|(_, it)| **it == 0);
        let losing: Vec<i64> = losing.map(|(n, _)| n).collect();
        forms.push(x.is_among(&losing).negated());
    }
    let runs: Vec<&[u32]> = entries
        .chunk_by(|a, b| a == b)
        .take(MOST_RUNS + 1)
        .collect();
    if runs.len() <= MOST_RUNS {
        let (mut chain, mut end) = (general, entries.len());
        for run in runs.iter().rev() {
            chain = below(end).choose(of, &number(run[0]), &chain);
            end -= run.len();
        }
        forms.push(chain);
    }
    forms
        .into_iter()
        .min_by_key(Expr::written_length)
        .unwrap_or(listed)
}

/// `cycle[x % its length]`.
pub fn repeating(x: &Expr, of: Of, cycle: &[i64]) -> Expr {
    lookup(&x.modulo(cycle.len() as i64), of, cycle)
}

/// The same, plus `saltus` for each whole round.
fn rising(x: &Expr, cycle: &[i64], saltus: i64) -> Expr {
    let length = cycle.len() as i64;
    let beside = |rise: &dyn Fn(i64) -> i64| -> Vec<i64> {
        (0..).zip(cycle).map(|(r, it)| it - rise(r)).collect()
    };
    let with = |factor: i64, base: &Expr, rest: &[i64]| match constant(rest) {
        Some(constant) => sum(&[(factor, base)], constant),
        None => sum(&[(factor, base), (1, &repeating(x, Of::Values, rest))], 0),
    };
    if saltus % length == 0 {
        let slope = saltus / length;
        return with(slope, x, &beside(&|r| slope * r));
    }
    for shift in 1..length {
        let even = |r| saltus * ((r + shift) / length);
        if (0..).zip(cycle).all(|(r, it)| it - even(r) == cycle[0]) {
            return sum(&[(saltus, &x.plus(shift).over(length))], cycle[0]);
        }
    }
    with(saltus, &x.over(length), cycle)
}

fn constant(entries: &[i64]) -> Option<i64> {
    let first = *entries.first()?;
    entries.iter().all(|&it| it == first).then_some(first)
}

/// `entries[x]`, for an x that is known to be in range.
fn lookup(x: &Expr, of: Of, entries: &[i64]) -> Expr {
    if let Some(constant) = constant(entries) {
        return number(constant);
    }
    let listed = match of {
        Of::Values | Of::Answer => x.looked_up_in(entries),
        Of::Outcomes => {
            let places = |wanted| {
                let all = (0..).zip(entries).filter(|(_, it)| **it == wanted);
                all.map(|(n, _)| n).collect::<Vec<_>>()
            };
            match (places(0), places(1)) {
                (losing, winning) if losing.len() <= winning.len() => x.is_among(&losing).negated(),
                (_, winning) => x.is_among(&winning),
            }
        }
    };
    let shaped = shaped(x, of, entries);
    let forms = shaped
        .into_iter()
        .filter(|it| it.written_length() < listed.written_length());
    forms.min_by_key(Expr::written_length).unwrap_or(listed)
}

/// The forms `x/width%modulus` that give `entries`, but for a few. Both numbers are read off the
/// opening runs, and outcomes may be their opposite.
fn shaped(x: &Expr, of: Of, entries: &[i64]) -> Vec<Expr> {
    let opening = entries.iter().take_while(|&&it| it == entries[0]).count();
    let again = entries[opening..].iter().position(|&it| it == entries[0]);
    let width = opening as i64;
    let modulus = again.map(|gap| (width + gap as i64) / width);
    let shapes = [(width, None), (width, modulus), (1, Some(2)), (1, Some(3))];
    let fit = |(width, modulus): (i64, Option<i64>)| {
        let opposite = of == Of::Outcomes && entries[0] == 1;
        let predicted = |n: i64| {
            let shape = modulus.map_or(n / width, |modulus| n / width % modulus);
            of.entry(shape) ^ i64::from(opposite)
        };
        let departures = (0..).zip(entries).filter(|&(n, &it)| predicted(n) != it);
        let departures: Vec<_> = departures.take(MOST_DEPARTURES + 1).collect();
        let shape = modulus.map_or(x.over(width), |modulus| x.over(width).modulo(modulus));
        let mut form = match (of, modulus) {
            (Of::Values | Of::Answer, _) => shape,
            (Of::Outcomes, None) if width > 1 => x.with_number(Binary::GreaterOrEqual, width),
            (Of::Outcomes, _) => shape.with_number(Binary::NotEqual, 0),
        };
        if opposite {
            form = form.negated();
        }
        for &(n, &entry) in departures.iter().rev() {
            form = x.equals(n).choose(of, &number(entry), &form);
        }
        (departures.len() <= MOST_DEPARTURES).then_some(form)
    };
    shapes.into_iter().filter_map(fit).collect()
}
