//! Entries that depend on the sum of the pile's digits.

use super::feature::{self, Feature};
use super::{Candidate, Family, Sequence};

const BINARY: Feature = Feature {
    text: "popcount($)",
    of: |n| n.count_ones() as usize,
};
const DECIMAL: Feature = Feature {
    text: "sum(digits($))",
    of: decimal_sum,
};

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    feature::fit(sequence, Family::Digits, &[&BINARY, &DECIMAL])
}

fn decimal_sum(n: usize) -> usize {
    if n == 0 {
        0
    } else {
        n % 10 + decimal_sum(n / 10)
    }
}
