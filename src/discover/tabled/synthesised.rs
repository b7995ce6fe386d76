//! The synthesiser on a table, and the family of what it finds.

use super::{Survey, positions};
use crate::base::Result;
use crate::discover::fitters::{Candidate, MOST_EXCEPTIONS, Sequence};
use crate::discover::synthesis::{EFFORTS, Example, Goal, Synthesiser};
use crate::discover::{Clock, Clues, Family, Of, Variables};
use crate::lang::Function::{self, *};
use crate::lang::eval::Value;
use crate::lang::tree::{Binary, Expr, Kind};

/// A formula for a sequence must explain this many changes of its entries.
const CHANGES_NEEDED: usize = 6;
/// One number has so few features that the largest pass would only fit noise.
const PASSES_ON_A_SEQUENCE: usize = 2;

/// `variables`, and those of the loops that a synthesised formula may have.
pub fn with_loops(variables: &Variables, clues: &Clues) -> Variables {
    Synthesiser::new(variables, clues, Goal::Number, &[])
        .variables()
        .clone()
}

pub struct Tabulated<'a> {
    pub variables: Variables,
    pub clues: &'a Clues,
    pub of: Of,
    pub passes: usize,
}

impl Tabulated<'_> {
    fn synthesiser(&self) -> Synthesiser<'_> {
        let goal = match self.of {
            Of::Outcomes => Goal::Condition,
            Of::Values | Of::Answer => Goal::Number,
        };
        Synthesiser::new(&self.variables, self.clues, goal, &[])
    }

    /// The first few piles are left out, and listed as exceptions where the formula misses them.
    /// The entries mean nothing below `first`.
    pub fn of_sequence(
        &self,
        sequence: Sequence,
        first: usize,
        clock: &mut Clock,
    ) -> Result<Vec<Candidate>> {
        let prefix = sequence.prefix();
        if prefix.len() < 4 * MOST_EXCEPTIONS
            || !sequence.changes_from(MOST_EXCEPTIONS, CHANGES_NEEDED)
        {
            return Ok(Vec::new());
        }
        let all = Vec::from_iter(
            (first..prefix.len()).map(|n| Example::at(&[n as u64], prefix[n].into())),
        );
        let efforts = &EFFORTS[..self.passes.min(PASSES_ON_A_SEQUENCE)];
        let mut synthesiser = self.synthesiser();
        let Some(general) = synthesiser.fit(&all[MOST_EXCEPTIONS - first..], efforts, clock)?
        else {
            return Ok(Vec::new());
        };
        let start = synthesiser
            .wrong(&general, &all)
            .last()
            .map_or(0, |it| first + it + 1);
        let mut found = vec![Candidate::new(
            self.family(&general),
            sequence.after(start, general),
        )];
        if start > 0 {
            let whole = synthesiser.fit(&all, &efforts[..1], clock)?;
            found.extend(whole.map(|it| Candidate::new(self.family(&it), it)));
        }
        Ok(found)
    }

    /// For several coordinates. The outer third of each is kept for the check.
    pub fn of_grid(&self, survey: &Survey, clock: &mut Clock) -> Result<Vec<Candidate>> {
        const LARGEST_FITTED: u64 = 128;
        let Survey { first, side, .. } = *survey;
        let end = first + ((side - first) * 2 / 3).min(LARGEST_FITTED);
        let (mut entries, mut examples) = (survey.entries.iter(), Vec::new());
        positions(
            self.variables.slots().count(),
            first..=side - 1,
            |position| {
                let entry = entries
                    .next()
                    .filter(|_| position.iter().all(|&it| it < end));
                examples.extend(entry.map(|&entry| Example::at(position, entry.into())));
                Ok(())
            },
        )?;
        examples.sort_by_key(|it| it.values.iter().map(Value::int).sum::<i64>());
        let efforts = &EFFORTS[..self.passes.min(EFFORTS.len())];
        let found = self.synthesiser().fit(&examples, efforts, clock)?;
        Ok(Vec::from_iter(
            found.map(|it| Candidate::new(self.family(&it), it)),
        ))
    }

    fn family(&self, formula: &Expr) -> Family {
        const BY_FUNCTION: [(Family, &[Function]); 5] = [
            (Family::Primes, &[Omega, Spf, IsPrime, Divisors]),
            (Family::Valuation, &[V2]),
            (Family::Digits, &[Popcount, Digits]),
            (Family::LosingSet, &[IsPower, IsSquare, IsFibonacci]),
            (Family::Threshold, &[Bitlen, Isqrt]),
        ];
        let calls = |wanted: &[Function]| {
            formula
                .any(&|it| matches!(&it.kind, Kind::Call(function, _) if wanted.contains(function)))
        };
        let lines = lines(formula);
        let has_several = self.variables.slots().count() > 1;
        match BY_FUNCTION.iter().find(|it| calls(it.1)) {
            Some((family, _)) if !has_several => *family,
            None if has_several
                && lines
                    .first()
                    .is_some_and(|first| lines.iter().all(|it| it == first)) =>
            {
                Family::Band
            }
            _ if has_several && is_of_independent_games(formula) => Family::Independent,
            _ => Family::Formula,
        }
    }
}

/// The largest linear parts of a formula. `x > y` is one, as `x-y` would be.
fn lines(expr: &Expr) -> Vec<&Expr> {
    fn is_linear(expr: &Expr) -> bool {
        match &expr.kind {
            Kind::Number(_) | Kind::Variable(_) => true,
            Kind::Binary(Binary::Add | Binary::Subtract, a, b) => is_linear(a) && is_linear(b),
            Kind::Binary(Binary::Multiply, a, b) => {
                matches!(a.kind, Kind::Number(_)) && is_linear(b)
            }
            _ => false,
        }
    }
    match &expr.kind {
        Kind::Number(_) => Vec::new(),
        Kind::Binary(op, a, b) if op.is_comparison() && is_linear(a) && is_linear(b) => vec![expr],
        _ if is_linear(expr) => vec![expr],
        _ => expr.children().into_iter().flat_map(lines).collect(),
    }
}

/// Whether it is a xor of terms in one coordinate each.
fn is_of_independent_games(expr: &Expr) -> bool {
    let Kind::Binary(Binary::BitXor, a, b) = &expr.kind else {
        return false;
    };
    let mixes = |side: &Expr, it: &Expr| match it.kind {
        Kind::Variable(slot) => {
            side.any(&|it| matches!(it.kind, Kind::Variable(other) if other != slot))
        }
        _ => false,
    };
    [a, b]
        .iter()
        .all(|side| is_of_independent_games(side) || !side.any(&|it| mixes(side, it)))
}
