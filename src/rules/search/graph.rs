//! What a search needs to know of a game.

use crate::lang::eval::{Env, Flow};

/// Whose number a position's result is, and so how its mover values an option's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// Both players have the same moves and aims, and a result is that of whoever moves.
    #[default]
    Either,
    /// Results are the first player's, who is to move.
    First,
    /// Results are the first player's, and the second is to move.
    Second,
}

impl Side {
    /// What an option with this result is worth to the mover.
    #[inline]
    pub fn worth(self, result: i64) -> i64 {
        match self {
            Self::First => result,
            Self::Either | Self::Second => -result,
        }
    }

    /// The result of a position that is worth this much to its mover.
    #[inline]
    pub fn result(self, worth: i64) -> i64 {
        match self {
            Self::Either | Self::First => worth,
            Self::Second => -worth,
        }
    }
}

/// One option. It has exactly one part, unless the game has Grundy values.
#[derive(Clone, Default)]
pub struct Successor {
    /// The parts, end to end.
    pub numbers: Vec<i64>,
    pub parts: Vec<Part>,
    /// What the mover scores.
    pub gain: i64,
    pub side: Side,
}

#[derive(Clone, Copy)]
pub struct Part {
    /// Where its numbers end.
    pub end: usize,
    pub copies: u64,
}

impl Successor {
    #[inline]
    pub fn clear(&mut self) {
        self.numbers.clear();
        self.parts.clear();
    }

    /// Makes a part of the numbers since the last one.
    #[inline]
    pub fn close_part(&mut self, copies: u64) {
        let end = self.numbers.len();
        self.parts.push(Part { end, copies });
    }

    /// How many parts it has, copies included.
    pub fn count(&self) -> u64 {
        (self.parts.iter()).fold(0, |count, part| count.saturating_add(part.copies))
    }

    /// Each copy of each part.
    pub fn each(&self) -> impl Iterator<Item = &[i64]> {
        (self.parts()).flat_map(|(part, copies)| std::iter::repeat_n(part, copies as usize))
    }

    /// Each part, with its number of copies.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (&[i64], u64)> {
        let mut start = 0;
        self.parts.iter().map(move |part| {
            let numbers = &self.numbers[start..part.end];
            start = part.end;
            (numbers, part.copies)
        })
    }
}

/// A position is any list of numbers.
pub trait Graph {
    fn move_to(&mut self, position: &[i64]);

    /// Runs `visit` on each option of the position moved to, or gives its result if the game is
    /// over there.
    fn examine(&mut self, visit: impl FnMut(&Successor, &mut Env) -> Flow) -> Flow<Option<i64>>;

    /// Keeps the budget, and the error that stopped the search.
    fn env(&mut self) -> &mut Env;

    /// A position as people write it.
    fn written(&self, position: &[i64]) -> String;

    /// The memory that the graph itself holds.
    fn bytes(&self) -> u64 {
        0
    }
}
