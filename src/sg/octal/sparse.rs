//! Sparse space: a split has a common value only if exactly one part is rare, so trying the rare
//! piles as parts finds every common option. This is exact for any mask; a good one makes it fast.

use super::census::{Census, Mask};
use crate::sg::vector::{BLOCK, Cpu, Probe};

/// About the cycles that one rare pile costs for each pile and word of values.
const CYCLES_PER_RARE_WORD: f64 = 0.25;

#[derive(Default)]
pub struct Sparse {
    /// `None` while no mask is good enough to beat searching every split.
    mask: Option<Mask>,
    /// In increasing order.
    rare: Vec<Probe>,
    /// For even and odd sizes, the values for which `mark` misses no split.
    exact: [Vec<u64>; 2],
    bound: usize,
    /// What the rare piles in `far` give for the current block of sizes.
    block: Vec<[u64; BLOCK]>,
    far: std::ops::Range<usize>,
}

impl Sparse {
    /// Chooses the mask anew, for splits after each of `takes`.
    pub fn review(&mut self, values: &[u16], census: &Census, takes: &[usize]) {
        let one_parity = takes.iter().all(|take| take % 2 == takes[0] % 2);
        let (mask, rare) = census.best_mask(one_parity);
        let search_cycles = (values.len() * takes.len()) as f64 / 16.0;
        let bound = worthwhile_bound(census, rare, search_cycles);
        let marking_cycles = rare * CYCLES_PER_RARE_WORD * bound as f64 / 64.0;
        let pays = marking_cycles < 2.0 * search_cycles + 100.0 && !takes.is_empty();
        let mask = pays.then_some(mask);
        if mask != self.mask {
            self.mask = mask;
            self.rare.clear();
            for (pile, &value) in values.iter().enumerate().skip(1) {
                self.note(pile, value);
            }
        }
        self.bound = if pays { bound } else { 0 };
        self.block = vec![[0; BLOCK]; self.bound.div_ceil(64)];
        for (size, exact) in self.exact.iter_mut().enumerate() {
            *exact = vec![0; self.block.len()];
            for value in 0..self.bound {
                let is_common = mask.is_some_and(|mask| mask.is_common(size + takes[0], value));
                exact[value / 64] |= u64::from(is_common) << (value % 64);
            }
        }
    }

    #[inline]
    pub fn note(&mut self, pile: usize, value: u16) {
        if self
            .mask
            .is_some_and(|mask| !mask.is_common(pile, value.into()))
        {
            let (back, xor) = (pile, value.into());
            self.rare.push(Probe { back, xor });
        }
    }

    #[inline]
    pub fn is_exact(&self, size: usize, value: usize) -> bool {
        let word = self.exact[size % 2].get(value / 64);
        word.is_some_and(|word| word >> (value % 64) & 1 == 1)
    }

    /// Gets ready for the block of sizes that follows `values`.
    #[inline]
    pub fn start_block(&mut self, cpu: Cpu, values: &[u16]) {
        let below = |bound: usize| self.rare.partition_point(|rare| rare.back < bound);
        self.far = below(BLOCK.min(values.len()))..below(values.len());
        let far = &self.rare[self.far.clone()];
        cpu.options_of_block(values, far, self.bound, &mut self.block);
    }

    /// Adds to `set` the splits with a rare part of the size that follows `values`, which stands
    /// at `lane` of its block.
    #[inline(always)]
    pub fn mark(&self, values: &[u16], lane: usize, set: &mut [u64]) {
        let size = values.len();
        let worth = |rare: &Probe| usize::from(values[size - rare.back]) ^ rare.xor as usize;
        // Kept in registers, since marks in memory would wait for one another.
        let mut low = 0u128;
        let mut mark = |rare: &Probe| match worth(rare) {
            value @ 0..128 => low |= 1 << value,
            value if value < self.bound => set[value / 64] |= 1 << (value % 64),
            _ => {}
        };
        self.rare[..self.far.start].iter().for_each(&mut mark);
        let newer = self.rare[self.far.end..].iter();
        newer.take_while(|rare| rare.back < size).for_each(mark);
        for (word, far) in set.iter_mut().zip(&self.block) {
            *word |= far[lane] | low as u64;
            low >>= 64;
        }
    }
}

/// Values from this bound on are so seldom reached that searching beats marking them.
fn worthwhile_bound(census: &Census, rare: f64, search_cycles: f64) -> usize {
    let (shares, marking_cycles) = (census.shares(), rare * CYCLES_PER_RARE_WORD / 2.0);
    let share_from = |bound: usize| shares.iter().skip(bound).sum::<f64>();
    let mut bound = 32;
    while 4.0 * share_from(bound) * search_cycles > marking_cycles {
        bound += 32;
    }
    bound
}
