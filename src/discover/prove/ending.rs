//! The proof that play ends: natural numbers, read off a position, whose list falls in dictionary
//! order with every move. The same order tells which of a claim's faults is surely its own.

use std::cmp::Ordering;

use super::game::{Game, Pile};
use super::logic::{Attempt, Automaton, outside, sum};
use crate::lang::simplify::Linear;

/// Play that climbs is measured by its distance from this.
const CEILING: i128 = 1 << 64;

/// The greatest of some linear forms in the coordinates. It is never negative.
struct Measure(Vec<Linear>);

pub struct Order(Vec<Measure>);

/// The moves to one pile of a step that no measure so far has lowered.
struct Edge<'g> {
    relation: Automaton,
    pile: &'g Pile,
}

impl Measure {
    /// The part of an edge on which this measure does not fall, or with `is_gt`, rises.
    fn kept(&self, edge: &Edge, wanted: fn(Ordering) -> bool) -> Attempt<Automaton> {
        let space = &edge.relation.space;
        let mut all = space.truth(false);
        for form in &self.0 {
            let mut after = Linear::number(form.constant);
            for &(coordinate, weight) in form.terms() {
                after = sum(
                    &after,
                    weight,
                    &Linear::unknown(edge.pile.tracks[coordinate]),
                )?;
            }
            let mut there = edge.relation.clone();
            for before in &self.0 {
                if !there.is_empty() {
                    there = there.and(&space.compare(&after, wanted, before)?)?;
                }
            }
            all = all.or(&there)?;
        }
        Ok(all)
    }

    fn rises(&self, edges: &[Edge]) -> Attempt<bool> {
        for edge in edges {
            if !self.kept(edge, Ordering::is_gt)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The part of a set, which is not empty, where the greatest of `forms` is least. That must not be
/// negative.
pub fn where_least(set: &Automaton, forms: &[Linear]) -> Attempt<Automaton> {
    let (space, mut bounded) = (&set.space, set.clone());
    let bound = space.new_track();
    for form in forms {
        bounded = bounded.and(&space.compare(form, Ordering::is_le, &Linear::unknown(bound))?)?;
    }
    let least = bounded.project(|it| it == bound)?.example()?;
    let least = space.point(&[bound], &[least.map_or(0, |it| it.of(bound))])?;
    bounded.and(&least)?.project(|it| it != bound)
}

/// The measures to try, likeliest first.
fn candidates(coordinates: usize) -> Attempt<Vec<Measure>> {
    let each: Vec<Linear> = (0..coordinates).map(Linear::unknown).collect();
    let (mut total, mut gaps) = (Linear::number(0), Vec::new());
    for coordinate in &each {
        total = sum(&total, 1, coordinate)?;
        for other in each.iter().filter(|&it| it != coordinate) {
            gaps.push(sum(coordinate, -1, other)?);
        }
    }
    let or_zero = |form: Linear| Measure(vec![form, Linear::number(0)]);
    let mut all = vec![Measure(vec![total.clone()])];
    if coordinates > 1 {
        all.extend(each.iter().map(|it| Measure(vec![it.clone()])));
        all.extend([Measure(each.clone()), Measure(gaps.clone())]);
        all.extend(gaps.into_iter().map(or_zero));
        for (coordinate, extra) in each.iter().flat_map(|it| [(it, 1), (it, 2)]) {
            all.push(Measure(vec![sum(&total, extra, coordinate)?]));
        }
    }
    for form in each.iter().chain((coordinates > 1).then_some(&total)) {
        all.push(or_zero(sum(&Linear::number(CEILING), -1, form)?));
    }
    Ok(all)
}

impl Order {
    /// Takes each measure that no move left raises, and leaves only the moves that keep it level.
    pub fn of(game: &Game) -> Attempt<Self> {
        let mut edges = Vec::new();
        for step in game.steps() {
            edges.extend(step.piles.iter().map(|pile| Edge {
                relation: step.relation.clone(),
                pile,
            }));
        }
        let (mut unused, mut order) = (candidates(game.coordinates)?, Vec::new());
        while !edges.is_empty() {
            let mut place = 0;
            while place < unused.len() && unused[place].rises(&edges)? {
                place += 1;
            }
            if place == unused.len() {
                return outside("play may never end: nothing was found that every move lowers");
            }
            let measure = unused.remove(place);
            for edge in &mut edges {
                edge.relation = measure.kept(edge, Ordering::is_ge)?;
            }
            edges.retain(|edge| !edge.relation.is_empty());
            order.push(measure);
        }
        Ok(Self(order))
    }

    /// A position of a set from which play cannot come back into the set.
    pub fn lowest(&self, set: &Automaton, coordinates: usize) -> Attempt<Option<Vec<i128>>> {
        let mut set = set.clone();
        for measure in &self.0 {
            if !set.is_empty() {
                set = where_least(&set, &measure.0)?;
            }
        }
        set.position(coordinates)
    }
}
