//! Algebra on expressions that give a number.

use super::Linear;
use crate::lang::eval::arithmetic;
use crate::lang::tree::{Binary, Expr, Kind, Unary};
use crate::lang::{Function, Slot};

pub fn constant(expr: &Expr) -> Option<i64> {
    match expr.kind {
        Kind::Number(value) => Some(value),
        _ => None,
    }
}

/// How many nodes it has.
pub fn size(expr: &Expr) -> usize {
    1 + expr.children().into_iter().map(size).sum::<usize>()
}

/// `left op right`, worked out where that is plain. It fails just where the plain form would.
pub fn combine(op: Binary, left: Expr, right: Expr, at: usize) -> Expr {
    let (a, b) = (constant(&left), constant(&right));
    if let Some(value) = a.zip(b).and_then(|(a, b)| arithmetic::binary(op, a, b)) {
        return Expr::number(value, at);
    }
    match (op, a, b) {
        (Binary::Add, Some(0), _) | (Binary::Multiply, Some(1), _) => right,
        (Binary::Add | Binary::Subtract, _, Some(0))
        | (Binary::Multiply | Binary::Divide, _, Some(1)) => left,
        (Binary::Multiply, Some(0), _) if cannot_fail(&right) => left,
        (Binary::Multiply, _, Some(0)) if cannot_fail(&left) => right,
        (Binary::Add, _, Some(b @ ..0)) if b > i64::MIN => {
            Expr::binary(Binary::Subtract, left, Expr::number(-b, at), at)
        }
        _ => Expr::binary(op, left, right, at),
    }
}

pub fn negated(expr: Expr) -> Expr {
    let at = expr.at;
    combine(Binary::Subtract, Expr::number(0, at), expr, at)
}

pub fn call(function: Function, left: Expr, right: Expr) -> Expr {
    let at = left.at;
    Expr::int(Kind::Call(function, vec![left, right]), at)
}

/// Puts `value` in the place of a variable, and works out what that settles.
pub fn substitute(expr: &mut Expr, slot: Slot, value: &Expr) {
    if !expr.uses(slot) {
        return;
    }
    if let Kind::Variable(_) = expr.kind {
        return *expr = value.clone();
    }
    for child in expr.children_mut() {
        substitute(child, slot, value);
    }
    *expr = match &expr.kind {
        Kind::Binary(op, left, right) => combine(*op, *left.clone(), *right.clone(), expr.at),
        Kind::Unary(op, operand) => {
            match constant(operand).and_then(|it| arithmetic::unary(*op, it)) {
                Some(value) => Expr::number(value, expr.at),
                None => return,
            }
        }
        Kind::Index(tuple, index) => match (&tuple.kind, constant(index)) {
            (Kind::Tuple(items), Some(index @ 0..))
                if index < items.len() as i64 && items.iter().all(cannot_fail) =>
            {
                items[index as usize].clone()
            }
            _ => return,
        },
        _ => return,
    };
}

/// What `expr` gains when `slot` gains 1, if that is the same everywhere.
pub fn slope(expr: &Expr, slot: Slot) -> Option<Expr> {
    let at = expr.at;
    if !expr.uses(slot) {
        return Some(Expr::number(0, at));
    }
    match &expr.kind {
        Kind::Variable(_) => Some(Expr::number(1, at)),
        Kind::Unary(Unary::Negate, operand) => slope(operand, slot).map(negated),
        Kind::Binary(op @ (Binary::Add | Binary::Subtract), left, right) => {
            Some(combine(*op, slope(left, slot)?, slope(right, slot)?, at))
        }
        Kind::Binary(Binary::Multiply, left, right) => {
            let (fixed, varying) = match left.uses(slot) {
                true => (right, left),
                false => (left, right),
            };
            let slope = slope(varying, slot).filter(|_| !fixed.uses(slot))?;
            Some(combine(Binary::Multiply, slope, (**fixed).clone(), at))
        }
        _ => None,
    }
}

/// The terms that stand as unknowns in the linear forms of some expressions.
#[derive(Default)]
pub struct Terms(Vec<Expr>);

impl Terms {
    pub fn get(&self, unknown: usize) -> &Expr {
        &self.0[unknown]
    }

    pub fn linear(&mut self, expr: &Expr) -> Linear {
        self.combination(expr).unwrap_or_else(|| {
            let known = self.0.iter().position(|term| term == expr);
            Linear::unknown(known.unwrap_or_else(|| {
                self.0.push(expr.clone());
                self.0.len() - 1
            }))
        })
    }

    fn combination(&mut self, expr: &Expr) -> Option<Linear> {
        match &expr.kind {
            Kind::Number(value) => Some(Linear::number((*value).into())),
            Kind::Unary(Unary::Negate, operand) => self.linear(operand).times(-1),
            Kind::Binary(Binary::Add, a, b) => self.linear(a).plus(1, &self.linear(b)),
            Kind::Binary(Binary::Subtract, a, b) => self.linear(a).plus(-1, &self.linear(b)),
            Kind::Binary(Binary::Multiply, a, b) => match constant(a) {
                Some(factor) => self.linear(b).times(factor.into()),
                None => constant(b).and_then(|factor| self.linear(a).times(factor.into())),
            },
            _ => None,
        }
    }

    /// A form as one would write it, unless a number in it is past 64 bits.
    pub fn written(&self, form: &Linear, at: usize) -> Option<Expr> {
        let number = |value: i128| Some(Expr::number(i64::try_from(value).ok()?, at));
        let (added, taken): (Vec<_>, Vec<_>) = form.terms().iter().partition(|term| term.1 > 0);
        let leading = if added.is_empty() { form.constant } else { 0 };
        let mut sum = number(leading)?;
        for &(unknown, weight) in added.into_iter().chain(taken) {
            let term = self.get(unknown).clone();
            let term = combine(Binary::Multiply, number(weight.abs())?, term, at);
            let op = [Binary::Subtract, Binary::Add][usize::from(weight > 0)];
            sum = combine(op, sum, term, at);
        }
        Some(combine(
            Binary::Add,
            sum,
            number(form.constant - leading)?,
            at,
        ))
    }
}

/// `expr` with like terms collected. That may change whether it overflows.
pub fn collected(expr: Expr) -> Expr {
    let mut terms = Terms::default();
    let form = terms.linear(&expr);
    terms.written(&form, expr.at).unwrap_or(expr)
}

/// Whether it has a result whatever its variables hold.
pub fn cannot_fail(expr: &Expr) -> bool {
    !expr.any(&|expr| match &expr.kind {
        Kind::Number(_) | Kind::Variable(_) | Kind::Tuple(_) | Kind::If(..) => false,
        Kind::Unary(op, _) => *op == Unary::Negate,
        Kind::Binary(Binary::Divide | Binary::Modulo | Binary::ShiftRight, _, right) => {
            constant(right).is_none_or(|value| value <= 0)
        }
        Kind::Binary(op, ..) => {
            use Binary::{Add, Multiply, Power, ShiftLeft, Subtract};
            matches!(op, Add | Subtract | Multiply | Power | ShiftLeft)
        }
        Kind::Call(function, _) => {
            !matches!(function, Function::Min | Function::Max | Function::Len)
        }
        _ => true,
    })
}

/// Whether it fails only at the very edge of 64 bits.
pub fn is_harmless(expr: &Expr) -> bool {
    let is_gentle = match &expr.kind {
        Kind::Unary(..) | Kind::If(..) | Kind::Tuple(_) => true,
        Kind::Binary(Binary::Divide | Binary::Modulo | Binary::ShiftRight, _, right) => {
            constant(right).is_some_and(|value| value > 0)
        }
        Kind::Binary(Binary::Multiply, left, right) => constant(left).or(constant(right)).is_some(),
        Kind::Binary(op, ..) => !matches!(op, Binary::Power | Binary::ShiftLeft),
        Kind::Call(Function::Min | Function::Max | Function::Abs, _) => true,
        _ => return cannot_fail(expr),
    };
    is_gentle && expr.children().into_iter().all(is_harmless)
}
