//! Sees early that a search cannot fit. That picks a table or refuses; no answer rests on it.

use super::step;
use crate::base::Random;
use crate::rules::solver::search::{BYTES_PER_POSITION, distance};
use crate::rules::walk::OptionWalker;

/// The steps that are followed from the start of a chain, and from each spot along it.
const FIRST_STEPS: u64 = 2048;
const SPOT_STEPS: u64 = 32;
const SPOTS: u64 = 16;

/// Where the shortest moves lead.
struct Chain {
    /// What a move adds to each coordinate, on average.
    drift: Vec<f64>,
    /// Of one position, on average.
    work: f64,
}

impl Chain {
    /// `None` if the game ends within `steps` moves.
    fn follow(walker: &mut OptionWalker, start: &[i64], steps: u64) -> Option<Self> {
        let (mut position, mut work) = (start.to_vec(), 0.0);
        for _ in 0..steps {
            let sample = walker.sample(&position);
            work += sample.cost.work / steps as f64;
            let parts = sample.parts.chunks(start.len());
            position = parts.min_by_key(|part| distance(part, &position))?.to_vec();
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

/// Why a search is not worth going on with.
pub enum Hopeless {
    TooLarge,
    KeepsGrowing,
}

/// Whether a search from `start` is bound to pass `most_work`, or the budget's memory.
pub fn hopeless(walker: &mut OptionWalker, start: &[i64], most_work: f64) -> Option<Hopeless> {
    along_a_chain(walker, start, most_work).or_else(|| across_a_lattice(walker, start, most_work))
}

/// A search must visit every position on the chain of shortest moves. This follows the chain's
/// start, and then checks at spots along its course that it still goes on in short moves.
fn along_a_chain(walker: &mut OptionWalker, start: &[i64], most_work: f64) -> Option<Hopeless> {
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
        if work > most_work {
            return Some(verdict);
        }
    }
    (length >= most_held).then_some(verdict)
}

/// What the sampled moves add to `position`, shortest first, and the position's work.
fn steps(walker: &mut OptionWalker, position: &[i64]) -> (Vec<Vec<i64>>, f64) {
    let sample = walker.sample(position);
    let mut parts = Vec::from_iter(sample.parts.chunks(position.len()));
    parts.sort_by_key(|part| distance(part, position));
    let steps = parts.into_iter().map(|part| step(position, part));
    (steps.collect(), sample.cost.work)
}

/// Those of `steps` that no earlier ones add up to, found by Gaussian elimination.
fn independent(mut steps: Vec<Vec<i64>>) -> Vec<Vec<i64>> {
    let mut pivots: Vec<(usize, Vec<f64>)> = Vec::new();
    steps.retain(|step| {
        let mut rest = Vec::from_iter(step.iter().map(|&gain| gain as f64));
        for (axis, pivot) in &pivots {
            let share = rest[*axis] / pivot[*axis];
            rest.iter_mut()
                .zip(pivot)
                .for_each(|(gain, pivot)| *gain -= share * pivot);
        }
        let axis = rest.iter().position(|gain| gain.abs() > 1e-3);
        pivots.extend(axis.map(|axis| (axis, rest)));
        axis.is_some()
    });
    steps
}

/// Moves in independent directions that can be repeated lead to a whole lattice of positions.
/// This checks at spots across it that they are all still there.
fn across_a_lattice(walker: &mut OptionWalker, start: &[i64], most_work: f64) -> Option<Hopeless> {
    let budget = walker.env.budget();
    let most_held = (budget.memory / BYTES_PER_POSITION) as f64;
    let basis = Some(independent(steps(walker, start).0)).filter(|basis| basis.len() > 1)?;
    // The steps that lower a coordinate share it equally.
    let sharers = |axis: usize| basis.iter().filter(|step| step[axis] < 0).count() as i64;
    let repeats = |step: &Vec<i64>| {
        let falling = (0..start.len()).filter(|&axis| step[axis] < 0);
        let repeats = falling.map(|axis| start[axis] / sharers(axis) / -step[axis]);
        repeats.fold(most_held as i64, i64::min).max(1)
    };
    let repeats: Vec<i64> = basis.iter().map(repeats).collect();
    let (mut random, mut work) = (Random::new(0), 0.0);
    for _ in 0..SPOTS {
        let mut spot = start.to_vec();
        for (step, &repeats) in basis.iter().zip(&repeats) {
            let times = random.between(0, repeats as u64 - 1) as i64;
            for (coordinate, gain) in spot.iter_mut().zip(step) {
                *coordinate = coordinate.checked_add(gain.checked_mul(times)?)?;
            }
        }
        let (there, spot_work) = steps(walker, &spot);
        basis
            .iter()
            .all(|step| there.contains(step))
            .then_some(())?;
        work += spot_work / SPOTS as f64;
    }
    let positions: f64 = repeats.iter().map(|&repeats| repeats as f64).product();
    let is_too_much = positions > most_held || positions * work > most_work;
    is_too_much.then_some(Hopeless::TooLarge)
}
