//! A game with lists in its positions, or with no Grundy values: by a formula where it has one,
//! else by the general search.

use std::cell::RefCell;
use std::rc::Rc;

use super::stated::{Arguments, Stated};
use crate::base::{Budget, Error, Outcome, Result};
use crate::games::model::{PileGame, Position};
use crate::lang::Layout;
use crate::lang::eval::Env;
use crate::lang::tree::Payoff;
use crate::problem::{Extension, Formulas};
use crate::rules::{CompiledRule, Play, Search, SearchedPiles};

pub struct SearchedGame {
    layout: Layout,
    payoff: Payoff,
    formula: Option<Stated>,
    rule: Option<Searched>,
}

struct Searched {
    search: Rc<RefCell<Search>>,
    arguments: Arguments,
    extension: Option<(Extension, Rc<CompiledRule>)>,
    /// Made when a position first needs it.
    extended: Option<Rc<dyn PileGame>>,
}

impl Searched {
    fn result(&mut self, positions: &[i64]) -> Result<i64> {
        let Some((extend, rule)) = &self.extension else {
            return self.search.borrow_mut().result(positions);
        };
        let game = self.extended.get_or_insert_with(|| {
            let (name, search) = (rule.name(), self.search.clone());
            extend(
                Rc::new(SearchedPiles { name, search }),
                rule,
                &self.arguments.values,
            )
        });
        let piles = positions.iter().map(|&it| it as u64).collect();
        Ok(game.outcome(&Position::start(piles))?.score())
    }
}

fn no_rule() -> Error {
    Error::new("no rule answers for this position")
}

impl SearchedGame {
    pub fn new(formulas: &Formulas, budget: Budget) -> Self {
        let rule = formulas.rule.as_ref().map(|rule| Searched {
            search: Rc::new(RefCell::new(Search::new(rule, Play::Normal, budget))),
            arguments: Arguments::of(&rule.signature),
            extension: (formulas.extension.clone()).map(|it| (it, CompiledRule::new(rule.clone()))),
            extended: None,
        });
        Self {
            layout: formulas.layout().clone(),
            payoff: formulas.payoff(),
            formula: formulas.formula.as_ref().map(|it| Stated::new(it, budget)),
            rule,
        }
    }

    /// Takes up the parameters' present values. Results are kept if they have not changed.
    pub fn prepare(&mut self, env: &Env) {
        if let Some(stated) = &mut self.formula {
            stated.prepare(env);
        }
        if let Some(Searched {
            search,
            arguments,
            extended,
            ..
        }) = &mut self.rule
            && arguments.update(env)
        {
            search.borrow_mut().bind(&arguments.values);
            *extended = None;
        }
    }

    pub fn search(&self) -> Result<&Rc<RefCell<Search>>> {
        let search = self.rule.as_ref().map(|it| &it.search);
        search.ok_or_else(no_rule)
    }

    /// The score, or that of the outcome.
    pub fn result(&mut self, positions: &[i64]) -> Result<i64> {
        let wins = match (&mut self.formula, self.payoff) {
            (None, _) => None,
            (Some(_), Payoff::Grundy) => Some(self.value(positions)?),
            (Some(stated), _) => stated.value(positions)?.map(|value| value as i64),
        };
        match (wins, &mut self.rule) {
            (Some(wins), _) => Ok(Outcome::first_if(wins != 0).score()),
            (None, Some(searched)) => searched.result(positions),
            (None, None) => Err(no_rule()),
        }
    }

    /// The Grundy value, of a game that has them.
    pub fn value(&mut self, positions: &[i64]) -> Result<i64> {
        let mut xor = 0;
        for position in self.layout.positions(positions) {
            let stated = self.formula.as_mut().map(|it| it.value(position));
            xor ^= match stated.transpose()?.flatten() {
                Some(value) => value,
                None => self.search()?.borrow_mut().value(position)?,
            };
        }
        Ok(xor as i64)
    }

    /// `g(..)` where there are Grundy values, and else `result(..)`.
    pub fn call(&mut self, position: &[i64]) -> Result<i64> {
        match self.payoff {
            Payoff::Grundy => self.value(position),
            Payoff::Outcome | Payoff::Score => self.result(position),
        }
    }
}
