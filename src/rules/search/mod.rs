//! The one search that takes any rule. It gives a Grundy value, a verdict or a score.
//!
//! `descent` and `retrograde` are written over a `graph`, which `rule_graph` makes of a rule and
//! `misere` of a sum of parts. `steps` follows play move by move.

mod case;
mod descent;
mod graph;
mod growth;
mod misere;
mod parts;
mod piles;
mod retrograde;
mod rule_graph;
mod steps;

pub use case::{SearchedCase, SearchedCases, read_position};
pub(super) use graph::Successor;
pub(super) use parts::PartCode;
pub use parts::StartCode;
pub use piles::SearchedPiles;
pub use steps::{Player, Prospect, State, Step};

use super::Play;
use super::sweep::{BestFiller, Recurrence};
use crate::base::{Budget, Error, Outcome, Result};
use crate::lang::Layout;
use crate::lang::eval::memo::{Memo, Store};
use crate::lang::eval::position_table::PositionTable;
use crate::lang::eval::{Flow, Stop, Value};
use crate::lang::tree::{Payoff, Players, Rule};
use descent::{Descent, Goal};
use misere::Misere;
use retrograde::Retrograde;
use rule_graph::RuleGraph;

/// A rule, and the results found so far. They are kept until its parameters are bound anew.
///
/// Positions are given end to end, as the rule's `Layout` says. There may be several only where
/// the rule has Grundy values.
pub struct Search {
    rule: Rule,
    graph: RuleGraph,
    method: Method,
    values: Descent,
    /// A position with its turn.
    key: Vec<i64>,
}

/// How results are found.
enum Method {
    /// From Grundy values, since moves leave parts.
    Values,
    Descent(Descent),
    Retrograde(Retrograde),
    Misere(Box<Misere>),
}

impl Search {
    /// Only a rule with Grundy values has misère play.
    pub fn new(rule: &Rule, play: Play, budget: Budget) -> Self {
        let rule = &crate::lang::simplify::rule(rule);
        let graph = RuleGraph::new(rule, budget);
        let (width, memory) = (graph.width().unwrap_or(0), budget.memory / 2);
        let memo = || Memo::new(width, memory);
        let descent = |goal| {
            let mut memo = match goal {
                Goal::Verdict => Memo::of(Store::Verdicts(PositionTable::new(width)), memory),
                _ => memo(),
            };
            memo.filler = (width > 0).then(|| BestFiller::boxed(Recurrence::of_rule(rule)));
            Method::Descent(Descent::new(goal, memo))
        };
        let method = match (rule.payoff, rule.endless) {
            _ if play == Play::Misere => Method::Misere(Box::new(Misere::new(budget.memory))),
            (Payoff::Grundy, _) if !rule.keeps_one_part() => Method::Values,
            (Payoff::Score, _) => descent(Goal::Score),
            (_, Some(endless)) => {
                Method::Retrograde(Retrograde::new(endless.score() as i8, memo()))
            }
            (_, None) => descent(Goal::Verdict),
        };
        Self {
            rule: rule.clone(),
            method,
            values: Descent::new(Goal::GrundyValue, memo()),
            graph,
            key: Vec::new(),
        }
    }

    /// `arguments` has a value for each parameter, in the signature's order.
    pub fn bind(&mut self, arguments: &[Value]) {
        self.graph.env.bind(&self.rule.signature, arguments);
        self.values.clear();
        match &mut self.method {
            Method::Values => {}
            Method::Descent(descent) => descent.clear(),
            Method::Retrograde(retrograde) => retrograde.clear(),
            Method::Misere(misere) => **misere = Misere::new(self.graph.env.budget().memory),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn layout(&self) -> &Layout {
        &self.rule.signature.layout
    }

    /// All that it has done, in the units of a `Meter`.
    pub fn work(&self) -> u64 {
        self.graph.env.all_work()
    }

    pub fn is_misere(&self) -> bool {
        matches!(self.method, Method::Misere(_))
    }

    /// What a position is worth: in misère play, its outcome only.
    pub fn payoff(&self) -> Payoff {
        match self.is_misere() {
            true => Payoff::Outcome,
            false => self.rule.payoff,
        }
    }

    /// What play gives when the first player starts: the score, or that of an `Outcome`.
    pub fn result(&mut self, positions: &[i64]) -> Result<i64> {
        self.timed(|search| search.result_when(positions, Player::First))
    }

    /// The Grundy value, for a rule whose payoff is one.
    pub fn value(&mut self, positions: &[i64]) -> Result<u64> {
        self.timed(|search| search.xor_of(positions))
    }

    /// Runs one search, which has the whole budget.
    fn timed<T>(&mut self, search: impl FnOnce(&mut Self) -> Flow<T>) -> Result<T> {
        self.graph.env.restart_clock();
        search(self).map_err(|Stop| self.graph.env.take_error())
    }

    fn xor_of(&mut self, positions: &[i64]) -> Flow<u64> {
        let mut xor = 0;
        for position in self.rule.signature.layout.positions(positions) {
            xor ^= self.values.result(position, &mut self.graph)? as u64;
        }
        Ok(xor)
    }

    /// The first player's result, if `due` is to move where they alternate.
    fn result_when(&mut self, positions: &[i64], due: Player) -> Flow<i64> {
        self.fill_key(positions, due);
        let layout = &self.rule.signature.layout;
        let is_single = layout.positions(positions).count() == 1;
        let of_mover = |wins| Outcome::first_if(wins).score();
        let result = match &mut self.method {
            Method::Descent(descent) if is_single => descent.result(&self.key, &mut self.graph)?,
            Method::Retrograde(it) => it.result(&self.key, &mut self.graph)?.result.into(),
            Method::Misere(misere) => {
                of_mover(misere.first_wins(layout.positions(positions), &mut self.graph)?)
            }
            _ if self.rule.is_impartial() => of_mover(self.xor_of(positions)? != 0),
            _ => {
                return Err(self
                    .graph
                    .env
                    .stop(Error::new("this rule takes one position")));
            }
        };
        Ok(self.for_first(result, due))
    }

    fn fill_key(&mut self, position: &[i64], due: Player) {
        position.clone_into(&mut self.key);
        if self.graph.holds_turn() {
            self.key.push(due as i64);
        }
    }

    /// Turns a result as the graph has it into the first player's.
    fn for_first(&self, result: i64, due: Player) -> i64 {
        match self.rule.players {
            Players::Alike => due.view(result),
            _ => result,
        }
    }
}
