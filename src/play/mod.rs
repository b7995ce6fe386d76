//! Playing games, between people and computers.
//!
//! A `contest` is a game on `piles`, whose moves are typed, or any other rule, whose moves are
//! `numbered`. `referee` asks each `strategy` in turn, and `record` holds the moves. `board` and
//! `console` face people.

mod board;
mod console;
mod contest;
mod human;
mod learner;
mod numbered;
mod piles;
mod players;
mod record;
mod referee;
mod review;
mod strategy;

pub use console::Console;
pub use contest::Presented;
pub use numbered::Numbered;
pub use piles::Piles;
pub use players::{Kind, Skill};
pub use referee::Referee;
