//! Rules as games.
//!
//! A rule's moves are simplified, shaped (`prepare`) and compiled twice: to list the options of one
//! position (`walk`), and of many at a time (`columns`). `solver` finds the values of a tabular rule,
//! unless `recognise` shows that it is a game with an engine of its own. Any other rule has the
//! general `search`. Both give way to a `sweep` of a whole table where that is cheaper. `cost`
//! foresees the work, for them and for exports.

mod columns;
mod cost;
mod game;
mod given;
mod listing;
mod misere;
mod prepare;
mod recognise;
mod search;
mod solver;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;

use std::cell::RefCell;
use std::rc::Rc;

pub use cost::{Estimator, Reach};
pub use given::{GivenRule, Sweep, given_value};
pub use recognise::{Known, TakeRange};
pub use search::{
    Prospect, Search, SearchedCase, SearchedCases, SearchedPiles, StartCode, State, Step,
    read_position,
};

use crate::base::{Budget, Error, Result};
use crate::games::model::{Heaps, PileGame};
use crate::lang::eval::{Evaluator, Value};
use crate::lang::simplify;
use crate::lang::tree::{Formula, Payoff, Rule};
use game::RuleGame;
use misere::MisereRule;
use sweep::{BestFiller, Recurrence};
use walk::{MoveSet, OptionWalker};

/// What becomes of the player who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// They lose.
    Normal,
    /// They win.
    Misere,
}

/// An evaluator that fills a table in place of a long recursion, where the formula takes the best
/// of some options.
pub fn tabulating_evaluator(formula: &Formula, budget: Budget) -> Evaluator {
    Evaluator::with_filler(formula, budget, |simplified| {
        Recurrence::of_formula(simplified).map(BestFiller::boxed)
    })
}

/// All that can be settled before the parameters have values.
pub struct CompiledRule {
    tree: Rule,
    simplified: Rule,
    /// Of a tabular rule only.
    moves: Rc<MoveSet>,
}

impl CompiledRule {
    pub fn new(tree: Rule) -> Rc<Self> {
        let simplified = simplify::rule(&tree);
        let tabular = simplified.moves.iter().filter(|_| tree.is_tabular());
        let moves = MoveSet::new(
            tree.signature.coordinates.clone(),
            tabular.cloned().collect(),
        );
        Rc::new(Self {
            tree,
            simplified,
            moves,
        })
    }

    /// As it was written.
    pub fn tree(&self) -> &Rule {
        &self.tree
    }

    pub fn simplified(&self) -> &Rule {
        &self.simplified
    }

    pub fn coordinates(&self) -> usize {
        self.tree.signature.coordinates.len()
    }

    /// `arguments` has a value for each parameter, in the signature's order.
    pub fn game(
        self: &Rc<Self>,
        arguments: &[Value],
        play: Play,
        budget: Budget,
    ) -> Result<Rc<dyn PileGame>> {
        if !self.tree.is_tabular() {
            if self.tree.payoff != Payoff::Outcome || !self.tree.signature.layout.is_fixed() {
                return Err(Error::new("this needs a rule on numbers that has no score"));
            }
            let (name, search) = (self.name(), self.search(arguments, play, budget)?);
            return Ok(Rc::new(SearchedPiles { name, search }));
        }
        let walker = || OptionWalker::new(self, arguments, budget);
        let known = self.recognise(arguments);
        let known = known.filter(|known| play == Play::Normal || known.only_takes());
        let engine = known
            .map(|known| known.game(walker()))
            .transpose()?
            .flatten();
        Ok(match (play, engine) {
            (Play::Normal, Some(engine)) => Rc::new(Heaps(engine)),
            (Play::Normal, None) => Heaps::of(RuleGame::new(walker())),
            (Play::Misere, engine) => {
                let whole = self.search(arguments, play, budget)?;
                Rc::new(MisereRule::new(walker(), whole, engine))
            }
        })
    }

    /// The general search, which takes any rule.
    pub fn search(
        &self,
        arguments: &[Value],
        play: Play,
        budget: Budget,
    ) -> Result<Rc<RefCell<Search>>> {
        if play == Play::Misere && !self.tree.is_impartial() {
            return Err(Error::new(
                "--misere goes with a rule that has no turn and no clause; add \"; stuck: win\" to this one",
            ));
        }
        let mut search = Search::new(&self.tree, play, budget);
        search.bind(arguments);
        Ok(Rc::new(RefCell::new(search)))
    }

    /// The game that this rule is the same as, with these values for its parameters.
    pub fn recognise(self: &Rc<Self>, arguments: &[Value]) -> Option<Known> {
        let tabular = Some(self).filter(|it| it.tree.is_tabular())?;
        Known::of(&mut OptionWalker::new(
            tabular,
            arguments,
            Budget::default(),
        ))
    }

    /// On one line.
    pub fn name(&self) -> String {
        let words: Vec<&str> = self.tree.signature.text.split_whitespace().collect();
        words.join(" ")
    }
}
