//! Lists every valid case, smallest first.
//!
//! A case is a row of choices, each counted from 0. Raising one choice at or after the last one
//! raised reaches every row once, and a queue gives them in order of their sum.

use std::collections::VecDeque;

use super::case::Case;
use super::plan::{Field, Terminator};
use super::span::Span;
use super::walk::{Fault, Room, Supply, Walked, Walker};
use crate::lang::eval::{Env, Value};
use crate::problem::Shape;

/// The listing ends after so many choices in a row have led to no valid case.
const MOST_CHOICES_IN_VAIN: usize = 1_000_000;
const MOST_QUEUED: usize = 1 << 20;

/// The choices that are not 0, in order.
type Row = Vec<Raised>;

#[derive(Clone, Copy)]
struct Raised {
    index: usize,
    choice: i128,
}

pub struct Smallest<'p> {
    walker: Walker<'p>,
    queue: VecDeque<Row>,
}

impl<'p> Smallest<'p> {
    pub fn new(walker: Walker<'p>) -> Self {
        let queue = VecDeque::from([Row::new()]);
        Self { walker, queue }
    }
}

impl Iterator for Smallest<'_> {
    type Item = Case;

    fn next(&mut self) -> Option<Case> {
        let mut in_vain = 0;
        while in_vain < MOST_CHOICES_IN_VAIN {
            let row = self.queue.pop_front()?;
            let mut choices = Choices {
                row: &row,
                made: 0,
                can_rise: Vec::new(),
            };
            let walked = self.walker.lone_case(&mut choices);
            for &index in choices.can_rise.iter().take(MOST_QUEUED - self.queue.len()) {
                let (kept, choice) = match &row[..] {
                    [kept @ .., last] if last.index == index => (kept, last.choice + 1),
                    all => (all, 1),
                };
                (self.queue).push_back([kept, &[Raised { index, choice }]].concat());
            }
            match walked {
                Ok(case) => return Some(case),
                Err(_) => in_vain += choices.made + 20,
            }
        }
        self.queue.clear();
        None
    }
}

struct Choices<'r> {
    row: &'r [Raised],
    made: usize,
    can_rise: Vec<usize>,
}

impl Choices<'_> {
    fn within(&mut self, span: Span) -> Walked<i128> {
        let index = self.made;
        self.made += 1;
        let raised = self.row.iter().find(|it| it.index == index);
        let choice = raised.map_or(0, |it| it.choice);
        if choice + 1 < span.count() && self.row.last().is_none_or(|last| last.index <= index) {
            self.can_rise.push(index);
        }
        let is_possible = !span.is_empty() && self.made <= MOST_CHOICES_IN_VAIN;
        is_possible
            .then(|| span.nth_smallest(choice))
            .ok_or(Fault::Misshapen)
    }

    fn count(&mut self, given: Option<u64>, span: Span) -> Walked<u64> {
        given.map_or_else(|| Ok(self.within(span)? as u64), Ok)
    }

    fn word(&mut self, field: &Field, lengths: Span) -> Walked<Value> {
        let letters = &field.promises.letters;
        let all = Span::new(0, letters.len() as i128 - 1);
        let word = (0..self.within(lengths)?).map(|_| Ok(letters[self.within(all)? as usize]));
        Ok(word.collect::<Walked<Vec<i64>>>()?.into())
    }

    fn list(&mut self, field: &Field, count: u64, span: Span) -> Walked<Value> {
        let (promises, width) = (&field.promises, field.item_width());
        let mut numbers: Vec<i64> = Vec::new();
        for index in 0..count.saturating_mul(width as u64) {
            let vertex = i128::from(index / 2 + 2);
            let number = match numbers.last().map(|&it| field.variable.number(it)) {
                _ if promises.is_tree && index % 2 == 0 => self.within(Span::new(1, vertex - 1))?,
                _ if promises.is_tree => vertex,
                Some(last) if promises.is_sorted && (width == 1 || promises.is_flat) => self
                    .within(Span::new(
                        last + i128::from(promises.is_distinct),
                        span.most,
                    ))?,
                _ if promises.is_distinct && width == 1 => {
                    let left = Span::new(0, span.count() - 1 - i128::from(index));
                    let all = (0..).map(|it| span.nth_smallest(it));
                    let mut unused = all.filter(|&it| !numbers.contains(&(it as i64)));
                    unused.nth(self.within(left)? as usize).unwrap_or_default()
                }
                _ => self.within(span)?,
            };
            numbers.push(number as i64);
        }
        Ok(numbers.into())
    }
}

impl Supply for Choices<'_> {
    fn field(&mut self, field: &Field, room: Room, env: &mut Env) -> Walked<Value> {
        let span = field.usual(field.promises.narrowed(room.span, env)?);
        let lengths = field.promises.leading_lengths(env)?;
        match field.shape {
            Shape::Number => Ok(Value::Int(self.within(span)? as i64)),
            Shape::Word => self.word(field, span),
            Shape::List(_) | Shape::Tuples(..) => {
                let count = self.count(room.count, lengths)?;
                self.list(field, count, span)
            }
            Shape::Words(_) | Shape::Rows(..) => {
                let mut rows = Vec::new();
                for _ in 0..self.count(room.count, lengths.from(1))? {
                    self.within(Span::new(0, 0))?;
                    rows.push(match field.variable.is_text {
                        true => self.word(field, span)?,
                        false => {
                            let width = self.count(room.width, lengths)?;
                            self.list(field, width, span)?
                        }
                    });
                }
                Ok(rows.into())
            }
        }
    }

    fn goes_on(&mut self, done: usize, _: &Terminator) -> Walked<bool> {
        Ok(done == 0 || self.within(Span::new(0, 1))? == 1)
    }
}
