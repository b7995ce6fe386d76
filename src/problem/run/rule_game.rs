//! A game that a problem file states itself: by a formula where it has one, else by its rule.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::player::Played;
use crate::base::{Budget, Error, Result};
use crate::games::model::{HeapGame, Outcome};
use crate::lang::Slot;
use crate::lang::eval::{Env, Evaluator, Value, written};
use crate::lang::tree::Signature;
use crate::problem::{Formulas, States, outer_slots};
use crate::rules::{CompiledRule, Play};
use crate::sg::Nimber;

pub struct RuleGame {
    coordinates: usize,
    budget: Budget,
    formula: Option<Stated>,
    rule: Option<Searched>,
    pile: Vec<i64>,
}

struct Stated {
    evaluator: Evaluator,
    arguments: Arguments,
    states: States,
    piles: RangeInclusive<i64>,
}

struct Searched {
    rule: Rc<CompiledRule>,
    arguments: Arguments,
    /// Made when a pile first needs it.
    game: Option<Rc<dyn HeapGame>>,
}

struct Arguments {
    slots: Vec<Slot>,
    values: Vec<Value>,
}

impl Arguments {
    fn of(signature: &Signature) -> Self {
        Self {
            slots: outer_slots(signature).collect(),
            values: Vec::new(),
        }
    }

    /// Says whether any has changed.
    fn update(&mut self, env: &Env) -> bool {
        let fresh = self.slots.iter().map(|&slot| env.get(slot));
        let changed = !fresh.clone().eq(self.values.iter().cloned());
        if changed {
            self.values.clear();
            self.values.extend(fresh);
        }
        changed
    }
}

impl RuleGame {
    pub fn new(formulas: &Formulas, budget: Budget) -> Self {
        let formula = formulas.formula.as_ref().map(|stated| Stated {
            evaluator: Evaluator::new(&stated.formula, budget),
            arguments: Arguments::of(&stated.formula.signature),
            states: stated.states,
            piles: stated.piles.clone().unwrap_or(0..=i64::MAX),
        });
        let rule = formulas.rule.as_ref().map(|rule| Searched {
            rule: CompiledRule::new(rule.clone()),
            arguments: Arguments::of(&rule.signature),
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

    fn searched(&mut self) -> Result<&dyn HeapGame> {
        let no_rule = || Error::new("no rule answers for this pile");
        let searched = self.rule.as_mut().ok_or_else(no_rule)?;
        if searched.game.is_none() {
            let game = searched
                .rule
                .game(&searched.arguments.values, Play::Normal, self.budget)?;
            searched.game = game.heap_game();
        }
        searched.game.as_deref().ok_or_else(no_rule)
    }

    /// What the formula says of `pile`, if it answers for it.
    #[inline]
    fn stated(&mut self, pile: &[u64]) -> Result<Option<Nimber>> {
        let covers = |stated: &&mut Stated| stated.piles.contains(&(pile[0] as i64));
        let Some(stated) = self.formula.as_mut().filter(covers) else {
            return Ok(None);
        };
        self.pile.clear();
        self.pile.extend(pile.iter().map(|&number| number as i64));
        let result = stated.evaluator.at(&self.pile)?;
        match (stated.states, u64::try_from(result)) {
            (States::Wins, _) => Ok(Some(u64::from(result != 0).into())),
            (States::Value, Ok(value)) => Ok(Some(value.into())),
            (States::Value, Err(_)) => {
                let formula = stated.evaluator.tree();
                let message = format!(
                    "this gives {result} for {}, and no Grundy value is negative",
                    written(&self.pile)
                );
                Err(formula.signature.source.error(formula.body.at, message))
            }
        }
    }
}

impl Played for RuleGame {
    fn prepare(&mut self, env: &mut Env) -> Result<()> {
        if let Some(stated) = &mut self.formula
            && stated.arguments.update(env)
        {
            stated.evaluator.bind(&stated.arguments.values);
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
