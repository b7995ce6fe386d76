//! What a rule costs, for the solver and for a compiled program, found by trying samples of it.
//! Estimates choose a method or refuse early; no answer rests on them.

mod estimator;
mod hopeless;
mod sample;

use std::ops::{AddAssign, Mul};

pub use estimator::{Estimator, Reach};
pub use hopeless::{Hopeless, hopeless};
pub use sample::{POSITION_WORK, Sample};

use super::prepare::Prepared;
use super::walk::MoveSet;
use crate::base::Random;
use crate::lang::eval::position_table::volume;
use crate::lang::eval::{Env, builtin};
use crate::lang::simplify::algebra::constant;
use crate::lang::tree::{Binary, Clause, Expr, Kind};

const POSITIONS_SAMPLED: u64 = 32;

// The steps of compiled code, set by timing the exports in `cargo bench -- rules`.
const OPERATOR: f64 = 0.15;
const DIVISION: f64 = 3.0;
const PASS: f64 = 0.3;
const BRANCH: f64 = 0.3;
const LOOK_UP: f64 = 0.4;
const STEPS_PER_WORK: f64 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// The solver's, in the units of a `Meter`.
    pub work: f64,
    /// A compiled program's, if its positions are in an array. A step is about a nanosecond.
    pub steps: f64,
    /// How often a position's value is looked up.
    pub look_ups: f64,
}

impl Cost {
    /// Of what the evaluator has counted.
    fn of_work(work: f64) -> Self {
        let steps = work * STEPS_PER_WORK;
        Self {
            work,
            steps,
            look_ups: 0.0,
        }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.work += other.work;
        self.steps += other.steps;
        self.look_ups += other.look_ups;
    }
}

impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, times: f64) -> Self {
        Self {
            work: self.work * times,
            steps: self.steps * times,
            look_ups: self.look_ups * times,
        }
    }
}

/// The cost of filling a box of `sides`, but for the box `done`.
pub(super) fn of_box(moves: &MoveSet, env: &mut Env, sides: &[u64], done: &[u64]) -> Cost {
    sum_over_box(sides, done, |position| {
        Sample::of(position, moves, env).cost
    })
}

/// What a move adds to each coordinate.
pub(super) fn step(from: &[i64], to: &[i64]) -> Vec<i64> {
    to.iter().zip(from).map(|(to, from)| to - from).collect()
}

fn sum_over_box(sides: &[u64], done: &[u64], mut cost_at: impl FnMut(&[i64]) -> Cost) -> Cost {
    let (mut random, mut total) = (Random::new(0), Cost::default());
    for _ in 0..POSITIONS_SAMPLED {
        // The cells to fill are those past `done` on at least one axis.
        let grown = (0..sides.len()).filter(|&axis| sides[axis] > done[axis]);
        let grown = *random.pick(&Vec::from_iter(grown));
        let least = |axis| if axis == grown { done[axis] } else { 0 };
        let coordinate = |axis| random.between(least(axis), sides[axis] - 1) as i64;
        total += cost_at(&Vec::from_iter((0..sides.len()).map(coordinate)));
    }
    total * ((volume(sides) - volume(done)) as f64 / POSITIONS_SAMPLED as f64)
}

/// The steps of an expression when compiled, apart from its loops.
fn steps(expr: &Expr) -> f64 {
    let own = match &expr.kind {
        Kind::Number(_) | Kind::Variable(_) => 0.0,
        Kind::Binary(Binary::Divide | Binary::Modulo, _, by) if constant(by).is_none() => DIVISION,
        Kind::Binary(Binary::Divide | Binary::Modulo, ..) => 3.0 * OPERATOR,
        Kind::Call(function, _) if builtin::cost(*function) > 1 => builtin::cost(*function) as f64,
        _ => OPERATOR,
    };
    own + expr.children().into_iter().map(steps).sum::<f64>()
}

/// The compiled steps of a move: before its loops, on a pass of each loop, and for an option.
pub(super) fn steps_by_depth(prepared: &Prepared) -> Vec<f64> {
    let (mut all, mut here) = (Vec::new(), 0.0);
    for clause in &prepared.clauses {
        here += steps(clause.expr()) + BRANCH;
        if let Clause::For(..) = clause {
            all.push(std::mem::replace(&mut here, PASS));
        }
    }
    // A compiler turns the coordinates of a run into one moving index.
    let numbers = prepared.numbers().filter(|_| prepared.run.is_none());
    let option = numbers.map(steps).sum::<f64>() + LOOK_UP * prepared.parts.len() as f64;
    all.extend([here, option + PASS]);
    all
}
