//! Draws lists in many styles.

use std::collections::HashSet;

use super::numbers::Numbers;
use super::span::Span;

/// How the items of a list repeat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeats {
    None,
    /// Each item twice, which in a sum of piles is a loss.
    Pairs,
    /// All but so many items are the same.
    AllBut(usize),
}

impl Repeats {
    /// How many of `count` items are drawn afresh.
    pub fn fresh(self, count: usize) -> usize {
        match self {
            Self::None => count,
            Self::Pairs => count.div_ceil(2),
            Self::AllBut(others) => count.min(others + 1),
        }
    }
}

impl Numbers {
    pub fn repeats(&mut self) -> Repeats {
        match self.below(16) {
            0 => Repeats::Pairs,
            1 => Repeats::AllBut(0),
            2 => Repeats::AllBut(1 + self.below(2)),
            _ => Repeats::None,
        }
    }

    /// Fills `items` up to `count` with copies, and mixes them.
    pub fn repeat<T: Clone>(&mut self, items: &mut Vec<T>, repeats: Repeats, count: usize) {
        match repeats {
            Repeats::None => return,
            Repeats::Pairs => items.extend_from_within(..count / 2),
            Repeats::AllBut(_) if count == 0 => {}
            Repeats::AllBut(_) => items.resize(count, items[0].clone()),
        }
        self.shuffle(items);
    }

    /// Numbers in one style.
    pub fn several(&mut self, count: usize, span: Span) -> Vec<i128> {
        let mut list = match self.below(12) {
            0 => self.evenly(count, span.smallest(0)),
            1 => {
                let reach = 1 + self.below(2) as i128;
                self.evenly(count, span.smallest(reach))
            }
            2 => {
                let reach = self.any_magnitude(span).abs();
                self.evenly(count, span.smallest(reach))
            }
            3 => {
                let few = Vec::from_iter((0..2 + self.below(2)).map(|_| self.any(span)));
                Vec::from_iter((0..count).map(|_| *self.random.pick(&few)))
            }
            4 => {
                let shared = |it: &mut Self| {
                    it.recent_number()
                        .filter(|&n| span.contains(n) && !it.one_in(3))
                };
                Vec::from_iter(
                    (0..count).map(|_| shared(self).unwrap_or_else(|| self.even_spread(span))),
                )
            }
            _ => return self.several_large(count, span),
        };
        self.arrange(&mut list);
        list
    }

    /// Likewise, in a style that uses the whole span.
    pub fn several_large(&mut self, count: usize, span: Span) -> Vec<i128> {
        /// Special numbers take long to find, so a long list repeats them.
        const MOST_SPECIAL: usize = 64;
        let mut list = self.evenly(count, span);
        match self.below(8) {
            0 => {
                let parity = self.below(2) as i128;
                let moved = |it: i128| {
                    [it, it - 1, it + 1]
                        .into_iter()
                        .find(|&it| it & 1 == parity && span.contains(it))
                };
                list.iter_mut()
                    .for_each(|it| *it = moved(*it).unwrap_or(*it));
            }
            1 => {
                // 1..k as a set of moves gives the largest Grundy values.
                let last = match self.one_in(3) {
                    true => span.least,
                    false => self.even_spread(span),
                };
                let last = last.max(span.least + count as i128 - 1);
                list = Vec::from_iter(
                    (0..count)
                        .rev()
                        .map(|back| span.nearest(last - back as i128)),
                );
            }
            2 | 3 => {
                let special = Vec::from_iter((0..count.min(MOST_SPECIAL)).map(|_| self.any(span)));
                list.iter_mut()
                    .for_each(|it| *it = *self.random.pick(&special));
                list[..special.len()].copy_from_slice(&special);
            }
            _ => {}
        }
        self.arrange(&mut list);
        list
    }

    pub fn evenly(&mut self, count: usize, span: Span) -> Vec<i128> {
        (0..count).map(|_| self.even_spread(span)).collect()
    }

    /// Stretches of one number.
    pub fn runs(&mut self, count: usize, span: Span) -> Vec<i128> {
        let longest = self.any_magnitude(Span::new(1, count.max(1) as i128)) as usize;
        let mut list = Vec::new();
        while list.len() < count {
            let end = count.min(list.len() + 1 + self.below(longest));
            list.resize(end, self.even_spread(span));
        }
        list
    }

    fn arrange(&mut self, list: &mut [i128]) {
        match self.below(8) {
            0 => list.sort_unstable(),
            1 => list.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
    }

    /// Replaces each number that has come before. `span` has room for them all.
    pub fn make_distinct(&mut self, list: &mut [i128], span: Span) {
        let mut seen = HashSet::with_capacity(list.len());
        let repeated = Vec::from_iter((0..list.len()).filter(|&index| !seen.insert(list[index])));
        let is_crowded = span.count() < 2 * list.len() as i128;
        let mut unused = Vec::new();
        if is_crowded {
            unused.extend((span.least..=span.most).filter(|it| !seen.contains(it)));
            self.shuffle(&mut unused);
        }
        for index in repeated {
            let mut fresh = std::iter::repeat_with(|| self.even_spread(span));
            list[index] = match is_crowded {
                true => unused.pop(),
                false => fresh.find(|&it| seen.insert(it)),
            }
            .unwrap_or(span.least);
        }
    }
}
