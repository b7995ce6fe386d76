//! Removes what no output depends on, so that lowering may be generous and no compiler warns.

use std::collections::BTreeSet;

use super::ir::{Binary, Expr, Program, Stmt, Var};

/// What a program needs.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Usage {
    pub read: BTreeSet<Var>,
    /// Assigned, pushed to or lent.
    pub changed: BTreeSet<Var>,
    pub tables: BTreeSet<usize>,
    pub functions: BTreeSet<usize>,
}

pub fn prune(program: &mut Program) -> Usage {
    let signatures = program.functions.iter().map(|it| it.parameters.clone());
    let mut pruner = Pruner {
        usage: Usage::default(),
        signatures: signatures.collect(),
    };
    loop {
        let before = pruner.usage.clone();
        let mut pruned = program.clone();
        pruner.block(&mut pruned.main);
        for index in before.functions.iter().copied() {
            let function = &mut pruned.functions[index];
            pruner.block(&mut function.body);
            function.parameters.retain(|var| before.read.contains(var));
        }
        if pruner.usage == before {
            *program = pruned;
            return before;
        }
    }
}

struct Pruner {
    usage: Usage,
    signatures: Vec<Vec<Var>>,
}

impl Pruner {
    /// Goes backwards, so that most uses are met before what they need.
    fn block(&mut self, block: &mut Vec<Stmt>) {
        let kept = block
            .drain(..)
            .rev()
            .filter_map(|stmt| self.statement(stmt));
        *block = kept.collect();
        block.reverse();
    }

    fn statement(&mut self, mut stmt: Stmt) -> Option<Stmt> {
        for block in stmt.parts().1 {
            self.block(block);
        }
        let is_dead = |var: &Var| !self.usage.read.contains(var);
        let mut stmt = match stmt {
            Stmt::Let(var, value) | Stmt::Assign(var, value) | Stmt::Push(var, value)
                if is_dead(&var) =>
            {
                Stmt::Do(read_in(value)?)
            }
            Stmt::Empty(var) | Stmt::Declare(var) if is_dead(&var) => return None,
            Stmt::For(.., body)
            | Stmt::Stride(.., body)
            | Stmt::Each(.., body)
            | Stmt::While(_, body)
                if body.is_empty() =>
            {
                return None;
            }
            Stmt::If(_, then, otherwise) if then.is_empty() && otherwise.is_empty() => return None,
            Stmt::If(condition, then, otherwise) if then.is_empty() => {
                Stmt::If(condition.negated(), otherwise, then)
            }
            Stmt::If(outer, then, otherwise) if otherwise.is_empty() => match &then[..] {
                [Stmt::If(inner, body, rest)] if rest.is_empty() => Stmt::If(
                    outer.with(Binary::And, inner.clone()),
                    body.clone(),
                    otherwise,
                ),
                _ => Stmt::If(outer, then, otherwise),
            },
            kept => kept,
        };
        if let Stmt::Assign(var, _) | Stmt::Push(var, _) = stmt {
            self.usage.changed.insert(var);
        }
        if let Stmt::Store(place, _) = &stmt {
            self.usage.changed.extend(place.root());
        }
        for expr in stmt.parts().0 {
            self.expression(expr);
        }
        Some(stmt)
    }

    fn expression(&mut self, expr: &mut Expr) {
        let usage = &mut self.usage;
        match expr {
            Expr::Var(var) => usage.read.extend([*var]),
            Expr::Lend(var) => {
                usage.read.insert(*var);
                usage.changed.insert(*var);
            }
            Expr::Table(index) => usage.tables.extend([*index]),
            Expr::Apply(index, arguments) => {
                usage.functions.insert(*index);
                let mut parameters = self.signatures[*index].iter();
                arguments.retain(|_| {
                    parameters
                        .next()
                        .is_some_and(|var| usage.read.contains(var))
                });
            }
            _ => {}
        }
        for child in expr.children() {
            self.expression(child);
        }
    }
}

/// The one read that `expr` may hold, which must happen even if its number is not needed.
fn read_in(mut expr: Expr) -> Option<Expr> {
    let mut read = None;
    expr.visit(&mut |part| {
        if let Expr::Io(..) = part {
            read = Some(part.clone());
        }
    });
    read
}
