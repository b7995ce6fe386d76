//! Values that go up by one at each of a row of thresholds, which are quadratic or double.
//! Thresholds that grow by another factor are found as a scaling. O(prefix).

use super::quadratic::Quadratic;
use super::{Candidate, Family, MOST_EXCEPTIONS, Of, Sequence};
use crate::discover::compose::call;
use crate::lang::Function;
use crate::lang::tree::Expr;

/// Counted over the whole table.
const STEPS_NEEDED: usize = 7;

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    // Steps are so rare that a quarter of a short table would hold too few.
    let prefix = &sequence.entries[..sequence
        .prefix()
        .len()
        .max(sequence.entries.len().min(32) / 2)];
    let latest = MOST_EXCEPTIONS.min(prefix.len() / 16);
    let mut steps = Vec::new();
    for n in latest + 1..prefix.len() {
        match prefix[n].checked_sub(prefix[n - 1]) {
            Some(0) => {}
            Some(1) => steps.push(n as i64),
            _ => return Vec::new(),
        }
    }
    if sequence.of == Of::Outcomes
        || steps.len() < 3
        || !sequence.changes_from(latest, STEPS_NEEDED)
    {
        return Vec::new();
    }
    let (pile, level) = (sequence.pile(), i64::from(prefix[steps[0] as usize]));
    let candidate = |general: Expr, holds: &dyn Fn(i64, i64) -> bool| {
        let start = sequence.holds_from(latest, |n| holds(n as i64, prefix[n].into()))?;
        Some(Candidate::new(
            Family::Threshold,
            sequence.after(start, general),
        ))
    };
    let quadratic = Quadratic::through(&steps, level)
        .and_then(|it| candidate(it.last_up_to(&pile), &|n, k| it.brackets(n, k)));
    // Doubling thresholds are unit * 2^k - shift.
    let gap = steps[1] - steps[0];
    let (unit, shift) = (gap >> gap.trailing_zeros(), gap - steps[0]);
    let bits = |n: i64| i64::from(i64::BITS - ((n + shift) / unit).leading_zeros());
    let rest = level - bits(steps[0]);
    let general = call(Function::Bitlen, [&pile.plus(shift).over(unit)]).plus(rest);
    let doubling = candidate(general, &|n, k| n + shift >= 0 && bits(n) + rest == k);
    quadratic.into_iter().chain(doubling).collect()
}
