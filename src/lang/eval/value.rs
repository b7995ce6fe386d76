//! What an expression is worth. Lists are shared, never copied.

use std::rc::Rc;

use crate::base::{Error, Result};

/// The checker's types say which variant an expression gives, so the accessors cannot fail.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Int(i64),
    /// A tuple, a list of numbers, or a list of tuples laid end to end.
    Flat(Rc<Vec<i64>>),
    /// A list of lists.
    Nested(Rc<Vec<Value>>),
}

impl Value {
    #[inline]
    pub fn int(&self) -> i64 {
        match self {
            Self::Int(value) => *value,
            _ => 0,
        }
    }

    /// The numbers of anything but a list of lists.
    #[inline]
    pub fn numbers(&self) -> &[i64] {
        match self {
            Self::Int(value) => std::slice::from_ref(value),
            Self::Flat(numbers) => numbers,
            Self::Nested(_) => &[],
        }
    }

    /// The lists of a list of lists.
    #[inline]
    pub fn rows(&self) -> &[Self] {
        match self {
            Self::Nested(rows) => rows,
            _ => &[],
        }
    }

    /// How many items a list has, where each is `width` numbers or else a list.
    #[inline]
    pub fn length(&self, width: Option<usize>) -> usize {
        match width {
            Some(1) => self.numbers().len(),
            Some(width) => self.numbers().len() / width,
            None => self.rows().len(),
        }
    }

    /// The items of a list at `offsets`.
    pub fn pick(&self, width: Option<usize>, offsets: impl Iterator<Item = usize>) -> Self {
        let (numbers, rows) = (self.numbers(), self.rows());
        match width {
            Some(1) => Vec::from_iter(offsets.map(|offset| numbers[offset])).into(),
            Some(width) => {
                let tuples = offsets.flat_map(|offset| &numbers[offset * width..][..width]);
                Vec::from_iter(tuples.copied()).into()
            }
            None => Vec::from_iter(offsets.map(|offset| rows[offset].clone())).into(),
        }
    }

    /// The memory that nothing else shares.
    #[inline]
    pub(super) fn own_bytes(&self) -> u64 {
        match self {
            Self::Flat(numbers) if Rc::strong_count(numbers) == 1 => 8 * numbers.len() as u64,
            Self::Nested(rows) if Rc::strong_count(rows) == 1 => self.bytes(),
            _ => 0,
        }
    }

    /// Roughly the memory that it holds.
    pub(super) fn bytes(&self) -> u64 {
        const HEADER: u64 = 64;
        let rows: u64 = self.rows().iter().map(Self::bytes).sum();
        HEADER + 8 * self.numbers().len() as u64 + rows
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Int(holds.into())
    }
}

impl From<Vec<i64>> for Value {
    fn from(numbers: Vec<i64>) -> Self {
        Self::Flat(Rc::new(numbers))
    }
}

impl From<Vec<Value>> for Value {
    fn from(rows: Vec<Value>) -> Self {
        Self::Nested(Rc::new(rows))
    }
}

/// A number of the input, as expressions hold it.
#[inline]
pub fn signed(number: u64) -> Result<i64> {
    let too_large = |_| {
        Error::new(format!(
            "{number} is past 2^63-1, the largest number in a rule or formula"
        ))
    };
    i64::try_from(number).map_err(too_large)
}

pub fn all_signed(numbers: &[u64]) -> Result<Vec<i64>> {
    numbers.iter().copied().map(signed).collect()
}
