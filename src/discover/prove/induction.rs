//! The inductive step. A table of all positions is right if play ends and each entry follows from
//! those of the position's options. This finds the positions where one does not.

use std::cmp::Ordering;

use super::game::{Game, Side, Step};
use super::logic::{Attempt, Automaton, Track};
use crate::lang::simplify::Linear;

/// Fewer values than this fit in a mask with a bit for each.
pub const FEW_VALUES: i128 = 120;

/// An entry for every position.
#[derive(Clone)]
pub enum Assignment {
    /// Gives the first player's result: 1, 0 for a draw, or -1.
    Outcomes(Automaton),
    /// Gives Grundy values, all below `FEW_VALUES`.
    FewValues(Automaton),
    Values(Graph),
}

/// Grundy values that may grow without end.
#[derive(Clone)]
pub struct Graph {
    /// Holds of a position, and of its value on the track.
    pub relation: Automaton,
    pub track: Track,
    /// Whether the track holds 2 to the power of the value. Such values cannot be added.
    pub holds_powers: bool,
}

impl Assignment {
    pub fn outcomes(&self) -> Attempt<Automaton> {
        match self {
            Self::Outcomes(outcomes) => Ok(outcomes.clone()),
            Self::FewValues(values) => values.map(|it| if it == 0 { -1 } else { 1 }),
            Self::Values(graph) => {
                let zero = graph.worth(graph.track, 0)?;
                let losing = graph.relation.and(&zero)?.project(|it| it != graph.track)?;
                losing.map(|it| 1 - 2 * it)
            }
        }
    }

    /// The entry of a position, if it has one.
    pub fn at(&self, position: &[i128]) -> Attempt<Option<i128>> {
        match self {
            Self::Outcomes(entries) | Self::FewValues(entries) => Ok(Some(entries.at(position))),
            Self::Values(graph) => {
                let tracks = Vec::from_iter(0..position.len());
                let here = graph.relation.space.point(&tracks, position)?;
                let values = graph.relation.and(&here)?.project(|it| it == graph.track)?;
                Ok(values.example()?.map(|it| match it.of(graph.track) {
                    power @ 1.. if graph.holds_powers => power.ilog2().into(),
                    value => value,
                }))
            }
        }
    }

    /// The table in which each entry is worked out from this one's entries of the options. A graph
    /// then holds every value that no option has, of which the least is the entry.
    pub fn followed(&self, game: &Game) -> Attempt<Self> {
        Ok(match self {
            Self::Outcomes(outcomes) => {
                Self::Outcomes(game.sides[0].best(&game.outcomes_of_options(outcomes)?, game)?)
            }
            Self::FewValues(values) => {
                let mask = game.sides[0].gather(game, |step| {
                    let sum = step.sum(values)?;
                    step.relation
                        .zip(&sum, |is_move, it| is_move << it.min(FEW_VALUES))
                })?;
                Self::FewValues(mask.map(|it| it.trailing_ones().into())?)
            }
            Self::Values(graph) => {
                let mut missing = match graph.holds_powers {
                    true => game.domain.space.lone_one(graph.track, 1)?,
                    false => game.domain.space.truth(true),
                };
                for step in game.steps() {
                    let is_kept = |it| it < game.coordinates || it == graph.track;
                    missing = missing.without(&graph.of_options(step)?.project(is_kept)?)?;
                }
                Self::Values(Graph {
                    relation: missing,
                    ..graph.clone()
                })
            }
        })
    }

    /// The positions at which this table's entry is not that of `followed`, which it gave.
    pub fn faults(&self, followed: &Self, game: &Game) -> Attempt<Automaton> {
        let agreed = match (self, followed) {
            (Self::Values(graph), Self::Values(missing)) => {
                let (space, value) = (&game.domain.space, graph.track);
                let other = space.new_track();
                let others =
                    (missing.relation).rename(|it| if it == value { other } else { it })?;
                let [lower, higher] = [other, value].map(Linear::unknown);
                let below = space.compare(&lower, Ordering::is_lt, &higher)?;
                let is_missing = graph.relation.and(&missing.relation)?;
                let skips = is_missing
                    .and(&below)?
                    .and(&others)?
                    .project(|it| it != other)?;
                is_missing.without(&skips)?.project(|it| it != value)?
            }
            (Self::FewValues(a), Self::FewValues(b)) => a.zip(b, |a, b| (a == b).into())?,
            (a, b) => a.outcomes()?.zip(&b.outcomes()?, |a, b| (a == b).into())?,
        };
        game.domain.without(&agreed)
    }
}

impl Game {
    /// The results after one move, from those with the first player to move.
    pub fn outcomes_of_options(&self, outcomes: &Automaton) -> Attempt<Automaton> {
        match self.sides.get(1) {
            Some(second) => second.best(outcomes, self),
            None if self.players_are_alike => outcomes.map(|it| -it),
            None => Ok(outcomes.clone()),
        }
    }
}

impl Side {
    /// For each position, the bitwise or of what all its options give.
    fn gather(
        &self,
        game: &Game,
        of_step: impl Fn(&Step) -> Attempt<Automaton>,
    ) -> Attempt<Automaton> {
        let mut all = game.domain.space.truth(false);
        for step in &self.steps {
            all = all.or(&of_step(step)?.project(|it| it < game.coordinates)?)?;
        }
        Ok(all)
    }

    /// The result of each position, given those of the options, which are single piles.
    fn best(&self, outcomes: &Automaton, game: &Game) -> Attempt<Automaton> {
        // An option that the mover wins gives 2, a drawn one 1, and a lost one 0.
        let mask = self.gather(game, |step| {
            let aims = step.relation.zip(&self.aim, |is_move, aim| is_move * aim)?;
            let results = step.piles[0].seen_by(outcomes)?;
            aims.zip(&results, |aim, result| aim.abs() + aim * result)
        })?;
        let played = mask.zip(&self.aim, |mask, aim| (mask.min(2) - 1) * aim)?;
        let played = played.zip(&self.over, |result, is_over| result * (1 - is_over))?;
        let ended = (self.result).zip(&self.over, |result, is_over| result * is_over)?;
        played.zip(&ended, |a, b| a + b)
    }
}

impl Step {
    /// The xor of the values of an option's piles.
    pub fn sum(&self, values: &Automaton) -> Attempt<Automaton> {
        let mut sum = values.space.truth(false);
        for pile in self.piles.iter().filter(|it| it.counts()) {
            sum = sum.zip(&pile.seen_by(values)?, |a, b| a ^ b)?;
        }
        Ok(sum)
    }
}

impl Graph {
    /// The set where `track` stands for `value`.
    pub fn worth(&self, track: Track, value: i128) -> Attempt<Automaton> {
        let space = &self.relation.space;
        match (self.holds_powers, value) {
            (false, _) => space.point(&[track], &[value]),
            (true, 0..FEW_VALUES) => space.point(&[track], &[1 << value]),
            (true, _) => Ok(space.truth(false)),
        }
    }

    /// Holds of a position, an option of it, and that option's value on this graph's track.
    pub fn of_options(&self, step: &Step) -> Attempt<Automaton> {
        let space = &self.relation.space;
        let (mut options, mut total) = (step.relation.clone(), None);
        for pile in step.piles.iter().filter(|it| it.counts()) {
            let own = space.new_track();
            let valued = pile.seen_by(&self.relation)?;
            let valued = valued.rename(|it| if it == self.track { own } else { it })?;
            options = options.and(&valued)?;
            if let Some(earlier) = total.replace(own) {
                let sum = *total.insert(space.new_track());
                let added = options.and(&space.bitwise([earlier, own, sum], |a, b| a ^ b)?)?;
                options = added.project(|it| it != earlier && it != own)?;
            }
        }
        match total {
            Some(total) => options.rename(|it| if it == total { self.track } else { it }),
            None => options.and(&self.worth(self.track, 0)?),
        }
    }
}
