//! What the vector scanners share. One pass lists where tokens end, 64 bytes at a time, and a
//! second converts several tokens at once, as many digits wide as the batch needs.
//!
//! Everything here is inlined into a caller that enables the processor's features.
#![allow(unsafe_code)]

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch, _pext_u64};

use super::{BATCH_BYTES, Batch, MARGIN};

/// The slots that listing one block's ends may write.
pub const BLOCK_SLOTS: usize = 36;
/// The most tokens that are converted at once.
const GROUP: usize = 8;

/// For `pshufb`: each kind of whitespace, at the place that its low four bits give.
pub const SPACES: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n\0\0\r\0\0";
/// The same for the printable bytes that no token holds, but for `[`, which has the place of `;`.
pub const SPECIALS: [u8; 16] = *b"\0\0\0#\0\0\0\0\0\0\0;,]\0\0";

/// One bit for each byte of a block.
pub struct Classes {
    pub digits: u64,
    pub tokens: u64,
    pub spaces: u64,
    pub commas: u64,
    pub minuses: u64,
}

/// Holding one proves that the processor has its instructions, and BMI2.
pub trait Vector: Copy {
    /// The digits of a block that holds nothing else but whitespace.
    fn only_digits(self, block: &[u8; 64]) -> Option<u64>;

    fn classes(self, block: &[u8; 64]) -> Classes;

    /// Lists `base` plus the position of each bit of `ends`. Later slots get any value.
    ///
    /// # Safety
    /// No two bits of `ends` may be adjacent.
    unsafe fn write_positions(self, ends: u64, base: usize, slots: &mut [u16; BLOCK_SLOTS]);

    /// Fills in the values, and says whether all fit a u64. No token is `longest` bytes long, nor
    /// longer than that with the gap before it.
    ///
    /// # Safety
    /// `MARGIN` bytes on either side of each of the batch's ends, from `text`, must be readable.
    unsafe fn convert(self, longest: u16, text: *const u8, batch: &mut Batch) -> bool;
}

/// Says whether it filled `batch`. A long gap, a long word or a number past u64 is left to the
/// portable twin. `padded` is the text with its margins.
#[inline(always)]
pub fn scan(vector: impl Vector, padded: &[u8], batch: &mut Batch) -> bool {
    let (text, length) = (&padded[MARGIN..], padded.len() - 2 * MARGIN);
    assert!(length <= BATCH_BYTES);
    let blocks = &text.as_chunks::<64>().0[..length.div_ceil(64)];
    batch.clear();
    let done = list_numbers(vector, &blocks[..length / 64], batch);
    list_tokens(vector, blocks, done, length, batch);
    // Tokens of no length fill the last group.
    let last_end = batch.ends[batch.count];
    batch.ends[batch.count + 1..][..GROUP].fill(last_end);
    let ends = &batch.ends[..=batch.count];
    let mut longest = ends.get(1).map_or(0, |first| first + 1);
    for (end, before) in ends[1..].iter().zip(ends) {
        longest = longest.max(end.wrapping_sub(*before));
    }
    // SAFETY: every end is within the text, which has its margins.
    unsafe { vector.convert(longest, padded.as_ptr().add(MARGIN), batch) }
}

/// Lists the ends in the blocks at the front that hold only numbers, and counts those blocks. They
/// are classed in a pass of their own, so that no load waits to learn where a store goes.
#[inline(always)]
fn list_numbers(vector: impl Vector, blocks: &[[u8; 64]], batch: &mut Batch) -> usize {
    let mut masks = [0; BATCH_BYTES / 64];
    let (mut done, mut carry) = (0, 0);
    for (block, ends) in blocks.iter().zip(&mut masks) {
        prefetch_past(block);
        let Some(digits) = vector.only_digits(block) else {
            break;
        };
        (*ends, carry) = ((digits << 1 | carry) & !digits, digits >> 63);
        done += 1;
    }
    let mut count = 0;
    for (index, &ends) in masks[..done].iter().enumerate() {
        // SAFETY: an end is no digit and follows one, so none follows another.
        unsafe { vector.write_positions(ends, 64 * index, slots(batch, count)) };
        count += ends.count_ones() as usize;
    }
    batch.count = count;
    done
}

/// Goes on from block `first` for as long as tokens are plain, and marks the words among them.
#[inline(always)]
fn list_tokens(
    vector: impl Vector,
    blocks: &[[u8; 64]],
    first: usize,
    length: usize,
    batch: &mut Batch,
) {
    let before = blocks[..first].last();
    let mut token_carry = u64::from(before.is_some_and(|block| block[63].is_ascii_digit()));
    let (mut digit_carry, mut sign_carry, mut other_carry) = (token_carry, 0, 0);
    let (mut count, mut commas) = (batch.count, 0);
    for (index, block) in blocks.iter().enumerate().skip(first) {
        prefetch_past(block);
        let classes = vector.classes(block);
        let Classes { digits, tokens, .. } = classes;
        let gaps = classes.spaces | classes.commas;
        let after_token = tokens << 1 | token_carry;
        let mut ends = after_token & gaps;
        let left = length - 64 * index;
        let is_last = tokens | gaps != u64::MAX || left < 64;
        if is_last {
            let stops = !(tokens | gaps) | u64::MAX.unbounded_shl(left as u32);
            ends &= !stops & (stops - 1);
        }
        // SAFETY: an end is a gap after a token, so none follows another.
        unsafe { vector.write_positions(ends, 64 * index, slots(batch, count)) };

        let signs = classes.minuses & !after_token;
        let mut words = ends_of(tokens, tokens & !digits & !signs, &mut other_carry);
        if signs != 0 || sign_carry != 0 {
            let signed = ends_of(tokens, signs, &mut sign_carry);
            let negatives = signed & !words & (digits << 1 | digit_carry);
            batch.negatives.append(count, pack(vector, negatives, ends));
            words |= signed;
        }
        batch.words.append(count, pack(vector, words, ends));

        (token_carry, digit_carry) = (tokens >> 63, digits >> 63);
        commas |= classes.commas;
        count += ends.count_ones() as usize;
        if is_last {
            break;
        }
    }
    (batch.count, batch.has_commas) = (count, commas != 0);
}

/// Another core has usually written the text, and fetching it from there takes long.
#[inline(always)]
fn prefetch_past(block: &[u8; 64]) {
    let later = block.as_ptr().wrapping_add(2 * BATCH_BYTES);
    // SAFETY: a prefetch never faults, and every x86-64 processor has it.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(later.cast()) };
}

/// Sets the bit after each token that holds one of `marks`, since a sum carries through the token.
#[inline(always)]
fn ends_of(tokens: u64, marks: u64, carry: &mut u64) -> u64 {
    let (sum, overflows) = tokens.overflowing_add(marks);
    let (sum, carries) = sum.overflowing_add(*carry);
    *carry = u64::from(overflows | carries);
    sum
}

/// One bit for each of `ends`, taken from `bits`.
#[inline(always)]
fn pack(_: impl Vector, bits: u64, ends: u64) -> u64 {
    // SAFETY: a `Vector` proves the feature.
    unsafe { _pext_u64(bits, ends) }
}

#[inline(always)]
fn slots(batch: &mut Batch, count: usize) -> &mut [u16; BLOCK_SLOTS] {
    // The remainder changes nothing, but spares a bounds check.
    let slots = batch.ends[count % (BATCH_BYTES / 2) + 1..].first_chunk_mut();
    slots.expect("a batch has spare slots")
}
