//! What a search knows of each position.

use crate::lang::eval::Interner;
use crate::lang::eval::position_map::Entry;
use crate::lang::eval::position_table::{Cell, PositionTable, cover};

/// No result may be less, since the two numbers below it stand for the other entries.
pub const LEAST_RESULT: i64 = i64::MIN + 2;
/// A search that has written less than this is not worth a sweep.
const STORES_BEFORE_A_SWEEP: u64 = 1 << 11;
const CELLS_SWEPT_A_STORE: u64 = 64;

pub type Table = PositionTable<u64>;

pub enum Memo {
    /// Each position has its cell as its note.
    Lists(Interner),
    Numbers(Numbers),
}

pub struct Numbers {
    pub table: Table,
    /// The sides of the least box that holds every position searched.
    pub extent: Vec<u64>,
    /// The size of the table when it was last swept.
    swept: usize,
    memory: u64,
}

impl Memo {
    /// `width` is the length of every position, if that is fixed.
    pub fn new(width: Option<usize>, memory: u64) -> Self {
        width.map_or(Self::Lists(Interner::default()), |width| {
            Self::Numbers(Numbers {
                table: Table::new(width),
                extent: vec![0; width],
                swept: 0,
                memory,
            })
        })
    }

    pub fn clear(&mut self) {
        match self {
            Self::Lists(interner) => *interner = Interner::default(),
            Self::Numbers(it) if it.table.stores == 0 => {}
            Self::Numbers(it) => *self = Self::new(Some(it.extent.len()), it.memory),
        }
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        match self {
            Self::Lists(interner) => interner.bytes(),
            Self::Numbers(it) => it.table.bytes(),
        }
    }

    /// Gives the numbers once after each time that their table has grown.
    #[inline]
    pub fn due_for_a_sweep(&mut self) -> Option<&mut Numbers> {
        match self {
            Self::Numbers(it)
                if it.table.cells.len() > it.swept
                    && it.table.stores
                        >= STORES_BEFORE_A_SWEEP
                            .max(it.table.cells.len() as u64 / CELLS_SWEPT_A_STORE) =>
            {
                it.swept = it.table.cells.len();
                Some(it)
            }
            _ => None,
        }
    }

    #[inline]
    pub fn get(&mut self, position: &[i64]) -> Entry {
        let cell = match self {
            Self::Lists(it) => it.find(position).map_or(u64::UNKNOWN, |id| *it.note(id)),
            Self::Numbers(it) => it.table.get(position),
        };
        cell.entry()
    }

    #[inline]
    pub fn set(&mut self, position: &[i64], entry: Entry) {
        match self {
            Self::Lists(interner) => {
                let id = interner.intern(position);
                *interner.note(id) = Cell::of(entry);
            }
            Self::Numbers(it) => {
                cover(&mut it.extent, position);
                it.table.set(position, Cell::of(entry), it.memory / 2);
            }
        }
    }
}
