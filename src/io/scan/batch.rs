//! The tokens of one scan.

use std::ops::Range;

use super::token_set::TokenSet;
use super::{SLOTS, is_gap};

#[repr(C, align(64))]
pub struct Batch {
    /// That of a negative number is its size. That of any other word means nothing.
    pub(super) values: [u64; SLOTS],
    /// Token i lies between `ends[i]` and `ends[i + 1]`, after a gap.
    pub(super) ends: [u16; SLOTS],
    /// The offset in the buffer from which `ends` count.
    pub(super) origin: usize,
    pub(super) count: usize,
    /// The tokens that are not the digits of a u64.
    pub(super) words: TokenSet,
    /// The words that are a minus sign and such digits.
    pub(super) negatives: TokenSet,
    /// False only where no gap holds a comma.
    pub(super) has_commas: bool,
}

impl Batch {
    pub fn empty() -> Box<Self> {
        Box::new(Self {
            origin: 0,
            ends: [0; SLOTS],
            values: [0; SLOTS],
            count: 0,
            words: TokenSet::EMPTY,
            negatives: TokenSet::EMPTY,
            has_commas: false,
        })
    }

    pub(super) fn clear(&mut self) {
        (self.count, self.has_commas) = (0, false);
        (self.words, self.negatives) = (TokenSet::EMPTY, TokenSet::EMPTY);
    }

    pub fn values(&self) -> &[u64] {
        &self.values[..self.count]
    }

    /// The index of the first word from token `from` on, or the count of tokens if there is none.
    #[inline]
    pub fn next_word(&self, from: usize) -> usize {
        self.words.first_declined(from, self.count, |_| false)
    }

    /// Where token `index` stands in `buffer`.
    #[inline]
    pub fn span(&self, index: usize, buffer: &[u8]) -> Range<usize> {
        let (start, end) = (self.end_of(index), self.end_of(index + 1));
        let gap = buffer[start..end].iter().take_while(|&&it| is_gap(it));
        start + gap.count()..end
    }

    /// The offset in the buffer at which the first `count` tokens have ended.
    #[inline]
    pub fn end_of(&self, count: usize) -> usize {
        self.origin + usize::from(self.ends[count])
    }

    /// The bytes scanned, up to the end of the last token.
    pub fn length(&self) -> usize {
        self.ends[self.count].into()
    }

    pub fn truncate(&mut self, count: usize) {
        self.count = count;
    }

    /// Whether a comma ends token `index`, or stands in the gap before it.
    pub fn is_beside_comma(&self, index: usize, buffer: &[u8]) -> bool {
        self.has_commas && buffer[self.end_of(index)..=self.end_of(index + 1)].contains(&b',')
    }

    /// The tokens from `from` on that are i64s, of either sign, and at most `most` of them.
    #[inline]
    pub fn signed(&self, from: usize, most: usize) -> impl ExactSizeIterator<Item = i64> {
        let to = self.count.min(from.saturating_add(most));
        let to = (self.words).first_declined(from, to, |word| self.negatives.contains(word));
        let fitting = self.values[from..to]
            .iter()
            .take_while(|&&it| it >> 63 == 0);
        (from..from + fitting.count()).map(|index| {
            let sign = 1 - 2 * i64::from(self.negatives.contains(index));
            sign * self.values[index] as i64
        })
    }

    /// Takes the word at `first` and the words that repeat it, each with the numbers after it, and
    /// lists in `ends` how many tokens from `first` each one's numbers end.
    #[inline(never)]
    pub fn repeats<'e>(&self, first: usize, buffer: &[u8], ends: &'e mut [u16]) -> &'e [u16] {
        let text = &buffer[self.origin - 16..];
        let tail = |index: usize| {
            let bytes = text.get(self.ends[index + 1].into()..);
            (bytes.and_then(<[u8]>::first_chunk)).map_or(0, |&bytes| u128::from_le_bytes(bytes))
        };
        // The byte of gap before a word is compared too, so that a longer word differs.
        let span = self.span(first, buffer);
        let is_comparable = span.len() < 16 && span.start > self.origin;
        let most_repeats = if is_comparable { ends.len() - 1 } else { 0 };
        let compared = !u128::MAX.unbounded_shr(8 * (span.len() as u32 + 1));
        let (wanted, mut count) = (tail(first), 0);
        let end = self.words.first_declined(first + 1, self.count, |word| {
            if count >= most_repeats || (tail(word) ^ wanted) & compared != 0 {
                return false;
            }
            ends[count] = (word - first) as u16;
            count += 1;
            true
        });
        ends[count] = (end - first) as u16;
        &ends[..=count]
    }

    /// A run like `1,000` may be one number, which is for the careful tokenizer to judge.
    pub(super) fn stop_before_thousands(&mut self, buffer: &[u8]) {
        let has_comma = |index: usize| buffer[self.end_of(index + 1)] == b',';
        let is_joined = |index| has_comma(index) & !is_gap(buffer[self.end_of(index + 1) + 1]);
        let is_group = |index: usize| self.ends[index + 1].wrapping_sub(self.ends[index]) == 4;
        let may_open = |head: usize| {
            let span = self.span(head, buffer);
            if span.len() > 4 || span.start > self.origin && buffer[span.start - 1] == b',' {
                return false;
            }
            let mut last = head;
            while last + 1 < self.count && is_joined(last) && is_group(last + 1) {
                last += 1;
            }
            let may_go_on = last + 1 == self.count && has_comma(last);
            may_go_on || last > head && !is_joined(last)
        };
        // Which tokens have commas is hard to predict, so that takes no branch.
        let is_suspect = |head: usize| {
            head + 1 == self.count
                || is_group(head + 1)
                    && is_joined(head) & ((head == 0) | !is_joined(head.max(1) - 1))
        };
        if let Some(head) = (0..self.count).find(|&head| is_suspect(head) && may_open(head)) {
            self.count = head;
        }
    }
}
