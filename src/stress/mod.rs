//! Finds the smallest input on which someone's solution is wrong.
//!
//! `hunt` takes inputs from `ladder` until one fails its `trial`, which runs the `program` against
//! the `reference`. Then `shrink` tries the `edits` of that input.

mod edits;
mod family;
mod hunt;
mod ladder;
mod program;
mod progress;
mod reference;
mod report;
mod shrink;
mod trial;

pub use hunt::{Settings, stress};
pub use program::{Allowance, Ending, Program};
