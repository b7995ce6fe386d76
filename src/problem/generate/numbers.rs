//! Draws one number, with a leaning towards those at which programs go wrong.

use super::span::Span;
use crate::base::{Random, primes};

/// How many numbers of a case are kept for its later fields to resemble.
const MOST_RECENT: usize = 12;

pub struct Numbers {
    pub random: Random,
    /// The problem's own constants, and piles at which its game does something new.
    pub notable: Vec<i128>,
    recent: Vec<i128>,
}

#[derive(Clone, Copy)]
enum Family {
    PowersOfTwo,
    PowersOfTen,
    Squares,
    Primes,
    Fibonacci,
}

impl Family {
    const ALL: [Self; 7] = [
        Self::PowersOfTwo,
        Self::PowersOfTwo,
        Self::PowersOfTen,
        Self::Squares,
        Self::Primes,
        Self::Fibonacci,
        Self::Fibonacci,
    ];

    /// Its greatest member up to `most`, or else its first.
    fn up_to(self, most: u64) -> u64 {
        let most = most.max(2);
        match self {
            Self::PowersOfTwo => 1 << most.ilog2(),
            Self::PowersOfTen => 10u64.pow(most.ilog10()),
            Self::Squares => most.isqrt().pow(2),
            Self::Primes => (2..=most).rfind(|&it| primes::is_prime(it)).unwrap_or(2),
            Self::Fibonacci => {
                let next =
                    |&(a, b): &(u64, u64)| Some((b, a.checked_add(b).filter(|&it| it <= most)?));
                std::iter::successors(Some((1, 1)), next)
                    .last()
                    .map_or(1, |pair| pair.1)
            }
        }
    }
}

impl Numbers {
    pub fn new(seed: u64, notable: Vec<i128>) -> Self {
        Self {
            random: Random::new(seed),
            notable,
            recent: Vec::new(),
        }
    }

    /// A number below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.random.between(0, count as u64 - 1) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.below(index + 1));
        }
    }

    pub fn forget(&mut self) {
        self.recent.clear();
    }

    pub fn remember(&mut self, number: i128) {
        if self.recent.len() == MOST_RECENT {
            self.recent.remove(0);
        }
        self.recent.push(number);
    }

    pub fn even_spread(&mut self, span: Span) -> i128 {
        span.any(&mut self.random)
    }

    /// Each count of binary digits is as likely as any other.
    pub fn any_magnitude(&mut self, span: Span) -> i128 {
        let digits = self.below(span.count().max(1).ilog2() as usize + 1) + 1;
        self.even_spread(span.smallest((1 << digits) - 1))
    }

    /// In any style.
    pub fn any(&mut self, span: Span) -> i128 {
        // In a narrow span every number is an edge, and the styles would only crowd its ends.
        let styles = if span.count() <= 32 { 24 } else { 12 };
        let styled = match self.below(styles) {
            0 => Some(span.least + self.nudge().abs()),
            1 => Some(span.most - self.nudge().abs()),
            2..=4 => self.special(span),
            5 | 6 => self.related(span),
            7 => self.notable(),
            8 | 9 => Some(self.any_magnitude(span)),
            _ => None,
        };
        let styled = styled.filter(|&it| span.contains(it));
        styled.unwrap_or_else(|| self.even_spread(span))
    }

    /// Mostly 0, and otherwise up to 2 either way.
    pub fn nudge(&mut self) -> i128 {
        *self.random.pick(&[0, 0, 0, -1, -1, 1, 1, -2, 2])
    }

    /// A power, a square, a prime or a Fibonacci number, or a neighbour of one.
    fn special(&mut self, span: Span) -> Option<i128> {
        let near = match self.below(3) {
            0 => self.any_magnitude(span),
            _ => self.even_spread(span),
        };
        let most = u64::try_from(near.unsigned_abs()).ok()?;
        let member = self.random.pick(&Family::ALL).up_to(most);
        Some(near.signum() * i128::from(member) + self.nudge())
    }

    /// Near an earlier number of the case, or near a multiple or a part of one.
    fn related(&mut self, span: Span) -> Option<i128> {
        let earlier = self.recent_number()?;
        let base = match self.below(4) {
            0 => {
                let step = (earlier.abs() + self.below(2) as i128).max(1);
                self.even_spread(span) / step * step
            }
            1 => earlier * self.random.pick(&[1, 4]) / 2,
            _ => earlier,
        };
        Some(base + self.nudge())
    }

    pub fn recent_number(&mut self) -> Option<i128> {
        (!self.recent.is_empty()).then(|| *self.random.pick(&self.recent))
    }

    fn notable(&mut self) -> Option<i128> {
        (!self.notable.is_empty()).then(|| *self.random.pick(&self.notable) + self.nudge())
    }
}
