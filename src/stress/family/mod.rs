//! A program and whatever it starts, which are stopped together.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use unix::{NOT_STARTED, Warden, shell};
#[cfg(windows)]
pub use windows::{NOT_STARTED, Warden, shell};
