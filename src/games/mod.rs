//! One file per game: its moves, its fast answer, its winning moves. `model` holds what they share.

pub mod catalogue;
pub mod model;

mod bash;
mod bash_sum;
mod corners;
mod dynamic;
mod euclid;
mod fibonacci;
mod graph;
mod lasker;
mod misere_bash;
mod misere_nim;
mod moore;
mod nim;
pub mod octal;
mod prime_power;
#[cfg(test)]
mod published;
mod range;
mod splits;
mod staircase;
pub mod subtraction;
mod sum;
mod tabled;
mod tree;
pub mod unequal_split;
mod wythoff;

#[cfg(test)]
mod twin;
