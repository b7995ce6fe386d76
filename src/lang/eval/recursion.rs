//! Calls of `g(..)`. In a formula, a call that is the whole result is a jump. Any other is made at
//! once and remembered. Where calls nest too deep for the machine's stack, they all stop and wait on
//! a stack of our own, and each is later run again from its start.

use super::calls::Calls;
use super::number::{IntCode, cost};
use super::position_table::Entry;
use super::{Code, Env, Flow, Stop};
use crate::base::text::grouped;
use crate::lang::Slot;
use crate::lang::tree::{Expr, Formula, Kind};

/// The longest chain of calls.
const MAX_RECURSION: usize = 5_000_000;
/// A chain of jumps longer than this has its result remembered, and is watched for a cycle.
const LONG_CHAIN: usize = 16;
/// How many nodes of the formula may be open at once on the machine's stack.
const MOST_OPEN_NODES: usize = 48;
const MEMO_WORK: u64 = 30;

enum Argument {
    Number(IntCode),
    List(Code),
}

struct Call {
    arguments: Vec<Argument>,
    at: usize,
}

impl Call {
    fn new(arguments: &[Expr], at: usize) -> Self {
        let argument = |expr: &Expr| match expr.ty.is_scalar() {
            true => Argument::Number(IntCode::new(expr)),
            false => Argument::List(Code::new(expr)),
        };
        let arguments = arguments.iter().map(argument).collect();
        Self { arguments, at }
    }

    /// Pushes its position on `Calls::arguments`, and says where that starts.
    #[inline(always)]
    fn push_position(&self, env: &mut Env) -> Flow<usize> {
        let (start, mut signs) = (env.calls.arguments.len(), 0);
        for (index, argument) in self.arguments.iter().enumerate() {
            signs |= match argument {
                Argument::Number(code) => {
                    let number = code.run(env)?;
                    env.calls.arguments.push(number);
                    number
                }
                Argument::List(code) => {
                    let (list, calls) = (code.run(env)?, &mut env.calls);
                    calls.layout.0[index].push(list.numbers(), &mut calls.arguments)
                }
            };
        }
        match signs {
            0.. => Ok(start),
            _ => Err(self.no_position(start, env)),
        }
    }

    #[cold]
    fn no_position(&self, start: usize, env: &mut Env) -> Stop {
        let position = env.calls.arguments.split_off(start);
        let position = env.calls.layout.abridged(&position);
        env.fail(
            self.at,
            &format!("g of {position}, which is no position, is asked for"),
        )
    }

    /// Pushes its key, and says what is known of it. The key stays if that is nothing.
    #[inline(always)]
    fn look_up(&self, env: &mut Env) -> Flow<Option<i64>> {
        let start = self.push_position(env)?;
        let calls = &mut env.calls;
        calls.count += 1;
        calls.make_key(start);
        match calls.memo.get(&calls.arguments[start..]) {
            Entry::Known(value) => {
                calls.arguments.truncate(start);
                Ok(Some(value))
            }
            Entry::Unknown => Ok(None),
            Entry::Open => Err(cycle(start, self.at, env)),
        }
    }
}

/// The key at `start` in `Calls::arguments` has come round again.
#[cold]
fn cycle(start: usize, at: usize, env: &mut Env) -> Stop {
    let calls = &env.calls;
    let position = (calls.layout).abridged(&calls.position(&calls.arguments[start..]));
    env.fail(
        at,
        &format!("g of {position}, which depends on itself, is asked for"),
    )
}

pub(super) fn recur(arguments: &[Expr], at: usize) -> IntCode {
    let call = Call::new(arguments, at);
    IntCode::of(move |env| {
        let Some(answerer) = env.calls.answerer.clone() else {
            return call.look_up(env)?.map_or_else(|| descend(env), Ok);
        };
        let start = call.push_position(env)?;
        let answer = answerer(&env.calls.arguments[start..]);
        env.calls.arguments.truncate(start);
        answer.map_err(|error| env.stop_at(at, error))
    })
}

/// Works out the call whose key is the last in `Calls::arguments`, or else leaves it waiting.
fn descend(env: &mut Env) -> Flow<i64> {
    let body = env.calls.body.clone().expect("g is called in a formula");
    let calls = &mut env.calls;
    let (top, start) = (calls.frames.len(), calls.arguments.len() - body.width);
    for _ in 0..2 {
        calls.arguments[start..]
            .iter()
            .for_each(|&it| calls.frames.push(it));
    }
    calls.memo.set(&calls.arguments[start..], Entry::Open);
    calls.arguments.truncate(start);
    let bytes = calls.bytes() + 8 * top as u64;
    env.hold(bytes)?;
    env.spend(MEMO_WORK)?;
    if top >= 2 * body.width * MAX_RECURSION {
        return Err(body.too_deep(env));
    }
    if env.calls.nested == body.most_nested {
        return Err(Stop);
    }
    body.save_variables(env);
    env.calls.nested += 1;
    let (value, _) = body.follow_jumps(top, env)?;
    env.calls.nested -= 1;
    body.restore_variables(env);
    let calls = &mut env.calls;
    calls
        .memo
        .set(&calls.frames[top..][..body.width], Entry::Known(value));
    calls.frames.truncate(top);
    Ok(value)
}

/// The part of a formula whose result is the whole result.
enum Tail {
    Value(IntCode),
    Jump(Call),
    If(IntCode, Box<[Tail; 2]>),
}

impl Tail {
    fn new(expr: &Expr) -> Self {
        match &expr.kind {
            Kind::Recur(arguments) => Self::Jump(Call::new(arguments, expr.at)),
            Kind::If(condition, then, otherwise) => {
                let sides = Box::new([Self::new(then), Self::new(otherwise)]);
                Self::If(IntCode::new(condition), sides)
            }
            _ => Self::Value(IntCode::new(expr)),
        }
    }

    /// `None` for a jump, whose key is then the last in `Calls::arguments`.
    #[inline]
    fn run(&self, env: &mut Env) -> Flow<Option<i64>> {
        let mut tail = self;
        loop {
            match tail {
                Self::Value(code) => return code.run(env).map(Some),
                Self::Jump(call) => return call.look_up(env),
                Self::If(test, sides) => tail = &sides[usize::from(test.run(env)? == 0)],
            }
        }
    }
}

/// A formula that calls itself.
pub(super) struct Body {
    tail: Tail,
    cost: u64,
    at: usize,
    /// Of a key.
    width: usize,
    most_nested: usize,
    /// The variables that a call changes: the coordinates, and those of loops.
    numbers: Vec<Slot>,
    lists: Vec<Slot>,
}

impl Body {
    pub fn new(formula: &Formula) -> Self {
        fn height(expr: &Expr) -> usize {
            let own = match &expr.kind {
                Kind::Comprehension(_, clauses) => 2 * clauses.len(),
                _ => 1,
            };
            own + expr.children().into_iter().map(height).max().unwrap_or(0)
        }
        let (signature, body) = (&formula.signature, &formula.body);
        let mut changed = signature.coordinates.clone();
        for expr in body.descendants() {
            if let Kind::Comprehension(_, clauses) = &expr.kind {
                changed.extend(clauses.iter().flat_map(|clause| clause.binds()));
            }
        }
        let is_number = |&slot: &Slot| signature.scope.ty(slot).is_scalar();
        let (numbers, lists) = changed.into_iter().partition(is_number);
        Self {
            tail: Tail::new(body),
            cost: 4 + cost(body),
            at: body.at,
            width: Calls::key_width(&signature.layout),
            most_nested: MOST_OPEN_NODES / (2 + height(body)),
            numbers,
            lists,
        }
    }

    #[inline]
    fn save_variables(&self, env: &mut Env) {
        for &slot in &self.numbers {
            let number = env.int(slot);
            env.calls.saved_numbers.push(number);
        }
        for &slot in &self.lists {
            let list = env.get(slot);
            env.calls.saved_lists.push(list);
        }
    }

    #[inline]
    fn restore_variables(&self, env: &mut Env) {
        for &slot in self.numbers.iter().rev() {
            let number = env.calls.saved_numbers.pop().expect("it was saved");
            env.set_int(slot, number);
        }
        for &slot in self.lists.iter().rev() {
            let list = env.calls.saved_lists.pop().expect("it was saved");
            env.set(slot, list);
        }
    }

    pub fn value_at(&self, position: &[i64], env: &mut Env) -> Flow<i64> {
        let calls = &mut env.calls;
        calls.arguments.clear();
        calls.arguments.extend(position);
        calls.make_key(0);
        std::mem::swap(&mut calls.frames, &mut calls.arguments);
        if let Entry::Known(value) = calls.memo.get(&calls.frames) {
            return Ok(value);
        }
        calls.frames.extend_from_within(..);
        let stores = calls.memo.writes();
        loop {
            if env.calls.frames.len() > 2 * self.width
                && let Some(value) = Calls::offer_memo(position, env)?
            {
                return Ok(value);
            }
            let calls = &mut env.calls;
            calls.arguments.clear();
            calls.saved_numbers.clear();
            calls.saved_lists.clear();
            calls.nested = 0;
            let top = calls.frames.len() - 2 * self.width;
            let Ok((value, jumps)) = self.follow_jumps(top, env) else {
                match env.failure() {
                    Some(error) => return Err(env.stop(error)),
                    None => continue,
                }
            };
            let calls = &mut env.calls;
            if calls.memo.writes() > stores || jumps > LONG_CHAIN {
                calls
                    .memo
                    .set(&calls.frames[top..][..self.width], Entry::Known(value));
            }
            if top == 0 {
                return Ok(value);
            }
            calls.frames.truncate(top);
        }
    }

    /// Evaluates the call whose frame is at `top`. Gives its value and the count of jumps.
    #[inline(always)]
    fn follow_jumps(&self, top: usize, env: &mut Env) -> Flow<(i64, usize)> {
        let (here, start) = (top + self.width, env.calls.arguments.len());
        // A position on this chain, for Brent's cycle search.
        let mut landmark = Vec::new();
        for jumps in 0..=MAX_RECURSION {
            if env.calls.has_lists() {
                env.move_to(&env.calls.position(&env.calls.frames[here..]));
                env.hold(env.calls.bytes())?;
            } else {
                for (index, &slot) in self.numbers[..self.width].iter().enumerate() {
                    env.set_int(slot, env.calls.frames[here + index]);
                }
            }
            env.spend(self.cost)?;
            if let Some(value) = self.tail.run(env)? {
                return Ok((value, jumps));
            }
            let calls = &mut env.calls;
            let target = &calls.arguments[start..];
            if target.iter().eq(&landmark) {
                return Err(cycle(start, self.at, env));
            }
            if jumps >= LONG_CHAIN && jumps.is_power_of_two() {
                landmark = target.to_vec();
            }
            calls.frames[here..].copy_from_slice(target);
            calls.arguments.truncate(start);
        }
        Err(self.too_deep(env))
    }

    #[cold]
    fn too_deep(&self, env: &mut Env) -> Stop {
        let what = format!("g recurs more than {} deep", grouped(MAX_RECURSION as u64));
        env.refuse(self.at, &what)
    }
}
