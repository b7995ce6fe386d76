//! Entries that depend only on one feature of the pile, such as its number of prime factors, or on
//! one feature in each of a few classes of piles. O(prefix) for each feature and class.

use std::ops::Range;

use super::{Candidate, Family, MOST_EXCEPTIONS, Of, Sequence, Term, cycle};
use crate::sg::Period;

pub struct Feature {
    /// In the rule language, with `$` for the pile.
    pub text: &'static str,
    pub of: fn(usize) -> usize,
}

/// Piles, and the condition that tells them from those of later classes.
struct Class {
    has: fn(usize) -> bool,
    condition: fn(&Term) -> Term,
}

const ODD: Class = Class {
    has: |n| n % 2 == 1,
    condition: |n| n.modulo(2).is("==", 1),
};
const TWICE_ODD: Class = Class {
    has: |n| n % 4 == 2,
    condition: |n| n.modulo(4).is("==", 2),
};
const POWER_OF_TWO: Class = Class {
    has: usize::is_power_of_two,
    condition: |n| n.given_to("popcount").is("==", 1),
};
/// The classes that are set apart from the rest of the piles.
const SPLITS: [&[Class]; 4] = [&[], &[ODD], &[POWER_OF_TWO], &[ODD, TWICE_ODD]];

const SHORTEST_PREFIX: usize = 64;
/// How the entries may depend on a feature: by a short period, after a few exceptions.
const LONGEST_PERIOD: usize = 4;
const LONGEST_PREPERIOD: usize = 3;

pub fn fit(sequence: Sequence, family: Family, features: &[&Feature]) -> Vec<Candidate> {
    const CHANGES_NEEDED: usize = 6;
    if sequence.prefix().len() < SHORTEST_PREFIX
        || !sequence.changes_from(MOST_EXCEPTIONS, CHANGES_NEEDED)
    {
        return Vec::new();
    }
    let fit = |classes: &&[Class]| fit_split(sequence, classes, features);
    let formulas = SPLITS.iter().filter_map(fit);
    formulas.map(|it| Candidate::new(family, it)).collect()
}

fn fit_split(sequence: Sequence, classes: &[Class], features: &[&Feature]) -> Option<Term> {
    let (mut start, mut formula, mut featured) = (0, None, false);
    for index in (0..=classes.len()).rev() {
        let class_of = |n| classes.iter().position(|it| (it.has)(n));
        let member = |n| class_of(n).unwrap_or(classes.len()) == index;
        let (from, term) = fit_constant(sequence, &member).or_else(|| {
            featured = true;
            let fits = features
                .iter()
                .filter_map(|it| fit_class(sequence, &member, it));
            fits.min_by_key(cost)
        })?;
        start = start.max(from);
        formula = Some(match (classes.get(index), formula) {
            (Some(class), Some(rest)) => {
                (class.condition)(&sequence.pile()).choose(sequence.of, &term, &rest)
            }
            _ => term,
        });
    }
    Some(sequence.after(start, formula.filter(|_| featured)?))
}

fn fit_constant(sequence: Sequence, member: &dyn Fn(usize) -> bool) -> Option<(usize, Term)> {
    let prefix = sequence.prefix();
    let entry = prefix[(0..prefix.len()).rfind(|&n| member(n))?];
    let start = sequence.holds_from(MOST_EXCEPTIONS, |n| !member(n) || prefix[n] == entry)?;
    Some((start, Term::number(entry)))
}

/// The least pile from which the members follow the feature, and how they follow it.
fn fit_class(
    sequence: Sequence,
    member: &dyn Fn(usize) -> bool,
    feature: &Feature,
) -> Option<(usize, Term)> {
    let prefix = sequence.prefix();
    let mut seen: Vec<Option<u32>> = Vec::new();
    let members = |piles: Range<usize>| piles.filter(|&n| member(n)).map(|n| (n, (feature.of)(n)));
    for (n, x) in members(MOST_EXCEPTIONS..prefix.len()) {
        seen.resize(seen.len().max(x + 1), None);
        if *seen[x].get_or_insert(prefix[n]) != prefix[n] {
            return None;
        }
    }
    let x = Term::name(&feature.text.replace('$', sequence.variable));
    let describe = |start: usize, seen: &[Option<u32>]| {
        let first = seen.iter().position(Option::is_some)?;
        let entries: Vec<u32> = seen[first..].iter().map_while(|&it| it).collect();
        let period = short_period(&entries, sequence.of)?;
        Some((
            start,
            cycle::formula(&x, sequence.of, first, &entries, period),
        ))
    };
    // Each smaller pile that agrees may be taken in, or left as an exception.
    let mut fits = Vec::new();
    for (n, x) in members(0..MOST_EXCEPTIONS).rev() {
        fits.extend(describe(n + 1, &seen));
        if seen
            .get_mut(x)
            .is_none_or(|it| *it.get_or_insert(prefix[n]) != prefix[n])
        {
            return fits.into_iter().min_by_key(cost);
        }
    }
    fits.into_iter().chain(describe(0, &seen)).min_by_key(cost)
}

/// About the length of a formula with its exceptions.
fn cost((start, term): &(usize, Term)) -> usize {
    term.len() + 2 * start + if *start > 0 { 12 } else { 0 }
}

fn short_period(entries: &[u32], of: Of) -> Option<Period> {
    let starts = 0..=LONGEST_PREPERIOD;
    let mut sizes: Vec<(usize, usize)> = starts
        .flat_map(|start| (1..=LONGEST_PERIOD).map(move |length| (start, length)))
        .filter(|(start, length)| start + 2 * length + 2 <= entries.len())
        .collect();
    sizes.sort_by_key(|(start, length)| start + length);
    sizes.into_iter().find_map(|(start, length)| {
        let saltus = entries[start + length].checked_sub(entries[start])?;
        let mut pairs = entries[start..].iter().zip(&entries[start + length..]);
        let holds = pairs.all(|(&earlier, &later)| later.checked_sub(earlier) == Some(saltus));
        (holds && (saltus == 0 || of == Of::Values)).then_some(Period {
            preperiod: start as u64,
            length: length as u64,
            saltus: saltus.into(),
        })
    })
}
