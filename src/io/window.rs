//! The unread bytes at hand, with as much lookahead as a token needs.

use std::io::Read;

use super::Output;
use super::locator::Locator;
use super::scan::{Batch, MARGIN, Scanner};
use super::source::{Buffer, HEADROOM, Source};
use crate::base::{Error, Place, Result};

pub struct Window<'a> {
    /// Flushed before every read, since a read may wait for someone who waits for an answer.
    pub output: Output<'a>,
    source: Source,
    scanner: Scanner,
    /// `start..end` is unread, with `MARGIN` bytes on either side for wide loads.
    buffer: Buffer,
    start: usize,
    end: usize,
    ended: bool,
    /// The place of `bytes[marked]`, from which later places are counted.
    mark: Locator,
    marked: usize,
}

impl<'a> Window<'a> {
    pub fn new(input: Box<dyn Read + Send>, scanner: Scanner, output: Output<'a>) -> Self {
        Self {
            output,
            source: Source::new(input, scanner),
            scanner,
            buffer: Buffer {
                bytes: vec![0; 2 * MARGIN],
                ..Buffer::default()
            },
            start: MARGIN,
            end: MARGIN,
            ended: false,
            mark: Locator::START,
            marked: MARGIN,
        }
    }

    /// The whole buffer. Offsets into it hold until the next call of `byte`.
    pub fn buffer(&self) -> &[u8] {
        &self.buffer.bytes
    }

    pub fn unread(&self) -> std::ops::Range<usize> {
        self.start..self.end
    }

    pub fn skip(&mut self, bytes: usize) {
        self.start += bytes;
    }

    /// `offset` is one that the last scan passed.
    pub fn go_back_to(&mut self, offset: usize) {
        self.start = offset;
    }

    /// Reads the plain tokens at the front into `batch`, without waiting for more input.
    pub fn scan(&mut self, batch: &mut Box<Batch>) {
        let Buffer { bytes, scanned } = &mut self.buffer;
        scanned.take_or_scan(self.scanner, bytes, self.start..self.end, batch);
        self.start += batch.length();
    }

    /// The byte `ahead` of the first unread one. No line may end between the two.
    #[inline]
    pub fn byte(&mut self, ahead: usize) -> Result<Option<u8>> {
        while self.start + ahead >= self.end {
            if self.ended {
                return Ok(None);
            }
            self.refill()?;
        }
        Ok(Some(self.buffer.bytes[self.start + ahead]))
    }

    /// Takes the bytes at hand to be all there are.
    pub fn stop_waiting(&mut self) {
        self.ended = true;
    }

    pub fn place(&self, offset: usize) -> Place {
        self.locate(offset).place
    }

    /// Makes places from `offset` on cheap to find, and earlier ones impossible.
    pub fn mark(&mut self, offset: usize) -> Place {
        self.mark = self.locate(offset);
        self.marked = offset;
        self.mark.place
    }

    fn locate(&self, offset: usize) -> Locator {
        let mut locator = self.mark;
        locator.advance(
            self.buffer
                .bytes
                .get(self.marked..offset)
                .unwrap_or_default(),
        );
        locator
    }

    #[cold]
    fn refill(&mut self) -> Result<()> {
        self.output.flush()?;
        let mut chunk = self.source.next().map_err(Error::reading)?;
        self.ended = chunk.text.is_empty();
        let carried = self.end - self.start;
        if carried <= HEADROOM - MARGIN {
            let start = chunk.text.start - carried;
            chunk.buffer.bytes[start..chunk.text.start]
                .copy_from_slice(&self.buffer.bytes[self.unread()]);
            std::mem::swap(&mut self.buffer, &mut chunk.buffer);
            (self.start, self.end) = (start, chunk.text.end);
            self.mark = chunk.start;
            self.mark
                .rewind(&self.buffer.bytes[start..chunk.text.start]);
        } else {
            // A very long token: grow in place, so that its cost stays linear.
            self.mark(self.start);
            self.buffer.scanned.clear();
            self.buffer.bytes.truncate(self.end);
            self.buffer.bytes.drain(MARGIN..self.start);
            self.buffer
                .bytes
                .extend(&chunk.buffer.bytes[chunk.text.start..chunk.text.end + MARGIN]);
            (self.start, self.end) = (MARGIN, MARGIN + carried + chunk.text.len());
        }
        self.marked = self.start;
        self.source.recycle(chunk.buffer);
        Ok(())
    }
}
