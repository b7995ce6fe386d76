//! Plays a problem's game, of whichever kind, and hands back `value`, `take` and `g`.

use std::cell::RefCell;
use std::rc::Rc;

use super::catalogue_game::CatalogueGame;
use super::opening::Opening;
use super::operand::Numbers;
use super::rule_game::ProblemPiles;
use super::searched_game::SearchedGame;
use crate::base::{Budget, Error, Result};
use crate::games::model::{Found, Move, Outcome};
use crate::lang::Slot;
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{Expr, Payoff};
use crate::problem::{Game, Play, Problem};
use crate::rules::{SearchedCase, StartCode};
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

    fn opening(&mut self, position: &[u64]) -> Result<Opening>;
}

pub struct Player {
    game: Asked,
    /// The first player's number, where a formula gives it.
    answer: Option<Code>,
    /// Whether the game is played even so, for its `value` or `take`.
    has_targets: bool,
    /// Whether a formula answers, so that cases may be far past the reach of the rule.
    has_formula: bool,
    score: Option<Slot>,
}

/// A game, and what each case asks of it. The game is shared with `g` and `result`.
enum Asked {
    Nothing,
    Piles(OnPiles),
    Positions(OnPositions),
}

struct OnPiles {
    game: Rc<RefCell<dyn Played>>,
    position: Numbers,
    piles: Vec<u64>,
    value: Option<Target>,
    take: Option<Target>,
}

struct OnPositions {
    game: Rc<RefCell<SearchedGame>>,
    start: StartCode,
    value: Option<Slot>,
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
            has_formula: answer.is_some()
                || matches!(&play.game, Game::Piles { formulas, .. } if formulas.formula.is_some()),
            answer,
            has_targets: play.value.or(play.take).is_some(),
            score: play.score,
        }
    }

    #[inline]
    pub fn prepare(&mut self, env: &mut Env) -> Result<()> {
        match &self.game {
            Asked::Nothing => {}
            Asked::Piles(asked) => asked.game.borrow_mut().prepare(env)?,
            Asked::Positions(asked) => asked.game.borrow_mut().prepare(env),
        }
        Ok(())
    }

    #[inline]
    pub fn play(&mut self, env: &mut Env) -> Result<Outcome> {
        let mut score = match &mut self.game {
            Asked::Piles(asked) if self.answer.is_none() => return asked.play(env),
            Asked::Piles(asked) if self.has_targets => asked.play(env)?.score(),
            Asked::Positions(asked) if self.answer.is_none() || self.has_targets => {
                asked.play(env)?
            }
            _ => 0,
        };
        if let Some(answer) = &self.answer {
            score = answer.int(env)?;
        }
        self.score.inspect(|&slot| env.set_int(slot, score));
        Ok(Outcome::of_score(score))
    }

    /// The game as the case poses it. It must have been prepared.
    pub fn opening(&mut self, env: &mut Env) -> Result<Opening> {
        Ok(match &mut self.game {
            Asked::Nothing => Opening::Formula,
            Asked::Piles(asked) => {
                asked.position.gather(env, &mut asked.piles)?;
                asked.game.borrow_mut().opening(&asked.piles)?
            }
            Asked::Positions(asked) => {
                let positions = asked.start.run(env)?.to_vec();
                let search = asked.game.borrow().search().cloned();
                search.map_or(Opening::Formula, |search| {
                    Opening::Searched(SearchedCase { search, positions })
                })
            }
        })
    }
}

/// What the generator and the check of a formula ask.
impl Player {
    /// From the position that was just played, and won.
    pub fn winning_moves(&mut self, most: usize) -> Vec<Move> {
        let (Asked::Piles(asked), false) = (&self.game, self.has_formula) else {
            return Vec::new();
        };
        let mut found = Found::up_to(most);
        if let Ok(Some(case)) = asked
            .game
            .borrow_mut()
            .opening(&asked.piles)
            .map(Opening::case)
        {
            case.winning_moves(&mut found).ok();
        }
        found.into_vec()
    }

    /// `play`, as the first player's number.
    #[inline]
    pub fn result(&mut self, env: &mut Env) -> Result<i64> {
        let outcome = self.play(env)?;
        Ok(self.score.map_or(outcome.score(), |slot| env.int(slot)))
    }

    /// What `g` or `result` says of one position, except that on piles it is always the value.
    #[inline]
    pub fn worth(&mut self, position: &[i64]) -> Result<i64> {
        match &self.game {
            Asked::Piles(asked) => pile_value(&mut *asked.game.borrow_mut(), position),
            Asked::Positions(asked) => asked.game.borrow_mut().call(position),
            Asked::Nothing => Err(Error::new("this game has no positions")),
        }
    }
}

impl Asked {
    fn new(problem: &Problem, play: &Play, budget: Budget, env: &mut Env) -> Self {
        let (game, position): (Rc<RefCell<dyn Played>>, _) = match &play.game {
            Game::Condition(_) => return Self::Nothing,
            Game::Positions { formulas, start } => {
                let game = Rc::new(RefCell::new(SearchedGame::new(formulas, budget)));
                let (shared, layout) = (game.clone(), formulas.layout());
                env.answer_calls(layout, Rc::new(move |it| shared.borrow_mut().call(it)));
                return Self::Positions(OnPositions {
                    game,
                    start: StartCode::new(start, layout),
                    value: play.value,
                });
            }
            Game::Piles { formulas, piles } => {
                let game = ProblemPiles::new(formulas, budget);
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
        Self::Piles(OnPiles {
            game,
            position,
            piles: Vec::new(),
            value: play.value.map(target),
            take: play.take.map(target),
        })
    }
}

impl OnPositions {
    /// Gives the first player's number.
    fn play(&mut self, env: &mut Env) -> Result<i64> {
        let (start, mut game) = (self.start.run(env)?, self.game.borrow_mut());
        let Some(slot) = self.value else {
            return game.result(start);
        };
        let value = game.value(start)?;
        env.set_int(slot, value);
        Ok(Outcome::first_if(value != 0).score())
    }
}

impl OnPiles {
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
