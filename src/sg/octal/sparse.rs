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
    /// The rare piles that serve the whole of the current block of sizes at once.
    far: std::ops::Range<usize>,
}

impl Sparse {
    /// Chooses the mask anew, for splits after each of `takes`.
    pub fn review(&mut self, values: &[u16], census: &Census, takes: &[usize], words: usize) {
        let one_parity = takes.iter().all(|take| take % 2 == takes[0] % 2);
        let (mask, rare) = census.best_mask(one_parity);
        let search_cycles = (values.len() * takes.len()) as f64 / 16.0;
        let bound = worthwhile_bound(census, rare, search_cycles).min(64 * words);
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
        for (size, exact) in self.exact.iter_mut().enumerate() {
            *exact = vec![0; self.bound.div_ceil(64)];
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

    /// Sets `sets` to the splits with a far rare part, for the block of sizes that follows `values`.
    #[inline]
    pub fn start_block(&mut self, cpu: Cpu, values: &[u16], sets: &mut [[u64; BLOCK]]) {
        let below = |bound: usize| self.rare.partition_point(|rare| rare.back < bound);
        self.far = match values.len() {
            ..BLOCK => 0..0,
            len => below(BLOCK)..below(len),
        };
        cpu.options_of_block(values, &self.rare[self.far.clone()], self.bound, sets);
        sets[self.bound.div_ceil(64)..].fill([0; BLOCK]);
    }

    /// Adds the splits with any other rare part, for the size that follows `values`.
    #[inline(always)]
    pub fn finish_size(&self, values: &[u16], lane: usize, sets: &mut [[u64; BLOCK]]) {
        let size = values.len();
        let worth = |rare: &Probe| usize::from(values[size - rare.back]) ^ rare.xor as usize;
        let mut mark = |value: usize| {
            if let Some(word) = sets.get_mut(value / 64) {
                word[lane] |= 1 << (value % 64);
            }
        };
        // Small values are gathered in a register, since marks in memory wait for one another.
        let mut small = [0; 4];
        for rare in &self.rare[..self.far.start] {
            match SINGLETONS.get(worth(rare)) {
                Some(set) => (0..4).for_each(|word| small[word] |= set[word]),
                None => mark(worth(rare)),
            }
        }
        for rare in &self.rare[self.far.end..] {
            if rare.back < size {
                mark(worth(rare));
            }
        }
        for (word, small) in sets.iter_mut().zip(small) {
            word[lane] |= small;
        }
    }
}

static SINGLETONS: [[u64; 4]; 256] = {
    let (mut sets, mut value) = ([[0; 4]; 256], 0);
    while value < 256 {
        sets[value][value / 64] = 1 << (value % 64);
        value += 1;
    }
    sets
};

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
