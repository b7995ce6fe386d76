//! A value of a position that follows from the values of other positions: a rule's, or a formula's.
//!
//! `main` asks for values first. Then `survey` finds what holds for every position that can be
//! reached, and `recurrence` writes the function by a method that the survey allows.

mod asks;
mod gives;
mod guesses;
mod jumps;
mod memo;
mod order;
mod places;
mod search;
mod survey;
mod table;

use std::collections::{BTreeMap, BTreeSet};

pub use gives::Gives;
pub use jumps::{Calls, is_recursive, most_calls, only_jumps};
pub use order::Axis;
pub use survey::Survey;

use super::loops::Order;
use super::shared::Kept;
use super::{Expr, Frame, Function, Lowering, Span, Stmt, Type, Value, Var, Variable};
use crate::base::Result;
use crate::export::facts::Facts;
use crate::lang::Slot;
use crate::lang::tree::Signature;
use gives::item_for;
use places::Grid;

/// A function that `main` calls, and that is written afterwards.
#[derive(Clone)]
pub struct Recurrence {
    function: usize,
    memory: Memory,
    /// What `main` has, and knows, for as long as the memory is kept.
    given: BTreeMap<Slot, Value>,
    facts: Facts,
    /// The variables of `main` that every call is handed. Most of them are pruned.
    passed: BTreeSet<Var>,
    /// How many loops stand around the memory, unless it outlives them.
    depth: Option<usize>,
    asks: Vec<Ask>,
    /// How often the memory starts empty.
    pub builds: f64,
    /// Whether its parameters are the same in every case.
    pub is_constant: bool,
    /// The shared terms that `main` has worked out for it.
    kept: Vec<Kept>,
}

#[derive(Clone, Copy)]
pub struct Memory {
    sieve: Var,
    pub values: Var,
    /// A search's stack, or whatever another method keeps.
    pub beside: Var,
    pub positions: Var,
}

#[derive(Clone)]
struct Ask {
    position: Vec<Value>,
    facts: Facts,
    is_repeated: bool,
    /// How often it is likely to be made, and how often at most.
    passes: f64,
    most_passes: f64,
}

/// How one position's value is found.
pub struct Definition<'a, 'b> {
    pub signature: &'a Signature,
    /// They are set when `body` runs.
    pub coordinates: &'b [Slot],
    pub gives: Gives,
    /// Writes the code and gives the value. It calls `recall` for the values of other positions.
    pub body: &'b dyn Fn(&mut Lowering<'a>) -> Result<Expr>,
}

#[derive(Clone)]
pub enum Method {
    /// Loops, from the outermost, over all the positions within the survey's bounds.
    Table(Vec<Axis>),
    /// The same, where they are known to work only within those bounds.
    TableWithinBounds(Vec<Axis>),
    /// The definition needs no other position.
    Direct,
    Search(Search),
}

#[derive(Clone, Copy)]
pub struct Search {
    /// A position that meets unknown ones waits below them on a stack, and is tried again.
    /// Otherwise the function calls itself.
    pub stack: Option<Patience>,
    /// Whether the language's own map will do for positions that fit no array.
    pub allows_a_map: bool,
}

/// When a position on the stack stops to wait.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// At the first unknown value.
    None,
    /// After a few unknown values, so that one with many options is seldom retried.
    Some,
    /// Never: it needs all its options anyway, and the stack has room for them.
    Endless,
}

/// Where a table's position marks the values of its options, and the mark that is its own.
#[derive(Clone)]
pub struct Stamps {
    pub seen: Var,
    pub stamp: Expr,
}

/// What `recall` means in the function being written.
#[derive(Clone)]
pub struct Recall {
    gives: Gives,
    way: Way,
}

#[derive(Clone)]
enum Way {
    Survey(survey::Calls),
    Table(Var, Grid, Stamps),
    /// A function, and its arguments before the position.
    Call(usize, Vec<Expr>),
    Stack(search::Waiting),
}

/// A function's name and its comment.
pub type Heading = (&'static str, String);

/// `arguments` go before the position.
fn applied(function: usize, arguments: &[Expr], position: &[Value]) -> Expr {
    let position = position.iter().map(Value::lent);
    Expr::Apply(
        function,
        arguments.iter().cloned().chain(position).collect(),
    )
}

impl Definition<'_, '_> {
    pub fn names_and_types(&self, position: &[Value]) -> Vec<(String, Type)> {
        let names = self
            .coordinates
            .iter()
            .map(|&it| self.signature.scope.name(it).into());
        names.zip(position.iter().map(|it| it.ty.clone())).collect()
    }
}

impl<'a> Lowering<'a> {
    /// Starts an empty memory here, or once for all cases if what it depends on `is_constant`.
    pub fn start_recurrence(&mut self, is_constant: bool) -> Recurrence {
        let is_lasting = is_constant && self.work.depth() > 0;
        let mut define = |hint, ty| match is_lasting {
            true => self.define_lasting(hint, ty),
            false => self.define_empty(hint, ty),
        };
        let [values, stack] = ["values", "stack"].map(|hint| define(hint, Type::I64.list()));
        let positions = define("positions", Type::Named("Positions".into()));
        let mut given = self.frame.values.clone();
        given.retain(|slot, _| !is_lasting || self.constants.contains_key(slot));
        let mut recurrence = Recurrence {
            function: self.reserve_function(),
            memory: Memory {
                sieve: self.frame.sieve,
                values,
                beside: stack,
                positions,
            },
            given: given.clone(),
            facts: self.facts.clone(),
            passed: BTreeSet::new(),
            depth: (!is_lasting).then(|| self.work.depth()),
            asks: Vec::new(),
            is_constant,
            kept: Vec::new(),
            builds: if is_lasting {
                1.0
            } else {
                self.work.likely_passes(0)
            },
        };
        recurrence.pass(given.values());
        let graphs = self
            .graphs
            .iter()
            .filter(|it| recurrence.passed.contains(it.0));
        let beside = Vec::from_iter(graphs.flat_map(|it| it.1.variables()));
        recurrence.passed.extend(beside);
        recurrence
    }

    fn reserve_function(&mut self) -> usize {
        self.program.functions.push(Function::default());
        self.program.functions.len() - 1
    }

    /// A call from `main`. No number of `position` is negative, and each is cheap to repeat.
    pub fn ask(
        &mut self,
        recurrence: &mut Recurrence,
        position: Vec<Value>,
        gives: Gives,
    ) -> Value {
        let is_repeated = recurrence.depth != Some(self.work.depth());
        if recurrence.asks.is_empty() && !is_repeated {
            // Every later call comes after this one, so this start may bound the positions.
            recurrence.facts = self.facts.clone();
            recurrence.pass(&position);
        }
        let arguments = recurrence.arguments(recurrence.memory, self);
        let call = applied(recurrence.function, &arguments, &position);
        recurrence.asks.push(Ask {
            position,
            facts: self.facts.clone(),
            is_repeated,
            passes: self.work.likely_passes(0),
            most_passes: self.work.most_runs(),
        });
        self.given(call, gives)
    }

    /// Writes the function that has been asked, with the name and the comment of `heading`.
    pub fn recurrence(
        &mut self,
        recurrence: &Recurrence,
        heading: Heading,
        definition: &Definition<'a, '_>,
        survey: &Survey,
        method: Method,
    ) -> Result<()> {
        let job = Job {
            recurrence,
            definition,
            survey,
        };
        self.work.runs = survey
            .cells()
            .map_or(f64::INFINITY, |it| it * recurrence.builds);
        let written = match method {
            Method::Table(axes) => self.tabulated(job, axes, false),
            Method::TableWithinBounds(axes) => self.tabulated(job, axes, true),
            Method::Direct => self.direct(job),
            Method::Search(search) => self.search(job, search),
        }?;
        self.finish_recurrence(recurrence, heading, written);
        Ok(())
    }

    pub fn finish_recurrence(&mut self, asked: &Recurrence, heading: Heading, written: Function) {
        self.work.runs = 1.0;
        self.program.functions[asked.function] = written.called(heading.0, &heading.1);
    }

    /// Writes a function that takes what `ask` gives. `write` uses the variables of `main`, with
    /// all that is known of them, and they become its parameters.
    pub fn function_of_position(
        &mut self,
        recurrence: &Recurrence,
        definition: &Definition<'a, '_>,
        prefix: &str,
        write: impl FnOnce(&mut Self, Memory, Vec<Value>) -> Result<()>,
    ) -> Result<Function> {
        let Signature { scope, source, .. } = definition.signature;
        let mut like = |var: Var| {
            let like = self.program.variables[var.0].clone();
            self.variable(&like.hint, like.ty)
        };
        let kept = recurrence.memory;
        let lent = [kept.sieve, kept.values, kept.beside, kept.positions].map(&mut like);
        let own = BTreeMap::from_iter(recurrence.passed.iter().map(|&var| (var, like(var))));
        let mut parameters = Vec::from_iter(lent.into_iter().chain(own.values().copied()));
        let mut position = Vec::new();
        for (&slot, asked) in definition
            .coordinates
            .iter()
            .zip(&recurrence.asks[0].position)
        {
            let var = self.variable(&format!("{prefix}{}", scope.name(slot)), asked.ty.clone());
            parameters.push(var);
            position.push(Value::plain(
                Expr::Var(var),
                asked.ty.clone(),
                Span::NATURAL,
            ));
        }
        let [sieve, values, stack, positions] = lent;
        let memory = Memory {
            sieve,
            values,
            beside: stack,
            positions,
        };
        let given = definition.signature.parameters.iter();
        let given = given.filter_map(|it| Some((it.slot, recurrence.given[&it.outer?].clone())));
        let frame = Frame {
            kept: recurrence.kept.clone(),
            ..Frame::new(scope, source, given.collect(), sieve)
        };
        let outer_frame = std::mem::replace(&mut self.frame, frame);
        let outer_facts = std::mem::replace(&mut self.facts, recurrence.facts.clone());
        let written = self.at_depth(0, |this| this.block(|this| write(this, memory, position)));
        (self.frame, self.facts) = (outer_frame, outer_facts);
        let (mut body, ()) = written?;
        Stmt::rewrite(&mut body, &mut |expr| {
            if let Expr::Var(var) | Expr::Lend(var) = expr {
                *var = own.get(var).copied().unwrap_or(*var);
            }
        });
        Ok(Function {
            parameters,
            body,
            result: definition.gives.ty(),
            ..Function::default()
        })
    }

    /// The value of `position`, which is one that the survey allows.
    fn evaluated(&mut self, job: Job<'a, '_>, position: &[Value], way: Way) -> Result<Expr> {
        let gives = job.definition.gives;
        self.frame.recall = Some(Recall { gives, way });
        self.stand_within(job.definition, job.survey, position);
        self.measured(job.definition.body)
    }

    /// Writes one position's code, whose cost the caller counts.
    pub fn measured<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let was_measured = std::mem::replace(&mut self.work.is_measured, true);
        let written = self.in_order(Order::Any, write);
        self.work.is_measured = was_measured;
        written
    }

    /// Makes the memory's spare list one of this name and type.
    pub fn keep_beside(&mut self, recurrence: &Recurrence, hint: &str, ty: Type) {
        let hint = hint.into();
        self.program.variables[recurrence.memory.beside.0] = Variable { hint, ty };
    }

    /// The value of another position, inside a definition's body. No number of it is negative.
    pub fn recall(&mut self, position: Vec<Value>) -> Value {
        let mut recall = self.frame.recall.take().expect("this is in a definition");
        let gives = recall.gives;
        let code = match &mut recall.way {
            Way::Survey(calls) => self.surveyed_call(calls, position, gives),
            Way::Table(values, grid, _) => {
                let kept = Expr::Var(*values).index(grid.cell(&position));
                gives.loaded(kept, &item_for(gives.span()))
            }
            Way::Call(function, arguments) => applied(*function, arguments, &position),
            Way::Stack(waiting) => self.awaited(waiting, &position, gives),
        };
        self.frame.recall = Some(recall);
        self.given(code, gives)
    }

    /// Inside a definition's body, if that is in a table.
    pub fn stamps(&self) -> Option<Stamps> {
        match &self.frame.recall.as_ref()?.way {
            Way::Table(_, _, stamps) => Some(stamps.clone()),
            _ => None,
        }
    }

    fn given(&mut self, code: Expr, gives: Gives) -> Value {
        if let Gives::Number(span) = gives {
            self.facts.bound(&code, span);
        }
        Value::plain(code, gives.ty(), gives.span())
    }
}

#[derive(Clone, Copy)]
struct Job<'a, 'b> {
    recurrence: &'b Recurrence,
    definition: &'b Definition<'a, 'b>,
    survey: &'b Survey,
}
