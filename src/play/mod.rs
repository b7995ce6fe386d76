//! Playing pile games, between people and computers.
//!
//! `rules` and `moves` put the solver's games on a table, and `record` holds one game's moves.
//! `referee` asks each `strategy` in turn. `wording`, `typed`, `board` and `console` face people.

mod board;
mod console;
mod human;
mod learner;
mod moves;
mod players;
mod record;
mod referee;
mod review;
mod rules;
mod strategy;
#[cfg(test)]
mod tests;
mod typed;
mod wording;

pub use console::Console;
pub use players::{Kind, Skill};
pub use referee::Referee;
pub use rules::{Counting, Rules};
