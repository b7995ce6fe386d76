//! Entries that depend on the sum of the pile's digits, perhaps added to a multiple of the pile.

use super::feature::{self, Feature};
use super::{Candidate, Family, Sequence, Term};

const BINARY: Feature = Feature {
    text: "popcount($)",
    of: |n| n.count_ones() as usize,
};
const DECIMAL: Feature = Feature {
    text: "sum(digits($))",
    of: decimal_sum,
};

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    let mut fits = feature::fit(sequence, Family::Digits, &[&BINARY, &DECIMAL]);
    fits.extend(fit_above_a_line(sequence).into_iter().flatten());
    fits
}

/// As in Mock Turtles, where n is worth 2n or 2n + 1 by the parity of its bits.
fn fit_above_a_line(sequence: Sequence) -> Option<Vec<Candidate>> {
    let last = u32::try_from(sequence.entries.len().checked_sub(1)?).ok()?;
    let slope = sequence
        .entries
        .last()?
        .checked_div(last)
        .filter(|&it| it > 0)?;
    let above = |(entry, n): (&u32, u32)| entry.checked_sub(slope * n);
    let entries = sequence.entries.iter().zip(0..).map(above);
    let entries: Vec<u32> = entries.collect::<Option<_>>()?;
    let rest = Sequence {
        entries: &entries,
        ..sequence
    };
    let mut fits = feature::fit(rest, Family::Digits, &[&BINARY, &DECIMAL]);
    let line = Term::sum(&[(slope.into(), &sequence.pile())], 0);
    for fit in &mut fits {
        fit.formula = format!("{line} + ({})", fit.formula);
    }
    Some(fits)
}

fn decimal_sum(n: usize) -> usize {
    if n == 0 {
        0
    } else {
        n % 10 + decimal_sum(n / 10)
    }
}
