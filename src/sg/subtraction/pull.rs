//! Each pile looks back along its takes. Takes of a block or more serve a whole block of piles at
//! once, with vectors; only the shorter ones wait for the pile before.

use super::usable;
use crate::sg::Mex;
use crate::sg::vector::{BLOCK, Cpu, Probe, Value};

pub fn cycles_per_pile(takes: &[u64], largest: usize) -> usize {
    8 + takes.len() * (largest / 32 + 1) / 8
}

/// Extends `values`, of which none exceeds `largest`, towards `end` by whole blocks. It stops
/// early once a value outgrows the sets it has chosen.
pub fn extend<T: Value>(cpu: Cpu, values: &mut Vec<T>, takes: &[u64], largest: usize, end: usize) {
    let probe = |&take| Probe {
        back: take as usize,
        xor: 0,
    };
    let probes: Vec<Probe> = takes.iter().map(probe).collect();
    let short = usable(takes, BLOCK as u64 - 1).len();
    let bound = (largest + 1).next_multiple_of(32);
    let mut words = vec![[0; BLOCK]; bound.div_ceil(64)];
    let mut long = usable(takes, values.len() as u64).len();
    cpu.run(
        #[inline(always)]
        || {
            while values.len() < end {
                let start = values.len();
                cpu.options_of_block(values, &probes[short..long], bound, &mut words);
                // Takes that only the later piles of the block allow.
                while let Some(probe) = probes.get(long).filter(|probe| probe.back <= start + BLOCK)
                {
                    for (lane, value) in (probe.back - start..BLOCK).zip(values.iter()) {
                        words[value.index() / 64][lane] |= 1 << (value.index() % 64);
                    }
                    long += 1;
                }
                if !settle_block(values, &probes[..short], &words, bound) {
                    return one_by_one(values, takes, start + BLOCK);
                }
            }
        },
    );
}

/// Adds the short takes to what `words` holds for each pile. False if a value reaches `bound`.
#[inline(always)]
fn settle_block<T: Value>(
    values: &mut Vec<T>,
    short: &[Probe],
    words: &[[u64; BLOCK]],
    bound: usize,
) -> bool {
    // Each value as a bit, for this block and the one before.
    let mut recent = [0u64; 2 * BLOCK];
    let mut block = [T::of(0); BLOCK];
    let before = &values[values.len() - BLOCK..];
    let bit = |value: usize, index: usize| u64::from(value / 64 == index) << (value % 64);
    for (slot, value) in recent.iter_mut().zip(before) {
        *slot = bit(value.index(), 0);
    }
    for lane in 0..BLOCK {
        let place = |probe: &Probe| (BLOCK + lane - probe.back) % (2 * BLOCK);
        let first = short
            .iter()
            .fold(words[0][lane], |set, probe| set | recent[place(probe)]);
        let mut value = first.trailing_ones() as usize;
        recent[BLOCK + lane] = !first & first.wrapping_add(1);
        for (index, word) in words.iter().enumerate().skip(1) {
            if value < 64 * index {
                break;
            }
            let earlier = |place: usize| {
                if place < BLOCK {
                    before[place]
                } else {
                    block[place - BLOCK]
                }
            };
            let reached = short
                .iter()
                .map(|probe| bit(earlier(place(probe)).index(), index));
            value += reached
                .fold(word[lane], |set, bit| set | bit)
                .trailing_ones() as usize;
        }
        if value >= bound {
            return false;
        }
        block[lane] = T::of(value);
    }
    values.extend_from_slice(&block);
    true
}

pub fn one_by_one<T: Value>(values: &mut Vec<T>, takes: &[u64], end: usize) {
    let mut mex = Mex::default();
    for pile in values.len()..end {
        let takes = usable(takes, pile as u64).iter();
        let value = mex.of(takes.map(|&take| values[pile - take as usize].index()));
        values.push(T::of(value));
    }
}
