//! Foresees the cost of one position from a few passes of each of its loops.

use super::Cost;
use crate::lang::eval::{Env, Flow};
use crate::rules::walk::{MoveCode, MoveSet, Options};

/// How many passes of a move's loops are tried.
const PASSES_SAMPLED: u64 = 32;
/// The work of a position apart from its loops.
pub const POSITION_WORK: u64 = 8;
/// The steps that a compiled position takes to find its mex and store it.
const POSITION_STEPS: f64 = 4.0;

pub struct Sample {
    pub cost: Cost,
    /// Some parts of options, end to end. A run gives its first and its last.
    pub parts: Vec<i64>,
}

/// Where a sample stands among a move's loops.
#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    /// One pass here stands for so many.
    weight: f64,
    /// How many passes may yet be tried.
    passes: u64,
}

impl Sample {
    /// Of a position at which the rule fails, as much as came before the fault.
    pub fn of(position: &[i64], moves: &MoveSet, env: &mut Env) -> Self {
        let mut sample = Self {
            cost: Cost {
                work: POSITION_WORK as f64,
                steps: POSITION_STEPS,
                look_ups: 0.0,
            },
            parts: Vec::new(),
        };
        let options = &mut Options::default();
        moves.move_to(position, env);
        for code in &moves.code {
            let start = Place {
                depth: 0,
                weight: 1.0,
                passes: PASSES_SAMPLED,
            };
            let _ = sample.descend(code, start, options, env);
            if env.failure().is_some_and(|error| error.is_limit()) {
                sample.cost.steps = f64::INFINITY;
            }
        }
        sample
    }

    /// Runs `evaluate`, and counts the loops inside its expressions.
    fn counting<T>(
        &mut self,
        weight: f64,
        env: &mut Env,
        evaluate: impl FnOnce(&mut Env) -> T,
    ) -> T {
        let before = env.work();
        let result = evaluate(env);
        self.cost += Cost::of_work((env.work() - before) as f64) * weight;
        result
    }

    /// Goes on from the filters that stand inside `place.depth` loops.
    fn descend(
        &mut self,
        code: &MoveCode,
        place: Place,
        options: &mut Options,
        env: &mut Env,
    ) -> Flow {
        let (outer, inner) = code.loops.loops.split_at(place.depth);
        let filters = outer
            .last()
            .map_or(&code.loops.filters, |last| &last.filters);
        self.cost.steps += place.weight * code.steps[place.depth];
        if !self.counting(place.weight, env, |env| filters.pass(env))? {
            return Ok(());
        }
        let Some(next) = inner.first() else {
            self.counting(place.weight, env, |env| code.fill(options, env))?;
            self.note(options, place.weight, code.steps[place.depth + 1]);
            return Ok(());
        };
        let items = self.counting(place.weight, env, |env| next.open(env))?;
        let share = match inner.len() {
            1 => place.passes,
            _ => place.passes.isqrt(),
        };
        let tried = items.count.min(share);
        self.cost.work += place.weight * items.count as f64 * next.cost as f64;
        for pass in 0..tried {
            let from_an_end = [pass / 2, items.count - 1 - pass / 2][pass as usize % 2];
            next.bind(&items, from_an_end, env);
            let inside = Place {
                depth: place.depth + 1,
                weight: place.weight * items.count as f64 / tried as f64,
                passes: place.passes / tried,
            };
            self.descend(code, inside, options, env)?;
        }
        Ok(())
    }

    /// `steps` are those of working out one option and looking it up.
    fn note(&mut self, options: &mut Options, weight: f64, steps: f64) {
        let spanned: f64 = options.spans.iter().map(|[a, b]| (b - a) as f64).sum();
        let count = options.count as f64;
        let own = Cost {
            work: count + spanned / 4.0,
            steps: count.max(1.0) * steps + spanned / 2.0,
            look_ups: count + spanned + options.repeated.parts.len() as f64,
        };
        self.cost += own * weight;
        if options.count == 0 {
            return;
        }
        let ends = options.spans.iter().flatten();
        let run = options.first.iter().zip(&options.steps);
        let more = (options.count - 1) as i64;
        let last = run.map(|(first, step)| first.wrapping_add(step.wrapping_mul(more)));
        let listed = options
            .first
            .iter()
            .chain(&options.repeated.numbers)
            .chain(ends);
        self.parts.extend(listed.copied().chain(last));
    }
}
