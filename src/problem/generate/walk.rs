//! Goes through the steps of a case, takes each field from a `Supply`, and holds it to `limits`
//! and `assume`. Drawing, listing, reading, checking and rebuilding differ only in their supply.

use std::cell::RefCell;
use std::rc::Rc;

use super::case::{Case, Part};
pub use super::fault::Fault;
use super::plan::{Field, Length, Op, Passes, Plan, Repeat, Terminator, Variable, define};
use super::replay::Replay;
use super::span::Span;
use super::text::starts_with;
use crate::base::{Budget, Error, ErrorKind};
use crate::lang::Slot;
use crate::lang::eval::{Env, Value};
use crate::problem::Problem;
use crate::problem::run::Player;
use crate::solve::Framing;

const PASS_WORK: u64 = 100;
/// Enough to check a tree of the largest size, which is far more than one game may take.
const WORK_FOR_A_CONDITION: u64 = 2_000_000_000;

pub type Walked<T = ()> = Result<T, Fault>;

/// What the earlier fields allow a field to be.
#[derive(Clone, Copy)]
pub struct Room {
    pub span: Span,
    pub count: Option<u64>,
    pub width: Option<u64>,
    /// What is left of its total, once the later passes have their least.
    pub total: Option<i128>,
}

pub trait Supply: Sized {
    fn field(&mut self, field: &Field, room: Room, env: &mut Env) -> Walked<Value>;

    /// A `repeat` that reads begins. Its count is unknown if a terminator ends it.
    fn begin(&mut self, _repeat: &Repeat, _count: Option<u64>, _env: &mut Env) -> Walked {
        Ok(())
    }

    /// Whether another pass comes before the terminator.
    fn goes_on(&mut self, done: usize, terminator: &Terminator) -> Walked<bool>;

    fn pass(&mut self, walker: &mut Walker, body: &[Op]) -> Walked<Case> {
        walker.block(body, self)
    }

    /// Whether the walk stops at each game, for `play`.
    fn plays(&self) -> bool {
        false
    }

    fn play(&mut self, _walker: &mut Walker) -> Walked {
        Ok(())
    }

    /// Whether to ask again for a number that has broken a condition so many times.
    fn tries_again(&mut self, _failures: u32) -> bool {
        false
    }
}

pub struct Walker<'p> {
    pub plan: Rc<Plan<'p>>,
    pub env: Env,
    /// By slot: the sum so far of each variable whose total has a limit. Empty if none has.
    pub totals: Vec<i128>,
    /// By slot: the least and the greatest of its numbers.
    extents: Vec<Option<Span>>,
    /// The fields whose totals have limits: from the least of one to the most of all.
    totalled: Vec<(Slot, Span)>,
    later_passes: u64,
    player: Option<Player>,
    budget: Budget,
}

impl<'p> Walker<'p> {
    pub fn new(plan: Rc<Plan<'p>>, budget: Budget) -> Self {
        let Problem { source, scope, .. } = plan.problem;
        let mut env = Env::new(source, scope, budget);
        env.set_int(plan.problem.case_number, 1);
        let has_totals = plan.limits.bounds.values().any(|it| it.total.is_some());
        let totalled = plan.fields().into_iter().filter_map(|field| {
            let Variable {
                slot, span, total, ..
            } = field.variable;
            Some((slot, Span::new(field.usual(span).least, total?)))
        });
        Self {
            totalled: totalled.collect(),
            env,
            totals: vec![0; if has_totals { scope.size() } else { 0 }],
            extents: vec![None; scope.size()],
            later_passes: 0,
            player: None,
            budget,
            plan,
        }
    }

    /// The first case of an input.
    pub fn lone_case(&mut self, supply: &mut impl Supply) -> Walked<Case> {
        self.totals.fill(0);
        self.case(1, supply)
    }

    pub fn case(&mut self, number: u64, supply: &mut impl Supply) -> Walked<Case> {
        let plan = self.plan.clone();
        self.env.set_int(plan.problem.case_number, number as i64);
        self.later_passes = 0;
        let case = self.block(&plan.case, supply)?;
        match &plan.problem.framing {
            Framing::Until(end) if starts_with(&plan.case, &case, end) => {
                Err(Fault::LooksLikeTheEnd)
            }
            _ => Ok(case),
        }
    }

    pub fn block(&mut self, ops: &[Op], supply: &mut impl Supply) -> Walked<Case> {
        let mut parts = Vec::with_capacity(ops.len().saturating_sub(1));
        for (index, op) in ops.iter().enumerate() {
            match op {
                Op::Read(field) => {
                    let value = self.read(field, &ops[index + 1..], supply)?;
                    parts.push(Part::Field(field.variable.slot, value));
                }
                Op::Let(variable, code) => {
                    self.env.define(variable.slot, code)?;
                    self.set(variable, self.env.get(variable.slot))?;
                    self.conditions(&ops[index + 1..])?;
                }
                Op::Assume(..) if index == 0 => self.conditions(ops)?,
                Op::Assume(..) => {}
                Op::Repeat(repeat) if repeat.only_plays && !supply.plays() => {}
                Op::Repeat(repeat) => {
                    let passes = self.repeat(repeat, supply)?;
                    parts.extend(repeat.reads.then_some(Part::Repeat(passes)));
                }
                Op::Play => supply.play(self)?,
            }
        }
        Ok(Case { parts })
    }

    fn read(&mut self, field: &Field, later: &[Op], supply: &mut impl Supply) -> Walked<Value> {
        let variable = &field.variable;
        let reserved = i128::from(self.later_passes).saturating_mul(variable.span.least.max(1));
        let total = variable.total.map_or(0, |_| self.totals[variable.slot.0]);
        let room = Room {
            span: self.span(variable),
            count: field.count.as_ref().map(|it| self.length(it)).transpose()?,
            width: field.width.as_ref().map(|it| self.length(it)).transpose()?,
            total: variable.total.map(|most| most - total - reserved),
        };
        let mut failures = 0;
        loop {
            let value = supply.field(field, room, &mut self.env)?;
            self.set(variable, value.clone())?;
            let Err(fault) = self.conditions(later) else {
                return Ok(value);
            };
            failures += 1;
            if !(matches!(value, Value::Int(_)) && supply.tries_again(failures)) {
                return Err(fault);
            }
            variable
                .total
                .inspect(|_| self.totals[variable.slot.0] = total);
        }
    }

    /// Tests the conditions that `ops` starts with.
    fn conditions(&mut self, ops: &[Op]) -> Walked {
        for op in ops {
            let Op::Assume(index, condition) = op else {
                break;
            };
            let budget = match self.budget.is_counted {
                true => self.budget.counted(WORK_FOR_A_CONDITION),
                false => self.budget,
            };
            let holds = match self.env.under(budget, |env| condition.int(env)) {
                Err(error) if error.kind() == ErrorKind::Limit && budget.is_counted => {
                    return Err(Fault::Error(Error::limit(format!(
                        "{} takes too long to check at this size; state it so that it takes one pass",
                        self.plan.assumption(*index)
                    ))));
                }
                holds => holds?,
            };
            if holds == 0 {
                return Err(Fault::Assumption(*index));
            }
        }
        Ok(())
    }

    fn span(&self, variable: &Variable) -> Span {
        let mut span = variable.span;
        let extent = |&(slot, gap): &(Slot, i128)| Some((self.extents[slot.0]?, gap));
        for (other, gap) in variable.above.iter().filter_map(extent) {
            span.least = span.least.max(other.most + gap);
        }
        for (other, gap) in variable.below.iter().filter_map(extent) {
            span.most = span.most.min(other.least - gap);
        }
        span
    }

    fn set(&mut self, variable: &Variable, value: Value) -> Walked {
        let (slot, span) = (variable.slot, self.span(variable));
        let extent = variable.extent(&value);
        let mut ends = extent.iter().flat_map(|it| [it.least, it.most]);
        if let Some(number) = ends.find(|&it| !span.contains(it)) {
            return Err(Fault::Outside(slot, number, span));
        }
        self.extents[slot.0] = extent;
        if let Some(most) = variable.total {
            variable.measure(&value, |number| self.totals[slot.0] += number);
            if self.totals[slot.0] > most {
                return Err(Fault::Total(slot, self.totals[slot.0]));
            }
        }
        self.env.set(slot, value);
        Ok(())
    }

    fn length(&mut self, length: &Length) -> Walked<u64> {
        let number = length.code.int(&mut self.env)?;
        u64::try_from(number).map_err(|_| {
            let message = format!("this count is {number}, which is negative");
            self.plan.problem.source.error(length.at, message).into()
        })
    }

    fn repeat(&mut self, repeat: &Repeat, supply: &mut impl Supply) -> Walked<Vec<Case>> {
        let (mut items, mut count) = (None, None);
        match &repeat.passes {
            Passes::Count(length) => count = Some(self.length(length)?),
            Passes::Each(each, _) => count = Some(items.insert(each.items(&mut self.env)?).count),
            Passes::Until(_) => {}
        }
        if repeat.reads {
            supply.begin(repeat, count, &mut self.env)?;
        }
        let (mut passes, outside) = (Vec::new(), self.later_passes);
        let mut meter = self.budget.meter();
        for index in 0..count.unwrap_or(u64::MAX) {
            match (&repeat.passes, &items) {
                (Passes::Each(each, _), Some(items)) => each.bind(items, index, &mut self.env),
                (Passes::Until(end), _) if !supply.goes_on(passes.len(), end)? => break,
                _ => {}
            }
            if !repeat.reads {
                self.block(&repeat.body, supply)?;
                meter.spend(PASS_WORK, || {
                    "a loop that reads nothing has not finished".into()
                })?;
                continue;
            }
            self.later_passes = count.map_or(0, |count| {
                outside
                    .saturating_mul(count)
                    .saturating_add(count - 1 - index)
            });
            let pass = supply.pass(self, &repeat.body)?;
            if matches!(&repeat.passes, Passes::Until(end) if starts_with(&repeat.body, &pass, end.numbers))
            {
                return Err(Fault::LooksLikeTheEnd);
            }
            passes.push(pass);
        }
        self.later_passes = outside;
        Ok(passes)
    }

    /// The first player's number, in the game that the fields now describe.
    pub fn play(&mut self) -> crate::base::Result<i64> {
        let lets = &self.plan.lets;
        define(&lets.for_answer, &mut self.env)?;
        if !lets.is_answer_enough {
            define(&lets.for_game, &mut self.env)?;
        }
        let problem = self.plan.problem;
        let play = problem
            .play
            .as_ref()
            .ok_or_else(|| Error::new("the problem has no game"))?;
        let new = || Player::new(problem, play, self.budget, &mut self.env);
        let player = self.player.get_or_insert_with(new);
        player.prepare(&mut self.env)?;
        player.result(&mut self.env)
    }

    /// Of each game that `case` plays.
    pub fn results_of(&mut self, case: &Case) -> crate::base::Result<Vec<i64>> {
        let mut results = Vec::new();
        self.visit_games(case, |walker| {
            walker.play().map(|result| results.push(result))
        })?;
        Ok(results)
    }

    /// Walks `case`, and calls `visit` wherever it plays its game.
    pub fn visit_games(
        &mut self,
        case: &Case,
        visit: impl FnMut(&mut Walker) -> crate::base::Result<()>,
    ) -> crate::base::Result<()> {
        let visit = RefCell::new(visit);
        let walked = self.lone_case(&mut Replay::stopping(case, &|walker| {
            Ok(visit.borrow_mut()(walker)?)
        }));
        walked.map(drop).map_err(|fault| fault.error(&self.plan))
    }

    /// Whether every total has room for another case.
    pub fn has_room(&self) -> bool {
        self.totalled
            .iter()
            .all(|&(slot, room)| self.totals[slot.0] + room.least <= room.most)
    }

    /// Counts a case again without walking it, if the totals allow that.
    pub fn add_to_totals(&mut self, added: &[i128]) -> bool {
        let fits = |&(slot, room): &(Slot, Span)| self.totals[slot.0] + added[slot.0] <= room.most;
        let all_fit = self.totalled.iter().all(fits);
        if all_fit {
            self.totalled
                .iter()
                .for_each(|(slot, _)| self.totals[slot.0] += added[slot.0]);
        }
        all_fit
    }

    /// The game as it was last played.
    pub fn player(&mut self) -> Option<&mut Player> {
        self.player.as_mut()
    }
}
