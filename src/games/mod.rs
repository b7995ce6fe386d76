//! One file per game: its moves, its fast answer, its winning moves. `model` holds what they share.

pub mod catalogue;
pub mod model;

mod bash;
mod bash_sum;
mod misere_bash;
mod misere_nim;
mod nim;
pub mod octal;
mod prime_power;
#[cfg(test)]
mod published;
mod splits;
pub mod subtraction;
mod tabled;
pub mod unequal_split;

#[cfg(test)]
mod twin;
