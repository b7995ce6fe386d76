//! Some of a batch's tokens, as one bit for each.

use super::{BATCH_BYTES, SLOTS};

#[derive(Clone)]
pub struct TokenSet([u64; SLOTS / 64 + 1]);

impl TokenSet {
    pub const EMPTY: Self = Self([0; SLOTS / 64 + 1]);

    /// Adds token `first + i` for each bit i. No later token may be in the set yet.
    #[inline]
    pub fn append(&mut self, first: usize, bits: u64) {
        // The first remainder changes nothing, but spares a bounds check.
        let (group, shift) = (first % (BATCH_BYTES / 2) / 64, first % 64);
        self.0[group] |= bits << shift;
        self.0[group + 1] = bits >> 1 >> (63 - shift);
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Offers each member in `from..to` in order, and gives the first that `take` declines, or `to`.
    #[inline]
    pub fn first_declined(
        &self,
        from: usize,
        to: usize,
        mut take: impl FnMut(usize) -> bool,
    ) -> usize {
        let mut wanted = u64::MAX << (from % 64);
        for group in from / 64..to.div_ceil(64) {
            let mut bits = self.0[group] & wanted;
            while bits != 0 {
                let index = 64 * group + bits.trailing_zeros() as usize;
                if index >= to || !take(index) {
                    return index.min(to);
                }
                bits &= bits - 1;
            }
            wanted = u64::MAX;
        }
        to
    }
}
