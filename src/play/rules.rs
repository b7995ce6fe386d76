//! A pile game with its starting position: who may do what, and who wins.

use std::rc::Rc;

use super::moves::Moves;
use crate::base::{Budget, Error, Result};
use crate::games::model::{Change, Found, Move, Outcome, PileGame, Position};

/// One move: its changes, in order of pile.
pub type Turn = Vec<Change>;

pub struct Rules {
    pub game: Rc<dyn PileGame>,
    pub start: Position,
    /// The game and its moves, in a sentence.
    pub title: String,
    /// Set when the pile is shown as the numbers that are still to be said.
    pub counting: Option<Counting>,
    pub budget: Budget,
}

#[derive(Clone, Copy)]
pub struct Counting {
    pub target: u64,
    /// The most numbers that one turn may say.
    pub most: u64,
}

impl Rules {
    pub(super) fn moves(&self, position: &Position) -> Result<Moves> {
        Moves::of(&self.game, position)
    }

    /// The parts of a split take the place of their pile.
    pub(super) fn apply(&self, position: &mut Position, turn: &[Change]) {
        let width = self.game.coordinates();
        for change in turn.iter().rev() {
            let place = change.pile * width..(change.pile + 1) * width;
            position.piles.splice(place, change.after.iter().copied());
        }
        if self.game.remembers_takes() {
            position.last_take = turn[0].take();
        }
    }

    pub(super) fn after(&self, position: &Position, turn: &[Change]) -> Position {
        let mut next = position.clone();
        self.apply(&mut next, turn);
        next
    }

    pub(super) fn mover_wins(&self, position: &Position) -> Result<bool> {
        Ok(self.game.outcome(position)? == Outcome::First)
    }

    /// The move that `solve --move` prints.
    pub(super) fn winning_turn(&self, position: &Position) -> Result<Option<Turn>> {
        let mut found = Found::up_to(1);
        if self.mover_wins(position)? {
            self.game.winning_moves(position, &mut found)?;
        }
        match found.into_vec().pop() {
            None => Ok(None),
            Some(Move::Changes(turn)) => Ok(Some(turn)),
            Some(other) => Err(Error::limit(format!(
                "the move {other} cannot be played on piles"
            ))),
        }
    }
}
