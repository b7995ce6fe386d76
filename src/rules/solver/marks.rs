//! The values of one position's options, and their mex. While every value is below 64 they are the
//! bits of a word. After that they are stamps in an array, which is cleared once in 255 positions.
//!
//! Options are read a group at a time and only then stamped, so that no load waits behind a store.

use super::table::{Line, UNKNOWN};

const GROUP: usize = 8;
/// More pairs than this at once would not fit the registers.
const PAIRS: usize = 4;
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

/// Each way of marking says whether all its options were known.
pub trait Marker {
    fn groups<const N: usize>(&mut self, groups: impl Iterator<Item = [Worth; N]>) -> bool;

    #[inline(always)]
    fn few(&mut self, options: impl Iterator<Item = Worth>) -> bool {
        self.groups(options.map(|option| [option]))
    }

    /// Marks an option for each of `items`.
    #[inline(always)]
    fn each(&mut self, items: &[u32], worth: impl Fn(u32) -> Worth) -> bool {
        let (groups, rest) = items.as_chunks::<GROUP>();
        let group =
            |items: &[u32; GROUP]| std::array::from_fn::<_, GROUP, _>(|at| worth(items[at]));
        (groups.is_empty() || self.groups(groups.iter().map(group)))
            & self.few(rest.iter().map(|&item| worth(item)))
    }

    /// Marks an option for each index below `count`.
    #[inline(always)]
    fn indexed(&mut self, count: usize, worth: impl Fn(usize) -> Worth) -> bool {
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

    /// Marks an option for each pair of items.
    #[inline(always)]
    fn pairs(&mut self, [a, b]: [&[u32]; 2], worth: impl Fn(u32, u32) -> Worth) -> bool {
        let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<PAIRS>(), b.as_chunks::<PAIRS>());
        let group = |(a, b): (&[u32; PAIRS], &[u32; PAIRS])| {
            std::array::from_fn::<_, PAIRS, _>(|at| worth(a[at], b[at]))
        };
        (a.is_empty() || self.groups(a.iter().zip(b).map(group)))
            & self.few(a_rest.iter().zip(b_rest).map(|(&a, &b)| worth(a, b)))
    }

    /// Marks a run of `count` options of one part.
    #[inline(always)]
    fn line(&mut self, cells: &[u32], line: Line, count: usize) -> bool {
        match line.step {
            -1..=1 => self.each(span(cells, line, count), Worth::of),
            _ => self.indexed(count, |index| Worth::of(cells[line.cell(index)])),
        }
    }

    /// Marks a run of `count` options of two parts.
    #[inline(always)]
    fn lines(&mut self, cells: &[u32], [a, b]: [Line; 2], count: usize) -> bool {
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
}

/// Marks for values below 64, which fit in registers.
#[derive(Clone, Copy, Default)]
pub struct Word {
    bits: u64,
    /// The `or` of the cells read.
    flags: u32,
}

impl Marker for Word {
    #[inline(always)]
    fn groups<const N: usize>(&mut self, groups: impl Iterator<Item = [Worth; N]>) -> bool {
        let mut flags = 0;
        for group in groups {
            for option in group {
                self.bits |= 1u64.wrapping_shl(option.xor);
                flags |= option.or;
            }
        }
        self.flags |= flags;
        flags & UNKNOWN == 0
    }
}

pub struct Marks {
    /// Beside stamps, its bits say only whether anything is marked.
    word: Word,
    /// A power of two above every value so far, and so above any xor of them.
    ceiling: usize,
    stamps: Vec<u8>,
    stamp: u8,
    /// What a position with no options is worth.
    terminal: u32,
}

impl Marks {
    pub fn new(terminal: u32) -> Self {
        Self {
            word: Word::default(),
            ceiling: 64,
            stamps: Vec::new(),
            stamp: 1,
            terminal,
        }
    }

    #[inline(always)]
    pub fn begin(&mut self) {
        self.word = Word::default();
        if !self.stamps.is_empty() {
            if self.stamp == u8::MAX {
                self.stamps[..self.ceiling].fill(0);
                self.stamp = 0;
            }
            self.stamp += 1;
        }
    }

    /// Whether a `Word` can stand in for these marks.
    #[inline(always)]
    pub fn is_narrow(&self) -> bool {
        self.stamps.is_empty()
    }

    /// The position's value, if all its options were known.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<u32> {
        match self.word {
            word if self.is_narrow() || word.bits == 0 || word.flags & UNKNOWN != 0 => {
                self.finish_word(word)
            }
            _ => Some(self.make_room(self.first_unstamped())),
        }
    }

    #[inline(always)]
    pub fn finish_word(&mut self, word: Word) -> Option<u32> {
        (word.flags & UNKNOWN == 0).then(|| match word.bits {
            0 => self.terminal,
            bits => self.make_room(bits.trailing_ones() as usize),
        })
    }

    #[inline(always)]
    fn make_room(&mut self, value: usize) -> u32 {
        if value == self.ceiling {
            self.grow();
        }
        value as u32
    }

    #[cold]
    fn grow(&mut self) {
        self.ceiling *= 2;
        self.stamps.resize(self.ceiling.max(PAGE), 0);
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

impl Marker for Marks {
    #[inline(always)]
    fn groups<const N: usize>(&mut self, groups: impl Iterator<Item = [Worth; N]>) -> bool {
        if self.is_narrow() {
            return self.word.groups(groups);
        }
        let (stamp, mut bits, mut flags) = (self.stamp, 0, 0);
        let mut include = |group: [Worth; N]| {
            flags |= group.iter().fold(0, |flags, option| flags | option.or);
            group
        };
        if let Ok(page) = <&mut [u8; PAGE]>::try_from(&mut self.stamps[..]) {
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
        self.word.bits |= bits;
        self.word.flags |= flags;
        flags & UNKNOWN == 0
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
