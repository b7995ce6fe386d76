//! Chunks of input, each with the place where it starts. Once the input has proved large, a
//! second thread fetches them, and scans them too whenever it is ahead, so both cores stay busy.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvError, Sender, channel};
use std::thread;

use super::decode::Decoded;
use super::locator::Locator;
use super::scan::{MARGIN, Scanned, Scanner};

/// Room before a chunk's text, for the unfinished token of the chunk before.
pub const HEADROOM: usize = 4096;
const CHUNK: usize = 128 << 10;
/// The kernel copies faster to the start of a page.
const ALIGNMENT: usize = 4096;
const CAPACITY: usize = HEADROOM + ALIGNMENT + CHUNK + MARGIN;
const CHUNKS_AHEAD: usize = 6;
/// The fetching thread scans while the other has this many chunks waiting.
const COMFORTABLE_LEAD: usize = 2;
const LARGE_INPUT: usize = 1 << 20;

#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    pub scanned: Scanned,
}

pub struct Chunk {
    pub buffer: Buffer,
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
    fn fetch(&mut self, mut buffer: Buffer) -> io::Result<Chunk> {
        buffer.scanned.clear();
        if buffer.bytes.len() < CAPACITY {
            // Fresh zeroed pages cost nothing until touched, so a small input stays cheap.
            buffer.bytes = vec![0; CAPACITY];
        }
        let bytes = &mut buffer.bytes;
        let from = HEADROOM + bytes[HEADROOM..].as_ptr().addr().wrapping_neg() % ALIGNMENT;
        let length = loop {
            match self.input.read(&mut bytes[from..][..CHUNK]) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        let (text, start) = (from..from + length, self.locator);
        self.scanner
            .advance(&mut self.locator, &bytes[text.clone()]);
        self.fetched = self.fetched.saturating_add(length);
        Ok(Chunk {
            buffer,
            text,
            start,
        })
    }

    fn fetch_ahead(
        mut self,
        to_fill: Receiver<Buffer>,
        filled: Sender<io::Result<Chunk>>,
        waiting: &AtomicUsize,
    ) {
        for buffer in std::iter::repeat_with(Buffer::default)
            .take(CHUNKS_AHEAD)
            .chain(std::iter::from_fn(|| receive(&to_fill).ok()))
        {
            let mut chunk = self.fetch(buffer);
            if let Ok(Chunk { buffer, text, .. }) = &mut chunk {
                let is_ahead = || waiting.load(Ordering::Relaxed) >= COMFORTABLE_LEAD;
                buffer
                    .scanned
                    .fill(self.scanner, &buffer.bytes, text.clone(), is_ahead);
            }
            let more = chunk.as_ref().is_ok_and(|chunk| !chunk.text.is_empty());
            waiting.fetch_add(1, Ordering::Relaxed);
            if filled.send(chunk).is_err() || !more {
                break;
            }
        }
    }
}

/// Waits awake for about one chunk's time, since waking a thread costs the other one much of that.
fn receive<T>(from: &Receiver<T>) -> Result<T, RecvError> {
    for _ in 0..2000 {
        if let Ok(message) = from.try_recv() {
            return Ok(message);
        }
        std::hint::spin_loop();
    }
    from.recv()
}

pub struct Source {
    mode: Mode,
    spare: Buffer,
    may_spawn: bool,
}

enum Mode {
    Direct(Fetcher),
    Ahead {
        filled: Receiver<io::Result<Chunk>>,
        emptied: Sender<Buffer>,
        /// How many chunks `filled` holds.
        waiting: Arc<AtomicUsize>,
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
            spare: Buffer::default(),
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
            Mode::Ahead {
                filled,
                emptied,
                waiting,
            } => {
                // The thread has gone once it has sent the last chunk, and needs no more room.
                let _ = emptied.send(spare);
                let chunk = receive(filled).map_err(io::Error::other)?;
                waiting.fetch_sub(1, Ordering::Relaxed);
                chunk
            }
        }
    }

    pub fn recycle(&mut self, buffer: Buffer) {
        self.spare = buffer;
    }

    /// Stays direct where there is one core, or no thread to be had.
    fn spawn(&mut self) {
        if !thread::available_parallelism().is_ok_and(|cores| cores.get() > 1) {
            return;
        }
        let (hand_over, handed) = channel::<Fetcher>();
        let (emptied, to_fill) = channel();
        let (send_filled, filled) = channel();
        let waiting = Arc::new(AtomicUsize::new(0));
        let shared = waiting.clone();
        let work = move || {
            handed
                .recv()
                .map(|it| it.fetch_ahead(to_fill, send_filled, &shared))
        };
        let ahead = Mode::Ahead {
            filled,
            emptied,
            waiting,
        };
        if thread::Builder::new().spawn(work).is_ok()
            && let Mode::Direct(fetcher) = std::mem::replace(&mut self.mode, ahead)
        {
            // A failure here shows as a failed `recv` in `next`.
            let _ = hand_over.send(fetcher);
        }
    }
}
