//! What every player does: choose. The computers that need no training are here too.

use super::console::Console;
use super::contest::Contest;
use super::record::{Record, Seat};
use crate::base::{Random, Result};

pub enum Choice<T> {
    Play(T),
    Undo,
    Quit,
}

/// What the mover has to go on. There is always a legal move.
pub struct Situation<'a, 'io, C: Contest> {
    pub record: &'a Record<'a, C>,
    pub seat: Seat,
    pub moves: &'a C::Moves,
    pub random: &'a mut Random,
    pub console: &'a mut Console<'io>,
}

pub trait Strategy<C: Contest> {
    fn choose(&self, situation: &mut Situation<C>) -> Result<Choice<C::Turn>>;
}

pub struct AtRandom;

impl<C: Contest> Strategy<C> for AtRandom {
    fn choose(&self, situation: &mut Situation<C>) -> Result<Choice<C::Turn>> {
        Ok(Choice::Play(C::random(situation.moves, situation.random)))
    }
}

pub struct Perfect;

impl<C: Contest> Strategy<C> for Perfect {
    fn choose(&self, situation: &mut Situation<C>) -> Result<Choice<C::Turn>> {
        let Record {
            rules, position, ..
        } = situation.record;
        let stubborn = || C::stubborn(situation.moves, situation.random);
        Ok(Choice::Play(rules.best(position)?.unwrap_or_else(stubborn)))
    }
}

pub struct Medium {
    /// The probability of moving at random.
    pub mistakes: f64,
}

impl<C: Contest> Strategy<C> for Medium {
    fn choose(&self, situation: &mut Situation<C>) -> Result<Choice<C::Turn>> {
        match situation.random.chance(self.mistakes) {
            true => AtRandom.choose(situation),
            false => Perfect.choose(situation),
        }
    }
}
