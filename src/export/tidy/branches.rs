//! Makes `if`s plainer: one for two with the same test, and none on a flag whose value is known.

use std::collections::BTreeMap;

use super::footprint::Footprint;
use crate::export::ir::{Binary, Expr, Program, Stmt, Unary, Var};

pub fn simplify_branches(program: &mut Program) {
    for body in program.bodies() {
        Stmt::each_block(body, &mut |block| {
            for index in (1..block.len()).rev() {
                if let Some(plainer) = merged(&block[index - 1], &block[index]) {
                    block.splice(index - 1..=index, [plainer]);
                }
                shorten_choice(block, index - 1);
            }
        });
        follow_flags(body, &mut BTreeMap::new());
    }
}

fn merged(first: &Stmt, second: &Stmt) -> Option<Stmt> {
    if let (&Stmt::Let(flag, Expr::Bool(false)), Stmt::If(test, ..)) = (first, second)
        && *second == Stmt::when(test.clone(), [Stmt::Assign(flag, Expr::Bool(true))])
        && !Footprint::of_expr(test).mentions(flag)
    {
        return Some(Stmt::Let(flag, test.clone()));
    }
    let (Stmt::If(test, early, no), Stmt::If(same, late, nor)) = (first, second) else {
        return None;
    };
    let is_alike = test == same && no.is_empty() && nor.is_empty() && !test.has_calls();
    (is_alike && Footprint::of(early).commutes_with(&Footprint::of_expr(test)))
        .then(|| Stmt::when(test.clone(), [&early[..], late].concat()))
}

/// A variable that two branches set is returned by each, or starts as the constant that one gives.
fn shorten_choice(block: &mut Vec<Stmt>, index: usize) {
    let [
        Stmt::Declare(var),
        Stmt::If(test, then, otherwise),
        rest @ ..,
    ] = &mut block[index..]
    else {
        return;
    };
    let var = *var;
    let constant = |branch: &[Stmt]| match branch {
        [Stmt::Assign(_, it @ (Expr::Number(_) | Expr::Bool(_)))] => Some(it.clone()),
        _ => None,
    };
    if *rest == [Stmt::Return(Expr::Var(var))] {
        block.pop();
        block.remove(index);
        Stmt::each_block(block, &mut |inner| {
            for stmt in inner {
                if let Stmt::Assign(own, value) = stmt
                    && *own == var
                {
                    *stmt = Stmt::Return(value.clone());
                }
            }
        });
    } else if let Some(start) = constant(otherwise) {
        otherwise.clear();
        block[index] = Stmt::Let(var, start);
    } else if let Some(start) = constant(then) {
        block[index + 1] = Stmt::when(test.clone().negated(), std::mem::take(otherwise));
        block[index] = Stmt::Let(var, start);
    }
}

fn follow_flags(block: &mut Vec<Stmt>, known: &mut BTreeMap<Var, bool>) {
    let mut pending = Vec::from_iter(block.drain(..).rev());
    while let Some(mut stmt) = pending.pop() {
        let before = known.clone();
        let changes = Footprint::of(std::slice::from_ref(&stmt)).changes;
        known.retain(|var, _| !changes.contains_key(var));
        let is_loop = !matches!(stmt, Stmt::If(..)) && !stmt.parts().1.is_empty();
        let inside = if is_loop { known.clone() } else { before };
        for expr in stmt.parts().0 {
            expr.rewrite(&mut |part| settle(part, &inside));
        }
        match stmt {
            Stmt::If(Expr::Bool(holds), then, otherwise) => {
                pending.extend(if holds { then } else { otherwise }.into_iter().rev());
                *known = inside;
                continue;
            }
            Stmt::Let(flag, Expr::Bool(truth)) | Stmt::Assign(flag, Expr::Bool(truth)) => {
                known.insert(flag, truth);
            }
            Stmt::Break | Stmt::Continue | Stmt::Return(_) => pending.clear(),
            _ => {}
        }
        for inner in stmt.parts().1 {
            follow_flags(inner, &mut inside.clone());
        }
        block.push(stmt);
    }
}

fn settle(expr: &mut Expr, known: &BTreeMap<Var, bool>) {
    let is_known = |it: &Expr| matches!(it, Expr::Bool(_));
    *expr = match &*expr {
        Expr::Var(flag) if known.contains_key(flag) => Expr::Bool(known[flag]),
        Expr::Unary(Unary::Not, a) if is_known(a) => a.clone().negated(),
        Expr::Cast(a, ty) if is_known(a) => a.clone().cast(ty.clone()).pinned(ty),
        Expr::Binary(op @ (Binary::And | Binary::Or), a, b) => a.clone().with(*op, *b.clone()),
        Expr::Binary(Binary::Equal, a, b) if is_known(a) || is_known(b) => {
            a.clone().agrees_with(*b.clone())
        }
        Expr::Select(test, a, b) if is_known(test) && !a.is_untyped() && !b.is_untyped() => {
            test.clone().select(*a.clone(), *b.clone())
        }
        _ => return,
    };
}
