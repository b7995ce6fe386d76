//! The types of expressions and clauses.

use super::{Checker, MAX_NODES};
use crate::base::{Error, Result};
use crate::lang::Type;
use crate::lang::syntax::{ClauseNode, Form, Name, Node};
use crate::lang::tree::{Binary, Clause, Expr, Kind, Unary};

impl Checker<'_> {
    pub(super) fn int(&mut self, node: &Node) -> Result<Expr> {
        self.typed(node, &Type::Int)
    }

    pub(super) fn ints(&mut self, nodes: &[Node]) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| self.int(node)).collect()
    }

    pub(super) fn typed(&mut self, node: &Node, wanted: &Type) -> Result<Expr> {
        let mut expr = self.any(node, wanted)?;
        if *wanted == Type::numbers() {
            expr = listed(expr);
        }
        if expr.ty != *wanted {
            return Err(self.mismatch(&wanted.to_string(), &expr));
        }
        Ok(expr)
    }

    /// A list, and the type of its items, which are likely to be `item_hint`.
    pub(super) fn list(&mut self, node: &Node, item_hint: Type) -> Result<(Expr, Type)> {
        let expr = listed(self.any(node, &Type::list_of(item_hint))?);
        match expr.ty.item().cloned() {
            Some(item) => Ok((expr, item)),
            None => Err(self.mismatch("a list or a range such as 1..n", &expr)),
        }
    }

    pub(super) fn mismatch(&self, wanted: &str, found: &Expr) -> Error {
        let message = format!("expected {wanted}, found {}", found.ty);
        let error = self.source.error(found.at, message);
        match (wanted, &found.ty) {
            ("a number", Type::Outcome) => error.with_hint(
                "compare it, as in \"result(x) == first\"; a score is never mixed with verdicts",
            ),
            ("a verdict", Type::Int) => error.with_hint(
                "write win, lose, first, second or draw; a score is never mixed with verdicts",
            ),
            ("a number", _) if self.source.text()[found.at..].starts_with('"') => {
                error.with_hint("one letter of a word goes in single quotes, as in s[0] == 'A'")
            }
            _ => error,
        }
    }

    /// `hint` settles only what nothing else does: the type of a new parameter or an empty list.
    pub(super) fn any(&mut self, node: &Node, hint: &Type) -> Result<Expr> {
        let at = node.at;
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            let message = format!("this has more than {MAX_NODES} terms once it is spelt out");
            return Err(self.source.locate(at, Error::limit(message)));
        }
        match &node.form {
            Form::Number(value) => Ok(Expr::number(*value, at)),
            Form::Word(word) => Ok(word_of(word, at)),
            Form::Name(name) => self.name(name, hint, at),
            Form::Unary(op, operand) => self.unary(*op, operand, at),
            Form::Binary(op, left, right) => self.binary(*op, [left, right], hint, at),
            Form::Chain(operands, relations) => self.chain(operands, relations, at),
            Form::If(nodes) => self.conditional(nodes, hint, at),
            Form::Range(low, high) => self.range(low, high, at),
            Form::Tuple(items) => self.tuple(items, at),
            Form::List(items) => self.literal(items, hint, at),
            Form::Comprehension(item, clauses) => self.comprehension(item, clauses, at),
            Form::Index(list, index) => self.index(list, index, hint, at),
            Form::Slice(list, bounds) => self.slice(list, bounds, hint, at),
            Form::Call(name, arguments) => self.call(name, arguments, hint, at),
        }
    }

    fn unary(&mut self, op: Unary, operand: &Node, at: usize) -> Result<Expr> {
        let operand = self.int(operand)?;
        Ok(match (op, &operand.kind) {
            (Unary::Negate, Kind::Number(value)) => Expr::number(-value, at),
            _ => Expr::unary(op, operand, at),
        })
    }

    fn binary(&mut self, op: Binary, sides: [&Node; 2], hint: &Type, at: usize) -> Result<Expr> {
        if op != Binary::Add {
            let (left, right) = (self.int(sides[0])?, self.int(sides[1])?);
            return Ok(Expr::binary(op, left, right, at));
        }
        let left = self.any(sides[0], hint)?;
        let ty = left.ty.clone();
        let right = self.typed(sides[1], &ty)?;
        let kind = match ty {
            Type::Int => Kind::Binary(op, Box::new(left), Box::new(right)),
            Type::List(_) => Kind::Concat(Box::new(left), Box::new(right)),
            Type::Tuple(_) | Type::Outcome => {
                return Err(self.mismatch("a number or a list", &left));
            }
        };
        Ok(Expr { kind, ty, at })
    }

    fn conditional(&mut self, nodes: &[Node; 3], hint: &Type, at: usize) -> Result<Expr> {
        let then = self.any(&nodes[1], hint)?;
        let condition = self.int(&nodes[0])?;
        let otherwise = self.typed(&nodes[2], &then.ty)?;
        Ok(Expr::choice(condition, then, otherwise, at))
    }

    fn range(&mut self, low: &Node, high: &Node, at: usize) -> Result<Expr> {
        let kind = Kind::Range(Box::new(self.int(low)?), Box::new(self.int(high)?));
        let ty = Type::numbers();
        Ok(Expr { kind, ty, at })
    }

    fn tuple(&mut self, items: &[Node], at: usize) -> Result<Expr> {
        if items.is_empty() {
            return Err(self.source.error(at, "these brackets hold nothing"));
        }
        let (kind, ty) = (Kind::Tuple(self.ints(items)?), Type::Tuple(items.len()));
        Ok(Expr { kind, ty, at })
    }

    fn literal(&mut self, nodes: &[Node], hint: &Type, at: usize) -> Result<Expr> {
        let mut item = hint.item().cloned().unwrap_or(Type::Int);
        let mut items = Vec::new();
        if let Some((first, rest)) = nodes.split_first() {
            items.push(self.any(first, &item)?);
            item = items[0].ty.clone();
            for node in rest {
                items.push(self.typed(node, &item)?);
            }
        }
        let (kind, ty) = (Kind::List(items), Type::list_of(item));
        Ok(Expr { kind, ty, at })
    }

    fn comprehension(&mut self, item: &Node, clauses: &[ClauseNode], at: usize) -> Result<Expr> {
        let mark = self.scope.enter();
        let clauses = self.clauses(clauses)?;
        let item = self.any(item, &Type::Int)?;
        self.scope.leave(mark);
        let ty = Type::list_of(item.ty.clone());
        let kind = Kind::Comprehension(Box::new(item), clauses);
        Ok(Expr { kind, ty, at })
    }

    /// Leaves the loops' variables in scope.
    pub(super) fn clauses(&mut self, nodes: &[ClauseNode]) -> Result<Vec<Clause>> {
        let check = |node: &ClauseNode| match node {
            ClauseNode::If(condition) => Ok(Clause::If(self.int(condition)?)),
            ClauseNode::For(names, list) => self.for_clause(names, list),
        };
        nodes.iter().map(check).collect()
    }

    fn for_clause(&mut self, names: &[Name], list: &Node) -> Result<Clause> {
        let unpacked = Type::of_width(names.len());
        let (list, item) = self.list(list, unpacked.clone())?;
        let ty = match names {
            [_] => item,
            _ if item == unpacked => Type::Int,
            _ => return Err(self.mismatch(&Type::list_of(unpacked).to_string(), &list)),
        };
        let declare = |name: &Name| self.scope.declare(name.text, ty.clone());
        Ok(Clause::For(names.iter().map(declare).collect(), list))
    }

    fn index(&mut self, list: &Node, index: &Node, hint: &Type, at: usize) -> Result<Expr> {
        let list = self.any(list, &Type::list_of(hint.clone()))?;
        let ty = match &list.ty {
            Type::List(item) => (**item).clone(),
            Type::Tuple(_) => Type::Int,
            Type::Int | Type::Outcome => return Err(self.mismatch("a list or a tuple", &list)),
        };
        let kind = Kind::Index(Box::new(list), Box::new(self.int(index)?));
        Ok(Expr { kind, ty, at })
    }

    fn slice(
        &mut self,
        list: &Node,
        nodes: &[Option<Node>; 3],
        hint: &Type,
        at: usize,
    ) -> Result<Expr> {
        let (list, item) = self.list(list, hint.item().cloned().unwrap_or(Type::Int))?;
        let mut bounds = Box::new([None, None, None]);
        for (bound, node) in bounds.iter_mut().zip(nodes) {
            *bound = node.as_ref().map(|node| self.int(node)).transpose()?;
        }
        let (kind, ty) = (Kind::Slice(Box::new(list), bounds), Type::list_of(item));
        Ok(Expr { kind, ty, at })
    }
}

/// The list of its characters' codes.
fn word_of(text: &str, at: usize) -> Expr {
    let codes = text.chars().map(|c| Expr::number(u32::from(c).into(), at));
    let (kind, ty) = (Kind::List(codes.collect()), Type::numbers());
    Expr { kind, ty, at }
}

/// Where a list is wanted, a tuple is the list of its numbers.
pub(super) fn listed(expr: Expr) -> Expr {
    let (Type::Tuple(_), at) = (&expr.ty, expr.at) else {
        return expr;
    };
    let (kind, ty) = (Kind::List(super::rule::coordinates(expr)), Type::numbers());
    Expr { kind, ty, at }
}
