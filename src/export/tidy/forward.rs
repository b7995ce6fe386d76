//! Drops the variables that say nothing: a copy, and a short value that only the next line uses.

use super::footprint::Footprint;
use crate::export::ir::{Binary, Expr, Program, Stmt, Var, Variable};

/// What lowering calls a number that the user may go on to name.
const STAND_INS: [&str; 8] = [
    "x", "y", "z", "item", "number", "total", "choice", "operand",
];
/// A value with more parts than this is clearer under a name.
const MOST_PARTS: usize = 7;

/// `moves_reads` lets a number be read in the line that adds it up.
pub fn forward(program: &mut Program, moves_reads: bool) {
    let mut variables = std::mem::take(&mut program.variables);
    for body in program.bodies() {
        Stmt::each_block(body, &mut |block| {
            let mut index = 0;
            while index + 1 < block.len() {
                let (line, rest) = block[index..]
                    .split_first_mut()
                    .expect("it is in the block");
                let stays = Footprint::of(std::slice::from_ref(line)).has_io
                    && !(moves_reads && matches!(rest[0], Stmt::Assign(..)));
                match !stays && take_in(line, rest, &mut variables) {
                    true => drop(block.remove(index)),
                    false => index += 1,
                }
            }
        });
    }
    program.variables = variables;
}

/// Whether `rest` has been changed to do without `line`.
fn take_in(line: &Stmt, rest: &mut [Stmt], variables: &mut [Variable]) -> bool {
    let Stmt::Let(var, value) = line else {
        return false;
    };
    let (var, ty) = (*var, &variables[var.0].ty.clone());
    if !ty.is_plain() {
        return false;
    }
    let value = &value.clone().pinned(ty);
    // `x = a; x ^= b` is `x = a ^ b`.
    if let Stmt::Assign(assigned, Expr::Binary(op, old, change)) = &rest[0]
        && (*assigned, &**old) == (var, &Expr::Var(var))
        && Footprint::of_expr(change).commutes_with(&Footprint::of(std::slice::from_ref(line)))
    {
        let starts_from_nothing =
            value.constant() == Some(0) && matches!(op, Binary::BitXor | Binary::Add);
        let change = (**change).clone();
        rest[0] = Stmt::Let(
            var,
            if starts_from_nothing {
                change
            } else {
                value.clone().with(*op, change)
            },
        );
        return true;
    }
    let later = Footprint::of(rest);
    let is_steady = |it: &Expr| matches!(it, Expr::Var(source) if later.changes_of(*source) == 0);
    let is_copy = is_steady(value)
        || matches!(value, Expr::Tuple(numbers, _) if numbers.iter().all(is_steady) && is_only_indexed(rest, var));
    let reach = match later.changes_of(var) {
        0 if is_copy => rest.len(),
        0 if later.uses_of(var) == 1 && suits(&mut rest[0], var, value) => 1,
        _ => return false,
    };
    if let Expr::Var(source) = value
        && STAND_INS.contains(&&*variables[source.0].hint)
        && !STAND_INS.contains(&&*variables[var.0].hint)
    {
        variables[source.0].hint = variables[var.0].hint.clone();
    }
    Stmt::rewrite(&mut rest[..reach], &mut |expr| match &*expr {
        Expr::Var(used) if *used == var => *expr = value.clone(),
        Expr::Index(tuple, index) if is_copy => {
            if let (Expr::Tuple(numbers, _), Some(index)) = (&**tuple, index.constant())
                && **tuple == *value
            {
                *expr = numbers[index as usize].clone();
            }
        }
        _ => {}
    });
    true
}

fn is_only_indexed(block: &mut [Stmt], tuple: Var) -> bool {
    let mut indexed = 0;
    Stmt::rewrite(block, &mut |expr| {
        indexed += usize::from(
            matches!(expr, Expr::Index(list, index) if **list == Expr::Var(tuple) && index.constant().is_some()),
        );
    });
    indexed == Footprint::of(block).uses_of(tuple)
}

/// Whether `next` computes `var` once and for certain, and could as well compute `value` there.
fn suits(next: &mut Stmt, var: Var, value: &Expr) -> bool {
    if !matches!(
        next,
        Stmt::Let(..)
            | Stmt::Assign(..)
            | Stmt::Push(..)
            | Stmt::Do(_)
            | Stmt::If(..)
            | Stmt::Return(_)
    ) {
        return false;
    }
    let changed = next.changed();
    let user = next.parts().0.remove(0);
    let own = Footprint::of_expr(value);
    // A compiler refuses what it can see is bound to fail, so constants keep their names.
    let is_constant = own.uses.is_empty() && !own.has_io;
    let is_small = parts(value) <= MOST_PARTS && parts(value) + parts(user) <= 2 * MOST_PARTS;
    !is_constant
        && is_small
        && is_certain(user, var)
        && own.commutes_with(&Footprint::of_expr(user))
        && changed.is_none_or(|changed| own.changes_of(changed) == 0)
}

fn parts(expr: &Expr) -> usize {
    let mut count = 0;
    expr.clone().visit(&mut |_| count += 1);
    count
}

/// Whether computing `expr` always computes `var`.
pub fn is_certain(expr: &mut Expr, var: Var) -> bool {
    match expr {
        Expr::Var(used) => *used == var,
        Expr::Select(first, ..) | Expr::Binary(Binary::And | Binary::Or, first, _) => {
            is_certain(first, var)
        }
        _ => expr
            .children()
            .into_iter()
            .any(|child| is_certain(child, var)),
    }
}
