//! Goes through the positions for one setting of the parameters: all the small ones, and then
//! those near each constant, parameter, power of two and limit.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Check;
use super::cell::{Cell, shell, smallest};
use super::comparison::{Compared, Comparison};
use super::reach::Swept;
use crate::base::Result;
use crate::problem::generate::Case;

/// How many positions in a row are enough, unless the problem has large numbers of its own.
pub const LONG_RUN: i64 = 1 << 16;
const SHORT_RUN: i64 = 200;
const TIMES_A_CONSTANT: i64 = 16;
const LONGEST_RUN: i64 = 1 << 24;
/// An error this early is no overflow in a field that merely lacks a limit.
const NEAR: u64 = 2000;
/// How many positions are compared before and after a notable one.
const WINDOW: [i64; 2] = [3, 12];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Long runs of positions in a row.
    Runs,
    /// Far positions, which only some games can answer.
    Leaps,
    /// A little of both.
    Short,
    /// Only the constants that are still unreached.
    Constants,
}

struct Sweep<'a, 'p> {
    check: &'a mut Check<'p>,
    comparison: &'a mut Comparison<'p>,
    base: &'a Case,
    cells: Vec<Cell>,
    ranges: Vec<RangeInclusive<i64>>,
    /// For each cell, the greatest number compared.
    greatest: Vec<i64>,
    /// The first cell's number in the first case compared.
    first: Option<i64>,
    is_quick: bool,
    is_long: bool,
    compared: u64,
    refusal: Result<()>,
}

impl<'p> Check<'p> {
    pub(super) fn sweep(
        &mut self,
        comparison: &mut Comparison<'p>,
        base: &Case,
        effort: Effort,
    ) -> Result<()> {
        let (cells, parameters) = (self.cells.swept(base), self.cells.parameters(base));
        comparison.allow(1);
        if cells.is_empty() {
            let is_new = matches!(effort, Effort::Runs | Effort::Short);
            return is_new
                .then(|| self.compare(comparison, base))
                .transpose()
                .map(drop);
        }
        if !comparison.load(base) {
            return Ok(());
        }
        let mut notable = self.cells.constants.clone();
        match effort {
            Effort::Constants => notable.retain(|&it| self.reach.is_short_of(it, &cells)),
            _ => notable.extend(
                parameters
                    .iter()
                    .filter_map(|it| it.get(base))
                    .map(i64::saturating_abs),
            ),
        }
        let mut sweep = Sweep {
            ranges: cells
                .iter()
                .map(|&it| self.cells.range(it, base, &cells))
                .collect(),
            greatest: vec![i64::MIN; cells.len()],
            is_quick: !self.format.plays_in_a_loop(),
            is_long: effort == Effort::Runs,
            first: None,
            compared: 0,
            refusal: Ok(()),
            check: self,
            comparison,
            base,
            cells,
        };
        if matches!(effort, Effort::Runs | Effort::Short) {
            sweep.runs(&notable);
        }
        if effort != Effort::Runs {
            sweep.leaps(&notable, effort);
        }
        sweep.note(&parameters);
        sweep.refusal
    }
}

impl Sweep<'_, '_> {
    /// Says whether to go on.
    #[inline]
    fn visit(&mut self, point: &[i64]) -> bool {
        let numbers = || self.cells.iter().zip(point);
        let change = |env: &mut _| numbers().for_each(|(cell, &number)| cell.assign(env, number));
        let quickly = self
            .is_quick
            .then(|| self.comparison.quickly(change))
            .flatten();
        let compared = match quickly.map_or_else(|| self.carefully(point), Ok) {
            Ok(compared) => compared,
            Err(error) => {
                self.refusal = Err(error);
                return false;
            }
        };
        if compared == Compared::Agrees {
            self.compared += 1;
            self.first = self.first.or(Some(point[0]));
            self.greatest
                .iter_mut()
                .zip(point)
                .for_each(|(most, &it)| *most = it.max(*most));
        }
        compared != Compared::TooHard
    }

    #[cold]
    fn carefully(&mut self, point: &[i64]) -> Result<Compared> {
        let mut case = self.base.clone();
        self.cells
            .iter()
            .zip(point)
            .for_each(|(cell, &number)| cell.set(&mut case, number));
        let near =
            |(number, range): (&i64, &RangeInclusive<i64>)| number.abs_diff(*range.start()) < NEAR;
        self.comparison.is_near = self.is_long && point.iter().zip(&self.ranges).all(near);
        let compared = self.comparison.case(&case, &mut self.check.reach);
        // An invalid case is left half read.
        self.comparison.load(self.base);
        compared
    }

    /// Every position in a growing box, and then further along each axis.
    fn runs(&mut self, notable: &[i64]) {
        let (enough, times) = if self.is_long {
            (LONG_RUN, TIMES_A_CONSTANT)
        } else {
            (SHORT_RUN, 3)
        };
        let scale = notable
            .iter()
            .copied()
            .filter(|&it| it < LONGEST_RUN)
            .max()
            .unwrap_or(0);
        let (length, axes) = (enough.max(times * scale).min(LONGEST_RUN), self.cells.len());
        let side = (1..)
            .take_while(|side: &i64| side.saturating_pow(axes as u32) <= enough)
            .last()
            .unwrap_or(1);
        let side = if axes == 1 {
            length
        } else {
            side.max(4 * scale)
        };
        let ranges = Vec::from_iter(
            self.ranges
                .iter()
                .map(|it| smallest(it.clone(), side.min(enough))),
        );
        // As in `table`, a box gets less, since its positions cost more than they count.
        self.comparison
            .allow_share(1, if axes > 1 && self.is_long { 4 } else { 1 });
        let done = self.fill(&ranges, side);
        if self.is_long && done > 0 {
            let cut = |it: &RangeInclusive<i64>| {
                *it.start()..=(*it.end()).min(it.start().saturating_add(done - 1))
            };
            let mut ranges = Vec::from_iter(ranges.iter().map(cut));
            if let ([only], Some(first)) = (&mut ranges[..], self.first) {
                *only = first..=*only.end();
            }
            let corner = Vec::from_iter(ranges.iter().map(|it| *it.end()));
            let are_positions = self.visit(&corner) && self.comparison.started_from(&corner);
            let swept = Swept {
                cells: self.cells.clone(),
                ranges,
                are_positions,
                cases: self.compared,
            };
            self.check.reach.swept = Some(swept);
        }
        for axis in (0..axes).filter(|_| axes > 1) {
            let mut line = Vec::from_iter(self.resting().into_iter().map(|it| it..=it));
            line[axis] = ranges[axis].clone();
            self.comparison.allow_share(1, 8 * axes as u64);
            self.fill(&line, length);
        }
    }

    /// Gives how many sides of the box it finished.
    fn fill(&mut self, ranges: &[RangeInclusive<i64>], side: i64) -> i64 {
        let longest = ranges
            .iter()
            .map(|it| it.end().saturating_sub(*it.start()))
            .max();
        let side = side.min(longest.unwrap_or(0).saturating_add(1));
        let is_whole = |&done: &i64| {
            let mut visit = |point: &[i64]| {
                self.refusal.is_ok() && !self.comparison.is_spent() && self.visit(point)
            };
            match ranges {
                [only] => visit(&[only.start() + done]),
                _ => shell(ranges, done, &mut visit),
            }
        };
        (0..side).take_while(is_whole).count() as i64
    }

    /// Where the other coordinates stay while one moves.
    fn resting(&self) -> Vec<i64> {
        self.ranges
            .iter()
            .map(|it| 1.min(*it.end()).max(*it.start()))
            .collect()
    }

    /// Along each axis and the diagonal, from the small to the large, while they can be played.
    fn leaps(&mut self, notable: &[i64], effort: Effort) {
        let mut marks = BTreeSet::from_iter(
            notable
                .iter()
                .flat_map(|&it| [1, 2, 3].map(|times| it.saturating_mul(times))),
        );
        if effort != Effort::Constants {
            let step = if effort == Effort::Leaps { 1 } else { 6 };
            marks.extend((8..63).step_by(step).map(|digits| 1i64 << digits));
            marks.extend(self.ranges.iter().flat_map(|it| [*it.start(), *it.end()]));
        }
        let mut marks = Vec::from_iter(marks);
        marks.sort_by_key(|it| it.unsigned_abs());
        let axes = self.cells.len();
        let lines = axes + usize::from(axes > 1);
        for line in 0..lines {
            self.comparison.allow_share(1, lines as u64);
            let moving = Vec::from_iter((0..axes).filter(|&axis| line == axis || line == axes));
            let mut point = self.resting();
            let numbers = marks
                .iter()
                .flat_map(|it| it.saturating_sub(WINDOW[0])..=it.saturating_add(WINDOW[1]));
            for number in numbers {
                if moving
                    .iter()
                    .any(|&axis| !self.ranges[axis].contains(&number))
                {
                    continue;
                }
                moving.iter().for_each(|&axis| point[axis] = number);
                if self.refusal.is_err() || self.comparison.is_spent() || !self.visit(&point) {
                    break;
                }
            }
        }
    }

    /// A parameter counts as reached only once the position has passed it, or can go no further.
    fn note(&mut self, parameters: &[Cell]) {
        let reach = &mut self.check.reach;
        reach.cases += self.compared;
        self.cells
            .iter()
            .zip(&self.greatest)
            .for_each(|(cell, &it)| reach.note(cell.slot, it));
        for (slot, number) in parameters
            .iter()
            .filter_map(|it| Some((it.slot, it.get(self.base)?)))
        {
            let mut axes = self.greatest.iter().zip(&self.ranges);
            if axes.any(|(&greatest, range)| greatest > number || greatest == *range.end()) {
                reach.note(slot, number);
            }
        }
    }
}
