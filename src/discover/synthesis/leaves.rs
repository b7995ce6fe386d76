//! What a branch of a formula may end in, each held as the examples that it gets right.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::atoms::Atom;
use super::bits::Bits;
use super::terms::{Term, Terms, UNDEFINED};
use super::{Cost, Goal, on_all_cores};
use crate::base::Random;
use crate::discover::Of;
use crate::discover::compose::{number, sum};
use crate::discover::fitters::cycle;
use crate::lang::tree::Expr;

/// A leaf that is no constant must get this many examples right.
const LEAST_AGREEMENT: usize = 8;
/// Leaves are fitted to the whole sample, and to either side of this many of the cheapest atoms.
const GUARDS: usize = 20;
const WITNESSES: usize = 40;
/// How many of the cheapest terms are tried in a sum, and as the index of a table.
const SUMMED: usize = 5000;
const INDEXING: usize = 1000;
const LONGEST_CYCLE: i64 = 32;
/// No member of a listed set is larger.
const LARGEST_SET: usize = 12;
const FACTORS: [(i64, Cost); 7] = [(1, 0), (-1, 0), (2, 2), (-2, 2), (3, 3), (4, 3), (-3, 3)];

#[derive(Clone)]
enum Form {
    Constant(i64),
    /// Multiples of terms, and a constant.
    Sum(Vec<(i64, usize)>, i64),
    Xor(usize, usize),
    /// `slope * term + entries[term % their number]`.
    Cycle {
        term: usize,
        slope: i64,
        entries: Vec<i64>,
    },
    /// A condition that is `inside` just where the term is one of the members.
    Set {
        term: usize,
        members: Vec<i64>,
        inside: bool,
    },
}

pub struct Leaf {
    pub agrees: Bits,
    pub cost: Cost,
    form: Form,
}

impl Leaf {
    pub fn constant(&self) -> Option<i64> {
        match self.form {
            Form::Constant(constant) => Some(constant),
            _ => None,
        }
    }

    pub fn expr(&self, terms: &Terms, of: Of) -> Expr {
        match &self.form {
            Form::Constant(constant) => number(*constant),
            Form::Sum(multiples, constant) => {
                let exprs: Vec<Expr> = multiples.iter().map(|it| terms.expr(it.1)).collect();
                let factors = multiples.iter().map(|it| it.0);
                sum(&Vec::from_iter(factors.zip(&exprs)), *constant)
            }
            Form::Xor(a, b) => terms.xor(*a, *b),
            Form::Cycle {
                term,
                slope,
                entries,
            } => {
                let term = terms.expr(*term);
                sum(
                    &[(*slope, &term), (1, &cycle::repeating(&term, of, entries))],
                    0,
                )
            }
            Form::Set {
                term,
                members,
                inside,
            } => match terms.expr(*term).is_among(members) {
                condition if *inside => condition,
                condition => condition.negated(),
            },
        }
    }
}

#[derive(Clone, Copy)]
struct Fitter<'a> {
    terms: &'a Terms<'a>,
    results: &'a [i64],
    goal: Goal,
}

/// Cheapest first.
pub fn of(terms: &Terms, atoms: &[Atom], results: &[i64], goal: Goal) -> Vec<Leaf> {
    let fitter = Fitter {
        terms,
        results,
        goal,
    };
    let constant = |constant: i64| {
        let cost = match goal {
            Goal::Number => 1 + constant.unsigned_abs().max(1).ilog2(),
            _ => 0,
        };
        fitter.leaf(Form::Constant(constant), cost)
    };
    let constants = BTreeSet::from_iter(results.iter().copied());
    let mut leaves: Vec<Leaf> = constants.into_iter().map(constant).collect();
    let mut regions = vec![Bits::of(results.iter().map(|_| true))];
    if goal == Goal::Number {
        regions.extend(
            atoms
                .iter()
                .take(GUARDS)
                .flat_map(|it| [it.holds, it.fails]),
        );
        for (index, term) in terms.all.iter().enumerate().filter(|it| !it.1.is_condition) {
            leaves.push(fitter.leaf(Form::Sum(vec![(1, index)], 0), term.cost));
            leaves.push(fitter.leaf(Form::Sum(vec![(-1, index)], 0), term.cost + 1));
        }
    }
    leaves.extend(
        on_all_cores(&regions, 4, |&it| fitter.fit(it))
            .into_iter()
            .flatten(),
    );
    leaves.retain(|it| it.constant().is_some() || it.agrees.count() >= LEAST_AGREEMENT);
    leaves.sort_by_key(|it| it.cost);
    let mut seen = HashSet::new();
    leaves.retain(|it| seen.insert(it.agrees));
    leaves
}

impl<'a> Fitter<'a> {
    fn leaf(self, form: Form, cost: Cost) -> Leaf {
        let rights = self.results.iter().enumerate();
        let agrees = Bits::of(rights.map(|(at, &result)| self.value(&form, at) == Some(result)));
        Leaf { agrees, cost, form }
    }

    fn value(self, form: &Form, at: usize) -> Option<i64> {
        let of = |term: usize| Some(self.terms.all[term].values[at]).filter(|&it| it != UNDEFINED);
        match form {
            Form::Constant(constant) => Some(*constant),
            Form::Sum(multiples, constant) => multiples.iter().try_fold(*constant, |sum, it| {
                sum.checked_add(of(it.1)?.checked_mul(it.0)?)
            }),
            Form::Xor(a, b) => Some(of(*a)? ^ of(*b)?),
            Form::Cycle {
                term,
                slope,
                entries,
            } => {
                let term = of(*term)?;
                (slope * term).checked_add(entries[term.rem_euclid(entries.len() as i64) as usize])
            }
            Form::Set {
                term,
                members,
                inside,
            } => Some((members.contains(&of(*term)?) == *inside).into()),
        }
    }

    /// The leaves that suit a region, but for its smallest examples, which may be exceptions.
    fn fit(self, region: Bits) -> Vec<Leaf> {
        let members = region.members();
        let larger = &members[members.len() / 6..];
        let results = || larger.iter().map(|&at| self.results[at]);
        if larger.len() < 2 * LEAST_AGREEMENT || results().min() == results().max() {
            return Vec::new();
        }
        let stride = larger.len().div_ceil(WITNESSES);
        let witnesses: Vec<usize> = larger.iter().copied().step_by(stride).collect();
        let fits = match self.goal {
            Goal::Number => [
                self.sum(&witnesses),
                self.xor(&witnesses),
                self.cycle(larger),
            ],
            Goal::Condition => [self.cycle(larger), self.set(&members), None],
            Goal::Verdict => [None, None, None],
        };
        let leaf = |(cost, form)| self.leaf(form, cost);
        fits.into_iter().flatten().map(leaf).collect()
    }

    /// The cheapest terms that are numbers throughout `examples`.
    fn numbers(self, most: usize, examples: &[usize]) -> Vec<(usize, &'a Term)> {
        let needed = Bits::of((0..self.results.len()).map(|it| examples.contains(&it)));
        let cheapest = self.terms.all.iter().enumerate().take(most);
        let suits = |(_, term): &(usize, &Term)| !term.is_condition && term.defined.covers(needed);
        cheapest.filter(suits).collect()
    }

    /// The cheapest `a*s + b*t + c`. The hash is linear and blind to constants, so one term's hash
    /// says what the other's must be.
    fn sum(self, witnesses: &[usize]) -> Option<(Cost, Form)> {
        let mut random = Random::new(1);
        let weights: Vec<i64> = witnesses.iter().map(|_| random.bits() as i64).collect();
        let hash = |values: &[i64]| {
            let rises = witnesses
                .iter()
                .map(|&at| values[at].wrapping_sub(values[witnesses[0]]));
            let weighted = rises.zip(&weights).map(|(rise, &it)| rise.wrapping_mul(it));
            weighted.fold(0, i64::wrapping_add)
        };
        let mut multiples = Vec::new();
        for (index, term) in self.numbers(SUMMED, witnesses) {
            let own = hash(&term.values);
            let multiple =
                |(factor, cost)| (term.cost + cost, own.wrapping_mul(factor), (factor, index));
            multiples.extend(FACTORS.map(multiple));
        }
        multiples.sort_by_key(|it| it.0);
        let (wanted, mut earlier) = (hash(self.results), HashMap::from([(0, (0, None))]));
        let mut best: Option<(Cost, Vec<(i64, usize)>)> = None;
        for (cost, own, multiple) in multiples {
            let bound = best.as_ref().map_or(Cost::MAX, |it| it.0);
            if let Some(&(rest, other)) = earlier.get(&wanted.wrapping_sub(own))
                && cost + rest < bound
            {
                best = Some((
                    cost + rest,
                    Vec::from_iter([other, Some(multiple)].into_iter().flatten()),
                ));
            }
            earlier.entry(own).or_insert((cost + 2, Some(multiple)));
        }
        let (cost, multiples) = best?;
        let rest = self.value(&Form::Sum(multiples.clone(), 0), witnesses[0])?;
        let constant = self.results[witnesses[0]].checked_sub(rest)?;
        Some((
            cost + 2 * Cost::from(constant != 0),
            Form::Sum(multiples, constant),
        ))
    }

    fn xor(self, witnesses: &[usize]) -> Option<(Cost, Form)> {
        let hash = |values: &[i64]| {
            let mix = |hash: u128, &at: &usize| hash.rotate_left(3) ^ values[at] as u128;
            witnesses.iter().fold(0, mix)
        };
        let (wanted, mut earlier) = (hash(self.results), HashMap::new());
        let paired = self
            .numbers(SUMMED, witnesses)
            .into_iter()
            .filter_map(|(index, term)| {
                let own = hash(&term.values);
                earlier.entry(own).or_insert(index);
                let other = *earlier.get(&(wanted ^ own))?;
                Some((
                    term.cost + self.terms.all[other].cost + 2,
                    Form::Xor(other, index),
                ))
            });
        paired.min_by_key(|it| it.0)
    }

    /// The cheapest table of the residues of one term. Each entry costs about half a node.
    fn cycle(self, examples: &[usize]) -> Option<(Cost, Form)> {
        let slopes = 0..=i64::from(self.goal == Goal::Number);
        let mut best: Option<(Cost, Form)> = None;
        for (index, term) in self.numbers(INDEXING, examples) {
            for length in 3..=LONGEST_CYCLE.min(examples.len() as i64 / 4) {
                let cost = term.cost + 4 + length as Cost / 2;
                if best.as_ref().is_some_and(|it| it.0 <= cost) {
                    break;
                }
                let fit = |slope: i64| {
                    let mut seen = [None; LONGEST_CYCLE as usize];
                    for &at in examples {
                        let entry = self.results[at].checked_sub(slope * term.values[at])?;
                        let known = &mut seen[term.values[at].rem_euclid(length) as usize];
                        (*known.get_or_insert(entry) == entry).then_some(())?;
                    }
                    let entries = Option::from_iter(seen[..length as usize].iter().copied())?;
                    let term = index;
                    Some((
                        cost + slope as Cost,
                        Form::Cycle {
                            term,
                            slope,
                            entries,
                        },
                    ))
                };
                best = slopes.clone().find_map(fit).or(best);
            }
        }
        best
    }

    /// The cheapest term that has one result just at a few small values.
    fn set(self, examples: &[usize]) -> Option<(Cost, Form)> {
        let fit = |(index, term): (usize, &Term)| {
            let mut seen = BTreeMap::new();
            for &at in examples {
                let result = self.results[at] != 0;
                (*seen.entry(term.values[at]).or_insert(result) == result).then_some(())?;
            }
            let inside = 2 * seen.values().filter(|&&it| it).count() < seen.len();
            let members = seen.iter().filter(|it| *it.1 == inside).map(|it| *it.0);
            let members: Vec<i64> = members.collect();
            let is_small = |it: &i64| it.unsigned_abs() as usize <= LARGEST_SET;
            let (term, cost) = (index, term.cost + 4 + members.len() as Cost);
            let fits = members.iter().all(is_small) && seen.len() >= 3 * members.len();
            fits.then_some((
                cost,
                Form::Set {
                    term,
                    members,
                    inside,
                },
            ))
        };
        let fits = self.numbers(INDEXING, examples).into_iter().filter_map(fit);
        fits.min_by_key(|it| it.0)
    }
}
