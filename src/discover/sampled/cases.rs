//! A problem's cases, drawn by its generator and solved by search, as large as counted work allows.

use std::collections::{BTreeMap, BTreeSet};

use super::question::Question;
use crate::base::text::grouped;
use crate::base::{Budget, Error, ErrorKind, Result, work_done};
use crate::discover::synthesis::Example;
use crate::discover::{Clock, Clues};
use crate::lang::eval::Value;
use crate::problem::Problem;
use crate::problem::generate::{Case, Generator, InputFormat, Scale};

/// Search bears long lists of small numbers, or short lists of large ones, so both are varied.
#[rustfmt::skip]
const NUMBERS: [u64; 11] = [1, 3, 6, 12, 25, 60, 200, 1000, 20_000, 1_000_000, 1_000_000_000];
const LENGTHS: [u64; 9] = [2, 3, 4, 6, 8, 12, 18, 28, 48];
/// How many of the very smallest cases are all taken.
const SMALLEST: usize = 300;
/// Scales are visited in turn. Each visit gives one so many draws, and a share of the work.
const DRAWS_PER_VISIT: usize = 8;
const SHARES: u64 = 400;
/// Drawing and keeping a case is not counted, so it is charged at this.
const WORK_PER_DRAW: u64 = 12_000;
const WORK_PER_NUMBER: u64 = 300;

/// One round of drawing.
#[derive(Clone, Copy)]
pub struct Batch {
    pub work: u64,
    pub work_per_game: u64,
}

pub struct Cases<'p> {
    problem: &'p Problem,
    pub question: Question<'p>,
    budget: Budget,
    batches: u64,
    drawn: BTreeSet<Case>,
    /// By size, and then by values.
    solved: BTreeMap<(u64, Vec<Value>), i64>,
    /// The work that no meter counts.
    own_work: u64,
    /// How many cases were too hard to search.
    pub refusals: u64,
    /// The first error for which the rule was to blame, or why there is no valid case.
    pub fault: Option<Error>,
}

/// How one scale has fared in a batch.
#[derive(Clone, Copy, Default)]
struct Record {
    solved: u32,
    refused: u32,
    /// What is left of its shares. One dear case makes it wait for several visits.
    credit: i64,
}

impl Record {
    fn is_too_hard(self) -> bool {
        self.refused >= 2 && 3 * self.refused > self.solved
    }
}

impl<'p> Cases<'p> {
    /// The problem states no formula.
    pub fn new(problem: &'p Problem, question: Question<'p>, budget: Budget) -> Self {
        Self {
            problem,
            question,
            budget,
            batches: 0,
            drawn: BTreeSet::new(),
            solved: BTreeMap::new(),
            own_work: 0,
            refusals: 0,
            fault: None,
        }
    }

    /// Smallest first.
    pub fn examples(&self) -> Vec<Example> {
        let example = |((_, values), &result): (&(u64, Vec<Value>), &i64)| Example {
            values: values.clone(),
            result,
        };
        self.solved.iter().map(example).collect()
    }

    pub fn count(&self) -> usize {
        self.solved.len()
    }

    /// Those of the game, less the codes of letters, and sums of two as in `'U'+'D'-c`.
    pub fn clues(&self) -> Clues {
        let (mut clues, letters) = (self.question.clues.clone(), &self.question.seen.letters);
        let is_of_letters = |number: &i64| {
            letters
                .iter()
                .any(|it| it == number || letters.contains(&(number - it)))
        };
        clues.constants.retain(|it| !is_of_letters(it));
        clues
    }

    fn work(&self) -> u64 {
        work_done() + self.own_work
    }

    /// Solves cases that have not been seen, at every scale that is not too hard.
    pub fn draw(&mut self, batch: Batch, clock: &mut Clock) -> Result<()> {
        let (end, budget) = (
            self.work() + batch.work,
            self.budget.counted(batch.work_per_game),
        );
        self.question.allow(budget);
        if self.batches == 0 {
            let share = self.work() + batch.work / 4;
            for case in InputFormat::new(self.problem).smallest().take(SMALLEST) {
                if self.work() > share {
                    break;
                }
                self.solve(case, &mut Record::default());
            }
        }
        self.batches += 1;
        let mut generator = Generator::within(self.problem, self.batches, budget);
        let mut scales = Vec::from_iter(
            (0..NUMBERS.len()).flat_map(|n| (0..LENGTHS.len()).map(move |l| [n, l])),
        );
        scales.sort_by_key(|[number, length]| number + length);
        let mut records = vec![Record::default(); scales.len()];
        let mut obstacle = None;
        while self.work() < end {
            let (before, mut is_waiting) = (self.count(), false);
            for (index, &[number, length]) in scales.iter().enumerate() {
                let bars = |(other, it): (&[usize; 2], &Record)| {
                    it.is_too_hard() && other[0] <= number && other[1] <= length
                };
                if scales.iter().zip(&records).any(bars) {
                    continue;
                }
                clock.look(|| format!("solved {} cases", grouped(self.count() as u64)))?;
                records[index].credit += (batch.work / SHARES) as i64;
                is_waiting |= records[index].credit <= 0;
                let scale = Scale::new(NUMBERS[number], LENGTHS[length]);
                for draw in 0..DRAWS_PER_VISIT {
                    let started = self.work();
                    if records[index].credit <= 0 || started >= end {
                        break;
                    }
                    // The generator can hunt for a rare verdict, at the price of some games.
                    let case = match draw == 1 && self.question.is_lopsided() {
                        true => generator.case(scale),
                        false => generator.unplayed(scale),
                    };
                    match case {
                        Ok(case) => self.solve(case, &mut records[index]),
                        Err(error) => {
                            self.own_work += WORK_PER_DRAW;
                            obstacle = Some(error);
                            records[index].refused += 1;
                        }
                    }
                    records[index].credit -= (self.work() - started) as i64;
                }
            }
            if self.count() == before && !is_waiting {
                break;
            }
        }
        if self.drawn.is_empty() && self.refusals == 0 {
            self.fault = obstacle;
        }
        Ok(())
    }

    fn solve(&mut self, case: Case, record: &mut Record) {
        self.own_work += WORK_PER_DRAW + WORK_PER_NUMBER * case.size();
        if self.drawn.contains(&case) {
            return;
        }
        match self.question.solve(&case) {
            Ok(examples) => {
                record.solved += 1;
                for Example { values, result } in examples {
                    self.solved
                        .insert((self.question.size(&values), values), result);
                }
            }
            // A later batch may have the work for it.
            Err(error) if error.kind() == ErrorKind::Limit => {
                record.refused += 1;
                self.refusals += 1;
                return;
            }
            Err(error) => _ = self.fault.get_or_insert(error),
        }
        self.drawn.insert(case);
    }
}
