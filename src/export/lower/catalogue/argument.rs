//! A field of a case, in the form that a kernel takes.

use crate::base::Result;
use crate::export::lower::{Expr, Lowering, Span, Stmt, Type, Value};
use crate::games::model::{Entry, Field};
use crate::lang::tree::{self, Kind};

impl Lowering<'_> {
    /// In a graph or a tree, `vertices` is their number.
    pub(super) fn argument(
        &mut self,
        field: Field,
        expr: &tree::Expr,
        entry: &Entry,
        vertices: Option<&Value>,
    ) -> Result<Value> {
        let vertices = vertices.filter(|_| entry.has_vertices() && !self.target.is_short);
        let (hint, item) = match field {
            Field::List(name) => (name, Type::U64),
            Field::Pairs(name) | Field::TreeEdges(name) => {
                (name, Type::Tuple(Box::new(Type::U64), 2))
            }
            _ => {
                let number = self.operand(expr)?;
                let number = self.widened(number);
                let is_cheap =
                    number.code.constant().is_some() || matches!(number.code, Expr::Var(_));
                let hint = if let Field::Number(name) = field {
                    name
                } else {
                    "number"
                };
                return Ok(if is_cheap {
                    number
                } else {
                    self.named(hint, number)
                });
            }
        };
        if let Kind::Variable(slot) = &expr.kind
            && self.frame.values[slot].ty == item.clone().list()
            && vertices.is_none()
        {
            return self.operand(expr);
        }
        let list = self.define_empty(hint, item.clone().list());
        let (depth, mut first, mut span, mut length) = (self.work.depth(), None, None, 0);
        self.each_operand(expr, hint.trim_end_matches('s'), &mut |this, number| {
            let mut number = this.widened(number);
            if let Some(vertices) = vertices {
                number = this.named("vertex", number);
                let (above, below) = (
                    this.ordered(&Expr::Number(1), &number.code),
                    this.ordered(&number.code, &vertices.code),
                );
                this.require(above.and(below));
            }
            this.afford_items(expr.at, "this list", this.work.likely_passes(depth))?;
            span = Some(span.map_or(number.span, |span| number.span.union(span)));
            length = (length + this.work.most_passes(depth)).min(Span::I64.high);
            match first.take() {
                Some(first) => this.emit(Stmt::Push(
                    list,
                    Expr::Tuple(vec![first, number.code], Type::U64),
                )),
                None if item == Type::U64 => this.emit(Stmt::Push(list, number.code)),
                None => first = Some(number.code),
            }
            Ok(())
        })?;
        Ok(Value {
            code: Expr::Var(list),
            ty: item.list(),
            span: span.unwrap_or(Span::point(0)),
            lengths: vec![length],
        })
    }
}
