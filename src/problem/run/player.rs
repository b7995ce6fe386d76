//! Plays a problem's game, of whichever kind, and hands back `value`, `take` and `g`.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue_game::CatalogueGame;
use super::operand::Numbers;
use super::rule_game::RuleGame;
use crate::base::{Budget, Error, Result};
use crate::games::model::Outcome;
use crate::lang::Slot;
use crate::lang::eval::{Code, Env};
use crate::problem::{Game, Play, Problem};
use crate::sg::Nimber;

/// A game whose parameters come from the case. A position is its piles, laid end to end.
pub trait Played {
    /// Takes up the parameters' present values. Tables are kept if they have not changed.
    fn prepare(&mut self, env: &mut Env) -> Result<()>;

    fn outcome(&mut self, position: &[u64]) -> Result<Outcome>;

    fn value(&mut self, position: &[u64]) -> Result<Nimber>;

    /// The least winning take from one pile, or 0.
    fn take(&mut self, _position: &[u64]) -> Result<u64> {
        Ok(0)
    }
}

pub enum Player {
    Condition(Code),
    Game(Table),
}

pub struct Table {
    /// Shared with `g`.
    game: Rc<RefCell<dyn Played>>,
    position: Numbers,
    piles: Vec<u64>,
    value: Option<Target>,
    take: Option<Target>,
}

/// A variable that a result goes to.
#[derive(Clone, Copy)]
struct Target {
    slot: Slot,
    wide: bool,
}

impl Player {
    pub fn new(problem: &Problem, play: &Play, budget: Budget, env: &mut Env) -> Self {
        let (game, position): (Rc<RefCell<dyn Played>>, _) = match &play.game {
            Game::Condition(condition) => return Self::Condition(Code::new(condition)),
            Game::Piles { formulas, piles } => {
                let game = RuleGame::new(formulas, budget);
                (
                    Rc::new(RefCell::new(game)),
                    Numbers::new(piles, false, "a pile"),
                )
            }
            Game::Catalogue {
                entry,
                code,
                arguments,
            } => {
                let game = CatalogueGame::new(
                    entry,
                    code.clone(),
                    arguments,
                    problem.prepares_for_each_play(),
                    budget,
                );
                let position = &arguments[Game::position_index(entry, arguments)];
                (
                    Rc::new(RefCell::new(game)),
                    Numbers::new(&position.expr, position.straight, "a pile"),
                )
            }
        };
        let shared = game.clone();
        env.answer_calls(Rc::new(move |pile| {
            pile_value(&mut *shared.borrow_mut(), pile)
        }));
        let target = |slot| Target {
            slot,
            wide: problem.wide.contains(&slot),
        };
        Self::Game(Table {
            game,
            position,
            piles: Vec::new(),
            value: play.value.map(target),
            take: play.take.map(target),
        })
    }

    #[inline]
    pub fn prepare(&mut self, env: &mut Env) -> Result<()> {
        match self {
            Self::Condition(_) => Ok(()),
            Self::Game(table) => table.game.borrow_mut().prepare(env),
        }
    }

    #[inline]
    pub fn play(&mut self, env: &mut Env) -> Result<Outcome> {
        match self {
            Self::Condition(condition) => Ok(Outcome::first_if(condition.int(env)? != 0)),
            Self::Game(table) => table.play(env),
        }
    }
}

impl Table {
    #[inline]
    fn play(&mut self, env: &mut Env) -> Result<Outcome> {
        self.position.gather(env, &mut self.piles)?;
        let mut game = self.game.borrow_mut();
        if let Some(target) = self.take {
            let take = game.take(&self.piles)?;
            env.set_int(target.slot, fitted(take.into(), target.wide)?);
            return Ok(Outcome::first_if(take > 0));
        }
        let Some(target) = self.value else {
            return game.outcome(&self.piles);
        };
        let value = game.value(&self.piles)?;
        env.set_int(target.slot, fitted(value, target.wide)?);
        Ok(value.into())
    }
}

/// `g(..)`.
fn pile_value(game: &mut dyn Played, pile: &[i64]) -> Result<i64> {
    let natural = |&number| {
        u64::try_from(number).map_err(|_| Error::new(format!("g of {number}, which is no pile")))
    };
    let value = match pile {
        [number] => game.value(&[natural(number)?]),
        _ => game.value(&pile.iter().map(natural).collect::<Result<Vec<u64>>>()?),
    };
    fitted(value?, false)
}

/// A wide variable keeps any u64, as the bits of an i64.
#[inline]
fn fitted(value: Nimber, wide: bool) -> Result<i64> {
    let fitting = value
        .to_u64()
        .map(|value| value as i64)
        .filter(|&bits| wide || bits >= 0);
    fitting.ok_or_else(|| {
        Error::limit(format!(
            "the game's result, {value}, is too large for a problem file to use"
        ))
    })
}
