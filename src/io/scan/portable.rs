//! The scanner for every processor, and the twin that the vector ones are tested against.

use super::{Batch, MARGIN, is_gap, is_in_token};

pub fn scan(padded: &[u8], batch: &mut Batch) {
    // Reading on into the margin is harmless: a token that ends there is dropped.
    let (bytes, length) = (&padded[MARGIN..], padded.len() - 2 * MARGIN);
    let (mut count, mut at) = (0, 0);
    batch.clear();
    loop {
        while at < length && is_gap(bytes[at]) {
            at += 1;
        }
        let has_sign = bytes[at] == b'-';
        at += usize::from(has_sign);
        let digits_start = at;
        let value = number(bytes, &mut at, length);
        let digits_end = at;
        while at < length && is_in_token(bytes[at]) {
            at += 1;
        }
        if at >= length || !is_gap(bytes[at]) {
            break;
        }
        let is_number = value.is_some() && digits_start < at && digits_end == at;
        if has_sign || !is_number {
            batch.words.append(count, 1);
            batch.negatives.append(count, is_number.into());
        }
        batch.values[count] = value.unwrap_or(0);
        count += 1;
        batch.ends[count] = at as u16;
        at += 1;
    }
    batch.count = count;
    batch.has_commas = bytes[..length.min(at)].contains(&b',');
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
