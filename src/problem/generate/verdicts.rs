//! Which outcomes a problem's cases may have.

use super::implied;
use crate::base::Outcome;
use crate::lang::tree::Payoff;
use crate::problem::{Game, Piece, Problem, Step};

pub struct Verdicts {
    /// Those to balance: none in a scored game.
    pub balanced: Vec<Outcome>,
    /// Whether the output has no words for a draw, so that no valid case is one.
    forbids_draw: bool,
}

impl Verdicts {
    pub fn of(problem: &Problem) -> Self {
        let forbids_draw = Step::any(
            &problem.case,
            &|it| matches!(it, Step::Write(pieces) if lacks_a_draw(pieces)),
        );
        let game = problem.play.as_ref().map(|play| &play.game);
        let may_draw = match game {
            Some(Game::Positions { formulas, .. }) => formulas.payoff() == Payoff::Outcome,
            _ => implied::is_on_a_graph(problem),
        };
        let mut balanced = Vec::from(Outcome::ALL);
        balanced.retain(|&it| it != Outcome::Draw || may_draw && !forbids_draw);
        if game.is_none_or(|it| it.payoff() == Payoff::Score) {
            balanced.clear();
        }
        Self {
            balanced,
            forbids_draw,
        }
    }

    pub fn allows(&self, result: i64) -> bool {
        !self.forbids_draw || result != Outcome::Draw.score()
    }
}

fn lacks_a_draw(pieces: &[Piece]) -> bool {
    pieces
        .iter()
        .any(|it| matches!(it, Piece::Verdict { draw: None, .. }))
}
