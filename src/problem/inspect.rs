//! Questions about a problem and its steps.

use super::{Dimension, Game, Operand, Piece, Problem, Shape, Step, Times};
use crate::base::{Error, Result};
use crate::io::Syntax;
use crate::lang::Slot;
use crate::lang::tree::{Expr, Kind, Rule};

impl Problem {
    pub fn game(&self) -> Result<&Game> {
        let game = self.play.as_ref().map(|it| &it.game);
        game.ok_or_else(|| Error::new("the problem has no \"game\" line"))
    }

    pub fn rule(&self) -> Option<&Rule> {
        self.play.as_ref()?.game.formulas()?.rule.as_ref()
    }

    /// `None` for a variable that is no field.
    pub fn shape(&self, field: Slot) -> Option<&Shape> {
        Step::all(&self.case).into_iter().find_map(|it| match it {
            Step::Read(slot, shape) if *slot == field => Some(shape),
            _ => None,
        })
    }

    /// Whether `test` holds for an expression that some step works out.
    fn works_out(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        let has_it = |step: &Step| match step {
            Step::Read(_, shape) => shape.lengths().any(test),
            _ => step.clone().expressions_mut().iter().any(|it| test(it)),
        };
        Step::any(&self.case, &has_it)
    }

    /// Whether some step has `g(..)` or `result(..)`, and so asks about more than the start.
    pub fn asks_about_others(&self) -> bool {
        self.works_out(&asks_the_game)
    }

    /// Whether the output needs the score of a scored game, and not just who wins.
    pub fn needs_the_score(&self) -> bool {
        let score = self.play.as_ref().and_then(|it| it.score);
        score.is_some_and(|score| self.works_out(&|it| it.uses(score)))
    }

    /// Whether each position comes with parameters of its own.
    pub fn prepares_for_each_play(&self) -> bool {
        let adjoin = |steps: &[Step]| {
            steps
                .windows(2)
                .any(|it| matches!(it, [Step::Prepare, Step::Play]))
        };
        adjoin(&self.case)
            || Step::any(
                &self.case,
                &|step| matches!(step, Step::Repeat(_, body) if adjoin(body)),
            )
    }
}

impl Step {
    /// `steps` and the steps inside them, each `repeat` before its body.
    pub fn all(steps: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            if let Self::Repeat(_, body) = step {
                all.extend(Self::all(body));
            }
        }
        all
    }

    /// Whether `test` holds for one of `steps` or of the steps inside them.
    pub fn any(steps: &[Self], test: &dyn Fn(&Self) -> bool) -> bool {
        steps.iter().any(|step| {
            test(step) || matches!(step, Self::Repeat(_, body) if Self::any(body, test))
        })
    }

    /// How the first tokens of a pass through `steps` are written, up to and with its first list.
    pub fn opening(steps: &[Self]) -> Vec<Syntax> {
        let mut opening = Vec::new();
        for step in steps {
            match step {
                Self::Read(_, Shape::Number) => opening.push(Syntax::Cases),
                Self::Read(_, Shape::Word) => opening.push(Syntax::Text),
                Self::Read(_, Shape::Words(Dimension::Given(_))) => {
                    return [opening, vec![Syntax::Text]].concat();
                }
                Self::Read(..) => return [opening, vec![Syntax::Cases]].concat(),
                Self::Repeat(_, body) => opening.extend(Self::opening(body)),
                _ => {}
            }
        }
        opening
    }

    /// What it works out itself, apart from a field's lengths and from what is printed as it stands.
    pub(super) fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Let(_, expr)
            | Self::Repeat(Times::Count(expr) | Times::Each(_, expr) | Times::Choose(_, expr), _) =>
            {
                vec![expr]
            }
            Self::Write(pieces) => pieces.iter_mut().flat_map(Piece::expressions_mut).collect(),
            Self::Read(..) | Self::Repeat(Times::Until(_), _) | Self::Prepare | Self::Play => {
                Vec::new()
            }
        }
    }
}

impl Piece {
    fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        let (own, arms) = match self {
            Self::Text(_) | Self::Numbers(Operand { straight: true, .. }) => (None, Vec::new()),
            Self::Numbers(Operand { expr, .. }) | Self::Word(expr) => (Some(expr), Vec::new()),
            Self::If(condition, then, otherwise) => (Some(condition), vec![then, otherwise]),
            Self::Verdict {
                first,
                second,
                draw,
            } => (None, [first, second].into_iter().chain(draw).collect()),
        };
        let inner = arms.into_iter().flatten().flat_map(Self::expressions_mut);
        own.into_iter().chain(inner).collect()
    }
}

/// Whether it calls `g(..)` or `result(..)`.
pub fn asks_the_game(expr: &Expr) -> bool {
    expr.any(&|it| matches!(it.kind, Kind::Recur(_) | Kind::Result(_)))
}
