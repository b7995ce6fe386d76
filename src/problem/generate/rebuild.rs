//! Makes an edited case whole again. Where a list and its length disagree, the smaller wins.

use std::collections::BTreeMap;

use super::case::Case;
use super::plan::{Field, Length, Op, Passes, Repeat, Terminator};
use super::replay::{Replay, count_of};
use super::walk::{Fault, Room, Supply, Walked, Walker};
use crate::lang::Slot;
use crate::lang::eval::{Env, Value};
use crate::problem::Shape;

pub fn rebuilt(walker: &mut Walker, case: &Case) -> Option<Case> {
    let mut numbers = Numbers::default();
    loop {
        numbers.seen.clear();
        numbers.has_changed = false;
        let mut supply = Rebuild {
            replay: Replay::of(case),
            numbers: &mut numbers,
        };
        match walker.lone_case(&mut supply) {
            Err(_) if numbers.has_changed => {}
            walked => return walked.ok(),
        }
    }
}

/// The lone numbers of a case. A list that is too short lowers one, and the walk starts again.
#[derive(Default)]
struct Numbers {
    seen: Vec<Slot>,
    /// By index in `seen`.
    lowered: BTreeMap<usize, i64>,
    has_changed: bool,
}

struct Rebuild<'c, 'n> {
    replay: Replay<'c>,
    numbers: &'n mut Numbers,
}

impl Rebuild<'_, '_> {
    /// Fails if `length` is more than `found`, having lowered a number that it depends on.
    fn allow(&mut self, length: Option<&Length>, found: u64, env: &mut Env) -> Walked {
        let Some(length) = length else {
            return Ok(());
        };
        let fits = |env: &mut Env| length.code.int(env).is_ok_and(|it| it <= found as i64);
        if fits(env) {
            return Ok(());
        }
        let seen = &self.numbers.seen;
        let index = seen.iter().rposition(|slot| length.uses.contains(slot));
        let index = index.ok_or(Fault::Misshapen)?;
        let (mut low, mut high) = (0, env.int(seen[index]));
        self.numbers.has_changed = high > 0;
        while low + 1 < high {
            let middle = low + (high - low) / 2;
            env.set_int(seen[index], middle);
            *(if fits(env) { &mut low } else { &mut high }) = middle;
        }
        self.numbers.lowered.insert(index, low);
        Err(Fault::Misshapen)
    }

    /// A word, or a row of numbers, that is to hold `count` of them.
    fn run(
        &mut self,
        field: &Field,
        run: &[i64],
        count: Option<u64>,
        room: Room,
        env: &mut Env,
    ) -> Walked<Value> {
        let mut run = run.to_vec();
        run.truncate(count.map_or(usize::MAX, |count| count as usize));
        if field.variable.is_text {
            self.allow(field.promises.exact_length(), run.len() as u64, env)?;
            run.truncate(field.promises.narrowed(room.span, env)?.most.max(0) as usize);
        } else if field.promises.is_tree {
            let mut vertices = run.clone();
            vertices.sort_unstable();
            vertices.dedup();
            run.iter_mut()
                .for_each(|it| *it = vertices.partition_point(|other| other <= it) as i64);
        } else {
            run.iter_mut()
                .for_each(|it| *it = room.span.nearest(field.variable.number(*it)) as i64);
            if field.promises.is_sorted && field.item_width() == 1 {
                run.sort_by_key(|&it| field.variable.number(it));
            }
        }
        Ok(run.into())
    }
}

impl Supply for Rebuild<'_, '_> {
    fn field(&mut self, field: &Field, room: Room, env: &mut Env) -> Walked<Value> {
        let value = self.replay.next_field(field)?;
        self.allow(field.count.as_ref(), count_of(field, value), env)?;
        match field.shape {
            Shape::Number => {
                let lowered = self.numbers.lowered.get(&self.numbers.seen.len());
                self.numbers.seen.push(field.variable.slot);
                let span = field.promises.narrowed(room.span, env)?;
                let number = || span.nearest(field.variable.number(value.int())) as i64;
                Ok(Value::Int(lowered.copied().unwrap_or_else(number)))
            }
            Shape::Word | Shape::List(_) | Shape::Tuples(..) => {
                let count = room.count.map(|count| count * field.item_width() as u64);
                self.run(field, value.numbers(), count, room, env)
            }
            Shape::Words(_) | Shape::Rows(..) => {
                let mut rows = Vec::new();
                for row in value
                    .rows()
                    .iter()
                    .take(room.count.map_or(usize::MAX, |it| it as usize))
                {
                    self.allow(field.width.as_ref(), row.numbers().len() as u64, env)?;
                    rows.push(self.run(field, row.numbers(), room.width, room, env)?);
                }
                Ok(rows.into())
            }
        }
    }

    fn begin(&mut self, repeat: &Repeat, _: Option<u64>, env: &mut Env) -> Walked {
        let found = self.replay.next_repeat()?;
        match &repeat.passes {
            Passes::Count(length) | Passes::Each(_, length) => self.allow(Some(length), found, env),
            Passes::Until(_) => Ok(()),
        }
    }

    fn goes_on(&mut self, done: usize, terminator: &Terminator) -> Walked<bool> {
        self.replay.goes_on(done, terminator)
    }

    fn pass(&mut self, walker: &mut Walker, body: &[Op]) -> Walked<Case> {
        let replay = Replay::of(self.replay.passes.next().ok_or(Fault::Misshapen)?);
        let numbers = &mut *self.numbers;
        walker.block(body, &mut Rebuild { replay, numbers })
    }
}
