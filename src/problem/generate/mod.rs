//! Valid inputs for a problem, made from its `read`, `limits` and `assume` lines.
//!
//! `plan` compiles those lines and `walk` goes through them for one `Case`, taking each field from
//! a supply: `draw` at random, `smallest` in order, `read` from a file, `replay` and `rebuild` from
//! another case. `hunt` and `repair` balance the verdicts.
//!
//! Nothing here reads a clock. Effort is counted, so a seed gives the same cases on every machine.

mod case;
mod draw;
mod fault;
mod format;
mod generator;
mod graphs;
mod hunt;
mod implied;
mod indexed;
mod lists;
mod notable;
mod numbers;
mod plan;
mod planner;
mod promise;
mod read;
mod rebuild;
mod repair;
mod replay;
mod series;
mod smallest;
mod span;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod verdicts;
mod walk;

pub use case::{Case, Part};
pub use format::{InputFormat, Oracle};
pub use generator::{Generator, Scale, Size};
pub(super) use notable::constants;
pub(super) use plan::Field;
pub use series::Series;
