//! Problem files: one judge's problem, stated as data. `docs/problems.md` gives the format.

mod agreement;
mod fields;
mod game;
mod limits;
mod output;
mod pile;
mod small_case;
mod statement;
mod steps;
mod tree;

pub use agreement::check_formula;
pub use statement::read_heading;
pub use steps::read;
pub use tree::{
    Dimension, Formulas, Game, Heading, Limits, Operand, Order, Piece, PileFormula, Play, Problem,
    Shape, States, Step, Times, outer_slots,
};
