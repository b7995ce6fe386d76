//! Arithmetic on natural numbers of any size, decided by finite automata. Nothing here knows a game.

mod atoms;
mod automaton;
mod space;
mod term;

pub use atoms::{Count, sum};
pub use automaton::Automaton;
pub use space::{Attempt, Digits, Letter, Obstacle, Space, Track, outside};
pub use term::{Case, Term, Terms};
