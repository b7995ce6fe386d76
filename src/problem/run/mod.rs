//! Answers a judge's own input in the judge's own words, as a problem file says.

mod batch;
mod catalogue_game;
mod checker;
mod direct;
mod fields;
mod machine;
mod opening;
mod operand;
mod player;
mod rule_game;
mod searched_game;
mod stated;
mod text;

pub use checker::{Checker, Mistake};

use crate::base::{Budget, Result};
use crate::io::Reader;
use crate::problem::Problem;
pub use opening::{Opening, explain, opening};
pub use player::Player;

/// Answers every case of an input.
pub fn answer(problem: &Problem, budget: Budget, reader: &mut Reader) -> Result<()> {
    let problem = &problem.simplified();
    match direct::solver(problem, budget) {
        Some(solver) => solver.run(reader),
        None => machine::run(problem, budget, reader),
    }
}
