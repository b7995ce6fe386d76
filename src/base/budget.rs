//! The time and memory that one search may use, and the meter that holds it to them.

use std::cell::Cell;
use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use super::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
    /// Whether time is told by the work counted, a nanosecond a unit, and not by the clock.
    pub is_counted: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(20),
            memory: 1 << 30,
            is_counted: false,
        }
    }
}

thread_local! {
    static WORK_DONE: Cell<u64> = const { Cell::new(0) };
}

/// All the work that this thread has done under counted budgets.
pub fn work_done() -> u64 {
    WORK_DONE.get()
}

impl Budget {
    /// A budget of this much work, under which a search ends at the same point on every machine.
    pub fn counted(self, work: u64) -> Self {
        Self {
            time: Duration::from_nanos(work),
            is_counted: true,
            ..self
        }
    }

    /// Starts one search. This is cheap: the clock is first read once real work has been done.
    pub fn meter(self) -> Meter {
        Meter {
            budget: self,
            work_until_check: if self.is_counted { 0 } else { WORK_PER_CHECK },
            counted: 0,
            started: None,
            progress_drawn: None,
        }
    }

    /// Takes up again a search that has already used `spent`.
    pub fn meter_after(self, spent: Duration) -> Meter {
        let mut meter = self.meter();
        meter.started = Instant::now().checked_sub(spent);
        meter
    }

    /// Refuses a search that is about to hold `bytes` in all. `reached` says how far it got.
    pub fn hold(self, bytes: u64, reached: impl FnOnce() -> String) -> Result<()> {
        if bytes <= self.memory {
            return Ok(());
        }
        Err(spent(&format!("{} MiB", self.memory >> 20), &reached()))
    }
}

/// A unit of work is a nanosecond or a few, so the clock is read about every millisecond.
const WORK_PER_CHECK: u64 = 1 << 18;
/// Under a counted budget, work is added up in steps of this size.
const WORK_PER_COUNT: u64 = 1 << 8;
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// The clock of one search. It also shows progress, when stderr is a terminal.
pub struct Meter {
    budget: Budget,
    work_until_check: u64,
    counted: u64,
    started: Option<Instant>,
    progress_drawn: Option<Duration>,
}

impl Meter {
    /// Counts `work` simple steps, and refuses once the time is up. `reached` says how far the
    /// search has got, as in "0.007 has no proved period in 250,000 values".
    #[inline]
    pub fn spend(&mut self, work: u64, reached: impl FnOnce() -> String) -> Result<()> {
        match self.work_until_check.checked_sub(work) {
            Some(left) => {
                self.work_until_check = left;
                Ok(())
            }
            None if self.budget.is_counted => self.count(work, reached),
            None => self.check_clock(reached),
        }
    }

    #[cold]
    fn count(&mut self, work: u64, reached: impl FnOnce() -> String) -> Result<()> {
        let allowed = self.budget.time.as_nanos() as u64;
        let step = (work - self.work_until_check).min(allowed) + WORK_PER_COUNT;
        self.work_until_check = WORK_PER_COUNT;
        self.counted = self.counted.saturating_add(step);
        WORK_DONE.set(work_done().saturating_add(step));
        match self.counted > allowed {
            true => Err(spent("work", &reached())),
            false => Ok(()),
        }
    }

    #[cold]
    fn check_clock(&mut self, reached: impl FnOnce() -> String) -> Result<()> {
        self.work_until_check = WORK_PER_CHECK;
        let elapsed = self.started.get_or_insert_with(Instant::now).elapsed();
        if elapsed > self.budget.time {
            let seconds = self.budget.time.as_secs_f64();
            return Err(spent(&format!("{seconds} s"), &reached()));
        }
        let due = self
            .progress_drawn
            .map_or(PROGRESS_DELAY, |last| last + PROGRESS_INTERVAL);
        if elapsed >= due && std::io::stderr().is_terminal() {
            self.progress_drawn = Some(elapsed);
            draw_progress(&format!("{:.1} s: {}", elapsed.as_secs_f64(), reached()));
        }
        Ok(())
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if self.progress_drawn.is_some() {
            draw_progress("");
        }
    }
}

/// Overwrites the line with spaces, not escapes, so that every terminal shows it right.
fn draw_progress(line: &str) {
    // Progress is a courtesy: failing to draw it must not fail the search.
    let _ = write!(std::io::stderr(), "\r{line:<79.79}\r");
}

fn spent(limit: &str, reached: &str) -> Error {
    Error::limit(format!(
        "gave up at the budget of {limit} (--budget raises it): {reached}"
    ))
}
