//! The values of one position's options, and their mex. While every value is below 64 they are the
//! bits of a word. After that they are stamps in an array, which is cleared once in 255 positions.
//!
//! Options are read a group at a time and only then stamped, so that no load waits behind a store.

use super::table::{Line, UNKNOWN};

const GROUP: usize = 8;
/// An array of exactly this many stamps is indexed by 16 bits, which need no bounds check.
const PAGE: usize = 1 << 16;

/// The cells of an option's parts, taken together.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub xor: u32,
    pub or: u32,
}

impl Worth {
    #[inline(always)]
    pub fn of(cell: u32) -> Self {
        Self::default().and(cell)
    }

    #[inline(always)]
    pub fn and(self, cell: u32) -> Self {
        let (xor, or) = (self.xor ^ cell, self.or | cell);
        Self { xor, or }
    }
}

pub struct Marks {
    /// Not 0 once anything is marked, even in stamps.
    bits: u64,
    /// A power of two above every value so far, and so above any xor of them.
    ceiling: usize,
    stamps: Vec<u8>,
    stamp: u8,
    /// The `or` of the cells read.
    flags: u32,
    /// What a position with no options is worth.
    terminal: u32,
}

impl Marks {
    pub fn new(terminal: u32) -> Self {
        Self {
            bits: 0,
            ceiling: 64,
            stamps: Vec::new(),
            stamp: 1,
            flags: 0,
            terminal,
        }
    }

    #[inline(always)]
    pub fn begin(&mut self) {
        (self.bits, self.flags) = (0, 0);
        if !self.stamps.is_empty() {
            if self.stamp == u8::MAX {
                self.stamps[..self.ceiling].fill(0);
                self.stamp = 0;
            }
            self.stamp += 1;
        }
    }

    /// Like each way of marking, says whether all these options were known.
    #[inline(always)]
    fn groups<const N: usize>(&mut self, groups: impl Iterator<Item = [Worth; N]>) -> bool {
        let (stamp, mut bits, mut flags) = (self.stamp, 0, 0);
        let mut include = |group: [Worth; N]| {
            flags |= group.iter().fold(0, |flags, option| flags | option.or);
            group
        };
        if self.stamps.is_empty() {
            for group in groups {
                bits |=
                    (include(group).iter()).fold(0, |bits, it| bits | 1u64.wrapping_shl(it.xor));
            }
        } else if let Ok(page) = <&mut [u8; PAGE]>::try_from(&mut self.stamps[..]) {
            for group in groups {
                include(group)
                    .iter()
                    .for_each(|it| page[usize::from(it.xor as u16)] = stamp);
                bits = 1;
            }
        } else {
            let stamps = &mut self.stamps[..];
            for group in groups {
                include(group)
                    .iter()
                    .for_each(|it| stamps[(it.xor & !UNKNOWN) as usize] = stamp);
                bits = 1;
            }
        }
        self.bits |= bits;
        self.flags |= flags;
        flags & UNKNOWN == 0
    }

    #[inline(always)]
    pub fn few(&mut self, options: impl Iterator<Item = Worth>) -> bool {
        self.groups(options.map(|option| [option]))
    }

    /// Marks an option for each of `items`.
    #[inline(always)]
    pub fn each(&mut self, items: &[u32], worth: impl Fn(u32) -> Worth) -> bool {
        let (groups, rest) = items.as_chunks::<GROUP>();
        let group =
            |items: &[u32; GROUP]| std::array::from_fn::<_, GROUP, _>(|at| worth(items[at]));
        (groups.is_empty() || self.groups(groups.iter().map(group)))
            & self.few(rest.iter().map(|&item| worth(item)))
    }

    /// Marks an option for each index below `count`.
    #[inline(always)]
    pub fn indexed(&mut self, count: usize, worth: impl Fn(usize) -> Worth) -> bool {
        let mut is_known = true;
        for start in (0..count / GROUP).map(|group| GROUP * group) {
            let mut group = [Worth::default(); GROUP];
            for (at, option) in group.iter_mut().enumerate() {
                *option = worth(start + at);
            }
            is_known &= self.groups(std::iter::once(group));
        }
        is_known & self.few((count - count % GROUP..count).map(&worth))
    }

    /// Marks a run of `count` options of one part.
    #[inline(always)]
    pub fn line(&mut self, cells: &[u32], line: Line, count: usize) -> bool {
        match line.step {
            -1..=1 => self.each(span(cells, line, count), Worth::of),
            _ => self.indexed(count, |index| Worth::of(cells[line.cell(index)])),
        }
    }

    /// Marks a run of `count` options of two parts.
    #[inline(always)]
    pub fn lines(&mut self, cells: &[u32], [a, b]: [Line; 2], count: usize) -> bool {
        if a.step.abs() != 1 || b.step != -a.step {
            let worth = |index| Worth::of(cells[a.cell(index)]).and(cells[b.cell(index)]);
            return self.indexed(count, worth);
        }
        let (rising, rising_rest) = span(cells, a, count).as_chunks::<GROUP>();
        let (falling_rest, falling) = span(cells, b, count).as_rchunks::<GROUP>();
        let group = |(a, b): (&[u32; GROUP], &[u32; GROUP])| {
            std::array::from_fn::<_, GROUP, _>(|at| Worth::of(a[at]).and(b[GROUP - 1 - at]))
        };
        let rest = rising_rest.iter().zip(falling_rest.iter().rev());
        self.groups(rising.iter().zip(falling.iter().rev()).map(group))
            & self.few(rest.map(|(&a, &b)| Worth::of(a).and(b)))
    }

    /// The position's value, if all its options were known.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<u32> {
        if self.flags & UNKNOWN != 0 {
            return None;
        }
        let value = match (self.bits, self.stamps.is_empty()) {
            (0, _) => return Some(self.terminal),
            (bits, true) => bits.trailing_ones() as usize,
            (_, false) => self.first_unstamped(),
        };
        if value == self.ceiling {
            self.ceiling *= 2;
            self.stamps.resize(self.ceiling.max(PAGE), 0);
        }
        Some(value as u32)
    }

    #[inline(always)]
    fn first_unstamped(&self) -> usize {
        let stamped = u64::from_ne_bytes([self.stamp; 8]);
        let (words, _) = self.stamps[..self.ceiling].as_chunks::<8>();
        let differences = words.iter().map(|word| u64::from_le_bytes(*word) ^ stamped);
        let first = differences.enumerate().find(|&(_, bits)| bits != 0);
        first.map_or(self.ceiling, |(index, bits)| {
            8 * index + bits.trailing_zeros() as usize / 8
        })
    }
}

/// The cells from one end of a line to the other.
#[inline(always)]
fn span(cells: &[u32], line: Line, count: usize) -> &[u32] {
    let (start, end) = (line.cell(0), line.cell(count - 1));
    &cells[start.min(end)..=start.max(end)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mex_is_right_at_every_size_of_value() {
        let (mut marks, values) = (Marks::new(0), Vec::from_iter(0..1 << 18));
        for mex in (6..=18)
            .map(|bits| 1 << bits)
            .chain((0..600).map(|at| at * 77 % 1000))
        {
            marks.begin();
            assert!(marks.each(&values[..mex], Worth::of));
            assert_eq!(marks.finish(), Some(mex as u32));
        }
        marks.begin();
        assert!(!marks.few([Worth::of(UNKNOWN).and(UNKNOWN)].into_iter()));
        assert_eq!(marks.finish(), None);
    }
}
