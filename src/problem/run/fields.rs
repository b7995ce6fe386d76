//! Reads the fields of a case into their variables.

use crate::base::text::grouped;
use crate::base::{Budget, Error, Result};
use crate::io::{Input, Reader};
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::Expr;
use crate::lang::{Slot, Source};
use crate::problem::{Dimension, Problem, Shape};

/// Roughly what a row holds beside its numbers.
const ROW_BYTES: u64 = 80;

pub struct Field {
    slot: Slot,
    form: Form,
    /// What is expected, for errors.
    what: String,
    range: Range,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Range {
    /// Any u64, as the bits of an i64.
    Wide,
    Natural,
    Signed,
}

enum Form {
    Number,
    Word,
    Words(Length),
    /// So many items, of so many numbers each.
    Flat(Length, u64),
    Rows(Length, Length),
}

enum Length {
    Given(Size),
    /// It stands in the input, and this describes it.
    Leading(String),
}

/// A length or a count.
pub struct Size {
    code: Code,
    source: Source,
    at: usize,
}

impl Size {
    pub fn new(expr: &Expr, source: &Source) -> Self {
        Self {
            code: Code::new(expr),
            source: source.clone(),
            at: expr.at,
        }
    }

    #[inline]
    pub fn get(&self, env: &mut Env) -> Result<u64> {
        let size = self.code.int(env)?;
        u64::try_from(size).map_err(|_| {
            self.source
                .error(self.at, format!("this count is {size}, which is negative"))
        })
    }
}

impl Length {
    #[inline]
    fn get(&self, reader: &mut Reader, env: &mut Env) -> Result<u64> {
        match self {
            Self::Given(size) => size.get(env),
            Self::Leading(what) => reader.number(what),
        }
    }
}

impl Field {
    pub fn new(problem: &Problem, slot: Slot, shape: &Shape) -> Self {
        let name = problem.scope.name(slot);
        let length = |dimension: &Dimension| match dimension {
            Dimension::Given(expr) => Length::Given(Size::new(expr, &problem.source)),
            Dimension::Leading => Length::Leading(format!("a length for {name}")),
        };
        let (form, what) = match shape {
            Shape::Number => (Form::Number, "the number"),
            Shape::Word => (Form::Word, "the word"),
            Shape::Words(rows) => (Form::Words(length(rows)), "a word of"),
            Shape::List(items) => (Form::Flat(length(items), 1), "a number of"),
            Shape::Tuples(rows, width) => (Form::Flat(length(rows), *width as u64), "a number of"),
            Shape::Rows(rows, width) => (Form::Rows(length(rows), length(width)), "a number of"),
        };
        let range = match problem.wide.contains(&slot) {
            true => Range::Wide,
            false if problem.limits.of(slot).is_signed() => Range::Signed,
            false => Range::Natural,
        };
        Self {
            slot,
            form,
            what: format!("{what} {name}"),
            range,
        }
    }

    /// Says whether it took any token.
    #[inline]
    pub fn read(&self, reader: &mut Reader, env: &mut Env, budget: Budget) -> Result<bool> {
        match &self.form {
            Form::Number => {
                env.set_int(self.slot, self.number(reader)?);
                Ok(true)
            }
            Form::Word => {
                env.refill(self.slot)
                    .extend(codes(reader.text(&self.what)?));
                Ok(true)
            }
            Form::Words(length) => {
                let mut words = Vec::new();
                for _ in 0..length.get(reader, env)? {
                    words.push(Value::from(Vec::from_iter(codes(reader.text(&self.what)?))));
                }
                let has_read = !words.is_empty() || matches!(length, Length::Leading(_));
                env.set(self.slot, words.into());
                Ok(has_read)
            }
            Form::Flat(length, width) => {
                let count = length.get(reader, env)?.saturating_mul(*width);
                self.fill(env.refill(self.slot), count, reader)?;
                Ok(count > 0 || matches!(length, Length::Leading(_)))
            }
            Form::Rows(count, width) => self.read_rows([count, width], reader, env, budget),
        }
    }

    fn read_rows(
        &self,
        [count, width]: [&Length; 2],
        reader: &mut Reader,
        env: &mut Env,
        budget: Budget,
    ) -> Result<bool> {
        let is_read = |length: &Length| matches!(length, Length::Leading(_));
        let mut has_read = is_read(count);
        let mut rows = Vec::new();
        for index in 0..count.get(reader, env)? {
            // Empty rows take no input, so only the budget stops a false count of them.
            budget.hold(index * ROW_BYTES, || {
                format!("a matrix has {} rows so far", grouped(index))
            })?;
            let mut row = Vec::new();
            self.fill(&mut row, width.get(reader, env)?, reader)?;
            has_read |= is_read(width) || !row.is_empty();
            rows.push(Value::from(row));
        }
        env.set(self.slot, rows.into());
        Ok(has_read)
    }

    /// The list grows as its numbers arrive, since `count` may be a lie.
    #[inline]
    fn fill(&self, list: &mut Vec<i64>, count: u64, reader: &mut Reader) -> Result<()> {
        if self.range == Range::Signed {
            return reader.signed_list(count, &self.what, list);
        }
        let mut left = count;
        while left > 0 {
            let at_hand = reader.at_hand();
            let numbers = &at_hand[..left.min(at_hand.len() as u64) as usize];
            let fit = self.range == Range::Wide
                || numbers.iter().fold(0, |bits, number| bits | number) >> 63 == 0;
            if fit && !numbers.is_empty() {
                let taken = numbers.len();
                list.extend(numbers.iter().map(|&number| number as i64));
                reader.skip(taken);
                left -= taken as u64;
            } else {
                list.push(self.number(reader)?);
                left -= 1;
            }
        }
        Ok(())
    }

    #[inline]
    fn number(&self, reader: &mut Reader) -> Result<i64> {
        if self.range == Range::Signed {
            return reader.signed(&self.what);
        }
        let number = reader.number(&self.what)?;
        if self.range == Range::Wide || i64::try_from(number).is_ok() {
            return Ok(number as i64);
        }
        let message = format!(
            "expected {} below 2^63, since the problem computes with it, found {number}",
            self.what
        );
        Err(reader.locate(Error::new(message)))
    }
}

fn codes(word: &str) -> impl Iterator<Item = i64> {
    word.chars().map(|c| i64::from(u32::from(c)))
}
