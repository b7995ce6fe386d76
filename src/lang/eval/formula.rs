//! Formulas, where `g(..)` is the formula itself. A call that is the whole result is a jump. Any
//! other, if not yet known, interrupts the caller, which waits on a stack of our own and is run
//! again from its start once the call is in the memo.

use super::number::{IntCode, cost};
use super::position_map::{Entry, PositionMap};
use super::{Env, Flow, Stop, Value, written};
use crate::base::text::grouped;
use crate::base::{Budget, Result};
use crate::lang::syntax::Parser;
use crate::lang::tree::{Expr, Formula, Kind};
use crate::lang::{Scope, Source, check};

/// The longest chain of calls.
pub const MAX_RECURSION: usize = 5_000_000;
/// A chain of jumps longer than this has its result remembered.
const JUMPS_WORTH_A_MEMO: usize = 16;
/// The memo starts afresh past this size, and so stays near the processor.
const MOST_REMEMBERED: usize = 1 << 19;

pub(super) struct Calls {
    memo: PositionMap,
    /// Those of the calls being made, innermost last.
    arguments: Vec<i64>,
    /// What `g(..)` is outside a formula.
    pub answerer: Option<CallAnswerer>,
}

pub type CallAnswerer = std::rc::Rc<dyn Fn(&[i64]) -> Result<i64>>;

impl Calls {
    pub fn new(coordinates: usize) -> Self {
        Self {
            memo: PositionMap::new(coordinates),
            arguments: Vec::new(),
            answerer: None,
        }
    }
}

/// Gives where they start.
#[inline]
fn push_all(arguments: &[IntCode], env: &mut Env) -> Flow<usize> {
    let start = env.calls.arguments.len();
    for argument in arguments {
        let number = argument.run(env)?;
        env.calls.arguments.push(number);
    }
    Ok(start)
}

/// Pushes the arguments of a call, and says what is known of it. They stay if it is unknown.
#[inline]
fn look_up(arguments: &[IntCode], env: &mut Env, at: usize) -> Flow<Option<i64>> {
    let start = push_all(arguments, env)?;
    let called = &env.calls.arguments[start..];
    let what = match env.calls.memo.get(called) {
        Entry::Known(value) => {
            env.calls.arguments.truncate(start);
            return Ok(Some(value));
        }
        Entry::Unknown if called.iter().all(|&number| number >= 0) => return Ok(None),
        Entry::Unknown => format!("g of {}, which is no position,", written(called)),
        Entry::Open => cycle(called),
    };
    Err(env.fail(at, &format!("{what} is asked for")))
}

fn cycle(position: &[i64]) -> String {
    format!("g of {}, which depends on itself,", written(position))
}

pub(super) fn recur(arguments: Vec<IntCode>, at: usize) -> IntCode {
    IntCode::of(move |env| match env.calls.answerer.clone() {
        None => look_up(&arguments, env, at)?.ok_or(Stop),
        Some(answerer) => {
            let start = push_all(&arguments, env)?;
            let answer = answerer(&env.calls.arguments[start..]);
            env.calls.arguments.truncate(start);
            answer.map_err(|error| env.stop_at(at, error))
        }
    })
}

/// The part of a formula whose result is the whole result.
enum Tail {
    Value(IntCode),
    Jump(Vec<IntCode>, usize),
    If(IntCode, Box<[Tail; 2]>),
}

impl Tail {
    fn new(expr: &Expr) -> Self {
        match &expr.kind {
            Kind::Recur(arguments) => Self::Jump(IntCode::all(arguments), expr.at),
            Kind::If(condition, then, otherwise) => {
                let sides = Box::new([Self::new(then), Self::new(otherwise)]);
                Self::If(IntCode::new(condition), sides)
            }
            _ => Self::Value(IntCode::new(expr)),
        }
    }

    /// `None` for a jump, whose arguments are then the last in `Calls`.
    #[inline]
    fn run(&self, env: &mut Env) -> Flow<Option<i64>> {
        let mut tail = self;
        loop {
            match tail {
                Self::Value(code) => return code.run(env).map(Some),
                Self::Jump(arguments, at) => return look_up(arguments, env, *at),
                Self::If(test, sides) => tail = &sides[usize::from(test.run(env)? == 0)],
            }
        }
    }
}

/// A formula, ready to run.
pub struct Evaluator {
    formula: Formula,
    body: Tail,
    /// Without `g`, there is no stack or memo to keep.
    recurs: bool,
    cost: u64,
    env: Env,
    /// For each waiting call, the position asked for and then the one that it has jumped to.
    frames: Vec<i64>,
    /// A position on the present chain of jumps, for Brent's cycle search.
    landmark: Vec<i64>,
}

impl Evaluator {
    pub fn new(formula: &Formula, budget: Budget) -> Self {
        let recurs = formula
            .body
            .any(&|expr| matches!(expr.kind, Kind::Recur(_)));
        Self {
            formula: formula.clone(),
            body: match recurs {
                true => Tail::new(&formula.body),
                false => Tail::Value(IntCode::new(&formula.body)),
            },
            recurs,
            cost: 4 + cost(&formula.body),
            env: Env::of(&formula.signature, budget),
            frames: Vec::new(),
            landmark: Vec::new(),
        }
    }

    /// A formula with no parameters.
    pub fn parse(origin: &str, text: &str, coordinates: &[&str], budget: Budget) -> Result<Self> {
        let source = Source::new(origin, text);
        let read = |parser: &mut Parser| check::formula(parser, coordinates, &Scope::default());
        Ok(Self::new(&Parser::whole(&source, read)?, budget))
    }

    pub fn tree(&self) -> &Formula {
        &self.formula
    }

    /// All that it has done, in the units of a `Meter`.
    pub fn work(&self) -> u64 {
        self.env.all_work()
    }

    /// Gives the parameters their values, in the signature's order.
    pub fn bind(&mut self, arguments: &[Value]) {
        self.env.bind(&self.formula.signature, arguments);
        self.env.calls.memo.clear();
    }

    /// `position` has a number for each coordinate.
    pub fn at(&mut self, position: &[i64]) -> Result<i64> {
        self.env.restart_clock();
        if let (Tail::Value(code), false) = (&self.body, self.recurs) {
            self.env.move_to(position);
            return code
                .run(&mut self.env)
                .map_err(|Stop| self.env.take_error());
        }
        if self.env.calls.memo.count() > MOST_REMEMBERED {
            self.env.calls.memo.clear();
        }
        self.frames.clear();
        self.frames.extend(position.iter().chain(position));
        self.run(position.len()).map_err(|Stop| {
            self.env.calls.memo.clear();
            self.env.take_error()
        })
    }

    fn run(&mut self, width: usize) -> Flow<i64> {
        let mut interrupted = false;
        loop {
            let top = self.frames.len() - 2 * width;
            match self.follow_jumps(top + width) {
                Ok((value, jumps)) => {
                    if interrupted || jumps > JUMPS_WORTH_A_MEMO {
                        let asked = &self.frames[top..][..width];
                        self.env.calls.memo.set(asked, Entry::Known(value));
                    }
                    if top == 0 {
                        return Ok(value);
                    }
                    self.frames.truncate(top);
                }
                Err(Stop) => {
                    if let Some(error) = self.env.failure() {
                        return Err(self.env.stop(error));
                    }
                    interrupted = true;
                    self.wait_for_call(width)?;
                }
            }
        }
    }

    fn wait_for_call(&mut self, width: usize) -> Flow {
        const MEMO_WORK: u64 = 30;
        let calls = &mut self.env.calls;
        let called = &calls.arguments[calls.arguments.len() - width..];
        calls.memo.set(called, Entry::Open);
        self.frames.extend(called.iter().chain(called));
        let bytes = calls.memo.bytes() + 8 * self.frames.len() as u64;
        self.env.hold(bytes)?;
        self.env.spend(MEMO_WORK)?;
        self.allow_depth(self.frames.len() / (2 * width))
    }

    /// Evaluates the position at `frames[here..]`. Gives its value and the count of jumps.
    fn follow_jumps(&mut self, here: usize) -> Flow<(i64, usize)> {
        let mut jumps = 0usize;
        loop {
            self.env.calls.arguments.clear();
            self.env.move_to(&self.frames[here..]);
            self.env.spend(self.cost)?;
            if let Some(value) = self.body.run(&mut self.env)? {
                return Ok((value, jumps));
            }
            let target = &self.env.calls.arguments;
            if jumps > 0 && target.iter().eq(&self.landmark) {
                let what = format!("{} is asked for", cycle(target));
                return Err(self.env.fail(self.formula.body.at, &what));
            }
            jumps += 1;
            if jumps.is_power_of_two() {
                self.landmark.clone_from(target);
            }
            self.frames[here..].copy_from_slice(target);
            self.allow_depth(jumps)?;
        }
    }

    fn allow_depth(&mut self, depth: usize) -> Flow {
        if depth <= MAX_RECURSION {
            return Ok(());
        }
        let what = format!("g recurs more than {} deep", grouped(MAX_RECURSION as u64));
        Err(self.env.refuse(self.formula.body.at, &what))
    }
}
