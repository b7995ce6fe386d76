//! Tries inputs until one fails or the time is up.

use std::io::Cursor;
use std::time::{Duration, Instant};

use super::edits::Editor;
use super::ladder::Ladder;
use super::program::Program;
use super::progress::Progress;
use super::reference::{Basis, Reference};
use super::report::{Report, Tally};
use super::shrink::Shrinker;
use super::trial::{Failure, Terms, Trial, Verdict};
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::io::compare::Leniency;
use crate::problem::generate::{InputFormat, Part};
use crate::problem::{Problem, Step};

/// Shrinking comes on top of the budget, and may take a third of it if that is more.
const TIME_TO_SHRINK: Duration = Duration::from_secs(3);
/// While shrinking, a run is stopped once it has taken a few times as long as it should.
const QUICKEST_LIMIT: Duration = Duration::from_millis(100);
const TIMES_AS_LONG: u32 = 4;
/// In numbers.
const LARGEST_EXPLAINED: u64 = 50;

pub struct Settings {
    pub seed: u64,
    /// Its time is for the whole hunt.
    pub budget: Budget,
    pub time_limit: Duration,
    pub leniency: Leniency,
}

struct Hunt<'p> {
    problem: &'p Problem,
    settings: &'p Settings,
    trial: Trial<'p>,
    ladder: Ladder<'p>,
    tally: Tally,
    /// The least time that a run has taken, which is about what the program needs to start.
    quickest_run: Option<Duration>,
    progress: Progress,
}

pub fn stress(problem: &Problem, program: &Program, settings: &Settings) -> Result<Report> {
    let format = InputFormat::new(problem);
    let reference = Reference::new(problem, settings.budget);
    let mut hunt = Hunt {
        problem,
        settings,
        ladder: Ladder::new(problem, &format, settings.seed, reference.best()),
        trial: Trial {
            format,
            reference,
            program,
            leniency: settings.leniency,
        },
        tally: Tally::default(),
        quickest_run: None,
        progress: Progress::new(),
    };
    let failure = hunt.run()?;
    hunt.tally.shortfall = hunt.ladder.shortfall();
    let why = failure.as_ref().and_then(|it| hunt.why(it));
    Ok(Report {
        seed: settings.seed,
        time_limit: settings.time_limit,
        tally: hunt.tally,
        failure,
        why: why.unwrap_or_default(),
    })
}

impl Hunt<'_> {
    fn run(&mut self) -> Result<Option<Failure>> {
        let started = Instant::now();
        let mut refusal = None;
        while (self.tally.inputs == 0 || started.elapsed() < self.settings.budget.time)
            && let Some(basis) = self.ladder.climb()
        {
            let began = Instant::now();
            let cases = match self.ladder.input() {
                Ok(cases) if !cases.is_empty() => cases,
                Err(error) if self.tally.inputs == 0 => return Err(error),
                none => {
                    self.ladder.close_rung(none.err());
                    continue;
                }
            };
            let time_limit = self.settings.time_limit;
            let terms = Terms { basis, time_limit };
            match self.trial.run(&cases, terms)? {
                Verdict::Passed(run) => {
                    let start = self.quickest_run.map_or(run, |it| it.min(run));
                    self.quickest_run = Some(start);
                    self.tally.add(cases.len(), basis, run);
                    self.ladder.passed(cases.len(), began.elapsed(), start);
                }
                Verdict::Unjudged(error) => {
                    self.ladder
                        .missed(began.elapsed(), self.trial.reference.after(basis));
                    if error.kind() != ErrorKind::Limit {
                        self.tally.fault.get_or_insert(error.clone());
                    }
                    refusal = Some(error);
                }
                Verdict::Failed(failure) => match self.pursue(*failure, terms)? {
                    Some(failure) => return Ok(Some(failure)),
                    None => self.ladder.passed(0, began.elapsed(), Duration::ZERO),
                },
            }
            self.tally.time = started.elapsed();
            self.progress.show(|| format!("{} passed", self.tally));
        }
        match self.tally.inputs {
            0 => Err(refusal.unwrap_or_else(|| Error::new("no input could be tried"))),
            _ => Ok(None),
        }
    }

    /// The smallest form of a failure, or `None` if the program turns out not to be at fault.
    fn pursue(&mut self, found: Failure, terms: Terms) -> Result<Option<Failure>> {
        let usual = match found.is_time_out() {
            true => self.quickest_run.unwrap_or(QUICKEST_LIMIT),
            false => found.time,
        };
        let hurried = Terms {
            time_limit: (TIMES_AS_LONG * usual)
                .max(QUICKEST_LIMIT)
                .min(terms.time_limit),
            ..terms
        };
        let time = TIME_TO_SHRINK.max(self.settings.budget.time / 3);
        let as_found = found.is_time_out().then(|| found.cases.clone());
        let shrinker = Shrinker::new(
            self.problem,
            &mut self.trial,
            &mut self.progress,
            hurried,
            time,
        );
        let shrunk = shrinker.shrink(found, &mut self.ladder.generator)?;
        let Some(as_found) = as_found else {
            return self.held_to_the_rule(shrunk, terms);
        };
        // Only the full limit counts. A second run also shows that the machine was not to blame.
        let largest = Vec::from_iter(as_found.iter().max_by_key(|case| case.size()).cloned());
        let flattened = Editor::new(self.problem).flattened(&largest);
        let flattened = flattened
            .iter()
            .filter_map(|it| self.trial.format.rebuilt(it));
        let mut plainest_first = match shrunk.is_slowness() {
            true => vec![flattened.collect(), largest, as_found],
            false => vec![shrunk.cases, largest, as_found],
        };
        plainest_first.dedup();
        plainest_first.retain(|it| !it.is_empty() && self.trial.format.check(it).is_ok());
        for cases in plainest_first {
            match self.trial.run(&cases, terms)? {
                Verdict::Failed(failure) if failure.is_time_out() => return Ok(Some(*failure)),
                Verdict::Failed(failure) => return self.pursue(*failure, terms),
                Verdict::Passed(_) | Verdict::Unjudged(_) => {}
            }
        }
        Ok(None)
    }

    /// A failure by the formula may have become small enough for the rule to decide.
    fn held_to_the_rule(&mut self, failure: Failure, terms: Terms) -> Result<Option<Failure>> {
        if failure.basis == Basis::Exact || !failure.is_wrong_answer() {
            return Ok(Some(failure));
        }
        let exact = Terms {
            basis: Basis::Exact,
            ..terms
        };
        self.trial.reference.search_longer();
        Ok(match self.trial.run(&failure.cases, exact)? {
            Verdict::Failed(confirmed) => Some(*confirmed),
            Verdict::Unjudged(_) => Some(failure),
            Verdict::Passed(_) => {
                let rule = self.trial.reference.source(Basis::Exact);
                let input = Box::new(Cursor::new(failure.input.clone()));
                match rule.map(|it| {
                    it.checker
                        .check(input, &failure.expected, Leniency::default())
                }) {
                    Some(Ok(Some(_))) => {
                        self.trial.reference.drop_formula();
                        self.tally.formula_refuted_by = Some(failure.input);
                        None
                    }
                    // The formula is right here, so the program is wrong only at times.
                    _ => Some(Failure {
                        basis: Basis::Exact,
                        ..failure
                    }),
                }
            }
        })
    }

    /// Only a small case that plays one game has a short reason.
    fn why(&mut self, failure: &Failure) -> Option<Vec<String>> {
        let case = &failure.cases[failure.case()?..=failure.case()?];
        let is_one_pass = |part: &Part| matches!(part, Part::Repeat(passes) if passes.len() == 1);
        let plays_once = self
            .problem
            .case
            .iter()
            .any(|step| matches!(step, Step::Play))
            || case[0].parts.iter().any(is_one_pass);
        if !plays_once || case[0].size() > LARGEST_EXPLAINED {
            return None;
        }
        let input = Box::new(Cursor::new(self.trial.format.text(case)));
        let source = self.trial.reference.source(failure.basis)?;
        // The first line repeats the verdict, in other words than the problem's.
        Some(source.checker.explain(input).ok()?.get(1..)?.into())
    }
}
