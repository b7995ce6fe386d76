//! Writes cases as a judge would. The lone numbers of one `read` share a line, and a list, a row or
//! a word has its own.

use std::borrow::Borrow;

use super::case::{Case, Part, runs};
use super::plan::{Field, Op, Passes, Plan};
use crate::base::Result;
use crate::io::Output;
use crate::lang::eval::Value;
use crate::problem::Shape;
use crate::solve::Framing;

pub fn write(plan: &Plan, cases: &[impl Borrow<Case>], output: &mut Output) -> Result<()> {
    let mut lines = Lines {
        output,
        is_begun: false,
    };
    if plan.problem.framing == Framing::Counted {
        lines.line_of(&[cases.len() as u64])?;
    }
    for case in cases {
        lines.block(&plan.case, case.borrow())?;
    }
    match &plan.problem.framing {
        Framing::Until(terminator) => lines.line_of(terminator),
        _ => Ok(()),
    }
}

/// Whether a reader would take the start of `case` for `terminator`.
pub fn starts_with(ops: &[Op], case: &Case, terminator: &[u64]) -> bool {
    let differs = |(part, &end): (&Part, &u64)| match part {
        Part::Field(_, Value::Int(number)) => Some(*number as u64 != end),
        _ => None,
    };
    let lone_numbers = case.parts.iter().zip(terminator);
    if lone_numbers.map_while(differs).any(|differs| differs) {
        return false;
    }
    let text = collected(|output| {
        let is_begun = false;
        Lines { output, is_begun }.block(ops, case)
    });
    // A case shorter than the terminator could run into one with what follows it.
    let mut tokens = text.split_whitespace().zip(terminator);
    tokens.all(|(token, end)| token.parse() == Ok(*end))
}

pub fn collected(write: impl FnOnce(&mut Output) -> Result<()>) -> String {
    let mut bytes = Vec::new();
    let mut output = Output::new(&mut bytes);
    let written = write(&mut output).and_then(|()| output.flush());
    written.expect("a Vec takes every byte");
    String::from_utf8(bytes).expect("only whole characters are written")
}

struct Lines<'a, 'o> {
    output: &'a mut Output<'o>,
    /// Whether the present line has anything on it.
    is_begun: bool,
}

impl Lines<'_, '_> {
    fn block(&mut self, ops: &[Op], case: &Case) -> Result<()> {
        let reads = |op: &&Op| match op {
            Op::Repeat(repeat) => repeat.reads,
            _ => matches!(op, Op::Read(_)),
        };
        for (op, part) in ops.iter().filter(reads).zip(&case.parts) {
            match (op, part) {
                (Op::Read(field), Part::Field(_, value)) => self.field(field, value)?,
                (Op::Repeat(repeat), Part::Repeat(passes)) => {
                    self.close()?;
                    passes
                        .iter()
                        .try_for_each(|pass| self.block(&repeat.body, pass))?;
                    if let Passes::Until(terminator) = &repeat.passes {
                        self.line_of(terminator.numbers)?;
                    }
                }
                _ => {}
            }
        }
        self.close()
    }

    fn field(&mut self, field: &Field, value: &Value) -> Result<()> {
        if field.starts_line || !matches!(value, Value::Int(_)) {
            self.close()?;
        }
        if let Value::Int(number) = value {
            return self.number(field.variable.number(*number));
        }
        let width = field.item_width();
        let leading_count = match field.shape {
            Shape::Number | Shape::Word => None,
            Shape::List(_) | Shape::Tuples(..) => Some(value.numbers().len() / width),
            Shape::Words(_) | Shape::Rows(..) => Some(value.rows().len()),
        };
        if let (Some(count), None) = (leading_count, &field.count) {
            self.number(count as i128)?;
            if !matches!(field.shape, Shape::List(_)) {
                self.close()?;
            }
        }
        match field.shape {
            Shape::Word | Shape::Words(_) => runs(value).try_for_each(|word| self.word(word)),
            Shape::Tuples(..) => value
                .numbers()
                .chunks(width)
                .try_for_each(|it| self.row(field, it)),
            _ => runs(value).try_for_each(|row| {
                if matches!(field.shape, Shape::Rows(..)) && field.width.is_none() {
                    self.number(row.len() as i128)?;
                }
                self.row(field, row)
            }),
        }
    }

    fn word(&mut self, codes: &[i64]) -> Result<()> {
        let letters = codes.iter().filter_map(|&code| char::from_u32(code as u32));
        self.output
            .write(String::from_iter(letters.chain(['\n'])).as_bytes())
    }

    /// An empty list has its line too, for programs that read by lines.
    fn row(&mut self, field: &Field, numbers: &[i64]) -> Result<()> {
        for &number in numbers {
            self.number(field.variable.number(number))?;
        }
        self.is_begun = true;
        self.close()
    }

    fn line_of(&mut self, numbers: &[u64]) -> Result<()> {
        numbers.iter().try_for_each(|&it| self.number(it.into()))?;
        self.close()
    }

    #[inline]
    fn number(&mut self, number: i128) -> Result<()> {
        if std::mem::replace(&mut self.is_begun, true) {
            self.output.write(b" ")?;
        }
        if number < 0 {
            self.output.write(b"-")?;
        }
        self.output.number(number.unsigned_abs() as u64)
    }

    fn close(&mut self) -> Result<()> {
        match std::mem::take(&mut self.is_begun) {
            true => self.output.write(b"\n"),
            false => Ok(()),
        }
    }
}
