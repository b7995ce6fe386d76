//! Shapes a simplified move for the solver. A last loop along a straight line becomes a run, which
//! takes no steps at all. If that loop is very short, each pass becomes a move.

use crate::lang::Function;
use crate::lang::simplify::algebra::{combine, constant, is_harmless, size, slope, substitute};
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Part};

/// A run copies expressions, so larger ones than this are left as they are.
const LARGEST_COPIED: usize = 256;
/// Up to this many options are quicker to list one by one than as a run.
const LONGEST_WRITTEN_OUT: i64 = 4;

pub struct Prepared {
    pub clauses: Vec<Clause>,
    /// In a run, those of its first option.
    pub parts: Vec<Part>,
    pub run: Option<Run>,
}

/// Options in arithmetic progression, for each pass through the clauses. Their parts are plain.
pub struct Run {
    /// How many options follow the first.
    pub more: Expr,
    /// What each coordinate of each part gains from one option to the next.
    pub steps: Vec<Expr>,
}

impl Prepared {
    pub fn all(simplified: &Move) -> Vec<Self> {
        let plain = Self {
            clauses: simplified.clauses.clone(),
            parts: simplified.parts.clone(),
            run: None,
        };
        let shaped = plain.written_out().or_else(|| Some(vec![plain.as_run()?]));
        shaped.unwrap_or_else(|| vec![plain])
    }

    pub fn is_plain(&self) -> bool {
        self.parts.iter().all(Part::is_plain)
    }

    /// Every coordinate of every part.
    pub fn numbers(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().flat_map(|part| &part.position)
    }

    /// The pass of its last loop, over a range, on which the variable is `value`.
    fn pass(&self, value: &Expr) -> Option<Self> {
        let (slot, low, high) = self.clauses.last()?.range()?;
        let copied = size(low) + self.numbers().map(size).sum::<usize>();
        (self.is_plain() && copied <= LARGEST_COPIED).then_some(())?;
        let (mut clauses, mut parts) = (self.clauses.clone(), self.parts.clone());
        for number in parts.iter_mut().flat_map(|part| &mut part.position) {
            substitute(number, slot, value);
        }
        let is_reached = combine(Binary::LessOrEqual, value.clone(), high.clone(), high.at);
        *clauses.last_mut()? = Clause::If(is_reached);
        let run = None;
        Some(Self {
            clauses,
            parts,
            run,
        })
    }

    fn as_run(&self) -> Option<Self> {
        let (slot, low, high) = self.clauses.last()?.range()?;
        let steps = self.numbers().map(|number| slope(number, slot));
        let steps = steps.collect::<Option<_>>()?;
        let more = combine(Binary::Subtract, high.clone(), low.clone(), low.at);
        Some(Self {
            run: Some(Run { more, steps }),
            ..self.pass(low)?
        })
    }

    fn written_out(&self) -> Option<Vec<Self>> {
        let (_, low, high) = self.clauses.last()?.range()?;
        let (first, last) = (constant(low)?, ceiling(high)?);
        let is_short = last.checked_sub(first)? < LONGEST_WRITTEN_OUT;
        (is_short && self.clauses.len() == 1 && is_harmless(high)).then_some(())?;
        let pass = |value| self.pass(&Expr::number(value, low.at));
        (first..=last).map(pass).collect()
    }
}

/// A constant that `expr` plainly never passes.
fn ceiling(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        Kind::Call(Function::Min, both) => both.iter().filter_map(ceiling).min(),
        _ => constant(expr),
    }
}
