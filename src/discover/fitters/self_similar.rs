//! Recurrences by residue, such as g(2m) = m and g(2m+1) = g(m). In each class of piles modulo a
//! base, the entry is linear in the pile or follows from the entry of a smaller pile.

use super::map::Map;
use super::{Candidate, Family, MOST_EXCEPTIONS, Of, Sequence};
use crate::discover::compose::sum;
use crate::lang::tree::Expr;

const LARGEST_BASE: usize = 500;
/// Up to this base every slope is tried; above it, only those near 0 and 1.
const SMALL_BASE: i64 = 10;
const MOST_BRANCHES: usize = 4;
/// The piles of each class that the prefix must hold.
const PILES_PER_CLASS: usize = 8;
const CHANGES_PER_BRANCH: usize = 6;
const MOST_CANDIDATES: usize = 3;

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    let room = sequence.prefix().len().saturating_sub(MOST_EXCEPTIONS) / PILES_PER_CLASS;
    let bases = (2..=LARGEST_BASE.min(room)).map(|base| Classes { sequence, base });
    bases
        .filter_map(Classes::fit)
        .take(MOST_CANDIDATES)
        .collect()
}

/// `per_round * (n / base) + per_residue * (n % base) + constant`, where `per_residue` is 0 or 1.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Line {
    per_round: i64,
    per_residue: i64,
    constant: i64,
}

struct Branch {
    line: Line,
    /// With a map, the line gives an earlier pile. Without, it gives the entry.
    map: Option<Map>,
}

#[derive(Clone, Copy)]
struct Classes<'a> {
    sequence: Sequence<'a>,
    base: usize,
}

impl Classes<'_> {
    fn fit(self) -> Option<Candidate> {
        let mut open: Vec<usize> = (0..self.base).rev().collect();
        let mut chosen: Vec<(Branch, Vec<usize>)> = Vec::new();
        while let Some(&residue) = open.first() {
            let covering = self.branches(residue).into_iter().rev().map(|branch| {
                let fits = |&residue: &usize| self.piles(residue).all(|n| self.holds(&branch, n));
                let residues: Vec<usize> = open.iter().copied().filter(fits).collect();
                (branch, residues)
            });
            let best = covering.max_by_key(|(_, residues)| residues.len())?;
            open.retain(|residue| !best.1.contains(residue));
            chosen.push(best);
            if chosen.len() > MOST_BRANCHES {
                return None;
            }
        }
        let branch_of = |n| chosen.iter().find(|(_, it)| it.contains(&(n % self.base)));
        let holds = |n| branch_of(n).is_some_and(|(branch, _)| self.holds(branch, n));
        let start = (0..MOST_EXCEPTIONS)
            .rfind(|&n| !holds(n))
            .map_or(0, |n| n + 1);
        let family = match chosen.iter().find(|(it, _)| it.map.is_some()) {
            Some(_) => Family::SelfSimilar,
            None if chosen.iter().any(|(it, _)| it.line.per_round != 0) => Family::Linear,
            None => return None,
        };
        if !self
            .sequence
            .changes_from(start, CHANGES_PER_BRANCH * chosen.len())
        {
            return None;
        }
        let formula = self.sequence.after(start, self.formula(chosen)?);
        Some(Candidate::new(family, formula))
    }

    /// The piles of a class that are in the prefix and may not be exceptions.
    fn piles(&self, residue: usize) -> impl Iterator<Item = usize> + Clone + use<> {
        let first = residue
            + MOST_EXCEPTIONS
                .saturating_sub(residue)
                .next_multiple_of(self.base);
        (first..self.sequence.prefix().len()).step_by(self.base)
    }

    fn at(&self, line: Line, n: usize) -> i64 {
        let (round, residue) = ((n / self.base) as i64, (n % self.base) as i64);
        line.per_round * round + line.per_residue * residue + line.constant
    }

    fn entry(&self, n: usize) -> i64 {
        self.sequence.entries[n].into()
    }

    fn earlier_entry(&self, line: Line, n: usize) -> Option<i64> {
        let earlier = usize::try_from(self.at(line, n)).ok()?;
        (earlier < n).then(|| self.entry(earlier))
    }

    fn holds(&self, branch: &Branch, n: usize) -> bool {
        let predicted = match &branch.map {
            None => Some(self.at(branch.line, n)),
            Some(map) => self
                .earlier_entry(branch.line, n)
                .and_then(|it| map.apply(it)),
        };
        predicted == Some(self.entry(n))
    }

    /// The branches that fit one class, the plainest first.
    fn branches(&self, residue: usize) -> Vec<Branch> {
        let (base, piles) = (self.base as i64, self.piles(residue));
        let lines = |per_round, at_round_zero: i64| {
            [1, 0].map(|per_residue| Line {
                per_round,
                per_residue,
                constant: at_round_zero - per_residue * residue as i64,
            })
        };
        let first = piles.clone().next().unwrap_or(residue);
        let rise = self.entry(first + self.base) - self.entry(first);
        let direct = lines(rise, self.entry(first) - rise * (first / self.base) as i64);
        let direct = direct.into_iter().rev().take(match self.sequence.of {
            Of::Values | Of::Answer => 2,
            Of::Outcomes => 1,
        });
        let mut all: Vec<Branch> = direct.map(|line| Branch { line, map: None }).collect();
        for slope in (1..base).filter(|&it| base <= SMALL_BASE || it == 1 || it == base - 1) {
            for near in [0, -1, 1, -2, 2] {
                let mut lines = lines(slope, slope * residue as i64 / base + near);
                lines.sort_by_key(|it| (it.constant + it.per_residue).abs() + it.per_residue);
                let pair = |n| Some((self.earlier_entry(lines[0], n)?, self.entry(n)));
                if let Some(map) = Map::through(piles.clone().filter_map(pair)) {
                    let map = Some(map);
                    all.extend(lines.map(|line| Branch {
                        line,
                        map: map.clone(),
                    }));
                }
            }
        }
        all.retain(|branch| piles.clone().all(|n| self.holds(branch, n)));
        all
    }

    fn formula(&self, mut chosen: Vec<(Branch, Vec<usize>)>) -> Option<Expr> {
        let (pile, base, of) = (self.sequence.pile(), self.base as i64, self.sequence.of);
        let term = |Branch { line, map }: &Branch| {
            // n % base is n - base * (n / base).
            let rounds = line.per_round - line.per_residue * base;
            let multiples = [(line.per_residue, &pile), (rounds, &pile.over(base))];
            let sum = match (line.per_round, line.per_residue) {
                (0, 1) => pile.modulo(base).plus(line.constant),
                _ => sum(&multiples, line.constant),
            };
            map.as_ref().map_or(sum.clone(), |map| map.term(of, &sum))
        };
        chosen.sort_by_key(|(branch, residues)| (residues.len(), branch.map.is_some()));
        let mut formula = term(&chosen.pop()?.0);
        for (branch, residues) in chosen.iter().rev() {
            let residues: Vec<i64> = residues.iter().rev().map(|&it| it as i64).collect();
            formula = pile
                .modulo(base)
                .is_among(&residues)
                .choose(of, &term(branch), &formula);
        }
        Some(formula)
    }
}
