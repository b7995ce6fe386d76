//! Writes the library's `#[inline]` functions out where they are called.

use std::collections::BTreeMap;

use super::footprint::Footprint;
use crate::export::ir::{Binary, Expr, Program, Stmt, Var};
use crate::export::library::Library;

/// `adapt` does to a function what has been or will be done to the program.
pub fn inline(program: &mut Program, library: &Library, adapt: &dyn Fn(&mut Program)) {
    let mut variables = std::mem::take(&mut program.variables);
    let mut import = |name: &str| {
        let mut callee = library.is_inline(name).then(|| library.function(name))??;
        adapt(&mut callee);
        let first = variables.len();
        variables.append(&mut callee.variables);
        let mut function = callee.functions.pop()?;
        rename(&mut function.body, &|var| Var(var.0 + first));
        let parameters = Vec::from_iter(function.parameters.iter().map(|var| Var(var.0 + first)));
        Some((parameters, function.body, function.result))
    };
    for body in program.bodies() {
        Stmt::rewrite(body, &mut |expr| {
            if let Expr::Call(name, arguments) = expr
                && let Some((parameters, body, result)) = import(name)
                && let [Stmt::Return(value)] = &applied(&parameters, arguments, body)[..]
            {
                *expr = value.clone().pinned(&result);
            }
        });
        Stmt::each_block(body, &mut |block| {
            for index in (0..block.len()).rev() {
                if let Stmt::Let(result, Expr::Call(name, arguments)) = &block[index]
                    && let Some((parameters, body, _)) = import(name)
                {
                    let body = giving(applied(&parameters, arguments, body), *result);
                    block.splice(index..=index, body);
                }
            }
        });
    }
    program.variables = variables;
}

/// The body, after a `Let` for each argument that cannot simply take its parameter's place.
pub fn applied(parameters: &[Var], arguments: &[Expr], mut body: Vec<Stmt>) -> Vec<Stmt> {
    let mut given = BTreeMap::from_iter(parameters.iter().copied().zip(arguments.iter().cloned()));
    let mut substitute = |body: &mut [Stmt], suits: &dyn Fn(Var, &Expr) -> bool| {
        let chosen = BTreeMap::from_iter(given.clone().into_iter().filter(|it| suits(it.0, &it.1)));
        given.retain(|var, _| !chosen.contains_key(var));
        Stmt::rewrite(body, &mut |expr| match expr
            .root()
            .filter(|_| matches!(expr, Expr::Var(_)))
            .and_then(|var| chosen.get(&var))
        {
            Some(Expr::Borrow(list)) => *expr = (**list).clone(),
            Some(argument) => *expr = argument.clone(),
            None => fold(expr),
        });
    };
    substitute(&mut body, &|_, argument| is_simple(argument));
    if let [Stmt::Return(_)] = body[..] {
        let footprint = Footprint::of(&body);
        substitute(&mut body, &|var, _| footprint.uses_of(var) == 1);
    }
    let definitions = given.into_iter().map(|(var, value)| Stmt::Let(var, value));
    definitions.chain(body).collect()
}

fn is_simple(expr: &Expr) -> bool {
    match expr {
        Expr::Borrow(inner) | Expr::Cast(inner, _) => is_simple(inner),
        _ => matches!(expr, Expr::Var(_) | Expr::Number(_) | Expr::Table(_)),
    }
}

/// `body`, which ends with its only `Return`, leaving that value in `result`.
fn giving(mut body: Vec<Stmt>, result: Var) -> Vec<Stmt> {
    match body.pop() {
        Some(Stmt::Return(Expr::Var(own))) if Footprint::of(&body).declared.contains(&own) => {
            rename(&mut body, &|var| if var == own { result } else { var });
        }
        Some(Stmt::Return(value)) => body.push(Stmt::Let(result, value)),
        _ => unreachable!("an inline function ends with its value"),
    }
    body
}

fn rename(body: &mut Vec<Stmt>, new: &dyn Fn(Var) -> Var) {
    Stmt::rewrite(body, &mut |expr| {
        if let Expr::Var(var) | Expr::Lend(var) = expr {
            *var = new(*var);
        }
    });
    Stmt::each_block(body, &mut |block| {
        for var in block.iter_mut().filter_map(Stmt::target) {
            *var = new(*var);
        }
    });
}

/// Computes what constant arguments have settled. Kernels' numbers are naturals.
pub fn fold(expr: &mut Expr) {
    use Expr::{Bool, Number};
    *expr = match expr.clone() {
        Expr::Select(condition, a, b) => condition.select(*a, *b),
        Expr::Binary(op, a, b) => match (op, *a, *b) {
            (Binary::Add, Number(a), Number(b)) => Number(a + b),
            (Binary::Subtract, Number(a), Number(b)) => Number(a - b),
            (Binary::Modulo, Number(a), Number(b @ 1..)) => Number(a % b),
            (Binary::Divide, a, Number(1)) => a,
            (Binary::Equal, Number(a), Number(b)) => Bool(a == b),
            (Binary::NotEqual, Number(a), Number(b)) => Bool(a != b),
            (Binary::Greater, Number(a), Number(b)) => Bool(a > b),
            _ => return,
        },
        _ => return,
    };
}
