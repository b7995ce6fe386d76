//! The steps of a problem that bear on its input, compiled once.

use super::case::runs;
use super::promise::Promises;
use super::span::Span;
use crate::base::{Result, text};
use crate::io::Syntax;
use crate::lang::Slot;
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::Expr;
use crate::problem::{Limits, Problem, Shape};

pub struct Plan<'p> {
    pub problem: &'p Problem,
    /// The problem's own, and those that its game implies.
    pub limits: Limits,
    pub case: Vec<Op<'p>>,
    pub lets: Lets,
}

/// What is worked out before a game. It may be costly, so it waits until that is played.
#[derive(Default)]
pub struct Lets {
    pub for_game: Vec<(Slot, Code)>,
    pub for_answer: Vec<(Slot, Code)>,
    /// Whether an `answer` spares the game.
    pub is_answer_enough: bool,
}

pub fn define(lets: &[(Slot, Code)], env: &mut Env) -> Result<()> {
    lets.iter()
        .try_for_each(|(slot, code)| env.define(*slot, code))
}

pub enum Op<'p> {
    Read(Box<Field<'p>>),
    Let(Variable, Code),
    /// The index of an assumption, and one of the conditions that it joins with `and`.
    Assume(usize, Code),
    Repeat(Repeat<'p>),
    Play,
}

pub struct Repeat<'p> {
    pub passes: Passes<'p>,
    pub body: Vec<Op<'p>>,
    pub reads: bool,
    /// Whether it is there for the game alone.
    pub only_plays: bool,
}

pub enum Passes<'p> {
    Count(Length),
    Each(Loop, Length),
    Until(Terminator<'p>),
}

pub struct Terminator<'p> {
    pub numbers: &'p [u64],
    /// How a pass starts, where it might stand instead.
    pub opening: Vec<Syntax>,
}

/// A length or a count that earlier fields give.
pub struct Length {
    pub code: Code,
    pub at: usize,
    pub uses: Vec<Slot>,
}

/// What `limits` says of a field or a `let`: of its numbers, or of the length of its words.
pub struct Variable {
    pub slot: Slot,
    pub is_text: bool,
    pub is_wide: bool,
    pub span: Span,
    pub total: Option<i128>,
    /// Earlier variables that it may not be below, each with the least gap.
    pub above: Vec<(Slot, i128)>,
    pub below: Vec<(Slot, i128)>,
}

pub struct Field<'p> {
    pub variable: Variable,
    pub shape: &'p Shape,
    /// What a reader expects, for errors.
    pub what: String,
    /// How many items, rows or words. `None` for a list whose length stands in the input.
    pub count: Option<Length>,
    pub width: Option<Length>,
    pub promises: Promises,
    /// Whether it says how long other fields are.
    pub is_size: bool,
    /// Whether the game starts from it, and whether the game's moves depend on it.
    pub is_position: bool,
    pub is_parameter: bool,
    /// Whether a later field may not pass it.
    pub is_ceiling: bool,
    /// Whether it gives the edges of a game on a directed graph.
    pub is_graph: bool,
    /// Whether it is the first of its `read` line.
    pub starts_line: bool,
    pub has_least: bool,
    pub has_most: bool,
}

impl Variable {
    pub fn number(&self, bits: i64) -> i128 {
        match self.is_wide {
            true => (bits as u64).into(),
            false => bits.into(),
        }
    }

    /// Visits what its limits are on.
    #[inline]
    pub fn measure(&self, value: &Value, mut visit: impl FnMut(i128)) {
        for run in runs(value) {
            match self.is_text {
                true => visit(run.len() as i128),
                false => run.iter().for_each(|&bits| visit(self.number(bits))),
            }
        }
    }

    /// From the least of that to the greatest.
    pub fn extent(&self, value: &Value) -> Option<Span> {
        let mut extent = Span::new(i128::MAX, i128::MIN);
        self.measure(value, |it| {
            extent = Span::new(extent.least.min(it), extent.most.max(it))
        });
        (!extent.is_empty()).then_some(extent)
    }
}

impl Field<'_> {
    /// `span` without 0, where nothing says that it may be 0: few judges give an empty list, and
    /// few games allow 0 as a parameter.
    pub fn usual(&self, span: Span) -> Span {
        match self.has_least || self.is_position && !self.is_size {
            true => span,
            false => span.from(1),
        }
    }

    /// Whether one of its numbers can change while all else stays.
    pub fn is_free(&self) -> bool {
        !(self.is_size || self.variable.is_text || self.promises.is_tree)
    }

    /// How many numbers make one item.
    pub fn item_width(&self) -> usize {
        match self.shape {
            Shape::Tuples(_, width) => *width,
            _ => 1,
        }
    }
}

impl<'p> Plan<'p> {
    /// As in `"assume n > 1"`.
    pub fn assumption(&self, index: usize) -> String {
        let words = self.limits.assumptions[index].text.split_whitespace();
        format!("\"assume {}\"", text::visible(&text::joined(words, " ")))
    }

    /// Those inside a `repeat` too.
    pub fn fields(&self) -> Vec<&Field<'p>> {
        fn of<'a, 'p>(op: &'a Op<'p>) -> Vec<&'a Field<'p>> {
            match op {
                Op::Read(field) => vec![field],
                Op::Repeat(repeat) => repeat.body.iter().flat_map(of).collect(),
                _ => Vec::new(),
            }
        }
        self.case.iter().flat_map(of).collect()
    }
}

impl Length {
    pub fn new(expr: &Expr) -> Self {
        Self {
            code: Code::new(expr),
            at: expr.at,
            uses: expr.variables().collect(),
        }
    }
}
