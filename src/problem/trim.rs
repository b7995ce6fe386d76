//! Leaves out of a problem what answering it does not need.

use std::collections::BTreeSet;

use super::{Problem, Step, asks_the_game};
use crate::lang::Slot;
use crate::lang::tree::Expr;

impl Problem {
    /// The problem as `solve` runs it. Beside an `answer` the game is not prepared, unless more is
    /// asked of it, and a `let` that serves only that game or an `assume` is not worked out.
    pub fn trimmed(&self) -> Self {
        let is_played = self.play.as_ref().is_none_or(|play| {
            play.answer.as_ref().is_none_or(asks_the_game)
                || play.value.or(play.take).is_some()
                || self.asks_about_others()
        });
        let mut uses = Uses::default();
        let assumed = self.limits.assumptions.iter().map(|it| &it.condition);
        uses.add(false, assumed.flat_map(Expr::variables));
        if let Some(play) = &self.play {
            let (game, start) = (play.game.formulas(), play.game.expressions());
            uses.add(true, play.answer.iter().flat_map(Expr::variables));
            uses.add(is_played, start.into_iter().flat_map(Expr::variables));
            uses.add(is_played, game.iter().flat_map(|it| it.parameters()));
        }
        let mut trimmed = self.clone();
        for steps in [&mut trimmed.case, &mut trimmed.prologue] {
            uses.trim(steps, is_played);
        }
        trimmed
    }
}

/// The variables that what stays uses, and those that what is left out uses.
#[derive(Default)]
struct Uses {
    needed: BTreeSet<Slot>,
    spared: BTreeSet<Slot>,
}

impl Uses {
    fn add(&mut self, is_needed: bool, slots: impl Iterator<Item = Slot>) {
        match is_needed {
            true => self.needed.extend(slots),
            false => self.spared.extend(slots),
        }
    }

    /// Goes backwards, since a variable is set before it is used.
    fn trim(&mut self, steps: &mut Vec<Step>, is_played: bool) {
        steps.reverse();
        steps.retain_mut(|step| {
            let mut stays = true;
            match step {
                Step::Let(slot, _) => {
                    stays = self.needed.contains(slot) || !self.spared.contains(slot)
                }
                Step::Prepare => stays = is_played,
                Step::Read(_, shape) => self.add(true, shape.lengths().flat_map(Expr::variables)),
                Step::Repeat(_, body) => self.trim(body, is_played),
                Step::Play | Step::Write(_) => {}
            }
            for expr in step.expressions_mut() {
                self.add(stays, expr.variables());
            }
            stays
        });
        steps.reverse();
    }
}
