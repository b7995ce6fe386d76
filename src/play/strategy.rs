//! What every player does: choose. The computers that need no training are here too.

use super::console::Console;
use super::moves::Moves;
use super::record::Record;
use super::rules::Turn;
use crate::base::{Random, Result};

pub enum Choice {
    Play(Turn),
    Undo,
    Quit,
}

/// What the mover has to go on. There is always a legal move.
pub struct Situation<'a, 'io> {
    pub record: &'a Record<'a>,
    pub moves: &'a Moves,
    pub random: &'a mut Random,
    pub console: &'a mut Console<'io>,
}

pub trait Strategy {
    fn choose(&self, situation: &mut Situation) -> Result<Choice>;
}

pub struct AtRandom;

impl Strategy for AtRandom {
    fn choose(&self, situation: &mut Situation) -> Result<Choice> {
        Ok(Choice::Play(situation.moves.random(situation.random)))
    }
}

/// When lost it takes little, which leaves the opponent the most chances to go wrong.
pub struct Perfect;

impl Strategy for Perfect {
    fn choose(&self, situation: &mut Situation) -> Result<Choice> {
        let Situation {
            record,
            moves,
            random,
            ..
        } = situation;
        let winning = record.rules.winning_turn(&record.position)?;
        Ok(Choice::Play(
            winning.unwrap_or_else(|| moves.smallest(random)),
        ))
    }
}

pub struct Medium {
    /// The probability of moving at random.
    pub mistakes: f64,
}

impl Strategy for Medium {
    fn choose(&self, situation: &mut Situation) -> Result<Choice> {
        match situation.random.chance(self.mistakes) {
            true => AtRandom.choose(situation),
            false => Perfect.choose(situation),
        }
    }
}
