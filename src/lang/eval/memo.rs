//! What a search, or a formula that calls itself, knows of each position.

use std::collections::HashMap;

use super::position_table::{Cell, Entry, PositionTable};
use super::{Env, Flow};

/// The least value that a cell holds. The two numbers below it stand for the other entries.
pub const LEAST_HELD: i64 = i64::MIN + 2;

pub enum Store {
    Numbers(PositionTable<u64>),
    /// For positions that are worth only 1, 0 or -1.
    Verdicts(PositionTable<u8>),
}

/// Runs the same code on either kind of table.
macro_rules! with_table {
    ($store:expr, $table:ident => $body:expr) => {
        match $store {
            Store::Numbers($table) => $body,
            Store::Verdicts($table) => $body,
        }
    };
}

/// Fills in many entries at once, by a faster way than the search that is under way.
pub trait Filler {
    /// `start` is the position asked for. Gives the work that may be done before the next offer.
    fn offer(&mut self, store: &mut Store, start: &[i64], env: &mut Env) -> Flow<u64>;

    /// Says that the store has been emptied, and that the parameters may have changed.
    fn forget(&mut self);
}

pub struct Memo {
    store: Store,
    /// The values below `LEAST_HELD`.
    extremes: HashMap<Vec<i64>, i64>,
    /// The most that a table may choose to take.
    memory: u64,
    pub filler: Option<Box<dyn Filler>>,
    /// The work at which the filler gets its next offer.
    next_offer: u64,
}

impl Memo {
    /// `width` is the length of every position, or 0 if that is not fixed.
    pub fn new(width: usize, memory: u64) -> Self {
        Self::of(Store::Numbers(PositionTable::new(width)), memory)
    }

    pub fn of(store: Store, memory: u64) -> Self {
        Self {
            store,
            extremes: HashMap::new(),
            memory,
            filler: None,
            next_offer: 0,
        }
    }

    pub fn clear(&mut self) {
        if self.writes() == 0 {
            return;
        }
        with_table!(&mut self.store, table => *table = PositionTable::new(table.sides.len()));
        self.extremes.clear();
        self.filler.iter_mut().for_each(|filler| filler.forget());
        self.next_offer = 0;
    }

    /// How often it has been written to since it was cleared.
    pub fn writes(&self) -> u64 {
        with_table!(&self.store, table => table.stores)
    }

    /// How many positions are found by their hash.
    pub fn hashed(&self) -> usize {
        with_table!(&self.store, table => table.hashed())
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        const BYTES_PER_EXTREME: u64 = 128;
        let extremes = BYTES_PER_EXTREME * self.extremes.len() as u64;
        extremes + with_table!(&self.store, table => table.bytes())
    }

    #[inline(always)]
    pub fn get(&self, position: &[i64]) -> Entry {
        match with_table!(&self.store, table => table.get(position).entry()) {
            Entry::Unknown if !self.extremes.is_empty() => self.extreme(position),
            entry => entry,
        }
    }

    #[cold]
    fn extreme(&self, position: &[i64]) -> Entry {
        (self.extremes.get(position)).map_or(Entry::Unknown, |&value| Entry::Known(value))
    }

    #[inline]
    pub fn set(&mut self, position: &[i64], mut entry: Entry) {
        if let Entry::Known(value @ ..LEAST_HELD) = entry {
            self.extremes.insert(position.to_vec(), value);
            entry = Entry::Unknown;
        }
        with_table!(&mut self.store, table => table.set(position, Cell::of(entry), self.memory));
    }

    /// Says that a position is no longer being worked on.
    pub fn close(&mut self, position: &[i64]) {
        if self.get(position) == Entry::Open {
            self.set(position, Entry::Unknown);
        }
    }

    #[inline]
    pub fn is_due_to_offer(&self, env: &Env) -> bool {
        self.filler.is_some() && env.all_work() >= self.next_offer
    }

    /// Lets the filler work on the store. It leaves the variables of `env` changed.
    #[cold]
    pub fn offer(&mut self, start: &[i64], env: &mut Env) -> Flow {
        if let Some(filler) = &mut self.filler {
            let wait = filler.offer(&mut self.store, start, env)?;
            self.next_offer = env.all_work().saturating_add(wait);
        }
        Ok(())
    }
}
