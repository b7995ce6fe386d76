//! Counts lines and columns, apart from reading tokens, so that the scanners need not.

use crate::base::Place;

/// The place of the next byte. A line ends with LF, CRLF or CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locator {
    pub place: Place,
    after_cr: bool,
}

/// Counts are kept in this many bytes side by side, which the compiler makes a vector.
const LANES: usize = 64;
/// Few enough bytes that no lane overflows.
const BLOCK: usize = 128 * LANES;

impl Locator {
    pub const START: Self = Self {
        place: Place { line: 1, column: 1 },
        after_cr: false,
    };

    /// Inlined so that the vector module can have it compiled for wider registers.
    #[inline(always)]
    pub fn advance(&mut self, text: &[u8]) {
        for block in text.chunks(BLOCK) {
            let Survey { feeds, is_plain } = Survey::of(block);
            self.place.line += feeds - u64::from(self.after_cr && block[0] == b'\n');
            self.after_cr = block.ends_with(b"\r");
            if !is_plain {
                let pairs = block.iter().zip(&block[1..]);
                let lone = pairs.map(|(&byte, &next)| u16::from((byte == b'\r') & (next != b'\n')));
                self.place.line += u64::from(lone.fold(self.after_cr.into(), u16::wrapping_add));
            }
            let mut line = block;
            if (feeds > 0 || !is_plain)
                && let Some(end) = block.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'))
            {
                line = &block[end + 1..];
                self.place.column = 1;
            }
            self.place.column += if is_plain {
                line.len() as u64
            } else {
                characters(line)
            };
        }
    }

    /// Steps back over `text`, which holds no line end.
    pub fn rewind(&mut self, text: &[u8]) {
        self.place.column -= characters(text);
    }
}

struct Survey {
    feeds: u64,
    /// ASCII with no CR.
    is_plain: bool,
}

impl Survey {
    #[inline(always)]
    fn of(block: &[u8]) -> Self {
        let (mut feeds, mut marks) = ([0u8; LANES], [0u8; LANES]);
        let mark = |byte: u8| if byte == b'\r' { 0xff } else { byte };
        let (rows, rest) = block.as_chunks::<LANES>();
        for row in rows {
            for lane in 0..LANES {
                feeds[lane] = feeds[lane].wrapping_add(u8::from(row[lane] == b'\n'));
                marks[lane] |= mark(row[lane]);
            }
        }
        let last_feeds = rest.iter().filter(|&&byte| byte == b'\n').count() as u64;
        Self {
            feeds: feeds.into_iter().map(u64::from).sum::<u64>() + last_feeds,
            is_plain: marks.is_ascii() && rest.iter().all(|&byte| mark(byte).is_ascii()),
        }
    }
}

fn characters(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64
}
