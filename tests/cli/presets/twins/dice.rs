//! Seeded draws of the small numbers, piles and sets that cases are made of.

use crate::random::Random;
use std::ops::RangeInclusive;

pub type Span = RangeInclusive<u64>;

pub struct Dice(Random);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    pub fn roll(&mut self, span: Span) -> u64 {
        self.0.between(*span.start(), *span.end())
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.0.chance(1.0 / f64::from(times))
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        *self.0.pick(items)
    }

    /// Some number of things, each drawn by `draw`.
    pub fn several<T>(&mut self, count: Span, mut draw: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.roll(count)).map(|_| draw(self)).collect()
    }

    pub fn list(&mut self, count: Span, values: Span) -> Vec<u64> {
        self.several(count, |dice| dice.roll(values.clone()))
    }

    /// One to five piles of at least `least`: the more there are, the smaller, to keep the search short.
    pub fn piles(&mut self, least: u64) -> Vec<u64> {
        let (count, most) = self.pick(&[(1, 24), (2, 12), (3, 7), (3, 7), (4, 5), (5, 3)]);
        self.list(count..=count, least..=most)
    }

    /// Distinct values in random order.
    pub fn distinct(&mut self, count: Span, values: Span) -> Vec<u64> {
        let mut all = self.shuffled(values.collect());
        all.truncate(self.roll(count) as usize);
        all
    }

    pub fn ascending(&mut self, count: Span, values: Span) -> Vec<u64> {
        sorted(&self.distinct(count, values))
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for i in 1..items.len() {
            items.swap(i, self.roll(0..=i as u64) as usize);
        }
        items
    }
}

pub fn sorted(numbers: &[u64]) -> Vec<u64> {
    let mut numbers = numbers.to_vec();
    numbers.sort_unstable();
    numbers
}
