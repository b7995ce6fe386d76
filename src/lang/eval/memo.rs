//! The values of a formula's calls, by key: a position's numbers, or its id where it has lists.

use super::position_map::{Entry, PositionMap};
use super::position_table::{Cell, PositionTable};
use super::{Id, Interner};
use crate::lang::Layout;

/// It starts afresh once it hashes more than this, and so stays near the processor.
const MOST_HASHED: usize = 1 << 19;

pub struct Memo {
    pub layout: Layout,
    ids: Option<Interner>,
    values: PositionTable<i64>,
    /// The values that a cell would take for its own marks.
    extremes: PositionMap,
}

impl Memo {
    pub fn new(layout: &Layout) -> Self {
        let width = Self::key_width(layout);
        Self {
            layout: layout.clone(),
            ids: (!layout.is_fixed()).then(Interner::default),
            values: PositionTable::new(width),
            extremes: PositionMap::new(width),
        }
    }

    pub fn key_width(layout: &Layout) -> usize {
        if layout.is_fixed() { layout.0.len() } else { 1 }
    }

    #[inline]
    pub fn has_lists(&self) -> bool {
        self.ids.is_some()
    }

    pub fn forget(&mut self) {
        if self.stores() > 0 || self.has_lists() {
            *self = Self::new(&self.layout);
        }
    }

    pub fn is_crowded(&self) -> bool {
        self.ids
            .as_ref()
            .map_or(self.values.hashed(), Interner::count)
            > MOST_HASHED
    }

    /// How often it has been written to: twice for each position.
    pub fn stores(&self) -> u64 {
        self.values.stores
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        self.values.bytes() + self.ids.as_ref().map_or(0, Interner::bytes)
    }

    /// Puts a key in place of the position that `numbers` has from `start` on.
    #[inline(always)]
    pub fn make_key(&mut self, numbers: &mut Vec<i64>, start: usize) {
        if let Some(ids) = &mut self.ids {
            let id = ids.intern(&numbers[start..]);
            numbers.truncate(start);
            numbers.push(id.into());
        }
    }

    pub fn position(&self, key: &[i64]) -> Vec<i64> {
        let mut position = key.to_vec();
        if let Some(ids) = &self.ids {
            ids.read(key[0] as Id, &mut position);
        }
        position
    }

    #[inline(always)]
    pub fn get(&self, key: &[i64]) -> Entry {
        match self.values.get(key) {
            i64::UNKNOWN => self.extremes.get(key),
            cell => cell.entry(),
        }
    }

    /// `memory` is the budget's.
    #[inline(always)]
    pub fn set(&mut self, key: &[i64], entry: Entry, memory: u64) {
        let cell = match entry {
            Entry::Known(i64::UNKNOWN | i64::OPEN) => {
                self.extremes.set(key, entry);
                i64::UNKNOWN
            }
            _ => i64::of(entry),
        };
        self.values.set(key, cell, memory);
    }
}
