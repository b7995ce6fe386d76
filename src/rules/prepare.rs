//! Rewrites a move into a cheaper one with the same options. Filters move out of loops that they
//! ignore, ranges are narrowed to what their filters and the sign of the result allow, and a last
//! loop along a straight line becomes a run, which takes no steps at all.

use super::linear::{combine, constant, is_harmless, negated, slope, with};
use crate::lang::eval::number::cost;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Part};
use crate::lang::{Function, Slot};

/// Rewriting copies expressions, so those that cost more than this are left as they are.
const LARGEST_COPIED: u64 = 64;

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
    pub fn new(written: &Move) -> Self {
        let mut clauses = Vec::new();
        for clause in &written.clauses {
            match clause {
                Clause::If(test) => add_filter(test, &mut clauses),
                Clause::For(..) => clauses.push(clause.clone()),
            }
        }
        let mut prepared = Self {
            clauses,
            parts: written.parts.clone(),
            run: None,
        };
        if prepared.straighten().is_none() {
            prepared.skip_negative_options();
        }
        prepared
    }

    pub fn is_plain(&self) -> bool {
        self.parts.iter().all(Part::is_plain)
    }

    /// Every coordinate of every part.
    pub fn numbers(&self) -> impl Iterator<Item = &Expr> {
        self.parts.iter().flat_map(|part| &part.position)
    }

    fn straighten(&mut self) -> Option<()> {
        let (slot, low, high) = range_loop(self.clauses.last()?)?;
        let size = cost(low) + self.numbers().map(cost).sum::<u64>();
        if !self.is_plain() || size > LARGEST_COPIED {
            return None;
        }
        let steps = self.numbers().map(|number| slope(number, slot));
        let steps = steps.collect::<Option<_>>()?;
        let (low, high) = (low.clone(), high.clone());
        for number in self.parts.iter_mut().flat_map(|part| &mut part.position) {
            *number = with(number, slot, &low);
        }
        let is_not_empty = combine(Binary::LessOrEqual, low.clone(), high.clone());
        *self.clauses.last_mut()? = Clause::If(is_not_empty);
        let more = combine(Binary::Subtract, high, low);
        self.run = Some(Run { more, steps });
        Some(())
    }

    fn skip_negative_options(&mut self) {
        let plain = self.parts.iter().filter(|part| part.is_plain());
        for number in plain.flat_map(|part| &part.position) {
            let mut loops = self.clauses.iter_mut().rev();
            if let Some(innermost) = loops.find(|clause| binds_any_of(clause, number)) {
                narrow(innermost, number);
            }
        }
    }
}

fn range_loop(clause: &Clause) -> Option<(Slot, &Expr, &Expr)> {
    match (clause, &clause.expr().kind) {
        (Clause::For(slots, _), Kind::Range(low, high)) => Some((slots[0], low, high)),
        _ => None,
    }
}

fn binds_any_of(clause: &Clause, expr: &Expr) -> bool {
    matches!(clause, Clause::For(slots, _) if slots.iter().any(|&slot| expr.uses(slot)))
}

fn add_filter(test: &Expr, clauses: &mut Vec<Clause>) {
    if let Kind::Binary(Binary::And, left, right) = &test.kind {
        add_filter(left, clauses);
        return add_filter(right, clauses);
    }
    if !is_harmless(test) {
        return clauses.push(Clause::If(test.clone()));
    }
    let innermost = clauses
        .iter()
        .rposition(|clause| binds_any_of(clause, test));
    let narrowed = innermost
        .zip(slack(test))
        .is_some_and(|(index, slack)| narrow(&mut clauses[index], &slack));
    if !narrowed {
        // Behind the filters that are there already, which may guard it against overflow.
        let start = innermost.map_or(0, |index| index + 1);
        let filters = clauses[start..]
            .iter()
            .take_while(|c| matches!(c, Clause::If(_)));
        clauses.insert(start + filters.count(), Clause::If(test.clone()));
    }
}

/// An expression that is at least 0 exactly when the comparison `test` holds.
fn slack(test: &Expr) -> Option<Expr> {
    let Kind::Binary(op, left, right) = &test.kind else {
        return None;
    };
    let (larger, smaller, gap) = match op {
        Binary::Less => (right, left, 1),
        Binary::LessOrEqual => (right, left, 0),
        Binary::Greater => (left, right, 1),
        Binary::GreaterOrEqual => (left, right, 0),
        _ => return None,
    };
    let difference = combine(Binary::Subtract, (**larger).clone(), (**smaller).clone());
    Some(combine(
        Binary::Subtract,
        difference,
        Expr::number(gap, test.at),
    ))
}

/// Makes a loop over a range skip exactly the passes on which `slack` is negative, if it can.
fn narrow(clause: &mut Clause, slack: &Expr) -> bool {
    let Clause::For(slots, range) = clause else {
        return false;
    };
    if cost(range) + cost(slack) > LARGEST_COPIED || !is_harmless(slack) {
        return false;
    }
    let (at, slope) = (range.at, slope(slack, slots[0]));
    let slope = slope
        .as_ref()
        .and_then(constant)
        .filter(|&slope| slope != 0);
    let (Kind::Range(low, high), Some(slope)) = (&mut range.kind, slope) else {
        return false;
    };
    let at_zero = with(slack, slots[0], &Expr::number(0, at));
    let size = Expr::number(slope.saturating_abs(), at);
    let reach = combine(Binary::Divide, at_zero, size);
    let (end, function, bound) = match slope {
        ..0 => (high, Function::Min, reach),
        _ => (low, Function::Max, negated(reach)),
    };
    **end = Expr::int(Kind::Call(function, vec![(**end).clone(), bound]), at);
    true
}
