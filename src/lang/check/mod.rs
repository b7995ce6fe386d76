//! Gives a parsed tree its names and types.

mod call;
mod expression;
mod players;
mod relation;
mod rule;

use super::syntax::{CoordinateNode, Node, Parser};
use super::tree::{Expr, Formula, Parameter, Part, Payoff, Players, Rule, Signature};
use super::{Layout, Scope, Slot, Source, Type};
use crate::base::Result;

/// How many nodes a checked tree may have. Spelling out `a < b < c` repeats `b`, so a short text
/// can ask for very many.
pub const MAX_NODES: usize = 200_000;

/// What `g(..)` and `result(..)` ask about.
#[derive(Clone)]
pub struct Asked {
    pub layout: Layout,
    /// `None` in a formula, which has only `g`.
    pub payoff: Option<Payoff>,
}

/// Reads one expression over `scope`, which gains a hidden slot for each variable of a loop.
pub fn expression(parser: &mut Parser, scope: &mut Scope) -> Result<Expr> {
    let node = parser.complete_expression()?;
    Checker::new(parser.source(), scope, &Scope::default()).any(&node, &Type::Int)
}

/// Checks the expressions of a problem file, in which `Env::answer_calls` answers what is asked.
pub struct InProblem<'a> {
    pub source: &'a Source,
    pub scope: &'a mut Scope,
    pub asked: Asked,
}

impl InProblem<'_> {
    pub fn expression(self, node: &Node) -> Result<Expr> {
        self.check(|checker| checker.any(node, &Type::Int))
    }

    /// A verdict or a score, for the player who starts.
    pub fn result(self, node: &Node) -> Result<Expr> {
        self.check(|checker| {
            checker.players = Some(Players::Alike);
            checker.result(node)
        })
    }

    /// A position, or a list of independent ones.
    pub fn parts(self, node: &Node, layout: &Layout) -> Result<Vec<Part>> {
        self.check(|checker| {
            checker.layout = layout.clone();
            checker.parts(node)
        })
    }

    fn check<T>(self, check: impl FnOnce(&mut Checker) -> Result<T>) -> Result<T> {
        let outer = Scope::default();
        let mut checker = Checker::new(self.source, self.scope, &outer);
        checker.asked = Some(self.asked);
        check(&mut checker)
    }
}

/// Reads one rule. The variables of `outer` that it uses become its parameters.
pub fn rule(parser: &mut Parser, outer: &Scope) -> Result<Rule> {
    let node = parser.rule()?;
    let mut scope = Scope::default();
    let mut checker = Checker::new(parser.source(), &mut scope, outer);
    checker.declare_coordinates(&node.coordinates);
    checker.players = Some(Players::Alike);
    checker.rule(&node)
}

/// Reads one formula: a number for each position, in which `g(..)` is the formula itself. It may
/// start with `state x,y:` to give its own names in place of `coordinates`.
pub fn formula(parser: &mut Parser, coordinates: &[&str], outer: &Scope) -> Result<Formula> {
    let layout = Layout::numbers(coordinates.len());
    formula_on(parser, coordinates, &layout, outer)
}

/// `formula`, where some of `coordinates` may be lists.
pub fn formula_on(
    parser: &mut Parser,
    coordinates: &[&str],
    layout: &Layout,
    outer: &Scope,
) -> Result<Formula> {
    let start = parser.at();
    let usual = coordinates
        .iter()
        .zip(&layout.0)
        .map(|(&name, &kind)| CoordinateNode { name, kind });
    let coordinates = parser.state()?.unwrap_or_else(|| usual.collect());
    let node = parser.complete_expression()?;
    let mut scope = Scope::default();
    let mut checker = Checker::new(parser.source(), &mut scope, outer);
    checker.declare_coordinates(&coordinates);
    checker.asked = Some(Asked {
        layout: checker.layout.clone(),
        payoff: None,
    });
    let body = checker.int(&node)?;
    let signature = checker.signature(parser.text_since(start));
    Ok(Formula { signature, body })
}

struct Checker<'c> {
    source: &'c Source,
    scope: &'c mut Scope,
    outer: &'c Scope,
    coordinates: Vec<Slot>,
    layout: Layout,
    parameters: Vec<Parameter>,
    asked: Option<Asked>,
    /// Known where `turn`, `win` and `lose` have a meaning.
    players: Option<Players>,
    /// Whether something has been seen that treats the two players differently.
    tells_players_apart: bool,
    is_in_result: bool,
    nodes: usize,
}

impl<'c> Checker<'c> {
    fn new(source: &'c Source, scope: &'c mut Scope, outer: &'c Scope) -> Self {
        Self {
            source,
            scope,
            outer,
            coordinates: Vec::new(),
            layout: Layout::default(),
            parameters: Vec::new(),
            asked: None,
            players: None,
            tells_players_apart: false,
            is_in_result: false,
            nodes: 0,
        }
    }

    fn declare_coordinates(&mut self, nodes: &[CoordinateNode]) {
        let slots = nodes
            .iter()
            .map(|it| self.scope.declare(it.name, it.kind.ty()));
        self.coordinates = slots.collect();
        self.layout = Layout(nodes.iter().map(|it| it.kind).collect());
    }

    fn signature(self, text: &str) -> Signature {
        Signature {
            source: self.source.clone(),
            text: text.into(),
            scope: std::mem::take(self.scope),
            coordinates: self.coordinates,
            layout: self.layout,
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
            None if self.outer.welcomes(name) => hint,
            None => return None,
        };
        let slot = self.scope.declare_hidden(name, ty.clone());
        self.parameters.push(Parameter { slot, outer, at });
        Some(slot)
    }
}
