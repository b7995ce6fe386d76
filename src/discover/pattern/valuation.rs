//! Entries that depend on how often 2 divides the pile, or the pile after it. Other bases are
//! found as recurrences, since the rule language has no function for them.

use super::feature::{self, Feature};
use super::{Candidate, Family, Sequence};

pub const V2: Feature = Feature {
    text: "v2($)",
    of: |n| n.trailing_zeros() as usize % usize::BITS as usize,
};
const V2_OF_NEXT: Feature = Feature {
    text: "v2($+1)",
    of: |n| n.trailing_ones() as usize,
};

pub fn fit(sequence: Sequence) -> Vec<Candidate> {
    feature::fit(sequence, Family::Valuation, &[&V2, &V2_OF_NEXT])
}
