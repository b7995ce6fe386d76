//! Shows cheaply that most values are options, for a whole tile of pile sizes at once.
//!
//! Each frequent value v has a row with a bit for every pile worth v. If pile a is worth w xor v,
//! that row shifted by a marks sizes that have a split worth w. A few dozen such shifts cover
//! nearly a whole tile, where a walk would try thousands of splits for each size. Nothing depends
//! on covering it all: the engine searches for whatever is left out.

use super::census::Census;
use super::sparse::Sparse;
use crate::sg::vector::Cpu;

const TILE_WORDS: usize = 16;
/// How many consecutive sizes are served at once.
pub const TILE: usize = 64 * TILE_WORDS;
pub const ROWS: usize = 16;
const ANCHORS_PER_VALUE: usize = 256;
/// Shifts between two counts of what is still open, and about the cycles that they cost.
const BATCH: usize = 8;
const BATCH_CYCLES: f64 = 90.0;

type Tile = [u64; TILE_WORDS];

/// For each size of a run of tiles, values that some split of it is worth.
#[derive(Default)]
pub struct Witnessed {
    words: usize,
    /// By tile, word of values, and size modulo 64.
    sets: Vec<Tile>,
}

impl Witnessed {
    pub fn len(&self) -> usize {
        self.sets.len().checked_div(self.words).unwrap_or(0) * TILE_WORDS
    }

    #[inline]
    pub fn word(&self, size: usize, word: usize) -> u64 {
        self.sets[(size / TILE * self.words + word) * 64 + size % 64][size % TILE / 64]
    }
}

/// A value worth looking for.
struct Target {
    value: usize,
    /// The cycles that the engine is expected to lose on each size left open.
    price: f64,
    /// Whether it is wanted for even and for odd sizes.
    wanted: [bool; 2],
}

pub struct Witnesses {
    cpu: Cpu,
    words: usize,
    targets: Vec<Target>,
    /// The values that have rows, most frequent first.
    frequent: Vec<usize>,
    /// The last row takes all other values, and is never read.
    row_of: Vec<u8>,
    rows: [Vec<u64>; ROWS + 1],
    /// For each value, its first piles from `first_anchor` on.
    anchors: Vec<Vec<usize>>,
    first_anchor: usize,
    absorbed: usize,
}

impl Witnesses {
    /// Sizes will be asked for up to `lead` beyond the values absorbed. `len` values are known.
    pub fn new(
        cpu: Cpu,
        census: &Census,
        sparse: &Sparse,
        words: usize,
        lead: usize,
        len: usize,
    ) -> Self {
        let shares = census.shares();
        let mut frequent: Vec<usize> = (0..=census.largest()).collect();
        frequent.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
        frequent.truncate(ROWS);
        let mut row_of = vec![ROWS as u8; shares.len().max(64 * words)];
        for (row, &value) in frequent.iter().enumerate() {
            row_of[value] = row as u8;
        }
        let mut larger = 1.0;
        let splits = census.split_shares().into_iter().take(census.largest());
        let targets = splits.enumerate().map(|(value, share)| {
            larger -= shares[value];
            let search_cycles = 60.0 + 0.1 / share.max(2.0 / len as f64);
            Target {
                value,
                price: larger * search_cycles,
                wanted: [0, 1].map(|size| !sparse.is_exact(size, value)),
            }
        });
        Self {
            cpu,
            words,
            targets: targets
                .filter(|target| target.wanted.contains(&true))
                .collect(),
            frequent,
            anchors: vec![Vec::new(); row_of.len().next_power_of_two()],
            row_of,
            rows: Default::default(),
            first_anchor: lead,
            absorbed: 0,
        }
    }

    /// Takes in the next values, which are all below 64 times the number of words.
    pub fn absorb(&mut self, values: &[u16]) {
        let end = self.absorbed + values.len();
        for row in &mut self.rows {
            row.resize(end / 64 + TILE_WORDS + 2, 0);
        }
        // No part is empty, so pile 0 stays out.
        let piles = (self.absorbed..).zip(values);
        for (pile, &value) in piles.skip(usize::from(self.absorbed == 0)) {
            let row = self.row_of[usize::from(value)];
            self.rows[usize::from(row)][pile / 64] |= 1 << (pile % 64);
            let anchors = &mut self.anchors[usize::from(value)];
            if anchors.len() < ANCHORS_PER_VALUE && pile >= self.first_anchor {
                anchors.push(pile);
            }
        }
        self.absorbed = end;
    }

    pub fn find(&self, first_size: usize, tiles: usize) -> Witnessed {
        let words = self.words;
        let mut sets = vec![[0; TILE_WORDS]; tiles * words * 64];
        self.cpu.run(
            #[inline(always)]
            || {
                for (tile, sets) in sets.chunks_mut(words * 64).enumerate() {
                    for target in &self.targets {
                        sets[target.value] = self.cover(first_size + tile * TILE, target);
                    }
                    for square in sets.as_chunks_mut().0 {
                        transpose(square);
                    }
                }
            },
        );
        Witnessed { words, sets }
    }

    /// Stays with a row for as long as its shifts save more than they cost.
    #[inline(always)]
    fn cover(&self, first_size: usize, target: &Target) -> Tile {
        const EVEN_BITS: u64 = u64::MAX / 3;
        let lanes = |offset: usize| {
            u64::from(target.wanted[(first_size + offset) % 2]) * (EVEN_BITS << offset)
        };
        let wanted = lanes(0) | lanes(1);
        let break_even = (BATCH_CYCLES / target.price) as u32;
        let mut open = wanted.count_ones() * TILE_WORDS as u32;
        let mut covered = [0; TILE_WORDS];
        for (row, value) in self.rows.iter().zip(&self.frequent) {
            for batch in self.anchors[target.value ^ value].chunks(BATCH) {
                if open <= break_even {
                    return covered;
                }
                for &anchor in batch {
                    let start = first_size.wrapping_sub(anchor);
                    if let Some(bits) = row.get(start / 64..start / 64 + TILE_WORDS + 1) {
                        let shift = start % 64;
                        for word in 0..TILE_WORDS {
                            covered[word] |=
                                bits[word] >> shift | bits[word + 1] << 1 << (63 - shift);
                        }
                    }
                }
                let before = open;
                open = covered
                    .iter()
                    .map(|word| (wanted & !word).count_ones())
                    .sum();
                if before - open <= break_even {
                    break;
                }
            }
        }
        covered
    }
}

/// Transposes the 64 by 64 bits at each place of the tiles, by swapping ever smaller quarters.
#[inline(always)]
fn transpose(square: &mut [Tile; 64]) {
    for width in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << width) + 1);
        for run in square.chunks_exact_mut(2 * width) {
            let (upper, lower) = run.split_at_mut(width);
            for (a, b) in upper
                .as_flattened_mut()
                .iter_mut()
                .zip(lower.as_flattened_mut())
            {
                let difference = (*a >> width ^ *b) & low_halves;
                *a ^= difference << width;
                *b ^= difference;
            }
        }
    }
}
