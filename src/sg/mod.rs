//! Sprague-Grundy theory: values, tables of them, and proofs of their periods.

mod kernels;
mod mex;
mod nimber;
mod observed;
mod octal;
mod period;
mod repeat;
mod subtraction;
mod table;
mod vector;

pub use kernels::{SubtractionTable, subtraction_value};
pub use mex::Mex;
pub use nimber::Nimber;
pub use observed::{observed_arithmetic_period, observed_period};
pub use octal::Code;
pub use period::{Period, ProvedPeriod, Theorem};
pub use subtraction::{EndlessSet, Takes, usable};
pub use table::Table;
