//! Entries that follow from the entry a fixed fraction of the way down, as in g(n) = g(2n/3) + 1:
//! stretches of piles that grow by a constant factor.

use super::map::Map;
use super::{Candidate, Family, MOST_EXCEPTIONS, Sequence};
use crate::discover::compose::sum;

const LARGEST_DIVISOR: i64 = 100;
/// Of a fraction whose numerator is not 1.
const LARGEST_DENOMINATOR: i64 = 10;
const CHANGES_NEEDED: usize = 5;
const MOST_CANDIDATES: usize = 4;

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    if !sequence.changes_from(MOST_EXCEPTIONS.min(sequence.entries.len()), CHANGES_NEEDED) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for below in 2..=LARGEST_DIVISOR {
        let small = below <= LARGEST_DENOMINATOR;
        for above in 1..if small { below } else { 2 } {
            let shifts = (-below..=below).filter(|it| small || it.abs() <= 2 || *it >= below - 2);
            found.extend(shifts.filter_map(|shift| fit_fraction(sequence, above, shift, below)));
        }
        if found.len() >= MOST_CANDIDATES {
            break;
        }
    }
    found
}

/// g(n) follows from g((above * n + shift) / below).
fn fit_fraction(sequence: Sequence, above: i64, shift: i64, below: i64) -> Option<Candidate> {
    let prefix = sequence.prefix();
    let pair = |n: usize| {
        let earlier = usize::try_from((above * n as i64 + shift).div_euclid(below)).ok()?;
        (earlier < n).then(|| (i64::from(prefix[earlier]), i64::from(prefix[n])))
    };
    let map = Map::through((MOST_EXCEPTIONS..prefix.len()).filter_map(pair))?;
    let holds = |n| pair(n).is_some_and(|(x, y)| map.apply(x) == Some(y));
    let start = sequence.holds_from(MOST_EXCEPTIONS, holds)?;
    let earlier = sum(&[(above, &sequence.pile())], shift).over(below);
    let formula = sequence.after(start, map.term(sequence.of, &earlier));
    Some(Candidate::new(Family::Threshold, formula))
}
