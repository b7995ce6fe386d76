//! Rules and formulas: what a position is, and its moves and endings.

use super::{Clause, Expr};
use crate::base::Outcome;
use crate::lang::{Layout, Scope, Slot, Source};

/// What rules and formulas share: they are functions of a position and of parameters.
#[derive(Clone, Debug)]
pub struct Signature {
    pub source: Source,
    /// As it was written.
    pub text: String,
    /// Its own variables: the coordinates, the parameters and those of its loops.
    pub scope: Scope,
    pub coordinates: Vec<Slot>,
    pub layout: Layout,
    /// In order of first use.
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub slot: Slot,
    /// The variable of the surrounding scope that it stands for, if there is one.
    pub outer: Option<Slot>,
    /// The byte of its first use.
    pub at: usize,
}

impl Signature {
    pub fn coordinate_names(&self) -> Vec<&str> {
        let names = self.coordinates.iter().map(|&slot| self.scope.name(slot));
        names.collect()
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub signature: Signature,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Rule {
    pub signature: Signature,
    pub moves: Vec<Move>,
    pub payoff: Payoff,
    pub players: Players,
    /// The first that holds decides, before any move is tried.
    pub ends: Vec<End>,
    /// The result where there is no move.
    pub stuck: Expr,
    /// Who wins if play goes on for ever. Without it, a cycle is an error.
    pub endless: Option<Outcome>,
}

impl Rule {
    /// Whether it has Grundy values. Only then may an option have several parts, or none.
    pub fn is_impartial(&self) -> bool {
        self.payoff == Payoff::Grundy
    }

    /// All that stand in it, but not those inside them.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let moves = self.moves.iter().flat_map(|it| {
            let parts = it.parts.iter().flat_map(Part::expressions);
            it.clauses
                .iter()
                .map(Clause::expr)
                .chain(parts)
                .chain(&it.gain)
        });
        let ends = self.ends.iter().flat_map(|it| [&it.condition, &it.result]);
        let mover = match &self.players {
            Players::Scheduled(mover) => Some(mover),
            Players::Alike | Players::Alternating(_) => None,
        };
        moves.chain(ends).chain([&self.stuck]).chain(mover)
    }

    /// Whether every option is exactly one position.
    pub fn keeps_one_part(&self) -> bool {
        (self.moves.iter()).all(|it| matches!(&it.parts[..], [part] if part.is_plain()))
    }

    /// Whether it is impartial, and played on a fixed count of numbers.
    pub fn is_tabular(&self) -> bool {
        self.is_impartial() && self.signature.layout.is_fixed()
    }
}

/// What a position is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payoff {
    /// A Grundy value: both players have the same moves, and the one with none loses.
    Grundy,
    Outcome,
    /// The first player's gains, less the second's, plus the final number.
    Score,
}

/// Who moves. A result, like a score, is a number that the first player wants large.
#[derive(Clone, Debug)]
pub enum Players {
    /// Nothing tells them apart, so every position is judged as if the first were to move: `win`
    /// has become `first`, and an option's result counts with the opposite sign.
    Alike,
    /// They alternate, and this variable is `turn`.
    Alternating(Slot),
    /// `mover`, which already stands wherever `turn` was written.
    Scheduled(Expr),
}

#[derive(Clone, Debug)]
pub struct End {
    pub condition: Expr,
    pub result: Expr,
}

/// One option for each pass through the clauses, unless a part has a negative coordinate or a
/// negative number of copies.
#[derive(Clone, Debug)]
pub struct Move {
    pub clauses: Vec<Clause>,
    pub parts: Vec<Part>,
    /// What the mover scores. It is not evaluated for a dropped option.
    pub gain: Option<Expr>,
}

/// One pile of an option for each pass through the clauses, of which there are usually none.
#[derive(Clone, Debug)]
pub struct Part {
    pub clauses: Vec<Clause>,
    pub copies: Option<Expr>,
    /// A number or a list for each coordinate. A multiset is yet to be sorted.
    pub position: Vec<Expr>,
}

impl Move {
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let clauses = self.clauses.iter_mut().map(Clause::expr_mut);
        let parts = self.parts.iter_mut().flat_map(Part::expressions_mut);
        clauses.chain(parts).chain(&mut self.gain)
    }
}

impl Part {
    pub fn expressions_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let clauses = self.clauses.iter_mut().map(Clause::expr_mut);
        clauses.chain(&mut self.copies).chain(&mut self.position)
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let clauses = self.clauses.iter().map(Clause::expr);
        clauses.chain(&self.copies).chain(&self.position)
    }

    /// Whether it is exactly one pile.
    pub fn is_plain(&self) -> bool {
        self.clauses.is_empty() && self.copies.is_none()
    }
}
