//! What a position is made of.
//!
//! Every position is held as one run of numbers: a number as it is, and a list as its length and
//! then its items. That is also how a case writes it.

use super::Type;
use crate::base::text::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinate {
    Number,
    List,
    /// A list that is kept sorted.
    Multiset,
}

impl Coordinate {
    pub fn ty(self) -> Type {
        match self {
            Self::Number => Type::Int,
            Self::List | Self::Multiset => Type::numbers(),
        }
    }

    /// Appends a number, or a list's items, to a position. The result is negative if any of them is.
    #[inline]
    pub fn push(self, numbers: &[i64], position: &mut Vec<i64>) -> i64 {
        if self == Self::Number {
            position.push(numbers[0]);
            return numbers[0];
        }
        position.push(numbers.len() as i64);
        let start = position.len();
        position.extend(numbers);
        if self == Self::Multiset {
            position[start..].sort_unstable();
        }
        numbers.iter().fold(0, |signs, number| signs | number)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(pub Vec<Coordinate>);

impl Layout {
    pub fn numbers(count: usize) -> Self {
        Self(vec![Coordinate::Number; count])
    }

    /// Whether it has no list, so that all positions are equally long.
    pub fn is_fixed(&self) -> bool {
        self.0.iter().all(|&it| it == Coordinate::Number)
    }

    /// Each coordinate of a position: one number, or the items of a list.
    #[inline]
    pub fn split<'a>(&'a self, mut position: &'a [i64]) -> impl Iterator<Item = &'a [i64]> {
        self.0.iter().map(move |coordinate| {
            let numbers;
            (numbers, position) = match coordinate {
                Coordinate::Number => position.split_at(1),
                _ => position[1..].split_at(position[0] as usize),
            };
            numbers
        })
    }

    /// Each of several positions that lie end to end.
    #[inline]
    pub fn positions<'a>(&'a self, mut rest: &'a [i64]) -> impl Iterator<Item = &'a [i64]> {
        std::iter::from_fn(move || {
            rest.first()?;
            let past = |end: usize, coordinate: &Coordinate| match coordinate {
                Coordinate::Number => end + 1,
                _ => end + 1 + rest[end] as usize,
            };
            rest.split_off(..self.0.iter().fold(0, past))
        })
    }

    /// A position as `7`, `(3,4)`, `[1,2]` or `([1,2],0)`.
    pub fn written(&self, position: &[i64]) -> String {
        let each = self.split(position).zip(&self.0);
        let each = each.map(|(numbers, coordinate)| match coordinate {
            Coordinate::Number => numbers[0].to_string(),
            _ => format!("[{}]", joined(numbers, ",")),
        });
        match self.0.len() {
            1 => joined(each, ""),
            _ => format!("({})", joined(each, ",")),
        }
    }

    /// `written`, cut short to fit a message.
    pub fn abridged(&self, position: &[i64]) -> String {
        const LONGEST: usize = 200;
        let mut text = self.written(position);
        if text.len() > LONGEST {
            text.replace_range(LONGEST - 40..text.len() - 20, "...");
        }
        text
    }
}
