//! Runs the search for witnesses one step ahead of the engine, on a second core if there is one.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::witnesses::{Witnessed, Witnesses};
use crate::sg::vector::{BLOCK, TILE};

/// With a smaller table, or fewer values to look for, handing steps over costs more than it saves.
const THREAD_FROM: usize = 1 << 13;
const THREAD_TARGETS: usize = 40;
/// A step is this fraction of the table, so that few values are too new to help, within a limit
/// that keeps its result in the cache.
const STEPS_PER_TABLE: usize = 32;
const MOST_TILES: usize = 8;

struct Step {
    new_values: Vec<u16>,
    first_size: usize,
    tiles: usize,
}

impl Step {
    fn take(self, witnesses: &mut Witnesses) -> Witnessed {
        witnesses.absorb(&self.new_values);
        witnesses.find(self.first_size, self.tiles)
    }
}

enum Worker {
    Here(Box<Witnesses>),
    /// The thread ends when this is dropped.
    Thread(Sender<Step>, Receiver<Witnessed>),
}

pub struct Scout {
    worker: Worker,
    tiles: usize,
    values_sent: usize,
    next_size: usize,
    current: Witnessed,
    current_from: usize,
}

impl Scout {
    /// `witnesses` is told how far the sizes asked for may run ahead of the values.
    pub fn new(values: &[u16], first_size: usize, witnesses: impl Fn(usize) -> Witnesses) -> Self {
        let tiles = (values.len() / STEPS_PER_TABLE / TILE).clamp(1, MOST_TILES);
        let has_second_core = || thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
        let thread = (values.len() >= THREAD_FROM)
            .then(|| witnesses(2 * tiles * TILE))
            .filter(|witnesses| witnesses.target_count() >= THREAD_TARGETS && has_second_core())
            .and_then(spawn);
        let mut scout = Self {
            worker: thread.unwrap_or_else(|| Worker::Here(Box::new(witnesses(tiles * TILE)))),
            tiles,
            values_sent: 0,
            next_size: first_size,
            current: Witnessed::default(),
            current_from: first_size,
        };
        if let Worker::Thread(steps, _) = &scout.worker {
            let _ = steps.clone().send(scout.step(values));
        }
        scout
    }

    fn step(&mut self, values: &[u16]) -> Step {
        let step = Step {
            new_values: values[self.values_sent..].to_vec(),
            first_size: self.next_size,
            tiles: self.tiles,
        };
        self.values_sent = values.len();
        self.next_size += self.tiles * TILE;
        step
    }

    /// The witnesses of the block of sizes from `size`. Blocks are asked for in order.
    #[inline]
    pub fn block(&mut self, values: &[u16], size: usize) -> &[[u64; BLOCK]] {
        if size == self.current_from + self.current.len() {
            self.current = self.next(values);
            self.current_from = size;
        }
        self.current.block((size - self.current_from) / BLOCK)
    }

    fn next(&mut self, values: &[u16]) -> Witnessed {
        let step = self.step(values);
        match &mut self.worker {
            Worker::Here(witnesses) => step.take(witnesses),
            Worker::Thread(steps, results) => {
                let _ = steps.send(step);
                results.recv().expect("the thread answers every step")
            }
        }
    }
}

fn spawn(mut witnesses: Witnesses) -> Option<Worker> {
    let (steps, inbox) = channel::<Step>();
    let (outbox, results) = channel();
    let work = move || {
        inbox
            .iter()
            .try_for_each(|step| outbox.send(step.take(&mut witnesses)))
    };
    let started = thread::Builder::new().spawn(work);
    started.is_ok().then_some(Worker::Thread(steps, results))
}
