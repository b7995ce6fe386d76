//! Tokens in, bytes out.

mod input;

pub use input::{Input, Numbers};
