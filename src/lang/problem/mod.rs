//! Problem files: one judge's problem, stated as data. `docs/problems.md` gives the format.

mod fields;
mod game;
mod limits;
mod output;
mod pile;
mod statement;
mod steps;
mod tree;

pub use statement::read_heading;
pub use steps::read;
pub use tree::{
    Bounds, Dimension, Formulas, Framing, Game, Heading, Limits, Operand, Order, Piece,
    PileFormula, Play, Problem, Shape, States, Step, Times, outer_slots,
};
