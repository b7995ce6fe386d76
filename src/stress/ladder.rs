//! Which input to try next. Each rung is a size of input; they start one by one, smallest first,
//! and then share the time.

use std::rc::Rc;
use std::time::Duration;

use super::edits::Editor;
use super::reference::Basis;
use crate::base::{Error, Result};
use crate::problem::Problem;
use crate::problem::generate::{Case, Generator, InputFormat, Scale, Size};

/// A rung starts once each one below it has had this much more time.
const HEAD_START: Duration = Duration::from_millis(10);
/// An input gets more cases, by at most this factor, until they take about this long in all.
const FASTEST_GROWTH: f64 = 8.0;
const LONG_ENOUGH: Duration = Duration::from_millis(100);
/// A rung gives up a basis after so many inputs in a row that it could not answer.
const MOST_MISSES: u32 = 2;
const CROWD: usize = 1000;
/// The cases in a rung's first input, for a program that is slow to start.
const FIRST_CROWD: u64 = 100;
const ANY: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Every case in turn, smallest first.
    Smallest,
    Drawn(Scale),
    /// Those of `fibonacci_pairs`, largest first.
    Fibonacci,
    Whole(Size),
}

/// Large numbers come in short lists first, since a failure there is small already.
const KINDS: [Kind; 15] = [
    Kind::Smallest,
    Kind::Drawn(Scale::new(3, 8)),
    Kind::Drawn(Scale::SMALL),
    Kind::Drawn(Scale::new(100, 3)),
    Kind::Drawn(Scale::new(30, 16)),
    Kind::Drawn(Scale::new(3000, 3)),
    Kind::Drawn(Scale::new(1_000_000, 2)),
    Kind::Drawn(Scale::new(ANY, 2)),
    Kind::Fibonacci,
    Kind::Drawn(Scale::new(ANY, 6)),
    Kind::Drawn(Scale::new(3, 300)),
    Kind::Drawn(Scale::MEDIUM),
    Kind::Drawn(Scale::new(ANY, 3000)),
    Kind::Whole(Size::Max),
    Kind::Whole(Size::Crowded),
];

impl Kind {
    fn is_as_hard_as(self, other: Self) -> bool {
        match (self, other) {
            (Self::Drawn(own), Self::Drawn(other)) => {
                own.number >= other.number && own.length >= other.length
            }
            (Self::Whole(_), Self::Drawn(_)) => true,
            _ => false,
        }
    }
}

struct Rung {
    kind: Kind,
    /// `None` once nothing can answer its inputs.
    basis: Option<Basis>,
    count: u64,
    spent: Duration,
    misses: u32,
    has_passed: bool,
    /// Why its input could not be made.
    unbuilt: Option<String>,
}

pub enum Shortfall {
    OutOfTime,
    Unanswered,
    /// With the generator's reason.
    Unbuilt(String),
}

pub struct Ladder<'p> {
    format: InputFormat<'p>,
    pub generator: Generator<'p>,
    smallest: Box<dyn Iterator<Item = Case> + 'p>,
    /// Taken from `smallest`, but left out of the last input.
    waiting: Vec<Case>,
    fibonacci: Vec<Case>,
    least_count: u64,
    rungs: Vec<Rung>,
    current: usize,
}

impl<'p> Ladder<'p> {
    pub fn new(problem: &'p Problem, format: &InputFormat<'p>, seed: u64, basis: Basis) -> Self {
        let least_count = problem.limits.least_cases.unwrap_or(1).max(1);
        let rung = |(kind, height)| Rung {
            kind,
            basis: Some(basis),
            count: least_count,
            spent: HEAD_START * height,
            misses: 0,
            has_passed: false,
            unbuilt: None,
        };
        let can_be_crowded = (2..ANY).contains(&format.most_cases());
        let kinds = &KINDS[..KINDS.len() - usize::from(!can_be_crowded)];
        Self {
            format: format.clone(),
            generator: Generator::new(problem, seed),
            smallest: Box::new(format.smallest()),
            waiting: Vec::new(),
            fibonacci: fibonacci_pairs(problem, format),
            least_count,
            rungs: kinds.iter().copied().zip(0..).map(rung).collect(),
            current: 0,
        }
    }

    /// Moves to the rung that has had least time, and gives what answers its inputs.
    pub fn climb(&mut self) -> Option<Basis> {
        let open = (0..self.rungs.len()).filter(|&it| self.rungs[it].basis.is_some());
        self.current = open.min_by_key(|&it| self.rungs[it].spent)?;
        self.rungs[self.current].basis
    }

    /// An input of the present rung. It is empty if the rung has no more.
    pub fn input(&mut self) -> Result<Vec<Rc<Case>>> {
        let Rung { kind, count, .. } = self.rungs[self.current];
        match kind {
            Kind::Drawn(scale) => self.generator.cases(scale, count),
            Kind::Whole(size) => {
                let mut cases = self.generator.input(size)?;
                // No solution can be blamed for more cases than it has time for, unless a limit says so.
                if self.format.most_cases() == ANY {
                    cases.truncate(count as usize);
                }
                Ok(cases)
            }
            Kind::Fibonacci => {
                let left = self.fibonacci.len().saturating_sub(count as usize);
                let cases = Vec::from_iter(self.fibonacci.drain(left..).map(Rc::new));
                Ok(self.format.check(&cases).map_or(Vec::new(), |()| cases))
            }
            Kind::Smallest => {
                let wanted = (count as usize).saturating_sub(self.waiting.len());
                self.waiting.extend(self.smallest.by_ref().take(wanted));
                let mut count = self.waiting.len();
                while count > 0 && self.format.check(&self.waiting[..count]).is_err() {
                    count /= 2;
                }
                Ok(self.waiting.drain(..count).map(Rc::new).collect())
            }
        }
    }

    /// The input of so many `cases` took `spent`, of which the program needs `start` for any input.
    pub fn passed(&mut self, cases: usize, spent: Duration, start: Duration) {
        let rung = &mut self.rungs[self.current];
        (rung.misses, rung.has_passed) = (0, true);
        rung.spent += match rung.kind {
            // These get more time where they bring most cases for it.
            Kind::Smallest if cases > CROWD => spent / 7,
            Kind::Whole(Size::Crowded) if cases > CROWD => spent / 2,
            _ => spent,
        };
        let growth = LONG_ENOUGH.div_duration_f64(spent.saturating_sub(start));
        let count = (cases as f64 * growth.min(FASTEST_GROWTH)) as u64;
        rung.count = rung.count.max(count).min(self.format.most_cases());
        if start > LONG_ENOUGH {
            // There will be few runs, so none can be spared to feel the way.
            let is_new = |it: &&mut Rung| !it.has_passed && it.count == self.least_count;
            for rung in self.rungs[self.current..].iter_mut().filter(is_new).take(1) {
                rung.count = rung.count.max(FIRST_CROWD).min(self.format.most_cases());
            }
        }
    }

    /// The rung's basis could not answer its input, so the larger rungs wait too. `fallback` takes
    /// over at once, since trying the rule again would waste time.
    pub fn missed(&mut self, spent: Duration, fallback: Option<Basis>) {
        let rung = &mut self.rungs[self.current];
        let (kind, basis) = (rung.kind, rung.basis);
        if rung.count > self.least_count {
            rung.count = (rung.count / 4).max(self.least_count);
            rung.spent += spent;
            return;
        }
        rung.misses += 1;
        let gives_up = rung.misses >= MOST_MISSES || fallback.is_some();
        for rung in self.rungs.iter_mut().filter(|it| it.basis == basis) {
            if rung.kind == kind || !rung.has_passed && rung.kind.is_as_hard_as(kind) {
                rung.spent += if fallback.is_some() {
                    Duration::ZERO
                } else {
                    spent
                };
                rung.basis = if gives_up { fallback } else { basis };
            }
        }
    }

    /// The rung has no more inputs, perhaps for an `error` of the generator.
    pub fn close_rung(&mut self, error: Option<Error>) {
        let rung = &mut self.rungs[self.current];
        (rung.basis, rung.unbuilt) = (None, error.map(|it| format!("the generator {it}")));
    }

    /// Why no input at the limits has passed, if none has.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let is_max = |rung: &&Rung| matches!(rung.kind, Kind::Whole(Size::Max));
        let max = self.rungs.iter().find(is_max)?;
        match (self.generator.shortfall(), max.has_passed, max.basis) {
            (Some(why), ..) => Some(Shortfall::Unbuilt(why)),
            (None, true, _) => None,
            (None, false, None) => Some(
                max.unbuilt
                    .clone()
                    .map_or(Shortfall::Unanswered, Shortfall::Unbuilt),
            ),
            (None, false, Some(_)) if self.rungs.iter().any(|it| it.misses > 0) => {
                Some(Shortfall::Unanswered)
            }
            (None, false, Some(_)) => Some(Shortfall::OutOfTime),
        }
    }
}

/// Cases of two numbers beside successive Fibonacci numbers, where a rounded golden ratio first
/// fails. One drawn case in a thousand is such, which is too few where an input is one case.
fn fibonacci_pairs(problem: &Problem, format: &InputFormat) -> Vec<Case> {
    let editor = Editor::new(problem);
    let mut smallest = format.smallest().take(20).map(|case| [case]);
    let Some(model) = smallest.find(|it| editor.numbers(it).len() == 2) else {
        return Vec::new();
    };
    let next = |&(a, b): &(i64, i64)| Some((b, a.checked_add(b)?));
    let pairs = std::iter::successors(Some((2, 3)), next);
    let near = pairs.flat_map(|(a, b)| [-1, 0, 1].map(|offset| [a + offset, b + offset]));
    let valid = |numbers: [i64; 2]| {
        let case = editor.with_numbers(&model, &numbers).pop()?;
        format.rebuilt(&case).filter(|rebuilt| *rebuilt == case)
    };
    near.filter_map(valid).collect()
}
