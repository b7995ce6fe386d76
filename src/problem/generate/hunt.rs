//! Draws a case again and again, until it is valid and has the verdict that is wanted.

use std::collections::BTreeMap;

use super::Scale;
use super::case::Case;
use super::draw::{Draw, Weight};
use super::plan::{Field, Op, Repeat, Terminator};
use super::repair::Repairs;
use super::replay::Replay;
use super::verdicts::Verdicts;
use super::walk::{Fault, Room, Supply, Walked, Walker};
use crate::base::{Budget, Error, ErrorKind, Outcome, work_done};
use crate::lang::eval::{Env, Value};

/// In the units of a `Meter`: what one verdict may take, and a search for any valid case.
const WORK_FOR_A_VERDICT: u64 = 30_000_000;
const WORK_FOR_VALIDITY: u64 = 200_000_000;
const WORK_PER_NUMBER: u64 = 40;
const WORK_PER_WALK: u64 = 400;
const DRAWS_FOR_A_VERDICT: u32 = 40;
/// A verdict that has been missed so many times in a row is seldom asked for again.
const MOST_MISSES: u32 = 4;

/// What is drawn and played as one: a case, or a pass of a `repeat` that holds the game.
#[derive(Clone, Copy)]
pub enum Unit<'a> {
    Case(u64),
    Pass(&'a [Op<'a>]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Playing {
    Never,
    /// For balance, while the game is within its budget.
    IfAble,
    /// A case that is past the budget is an error.
    Always,
}

/// What the cases at one scale have shown.
#[derive(Default)]
struct Experience {
    /// By outcome: how many cases have had it, and how many hunts in a row have missed it.
    counts: [u64; 3],
    misses: [u32; 3],
    refusals: u32,
    halvings: u32,
}

pub struct Hunter {
    pub draw: Draw,
    pub playing: Playing,
    pub verdicts: Verdicts,
    /// Of the last unit, if it was played.
    pub result: Option<i64>,
    /// The assumption that made the last heaviest case smaller than its limits.
    pub held_back_by: Option<usize>,
    experience: BTreeMap<Scale, Experience>,
    /// The work that one verdict may take.
    patience: u64,
    own_work: u64,
    passes: usize,
    /// Past this much work, passes are no longer balanced.
    pub deadline: u64,
    /// The walker's, as they were before each unit that is being drawn.
    totals: Vec<Vec<i128>>,
}

impl Hunter {
    pub fn new(draw: Draw, verdicts: Verdicts, budget: Budget) -> Self {
        Self {
            patience: WORK_FOR_A_VERDICT.min(budget.time.as_nanos() as u64),
            draw,
            playing: Playing::IfAble,
            verdicts,
            result: None,
            held_back_by: None,
            experience: BTreeMap::new(),
            own_work: 0,
            passes: 0,
            deadline: u64::MAX,
            totals: Vec::new(),
        }
    }

    /// Only differences mean anything. It is counted, so it is the same on every machine.
    pub fn work(&self) -> u64 {
        self.own_work + work_done()
    }

    fn experience(&mut self) -> &mut Experience {
        self.experience.entry(self.draw.scale).or_default()
    }

    /// The next cases at `scale` are balanced among themselves, whatever came before.
    pub fn balance_afresh(&mut self, scale: Scale) {
        self.experience.entry(scale).or_default().counts = [0; 3];
    }

    /// Leaves the walker as it is after the unit.
    pub fn unit(&mut self, walker: &mut Walker, unit: Unit) -> Walked<Case> {
        self.totals.push(walker.totals.clone());
        let found = self.hunt(walker, unit);
        let before = self.totals.pop().unwrap_or_default();
        if found.is_err() {
            walker.totals = before;
        }
        found
    }

    fn hunt(&mut self, walker: &mut Walker, unit: Unit) -> Walked<Case> {
        let plan = walker.plan.clone();
        let ops = match unit {
            Unit::Case(_) => &plan.case,
            Unit::Pass(ops) => ops,
        };
        let holds_game = ops.iter().any(|op| matches!(op, Op::Play));
        let wanted = if holds_game { self.wanted() } else { None };
        let is_playable = self.playing == Playing::IfAble && self.experience().refusals < 2;
        let plays =
            holds_game && (self.playing == Playing::Always || is_playable && wanted.is_some());
        self.draw.pairs_up = !plays && wanted == Some(Outcome::Second);
        self.draw.attempt = 0;
        let (first, result) = self.valid(walker, unit, plays)?;
        self.result = result;
        let Some(wanted) = wanted else {
            return Ok(first);
        };
        let Some(result) = result else {
            self.experience().counts[wanted as usize] += 1;
            return Ok(first);
        };
        if result == wanted.score() {
            let experience = self.experience();
            experience.counts[wanted as usize] += 1;
            experience.misses[wanted as usize] = 0;
            return Ok(first);
        }
        let found = self.with_outcome(walker, unit, ops, (&first, result), wanted);
        let found = found.or_else(|| self.lighter(walker, unit, ops, wanted));
        let experience = self.experience();
        let misses = &mut experience.misses[wanted as usize];
        *misses = if found.is_some() { 0 } else { *misses + 1 };
        let result = found.as_ref().map_or(result, |_| wanted.score());
        experience.counts[Outcome::of_score(result) as usize] += 1;
        self.result = Some(result);
        found.map_or_else(|| self.replay(walker, unit, &first), Ok)
    }

    /// The outcome that has been rarest so far.
    fn wanted(&mut self) -> Option<Outcome> {
        let (insists, start) = (self.draw.numbers.one_in(32), self.draw.numbers.below(6));
        let it = self.experience.entry(self.draw.scale).or_default();
        let all = &self.verdicts.balanced;
        let outcomes = all.iter().cycle().skip(start).take(all.len()).copied();
        (outcomes.filter(|&outcome| insists || it.misses[outcome as usize] < MOST_MISSES))
            .min_by_key(|&outcome| it.counts[outcome as usize])
    }

    fn with_outcome(
        &mut self,
        walker: &mut Walker,
        unit: Unit,
        ops: &[Op],
        first: (&Case, i64),
        wanted: Outcome,
    ) -> Option<Case> {
        let (mut case, mut result) = (first.0.clone(), first.1);
        let deadline = self.work() + self.patience;
        let least_peak = match self.draw.weight {
            Weight::Heaviest => Repairs::peak(ops, &case) / 2,
            _ => i128::MIN,
        };
        for attempt in 1..=DRAWS_FOR_A_VERDICT {
            let mut repairs = Repairs::new(ops, case, wanted);
            let mut played = Some(result);
            loop {
                let is_heavy = || Repairs::peak(ops, repairs.case()) >= least_peak;
                if played == Some(wanted.score()) && is_heavy() {
                    return Some(repairs.into_case());
                }
                if self.work() > deadline {
                    return None;
                }
                if !repairs.advance(played, walker, &mut self.draw.numbers) {
                    break;
                }
                played = match self.replay(walker, unit, repairs.case()) {
                    Ok(_) => self.play(walker).ok(),
                    Err(_) => None,
                };
            }
            self.draw.attempt = attempt;
            self.draw.pairs_up = wanted == Outcome::Second && attempt % 4 == 2;
            (case, result) = match self.valid(walker, unit, true) {
                Ok((case, Some(result))) => (case, result),
                _ => return None,
            };
        }
        None
    }

    /// A small unit with the outcome, where heavy ones have left it too rare.
    fn lighter(
        &mut self,
        walker: &mut Walker,
        unit: Unit,
        ops: &[Op],
        wanted: Outcome,
    ) -> Option<Case> {
        let (scale, counts) = (self.draw.scale, self.experience().counts);
        if self.draw.weight != Weight::Heavy || 3 * counts[wanted as usize] >= counts.iter().sum() {
            return None;
        }
        (self.draw.scale, self.draw.weight) = (Scale::new(scale.number, 4), Weight::Varied);
        let drawn = self.valid(walker, unit, true).ok();
        let found = drawn.and_then(|(case, result)| {
            self.with_outcome(walker, unit, ops, (&case, result?), wanted)
        });
        (self.draw.scale, self.draw.weight) = (scale, Weight::Heavy);
        found
    }

    fn play(&mut self, walker: &mut Walker) -> Result<i64, Error> {
        self.own_work += WORK_PER_WALK;
        let result = walker.play();
        if result
            .as_ref()
            .is_err_and(|it| it.kind() == ErrorKind::Limit)
        {
            self.experience().refusals += 1;
        }
        let unworded = || {
            Error::new("the case is a draw, and the problem has no third text after \"|\" for one")
        };
        result.and_then(|it| self.verdicts.allows(it).then_some(it).ok_or_else(unworded))
    }

    fn rewind(&mut self, walker: &mut Walker) {
        self.own_work += WORK_PER_WALK;
        if let Some(before) = self.totals.last() {
            walker.totals.clone_from(before);
        }
    }

    fn replay(&mut self, walker: &mut Walker, unit: Unit, case: &Case) -> Walked<Case> {
        self.rewind(walker);
        self.own_work += case.size() * WORK_PER_NUMBER / 4;
        walk(walker, unit, &mut Replay::of(case))
    }

    /// A unit that keeps every condition and that the game accepts, with its result if it `plays`.
    fn valid(
        &mut self,
        walker: &mut Walker,
        unit: Unit,
        plays: bool,
    ) -> Walked<(Case, Option<i64>)> {
        let (scale, weight, attempt) = (self.draw.scale, self.draw.weight, self.draw.attempt);
        let (start, earlier) = (self.work(), self.experience().halvings);
        let mut furthest = Fault::Misshapen;
        let mut failures = 0;
        let mut broken = None;
        let drawn = loop {
            if let Unit::Case(_) = unit {
                self.draw.begin_case();
                self.retreat(scale, earlier.saturating_sub(2), failures, attempt);
            }
            let fault = match self.once(walker, unit, plays) {
                Err(Fault::Error(error)) if error.kind() == ErrorKind::Limit => {
                    break Err(error.into());
                }
                Err(fault) => fault,
                drawn => break drawn,
            };
            failures += 1;
            if let Fault::Assumption(index) = fault {
                broken = Some(index);
            }
            if fault.depth() >= furthest.depth() {
                furthest = fault;
            }
            let is_last = matches!(unit, Unit::Pass(_)) && failures >= 20;
            if is_last || self.work() - start > WORK_FOR_VALIDITY {
                break Err(furthest);
            }
        };
        if weight == Weight::Heaviest && attempt == 0 && matches!(unit, Unit::Case(_)) {
            let is_smaller = self.draw.halvings > 1 || self.draw.weight != weight;
            self.held_back_by = broken.or(self.held_back_by).filter(|_| is_smaller);
        }
        (self.draw.scale, self.draw.weight, self.draw.attempt) = (scale, weight, attempt);
        if attempt == 0 && matches!(unit, Unit::Case(_)) {
            self.experience().halvings = if failures > 0 {
                self.draw.halvings
            } else {
                earlier.saturating_sub(1)
            };
        }
        drawn
    }

    /// Sets the scale after so many invalid cases, and so many with the wrong verdict.
    fn retreat(&mut self, scale: Scale, halvings: u32, failures: u32, attempt: u32) {
        /// After so many, every length is at its least.
        const MOST_HALVINGS: u32 = 26;
        let draw = &mut self.draw;
        (draw.scale, draw.attempt) = (scale, attempt + failures);
        let needed = scale.length.saturating_add(1).ilog2().min(MOST_HALVINGS) + 2;
        draw.halvings = halvings + failures / 4;
        if draw.weight == Weight::Varied && attempt > DRAWS_FOR_A_VERDICT / 2 {
            draw.halvings += draw.numbers.below(needed as usize) as u32;
        }
        if draw.halvings > needed {
            // No size has done, so try all sorts, even with numbers past the scale.
            draw.weight = Weight::Varied;
            draw.halvings = draw.numbers.below(4) as u32;
            let far = |draw: &mut Draw, digits| 1 << draw.numbers.below(digits);
            draw.scale.length = far(draw, if failures.is_multiple_of(64) { 12 } else { 4 });
            draw.scale.number = if failures > 1000 {
                far(draw, 64)
            } else {
                scale.number
            };
        }
    }

    fn once(
        &mut self,
        walker: &mut Walker,
        unit: Unit,
        plays: bool,
    ) -> Walked<(Case, Option<i64>)> {
        self.rewind(walker);
        let case = walk(walker, unit, self)?;
        let result = match plays.then(|| self.play(walker)) {
            Some(Err(error))
                if error.kind() == ErrorKind::Limit && self.playing != Playing::Always =>
            {
                None
            }
            played => played.transpose()?,
        };
        Ok((case, result))
    }
}

fn walk(walker: &mut Walker, unit: Unit, supply: &mut impl Supply) -> Walked<Case> {
    match unit {
        Unit::Case(number) => walker.case(number, supply),
        Unit::Pass(ops) => walker.block(ops, supply),
    }
}

impl Supply for Hunter {
    fn field(&mut self, field: &Field, room: Room, env: &mut Env) -> Walked<Value> {
        let before = self.draw.size;
        let value = self.draw.field(field, room, env);
        self.draw.failures = 0;
        self.own_work += (self.draw.size - before + 2) * WORK_PER_NUMBER;
        value
    }

    fn begin(&mut self, _: &Repeat, count: Option<u64>, _: &mut Env) -> Walked {
        self.passes = self.draw.passes();
        let fits = count.is_none_or(|count| count <= super::draw::MOST_NUMBERS);
        fits.then_some(()).ok_or(Fault::TooLarge)
    }

    fn goes_on(&mut self, done: usize, _: &Terminator) -> Walked<bool> {
        Ok(done < self.passes)
    }

    fn pass(&mut self, walker: &mut Walker, body: &[Op]) -> Walked<Case> {
        let (passes, size, playing) = (self.passes, self.draw.size, self.playing);
        if playing == Playing::IfAble && self.work() > self.deadline {
            self.playing = Playing::Never;
        }
        let pass = self.unit(walker, Unit::Pass(body));
        (self.passes, self.playing, self.result) = (passes, playing, None);
        self.draw.size = size + pass.as_ref().map_or(0, Case::size);
        pass
    }

    fn tries_again(&mut self, failures: u32) -> bool {
        self.draw.failures = failures;
        let tries = if self.draw.weight == Weight::Varied {
            8
        } else {
            200
        };
        if failures > tries {
            self.draw.failures = 0;
        }
        failures <= tries
    }
}
