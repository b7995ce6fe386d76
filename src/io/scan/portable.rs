//! The scanner for every processor, and the twin that the vector one is tested against.

use std::ops::Range;

use super::{Batch, is_space};

pub fn scan(buffer: &[u8], text: Range<usize>, batch: &mut Batch) {
    let is_letter = |byte: u8| byte.is_ascii_alphabetic() || byte == b'-';
    // Reading on into the margin is harmless: a token that ends there is dropped.
    let (bytes, length) = (&buffer[text.start..], text.len());
    let (mut count, mut word_count, mut at) = (0, 0, 0);
    loop {
        while at < length && is_space(bytes[at]) {
            at += 1;
        }
        let start = at;
        let Some(value) = number(bytes, &mut at, length) else {
            break;
        };
        let is_word = at == start;
        while is_word && at < length && is_letter(bytes[at]) {
            at += 1;
        }
        if at >= length || !is_space(bytes[at]) {
            break;
        }
        batch.words[word_count] = count as u16;
        word_count += usize::from(is_word);
        batch.values[count] = value;
        count += 1;
        batch.ends[count] = at as u16;
        at += 1;
    }
    (batch.count, batch.word_count) = (count, word_count);
}

/// Takes the digits at `at`, eight at a time; `None` past u64.
#[inline]
fn number(bytes: &[u8], at: &mut usize, length: usize) -> Option<u64> {
    const EACH_BYTE: u64 = u64::MAX / 255;
    const SCALES: [u64; 9] = [
        1,
        10,
        100,
        1_000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    let mut value = 0u64;
    while *at < length {
        let eight = u64::from_le_bytes(*bytes[*at..].first_chunk()?) ^ (EACH_BYTE * 0x30);
        // A byte above 9 gets its top bit set. A carry out of it spoils only later bytes.
        let others = (eight.wrapping_add(EACH_BYTE * 0x76) | eight) & (EACH_BYTE * 0x80);
        let digits = others.trailing_zeros() / 8;
        let aligned = eight.unbounded_shl(64 - 8 * digits);
        let pairs = (aligned.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        let part = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
        value = value
            .checked_mul(SCALES[digits as usize])?
            .checked_add(part)?;
        *at += digits as usize;
        if digits < 8 {
            break;
        }
    }
    Some(value)
}
