//! Batches that were scanned before the reader came to them.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Batch, Scanner, is_gap};

/// A batch depends on nothing but where it starts, so one is used exactly if the reader comes to
/// stand there. Those inside a comment, say, are passed over.
#[derive(Default)]
pub struct Scanned {
    /// The first `ready` are in order of origin; the others are kept for their memory.
    batches: VecDeque<Box<Batch>>,
    ready: usize,
}

impl Scanned {
    pub fn clear(&mut self) {
        self.ready = 0;
    }

    /// Scans `buffer[text]` from its first gap, while its tokens are plain and long and there is
    /// `time_to_spare`.
    pub fn fill(
        &mut self,
        scanner: Scanner,
        buffer: &[u8],
        text: Range<usize>,
        time_to_spare: impl Fn() -> bool,
    ) {
        let Some(mut origin) = text.clone().find(|&at| is_gap(buffer[at])) else {
            return;
        };
        while time_to_spare() {
            if self.ready == self.batches.len() {
                self.batches.push_back(Batch::empty());
            }
            let batch = &mut self.batches[self.ready];
            scanner.scan(buffer, origin..text.end, batch);
            // The values of short tokens take longer to reach the other core than their text does.
            if batch.values().is_empty() || batch.length() < size_of_val(batch.values()) {
                break;
            }
            origin += batch.length();
            self.ready += 1;
        }
    }

    /// Makes `batch` the scan of the front of `buffer[text]`, by a swap where that is done already.
    pub fn take_or_scan(
        &mut self,
        scanner: Scanner,
        buffer: &[u8],
        mut text: Range<usize>,
        batch: &mut Box<Batch>,
    ) {
        while self.ready > 0 {
            let origin = self.batches[0].origin;
            if origin > text.start {
                // Stopping at its gap brings the reader into step.
                text.end = origin + 1;
                break;
            }
            if origin == text.start {
                std::mem::swap(batch, &mut self.batches[0]);
            }
            self.batches.rotate_left(1);
            self.ready -= 1;
            if origin == text.start {
                return;
            }
        }
        scanner.scan(buffer, text, batch);
    }
}
