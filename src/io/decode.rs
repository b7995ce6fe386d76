//! Text as editors save it, read as UTF-8: a BOM is dropped, and UTF-16 is converted.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::base::{Error, Result};

/// A whole text file of at most `most` bytes. Bytes that are no UTF-8 become U+FFFD.
pub fn read_text(path: &Path, most: u64) -> Result<String> {
    let file = File::open(path).map_err(Error::reading);
    let text = file.and_then(|file| text_of(file, most));
    text.map_err(|error| error.within(path.display().to_string()))
}

pub fn text_of(input: impl Read, most: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let read = Decoded::new(input).take(most + 1).read_to_end(&mut bytes);
    if read.map_err(Error::reading)? as u64 > most {
        let message = format!("larger than the limit of {} MiB", most >> 20);
        return Err(Error::limit(message));
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|invalid| String::from_utf8_lossy(invalid.as_bytes()).into_owned()))
}

#[derive(Clone, Copy)]
enum Encoding {
    Undecided,
    Utf8,
    Utf16 { unit: fn([u8; 2]) -> u16 },
}

const MARKS: [(&[u8], Encoding); 3] = [
    (b"\xef\xbb\xbf", Encoding::Utf8),
    (
        b"\xff\xfe",
        Encoding::Utf16 {
            unit: u16::from_le_bytes,
        },
    ),
    (
        b"\xfe\xff",
        Encoding::Utf16 {
            unit: u16::from_be_bytes,
        },
    ),
];

/// Never waits for a byte that it does not need, so it is safe on a live pipe.
pub struct Decoded<R> {
    inner: R,
    encoding: Encoding,
    raw: Vec<u8>,
    ready: VecDeque<u8>,
    ended: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(inner: R) -> Self {
        Self {
            inner,
            encoding: Encoding::Undecided,
            raw: Vec::new(),
            ready: VecDeque::new(),
            ended: false,
        }
    }

    fn decide(&mut self) {
        if let Some((mark, encoding)) = MARKS.iter().find(|(mark, _)| self.raw.starts_with(mark)) {
            self.raw.drain(..mark.len());
            self.encoding = *encoding;
        } else if self.ended || !MARKS.iter().any(|(mark, _)| mark.starts_with(&self.raw)) {
            self.encoding = Encoding::Utf8;
        }
    }

    fn convert(&mut self, unit: fn([u8; 2]) -> u16) {
        let mut units: Vec<u16> = self.raw.as_chunks().0.iter().copied().map(unit).collect();
        if !self.ended {
            // The first half of a surrogate pair waits for its second.
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
        }
        self.raw.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if self.ended && !self.raw.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        self.ready.extend(text.as_bytes());
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() && !self.ended {
            let count = self.inner.read(buffer)?;
            if let Encoding::Utf8 = self.encoding {
                return Ok(count);
            }
            self.ended = count == 0;
            self.raw.extend_from_slice(&buffer[..count]);
            if let Encoding::Undecided = self.encoding {
                self.decide();
            }
            match self.encoding {
                Encoding::Undecided => {}
                Encoding::Utf8 => self.ready = std::mem::take(&mut self.raw).into(),
                Encoding::Utf16 { unit } => self.convert(unit),
            }
        }
        self.ready.read(buffer)
    }
}
