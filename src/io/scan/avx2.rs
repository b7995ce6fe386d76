//! The vector scanner for AVX2, which converts four tokens at once.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Batch;
use super::vector::{self, BLOCK_SLOTS, Classes, SPACES, SPECIALS, Vector};
use crate::io::locator::Locator;

/// Holding one proves that the processor has every feature that this module uses.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn scan(self, padded: &[u8], batch: &mut Batch) -> bool {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn scan(proof: Avx2, padded: &[u8], batch: &mut Batch) -> bool {
            // What the batch held before is a good guess at how long these tokens are.
            match batch.length() / batch.count.max(1) {
                18.. => vector::scan(Expecting::<4>(proof), padded, batch),
                13.. => vector::scan(Expecting::<6>(proof), padded, batch),
                _ => vector::scan(Expecting::<8>(proof), padded, batch),
            }
        }
        // SAFETY: `self` proves the features.
        unsafe { scan(self, padded, batch) }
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

/// Fastest where 64 bytes hold at most `USUAL` tokens.
#[derive(Clone, Copy)]
struct Expecting<const USUAL: usize>(Avx2);

impl<const USUAL: usize> Vector for Expecting<USUAL> {
    #[inline(always)]
    fn only_digits(self, block: &[u8; 64]) -> Option<u64> {
        // SAFETY: `self` proves the feature.
        unsafe { Block::load(block).only_digits() }
    }

    #[inline(always)]
    fn classes(self, block: &[u8; 64]) -> Classes {
        // SAFETY: `self` proves the feature.
        unsafe { Block::load(block).classes() }
    }

    /// It writes more slots than there are ends, because a loop over the bits would mispredict.
    #[inline(always)]
    unsafe fn write_positions(self, mut ends: u64, base: usize, slots: &mut [u16; BLOCK_SLOTS]) {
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
            // SAFETY: no two ends touch, so `written` is at most 28, and four slots follow it.
            unsafe { (slots.as_mut_ptr().add(written).cast::<u64>()).write_unaligned(positions) };
            written += byte.count_ones() as usize;
        }
    }

    #[inline(always)]
    unsafe fn convert(self, longest: u16, text: *const u8, batch: &mut Batch) -> bool {
        // SAFETY: `self` proves the feature, and the caller vouches for the text.
        unsafe {
            match longest {
                0..=9 => convert::<8>(text, batch),
                10..=17 => convert::<16>(text, batch),
                18..=25 => convert::<24>(text, batch),
                _ => false,
            }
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
    fn only_digits(self) -> Option<u64> {
        let test = |bytes| _mm256_or_si256(is_digit(bytes), is_in(SPACES, bytes));
        let all = _mm256_movemask_epi8(_mm256_and_si256(test(self.0[0]), test(self.0[1]))) == -1;
        all.then_some(self.mask(|bytes| is_digit(bytes)))
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn classes(self) -> Classes {
        let is_in_token = |bytes| {
            let special = _mm256_or_si256(is_in(SPECIALS, bytes), is_byte(bytes, b'['));
            _mm256_andnot_si256(special, _mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(32)))
        };
        Classes {
            digits: self.mask(|bytes| is_digit(bytes)),
            tokens: self.mask(is_in_token),
            spaces: self.mask(|bytes| is_in(SPACES, bytes)),
            commas: self.mask(|bytes| is_byte(bytes, b',')),
            minuses: self.mask(|bytes| is_byte(bytes, b'-')),
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_digit(bytes: __m256i) -> __m256i {
    let shifted = _mm256_add_epi8(bytes, _mm256_set1_epi8((128 - b'0') as i8));
    _mm256_cmpgt_epi8(_mm256_set1_epi8(i8::MIN + 10), shifted)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_in(table: [u8; 16], bytes: __m256i) -> __m256i {
    // SAFETY: the array is exactly that long.
    let table = _mm256_broadcastsi128_si256(unsafe { _mm_loadu_si128(table.as_ptr().cast()) });
    _mm256_cmpeq_epi8(_mm256_shuffle_epi8(table, bytes), bytes)
}

#[inline]
#[target_feature(enable = "avx2")]
fn is_byte(bytes: __m256i, byte: u8) -> __m256i {
    _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))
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

/// Each four of the token's `own` bytes as a number. A gap or a sign saturates to 0, as '0' does.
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
