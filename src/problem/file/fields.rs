//! `read` lines: `n`, `a[n]`, `a[m][n]`, `rows[n][]`, `s:word` and `grid[n]:word`.

use super::statement::at_line_end;
use super::steps::Draft;
use crate::base::Result;
use crate::lang::Type;
use crate::lang::syntax::Parser;
use crate::lang::tree::{Expr, Kind};
use crate::problem::{Dimension, Shape, Step};

/// Rows of a constant width from 2 up to this are tuples, which `for a,b in` can take apart.
const WIDEST_TUPLE: i64 = 8;

impl Draft<'_> {
    pub fn fields(&mut self, parser: &mut Parser) -> Result<()> {
        let mut is_first = true;
        loop {
            let name = parser.name("the name of a field")?;
            let shape = self.shape(parser)?;
            let slot = self.declare(name.text, type_of(&shape));
            self.unsigned
                .extend(Some(slot).filter(|slot| !self.signed.contains(slot)));
            self.texts.extend(shape.is_text().then_some(slot));
            self.line_starts
                .extend(std::mem::take(&mut is_first).then_some(slot));
            self.push(Step::Read(slot, shape));
            parser.eat(",");
            if at_line_end(parser) {
                return Ok(());
            }
        }
    }

    fn shape(&mut self, parser: &mut Parser) -> Result<Shape> {
        let length = self.dimension(parser)?;
        if parser.eat(":") {
            parser.expect("word")?;
            return Ok(length.map_or(Shape::Word, Shape::Words));
        }
        let Some(length) = length else {
            return Ok(Shape::Number);
        };
        Ok(match self.dimension(parser)? {
            None => Shape::List(length),
            Some(Dimension::Given(Expr {
                kind: Kind::Number(width @ 2..=WIDEST_TUPLE),
                ..
            })) => Shape::Tuples(length, width as usize),
            Some(width) => Shape::Rows(length, width),
        })
    }

    fn dimension(&mut self, parser: &mut Parser) -> Result<Option<Dimension>> {
        if !parser.eat("[") {
            return Ok(None);
        }
        if parser.eat("]") {
            return Ok(Some(Dimension::Leading));
        }
        let length = self.number(parser)?;
        parser.expect("]")?;
        Ok(Some(Dimension::Given(length)))
    }
}

fn type_of(shape: &Shape) -> Type {
    match shape {
        Shape::Number => Type::Int,
        Shape::Word | Shape::List(_) => Type::numbers(),
        Shape::Tuples(_, width) => Type::list_of(Type::Tuple(*width)),
        Shape::Rows(..) | Shape::Words(_) => Type::list_of(Type::numbers()),
    }
}
