//! What the referee, the players and the board need of a game.
//!
//! A result is 1 for a win, 0 for a draw and -1 for a loss, or else a score. It is that of the
//! player who is due: the one whose turn it is if the players alternate.

use std::hash::Hash;

use super::record::Record;
use crate::base::{Budget, Random, Result};
use crate::io::Size;

pub enum Stage<M> {
    Over(i64),
    /// There is at least one move.
    Open {
        moves: M,
        mover: Mover,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    Due,
    /// In a game with a schedule.
    Other,
}

impl Mover {
    /// The mover's view of a result.
    pub fn worth(self, result: i64) -> i64 {
        match self {
            Self::Due => result,
            Self::Other => -result,
        }
    }
}

/// A game with its starting position.
pub trait Contest: Sized {
    type Position: Clone + Eq + Hash;
    type Turn: Clone;
    type Moves;

    fn start(&self) -> Self::Position;

    fn budget(&self) -> Budget;

    fn stage(&self, position: &Self::Position) -> Result<Stage<Self::Moves>>;

    fn after(&self, position: &Self::Position, turn: &Self::Turn) -> Self::Position;

    /// With best play.
    fn result(&self, position: &Self::Position) -> Result<i64>;

    /// A move that keeps the result. `None` where the mover is lost, and any move will do.
    fn best(&self, position: &Self::Position) -> Result<Option<Self::Turn>>;

    /// Each move as likely as another.
    fn random(moves: &Self::Moves, random: &mut Random) -> Self::Turn;

    /// A move that leaves the other player much room to go wrong.
    fn stubborn(moves: &Self::Moves, random: &mut Random) -> Self::Turn {
        Self::random(moves, random)
    }

    /// `None` if there are more than `most`.
    fn listed(moves: &Self::Moves, most: usize) -> Option<Vec<Self::Turn>>;

    /// The one position that stands for all those that differ from it only in looks.
    fn representative(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// How many numbers it holds.
    fn size(position: &Self::Position) -> usize;

    fn is_scored(&self) -> bool {
        false
    }

    /// What the mover scores.
    fn gain(_turn: &Self::Turn) -> i64 {
        0
    }

    /// The result of playing on for ever, where that can be done.
    fn endless(&self, _position: &Self::Position) -> Option<i64> {
        None
    }
}

#[derive(Clone, Copy)]
pub enum Tense {
    Do,
    Does,
    Doing,
}

/// One plain sentence on why a line is no move.
pub type Complaint = String;

/// A contest in words and pictures.
pub trait Presented: Contest {
    /// The game and its moves, in a sentence or two.
    fn title(&self) -> &str;

    /// As in `takes 3 from pile 2`.
    fn describe(&self, turn: &Self::Turn, tense: Tense) -> String;

    /// As in `Piles: 3 4 5`.
    fn standing(record: &Record<Self>) -> String;

    fn picture(record: &Record<Self>, room: Size) -> Vec<String>;

    /// The lines to choose from, if moves are chosen so.
    fn menu(_record: &Record<Self>, _moves: &Self::Moves) -> Vec<String> {
        Vec::new()
    }

    /// What the prompt asks for.
    fn form(record: &Record<Self>, moves: &Self::Moves) -> String;

    fn read(
        record: &Record<Self>,
        moves: &Self::Moves,
        line: &str,
    ) -> std::result::Result<Self::Turn, Complaint>;

    /// The advice comes first, and then the reasons.
    fn hint(record: &Record<Self>, moves: &Self::Moves) -> Result<Vec<String>>;
}
