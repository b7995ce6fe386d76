//! What some statements read and change, which says whether they may trade places with others.

use std::collections::{BTreeMap, BTreeSet};

use crate::export::ir::{Expr, Stmt, Var};

#[derive(Default)]
pub struct Footprint {
    /// How often each variable stands in an expression.
    pub uses: BTreeMap<Var, usize>,
    pub declared: BTreeSet<Var>,
    /// How often each is changed or lent.
    pub changes: BTreeMap<Var, usize>,
    pub has_io: bool,
    /// Whether a `break`, `continue` or `return` leaves these statements.
    pub jumps: bool,
}

impl Footprint {
    pub fn of(block: &[Stmt]) -> Self {
        let mut footprint = Self::default();
        footprint.add(&mut block.to_vec(), false);
        footprint
    }

    pub fn of_expr(expr: &Expr) -> Self {
        Self::of(&[Stmt::Do(expr.clone())])
    }

    fn add(&mut self, block: &mut [Stmt], is_in_loop: bool) {
        for stmt in block {
            match (stmt.changed(), stmt.target()) {
                (Some(var), _) => *self.changes.entry(var).or_default() += 1,
                (None, declared) => self.declared.extend(declared.copied()),
            }
            self.jumps |= matches!(stmt, Stmt::Return(_))
                || !is_in_loop && matches!(stmt, Stmt::Break | Stmt::Continue);
            let is_in_loop = is_in_loop || !matches!(stmt, Stmt::If(..));
            let (exprs, blocks) = stmt.parts();
            for expr in exprs {
                expr.visit(&mut |part| self.see(part));
            }
            for inner in blocks {
                self.add(inner, is_in_loop);
            }
        }
    }

    fn see(&mut self, expr: &Expr) {
        if let Expr::Var(var) | Expr::Lend(var) = expr {
            *self.uses.entry(*var).or_default() += 1;
        }
        if let Expr::Lend(var) = expr {
            *self.changes.entry(*var).or_default() += 1;
        }
        self.has_io |= matches!(expr, Expr::Io(..));
    }

    pub fn uses_of(&self, var: Var) -> usize {
        self.uses.get(&var).copied().unwrap_or(0)
    }

    pub fn changes_of(&self, var: Var) -> usize {
        self.changes.get(&var).copied().unwrap_or(0)
    }

    pub fn mentions(&self, var: Var) -> bool {
        self.uses_of(var) + self.changes_of(var) > 0
    }

    /// Whether the two do the same in either order.
    pub fn commutes_with(&self, other: &Self) -> bool {
        let disturbs = |a: &Self, b: &Self| {
            a.jumps
                || a.changes
                    .keys()
                    .chain(&a.declared)
                    .any(|&var| b.mentions(var))
        };
        !(disturbs(self, other) || disturbs(other, self) || self.has_io && other.has_io)
    }
}
