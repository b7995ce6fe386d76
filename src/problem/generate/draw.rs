//! Draws the fields of a case at a given scale, and builds what `assume` promises of them.

use std::collections::BTreeSet;

use super::Scale;
use super::indexed::Items;
use super::lists::Repeats;
use super::numbers::Numbers;
use super::plan::Field;
use super::span::Span;
use super::walk::{Fault, Room, Walked};
use crate::lang::eval::{Env, Value};
use crate::problem::Shape;

/// The most numbers and letters in one input, whatever its limits allow.
pub const MOST_NUMBERS: u64 = 10_000_000;
/// The longest list that starts with its own length, and the most passes before a terminator.
const MOST_UNNAMED: i128 = 1000;
/// The most that stands in for a limit that is not stated.
pub const UNSTATED: Scale = Scale::new(10u64.pow(18), 100_000);
const TRIES_FOR_AN_ITEM: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// Lengths vary within the scale.
    Varied,
    /// Every length is the most that the scale allows, or all but.
    Heavy,
    /// Exactly so, and the numbers are large too.
    Heaviest,
}

pub struct Draw {
    pub numbers: Numbers,
    pub scale: Scale,
    pub weight: Weight,
    /// What stands in for limits that are not stated.
    pub unstated: Scale,
    /// How many times lengths are halved, since larger cases have failed.
    pub halvings: u32,
    /// How many times the present case has been drawn, and the present number.
    pub attempt: u32,
    pub failures: u32,
    /// Whether lists should mostly come in equal pairs.
    pub pairs_up: bool,
    /// The numbers and letters of the present case so far.
    pub size: u64,
    words: Vec<Value>,
}

impl Draw {
    pub fn new(numbers: Numbers) -> Self {
        Self {
            numbers,
            scale: Scale::SMALL,
            weight: Weight::Varied,
            unstated: UNSTATED,
            halvings: 0,
            attempt: 0,
            failures: 0,
            pairs_up: false,
            size: 0,
            words: Vec::new(),
        }
    }

    pub fn begin_case(&mut self) {
        self.numbers.forget();
        self.words.clear();
        self.size = 0;
    }

    pub fn field(&mut self, field: &Field, room: Room, env: &mut Env) -> Walked<Value> {
        let no_room = Fault::NoRoom(field.variable.slot);
        if room.span.is_empty() && room.count != Some(0) {
            return Err(no_room);
        }
        let span = field.usual(field.promises.narrowed(room.span, env)?);
        let count = match (room.count, field.shape) {
            (Some(count), _) => count,
            (None, Shape::Number | Shape::Word) => 1,
            (None, _) => self.leading_length(field, span, env)?,
        };
        let each = room.width.unwrap_or(field.item_width() as u64).max(1);
        self.reserve(count.saturating_mul(each))?;
        let share = room
            .total
            .map(|total| total / i128::from((count * each).max(1)));
        let span = span.up_to(share.unwrap_or(span.most));
        let mut value = match field.shape {
            Shape::Number => Value::Int(self.number(field, span) as i64),
            Shape::Word => self.word(field, span)?,
            Shape::List(_) | Shape::Tuples(..) => self.list(field, count as usize, span, env)?,
            Shape::Words(_) | Shape::Rows(..) => {
                self.rows(field, count as usize, Room { span, ..room }, env)?
            }
        };
        for test in &field.promises.indexed_tests {
            let items = match field.variable.is_text {
                true => Items::Letters(&field.promises.letters),
                false => Items::Numbers(self.scaled(field, span)),
            };
            value = test.mend(value, &items, &mut self.numbers, env)?;
        }
        Ok(value)
    }

    fn reserve(&mut self, numbers: u64) -> Walked {
        self.size = self
            .size
            .checked_add(numbers)
            .filter(|&it| it <= MOST_NUMBERS)
            .ok_or(Fault::TooLarge)?;
        Ok(())
    }

    fn number(&mut self, field: &Field, span: Span) -> i128 {
        let number = match self.weight {
            _ if field.is_size => self.length(self.stated_lengths(field, span)),
            Weight::Varied => {
                let span = self.scaled(field, span);
                self.numbers.any(span)
            }
            _ => {
                let span = self.scaled(field, span);
                let is_top =
                    field.is_ceiling || self.weight == Weight::Heaviest && self.attempt == 0;
                match self.numbers.below(4) {
                    _ if is_top => self.near_top(span),
                    0 => self.near_top(span) - self.numbers.nudge().abs().min(span.count() / 2),
                    1 => self
                        .numbers
                        .even_spread(span.from(span.most - span.count() / 8)),
                    _ => self.numbers.any(span),
                }
            }
        };
        self.numbers.remember(number);
        number
    }

    /// The most, unless a condition has refused that. Then a little less, and later far less.
    fn near_top(&mut self, span: Span) -> i128 {
        match self.failures {
            0..4 => span.nearest(span.most - i128::from(self.failures)),
            _ => {
                let reach = span.count() >> ((self.failures - 4) / 3).min(64);
                self.numbers
                    .even_spread(span.up_to(span.least + reach).from(span.least + reach / 2))
            }
        }
    }

    /// The numbers of `span` that suit the scale.
    fn scaled(&mut self, field: &Field, span: Span) -> Span {
        let unstated = match field.variable.is_wide {
            _ if field.has_most => u64::MAX,
            true => self.unstated.number,
            // What is computed with must leave room for products.
            false => self.unstated.number.min(1_000_000_000),
        };
        let span = span.up_to(i128::from(unstated).max(2 * span.least));
        let span = span.smallest(self.scale.number.into());
        let digits = span.count().max(1).ilog2();
        match self.halvings {
            0 => span,
            _ if self.numbers.one_in(2) => span,
            halvings => {
                span.smallest(span.count() >> (digits * halvings / 8).max(halvings).min(digits))
            }
        }
    }

    fn stated_lengths(&self, field: &Field, span: Span) -> Span {
        match field.has_most {
            true => span,
            false => span.up_to(i128::from(self.unstated.length).max(2 * span.least)),
        }
    }

    pub fn length(&mut self, span: Span) -> i128 {
        let longest = i128::from(self.scale.length);
        let span = span.up_to(longest.max(span.least + longest / 2));
        let span = span.up_to(span.least + ((span.most - span.least) >> self.halvings.min(64)));
        match self.weight {
            Weight::Varied if span.count() > 32 && self.numbers.one_in(2) => {
                self.numbers.any_magnitude(span)
            }
            Weight::Varied => self.numbers.any(span),
            // Some verdicts need a length of the other parity.
            Weight::Heavy if self.attempt > 3 => {
                span.nearest(self.near_top(span) - self.numbers.below(2) as i128)
            }
            Weight::Heavy | Weight::Heaviest => self.near_top(span),
        }
    }

    pub fn passes(&mut self) -> usize {
        self.length(Span::new(1, MOST_UNNAMED / 10)) as usize
    }

    fn leading_length(&mut self, field: &Field, items: Span, env: &mut Env) -> Walked<u64> {
        let mut lengths = field.promises.leading_lengths(env)?;
        lengths = lengths.up_to(MOST_UNNAMED.min(self.unstated.length.into()));
        if field.promises.is_distinct && field.item_width() == 1 {
            lengths = lengths.up_to(items.count());
        }
        let may_be_empty = matches!(field.shape, Shape::Rows(..));
        Ok(self.length(lengths.from((!may_be_empty).into())) as u64)
    }

    fn repeats(&mut self, is_distinct: bool) -> Repeats {
        match self.pairs_up && !self.numbers.one_in(4) {
            _ if is_distinct => Repeats::None,
            true => Repeats::Pairs,
            false => self.numbers.repeats(),
        }
    }

    fn column(&mut self, count: usize, span: Span) -> Vec<i128> {
        if self.weight == Weight::Varied || self.weight == Weight::Heavy && self.numbers.one_in(4) {
            return self.numbers.several(count, span);
        }
        let mut list = self.numbers.several_large(count, span);
        if let Some(greatest) = list
            .iter_mut()
            .max()
            .filter(|_| self.weight == Weight::Heaviest)
        {
            *greatest = span.most;
        }
        list
    }

    fn list(&mut self, field: &Field, count: usize, allowed: Span, env: &mut Env) -> Walked<Value> {
        let promises = &field.promises;
        let (count, width) = match promises.is_flat {
            true => (count * field.item_width(), 1),
            false => (count, field.item_width()),
        };
        if count == 0 {
            return Ok(Vec::<i64>::new().into());
        }
        if promises.is_tree {
            return Ok(self.numbers.tree(count).into());
        }
        let is_acyclic = promises.is_acyclic || field.is_graph && !self.numbers.one_in(4);
        if is_acyclic && width == 2 {
            let vertices = allowed.smallest((10 * count as i128).max(MOST_UNNAMED));
            let has_spine = self.weight != Weight::Varied || self.numbers.one_in(3);
            let edges = self.numbers.acyclic_edges(count, vertices, has_spine);
            return Ok(edges.into());
        }
        let mut span = self.scaled(field, allowed);
        if promises.is_distinct && width == 1 && span.count() < 3 * count as i128 / 2 {
            span = allowed.smallest(3 * count as i128 / 2);
        }
        let repeats = self.repeats(promises.is_distinct);
        let mut columns =
            Vec::from_iter((0..width).map(|_| self.column(repeats.fresh(count), span)));
        if promises.is_distinct && width == 1 {
            self.numbers.make_distinct(&mut columns[0], span);
        }
        columns[0]
            .iter()
            .take(4)
            .for_each(|&it| self.numbers.remember(it));
        let has_tests = !promises.item_tests.is_empty() && matches!(field.shape, Shape::List(_));
        if width == 1 && !has_tests {
            let mut list = columns.remove(0);
            self.numbers.repeat(&mut list, repeats, count);
            for member in &promises.members {
                let (member, index) = (member.int(env)?.into(), self.numbers.below(count));
                if allowed.contains(member) && !list.contains(&member) {
                    list[index] = member;
                }
            }
            if promises.is_sorted {
                list.sort_unstable();
            }
            return Ok(Vec::from_iter(list.iter().map(|&it| it as i64)).into());
        }
        let mut seen = promises.is_distinct.then(BTreeSet::new);
        let mut items = Vec::new();
        for index in 0..repeats.fresh(count) {
            let mut item = Vec::from_iter(columns.iter().map(|column| column[index] as i64));
            for tries in 0..TRIES_FOR_AN_ITEM {
                let passes = promises.item_tests.is_empty()
                    || passes_alone(field, item.clone().into(), env)?;
                if passes && seen.as_mut().is_none_or(|seen| seen.insert(item.clone())) {
                    break;
                }
                let span = if tries < TRIES_FOR_AN_ITEM / 2 {
                    span
                } else {
                    allowed
                };
                item.fill_with(|| match self.numbers.one_in(2) {
                    true => self.numbers.any_magnitude(span) as i64,
                    false => self.numbers.even_spread(span) as i64,
                });
            }
            items.push(item);
        }
        self.numbers.repeat(&mut items, repeats, count);
        if promises.is_sorted {
            items.sort_unstable();
        }
        Ok(items.concat().into())
    }

    fn word(&mut self, field: &Field, lengths: Span) -> Walked<Value> {
        let length = self.length(self.stated_lengths(field, lengths)) as usize;
        self.reserve(length as u64)?;
        let letters = &field.promises.letters;
        let all = Span::new(0, letters.len() as i128 - 1);
        let mut indices = match self.numbers.below(4) {
            _ if self.halvings > 0 => self.numbers.evenly(length, all),
            0 => self.numbers.several(length, all),
            1 => self.numbers.runs(length, all),
            _ => self.numbers.evenly(length, all),
        };
        if field.promises.is_distinct {
            self.numbers.make_distinct(&mut indices, all);
        }
        let mut word = Vec::from_iter(indices.iter().map(|&index| letters[index as usize]));
        if field.promises.is_sorted {
            word.sort_unstable();
        }
        Ok(word.into())
    }

    fn rows(&mut self, field: &Field, count: usize, room: Room, env: &mut Env) -> Walked<Value> {
        let promises = &field.promises;
        if promises.is_acyclic && room.width.is_none() {
            let (first, most) = (room.span.least, self.leading_length(field, room.span, env)?);
            self.reserve(count as u64 * count as u64 / 2)?;
            let rows = self
                .numbers
                .acyclic_rows(Span::new(first, first + count as i128 - 1), most as usize);
            return Ok(Vec::from_iter(rows.into_iter().map(Value::from)).into());
        }
        let repeats = self.repeats(promises.has_distinct_rows);
        let mut seen = promises.has_distinct_rows.then(BTreeSet::new);
        let shares_words =
            field.variable.is_text && !self.words.is_empty() && !self.numbers.one_in(3);
        let (mut rows, before) = (Vec::new(), self.size);
        for _ in 0..repeats.fresh(count) {
            let mut row = self.row(field, room, shares_words, env)?;
            for _ in 0..TRIES_FOR_AN_ITEM {
                let passes = promises.item_tests.is_empty()
                    || passes_alone(field, vec![row.clone()].into(), env)?;
                if passes && seen.as_mut().is_none_or(|seen| seen.insert(row.clone())) {
                    break;
                }
                row = self.row(field, room, false, env)?;
            }
            rows.push(row);
        }
        let copies = (count - rows.len()) as u64;
        self.reserve((self.size - before) / (rows.len() as u64).max(1) * copies)?;
        self.numbers.repeat(&mut rows, repeats, count);
        if promises.has_sorted_rows {
            rows.sort_unstable();
        }
        if field.variable.is_text {
            self.words.clone_from(&rows);
        }
        Ok(rows.into())
    }

    fn row(
        &mut self,
        field: &Field,
        room: Room,
        shares_words: bool,
        env: &mut Env,
    ) -> Walked<Value> {
        if shares_words && self.numbers.one_in(2) {
            let word = self.numbers.random.pick(&self.words);
            let is_spelt = word
                .numbers()
                .iter()
                .all(|it| field.promises.letters.contains(it));
            if is_spelt && room.span.contains(word.numbers().len() as i128) {
                return Ok(word.clone());
            }
        }
        if field.variable.is_text {
            return self.word(field, room.span);
        }
        let width = match room.width {
            Some(width) => width,
            None => self.leading_length(field, room.span, env)?,
        };
        self.reserve(if room.width.is_none() { width } else { 0 })?;
        self.list(field, width as usize, room.span, env)
    }
}

/// Whether a list of one item keeps the conditions that are on each item.
fn passes_alone(field: &Field, list: Value, env: &mut Env) -> Walked<bool> {
    env.set(field.variable.slot, list);
    for test in &field.promises.item_tests {
        if test.int(env)? == 0 {
            return Ok(false);
        }
    }
    Ok(true)
}
