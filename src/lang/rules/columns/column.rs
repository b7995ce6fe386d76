//! A column: one number for each row of a block. The loops over columns are simple enough for the
//! compiler to vectorise, which is how a rule keeps pace with compiled code.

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

pub struct Column {
    pub values: Box<[i64; BLOCK]>,
    /// How many of the values count. 0 if the first stands for every row.
    length: usize,
    bits: i64,
}

impl Default for Column {
    fn default() -> Self {
        Self {
            values: Box::new([0; BLOCK]),
            length: 0,
            bits: 0,
        }
    }
}

impl Column {
    #[inline]
    pub fn view(&self) -> View<'_> {
        let rows = match self.length {
            0 => Rows::Same(self.values[0]),
            length => Rows::Each(&self.values[..length]),
        };
        let bits = self.bits;
        View { rows, bits }
    }

    #[inline]
    pub fn set_same(&mut self, value: i64) {
        (self.values[0], self.length, self.bits) = (value, 0, value);
    }

    /// Takes the first `length` of `values`, as they have been written.
    #[inline]
    pub fn seal(&mut self, length: usize) {
        self.bits = self.values[..length]
            .iter()
            .fold(0, |bits, value| bits | value);
        self.length = if length > 1 { length } else { 0 };
    }

    /// `values` are at least one and at most a block.
    #[inline(always)]
    pub fn fill(&mut self, values: impl ExactSizeIterator<Item = i64>) {
        let (length, mut bits) = (values.len(), 0);
        for (cell, value) in self.values[..length].iter_mut().zip(values) {
            *cell = value;
            bits |= value;
        }
        (self.length, self.bits) = (length, bits);
    }

    /// The rows of `from` for which `keep` is not 0.
    pub fn compress(&mut self, from: View, keep: &[i64]) {
        let Rows::Each(values) = from.rows else {
            return self.set_same(from.at(0));
        };
        let (mut length, kept) = (0, &mut *self.values);
        for (&value, &keep) in values.iter().zip(keep) {
            kept[length % BLOCK] = value;
            length += usize::from(keep != 0);
        }
        (self.length, self.bits) = (length, from.bits);
    }

    /// The rows of `from` that `rows` lists.
    pub fn gather(&mut self, from: View, rows: &[u16]) {
        match from.rows {
            Rows::Same(value) => self.set_same(value),
            Rows::Each(values) => self.fill(rows.iter().map(|&row| values[usize::from(row)])),
        }
    }

    #[inline(always)]
    pub fn zip(&mut self, a: View, b: View, mut apply: impl FnMut(i64, i64) -> i64) {
        match (a.rows, b.rows) {
            (Rows::Same(a), Rows::Same(b)) => self.set_same(apply(a, b)),
            (Rows::Same(a), Rows::Each(b)) => self.fill(b.iter().map(|&b| apply(a, b))),
            (Rows::Each(a), Rows::Same(b)) => self.fill(a.iter().map(|&a| apply(a, b))),
            (Rows::Each(a), Rows::Each(b)) => {
                self.fill(a.iter().zip(b).map(|(&a, &b)| apply(a, b)))
            }
        }
    }

    /// Says whether every row had a result.
    #[inline(always)]
    pub fn try_zip(&mut self, a: View, b: View, apply: impl Fn(i64, i64) -> Option<i64>) -> bool {
        let mut is_whole = true;
        self.zip(a, b, |a, b| {
            let result = apply(a, b);
            is_whole &= result.is_some();
            result.unwrap_or(0)
        });
        is_whole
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
            (Binary::Divide | Binary::Modulo, Rows::Same(divisor @ 1..)) => {
                // Division by a reciprocal (Granlund and Montgomery, 1994), exact below 2^31.
                let shift = 31 + (divisor as u64).next_power_of_two().ilog2();
                let reciprocal = (1u64 << shift).div_ceil(divisor as u64) as i64;
                let quotient = |a| (product(a, reciprocal) as u64 >> shift) as i64;
                match op {
                    Binary::Divide => self.zip(a, b, |a, _| quotient(a)),
                    _ => self.zip(a, b, |a, b| a - product(quotient(a), b)),
                }
            }
            (Binary::Divide, _) => {
                return self.try_zip(a, b, |a, b| (a as u32).checked_div(b as u32).map(i64::from));
            }
            (Binary::Modulo, _) => {
                return self.try_zip(a, b, |a, b| (a as u32).checked_rem(b as u32).map(i64::from));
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
