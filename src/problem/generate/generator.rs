//! Cases and whole inputs of a chosen size.

use std::rc::Rc;

use super::case::Case;
use super::draw::{Draw, MOST_NUMBERS, Weight};
use super::format::{InputFormat, check_count, least_cases, most_cases};
use super::hunt::{Hunter, Playing, Unit};
use super::notable;
use super::numbers::Numbers;
use super::verdicts::Verdicts;
use super::walk::{Fault, Walker};
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::problem::Problem;

/// In the units of a `Meter`: what one game may take, and the new cases of one kind in an input.
const WORK_FOR_A_GAME: u64 = 50_000_000;
const WORK_FOR_NEW_CASES: u64 = 60_000_000;
/// The cases, and the numbers in all, of a large input whose count of cases has no limit.
const UNSTATED_CASES: u64 = 1000;
const UNSTATED_NUMBERS: u64 = 1_000_000;

/// How large a case may be, within the limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scale {
    /// How far a number may be from its smallest.
    pub number: u64,
    pub length: u64,
}

impl Scale {
    pub const SMALL: Self = Self::new(12, 6);
    pub const MEDIUM: Self = Self::new(1000, 100);
    pub const FULL: Self = Self::new(u64::MAX, u64::MAX);

    pub const fn new(number: u64, length: u64) -> Self {
        Self { number, length }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// A few cases that the rule alone can answer.
    Small,
    Medium,
    /// The largest cases that the limits allow, and as many of them as they allow.
    Max,
    /// The most cases that the limits allow.
    Crowded,
}

pub struct Generator<'p> {
    pub(super) walker: Walker<'p>,
    pub(super) hunter: Hunter,
    has_surveyed: bool,
}

/// An input while it is being drawn.
#[derive(Default)]
struct Input {
    cases: Vec<Rc<Case>>,
    size: u64,
}

impl Input {
    fn add(&mut self, case: &Rc<Case>, size: u64) {
        self.cases.push(case.clone());
        self.size += size;
    }
}

/// A case that may be used again.
struct Drawn {
    case: Rc<Case>,
    size: u64,
    /// What it adds to the totals.
    added: Vec<i128>,
}

impl<'p> Generator<'p> {
    pub fn new(problem: &'p Problem, seed: u64) -> Self {
        Self::within(problem, seed, Budget::default().counted(WORK_FOR_A_GAME))
    }

    /// `budget` is for one game.
    pub fn within(problem: &'p Problem, seed: u64, budget: Budget) -> Self {
        let constants = notable::constants(problem).into_iter().filter(|&it| it > 2);
        let numbers = Numbers::new(seed, constants.map(i128::from).collect());
        Self {
            walker: Walker::new(InputFormat::new(problem).0, budget),
            hunter: Hunter::new(Draw::new(numbers), Verdicts::of(problem), budget),
            has_surveyed: false,
        }
    }

    /// A valid case. Each outcome comes about as often as any other.
    pub fn case(&mut self, scale: Scale) -> Result<Case> {
        self.lone_case(scale, Playing::IfAble)
    }

    /// A valid case whose game has not been played, so it costs little.
    pub fn unplayed(&mut self, scale: Scale) -> Result<Case> {
        self.lone_case(scale, Playing::Never)
    }

    /// A case and its results, as `Oracle::play` gives them. Past the budget it is refused.
    pub fn solved(&mut self, scale: Scale) -> Result<(Case, Vec<i64>)> {
        let case = self.lone_case(scale, Playing::Always)?;
        let results = match self.hunter.result {
            Some(result) => vec![result],
            None => self.walker.results_of(&case)?,
        };
        Ok((case, results))
    }

    pub(super) fn lone_case(&mut self, scale: Scale, playing: Playing) -> Result<Case> {
        self.begin(scale, playing == Playing::IfAble);
        self.hunter.playing = playing;
        self.next(1, scale, Weight::Varied)
            .map_err(|fault| self.refusal(fault))
    }

    /// The cases of one input: `count` of them, or as many as the limits allow.
    pub fn cases(&mut self, scale: Scale, count: u64) -> Result<Vec<Rc<Case>>> {
        self.begin(scale, true);
        let mut input = Input::default();
        self.fill(&mut input, count, self.shared(scale, count), Weight::Varied)?;
        self.finish(input)
    }

    /// The largest cases that one input may hold. None has been played, so they cost little.
    pub fn heaviest(&mut self) -> Result<Vec<Rc<Case>>> {
        self.begin(Scale::FULL, false);
        self.hunter.playing = Playing::Never;
        let (mut input, count) = (Input::default(), self.walker.plan.problem.limits.cases);
        self.fill(&mut input, 1, Scale::FULL, Weight::Heaviest)?;
        self.fill(&mut input, count.unwrap_or(1), Scale::FULL, Weight::Heavy)?;
        Ok(input.cases)
    }

    /// Why the last `Size::Max` input is well short of the limits, if it is.
    pub fn shortfall(&self) -> Option<String> {
        let assumption = self.walker.plan.assumption(self.hunter.held_back_by?);
        Some(format!(
            "no case near the limits was found that keeps {assumption}"
        ))
    }

    /// One case as large as `scale` allows, and then shorter ones, up to `count` in all.
    pub(super) fn led_by(&mut self, scale: Scale, count: u64) -> Result<Vec<Rc<Case>>> {
        self.begin(scale, true);
        let mut input = Input::default();
        self.fill(&mut input, 1, scale, Weight::Heavy)?;
        let shorter = Scale::new(
            scale.number,
            (scale.length / count).max(Scale::SMALL.length),
        );
        self.fill(
            &mut input,
            count,
            self.shared(shorter, count),
            Weight::Varied,
        )?;
        self.finish(input)
    }

    /// A large input repeats some of its cases, so that it is quick to make.
    pub fn input(&mut self, size: Size) -> Result<Vec<Rc<Case>>> {
        let scale = match size {
            Size::Small => Scale::SMALL,
            Size::Medium => Scale::MEDIUM,
            Size::Max | Size::Crowded => Scale::FULL,
        };
        self.begin(scale, true);
        let stated = most_cases(self.walker.plan.problem);
        let mut input = Input::default();
        match size {
            Size::Small => {
                let count = self.hunter.draw.numbers.random.between(6, 10);
                self.fill_with_solved(&mut input, count)?;
            }
            Size::Medium => self.fill_with_medium(&mut input)?,
            Size::Max => {
                self.fill(&mut input, 1, scale, Weight::Heaviest)?;
                self.fill(
                    &mut input,
                    stated.unwrap_or(UNSTATED_CASES),
                    scale,
                    Weight::Heavy,
                )?;
                if let Some(most) = stated {
                    self.fill(&mut input, most, Scale::new(u64::MAX, 3), Weight::Varied)?;
                }
            }
            Size::Crowded => {
                let count = stated.unwrap_or(10 * UNSTATED_CASES);
                self.fill(&mut input, count, self.shared(scale, count), Weight::Varied)?;
            }
        }
        self.finish(input)
    }

    /// The next of `cases` that the game can answer, up to `count`, while they fit one input.
    pub(super) fn solvable(
        &mut self,
        cases: &mut dyn Iterator<Item = Case>,
        count: u64,
    ) -> Vec<Rc<Case>> {
        let most = most_cases(self.walker.plan.problem).map_or(count, |most| most.min(count));
        let (mut input, mut totals) = (Vec::new(), vec![0; self.walker.totals.len()]);
        for case in cases.take(10 * count as usize) {
            match self.walker.results_of(&case) {
                Err(error) if error.kind() == ErrorKind::Limit => break,
                Ok(results) if results.iter().all(|&it| self.hunter.verdicts.allows(it)) => {}
                _ => continue,
            }
            let added = std::mem::replace(&mut self.walker.totals, totals);
            input.extend(self.walker.add_to_totals(&added).then(|| Rc::new(case)));
            totals = self.walker.totals.clone();
            if input.len() as u64 == most {
                break;
            }
        }
        input
    }

    /// Small cases make up the least count.
    fn finish(&mut self, mut input: Input) -> Result<Vec<Rc<Case>>> {
        let problem = self.walker.plan.problem;
        self.fill(
            &mut input,
            least_cases(problem),
            Scale::new(2, 1),
            Weight::Varied,
        )?;
        check_count(problem, input.cases.len() as u64)?;
        Ok(input.cases)
    }

    /// Starts an input.
    fn begin(&mut self, scale: Scale, wants_edges: bool) {
        if wants_edges && scale.number > Scale::SMALL.number && !self.has_surveyed {
            self.has_surveyed = true;
            self.survey();
        }
        self.walker.totals.fill(0);
        self.hunter.playing = Playing::IfAble;
        self.hunter.deadline = self.hunter.work() + WORK_FOR_NEW_CASES;
    }

    pub(super) fn next(
        &mut self,
        number: u64,
        scale: Scale,
        weight: Weight,
    ) -> std::result::Result<Case, Fault> {
        (self.hunter.draw.scale, self.hunter.draw.weight) = (scale, weight);
        self.hunter.unit(&mut self.walker, Unit::Case(number))
    }

    /// `scale`, with lengths that leave room for `count` cases.
    fn shared(&self, scale: Scale, count: u64) -> Scale {
        let count = count
            .min(most_cases(self.walker.plan.problem).unwrap_or(u64::MAX))
            .max(1);
        let fields = self.walker.plan.fields().into_iter();
        let totals = fields
            .filter(|it| it.is_size || it.variable.is_text)
            .filter_map(|it| it.variable.total);
        let total = totals.fold(UNSTATED_NUMBERS, |least, it| least.min(it as u64));
        Scale::new(scale.number, scale.length.min(total / count).max(1))
    }

    /// Adds cases up to `count`, while the limits have room for them.
    fn fill(&mut self, input: &mut Input, count: u64, scale: Scale, weight: Weight) -> Result<()> {
        let stated = most_cases(self.walker.plan.problem);
        let count = count.min(stated.unwrap_or(u64::MAX)).min(MOST_NUMBERS) as usize;
        let room = match (stated, weight) {
            (None, _) => UNSTATED_NUMBERS,
            (_, Weight::Varied) => MOST_NUMBERS,
            // Small cases can still make up the count.
            _ => MOST_NUMBERS - MOST_NUMBERS / 10,
        };
        let deadline = self.hunter.work() + WORK_FOR_NEW_CASES;
        self.hunter.deadline = deadline;
        let mut drawn = Vec::new();
        // Those that are used again must have every outcome among them.
        self.hunter.balance_afresh(scale);
        let least = self.hunter.verdicts.balanced.len().max(2);
        while drawn.len() < least || self.hunter.work() <= deadline {
            let (before, number) = (self.walker.totals.clone(), input.cases.len() + 1);
            if number > count || number > 1 && !self.walker.has_room() {
                return Ok(());
            }
            let case = match self.next(number as u64, scale, weight) {
                Ok(case) => Rc::new(case),
                Err(fault) if number == 1 => return Err(self.refusal(fault)),
                Err(_) => return Ok(()),
            };
            let size = case.size();
            if number > 1 && input.size + size > room {
                self.walker.totals = before;
                return Ok(());
            }
            let added = self
                .walker
                .totals
                .iter()
                .zip(&before)
                .map(|(now, was)| now - was);
            input.add(&case, size);
            drawn.push(Drawn {
                case,
                size,
                added: added.collect(),
            });
        }
        for Drawn { case, size, added } in drawn.iter().cycle().take(count - input.cases.len()) {
            if input.size + size > room || !self.walker.add_to_totals(added) {
                break;
            }
            input.add(case, *size);
        }
        Ok(())
    }

    /// Half of the cases have numbers up to their limits, if the game can answer those.
    fn fill_with_medium(&mut self, input: &mut Input) -> Result<()> {
        const COUNT: u64 = 100;
        let count = COUNT.min(most_cases(self.walker.plan.problem).unwrap_or(COUNT));
        let scale = self.shared(Scale::MEDIUM, count);
        let half = (count + self.hunter.draw.numbers.random.between(0, 1)) / 2;
        self.fill(input, half, scale, Weight::Varied)?;
        self.hunter.playing = Playing::Always;
        // What is left over is made up below, and an error would come up again there.
        let _ = self.fill(
            input,
            count,
            Scale::new(u64::MAX, scale.length),
            Weight::Varied,
        );
        self.hunter.playing = Playing::IfAble;
        self.fill(input, count, scale, Weight::Varied)
    }

    /// Small cases, made smaller still while they are too hard to play.
    fn fill_with_solved(&mut self, input: &mut Input, count: u64) -> Result<()> {
        self.hunter.playing = Playing::Always;
        for scale in [Scale::SMALL, Scale::new(5, 4), Scale::new(2, 2)] {
            match self.fill(input, count, self.shared(scale, count), Weight::Varied) {
                Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
                _ => {}
            }
        }
        self.hunter.playing = Playing::Never;
        self.fill(input, 1, Scale::SMALL, Weight::Varied)
    }

    fn refusal(&self, fault: Fault) -> Error {
        let plan = &self.walker.plan;
        match fault {
            Fault::Error(error) => error,
            Fault::Assumption(index) => Error::new(format!(
                "found no case within the limits that keeps {}",
                plan.assumption(index)
            ))
            .with_hint("loosen it or the limits, or state it as tree, distinct, increasing, letters or a comparison, which are built directly"),
            _ => Error::new(format!("found no valid case: {}", fault.error(plan))),
        }
    }
}
