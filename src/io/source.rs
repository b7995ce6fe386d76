//! Chunks of input, each with the place where it starts. Once the input has proved large, a
//! second thread fetches them, which hides the kernel's copy and the counting of lines.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::decode::Decoded;
use super::locator::Locator;
use super::scan::{MARGIN, Scanner};

/// Room before a chunk's text, for the unfinished token of the chunk before.
pub const HEADROOM: usize = 4096;
const CHUNK: usize = 128 << 10;
/// The kernel copies several times slower on some processors to just past the start of a page.
const ALIGNMENT: usize = 4096;
const CAPACITY: usize = HEADROOM + ALIGNMENT + CHUNK + MARGIN;
const CHUNKS_AHEAD: usize = 6;
const LARGE_INPUT: usize = 1 << 20;

pub struct Chunk {
    pub bytes: Vec<u8>,
    /// Has `HEADROOM` bytes before it and `MARGIN` after. Empty at the end of the input.
    pub text: Range<usize>,
    pub start: Locator,
}

struct Fetcher {
    input: Decoded<Box<dyn Read + Send>>,
    locator: Locator,
    scanner: Scanner,
    fetched: usize,
}

impl Fetcher {
    fn fetch(&mut self, mut bytes: Vec<u8>) -> io::Result<Chunk> {
        if bytes.len() < CAPACITY {
            // Fresh zeroed pages cost nothing until touched, so a small input stays cheap.
            bytes = vec![0; CAPACITY];
        }
        let from = HEADROOM + bytes[HEADROOM..].as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let length = loop {
            match self.input.read(&mut bytes[from..][..CHUNK]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let start = self.locator;
        self.scanner
            .advance(&mut self.locator, &bytes[from..][..length]);
        self.fetched = self.fetched.saturating_add(length);
        Ok(Chunk {
            bytes,
            text: from..from + length,
            start,
        })
    }
}

pub struct Source {
    mode: Mode,
    spare: Vec<u8>,
    may_spawn: bool,
}

enum Mode {
    Direct(Fetcher),
    Ahead {
        filled: Receiver<io::Result<Chunk>>,
        emptied: Sender<Vec<u8>>,
    },
}

impl Source {
    pub fn new(input: Box<dyn Read + Send>, scanner: Scanner) -> Self {
        let fetcher = Fetcher {
            input: Decoded::new(input),
            locator: Locator::START,
            scanner,
            fetched: 0,
        };
        Self {
            mode: Mode::Direct(fetcher),
            spare: Vec::new(),
            may_spawn: true,
        }
    }

    /// May block. Not to be called again after the empty chunk or an error.
    pub fn next(&mut self) -> io::Result<Chunk> {
        if self.may_spawn && matches!(&self.mode, Mode::Direct(it) if it.fetched >= LARGE_INPUT) {
            self.may_spawn = false;
            self.spawn();
        }
        let spare = std::mem::take(&mut self.spare);
        match &mut self.mode {
            Mode::Direct(fetcher) => fetcher.fetch(spare),
            Mode::Ahead { filled, emptied } => {
                // The thread has gone once it has sent the last chunk, and needs no more room.
                let _ = emptied.send(spare);
                filled.recv().map_err(io::Error::other)?
            }
        }
    }

    pub fn recycle(&mut self, bytes: Vec<u8>) {
        self.spare = bytes;
    }

    /// Stays direct where there is one core, or no thread to be had.
    fn spawn(&mut self) {
        if !thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            return;
        }
        let (hand_over, handed) = channel::<Fetcher>();
        let (emptied, to_fill) = channel();
        let (send_filled, filled) = channel();
        let fetch_ahead = move || {
            let Ok(mut fetcher) = handed.recv() else {
                return;
            };
            for bytes in std::iter::repeat_n(Vec::new(), CHUNKS_AHEAD).chain(to_fill) {
                let chunk = fetcher.fetch(bytes);
                let more = chunk.as_ref().is_ok_and(|chunk| !chunk.text.is_empty());
                if send_filled.send(chunk).is_err() || !more {
                    break;
                }
            }
        };
        if thread::Builder::new().spawn(fetch_ahead).is_ok()
            && let Mode::Direct(fetcher) =
                std::mem::replace(&mut self.mode, Mode::Ahead { filled, emptied })
        {
            // A failure here shows as a failed `recv` in `next`.
            let _ = hand_over.send(fetcher);
        }
    }
}
