//! Tabular Q-learning by self-play (Watkins, 1989), told only the legal moves and the results.
//!
//! Q holds each move's worth to its mover. The games have no chance, so the learning rate is 1.
//! Each episode starts from a random position that the game can reach, and its moves are learnt
//! last first. The solver only marks the result.

use std::collections::HashMap;

use super::contest::{Contest, Mover, Stage};
use super::strategy::{Choice, Situation, Strategy};
use crate::base::text::grouped;
use crate::base::{Error, Random, Result};

/// The largest table that is trained.
const MOST_POSITIONS: usize = 50_000;
const MOST_MOVES: usize = 2_000_000;
const EXPLORATION: f64 = 0.1;
/// Makes quick wins and slow losses the best. Scores are not discounted.
const DISCOUNT: f64 = 0.999;

pub struct Learner<C: Contest> {
    ids: HashMap<C::Position, usize>,
    positions: Vec<C::Position>,
    states: Vec<State>,
    discount: f64,
    /// Whether every game is won or lost, so that a worth of 0 means unknown.
    is_decisive: bool,
    /// How many positions have a best move worth 0.
    undecided: usize,
}

struct State {
    mover: Mover,
    actions: Vec<Action>,
    /// The first action with the highest Q.
    best: usize,
    /// Where the game is over, how much better than endless play that is for the player due.
    reward: f64,
}

struct Action {
    next: usize,
    gain: i64,
    q: f64,
}

pub struct Progress {
    pub episodes: u64,
    /// Those of the marked positions in which it picks a best move.
    pub right: usize,
    pub marked: usize,
    /// Whether only winning positions are marked.
    is_of_wins: bool,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let percent = (100 * self.right).checked_div(self.marked).unwrap_or(100);
        let [episodes, right, marked] =
            [self.episodes, self.right as u64, self.marked as u64].map(grouped);
        let winning = if self.is_of_wins { "winning " } else { "" };
        write!(
            f,
            "Learner after {episodes} episodes: {percent}% ({right} of {marked} {winning}positions)"
        )
    }
}

impl<C: Contest> Learner<C> {
    /// An empty table, with a row for every position that the game can reach.
    pub fn new(rules: &C) -> Result<Self> {
        let mut learner = Self {
            ids: HashMap::new(),
            positions: Vec::new(),
            states: Vec::new(),
            discount: if rules.is_scored() { 1.0 } else { DISCOUNT },
            is_decisive: !rules.is_scored() && rules.endless(&rules.start()).is_none(),
            undecided: 0,
        };
        learner.enter(rules.representative(rules.start()));
        let (mut room, mut meter) = (MOST_MOVES, rules.budget().meter());
        while let Some(position) = learner.positions.get(learner.states.len()).cloned() {
            let (mut turns, mut mover, mut reward) = (Vec::new(), Mover::Due, 0.0);
            match rules.stage(&position)? {
                Stage::Over(result) => {
                    reward = (result - rules.endless(&position).unwrap_or(0)) as f64;
                    learner.is_decisive &= result != 0;
                }
                Stage::Open { moves, mover: who } => {
                    turns =
                        C::listed(&moves, room).ok_or_else(|| too_large(MOST_MOVES, "moves"))?;
                    (room, mover) = (room - turns.len(), who);
                    learner.undecided += 1;
                }
            }
            let mut actions = Vec::new();
            for turn in &turns {
                let (found, size) = (learner.positions.len() as u64, C::size(&position) as u64);
                let reached = || format!("the learner has listed {} positions", grouped(found));
                meter.spend(200 + 20 * size, reached)?;
                rules.budget().hold(16 * size * found, reached)?;
                actions.push(Action {
                    next: learner.enter(rules.representative(rules.after(&position, turn))),
                    gain: C::gain(turn),
                    q: 0.0,
                });
                if learner.positions.len() > MOST_POSITIONS {
                    return Err(too_large(MOST_POSITIONS, "positions"));
                }
            }
            learner.states.push(State {
                mover,
                actions,
                best: 0,
                reward,
            });
        }
        Ok(learner)
    }

    fn enter(&mut self, position: C::Position) -> usize {
        *self.ids.entry(position).or_insert_with_key(|position| {
            self.positions.push(position.clone());
            self.positions.len() - 1
        })
    }

    /// Plays `episodes` games against itself, or until it has nothing left to learn. Reports at
    /// each power of ten and at the end.
    pub fn train(
        &mut self,
        rules: &C,
        episodes: Option<u64>,
        random: &mut Random,
        mut report: impl FnMut(Progress) -> Result<()>,
    ) -> Result<()> {
        // The solver also refuses a game that goes on for ever and does not say so.
        let results = self.positions.iter().map(|it| rules.result(it));
        let results: Vec<i64> = results.collect::<Result<_>>()?;
        let (mut meter, mut next_report, mut path) = (rules.budget().meter(), 0, Vec::new());
        for played in 0.. {
            let finished = episodes.map_or_else(|| self.has_learnt(played), |all| played == all);
            if finished || played == next_report {
                report(self.mark(played, &results))?;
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

    /// With draws or scores it has learnt once no episode could change the table. That takes a
    /// look at the whole table, so it is asked only now and then.
    fn has_learnt(&self, played: u64) -> bool {
        if self.is_decisive {
            return self.undecided == 0;
        }
        let is_steady = |state: &State| {
            state
                .actions
                .iter()
                .all(|it| it.q == self.target(state, it))
        };
        played.is_multiple_of(self.states.len() as u64) && self.states.iter().all(is_steady)
    }

    /// Adds each state met, with the action taken there, to `path`.
    fn play_episode(&self, random: &mut Random, path: &mut Vec<[usize; 2]>) {
        const LONGEST_UNDECIDED: usize = 100;
        let mut at = random.between(0, self.states.len() as u64 - 1) as usize;
        while let Some(last) = self.states[at].actions.len().checked_sub(1)
            && (self.is_decisive || path.len() < LONGEST_UNDECIDED)
        {
            // Where every move has to be learnt, the first of an episode is always at random.
            let explores = random.chance(EXPLORATION) || (path.is_empty() && !self.is_decisive);
            let action = match explores {
                true => random.between(0, last as u64) as usize,
                false => self.states[at].best,
            };
            path.push([at, action]);
            at = self.states[at].actions[action].next;
        }
    }

    /// What the table now says that `action` is worth.
    fn target(&self, state: &State, action: &Action) -> f64 {
        let sign = |state: &State| state.mover.worth(1) as f64;
        let next = &self.states[action.next];
        let worth = (next.actions.get(next.best)).map_or(next.reward, |best| sign(next) * best.q);
        action.gain as f64 - sign(state) * self.discount * worth
    }

    fn learn(&mut self, state: usize, action: usize) {
        let target = self.target(&self.states[state], &self.states[state].actions[action]);
        let State { actions, best, .. } = &mut self.states[state];
        let was_undecided = actions[*best].q == 0.0;
        if std::mem::replace(&mut actions[action].q, target) != target {
            let better = |best: usize, other: usize| match actions[other].q > actions[best].q {
                true => other,
                false => best,
            };
            *best = (0..actions.len()).fold(0, better);
            self.undecided += usize::from(actions[*best].q == 0.0);
            self.undecided -= usize::from(was_undecided);
        }
    }

    fn mark(&self, episodes: u64, results: &[i64]) -> Progress {
        let marks = self
            .states
            .iter()
            .zip(results)
            .filter_map(|(state, &result)| {
                let (pick, worth) = (state.actions.get(state.best)?, state.mover.worth(result));
                let kept = pick.gain.checked_sub(state.mover.worth(results[pick.next]));
                (worth > 0 || !self.is_decisive).then_some(kept == Some(worth))
            });
        Progress {
            episodes,
            right: marks.clone().filter(|&is_right| is_right).count(),
            marked: marks.count(),
            is_of_wins: self.is_decisive,
        }
    }
}

fn too_large(limit: usize, what: &str) -> Error {
    Error::limit(format!(
        "this game is too large for the learner, whose table holds at most {} {what}; try smaller piles",
        grouped(limit as u64)
    ))
}

impl<C: Contest> Strategy<C> for Learner<C> {
    fn choose(&self, situation: &mut Situation<C>) -> Result<Choice<C::Turn>> {
        let (rules, position) = (situation.record.rules, &situation.record.position);
        let id = |position| self.ids[&rules.representative(position)];
        let state = &self.states[id(position.clone())];
        let wanted = &state.actions[state.best];
        let is_wanted = |turn: &C::Turn| {
            id(rules.after(position, turn)) == wanted.next && C::gain(turn) == wanted.gain
        };
        let turns = C::listed(situation.moves, usize::MAX).unwrap_or_default();
        let turn = turns.into_iter().find(is_wanted);
        Ok(Choice::Play(
            turn.expect("the table was made from these moves"),
        ))
    }
}
