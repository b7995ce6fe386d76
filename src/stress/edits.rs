//! Ways to make an input smaller. They know nothing of its limits: what they give is rebuilt.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use crate::lang::Slot;
use crate::lang::eval::Value;
use crate::lang::tree::{Expr, Kind};
use crate::problem::generate::{Case, Part};
use crate::problem::{Dimension, Problem, Shape, Step, Times};

/// More numbers than these are not tried one by one, or in pairs.
const MOST_SINGLES: usize = 200;
const MOST_PAIRED: usize = 12;
/// A sequence is cut into at most so many pieces.
const MOST_PIECES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    /// It says how long another is, and follows that.
    Length,
    Text,
    /// So many to an item.
    Numbers(usize),
}

/// What becomes of numbers that are cut from a list. Their xor or sum is often all that matters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Dropped,
    Xor,
    Sum,
}

/// Which sequences lose items: cases, passes, rows, lists and words.
#[derive(Clone, Copy)]
pub enum Target {
    /// By its place among them all.
    One(usize),
    /// Such as lists that go side by side, or the rows of a matrix.
    AllOfLength(usize),
}

pub struct Editor {
    fields: BTreeMap<Slot, Field>,
}

impl Editor {
    pub fn new(problem: &Problem) -> Self {
        let mut editor = Self {
            fields: BTreeMap::new(),
        };
        editor.note(&problem.case);
        editor
    }

    fn note(&mut self, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Read(slot, shape) => {
                    let (field, dimensions) = match shape {
                        Shape::Number => (Field::Numbers(1), vec![]),
                        Shape::Word => (Field::Text, vec![]),
                        Shape::Words(count) => (Field::Text, vec![count]),
                        Shape::List(count) => (Field::Numbers(1), vec![count]),
                        Shape::Tuples(count, width) => (Field::Numbers(*width), vec![count]),
                        Shape::Rows(count, width) => (Field::Numbers(1), vec![count, width]),
                    };
                    for dimension in dimensions {
                        if let Dimension::Given(length) = dimension {
                            self.note_length(length);
                        }
                    }
                    self.fields.insert(*slot, field);
                }
                Step::Repeat(times, body) => {
                    if let Times::Count(count) = times
                        && Step::any(body, &|step| matches!(step, Step::Read(..)))
                    {
                        self.note_length(count);
                    }
                    self.note(body);
                }
                _ => {}
            }
        }
    }

    fn note_length(&mut self, length: &Expr) {
        for (slot, field) in &mut self.fields {
            let is_used = |it: &Expr| matches!(it.kind, Kind::Variable(used) if used == *slot);
            if *field == Field::Numbers(1) && length.any(&is_used) {
                *field = Field::Length;
            }
        }
    }

    /// Of each sequence in an input, the cases first.
    pub fn lengths(&self, cases: &[Case]) -> Vec<usize> {
        let mut lengths = Vec::new();
        self.cut_passes(&mut cases.to_vec(), Fold::Dropped, &mut |length| {
            lengths.push(length);
            0..0
        });
        lengths
    }

    pub fn cut(
        &self,
        cases: &[Case],
        target: Target,
        range: Range<usize>,
        fold: Fold,
    ) -> Vec<Case> {
        let (mut cases, mut places) = (cases.to_vec(), 0..);
        self.cut_passes(
            &mut cases,
            fold,
            &mut |length| match (target, places.next()) {
                (Target::One(wanted), Some(place)) if place == wanted => range.clone(),
                (Target::AllOfLength(wanted), Some(1..)) if length == wanted => range.clone(),
                _ => 0..0,
            },
        );
        cases
    }

    fn cut_passes(&self, passes: &mut Vec<Case>, fold: Fold, pick: &mut Pick) {
        passes.drain(pick(passes.len()));
        for part in passes.iter_mut().flat_map(|pass| &mut pass.parts) {
            match part {
                Part::Repeat(passes) => self.cut_passes(passes, fold, pick),
                Part::Field(slot, value) => cut_value(value, self.fields[slot], fold, pick),
            }
        }
    }

    /// All that are no lengths or letters.
    pub fn numbers(&self, cases: &[Case]) -> Vec<i64> {
        let mut numbers = Vec::new();
        self.each_run(&mut cases.to_vec(), &mut |run| numbers.extend(&*run));
        numbers
    }

    pub fn with_numbers(&self, cases: &[Case], mut numbers: &[i64]) -> Vec<Case> {
        let mut cases = cases.to_vec();
        self.each_run(&mut cases, &mut |run| {
            let own;
            (own, numbers) = numbers.split_at(run.len());
            run.copy_from_slice(own);
        });
        cases
    }

    /// With every number as near 0 as it may be, once that is rebuilt.
    pub fn flattened(&self, cases: &[Case]) -> Vec<Case> {
        let mut cases = cases.to_vec();
        self.each_run(&mut cases, &mut |run| run.fill(0));
        cases
    }

    fn each_run(&self, passes: &mut [Case], visit: &mut dyn FnMut(&mut [i64])) {
        fn runs(value: &mut Value, visit: &mut dyn FnMut(&mut [i64])) {
            match value {
                Value::Int(number) => visit(std::slice::from_mut(number)),
                Value::Flat(numbers) => visit(Rc::<Vec<_>>::make_mut(numbers)),
                Value::Nested(rows) => Rc::make_mut(rows).iter_mut().for_each(|it| runs(it, visit)),
            }
        }
        for part in passes.iter_mut().flat_map(|pass| &mut pass.parts) {
            match part {
                Part::Repeat(passes) => self.each_run(passes, visit),
                Part::Field(slot, value) if matches!(self.fields[slot], Field::Numbers(_)) => {
                    runs(value, visit);
                }
                Part::Field(..) => {}
            }
        }
    }
}

/// Is told a sequence's length, and says which items it loses.
type Pick<'a> = dyn FnMut(usize) -> Range<usize> + 'a;

fn cut_value(value: &mut Value, field: Field, fold: Fold, pick: &mut Pick) {
    match value {
        Value::Int(_) => {}
        Value::Nested(rows) => {
            let rows = Rc::make_mut(rows);
            rows.drain(pick(rows.len()));
            rows.iter_mut()
                .for_each(|row| cut_value(row, field, fold, pick));
        }
        Value::Flat(numbers) => {
            let width = if let Field::Numbers(width) = field {
                width
            } else {
                1
            };
            let Range { start, end } = pick(numbers.len() / width);
            if start == end {
                return;
            }
            let numbers = Rc::make_mut(numbers);
            let lost: Vec<i64> = numbers.drain(start * width..end * width).collect();
            if let (Some(heir), Field::Numbers(1)) =
                (numbers.get_mut(start.saturating_sub(1)), field)
            {
                *heir = lost.into_iter().fold(*heir, |heir, lost| match fold {
                    Fold::Dropped => heir,
                    Fold::Xor => heir ^ lost,
                    Fold::Sum => heir.wrapping_add(lost),
                });
            }
        }
    }
}

/// What to cut from a sequence, most first: all but a few, then halves, quarters and so on.
pub fn ranges(length: usize) -> Vec<Range<usize>> {
    let halvings = std::iter::successors(Some(length / 2), |size| Some(size / 2));
    let sizes: Vec<usize> = halvings.take_while(|&size| size > 0).collect();
    let mut ranges: Vec<_> = (0..length.min(3))
        .flat_map(|kept| [kept..length, 0..length - kept])
        .collect();
    ranges.extend(
        sizes
            .iter()
            .flat_map(|size| [length - size..length, 0..*size]),
    );
    for size in sizes
        .into_iter()
        .filter(|size| length / size <= MOST_PIECES)
    {
        ranges.extend(
            (size..length)
                .step_by(size)
                .map(|start| start..length.min(start + size)),
        );
    }
    // Two items may go only together, as where the count must stay even.
    if length <= MOST_PIECES {
        ranges.extend((2..=length).map(|end| end - 2..end));
    }
    ranges
}

/// Changes to all the numbers at once.
pub fn lowered_together(numbers: &[i64]) -> impl Iterator<Item = Vec<i64>> {
    let mapped = |change: &dyn Fn(i64) -> i64| numbers.iter().map(|&it| change(it)).collect();
    let distinct = Vec::from_iter(BTreeSet::from_iter(numbers.iter().copied()));
    let least = distinct.first().copied().unwrap_or(0);
    (0..8).map(move |way| match way {
        0 => mapped(&|_| 0),
        1 => mapped(&|it| distinct.partition_point(|&other| other <= it) as i64),
        2 => mapped(&|it| 2 - (it & 1)),
        3 => mapped(&|it| it.wrapping_sub(least).wrapping_add(1)),
        4 => mapped(&|it| it & 0xff),
        5 => mapped(&|it| it >> 8),
        6 => mapped(&|it| it & !0xffff_ffff),
        _ => mapped(&|it| it >> 1),
    })
}

/// The places of numbers that are worth lowering by the same amount: equal ones, each one, pairs.
pub fn groups(numbers: &[i64]) -> Vec<Vec<usize>> {
    let mut equal = BTreeMap::<i64, Vec<usize>>::new();
    for (place, &number) in numbers.iter().enumerate() {
        equal.entry(number).or_default().push(place);
    }
    let mut groups: Vec<_> = equal
        .into_values()
        .rev()
        .filter(|it| it.len() > 1)
        .take(MOST_SINGLES)
        .collect();
    let places = 0..numbers.len();
    if numbers.len() <= MOST_SINGLES {
        groups.extend(places.clone().map(|place| vec![place]));
    }
    if numbers.len() <= MOST_PAIRED {
        groups.extend(places.flat_map(|second| (0..second).map(move |first| vec![first, second])));
    }
    groups
}

/// `numbers` with those at `places` lowered alike, by subtracting or by clearing bits. `stride`
/// worked last, so its multiples may keep a remainder that the failure needs.
pub fn lowered<'a>(
    numbers: &'a [i64],
    places: &'a [usize],
    stride: u64,
) -> impl Iterator<Item = Vec<i64>> + 'a {
    let own = || places.iter().map(|&place| numbers[place].unsigned_abs());
    let (least, shared_bits) = (
        own().min().unwrap_or(0),
        own().fold(!0, |bits, it| bits & it),
    );
    let powers = || {
        (0..64)
            .map(|shift| 1u64 << shift)
            .take_while(move |&it| it <= least)
    };
    let lands_on = (0..4).chain(powers()).chain([least & 0xff, least % 1000]);
    let mut amounts: BTreeSet<u64> = lands_on.filter_map(|it| least.checked_sub(it)).collect();
    amounts.extend(powers().map(|power| least / power).chain(1..=least.min(6)));
    amounts.extend(
        powers()
            .map(|power| power & shared_bits)
            .chain([shared_bits]),
    );
    let stride = stride.checked_shr(stride.trailing_zeros()).unwrap_or(1);
    amounts.extend(
        powers()
            .filter_map(|power| power.checked_mul(stride))
            .filter(|&it| it <= least),
    );
    amounts
        .into_iter()
        .rev()
        .filter(|&it| it > 0)
        .map(move |amount| {
            let mut numbers = numbers.to_vec();
            for &place in places {
                let towards_zero = (amount as i64).wrapping_mul(numbers[place].signum());
                numbers[place] = numbers[place].wrapping_sub(towards_zero);
            }
            numbers
        })
}
