//! The expressions and rules that users write. Nothing here knows a game.
//!
//! `syntax` reads text, `check` gives it names and types, and `tree` is the result.

pub mod check;
pub mod eval;
mod function;
mod layout;
pub mod print;
mod scope;
pub mod simplify;
mod source;
pub mod syntax;
pub mod tree;

pub use function::Function;
pub use layout::{Coordinate, Layout};
pub use scope::{Scope, Slot, Type};
pub use source::Source;

#[cfg(test)]
pub mod tests;
