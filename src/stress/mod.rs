//! Someone else's solution: running it safely.

mod family;
mod program;

pub use program::{Allowance, Ending, Program};
