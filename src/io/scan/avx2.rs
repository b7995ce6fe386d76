//! The vector scanner. One pass lists where tokens end, 64 bytes at a time, and a second converts
//! four tokens at once, 8, 16 or 24 digits wide as the batch needs.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Range;

use super::{BATCH_BYTES, Batch, MARGIN};
use crate::io::locator::Locator;

/// Holding one proves that the processor has every feature that this module uses.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Says whether it filled `batch`. A long gap or a number past u64 is left to the twin.
    pub fn scan(self, buffer: &[u8], text: Range<usize>, batch: &mut Batch) -> bool {
        assert!(text.len() <= BATCH_BYTES);
        let padded = &buffer[text.start - MARGIN..text.end + MARGIN];
        // SAFETY: `self` proves the features.
        unsafe { scan(padded, batch) }
    }

    pub fn advance(self, locator: &mut Locator, text: &[u8]) {
        #[target_feature(enable = "avx2")]
        fn advance(locator: &mut Locator, text: &[u8]) {
            locator.advance(text);
        }
        // SAFETY: `self` proves the feature.
        unsafe { advance(locator, text) }
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn scan(padded: &[u8], batch: &mut Batch) -> bool {
    let (text, length) = (&padded[MARGIN..], padded.len() - 2 * MARGIN);
    // What the batch held before is a good guess at how long these tokens are.
    match batch.length() / batch.count.max(1) {
        18.. => list_ends::<4>(text, length, batch),
        13.. => list_ends::<6>(text, length, batch),
        _ => list_ends::<8>(text, length, batch),
    }
    // Tokens of no length fill the last group of four.
    let last_end = batch.ends[batch.count];
    batch.ends[batch.count + 1..][..3].fill(last_end);
    let ends = &batch.ends[..=batch.count];
    let distances = ends[1..]
        .iter()
        .zip(ends)
        .map(|(end, before)| end.wrapping_sub(*before));
    // All but the first distance take in a byte of whitespace.
    let longest = distances.fold(ends.get(1).map_or(0, |first| first + 1), u16::max);
    // SAFETY: `list_ends` found every end within the text, which has its margin before it.
    unsafe {
        let text = padded.as_ptr().add(MARGIN);
        match longest {
            0..=9 => convert::<8>(text, batch),
            10..=17 => convert::<16>(text, batch),
            18..=25 => convert::<24>(text, batch),
            _ => false,
        }
    }
}

/// For each byte of a mask of ends, the positions of its bits as four u16. No two ends touch.
static POSITIONS: [u64; 256] = {
    let mut table = [0; 256];
    let mut mask = 0;
    while mask < 256 {
        let mut bit = 8;
        while bit > 0 {
            bit -= 1;
            if mask >> bit & 1 == 1 {
                table[mask] = table[mask] << 16 | bit;
            }
        }
        mask += 1;
    }
    table
};

/// Fills in the batch's ends and words, for the plain tokens at the front of `text[..length]`.
/// Fastest where 64 bytes hold at most `USUAL` tokens.
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn list_ends<const USUAL: usize>(text: &[u8], length: usize, batch: &mut Batch) {
    let blocks = &text.as_chunks::<64>().0[..length.div_ceil(64)];
    let done = list_number_ends::<USUAL>(&blocks[..length / 64], batch);
    let mut count = batch.count;
    let mut digit_carry = u64::from(text[..64 * done].last().is_some_and(u8::is_ascii_digit));
    let (mut letter_carry, mut word_count) = (0, 0);
    for (index, block) in blocks.iter().enumerate().skip(done) {
        let base = 64 * index;
        let block = Block::load(block);
        let digits = block.mask(|bytes| is_digit(bytes));
        let after_digit = digits << 1 | digit_carry;
        digit_carry = digits >> 63;
        let mut ends = after_digit & !digits;
        let mut stops = 0;
        if !block.is_all_numbers() || letter_carry != 0 || length - base < 64 {
            let letters = block.mask(|bytes| is_letter(bytes));
            let spaces = block.mask(|bytes| is_space(bytes));
            let after_letter = letters << 1 | letter_carry;
            letter_carry = letters >> 63;
            stops = !(digits | spaces | letters) | after_digit & letters | after_letter & digits;
            stops |= u64::MAX.unbounded_shl((length - base) as u32);
            let before_stop = !stops & stops.wrapping_sub(1);
            let mut word_ends = after_letter & spaces & before_stop;
            ends = ends & before_stop | word_ends;
            while word_ends != 0 {
                let earlier = ends & !word_ends & (word_ends - 1);
                batch.words[word_count] = count as u16 + earlier.count_ones() as u16;
                word_count += 1;
                word_ends &= word_ends - 1;
            }
        }
        // SAFETY: an end is a space after a digit or a letter, so none follows another.
        unsafe { write_positions::<USUAL>(ends, base, &mut batch.ends[count + 1..][..36]) };
        count += ends.count_ones() as usize;
        if stops != 0 {
            break;
        }
    }
    (batch.count, batch.word_count) = (count, word_count);
}

/// The same for the blocks at the front that hold only numbers, which it counts. They are classed in
/// a pass of their own, so that no load waits to learn where a store goes.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn list_number_ends<const USUAL: usize>(blocks: &[[u8; 64]], batch: &mut Batch) -> usize {
    let mut masks = [0; BATCH_BYTES / 64];
    let (mut done, mut carry) = (0, 0);
    for (block, ends) in blocks.iter().zip(&mut masks) {
        let block = Block::load(block);
        if !block.is_all_numbers() {
            break;
        }
        let digits = block.mask(|bytes| is_digit(bytes));
        (*ends, carry) = ((digits << 1 | carry) & !digits, digits >> 63);
        done += 1;
    }
    let mut count = 0;
    for (index, &ends) in masks[..done].iter().enumerate() {
        // The remainder changes nothing, but spares a bounds check.
        let slots = &mut batch.ends[count % (BATCH_BYTES / 2) + 1..][..36];
        // SAFETY: an end is no digit and follows one, so none follows another.
        unsafe { write_positions::<USUAL>(ends, 64 * index, slots) };
        count += ends.count_ones() as usize;
    }
    batch.count = count;
    done
}

/// Writes more slots than there are ends, because a loop over the bits would mispredict.
///
/// # Safety
/// No two bits of `ends` may be adjacent.
#[inline(always)]
unsafe fn write_positions<const USUAL: usize>(mut ends: u64, base: usize, slots: &mut [u16]) {
    assert!(slots.len() >= 36);
    debug_assert_eq!(ends & ends >> 1, 0);
    if ends.count_ones() as usize <= USUAL {
        for slot in &mut slots[..USUAL] {
            let position = (base as u32 + ends.trailing_zeros()) as u16;
            // SAFETY: `slot` is a reference. Volatile keeps these from becoming slower inserts.
            unsafe { std::ptr::write_volatile(slot, position) };
            ends &= ends.wrapping_sub(1);
        }
        return;
    }
    const EACH_LANE: u64 = 0x0001_0001_0001_0001;
    let mut written = 0;
    for (index, byte) in ends.to_le_bytes().into_iter().enumerate() {
        let positions = POSITIONS[usize::from(byte)] + EACH_LANE * (base + 8 * index) as u64;
        // SAFETY: no two ends touch, so `written` is at most 28 here, and four slots follow it.
        unsafe {
            slots
                .as_mut_ptr()
                .add(written)
                .cast::<u64>()
                .write_unaligned(positions)
        };
        written += byte.count_ones() as usize;
    }
}

#[derive(Clone, Copy)]
struct Block([__m256i; 2]);

impl Block {
    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(bytes: &[u8; 64]) -> Self {
        // SAFETY: the array is exactly two vectors long.
        Self(unsafe { bytes.as_ptr().cast::<[__m256i; 2]>().read_unaligned() })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn mask(self, test: impl Fn(__m256i) -> __m256i) -> u64 {
        let half = |bytes| u64::from(_mm256_movemask_epi8(test(bytes)) as u32);
        half(self.0[0]) | half(self.0[1]) << 32
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn is_all_numbers(self) -> bool {
        let test = |bytes| _mm256_or_si256(is_digit(bytes), is_space(bytes));
        _mm256_movemask_epi8(_mm256_and_si256(test(self.0[0]), test(self.0[1]))) == -1
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_digit(bytes: __m256i) -> __m256i {
    in_range(bytes, b'0', 10)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_space(bytes: __m256i) -> __m256i {
    // The four kinds of whitespace differ in their low four bits, which look them up.
    let table = _mm_setr_epi8(32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 0, 0, 13, 0, 0);
    _mm256_cmpeq_epi8(
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), bytes),
        bytes,
    )
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_letter(bytes: __m256i) -> __m256i {
    let lowered = _mm256_or_si256(bytes, _mm256_set1_epi8(0x20));
    _mm256_or_si256(in_range(lowered, b'a', 26), in_range(bytes, b'-', 1))
}

#[inline]
#[target_feature(enable = "avx2")]
fn in_range(bytes: __m256i, first: u8, count: i8) -> __m256i {
    let shifted = _mm256_add_epi8(bytes, _mm256_set1_epi8((128 - first) as i8));
    _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + count), shifted)
}

/// Converts tokens of at most `WIDTH` bytes, and says whether all fit a u64.
///
/// # Safety
/// The 24 bytes before each of the batch's ends, counted from `text`, must be readable.
#[target_feature(enable = "avx2")]
unsafe fn convert<const WIDTH: usize>(text: *const u8, batch: &mut Batch) -> bool {
    let mut overflow = _mm256_setzero_si256();
    let groups = batch.count.div_ceil(4);
    let befores = &batch.ends.as_chunks::<4>().0[..groups];
    let ends = &batch.ends[1..].as_chunks::<4>().0[..groups];
    let slots = batch.values.as_chunks_mut::<4>().0;
    for ((ends, befores), slots) in ends.iter().zip(befores).zip(slots) {
        // SAFETY: the caller vouches for the text; all else is loaded and stored by reference.
        unsafe {
            let widen =
                |four: &[u16; 4]| _mm256_cvtepu16_epi64(_mm_loadl_epi64(four.as_ptr().cast()));
            let distances = _mm256_sub_epi64(widen(ends), widen(befores));
            // Volatile keeps four plain loads from becoming slower extracts from the vector.
            let end = |lane: usize| text.add(std::ptr::read_volatile(&ends[lane]).into());
            let ends = [end(0), end(1), end(2), end(3)];
            let mut values = match WIDTH {
                8 => eight_digits::<0>(ends, distances),
                _ => sixteen_digits(ends, distances),
            };
            if WIDTH == 24 {
                const SCALE: i64 = 10i64.pow(16);
                let top = eight_digits::<16>(ends, distances);
                let low = _mm256_mul_epu32(top, _mm256_set1_epi64x(SCALE));
                let high = _mm256_mul_epu32(top, _mm256_set1_epi64x(SCALE >> 32));
                values =
                    _mm256_add_epi64(values, _mm256_add_epi64(low, _mm256_slli_epi64::<32>(high)));
                // 2^64 is 1844.67 * 10^16, so 1844 is too much exactly if the sum has wrapped.
                let most =
                    _mm256_add_epi64(_mm256_set1_epi64x(1843), _mm256_srli_epi64::<63>(values));
                overflow = _mm256_or_si256(overflow, _mm256_cmpgt_epi64(top, most));
            }
            _mm256_storeu_si256(slots.as_mut_ptr().cast(), values);
        }
    }
    _mm256_testz_si256(overflow, overflow) == 1
}

/// The values of the 8 bytes that end `BACK` bytes before each of `ends`.
///
/// # Safety
/// Those bytes must be readable.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn eight_digits<const BACK: usize>(ends: [*const u8; 4], distances: __m256i) -> __m256i {
    // SAFETY: the caller vouches for these bytes.
    let load = |lane: usize| unsafe { ends[lane].sub(BACK + 8).cast::<i64>().read_unaligned() };
    let bytes = _mm256_setr_epi64x(load(0), load(1), load(2), load(3));
    let foreign = _mm256_subs_epu16(_mm256_set1_epi64x(BACK as i64 + 8), distances);
    let own = _mm256_sllv_epi64(_mm256_set1_epi8(-1), _mm256_slli_epi64::<3>(foreign));
    join(groups_of_four(bytes, own), 10_000)
}

/// The values of the 16 bytes before each of `ends`.
///
/// # Safety
/// Those bytes must be readable.
#[inline]
#[target_feature(enable = "avx2")]
unsafe fn sixteen_digits(ends: [*const u8; 4], distances: __m256i) -> __m256i {
    let from_end = _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    let pair = |lane: usize| {
        // SAFETY: the caller vouches for these bytes.
        let bytes = unsafe {
            _mm256_loadu2_m128i(ends[lane + 2].sub(16).cast(), ends[lane].sub(16).cast())
        };
        let distance = _mm256_shuffle_epi8(distances, _mm256_set1_epi8(8 * lane as i8));
        groups_of_four(
            bytes,
            _mm256_cmpgt_epi8(distance, _mm256_broadcastsi128_si256(from_end)),
        )
    };
    let fours = _mm256_packus_epi32(pair(0), pair(1));
    join(
        _mm256_madd_epi16(fours, _mm256_set1_epi32(1 << 16 | 10_000)),
        100_000_000,
    )
}

/// Each four of the token's `own` bytes as a number. Whitespace saturates to 0, as '0' does.
#[inline]
#[target_feature(enable = "avx2")]
fn groups_of_four(bytes: __m256i, own: __m256i) -> __m256i {
    let digits = _mm256_and_si256(_mm256_subs_epu8(bytes, _mm256_set1_epi8(b'0' as i8)), own);
    let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100))
}

/// Each u64 as its first half times `scale`, plus its second.
#[inline]
#[target_feature(enable = "avx2")]
fn join(halves: __m256i, scale: i64) -> __m256i {
    let scaled = _mm256_mul_epu32(halves, _mm256_set1_epi64x(scale));
    _mm256_add_epi64(scaled, _mm256_srli_epi64::<32>(halves))
}
