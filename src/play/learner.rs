//! Tabular Q-learning by self-play (Watkins, 1989), told only the legal moves and who won.
//!
//! Q holds each move's worth to its mover, so a move is worth minus the best move after it. The
//! games have no chance, so the learning rate is 1. Each episode starts from a random position that
//! the game can reach, and its moves are learnt last first. The solver only marks the result.

use std::collections::HashMap;

use super::rules::Rules;
use super::strategy::{Choice, Situation, Strategy};
use crate::base::text::grouped;
use crate::base::{Error, Random, Result};
use crate::games::model::Position;

/// The largest table that is trained.
const MOST_POSITIONS: usize = 50_000;
const MOST_MOVES: u128 = 2_000_000;
const EXPLORATION: f64 = 0.1;
/// Makes quick wins and slow losses the best.
const DISCOUNT: f64 = 0.999;

pub struct Learner {
    keys: Keys,
    ids: HashMap<Position, usize>,
    states: Vec<State>,
    /// What a player with no move gets.
    stuck_reward: f64,
    /// How many positions still have a best move worth 0, which means unknown.
    undecided: usize,
}

struct State {
    position: Position,
    actions: Vec<Action>,
    /// The first action with the highest Q.
    best: usize,
}

struct Action {
    next: usize,
    q: f64,
}

/// Which positions share a row of the table.
struct Keys {
    coordinates: usize,
    order_matters: bool,
    zeros_matter: bool,
}

impl Keys {
    fn of(rules: &Rules) -> Self {
        let coordinates = rules.game.coordinates();
        let order_matters = rules.game.heap_game().is_none() && !rules.game.is_misere();
        let zero = Position::start(vec![0; coordinates]);
        let zeros_matter = order_matters || !rules.moves(&zero).is_ok_and(|moves| moves.is_empty());
        Self {
            coordinates,
            order_matters,
            zeros_matter,
        }
    }

    fn key(&self, position: Position) -> Position {
        if self.order_matters {
            return position;
        }
        let mut piles = Vec::from_iter(position.piles.chunks(self.coordinates));
        piles.retain(|pile| self.zeros_matter || pile.iter().any(|&number| number > 0));
        piles.sort_unstable();
        Position {
            piles: piles.concat(),
            ..position
        }
    }
}

pub struct Progress {
    pub episodes: u64,
    /// The winning positions in which it picks a winning move.
    pub right: usize,
    pub winning: usize,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let percent = (100 * self.right).checked_div(self.winning).unwrap_or(100);
        let [episodes, right, winning] =
            [self.episodes, self.right as u64, self.winning as u64].map(grouped);
        write!(
            f,
            "Learner after {episodes} episodes: {percent}% ({right} of {winning} winning positions)"
        )
    }
}

impl Learner {
    /// An empty table, with a row for every position that the game can reach.
    pub fn new(rules: &Rules) -> Result<Self> {
        let mut learner = Self {
            keys: Keys::of(rules),
            ids: HashMap::new(),
            states: Vec::new(),
            stuck_reward: if rules.game.is_misere() { 1.0 } else { -1.0 },
            undecided: 0,
        };
        learner.enter(rules.start.clone());
        let (mut done, mut listed, mut meter) = (0, 0u128, rules.budget.meter());
        while let Some(position) = learner.states.get(done).map(|state| state.position.clone()) {
            let moves = rules.moves(&position)?;
            listed += moves.count().unwrap_or(MOST_MOVES + 1);
            for turn in moves
                .iter()
                .take(if listed > MOST_MOVES { 0 } else { usize::MAX })
            {
                let (found, size) = (learner.states.len(), position.piles.len() as u64);
                let reached =
                    || format!("the learner has listed {} positions", grouped(found as u64));
                meter.spend(200 + 20 * size, reached)?;
                rules.budget.hold(16 * size * found as u64, reached)?;
                let next = learner.enter(rules.after(&position, &turn));
                learner.states[done].actions.push(Action { next, q: 0.0 });
                if learner.states.len() > MOST_POSITIONS {
                    return Err(too_large(MOST_POSITIONS as u128, "positions"));
                }
            }
            if listed > MOST_MOVES {
                return Err(too_large(MOST_MOVES, "moves"));
            }
            learner.undecided += usize::from(!moves.is_empty());
            done += 1;
        }
        Ok(learner)
    }

    fn enter(&mut self, position: Position) -> usize {
        let entry = self.ids.entry(self.keys.key(position));
        *entry.or_insert_with_key(|position| {
            self.states.push(State {
                position: position.clone(),
                actions: Vec::new(),
                best: 0,
            });
            self.states.len() - 1
        })
    }

    /// Plays `episodes` games against itself, or as many as leave no position undecided. Reports at
    /// each power of ten and at the end.
    pub fn train(
        &mut self,
        rules: &Rules,
        episodes: Option<u64>,
        random: &mut Random,
        mut report: impl FnMut(Progress) -> Result<()>,
    ) -> Result<()> {
        // The solver also refuses a game that can go on for ever.
        let mover_wins = self
            .states
            .iter()
            .map(|state| rules.mover_wins(&state.position));
        let mover_wins: Vec<bool> = mover_wins.collect::<Result<_>>()?;
        let (mut meter, mut next_report, mut path) = (rules.budget.meter(), 0, Vec::new());
        for played in 0.. {
            let finished = episodes.map_or(self.undecided == 0, |episodes| played == episodes);
            if finished || played == next_report {
                report(self.mark(played, &mover_wins))?;
                next_report = 10 * played.max(1);
            }
            if finished {
                break;
            }
            self.play_episode(random, &mut path);
            let reached = || format!("the learner has played {} episodes", grouped(played));
            meter.spend(20 + 20 * path.len() as u64, reached)?;
            while let Some([state, action]) = path.pop() {
                self.learn(state, action);
            }
        }
        Ok(())
    }

    /// Adds each state met, with the action taken there, to `path`.
    fn play_episode(&self, random: &mut Random, path: &mut Vec<[usize; 2]>) {
        let mut at = random.between(0, self.states.len() as u64 - 1) as usize;
        while let Some(last) = self.states[at].actions.len().checked_sub(1) {
            let action = match random.chance(EXPLORATION) {
                true => random.between(0, last as u64) as usize,
                false => self.states[at].best,
            };
            path.push([at, action]);
            at = self.states[at].actions[action].next;
        }
    }

    fn worth(&self, state: usize) -> f64 {
        let State { actions, best, .. } = &self.states[state];
        actions
            .get(*best)
            .map_or(self.stuck_reward, |action| action.q)
    }

    fn learn(&mut self, state: usize, action: usize) {
        let target = -DISCOUNT * self.worth(self.states[state].actions[action].next);
        let was_undecided = self.worth(state) == 0.0;
        let State { actions, best, .. } = &mut self.states[state];
        if std::mem::replace(&mut actions[action].q, target) != target {
            let better = |best: usize, other: usize| {
                if actions[other].q > actions[best].q {
                    other
                } else {
                    best
                }
            };
            *best = (0..actions.len()).fold(0, better);
            self.undecided -= usize::from(was_undecided && actions[*best].q != 0.0);
        }
    }

    fn mark(&self, episodes: u64, mover_wins: &[bool]) -> Progress {
        let winning = self
            .states
            .iter()
            .zip(mover_wins)
            .filter(|&(_, &wins)| wins);
        let picks = winning.filter_map(|(state, _)| state.actions.get(state.best));
        let right = picks.clone().filter(|pick| !mover_wins[pick.next]).count();
        Progress {
            episodes,
            right,
            winning: picks.count(),
        }
    }
}

fn too_large(limit: u128, what: &str) -> Error {
    Error::limit(format!(
        "this game is too large for the learner, whose table holds at most {} {what}; try smaller piles",
        grouped(limit)
    ))
}

impl Strategy for Learner {
    fn choose(&self, situation: &mut Situation) -> Result<Choice> {
        let (rules, position) = (situation.record.rules, &situation.record.position);
        let state = &self.states[self.ids[&self.keys.key(position.clone())]];
        let wanted = &self.states[state.actions[state.best].next].position;
        let turn = situation
            .moves
            .iter()
            .find(|turn| self.keys.key(rules.after(position, turn)) == *wanted);
        Ok(Choice::Play(
            turn.expect("the table was made from these moves"),
        ))
    }
}
