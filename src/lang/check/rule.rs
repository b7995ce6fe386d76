//! A rule's moves, brought to one form: clauses, then parts whose coordinates are numbers.

use super::Checker;
use crate::base::Result;
use crate::lang::Type;
use crate::lang::syntax::{ClauseNode, Form, MoveNode, Node};
use crate::lang::tree::{Clause, Expr, Kind, Move, Part, Unary};

/// A condition that picked an option out of `a if c else b`, and whether it held.
type Branch<'n, 'a> = (&'n Node<'a>, bool);

impl Checker<'_> {
    pub(super) fn moves(&mut self, nodes: &[MoveNode]) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        for node in nodes {
            self.branches(&node.option, &node.clauses, &[], &mut moves)?;
        }
        Ok(moves)
    }

    /// Each side of `a if c else b` becomes a move, so that the two may differ in shape.
    fn branches<'n, 'a>(
        &mut self,
        option: &'n Node<'a>,
        clauses: &[ClauseNode],
        taken: &[Branch<'n, 'a>],
        moves: &mut Vec<Move>,
    ) -> Result<()> {
        if let Form::If(nodes) = &option.form {
            for (side, holds) in [(&nodes[1], true), (&nodes[2], false)] {
                let taken = [taken, &[(&nodes[0], holds)]].concat();
                self.branches(side, clauses, &taken, moves)?;
            }
            return Ok(());
        }
        let mark = self.scope.enter();
        let mut clauses = self.clauses(clauses)?;
        for &(node, holds) in taken {
            let condition = self.int(node)?;
            clauses.push(Clause::If(match holds {
                true => condition,
                false => Expr::unary(Unary::Not, condition, node.at),
            }));
        }
        let parts = self.parts(option)?;
        self.scope.leave(mark);
        moves.push(Move { clauses, parts });
        Ok(())
    }

    fn parts(&mut self, node: &Node) -> Result<Vec<Part>> {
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
        let wanted = Type::of_width(self.coordinates.len());
        let mut pile = self.any(pile, &wanted)?;
        let mut clauses = Vec::new();
        if pile.ty.item() == Some(&wanted) {
            let slot = self.scope.declare_hidden("part", wanted.clone());
            let (kind, ty, at) = (Kind::Variable(slot), wanted, pile.at);
            clauses.push(Clause::For(vec![slot], pile));
            pile = Expr { kind, ty, at };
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
