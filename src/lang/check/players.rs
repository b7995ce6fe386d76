//! A rule's endings and turns: `end`, `stuck`, `endless`, `mover` and `turn`.

use super::Checker;
use crate::base::{Outcome, Result};
use crate::lang::Type;
use crate::lang::syntax::{Node, RuleNode};
use crate::lang::tree::{End, Expr, Kind, Move, Payoff, Players, Rule};

impl Checker<'_> {
    pub(super) fn rule(mut self, node: &RuleNode) -> Result<Rule> {
        if let Some(mover) = &node.mover {
            self.players = None;
            self.players = Some(Players::Scheduled(self.int(mover)?));
        }
        let moves = self.moves(&node.moves)?;
        let mut ends = Vec::new();
        for [condition, result] in &node.ends {
            let (condition, result) = (self.int(condition)?, self.result(result)?);
            ends.push(End { condition, result });
        }
        let stuck = node.stuck.as_ref().map(|it| self.result(it)).transpose()?;
        let results = Vec::from_iter(ends.iter().map(|end| &end.result).chain(&stuck));
        let payoff = self.payoff(node, &moves, &results)?;
        let is_one_sided =
            |result: &&Expr| result.ty == Type::Int && !matches!(result.kind, Kind::Number(0));
        if results.iter().any(is_one_sided) || node.endless.is_some_and(|it| it.0 != Outcome::Draw)
        {
            self.tells_players_apart = true;
        }
        if self.tells_players_apart && matches!(self.players, Some(Players::Alike)) {
            return self.starting_afresh_with_turns().rule(node);
        }
        if payoff != Payoff::Grundy {
            self.refuse_parts(node, &moves)?;
        }
        let stuck = stuck.unwrap_or_else(|| match payoff {
            Payoff::Score => Expr::number(0, 0),
            Payoff::Grundy | Payoff::Outcome => self.for_the_mover(Outcome::Second, 0),
        });
        Ok(Rule {
            moves,
            payoff,
            players: self.players.take().unwrap_or(Players::Alike),
            ends,
            stuck,
            endless: node.endless.map(|it| it.0),
            signature: self.signature(node.text),
        })
    }

    /// What has been checked took `win` for `first`, which no longer holds.
    fn starting_afresh_with_turns(mut self) -> Self {
        let turn = self.scope.declare_hidden("turn", Type::Int);
        self.players = Some(Players::Alternating(turn));
        self.nodes = 0;
        self
    }

    fn payoff(&self, node: &RuleNode, moves: &[Move], results: &[&Expr]) -> Result<Payoff> {
        let gains = moves.iter().filter_map(|it| it.gain.as_ref());
        let score = gains
            .chain(results.iter().copied())
            .find(|it| it.ty == Type::Int);
        let verdict = results
            .iter()
            .find(|it| it.ty == Type::Outcome)
            .map(|it| it.at);
        let verdict = verdict.or(node.endless.map(|it| it.1));
        match (score, verdict) {
            (Some(_), Some(at)) => {
                let error = self.source.error(
                    at,
                    "this says who wins, but elsewhere the rule keeps a score",
                );
                Err(error.with_hint(
                    "write verdicts everywhere, or numbers everywhere and no \"endless\"",
                ))
            }
            (Some(_), None) => Ok(Payoff::Score),
            (None, None) if node.mover.is_none() && !self.tells_players_apart => Ok(Payoff::Grundy),
            (None, _) => Ok(Payoff::Outcome),
        }
    }

    fn refuse_parts(&self, node: &RuleNode, moves: &[Move]) -> Result<()> {
        let is_one_position = |it: &&Move| matches!(&it.parts[..], [part] if part.is_plain());
        let Some(split) = moves.iter().find(|it| !is_one_position(it)) else {
            return Ok(());
        };
        let first = split.parts.first().map(|part| part.position[0].at);
        let message = "independent parts add up only where both players have the same moves and \
                       the one with none loses";
        let error = self
            .source
            .error(first.unwrap_or(node.moves[0].option.at), message);
        Err(error.with_hint("hold all the piles in one position, as in \"state a{}: ...\""))
    }

    /// A verdict or a score.
    pub(super) fn result(&mut self, node: &Node) -> Result<Expr> {
        self.is_in_result = true;
        let result = self.any(node, &Type::Int);
        self.is_in_result = false;
        let result = result?;
        if !result.ty.is_scalar() {
            return Err(self.mismatch("win, lose, first, second, draw or a score", &result));
        }
        if result.ty == Type::Int && result.is_condition() {
            let error = self.source.error(
                result.at,
                "a bare condition would pass for a score of 1 or 0",
            );
            return Err(error.with_hint(
                "write \"first if CONDITION else second\", or \"1 if CONDITION else 0\"",
            ));
        }
        Ok(result)
    }

    /// What a word about the players means, where no variable has its name.
    pub(super) fn word_on_players(&mut self, word: &str, at: usize) -> Option<Expr> {
        if let Some(outcome) = Outcome::named(word) {
            self.tells_players_apart |= outcome != Outcome::Draw;
            return Some(Expr::outcome(outcome, at));
        }
        self.players.as_ref()?;
        match word {
            "win" if self.is_in_result => Some(self.for_the_mover(Outcome::First, at)),
            "lose" if self.is_in_result => Some(self.for_the_mover(Outcome::Second, at)),
            "turn" if !self.coordinates.is_empty() => {
                self.tells_players_apart = true;
                Some(self.turn(at).unwrap_or(Expr::number(0, at)))
            }
            _ => None,
        }
    }

    fn turn(&mut self, at: usize) -> Option<Expr> {
        match self.players.as_ref()? {
            Players::Alike => None,
            Players::Alternating(turn) => Some(Expr::int(Kind::Variable(*turn), at)),
            Players::Scheduled(mover) => {
                self.nodes += mover.descendants().len();
                Some(mover.clone())
            }
        }
    }

    /// The verdict that is `outcome` when the first player is to move, and otherwise its opposite.
    fn for_the_mover(&mut self, outcome: Outcome, at: usize) -> Expr {
        let opposite = Expr::outcome(Outcome::of_score(-outcome.score()), at);
        match self.turn(at) {
            Some(turn) => Expr::choice(turn, opposite, Expr::outcome(outcome, at), at),
            None => Expr::outcome(outcome, at),
        }
    }
}
