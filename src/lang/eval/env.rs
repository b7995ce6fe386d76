//! The variables of a running expression, its budget, and the error that stopped it.

use std::rc::Rc;

use super::calls::{CallAnswerer, Calls};
use super::graphs::Graph;
use super::{Code, Value};
use crate::base::text::{grouped, joined};
use crate::base::{Budget, Error, Meter, Result};
use crate::lang::tree::Signature;
use crate::lang::{Coordinate, Layout, Scope, Slot, Source};

/// Evaluation has stopped. The reason stays in the `Env`, so that results fit in registers.
pub struct Stop;

pub type Flow<T = ()> = std::result::Result<T, Stop>;

pub struct Env {
    /// For a slot that holds a list, a number that changes whenever the list does.
    ints: Vec<i64>,
    lists_set: i64,
    /// `None` for a slot that holds a number.
    lists: Vec<Option<Value>>,
    source: Source,
    /// Those of a rule or a formula, by which errors name the position.
    coordinates: Vec<Slot>,
    /// Known only where a coordinate is a list.
    layout: Option<Layout>,
    budget: Budget,
    meter: Meter,
    work: u64,
    /// The work done before the clock was last restarted.
    earlier_work: u64,
    /// Past this much work, evaluation is interrupted.
    pause_at: u64,
    out_of_time: bool,
    /// The bytes of the lists that are being kept while more is evaluated.
    held: u64,
    /// For each slot, its share of those.
    defined: Vec<u64>,
    error: Option<Error>,
    /// For the slot of a shared term, what its inputs held when it was worked out.
    pub(super) kept_for: Vec<Option<Vec<i64>>>,
    pub(super) calls: Calls,
    pub(super) graph: Option<Box<Graph>>,
}

impl Env {
    /// Made once every expression over `scope` has been checked.
    pub fn new(source: &Source, scope: &Scope, budget: Budget) -> Self {
        Self {
            ints: vec![0; scope.size()],
            lists_set: 0,
            kept_for: Vec::new(),
            lists: vec![None; scope.size()],
            source: source.clone(),
            coordinates: Vec::new(),
            layout: None,
            held: 0,
            defined: vec![0; scope.size()],
            graph: None,
            budget,
            meter: budget.meter(),
            work: 0,
            earlier_work: 0,
            pause_at: u64::MAX,
            out_of_time: false,
            error: None,
            calls: Calls::new(&Layout::default(), budget.memory),
        }
    }

    /// For a rule or a formula.
    pub fn of(signature: &Signature, budget: Budget) -> Self {
        Self {
            coordinates: signature.coordinates.clone(),
            layout: Some(signature.layout.clone()).filter(|it| !it.is_fixed()),
            calls: Calls::new(&signature.layout, budget.memory),
            ..Self::new(&signature.source, &signature.scope, budget)
        }
    }

    /// `arguments` has a value for each of the signature's parameters.
    pub fn bind(&mut self, signature: &Signature, arguments: &[Value]) {
        for (parameter, value) in signature.parameters.iter().zip(arguments) {
            self.set(parameter.slot, value.clone());
        }
    }

    #[inline]
    pub fn int(&self, slot: Slot) -> i64 {
        self.ints[slot.0]
    }

    #[inline]
    pub fn set_int(&mut self, slot: Slot, value: i64) {
        self.ints[slot.0] = value;
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> Value {
        let list = self.lists[slot.0].clone();
        list.unwrap_or(Value::Int(self.int(slot)))
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: Value) {
        match value {
            Value::Int(value) => self.set_int(slot, value),
            list => *self.list_to_change(slot) = Some(list),
        }
    }

    #[inline]
    fn list_to_change(&mut self, slot: Slot) -> &mut Option<Value> {
        self.lists_set += 1;
        self.ints[slot.0] = self.lists_set;
        &mut self.lists[slot.0]
    }

    /// The numbers of the list or tuple in `slot`.
    #[inline]
    pub fn numbers(&self, slot: Slot) -> &[i64] {
        self.lists[slot.0].as_ref().map_or(&[], Value::numbers)
    }

    /// Runs a `let`, whose list counts against the budget for as long as the variable keeps it.
    #[inline]
    pub fn define(&mut self, slot: Slot, code: &Code) -> Result<()> {
        self.keep(slot, |env| code.value(env))
    }

    #[inline]
    pub(super) fn keep<E>(
        &mut self,
        slot: Slot,
        evaluate: impl FnOnce(&mut Self) -> std::result::Result<Value, E>,
    ) -> std::result::Result<(), E> {
        self.held -= std::mem::take(&mut self.defined[slot.0]);
        self.lists[slot.0] = None;
        let value = evaluate(self)?;
        self.defined[slot.0] = value.own_bytes();
        self.held += self.defined[slot.0];
        self.set(slot, value);
        Ok(())
    }

    /// Runs `evaluate` while `bytes` more count against the budget.
    #[inline]
    pub(super) fn holding<T>(&mut self, bytes: u64, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        self.held += bytes;
        let result = evaluate(self);
        self.held -= bytes;
        result
    }

    /// The list of numbers in `slot`, emptied. It keeps its room unless that is still shared.
    #[inline]
    pub fn refill(&mut self, slot: Slot) -> &mut Vec<i64> {
        let list = self.list_to_change(slot);
        if !matches!(list, Some(Value::Flat(old)) if Rc::strong_count(old) == 1) {
            *list = Some(Vec::<i64>::new().into());
        }
        let Some(Value::Flat(numbers)) = list else {
            unreachable!("it has just been made a list of numbers");
        };
        let numbers = Rc::make_mut(numbers);
        numbers.clear();
        numbers
    }

    /// Says what `g(..)` or `result(..)` is in the expressions that are no formulas.
    pub fn answer_calls(&mut self, layout: &Layout, answerer: CallAnswerer) {
        self.calls = Calls::new(layout, self.budget.memory);
        self.calls.answerer = Some(answerer);
    }

    #[inline]
    pub fn move_to(&mut self, position: &[i64]) {
        if self.layout.is_some() {
            return self.move_to_lists(position);
        }
        for (slot, &value) in self.coordinates.iter().zip(position) {
            self.ints[slot.0] = value;
        }
    }

    fn move_to_lists(&mut self, position: &[i64]) {
        let layout = self.layout.take().unwrap_or_default();
        for (index, numbers) in layout.split(position).enumerate() {
            let slot = self.coordinates[index];
            match layout.0[index] {
                Coordinate::Number => self.set_int(slot, numbers[0]),
                _ => self.refill(slot).extend(numbers),
            }
        }
        self.layout = Some(layout);
    }

    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// Runs `evaluate` under another budget.
    pub fn under<T>(&mut self, budget: Budget, evaluate: impl FnOnce(&mut Self) -> T) -> T {
        let usual = std::mem::replace(&mut self.budget, budget);
        self.meter = budget.meter();
        let result = evaluate(self);
        (self.budget, self.meter) = (usual, usual.meter());
        result
    }

    #[inline]
    pub fn restart_clock(&mut self) {
        if self.work > 0 {
            self.meter = self.budget.meter();
            self.earlier_work = self.all_work();
            self.work = 0;
            self.out_of_time = false;
        }
    }

    /// The work done since the clock was restarted, roughly in nanoseconds.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn all_work(&self) -> u64 {
        self.earlier_work.saturating_add(self.work)
    }

    /// Has `spend` stop, with no failure, after this much more work.
    pub fn pause_after(&mut self, work: u64) {
        self.pause_at = self.work.saturating_add(work);
    }

    /// Forgets why an attempt stopped, unless it was that the time is up.
    #[inline]
    pub fn recover<T>(&mut self, attempt: Flow<T>) -> Flow<Option<T>> {
        match attempt {
            Ok(result) => Ok(Some(result)),
            Err(Stop) if self.out_of_time => Err(Stop),
            Err(Stop) => {
                self.error = None;
                Ok(None)
            }
        }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Flow {
        self.work = self.work.saturating_add(work);
        if self.work > self.pause_at {
            return Err(Stop);
        }
        let reached = || reached(&self.coordinates, &self.ints, &self.lists);
        self.meter.spend(work, reached).map_err(|error| {
            self.out_of_time = true;
            self.stop(error)
        })
    }

    /// Refuses to hold `bytes` beside the lists that are being kept, if that is past the budget.
    #[inline]
    pub fn hold(&mut self, bytes: u64) -> Flow {
        let reached = || reached(&self.coordinates, &self.ints, &self.lists);
        let held = self.budget.hold(bytes.saturating_add(self.held), reached);
        held.map_err(|error| self.stop(error))
    }

    /// Refuses at once a loop that would outlast the budget even at a step a nanosecond.
    #[inline]
    pub fn allow_steps(&mut self, steps: u64, at: usize) -> Flow {
        const ALWAYS_TRIED: u64 = 1 << 20;
        if steps < ALWAYS_TRIED || u128::from(steps) <= self.budget.time.as_nanos() {
            return Ok(());
        }
        let what = format!("a range of {} numbers is past the budget", grouped(steps));
        Err(self.refuse(at, &what))
    }

    #[cold]
    pub fn fail(&mut self, at: usize, what: &str) -> Stop {
        self.stop_at(at, Error::new(self.with_position(what)))
    }

    /// Stops at a limit.
    #[cold]
    pub fn refuse(&mut self, at: usize, what: &str) -> Stop {
        self.stop_at(at, Error::limit(self.with_position(what)))
    }

    /// Stops at a limit for which no one place in the text is to blame.
    #[cold]
    pub fn refuse_here(&mut self, what: &str) -> Stop {
        self.stop(Error::limit(self.with_position(what)))
    }

    fn with_position(&self, what: &str) -> String {
        match self.coordinates.is_empty() {
            true => what.into(),
            false => format!(
                "{what} at {}",
                position(&self.coordinates, &self.ints, &self.lists)
            ),
        }
    }

    pub(super) fn stop_at(&mut self, at: usize, error: Error) -> Stop {
        self.stop(self.source.locate(at, error))
    }

    #[cold]
    pub fn stop(&mut self, error: Error) -> Stop {
        self.error = Some(error);
        Stop
    }

    /// Why evaluation stopped, unless it was only interrupted.
    pub fn failure(&mut self) -> Option<Error> {
        self.error.take()
    }

    #[cold]
    pub fn take_error(&mut self) -> Error {
        let interrupted = || Error::new("the evaluation was interrupted");
        self.failure().unwrap_or_else(interrupted)
    }
}

fn position(coordinates: &[Slot], ints: &[i64], lists: &[Option<Value>]) -> String {
    let (mut layout, mut numbers) = (Layout::default(), Vec::new());
    for slot in coordinates {
        let items = lists[slot.0].as_ref().map(Value::numbers);
        layout
            .0
            .push(items.map_or(Coordinate::Number, |_| Coordinate::List));
        numbers.push(items.map_or(ints[slot.0], |items| items.len() as i64));
        numbers.extend(items.unwrap_or_default());
    }
    format!("position {}", layout.abridged(&numbers))
}

#[cold]
fn reached(coordinates: &[Slot], ints: &[i64], lists: &[Option<Value>]) -> String {
    match coordinates.is_empty() {
        true => "an expression is too large to work out".into(),
        false => format!("the search is at {}", position(coordinates, ints, lists)),
    }
}

/// A position as `7` or `(3,4)`.
pub fn written(position: &[i64]) -> String {
    match position {
        [pile] => pile.to_string(),
        _ => format!("({})", joined(position, ",")),
    }
}
