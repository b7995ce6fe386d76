//! Play move by move: the moves of a position as people see them, and which of them are best.

use std::collections::BTreeSet;

use super::graph::{Graph, Side};
use super::{Method, Search};
use crate::base::Result;
use crate::base::text::{grouped, joined};
use crate::lang::Layout;
use crate::lang::eval::Flow;
use crate::rules::listing::{MAX_OPTIONS_LISTED, MAX_PARTS_LISTED};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    First,
    Second,
}

impl Player {
    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// Turns the first player's result into this one's, or back.
    pub fn view(self, result: i64) -> i64 {
        match self {
            Self::First => result,
            Self::Second => -result,
        }
    }
}

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub parts: Vec<Vec<i64>>,
    /// Whose turn it is if the players alternate.
    pub due: Player,
}

/// One move. They are ordered as on piles: lowest part, then smallest change, then smaller numbers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// Counted from 0.
    pub part: usize,
    /// How far the sum of the numbers changes.
    change: u128,
    pub before: Vec<i64>,
    pub after: Vec<Vec<i64>>,
    /// What the mover scores.
    pub gain: i64,
}

pub enum Prospect {
    /// With the first player's result.
    Over(i64),
    Moves {
        mover: Player,
        steps: Vec<Step>,
    },
}

impl State {
    pub fn start(positions: &[i64], layout: &Layout) -> Self {
        Self {
            parts: layout.positions(positions).map(<[i64]>::to_vec).collect(),
            due: Player::First,
        }
    }

    /// The parts that a move leaves take the place of the one that it is made in.
    pub fn after(&self, step: &Step) -> Self {
        let mut parts = self.parts.clone();
        parts.splice(step.part..=step.part, step.after.iter().cloned());
        let due = self.due.other();
        Self { parts, due }
    }

    pub fn written(&self, layout: &Layout) -> String {
        written(&self.parts, layout)
    }
}

impl Step {
    /// What it leaves, as in `[1] + [3,4]`.
    pub fn left(&self, layout: &Layout) -> String {
        written(&self.after, layout)
    }

    /// As `--move` prints it: `1: [1,2] -> [2]`.
    pub fn written(&self, layout: &Layout) -> String {
        let (before, after) = (layout.written(&self.before), self.left(layout));
        format!("{}: {before} -> {after}", self.part + 1)
    }
}

fn written(parts: &[Vec<i64>], layout: &Layout) -> String {
    match parts {
        [] => "nothing".into(),
        _ => joined(parts.iter().map(|part| layout.written(part)), " + "),
    }
}

impl Search {
    pub fn prospect(&mut self, state: &State) -> Result<Prospect> {
        self.timed(|search| search.list(state))
    }

    /// The first player's result of the rest of the game.
    pub fn result_at(&mut self, state: &State) -> Result<i64> {
        self.timed(|search| search.result_when(&state.parts.concat(), state.due))
    }

    /// The first `most` moves that keep the result. Where play can be endless, the first of them
    /// is one that the winner cannot repeat for ever, and with which the loser holds out long.
    pub fn best(&mut self, state: &State, most: usize) -> Result<Vec<Step>> {
        let Prospect::Moves { mover, steps } = self.prospect(state)? else {
            return Ok(Vec::new());
        };
        let (worth, mut best) = (mover.view(self.result_at(state)?), Vec::new());
        let endless = self.rule.endless.map(|it| mover.view(it.score()));
        for step in steps {
            let next = state.after(&step);
            if step.gain.checked_add(mover.view(self.result_at(&next)?)) == Some(worth) {
                let rank = self.timed(|search| search.rank(&next))?;
                let is_in_haste = endless.is_some_and(|endless| worth > endless);
                best.push((if is_in_haste { rank } else { !rank }, step));
            }
            if best.len() == most && endless.is_none() {
                break;
            }
        }
        best.sort_by_key(|&(order, _)| order);
        Ok(best.into_iter().take(most).map(|(_, step)| step).collect())
    }

    fn rank(&mut self, state: &State) -> Flow<u32> {
        self.fill_key(&state.parts.concat(), state.due);
        match &mut self.method {
            Method::Retrograde(it) => Ok(it.result(&self.key, &mut self.graph)?.rank),
            _ => Ok(0),
        }
    }

    fn list(&mut self, state: &State) -> Flow<Prospect> {
        const WORK: u64 = 100;
        let (mut steps, mut bytes, mut side, mut over) = (BTreeSet::new(), 0, Side::Either, -1);
        for (part, before) in state.parts.iter().enumerate() {
            self.fill_key(before, state.due);
            self.graph.move_to(&self.key);
            let layout = &self.rule.signature.layout;
            let total = |part: &Vec<i64>| -> u128 {
                layout.split(part).flatten().map(|&it| it as u128).sum()
            };
            let examined = self.graph.examine(|option, env| {
                for (count, most, what) in [
                    (option.count(), MAX_PARTS_LISTED, "parts in a move"),
                    (steps.len() as u64 + 1, MAX_OPTIONS_LISTED, "options"),
                ] {
                    if count > most {
                        let most = grouped(most);
                        return Err(env.refuse_here(&format!("more than {most} {what} to list")));
                    }
                }
                let after = Vec::from_iter(option.each().map(<[i64]>::to_vec));
                let size = before.len() + after.iter().map(|it| 4 + it.len()).sum::<usize>();
                (side, bytes) = (option.side, bytes + 200 + 8 * size as u64);
                steps.insert(Step {
                    part,
                    change: total(before).abs_diff(after.iter().map(total).sum()),
                    before: before.clone(),
                    after,
                    gain: option.gain,
                });
                env.hold(bytes)?;
                env.spend(WORK + size as u64)
            })?;
            over = examined.unwrap_or(over);
        }
        if steps.is_empty() {
            let over = if self.is_misere() { 1 } else { over };
            return Ok(Prospect::Over(self.for_first(over, state.due)));
        }
        let mover = match side {
            Side::Either => state.due,
            Side::First => Player::First,
            Side::Second => Player::Second,
        };
        let steps = steps.into_iter().collect();
        Ok(Prospect::Moves { mover, steps })
    }
}
