//! Tests of the expression and rule languages, from their text to their answers.

mod expressions;
mod formulas;
mod games;
mod mutation;
mod naive;
mod random_rules;
mod recognition;

use std::rc::Rc;

use super::eval::{Code, Env, Value};
use super::rules::{GivenRule, Play};
use super::syntax::Parser;
use super::{Scope, Source, check};
use crate::base::{Budget, Result};
use crate::games::model::{HeapGame, PileGame};

fn evaluate(text: &str) -> Result<Value> {
    let (source, mut scope) = (Source::new("test", text), Scope::default());
    let expr = Parser::whole(&source, |parser| check::expression(parser, &mut scope))?;
    Code::new(&expr).value(&mut Env::new(&source, &scope, Budget::default()))
}

fn pile_game(rule: &str, with: &[&str], play: Play, budget: Budget) -> Result<Rc<dyn PileGame>> {
    let given = GivenRule::read(rule, with)?;
    given.rule.game(&given.arguments(None)?, play, budget)
}

fn heap_game(rule: &str, with: &[&str]) -> Rc<dyn HeapGame> {
    let game = pile_game(rule, with, Play::Normal, Budget::default());
    game.unwrap().heap_game().unwrap()
}
