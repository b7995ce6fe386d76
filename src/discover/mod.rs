//! Finds formulas for what a game's rules give, and says how each is known. The result is `Findings`.
//!
//! | Step | Where |
//! |---|---|
//! | Gather results | `tabled`, for a position of a few numbers; else `sampled`. `problem` picks between them. |
//! | Propose formulas | `synthesis` for any results, and `fitters` for what only a long table shows |
//! | Prove or refute them | `prove` |
//! | Answer by them | `beyond`, for a game whose search is refused; `trust`, for a problem |
//!
//! `variables`, `clues` and `compose` are what formulas are made of. `notes` speaks where none is found.

pub mod beyond;
mod clues;
pub mod compose;
mod findings;
pub mod fitters;
mod notes;
mod problem;
pub mod prove;
mod sampled;
mod synthesis;
mod tabled;
pub mod trust;
mod variables;

pub use clues::Clues;
pub use findings::{Evidence, Family, Findings, Of, Pattern, Predictor, equation};
pub use tabled::{BoundRule, Reach, Survey, View, agrees, positions, suits_a_table};
pub use variables::Variables;

use crate::base::{Budget, Meter, Result};

/// The user's budget of time, for a search that is otherwise bounded by counted work.
pub struct Clock(Meter);

impl Clock {
    pub fn start(budget: Budget) -> Self {
        Self(budget.meter())
    }

    /// Shows what is being done, on a terminal, and refuses once the time is up.
    fn look(&mut self, doing: impl FnOnce() -> String) -> Result<()> {
        self.0.spend(u64::MAX, doing)
    }
}
