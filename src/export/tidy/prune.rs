//! Removes what no output depends on, so that lowering may be generous and no compiler warns.

use std::collections::BTreeSet;

use crate::export::ir::{Binary, Expr, Program, Stmt, Var};

/// What a program needs.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Usage {
    pub read: BTreeSet<Var>,
    /// Assigned, pushed to or lent.
    pub changed: BTreeSet<Var>,
    pub tables: BTreeSet<usize>,
    pub functions: BTreeSet<usize>,
}

/// For a function of the library, which is its program's only one, and keeps its parameters.
pub fn prune_function(program: &mut Program) -> Usage {
    let usage = Usage {
        read: program.functions[0].parameters.iter().copied().collect(),
        functions: [0].into(),
        ..Usage::default()
    };
    prune_for(program, usage)
}

pub fn prune(program: &mut Program) -> Usage {
    prune_for(program, Usage::default())
}

/// `usage` is what is needed whatever `main` does.
fn prune_for(program: &mut Program, usage: Usage) -> Usage {
    let signatures = program.functions.iter().map(|it| it.parameters.clone());
    let parameters = signatures.clone().flatten();
    let mut pruner = Pruner {
        usage,
        signatures: signatures.collect(),
        fallible: program.fallible.clone(),
        is_unchecked: program.is_unchecked,
        lent: parameters
            .filter(|var| !program.variables[var.0].ty.is_plain())
            .collect(),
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
    fallible: BTreeSet<String>,
    is_unchecked: bool,
    /// The parameters whose changes a caller sees.
    lent: BTreeSet<Var>,
}

impl Pruner {
    /// Goes backwards, so that most uses are met before what they need.
    fn block(&mut self, block: &mut Vec<Stmt>) {
        let mut pending = std::mem::take(block);
        while let Some(mut stmt) = pending.pop() {
            if matches!(&stmt, Stmt::If(Expr::Bool(false), _, otherwise) if otherwise.is_empty()) {
                continue;
            }
            for inner in stmt.parts().1 {
                self.block(inner);
            }
            match self.is_idle(&stmt) {
                true => pending.extend(stmt.parts().0.into_iter().flat_map(|it| self.effects(it))),
                false => block.push(self.kept(stmt)),
            }
        }
        block.reverse();
    }

    /// Whether no output depends on it.
    fn is_idle(&self, stmt: &Stmt) -> bool {
        let is_dead = |var| !self.usage.read.contains(&var);
        match stmt {
            Stmt::Let(_, Expr::Io(..)) => false,
            Stmt::Let(var, _) | Stmt::Empty(var) | Stmt::Declare(var) => is_dead(*var),
            Stmt::For(.., body) | Stmt::Stride(.., body) => body.is_empty(),
            Stmt::Each(.., body) | Stmt::While(_, body) => body.is_empty(),
            Stmt::If(_, then, otherwise) => then.is_empty() && otherwise.is_empty(),
            Stmt::Store(..) => false,
            _ => stmt
                .changed()
                .is_some_and(|var| is_dead(var) && !self.lent.contains(&var)),
        }
    }

    /// What must run though the value of `expr` is not needed: its reads, and what may fail.
    fn effects(&self, expr: &mut Expr) -> Vec<Stmt> {
        let branch = |condition: Expr, then: Vec<Stmt>, otherwise: Vec<Stmt>| match then.is_empty()
            && otherwise.is_empty()
        {
            true => self.effects(&mut { condition }),
            false => vec![Stmt::If(condition, then, otherwise)],
        };
        match expr {
            Expr::Io(..) => vec![Stmt::Do(expr.clone())],
            Expr::Apply(..) if !self.is_unchecked => vec![Stmt::Do(expr.clone())],
            Expr::Call(name, _) if self.fallible.contains(name) => vec![Stmt::Do(expr.clone())],
            Expr::Select(test, a, b) => branch(*test.clone(), self.effects(a), self.effects(b)),
            Expr::Binary(Binary::And, a, b) => branch(*a.clone(), self.effects(b), Vec::new()),
            Expr::Binary(Binary::Or, a, b) => branch(*a.clone(), Vec::new(), self.effects(b)),
            _ => Vec::from_iter(expr.children().into_iter().flat_map(|it| self.effects(it))),
        }
    }

    fn kept(&mut self, mut stmt: Stmt) -> Stmt {
        self.usage.changed.extend(stmt.changed());
        self.usage.read.extend(stmt.changed());
        for expr in stmt.parts().0 {
            self.expression(expr);
        }
        match stmt {
            Stmt::If(condition, then, otherwise) if then.is_empty() => {
                Stmt::If(condition.negated(), otherwise, then)
            }
            Stmt::If(outer, then, otherwise) if otherwise.is_empty() => match &then[..] {
                [Stmt::If(inner, body, rest)] if rest.is_empty() => {
                    Stmt::If(outer.and(inner.clone()), body.clone(), otherwise)
                }
                _ => Stmt::If(outer, then, otherwise),
            },
            kept => kept,
        }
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
