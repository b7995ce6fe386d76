//! Wider vectors for the loops over columns, on processors that have them.

#![allow(unsafe_code)]

use super::column::BLOCK;
use crate::rules::solver::table::{Line, UNKNOWN};

/// So many cells of a line are taken side by side.
pub const LANES: usize = 16;

/// Runs `work`, which must be inlined here to gain anything, compiled for the best vectors.
#[inline(always)]
pub fn run<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_present() {
        // SAFETY: the processor has the features that `avx2::run` is compiled for.
        return unsafe { avx2::run(work) };
    }
    work()
}

/// The same, for one simple loop, which gains from the widest vectors of all.
#[inline(always)]
pub fn run_widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if avx512::is_present() {
        // SAFETY: the processor has the features that `avx512::run` is compiled for.
        return unsafe { avx512::run(work) };
    }
    run(work)
}

/// The xor of the lines' cells at each index below `lanes`, which is unknown if any of them is. The
/// other lanes hold anything.
#[inline(always)]
pub fn add_lines(
    table: &[u32],
    lines: impl Iterator<Item = Line> + Clone,
    lanes: usize,
) -> [u32; LANES] {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_present()
        // SAFETY: the processor has the features that `avx2::add_lines` is compiled for.
        && let Some(sums) = unsafe { avx2::add_lines(table, lines.clone()) }
    {
        return sums;
    }
    add_lines_portably(table, lines, lanes)
}

#[inline(never)]
fn add_lines_portably(
    table: &[u32],
    lines: impl Iterator<Item = Line>,
    lanes: usize,
) -> [u32; LANES] {
    let mut sums = [0; LANES];
    for line in lines {
        for (index, sum) in sums[..lanes].iter_mut().enumerate() {
            *sum = (*sum ^ table[line.cell(index)]) | (*sum & UNKNOWN);
        }
    }
    sums
}

/// Writes the `values` whose `keep` is not 0 to the front of `kept`, and counts them.
pub fn compress(values: &[i64], keep: &[i64], kept: &mut [i64; BLOCK]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_present() {
        // SAFETY: the processor has the features that `avx2::compress` is compiled for.
        return unsafe { avx2::compress(values, keep, kept) };
    }
    compress_portably(values, keep, kept, 0)
}

/// Goes on after the `length` values that `kept` has already.
#[inline]
fn compress_portably(
    values: &[i64],
    keep: &[i64],
    kept: &mut [i64; BLOCK],
    mut length: usize,
) -> usize {
    for (&value, &keep) in values.iter().zip(keep) {
        kept[length % BLOCK] = value;
        length += usize::from(keep != 0);
    }
    length
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::sync::LazyLock;

    #[inline]
    pub fn is_present() -> bool {
        static PRESENT: LazyLock<bool> = LazyLock::new(|| {
            super::avx2::is_present()
                && is_x86_feature_detected!("avx512f")
                && is_x86_feature_detected!("avx512dq")
                && is_x86_feature_detected!("avx512vl")
        });
        *PRESENT
    }

    #[target_feature(enable = "avx512f,avx512dq,avx512vl,bmi1,bmi2,popcnt")]
    pub fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;
    use std::sync::LazyLock;

    use super::{BLOCK, LANES, Line, UNKNOWN};

    #[inline]
    pub fn is_present() -> bool {
        static PRESENT: LazyLock<bool> = LazyLock::new(|| {
            is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt")
        });
        *PRESENT
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    /// `None` for a line with a long step, or too near an end of the table.
    #[inline]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn add_lines(table: &[u32], lines: impl Iterator<Item = Line>) -> Option<[u32; LANES]> {
        // SAFETY: both types are 64 bytes, and any bits make a value of either.
        let vectors =
            |cells: &[u32; LANES]| unsafe { transmute::<[u32; LANES], [__m256i; 2]>(*cells) };
        let reversed =
            |cells| _mm256_permutevar8x32_epi32(cells, _mm256_set_epi32(0, 1, 2, 3, 4, 5, 6, 7));
        let unknown = _mm256_set1_epi32(UNKNOWN as i32);
        let add = |sum, cells| {
            _mm256_or_si256(_mm256_xor_si256(sum, cells), _mm256_and_si256(sum, unknown))
        };
        let mut sums = [_mm256_setzero_si256(); 2];
        for line in lines {
            let start = line.start as usize;
            let cells = if line.step == 1 {
                vectors(table.get(start..start + LANES)?.first_chunk()?)
            } else if line.step == -1 {
                let [low, high] = vectors(table.get(..=start)?.last_chunk()?);
                [reversed(high), reversed(low)]
            } else {
                [_mm256_set1_epi32(*table.get(start).filter(|_| line.step == 0)? as i32); 2]
            };
            sums = [add(sums[0], cells[0]), add(sums[1], cells[1])];
        }
        // SAFETY: as above.
        Some(unsafe { transmute::<[__m256i; 2], [u32; LANES]>(sums) })
    }

    /// For each set of lanes to drop, the halves of the other lanes in order.
    const SHUFFLES: [[i64; 4]; 16] = {
        let mut shuffles = [[0; 4]; 16];
        let mut case = 0;
        while case < 16 * 4 {
            let (dropped, lane) = (case / 4, case as i64 % 4);
            if dropped >> lane & 1 == 0 {
                let place = (!dropped & ((1usize << lane) - 1)).count_ones() as usize;
                shuffles[dropped][place] = (2 * lane) | ((2 * lane + 1) << 32);
            }
            case += 1;
        }
        shuffles
    };

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn compress(values: &[i64], keep: &[i64], kept: &mut [i64; BLOCK]) -> usize {
        // SAFETY: both types are 32 bytes, and any bits make a value of either.
        let vector = |lanes: &[i64; 4]| unsafe { transmute::<[i64; 4], __m256i>(*lanes) };
        let ((fours, rest), (keeps, keep_rest)) = (values.as_chunks::<4>(), keep.as_chunks::<4>());
        let mut length = 0;
        for (four, keep) in fours.iter().zip(keeps) {
            let is_zero = _mm256_cmpeq_epi64(vector(keep), _mm256_setzero_si256());
            let dropped = _mm256_movemask_pd(_mm256_castsi256_pd(is_zero)) as usize % 16;
            let packed = _mm256_permutevar8x32_epi32(vector(four), vector(&SHUFFLES[dropped]));
            // SAFETY: as above.
            let packed = unsafe { transmute::<__m256i, [i64; 4]>(packed) };
            kept[length..][..4].copy_from_slice(&packed);
            length += 4 - dropped.count_ones() as usize;
        }
        super::compress_portably(rest, keep_rest, kept, length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn both_ways_of_adding_lines_agree() {
        let mut random = Random::new(1);
        let mut cell = || *random.pick(&[1, 2, 5, 7, 12, 300, 4096, UNKNOWN]);
        let table = Vec::from_iter((0..80).map(|_| cell()));
        for _ in 0..500 {
            let lanes = random.between(1, LANES as u64) as usize;
            let lines = [(); 3].map(|()| {
                let (step, room) = (*random.pick(&[-1, -1, 0, 1, 1, 2]), lanes as u64 - 1);
                let start = random.between(room, 79 - 2 * room) as u32;
                Line { start, step }
            });
            let fast = add_lines(&table, lines.into_iter(), lanes);
            let plain = add_lines_portably(&table, lines.into_iter(), lanes);
            assert_eq!(fast[..lanes], plain[..lanes]);
        }
    }

    #[test]
    fn both_ways_of_compressing_agree_with_a_filter() {
        let mut random = Random::new(1);
        for length in (0..40).chain([BLOCK - 1, BLOCK, BLOCK, BLOCK]) {
            let share = *random.pick(&[0.0, 0.5, 1.0]);
            let values = Vec::from_iter((0..length).map(|_| random.bits() as i64));
            let keep = Vec::from_iter((0..length).map(|_| i64::from(random.chance(share)) << 40));
            let kept = values.iter().zip(&keep).filter(|(_, keep)| **keep != 0);
            let expected = Vec::from_iter(kept.map(|(value, _)| *value));
            let (mut fast, mut plain) = ([0; BLOCK], [0; BLOCK]);
            let counts = [
                compress(&values, &keep, &mut fast),
                compress_portably(&values, &keep, &mut plain, 0),
            ];
            assert_eq!([&fast[..counts[0]], &plain[..counts[1]]], [&expected; 2]);
        }
    }
}
