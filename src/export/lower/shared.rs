//! A term that the simplifier has marked as shared, written once and outside the loops that it
//! ignores. If it might fail or not be needed, it is still worked out only where it is first used.

use std::collections::BTreeMap;

use super::work::Pass;
use super::{Expr, Frame, Lowering, Stmt, Type, Value};
use crate::base::Result;
use crate::lang::{Slot, tree};

/// What stood just before a block that is being written.
#[derive(Clone)]
pub struct Outside {
    pub code: Vec<Stmt>,
    /// `None` for a block that is neither a loop's nor a filter's.
    pub pass: Option<Pass>,
    pub values: BTreeMap<Slot, Value>,
    /// The marks of what was known, and of the loops and filters around.
    pub facts: usize,
    pub depth: usize,
}

/// A shared term that has a variable.
#[derive(Clone)]
pub struct Kept {
    slot: Slot,
    inputs: Vec<Expr>,
    pub value: Value,
    /// How many blocks are open where it is defined.
    pub level: usize,
}

impl Outside {
    fn is_loop(&self) -> bool {
        matches!(self.pass, Some(Pass::Loop(_) | Pass::Reading(_)))
    }
}

/// What the variables that `term` reads hold, if they are all set.
fn inputs_in(values: &BTreeMap<Slot, Value>, term: &tree::Expr) -> Option<Vec<Expr>> {
    let code = |slot| Some(values.get(&slot)?.code.clone());
    term.inputs().into_iter().map(code).collect()
}

/// Whether it takes longer than to ask if it is known.
fn is_costly(part: &Expr) -> bool {
    match part {
        Expr::Call(name, _) => !name.starts_with("checked_") && name != "min" && name != "max",
        _ => matches!(part, Expr::Apply(..)),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn shared(&mut self, slot: Slot, term: &tree::Expr) -> Result<Value> {
        let inputs = inputs_in(&self.frame.values, term).expect("a variable is set before its use");
        let is_it = |kept: &&Kept| kept.slot == slot && kept.inputs == inputs;
        if let Some(kept) = self.frame.kept.iter().find(is_it) {
            return Ok(self.recalling(kept.value.clone()));
        }
        let outside = &self.frame.outside;
        let ignores =
            |it: &Outside| it.is_loop() && inputs_in(&it.values, term).as_ref() == Some(&inputs);
        let level = outside.iter().position(ignores).unwrap_or(outside.len());
        let always_runs = outside[level..].iter().all(Outside::is_loop);
        let value = match self.ahead_of_loop(level, slot, term, always_runs)? {
            Some(value) => value,
            None => return self.at_first_use(level, slot, term),
        };
        self.frame.kept.push(Kept {
            slot,
            inputs,
            value: value.clone(),
            level,
        });
        Ok(self.recalling(value))
    }

    fn recalling(&mut self, value: Value) -> Value {
        if value.ty == Type::I64 {
            self.facts.bound(&value.code, value.span);
        }
        value
    }

    /// Gives `term` a variable with its own name.
    fn defined(&mut self, slot: Slot, term: &tree::Expr) -> Result<Value> {
        let (name, variables) = (self.frame.scope.name(slot), self.program.variables.len());
        let value = self.value(term)?;
        Ok(match value.code {
            Expr::Var(var) if var.0 >= variables => {
                self.call_new(&value, variables, name);
                value
            }
            Expr::Cast(truth, _) if term.is_condition() => {
                let truth = Expr::Var(self.define(name, Type::Bool, *truth));
                Value::int(self.counted(truth), value.span)
            }
            _ if value.ty.is_list() || value.code.constant().is_some() => value,
            _ => self.named(name, value),
        })
    }

    /// `None`, with the term defined all the same, if it might fail.
    fn defined_safely(&mut self, slot: Slot, term: &tree::Expr) -> Result<Option<Value>> {
        let (hazards, fallible) = (self.hazards, std::mem::take(&mut self.program.fallible));
        let value = self.defined(slot, term)?;
        let is_safe = self.hazards == hazards && self.program.fallible.is_empty();
        self.program.fallible.extend(fallible);
        Ok(is_safe.then_some(value))
    }

    /// Defines here, in `main`, the shared terms of a rule or formula that read only its parameters.
    pub(super) fn shared_by_positions<'e>(
        &mut self,
        signature: &'a tree::Signature,
        exprs: impl Iterator<Item = &'e tree::Expr>,
    ) -> Result<Vec<Kept>> {
        let given =
            |it: &tree::Parameter| Some((it.slot, self.frame.values.get(&it.outer?)?.clone()));
        let given = BTreeMap::from_iter(signature.parameters.iter().filter_map(given));
        let inner = Frame::new(
            &signature.scope,
            &signature.source,
            given.clone(),
            self.frame.sieve,
        );
        let outer = std::mem::replace(&mut self.frame, inner);
        for expr in exprs.flat_map(tree::Expr::descendants) {
            if let &tree::Kind::Shared(slot, ref term) = &expr.kind
                && let Some(inputs) = inputs_in(&given, term)
                && self.frame.kept.iter().all(|kept| kept.slot != slot)
                && let mut ahead = self.clone()
                && let Some(value) = ahead.defined_safely(slot, term)?
            {
                *self = ahead;
                self.frame.kept.push(Kept {
                    slot,
                    inputs,
                    value,
                    level: 0,
                });
            }
        }
        Ok(std::mem::replace(&mut self.frame, outer).kept)
    }

    /// Defines it where `level` blocks are open, unless it could then do harm.
    fn ahead_of_loop(
        &mut self,
        level: usize,
        slot: Slot,
        term: &tree::Expr,
        always_runs: bool,
    ) -> Result<Option<Value>> {
        if level == self.frame.outside.len() {
            return self.defined(slot, term).map(Some);
        }
        if !always_runs {
            return Ok(None);
        }
        let mut ahead = self.clone();
        let mut inside = ahead.frame.outside.split_off(level);
        ahead.code = std::mem::take(&mut inside[0].code);
        ahead.facts.leave(inside[0].facts);
        ahead.frame.kept.retain(|kept| kept.level <= level);
        let Some(value) = ahead.at_depth(inside[0].depth, |it| it.defined_safely(slot, term))?
        else {
            return Ok(None);
        };
        inside[0].code = std::mem::replace(&mut ahead.code, std::mem::take(&mut self.code));
        ahead.frame.outside.extend(inside);
        ahead.frame.kept = std::mem::take(&mut self.frame.kept);
        ahead.facts = std::mem::take(&mut self.facts);
        *self = ahead;
        Ok(Some(value))
    }

    /// Declares it where `level` blocks are open, and works it out here the first time.
    fn at_first_use(&mut self, level: usize, slot: Slot, term: &tree::Expr) -> Result<Value> {
        let (name, depth) = (self.frame.scope.name(slot), self.frame.outside[level].depth);
        let (mut code, mut value) = self.at_depth(depth, |this| this.block(|it| it.value(term)))?;
        if code.is_empty() && !value.code.any(&is_costly) {
            return Ok(self.recalling(value));
        }
        let is_known = self.variable(&format!("has_{name}"), Type::Bool);
        let var = self.variable(name, value.ty.clone());
        let declaration = match &value.ty {
            Type::List(_) => Stmt::Empty(var),
            Type::Tuple(_, width) => {
                Stmt::Let(var, Expr::Tuple(vec![Expr::Number(0); *width], Type::I64))
            }
            _ => Stmt::Let(var, Expr::Number(0)),
        };
        let before = &mut self.frame.outside[level].code;
        before.extend([Stmt::Let(is_known, Expr::Bool(false)), declaration]);
        code.extend([
            Stmt::Assign(var, value.owned()),
            Stmt::Assign(is_known, Expr::Bool(true)),
        ]);
        self.emit(Stmt::when(Expr::Var(is_known).negated(), code));
        value.code = Expr::Var(var);
        Ok(self.recalling(value))
    }
}
