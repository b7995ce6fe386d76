//! A line on a terminal that says how far things have got.

use std::time::Duration;

use crate::base::{Budget, Meter};

/// A meter that never runs out, kept for the line that it draws.
pub struct Progress(Meter);

impl Progress {
    pub fn new() -> Self {
        let endless = Budget {
            time: Duration::MAX,
            ..Budget::default()
        };
        Self(endless.meter())
    }

    pub fn show(&mut self, line: impl FnOnce() -> String) {
        let _ = self.0.spend(u64::MAX, line);
    }
}
