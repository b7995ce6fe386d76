//! Moves: how they are written, and how they are listed.

use std::fmt;

use crate::base::text::joined;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// In order of pile.
    Changes(Vec<Change>),
    /// An edge of a tree.
    Cut(u64, u64),
    /// A staircase move after which the step `below` holds more than a u64.
    Overflowing { below: u64, above: Change },
    /// A move of a searched rule, which writes its own.
    Written(String),
    /// A move in one game of a sum: its index in each sum on the way in, counted from 0.
    Within(Vec<usize>, Box<Move>),
}

/// One pile before a move, and what stands in its place after it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// Counted from 0.
    pub pile: usize,
    /// One number, or one for each coordinate.
    pub before: Vec<u64>,
    /// The parts left, one after another, each as long as `before`.
    pub after: Vec<u64>,
}

impl Change {
    pub fn resize(pile: usize, before: u64, after: u64) -> Self {
        Self {
            pile,
            before: vec![before],
            after: vec![after],
        }
    }

    /// The stones taken, if that is all that happens.
    pub fn take(&self) -> Option<u64> {
        match (&self.before[..], &self.after[..]) {
            ([before], [after]) if after < before => Some(before - after),
            _ => None,
        }
    }
}

impl From<Change> for Move {
    fn from(change: Change) -> Self {
        Self::Changes(vec![change])
    }
}

impl Move {
    /// `games` is the path into nested sums, such as `2.1.`.
    fn write(&self, games: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Changes(changes) => changes.iter().enumerate().try_for_each(|(index, change)| {
                let separator = if index == 0 { "" } else { ", " };
                write!(f, "{separator}{games}{change}")
            }),
            Self::Written(text) => f.write_str(text),
            Self::Cut(u, v) => match games.strip_suffix('.') {
                Some(game) => write!(f, "{game}: cut {u} {v}"),
                None => write!(f, "cut {u} {v}"),
            },
            Self::Overflowing { below, above } => {
                let after = u128::from(*below) + u128::from(above.take().unwrap_or(0));
                write!(
                    f,
                    "{games}{}: {below} -> {after}, {games}{above}",
                    above.pile
                )
            }
            Self::Within(path, inner) => {
                let path = joined(path.iter().map(|index| index + 1), ".");
                inner.write(&format!("{path}."), f)
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write("", f)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let coordinates = self.before.len();
        let before = Parts::new(&self.before, coordinates);
        let after = Parts::new(&self.after, coordinates);
        write!(f, "{}: {before} -> {after}", self.pile + 1)
    }
}

/// Piles written as `7`, `2 + 4` or `(1,0) + (3,4)`; none at all is `0`.
pub struct Parts<'a> {
    numbers: &'a [u64],
    coordinates: usize,
}

impl<'a> Parts<'a> {
    pub fn new(numbers: &'a [u64], coordinates: usize) -> Self {
        Self {
            numbers,
            coordinates,
        }
    }
}

impl fmt::Display for Parts<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.numbers.is_empty() {
            return f.write_str("0");
        }
        for (index, part) in self.numbers.chunks(self.coordinates).enumerate() {
            f.write_str(if index == 0 { "" } else { " + " })?;
            match part {
                [size] => write!(f, "{size}")?,
                _ => write!(f, "({})", joined(part, ","))?,
            }
        }
        Ok(())
    }
}

/// The first few results of a search, which stops once this is full.
pub struct Found<T = Move> {
    items: Vec<T>,
    wanted: usize,
}

impl<T> Found<T> {
    pub fn up_to(wanted: usize) -> Self {
        Self {
            items: Vec::new(),
            wanted,
        }
    }

    pub fn room(&self) -> usize {
        self.wanted - self.items.len()
    }

    pub fn is_full(&self) -> bool {
        self.room() == 0
    }

    /// Takes from `items` only what there is room for.
    pub fn extend(&mut self, items: impl IntoIterator<Item = impl Into<T>>) {
        let room = self.room();
        self.items
            .extend(items.into_iter().take(room).map(Into::into));
    }

    pub fn push(&mut self, item: impl Into<T>) {
        self.extend([item]);
    }

    pub fn into_vec(self) -> Vec<T> {
        self.items
    }
}

/// `count` lists of numbers in arithmetic progression, so that 10^18 options take no room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub first: Vec<u64>,
    /// What each number gains from one list to the next.
    pub step: Vec<i128>,
    pub count: u64,
}

impl Series {
    /// The most that one of a few parts holds, lists included.
    pub const BYTES: u64 = 256;

    pub fn single(numbers: Vec<u64>) -> Self {
        Self {
            step: vec![0; numbers.len()],
            first: numbers,
            count: 1,
        }
    }

    /// What taking `least..=most` leaves of `pile`, where `least` is at least 1.
    pub fn takes(pile: u64, least: u64, most: u64) -> Option<Self> {
        Some(Self {
            first: vec![pile.checked_sub(least)?],
            step: vec![-1],
            count: most.min(pile).checked_sub(least)? + 1,
        })
    }

    /// `first + second`, then one stone moved from the second part to the first, until they meet.
    pub fn splits(first: u64, second: u64) -> Option<Self> {
        Some(Self {
            first: vec![first, second],
            step: vec![1, -1],
            count: second.checked_sub(first)? / 2 + 1,
        })
    }

    pub fn nth(&self, index: u64) -> Vec<u64> {
        let advance = |(&start, &step)| (i128::from(start) + step * i128::from(index)) as u64;
        self.first.iter().zip(&self.step).map(advance).collect()
    }

    pub fn iter(&self) -> impl Iterator<Item = Vec<u64>> {
        (0..self.count).map(|index| self.nth(index))
    }
}

/// Legal moves that change the same piles. `after` lists the parts left of a single pile, or one
/// new size for each of several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveSeries {
    pub piles: Vec<usize>,
    pub after: Series,
}

impl MoveSeries {
    /// The move at `index`, where `piles` stand before it, each of `coordinates` numbers.
    pub fn nth(&self, index: u64, piles: &[u64], coordinates: usize) -> Vec<Change> {
        let after = self.after.nth(index);
        if let [pile] = self.piles[..] {
            let before = piles[pile * coordinates..][..coordinates].to_vec();
            return vec![Change {
                pile,
                before,
                after,
            }];
        }
        let resize = |(&pile, after): (&usize, u64)| Change::resize(pile, piles[pile], after);
        self.piles.iter().zip(after).map(resize).collect()
    }
}
