//! Simplifies a problem's own expressions. Its cases and its `repeat` blocks count as loops.

use super::{Game, Play, Problem, Step, Times};
use crate::lang::simplify::Sharing;
use crate::lang::tree::{Clause, Expr};

/// The loop over cases.
const IN_A_CASE: usize = 1;

/// What is done with an expression that stands inside so many loops.
type Visit = fn(&mut Sharing, &mut Expr, usize);

impl Problem {
    /// What `solve` runs and an export lowers.
    pub fn simplified(&self) -> Self {
        let mut problem = self.trimmed();
        let mut sharing = Sharing::new(&mut problem.scope, &[]);
        sharing.set_at(problem.case_number, IN_A_CASE);
        let prepare: Visit = |sharing, expr, _| sharing.prepare(expr);
        let mark: Visit = |sharing, expr, depth| sharing.mark_walked(expr, depth);
        for visit in [prepare, mark] {
            let mut pass = Pass {
                sharing: &mut sharing,
                play: problem.play.as_mut(),
                visit,
            };
            pass.steps(&mut problem.case, IN_A_CASE);
        }
        problem
    }
}

struct Pass<'p, 's> {
    sharing: &'p mut Sharing<'s>,
    play: Option<&'p mut Play>,
    visit: Visit,
}

impl Pass<'_, '_> {
    fn steps(&mut self, steps: &mut [Step], depth: usize) {
        for step in steps {
            for expr in step.expressions_mut() {
                (self.visit)(self.sharing, expr, depth);
            }
            match step {
                Step::Read(slot, _) | Step::Let(slot, _) => self.sharing.set_at(*slot, depth),
                Step::Repeat(times, body) => {
                    if let Times::Each(slots, _) | Times::Choose(slots, _) = times {
                        slots
                            .iter()
                            .for_each(|&it| self.sharing.set_at(it, depth + 1));
                    }
                    self.steps(body, depth + 1);
                }
                Step::Play => self.play(depth),
                Step::Write(_) | Step::Prepare => {}
            }
        }
    }

    fn play(&mut self, depth: usize) {
        let Some(play) = &mut self.play else {
            return;
        };
        let given: Vec<&mut Expr> = match &mut play.game {
            Game::Catalogue { arguments, .. } => {
                let computed = arguments.iter_mut().filter(|it| !it.straight);
                computed.map(|it| &mut it.expr).collect()
            }
            Game::Piles { piles, .. } => vec![piles],
            Game::Positions { start, .. } => {
                for part in start {
                    let mut depth = depth;
                    for clause in &mut part.clauses {
                        (self.visit)(self.sharing, clause.expr_mut(), depth);
                        if let Clause::For(slots, _) = clause {
                            depth += 1;
                            slots.iter().for_each(|&it| self.sharing.set_at(it, depth));
                        }
                    }
                    for expr in part.copies.iter_mut().chain(&mut part.position) {
                        (self.visit)(self.sharing, expr, depth);
                    }
                }
                Vec::new()
            }
            Game::Condition(condition) => vec![condition],
        };
        for expr in given.into_iter().chain(&mut play.answer) {
            (self.visit)(self.sharing, expr, depth);
        }
        for slot in [play.value, play.take, play.score].into_iter().flatten() {
            self.sharing.set_at(slot, depth);
        }
    }
}
