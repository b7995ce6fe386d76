//! Lists the options of many positions at once. Which options a position has does not depend on
//! any value, so the rule can run a column at a time, as in a vectorised database: the cost of
//! interpreting it is paid for each block of rows, not for each option.
//!
//! A move is a `pipeline` of `stage`s, whose expressions are `node`s over `column`s. Its options end
//! up as cells of the table, in one of three stores: `singles`, `listed` or `runs`.

mod column;
mod fold;
mod listed;
mod node;
mod pipeline;
mod runs;
mod singles;
mod stage;
pub mod wide;

pub use column::{BLOCK, Column, View};
pub use listed::NO_OPTION;
pub use node::{Frame, Node};
pub use singles::Single;

use super::prepare::Prepared;
use super::solver::marks::{Marker, Worth};
use super::solver::table::value;
use super::walk::MoveSet;
use crate::lang::Slot;
use crate::lang::eval::loops::Loops;
use crate::lang::eval::{Env, Flow, Stop};
use crate::lang::tree::{Clause, Expr, Kind, Move};
use listed::{Listed, find_cells};
use pipeline::Pipeline;
use runs::Runs;
use singles::Singles;
use stage::{Order, Stage};

/// Each term takes a column, so a rule with more than this many is only ever walked.
const MOST_TERMS: usize = 4000;
/// A move with more options than this in one batch is walked instead.
pub const MOST_LISTED: usize = 1 << 22;
/// The most passes of loops that are each made a single, in a whole rule.
const MOST_PASSES: usize = 256;
/// A move with more passes than this is quicker as a run, if it can be one.
const SHORTEST_RUN: usize = 8;

/// Where a move's options go.
#[derive(Clone, Copy)]
enum Store {
    Singles,
    Listed(usize),
    Runs(usize),
}

#[derive(Default)]
struct Stores {
    singles: Singles,
    listed: Vec<Listed>,
    runs: Vec<Runs>,
    /// How many passes of loops are singles.
    passes: usize,
}

impl Stores {
    /// Compiles a move for the store that suits it. `None` if it does not fit columns.
    fn take_on(
        &mut self,
        written: &Move,
        coordinates: &[Slot],
        env: &mut Env,
    ) -> Flow<Option<(Pipeline, Store)>> {
        let prepared = Prepared::new(written);
        let most_passes = match prepared.run {
            Some(_) => SHORTEST_RUN.min(MOST_PASSES - self.passes),
            None => MOST_PASSES - self.passes,
        };
        if let Some(by_passes) = Prepared::by_passes(written, coordinates)
            && let Some(passes) = count_passes(&by_passes.clauses, most_passes, env)?
        {
            self.passes += passes;
            let pipeline = Pipeline::new(&by_passes, coordinates, Order::ByPass);
            return Ok(Some((pipeline, Store::Singles)));
        }
        let parts = prepared.parts.len();
        if parts == 0 || !prepared.is_plain() || !prepared.clauses.iter().all(stage::binds_numbers)
        {
            return Ok(None);
        }
        let store = if prepared.run.is_some() {
            self.runs.push(Runs::new(parts));
            Store::Runs(self.runs.len() - 1)
        } else {
            self.listed.push(Listed::new(parts));
            Store::Listed(self.listed.len() - 1)
        };
        Ok(Some((
            Pipeline::new(&prepared, coordinates, Order::ByRow),
            store,
        )))
    }

    /// Lists a move's options at some `rows` of a batch of `positions`. If it fails, none is kept.
    fn fill(
        &mut self,
        (pipeline, store): &mut (Pipeline, Store),
        rows: &Frame,
        positions: usize,
        sides: &[u64],
        env: &mut Env,
    ) -> Flow {
        let singles_before = self.singles.size;
        let filled = pipeline.run(rows, env, &mut |block, env| {
            let size = match *store {
                Store::Singles => {
                    self.singles.add(block, positions, sides);
                    self.singles.size
                }
                Store::Listed(index) => {
                    self.listed[index].add(block, sides);
                    self.listed[index].shares.size
                }
                Store::Runs(index) => {
                    env.spend(self.runs[index].add(block, sides)?)?;
                    self.runs[index].shares.size
                }
            };
            (size <= MOST_LISTED).then_some(()).ok_or(Stop)
        });
        filled.inspect_err(|Stop| match *store {
            Store::Singles => self.singles.size = singles_before,
            Store::Listed(index) => self.listed[index].shares.clear(positions),
            Store::Runs(index) => self.runs[index].shares.clear(positions),
        })
    }

    fn shares(&mut self) -> impl Iterator<Item = &mut listed::Shares> {
        let listed = self.listed.iter_mut().map(|it| &mut it.shares);
        listed.chain(self.runs.iter_mut().map(|it| &mut it.shares))
    }
}

/// The passes of the loops among `clauses`, which ignore the position, unless they are over `most`.
fn count_passes(clauses: &[Clause], most: usize, env: &mut Env) -> Flow<Option<usize>> {
    let is_loop = |clause: &&Clause| matches!(clause, Clause::For(..));
    let (loops, mut passes) = (Vec::from_iter(clauses.iter().filter(is_loop).cloned()), 0);
    let counted = Loops::new(&loops, 0).run(env, &mut |_| {
        passes += usize::from(!loops.is_empty());
        (passes <= most).then_some(()).ok_or(Stop)
    });
    Ok(env.recover(counted)?.map(|()| passes))
}

/// Up to a block of positions, and their options.
pub struct Batch {
    pub positions: Frame,
    coordinates: Vec<Slot>,
    /// Of each position in the table.
    cells: Box<[u32; BLOCK]>,
    /// The filters that every move opens with.
    gate: Vec<Stage>,
    /// The rest of each move that fits columns.
    moves: Vec<Option<(Pipeline, Store)>>,
    stores: Stores,
    /// The moves that do not fit, or that failed somewhere in this batch. They must be walked.
    pub unlisted: Vec<usize>,
}

impl Batch {
    /// It suits only the values that the parameters have in `env`.
    pub fn new(set: &MoveSet, env: &mut Env) -> Flow<Self> {
        let terms = set
            .written
            .iter()
            .map(|it| pipeline::terms(&Prepared::new(it)));
        let fits = terms.sum::<usize>() <= MOST_TERMS;
        let is_common = |&(index, clause): &(usize, &Clause)| {
            let opens_with_it = |it: &Move| it.clauses.get(index) == Some(clause);
            fits && matches!(clause, Clause::If(_)) && set.written.iter().all(opens_with_it)
        };
        let clauses = set.written.iter().take(1).flat_map(|it| &it.clauses);
        let gate = Vec::from_iter(
            clauses
                .enumerate()
                .take_while(is_common)
                .map(|it| it.1.clone()),
        );
        let (mut stores, mut moves) = (Stores::default(), Vec::new());
        for mut written in set.written.iter().cloned() {
            written.clauses.drain(..gate.len());
            moves.push(match fits {
                true => stores.take_on(&written, &set.coordinates, env)?,
                false => None,
            });
        }
        let mut coordinates = set.coordinates.clone();
        let all = Vec::from_iter(
            coordinates
                .iter()
                .map(|&it| Expr::int(Kind::Variable(it), 0)),
        );
        let all = Vec::from_iter(&all);
        let mut positions = Frame::with_variables(coordinates.len());
        positions.columns[0].fill((0..BLOCK).map(|row| row as i64));
        Ok(Self {
            gate: Stage::all(&gate, &mut coordinates, &all, 0, Order::ByRow),
            positions,
            coordinates,
            cells: Box::new([0; BLOCK]),
            moves,
            stores,
            unlisted: Vec::new(),
        })
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        self.positions.size
    }

    pub fn cells(&self) -> &[u32; BLOCK] {
        &self.cells
    }

    #[inline(always)]
    pub fn cell(&self, row: usize) -> usize {
        self.cells[row % BLOCK] as usize
    }

    pub fn move_to(&self, row: usize, env: &mut Env) {
        for (&slot, column) in self.coordinates.iter().zip(&self.positions.columns[1..]) {
            env.set_int(slot, column.view().at(row));
        }
    }

    /// For the positions that have been loaded, in a table whose box has these `sides`.
    pub fn list_options(&mut self, sides: &[u64], env: &mut Env) -> Flow {
        let size = self.size();
        self.positions.columns[0].seal(size);
        let coordinates = Vec::from_iter(self.positions.columns[1..].iter().map(Column::view));
        find_cells(&mut self.cells[..size], &coordinates, sides);
        self.move_to(0, env);
        self.unlisted.clear();
        self.stores.singles.size = 0;
        self.stores.shares().for_each(|shares| shares.clear(size));
        let passed = Stage::flow(&mut self.gate, &self.positions, env, &mut |rows, env| {
            for (index, compiled) in self.moves.iter_mut().enumerate() {
                let filled = match compiled {
                    Some(compiled) => self.stores.fill(compiled, rows, size, sides, env),
                    None => Err(Stop),
                };
                self.unlisted
                    .extend(env.recover(filled)?.is_none().then_some(index));
            }
            Ok(())
        });
        if env.recover(passed)?.is_none() {
            self.unlisted.extend(0..self.moves.len());
        }
        self.stores.shares().for_each(|shares| shares.close(size));
        Ok(())
    }

    #[inline(always)]
    pub fn singles(&self) -> &[Single] {
        self.stores.singles.all()
    }

    /// How many options and runs are listed, apart from the singles.
    pub fn options(&self) -> usize {
        let listed = self.stores.listed.iter().map(|it| it.shares.size);
        (listed.chain(self.stores.runs.iter().map(|it| it.shares.size))).sum()
    }

    /// Whether it is plain that no position has an option.
    pub fn has_no_move(&self) -> bool {
        self.singles().is_empty() && self.options() == 0 && self.unlisted.is_empty()
    }

    /// Marks the Grundy values of the listed options of the position in `row`.
    #[inline(always)]
    pub fn mark(&self, row: usize, table: &[u32], marks: &mut impl Marker) {
        let cells = self.singles().iter().map(|it| it.cells[row % BLOCK]);
        let options = cells.filter(|&cell| cell != NO_OPTION);
        marks.few(options.map(|cell| Worth::of(value(table, cell))));
        for listed in &self.stores.listed {
            listed.mark(row, table, marks);
        }
        for runs in &self.stores.runs {
            runs.mark(row, table, marks);
        }
    }

    /// Gives `visit` the cell and the gain of each listed option, where moves have one part and a
    /// gain.
    #[inline(always)]
    pub fn each_option(&self, row: usize, mut visit: impl FnMut(u32, i64)) {
        self.singles()
            .iter()
            .for_each(|it| it.option(row, &mut visit));
        for listed in &self.stores.listed {
            listed.each_option(row, &mut visit);
        }
        for runs in &self.stores.runs {
            runs.each_cell(row, |cell| visit(cell, 0));
        }
    }
}
