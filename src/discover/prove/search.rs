//! The learner's teacher: a memoised search by the rule's own evaluator. It tries small options
//! first and stops at a winning one, so it reaches positions far beyond a table.

use std::cmp::Reverse;

use super::induction::FEW_VALUES;
use super::logic::{Attempt, Obstacle, Space, outside};
use crate::base::Budget;
use crate::discover::Of;
use crate::lang::Slot;
use crate::lang::eval::loops::Loops;
use crate::lang::eval::memo::Memo;
use crate::lang::eval::number::{IntCode, cost};
use crate::lang::eval::position_table::Entry;
use crate::lang::eval::{Env, Flow, Stop, Value};
use crate::lang::tree::{Part, Players, Rule};

const WORK_PER_PILE: u64 = 25;
const WORK_PER_POSITION: usize = 200;

struct MoveCode {
    loops: Loops,
    parts: Vec<PartCode>,
}

struct PartCode {
    loops: Loops,
    copies: Option<IntCode>,
    position: Vec<IntCode>,
}

/// Positions here end with the turn, which is always 0 unless the rule alternates it.
pub struct Search {
    of: Of,
    env: Env,
    moves: Vec<MoveCode>,
    /// Each condition with its result.
    ends: Vec<[IntCode; 2]>,
    stuck: IntCode,
    turn: Option<Slot>,
    mover: Option<IntCode>,
    known: Memo,
}

/// A position that waits for its options.
struct Waiting {
    position: Vec<i64>,
    /// Smallest last.
    unknown: Vec<Vec<i64>>,
    /// The entry of an option that would make the others needless.
    decisive: Option<i64>,
}

impl Search {
    pub fn new(rule: &Rule, arguments: &[Value], of: Of) -> Self {
        let part = |part: &Part| PartCode {
            loops: Loops::new(&part.clauses, 0),
            copies: part.copies.as_ref().map(IntCode::new),
            position: IntCode::all(&part.position),
        };
        let moves = rule.moves.iter().map(|it| {
            let numbers = it.parts.iter().flat_map(|part| &part.position);
            MoveCode {
                loops: Loops::new(&it.clauses, numbers.map(cost).sum()),
                parts: it.parts.iter().map(part).collect(),
            }
        });
        let ends = rule.ends.iter();
        let (turn, mover) = match &rule.players {
            Players::Alike => (None, None),
            Players::Alternating(slot) => (Some(*slot), None),
            Players::Scheduled(mover) => (None, Some(IntCode::new(mover))),
        };
        let mut env = Env::of(&rule.signature, Budget::default());
        env.bind(&rule.signature, arguments);
        Self {
            of,
            env,
            moves: moves.collect(),
            ends: Vec::from_iter(ends.map(|it| [&it.condition, &it.result].map(IntCode::new))),
            stuck: IntCode::new(&rule.stuck),
            turn,
            mover,
            known: Memo::new(0, 0),
        }
    }

    /// The Grundy value, or the first player's result. Play must be known to end.
    pub fn entry(&mut self, position: &[i64], space: &Space) -> Attempt<i64> {
        let asked = [position, &[0]].concat();
        let mut stack = vec![Waiting {
            position: Vec::new(),
            unknown: vec![asked.clone()],
            decisive: None,
        }];
        while let Some(top) = stack.last_mut() {
            space.spend(WORK_PER_PILE as usize)?;
            let next = match top.unknown.last().map(|it| (it, self.known.get(it))) {
                Some((_, Entry::Known(entry))) if top.position.is_empty() => return Ok(entry),
                Some((_, Entry::Known(entry))) if top.decisive != Some(entry) => {
                    top.unknown.pop();
                    continue;
                }
                Some((option, Entry::Unknown | Entry::Open)) => option.clone(),
                _ => stack.pop().map(|it| it.position).unwrap_or_default(),
            };
            self.env.restart_clock();
            self.env.pause_after(space.work_left());
            let visited = self.visit(next);
            space.spend(WORK_PER_POSITION + self.env.work() as usize)?;
            self.env.failure();
            stack.extend(visited.map_err(|Stop| Obstacle::Work)?);
        }
        outside("its search failed")
    }

    /// Works out a position's entry, unless it has to wait.
    fn visit(&mut self, position: Vec<i64>) -> Flow<Option<Waiting>> {
        let (env, width) = (&mut self.env, position.len());
        let turn = position[width - 1];
        env.move_to(&position[..width - 1]);
        if let Some(slot) = self.turn {
            env.set_int(slot, turn);
        }
        for [condition, result] in &self.ends {
            if condition.run(env)? != 0 {
                self.known.set(&position, Entry::Known(result.run(env)?));
                return Ok(None);
            }
        }
        let next_turn = if self.turn.is_some() { 1 - turn } else { 0 };
        let mover = self.mover.as_ref().map(|it| it.run(env).unwrap_or(0));
        let aim = if mover.unwrap_or(turn) == 0 { 1 } else { -1 };
        let are_alike = self.turn.is_none() && self.mover.is_none();
        let wanted = if are_alike { -1 } else { aim };
        let decisive = (self.of != Of::Values).then_some(wanted);

        // A bit for each value, or for each result from the mover's loss up, that an option has.
        let (mut seen, mut unknown, mut piles) = (0u128, Vec::new(), Vec::new());
        const WIN: u128 = 1 << 2;
        let listed = self.moves.iter().try_for_each(|code| {
            code.loops.run(env, &mut |env| {
                if !code.list_piles(next_turn, &mut piles, env)? {
                    return Ok(());
                }
                let mut sum = 0;
                for pile in piles.chunks(width) {
                    match self.known.get(pile) {
                        Entry::Known(entry) => sum ^= entry,
                        Entry::Unknown | Entry::Open => {
                            unknown.push(pile.to_vec());
                            return env.spend(4 * WORK_PER_PILE);
                        }
                    }
                }
                let place = decisive.map_or(sum, |wanted| 1 + sum * wanted);
                seen |= 1 << place.min(FEW_VALUES as i64);
                match decisive.is_some() && seen >= WIN {
                    true => Err(Stop),
                    false => Ok(()),
                }
            })
        });
        if decisive.is_none() || seen < WIN {
            listed?;
            if !unknown.is_empty() {
                let size = |it: &Vec<i64>| it.iter().map(|&n| i128::from(n)).sum::<i128>();
                unknown.sort_by_key(|it| Reverse(size(it)));
                return Ok(Some(Waiting {
                    position,
                    unknown,
                    decisive,
                }));
            }
        }
        let entry = match (decisive, seen.checked_ilog2()) {
            (None, _) if i128::from(seen.trailing_ones()) >= FEW_VALUES => return Err(Stop),
            (None, _) => seen.trailing_ones().into(),
            (Some(_), Some(best)) => (i64::from(best) - 1) * aim,
            (Some(_), None) => self.stuck.run(env)?,
        };
        self.known.set(&position, Entry::Known(entry));
        Ok(None)
    }
}

impl MoveCode {
    /// Fills `piles` with those that count towards an option's value. False if it is no option.
    fn list_piles(&self, turn: i64, piles: &mut Vec<i64>, env: &mut Env) -> Flow<bool> {
        let mut is_option = true;
        piles.clear();
        for part in &self.parts {
            part.loops.run(env, &mut |env| {
                let copies = part.copies.as_ref().map_or(Ok(1), |it| it.run(env))?;
                let start = piles.len();
                for number in &part.position {
                    piles.push(number.run(env)?);
                }
                is_option &= copies >= 0 && piles[start..].iter().all(|&it| it >= 0);
                match copies % 2 {
                    0 => piles.truncate(start),
                    _ => piles.push(turn),
                }
                env.spend(WORK_PER_PILE)
            })?;
        }
        Ok(is_option)
    }
}
