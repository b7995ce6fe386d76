//! Gives a parsed tree its names and types.

mod call;
mod expression;
mod relation;
mod rule;

use super::syntax::{Node, Parser};
use super::tree::{Expr, Formula, Parameter, Rule, Signature};
use super::{Scope, Slot, Source, Type};
use crate::base::Result;

/// How many nodes a checked tree may have. Spelling out `a < b < c` repeats `b`, so a short text
/// can ask for very many.
pub const MAX_NODES: usize = 200_000;

/// Reads one expression over `scope`, which gains a hidden slot for each variable of a loop.
pub fn expression(parser: &mut Parser, scope: &mut Scope) -> Result<Expr> {
    let node = parser.complete_expression()?;
    parsed_expression(parser.source(), &node, scope)
}

pub fn parsed_expression(source: &Source, node: &Node, scope: &mut Scope) -> Result<Expr> {
    Checker::new(source, scope, &Scope::default()).any(node, &Type::Int)
}

/// `parsed_expression`, where `g(..)` takes so many numbers and `Env::answer_calls` says what it is.
pub fn expression_with_g(
    source: &Source,
    node: &Node,
    scope: &mut Scope,
    coordinates: usize,
) -> Result<Expr> {
    let outer = Scope::default();
    let mut checker = Checker::new(source, scope, &outer);
    checker.g_takes = Some(coordinates);
    checker.any(node, &Type::Int)
}

/// Reads one rule. The variables of `outer` that it uses become its parameters.
pub fn rule(parser: &mut Parser, outer: &Scope) -> Result<Rule> {
    let node = parser.rule()?;
    let names: Vec<&str> = node.coordinates.iter().map(|name| name.text).collect();
    let mut scope = Scope::default();
    let mut checker = Checker::new(parser.source(), &mut scope, outer);
    checker.declare_coordinates(&names);
    let moves = checker.moves(&node.moves)?;
    let signature = checker.signature(node.text);
    Ok(Rule { signature, moves })
}

/// Reads one formula: a number for each position, in which `g(..)` is the formula itself. It may
/// start with `state x,y:` to give its own names in place of `coordinates`.
pub fn formula(parser: &mut Parser, coordinates: &[&str], outer: &Scope) -> Result<Formula> {
    let start = parser.at();
    let names = match parser.state()? {
        Some(names) => names.iter().map(|name| name.text).collect(),
        None => coordinates.to_vec(),
    };
    let node = parser.complete_expression()?;
    let mut scope = Scope::default();
    let mut checker = Checker::new(parser.source(), &mut scope, outer);
    checker.declare_coordinates(&names);
    checker.g_takes = Some(names.len());
    let body = checker.int(&node)?;
    let signature = checker.signature(parser.text_since(start));
    Ok(Formula { signature, body })
}

struct Checker<'c> {
    source: &'c Source,
    scope: &'c mut Scope,
    outer: &'c Scope,
    coordinates: Vec<Slot>,
    parameters: Vec<Parameter>,
    /// How many numbers `g(..)` takes, where it may stand.
    g_takes: Option<usize>,
    nodes: usize,
}

impl<'c> Checker<'c> {
    fn new(source: &'c Source, scope: &'c mut Scope, outer: &'c Scope) -> Self {
        Self {
            source,
            scope,
            outer,
            coordinates: Vec::new(),
            parameters: Vec::new(),
            g_takes: None,
            nodes: 0,
        }
    }

    fn declare_coordinates(&mut self, names: &[&str]) {
        let slots = names.iter().map(|name| self.scope.declare(name, Type::Int));
        self.coordinates = slots.collect();
    }

    fn signature(self, text: &str) -> Signature {
        Signature {
            source: self.source.clone(),
            text: text.into(),
            scope: std::mem::take(self.scope),
            coordinates: self.coordinates,
            parameters: self.parameters,
        }
    }

    /// Whether a variable of this name has been declared, here or outside.
    fn knows(&self, name: &str) -> bool {
        self.scope.find(name).or(self.outer.find(name)).is_some()
    }

    /// The variable that `name` stands for. A new parameter with no declared type gets `hint`.
    fn variable(&mut self, name: &str, hint: &Type, at: usize) -> Option<Slot> {
        let mut parameters = self.parameters.iter().map(|parameter| parameter.slot);
        let known = self.scope.find(name);
        if let Some(slot) = known.or_else(|| parameters.find(|&p| self.scope.name(p) == name)) {
            return Some(slot);
        }
        let outer = self.outer.find(name);
        let ty = match outer {
            Some(slot) => self.outer.ty(slot),
            None if self.outer.is_open() && name.starts_with(char::is_uppercase) => hint,
            None => return None,
        };
        let slot = self.scope.declare_hidden(name, ty.clone());
        self.parameters.push(Parameter { slot, outer, at });
        Some(slot)
    }
}
