//! Makes a failing input smaller for as long as it goes on failing, within the limits.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::edits::{self, Editor, Fold, Target};
use super::progress::Progress;
use super::trial::{Failure, Terms, Trial, Verdict};
use crate::base::Result;
use crate::base::text::grouped;
use crate::problem::Problem;
use crate::problem::generate::{Case, Generator, Scale};

/// How many numbers the candidates for one run may hold in all.
const NUMBERS_IN_A_BATCH: u64 = 2000;
/// What is spent on looking for another, smaller failure once edits have done what they can.
const TIME_TO_REDRAW: Duration = Duration::from_millis(400);
const REDRAWN_CASES: usize = 2000;
const LONG: usize = 100;

/// What makes one input smaller than another, in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Measure {
    cases: usize,
    size: u64,
    magnitude: u128,
}

pub struct Shrinker<'a, 'p> {
    trial: &'a mut Trial<'p>,
    progress: &'a mut Progress,
    editor: Rc<Editor>,
    terms: Terms,
    deadline: Instant,
    /// The hashes of inputs that have been tried.
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl<'a, 'p> Shrinker<'a, 'p> {
    pub fn new(
        problem: &Problem,
        trial: &'a mut Trial<'p>,
        progress: &'a mut Progress,
        terms: Terms,
        time: Duration,
    ) -> Self {
        Self {
            trial,
            progress,
            editor: Rc::new(Editor::new(problem)),
            terms,
            deadline: Instant::now() + time,
            tried: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    pub fn shrink(mut self, mut best: Failure, generator: &mut Generator) -> Result<Failure> {
        if let Some(index) = best.case() {
            let cases = best.cases.clone();
            let ending_there =
                [index, index.saturating_sub(1), 0].map(|from| cases[from..=index].to_vec());
            self.improve(&mut best, ending_there.into_iter())?;
        }
        self.edit(&mut best)?;
        if best.cases.len() == 1 && !best.is_time_out() && self.redraw(&mut best, generator)? {
            self.edit(&mut best)?;
        }
        Ok(best)
    }

    fn edit(&mut self, best: &mut Failure) -> Result<()> {
        if !best.is_time_out() {
            self.improve(best, std::iter::once(self.editor.flattened(&best.cases)))?;
        }
        self.shorten(best)?;
        while !best.is_slowness() && self.lower(best)? && self.shorten(best)? {}
        Ok(())
    }

    /// Fewer cases, then shorter lists.
    fn shorten(&mut self, best: &mut Failure) -> Result<bool> {
        let editor = self.editor.clone();
        let (mut place, mut has_improved) = (0, false);
        // In a long sequence, a cut is no larger than twice the last that worked.
        let mut largest_cut = usize::MAX;
        while self.has_time()
            && let lengths = editor.lengths(&best.cases)
            && let Some(&length) = lengths.get(place)
        {
            let cases = best.cases.clone();
            let mut ways = vec![(Target::One(place), Fold::Dropped)];
            if place > 0 {
                ways.insert(0, (Target::AllOfLength(length), Fold::Dropped));
                ways.extend([Fold::Xor, Fold::Sum].map(|fold| (Target::One(place), fold)));
            }
            let mut ranges = edits::ranges(length);
            ranges.retain(|range| range.len() <= largest_cut.max(LONG));
            if best.is_slowness() {
                ranges.retain(|range| range.len() >= length / 2);
            }
            let cuts = ranges.into_iter().flat_map(|range| {
                let ways = ways.iter();
                ways.map(move |&(target, fold)| (target, range.clone(), fold))
            });
            let cut = cuts.map(|(target, range, fold)| editor.cut(&cases, target, range, fold));
            if self.improve(best, cut)? {
                let left = editor.lengths(&best.cases).get(place).copied();
                largest_cut = 2 * length.saturating_sub(left.unwrap_or(0));
                has_improved = true;
            } else {
                (place, largest_cut) = (place + 1, usize::MAX);
            }
        }
        Ok(has_improved)
    }

    fn lower(&mut self, best: &mut Failure) -> Result<bool> {
        let editor = self.editor.clone();
        let before = self.measure(&best.cases);
        loop {
            let round = self.measure(&best.cases);
            let (cases, numbers) = (best.cases.clone(), editor.numbers(&best.cases));
            let lowered = edits::lowered_together(&numbers);
            if self.improve(best, lowered.map(|it| editor.with_numbers(&cases, &it)))? {
                continue;
            }
            for places in edits::groups(&numbers) {
                self.lower_group(best, &places, numbers.len())?;
            }
            if self.measure(&best.cases) == round {
                return Ok(round < before);
            }
        }
    }

    fn lower_group(&mut self, best: &mut Failure, places: &[usize], count: usize) -> Result<()> {
        let editor = self.editor.clone();
        let mut before = None;
        while self.has_time() {
            let (cases, numbers) = (best.cases.clone(), editor.numbers(&best.cases));
            // A lower number may have shortened a list, and then the places are stale.
            if numbers.len() != count {
                break;
            }
            let now = numbers[places[0]];
            let stride = before.replace(now).map_or(1, |it| now.abs_diff(it));
            let lowered = edits::lowered(&numbers, places, stride);
            if !self.improve(best, lowered.map(|it| editor.with_numbers(&cases, &it)))? {
                break;
            }
        }
        Ok(())
    }

    /// Failures may lie far apart, as where rounding goes wrong. Fresh cases can find a lower one.
    fn redraw(&mut self, best: &mut Failure, generator: &mut Generator) -> Result<bool> {
        let deadline = self.deadline;
        self.deadline = deadline.min(Instant::now() + TIME_TO_REDRAW);
        let before = self.measure(&best.cases);
        loop {
            let numbers = self.editor.numbers(&best.cases);
            let largest = numbers
                .iter()
                .map(|it| it.unsigned_abs())
                .max()
                .unwrap_or(0);
            let lengths = self.editor.lengths(&best.cases).into_iter();
            let longest = lengths.max().unwrap_or(1) as u64;
            let scales = [
                Scale::new(largest, longest),
                Scale::new(largest.saturating_mul(2), longest.div_ceil(2)),
            ];
            let drawn = scales.into_iter().cycle().take(REDRAWN_CASES);
            let drawn = drawn.map_while(|scale| Some(vec![generator.case(scale).ok()?]));
            if !self.improve(best, drawn)? {
                self.deadline = deadline;
                return Ok(self.measure(&best.cases) < before);
            }
        }
    }

    /// Takes the first candidate that is valid, smaller and still fails.
    fn improve(
        &mut self,
        best: &mut Failure,
        candidates: impl Iterator<Item = Vec<Case>>,
    ) -> Result<bool> {
        let bar = self.measure(&best.cases);
        (self.progress).show(|| format!("shrinking an input of {} numbers", grouped(bar.size)));
        // Lone cases can share a run, unless each look at a failing one costs the time limit.
        let most = match bar.cases {
            1 if !best.is_time_out() => {
                (NUMBERS_IN_A_BATCH / bar.size.max(1)).clamp(1, self.trial.format.most_cases())
            }
            _ => 1,
        };
        let mut candidates = candidates.fuse();
        loop {
            let (mut batch, mut hashes) = (Vec::new(), Vec::new());
            while (batch.len() as u64) < most
                && self.has_time()
                && let Some(edited) = candidates.next()
            {
                if let Some(cases) = self.rebuilt(&edited).filter(|it| self.measure(it) < bar) {
                    let hash = self.hasher.hash_one(self.trial.format.text(&cases));
                    if !self.tried.contains(&hash) && !hashes.contains(&hash) {
                        batch.push(cases);
                        hashes.push(hash);
                    }
                }
            }
            if batch.is_empty() {
                return Ok(false);
            }
            if let Some(failure) = self.first_failure(&batch, best.is_time_out())? {
                *best = failure;
                return Ok(true);
            }
            self.tried.extend(hashes);
        }
    }

    /// Runs the inputs as one, and looks closer only where that fails.
    fn first_failure(
        &mut self,
        inputs: &[Vec<Case>],
        is_time_out: bool,
    ) -> Result<Option<Failure>> {
        if inputs.is_empty() || !self.has_time() {
            return Ok(None);
        }
        let cases = inputs.concat();
        let verdict = match inputs.len() == 1 || self.trial.format.check(&cases).is_ok() {
            true => Some(self.trial.run(&cases, self.terms)?),
            false => None,
        };
        let split = match verdict {
            Some(Verdict::Passed(_)) => return Ok(None),
            Some(Verdict::Failed(failure)) if inputs.len() == 1 => {
                return Ok((failure.is_time_out() == is_time_out).then_some(*failure));
            }
            _ if inputs.len() == 1 => return Ok(None),
            Some(Verdict::Failed(failure)) => failure.case().map(|index| index..index + 1),
            _ => None,
        };
        let suspects = split.unwrap_or(0..inputs.len() / 2);
        match self.first_failure(&inputs[suspects.clone()], is_time_out)? {
            None => self.first_failure(&inputs[suspects.end..], is_time_out),
            found => Ok(found),
        }
    }

    fn rebuilt(&self, edited: &[Case]) -> Option<Vec<Case>> {
        let format = &self.trial.format;
        let cases: Vec<Case> = edited
            .iter()
            .map(|it| format.rebuilt(it))
            .collect::<Option<_>>()?;
        (!cases.is_empty() && format.check(&cases).is_ok()).then_some(cases)
    }

    fn measure(&self, cases: &[Case]) -> Measure {
        let numbers = self.editor.numbers(cases).into_iter();
        Measure {
            cases: cases.len(),
            size: cases.iter().map(Case::size).sum(),
            magnitude: numbers.map(|it| u128::from(it.unsigned_abs())).sum(),
        }
    }

    fn has_time(&self) -> bool {
        Instant::now() < self.deadline
    }
}
