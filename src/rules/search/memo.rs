//! What a search knows of each position.
//!
//! Positions are interned. Where they are a few numbers and crowd into a box, they move to a dense
//! table of that box.

use crate::lang::eval::position_map::Entry;
use crate::lang::eval::{Id, Interner};

/// No result may be less, since the two numbers below it stand for the other entries.
pub const LEAST_RESULT: i64 = i64::MIN + 2;
/// A box is considered once this many positions lie outside it.
const FIRST_REVIEW: usize = 1 << 10;
/// The most cells of a box for each position in it.
const MOST_SPARSE: u64 = 64;

/// An entry. Zero is unknown, so that untouched pages of a box take no memory.
type Cell = u64;

pub struct Memo {
    /// The sides of the box. There are none where positions hold lists.
    sides: Vec<u64>,
    boxed: Vec<Cell>,
    /// How many cells of the box have been set.
    boxed_count: u64,
    ids: Interner,
    /// By id.
    interned: Vec<Cell>,
    /// The sides of a box that would hold every position.
    extent: Vec<u64>,
    review_at: usize,
    /// The most bytes of a box.
    room: u64,
}

impl Memo {
    /// `numbers` is the length of every position, if that is fixed.
    pub fn new(numbers: Option<usize>, memory: u64) -> Self {
        let sides = vec![0; numbers.unwrap_or(0)];
        Self {
            extent: sides.clone(),
            sides,
            boxed: Vec::new(),
            boxed_count: 0,
            ids: Interner::default(),
            interned: Vec::new(),
            review_at: numbers.map_or(usize::MAX, |_| FIRST_REVIEW),
            room: memory / 4,
        }
    }

    pub fn clear(&mut self) {
        if self.boxed_count > 0 || !self.interned.is_empty() {
            let numbers = Some(self.sides.len()).filter(|&numbers| numbers > 0);
            *self = Self::new(numbers, 4 * self.room);
        }
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        self.ids.bytes() + 8 * (self.boxed.len() + self.interned.len()) as u64
    }

    #[inline]
    pub fn get(&mut self, position: &[i64]) -> Entry {
        let cell = match self.place(position) {
            Some(place) => self.boxed[place],
            None => (self.ids.find(position)).map_or(0, |id| self.interned[id as usize]),
        };
        match cell {
            0 => Entry::Unknown,
            1 => Entry::Open,
            _ => Entry::Known(cell as i64 ^ i64::MIN),
        }
    }

    #[inline]
    pub fn set(&mut self, position: &[i64], entry: Entry) {
        let cell = match entry {
            Entry::Unknown => 0,
            Entry::Open => 1,
            Entry::Known(result) => (result ^ i64::MIN) as Cell,
        };
        match self.place(position) {
            Some(place) => {
                self.boxed_count += u64::from(self.boxed[place] == 0);
                self.boxed[place] = cell;
            }
            None => self.intern(position, cell),
        }
    }

    #[inline]
    fn place(&self, position: &[i64]) -> Option<usize> {
        if self.boxed.is_empty() {
            return None;
        }
        let mut place = 0;
        for (&number, &side) in position.iter().zip(&self.sides) {
            if number as u64 >= side {
                return None;
            }
            place = place * side + number as u64;
        }
        Some(place as usize)
    }

    fn intern(&mut self, position: &[i64], cell: Cell) {
        let id = self.ids.intern(position);
        if let Some(known) = self.interned.get_mut(id as usize) {
            *known = cell;
            return;
        }
        self.interned.push(cell);
        for (extent, &number) in self.extent.iter_mut().zip(position) {
            *extent = (number as u64 + 1).max(*extent);
        }
        if self.interned.len() >= self.review_at {
            self.review_at += self.review_at / 2;
            self.review();
        }
    }

    /// Moves every position to a larger box, if they would fill enough of it.
    #[cold]
    fn review(&mut self) {
        let count = self.boxed_count + self.interned.len() as u64;
        let most = (MOST_SPARSE * count).min(self.room / 8);
        let volume = |sides: &[u64]| sides.iter().fold(1, |all: u64, &it| all.saturating_mul(it));
        // A side that had to grow once will again.
        let ahead = |(&extent, &side): (&u64, &u64)| match extent > side {
            true => extent.max(2 * side),
            false => side,
        };
        let sides = Vec::from_iter(self.extent.iter().zip(&self.sides).map(ahead));
        if volume(&sides) > most {
            return;
        }
        let larger = Self {
            boxed: vec![0; volume(&sides) as usize],
            boxed_count: count,
            extent: sides.clone(),
            sides,
            ..Self::new(Some(0), 4 * self.room)
        };
        let old = std::mem::replace(self, larger);
        let mut position = Vec::new();
        for (id, &cell) in old.interned.iter().enumerate() {
            old.ids.read(id as Id, &mut position);
            self.restore(&position, cell);
        }
        for (place, &cell) in old.boxed.iter().enumerate().filter(|(_, it)| **it != 0) {
            let mut rest = place as u64;
            for (number, side) in position.iter_mut().zip(&old.sides).rev() {
                (*number, rest) = ((rest % side) as i64, rest / side);
            }
            self.restore(&position, cell);
        }
    }

    fn restore(&mut self, position: &[i64], cell: Cell) {
        let place = self.place(position).expect("the box covers every position");
        self.boxed[place] = cell;
    }
}
