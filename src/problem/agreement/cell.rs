//! The numbers of a case that the check sets itself: those of one position, and the parameters.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::lang::Slot;
use crate::lang::eval::{Env, Value};
use crate::problem::generate::{Case, Field, InputFormat, Part, constants};

/// Where a field has no limit, the check goes no further than this.
const UNSTATED_MOST: i64 = 1_000_000_000;
const MOST_CONSTANTS: usize = 12;

/// A lone number, or one in the last item of a list. Within a `repeat` it is in the last pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cell {
    pub slot: Slot,
    /// How many numbers follow it in its field.
    from_end: usize,
}

impl Cell {
    pub fn get(self, case: &Case) -> Option<i64> {
        let value = last_value(case, self.slot)?;
        let numbers = value.rows().last().unwrap_or(value).numbers();
        numbers.iter().rev().nth(self.from_end).copied()
    }

    pub fn set(self, case: &mut Case, number: i64) {
        for part in &mut case.parts {
            match part {
                Part::Field(slot, value) if *slot == self.slot => self.put(value, number),
                Part::Field(..) => {}
                Part::Repeat(passes) => passes
                    .last_mut()
                    .into_iter()
                    .for_each(|it| self.set(it, number)),
            }
        }
    }

    #[inline]
    pub fn assign(self, env: &mut Env, number: i64) {
        let mut value = env.get(self.slot);
        self.put(&mut value, number);
        env.set(self.slot, value);
    }

    fn put(self, value: &mut Value, number: i64) {
        match value {
            Value::Int(old) => *old = number,
            Value::Flat(numbers) => {
                let place = Rc::make_mut(numbers).iter_mut().rev().nth(self.from_end);
                place.into_iter().for_each(|old| *old = number);
            }
            Value::Nested(rows) => Rc::make_mut(rows)
                .last_mut()
                .into_iter()
                .for_each(|it| self.put(it, number)),
        }
    }
}

fn last_value(case: &Case, wanted: Slot) -> Option<&Value> {
    case.parts.iter().find_map(|part| match part {
        Part::Field(slot, value) => (*slot == wanted).then_some(value),
        Part::Repeat(passes) => last_value(passes.last()?, wanted),
    })
}

/// What each field of a problem is to the check.
pub struct Cells<'p> {
    pub format: InputFormat<'p>,
    /// Those of the rule and the formula, from 3 on.
    pub constants: Vec<i64>,
}

impl<'p> Cells<'p> {
    pub fn new(format: &InputFormat<'p>) -> Self {
        let mut constants = constants(format.problem());
        constants.retain(|&it| it > 2);
        let format = format.clone();
        Self { format, constants }
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field<'p>> {
        self.format.fields().into_iter()
    }

    pub fn has_parameters(&self) -> bool {
        self.fields().any(|it| it.is_parameter)
    }

    pub fn has_lists(&self) -> bool {
        self.fields().any(|it| {
            self.format
                .problem()
                .scope
                .ty(it.variable.slot)
                .item()
                .is_some()
        })
    }

    fn cells(&self, case: &Case, wanted: impl Fn(&Field) -> bool) -> Vec<Cell> {
        let of = |field: &Field| {
            let slot = field.variable.slot;
            (0..field.item_width())
                .rev()
                .map(move |from_end| Cell { slot, from_end })
        };
        let fields = self.fields().filter(|it| it.is_free() && wanted(it));
        fields
            .flat_map(of)
            .filter(|cell| cell.get(case).is_some())
            .collect()
    }

    /// Those that can change while the game's tables stay.
    pub fn swept(&self, case: &Case) -> Vec<Cell> {
        self.cells(case, |it| it.is_position && !it.is_parameter)
    }

    pub fn parameters(&self, case: &Case) -> Vec<Cell> {
        self.cells(case, |it| it.is_parameter)
    }

    /// What tells one setting of the parameters from another.
    pub fn setting(&self, case: &Case) -> Vec<Option<Value>> {
        let parameters = self.fields().filter(|it| it.is_parameter);
        parameters
            .map(|it| last_value(case, it.variable.slot).cloned())
            .collect()
    }

    /// What its own limits allow.
    pub fn limits(&self, slot: Slot) -> RangeInclusive<i64> {
        let narrow = |number: i128| number.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let field = self.fields().find(|it| it.variable.slot == slot);
        field.map_or(0..=0, |field| {
            let span = field.usual(field.variable.span);
            let unstated = self
                .constants
                .last()
                .map_or(0, |it| it.saturating_mul(4))
                .max(UNSTATED_MOST);
            let most = if field.has_most {
                narrow(span.most)
            } else {
                unstated
            };
            narrow(span.least)..=most.max(narrow(span.least))
        })
    }

    /// What its limits allow while the fields that are not `swept` stay as they are.
    pub fn range(&self, cell: Cell, case: &Case, swept: &[Cell]) -> RangeInclusive<i64> {
        let (mut least, mut most) = self.limits(cell.slot).into_inner();
        let fixed = |slot| match last_value(case, slot) {
            Some(&Value::Int(number)) if swept.iter().all(|it| it.slot != slot) => Some(number),
            _ => None,
        };
        for order in &self.format.problem().limits.orders {
            if let Some(other) = fixed(order.smaller).filter(|_| order.larger == cell.slot) {
                least = least.max(other.saturating_add_unsigned(order.gap));
            }
            if let Some(other) = fixed(order.larger).filter(|_| order.smaller == cell.slot) {
                most = most.min(other.saturating_sub_unsigned(order.gap));
            }
        }
        least..=most
    }

    fn edited(&self, case: &Case, numbers: impl IntoIterator<Item = (Cell, i64)>) -> Option<Case> {
        let mut case = case.clone();
        numbers
            .into_iter()
            .for_each(|(cell, number)| cell.set(&mut case, number));
        self.format.rebuilt(&case)
    }

    /// `case` with each number that only limits others as large as it may be.
    pub fn with_room(&self, case: Case) -> Case {
        let idle = self.cells(&case, |it| !it.is_position && !it.is_parameter);
        idle.into_iter().fold(case, |case, cell| {
            self.edited(&case, [(cell, *self.limits(cell.slot).end())])
                .unwrap_or(case)
        })
    }

    /// A valid case with these parameters. Its position is raised if they need that.
    fn with_setting(&self, base: &Case, setting: &[(Cell, i64)]) -> Option<Case> {
        let peak = setting.iter().map(|it| it.1).max()?;
        let others = self.cells(base, |_| true);
        let raised = |number| others.iter().map(move |&cell| (cell, number));
        let has_it = |case: &Case| {
            setting
                .iter()
                .all(|&(cell, number)| cell.get(case) == Some(number))
        };
        [
            None,
            Some(peak.saturating_add(1)),
            Some(peak.saturating_mul(2)),
        ]
        .into_iter()
        .find_map(|number| {
            let numbers = number
                .into_iter()
                .flat_map(raised)
                .chain(setting.iter().copied());
            self.edited(base, numbers).filter(has_it)
        })
    }

    /// The valid ones among about `count` settings, from the smallest on.
    pub fn small_settings(&self, base: &Case, count: usize) -> Vec<Case> {
        let cells = self.parameters(base);
        let ranges = Vec::from_iter(
            cells
                .iter()
                .map(|it| smallest(self.limits(it.slot), count as i64)),
        );
        let mut settings = Vec::new();
        let (mut tried, mut side) = (0, 0);
        while tried < count && side < count as i64 && !cells.is_empty() {
            shell(&ranges, side, &mut |numbers| {
                tried += 1;
                let setting = Vec::from_iter(cells.iter().copied().zip(numbers.iter().copied()));
                settings.extend(self.with_setting(base, &setting));
                tried < 2 * count
            });
            side += 1;
        }
        settings
    }

    /// Each parameter at its limits and beside each constant, and then all at their most.
    pub fn edges(&self, base: &Case) -> Vec<Case> {
        let cells = self.parameters(base);
        let mut settings = Vec::new();
        for &cell in &cells {
            let limits = self.limits(cell.slot);
            let constants = self.constants.iter().rev().take(MOST_CONSTANTS);
            let powers = [1000, 10_000, 100_000].into_iter();
            let near = constants
                .flat_map(|&it| [it - 1, it, it.saturating_add(1)])
                .chain(powers);
            let ends = [*limits.start(), *limits.end() - 1, *limits.end()];
            let numbers = std::collections::BTreeSet::from_iter(
                near.chain(ends).filter(|it| limits.contains(it)),
            );
            settings.extend(
                numbers
                    .into_iter()
                    .filter_map(|it| self.with_setting(base, &[(cell, it)])),
            );
        }
        let all = cells
            .iter()
            .map(|&cell| (cell, *self.limits(cell.slot).end()));
        settings.extend(self.edited(base, all).filter(|_| cells.len() > 1));
        settings
    }
}

/// `range` without the negative numbers that are further than half of `reach` from 0.
pub fn smallest(range: RangeInclusive<i64>, reach: i64) -> RangeInclusive<i64> {
    let (least, most) = range.into_inner();
    least.max(most.min(0).saturating_sub(reach / 2))..=most
}

/// Visits each point whose furthest coordinate is `side` from the start of its range, for as long
/// as `visit` says so. Says whether it visited them all.
pub fn shell(
    ranges: &[RangeInclusive<i64>],
    side: i64,
    visit: &mut impl FnMut(&[i64]) -> bool,
) -> bool {
    let mut point = Vec::from_iter(ranges.iter().map(|it| *it.start()));
    // `far` is the first coordinate that is so far out.
    for far in 0..ranges.len() {
        let bounds = |axis: usize| {
            let (start, end) = (*ranges[axis].start(), *ranges[axis].end());
            let out = start.saturating_add(side);
            (
                if axis == far { out } else { start },
                end.min(out - i64::from(axis < far)),
            )
        };
        if (0..ranges.len()).map(bounds).any(|(low, high)| low > high) {
            continue;
        }
        (0..ranges.len()).for_each(|axis| point[axis] = bounds(axis).0);
        loop {
            if !visit(&point) {
                return false;
            }
            let Some(axis) = (0..ranges.len()).rfind(|&axis| point[axis] < bounds(axis).1) else {
                break;
            };
            point[axis] += 1;
            (axis + 1..ranges.len()).for_each(|later| point[later] = bounds(later).0);
        }
    }
    true
}
