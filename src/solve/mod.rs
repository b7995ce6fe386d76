//! The loop over cases: framing, reading each case, writing its answer.

mod answer;
mod framing;
mod named;
mod run;

pub use answer::{Answer, Words};
pub use framing::{Frames, Framing};
pub use run::{Games, Solver};
