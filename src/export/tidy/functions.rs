//! The program's own functions: one that is a formula used once is no function at all.

use super::inline::applied;
use crate::export::ir::{Expr, Program, Stmt, Type};

/// The function's comment goes above the line that called it.
pub fn inline_formulas(program: &mut Program) {
    let mut calls = vec![0; program.functions.len()];
    for body in program.bodies() {
        Stmt::rewrite(body, &mut |expr| {
            if let Expr::Apply(index, _) = expr {
                calls[*index] += 1;
            }
        });
    }
    let functions = &program.functions;
    Stmt::each_block(&mut program.main, &mut |block| {
        for mut stmt in std::mem::take(block) {
            for expr in stmt.parts().0 {
                expr.rewrite(&mut |part| {
                    if let Expr::Apply(index, arguments) = part
                        && let function = &functions[*index]
                        && calls[*index] == 1
                        && arguments.iter().all(is_a_name)
                        && let [Stmt::Return(value)] =
                            &applied(&function.parameters, arguments, function.body.clone())[..]
                        && function.result != Type::Unit
                        && !value.any(&|it| matches!(it, Expr::Apply(..)))
                    {
                        block.push(Stmt::Comment(function.comment.clone()));
                        *part = value.clone().pinned(&function.result);
                    }
                });
            }
            block.push(stmt);
        }
    });
}

/// Only a name is sure to mean in the formula what the parameter did, and to cost nothing.
fn is_a_name(argument: &Expr) -> bool {
    match argument {
        Expr::Borrow(list) => is_a_name(list),
        _ => matches!(argument, Expr::Var(_)),
    }
}

/// What follows a `return` needs no `else`.
pub fn return_early(program: &mut Program) {
    for function in &mut program.functions {
        Stmt::each_block(&mut function.body, &mut |block| {
            if let Some(Stmt::If(_, then, otherwise)) = block.last_mut()
                && matches!(then.last(), Some(Stmt::Return(_)))
            {
                let rest = std::mem::take(otherwise);
                block.extend(rest);
            }
        });
    }
}
