//! The variables that only count or index, which `--short` makes an `int` or a `usize`.

use std::collections::{BTreeMap, BTreeSet};

use super::expression::one_past;
use crate::export::ir::{Expr, Program, Stmt, Type, Var};
use crate::export::tidy::Footprint;

#[derive(Default)]
pub struct Counters {
    /// Each counts things that are read, and only ends loops or gives the lengths of lists.
    pub counts: BTreeSet<Var>,
    /// Each goes up from a natural to a count or a length, and is only an index or is printed.
    pub indices: BTreeSet<Var>,
}

impl Counters {
    pub fn of(program: &Program) -> Self {
        let mut counters = Self::default();
        for body in program.clone().bodies() {
            let mut uses = Uses {
                left: Footprint::of(body).uses,
                ..Uses::default()
            };
            Stmt::rewrite(body, &mut |expr| uses.see_expression(expr, program));
            Stmt::each_block(body, &mut |block| {
                block.iter().for_each(|stmt| uses.see(stmt))
            });
            let whole = Footprint::of(body);
            let is_plain = |var: &Var| {
                uses.left.get(var).is_none_or(|&left| left == 0) && whole.changes_of(*var) == 0
            };
            let counts = uses.counts.intersection(&uses.read);
            counters.counts.extend(counts.copied().filter(is_plain));
            let is_bounded = |end: &Expr| match end {
                Expr::Var(count) => uses.counts.contains(count),
                _ => matches!(end, Expr::Length(_) | Expr::Number(0..=1_000_000_000)),
            };
            let indices = uses
                .loops
                .iter()
                .filter(|(var, end)| is_bounded(end) && is_plain(var) && !uses.ends.contains(var));
            counters.indices.extend(indices.map(|it| it.0));
        }
        counters
    }
}

#[derive(Default)]
struct Uses {
    /// How many of each variable's uses are not known to be harmless.
    left: BTreeMap<Var, usize>,
    read: BTreeSet<Var>,
    counts: BTreeSet<Var>,
    ends: BTreeSet<Var>,
    /// Those that go up from a natural, with their ends.
    loops: Vec<(Var, Expr)>,
}

impl Uses {
    fn allow(&mut self, expr: &Expr) -> Option<Var> {
        let Expr::Var(var) = expr else {
            return None;
        };
        *self.left.get_mut(var)? -= 1;
        Some(*var)
    }

    fn see_expression(&mut self, expr: &Expr, program: &Program) {
        match expr {
            Expr::Index(_, index) => drop(self.allow(index)),
            Expr::Io("write", pieces) => pieces.iter().for_each(|piece| _ = self.allow(piece)),
            Expr::Io(_, arguments) if arguments.len() == 2 => {
                let count = self.allow(&arguments[0]);
                self.counts
                    .extend(count.filter(|var| program.variables[var.0].ty == Type::I64));
                self.ends.extend(count);
            }
            _ => {}
        }
    }

    fn see(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Let(var, Expr::Io("read_i64", _)) => drop(self.read.insert(*var)),
            Stmt::For(var, from, to, body)
            | Stmt::Stride(var, from, to, Expr::Number(1..=1000), body) => {
                let end = one_past(to).unwrap_or(to);
                let count = self.allow(end);
                self.ends.extend(count);
                if let Expr::Number(0..=2) = from {
                    self.counts.extend(count.filter(|_| always_reads(body)));
                    self.loops.push((*var, end.clone()));
                }
            }
            _ => {}
        }
    }
}

fn always_reads(body: &[Stmt]) -> bool {
    let is_read = |expr: &Expr| matches!(expr, Expr::Io(name, _) if name.starts_with("read"));
    body.iter().any(|stmt| matches!(stmt, Stmt::Let(_, it) | Stmt::Assign(_, it) | Stmt::Do(it) if it.any(&is_read)))
}
