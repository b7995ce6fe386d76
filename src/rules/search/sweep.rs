//! Fills a dense table in order, which is many times faster for each position than a search.
//!
//! The order is guessed from a sample of moves. No result rests on the guess: a cell is set only
//! once all its options are known, and whatever stays unknown is left to the search.

use super::blocks::{Blocks, NO_OPTION};
use super::graph::{Graph, Side};
use super::memo::{LEAST_RESULT, Numbers, Table};
use crate::base::Random;
use crate::lang::eval::position_map::Entry;
use crate::lang::eval::position_table::Cell;
use crate::lang::eval::{Flow, Stop};
use crate::rules::columns::{BLOCK, Frame, wide};

/// The cells that are tried for a sample of the searched positions, and the most that it takes.
const PROBES: usize = 2048;
const SAMPLES: usize = 64;
/// The work of one move in a block, and of a position that is taken by itself.
const MOVE_WORK: u64 = 4;
const SINGLE_WORK: u64 = 100;
/// A sweep gives up once a position in this many has to be taken by itself.
const MOST_SINGLE: u64 = 8;
const SINGLES_ALWAYS_TAKEN: u64 = 4 * BLOCK as u64;

#[derive(Clone, Copy)]
struct Axis {
    index: usize,
    /// 1 or -1, against the moves.
    step: i64,
    first: i64,
    last: i64,
}

struct Sweep<'a, G> {
    table: &'a mut Table,
    graph: &'a mut G,
    /// How many positions have been taken by themselves.
    singles: u64,
}

pub fn fill(memo: &mut Numbers, mut blocks: Blocks, graph: &mut impl Graph) -> Flow {
    let mut sweep = Sweep {
        table: &mut memo.table,
        graph,
        singles: 0,
    };
    let Some(axes) = sweep.order(&memo.extent)? else {
        return Ok(());
    };
    let mut next = vec![0; axes.len()];
    axes.iter().for_each(|axis| next[axis.index] = axis.first);
    let (mut positions, mut places) = (Frame::with_variables(axes.len()), Vec::new());
    let (mut done, mut goes_on) = (0, true);
    while goes_on && sweep.singles <= SINGLES_ALWAYS_TAKEN + done / MOST_SINGLE {
        goes_on = wide::run(
            #[inline(always)]
            || next_block(&axes, &mut next, sweep.table, &mut positions, &mut places),
        );
        let env = sweep.graph.env();
        env.spend(MOVE_WORK * (places.len() * (1 + blocks.moves.len())) as u64)?;
        let examined = wide::run(
            #[inline(always)]
            || blocks.examine(&mut positions, sweep.table, env),
        );
        match env.recover(examined)? {
            Some(true) => sweep.settle_block(&blocks, &places)?,
            // Most such cells are never asked for, and their pages are better left untouched.
            Some(false) => {}
            None => places
                .iter()
                .try_for_each(|&place| sweep.settle_single(place))?,
        }
        done += places.len() as u64;
    }
    Ok(())
}

/// Takes the positions from `next` on, and says whether there are more.
#[inline(always)]
fn next_block(
    axes: &[Axis],
    next: &mut [i64],
    table: &Table,
    positions: &mut Frame,
    places: &mut Vec<usize>,
) -> bool {
    let inner = axes[axes.len() - 1];
    let stride = inner.step * table.sides[inner.index + 1..].iter().product::<u64>() as i64;
    let (mut goes_on, mut runs) = (true, 0);
    places.clear();
    while goes_on && places.len() < BLOCK / 2 {
        let start = places.len();
        let length = (next[inner.index].abs_diff(inner.last) as usize + 1).min(BLOCK - start);
        let place = table.index(next).expect("the table holds its extent") as i64;
        let mut before = place - stride;
        places.extend((0..length).map(|_| {
            before += stride;
            before as usize
        }));
        for (index, &first) in next.iter().enumerate() {
            let cells = &mut positions.columns[index + 1].cells()[start..start + length];
            match (index == inner.index, inner.step) {
                (false, _) => cells.fill(first),
                (true, 1) => (0..).zip(cells).for_each(|(row, cell)| *cell = first + row),
                (true, _) => (0..).zip(cells).for_each(|(row, cell)| *cell = first - row),
            }
        }
        runs += 1;
        next[inner.index] += (length as i64 - 1) * inner.step;
        goes_on = axes.iter().rev().any(|axis| {
            let (number, is_last) = (next[axis.index], next[axis.index] == axis.last);
            next[axis.index] = if is_last {
                axis.first
            } else {
                number + axis.step
            };
            !is_last
        });
    }
    positions.size = places.len();
    positions.columns[0].count_from(0, 0..places.len());
    for (index, column) in positions.columns.iter_mut().enumerate() {
        let varies = runs > 1 || index == 0 || index == inner.index + 1;
        column.seal(if varies { places.len() } else { 1 });
    }
    goes_on
}

fn position_at(place: usize, table: &Table) -> Vec<i64> {
    let (mut position, mut rest) = (vec![0; table.sides.len()], place as u64);
    for (number, side) in position.iter_mut().zip(&table.sides).rev() {
        (*number, rest) = ((rest % side) as i64, rest / side);
    }
    position
}

/// What an option is worth to the mover, if that is known and in range.
#[inline]
fn worth(side: Side, gain: i64, entry: Entry) -> Option<i64> {
    let Entry::Known(result) = entry else {
        return None;
    };
    (gain.checked_add(side.worth(result))).filter(|&worth| worth != i64::MIN)
}

impl<G: Graph> Sweep<'_, G> {
    /// The axes from the outermost, such that every sampled move leads to an earlier position.
    fn order(&mut self, extent: &[u64]) -> Flow<Option<Vec<Axis>>> {
        let (mut random, mut moves) = (Random::new(0), Vec::<Vec<i64>>::new());
        let cells = &self.table.cells;
        let probes = (0..PROBES).map(|_| random.between(0, cells.len() as u64 - 1) as usize);
        for place in probes
            .filter(|&place| cells[place] != u64::UNKNOWN)
            .take(SAMPLES)
        {
            let position = position_at(place, self.table);
            self.graph.move_to(&position);
            let examined = self.graph.examine(|option, _| {
                moves.push(
                    (option
                        .numbers
                        .iter()
                        .zip(&position)
                        .map(|(to, from)| to - from))
                    .collect(),
                );
                Ok(())
            });
            self.graph.env().recover(examined)?;
        }
        let (mut axes, mut left) = (Vec::new(), Vec::from_iter(0..self.table.sides.len()));
        while !left.is_empty() {
            let suits =
                |&(index, step): &(usize, i64)| moves.iter().all(|it| it[index].signum() != step);
            let Some((index, step)) = left.iter().flat_map(|&it| [(it, 1), (it, -1)]).find(suits)
            else {
                return Ok(None);
            };
            let end = extent[index].min(self.table.sides[index]) as i64 - 1;
            let (first, last) = if step > 0 { (0, end) } else { (end, 0) };
            axes.push(Axis {
                index,
                step,
                first,
                last,
            });
            left.retain(|&it| it != index);
            moves.retain(|it| it[index] == 0);
        }
        Ok(Some(axes))
    }

    fn settle_block(&mut self, blocks: &Blocks, places: &[usize]) -> Flow {
        let mut next = 0;
        while let Some(row) = settle_rows(&mut self.table.cells, blocks, places, next) {
            for cell in blocks.moves.iter().map(|it| it.cells[row] as usize) {
                if self.table.cells.get(cell) == Some(&u64::UNKNOWN) {
                    self.settle_single(cell)?;
                }
            }
            self.settle_single(places[row])?;
            next = row + 1;
        }
        Ok(())
    }

    /// Sets one cell, if the game is over there or all its options are known.
    #[cold]
    fn settle_single(&mut self, place: usize) -> Flow {
        self.singles += 1;
        self.graph.env().spend(SINGLE_WORK)?;
        self.graph.move_to(&position_at(place, self.table));
        let (table, mut side, mut best) = (&*self.table, Side::Either, i64::MIN);
        let examined = self.graph.examine(|option, _| {
            let cell = table.cells[table.index(&option.numbers).ok_or(Stop)?];
            side = option.side;
            best = best.max(worth(side, option.gain, cell.entry()).ok_or(Stop)?);
            Ok(())
        });
        if let Some(over) = self.graph.env().recover(examined)? {
            set(
                &mut self.table.cells[place],
                over.unwrap_or_else(|| side.result(best)),
            );
        }
        Ok(())
    }
}

/// Sets the cells of the rows from `first` on, up to one with an option that is not known.
#[inline(never)]
fn settle_rows(
    cells: &mut [u64],
    blocks: &Blocks,
    places: &[usize],
    first: usize,
) -> Option<usize> {
    (first..places.len().min(BLOCK)).find(|&row| {
        let mut result = blocks.results[row];
        if let Some(side) = blocks.sides[row] {
            let mut best = i64::MIN;
            for it in blocks.moves.iter().filter(|it| it.cells[row] != NO_OPTION) {
                let cell = cells.get(it.cells[row] as usize);
                match cell.and_then(|cell| worth(side, it.gains[row], cell.entry())) {
                    Some(worth) => best = best.max(worth),
                    None => return true,
                }
            }
            result = side.result(best);
        }
        set(&mut cells[places[row]], result);
        false
    })
}

#[inline]
fn set(cell: &mut u64, result: i64) {
    if result >= LEAST_RESULT {
        *cell = Cell::holding(result);
    }
}
