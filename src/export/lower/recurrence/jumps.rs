//! A formula that needs no memory: it is plain, or makes one call at most, or is a loop.

use super::super::{Expr, Function, Lowering, Span, Stmt, Type, Value, Var};
use super::{Definition, Gives, Recall, Recurrence, Survey, Way};
use crate::base::Result;
use crate::lang::tree::{self, Kind};

/// How the calls of `g` are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    Plain,
    /// Each is the whole result, and so just moves a loop on.
    Jumps,
}

pub fn is_recursive(expr: &tree::Expr) -> bool {
    expr.any(&|part| matches!(part.kind, Kind::Recur(_)))
}

/// Whether the result of each call of `g` is the whole result.
pub fn only_jumps(expr: &tree::Expr) -> bool {
    match &expr.kind {
        Kind::If(condition, a, b) => !is_recursive(condition) && only_jumps(a) && only_jumps(b),
        Kind::Recur(arguments) => !arguments.iter().any(is_recursive),
        _ => !is_recursive(expr),
    }
}

/// The most calls of `g` that one evaluation makes, where 2 stands for any more than 1.
pub fn most_calls(expr: &tree::Expr) -> usize {
    match &expr.kind {
        Kind::If(condition, a, b) => most_calls(condition) + most_calls(a).max(most_calls(b)),
        Kind::Comprehension(..) => 2 * usize::from(is_recursive(expr)),
        kind => {
            let inside: usize = expr.children().into_iter().map(most_calls).sum();
            usize::from(matches!(kind, Kind::Recur(_))) + inside
        }
    }
}

/// A loop's position, and where it keeps the next one.
#[derive(Default)]
struct Jumping {
    own: Vec<Value>,
    next: Vec<Var>,
}

impl<'a> Lowering<'a> {
    pub fn without_memory(
        &mut self,
        asked: &Recurrence,
        definition: &Definition<'a, '_>,
        survey: &Survey,
        body: &tree::Expr,
        calls: Calls,
    ) -> Result<Function> {
        let (gives, names) = (definition.gives, definition.signature.coordinate_names());
        let prefix = if calls == Calls::Jumps { "start_" } else { "" };
        let chain = survey.depth.filter(|_| survey.recurs()).unwrap_or(0) as f64 + 1.0;
        self.work.runs = match calls {
            Calls::Plain => asked.asked_at_most() * chain,
            Calls::Jumps => f64::INFINITY,
        };
        self.function_of_position(asked, definition, prefix, |this, memory, start| {
            let way = Way::Call(asked.function, asked.arguments(memory, this));
            this.frame.recall = Some(Recall { gives, way });
            this.work.stand_in_loop(asked.asked());
            if calls == Calls::Plain {
                this.stand_within(definition, survey, &start);
                this.note_multisets(definition.signature);
                return this.give(body, gives, &Jumping::default());
            }
            let next = names
                .iter()
                .zip(start)
                .map(|(name, start)| this.define(&format!("next_{name}"), Type::I64, start.code));
            let next = Vec::from_iter(next);
            let (code, ()) = this.block(|this| {
                let own = names.iter().zip(&next).map(|(name, &next)| {
                    let own = this.define(name, Type::I64, Expr::Var(next));
                    Value::int(Expr::Var(own), Span::NATURAL)
                });
                let own = Vec::from_iter(own);
                this.stand_within(definition, survey, &own);
                this.give(body, gives, &Jumping { own, next })
            })?;
            this.emit(Stmt::While(Expr::Bool(true), code));
            Ok(())
        })
    }

    /// Returns `expr`, with a branch for each of its cases.
    fn give(&mut self, expr: &tree::Expr, gives: Gives, jumping: &Jumping) -> Result<()> {
        let stmt = match &expr.kind {
            Kind::Recur(arguments) if !jumping.next.is_empty() => {
                for ((argument, &next), own) in
                    arguments.iter().zip(&jumping.next).zip(&jumping.own)
                {
                    let number = self.int(argument)?;
                    if number != own.code {
                        let number = self.natural(number);
                        self.emit(Stmt::Assign(next, number));
                    }
                }
                return Ok(());
            }
            Kind::If(condition, a, b) => {
                let condition = self.test(condition)?;
                if let Expr::Bool(holds) = condition {
                    return self.give(if holds { a } else { b }, gives, jumping);
                }
                // Either case may be the usual one, so neither counts as filtered.
                let mut case = |holds: Expr, expr| {
                    self.block(|this| {
                        this.facts.assume(&holds);
                        this.give(expr, gives, jumping)
                    })
                };
                let then = case(condition.clone(), a)?.0;
                Stmt::If(condition.clone(), then, case(condition.negated(), b)?.0)
            }
            _ => Stmt::Return(self.formula_value(expr, gives)?),
        };
        self.emit(stmt);
        Ok(())
    }

    pub fn formula_value(&mut self, expr: &tree::Expr, gives: Gives) -> Result<Expr> {
        match gives {
            Gives::Truth => self.test(expr),
            Gives::Number(Span { low: ..0, .. }) => self.int(expr),
            Gives::Number(_) => self.int(expr).map(|it| self.natural(it)),
        }
    }
}
