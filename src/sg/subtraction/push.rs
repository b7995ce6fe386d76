//! For dense sets: each pile marks, in the bitset of its value, all the piles that can reach it,
//! by one shifted copy of the set. The bitsets span a short stretch of piles, so they stay cached.

use crate::sg::vector::{Cpu, Value};

const STRETCH: usize = 2048;
const STRETCH_BYTES: usize = STRETCH / 8;

#[derive(Default)]
pub struct Pusher {
    /// Copy c has the bit `STRETCH + take - c` for each take, so any shift starts at a whole byte.
    copies: [Vec<u8>; 8],
    copied: usize,
}

impl Pusher {
    pub fn cycles_per_pile(takes: &[u64], largest: usize) -> usize {
        let span = takes.last().map_or(0, |&take| take as usize);
        40 + span / 128 + largest / 2
    }

    pub fn bytes(&self) -> u64 {
        8 * self.copies[0].len() as u64
    }

    /// Extends `values` by one stretch, or to `end` if that is nearer.
    pub fn extend<T: Value>(&mut self, cpu: Cpu, values: &mut Vec<T>, takes: &[u64], end: usize) {
        let span = takes.last().map_or(0, |&take| take as usize);
        for (shift, copy) in self.copies.iter_mut().enumerate() {
            copy.resize(copy.len().max(span / 8 + 2 * STRETCH_BYTES + 1), 0);
            for &take in takes.iter().skip(self.copied) {
                let bit = STRETCH + take as usize - shift;
                copy[bit / 8] |= 1 << (bit % 8);
            }
        }
        self.copied = self.copied.max(takes.len());
        let start = values.len();
        let mut reach: Vec<[u8; STRETCH_BYTES]> = Vec::new();
        let mut full = 0;
        cpu.run(
            #[inline(always)]
            || {
                for pile in start.saturating_sub(span)..end.min(start + STRETCH) {
                    if let Some(lane) = pile.checked_sub(start) {
                        values.push(T::of(mex(&reach, lane, &mut full)));
                    }
                    let value = values[pile].index();
                    if value >= reach.len() {
                        reach.resize(value + 1, [0; STRETCH_BYTES]);
                    }
                    let bit = STRETCH + start - pile;
                    let marks = &self.copies[bit % 8][bit / 8..][..STRETCH_BYTES];
                    // A copy, so that the compiler sees that the two cannot overlap.
                    let mut row = reach[value];
                    for (byte, mark) in row.iter_mut().zip(marks) {
                        *byte |= mark;
                    }
                    reach[value] = row;
                }
            },
        );
    }
}

/// The first row that has not marked `lane`. `full` counts the rows known to have marked all the
/// rest of the lane's word, which keeps large values cheap.
#[inline(always)]
fn mex(reach: &[[u8; STRETCH_BYTES]], lane: usize, full: &mut usize) -> usize {
    if lane.is_multiple_of(64) {
        *full = 0;
    }
    let open = |row: &[u8; STRETCH_BYTES]| {
        !u64::from_le_bytes(row.as_chunks().0[lane / 64]) >> (lane % 64)
    };
    *full += reach[*full..]
        .iter()
        .take_while(|row| open(row) == 0)
        .count();
    *full
        + reach[*full..]
            .iter()
            .take_while(|row| open(row) & 1 == 0)
            .count()
}
