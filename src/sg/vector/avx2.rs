//! The inner loops in AVX2. `portable` holds their safe twins.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{BLOCK, Probe, TILE_WORDS, Tile, Value, portable};

/// Holding one proves that the processor has the features this module enables.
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

    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_features<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves the features.
        unsafe { with_features(work) }
    }

    #[inline]
    pub fn options_of_block<T: Value>(
        self,
        values: &[T],
        probes: &[Probe],
        bound: usize,
        words: &mut [[u64; BLOCK]],
    ) {
        for (index, word) in words.iter_mut().enumerate() {
            let first = 64 * index;
            // SAFETY: `self` proves the features.
            unsafe {
                if bound - first <= 32 {
                    word_of_block::<T, 1>(values, probes, first as u32, word);
                } else {
                    word_of_block::<T, 2>(values, probes, first as u32, word);
                }
            }
        }
    }

    #[inline(always)]
    pub fn add_shifted(self, tile: &mut Tile, words: &[u64; TILE_WORDS + 1], shift: usize) {
        // SAFETY: `self` proves the features. Each access is of four words, starting at most four
        // before the end of its array, and needs no alignment.
        unsafe {
            let (down, up) = (
                _mm256_set1_epi64x(shift as i64),
                _mm256_set1_epi64x(64 - shift as i64),
            );
            // The next tile will most likely want the words that follow. A prefetch cannot fault.
            for ahead in [TILE_WORDS + 8, TILE_WORDS + 16] {
                _mm_prefetch::<_MM_HINT_T1>(words.as_ptr().wrapping_add(ahead).cast());
            }
            for start in (0..TILE_WORDS).step_by(4) {
                let (from, to) = (
                    words.as_ptr().add(start),
                    tile.as_mut_ptr().add(start).cast(),
                );
                let low = _mm256_srlv_epi64(_mm256_loadu_si256(from.cast()), down);
                let high = _mm256_sllv_epi64(_mm256_loadu_si256(from.add(1).cast()), up);
                let shifted = _mm256_or_si256(low, high);
                _mm256_storeu_si256(to, _mm256_or_si256(_mm256_loadu_si256(to), shifted));
            }
        }
    }

    #[inline]
    pub fn has_pair(self, small: &[u16], large: &[u16], worth: u16) -> bool {
        // SAFETY: `self` proves the features.
        unsafe { has_pair(small, large, worth) }
    }
}

/// A shift by 32 or more gives 0, so each half of a word picks out its own values.
#[target_feature(enable = "avx2")]
fn word_of_block<T: Value, const HALVES: usize>(
    values: &[T],
    probes: &[Probe],
    first: u32,
    word: &mut [u64; BLOCK],
) {
    let one = _mm256_set1_epi32(1);
    let mut halves = [[_mm256_setzero_si256(); BLOCK / 8]; 2];
    let last_start = values.len().wrapping_sub(BLOCK);
    for probe in probes {
        let reached = &values[last_start.wrapping_sub(probe.back - BLOCK)..][..BLOCK];
        let xor = _mm256_set1_epi32((probe.xor ^ first) as i32);
        for (index, eight) in reached.as_chunks().0.iter().enumerate() {
            let mut worth = _mm256_xor_si256(widen(eight), xor);
            for half in &mut halves[..HALVES] {
                half[index] = _mm256_or_si256(half[index], _mm256_sllv_epi32(one, worth));
                worth = _mm256_xor_si256(worth, _mm256_set1_epi32(32));
            }
        }
    }
    // SAFETY: both types are 256 bytes of plain integers.
    let [low, high]: [[u32; BLOCK]; 2] = unsafe { std::mem::transmute(halves) };
    for lane in 0..BLOCK {
        word[lane] = u64::from(low[lane]) | u64::from(high[lane]) << 32;
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen<T: Value>(eight: &[T; 8]) -> __m256i {
    let start = eight.as_ptr();
    // SAFETY: each arm reads no more than the eight values' bytes, and needs no alignment.
    unsafe {
        match size_of::<T>() {
            1 => _mm256_cvtepu8_epi32(_mm_loadl_epi64(start.cast())),
            2 => _mm256_cvtepu16_epi32(_mm_loadu_si128(start.cast())),
            4 => _mm256_loadu_si256(start.cast()),
            _ => unreachable!("values have 8, 16 or 32 bits"),
        }
    }
}

#[target_feature(enable = "avx2")]
fn has_pair(small: &[u16], large: &[u16], worth: u16) -> bool {
    let wanted = _mm256_set1_epi16(worth as i16);
    let reverse = _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
    let reverse = _mm256_broadcastsi128_si256(reverse);
    let (small_chunks, small_rest) = small.as_chunks::<64>();
    let (large_rest, large_chunks) = large.as_rchunks::<64>();
    for (small, large) in small_chunks.iter().zip(large_chunks.iter().rev()) {
        let mut found = _mm256_setzero_si256();
        for start in [0, 16, 32, 48] {
            // SAFETY: each load ends within its chunk of 64, and needs no alignment.
            let (forwards, backwards) = unsafe {
                (
                    _mm256_loadu_si256(small.as_ptr().add(start).cast()),
                    _mm256_loadu_si256(large.as_ptr().add(48 - start).cast()),
                )
            };
            let backwards =
                _mm256_permute4x64_epi64::<0x4e>(_mm256_shuffle_epi8(backwards, reverse));
            let worths = _mm256_xor_si256(forwards, backwards);
            found = _mm256_or_si256(found, _mm256_cmpeq_epi16(worths, wanted));
        }
        if _mm256_movemask_epi8(found) != 0 {
            return true;
        }
    }
    portable::has_pair(small_rest, large_rest, worth)
}
