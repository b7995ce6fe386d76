//! Lists the options of one position.

use std::rc::Rc;

use super::CompiledRule;
use super::cost::Sample;
use super::prepare::Prepared;
use super::search::{PartCode, Successor};
use crate::base::Budget;
use crate::lang::eval::arithmetic::OVERFLOW;
use crate::lang::eval::loops::{Loops, range_length};
use crate::lang::eval::number::{IntCode, cost};
use crate::lang::eval::{Env, Flow, Value};
use crate::lang::simplify::algebra::constant;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Part};
use crate::lang::{Layout, Slot};

/// One option, or a run of them. No coordinate of any is negative.
#[derive(Clone, Default)]
pub struct Options {
    /// The parts of the first option, end to end.
    pub first: Vec<i64>,
    /// In a run, what each number of `first` gains from one option to the next.
    pub steps: Vec<i64>,
    pub count: u64,
    /// Further parts, which come from loops or in copies.
    pub repeated: Successor,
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
        (self.repeated.parts()).for_each(|(part, copies)| visit(part, copies));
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
    /// The ends of the parts such as `j for j in i..n-1`, and all the other parts.
    spans: Vec<[IntCode; 2]>,
    others: Vec<PartCode>,
    pub gain: IntCode,
    /// How many options follow the first, and the steps.
    run: Option<(IntCode, Vec<IntCode>)>,
    at: usize,
}

/// The ends of a part that is one pile of each size in a range.
fn span(part: &Part) -> Option<[IntCode; 2]> {
    let ([each], None, [size]) = (&part.clauses[..], &part.copies, &part.position[..]) else {
        return None;
    };
    let (slot, low, high) = each.range()?;
    size.is_variable(slot)
        .then(|| [low, high].map(IntCode::new))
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
        let (plain, others): (Vec<&Part>, Vec<_>) =
            prepared.parts.iter().partition(|p| p.is_plain());
        let numbers = plain.iter().flat_map(|part| &part.position);
        let run = prepared.run.as_ref();
        Self {
            loops: Loops::new(
                &prepared.clauses,
                prepared.numbers().chain(&prepared.gain).map(cost).sum(),
            ),
            steps: super::cost::steps_by_depth(prepared),
            numbers: numbers.map(IntCode::new).collect(),
            spans: others.iter().copied().filter_map(span).collect(),
            others: (others.iter().filter(|part| span(part).is_none()))
                .map(|part| PartCode::new(part, &Layout::numbers(part.position.len())))
                .collect(),
            gain: (prepared.gain.as_ref()).map_or(IntCode::Number(0), IntCode::new),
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
        options.spans.clear();
        let mut is_legal = push_all(&self.numbers, &mut options.first, env)?;
        for part in &self.others {
            is_legal &= part.add(&mut options.repeated, env)?;
        }
        for [low, high] in &self.spans {
            let (low, high) = (low.run(env)?, high.run(env)?);
            is_legal &= low >= 0 || low > high;
            if low >= 0 && range_length(low, high) > env.budget().memory / 32 {
                return Err(env.refuse(self.at, "an option has more parts than the budget holds"));
            }
            options
                .spans
                .extend((0 <= low && low <= high).then_some([low, high]));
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

/// The moves of a rule on numbers.
pub struct MoveSet {
    pub coordinates: Vec<Slot>,
    /// As they were simplified.
    pub written: Vec<Move>,
    pub code: Vec<MoveCode>,
}

impl MoveSet {
    pub fn new(coordinates: Vec<Slot>, written: Vec<Move>) -> Rc<Self> {
        let code = written.iter().map(|it| MoveCode::new(&Prepared::new(it)));
        Rc::new(Self {
            coordinates,
            code: code.collect(),
            written,
        })
    }

    /// The likeliest cure for a position that can reach itself.
    pub fn cure_for_a_cycle(&self) -> &'static str {
        let parts = self.written.iter().flat_map(|it| &it.parts);
        let clauses = self.written.iter().flat_map(|it| &it.clauses);
        let numbers = Vec::from_iter(parts.flat_map(Part::expressions));
        let is_like_a_power = |it: &Expr| matches!(&it.kind, Kind::Binary(Binary::BitXor, a, b) if constant(a).max(constant(b)) > Some(1));
        let mut exprs = clauses.map(Clause::expr).chain(numbers.iter().copied());
        if numbers.iter().any(|it| it.any(&is_like_a_power)) {
            "^ is xor, and a power is written **"
        } else if !exprs.any(|it| self.coordinates.iter().any(|&slot| it.uses(slot))) {
            "the rule never mentions the position, which is n unless \"state\" names it"
        } else {
            "a filter such as \"if n > 0\", or a loop that starts at 1, takes a move away"
        }
    }

    #[inline]
    pub fn move_to(&self, position: &[i64], env: &mut Env) {
        for (&slot, &number) in self.coordinates.iter().zip(position) {
            env.set_int(slot, number);
        }
    }
}

/// A rule with values for its parameters.
pub struct OptionWalker {
    pub rule: Rc<CompiledRule>,
    pub env: Env,
    options: Options,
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

    pub fn sample(&mut self, position: &[i64]) -> Sample {
        Sample::of(position, &self.rule.moves, &mut self.env)
    }

    /// Runs `visit` on all the options of `position`. Some may come more than once.
    #[inline]
    pub fn walk(
        &mut self,
        position: &[i64],
        mut visit: impl FnMut(&mut Options, &mut Env) -> Flow,
    ) -> Flow {
        self.env.move_to(position);
        let mut moves = self.rule.moves.code.iter();
        moves.try_for_each(|code| code.walk(&mut self.options, &mut self.env, &mut visit))
    }
}
