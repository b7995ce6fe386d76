//! Names and calls.

use super::Checker;
use crate::base::text::{quoted, suggestion};
use crate::base::{Error, Result};
use crate::lang::function::{Arity, BUILTINS, Builtin, Shape};
use crate::lang::syntax::Node;
use crate::lang::tree::{Expr, Kind, Unary};
use crate::lang::{Function, Type};

impl Checker<'_> {
    pub(super) fn name(&mut self, name: &str, hint: &Type, at: usize) -> Result<Expr> {
        if let Some(truth) = ["False", "True"].iter().position(|word| *word == name) {
            let opposite = Expr::number(i64::from(truth == 0), at);
            return Ok(Expr::unary(Unary::Not, opposite, at));
        }
        if let Some(slot) = self.variable(name, hint, at) {
            let (kind, ty) = (Kind::Variable(slot), self.scope.ty(slot).clone());
            return Ok(Expr { kind, ty, at });
        }
        if Builtin::named(name).next().is_some() {
            return self.call(name, &[], hint, at);
        }
        Err(self.unknown_name(name, at))
    }

    fn unknown_name(&self, name: &str, at: usize) -> Error {
        let variables = self.scope.visible_names().chain(self.outer.visible_names());
        let names = variables.chain(BUILTINS.iter().map(|row| row.name));
        // Any single letter is one slip from any other.
        let mut advice = suggestion(name, names.filter(|_| name.len() > 1));
        if advice.is_empty() && self.outer.is_open() {
            let coordinates = self.coordinates.iter().map(|&slot| self.scope.name(slot));
            advice = format!(
                "; the position is {}, \"for\" brings in other names, and parameters are capitals",
                Vec::from_iter(coordinates).join(",")
            );
        }
        let message = format!("unknown name {}{advice}", quoted(name));
        self.source.error(at, message)
    }

    pub(super) fn call(
        &mut self,
        name: &str,
        nodes: &[Node],
        hint: &Type,
        at: usize,
    ) -> Result<Expr> {
        if name == "g"
            && let Some(wanted) = self.g_takes
        {
            if nodes.len() != wanted {
                let message = format!("g takes {}", count(wanted));
                return Err(self.source.error(at, message));
            }
            return Ok(Expr::int(Kind::Recur(self.ints(nodes)?), at));
        }
        let Some(row) = Builtin::named(name).find(|row| row.accepts(nodes.len())) else {
            return Err(self.source.error(at, misuse(name)));
        };
        let mut arguments = Vec::new();
        for (index, node) in nodes.iter().enumerate() {
            arguments.push(match row.takes[index.min(row.takes.len() - 1)] {
                Shape::Number => self.int(node)?,
                Shape::Numbers => self.typed(node, &Type::numbers())?,
                Shape::AnyList => {
                    self.list(node, hint.item().cloned().unwrap_or(Type::Int))?
                        .0
                }
            });
        }
        let is_short = arguments.len() < row.takes.len();
        match row.arity {
            Arity::Folding => return Ok(fold(row.function, arguments, at)),
            Arity::LastDefaultsTo(value) if is_short => arguments.push(Expr::number(value, at)),
            Arity::Set(_) if is_short => arguments.push(self.largest_coordinate(name, at)?),
            _ => {}
        }
        let ty = match row.gives {
            Shape::Number => Type::Int,
            Shape::Numbers => Type::numbers(),
            Shape::AnyList => arguments[0].ty.clone(),
        };
        let kind = Kind::Call(row.function, arguments);
        Ok(Expr { kind, ty, at })
    }

    fn largest_coordinate(&self, set: &str, at: usize) -> Result<Expr> {
        if self.coordinates.is_empty() {
            let message = format!("there is no pile here to cut {set} off at");
            let error = self.source.error(at, message);
            return Err(error.with_hint("give the largest member wanted as a last argument"));
        }
        let variable = |&slot| Expr::int(Kind::Variable(slot), at);
        let coordinates = self.coordinates.iter().map(variable).collect();
        Ok(fold(Function::Max, coordinates, at))
    }
}

fn fold(function: Function, mut arguments: Vec<Expr>, at: usize) -> Expr {
    let first = arguments.remove(0);
    let apply = |left, right| Expr::int(Kind::Call(function, vec![left, right]), at);
    arguments.into_iter().fold(first, apply)
}

fn count(arguments: usize) -> String {
    match arguments {
        1 => "1 argument".into(),
        _ => format!("{arguments} arguments"),
    }
}

/// Why no function of this name fits a call.
fn misuse(name: &str) -> String {
    match (name, Builtin::named(name).next()) {
        ("g", _) => "g(..) stands only in a formula, where it is the formula itself".into(),
        ("copies", _) => "copies(count, pile) stands only as an option or a part of one".into(),
        ("range", _) => "a range is written a..b, and includes both ends".into(),
        (_, Some(row)) => {
            let listed = row.takes.len();
            match row.arity {
                Arity::Exact => format!("{name} takes {}", count(listed)),
                Arity::Folding => format!("{name} takes at least {}", count(listed)),
                _ => format!("{name} takes {} or {}", listed - 1, count(listed)),
            }
        }
        (_, None) => {
            let advice = suggestion(name, BUILTINS.iter().map(|row| row.name));
            format!("unknown function {}{advice}", quoted(name))
        }
    }
}
