//! Shapes a simplified move for the solver. A last loop along a straight line becomes a run, which
//! takes no steps at all. Loops that ignore the position can instead be taken a pass at a time.

use crate::lang::simplify::algebra::{
    call, combine, constant, is_harmless, size, slope, substitute,
};
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Part};
use crate::lang::{Function, Slot};

/// A run copies expressions, so larger ones than this are left as they are.
const LARGEST_COPIED: usize = 256;

pub struct Prepared {
    pub clauses: Vec<Clause>,
    /// In a run, those of its first option.
    pub parts: Vec<Part>,
    pub gain: Option<Expr>,
    pub run: Option<Run>,
}

/// Options in arithmetic progression, for each pass through the clauses. Their parts are plain,
/// and they gain nothing.
pub struct Run {
    /// How many options follow the first.
    pub more: Expr,
    /// What each coordinate of each part gains from one option to the next.
    pub steps: Vec<Expr>,
}

impl Prepared {
    pub fn new(simplified: &Move) -> Self {
        let plain = Self::plain(simplified);
        plain.as_run().unwrap_or(plain)
    }

    fn plain(simplified: &Move) -> Self {
        Self {
            clauses: simplified.clauses.clone(),
            parts: simplified.parts.clone(),
            gain: simplified.gain.clone(),
            run: None,
        }
    }

    /// A move of one plain part, in a form whose loops all ignore the position, if it has one. A
    /// range such as `1..min(3, n)` keeps its fixed end, and a filter stands for the other.
    pub fn by_passes(simplified: &Move, coordinates: &[Slot]) -> Option<Self> {
        let mut prepared = Self::plain(simplified);
        (prepared.is_plain() && prepared.parts.len() == 1).then_some(())?;
        let is_fixed = |expr: &Expr| !coordinates.iter().any(|&slot| expr.uses(slot));
        for mut clause in std::mem::take(&mut prepared.clauses) {
            let mut filters = Vec::new();
            if let Clause::For(slots, list) = &mut clause {
                if let Kind::Range(low, high) = &mut list.kind {
                    let variable = Expr::int(Kind::Variable(slots[0]), list.at);
                    for (end, tightest, op) in [
                        (low, Function::Max, Binary::GreaterOrEqual),
                        (high, Function::Min, Binary::LessOrEqual),
                    ] {
                        let (fixed, varying): (Vec<_>, Vec<_>) =
                            operands(end, tightest).into_iter().partition(is_fixed);
                        varying.iter().all(is_harmless).then_some(())?;
                        let filter = |it| Expr::binary(op, variable.clone(), it, variable.at);
                        filters.extend(varying.into_iter().map(filter).map(Clause::If));
                        **end = fixed.into_iter().reduce(|a, b| call(tightest, a, b))?;
                    }
                }
                is_fixed(list).then_some(())?;
            }
            prepared.clauses.extend([clause].into_iter().chain(filters));
        }
        Some(prepared)
    }

    pub fn is_plain(&self) -> bool {
        self.parts.iter().all(Part::is_plain)
    }

    /// Every coordinate of every part.
    pub fn numbers(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().flat_map(|part| &part.position)
    }

    fn as_run(&self) -> Option<Self> {
        let (slot, low, high) = self.clauses.last()?.range()?;
        let copied = size(low) + self.numbers().map(size).sum::<usize>();
        let gains_nothing = self.gain.iter().all(|gain| constant(gain) == Some(0));
        (self.is_plain() && copied <= LARGEST_COPIED && gains_nothing).then_some(())?;
        let steps = self.numbers().map(|number| slope(number, slot));
        let steps = steps.collect::<Option<_>>()?;
        let more = combine(Binary::Subtract, high.clone(), low.clone(), low.at);
        let (mut clauses, mut parts) = (self.clauses.clone(), self.parts.clone());
        for number in parts.iter_mut().flat_map(|part| &mut part.position) {
            substitute(number, slot, low);
        }
        let is_reached = combine(Binary::LessOrEqual, low.clone(), high.clone(), high.at);
        *clauses.last_mut()? = Clause::If(is_reached);
        Some(Self {
            clauses,
            parts,
            gain: None,
            run: Some(Run { more, steps }),
        })
    }
}

/// The numbers that `expr` is the least or the greatest of, as `function` says.
fn operands(expr: &Expr, function: Function) -> Vec<Expr> {
    match &expr.kind {
        Kind::Call(called, both) if *called == function => {
            both.iter().flat_map(|it| operands(it, function)).collect()
        }
        _ => vec![expr.clone()],
    }
}
