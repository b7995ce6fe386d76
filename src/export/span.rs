//! Interval arithmetic: the numbers that an expression may be.

use super::ir::Binary;

/// Includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Span {
    pub const I64: Self = Self::new(i64::MIN as i128, i64::MAX as i128);
    pub const U64: Self = Self::up_to(u64::MAX as i128);
    pub const NATURAL: Self = Self::up_to(i64::MAX as i128);
    pub const ANY: Self = Self::new(i128::MIN, i128::MAX);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub const fn up_to(high: i128) -> Self {
        Self::new(0, high)
    }

    pub const fn point(number: i128) -> Self {
        Self::new(number, number)
    }

    pub fn holds(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// What lies in both. Where nothing does, the code in question never runs, and `outer` will do.
    pub fn within(self, outer: Self) -> Self {
        let both = Self::new(self.low.max(outer.low), self.high.min(outer.high));
        if both.low <= both.high { both } else { outer }
    }

    pub fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    /// What bitwise operators can make of such numbers.
    pub fn bits(self) -> Self {
        let largest = self.high.max(!self.low).max(0);
        let ones = (1 << (128 - largest.leading_zeros())) - 1;
        Self::new(if self.low < 0 { !ones } else { 0 }, ones)
    }

    /// The exact results of `op` on spans of i64, so that one outside i64 is an overflow.
    pub fn of(op: Binary, a: Self, b: Self) -> Self {
        let corners = |b: Self, f: fn(i128, i128) -> i128| {
            let results = [
                f(a.low, b.low),
                f(a.low, b.high),
                f(a.high, b.low),
                f(a.high, b.high),
            ];
            results
                .map(Self::point)
                .into_iter()
                .reduce(Self::union)
                .unwrap_or(Self::ANY)
        };
        let exponents = Self::new(b.low.clamp(0, 64), b.high.clamp(0, 64));
        match op {
            Binary::Add => corners(b, |a, b| a + b),
            Binary::Subtract => corners(b, |a, b| a - b),
            Binary::Multiply => corners(b, |a, b| a * b),
            Binary::Divide if b.low >= 0 => {
                corners(Self::new(b.low.max(1), b.high.max(1)), i128::div_euclid)
            }
            Binary::Divide => Self::new(-a.magnitude(), a.magnitude()),
            Binary::Modulo => Self::new((b.low + 1).min(0), (b.high - 1).max(0)),
            Binary::Power => {
                let largest = a.magnitude().max(1).saturating_pow(exponents.high as u32);
                Self::new(if a.low < 0 { -largest } else { a.low.min(1) }, largest)
            }
            Binary::ShiftLeft => corners(exponents, |a, b| a.saturating_mul(1 << b)),
            Binary::ShiftRight => corners(exponents, |a, b| a >> b),
            Binary::BitAnd if a.low >= 0 => Self::up_to(a.high),
            Binary::BitAnd if b.low >= 0 => Self::up_to(b.high),
            _ => a.union(b).bits(),
        }
    }
}
