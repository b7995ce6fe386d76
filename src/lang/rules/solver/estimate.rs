//! Foresees the work of a table or a search by sampling. Estimates choose a method or refuse a
//! position early; no answer rests on them.

use super::search::{BYTES_PER_POSITION, distance};
use super::table::volume;
use crate::base::Random;
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Env, Flow};
use crate::lang::rules::walk::{MoveCode, Options, Walker};

/// How many passes of a move's loops are tried, half from each end.
const PASSES_SAMPLED: u64 = 32;
const POSITIONS_SAMPLED: u64 = 32;
/// The work of a position apart from its loops.
pub const POSITION_WORK: u64 = 8;
/// The steps that are followed from the start of a chain, and from each spot along it.
const FIRST_STEPS: u64 = 2048;
const SPOT_STEPS: u64 = 32;
const SPOTS: u64 = 16;

struct Sample<'p> {
    position: &'p [i64],
    work: f64,
    /// The part of an option that lies nearest the position.
    nearest: Option<Vec<i64>>,
}

impl Sample<'_> {
    /// Of a position at which the rule fails, as much as came before the fault.
    fn of<'p>(position: &'p [i64], walker: &mut Walker) -> Sample<'p> {
        let mut sample = Sample {
            position,
            work: POSITION_WORK as f64,
            nearest: None,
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
        let lists = [&options.first, &options.repeated];
        let numbers: Vec<i64> = lists
            .into_iter()
            .flatten()
            .chain(ends)
            .copied()
            .chain(last)
            .collect();
        for part in numbers.chunks(self.position.len()) {
            let away = |part: &[i64]| distance(part, self.position);
            if self
                .nearest
                .as_ref()
                .is_none_or(|best| away(part) < away(best))
            {
                self.nearest = Some(part.to_vec());
            }
        }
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

/// Where the shortest moves lead.
struct Chain {
    /// What a move adds to each coordinate, on average.
    drift: Vec<f64>,
    /// Of one position, on average.
    work: f64,
}

impl Chain {
    /// `None` if the game ends within `steps` moves.
    fn follow(walker: &mut Walker, start: &[i64], steps: u64) -> Option<Self> {
        let (mut position, mut work) = (start.to_vec(), 0.0);
        for _ in 0..steps {
            let sample = Sample::of(&position, walker);
            work += sample.work / steps as f64;
            position = sample.nearest?;
        }
        let gains = position.iter().zip(start);
        let drift = gains.map(|(end, start)| (end - start) as f64 / steps as f64);
        Some(Self {
            drift: drift.collect(),
            work,
        })
    }

    fn pace(&self) -> f64 {
        self.drift.iter().map(|gain| gain.abs()).sum()
    }
}

/// Why a search is bound to pass the budget.
pub enum Hopeless {
    TooLarge,
    KeepsGrowing,
}

/// A search must visit every position on the chain of shortest moves. This follows the chain's
/// start, and then checks at spots along its course that it still goes on in short moves.
pub fn hopeless(walker: &mut Walker, start: &[i64]) -> Option<Hopeless> {
    let budget = walker.env.budget();
    let chain = Chain::follow(walker, start, FIRST_STEPS).filter(|chain| chain.pace() > 0.0)?;
    let most_held = (budget.memory / BYTES_PER_POSITION) as f64;
    let falling = start
        .iter()
        .zip(&chain.drift)
        .filter(|(_, gain)| **gain < 0.0);
    let to_zero = falling.map(|(&coordinate, gain)| coordinate as f64 / -gain);
    let length = to_zero.fold(most_held, f64::min);
    let verdict = match chain.drift.iter().all(|&gain| gain >= 0.0) {
        true => Hopeless::KeepsGrowing,
        false => Hopeless::TooLarge,
    };
    let mut work = 0.0;
    for spot in 1..=SPOTS {
        let moves = length * (spot as f64 - 0.5) / SPOTS as f64;
        // The chain may step over a spot at which the game would end.
        let mut nearby = (0..4).filter_map(|nudge| {
            let ahead =
                |(&at, gain): (&i64, &f64)| at.saturating_add((gain * moves) as i64 + nudge);
            let spot: Vec<i64> = start.iter().zip(&chain.drift).map(ahead).collect();
            Chain::follow(walker, &spot, SPOT_STEPS)
        });
        let there = nearby.find(|there| there.pace() <= 4.0 * chain.pace())?;
        work += there.work * length / SPOTS as f64;
        if work > budget.time.as_nanos() as f64 {
            return Some(verdict);
        }
    }
    (length >= most_held).then_some(verdict)
}
