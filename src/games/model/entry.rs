//! A row of the catalogue: all that the commands need to know about a game.

use std::rc::Rc;

use super::{Game, PileGame};
use crate::base::{Budget, Result};

pub struct Entry {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// What a move is, in a few words.
    pub rule: &'static str,
    /// A case, field by field.
    pub layout: &'static [Field],
    pub solved: Solved,
    /// Starts a run. What it returns keeps the tables that later cases reuse.
    pub cases: fn(Budget) -> Box<dyn Game>,
    pub piles: Option<PileForm>,
    pub kernel: Option<Kernel>,
}

impl Entry {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solved {
    /// It has Grundy values, so it may stand in a sum.
    ForValue,
    ForOutcome,
}

/// Every field but `Length` is also an argument, in this order, of a problem file's `game` line
/// and of the game's kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Number(&'static str),
    /// The length of the next list or pairs.
    Length(&'static str),
    List(&'static str),
    Pairs(&'static str),
    /// One pair fewer than the number before it.
    TreeEdges(&'static str),
    /// An octal or hexadecimal code.
    Code,
    /// Named cases, as many as the length before them.
    Cases,
}

/// How `NAME:PARAMETERS` becomes a pile game.
pub struct PileForm {
    /// Parameters that would do, for messages; `None` if the game takes none.
    pub example: Option<&'static str>,
    pub build: fn(parameters: &str, Budget) -> Result<Rc<dyn PileGame>>,
}

/// The arithmetic that exports embed. Its entry point is `NAME_value` or `NAME_first_wins`.
pub struct Kernel {
    /// The game's own file, of which exports take the body of `mod kernel`.
    pub rust: &'static str,
    pub cpp: &'static str,
    pub parameters: Parameters,
}

impl Kernel {
    /// A game's file opens with a paragraph: one sentence on the rule, and then these.
    pub fn idea_and_cost(&self) -> String {
        let lines = self.rust.lines().map_while(|it| it.strip_prefix("//!"));
        let opening: String = lines.take_while(|line| !line.is_empty()).collect();
        let after_the_rule = opening.split_once(". ").map_or(&*opening, |it| it.1);
        after_the_rule.into()
    }
}

/// What a kernel takes for granted of every argument but the position. An export checks it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameters {
    Any,
    Positive,
    /// Positive, and none below the one before.
    Rising,
}
