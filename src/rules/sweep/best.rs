//! Settles each position of a sweep by its best option, for verdicts and scores.

use std::array::from_fn;

use super::choice::{Choice, SAFE};
use super::{Recurrence, Settle};
use crate::lang::eval::number::IntCode;
use crate::lang::eval::position_table::{Cell, PositionTable, position_in};
use crate::lang::eval::{Env, Flow, Stop};
use crate::lang::simplify::algebra::constant;
use crate::rules::columns::{BLOCK, Batch, MOST_LISTED, Node, Single, wide};
use crate::rules::walk::Options;

const MOST_LAYERS: usize = 4;

pub struct Best<'r, C> {
    recurrence: &'r Recurrence,
    /// With no option yet, for each mover.
    choices: [C; 2],
    /// For a whole batch, and its result in each layer.
    mover_node: Node,
    movers: [[u8; BLOCK]; MOST_LAYERS],
    mover: IntCode,
    rest: IntCode,
    /// A bit for each cell of the batches in which no position has a move. Few of those are ever
    /// asked for, and to write the others would cost the time of touching their memory.
    skipped: Vec<u64>,
}

type Table<C> = PositionTable<<C as Choice>::Cell>;

#[derive(Clone, Copy, Default)]
struct Place {
    row: usize,
    layer: usize,
    /// How many of the positions before it were left unknown.
    failures: usize,
}

impl Place {
    #[inline(always)]
    fn advance(&mut self, layers: usize) {
        self.layer += 1;
        if self.layer == layers {
            (self.row, self.layer) = (self.row + 1, 0);
        }
    }
}

impl<C: Choice> Settle for Best<'_, C> {
    type Cell = C::Cell;
    const MOST_LAYERS: u64 = MOST_LAYERS as u64;

    fn settle(&mut self, layers: &[Batch], table: &mut Table<C>, env: &mut Env) -> Flow<usize> {
        if layers.iter().all(Batch::has_no_move) && self.skip(layers, table.cells.len()) {
            return Ok(0);
        }
        let is_listed = self.find_movers(layers, env)?;
        let mut at = Place::default();
        loop {
            if is_listed {
                at = self.settle_listed(layers, at, &mut table.cells);
            }
            let batch = &layers[at.layer];
            let cell = match is_listed {
                _ if at.row == batch.size() => return Ok(at.failures),
                true => self.look_again(batch, at, table, env),
                false => self.walk(batch, at.row, table, env),
            };
            match env.recover(cell)? {
                Some(cell) => table.cells[batch.cell(at.row)] = cell,
                None => at.failures += 1,
            }
            at.advance(layers.len());
        }
    }
}

impl<'r, C: Choice> Best<'r, C> {
    pub fn new(recurrence: &'r Recurrence) -> Self {
        Self {
            recurrence,
            choices: [false, true].map(|minimises| C::new(minimises, recurrence.negates)),
            mover_node: Node::new(&recurrence.mover, &recurrence.moves.coordinates),
            movers: [[0; BLOCK]; MOST_LAYERS],
            mover: IntCode::new(&recurrence.mover),
            rest: IntCode::new(&recurrence.rest),
            skipped: Vec::new(),
        }
    }

    /// Skips the layers if their cells lie side by side, and says whether they do.
    fn skip(&mut self, layers: &[Batch], cells: usize) -> bool {
        let own = layers.iter().flat_map(|it| &it.cells()[..it.size()]);
        let widen = |(low, high): (u32, u32), &cell: &u32| (low.min(cell), high.max(cell));
        let (low, high) = wide::run(
            #[inline(always)]
            || own.fold((u32::MAX, 0), widen),
        );
        let (low, high) = (low as usize, high as usize);
        if high - low >= layers.len() * layers[0].size() {
            return false;
        }
        self.skipped.resize(cells.div_ceil(64), 0);
        for word in low / 64..=high / 64 {
            let [below, above] = [
                low.saturating_sub(64 * word),
                (64 * word + 63).saturating_sub(high),
            ];
            self.skipped[word] |= (u64::MAX << below) & (u64::MAX >> above);
        }
        true
    }

    /// Says whether every layer has its movers, and all its options listed.
    fn find_movers(&mut self, layers: &[Batch], env: &mut Env) -> Flow<bool> {
        for (batch, movers) in layers.iter().zip(&mut self.movers) {
            let found = self.mover_node.run(&batch.positions, env);
            let (found, view) = (env.recover(found)?, self.mover_node.view(&batch.positions));
            if found.is_none() || !matches!(view.bits, 0 | 1) || !batch.unlisted.is_empty() {
                return Ok(false);
            }
            (movers[..batch.size()].iter_mut().zip(0..))
                .for_each(|(it, row)| *it = view.at(row) as u8);
        }
        Ok(true)
    }

    /// Settles the positions from `first` on, up to the end or to one that needs a second look.
    fn settle_listed(&self, layers: &[Batch], first: Place, table: &mut [C::Cell]) -> Place {
        let has_only_singles = layers.iter().all(|it| it.options() == 0);
        match (layers.iter().map(|it| it.singles().len()).max()).filter(|_| has_only_singles) {
            Some(..=2) => self.settle_singles::<2>(layers, first, table),
            Some(..=4) => self.settle_singles::<4>(layers, first, table),
            Some(..=8) => self.settle_singles::<8>(layers, first, table),
            _ => self.settle_by(layers, first, table, |at, choice, table| {
                let include = |cell, gain| choice.look_up(table, cell, gain);
                layers[at.layer].each_option(at.row, include);
            }),
        }
    }

    /// With a count that is known when we compile, the loop over the singles is written out.
    fn settle_singles<const N: usize>(
        &self,
        layers: &[Batch],
        first: Place,
        table: &mut [C::Cell],
    ) -> Place {
        let single = |layer: usize, index| layers.get(layer)?.singles().get(index);
        let singles: [[&Single; N]; MOST_LAYERS] =
            from_fn(|layer| from_fn(|index| single(layer, index).unwrap_or(&Single::EMPTY)));
        self.settle_by(layers, first, table, move |at, choice, table| {
            for single in singles[at.layer % MOST_LAYERS] {
                single.option(at.row, |cell, gain| choice.look_up(table, cell, gain));
            }
        })
    }

    #[inline(always)]
    fn settle_by(
        &self,
        layers: &[Batch],
        first: Place,
        table: &mut [C::Cell],
        include_options: impl Fn(Place, &mut C, &[C::Cell]),
    ) -> Place {
        let rest = constant(&self.recurrence.rest).and_then(|worth| holding(worth).ok());
        wide::run(
            #[inline(always)]
            move || {
                let mut at = first;
                while at.row < layers[0].size().min(BLOCK) {
                    let mover = self.movers[at.layer % MOST_LAYERS][at.row];
                    let mut choice = self.choices[usize::from(mover % 2)];
                    include_options(at, &mut choice, table);
                    match choice.cell().or_else(|| rest.filter(|_| choice.is_empty())) {
                        Some(cell) => table[layers[at.layer].cell(at.row)] = cell,
                        None if self.skipped.is_empty() && !choice.is_empty() => at.failures += 1,
                        None => break,
                    }
                    at.advance(layers.len());
                }
                at
            },
        )
    }

    /// The cell of a listed position that has no option, or one that was not known.
    fn look_again(
        &self,
        batch: &Batch,
        at: Place,
        table: &mut Table<C>,
        env: &mut Env,
    ) -> Flow<C::Cell> {
        let mut choice = self.choices[usize::from(self.movers[at.layer][at.row])];
        let mut filled = Ok(());
        batch.each_option(at.row, |cell, gain| {
            if filled.is_ok() {
                filled = self.fill_if_skipped(cell, table, env);
            }
            choice.look_up(&table.cells, cell, gain);
        });
        filled?;
        if choice.is_empty() {
            batch.move_to(at.row, env);
            return holding(self.rest.run(env)?);
        }
        choice.cell().ok_or(Stop)
    }

    /// The cell of a position whose options are not listed.
    fn walk(
        &self,
        batch: &Batch,
        row: usize,
        table: &mut Table<C>,
        env: &mut Env,
    ) -> Flow<C::Cell> {
        let (mut room, mut options) = (Options::default(), Vec::new());
        batch.move_to(row, env);
        for code in &self.recurrence.moves.code {
            code.walk(&mut room, env, &mut |run, env| {
                let gain = code.gain.run(env)?;
                env.spend(run.count)?;
                run.each(|option| {
                    options.push((table.index(&option.first).ok_or(Stop)? as u32, gain));
                    (options.len() < MOST_LISTED).then_some(()).ok_or(Stop)
                })
            })?;
        }
        if options.is_empty() {
            return holding(self.rest.run(env)?);
        }
        let mover = self.mover.run(env)?;
        let mut choice = *self.choices.get(mover as usize).ok_or(Stop)?;
        for (cell, gain) in options {
            self.fill_if_skipped(cell, table, env)?;
            choice.look_up(&table.cells, cell, gain);
        }
        choice.cell().ok_or(Stop)
    }

    #[inline]
    fn fill_if_skipped(&self, cell: u32, table: &mut Table<C>, env: &mut Env) -> Flow {
        let (cell, moves) = (cell as usize, &self.recurrence.moves);
        let skipped = self.skipped.get(cell / 64).unwrap_or(&0);
        if skipped >> (cell % 64) & 1 == 1 && !table.cells[cell].is_known() {
            moves.move_to(&position_in(&table.sides, cell), env);
            table.cells[cell] = holding(self.rest.run(env)?)?;
        }
        Ok(())
    }
}

fn holding<C: Cell>(worth: i64) -> Flow<C> {
    (-SAFE..SAFE)
        .contains(&worth)
        .then(|| C::holding(worth))
        .ok_or(Stop)
}
