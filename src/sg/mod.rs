//! Sprague-Grundy theory: values, tables of them, and proofs of their periods.

mod nimber;
mod period;

pub use nimber::Nimber;
pub use period::{Period, ProvedPeriod, Theorem};
