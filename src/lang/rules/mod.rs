//! Rules as games.
//!
//! A rule's moves are tidied (`prepare`) and compiled twice: to list the options of one position
//! (`walk`), and of many at a time (`columns`). `solver` finds values with them.

mod columns;
mod game;
mod given;
mod linear;
mod listing;
mod misere;
mod prepare;
mod solver;
mod walk;

use std::rc::Rc;

pub use given::{GivenRule, Sweep};

use super::eval::Value;
use super::tree::Rule;
use crate::base::{Budget, Result};
use crate::games::model::{Heaps, PileGame};
use game::RuleGame;
use misere::MisereRule;
use prepare::Prepared;
use walk::MoveCode;

/// What becomes of the player who has no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// They lose.
    Normal,
    /// They win.
    Misere,
}

/// All that can be settled before the parameters have values.
pub struct CompiledRule {
    tree: Rule,
    moves: Vec<Prepared>,
    code: Vec<MoveCode>,
}

impl CompiledRule {
    pub fn new(tree: Rule) -> Rc<Self> {
        let moves: Vec<Prepared> = tree.moves.iter().map(Prepared::new).collect();
        let code = moves.iter().map(MoveCode::new).collect();
        Rc::new(Self { tree, moves, code })
    }

    pub fn tree(&self) -> &Rule {
        &self.tree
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
        Ok(match play {
            Play::Normal => Heaps::of(RuleGame::new(self, arguments, budget)),
            Play::Misere => Rc::new(MisereRule::new(self, arguments, budget)),
        })
    }

    /// On one line.
    fn name(&self) -> String {
        let words: Vec<&str> = self.tree.signature.text.split_whitespace().collect();
        words.join(" ")
    }
}
