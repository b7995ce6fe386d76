//! A judge's problem: its input, its game and its output, stated as data.
//!
//! `file` reads one and `pose` states a game or a rule as one. `tree` is the result, which `run`
//! answers.

mod agreement;
mod file;
pub mod generate;
mod inspect;
pub mod pose;
pub mod presets;
mod restate;
mod run;
mod simplify;
mod tree;
mod trim;

pub use agreement::{check_formula, shell};
pub use file::{find, read, read_heading};
pub use inspect::asks_the_game;
pub use run::{Checker, Mistake, Opening, answer, explain, opening};
pub use tree::*;
