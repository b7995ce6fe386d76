//! Guesses a box that play stays in, and an order for it, from samples of the moves.

use super::Sweeper;
use super::order::Order;
use crate::base::Random;
use crate::lang::eval::Env;
use crate::lang::eval::position_table::{Cell, MAX_CELLS, PositionTable, cover};
use crate::rules::cost::{self, Sample};

const POSITIONS_SAMPLED: usize = 32;
/// A search does one part in this many of a sweep's work before it gives way.
const SEARCH_SHARE: f64 = 32.0;
/// No sweep does more work than this in a nanosecond.
const FASTEST_PACE: f64 = 6.0;
/// Play is followed for a move for each so much work of the search, and at most so many moves.
const WORK_PER_MOVE_FOLLOWED: u64 = 256;
const MOST_MOVES_FOLLOWED: u64 = 1 << 14;
/// A position with more work than this is taken to be past any table.
const MOST_POSITION_WORK: f64 = 1e6;
/// How many positions are tried for the highest option, from the last one that has a higher.
const LAST_RISERS: i64 = 16;
const WIDEST_GAP: i64 = 6;

pub struct Plan {
    pub sides: Vec<u64>,
    pub order: Order,
    /// The estimate for the whole sweep.
    pub work: f64,
}

impl Sweeper {
    /// A sweep that should settle `start`, if there is one within the budget.
    pub fn plan<C: Cell>(
        &self,
        start: &[i64],
        table: &PositionTable<C>,
        env: &mut Env,
    ) -> Option<Plan> {
        let (mut least, mut rises) = (self.swept.clone(), false);
        for axis in 0..start.len() {
            let top = (Climb {
                sweeper: self,
                axis,
            })
            .top(start, env)?;
            rises |= top > start[axis];
            cover(&mut least[axis..], &[top]);
        }
        // One box for all that has been searched saves many small steps, unless it is just a row.
        let widest = least.iter().zip(&table.extent).map(|(&a, &b)| a.max(b));
        let widest = (rises || start.len() > 1).then(|| widest.collect());
        let mut boxes = Vec::from_iter(widest.into_iter().chain([least]));
        boxes.dedup();
        boxes.retain(|sides| *sides != self.swept);
        let (work, sides) =
            (boxes.into_iter()).find_map(|it| Some((self.work_of(&it, table, env)?, it)))?;
        let order = self.order_for(&sides, start, env)?;
        Some(Plan { sides, order, work })
    }

    /// The work of searching after which `plan` is the better way on.
    pub fn due(&self, plan: &Plan) -> f64 {
        plan.work * self.reluctance / SEARCH_SHARE
    }

    /// The work of sweeping a box larger than the one swept, unless that is past the budget.
    pub fn work_of<C: Cell>(
        &self,
        sides: &[u64],
        table: &PositionTable<C>,
        env: &mut Env,
    ) -> Option<f64> {
        let budget = env.budget();
        table.can_cover(sides, budget.memory).then_some(())?;
        let work = cost::of_box(&self.moves, env, sides, &self.swept).work;
        (work <= FASTEST_PACE * budget.time.as_nanos() as f64).then_some(work)
    }

    /// An order that suits the moves of `start`, and those of some other positions in the box.
    pub fn order_for(&self, sides: &[u64], start: &[i64], env: &mut Env) -> Option<Order> {
        let (mut random, mut steps) = (Random::new(0), Vec::new());
        let mut position = start.to_vec();
        for _ in 0..POSITIONS_SAMPLED {
            let parts = Sample::of(&position, &self.moves, env).parts;
            steps.extend(
                parts
                    .chunks(sides.len())
                    .map(|it| cost::step(&position, it)),
            );
            position = Vec::from_iter(sides.iter().map(|side| random.between(0, side - 1) as i64));
        }
        Order::against(steps, sides.len())
    }
}

/// Finds out how high play can take one coordinate.
struct Climb<'s> {
    sweeper: &'s Sweeper,
    axis: usize,
}

impl Climb<'_> {
    /// `None` where it seems to rise for ever.
    fn top(&self, start: &[i64], env: &mut Env) -> Option<i64> {
        let axis = self.axis;
        let Some(mut next) = self.higher(start, env) else {
            return Some(start[axis]);
        };
        let mut last = start.to_vec();
        let followed = (self.sweeper.searched / WORK_PER_MOVE_FOLLOWED).min(MOST_MOVES_FOLLOWED);
        let mut has_ended = false;
        for _ in 0..followed {
            let Some(after) = self.higher(&next, env) else {
                has_ended = true;
                break;
            };
            last = std::mem::replace(&mut next, after);
        }
        // Where this line of play has ended, others may yet go on.
        let farther = self.last_riser(&last, &cost::step(&last, &next), env);
        last = farther.or(has_ended.then_some(last))?;
        // Play may pass the bound by more from a position that this line stepped over.
        let unit = Vec::from_iter((0..start.len()).map(|index| i64::from(index == axis)));
        last = self.last_riser(&last, &unit, env).unwrap_or(last);
        let near_the_end = (0..LAST_RISERS).filter_map(|back| along(&last, &unit, -back));
        let top = (near_the_end.filter_map(|it| Some(self.higher(&it, env)?[axis]))).max()?;
        // Where play overshoots, it may do so by more elsewhere.
        Some(top.saturating_add((top - last[axis] - 1).max(0)))
    }

    /// The sampled option that raises the coordinate most.
    fn higher(&self, position: &[i64], env: &mut Env) -> Option<Vec<i64>> {
        let sample = Sample::of(position, &self.sweeper.moves, env);
        let highest = (sample.parts.chunks(position.len())).max_by_key(|part| part[self.axis])?;
        let rises = highest[self.axis] > position[self.axis];
        (rises && sample.cost.work < MOST_POSITION_WORK).then(|| highest.to_vec())
    }

    /// The last position on a line that has a higher option, found by doubling and then halving. A
    /// few that have none, such as walls, do not end the line.
    fn last_riser(&self, from: &[i64], step: &[i64], env: &mut Env) -> Option<Vec<i64>> {
        let mut rises = |times| {
            let mut nearby = (times..times + WIDEST_GAP).filter_map(|it| along(from, step, it));
            nearby.find_map(|it| self.higher(&it, env))
        };
        let mut powers = (0..=MAX_CELLS.ilog2()).map(|bits| 1 << bits);
        let mut high = powers.find(|&times| rises(times).is_none())?;
        let mut low = high / 2;
        while high - low > 1 {
            let middle = i64::midpoint(low, high);
            match rises(middle) {
                Some(_) => low = middle,
                None => high = middle,
            }
        }
        along(from, step, low)
    }
}

/// `from` and so many times `step`, if that is a position.
fn along(from: &[i64], step: &[i64], times: i64) -> Option<Vec<i64>> {
    let moved = |(at, step): (&i64, &i64)| at.checked_add(step.checked_mul(times)?);
    let numbers = from.iter().zip(step).map(moved);
    numbers.map(|it| it.filter(|&number| number >= 0)).collect()
}
