//! A page of seeded judge input, written a line at a time.

use crate::random::Random;
use std::io::Write;
use std::ops::RangeInclusive;

pub type Span = RangeInclusive<u64>;

pub struct Page {
    random: Random,
    pub bytes: Vec<u8>,
}

impl Page {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(seed),
            bytes: Vec::new(),
        }
    }

    pub fn roll(&mut self, span: Span) -> u64 {
        self.random.between(*span.start(), *span.end())
    }

    /// `count` distinct values in random order.
    pub fn distinct(&mut self, count: usize, values: Span) -> Vec<u64> {
        let mut all: Vec<u64> = values.collect();
        self.shuffle(&mut all);
        all.truncate(count);
        all
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.roll(0..=i as u64) as usize);
        }
    }

    pub fn line(&mut self, items: &[impl std::fmt::Display]) -> &mut Self {
        for (i, item) in items.iter().enumerate() {
            let gap = if i == 0 { "" } else { " " };
            write!(self.bytes, "{gap}{item}").expect("a vector takes any write");
        }
        self.bytes.push(b'\n');
        self
    }

    /// A line of `count` random values.
    pub fn row(&mut self, count: u64, values: Span) -> &mut Self {
        let numbers: Vec<u64> = (0..count).map(|_| self.roll(values.clone())).collect();
        self.line(&numbers)
    }

    /// A line with a random value from each span.
    pub fn fields<const N: usize>(&mut self, spans: [Span; N]) -> &mut Self {
        let numbers = spans.map(|span| self.roll(span));
        self.line(&numbers)
    }

    /// `count`, then a line of that many random values.
    pub fn list(&mut self, count: u64, values: Span) -> &mut Self {
        self.line(&[count]).row(count, values)
    }

    /// The length of `numbers`, then a line of them.
    pub fn listed(&mut self, numbers: &[u64]) -> &mut Self {
        self.line(&[numbers.len()]).line(numbers)
    }

    pub fn repeat(
        &mut self,
        times: u64,
        mut write: impl FnMut(&mut Self) -> &mut Self,
    ) -> &mut Self {
        for _ in 0..times {
            write(self);
        }
        self
    }

    /// `times`, then that many cases or rows.
    pub fn counted(&mut self, times: u64, write: impl FnMut(&mut Self) -> &mut Self) -> &mut Self {
        self.line(&[times]).repeat(times, write)
    }
}
