//! What a table or a search would cost a compiled program, given values for the parameters.

use std::cell::Cell;
use std::rc::Rc;

use super::{Cost, LOOK_UP, hopeless, of_box, steps, sum_over_box};
use crate::base::Budget;
use crate::lang::eval::position_table::{Cell as _, PositionTable};
use crate::lang::eval::{Code, Env, Evaluator, Stop, Value};
use crate::lang::tree::Formula;
use crate::rules::solver::Solver;
use crate::rules::walk::OptionWalker;
use crate::rules::{CompiledRule, Play};

/// One position in this many, of those that a search meets, is sampled.
const SAMPLING_GAP: usize = 257;
/// The work of noting that a position has been met.
const MEETING_WORK: u64 = 10;

pub struct Estimator<'e> {
    subject: Subject<'e>,
    arguments: Vec<Value>,
}

enum Subject<'e> {
    Rule(&'e Rc<CompiledRule>),
    Formula(&'e Formula),
}

/// All that a search has been through.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub positions: f64,
    pub cost: Cost,
}

impl<'e> Estimator<'e> {
    pub fn of_rule(rule: &'e Rc<CompiledRule>, arguments: Vec<Value>) -> Self {
        let subject = Subject::Rule(rule);
        Self { subject, arguments }
    }

    pub fn of_formula(formula: &'e Formula, arguments: Vec<Value>) -> Self {
        let subject = Subject::Formula(formula);
        Self { subject, arguments }
    }

    pub fn has_lists(&self) -> bool {
        self.arguments.iter().any(|it| !matches!(it, Value::Int(_)))
    }

    pub fn is_of_a_formula(&self) -> bool {
        matches!(self.subject, Subject::Formula(_))
    }

    /// Of every position in a box at the origin.
    pub fn table(&self, sides: &[u64], budget: Budget) -> Cost {
        let none = vec![0; sides.len()];
        let formula = match self.subject {
            Subject::Formula(formula) => formula,
            Subject::Rule(rule) => {
                let env = &mut OptionWalker::new(rule, &self.arguments, budget).env;
                return of_box(&rule.moves, env, sides, &none);
            }
        };
        let (mut env, code) = (
            Env::of(&formula.signature, budget),
            Code::new(&formula.body),
        );
        env.bind(&formula.signature, &self.arguments);
        let calls = Rc::new(Cell::new(0.0));
        let counter = calls.clone();
        // Any value does: few formulas ask for more or fewer positions because of one.
        env.answer_calls(
            &formula.signature.layout,
            Rc::new(move |_| {
                counter.set(counter.get() + 1.0);
                Ok(1)
            }),
        );
        sum_over_box(sides, &none, |position| {
            env.move_to(position);
            let is_endless = code.int(&mut env).is_err_and(|error| error.is_limit());
            let mut cost = Cost::of_work(if is_endless {
                f64::INFINITY
            } else {
                env.work() as f64
            });
            cost.look_ups = calls.take();
            cost.steps += steps(&formula.body) + LOOK_UP * cost.look_ups;
            cost
        })
    }

    /// Whether the rule fails nowhere in a box, and every option lies in it and comes earlier in
    /// row order. This is no estimate: it fills the box.
    pub fn fills_in_row_order(&self, sides: &[u64], budget: Budget) -> bool {
        let Subject::Rule(rule) = self.subject else {
            return false;
        };
        Solver::new(
            OptionWalker::new(rule, &self.arguments, budget),
            Play::Normal,
        )
        .sweeps_whole(sides)
    }

    /// What one search has reached after each of `starts`, unless that is past the budget.
    pub fn search(&self, starts: &[Vec<i64>], budget: Budget) -> Option<Vec<Reach>> {
        match self.subject {
            Subject::Rule(rule) => {
                let mut walker = OptionWalker::new(rule, &self.arguments, budget);
                let most = budget.time.as_nanos() as f64;
                hopeless(&mut walker, &starts[0], most)
                    .is_none()
                    .then_some(())?;
                let mut search = Exploration::new(walker);
                starts.iter().map(|start| search.explore(start)).collect()
            }
            Subject::Formula(formula) => {
                let mut evaluator = Evaluator::new(formula, budget);
                evaluator.bind(&self.arguments);
                let reach = |start: &Vec<i64>| match evaluator.at(start) {
                    Err(error) if error.is_limit() => None,
                    _ => Some(Reach {
                        positions: evaluator.remembered() as f64,
                        cost: Cost {
                            look_ups: evaluator.calls() as f64,
                            ..Cost::of_work(evaluator.work() as f64)
                        },
                    }),
                };
                starts.iter().map(reach).collect()
            }
        }
    }
}

/// Visits positions as a search would, but finds no values.
struct Exploration {
    walker: OptionWalker,
    met: PositionTable<u32>,
    look_ups: f64,
    visited: usize,
    sampled: Cost,
}

impl Exploration {
    fn new(walker: OptionWalker) -> Self {
        Self {
            met: PositionTable::new(walker.rule.coordinates()),
            walker,
            look_ups: 0.0,
            visited: 0,
            sampled: Cost::default(),
        }
    }

    fn explore(&mut self, start: &[i64]) -> Option<Reach> {
        let (mut pending, memory) = (Vec::new(), self.walker.env.budget().memory);
        let meet = |met: &mut PositionTable<u32>, pending: &mut Vec<i64>, position: &[i64]| {
            if met.get(position) == u32::UNKNOWN {
                met.set(position, u32::OPEN, memory);
                pending.extend(position);
            }
        };
        meet(&mut self.met, &mut pending, start);
        while let Some(top) = pending.len().checked_sub(start.len()) {
            let position = pending.split_off(top);
            if self.visited.is_multiple_of(SAMPLING_GAP) {
                self.sampled += self.walker.sample(&position).cost;
            }
            self.visited += 1;
            let walked = self.walker.walk(&position, |options, env| {
                let spanned = options.spans.iter().map(|[low, high]| high.abs_diff(*low));
                let count = spanned.fold(options.count, u64::saturating_add);
                self.look_ups += count as f64;
                env.spend(count.saturating_mul(MEETING_WORK))?;
                options.each(|option| {
                    option.parts(start.len(), |part, _| {
                        meet(&mut self.met, &mut pending, part)
                    });
                    env.hold(self.met.bytes())
                })
            });
            // Values that stand in for the input may break the rule, and that says nothing of it.
            if let Err(Stop) = walked
                && self.walker.env.take_error().is_limit()
            {
                return None;
            }
        }
        let samples = self.visited.div_ceil(SAMPLING_GAP);
        let cost = self.sampled * (self.visited as f64 / samples as f64);
        Some(Reach {
            positions: self.visited as f64,
            cost: Cost {
                look_ups: self.look_ups,
                ..cost
            },
        })
    }
}
