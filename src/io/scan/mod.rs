//! Plain text to tokens, a batch at a time. A plain token is printable ASCII other than `#;[],`,
//! with a space, tab, line end or comma after it. A scan stops before any other.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batch;
mod portable;
mod scanned;
#[cfg(test)]
mod tests;
mod token_set;
#[cfg(target_arch = "x86_64")]
mod vector;

use std::ops::Range;

use super::locator::Locator;
pub use batch::Batch;
pub use scanned::Scanned;

/// The bytes that a scan may load, and then ignore, on either side of its text.
pub const MARGIN: usize = 128;
/// Small enough that a batch stays in the first-level cache.
const BATCH_BYTES: usize = 4096;
/// Every other byte may end a token, and the vector code writes a little past the last.
const SLOTS: usize = BATCH_BYTES / 2 + 64;

fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r' | b',')
}

fn is_in_token(byte: u8) -> bool {
    (b'!'..=0x7f).contains(&byte) && !matches!(byte, b'#' | b';' | b'[' | b']' | b',')
}

#[derive(Clone, Copy)]
pub enum Scanner {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl Scanner {
    /// Those that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let scanners = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        scanners.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Fills `batch` from the front of `buffer[text]`, which starts between two tokens.
    pub fn scan(self, buffer: &[u8], text: Range<usize>, batch: &mut Batch) {
        let end = text.end.min(text.start + BATCH_BYTES);
        let padded = &buffer[text.start - MARGIN..end + MARGIN];
        batch.origin = text.start;
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(vector) if vector.scan(padded, batch) => {}
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(vector) if vector.scan(padded, batch) => {}
            _ => portable::scan(padded, batch),
        }
        if batch.has_commas {
            batch.stop_before_thousands(buffer);
        }
    }

    pub fn advance(self, locator: &mut Locator, text: &[u8]) {
        match self {
            Self::Portable => locator.advance(text),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(vector) => vector.advance(locator, text),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(vector) => vector.advance(locator, text),
        }
    }
}
