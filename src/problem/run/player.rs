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
use crate::lang::tree::{Expr, Payoff};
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

pub struct Player {
    game: Option<Asked>,
    /// The first player's number, where a formula gives it.
    answer: Option<Code>,
    score: Option<Slot>,
}

/// A game, and what each case asks of it.
struct Asked {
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
        let answer = match (&play.answer, &play.game) {
            (None, Game::Condition(wins)) => {
                let [won, lost] =
                    [Outcome::First, Outcome::Second].map(|it| Expr::outcome(it, wins.at));
                Some(Code::new(&Expr::choice(wins.clone(), won, lost, wins.at)))
            }
            (answer, _) => answer.as_ref().map(Code::new),
        };
        Self {
            game: Asked::new(problem, play, budget, env),
            answer,
            score: play.score,
        }
    }

    #[inline]
    pub fn prepare(&mut self, env: &mut Env) -> Result<()> {
        (self.game.as_ref()).map_or(Ok(()), |it| it.game.borrow_mut().prepare(env))
    }

    #[inline]
    pub fn play(&mut self, env: &mut Env) -> Result<Outcome> {
        let Some(answer) = &self.answer else {
            let game = self.game.as_mut();
            return game
                .ok_or_else(|| Error::new("this game cannot be searched"))?
                .play(env);
        };
        if let Some(game) = self
            .game
            .as_mut()
            .filter(|it| it.value.or(it.take).is_some())
        {
            game.play(env)?;
        }
        let score = answer.int(env)?;
        self.score.inspect(|&slot| env.set_int(slot, score));
        Ok(Outcome::of_score(score))
    }
}

impl Asked {
    fn new(problem: &Problem, play: &Play, budget: Budget, env: &mut Env) -> Option<Self> {
        let (game, position): (Rc<RefCell<dyn Played>>, _) = match &play.game {
            Game::Condition(_) | Game::Positions { .. } => return None,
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
        let (shared, payoff) = (game.clone(), play.game.payoff());
        env.answer_calls(
            &play.game.layout(),
            Rc::new(move |pile| {
                let value = pile_value(&mut *shared.borrow_mut(), pile)?;
                Ok(if payoff == Payoff::Grundy {
                    value
                } else {
                    Outcome::first_if(value != 0).score()
                })
            }),
        );
        let target = |slot| Target {
            slot,
            wide: problem.wide.contains(&slot),
        };
        Some(Self {
            game,
            position,
            piles: Vec::new(),
            value: play.value.map(target),
            take: play.take.map(target),
        })
    }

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

/// `g(..)`, of a pile that is not negative.
fn pile_value(game: &mut dyn Played, pile: &[i64]) -> Result<i64> {
    let value = match *pile {
        [number] => game.value(&[number as u64]),
        _ => game.value(&Vec::from_iter(pile.iter().map(|&number| number as u64))),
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
