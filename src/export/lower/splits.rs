//! An octal game whose proved period is too long to print. Its table is built when the program
//! starts, and quickly: trying a few sizes of one part finds every value that a mex depends on.

use super::work::MOST_STEPS;
use super::{Expr, Lowering, Stmt, Type};
use crate::base::Result;
use crate::sg::Code;

/// Sizes of a part, in order, with which splits give each pile all the values below its own.
fn telling_parts(code: &Code, values: &[u64]) -> Option<Vec<usize>> {
    let [empties, shrinks, splits] = [0, 1, 2].map(|parts| code.takes_leaving(parts));
    let (mut parts, mut steps) = (Vec::<usize>::new(), 0);
    let mut seen_at = vec![usize::MAX; 2 * *values.iter().max()? as usize + 1];
    for (pile, &value) in values.iter().enumerate() {
        let rests = |takes| rests(takes, pile);
        let split = |rest: usize, part: usize| (values[part] ^ values[rest - part]) as usize;
        if empties.contains(&pile) {
            seen_at[0] = pile;
        }
        rests(&shrinks).for_each(|rest| seen_at[values[rest] as usize] = pile);
        for rest in rests(&splits) {
            let fitting = parts.iter().filter(|&&part| part < rest);
            fitting.for_each(|&part| seen_at[split(rest, part)] = pile);
        }
        for missing in (0..value as usize).filter(|&it| seen_at[it] != pile) {
            let giving = |rest| (1..rest).find(|&part| split(rest, part) == missing);
            parts.push(rests(&splits).filter_map(giving).min()?);
        }
        steps += parts.len() * splits.len();
        (steps as f64 <= MOST_STEPS).then_some(())?;
    }
    parts.sort_unstable();
    parts.dedup();
    Some(parts)
}

/// What each take leaves of `pile`, where that is something.
fn rests(takes: &[usize], pile: usize) -> impl Iterator<Item = usize> {
    takes
        .iter()
        .filter(move |&&take| take < pile)
        .map(move |take| pile - take)
}

impl Lowering<'_> {
    /// A list that holds `values`, which are those of the game `code`, unless that is too slow.
    pub(super) fn built_by_splits(&mut self, code: &Code, values: &[u64]) -> Result<Option<Expr>> {
        let Some(parts) = telling_parts(code, values) else {
            return Ok(None);
        };
        let steps = values.len() * parts.len() * code.takes_leaving(2).len();
        self.afford(0, "the table of piles", steps as f64)?;
        let digits = code
            .digits()
            .iter()
            .map(|&digit| Expr::Number(digit.into()));
        let parts = parts.into_iter().map(|part| Expr::Number(part as i128));
        let largest = values.iter().copied().max().unwrap_or(0);
        let arguments = [
            self.table("digits", Type::U8, digits.collect()).borrowed(),
            self.table("parts", Type::U32, parts.collect()).borrowed(),
            Expr::Number(values.len() as i128),
            Expr::Number(largest.into()),
        ];
        let table = self.variable("values", Type::U32.list());
        self.setup
            .push(Stmt::Let(table, Expr::call("table_by_parts", arguments)));
        Ok(Some(Expr::Var(table)))
    }
}
