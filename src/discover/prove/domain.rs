//! The positions that a proof covers. They include all that the assumptions allow, and no move
//! leads out of them.

use std::cmp::Ordering;
use std::rc::Rc;

use super::claim::Statement;
use super::ending::Order;
use super::game::Game;
use super::logic::{Attempt, Automaton, Obstacle, Space, outside};
use crate::base::text::joined;
use crate::lang::eval::Value;
use crate::lang::simplify::Linear;
use crate::lang::tree::Rule;

/// An assumption with more states, such as a large limit, makes every automaton larger.
const MOST_STATES_OF_A_SIMPLE_SET: usize = 32;
/// A coordinate that starts no higher than this is tried for never passing its highest start.
const LARGEST_SMALL_COORDINATE: i128 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Without large limits, or the limit of 64 bits.
    Wide,
    Narrow,
}

/// A game in which play ends, and in which no evaluation fails.
pub struct FiniteGame {
    pub game: Game,
    pub order: Order,
}

fn at_most(space: &Rc<Space>, track: usize, bound: i128) -> Attempt<Automaton> {
    space.compare(
        &Linear::unknown(track),
        Ordering::is_le,
        &Linear::number(bound),
    )
}

pub fn intersection(space: &Rc<Space>, sets: &[Automaton]) -> Attempt<Automaton> {
    sets.iter()
        .try_fold(space.truth(true), |all, it| all.and(it))
}

/// Sets that hold every starting position. An assumption that automata cannot follow is left out.
pub fn bounds(
    space: &Rc<Space>,
    coordinates: usize,
    assumed: &[Statement],
    extent: Extent,
) -> Attempt<Vec<Automaton>> {
    let mut sets = Vec::new();
    for statement in assumed {
        let mut translator = statement.translator(&space.truth(true));
        match translator.condition(&statement.formula.body) {
            Ok(set) => sets.push(set),
            Err(Obstacle::Outside(_) | Obstacle::Unsuited) => {}
            Err(Obstacle::Work) => return Err(Obstacle::Work),
        }
    }
    sets.retain(|it| extent == Extent::Narrow || it.states() <= MOST_STATES_OF_A_SIMPLE_SET);
    let starts = intersection(space, &sets)?;
    for track in 0..coordinates {
        let own = starts.project(|it| it == track)?;
        if own
            .without(&at_most(space, track, LARGEST_SMALL_COORDINATE)?)?
            .is_empty()
        {
            let mut downwards = (0..=LARGEST_SMALL_COORDINATE).rev();
            let highest = downwards.find(|&it| own.at(&vec![it; coordinates]) != 0);
            sets.push(at_most(space, track, highest.unwrap_or(0))?);
        } else if extent == Extent::Narrow {
            sets.push(at_most(space, track, i64::MAX.into())?);
        }
    }
    Ok(sets)
}

impl FiniteGame {
    /// Drops each of `bounds` that some move breaks, until none does.
    pub fn new(
        space: &Rc<Space>,
        rule: &Rule,
        arguments: &[Value],
        mut bounds: Vec<Automaton>,
    ) -> Attempt<Self> {
        let game = loop {
            let game = Game::new(rule, arguments, intersection(space, &bounds)?)?;
            let mut kept = Vec::new();
            for set in &bounds {
                kept.extend(game.stays_in(set)?.then(|| set.clone()));
            }
            if kept.len() == bounds.len() {
                break game;
            }
            bounds = kept;
        };
        if let Some(position) = game.failures.position(game.coordinates)? {
            return outside(format!("it may fail at position {}", joined(position, ",")));
        }
        let order = Order::of(&game)?;
        Ok(Self { game, order })
    }

    /// A position of `set` that leads to no other of it.
    pub fn lowest(&self, set: &Automaton) -> Attempt<Option<Vec<i128>>> {
        self.order.lowest(set, self.game.coordinates)
    }
}
