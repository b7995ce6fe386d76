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
mod shared;
mod splits;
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
    /// The variable of the latest loop over divisors.
    divisor: Option<Expr>,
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
    row_lengths: Vec<promise::RowLength>,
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
        let unwritten = recurrence::heading("", String::new(), Type::I64);
        Self {
            problem,
            written: problem,
            tabular: None,
            budget: exporter.budget,
            is_forced: exporter.is_forced,
            target: exporter.target,
            program: Program {
                variables,
                functions: vec![unwritten; period::PERIOD + 1],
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
            row_lengths: Vec::new(),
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
        self.program.fits_signed = self.fits_signed();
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

    /// Points into the text being lowered, unless the command line stood for that.
    fn locate(&self, at: usize, error: Error) -> Error {
        match self.frame.source.text().is_empty() {
            true => error,
            false => self.frame.source.locate(at, error),
        }
    }

    fn variable(&mut self, hint: &str, ty: Type) -> Var {
        self.program.variables.push(Variable {
            hint: hint.into(),
            ty,
        });
        Var(self.program.variables.len() - 1)
    }

    /// Frees a variable's name for another, and gives it. `new` makes its new name from it.
    fn rename(&mut self, var: Var, new: impl FnOnce(&str) -> String) -> String {
        let hint = &mut self.program.variables[var.0].hint;
        let name = new(hint);
        std::mem::replace(hint, name)
    }

    fn emit(&mut self, stmt: Stmt) {
        self.code.push(stmt);
    }

    fn define(&mut self, hint: &str, ty: Type, value: Expr) -> Var {
        let var = self.variable(hint, ty);
        self.emit(Stmt::Let(var, value));
        var
    }

    fn define_empty(&mut self, hint: &str, ty: Type) -> Var {
        let var = self.variable(hint, ty);
        self.emit(Stmt::Empty(var));
        var
    }

    /// A list or struct that outlives the cases.
    fn define_lasting(&mut self, hint: &str, ty: Type) -> Var {
        let var = self.variable(hint, ty);
        self.setup.push(Stmt::Empty(var));
        var
    }

    fn accumulate(&mut self, var: Var, op: Binary, amount: Expr) {
        self.emit(Stmt::Assign(var, Expr::Var(var).with(op, amount)));
    }

    /// Stops the program where the binary would refuse the input.
    fn require(&mut self, condition: Expr) {
        if condition != Expr::Bool(true) {
            self.emit(Stmt::Do(Expr::call("require", [condition])));
        }
    }

    /// `smaller <= larger`, or plain truth where that is certain.
    fn ordered(&mut self, smaller: &Expr, larger: &Expr) -> Expr {
        match (self.facts.proves(smaller, larger), smaller.constant()) {
            (true, _) => Expr::Bool(true),
            (false, Some(_)) => {
                number::compare(Binary::GreaterOrEqual, larger.clone(), smaller.clone())
            }
            (false, None) => number::compare(Binary::LessOrEqual, smaller.clone(), larger.clone()),
        }
    }

    /// Gives a number or a tuple a variable of its own.
    fn named(&mut self, hint: &str, mut value: Value) -> Value {
        let var = Expr::Var(self.define(hint, value.ty.clone(), value.code.clone()));
        if matches!(value.ty, Type::I64 | Type::U64) {
            self.facts.equate(&var, &value.code);
            self.facts.bound(&var, value.span);
        }
        value.code = var;
        value
    }

    /// `code`, in a form that is cheap to repeat.
    fn settled(&mut self, hint: &str, code: Expr) -> Expr {
        if !code.has_calls() && !code.any(&|part| matches!(part, Expr::Select(..))) {
            return code;
        }
        let value = self.number(code);
        self.named(hint, value).code
    }

    fn table(&mut self, hint: &str, item: Type, items: Vec<Expr>) -> Expr {
        let tables = &mut self.program.tables;
        let known = tables
            .iter()
            .position(|table| table.item == item && table.items == items);
        Expr::Table(known.unwrap_or_else(|| {
            tables.push(Table {
                hint: hint.into(),
                item,
                items,
            });
            tables.len() - 1
        }))
    }

    /// Writes a block of its own, and forgets what was learnt there.
    fn block<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<(Vec<Stmt>, T)> {
        self.enclosed(None, write)
    }

    /// `pass` says that the block is a loop's or a filter's.
    fn enclosed<T>(
        &mut self,
        pass: Option<work::Pass>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Stmt>, T)> {
        self.frame.outside.push(shared::Outside {
            code: std::mem::take(&mut self.code),
            pass,
            values: self.frame.values.clone(),
            facts: self.facts.enter(),
            depth: self.work.depth(),
        });
        let result = self.passing(pass, write)?;
        let outside = self.frame.outside.pop().expect("it was just pushed");
        self.facts.leave(outside.facts);
        self.frame
            .kept
            .retain(|kept| kept.level <= self.frame.outside.len());
        Ok((std::mem::replace(&mut self.code, outside.code), result))
    }

    /// A block that runs only where `condition` holds.
    fn branch<T>(
        &mut self,
        condition: &Expr,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Stmt>, T)> {
        self.repeated(work::Pass::Filter, |this| {
            this.facts.assume(condition);
            write(this)
        })
    }

    fn when(&mut self, condition: Expr, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        if condition == Expr::Bool(true) {
            return write(self);
        }
        let (body, ()) = self.branch(&condition, write)?;
        self.emit(Stmt::If(condition, body, Vec::new()));
        Ok(())
    }

    /// One value or another, of which only the chosen one is computed.
    fn choose(
        &mut self,
        condition: Expr,
        then: impl FnOnce(&mut Self) -> Result<Value>,
        otherwise: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        match condition {
            Expr::Bool(true) => return then(self),
            Expr::Bool(false) => return otherwise(self),
            _ => {}
        }
        let (mut first, a) = self.branch(&condition, then)?;
        let (mut second, b) = self.branch(&condition.clone().negated(), otherwise)?;
        let mut chosen = a.clone();
        chosen.widen(&b);
        if first.is_empty() && second.is_empty() && !a.ty.is_list() {
            chosen.code = match (a.code, b.code) {
                (Expr::Bool(true), b) => condition.with(Binary::Or, b),
                (Expr::Bool(false), b) => condition.negated().with(Binary::And, b),
                (a, Expr::Bool(true)) => condition.negated().with(Binary::Or, a),
                (a, Expr::Bool(false)) => condition.with(Binary::And, a),
                (a, b) => condition.select(a, b),
            };
        } else {
            let var = self.variable("choice", a.ty.clone());
            first.push(Stmt::Assign(var, a.owned()));
            second.push(Stmt::Assign(var, b.owned()));
            self.code
                .extend([Stmt::Declare(var), Stmt::If(condition, first, second)]);
            chosen.code = Expr::Var(var);
        }
        if chosen.ty == Type::I64 {
            self.facts.bound(&chosen.code, chosen.span);
        }
        Ok(chosen)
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
