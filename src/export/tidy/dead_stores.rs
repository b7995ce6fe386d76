//! Removes assignments of constants that nothing reads before the next one, as Rust warns of them.

use std::collections::BTreeSet;

use crate::export::ir::{Expr, Program, Stmt, Var};

pub fn remove_dead_stores(program: &mut Program) {
    for body in program.bodies() {
        clean(body, &mut BTreeSet::new(), &BTreeSet::new());
    }
}

/// Goes backwards. `live` has the variables that may yet be read, and `in_loop` those that may be
/// read once the innermost loop is left or goes round again.
fn clean(block: &mut Vec<Stmt>, live: &mut BTreeSet<Var>, in_loop: &BTreeSet<Var>) {
    let mut pending = std::mem::take(block);
    while let Some(mut stmt) = pending.pop() {
        match &mut stmt {
            Stmt::Assign(var, value) => {
                let is_read = live.remove(var);
                if !is_read && matches!(value, Expr::Bool(_) | Expr::Number(_)) {
                    continue;
                }
            }
            Stmt::Let(var, Expr::Bool(_) | Expr::Number(_)) if !live.contains(var) => {
                let assigns = |it: &&mut Stmt| matches!(it, Stmt::Assign(own, _) if own == var);
                if let Some(next) = block.iter_mut().rfind(assigns) {
                    *next = Stmt::Let(*var, next.parts().0[0].clone());
                    continue;
                }
            }
            Stmt::If(_, then, otherwise) => {
                let mut other = live.clone();
                clean(then, live, in_loop);
                clean(otherwise, &mut other, in_loop);
                live.extend(other);
            }
            Stmt::Break | Stmt::Continue => live.clone_from(in_loop),
            Stmt::Return(_) => live.clear(),
            Stmt::For(..) | Stmt::Stride(..) | Stmt::Each(..) | Stmt::While(..) => {
                Stmt::rewrite(std::slice::from_mut(&mut stmt), &mut |it| note(it, live));
                // What a pass declares does not outlive it.
                Stmt::each_block(stmt.parts().1[0], &mut |inner| {
                    for stmt in inner.iter() {
                        if let Stmt::Let(var, _) = stmt {
                            live.remove(var);
                        }
                    }
                });
                clean(stmt.parts().1[0], &mut live.clone(), live);
            }
            _ => {}
        }
        for expr in stmt.parts().0 {
            expr.visit(&mut |it| note(it, live));
        }
        block.push(stmt);
    }
    block.reverse();
}

fn note(expr: &Expr, live: &mut BTreeSet<Var>) {
    if let Expr::Var(var) | Expr::Lend(var) = expr {
        live.insert(*var);
    }
}
