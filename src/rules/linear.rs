//! Algebra on expressions that are linear in one variable.

use crate::lang::eval::arithmetic;
use crate::lang::tree::{Binary, Expr, Kind, Unary};
use crate::lang::{Function, Slot};

pub fn constant(expr: &Expr) -> Option<i64> {
    match expr.kind {
        Kind::Number(value) => Some(value),
        _ => None,
    }
}

/// `left op right`, worked out where that is plain.
pub fn combine(op: Binary, left: Expr, right: Expr) -> Expr {
    let at = left.at;
    let (a, b) = (constant(&left), constant(&right));
    if let Some(value) = a.zip(b).and_then(|(a, b)| arithmetic::binary(op, a, b)) {
        return Expr::number(value, at);
    }
    match (op, a, b) {
        (Binary::Add, Some(0), _) | (Binary::Multiply, Some(1), _) => right,
        (Binary::Add | Binary::Subtract, _, Some(0))
        | (Binary::Multiply | Binary::Divide, _, Some(1)) => left,
        _ => Expr::binary(op, left, right, at),
    }
}

pub fn negated(expr: Expr) -> Expr {
    combine(Binary::Subtract, Expr::number(0, expr.at), expr)
}

/// What `expr` gains when `slot` gains 1, if that is the same everywhere.
pub fn slope(expr: &Expr, slot: Slot) -> Option<Expr> {
    if !expr.uses(slot) {
        return Some(Expr::number(0, expr.at));
    }
    match &expr.kind {
        Kind::Variable(_) => Some(Expr::number(1, expr.at)),
        Kind::Unary(Unary::Negate, operand) => slope(operand, slot).map(negated),
        Kind::Binary(op @ (Binary::Add | Binary::Subtract), left, right) => {
            Some(combine(*op, slope(left, slot)?, slope(right, slot)?))
        }
        Kind::Binary(Binary::Multiply, left, right) => {
            let (fixed, varying) = if left.uses(slot) {
                (right, left)
            } else {
                (left, right)
            };
            let slope = slope(varying, slot).filter(|_| !fixed.uses(slot))?;
            Some(combine(Binary::Multiply, slope, (**fixed).clone()))
        }
        _ => None,
    }
}

/// `expr`, which has a slope in `slot`, with `value` in that variable's place.
pub fn with(expr: &Expr, slot: Slot, value: &Expr) -> Expr {
    let at = expr.at;
    let replaced = match &expr.kind {
        _ if !expr.uses(slot) => return expr.clone(),
        Kind::Unary(_, operand) => negated(with(operand, slot, value)),
        Kind::Binary(op, left, right) => {
            combine(*op, with(left, slot, value), with(right, slot, value))
        }
        _ => return value.clone(),
    };
    Expr { at, ..replaced }
}

/// Whether it can be worked out ahead of its filters: it fails only at the very edge of 64 bits.
pub fn is_harmless(expr: &Expr) -> bool {
    !expr.any(&|expr| match &expr.kind {
        Kind::Number(_) | Kind::Variable(_) | Kind::Unary(..) | Kind::If(..) => false,
        Kind::Binary(Binary::Divide | Binary::Modulo | Binary::ShiftRight, _, right) => {
            constant(right).is_none_or(|value| value <= 0)
        }
        Kind::Binary(Binary::Multiply, left, right) => constant(left).or(constant(right)).is_none(),
        Kind::Binary(op, ..) => matches!(op, Binary::Power | Binary::ShiftLeft),
        Kind::Call(function, _) => {
            !matches!(function, Function::Min | Function::Max | Function::Abs)
        }
        _ => true,
    })
}
