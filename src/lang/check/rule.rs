//! A rule's moves, brought to one form: clauses, then parts, each with its coordinates apart.

use super::Checker;
use super::expression::listed;
use crate::base::Result;
use crate::base::text::joined;
use crate::lang::syntax::{Form, MoveNode, Node};
use crate::lang::tree::{Clause, Expr, Kind, Move, Part, Unary};
use crate::lang::{Coordinate, Layout, Type};

/// A condition that picked an option out of `a if c else b`, and whether it held.
type Branch<'n, 'a> = (&'n Node<'a>, bool);

impl Checker<'_> {
    pub(super) fn moves(&mut self, nodes: &[MoveNode]) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for node in nodes {
            self.branches(&node.option, node, &[], &mut moves)?;
        }
        Ok(moves)
    }

    /// Each side of `a if c else b` becomes a move, so that the two may differ in shape.
    fn branches<'n, 'a>(
        &mut self,
        option: &'n Node<'a>,
        written: &MoveNode,
        taken: &[Branch<'n, 'a>],
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        if let Form::If(nodes) = &option.form {
            for (side, holds) in [(&nodes[1], true), (&nodes[2], false)] {
                let taken = [taken, &[(&nodes[0], holds)]].concat();
                self.branches(side, written, &taken, moves)?;
            }
            return Ok(());
        }
        let mark = self.scope.enter();
        let mut clauses = self.clauses(&written.clauses)?;
        for &(node, holds) in taken {
            let condition = self.int(node)?;
            clauses.push(Clause::If(match holds {
                true => condition,
                false => Expr::unary(Unary::Not, condition, node.at),
            }));
        }
        let parts = self.parts(option)?;
        let gain = written.gain.as_ref().map(|it| self.int(it)).transpose()?;
        self.scope.leave(mark);
        moves.push(Move {
            clauses,
            parts,
            gain,
        });
        Ok(())
    }

    pub(super) fn parts(&mut self, node: &Node) -> Result<Vec<Part>> {
        let is_copies = |node: &Node| matches!(node.form, Form::Call("copies", _));
        let has_copies = match &node.form {
            Form::List(items) => items.iter().any(is_copies),
            Form::Comprehension(item, _) => is_copies(item),
            _ => is_copies(node),
        };
        if matches!(self.layout.0[..], [Coordinate::List | Coordinate::Multiset]) && !has_copies {
            let lists = listed(self.any(node, &Type::numbers())?);
            return self.lists_as_parts(lists);
        }
        let mut parts = Vec::new();
        match &node.form {
            Form::List(items) => {
                for item in items {
                    parts.extend(self.parts(item)?);
                }
            }
            Form::Comprehension(item, clauses) => {
                let mark = self.scope.enter();
                let clauses = self.clauses(clauses)?;
                let mut part = self.part(item)?;
                self.scope.leave(mark);
                part.clauses.splice(..0, clauses);
                parts.push(part);
            }
            _ => parts.push(self.part(node)?),
        }
        Ok(parts)
    }

    fn part(&mut self, node: &Node) -> Result<Part> {
        let (copies, pile) = match &node.form {
            Form::Call("copies", arguments) if arguments.len() == 2 => {
                (Some(self.int(&arguments[0])?), &arguments[1])
            }
            _ => (None, node),
        };
        if !self.layout.is_fixed() {
            let (clauses, position) = (Vec::new(), self.position_with_lists(pile)?);
            return Ok(Part {
                clauses,
                copies,
                position,
            });
        }
        let wanted = Type::of_width(self.layout.0.len());
        let mut pile = self.any(pile, &wanted)?;
        let mut clauses = Vec::new();
        if pile.ty.item() == Some(&wanted) {
            pile = self.each_of(pile, wanted, &mut clauses);
        } else if pile.ty != wanted {
            let error = self.mismatch(&format!("a position ({wanted}) or a list of them"), &pile);
            return Err(match (wanted, pile.ty) {
                (Type::Int, Type::Tuple(_)) => error
                    .with_hint("write [a, b] for parts, or start with \"state x,y:\" for pairs"),
                _ => error,
            });
        }
        Ok(Part {
            clauses,
            copies,
            position: coordinates(pile),
        })
    }

    /// Adds a loop over `list`, and gives its variable.
    fn each_of(&mut self, list: Expr, ty: Type, clauses: &mut Vec<Clause>) -> Expr {
        let (slot, at) = (self.scope.declare_hidden("part", ty.clone()), list.at);
        clauses.push(Clause::For(vec![slot], list));
        let kind = Kind::Variable(slot);
        Expr { kind, ty, at }
    }

    /// Where a position is one list, the type tells a position from a list of parts.
    fn lists_as_parts(&mut self, lists: Expr) -> Result<Vec<Part>> {
        let part = |clauses, list| Part {
            clauses,
            copies: None,
            position: vec![list],
        };
        if lists.ty == Type::numbers() {
            return Ok(vec![part(Vec::new(), lists)]);
        }
        if lists.ty.item() != Some(&Type::numbers()) {
            let wanted = "a position (a list of numbers) or a list of them";
            return Err(self.mismatch(wanted, &lists));
        }
        Ok(match lists.kind {
            Kind::List(items) => items.into_iter().map(|it| part(Vec::new(), it)).collect(),
            Kind::Comprehension(item, clauses) => vec![part(clauses, *item)],
            _ => {
                let mut clauses = Vec::new();
                let item = self.each_of(lists, Type::numbers(), &mut clauses);
                vec![part(clauses, item)]
            }
        })
    }

    /// A tuple with a list in it has no type, so it must be written out.
    fn position_with_lists(&mut self, node: &Node) -> Result<Vec<Expr>> {
        let layout = self.layout.clone();
        match &node.form {
            _ if layout.0.len() == 1 => self.each_coordinate(std::slice::from_ref(node), &layout),
            Form::Tuple(items) if items.len() == layout.0.len() => {
                self.each_coordinate(items, &layout)
            }
            Form::If(nodes) => {
                let (then, condition) =
                    (self.position_with_lists(&nodes[1])?, self.int(&nodes[0])?);
                let sides = then.into_iter().zip(self.position_with_lists(&nodes[2])?);
                Ok(Vec::from_iter(sides.map(|(a, b)| {
                    Expr::choice(condition.clone(), a, b, node.at)
                })))
            }
            _ => {
                let kinds = layout.0.iter().map(|it| it.ty().to_string());
                let message = format!("expected a position, written as ({})", joined(kinds, ", "));
                Err(self.source.error(node.at, message))
            }
        }
    }

    pub(super) fn each_coordinate(&mut self, nodes: &[Node], layout: &Layout) -> Result<Vec<Expr>> {
        let each = nodes.iter().zip(&layout.0);
        each.map(|(node, kind)| self.typed(node, &kind.ty()))
            .collect()
    }
}

pub(super) fn coordinates(pile: Expr) -> Vec<Expr> {
    let at = pile.at;
    match (&pile.kind, &pile.ty) {
        (Kind::Tuple(numbers), _) => numbers.clone(),
        (_, &Type::Tuple(width)) => (0..width as i64)
            .map(|index| Kind::Index(Box::new(pile.clone()), Box::new(Expr::number(index, at))))
            .map(|kind| Expr::int(kind, at))
            .collect(),
        _ => vec![pile],
    }
}
