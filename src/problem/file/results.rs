//! What a game brings in: the names `value`, `take` and `score`, the calls `g(..)` and `result(..)`,
//! and the `answer` line.

use super::statement::Statement;
use super::steps::Draft;
use crate::base::Result;
use crate::games::model::{Solved, no_value};
use crate::lang::syntax::Parser;
use crate::lang::tree::{Expr, Kind, Payoff, Players};
use crate::lang::{Slot, Type};
use crate::problem::{Game, Play, Step, asks_the_game};

impl Draft<'_> {
    /// A field of the same name keeps it.
    pub fn result(&mut self, name: &str) -> Option<Slot> {
        self.scope.find(name).is_none().then(|| {
            let slot = self.declare(name, Type::Int);
            self.unsigned.insert(slot);
            slot
        })
    }

    pub fn is_result(&self, slot: Slot) -> bool {
        let play = self.play.as_ref();
        play.is_some_and(|play| [play.value, play.take, play.score].contains(&Some(slot)))
    }

    pub fn consults_the_game(&self, expr: &Expr) -> bool {
        expr.variables().any(|slot| self.is_result(slot)) || asks_the_game(expr)
    }

    /// Refuses what the game cannot give.
    pub fn refuse_missing_results(&self, expr: &Expr) -> Result<()> {
        let play = self.play.as_ref().filter(|_| self.played);
        for part in expr.descendants() {
            let fault = match (&part.kind, play) {
                (Kind::Recur(_) | Kind::Result(_), None) => {
                    Some("g(..) and result(..) are known only after the \"game\" line".into())
                }
                (Kind::Recur(_), Some(play)) => {
                    why_no_value(&play.game).or_else(|| why_no_pile(&play.game))
                }
                (Kind::Result(_), Some(play)) => why_no_pile(&play.game),
                (Kind::Variable(slot), Some(play)) if play.value == Some(*slot) => {
                    why_no_value(&play.game)
                }
                (Kind::Variable(slot), Some(play)) if play.take == Some(*slot) => {
                    why_no_take(&play.game)
                }
                _ => None,
            };
            if let Some(message) = fault {
                return Err(self.source.error(part.at, message));
            }
        }
        Ok(())
    }

    /// The game is then played after the `read` and `let` lines that follow it, since the formula
    /// may use them. The line itself may stand lower still, as when it is pasted at the end.
    pub fn answer(&mut self, line: &Statement, parser: &mut Parser) -> Result<()> {
        let depth = self.depth();
        let played = (self.blocks[depth].iter()).position(|step| matches!(step, Step::Play));
        let (Some(played), Some(play)) = (played, self.play.clone()) else {
            return Err(line.error("\"answer\" goes below the \"game\" line, and in line with it"));
        };
        if play.answer.is_some() {
            return Err(line.error("there is an \"answer\" line already"));
        }
        let answer = self.checker().result(&parser.complete_expression()?)?;
        self.refuse_missing_results(&answer)?;
        let uses_a_result = |expr: &Expr| expr.variables().any(|slot| self.is_result(slot));
        let can_wait = |step: &Step| match step {
            Step::Let(_, value) => !uses_a_result(value),
            Step::Read(_, shape) => !shape.lengths().any(uses_a_result),
            _ => false,
        };
        let later = &self.blocks[depth][played + 1..];
        let waiting = later.iter().take_while(|it| can_wait(it)).count();
        let is_needed = |step: &Step| match step {
            Step::Read(slot, _) | Step::Let(slot, _) => answer.uses(*slot),
            _ => false,
        };
        if uses_a_result(&answer) || later[waiting..].iter().any(is_needed) {
            return Err(line.error(
                "\"answer\" gives the game's result, so all that it uses goes before the output, \
                 and cannot depend on that result",
            ));
        }
        let rule = play.game.formulas().and_then(|it| it.rule.as_ref());
        let is_relative = |it: &Expr| {
            let text = &self.source.text()[it.at..];
            it.ty == Type::Outcome
                && matches!(it.kind, Kind::Number(_))
                && (text.starts_with("win") || text.starts_with("lose"))
        };
        if rule.is_some_and(|it| matches!(it.players, Players::Scheduled(_)))
            && answer.any(&is_relative)
        {
            return Err(
                line.error("either player may start under \"mover\"; write first or second")
            );
        }
        self.narrow.extend(answer.variables());
        self.blocks[depth][played..=played + waiting].rotate_left(1);
        self.play = Some(Play {
            answer: Some(answer),
            ..play
        });
        Ok(())
    }
}

fn why_no_value(game: &Game) -> Option<String> {
    let by_wins = "\"wins\" states an outcome only, so there is no Grundy value";
    let by_rule = "this game has no Grundy values, since its rule says who moves or how it ends; \
                   result(..) gives what play from a position comes to";
    match game {
        Game::Catalogue { entry, .. } => {
            (entry.solved == Solved::ForOutcome).then(|| no_value(entry.name).to_string())
        }
        Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => {
            let why = if formulas.has_only_outcomes {
                by_wins
            } else {
                by_rule
            };
            (formulas.payoff() != Payoff::Grundy).then(|| why.into())
        }
        Game::Condition(_) => Some(by_wins.into()),
    }
}

fn why_no_pile(game: &Game) -> Option<String> {
    match game {
        Game::Catalogue { entry, .. } if !entry.has_single_piles() => Some(format!(
            "this asks about one pile, and {} is not a sum of single piles; state the game as a rule",
            entry.name
        )),
        Game::Condition(_) => Some("this asks about a position, and there is no rule".into()),
        _ => None,
    }
}

fn why_no_take(game: &Game) -> Option<String> {
    match game {
        Game::Catalogue { entry, .. } if entry.has_take() => None,
        _ => Some(
            "\"take\" is known only in fibonacci and dynamic; elsewhere, find moves with g(..)"
                .into(),
        ),
    }
}
