//! How often each value has occurred, and what the Walsh-Hadamard transform reads from that.

/// Piles of 1 and more are counted by their key: twice the value, plus a bit of the pile's parity.
#[derive(Clone)]
pub struct Census {
    /// Its length is a power of two.
    by_key: Vec<u64>,
    counted: usize,
    /// What is added to a pile before its parity is taken.
    shift: usize,
}

/// A division of piles: common where the key has an odd number of the mask's bits, else rare.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Mask {
    bits: usize,
    shift: usize,
}

impl Mask {
    #[inline]
    pub fn is_common(self, pile: usize, value: usize) -> bool {
        (key(pile + self.shift, value) & self.bits).count_ones() % 2 == 1
    }
}

#[inline]
fn key(shifted_pile: usize, value: usize) -> usize {
    2 * value + shifted_pile % 2
}

impl Census {
    /// With `shift` a take that splits, a split's key is the xor of the keys of its parts.
    pub fn new(shift: usize) -> Self {
        Self {
            by_key: vec![0; 2],
            counted: 1,
            shift,
        }
    }

    pub fn update(&mut self, values: &[u16]) {
        let new = &values[self.counted..];
        let largest = usize::from(new.iter().copied().max().unwrap_or(0));
        let len = 2 * (largest + 1).next_power_of_two();
        self.by_key.resize(len.max(self.by_key.len()), 0);
        for (pile, &value) in (self.counted..).zip(new) {
            self.by_key[key(pile + self.shift, value.into())] += 1;
        }
        self.counted = values.len();
    }

    /// The share of piles that has each value. The length is a power of two.
    pub fn shares(&self) -> Vec<f64> {
        let share = |counts: &[u64]| (counts[0] + counts[1]) as f64 / self.counted as f64;
        self.by_key.chunks(2).map(share).collect()
    }

    pub fn largest(&self) -> usize {
        self.by_key
            .iter()
            .rposition(|&count| count > 0)
            .unwrap_or(0)
            / 2
    }

    /// The mask that leaves the fewest piles rare, and how many.
    pub fn best_mask(&self, may_use_parity: bool) -> (Mask, f64) {
        let excess_of_rare = transform(self.by_key.iter().map(|&count| count as f64).collect());
        let masks = (0..self.by_key.len()).step_by(if may_use_parity { 1 } else { 2 });
        let best = masks.min_by(|&a, &b| excess_of_rare[a].total_cmp(&excess_of_rare[b]));
        let (bits, shift) = (best.unwrap_or(0), self.shift);
        let rare = (excess_of_rare[0] + excess_of_rare[bits]) / 2.0;
        (Mask { bits, shift }, rare)
    }

    /// For each value, the chance that two piles picked at random have it as their xor.
    pub fn split_shares(&self) -> Vec<f64> {
        let spectrum = transform(self.shares());
        let len = spectrum.len() as f64;
        transform(spectrum.iter().map(|term| term * term / len).collect())
    }
}

fn transform(mut terms: Vec<f64>) -> Vec<f64> {
    for level in 0..terms.len().trailing_zeros() {
        for run in terms.chunks_mut(2 << level) {
            let (low, high) = run.split_at_mut(1 << level);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (*a + *b, *a - *b);
            }
        }
    }
    terms
}
