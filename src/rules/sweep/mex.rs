//! Settles each position of a sweep by the mex of its options' Grundy values.

use super::Settle;
use crate::lang::eval::{Env, Flow, Stop};
use crate::rules::columns::{BLOCK, Batch, NO_OPTION, wide};
use crate::rules::solver::marks::{Marker, Marks, Word, Worth};
use crate::rules::solver::search::Valuation;
use crate::rules::solver::table::{GrundyTable, value};
use crate::rules::walk::{MoveSet, Options};

pub struct Mex<'m> {
    pub moves: &'m MoveSet,
    pub marks: &'m mut Marks,
}

impl Settle for Mex<'_> {
    type Cell = u32;
    const MOST_LAYERS: u64 = 1;

    fn settle(&mut self, layers: &[Batch], table: &mut GrundyTable, env: &mut Env) -> Flow<usize> {
        match &layers[0] {
            batch if batch.unlisted.is_empty() => Ok(listed(batch, &mut table.cells, self.marks)),
            batch => self.partly_walked(batch, table, env),
        }
    }
}

impl Mex<'_> {
    /// For a batch that could not list some of the moves.
    fn partly_walked(
        &mut self,
        batch: &Batch,
        table: &mut GrundyTable,
        env: &mut Env,
    ) -> Flow<usize> {
        let (mut options, mut missing, mut failures) = (Options::default(), Vec::new(), 0);
        for row in 0..batch.size() {
            self.marks.begin();
            batch.mark(row, &table.cells, self.marks);
            batch.move_to(row, env);
            missing.clear();
            let mut valuation = Valuation {
                moves: self.moves,
                table,
                marks: self.marks,
                missing: &mut missing,
            };
            let mut include = |options: &mut _, env: &mut _| {
                valuation.include(options, env)?;
                valuation.missing.is_empty().then_some(()).ok_or(Stop)
            };
            let mut moves = batch.unlisted.iter().map(|&it| &self.moves.code[it]);
            let walked = moves.try_for_each(|code| code.walk(&mut options, env, &mut include));
            match env.recover(walked)?.and(self.marks.finish()) {
                Some(value) => table.cells[batch.cell(row)] = value,
                None => failures += 1,
            }
        }
        Ok(failures)
    }
}

fn listed(batch: &Batch, table: &mut [u32], marks: &mut Marks) -> usize {
    macro_rules! by_count {
        ($($count:literal)+) => {
            match batch.singles().len() {
                _ if batch.options() > 0 || !marks.is_narrow() => 0,
                $($count => singles::<$count>(batch, table, marks),)+
                _ => 0,
            }
        };
    }
    let (first, mut failures) = (by_count!(1 2 3 4 5 6 7 8 9 10 11 12), 0);
    wide::run(
        #[inline(always)]
        || {
            for row in first..batch.size() {
                let value = if marks.is_narrow() {
                    let mut word = Word::default();
                    batch.mark(row, table, &mut word);
                    marks.finish_word(word)
                } else {
                    marks.begin();
                    batch.mark(row, table, marks);
                    marks.finish()
                };
                match value {
                    Some(value) => table[batch.cell(row)] = value,
                    None => failures += 1,
                }
            }
        },
    );
    failures
}

/// The same for a batch whose options are just `N` singles. It stops at the first row that fails,
/// and says which that is.
#[inline(never)]
fn singles<const N: usize>(batch: &Batch, table: &mut [u32], marks: &mut Marks) -> usize {
    let singles: [_; N] = std::array::from_fn(|at| &batch.singles()[at]);
    for row in 0..batch.size().min(BLOCK) {
        let mut word = Word::default();
        for cell in singles.map(|it| it.cells[row]) {
            if cell != NO_OPTION {
                word.few([Worth::of(value(table, cell))].into_iter());
            }
        }
        match marks.finish_word(word) {
            Some(value) => table[batch.cell(row)] = value,
            None => return row,
        }
    }
    batch.size()
}
