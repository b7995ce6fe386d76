//! Small seeded cases within a problem's limits, which supply a rule with parameters.

use super::{Dimension, Problem, Shape, Step, Times};
use crate::base::{Budget, Random};
use crate::lang::Slot;
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Code, Env, Value};

const LONGEST_LIST: u64 = 200;

pub struct SmallCases<'a> {
    problem: &'a Problem,
    random: Random,
    /// How far above its lower limit a number may be.
    spread: u64,
    drawn: Vec<Slot>,
    pub env: Env,
}

impl<'a> SmallCases<'a> {
    pub fn new(problem: &'a Problem, budget: Budget) -> Self {
        Self {
            problem,
            random: Random::new(1),
            spread: 0,
            drawn: Vec::new(),
            env: Env::new(&problem.source, &problem.scope, budget),
        }
    }

    /// Sets every variable that comes before the game, to larger numbers in later rounds. Says
    /// whether that made a case within the limits.
    pub fn draw(&mut self, round: u64) -> bool {
        self.spread = 1 + round / 3;
        self.drawn.clear();
        self.env.set_int(self.problem.case_number, 1);
        self.run(&self.problem.case).is_some()
            && self.problem.limits.orders.iter().all(|order| {
                let (smaller, larger) = (self.env.get(order.smaller), self.env.get(order.larger));
                let is_kept = |(a, b): (&i64, &i64)| a.saturating_add(order.gap as i64) <= *b;
                let is_known =
                    self.drawn.contains(&order.smaller) && self.drawn.contains(&order.larger);
                !is_known
                    || smaller
                        .numbers()
                        .iter()
                        .max()
                        .zip(larger.numbers().iter().min())
                        .is_none_or(is_kept)
            })
    }

    /// Stops where the game's parameters are all known.
    fn run(&mut self, steps: &[Step]) -> Option<()> {
        let is_prepare = |step: &Step| matches!(step, Step::Prepare);
        for step in steps {
            match step {
                Step::Read(slot, shape) => {
                    let value = self.field(*slot, shape)?;
                    self.env.set(*slot, value);
                    self.drawn.push(*slot);
                }
                Step::Let(slot, expr) => {
                    let value = Code::new(expr).value(&mut self.env).ok()?;
                    self.env.set(*slot, value);
                }
                Step::Repeat(times, body) if Step::any(body, &is_prepare) => {
                    if let Times::Each(slots, list) = times {
                        let each = Loop::new(slots, list);
                        let items = each
                            .items(&mut self.env)
                            .ok()
                            .filter(|items| items.count > 0)?;
                        each.bind(
                            &items,
                            self.random.between(0, self.spread.min(items.count - 1)),
                            &mut self.env,
                        );
                    }
                    return self.run(body);
                }
                Step::Prepare => break,
                _ => {}
            }
        }
        Some(())
    }

    fn field(&mut self, slot: Slot, shape: &Shape) -> Option<Value> {
        Some(match shape {
            Shape::Number => Value::Int(self.number(slot)?),
            Shape::Word => self.list(slot, &Dimension::Leading, 1)?,
            Shape::List(length) => self.list(slot, length, 1)?,
            Shape::Tuples(rows, width) => self.list(slot, rows, *width as u64)?,
            Shape::Rows(rows, width) => self.rows(slot, rows, width)?,
            Shape::Words(rows) => self.rows(slot, rows, &Dimension::Leading)?,
        })
    }

    fn rows(&mut self, slot: Slot, rows: &Dimension, width: &Dimension) -> Option<Value> {
        let rows = (0..self.length(rows)?).map(|_| self.list(slot, width, 1));
        Some(rows.collect::<Option<Vec<Value>>>()?.into())
    }

    fn list(&mut self, slot: Slot, length: &Dimension, width: u64) -> Option<Value> {
        let numbers = (0..self.length(length)? * width).map(|_| self.number(slot));
        Some(numbers.collect::<Option<Vec<i64>>>()?.into())
    }

    fn length(&mut self, length: &Dimension) -> Option<u64> {
        let Dimension::Given(expr) = length else {
            return Some(self.random.between(1, self.spread));
        };
        let length = u64::try_from(Code::new(expr).int(&mut self.env).ok()?).ok();
        length.filter(|&length| length <= LONGEST_LIST)
    }

    /// With no lower limit stated, 0 is left out: few games allow it as a parameter.
    fn number(&mut self, slot: Slot) -> Option<i64> {
        let bounds = self.problem.limits.of(slot);
        let most = bounds.most.unwrap_or(u64::MAX.into());
        let least = bounds.least.unwrap_or(most.min(1));
        let room = u64::try_from((most - least).min(self.spread.into())).ok()?;
        i64::try_from(least + i128::from(self.random.between(0, room))).ok()
    }
}
