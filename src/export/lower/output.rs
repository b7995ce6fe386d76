//! What `print` and `write` lines say, and the numbers that they and the games are given.

use super::loops::Body;
use super::{Binary, Expr, Lowering, Stmt, Type, Value};
use crate::base::{Error, Result};
use crate::lang;
use crate::lang::print::Printer;
use crate::lang::tree::{self, Kind};
use crate::problem::{Piece, Step};

#[derive(Clone)]
pub struct Verdict {
    pub first_wins: Expr,
    pub is_draw: Option<Expr>,
}

/// Whether it chooses between `first` and `second`, and nothing else.
pub fn is_decisive(result: &tree::Expr) -> bool {
    match &result.kind {
        Kind::If(_, a, b) => is_decisive(a) && is_decisive(b),
        kind => result.ty == lang::Type::Outcome && matches!(kind, Kind::Number(1 | -1)),
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn decide(&mut self, first_wins: Expr) {
        let first_wins = Expr::Var(self.define("first_wins", Type::Bool, first_wins));
        self.verdict = Some(Verdict {
            first_wins,
            is_draw: None,
        });
    }

    /// Sets the verdict from an outcome or a score, and keeps that in `slot`.
    pub(super) fn decide_by_score(&mut self, score: Value, slot: Option<lang::Slot>) {
        let score = match score.code {
            Expr::Var(_) => score,
            _ => self.named(if slot.is_some() { "score" } else { "outcome" }, score),
        };
        let zero = self.number(Expr::Number(0));
        let is_draw = self.compared(Binary::Equal, score.clone(), zero.clone());
        self.verdict = Some(Verdict {
            first_wins: self.compared(Binary::Greater, score.clone(), zero),
            is_draw: Some(is_draw),
        });
        self.frame.values.extend(slot.map(|slot| (slot, score)));
    }

    /// Puts the file's `answer` in the header.
    pub(super) fn note_answer(&mut self, provenance: &str) {
        let Some(answer) = self.written.play.as_ref().and_then(|it| it.answer.as_ref()) else {
            return;
        };
        let subject = if answer.ty == lang::Type::Outcome {
            "winner"
        } else {
            "score"
        };
        let is_word = |slot: &lang::Slot| {
            let reads = |step: &Step| matches!(step, Step::Read(it, shape) if it == slot && shape.is_text());
            Step::any(&self.written.case, &reads)
        };
        let words = Vec::from_iter(
            (0..self.written.scope.size())
                .map(lang::Slot)
                .filter(is_word),
        );
        let formula = Printer::new(&self.written.scope, &words).print(answer);
        self.note(format!("Idea: the {subject} is {formula}."));
        self.note(format!("This formula {provenance}."));
    }

    /// Whether `outcome`, which is decisive, is `first`.
    pub(super) fn is_for_first(&mut self, outcome: &tree::Expr) -> Result<Expr> {
        let Kind::If(condition, a, b) = &outcome.kind else {
            return Ok(Expr::Bool(matches!(outcome.kind, Kind::Number(1))));
        };
        let condition = self.test(condition)?;
        let side = |this: &mut Self, side| this.is_for_first(side).map(Value::truth);
        Ok(self
            .choose(condition, |this| side(this, a), |this| side(this, b))?
            .code)
    }

    /// Sets the verdict and `value` from a position's Grundy value.
    pub(super) fn decide_by_value(&mut self, value: Value, slot: Option<lang::Slot>) {
        let value = match value.code {
            Expr::Var(_) => value,
            _ => self.named("value", value),
        };
        self.verdict = Some(Verdict {
            first_wins: value.code.clone().nonzero(),
            is_draw: None,
        });
        if let Some(slot) = slot {
            let value = if self.problem.wide.contains(&slot) {
                value
            } else {
                self.narrowed(value)
            };
            self.bind(slot, value);
        }
    }

    /// A number of a kernel, for arithmetic.
    pub(super) fn narrowed(&mut self, value: Value) -> Value {
        if value.ty == Type::I64 {
            return value;
        }
        let mut code = value.code.cast(Type::I64);
        if value.span.high > super::Span::I64.high {
            code = self.call_that(true, "natural", [code]);
        }
        let code = self.known(code, value.span);
        self.number(code)
    }

    /// A number for a kernel.
    pub(super) fn widened(&mut self, value: Value) -> Value {
        match value.ty {
            Type::U64 => value,
            _ => Value::plain(
                self.natural(value.code).cast(Type::U64),
                Type::U64,
                value.span.within(super::Span::U64),
            ),
        }
    }

    /// Like `value`, but a field may be a u64.
    pub(super) fn operand(&mut self, expr: &tree::Expr) -> Result<Value> {
        match &expr.kind {
            Kind::Variable(slot) => Ok(self.frame.values[slot].clone()),
            _ => self.value(expr),
        }
    }

    /// Writes `body` for each number or tuple in `expr`, a literal list's one by one.
    pub(super) fn each_operand(
        &mut self,
        expr: &tree::Expr,
        hint: &str,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        match &expr.kind {
            Kind::List(items) | Kind::Tuple(items) => items
                .iter()
                .try_for_each(|item| self.each_operand(item, hint, body)),
            Kind::Variable(_) => {
                let value = self.operand(expr)?;
                self.flattened(value, hint, body)
            }
            _ if expr.ty.item().is_some() => self.each(expr, hint, &mut |this, item| {
                this.flattened(item, hint, body)
            }),
            _ => {
                let value = self.value(expr)?;
                self.flattened(value, hint, body)
            }
        }
    }

    fn flattened(&mut self, value: Value, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        match value.ty.is_list() {
            true => self.each_of(&value, hint, &mut |this, item| {
                this.flattened(item, hint, body)
            }),
            false => self
                .components(value)
                .into_iter()
                .try_for_each(|number| body(self, number)),
        }
    }

    pub(super) fn write(&mut self, pieces: &[Piece]) -> Result<()> {
        self.write_then(pieces, "")
    }

    /// `ending` follows the pieces. Text is joined with it, so that a verdict is one write.
    fn write_then(&mut self, pieces: &[Piece], ending: &str) -> Result<()> {
        let Some((last, earlier)) = pieces.split_last() else {
            return self.write_text(ending);
        };
        if let Piece::Text(text) = last {
            return self.write_then(earlier, &format!("{text}{ending}"));
        }
        if let Piece::Numbers(operand) = last
            && let Kind::Number(number) = operand.expr.kind
        {
            return self.write_then(earlier, &format!("{number}{ending}"));
        }
        self.write(earlier)?;
        match last {
            Piece::If(condition, then, otherwise) => {
                let condition = self.test(condition)?;
                self.write_either(condition, then, otherwise, ending)
            }
            Piece::Verdict {
                first,
                second,
                draw,
            } => {
                let verdict = self
                    .verdict
                    .clone()
                    .ok_or_else(|| Error::new("no game has been played here"))?;
                let decided =
                    |this: &mut Self| this.write_either(verdict.first_wins, first, second, ending);
                match (verdict.is_draw, draw) {
                    (Some(is_draw), Some(draw)) => {
                        let drawn = self.block(|this| this.write_then(draw, ending))?.0;
                        let decided = self.block(decided)?.0;
                        self.emit(Stmt::If(is_draw, drawn, decided));
                        Ok(())
                    }
                    (is_draw, _) => {
                        self.require(is_draw.map_or(Expr::Bool(true), Expr::negated));
                        decided(self)
                    }
                }
            }
            Piece::Numbers(operand) => self
                .write_numbers(&operand.expr)
                .and_then(|()| self.write_text(ending)),
            Piece::Word(word) => {
                let codes = self.value(word)?;
                self.emit(Stmt::Do(Expr::Io("write_word", vec![codes.lent()])));
                self.write_text(ending)
            }
            Piece::Text(_) => Ok(()),
        }
    }

    fn write_either(
        &mut self,
        condition: Expr,
        then: &[Piece],
        otherwise: &[Piece],
        ending: &str,
    ) -> Result<()> {
        let (then, ()) = self.branch(&condition, |this| this.write_then(then, ending))?;
        let (otherwise, ()) = self.branch(&condition.clone().negated(), |this| {
            this.write_then(otherwise, ending)
        })?;
        self.emit(match (&then[..], &otherwise[..]) {
            ([Stmt::Do(Expr::Io("write_text", a))], [Stmt::Do(Expr::Io("write_text", b))]) => {
                Stmt::Do(Expr::Io(
                    "write_text",
                    vec![condition.select(a[0].clone(), b[0].clone())],
                ))
            }
            _ => Stmt::If(condition, then, otherwise),
        });
        Ok(())
    }

    fn write_text(&mut self, text: &str) -> Result<()> {
        if text.contains('\0') {
            return Err(Error::new("an export cannot print the character U+0000"));
        }
        if !text.is_empty() {
            self.emit(Stmt::Do(Expr::Io(
                "write_text",
                vec![Expr::Text(text.into())],
            )));
        }
        Ok(())
    }

    fn write_numbers(&mut self, expr: &tree::Expr) -> Result<()> {
        // In a list, only the running program knows which number is the first.
        let begun = expr
            .ty
            .item()
            .map(|_| self.define("begun", Type::Bool, Expr::Bool(false)));
        let mut is_first = true;
        self.each_operand(expr, "number", &mut |this, number| {
            match begun {
                Some(begun) => {
                    this.when(Expr::Var(begun), |this| this.write_text(" "))?;
                    this.emit(Stmt::Assign(begun, Expr::Bool(true)));
                }
                None if std::mem::take(&mut is_first) => {}
                None => this.write_text(" ")?,
            }
            let write = if number.ty == Type::U64 {
                "write_u64"
            } else {
                "write_i64"
            };
            this.emit(Stmt::Do(Expr::Io(write, vec![number.code])));
            Ok(())
        })
    }
}
