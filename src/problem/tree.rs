//! A checked problem file: what the judge runs and what an export lowers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::games::model::{Entry, Field, PileGame, Solved};
use crate::lang::eval::Value;
use crate::lang::tree::{Expr, Formula, Part, Payoff, Rule, Signature};
use crate::lang::{Layout, Scope, Slot, Source};
use crate::rules::CompiledRule;
use crate::solve::Framing;

#[derive(Clone)]
pub struct Problem {
    pub source: Source,
    pub heading: Heading,
    pub framing: Framing,
    pub limits: Limits,
    /// Every variable, those of comprehensions included.
    pub scope: Scope,
    /// The number of the case, from 1.
    pub case_number: Slot,
    /// The variables that are only handed straight to a catalogue game or printed. They hold any
    /// u64, where all others hold an i64.
    pub wide: BTreeSet<Slot>,
    /// The first field of each `read` line.
    pub line_starts: BTreeSet<Slot>,
    pub play: Option<Play>,
    /// Runs once, before the first case. It holds `Prepare` or nothing.
    pub prologue: Vec<Step>,
    pub case: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub title: String,
    /// The `about` lines, joined by spaces.
    pub about: String,
    /// Whether the file was written without sight of the judge's statement.
    pub unseen: bool,
}

/// What the judge promises. Input beyond it is no error.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    /// The most cases, and the fewest.
    pub cases: Option<u64>,
    pub least_cases: Option<u64>,
    /// Of a number, of the numbers in a list or matrix, or of the length of a word.
    pub bounds: BTreeMap<Slot, Bounds>,
    /// `bounds` already has what follows from these.
    pub orders: Vec<Order>,
    pub assumptions: Vec<Assumption>,
}

/// An `assume` line.
#[derive(Clone, Debug)]
pub struct Assumption {
    pub condition: Expr,
    /// As it was written.
    pub text: String,
    /// The variable that was set last before it. It is due whenever that has just been set.
    pub after: Slot,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    /// A field may be negative only where this or `most` is.
    pub least: Option<i128>,
    pub most: Option<i128>,
    /// Of the sum over a whole input.
    pub total: Option<u64>,
}

/// `smaller + gap <= larger`.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub smaller: Slot,
    pub gap: u64,
    pub larger: Slot,
}

impl Bounds {
    pub fn is_signed(self) -> bool {
        self.least.into_iter().chain(self.most).any(|it| it < 0)
    }
}

impl Limits {
    pub fn of(&self, slot: Slot) -> Bounds {
        self.bounds.get(&slot).copied().unwrap_or_default()
    }
}

#[derive(Clone)]
pub enum Step {
    Read(Slot, Shape),
    Let(Slot, Expr),
    Repeat(Times, Vec<Step>),
    /// The game's parameters are known, and hold for every `Play` up to the next `Prepare`. This
    /// stands outside as many loops as it can, so it is where tables are built or cleared.
    Prepare,
    /// Finds who wins, by `answer` if there is one, and sets `value`, `take` and `score`.
    Play,
    /// A `print` ends in a newline of its own.
    Write(Vec<Piece>),
}

/// How a field is written in the input.
#[derive(Clone)]
pub enum Shape {
    Number,
    /// A token as it stands, kept as the list of its characters' codes.
    Word,
    /// So many words, such as the rows of a grid.
    Words(Dimension),
    List(Dimension),
    /// So many rows of a small fixed width, kept as a list of tuples.
    Tuples(Dimension, usize),
    /// So many rows, kept as a list of lists.
    Rows(Dimension, Dimension),
}

impl Shape {
    /// Whether its numbers are the codes of characters. Its limit is then on a word's length.
    pub fn is_text(&self) -> bool {
        matches!(self, Self::Word | Self::Words(_))
    }

    /// Those that are given by other fields.
    pub fn lengths(&self) -> impl Iterator<Item = &Expr> {
        let dimensions = match self {
            Self::Number | Self::Word => Vec::new(),
            Self::Words(rows) | Self::List(rows) | Self::Tuples(rows, _) => vec![rows],
            Self::Rows(rows, width) => vec![rows, width],
        };
        dimensions.into_iter().filter_map(|it| match it {
            Dimension::Given(length) => Some(length),
            Dimension::Leading => None,
        })
    }
}

#[derive(Clone)]
pub enum Dimension {
    /// A negative length is an error.
    Given(Expr),
    /// The length stands in the input, just before the items.
    Leading,
}

#[derive(Clone)]
pub enum Times {
    /// A negative count is an error.
    Count(Expr),
    /// One slot takes each item whole; several take the numbers of each tuple.
    Each(Vec<Slot>, Expr),
    /// `choose`: like `Each`, but for one item, if there is one. Any is right; the first is taken.
    Choose(Vec<Slot>, Expr),
    /// Up to a pass that starts with these numbers, or to the end of the input.
    Until(Vec<u64>),
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// A number, or all the numbers of a tuple or list with a space between them.
    Numbers(Operand),
    /// A word of the input, as it was read.
    Word(Expr),
    If(Expr, Vec<Piece>, Vec<Piece>),
    /// By who wins. A draw is an error where `draw` is missing.
    Verdict {
        first: Vec<Piece>,
        second: Vec<Piece>,
        draw: Option<Vec<Piece>>,
    },
}

/// An expression whose numbers leave the language, for a game or for the output.
#[derive(Clone)]
pub struct Operand {
    pub expr: Expr,
    /// Whether it only lists fields, `value`, `take` and constants, and so gives u64s. Otherwise
    /// it gives i64s, and a game must refuse a negative one.
    pub straight: bool,
}

/// The problem's one game. Outside a formula, `g(..)` is the value of one pile in it.
#[derive(Clone)]
pub struct Play {
    pub game: Game,
    /// The byte where its line starts.
    pub at: usize,
    /// Where its Grundy value goes, if that is used.
    pub value: Option<Slot>,
    /// Where the least winning take goes, or 0, if that is used: `fibonacci` and `dynamic` only.
    pub take: Option<Slot>,
    /// Where the score goes, in a scored game, unless `answer` is a verdict.
    pub score: Option<Slot>,
    /// The outcome or the score, as a formula in the fields. Unless `value` or `take` is used too,
    /// the position is then not built.
    pub answer: Option<Expr>,
}

#[derive(Clone)]
pub enum Game {
    /// `arguments` follow the layout, less its lengths and its code: a number for each `Number`,
    /// a list of numbers for a `List`, and a list of pairs for the others. The exception is a
    /// game whose case is one pile, as in `bash:3 a`: with a list in place of that first number,
    /// it is the sum of those piles.
    Catalogue {
        entry: &'static Entry,
        code: Option<String>,
        arguments: Vec<Operand>,
    },
    /// `piles` is a list of positions. With a formula for `wins`, it is a literal list of one.
    Piles {
        formulas: Box<Formulas>,
        piles: Expr,
    },
    /// A game that is not tabular: it has lists in its positions, or no Grundy values. Without
    /// those values, `start` is one plain part.
    Positions {
        formulas: Box<Formulas>,
        start: Vec<Part>,
    },
    /// Whether the first player wins, from the fields alone.
    Condition(Expr),
}

/// What the file says about one pile: a rule, a formula, or both.
#[derive(Clone)]
pub struct Formulas {
    pub rule: Option<Rule>,
    pub formula: Option<PileFormula>,
    /// Whether the file has `wins`. That settles what `result(..)` is, even with the formula gone.
    pub has_only_outcomes: bool,
    /// How many coordinates a position has.
    pub coordinates: usize,
    pub extension: Option<Extension>,
}

/// Given the game of a rule and its arguments, gives one that reaches further than its search.
pub type Extension = Rc<dyn Fn(Rc<dyn PileGame>, &Rc<CompiledRule>, &[Value]) -> Rc<dyn PileGame>>;

#[derive(Clone)]
pub struct PileFormula {
    pub states: States,
    pub formula: Formula,
    /// The piles that it answers for, if not all. The rule answers for the others.
    pub piles: Option<RangeInclusive<i64>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum States {
    Value,
    /// Whether the first player wins.
    Wins,
}

impl Formulas {
    pub fn layout(&self) -> &Layout {
        let rule = self.rule.as_ref().map(|rule| &rule.signature);
        let signature = rule.or(self.formula.as_ref().map(|it| &it.formula.signature));
        &signature.expect("there is a rule or a formula").layout
    }

    /// What is known of a position: with `wins`, its outcome only.
    pub fn payoff(&self) -> Payoff {
        match &self.rule {
            _ if self.has_only_outcomes => Payoff::Outcome,
            Some(rule) => rule.payoff,
            None => Payoff::Grundy,
        }
    }

    /// The problem's variables that the rule or the formula uses.
    pub fn parameters(&self) -> BTreeSet<Slot> {
        let rule = self.rule.iter().map(|rule| &rule.signature);
        let formula = self.formula.iter().map(|stated| &stated.formula.signature);
        rule.chain(formula).flat_map(outer_slots).collect()
    }
}

/// The problem's variables that stand for the parameters of a rule or formula, in their order.
pub fn outer_slots(signature: &Signature) -> impl Iterator<Item = Slot> {
    signature.parameters.iter().filter_map(|it| it.outer)
}

impl Game {
    pub fn formulas(&self) -> Option<&Formulas> {
        match self {
            Self::Piles { formulas, .. } | Self::Positions { formulas, .. } => Some(formulas),
            Self::Catalogue { .. } | Self::Condition(_) => None,
        }
    }

    /// What `g(..)` and `result(..)` take.
    pub fn layout(&self) -> Layout {
        (self.formulas()).map_or(Layout::numbers(1), |it| it.layout().clone())
    }

    pub fn payoff(&self) -> Payoff {
        match self {
            Self::Piles { formulas, .. } | Self::Positions { formulas, .. } => formulas.payoff(),
            Self::Catalogue { entry, .. } if entry.solved == Solved::ForValue => Payoff::Grundy,
            Self::Catalogue { .. } | Self::Condition(_) => Payoff::Outcome,
        }
    }

    /// Those on its line, which are over the problem's variables.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Catalogue { arguments, .. } => arguments.iter().map(|it| &it.expr).collect(),
            Self::Piles { piles: expr, .. } | Self::Condition(expr) => vec![expr],
            Self::Positions { start, .. } => start.iter().flat_map(Part::expressions).collect(),
        }
    }

    /// Which argument of a catalogue game holds its piles or tokens. The others are parameters.
    pub fn position_index(entry: &Entry, arguments: &[Operand]) -> usize {
        match entry.layout.last() {
            Some(Field::Number(_)) => 0,
            _ => arguments.len().saturating_sub(1),
        }
    }
}
