//! The values of one position's options, and their mex. While every value is below 64 they are the
//! bits of a word. After that they are stamps in an array, which is cleared once in 255 positions.

use super::table::{Line, UNKNOWN};

pub struct Marks {
    bits: u64,
    /// Empty, or a power of two longer than any value so far, and so than any xor of them.
    stamps: Vec<u8>,
    stamp: u8,
    is_empty: bool,
    /// The `or` of the cells read.
    flags: u32,
    /// What a position with no options is worth.
    terminal: u32,
}

impl Marks {
    pub fn new(terminal: u32) -> Self {
        Self {
            bits: 0,
            stamps: Vec::new(),
            stamp: 0,
            is_empty: true,
            flags: 0,
            terminal,
        }
    }

    #[inline]
    pub fn begin(&mut self) {
        (self.bits, self.flags, self.is_empty) = (0, 0, true);
        if self.stamp == u8::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
    }

    /// Marks one or more options, each given as the xor and the `or` of its parts' cells. Says
    /// whether they were all known.
    #[inline(always)]
    pub fn mark(&mut self, options: impl Iterator<Item = (u32, u32)>) -> bool {
        let flags = if self.stamps.is_empty() {
            let include = |(bits, flags), (xor, or)| (bits | 1u64.wrapping_shl(xor), flags | or);
            let (bits, flags) = options.fold((self.bits, 0), include);
            self.bits = bits;
            flags
        } else {
            let (stamp, mask) = (self.stamp, self.stamps.len() - 1);
            let stamps = &mut self.stamps[..=mask];
            options.fold(0, |flags, (xor, or)| {
                stamps[xor as usize & mask] = stamp;
                flags | or
            })
        };
        self.flags |= flags;
        self.is_empty = false;
        flags & UNKNOWN == 0
    }

    /// Marks a run of `count` options of one part.
    #[inline]
    pub fn line(&mut self, cells: &[u32], line: Line, count: usize) -> bool {
        let span = span(cells, line, count);
        let alone = |&cell: &u32| (cell, cell);
        match line.step.unsigned_abs() as usize {
            0 | 1 => self.mark(span.iter().map(alone)),
            stride => self.mark(span.iter().step_by(stride).map(alone)),
        }
    }

    /// Marks a run of `count` options of two parts.
    #[inline]
    pub fn lines(&mut self, cells: &[u32], [a, b]: [Line; 2], count: usize) -> bool {
        let together = |(&a, &b): (&u32, &u32)| (a ^ b, a | b);
        if a.step.abs() == 1 && b.step == -a.step {
            let (a, b) = (span(cells, a, count), span(cells, b, count));
            return self.mark(a.iter().zip(b.iter().rev()).map(together));
        }
        let cell = |line: Line, index: usize| {
            &cells[(line.start as isize + line.step as isize * index as isize) as usize]
        };
        self.mark((0..count).map(|index| together((cell(a, index), cell(b, index)))))
    }

    /// The position's value, if all its options were known.
    #[inline]
    pub fn finish(&mut self) -> Option<u32> {
        if self.flags & UNKNOWN != 0 {
            return None;
        }
        let value = match (self.is_empty, self.stamps.is_empty()) {
            (true, _) => return Some(self.terminal),
            (false, true) => self.bits.trailing_ones() as usize,
            (false, false) => self.first_unstamped(),
        };
        if value >= self.stamps.len().max(64) {
            self.stamps.resize(2 * value, 0);
        }
        Some(value as u32)
    }

    fn first_unstamped(&self) -> usize {
        let stamped = u64::from_ne_bytes([self.stamp; 8]);
        let (words, _) = self.stamps.as_chunks::<8>();
        let differences = words.iter().map(|word| u64::from_le_bytes(*word) ^ stamped);
        let first = differences.enumerate().find(|&(_, bits)| bits != 0);
        first.map_or(self.stamps.len(), |(index, bits)| {
            8 * index + bits.trailing_zeros() as usize / 8
        })
    }
}

/// The cells from one end of a line to the other.
#[inline]
fn span(cells: &[u32], line: Line, count: usize) -> &[u32] {
    let start = line.start as isize;
    let end = start + line.step as isize * (count as isize - 1);
    &cells[start.min(end) as usize..=start.max(end) as usize]
}
