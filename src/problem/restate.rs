//! Puts a formula into a problem, or takes it out.

use super::{Formulas, Game, Problem};
use crate::base::{Error, Result};
use crate::lang::Type;
use crate::lang::tree::{Expr, Payoff};

impl Problem {
    pub fn formulas_mut(&mut self) -> Option<&mut Formulas> {
        match &mut self.play.as_mut()?.game {
            Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => Some(formulas),
            Game::Catalogue { .. } | Game::Condition(_) => None,
        }
    }

    /// Takes in an `answer` over its variables. A verdict must do, if that is what it gives.
    pub fn set_answer(&mut self, answer: Expr) -> Result<()> {
        let (payoff, needs_the_score) = (self.game()?.payoff(), self.needs_the_score());
        let is_verdict = answer.ty == Type::Outcome;
        let fault = match (payoff, &answer.ty) {
            (Payoff::Score, Type::Outcome) if needs_the_score => {
                Some("expected a score, as the output uses it, found a verdict".into())
            }
            (Payoff::Score, Type::Int) | (_, Type::Outcome) => None,
            (Payoff::Score, ty) => Some(format!(
                "expected a score, as the game keeps one, found {ty}"
            )),
            (_, ty) => Some(format!(
                "expected a verdict, as the game keeps no score, found {ty}; write \"first if CONDITION else second\""
            )),
        };
        fault.map_or(Ok(()), |message: String| Err(Error::new(message)))?;
        answer.variables().for_each(|it| _ = self.wide.remove(&it));
        if let Some(play) = &mut self.play {
            play.score = play.score.filter(|_| !is_verdict);
            play.answer = Some(answer);
        }
        Ok(())
    }

    /// The problem with its game alone to answer, where a formula stood beside that.
    pub fn without_formula(&self) -> Self {
        let mut problem = self.clone();
        problem.play.iter_mut().for_each(|it| it.answer = None);
        if let Some(formulas) = problem.formulas_mut().filter(|it| it.rule.is_some()) {
            formulas.formula = None;
        }
        problem
    }
}
