//! Writes out loops over short literal lists, so that no list is built and each item is plain to see.

use super::algebra::{call, cannot_fail, constant, is_harmless, size, substitute};
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Part};
use crate::lang::{Function, Slot};

/// The most copies that are made of one move, part or item.
const MOST_COPIES: usize = 16;
/// The most nodes in an item that takes the place of a variable, and in what is copied.
const LARGEST_ITEM: usize = 16;
const LARGEST_COPIED: usize = 128;

/// What the variables of some loops hold on one pass.
type Pass = Vec<(Slot, Expr)>;

fn apply(pass: &Pass, expr: &mut Expr) {
    for (slot, value) in pass {
        substitute(expr, *slot, value);
    }
}

/// The passes of a loop over a literal list whose items are all `can_move`.
fn passes(clause: &Clause, can_move: fn(&Expr) -> bool) -> Option<Vec<Pass>> {
    let (Clause::For(slots, _), Kind::List(items)) = (clause, &clause.expr().kind) else {
        return None;
    };
    let pass = |item: &Expr| match (&slots[..], &item.kind) {
        _ if size(item) > LARGEST_ITEM || !can_move(item) => None,
        ([slot], _) => Some(vec![(*slot, item.clone())]),
        (_, Kind::Tuple(numbers)) => Some(slots.iter().copied().zip(numbers.clone()).collect()),
        _ => None,
    };
    (1..=MOST_COPIES).contains(&items.len()).then_some(())?;
    items.iter().map(pass).collect()
}

/// The passes of `clauses`, if they are all loops over such lists, or filters that those settle.
fn all_passes(clauses: &[Clause], can_move: fn(&Expr) -> bool) -> Option<Vec<Pass>> {
    let mut all = vec![Pass::new()];
    for clause in clauses {
        for outer in std::mem::take(&mut all) {
            let mut clause = clause.clone();
            apply(&outer, clause.expr_mut());
            let inner = match &clause {
                Clause::If(test) => vec![Pass::new(); usize::from(constant(test)? != 0)],
                Clause::For(..) => passes(&clause, can_move)?,
            };
            all.extend(
                inner
                    .into_iter()
                    .map(|inner| [outer.clone(), inner].concat()),
            );
        }
        (all.len() <= MOST_COPIES).then_some(())?;
    }
    Some(all)
}

/// One move for each item of its literal lists, and one plain part for each item of a part's.
pub fn unroll_move(mut written: Move) -> Vec<Move> {
    if written.expressions_mut().map(|it| size(it)).sum::<usize>() > LARGEST_COPIED {
        return vec![written];
    }
    let mut moves = vec![written];
    while let Some(more) = (moves.iter().map(split).collect::<Option<Vec<_>>>())
        .map(|copies| copies.concat())
        .filter(|more| more.len() <= MOST_COPIES)
    {
        moves = more;
    }
    for copy in &mut moves {
        let holds = |clause: &Clause| constant(clause.expr()).is_some_and(|truth| truth != 0);
        copy.clauses.retain(|clause| !holds(clause));
        copy.parts = copy.parts.drain(..).flat_map(unroll_part).collect();
    }
    moves
}

/// Unrolls a move's first loop over a literal list, unless that would repeat real work.
fn split(written: &Move) -> Option<Vec<Move>> {
    let is_cheap = |clause: &&Clause| match clause.range() {
        Some((_, low, high)) => is_harmless(low) && is_harmless(high),
        None => matches!(clause, Clause::If(test) if is_harmless(test)),
    };
    let index = written.clauses.iter().take_while(is_cheap).count();
    let copy = |pass: &Pass| {
        let mut copy = written.clone();
        copy.clauses.remove(index);
        copy.expressions_mut().for_each(|expr| apply(pass, expr));
        copy
    };
    let passes = passes(written.clauses.get(index)?, is_harmless)?;
    Some(passes.iter().map(copy).collect())
}

fn unroll_part(part: Part) -> Vec<Part> {
    let Some(passes) = all_passes(&part.clauses, is_harmless) else {
        return vec![part];
    };
    let copy = |pass: &Pass| {
        let mut copy = part.clone();
        copy.clauses.clear();
        copy.expressions_mut().for_each(|expr| apply(pass, expr));
        copy
    };
    passes.iter().map(copy).collect()
}

/// `max(f(k) for k in [1, 2])` as `max(f(1), f(2))`, and so for the other folds.
pub fn unrolled_fold(expr: &Expr) -> Option<Expr> {
    let Kind::Call(function, arguments) = &expr.kind else {
        return None;
    };
    let step = match function {
        Function::Least => |a, b, _| call(Function::Min, a, b),
        Function::Greatest => |a, b, _| call(Function::Max, a, b),
        Function::Xor => |a, b, at| Expr::binary(Binary::BitXor, a, b, at),
        Function::Sum => |a, b, at| Expr::binary(Binary::Add, a, b, at),
        _ => return None,
    };
    let items = match &arguments[0].kind {
        // A list is whole before its sum starts, so an item's failure comes before an overflow.
        Kind::List(items) if *function == Function::Sum && items.len() > 2 => return None,
        Kind::List(items) if items.len() <= MOST_COPIES => items.clone(),
        Kind::Comprehension(item, clauses) if size(item) <= LARGEST_COPIED => {
            let copy = |pass: &Pass| {
                let mut copy = *item.clone();
                apply(pass, &mut copy);
                copy
            };
            all_passes(clauses, cannot_fail)?.iter().map(copy).collect()
        }
        _ => return None,
    };
    let mut items = items.into_iter();
    let first = items.next()?;
    let second = step(first, items.next()?, expr.at);
    Some(items.fold(second, |total, item| step(total, item, expr.at)))
}
