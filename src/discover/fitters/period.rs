//! Periods and arithmetic periods that a table shows well enough to be reported. O(n).

use super::{CONFIRMATION, Of, Sequence, cycle};
use crate::lang::tree::Expr;
use crate::sg::{Period, observed_arithmetic_period, observed_period};

/// A shorter table must confirm a period over a stretch that is longer in proportion.
const LONG_TABLE: usize = 2048;
/// The most entries that are written out as a formula, and the most characters that they may take.
pub const MOST_WRITTEN: u64 = 100_000;
const LONGEST_FORMULA: usize = 4000;

/// The least period of the first quarter, if it lasts to the end. The game's own rule explains any
/// irregularity up to the pile `explained`.
pub fn fit(sequence: Sequence, explained: u64) -> Option<Period> {
    let entries = sequence.entries;
    let share = match entries.len() {
        LONG_TABLE.. => CONFIRMATION,
        _ => 2 * CONFIRMATION,
    };
    // Half as much again, so that a period which ends within the quarter is seen to repeat.
    let prefix = &entries[..entries.len() / share * 3 / 2];
    let period = match sequence.of {
        Of::Values | Of::Answer => observed_arithmetic_period(prefix),
        Of::Outcomes => observed_period(prefix),
    }?;
    let (start, length) = (period.preperiod as usize, period.length as usize);
    let regular =
        |n: usize| u64::from(entries[n + length]) == u64::from(entries[n]) + period.saltus;
    let confirmed = (start + 2 * length) * share <= entries.len()
        && (start..entries.len() - length).all(regular)
        && (period.preperiod <= explained.saturating_add(1)
            || start.saturating_mul(quiet_needed(start, regular)) <= entries.len());
    confirmed.then_some(period)
}

/// How many times the preperiod a table must be. Irregular piles at 1, 10, 100 and 1,000 promise
/// another at 10,000, so the table must outlast two more leaps like the widest of the last ones.
fn quiet_needed(preperiod: usize, regular: impl Fn(usize) -> bool) -> usize {
    const MOST: f64 = 256.0;
    let (mut later, mut widest) = (preperiod, 1.0f64);
    for pile in (0..preperiod).rev().filter(|&pile| !regular(pile)) {
        widest = widest.max(later as f64 / (pile + 1) as f64);
        later = pile + 1;
        if 2 * later < preperiod {
            break;
        }
    }
    (widest * widest).min(MOST) as usize
}

/// The formula of a period, where it is of modest size. The entries cover the first period.
pub fn formula(sequence: Sequence, period: Period) -> Option<Expr> {
    if period.preperiod.saturating_add(period.length) > MOST_WRITTEN {
        return None;
    }
    let formula = cycle::formula(&sequence.pile(), sequence.of, sequence.entries, period);
    (formula.written_length() <= LONGEST_FORMULA).then_some(formula)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(length: u32, of: Of, entry: impl Fn(u32) -> u32) -> Option<(u64, u64, u64)> {
        let entries: Vec<u32> = (0..length).map(entry).collect();
        let period = fit(Sequence::new(&entries, of), 0)?;
        Some((period.preperiod, period.length, period.saltus))
    }

    #[test]
    fn the_least_period_is_found_with_the_least_preperiod() {
        let entry = |n| if n < 5 { 9 } else { n / 3 * 2 };
        assert_eq!(fitted(400, Of::Values, entry), Some((5, 3, 2)));
    }

    #[test]
    fn a_period_that_breaks_at_the_last_pile_is_none() {
        assert_eq!(
            fitted(5000, Of::Values, |n| if n == 4999 { 7 } else { n % 3 }),
            None
        );
    }

    #[test]
    fn a_period_seen_only_a_few_times_is_none() {
        assert_eq!(fitted(4096, Of::Values, |n| n % 600), None);
        assert_eq!(fitted(4800, Of::Values, |n| n % 600), Some((0, 600, 0)));
    }

    #[test]
    fn a_sparse_set_is_not_taken_for_a_finite_one() {
        let wins = |n| u32::from(![1, 10, 100, 1000].contains(&n));
        assert_eq!(fitted(9000, Of::Outcomes, wins), None);
        assert_eq!(fitted(120_000, Of::Outcomes, wins), Some((1001, 1, 0)));
    }
}
