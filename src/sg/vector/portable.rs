//! The inner loops in safe Rust, for every processor.

use super::{BLOCK, Probe, TILE_WORDS, Tile, Value};

pub fn options_of_block<T: Value>(values: &[T], probes: &[Probe], words: &mut [[u64; BLOCK]]) {
    words.fill([0; BLOCK]);
    for probe in probes {
        let reached = &values[values.len() - probe.back..][..BLOCK];
        for (lane, value) in reached.iter().enumerate() {
            let worth = value.index() ^ probe.xor as usize;
            if let Some(word) = words.get_mut(worth / 64) {
                word[lane] |= 1 << (worth % 64);
            }
        }
    }
}

#[inline]
pub fn has_pair(small: &[u16], large: &[u16], worth: u16) -> bool {
    // No early exit within a chunk, so that the compiler can use the baseline's vectors.
    small
        .chunks(64)
        .zip(large.rchunks(64))
        .any(|(small, large)| {
            let pairs = small.iter().zip(large.iter().rev());
            pairs.fold(false, |found, (a, b)| found | (a ^ b == worth))
        })
}

#[inline]
pub fn add_shifted(tile: &mut Tile, words: &[u64; TILE_WORDS + 1], shift: usize) {
    for (index, word) in tile.iter_mut().enumerate() {
        *word |= words[index] >> shift | words[index + 1] << 1 << (63 - shift);
    }
}
