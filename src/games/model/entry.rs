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
    pub kernel: Kernel,
}

impl Entry {
    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// Whether it is a sum of piles of one number each, so that a pile has a value.
    pub fn has_single_piles(&self) -> bool {
        self.solved == Solved::ForValue
            && self.piles.is_some()
            && !matches!(self.kernel.method, Method::Steps | Method::NimProducts)
    }

    /// Whether its kernel gives the least winning take.
    pub fn has_take(&self) -> bool {
        matches!(self.kernel.method, Method::Zeckendorf | Method::Runs)
    }

    /// Whether its first field is a number of vertices, and its lists hold vertices.
    pub fn has_vertices(&self) -> bool {
        matches!(self.kernel.method, Method::Graph | Method::Tree)
    }

    pub fn may_draw(&self) -> bool {
        self.kernel.method == Method::Graph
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

/// How a game is answered in an export.
pub struct Kernel {
    /// The game's own file. Exports translate its `mod kernel`, if it has one.
    pub source: &'static str,
    /// A function there or in the exports' runtime. It gives the value, or else the least winning
    /// take, or else whether the mover wins. A game that is answered by its period has none.
    pub function: Option<&'static str>,
    pub method: Method,
    pub parameters: Parameters,
}

impl Kernel {
    /// A game's file opens with a paragraph: one sentence on the rule, and then these.
    pub fn idea_and_cost(&self) -> String {
        let lines = self.source.lines().map_while(|it| it.strip_prefix("//!"));
        let opening: String = lines.take_while(|line| !line.is_empty()).collect();
        let after_the_rule = opening.split_once(". ").map_or(&*opening, |it| it.1);
        after_the_rule.into()
    }
}

/// What there is to know of a kernel besides its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// No value has more bits than the piles.
    Formula,
    /// A formula in which a pile's place matters.
    Steps,
    /// A formula by which the largest pile is worth 2^64.
    Carry,
    /// Several piles are misère Nim on their remainders.
    Remainders,
    /// Small piles have a plainer formula.
    GoldenRatio,
    /// It writes the pile in Fibonacci numbers.
    Zeckendorf,
    /// It lists the runs of losing piles.
    Runs,
    /// A table, by a list of takes.
    Takes,
    /// A table, by moves that split a pile.
    Splits,
    /// It needs a table of nim products first.
    NimProducts,
    Graph,
    Tree,
}

/// What a kernel takes for granted of every argument but the position. An export checks it first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameters {
    Any,
    Positive,
    /// Positive, and none below the one before.
    Rising,
}
