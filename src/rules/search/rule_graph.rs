//! Any rule as a graph. Where the players alternate and differ, a position ends in whose turn it is.

use super::graph::{Graph, Side, Successor};
use super::parts::{PartCode, position_cost};
use crate::base::Budget;
use crate::lang::eval::loops::Loops;
use crate::lang::eval::number::IntCode;
use crate::lang::eval::{Env, Flow};
use crate::lang::tree::{Move, Players, Rule};
use crate::lang::{Layout, Slot};

pub struct RuleGraph {
    pub env: Env,
    layout: Layout,
    mover: MoverCode,
    /// Each condition, and its result.
    ends: Vec<[IntCode; 2]>,
    moves: Vec<MoveCode>,
    stuck: IntCode,
    option: Successor,
}

enum MoverCode {
    Alike,
    Alternating(Slot),
    Scheduled { mover: IntCode, at: usize },
}

struct MoveCode {
    loops: Loops,
    parts: Vec<PartCode>,
    gain: Option<IntCode>,
}

impl MoveCode {
    fn new(it: &Move, layout: &Layout) -> Self {
        let parts = it.parts.iter();
        Self {
            loops: Loops::new(&it.clauses, parts.clone().map(position_cost).sum()),
            parts: parts.map(|part| PartCode::new(part, layout)).collect(),
            gain: it.gain.as_ref().map(IntCode::new),
        }
    }
}

impl MoverCode {
    #[inline]
    fn side(&self, env: &mut Env) -> Flow<Side> {
        let (turn, at) = match self {
            Self::Alike => return Ok(Side::Either),
            Self::Alternating(turn) => (env.int(*turn), 0),
            Self::Scheduled { mover, at } => (mover.run(env)?, *at),
        };
        match turn {
            0 => Ok(Side::First),
            1 => Ok(Side::Second),
            _ => Err(env.fail(
                at,
                &format!("mover must be 0 for the first player or 1 for the second, but is {turn}"),
            )),
        }
    }
}

impl RuleGraph {
    pub fn new(rule: &Rule, budget: Budget) -> Self {
        let layout = &rule.signature.layout;
        let ends = rule.ends.iter();
        Self {
            env: Env::of(&rule.signature, budget),
            layout: layout.clone(),
            mover: match &rule.players {
                Players::Alike => MoverCode::Alike,
                Players::Alternating(turn) => MoverCode::Alternating(*turn),
                Players::Scheduled(mover) => MoverCode::Scheduled {
                    mover: IntCode::new(mover),
                    at: mover.at,
                },
            },
            ends: (ends.map(|end| [&end.condition, &end.result].map(IntCode::new))).collect(),
            moves: (rule.moves.iter().map(|it| MoveCode::new(it, layout))).collect(),
            stuck: IntCode::new(&rule.stuck),
            option: Successor::default(),
        }
    }

    /// Whether a position ends in `turn`.
    pub fn holds_turn(&self) -> bool {
        matches!(self.mover, MoverCode::Alternating(_))
    }

    /// How many numbers every position has, if they all have as many.
    pub fn width(&self) -> Option<usize> {
        let width = self.layout.0.len() + usize::from(self.holds_turn());
        self.layout.is_fixed().then_some(width)
    }
}

impl Graph for RuleGraph {
    #[inline]
    fn move_to(&mut self, mut position: &[i64]) {
        if let (MoverCode::Alternating(slot), [rest @ .., turn]) = (&self.mover, position) {
            self.env.set_int(*slot, *turn);
            position = rest;
        }
        self.env.move_to(position);
    }

    #[inline]
    fn examine(
        &mut self,
        mut visit: impl FnMut(&Successor, &mut Env) -> Flow,
    ) -> Flow<Option<i64>> {
        let (env, option) = (&mut self.env, &mut self.option);
        for [condition, result] in &self.ends {
            if condition.run(env)? != 0 {
                return result.run(env).map(Some);
            }
        }
        let mut has_move = false;
        for code in &self.moves {
            code.loops.run(env, &mut |env| {
                option.clear();
                let mut is_legal = true;
                for part in &code.parts {
                    is_legal &= part.add(option, env)?;
                }
                if !is_legal {
                    return Ok(());
                }
                if !has_move {
                    has_move = true;
                    option.side = self.mover.side(env)?;
                }
                if let MoverCode::Alternating(turn) = self.mover {
                    option.numbers.push(1 - env.int(turn));
                }
                option.gain = code.gain.as_ref().map_or(Ok(0), |gain| gain.run(env))?;
                visit(option, env)
            })?;
        }
        match has_move {
            true => Ok(None),
            false => self.stuck.run(env).map(Some),
        }
    }

    #[inline]
    fn env(&mut self) -> &mut Env {
        &mut self.env
    }

    fn written(&self, position: &[i64]) -> String {
        self.layout.abridged(position)
    }
}
