//! Leaves out of a problem what answering it does not need.

use std::collections::BTreeSet;

use super::{Dimension, Game, Piece, Problem, Shape, States, Step, Times};
use crate::lang::Slot;
use crate::lang::tree::{Expr, Kind};

impl Problem {
    /// The problem as `solve` runs it. Beside an `answer` the game is not prepared, unless more is
    /// asked of it, and a `let` that serves only that game or an `assume` is not worked out.
    pub fn trimmed(&self) -> Self {
        let (mut needed, mut spared) = (Uses::default(), Uses::default());
        (self.limits.assumptions.iter()).for_each(|it| spared.add(&it.condition));
        needed.add_steps(&self.case, false);
        let mut is_played = true;
        if let Some(play) = &self.play {
            play.answer.iter().for_each(|answer| needed.add(answer));
            let mut in_lets = Uses::default();
            in_lets.add_steps(&self.case, true);
            is_played = play.answer.is_none()
                || play.value.or(play.take).is_some()
                || needed.asks_the_game
                || in_lets.asks_the_game;
            if is_played { &mut needed } else { &mut spared }.add_game(&play.game);
        }
        let mut trimmed = self.clone();
        for steps in [&mut trimmed.case, &mut trimmed.prologue] {
            trim(steps, is_played, &mut needed, &mut spared);
        }
        trimmed
    }

    /// The problem with its game alone to answer, where a formula stood beside that.
    pub fn without_formula(&self) -> Self {
        let mut problem = self.clone();
        let Some(play) = &mut problem.play else {
            return problem;
        };
        play.answer = None;
        if let Game::Piles { formulas, .. } | Game::Positions { formulas, .. } = &mut play.game
            && formulas.rule.is_some()
        {
            formulas.formula.take_if(|it| it.states == States::Value);
            // `wins` says what `result(..)` is, so it stays, but answers for no position.
            formulas
                .formula
                .iter_mut()
                .for_each(|it| it.piles = Some(i64::MIN..=i64::MIN));
        }
        problem
    }
}

/// Goes backwards, since a variable is set before it is used.
fn trim(steps: &mut Vec<Step>, is_played: bool, needed: &mut Uses, spared: &mut Uses) {
    steps.reverse();
    steps.retain_mut(|step| match step {
        Step::Let(slot, value) => {
            let is_spared = spared.slots.contains(slot) && !needed.slots.contains(slot);
            if is_spared {
                &mut *spared
            } else {
                &mut *needed
            }
            .add(value);
            !is_spared
        }
        Step::Repeat(_, body) => {
            trim(body, is_played, needed, spared);
            true
        }
        Step::Prepare => is_played,
        Step::Read(..) | Step::Play | Step::Write(_) => true,
    });
    steps.reverse();
}

#[derive(Default)]
struct Uses {
    slots: BTreeSet<Slot>,
    asks_the_game: bool,
}

impl Uses {
    fn add(&mut self, expr: &Expr) {
        self.slots.extend(expr.variables());
        self.asks_the_game |= expr.any(&|it| matches!(it.kind, Kind::Recur(_) | Kind::Result(_)));
    }

    fn add_steps(&mut self, steps: &[Step], with_lets: bool) {
        for step in steps {
            match step {
                Step::Read(_, shape) => self.add_shape(shape),
                Step::Let(_, value) if with_lets => self.add(value),
                Step::Repeat(times, body) => {
                    if let Times::Count(it) | Times::Each(_, it) | Times::Choose(_, it) = times {
                        self.add(it);
                    }
                    self.add_steps(body, with_lets);
                }
                Step::Write(pieces) => self.add_pieces(pieces),
                Step::Let(..) | Step::Prepare | Step::Play => {}
            }
        }
    }

    fn add_shape(&mut self, shape: &Shape) {
        let dimensions = match shape {
            Shape::Number | Shape::Word => Vec::new(),
            Shape::Words(rows) | Shape::List(rows) | Shape::Tuples(rows, _) => vec![rows],
            Shape::Rows(rows, width) => vec![rows, width],
        };
        for dimension in dimensions {
            if let Dimension::Given(length) = dimension {
                self.add(length);
            }
        }
    }

    fn add_pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Text(_) => {}
                Piece::Numbers(operand) => self.add(&operand.expr),
                Piece::Word(word) => self.add(word),
                Piece::If(condition, then, otherwise) => {
                    self.add(condition);
                    [then, otherwise]
                        .into_iter()
                        .for_each(|it| self.add_pieces(it));
                }
                Piece::Verdict {
                    first,
                    second,
                    draw,
                } => {
                    [first, second]
                        .into_iter()
                        .chain(draw)
                        .for_each(|it| self.add_pieces(it));
                }
            }
        }
    }

    fn add_game(&mut self, game: &Game) {
        game.expressions().into_iter().for_each(|it| self.add(it));
        self.slots
            .extend(game.formulas().iter().flat_map(|it| it.parameters()));
    }
}
