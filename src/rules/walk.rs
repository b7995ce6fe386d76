//! Lists the options of one position.

use std::rc::Rc;

use super::CompiledRule;
use super::prepare::Prepared;
use crate::base::Budget;
use crate::lang::eval::arithmetic::OVERFLOW;
use crate::lang::eval::loops::{Loops, range_length};
use crate::lang::eval::number::{IntCode, cost};
use crate::lang::eval::{Env, Flow, Value};
use crate::lang::tree::{Clause, Kind, Part};

/// One option, or a run of them. No coordinate of any is negative.
#[derive(Clone, Default)]
pub struct Options {
    /// The parts of the first option, end to end.
    pub first: Vec<i64>,
    /// In a run, what each number of `first` gains from one option to the next.
    pub steps: Vec<i64>,
    pub count: u64,
    /// Further parts, end to end, and how many copies there are of each.
    pub repeated: Vec<i64>,
    pub copies: Vec<i64>,
    /// Further parts: one of each size from the first number to the second.
    pub spans: Vec<[i64; 2]>,
}

impl Options {
    /// Drops the first `options` of a run.
    #[inline]
    pub fn advance(&mut self, options: u64) {
        for (number, &step) in self.first.iter_mut().zip(&self.steps) {
            *number = number.wrapping_add(step.wrapping_mul(options as i64));
        }
        self.count -= options;
    }

    /// Runs `visit` on each option in turn, which is then the first.
    #[inline]
    pub fn each(&mut self, mut visit: impl FnMut(&Self) -> Flow) -> Flow {
        while self.count > 0 {
            visit(self)?;
            self.advance(1);
        }
        Ok(())
    }

    /// The parts of the first option, each with its number of copies.
    #[inline]
    pub fn parts(&self, width: usize, mut visit: impl FnMut(&[i64], u64)) {
        self.first.chunks(width).for_each(|part| visit(part, 1));
        for (part, &copies) in self.repeated.chunks(width).zip(&self.copies) {
            visit(part, copies as u64);
        }
        for &[low, high] in &self.spans {
            (low..=high).for_each(|size| visit(&[size], 1));
        }
    }
}

/// Cuts a run of `1 + more` options down to those with no negative number, and counts them.
/// `None` is overflow.
#[inline(always)]
pub fn clip(first: &mut [i64], steps: &[i64], more: i64) -> Option<u64> {
    let (mut start, mut end) = (0, more);
    for (&number, &step) in first.iter().zip(steps) {
        let last = i128::from(number) + i128::from(step) * i128::from(more);
        match (number < 0, last < 0) {
            _ if last > i64::MAX.into() => return None,
            (false, false) => {}
            (true, true) => return Some(0),
            (false, true) => end = end.min(-(number / step)),
            (true, false) => start = start.max((!number / step).checked_add(1)?),
        }
    }
    if start > 0 {
        for (number, &step) in first.iter_mut().zip(steps) {
            *number = number.wrapping_add(step.wrapping_mul(start));
        }
    }
    Some(range_length(start, end))
}

pub struct MoveCode {
    pub loops: Loops,
    /// What it costs when compiled: before its loops, on a pass of each, and for an option.
    pub steps: Vec<f64>,
    /// The coordinates of the plain parts.
    numbers: Vec<IntCode>,
    others: Vec<PartCode>,
    /// How many options follow the first, and the steps.
    run: Option<(IntCode, Vec<IntCode>)>,
    at: usize,
}

enum PartCode {
    Span(IntCode, IntCode),
    Repeated {
        loops: Loops,
        copies: IntCode,
        position: Vec<IntCode>,
    },
}

impl PartCode {
    fn new(part: &Part) -> Self {
        if let ([Clause::For(slots, list)], None, [size]) =
            (&part.clauses[..], &part.copies, &part.position[..])
            && let Kind::Range(low, high) = &list.kind
            && matches!(size.kind, Kind::Variable(slot) if slot == slots[0])
        {
            return Self::Span(IntCode::new(low), IntCode::new(high));
        }
        Self::Repeated {
            loops: Loops::new(&part.clauses, part.position.iter().map(cost).sum()),
            copies: part
                .copies
                .as_ref()
                .map_or(IntCode::Number(1), IntCode::new),
            position: IntCode::all(&part.position),
        }
    }

    /// Adds its piles to `option`, and says whether none of them is negative.
    fn add(&self, option: &mut Options, env: &mut Env, at: usize) -> Flow<bool> {
        let mut is_legal = true;
        match self {
            Self::Span(low, high) => {
                let (low, high) = (low.run(env)?, high.run(env)?);
                is_legal = low >= 0 || low > high;
                if is_legal && low <= high {
                    if range_length(low, high) > env.budget().memory / 32 {
                        return Err(
                            env.refuse(at, "an option has more parts than the budget holds")
                        );
                    }
                    option.spans.push([low, high]);
                }
            }
            Self::Repeated {
                loops,
                copies,
                position,
            } => loops.run(env, &mut |env| {
                let (copies, start) = (copies.run(env)?, option.repeated.len());
                is_legal &= push_all(position, &mut option.repeated, env)? && copies >= 0;
                match copies {
                    0 => option.repeated.truncate(start),
                    _ => option.copies.push(copies),
                }
                env.hold(32 * option.repeated.len() as u64)
            })?,
        }
        Ok(is_legal)
    }
}

/// Says whether none of the numbers is negative.
#[inline]
fn push_all(codes: &[IntCode], numbers: &mut Vec<i64>, env: &mut Env) -> Flow<bool> {
    let mut signs = 0;
    for code in codes {
        let number = code.run(env)?;
        signs |= number;
        numbers.push(number);
    }
    Ok(signs >= 0)
}

impl MoveCode {
    pub fn new(prepared: &Prepared) -> Self {
        let (plain, others): (Vec<&Part>, _) = prepared.parts.iter().partition(|p| p.is_plain());
        let numbers = plain.iter().flat_map(|part| &part.position);
        let run = prepared.run.as_ref();
        Self {
            loops: Loops::new(&prepared.clauses, prepared.numbers().map(cost).sum()),
            steps: super::cost::steps_by_depth(prepared),
            numbers: numbers.map(IntCode::new).collect(),
            others: others.into_iter().map(PartCode::new).collect(),
            run: run.map(|run| (IntCode::new(&run.more), IntCode::all(&run.steps))),
            at: prepared.numbers().next().map_or(0, |number| number.at),
        }
    }

    /// The options of one pass through the clauses. There may be none.
    #[inline]
    pub fn fill(&self, options: &mut Options, env: &mut Env) -> Flow {
        options.first.clear();
        options.steps.clear();
        options.repeated.clear();
        options.copies.clear();
        options.spans.clear();
        let mut is_legal = push_all(&self.numbers, &mut options.first, env)?;
        for part in &self.others {
            is_legal &= part.add(options, env, self.at)?;
        }
        options.count = is_legal.into();
        if let Some((more, steps)) = &self.run {
            push_all(steps, &mut options.steps, env)?;
            let moves_on = options.steps.iter().any(|&step| step != 0);
            let more = if moves_on { more.run(env)? } else { 0 };
            let count = clip(&mut options.first, &options.steps, more);
            options.count = count.ok_or_else(|| env.fail(self.at, OVERFLOW))?;
        }
        Ok(())
    }

    /// Runs `visit` on its options at the position that `env` is at.
    #[inline]
    pub fn walk(
        &self,
        options: &mut Options,
        env: &mut Env,
        visit: &mut impl FnMut(&mut Options, &mut Env) -> Flow,
    ) -> Flow {
        self.loops.run(env, &mut |env| {
            self.fill(options, env)?;
            match options.count {
                0 => Ok(()),
                _ => visit(options, env),
            }
        })
    }
}

/// A rule with values for its parameters.
pub struct OptionWalker {
    pub rule: Rc<CompiledRule>,
    pub env: Env,
    pub options: Options,
}

impl OptionWalker {
    pub fn new(rule: &Rc<CompiledRule>, arguments: &[Value], budget: Budget) -> Self {
        let mut env = Env::of(&rule.simplified.signature, budget);
        env.bind(&rule.tree.signature, arguments);
        Self {
            rule: rule.clone(),
            env,
            options: Options::default(),
        }
    }

    /// Runs `visit` on all the options of `position`. Some may come more than once.
    #[inline]
    pub fn walk(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&mut Options, &mut Env) -> Flow,
    ) -> Flow {
        self.env.move_to(position);
        let mut moves = self.rule.code.iter();
        moves.try_for_each(|code| code.walk(&mut self.options, &mut self.env, &mut visit))
    }
}
