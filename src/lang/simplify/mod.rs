//! Rewrites a checked tree into a cheaper one with the same meaning, once, for all who run it.
//!
//! Loops over literal lists are written out (`unroll`), ranges are cut to the passes that count
//! (`narrow`), and costly terms are worked out once (`share`).

pub mod algebra;
mod linear;
mod narrow;
mod share;
#[cfg(test)]
mod tests;
mod unroll;

pub use linear::Linear;
pub use share::Sharing;

use super::tree::{Expr, Formula, Kind, Move, Players, Rule, Signature};

pub fn rule(written: &Rule) -> Rule {
    let mut rule = written.clone();
    let coordinates = &rule.signature.coordinates;
    rule.moves = rule.moves.drain(..).flat_map(unroll::unroll_move).collect();
    for each in &mut rule.moves {
        narrow::narrow_move(each, coordinates);
    }
    let mut signature = rule.signature.clone();
    let mut sharing = sharing_in(&mut signature);
    if let Players::Alternating(turn) = rule.players {
        sharing.set_at(turn, IN_A_POSITION);
    }
    let ends = rule
        .ends
        .iter_mut()
        .flat_map(|end| [&mut end.condition, &mut end.result]);
    let mut outside_moves = Vec::from_iter(ends.chain([&mut rule.stuck]));
    if let Players::Scheduled(mover) = &mut rule.players {
        outside_moves.push(mover);
    }
    outside_moves
        .iter_mut()
        .for_each(|expr| sharing.prepare(expr));
    for expr in rule.moves.iter_mut().flat_map(Move::expressions_mut) {
        sharing.prepare(expr);
    }
    for expr in outside_moves {
        sharing.mark(expr, IN_A_POSITION);
    }
    for each in &mut rule.moves {
        let depth = sharing.mark_clauses(&mut each.clauses, IN_A_POSITION);
        for part in &mut each.parts {
            let depth = sharing.mark_clauses(&mut part.clauses, depth);
            let numbers = part.copies.iter_mut().chain(&mut part.position);
            numbers.for_each(|expr| sharing.mark_walked(expr, depth));
        }
        each.gain
            .iter_mut()
            .for_each(|gain| sharing.mark(gain, depth));
    }
    Rule { signature, ..rule }
}

pub fn formula(written: &Formula) -> Formula {
    let mut formula = written.clone();
    let mut sharing = sharing_in(&mut formula.signature);
    sharing.prepare(&mut formula.body);
    sharing.mark(&mut formula.body, IN_A_POSITION);
    formula
}

/// A rule or a formula stands in a loop over positions.
const IN_A_POSITION: usize = 1;

fn sharing_in(signature: &mut Signature) -> Sharing<'_> {
    let mut sharing = Sharing::new(&mut signature.scope, &signature.coordinates);
    for &slot in &signature.coordinates {
        sharing.set_at(slot, IN_A_POSITION);
    }
    sharing
}

/// Unrolls and narrows the loops in `expr`.
fn shorten_loops(expr: &mut Expr) {
    expr.children_mut().into_iter().for_each(shorten_loops);
    if let Kind::Comprehension(_, clauses) = &mut expr.kind {
        narrow::narrow_comprehension(clauses);
    }
    if let Some(unrolled) = unroll::unrolled_fold(expr) {
        *expr = unrolled;
    }
}
