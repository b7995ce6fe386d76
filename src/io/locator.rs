//! Counts lines and columns, apart from reading tokens, so that the scanners need not.

use crate::base::Place;

/// The place of the next byte. A line ends with LF, CRLF or CR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locator {
    pub place: Place,
    after_cr: bool,
}

/// Few enough bytes that a count fits a byte, which lets the compiler count many at once.
const STRIDE: usize = 192;

impl Locator {
    pub const START: Self = Self {
        place: Place { line: 1, column: 1 },
        after_cr: false,
    };

    /// Inlined so that the vector module can have it compiled for wider registers.
    #[inline(always)]
    pub fn advance(&mut self, text: &[u8]) {
        let (strides, rest) = text.as_chunks::<STRIDE>();
        let mut last_line = None;
        for (index, stride) in strides.iter().enumerate() {
            let ends = self.count_line_ends(stride);
            if ends {
                last_line = Some(index * STRIDE);
            }
        }
        if self.count_line_ends(rest) {
            last_line = Some(strides.len() * STRIDE);
        }
        let mut line = text;
        if let Some(from) = last_line {
            let stride = &text[from..text.len().min(from + STRIDE)];
            let end = stride
                .iter()
                .rposition(|byte| matches!(byte, b'\n' | b'\r'));
            line = &text[from + end.map_or(0, |end| end + 1)..];
            self.place.column = 1;
        }
        self.place.column += characters(line);
    }

    /// Says whether `stride` holds a CR or an LF at all.
    #[inline(always)]
    fn count_line_ends(&mut self, stride: &[u8]) -> bool {
        let (Some(&first), Some(&last)) = (stride.first(), stride.last()) else {
            return false;
        };
        let feeds = count(stride, |byte| byte == b'\n');
        let has_return = stride
            .iter()
            .fold(false, |seen, &byte| seen | (byte == b'\r'));
        let mut ends = feeds - u8::from(self.after_cr && first == b'\n');
        if has_return {
            let pairs = stride.iter().zip(&stride[1..]);
            let lone = pairs.map(|(&byte, &next)| u8::from((byte == b'\r') & (next != b'\n')));
            ends += lone.fold(0, u8::wrapping_add) + u8::from(last == b'\r');
        }
        self.after_cr = last == b'\r';
        self.place.line += u64::from(ends);
        feeds > 0 || has_return
    }

    /// Steps back over `text`, which holds no line end.
    pub fn rewind(&mut self, text: &[u8]) {
        self.place.column -= characters(text);
    }
}

#[inline(always)]
fn count(stride: &[u8], wanted: impl Fn(u8) -> bool) -> u8 {
    stride
        .iter()
        .fold(0, |sum, &byte| sum.wrapping_add(u8::from(wanted(byte))))
}

#[inline(always)]
fn characters(text: &[u8]) -> u64 {
    if text.iter().fold(0, |seen, byte| seen | byte).is_ascii() {
        return text.len() as u64;
    }
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64
}
