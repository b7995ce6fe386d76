//! Shows cheaply that most values are options, for a whole tile of pile sizes at once.
//!
//! Each frequent value v has a row with a bit for every pile worth v. If pile a is worth w xor v,
//! that row shifted by a marks sizes that have a split worth w. A few dozen such shifts cover
//! nearly a whole tile, where a walk would try thousands of splits for each size. Nothing depends
//! on covering it all: the engine searches for whatever is left out.

use std::ops::Range;

use super::census::Census;
use super::sparse::Sparse;
use crate::sg::vector::{BLOCK, Cpu, TILE, TILE_WORDS, Tile};

/// A table has this many rows, or as many more as fit in `ROW_BITS` while it is small.
pub const ROWS: usize = 16;
const ROW_BITS: usize = 1 << 26;
const ANCHORS_PER_VALUE: usize = 256;
/// Shifts between two counts of what is still open.
const BATCH: usize = 16;
const CYCLES_PER_SHIFT: f32 = 10.0;
/// How many cycles may pass without repaying themselves before a value is left to the engine. The
/// dearer its search, the further up this range.
const PATIENCE: Range<f32> = 400.0..2000.0;

/// For each size of a run of tiles, values that some split of it is worth.
#[derive(Default)]
pub struct Witnessed {
    words: usize,
    /// By block of sizes, then by word of values.
    blocks: Vec<[u64; BLOCK]>,
}

impl Witnessed {
    pub fn len(&self) -> usize {
        self.blocks.len().checked_div(self.words).unwrap_or(0) * BLOCK
    }

    pub fn block(&self, index: usize) -> &[[u64; BLOCK]] {
        &self.blocks[index * self.words..][..self.words]
    }
}

/// A value worth looking for.
struct Target {
    value: usize,
    /// The cycles that the engine is expected to lose on each size left open.
    price: f32,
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
    row_of: Vec<usize>,
    rows: Vec<Vec<u64>>,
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
        frequent.retain(|&value| shares[value] > 0.0);
        frequent.truncate(ROWS.max(ROW_BITS / len));
        let mut row_of = vec![frequent.len(); shares.len().max(64 * words)];
        for (row, &value) in frequent.iter().enumerate() {
            row_of[value] = row;
        }
        let mut larger = 1.0;
        let splits = census.split_shares().into_iter().take(census.largest());
        let targets = splits.enumerate().map(|(value, share)| {
            larger -= shares[value];
            let search_cycles = 60.0 + 0.25 / share.max(2.0 / len as f64);
            Target {
                value,
                price: (larger * search_cycles) as f32,
                wanted: [0, 1].map(|size| !sparse.is_exact(size, value)),
            }
        });
        Self {
            cpu,
            words,
            targets: targets
                .filter(|target| target.wanted.contains(&true))
                .collect(),
            rows: vec![Vec::new(); frequent.len() + 1],
            frequent,
            anchors: vec![Vec::new(); row_of.len().next_power_of_two()],
            row_of,
            first_anchor: lead,
            absorbed: 0,
        }
    }

    pub fn target_count(&self) -> usize {
        self.targets.len()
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
            self.rows[row][pile / 64] |= 1 << (pile % 64);
            let anchors = &mut self.anchors[usize::from(value)];
            if anchors.len() < ANCHORS_PER_VALUE && pile >= self.first_anchor {
                anchors.push(pile);
            }
        }
        self.absorbed = end;
    }

    pub fn find(&self, first_size: usize, tiles: usize) -> Witnessed {
        let words = self.words;
        let mut blocks = Vec::with_capacity(tiles * TILE / BLOCK * words);
        let mut squares = vec![[[0; TILE_WORDS]; 64]; words];
        self.cpu.run(
            #[inline(always)]
            || {
                for tile in 0..tiles {
                    let by_value = squares.as_flattened_mut();
                    by_value.fill([0; TILE_WORDS]);
                    for target in &self.targets {
                        by_value[target.value] = self.cover(first_size + tile * TILE, target);
                    }
                    for square in &mut squares {
                        transpose(square);
                    }
                    for size in (0..TILE).step_by(BLOCK) {
                        for square in &squares {
                            let mut block = [0; BLOCK];
                            for (set, sets) in block.iter_mut().zip(&square[size % 64..]) {
                                *set = sets[size / 64];
                            }
                            blocks.push(block);
                        }
                    }
                }
            },
        );
        Witnessed { words, blocks }
    }

    /// Stays with a row while its shifts save more than they cost, and goes on to further rows
    /// until its patience runs out.
    #[inline(always)]
    fn cover(&self, first_size: usize, target: &Target) -> Tile {
        const EVEN_BITS: u64 = u64::MAX / 3;
        let lanes = |offset: usize| {
            u64::from(target.wanted[(first_size + offset) % 2]) * (EVEN_BITS << offset)
        };
        let wanted = lanes(0) | lanes(1);
        let mut open = wanted.count_ones() * TILE_WORDS as u32;
        let mut covered = [0; TILE_WORDS];
        let full_patience = (3.0 * target.price).clamp(PATIENCE.start, PATIENCE.end);
        let (mut patience, mut shifts) = (full_patience, 0);
        for (row, value) in self.rows.iter().zip(&self.frequent) {
            for &anchor in &self.anchors[target.value ^ value] {
                let start = first_size.wrapping_sub(anchor);
                if let Some(words) = row.get(start / 64..).and_then(|rest| rest.first_chunk()) {
                    self.cpu.add_shifted(&mut covered, words, start % 64);
                }
                shifts += 1;
                if shifts % BATCH != 0 {
                    continue;
                }
                let before = std::mem::take(&mut open);
                for word in covered {
                    open += (wanted & !word).count_ones();
                }
                let cost = BATCH as f32 * CYCLES_PER_SHIFT;
                let profit = (before - open) as f32 * target.price - cost;
                patience = full_patience.min(patience + profit);
                if patience < 0.0 || open as f32 * target.price < 2.0 * cost {
                    return covered;
                }
                if profit < 0.0 {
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
