//! Memoised search with a stack of its own. A position is looked at twice: once to find the parts
//! that have no value yet, and again when they all have one.

use super::Solver;
use super::marks::{Marker, Marks, Worth};
use super::table::{GrundyTable, Line, OPEN, UNKNOWN, line};
use crate::base::Error;
use crate::base::text::grouped;
use crate::lang::eval::{Env, Flow, written};
use crate::rules::walk::{MoveSet, Options};

/// The work of looking at a position, and of looking one up.
const VISIT_WORK: u64 = 40;
const LOOKUP_WORK: u64 = 8;
/// About the least that a position takes, between the stack and the table.
pub const BYTES_PER_POSITION: u64 = 32;

/// Marks the values of options, and notes their parts that have none.
pub struct Valuation<'s> {
    pub moves: &'s MoveSet,
    pub table: &'s GrundyTable,
    pub marks: &'s mut Marks,
    pub missing: &'s mut Vec<i64>,
}

impl Valuation<'_> {
    #[inline]
    pub fn include(&mut self, options: &mut Options, env: &mut Env) -> Flow {
        if options.count > 1 {
            if self.include_run(options, env)? {
                return Ok(());
            }
            if options.count > env.budget().memory / BYTES_PER_POSITION {
                let count = grouped(options.count);
                let what = format!("{count} options are more than the budget holds");
                return Err(env.refuse_here(&what));
            }
        }
        options.each(|option| self.include_first(option, env))
    }

    /// Includes a run of one or two parts that lies in the box, and says whether it was one.
    fn include_run(&mut self, run: &mut Options, env: &mut Env) -> Flow<bool> {
        let GrundyTable { cells, sides, .. } = self.table;
        let (parts, count) = (run.first.len() / sides.len(), run.count as usize);
        let line = |at: usize| line(sides, &run.first[at..], &run.steps[at..], run.count);
        let (1 | 2, Some(a), Some(b)) = (parts, line(0), line(run.first.len() - sides.len()))
        else {
            return Ok(false);
        };
        let is_known = match parts {
            1 => self.marks.line(cells, a, count),
            _ => self.marks.lines(cells, [a, b], count),
        };
        env.spend(run.count)?;
        let is_unknown = |line: Line, index| cells[line.cell(index)] & UNKNOWN != 0;
        for index in 0..if is_known { 0 } else { count } {
            if is_unknown(a, index) || is_unknown(b, index) {
                run.advance(index as u64 - (count as u64 - run.count));
                self.include_first(run, env)?;
            }
        }
        Ok(true)
    }

    #[inline]
    fn include_first(&mut self, option: &Options, env: &mut Env) -> Flow {
        let (mut xor, mut or, mut work) = (0, 0, 1);
        let (span, mut cycle) = (known_span(self.table, option), None);
        let mut include = |part: &[i64], copies: u64| {
            let cell = self.table.get(part);
            match cell {
                OPEN => cycle = Some(written(part)),
                UNKNOWN => self.missing.extend_from_slice(part),
                _ => {}
            }
            xor ^= if copies % 2 == 1 { cell } else { 0 };
            or |= cell;
            work += LOOKUP_WORK;
        };
        match span {
            Some(cells) => {
                xor = cells.iter().fold(0, |xor, cell| xor ^ cell);
                work += cells.len() as u64 / 4;
            }
            None => option.parts(self.table.sides.len(), &mut include),
        }
        if let Some(position) = cycle {
            let what = format!("position {position} can reach itself, so the game need not end");
            return Err(env.stop(Error::new(what).with_hint(self.moves.cure_for_a_cycle())));
        }
        self.marks.few(std::iter::once(Worth { xor, or }));
        if or & UNKNOWN != 0 {
            env.hold(self.table.bytes() + 32 * self.missing.len() as u64)?;
        }
        env.spend(work)
    }
}

/// The cells of an option that is one span of sizes, if they are all known.
#[inline]
fn known_span<'t>(table: &'t GrundyTable, option: &Options) -> Option<&'t [u32]> {
    let ([[low, high]], [], []) = (
        &option.spans[..],
        &option.first[..],
        &option.repeated.parts[..],
    ) else {
        return None;
    };
    let cells = table.cells.get(*low as usize..=*high as usize)?;
    (cells.iter().fold(0, |or, cell| or | cell) & UNKNOWN == 0).then_some(cells)
}

impl Solver {
    /// Settles every position on the stack. When stopped, it can be called again to go on.
    pub(super) fn search(&mut self) -> Flow {
        let (width, memory) = (self.table.sides.len(), self.walker.env.budget().memory);
        let moves = self.walker.rule.moves.clone();
        while let Some(top) = self.stack.len().checked_sub(width) {
            let position = &self.stack[top..];
            if self.table.get(position) & UNKNOWN == 0 {
                self.stack.truncate(top);
                continue;
            }
            self.missing.clear();
            self.marks.begin();
            let mut valuation = Valuation {
                moves: &moves,
                table: &self.table,
                marks: &mut self.marks,
                missing: &mut self.missing,
            };
            self.walker
                .walk(position, |options, env| valuation.include(options, env))?;
            let value = self.marks.finish();
            self.table.set(position, value.unwrap_or(OPEN), memory);
            match value {
                Some(_) => self.stack.truncate(top),
                None => self.push_missing(top),
            }
            let env = &mut self.walker.env;
            env.hold(self.table.bytes() + 8 * self.stack.len() as u64)?;
            env.spend(VISIT_WORK)?;
        }
        Ok(())
    }

    /// The farthest goes on top: it is likely to be nearest the end of the game, so that the
    /// others are not pushed again on its account.
    fn push_missing(&mut self, top: usize) {
        let width = self.table.sides.len();
        let parts = self.missing.chunks(width);
        let distances = parts.map(|part| distance(part, &self.stack[top..]));
        self.order.clear();
        self.order.extend(distances.zip(0..));
        self.order.sort_unstable();
        for &(_, index) in &self.order {
            self.stack.extend(&self.missing[index * width..][..width]);
        }
    }

    /// Empties the stack. The values found stay.
    pub(super) fn abandon_search(&mut self) {
        for position in self.stack.chunks(self.table.sides.len()) {
            if self.table.get(position) == OPEN {
                self.table.set(position, UNKNOWN, 0);
            }
        }
        self.stack.clear();
    }
}

pub fn distance(a: &[i64], b: &[i64]) -> u64 {
    let gaps = a.iter().zip(b).map(|(a, &b)| a.abs_diff(b));
    gaps.fold(0, u64::saturating_add)
}
