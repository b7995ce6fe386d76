//! The vector scanner for AVX-512, which converts eight tokens at once.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Batch;
use super::vector::{self, BLOCK_SLOTS, Classes, SPACES, SPECIALS, Vector};
use crate::io::locator::Locator;

/// Holding one proves that the processor has every feature that this module uses.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub fn scan(self, padded: &[u8], batch: &mut Batch) -> bool {
        #[target_feature(enable = "avx512dq,avx512vbmi,avx512vbmi2,bmi1,bmi2,popcnt")]
        fn scan(proof: Avx512, padded: &[u8], batch: &mut Batch) -> bool {
            vector::scan(proof, padded, batch)
        }
        // SAFETY: `self` proves the features.
        unsafe { scan(self, padded, batch) }
    }

    pub fn advance(self, locator: &mut Locator, text: &[u8]) {
        #[target_feature(enable = "avx512vbmi")]
        fn advance(locator: &mut Locator, text: &[u8]) {
            locator.advance(text);
        }
        // SAFETY: `self` proves the feature.
        unsafe { advance(locator, text) }
    }
}

impl Vector for Avx512 {
    #[inline(always)]
    fn only_digits(self, block: &[u8; 64]) -> Option<u64> {
        let Classes { digits, spaces, .. } = self.classes(block);
        (digits | spaces == u64::MAX).then_some(digits)
    }

    #[inline(always)]
    fn classes(self, block: &[u8; 64]) -> Classes {
        // SAFETY: `self` proves the feature.
        unsafe { classes(block) }
    }

    #[inline(always)]
    unsafe fn write_positions(self, ends: u64, base: usize, slots: &mut [u16; BLOCK_SLOTS]) {
        // SAFETY: `self` proves the features, and there are 32 slots.
        unsafe {
            // The form that fills with zeros waits for its register's old value on AMD processors.
            let all = each_byte::<1, 64>();
            let positions = _mm512_mask_compress_epi8(all, ends, all);
            let positions = _mm512_cvtepu8_epi16(_mm512_castsi512_si256(positions));
            let positions = _mm512_add_epi16(positions, _mm512_set1_epi16(base as i16));
            let slots = slots.as_mut_ptr();
            // A narrow store seldom spans two cache lines.
            match ends.count_ones() {
                0..=12 => _mm256_storeu_si256(slots.cast(), _mm512_castsi512_si256(positions)),
                _ => _mm512_storeu_si512(slots.cast(), positions),
            }
        }
    }

    #[inline(always)]
    unsafe fn convert(self, longest: u16, text: *const u8, batch: &mut Batch) -> bool {
        // SAFETY: `self` proves the features, and the caller vouches for the text.
        unsafe {
            match longest {
                0..=9 => convert::<1>(text, batch),
                10..=16 => convert::<2>(text, batch),
                17..=25 => convert::<3>(text, batch),
                _ => false,
            }
        }
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn classes(block: &[u8; 64]) -> Classes {
    // SAFETY: the array is exactly one vector long.
    let bytes = unsafe { _mm512_loadu_si512(block.as_ptr().cast()) };
    let each = |byte: u8| _mm512_set1_epi8(byte as i8);
    let is = |byte: u8| _mm512_cmpeq_epi8_mask(bytes, each(byte));
    let is_in = |table| _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(repeated(&table), bytes), bytes);
    Classes {
        digits: _mm512_cmplt_epu8_mask(_mm512_sub_epi8(bytes, each(b'0')), each(10)),
        tokens: _mm512_cmpgt_epi8_mask(bytes, each(b' ')) & !is_in(SPECIALS) & !is(b'['),
        spaces: is_in(SPACES),
        commas: is(b','),
        minuses: is(b'-'),
    }
}

/// Converts tokens of at most `EIGHTS` times eight digits, and says whether all fit a u64. Each
/// token's bytes are picked from a window of 128, which holds eight short tokens or four long ones.
///
/// # Safety
/// The 128 bytes after each of the batch's ends, counted from `text`, must be readable.
#[inline]
#[target_feature(enable = "avx512dq,avx512vbmi")]
unsafe fn convert<const EIGHTS: i8>(text: *const u8, batch: &mut Batch) -> bool {
    const UPPER_HALF: u64 = u64::MAX << 32;
    let groups = batch.count.div_ceil(8);
    let befores = &batch.ends.as_chunks::<8>().0[..groups];
    let ends = &batch.ends[1..].as_chunks::<8>().0[..groups];
    let slots = batch.values.as_chunks_mut::<8>().0;
    let lanes = each_byte::<8, 8>();
    let own_low_byte = _mm512_add_epi8(lanes, lanes);
    let window_low_byte = _mm512_maskz_set1_epi8(if EIGHTS == 3 { UPPER_HALF } else { 0 }, 8);
    let mut highest = _mm512_setzero_si512();
    for ((ends, befores), slots) in ends.iter().zip(befores).zip(slots) {
        // A gap or a sign saturates to 0, as '0' does.
        let window = |lane: usize| {
            let half = |offset: usize| {
                // SAFETY: the caller vouches for these bytes.
                let bytes = unsafe {
                    _mm512_loadu_si512(text.add(usize::from(befores[lane]) + offset).cast())
                };
                _mm512_subs_epu8(bytes, _mm512_set1_epi8(b'0' as i8))
            };
            [half(0), half(64)]
        };
        let (lower, upper) = (window(0), window(4));
        let start = _mm512_shuffle_epi8(repeated(befores), window_low_byte);
        let in_window =
            |of| _mm512_sub_epi8(_mm512_shuffle_epi8(repeated(of), own_low_byte), start);
        let (before, end) = (in_window(befores), in_window(ends));
        let eight_digits = |back: i8| {
            let steps = _mm512_sub_epi8(each_byte::<1, 8>(), _mm512_set1_epi8(8 * back));
            let at = _mm512_add_epi8(end, steps);
            let own = _mm512_cmpge_epi8_mask(at, before);
            let pick =
                |[low, high]: [__m512i; 2]| _mm512_maskz_permutex2var_epi8(own, low, at, high);
            let digits = match EIGHTS {
                3 => _mm512_mask_blend_epi8(UPPER_HALF, pick(lower), pick(upper)),
                _ => pick(lower),
            };
            let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
            let fours = _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100));
            let scaled = _mm512_mul_epu32(fours, _mm512_set1_epi64(10_000));
            _mm512_add_epi64(scaled, _mm512_srli_epi64::<32>(fours))
        };
        let mut values = eight_digits(1);
        if EIGHTS >= 2 {
            let scaled = _mm512_mul_epu32(eight_digits(2), _mm512_set1_epi64(10i64.pow(8)));
            values = _mm512_add_epi64(values, scaled);
        }
        if EIGHTS == 3 {
            let top = eight_digits(3);
            let scaled = _mm512_mullo_epi64(top, _mm512_set1_epi64(10i64.pow(16)));
            values = _mm512_add_epi64(values, scaled);
            // 2^64 is 1844.67 * 10^16, so 1844 is too much exactly if the sum has wrapped.
            let unwrapped = _mm512_sub_epi64(top, _mm512_srli_epi64::<63>(values));
            highest = _mm512_max_epi64(highest, unwrapped);
        }
        // SAFETY: the array is exactly one vector long.
        unsafe { _mm512_storeu_si512(slots.as_mut_ptr().cast(), values) };
    }
    _mm512_cmpgt_epi64_mask(highest, _mm512_set1_epi64(1843)) == 0
}

/// Sixteen bytes, four times over.
#[inline]
#[target_feature(enable = "avx512f")]
fn repeated<T>(bytes: &T) -> __m512i {
    const { assert!(size_of::<T>() == 16) };
    // SAFETY: these are sixteen bytes.
    _mm512_broadcast_i32x4(unsafe { _mm_loadu_si128(std::ptr::from_ref(bytes).cast()) })
}

/// Byte i is `i / STEP % COUNT`.
#[inline]
#[target_feature(enable = "avx512f")]
fn each_byte<const STEP: usize, const COUNT: usize>() -> __m512i {
    let bytes = const {
        let (mut bytes, mut index) = ([0u8; 64], 0);
        while index < 64 {
            bytes[index] = (index / STEP % COUNT) as u8;
            index += 1;
        }
        bytes
    };
    // SAFETY: the array is exactly one vector long.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}
