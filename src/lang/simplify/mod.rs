//! Rewrites a checked tree into a cheaper one with the same meaning.

mod linear;

pub use linear::Linear;
