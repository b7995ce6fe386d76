//! Takes that follow a curve, as in `n - k*k for k in 1..isqrt(n)` and `n - 2**k for k in 0..bitlen(n)`.

use crate::lang::simplify::algebra::constant;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move};
use crate::lang::{Function, Slot};

/// Each is at least k, and rises with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Curve {
    PowerOfVariable(i64),
    PowerOfConstant(i64),
}

fn curve(take: &Expr, k: Slot) -> Option<Curve> {
    let Kind::Binary(op, left, right) = &take.kind else {
        return None;
    };
    match (op, constant(left), constant(right)) {
        (Binary::Multiply, ..) if left.is_variable(k) && right.is_variable(k) => {
            Some(Curve::PowerOfVariable(2))
        }
        (Binary::Power, _, Some(exponent @ 2..)) if left.is_variable(k) => {
            Some(Curve::PowerOfVariable(exponent))
        }
        (Binary::Power, Some(base @ 2..), _) if right.is_variable(k) => {
            Some(Curve::PowerOfConstant(base))
        }
        (Binary::ShiftLeft, Some(1), _) if right.is_variable(k) => Some(Curve::PowerOfConstant(2)),
        _ => None,
    }
}

/// Whether every k whose take fits the pile is at most `high`.
fn reaches(high: &Expr, curve: Curve, pile: Slot) -> bool {
    let of_pile = |expr: &Expr, wanted: Function| matches!(&expr.kind, Kind::Call(function, of) if *function == wanted && of[0].is_variable(pile));
    match (&high.kind, curve) {
        (Kind::Binary(Binary::Add, left, right), _) => {
            constant(right).is_some_and(|more| more >= 0) && reaches(left, curve, pile)
        }
        (Kind::Binary(Binary::Subtract, left, right), Curve::PowerOfConstant(_)) => {
            constant(right) == Some(1) && of_pile(left, Function::Bitlen)
        }
        (_, Curve::PowerOfVariable(_)) => high.is_variable(pile) || of_pile(high, Function::Isqrt),
        (_, Curve::PowerOfConstant(_)) => of_pile(high, Function::Bitlen),
    }
}

/// Whether the move takes positive amounts along a curve, the same ones from every pile.
pub fn takes_along_curve(written: &Move, pile: Slot) -> Option<()> {
    let ([Clause::For(slots, range), filters @ ..], [part]) =
        (&written.clauses[..], &written.parts[..])
    else {
        return None;
    };
    let (Kind::Range(low, high), Kind::Binary(Binary::Subtract, from, take)) =
        (&range.kind, &part.position[0].kind)
    else {
        return None;
    };
    let shape = curve(take, slots[0])?;
    let least = i64::from(matches!(shape, Curve::PowerOfVariable(_)));
    let ignores_pile = |filter: &Clause| match (filter, &filter.expr().kind) {
        (Clause::For(..), _) => false,
        (_, Kind::Binary(Binary::LessOrEqual, take, limit)) if limit.is_variable(pile) => {
            curve(take, slots[0]) == Some(shape)
        }
        (Clause::If(test), _) => !test.uses(pile),
    };
    let is_sound = part.is_plain()
        && from.is_variable(pile)
        && constant(low)? >= least
        && reaches(high, shape, pile)
        && filters.iter().all(ignores_pile);
    is_sound.then_some(())
}
