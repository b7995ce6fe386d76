//! Foresees the work of a position or a table by sampling. Estimates choose a method or refuse a
//! position early; no answer rests on them.

use super::table::volume;
use crate::base::Random;
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Env, Flow};
use crate::rules::walk::{MoveCode, Options, Walker};

/// How many passes of a move's loops are tried, half from each end.
const PASSES_SAMPLED: u64 = 32;
const POSITIONS_SAMPLED: u64 = 32;
/// The work of a position apart from its loops.
pub const POSITION_WORK: u64 = 8;

pub struct Sample {
    pub work: f64,
    /// Some parts of options, end to end. A run gives its first and its last.
    pub parts: Vec<i64>,
}

impl Sample {
    /// Of a position at which the rule fails, as much as came before the fault.
    pub fn of(position: &[i64], walker: &mut Walker) -> Self {
        let mut sample = Self {
            work: POSITION_WORK as f64,
            parts: Vec::new(),
        };
        let Walker { rule, env, options } = walker;
        env.move_to(position);
        for code in &rule.code {
            if code.loops.filters.pass(env).unwrap_or(false) {
                let _ = sample.descend(code, &code.loops.loops, 1.0, PASSES_SAMPLED, options, env);
            }
            env.failure();
        }
        sample
    }

    /// One pass here stands for `weight` of them.
    fn descend(
        &mut self,
        code: &MoveCode,
        loops: &[Loop],
        weight: f64,
        passes: u64,
        options: &mut Options,
        env: &mut Env,
    ) -> Flow {
        let Some((outer, inner)) = loops.split_first() else {
            code.fill(options, env)?;
            self.note(options, weight);
            return Ok(());
        };
        let items = outer.open(env)?;
        let passes_here = if inner.is_empty() {
            passes
        } else {
            passes.isqrt()
        };
        let tried = items.count.min(passes_here);
        self.work += weight * items.count as f64 * outer.cost as f64;
        for pass in 0..tried {
            let from_an_end = [pass / 2, items.count - 1 - pass / 2][pass as usize % 2];
            outer.bind(&items, from_an_end, env);
            if outer.filters.pass(env)? {
                let weight = weight * items.count as f64 / tried as f64;
                self.descend(code, inner, weight, passes / tried, options, env)?;
            }
        }
        Ok(())
    }

    fn note(&mut self, options: &mut Options, weight: f64) {
        let spanned: f64 = options
            .spans
            .iter()
            .map(|[a, b]| (b - a) as f64 / 4.0)
            .sum();
        self.work += weight * (options.count as f64 + spanned);
        if options.count == 0 {
            return;
        }
        let ends = options.spans.iter().flatten();
        let run = options.first.iter().zip(&options.steps);
        let more = (options.count - 1) as i64;
        let last = run.map(|(first, step)| first.wrapping_add(step.wrapping_mul(more)));
        let listed = options.first.iter().chain(&options.repeated).chain(ends);
        self.parts.extend(listed.copied().chain(last));
    }
}

/// The work of filling a box of `sides`, but for the box `done`.
pub fn table_work(walker: &mut Walker, sides: &[u64], done: &[u64]) -> f64 {
    let mut random = Random::new(0);
    let mut total = 0.0;
    for _ in 0..POSITIONS_SAMPLED {
        // The cells to fill are those past `done` on at least one axis.
        let grown = (0..sides.len()).filter(|&axis| sides[axis] > done[axis]);
        let grown = *random.pick(&Vec::from_iter(grown));
        let least = |axis| if axis == grown { done[axis] } else { 0 };
        let coordinate = |axis| random.between(least(axis), sides[axis] - 1) as i64;
        total += Sample::of(&Vec::from_iter((0..sides.len()).map(coordinate)), walker).work;
    }
    total / POSITIONS_SAMPLED as f64 * (volume(sides) - volume(done)) as f64
}
