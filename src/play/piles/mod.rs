//! A game on piles as a contest. Its moves are typed, and need not be listed.

mod hint;
mod moves;
mod picture;
#[cfg(test)]
mod tests;
mod typed;
mod wording;

use std::rc::Rc;

use super::contest::{Complaint, Contest, Mover, Presented, Stage, Tense};
use crate::base::{Budget, Error, Random, Result};
use crate::games::model::{Change, Counting, Found, Move, Outcome, PileGame, Position};
use crate::io::Size;
use moves::Moves;
use typed::Notation;

type Record<'a> = super::record::Record<'a, Piles>;

/// One move: its changes, in order of pile.
pub type Turn = Vec<Change>;

pub struct Piles {
    pub game: Rc<dyn PileGame>,
    pub start: Position,
    /// The game and its moves, in a sentence.
    pub title: String,
    /// Set when the pile is shown as the numbers that are still to be said.
    pub counting: Option<Counting>,
    pub budget: Budget,
}

impl Record<'_> {
    fn piles(&self) -> std::slice::Chunks<'_, u64> {
        self.position.piles.chunks(self.rules.game.coordinates())
    }
}

impl Contest for Piles {
    type Position = Position;
    type Turn = Turn;
    type Moves = Moves;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn budget(&self) -> Budget {
        self.budget
    }

    fn stage(&self, position: &Position) -> Result<Stage<Moves>> {
        let (moves, mover) = (Moves::of(&self.game, position)?, Mover::Due);
        Ok(match moves.is_empty() {
            true => Stage::Over(if self.game.is_misere() { 1 } else { -1 }),
            false => Stage::Open { moves, mover },
        })
    }

    /// The parts of a split take the place of their pile.
    fn after(&self, position: &Position, turn: &Turn) -> Position {
        let (mut next, width) = (position.clone(), self.game.coordinates());
        for change in turn.iter().rev() {
            let place = change.pile * width..(change.pile + 1) * width;
            next.piles.splice(place, change.after.iter().copied());
        }
        if self.game.remembers_takes() {
            next.last_take = turn[0].take();
        }
        next
    }

    fn result(&self, position: &Position) -> Result<i64> {
        let wins = self.game.outcome(position)? == Outcome::First;
        Ok(if wins { 1 } else { -1 })
    }

    /// The move that `solve --move` prints.
    fn best(&self, position: &Position) -> Result<Option<Turn>> {
        let mut found = Found::up_to(1);
        if self.result(position)? > 0 {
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

    fn random(moves: &Moves, random: &mut Random) -> Turn {
        moves.random(random)
    }

    fn stubborn(moves: &Moves, random: &mut Random) -> Turn {
        moves.smallest(random)
    }

    fn listed(moves: &Moves, most: usize) -> Option<Vec<Turn>> {
        (moves.count()? <= most as u128).then(|| moves.iter().collect())
    }

    /// Where piles are independent, they are sorted, and those that are spent are dropped.
    fn representative(&self, position: Position) -> Position {
        if self.game.heap_game().is_none() && !self.game.is_misere() {
            return position;
        }
        let is_spent = |pile: &[u64]| {
            pile.iter().all(|&number| number == 0)
                && Moves::of(&self.game, &Position::start(pile.to_vec()))
                    .is_ok_and(|moves| moves.is_empty())
        };
        let mut piles = Vec::from_iter(position.piles.chunks(self.game.coordinates()));
        piles.retain(|pile| !is_spent(pile));
        piles.sort_unstable();
        Position {
            piles: piles.concat(),
            ..position
        }
    }

    fn size(position: &Position) -> usize {
        position.piles.len()
    }
}

impl Presented for Piles {
    fn title(&self) -> &str {
        &self.title
    }

    fn describe(&self, turn: &Turn, tense: Tense) -> String {
        wording::describe(self, turn, tense)
    }

    fn standing(record: &Record) -> String {
        wording::standing(record)
    }

    fn picture(record: &Record, room: Size) -> Vec<String> {
        picture::draw(record, room)
    }

    fn form(record: &Record, moves: &Moves) -> String {
        Notation { record, moves }.form()
    }

    fn read(record: &Record, moves: &Moves, line: &str) -> std::result::Result<Turn, Complaint> {
        Notation { record, moves }.read(line)
    }

    fn hint(record: &Record, moves: &Moves) -> Result<Vec<String>> {
        hint::hint(&Notation { record, moves })
    }
}
