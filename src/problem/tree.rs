//! A checked problem file: what the judge runs and what an export lowers.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::base::{Error, Result};
use crate::games::model::{Entry, Field, PileGame, Solved};
use crate::io::Syntax;
use crate::lang::eval::Value;
use crate::lang::tree::{Expr, Formula, Kind, Part, Payoff, Rule, Signature};
use crate::lang::{Layout, Scope, Slot, Source, Type};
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

impl Step {
    /// `steps` and the steps inside them, each `repeat` before its body.
    pub fn all(steps: &[Self]) -> Vec<&Self> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            if let Self::Repeat(_, body) = step {
                all.extend(Self::all(body));
            }
        }
        all
    }

    /// Whether `test` holds for one of `steps` or of the steps inside them.
    pub fn any(steps: &[Self], test: &dyn Fn(&Self) -> bool) -> bool {
        steps.iter().any(|step| {
            test(step) || matches!(step, Self::Repeat(_, body) if Self::any(body, test))
        })
    }

    /// How the first tokens of a pass through `steps` are written, up to and with its first list.
    pub fn opening(steps: &[Self]) -> Vec<Syntax> {
        let mut opening = Vec::new();
        for step in steps {
            match step {
                Self::Read(_, Shape::Number) => opening.push(Syntax::Cases),
                Self::Read(_, Shape::Word) => opening.push(Syntax::Text),
                Self::Read(_, Shape::Words(Dimension::Given(_))) => {
                    return [opening, vec![Syntax::Text]].concat();
                }
                Self::Read(..) => return [opening, vec![Syntax::Cases]].concat(),
                Self::Repeat(_, body) => opening.extend(Self::opening(body)),
                _ => {}
            }
        }
        opening
    }
}

impl Problem {
    pub fn game(&self) -> Result<&Game> {
        let game = self.play.as_ref().map(|it| &it.game);
        game.ok_or_else(|| Error::new("the problem has no \"game\" line"))
    }

    pub fn rule(&self) -> Option<&Rule> {
        self.play.as_ref()?.game.formulas()?.rule.as_ref()
    }

    pub fn formulas_mut(&mut self) -> Option<&mut Formulas> {
        match &mut self.play.as_mut()?.game {
            Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => Some(formulas),
            Game::Catalogue { .. } | Game::Condition(_) => None,
        }
    }

    /// `None` for a variable that is no field.
    pub fn shape(&self, field: Slot) -> Option<&Shape> {
        Step::all(&self.case).into_iter().find_map(|it| match it {
            Step::Read(slot, shape) if *slot == field => Some(shape),
            _ => None,
        })
    }

    /// Whether `test` holds for an expression that some step works out.
    fn works_out(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        let has_it = |step: &Step| match step {
            Step::Read(_, shape) => shape.lengths().any(test),
            _ => step.clone().expressions_mut().iter().any(|it| test(it)),
        };
        Step::any(&self.case, &has_it)
    }

    /// Whether some step has `g(..)` or `result(..)`, and so asks about more than the start.
    pub fn asks_about_others(&self) -> bool {
        self.works_out(&asks_the_game)
    }

    /// Whether the output needs the score of a scored game, and not just who wins.
    pub fn needs_the_score(&self) -> bool {
        let score = self.play.as_ref().and_then(|it| it.score);
        score.is_some_and(|score| self.works_out(&|it| it.uses(score)))
    }

    /// Takes in an `answer` over its variables. A verdict must do, if that is what it gives.
    pub fn set_answer(&mut self, answer: Expr) -> Result<()> {
        let (payoff, needs_the_score) = (self.game()?.payoff(), self.needs_the_score());
        let is_verdict = answer.ty == Type::Outcome;
        let fault = match (payoff, &answer.ty) {
            (Payoff::Score, Type::Outcome) if needs_the_score => {
                Some("expected a score, as the output uses it, found a verdict".into())
            }
            (Payoff::Score, Type::Int) | (_, Type::Outcome) => None,
            (Payoff::Score, ty) => Some(format!(
                "expected a score, as the game keeps one, found {ty}"
            )),
            (_, ty) => Some(format!(
                "expected a verdict, as the game keeps no score, found {ty}; write \"first if CONDITION else second\""
            )),
        };
        fault.map_or(Ok(()), |message: String| Err(Error::new(message)))?;
        answer.variables().for_each(|it| _ = self.wide.remove(&it));
        if let Some(play) = &mut self.play {
            play.score = play.score.filter(|_| !is_verdict);
            play.answer = Some(answer);
        }
        Ok(())
    }

    /// The problem with its game alone to answer, where a formula stood beside that.
    pub fn without_formula(&self) -> Self {
        let mut problem = self.clone();
        problem.play.iter_mut().for_each(|it| it.answer = None);
        if let Some(formulas) = problem.formulas_mut().filter(|it| it.rule.is_some()) {
            formulas.formula = None;
        }
        problem
    }

    /// Whether each position comes with parameters of its own.
    pub fn prepares_for_each_play(&self) -> bool {
        let adjoin = |steps: &[Step]| {
            steps
                .windows(2)
                .any(|it| matches!(it, [Step::Prepare, Step::Play]))
        };
        adjoin(&self.case)
            || Step::any(
                &self.case,
                &|step| matches!(step, Step::Repeat(_, body) if adjoin(body)),
            )
    }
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

impl Step {
    /// What it works out itself, apart from a field's lengths and from what is printed as it stands.
    pub(super) fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Let(_, expr)
            | Self::Repeat(Times::Count(expr) | Times::Each(_, expr) | Times::Choose(_, expr), _) =>
            {
                vec![expr]
            }
            Self::Write(pieces) => pieces.iter_mut().flat_map(Piece::expressions_mut).collect(),
            Self::Read(..) | Self::Repeat(Times::Until(_), _) | Self::Prepare | Self::Play => {
                Vec::new()
            }
        }
    }
}

impl Piece {
    fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        let (own, arms) = match self {
            Self::Text(_) | Self::Numbers(Operand { straight: true, .. }) => (None, Vec::new()),
            Self::Numbers(Operand { expr, .. }) | Self::Word(expr) => (Some(expr), Vec::new()),
            Self::If(condition, then, otherwise) => (Some(condition), vec![then, otherwise]),
            Self::Verdict {
                first,
                second,
                draw,
            } => (None, [first, second].into_iter().chain(draw).collect()),
        };
        let inner = arms.into_iter().flatten().flat_map(Self::expressions_mut);
        own.into_iter().chain(inner).collect()
    }
}

/// Whether it calls `g(..)` or `result(..)`.
pub fn asks_the_game(expr: &Expr) -> bool {
    expr.any(&|it| matches!(it.kind, Kind::Recur(_) | Kind::Result(_)))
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
