//! The two small languages, rules and problem files, and the expressions that they share.
//!
//! `syntax` reads text, `check` gives it names and types, and `tree` is the result.

pub mod check;
pub mod eval;
mod function;
pub mod observe;
pub mod problem;
pub mod rules;
mod scope;
mod source;
pub mod syntax;
pub mod tree;

pub use function::Function;
pub use scope::{Scope, Slot, Type};
pub use source::Source;

#[cfg(test)]
mod tests;
