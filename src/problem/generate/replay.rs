//! Supplies the fields of a case that is already in memory.

use std::slice;

use super::case::{Case, Part};
use super::plan::{Field, Op, Repeat, Terminator};
use super::walk::{Fault, Room, Supply, Walked, Walker};
use crate::lang::eval::{Env, Value};

type AtGame<'c> = &'c dyn Fn(&mut Walker) -> Walked;

pub struct Replay<'c> {
    parts: slice::Iter<'c, Part>,
    /// Those left of the present `repeat`.
    pub passes: slice::Iter<'c, Case>,
    at_game: Option<AtGame<'c>>,
}

impl<'c> Replay<'c> {
    pub fn of(case: &'c Case) -> Self {
        Self {
            parts: case.parts.iter(),
            passes: [].iter(),
            at_game: None,
        }
    }

    pub fn stopping(case: &'c Case, at_game: AtGame<'c>) -> Self {
        Self {
            at_game: Some(at_game),
            ..Self::of(case)
        }
    }

    pub fn next_field(&mut self, field: &Field) -> Walked<&'c Value> {
        match self.parts.next() {
            Some(Part::Field(slot, value)) if *slot == field.variable.slot => Ok(value),
            _ => Err(Fault::Misshapen),
        }
    }

    pub fn next_repeat(&mut self) -> Walked<u64> {
        let Some(Part::Repeat(passes)) = self.parts.next() else {
            return Err(Fault::Misshapen);
        };
        self.passes = passes.iter();
        Ok(passes.len() as u64)
    }
}

/// How many items, rows or words a field has.
pub fn count_of(field: &Field, value: &Value) -> u64 {
    (value.rows().len() + value.numbers().len() / field.item_width()) as u64
}

impl Supply for Replay<'_> {
    fn field(&mut self, field: &Field, room: Room, _: &mut Env) -> Walked<Value> {
        let value = self.next_field(field)?;
        let has_width = |width| {
            value
                .rows()
                .iter()
                .all(|it| it.numbers().len() as u64 == width)
        };
        let fits = room
            .count
            .is_none_or(|count| count == count_of(field, value))
            && room.width.is_none_or(has_width);
        fits.then(|| value.clone()).ok_or(Fault::Misshapen)
    }

    fn begin(&mut self, _: &Repeat, count: Option<u64>, _: &mut Env) -> Walked {
        let found = self.next_repeat()?;
        let fits = count.is_none_or(|count| count == found);
        fits.then_some(()).ok_or(Fault::Misshapen)
    }

    fn goes_on(&mut self, _: usize, _: &Terminator) -> Walked<bool> {
        Ok(self.passes.len() > 0)
    }

    fn pass(&mut self, walker: &mut Walker, body: &[Op]) -> Walked<Case> {
        let pass = self.passes.next().ok_or(Fault::Misshapen)?;
        let at_game = self.at_game;
        walker.block(
            body,
            &mut Self {
                at_game,
                ..Self::of(pass)
            },
        )
    }

    fn plays(&self) -> bool {
        self.at_game.is_some()
    }

    fn play(&mut self, walker: &mut Walker) -> Walked {
        self.at_game.map_or(Ok(()), |at_game| at_game(walker))
    }
}
