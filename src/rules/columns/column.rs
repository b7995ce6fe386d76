//! A column: one number for each row of a block. The loops over columns are simple enough for the
//! compiler to vectorise, which is how a rule keeps pace with compiled code.

use std::ops::Range;

use super::wide;
use crate::lang::Function;
use crate::lang::eval::arithmetic::{self, for_operator};
use crate::lang::eval::builtin;
use crate::lang::tree::Binary;

/// The most rows in a block. A few columns of this many fit the nearest cache.
pub const BLOCK: usize = 512;

#[derive(Clone, Copy)]
pub struct View<'c> {
    pub rows: Rows<'c>,
    /// The `or` of the numbers, or of more than just them.
    pub bits: i64,
}

#[derive(Clone, Copy)]
pub enum Rows<'c> {
    Same(i64),
    Each(&'c [i64]),
}

impl View<'_> {
    pub fn same(value: i64) -> Self {
        Self {
            rows: Rows::Same(value),
            bits: value,
        }
    }

    #[inline(always)]
    pub fn at(&self, row: usize) -> i64 {
        match self.rows {
            Rows::Same(value) => value,
            Rows::Each(values) => values[row],
        }
    }

    /// Whether all are in 0..2^31, so that no sum or product of two can overflow.
    pub fn is_small(&self) -> bool {
        self.bits >> 31 == 0
    }
}

/// Aligned, so that no vector straddles two cache lines.
#[repr(align(64))]
struct Block([i64; BLOCK]);

pub struct Column {
    block: Box<Block>,
    /// How many of the values count. 0 if the first stands for every row.
    length: usize,
    bits: i64,
}

impl Default for Column {
    fn default() -> Self {
        Self {
            block: Box::new(Block([0; BLOCK])),
            length: 0,
            bits: 0,
        }
    }
}

impl Column {
    #[inline]
    pub fn view(&self) -> View<'_> {
        let rows = match self.length {
            0 => Rows::Same(self.block.0[0]),
            length => Rows::Each(&self.block.0[..length]),
        };
        let bits = self.bits;
        View { rows, bits }
    }

    /// For writing before `seal`.
    #[inline]
    pub fn cells(&mut self) -> &mut [i64; BLOCK] {
        &mut self.block.0
    }

    #[inline]
    pub fn set_same(&mut self, value: i64) {
        (self.block.0[0], self.length, self.bits) = (value, 0, value);
    }

    /// Writes `first`, and the numbers after it, into `rows`.
    #[inline]
    pub fn count_from(&mut self, first: i64, rows: Range<usize>) {
        for (index, value) in self.block.0[rows].iter_mut().enumerate() {
            *value = first.wrapping_add(index as i64);
        }
    }

    /// Takes the first `length` of its cells, as they have been written.
    pub fn seal(&mut self, length: usize) {
        let values = &self.block.0[..length];
        self.bits = wide::run_widest(
            #[inline(always)]
            || values.iter().fold(0, |bits, value| bits | value),
        );
        self.length = if length > 1 { length } else { 0 };
    }

    /// `values` are at least one and at most a block.
    #[inline(always)]
    pub fn fill(&mut self, values: impl ExactSizeIterator<Item = i64>) {
        self.length = values.len();
        let cells = &mut self.block.0[..self.length];
        self.bits = wide::run_widest(
            #[inline(always)]
            move || {
                let mut bits = 0;
                for (cell, value) in cells.iter_mut().zip(values) {
                    *cell = value;
                    bits |= value;
                }
                bits
            },
        );
    }

    pub fn copy(&mut self, from: View) {
        match from.rows {
            Rows::Same(value) => self.set_same(value),
            Rows::Each(values) => self.fill(values.iter().copied()),
        }
    }

    /// The rows of `from` for which `keep` is not 0.
    pub fn compress(&mut self, from: View, keep: &[i64]) {
        match from.rows {
            Rows::Same(value) => self.set_same(value),
            Rows::Each(values) => {
                self.length = wide::compress(values, keep, &mut self.block.0);
                self.bits = from.bits;
            }
        }
    }

    /// The rows of `from` that `rows` lists.
    pub fn gather(&mut self, from: View, rows: &[u16]) {
        match from.rows {
            Rows::Same(value) => self.set_same(value),
            Rows::Each(values) => self.fill(rows.iter().map(|&row| values[usize::from(row)])),
        }
    }

    /// Closures here capture by value, so that the compiler knows that no store changes what they read.
    #[inline(always)]
    fn zip(&mut self, a: View, b: View, apply: impl Fn(i64, i64) -> i64) {
        match (a.rows, b.rows) {
            (Rows::Same(a), Rows::Same(b)) => self.set_same(apply(a, b)),
            (Rows::Same(a), Rows::Each(b)) => self.fill(b.iter().map(move |&b| apply(a, b))),
            (Rows::Each(a), Rows::Same(b)) => self.fill(a.iter().map(move |&a| apply(a, b))),
            (Rows::Each(a), Rows::Each(b)) => {
                self.fill(a.iter().zip(b).map(move |(&a, &b)| apply(a, b)));
            }
        }
    }

    /// Says whether every row had a result. The least number counts as none, which only sends a
    /// rule that meets it down a slower path.
    #[inline(always)]
    pub fn try_zip(&mut self, a: View, b: View, apply: impl Fn(i64, i64) -> Option<i64>) -> bool {
        self.zip(a, b, move |a, b| apply(a, b).unwrap_or(i64::MIN));
        self.bits >= 0 || !self.block.0[..self.length.max(1)].contains(&i64::MIN)
    }

    /// Says whether every row had a result.
    pub fn binary(&mut self, op: Binary, a: View, b: View) -> bool {
        if let (Rows::Same(a), Rows::Same(b)) = (a.rows, b.rows) {
            return arithmetic::binary(op, a, b)
                .map(|value| self.set_same(value))
                .is_some();
        }
        if a.is_small() && b.is_small() && self.small_binary(op, a, b) {
            return true;
        }
        for_operator!(op, OP => self.try_zip(a, b, |a, b| arithmetic::binary(OP, a, b)))
    }

    /// Forms that need no check, and no vector instruction that an old processor lacks. False for
    /// an operation that has none.
    fn small_binary(&mut self, op: Binary, a: View, b: View) -> bool {
        let is_negative = |difference: i64| (difference as u64 >> 63) as i64;
        match (op, b.rows) {
            (Binary::Add, _) => self.zip(a, b, |a, b| a + b),
            (Binary::Subtract, _) => self.zip(a, b, |a, b| a - b),
            (Binary::Multiply, _) => self.zip(a, b, product),
            (Binary::Equal, _) => self.zip(a, b, |a, b| is_negative((a ^ b) - 1)),
            (Binary::NotEqual, _) => self.zip(a, b, |a, b| is_negative(-(a ^ b))),
            (Binary::Less, _) => self.zip(a, b, |a, b| is_negative(a - b)),
            (Binary::LessOrEqual, _) => self.zip(a, b, |a, b| is_negative(a - b - 1)),
            (Binary::Greater, _) => return self.small_binary(Binary::Less, b, a),
            (Binary::GreaterOrEqual, _) => return self.small_binary(Binary::LessOrEqual, b, a),
            (Binary::ShiftLeft, _) if b.bits < 32 => self.zip(a, b, |a, b| a << b),
            (Binary::ShiftRight, _) => self.zip(a, b, |a, b| (a as u64 >> b.min(63)) as i64),
            (Binary::Modulo, Rows::Same(divisor)) if divisor.count_ones() == 1 => {
                self.zip(a, b, |a, b| a & (b - 1));
            }
            (Binary::Divide | Binary::Modulo, Rows::Same(divisor @ 1..)) => {
                // Division by a reciprocal (Granlund and Montgomery, 1994), exact below 2^31.
                let shift = 31 + (divisor as u64).next_power_of_two().ilog2();
                let reciprocal = (1u64 << shift).div_ceil(divisor as u64) as i64;
                let quotient = move |a| (product(a, reciprocal) as u64 >> shift) as i64;
                match op {
                    Binary::Divide => self.zip(a, b, move |a, _| quotient(a)),
                    _ => self.zip(a, b, move |a, b| a - product(quotient(a), b)),
                }
            }
            (Binary::Divide | Binary::Modulo, Rows::Each(divisors)) if !divisors.contains(&0) => {
                match op {
                    Binary::Divide => self.zip(a, b, quotient),
                    _ => self.zip(a, b, |a, b| a - product(quotient(a, b), b)),
                }
            }
            _ => return false,
        }
        true
    }

    /// Says whether every row had a result.
    pub fn call(&mut self, function: Function, a: View, b: View) -> bool {
        macro_rules! inlined {
            ($($name:ident)+) => {
                match function {
                    $(Function::$name => {
                        self.try_zip(a, b, |a, b| builtin::of_numbers(Function::$name, a, b))
                    })+
                    _ => self.try_zip(a, b, |a, b| builtin::of_numbers(function, a, b)),
                }
            };
        }
        inlined!(Abs Min Max Gcd Isqrt Bitlen Popcount V2)
    }
}

/// Of two numbers below 2^32.
#[inline(always)]
fn product(a: i64, b: i64) -> i64 {
    (u64::from(a as u32) * u64::from(b as u32)) as i64
}

/// `a / b` rounded down, for small numbers, by way of floating point, whose division has a vector
/// form. (2a + 1 - b) / 2b is less than half away from that, by a margin far above any rounding.
#[inline(always)]
fn quotient(a: i64, b: i64) -> i64 {
    // From 2^52 to 2^53 the floats are the whole numbers, and their bits count up by one.
    const BASE: f64 = (3u64 << 51) as f64;
    let float = |whole: i64| f64::from_bits(BASE.to_bits().wrapping_add(whole as u64)) - BASE;
    let nearest = float(2 * a + 1 - b) / float(2 * b) + BASE;
    nearest.to_bits().wrapping_sub(BASE.to_bits()) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn the_forms_for_small_numbers_agree_with_checked_arithmetic() {
        use Binary::*;
        let mut random = Random::new(1);
        let mut number = |least: u64| {
            let power = 1u64 << random.between(0, 31);
            let near = [power - 1, power, power + 1, random.between(0, power)];
            (*random.pick(&near)).clamp(least, (1 << 31) - 1) as i64
        };
        let [mut left, mut right, mut result] = [(); 3].map(|()| Column::default());
        for round in 0..400 {
            left.fill(Vec::from_iter((0..100).map(|_| number(0))).into_iter());
            right.fill(Vec::from_iter((0..100).map(|_| number(1))).into_iter());
            let b = [right.view(), View::same(number(1))][round % 2];
            for op in [
                Multiply,
                Divide,
                Modulo,
                Equal,
                NotEqual,
                Less,
                GreaterOrEqual,
                Greater,
                ShiftRight,
            ] {
                assert!(result.small_binary(op, left.view(), b));
                for row in 0..100 {
                    let expected = arithmetic::binary(op, left.view().at(row), b.at(row));
                    assert_eq!(Some(result.view().at(row)), expected, "{op:?}");
                }
            }
        }
    }
}
