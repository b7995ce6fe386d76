//! The moves of one game so far.

use super::rules::{Rules, Turn};
use crate::games::model::Position;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Who makes the move at `index`, counted from 0.
    pub fn of_turn(index: usize) -> Self {
        Self::BOTH[index % 2]
    }
}

impl std::fmt::Display for Seat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Player {}", *self as usize + 1)
    }
}

pub struct Record<'a> {
    pub rules: &'a Rules,
    pub position: Position,
    pub turns: Vec<Turn>,
}

impl<'a> Record<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            position: rules.start.clone(),
            turns: Vec::new(),
        }
    }

    pub fn mover(&self) -> Seat {
        Seat::of_turn(self.turns.len())
    }

    /// Who wins if the mover has no move.
    pub fn winner(&self) -> Seat {
        Seat::of_turn(self.turns.len() + usize::from(!self.rules.game.is_misere()))
    }

    pub fn piles(&self) -> std::slice::Chunks<'_, u64> {
        self.position.piles.chunks(self.rules.game.coordinates())
    }

    pub fn play(&mut self, turn: Turn) {
        self.rules.apply(&mut self.position, &turn);
        self.turns.push(turn);
    }

    /// Keeps only the first `count` moves.
    pub fn rewind(&mut self, count: usize) {
        let turns = std::mem::replace(self, Self::new(self.rules)).turns;
        turns
            .into_iter()
            .take(count)
            .for_each(|turn| self.play(turn));
    }
}
