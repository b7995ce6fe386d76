//! Lists the options of many positions at once. Which options a position has does not depend on
//! any value, so the rule can run a column at a time, as in a vectorised database: the cost of
//! interpreting it is paid for each block of rows, not for each option.

mod column;
mod fold;
mod listed;
mod node;
mod pipeline;
mod runs;
mod stage;
pub mod wide;

pub use column::{BLOCK, Column, Rows, View};
pub use node::{Frame, Node};

use super::CompiledRule;
use super::solver::marks::{Marker, Marks, Word, Worth};
use crate::lang::Slot;
use crate::lang::eval::{Env, Flow, Stop};
use crate::lang::tree::Clause;
use listed::{Listed, NO_OPTION, find_cells};
use pipeline::Pipeline;
use runs::Runs;

/// Each term takes a column, so a rule with more than this many is only ever walked.
const MOST_TERMS: usize = 4000;
/// A move with more options than this in one batch is walked instead.
const MOST_LISTED: usize = 1 << 22;

/// Where a move's options go.
#[derive(Clone, Copy)]
enum Store {
    Single(usize),
    Listed(usize),
    Runs(usize),
}

#[derive(Default)]
struct Stores {
    /// For a move with one part and no loop, its cell from each position.
    singles: Vec<[u32; BLOCK]>,
    listed: Vec<Listed>,
    runs: Vec<Runs>,
}

impl Stores {
    fn clear(&mut self, store: Store, positions: usize) {
        match store {
            Store::Single(index) => self.singles[index][..positions].fill(NO_OPTION),
            Store::Listed(index) => self.listed[index].clear(positions),
            Store::Runs(index) => self.runs[index].clear(positions),
        }
    }

    fn fill(
        &mut self,
        (pipeline, store): &mut (Pipeline, Store),
        positions: &Frame,
        sides: &[u64],
        env: &mut Env,
    ) -> Flow {
        self.clear(*store, positions.size);
        pipeline.run(positions, env, &mut |owners, numbers, count, env| {
            let size = match *store {
                Store::Single(index) => {
                    let cells = &mut self.singles[index];
                    find_cells(&mut cells[..count], numbers, sides);
                    if count < positions.size {
                        // Each moves to its owner's row, which is no earlier than its own.
                        for row in (0..count).rev() {
                            let cell = std::mem::replace(&mut cells[row], NO_OPTION);
                            cells[owners.at(row) as usize] = cell;
                        }
                    }
                    count
                }
                Store::Listed(index) => {
                    self.listed[index].add(owners, numbers, count, sides);
                    self.listed[index].size
                }
                Store::Runs(index) => {
                    env.spend(self.runs[index].add(owners, numbers, count, sides)?)?;
                    self.runs[index].size
                }
            };
            (size <= MOST_LISTED).then_some(()).ok_or(Stop)
        })
    }
}

/// Up to a block of positions, and their options.
pub struct Batch {
    positions: Frame,
    coordinates: Vec<Slot>,
    /// Of each position in the table.
    cells: Vec<u32>,
    /// For each move of the rule that fits columns.
    moves: Vec<Option<(Pipeline, Store)>>,
    stores: Stores,
    /// The moves that do not fit, or that failed somewhere in this batch. They must be walked.
    pub unlisted: Vec<usize>,
}

impl Batch {
    pub fn new(rule: &CompiledRule) -> Self {
        let (signature, mut stores) = (&rule.simplified.signature, Stores::default());
        let fits = rule.moves.iter().map(pipeline::terms).sum::<usize>() <= MOST_TERMS;
        let moves = rule.moves.iter().zip(&rule.code).map(|(prepared, code)| {
            let pipeline = fits.then(|| Pipeline::new(prepared, code, signature))??;
            let parts = prepared.parts.len();
            let store = if prepared.run.is_some() {
                stores.runs.push(Runs::new(parts));
                Store::Runs(stores.runs.len() - 1)
            } else if parts == 1
                && prepared
                    .clauses
                    .iter()
                    .all(|it| matches!(it, Clause::If(_)))
            {
                stores.singles.push([NO_OPTION; BLOCK]);
                Store::Single(stores.singles.len() - 1)
            } else {
                stores.listed.push(Listed::new(parts));
                Store::Listed(stores.listed.len() - 1)
            };
            Some((pipeline, store))
        });
        let mut positions = Frame::with_variables(rule.coordinates());
        positions.columns[0].fill((0..BLOCK).map(|row| row as i64));
        Self {
            positions,
            coordinates: signature.coordinates.clone(),
            cells: Vec::new(),
            moves: moves.collect(),
            stores,
            unlisted: Vec::new(),
        }
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn clear(&mut self) {
        self.cells.clear();
    }

    /// Adds `count` positions from `first` on along the last axis. `cell` is the first one's.
    pub fn push_row(&mut self, first: &[i64], cell: usize, count: usize) {
        let rows = self.size()..self.size() + count;
        for (axis, column) in self.positions.columns[1..].iter_mut().enumerate() {
            match axis + 1 == first.len() {
                true => column.count_from(first[axis], rows.clone()),
                false => column.cells()[rows.clone()].fill(first[axis]),
            }
        }
        self.cells.extend(cell as u32..(cell + count) as u32);
    }

    #[inline]
    pub fn cell(&self, row: usize) -> usize {
        self.cells[row] as usize
    }

    pub fn move_to(&self, row: usize, env: &mut Env) {
        for (&slot, column) in self.coordinates.iter().zip(&self.positions.columns[1..]) {
            env.set_int(slot, column.view().at(row));
        }
    }

    /// For a batch that is not empty, in a table whose box has these `sides`.
    pub fn list_options(&mut self, sides: &[u64], env: &mut Env) -> Flow {
        let size = self.size();
        self.positions.size = size;
        for column in &mut self.positions.columns {
            column.seal(size);
        }
        self.move_to(0, env);
        self.unlisted.clear();
        for (index, compiled) in self.moves.iter_mut().enumerate() {
            if let Some(compiled) = compiled {
                let filled = self.stores.fill(compiled, &self.positions, sides, env);
                if env.recover(filled)?.is_some() {
                    continue;
                }
                self.stores.clear(compiled.1, size);
            }
            self.unlisted.push(index);
        }
        Ok(())
    }

    /// How many options and runs are listed.
    pub fn options(&self) -> usize {
        let listed = self.stores.listed.iter().map(|listed| listed.size);
        listed
            .chain(self.stores.runs.iter().map(|runs| runs.size))
            .sum()
    }

    /// Marks the listed options of the position in `row`. Rows must be taken in order.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, table: &[u32], marks: &mut impl Marker) {
        let cells = self.stores.singles.iter().map(|cells| cells[row % BLOCK]);
        let values = cells
            .filter(|&cell| cell != NO_OPTION)
            .map(|cell| listed::value(table, cell));
        marks.few(values.map(Worth::of));
        for listed in &mut self.stores.listed {
            listed.mark(row, table, marks);
        }
        for runs in &mut self.stores.runs {
            runs.mark(row, table, marks);
        }
    }

    /// Gives values to all its positions, when every move is listed. Counts those left without one.
    pub fn settle(&mut self, table: &mut [u32], marks: &mut Marks) -> usize {
        let is_plain = self.stores.listed.is_empty() && self.stores.runs.is_empty();
        let mut failures = 0;
        macro_rules! by_count {
            ($($count:literal)+) => {
                match self.stores.singles.len() {
                    $($count if is_plain => self.settle_singles::<$count>(table, marks),)+
                    _ => 0,
                }
            };
        }
        let first = by_count!(2 3 4 5 6 7 8 9 10 11 12);
        wide::run(
            #[inline(always)]
            || {
                for row in first..self.size() {
                    let value = if marks.is_narrow() {
                        let mut word = Word::default();
                        self.mark(row, table, &mut word);
                        marks.finish_word(word)
                    } else {
                        marks.begin();
                        self.mark(row, table, marks);
                        marks.finish()
                    };
                    match value {
                        Some(value) => table[self.cell(row)] = value,
                        None => failures += 1,
                    }
                }
            },
        );
        failures
    }

    /// The same for a rule of just `N` moves with no loop, whose values are at most `N`. It stops at the
    /// first row that fails, and says which that is.
    #[inline(never)]
    fn settle_singles<const N: usize>(&self, table: &mut [u32], marks: &mut Marks) -> usize {
        let singles: [&[u32; BLOCK]; N] = std::array::from_fn(|at| &self.stores.singles[at]);
        for (row, &own) in self.cells.iter().enumerate() {
            let mut word = Word::default();
            for cell in singles.map(|cells| cells[row % BLOCK]) {
                if cell != NO_OPTION {
                    word.few([Worth::of(listed::value(table, cell))].into_iter());
                }
            }
            match marks.finish_word(word) {
                Some(value) => table[own as usize] = value,
                None => return row,
            }
        }
        self.size()
    }
}
