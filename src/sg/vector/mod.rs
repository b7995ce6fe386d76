//! The engines' inner loops, in AVX2 where the processor has it and in plain Rust elsewhere.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

/// How many consecutive piles `options_of_block` serves.
pub const BLOCK: usize = 32;

/// A bit for each of a run of consecutive piles.
pub type Tile = [u64; TILE_WORDS];
pub const TILE_WORDS: usize = 16;
pub const TILE: usize = 64 * TILE_WORDS;

/// A move that every pile of a block has: to the value `back` piles earlier, xor `xor`.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub back: usize,
    pub xor: u32,
}

/// The types that tables keep values in.
pub trait Value: Copy + PartialEq + Into<u32> + Into<u64> {
    /// `value` must fit.
    fn of(value: usize) -> Self;

    #[inline]
    fn index(self) -> usize {
        Into::<u32>::into(self) as usize
    }
}

impl Value for u8 {
    fn of(value: usize) -> Self {
        value as Self
    }
}

impl Value for u16 {
    fn of(value: usize) -> Self {
        value as Self
    }
}

impl Value for u32 {
    fn of(value: usize) -> Self {
        value as Self
    }
}

#[derive(Clone, Copy)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Cpu {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Runs `work`, compiled for this processor as far as it is inlined.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
        }
    }

    /// For each of the piles that follow `values`, the set of values that `probes` reach, 64 to a
    /// word, as far as `bound`. Each probe goes back at least a block.
    #[inline]
    pub fn options_of_block<T: Value>(
        self,
        values: &[T],
        probes: &[Probe],
        bound: usize,
        words: &mut [[u64; BLOCK]],
    ) {
        let words = &mut words[..bound.div_ceil(64)];
        match self {
            Self::Portable => portable::options_of_block(values, probes, words),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.options_of_block(values, probes, bound, words),
        }
    }

    /// Adds to `tile` the bits of `words` from bit `shift` on, which is below 64.
    #[inline(always)]
    pub fn add_shifted(self, tile: &mut Tile, words: &[u64; TILE_WORDS + 1], shift: usize) {
        match self {
            Self::Portable => portable::add_shifted(tile, words, shift),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.add_shifted(tile, words, shift),
        }
    }

    /// Whether some value of `small`, xor the one as far from the end of `large`, is `worth`.
    #[inline]
    pub fn has_pair(self, small: &[u16], large: &[u16], worth: u16) -> bool {
        match self {
            Self::Portable => portable::has_pair(small, large, worth),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.has_pair(small, large, worth),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    fn blocks_agree<T: Value>(bound: u64) {
        let mut random = Random::new(bound);
        let mut below = |bound: u64| random.between(0, bound - 1) as usize;
        let values: Vec<T> = (0..300).map(|_| T::of(below(bound))).collect();
        for count in 0..40 {
            let probe = |_| Probe {
                back: BLOCK + below(269),
                xor: below(bound) as u32,
            };
            let probes: Vec<Probe> = (0..count).map(probe).collect();
            let [fast, plain] = [Cpu::detect(), Cpu::Portable].map(|cpu| {
                let mut words = [[0; BLOCK]; 16];
                cpu.options_of_block(&values, &probes, bound as usize, &mut words);
                words
            });
            assert_eq!(fast, plain);
        }
    }

    #[test]
    fn blocks_match_the_portable_twin_at_every_width() {
        blocks_agree::<u8>(32);
        blocks_agree::<u8>(256);
        blocks_agree::<u16>(1024);
        blocks_agree::<u32>(128);
    }

    #[test]
    fn every_shift_matches_the_portable_twin() {
        let mut random = Random::new(4);
        for shift in 0..64 {
            let words = std::array::from_fn(|_| random.bits());
            let mut fast: Tile = std::array::from_fn(|_| random.bits());
            let mut plain = fast;
            Cpu::detect().add_shifted(&mut fast, &words, shift);
            Cpu::Portable.add_shifted(&mut plain, &words, shift);
            assert_eq!(fast, plain);
        }
    }

    #[test]
    fn a_lone_pair_is_found_wherever_it_stands() {
        for cpu in [Cpu::detect(), Cpu::Portable] {
            for len in 0..150 {
                let small: Vec<u16> = (0..len).collect();
                let mut large: Vec<u16> = (0..len).rev().collect();
                assert!(!cpu.has_pair(&small, &large, 0x301));
                for place in 0..large.len() {
                    large[place] ^= 0x301;
                    assert!(cpu.has_pair(&small, &large, 0x301));
                    large[place] ^= 0x301;
                }
            }
        }
    }
}
