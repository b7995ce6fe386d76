//! One file per game: its moves, its fast answer, its winning moves. `model` holds what they share.

pub mod catalogue;
pub mod model;

mod nim;
pub mod octal;
mod splits;
pub mod subtraction;
mod tabled;
pub mod unequal_split;
