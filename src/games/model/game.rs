//! A game as cases pose it.

use super::Found;
use super::shortcut::Shortcut;
pub use crate::base::Outcome;
use crate::base::{Error, Result};
use crate::io::Input;
use crate::sg::Nimber;

impl From<Nimber> for Outcome {
    fn from(value: Nimber) -> Self {
        Self::first_if(value != Nimber::ZERO)
    }
}

pub trait Game {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>>;

    /// Closed forms override this and `read_outcome`, so that a case is never stored.
    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        self.read(input)?.value()
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        self.read(input)?.outcome()
    }

    /// Whether cases have a score in place of a value.
    fn is_scored(&self) -> bool {
        false
    }

    fn shortcut(&self) -> Option<&dyn Shortcut> {
        None
    }
}

/// One position. Moves are found lowest pile first, then smallest take, then smaller numbers.
pub trait Case {
    fn value(&self) -> Result<Nimber>;

    /// The moves after which the case is worth `target`, which is not its own value.
    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()>;

    /// The reasoning for a learner, without the verdict and the move.
    fn explain(&self) -> Result<Vec<String>>;

    fn outcome(&self) -> Result<Outcome> {
        Ok(self.value()?.into())
    }

    /// Asked only of a case that the first player wins.
    fn winning_moves(&self, found: &mut Found) -> Result<()> {
        self.moves_to(Nimber::ZERO, found)
    }

    /// The moves that go with the verdict.
    fn advised_moves(&self, outcome: Outcome, found: &mut Found) -> Result<()> {
        match outcome {
            Outcome::First => self.winning_moves(found),
            Outcome::Second | Outcome::Draw => Ok(()),
        }
    }

    /// The first player's score, or that of the outcome.
    fn score(&self) -> Result<i64> {
        self.outcome().map(Outcome::score)
    }

    /// The last line of an explanation, where the verdict and the move do not tell it.
    fn conclusion(&self) -> Result<Option<String>> {
        Ok(None)
    }
}

/// The refusal of a game that is solved for its outcome only.
pub fn no_value(game: &str) -> Error {
    Error::new(format!(
        "{game} is solved for its outcome only, so it has no Grundy value to print or to add to a sum; ask who wins instead, with no --value"
    ))
}
