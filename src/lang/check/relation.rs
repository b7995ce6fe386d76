//! Comparisons and membership, spelt out into two-sided operators.

use super::Checker;
use crate::base::Result;
use crate::lang::Type;
use crate::lang::function::{Arity, Builtin};
use crate::lang::syntax::{Form, Node, Relation};
use crate::lang::tree::{Binary, Expr, Kind, Unary};

impl Checker<'_> {
    pub(super) fn chain(
        &mut self,
        operands: &[Node],
        relations: &[Relation],
        at: usize,
    ) -> Result<Expr> {
        let mut links = Vec::new();
        for (sides, relation) in operands.windows(2).zip(relations) {
            let (left, right) = (&sides[0], &sides[1]);
            links.push(match *relation {
                Relation::Compare(op) => self.comparison(op, left, right, at)?,
                Relation::In => self.membership(left, right, at)?,
                Relation::NotIn => Expr::unary(Unary::Not, self.membership(left, right, at)?, at),
            });
        }
        let both = |left, right| Expr::binary(Binary::And, left, right, at);
        Ok(links
            .into_iter()
            .reduce(both)
            .unwrap_or(Expr::number(1, at)))
    }

    fn comparison(&mut self, op: Binary, left: &Node, right: &Node, at: usize) -> Result<Expr> {
        let left = self.any(left, &Type::Int)?;
        let equal = match (&left.ty, op) {
            (Type::Int, _) => return Ok(Expr::binary(op, left, self.int(right)?, at)),
            (Type::Outcome, Binary::Equal | Binary::NotEqual) => {
                return Ok(Expr::binary(
                    op,
                    left,
                    self.typed(right, &Type::Outcome)?,
                    at,
                ));
            }
            (Type::Tuple(_), Binary::Equal | Binary::NotEqual) => {
                let kind = Kind::List(vec![self.typed(right, &left.ty)?]);
                let ty = Type::list_of(left.ty.clone());
                Kind::In(Box::new(left), Box::new(Expr { kind, ty, at }))
            }
            (Type::List(_), Binary::Equal | Binary::NotEqual) => {
                let right = self.typed(right, &left.ty)?;
                Kind::Same(Box::new(left), Box::new(right))
            }
            _ => return Err(self.mismatch("a number", &left)),
        };
        Ok(match op {
            Binary::Equal => Expr::int(equal, at),
            _ => Expr::unary(Unary::Not, Expr::int(equal, at), at),
        })
    }

    fn membership(&mut self, item: &Node, list: &Node, at: usize) -> Result<Expr> {
        let set = match &list.form {
            Form::Range(low, high) => {
                let above = self.comparison(Binary::LessOrEqual, low, item, at)?;
                let below = self.comparison(Binary::LessOrEqual, item, high, at)?;
                return Ok(Expr::binary(Binary::And, above, below, at));
            }
            Form::Name(name) if !self.knows(name) => Some((*name, &[][..])),
            Form::Call(name, arguments) => Some((*name, &arguments[..])),
            _ => None,
        };
        if let Some((name, arguments)) = set
            && let Some(row) = Builtin::named(name).next()
            && let Arity::Set(test) = row.arity
            && arguments.len() + 1 == row.takes.len()
        {
            let mut checked = vec![self.int(item)?];
            checked.extend(self.ints(arguments)?);
            return Ok(Expr::int(Kind::Call(test, checked), list.at));
        }
        let item = self.any(item, &Type::Int)?;
        let list = self.typed(list, &Type::list_of(item.ty.clone()))?;
        Ok(Expr::int(Kind::In(Box::new(item), Box::new(list)), at))
    }
}
