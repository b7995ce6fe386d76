//! Plain text to tokens, a batch at a time. A plain token is a u64 in digits, or a word of ASCII
//! letters and hyphens, with a space, tab or line end after it. A scan stops before any other.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
mod scanned;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::locator::Locator;
pub use scanned::Scanned;

/// The bytes that a scan may load, and then ignore, on either side of its text.
pub const MARGIN: usize = 64;
/// Small enough that a batch stays in the first-level cache.
const BATCH_BYTES: usize = 4096;
/// Every other byte may end a token, and the vector code writes a little past the last.
const SLOTS: usize = BATCH_BYTES / 2 + 64;

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// A short word with the whitespace before it, packed so that comparing two is one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label(u128);

impl Label {
    pub fn word(self) -> Vec<u8> {
        self.0
            .to_le_bytes()
            .into_iter()
            .filter(u8::is_ascii_graphic)
            .collect()
    }
}

pub struct Batch {
    /// The offset in the buffer from which `ends` count.
    origin: usize,
    /// Token i lies between `ends[i]` and `ends[i + 1]`, after some whitespace.
    ends: [u16; SLOTS],
    /// A word's value means nothing.
    values: [u64; SLOTS],
    count: usize,
    /// Which tokens are words.
    words: [u16; SLOTS],
    word_count: usize,
}

impl Batch {
    pub fn empty() -> Box<Self> {
        Box::new(Self {
            origin: 0,
            ends: [0; SLOTS],
            values: [0; SLOTS],
            count: 0,
            words: [0; SLOTS],
            word_count: 0,
        })
    }

    pub fn values(&self) -> &[u64] {
        &self.values[..self.count]
    }

    /// The index among the tokens of word number `word`, or their count if there is no such word.
    #[inline]
    pub fn word_index(&self, word: usize) -> usize {
        let index = self.words[..self.word_count].get(word);
        index.map_or(self.count, |&index| index.into())
    }

    /// Where token `index` stands in `buffer`.
    #[inline]
    pub fn span(&self, index: usize, buffer: &[u8]) -> Range<usize> {
        let end = self.origin + usize::from(self.ends[index + 1]);
        let padded = &buffer[self.origin + usize::from(self.ends[index])..end];
        end - padded.trim_ascii_start().len()..end
    }

    /// `None` if token `index` is too long for a label.
    #[inline]
    pub fn label(&self, index: usize, buffer: &[u8]) -> Option<Label> {
        let (start, end) = (self.ends[index], self.ends[index + 1]);
        let foreign = 16u16.checked_sub(end - start)?;
        let bytes = buffer[..self.origin + usize::from(end)].last_chunk()?;
        Some(Label(u128::from_le_bytes(*bytes) >> (8 * foreign)))
    }

    /// The bytes scanned, up to the end of the last token.
    pub fn length(&self) -> usize {
        self.ends[self.count].into()
    }
}

#[derive(Clone, Copy)]
pub enum Scanner {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Scanner {
    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(vector) = avx2::Avx2::detect() {
            return Self::Avx2(vector);
        }
        Self::Portable
    }

    /// Fills `batch` from the front of `buffer[text]`, which starts between two tokens.
    pub fn scan(self, buffer: &[u8], text: Range<usize>, batch: &mut Batch) {
        let text = text.start..text.end.min(text.start + BATCH_BYTES);
        batch.origin = text.start;
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(vector) if vector.scan(buffer, text.clone(), batch) => {}
            _ => portable::scan(buffer, text, batch),
        }
    }

    pub fn advance(self, locator: &mut Locator, text: &[u8]) {
        match self {
            Self::Portable => locator.advance(text),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(vector) => vector.advance(locator, text),
        }
    }
}
