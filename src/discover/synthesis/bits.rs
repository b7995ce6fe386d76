//! A set of the examples in a sample.

use std::ops::{BitAnd, BitOr, Not};

const WORDS: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bits([u64; WORDS]);

impl Bits {
    /// The most examples in a sample.
    pub const ROOM: usize = 64 * WORDS;

    /// The indices at which `truths` is true.
    #[inline]
    pub fn of(truths: impl Iterator<Item = bool>) -> Self {
        let mut bits = Self::default();
        for (index, truth) in truths.enumerate() {
            bits.0[index / 64 % WORDS] |= u64::from(truth) << (index % 64);
        }
        bits
    }

    #[inline]
    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline]
    pub fn covers(self, other: Self) -> bool {
        (other & !self).is_empty()
    }

    pub fn members(self) -> Vec<usize> {
        let has = |&index: &usize| self.0[index / 64] >> (index % 64) & 1 == 1;
        (0..Self::ROOM).filter(has).collect()
    }
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline]
    fn bitand(self, Self([e, f, g, h]): Self) -> Self {
        let [a, b, c, d] = self.0;
        Self([a & e, b & f, c & g, d & h])
    }
}

impl BitOr for Bits {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        !(!self & !other)
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([!a, !b, !c, !d])
    }
}
