//! Lists the options of many positions at once. Which options a position has does not depend on
//! any value, so the rule can run a column at a time, as in a vectorised database: the cost of
//! interpreting it is paid for each block of rows, not for each option.

mod column;
mod listed;
mod node;
mod stage;

pub use column::BLOCK;

use super::CompiledRule;
use super::prepare::Prepared;
use super::solver::marks::Marks;
use super::solver::table::Table;
use super::walk::MoveCode;
use crate::lang::eval::{Env, Flow};
use crate::lang::tree::{Clause, Expr, Signature};
use crate::lang::{Slot, Type};
use column::View;
use listed::Listed;
use node::{Frame, Node};
use stage::Stage;

/// Each term takes a column, so a rule with more than this many is only ever walked.
const MOST_TERMS: usize = 2000;

/// One move over columns.
struct Pipeline {
    stages: Vec<Stage>,
    /// As `Listed` takes them.
    numbers: Vec<Node>,
    is_run: bool,
    listed: Listed,
    /// False when the move failed somewhere in the present batch.
    is_listed: bool,
}

impl Pipeline {
    /// `None` for a move whose options or variables do not fit columns.
    fn new(prepared: &Prepared, code: &MoveCode, signature: &Signature) -> Option<Self> {
        let is_number = |&slot: &Slot| *signature.scope.ty(slot) == Type::Int;
        let binds_numbers = |clause: &Clause| match clause {
            Clause::For(slots, _) => slots.iter().all(is_number),
            Clause::If(_) => true,
        };
        let most_parts = if prepared.run.is_some() {
            2
        } else {
            usize::MAX
        };
        if !prepared.is_plain()
            || !(1..=most_parts).contains(&prepared.parts.len())
            || !prepared.clauses.iter().all(binds_numbers)
        {
            return None;
        }
        let exprs = exprs(prepared);
        let mut variables = signature.coordinates.clone();
        let mut costs = code.loops.loops.iter().map(|each| each.cost);
        let mut stages = Vec::new();
        for (index, clause) in prepared.clauses.iter().enumerate() {
            let cost = matches!(clause, Clause::For(..))
                .then(|| costs.next())
                .flatten();
            let later = &exprs[index + 1..];
            stages.push(Stage::new(clause, &mut variables, later, cost.unwrap_or(0)));
        }
        let numbers = exprs[stages.len()..].iter();
        Some(Self {
            numbers: numbers
                .map(|number| Node::new(number, &variables))
                .collect(),
            stages,
            is_run: prepared.run.is_some(),
            listed: Listed::new(prepared.parts.len()),
            is_listed: false,
        })
    }

    fn list(&mut self, positions: &Frame, table: &Table, env: &mut Env) -> Flow {
        self.listed.clear(positions.size);
        let listing = Stage::flow(&mut self.stages, positions, env, &mut |frame, env| {
            self.numbers
                .iter_mut()
                .try_for_each(|node| node.run(frame, env))?;
            let numbers: Vec<View> = self.numbers.iter().map(|node| node.view(frame)).collect();
            let owners = frame.columns[0].view();
            match self.is_run {
                true => self
                    .listed
                    .add_runs(owners, &numbers, frame.size, table, env),
                false => self.listed.add_options(owners, &numbers, frame.size, table),
            }
        });
        self.is_listed = env.shrug_off(listing)?.is_some();
        if !self.is_listed {
            self.listed.clear(positions.size);
        }
        Ok(())
    }
}

/// All that a move works out: each clause's expression, then its numbers as `Listed` takes them.
fn exprs(prepared: &Prepared) -> Vec<&Expr> {
    let run = prepared
        .run
        .iter()
        .flat_map(|run| run.steps.iter().chain([&run.more]));
    let clauses = prepared.clauses.iter().map(Clause::expr);
    clauses.chain(prepared.numbers()).chain(run).collect()
}

fn terms(expr: &Expr) -> usize {
    1 + expr.children().into_iter().map(terms).sum::<usize>()
}

/// Up to a block of positions, and their options.
pub struct Batch {
    positions: Frame,
    coordinates: Vec<Slot>,
    /// Of each position in the table.
    cells: Vec<usize>,
    /// For each move of the rule.
    pipelines: Vec<Option<Pipeline>>,
}

impl Batch {
    pub fn new(rule: &CompiledRule) -> Self {
        let signature = &rule.tree.signature;
        let size = rule.moves.iter().flat_map(exprs).map(terms).sum::<usize>();
        let pipeline = |(prepared, code)| match size + rule.coordinates() <= MOST_TERMS {
            true => Pipeline::new(prepared, code, signature),
            false => None,
        };
        let mut positions = Frame::with_variables(rule.coordinates());
        positions.columns[0].fill((0..BLOCK).map(|row| row as i64));
        Self {
            positions,
            coordinates: signature.coordinates.clone(),
            cells: Vec::new(),
            pipelines: rule.moves.iter().zip(&rule.code).map(pipeline).collect(),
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
        let columns = self.positions.columns[1..].iter_mut().zip(first);
        for (axis, (column, &start)) in columns.enumerate() {
            let step = i64::from(axis + 1 == first.len());
            for (index, value) in column.values[rows.clone()].iter_mut().enumerate() {
                *value = start + step * index as i64;
            }
        }
        self.cells.extend(cell..cell + count);
    }

    pub fn cell(&self, row: usize) -> usize {
        self.cells[row]
    }

    pub fn move_to(&self, row: usize, env: &mut Env) {
        for (&slot, column) in self.coordinates.iter().zip(&self.positions.columns[1..]) {
            env.set_int(slot, column.values[row]);
        }
    }

    pub fn list_options(&mut self, table: &Table, env: &mut Env) -> Flow {
        let size = self.size();
        if size == 0 {
            return Ok(());
        }
        self.positions.size = size;
        self.positions
            .columns
            .iter_mut()
            .for_each(|column| column.seal(size));
        self.move_to(0, env);
        let mut pipelines = self.pipelines.iter_mut().flatten();
        pipelines.try_for_each(|pipeline| pipeline.list(&self.positions, table, env))
    }

    /// How many options and runs are listed.
    pub fn options(&self) -> usize {
        self.pipelines
            .iter()
            .flatten()
            .map(|pipeline| pipeline.listed.size())
            .sum()
    }

    /// The moves whose options are not listed, and so must be walked.
    pub fn unlisted(&self) -> impl Iterator<Item = usize> {
        let is_listed = |index: usize| self.pipelines[index].as_ref().is_some_and(|p| p.is_listed);
        (0..self.pipelines.len()).filter(move |&index| !is_listed(index))
    }

    /// Marks the listed options of the position in `row`. Rows must be taken in order.
    #[inline(always)]
    pub fn mark(&mut self, row: usize, table: &[u32], marks: &mut Marks) {
        for pipeline in self.pipelines.iter_mut().flatten() {
            pipeline.listed.mark(row, table, marks);
        }
    }
}
