//! The parts of an option, or of a starting position, compiled.

use super::graph::Successor;
use crate::base::Result;
use crate::lang::Layout;
use crate::lang::eval::loops::Loops;
use crate::lang::eval::number::{IntCode, cost};
use crate::lang::eval::{Env, Flow, PositionCode, Stop};
use crate::lang::tree::Part;

pub struct PartCode {
    /// Its loops and its number of copies, unless it is exactly one position.
    repeats: Option<(Loops, IntCode)>,
    position: PositionCode,
}

pub fn position_cost(part: &Part) -> u64 {
    part.position.iter().map(cost).sum()
}

impl PartCode {
    pub fn new(part: &Part, layout: &Layout) -> Self {
        let repeats = || {
            let copies = (part.copies.as_ref()).map_or(IntCode::Number(1), IntCode::new);
            (Loops::new(&part.clauses, position_cost(part)), copies)
        };
        Self {
            repeats: (!part.is_plain()).then(repeats),
            position: PositionCode::new(&part.position, layout),
        }
    }

    /// Adds its positions to `option`, and says whether nothing in them is negative.
    #[inline]
    pub fn add(&self, option: &mut Successor, env: &mut Env) -> Flow<bool> {
        let Some((loops, copies)) = &self.repeats else {
            let is_legal = self.position.push(&mut option.numbers, env)?;
            option.close_part(1);
            return Ok(is_legal);
        };
        let mut is_legal = true;
        loops.run(env, &mut |env| {
            let (copies, start) = (copies.run(env)?, option.numbers.len());
            is_legal &= self.position.push(&mut option.numbers, env)? && copies >= 0;
            match copies {
                0 => option.numbers.truncate(start),
                _ => option.close_part(copies as u64),
            }
            env.hold(32 * option.numbers.len() as u64)
        })?;
        Ok(is_legal)
    }
}

/// What a problem's `game` line starts from.
pub struct StartCode {
    parts: Vec<PartCode>,
    layout: Layout,
    /// The byte that an error points at.
    at: usize,
    start: Successor,
    positions: Vec<i64>,
}

impl StartCode {
    pub fn new(parts: &[Part], layout: &Layout) -> Self {
        Self {
            parts: parts.iter().map(|it| PartCode::new(it, layout)).collect(),
            layout: layout.clone(),
            at: parts.first().map_or(0, |part| part.position[0].at),
            start: Successor::default(),
            positions: Vec::new(),
        }
    }

    /// The positions end to end. Many copies of one are cut down by pairs, which cancel.
    pub fn run(&mut self, env: &mut Env) -> Result<&[i64]> {
        const MOST_COPIES: u64 = 10;
        env.restart_clock();
        self.gather(env).map_err(|Stop| env.take_error())?;
        self.positions.clear();
        for (part, copies) in self.start.parts() {
            (0..copies.min(MOST_COPIES + copies % 2)).for_each(|_| self.positions.extend(part));
        }
        Ok(&self.positions)
    }

    fn gather(&mut self, env: &mut Env) -> Flow {
        self.start.clear();
        for part in &self.parts {
            if part.add(&mut self.start, env)? {
                continue;
            }
            let negative = (self.start.parts()).find(|(part, _)| part.iter().any(|&it| it < 0));
            let what = match negative {
                Some((part, _)) => format!(
                    "the game starts from {}, and no number in a position may be negative; add an \
                     offset, or let the position hold indices into the field",
                    self.layout.abridged(part)
                ),
                None => "the game starts with a negative number of copies".into(),
            };
            return Err(env.fail(self.at, &what));
        }
        Ok(())
    }
}
