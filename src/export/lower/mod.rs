//! Lowers a problem to the IR, knowing at each point what the limits allow there.
//!
//! What is known decides how a thing is written: `a / b` where neither can be negative, a checked
//! sum where one might overflow, a table where every move shrinks the pile.

mod build;
mod builtin;
mod catalogue;
mod fold;
mod graph;
mod list;
mod loops;
mod named;
mod number;
mod output;
mod period;
mod piles;
mod positions;
mod promise;
mod read;
mod recurrence;
mod sets;
mod shared;
mod splits;
mod statements;
mod steps;
#[cfg(test)]
mod tests;
mod work;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use named::lower_named;

use super::Exporter;
use super::facts::Facts;
use super::ir::{Binary, Expr, Function, Program, Stmt, Table, Type, Var, Variable};
use super::span::Span;
use crate::base::{Budget, Error, Result};
use crate::lang::{self, Scope, Slot, Source, eval, simplify};
use crate::problem::{Game, Problem};
use crate::rules::CompiledRule;
use work::Work;

/// More expressions than this could not be printed within the size that judges allow.
const MOST_EXPRESSIONS: usize = 20_000;

/// A program, and what its header should say of the method.
pub struct Lowered {
    pub program: Program,
    pub notes: Vec<String>,
    /// Whether its cost grows with piles that have no stated limit.
    pub lacks_limit: bool,
    /// What it does at the limits. A step is about a nanosecond of C++.
    pub steps: f64,
    /// Why it cannot meet the limits, if it was forced.
    pub warning: Option<String>,
}

/// `provenance` says how far the problem's formula was checked.
pub fn lower(problem: &Problem, provenance: &str, exporter: &Exporter) -> Result<Lowered> {
    let (mut simplified, mut tabular) = (problem.simplified(), None);
    let mut masked = positions::Masked::of(&simplified);
    if let Some(masked) = &mut masked {
        masked.rule = simplify::rule(&masked.rule);
    }
    if let Some(Game::Piles { formulas, .. } | Game::Positions { formulas, .. }) =
        simplified.play.as_mut().map(|play| &mut play.game)
    {
        if let Some(rule) = &mut formulas.rule {
            let compiled = CompiledRule::new(rule.clone());
            *rule = compiled.simplified().clone();
            tabular = rule.is_tabular().then_some(compiled);
        }
        if let Some(stated) = &mut formulas.formula {
            stated.formula = simplify::formula(&stated.formula);
        }
    }
    let mut lowering = Lowering::new(&simplified, exporter);
    (lowering.written, lowering.tabular) = (problem, tabular.as_ref());
    lowering.masked = masked.as_ref();
    lowering.note_answer(provenance);
    lowering.steps(&simplified.prologue)?;
    lowering.cases()?;
    lowering.position_functions(provenance)?;
    Ok(lowering.finish())
}

/// Something computed, and what is known of it.
#[derive(Clone)]
struct Value {
    code: Expr,
    ty: Type,
    /// Of all the numbers in it.
    span: Span,
    /// The most items that it has, that each of those has, and so on.
    lengths: Vec<i128>,
}

impl Value {
    fn plain(code: Expr, ty: Type, span: Span) -> Self {
        Self {
            code,
            ty,
            span,
            lengths: Vec::new(),
        }
    }

    fn int(code: Expr, span: Span) -> Self {
        Self::plain(code, Type::I64, span)
    }

    fn truth(code: Expr) -> Self {
        Self::plain(code, Type::Bool, Span::up_to(1))
    }

    /// Takes in what is known of another value that it might be.
    fn widen(&mut self, other: &Self) {
        self.span = self.span.union(other.span);
        self.lengths
            .resize(self.lengths.len().max(other.lengths.len()), 0);
        for (mine, theirs) in self.lengths.iter_mut().zip(&other.lengths) {
            *mine = (*mine).max(*theirs);
        }
    }

    /// A number itself, and the length of a list.
    fn size(&self) -> Expr {
        match self.ty.is_list() {
            true => self.code.clone().length(),
            false => self.code.clone(),
        }
    }

    /// The same kind of thing, somewhere else.
    fn at(self, code: Expr) -> Self {
        Self { code, ..self }
    }

    /// One of its items, which is at `code`.
    fn item_at(&self, code: Expr) -> Self {
        Self {
            code,
            ty: self.ty.item().unwrap_or(&self.ty).clone(),
            span: self.span,
            lengths: self.lengths.iter().skip(1).copied().collect(),
        }
    }

    /// As an argument.
    fn lent(&self) -> Expr {
        match self.ty.is_list() {
            true => self.code.clone().borrowed(),
            false => self.code.clone(),
        }
    }

    /// As something to store.
    fn owned(&self) -> Expr {
        match self.ty.is_list() {
            true => Expr::Copy(Box::new(self.code.clone())),
            false => self.code.clone(),
        }
    }
}

/// The variables of `main`, or of one function.
#[derive(Clone)]
struct Frame<'a> {
    scope: &'a Scope,
    source: &'a Source,
    values: BTreeMap<Slot, Value>,
    sieve: Var,
    /// For each block that is being written, from the outermost.
    outside: Vec<shared::Outside>,
    kept: Vec<shared::Kept>,
    recall: Option<recurrence::Recall>,
    /// The lists that are known to be sorted.
    multisets: Vec<Slot>,
    /// The variable of the latest loop over divisors, and the number that it divides.
    divisor: Option<[Expr; 2]>,
}

impl<'a> Frame<'a> {
    fn new(
        scope: &'a Scope,
        source: &'a Source,
        values: BTreeMap<Slot, Value>,
        sieve: Var,
    ) -> Self {
        Self {
            scope,
            source,
            values,
            sieve,
            outside: Vec::new(),
            kept: Vec::new(),
            recall: None,
            multisets: Vec::new(),
            divisor: None,
        }
    }
}

#[derive(Clone)]
struct Lowering<'a> {
    /// Simplified.
    problem: &'a Problem,
    written: &'a Problem,
    /// Its rule, if that is impartial and on numbers.
    tabular: Option<&'a Rc<CompiledRule>>,
    budget: Budget,
    is_forced: bool,
    target: super::Target,
    program: Program,
    /// The block being written.
    code: Vec<Stmt>,
    /// What `main` does before the first case.
    setup: Vec<Stmt>,
    frame: Frame<'a>,
    facts: Facts,
    work: Work,
    /// The problem's variables that are the same in every case.
    constants: BTreeMap<Slot, eval::Value>,
    catalogue: Option<catalogue::Prepared>,
    positions: Option<positions::Asked>,
    masked: Option<&'a positions::Masked>,
    /// By their lists of edges.
    graphs: BTreeMap<Var, graph::Graph>,
    changes: BTreeMap<Var, build::Change>,
    promises: Vec<promise::ItemPromise>,
    /// The codes that some word is promised to be made of.
    letters: Vec<i64>,
    order: loops::Order,
    verdict: Option<output::Verdict>,
    /// How many calls that fail on some arguments have been written.
    hazards: usize,
    expressions: usize,
    notes: Vec<String>,
    lacks_limit: bool,
}

impl<'a> Lowering<'a> {
    fn new(problem: &'a Problem, exporter: &Exporter) -> Self {
        let sieve = Var(0);
        let variables = vec![Variable {
            hint: "sieve".into(),
            ty: Type::Named("Sieve".into()),
        }];
        Self {
            problem,
            written: problem,
            tabular: None,
            budget: exporter.budget,
            is_forced: exporter.is_forced,
            target: exporter.target,
            program: Program {
                variables,
                functions: vec![Function::default(); period::PERIOD + 1],
                ..Program::default()
            },
            code: Vec::new(),
            setup: vec![Stmt::Empty(sieve)],
            frame: Frame::new(&problem.scope, &problem.source, BTreeMap::new(), sieve),
            facts: Facts::default(),
            work: Work::new(&problem.limits),
            constants: BTreeMap::new(),
            catalogue: None,
            positions: None,
            masked: None,
            graphs: BTreeMap::new(),
            promises: Vec::new(),
            letters: Vec::new(),
            changes: BTreeMap::new(),
            order: loops::Order::Kept,
            verdict: None,
            hazards: 0,
            expressions: 0,
            notes: Vec::new(),
            lacks_limit: false,
        }
    }

    fn finish(mut self) -> Lowered {
        self.program.demands.fits_signed = self.fits_signed();
        self.program.main = [self.setup, self.code].concat();
        Lowered {
            program: self.program,
            notes: self.notes,
            lacks_limit: self.lacks_limit,
            steps: self.work.steps(),
            warning: self.work.warning,
        }
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn count_expression(&mut self) -> Result<()> {
        self.expressions += 1;
        match self.expressions > MOST_EXPRESSIONS {
            true => Err(super::too_long()),
            false => Ok(()),
        }
    }

    /// Where the `game` line is.
    fn game_at(&self) -> usize {
        self.problem.play.as_ref().map_or(0, |play| play.at)
    }

    /// Points into the text being lowered, unless the command line stood for that.
    fn locate(&self, at: usize, error: Error) -> Error {
        match self.frame.source.text().is_empty() {
            true => error,
            false => self.frame.source.locate(at, error),
        }
    }
}

/// `number` is the type of the numbers in it.
fn type_of(ty: &lang::Type, number: &Type) -> Type {
    match ty {
        lang::Type::Int | lang::Type::Outcome => number.clone(),
        lang::Type::Tuple(width) => Type::Tuple(Box::new(number.clone()), *width),
        lang::Type::List(item) => type_of(item, number).list(),
    }
}
