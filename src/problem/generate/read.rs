//! Reads an input, and says where it first breaks `limits` or `assume`.

use super::case::Case;
use super::format::check_count;
use super::plan::{Field, Terminator};
use super::walk::{Fault, Room, Supply, Walked, Walker};
use crate::base::Result;
use crate::io::{Input, Reader};
use crate::lang::eval::{Env, Value};
use crate::problem::{Shape, Step};
use crate::solve::{Frames, Framing};

pub fn cases(walker: &mut Walker, reader: &mut Reader) -> Result<Vec<Case>> {
    let problem = walker.plan.problem;
    let mut frames =
        Frames::start(&problem.framing, reader)?.opening_with(Step::opening(&problem.case));
    if problem.framing == Framing::Counted {
        check_count(problem, frames.left()).map_err(|it| reader.locate(it))?;
    }
    let mut cases = Vec::new();
    while frames.next(reader)?.is_some() {
        let number = cases.len() as u64 + 1;
        let walked = walker.case(number, &mut Tokens(reader));
        let case =
            walked.map_err(|fault| reader.locate(fault.error(&walker.plan)).in_case(number))?;
        cases.push(case);
    }
    frames.finish(reader)?;
    check_count(problem, cases.len() as u64).map_err(|it| reader.locate(it))?;
    Ok(cases)
}

struct Tokens<'r, 'o>(&'r mut Reader<'o>);

impl Tokens<'_, '_> {
    fn number(&mut self, field: &Field, room: Room) -> Walked<i64> {
        let number = match field.variable.span.least < 0 {
            true => self.0.signed(&field.what)?.into(),
            false => self.0.number(&field.what)?.into(),
        };
        match room.span.contains(number) {
            true => Ok(number as i64),
            false => Err(Fault::Outside(field.variable.slot, number, room.span)),
        }
    }

    fn word(&mut self, field: &Field, room: Room) -> Walked<Value> {
        let codes = self
            .0
            .text(&field.what)?
            .chars()
            .map(|it| u32::from(it).into());
        let codes: Vec<i64> = codes.collect();
        match room.span.contains(codes.len() as i128) {
            true => Ok(codes.into()),
            false => Err(Fault::Outside(
                field.variable.slot,
                codes.len() as i128,
                room.span,
            )),
        }
    }

    /// The list grows as its items arrive, since `count` may be a lie.
    fn several<T>(
        &mut self,
        count: Option<u64>,
        each: u64,
        mut item: impl FnMut(&mut Self) -> Walked<T>,
    ) -> Walked<Value>
    where
        Value: From<Vec<T>>,
    {
        let count = count.map_or_else(|| self.0.number("a length"), Ok)?;
        let mut items = Vec::new();
        for _ in 0..count.saturating_mul(each) {
            items.push(item(self)?);
        }
        Ok(items.into())
    }
}

impl Supply for Tokens<'_, '_> {
    fn field(&mut self, field: &Field, room: Room, env: &mut Env) -> Walked<Value> {
        let number = |tokens: &mut Self| tokens.number(field, room);
        match field.shape {
            Shape::Number => Ok(Value::Int(number(self)?)),
            Shape::Word => self.word(field, room),
            Shape::Words(_) => self.several(room.count, 1, |tokens| tokens.word(field, room)),
            Shape::List(_) | Shape::Tuples(..) => {
                self.several(room.count, field.item_width() as u64, number)
            }
            Shape::Rows(..) => {
                // Empty rows take no input, so only the budget stops a false count of them.
                let mut bytes = 0;
                self.several(room.count, 1, |tokens| {
                    bytes += 2 * size_of::<Vec<i64>>() as u64;
                    env.budget()
                        .hold(bytes, || "a matrix has too many rows".into())?;
                    tokens.several(room.width, 1, number)
                })
            }
        }
    }

    fn goes_on(&mut self, _: usize, end: &Terminator) -> Walked<bool> {
        Ok(!self.0.ends_at(end.numbers, &end.opening)?)
    }
}
