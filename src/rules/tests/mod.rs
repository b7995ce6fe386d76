//! Tests of rules, from their text to their answers.

mod formulas;
mod games;
mod mutation;
mod naive;
mod random_rules;
mod recognition;
mod searches;
mod sweeps;

use std::rc::Rc;

use super::{GivenRule, Play};
use crate::base::{Budget, Result};
use crate::games::model::{HeapGame, PileGame};

fn pile_game(rule: &str, with: &[&str], play: Play, budget: Budget) -> Result<Rc<dyn PileGame>> {
    let given = GivenRule::read(rule, with)?;
    given.rule.game(&given.arguments(None)?, play, budget)
}

fn heap_game(rule: &str, with: &[&str]) -> Rc<dyn HeapGame> {
    let game = pile_game(rule, with, Play::Normal, Budget::default());
    game.unwrap().heap_game().unwrap()
}
