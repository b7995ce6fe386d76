//! What every layer shares: one error type, one budget, one random generator.

mod budget;
mod error;
mod outcome;
pub mod primes;
mod random;
pub mod text;

pub use budget::{Budget, Meter, work_done};
pub use error::{Error, ErrorKind, Place, Result};
pub use outcome::Outcome;
pub use random::Random;
