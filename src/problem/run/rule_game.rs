//! A game that a problem file states itself: by a formula where it has one, else by its rule.

use std::rc::Rc;

use super::opening::Opening;
use super::player::Played;
use super::stated::{Arguments, Stated};
use crate::base::{Budget, Error, Result};
use crate::games::model::{HeapGame, Heaps, Outcome};
use crate::lang::eval::Env;
use crate::problem::{Extension, Formulas};
use crate::rules::{CompiledRule, Play};
use crate::sg::Nimber;

pub struct ProblemPiles {
    coordinates: usize,
    budget: Budget,
    formula: Option<Stated>,
    rule: Option<Searched>,
    pile: Vec<i64>,
}

struct Searched {
    rule: Rc<CompiledRule>,
    arguments: Arguments,
    extension: Option<Extension>,
    /// Made when a pile first needs it.
    game: Option<Rc<dyn HeapGame>>,
}

impl ProblemPiles {
    pub fn new(formulas: &Formulas, budget: Budget) -> Self {
        let formula = formulas.formula.as_ref().map(|it| Stated::new(it, budget));
        let rule = formulas.rule.as_ref().map(|rule| Searched {
            rule: CompiledRule::new(rule.clone()),
            arguments: Arguments::of(&rule.signature),
            extension: formulas.extension.clone(),
            game: None,
        });
        Self {
            coordinates: formulas.coordinates,
            budget,
            formula,
            rule,
            pile: Vec::new(),
        }
    }

    fn searched(&mut self) -> Result<&Rc<dyn HeapGame>> {
        let no_rule = || Error::new("no rule answers for this pile");
        let searched = self.rule.as_mut().ok_or_else(no_rule)?;
        if searched.game.is_none() {
            let game = searched
                .rule
                .game(&searched.arguments.values, Play::Normal, self.budget)?;
            let game = match &searched.extension {
                Some(extend) => extend(game, &searched.rule, &searched.arguments.values),
                None => game,
            };
            searched.game = game.heap_game();
        }
        searched.game.as_ref().ok_or_else(no_rule)
    }

    /// What the formula says of `pile`, if it answers for it.
    #[inline]
    fn stated(&mut self, pile: &[u64]) -> Result<Option<Nimber>> {
        let Some(stated) = &mut self.formula else {
            return Ok(None);
        };
        self.pile.clear();
        self.pile.extend(pile.iter().map(|&number| number as i64));
        Ok(stated.value(&self.pile)?.map(Nimber::from))
    }
}

impl Played for ProblemPiles {
    fn prepare(&mut self, env: &mut Env) -> Result<()> {
        if let Some(stated) = &mut self.formula {
            stated.prepare(env);
        }
        if let Some(searched) = &mut self.rule
            && searched.arguments.update(env)
        {
            searched.game = None;
        }
        Ok(())
    }

    fn outcome(&mut self, position: &[u64]) -> Result<Outcome> {
        match self.formula {
            None => self.searched()?.outcome(position),
            Some(_) => Ok(self.value(position)?.into()),
        }
    }

    fn opening(&mut self, position: &[u64]) -> Result<Opening> {
        if self.rule.is_none() {
            return Ok(Opening::Formula);
        }
        Ok(Opening::Piles(
            Rc::new(Heaps(self.searched()?.clone())),
            position.to_vec(),
        ))
    }

    /// Under `wins` there is one pile, and only whether this is 0 means anything.
    fn value(&mut self, position: &[u64]) -> Result<Nimber> {
        if self.formula.is_none() {
            return self.searched()?.sum(position);
        }
        let mut sum = Nimber::ZERO;
        let mut rest = position;
        while let Some((pile, later)) = rest.split_at_checked(self.coordinates) {
            sum ^= match self.stated(pile)? {
                Some(value) => value,
                None => self.searched()?.value(pile)?,
            };
            rest = later;
        }
        Ok(sum)
    }
}
