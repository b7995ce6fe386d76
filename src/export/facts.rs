//! What is known at one point of a program, as linear inequalities, and what follows from that.
//!
//! Anything that is not linear is an unknown of its own. Bounds come by Fourier-Motzkin
//! elimination. Dropping an inequality only loosens them, so every cap here is safe.

use std::collections::{BTreeMap, BTreeSet};

use super::ir::{Binary, Expr, Unary};
use super::span::Span;
use crate::lang::simplify::Linear;

const MOST_INEQUALITIES: usize = 120;
/// The unknown that stands for the expression being bounded.
const GOAL: usize = usize::MAX;

#[derive(Clone, Default)]
pub struct Facts {
    unknowns: Vec<Expr>,
    /// Each is at least 0.
    known: Vec<Linear>,
}

impl Facts {
    /// Marks the start of a block, for `leave`.
    pub fn enter(&self) -> usize {
        self.known.len()
    }

    pub fn leave(&mut self, mark: usize) {
        self.known.truncate(mark);
    }

    /// Learns that `smaller <= larger`.
    pub fn order(&mut self, smaller: &Expr, larger: &Expr) {
        let slack = self.linear(larger).plus(-1, &self.linear(smaller));
        self.known.extend(
            slack
                .filter(|it| !it.terms().is_empty())
                .map(Linear::tightened),
        );
    }

    pub fn equate(&mut self, a: &Expr, b: &Expr) {
        self.order(a, b);
        self.order(b, a);
    }

    pub fn bound(&mut self, expr: &Expr, span: Span) {
        self.order(&Expr::Number(span.low), expr);
        self.order(expr, &Expr::Number(span.high));
    }

    pub fn assume(&mut self, condition: &Expr) {
        match condition {
            Expr::Unary(Unary::Not, inner) => {
                if let Expr::Binary(Binary::Or, a, b) = &**inner {
                    self.assume(&a.clone().negated());
                    self.assume(&b.clone().negated());
                }
            }
            Expr::Binary(op, a, b) => match op {
                Binary::And | Binary::BitAnd => {
                    [a, b].into_iter().for_each(|side| self.assume(side))
                }
                Binary::Equal => self.equate(a, b),
                Binary::LessOrEqual => self.order(a, b),
                Binary::GreaterOrEqual => self.order(b, a),
                Binary::Less => self.order(&a.clone().plus(1), b),
                Binary::Greater => self.order(&b.clone().plus(1), a),
                Binary::NotEqual if self.proves(a, b) => self.order(&a.clone().plus(1), b),
                Binary::NotEqual if self.proves(b, a) => self.order(&b.clone().plus(1), a),
                _ => {}
            },
            _ => {}
        }
    }

    /// Whether `smaller <= larger` is certain.
    pub fn proves(&mut self, smaller: &Expr, larger: &Expr) -> bool {
        let slack = larger.clone().minus(smaller.clone());
        self.span(&slack).low >= 0 || self.is_natural_either_way(slack)
    }

    /// A `min` or `max` is one of its arguments, so each can be tried in turn.
    fn is_natural_either_way(&mut self, mut expr: Expr) -> bool {
        let mut choice = None;
        expr.visit(&mut |part| match part {
            Expr::Call(name, ways) if choice.is_none() && ["min", "max"].contains(&&**name) => {
                choice = Some((part.clone(), ways.clone()));
            }
            _ => {}
        });
        choice.is_some_and(|(call, ways)| {
            ways.iter().all(|way| {
                let mark = self.enter();
                self.equate(&call, way);
                let is_natural = self.span(&expr).low >= 0;
                self.leave(mark);
                is_natural
            })
        })
    }

    pub fn span(&mut self, expr: &Expr) -> Span {
        let goal = self.linear(expr);
        if goal.terms().is_empty() {
            return Span::point(goal.constant);
        }
        let mut system = self.bearing_on(&goal);
        let definition = goal.plus(-1, &Linear::unknown(GOAL));
        system.extend(
            definition
                .iter()
                .flat_map(|it| [it.times(1), it.times(-1)])
                .flatten(),
        );
        while let Some(unknown) = cheapest_unknown(&system) {
            system = eliminated(system, unknown);
        }
        let mut span = Span::ANY;
        for fact in system {
            match fact.weight(GOAL) {
                1 => span.low = span.low.max(-fact.constant),
                -1 => span.high = span.high.min(fact.constant),
                _ => {}
            }
        }
        span
    }

    /// The facts that a chain of shared unknowns ties to `goal`, nearest first.
    fn bearing_on(&self, goal: &Linear) -> Vec<Linear> {
        let mut unknowns: BTreeSet<usize> = goal.terms().iter().map(|term| term.0).collect();
        let (mut rest, mut found): (Vec<&Linear>, Vec<Linear>) =
            (self.known.iter().rev().collect(), Vec::new());
        while found.len() < MOST_INEQUALITIES {
            let before = found.len();
            found.extend(
                rest.extract_if(.., |fact| {
                    fact.terms().iter().any(|it| unknowns.contains(&it.0))
                })
                .cloned(),
            );
            if found.len() == before {
                break;
            }
            unknowns.extend(
                found[before..]
                    .iter()
                    .flat_map(Linear::terms)
                    .map(|term| term.0),
            );
        }
        found.truncate(MOST_INEQUALITIES);
        found
    }

    fn linear(&mut self, expr: &Expr) -> Linear {
        let combined = match expr {
            Expr::Number(number) | Expr::Typed(number, _) => Some(Linear::number(*number)),
            Expr::Cast(a, _) => Some(self.linear(a)),
            Expr::Unary(Unary::Negate, a) => self.linear(a).times(-1),
            Expr::Unary(Unary::Invert, a) => Linear::number(-1).plus(-1, &self.linear(a)),
            Expr::Binary(op, a, b) => self.combine(*op, a, b),
            Expr::Call(name, arguments) => match (name.as_str(), &arguments[..]) {
                ("checked_add", [a, b]) => self.combine(Binary::Add, a, b),
                ("checked_sub", [a, b]) => self.combine(Binary::Subtract, a, b),
                ("checked_mul", [a, b]) => self.combine(Binary::Multiply, a, b),
                _ => None,
            },
            _ => None,
        };
        combined.unwrap_or_else(|| {
            let index = self.unknowns.iter().rposition(|known| known == expr);
            Linear::unknown(index.unwrap_or_else(|| {
                self.unknowns.push(expr.clone());
                self.unknowns.len() - 1
            }))
        })
    }

    fn combine(&mut self, op: Binary, a: &Expr, b: &Expr) -> Option<Linear> {
        match op {
            Binary::Add => self.linear(a).plus(1, &self.linear(b)),
            Binary::Subtract => self.linear(a).plus(-1, &self.linear(b)),
            Binary::Multiply => match a.constant() {
                Some(factor) => self.linear(b).times(factor),
                None => self.linear(a).times(b.constant()?),
            },
            _ => None,
        }
    }
}

/// The unknown whose elimination makes the fewest new inequalities.
fn cheapest_unknown(system: &[Linear]) -> Option<usize> {
    let mut signs: BTreeMap<usize, [usize; 2]> = BTreeMap::new();
    for &(unknown, amount) in system.iter().flat_map(Linear::terms) {
        signs.entry(unknown).or_default()[usize::from(amount > 0)] += 1;
    }
    signs.remove(&GOAL);
    signs
        .into_iter()
        .min_by_key(|(_, [falling, rising])| falling * rising)
        .map(|it| it.0)
}

fn eliminated(system: Vec<Linear>, unknown: usize) -> Vec<Linear> {
    let amount = |fact: &Linear| fact.weight(unknown);
    let (mut kept, involved): (Vec<_>, Vec<_>) =
        system.into_iter().partition(|fact| amount(fact) == 0);
    for rising in involved.iter().filter(|fact| amount(fact) > 0) {
        for falling in involved.iter().filter(|fact| amount(fact) < 0) {
            let sum = rising
                .times(-amount(falling))
                .and_then(|it| it.plus(amount(rising), falling));
            kept.extend(
                sum.filter(|it| !it.terms().is_empty())
                    .map(Linear::tightened),
            );
        }
    }
    kept.sort_by(|a, b| (a.terms().len(), a).cmp(&(b.terms().len(), b)));
    kept.dedup_by(|looser, tighter| looser.terms() == tighter.terms());
    kept.truncate(MOST_INEQUALITIES);
    kept
}
