//! Reads the fields of a case.

use super::list::tuple;
use super::work::{Pass, beyond_limits};
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var, type_of};
use crate::base::Result;
use crate::lang::{Slot, tree};
use crate::problem::{Dimension, Shape};

impl Lowering<'_> {
    pub(super) fn read_number(&mut self, hint: &str, ty: Type, span: Span) -> Value {
        let read = match ty {
            Type::U64 => "read_u64",
            _ if span.low < 0 => "read_signed",
            _ => "read_i64",
        };
        let read = Expr::Io(read, Vec::new());
        let code = Expr::Var(self.define(hint, ty.clone(), read));
        self.facts.bound(&code, span);
        Value::plain(code, ty, span)
    }

    pub(super) fn read(&mut self, slot: Slot, shape: &Shape) -> Result<()> {
        let problem = self.problem;
        let name = problem.scope.name(slot);
        let (number, widest) = match problem.wide.contains(&slot) && !shape.is_text() {
            true => (Type::U64, Span::U64),
            false if problem.limits.of(slot).is_signed() && !shape.is_text() => {
                (Type::I64, Span::I64)
            }
            false => (Type::I64, Span::NATURAL),
        };
        if problem
            .limits
            .of(slot)
            .most
            .is_some_and(|most| most > widest.high)
        {
            return Err(beyond_limits(&format!(
                "{name} is used in arithmetic, which stops at 2^63-1"
            )));
        }
        let mut span = self.limited(slot, widest);
        if let Shape::Number = shape {
            let value = self.read_number(name, number, span);
            self.work.read(1);
            self.frame.values.insert(slot, value);
            return Ok(());
        }
        let ty = type_of(problem.scope.ty(slot), &number);
        let list = match shape {
            Shape::Word | Shape::List(_) => self.define_lasting(name, ty.clone()),
            _ => self.define_empty(name, ty.clone()),
        };
        let lengths = match shape {
            Shape::List(length) => vec![self.read_list(list, length, &number, span)?],
            Shape::Tuples(rows, width) => vec![self.read_rows(list, rows, &mut |this| {
                let hints = ["x", "y", "z"].into_iter().cycle().take(*width);
                this.work.read(*width as i128);
                Ok(tuple(
                    hints
                        .map(|hint| this.read_number(hint, number.clone(), span))
                        .collect(),
                )
                .code)
            })?],
            Shape::Rows(rows, width) => {
                let mut widest = 0;
                let rows = self.read_rows(list, rows, &mut |this| {
                    let row = this.define_empty("row", number.clone().list());
                    widest = this.read_list(row, width, &number, span)?;
                    Ok(Expr::Var(row))
                })?;
                vec![rows, widest]
            }
            Shape::Words(rows) => {
                let rows = self.read_rows(list, rows, &mut |this| {
                    let word = this.define_empty("word", Type::I64.list());
                    this.read_word(word, span.high);
                    Ok(Expr::Var(word))
                })?;
                vec![rows, span.high]
            }
            Shape::Word | Shape::Number => {
                self.read_word(list, span.high);
                vec![span.high]
            }
        };
        if shape.is_text() {
            span = Span::up_to(u32::from(char::MAX).into());
        }
        self.frame.values.insert(
            slot,
            Value {
                code: Expr::Var(list),
                ty,
                span,
                lengths,
            },
        );
        match shape {
            Shape::Rows(_, Dimension::Given(width)) => self.learn_rows(slot, Binary::Equal, width),
            Shape::Words(_) => self.learn_rows(slot, Binary::Greater, &tree::Expr::number(0, 0)),
            _ => {}
        }
        Ok(())
    }

    fn read_word(&mut self, codes: Var, longest: i128) {
        self.emit(Stmt::Do(Expr::Io("read_word", vec![Expr::Lend(codes)])));
        self.work.read(longest);
        self.facts
            .order(&Expr::Number(1), &Expr::Var(codes).length());
    }

    /// The length of `list`, which is about to be read.
    fn dimension(&mut self, list: Var, dimension: &Dimension) -> Result<Expr> {
        let length = match dimension {
            Dimension::Given(expr) => self.int(expr)?,
            Dimension::Leading => self.read_number("length", Type::I64, Span::NATURAL).code,
        };
        let length = self.natural(length);
        self.facts.equate(&Expr::Var(list).length(), &length);
        Ok(length)
    }

    /// Gives the most numbers that it may have.
    fn read_list(
        &mut self,
        list: Var,
        length: &Dimension,
        number: &Type,
        span: Span,
    ) -> Result<i128> {
        let length = self.dimension(list, length)?;
        let most = self.span(&length).high;
        self.work.read(most);
        let read = match number {
            Type::U64 => "read_u64s",
            _ if span.low < 0 => "read_signeds",
            _ => "read_i64s",
        };
        self.emit(Stmt::Do(Expr::Io(read, vec![length, Expr::Lend(list)])));
        Ok(most)
    }

    fn read_rows(
        &mut self,
        list: Var,
        rows: &Dimension,
        row: &mut dyn FnMut(&mut Self) -> Result<Expr>,
    ) -> Result<i128> {
        let rows = self.dimension(list, rows)?;
        let most = self.span(&rows).high;
        self.count("i", Expr::Number(1), rows, Pass::Loop, &mut |this, _| {
            let row = row(this)?;
            this.emit(Stmt::Push(list, row));
            Ok(())
        })?;
        Ok(most)
    }
}
