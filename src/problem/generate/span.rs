//! A range of whole numbers, wide enough for any i64 and any u64.

use crate::base::Random;

/// Includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub least: i128,
    pub most: i128,
}

impl Span {
    pub const fn new(least: i128, most: i128) -> Self {
        Self { least, most }
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn count(self) -> i128 {
        (self.most - self.least + 1).max(0)
    }

    pub fn contains(self, number: i128) -> bool {
        self.least <= number && number <= self.most
    }

    /// The member nearest to `number`.
    pub fn nearest(self, number: i128) -> i128 {
        number.min(self.most).max(self.least)
    }

    /// Its members up to `most`, or else only the least.
    pub fn up_to(self, most: i128) -> Self {
        Self::new(self.least, self.nearest(most))
    }

    /// Its members from `least` on, or else only the greatest.
    pub fn from(self, least: i128) -> Self {
        Self::new(self.nearest(least), self.most)
    }

    /// Its members that are within `reach` of the one nearest to 0.
    pub fn smallest(self, reach: i128) -> Self {
        let centre = self.nearest(0);
        self.from(centre - reach).up_to(centre + reach)
    }

    /// The member at `index`, in the order 0, 1, -1, 2, -2.
    pub fn nth_smallest(self, index: i128) -> i128 {
        let centre = self.nearest(0);
        let (below, above) = (centre - self.least, self.most - centre);
        match index {
            _ if index > 2 * below => centre + index - below,
            _ if index > 2 * above => centre - index + above,
            _ if index % 2 == 1 => centre + index / 2 + 1,
            _ => centre - index / 2,
        }
    }

    pub fn any(self, random: &mut Random) -> i128 {
        let width = u64::try_from(self.most - self.least).unwrap_or(u64::MAX);
        self.least + i128::from(random.between(0, width))
    }
}
