//! `grundy`: impartial games, the way contests pose them.

mod base;
mod games;
mod io;
mod lang;
mod sg;

fn main() {}
