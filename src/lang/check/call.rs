//! Names and calls.

use super::Checker;
use crate::base::text::{quoted, suggestion};
use crate::base::{Error, Outcome, Result};
use crate::lang::function::{Arity, Builtin, Shape};
use crate::lang::syntax::{Form, Node};
use crate::lang::tree::{Expr, Kind, Payoff, Unary};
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
        if let Some(meant) = self.word_on_players(name, at) {
            return Ok(meant);
        }
        if Builtin::named(name).any(|row| matches!(row.arity, Arity::Set(_))) {
            return self.call(name, &[], hint, at);
        }
        Err(self.unknown_name(name, at))
    }

    fn unknown_name(&self, name: &str, at: usize) -> Error {
        let variables = self.scope.visible_names().chain(self.outer.visible_names());
        let verdicts = ["win", "lose", "first", "second", "draw"].into_iter();
        let variables = verdicts.filter(|_| self.is_in_result).chain(variables);
        let names = variables.chain(Builtin::all().map(|row| row.name));
        // Any single letter is one slip from any other.
        let mut advice = suggestion(name, names.filter(|_| name.len() > 1));
        if let Some(meaning) = meaning_elsewhere(name) {
            advice = format!("; {meaning}");
        } else if advice.is_empty() && self.outer.is_open() {
            let coordinates = self.coordinates.iter().map(|&slot| self.scope.name(slot));
            advice = format!(
                "; the position is {} (a rule that starts \"state x,y:\" has others), \"for\" brings in other names, and parameters are capitals or given by --with",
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
        if let Some(question) = self.question(name, nodes, at)? {
            return Ok(question);
        }
        let Some(row) = Builtin::named(name).find(|row| row.accepts(nodes.len())) else {
            return Err(self.source.error(at, misuse(name)));
        };
        let mut arguments = Vec::<Expr>::new();
        for (index, node) in nodes.iter().enumerate() {
            arguments.push(match row.takes[index.min(row.takes.len() - 1)] {
                Shape::Number | Shape::Condition => self.int(node)?,
                Shape::Edges => self.typed(node, &Type::list_of(Type::Tuple(2)))?,
                Shape::Words => self.words(node)?,
                Shape::Item => self.typed(node, arguments[0].ty.item().unwrap_or(&Type::Int))?,
                Shape::Numbers => self.typed(node, &Type::numbers())?,
                Shape::AnyList | Shape::Lists => {
                    let like_result = hint.item().filter(|_| row.gives == Shape::AnyList);
                    self.list(node, like_result.cloned().unwrap_or(Type::Int))?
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
            Shape::Number | Shape::Condition => Type::Int,
            Shape::Numbers | Shape::Words => Type::numbers(),
            Shape::Edges => Type::list_of(Type::Tuple(2)),
            Shape::Item => arguments[0].ty.item().cloned().unwrap_or(Type::Int),
            Shape::Lists => Type::list_of(arguments[0].ty.clone()),
            Shape::AnyList => arguments[0].ty.clone(),
        };
        let kind = Kind::Call(row.function, arguments);
        Ok(Expr { kind, ty, at })
    }

    fn words(&mut self, node: &Node) -> Result<Expr> {
        match self.list(node, Type::Int)? {
            (words, item) if item == Type::Int || item == Type::numbers() => Ok(words),
            (other, _) => Err(self.mismatch("a word or a list of words", &other)),
        }
    }

    /// `g(..)` or `result(..)`, where it has a meaning.
    fn question(&mut self, name: &str, nodes: &[Node], at: usize) -> Result<Option<Expr>> {
        let (layout, payoff) = match (name, self.asked.clone()) {
            ("g", Some(asked)) => (asked.layout, None),
            ("result", Some(asked)) if asked.payoff.is_some() => (asked.layout, asked.payoff),
            _ => return Ok(None),
        };
        let arguments = match nodes {
            _ if nodes.len() == layout.0.len() => self.each_coordinate(nodes, &layout)?,
            [
                Node {
                    form: Form::Tuple(nodes),
                    ..
                },
            ] if nodes.len() == layout.0.len() => self.each_coordinate(nodes, &layout)?,
            _ => {
                let message = format!("{name} takes {}", count(layout.0.len()));
                return Err(self.source.error(at, message));
            }
        };
        Ok(Some(match payoff {
            None => Expr::int(Kind::Recur(arguments), at),
            Some(Payoff::Grundy) => {
                let [won, lost] = [Outcome::First, Outcome::Second].map(|it| Expr::outcome(it, at));
                Expr::choice(Expr::int(Kind::Recur(arguments), at), won, lost, at)
            }
            Some(Payoff::Outcome) => Expr {
                kind: Kind::Result(arguments),
                ty: Type::Outcome,
                at,
            },
            Some(Payoff::Score) => Expr::int(Kind::Result(arguments), at),
        }))
    }

    fn largest_coordinate(&self, set: &str, at: usize) -> Result<Expr> {
        if self.coordinates.is_empty() || !self.layout.is_fixed() {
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

/// For a word that is no name here, but means something in another place.
fn meaning_elsewhere(word: &str) -> Option<String> {
    Some(match word {
        "turn" => "turn stands only in a rule, and not in its \"mover\"".into(),
        "win" | "lose" => "win and lose stand only in the result of \"end\" or \"stuck\"".into(),
        "score" => "score is known after the \"game\" line of a game that keeps one".into(),
        _ => format!(
            "the function is called as {}(..)",
            Builtin::named(word).next()?.name
        ),
    })
}

/// Why no function of this name fits a call.
fn misuse(name: &str) -> String {
    match (name, Builtin::named(name).next()) {
        ("g", _) => "g(..) stands only in a formula, where it is the formula itself".into(),
        ("result", _) => "result(..) stands only in a problem file, after \"game\"".into(),
        ("copies", _) => "copies(count, pile) stands only as an option or a part of one".into(),
        ("powers", _) => "powers takes a base and perhaps a bound, as in powers(2)".into(),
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
            let advice = suggestion(name, Builtin::all().map(|row| row.name));
            format!("unknown function {}{advice}", quoted(name))
        }
    }
}
