//! Formulas, where `g(..)` is the formula itself. A call that is the whole result is a jump. Any
//! other, if not yet known, interrupts the caller, which waits on a stack of our own and is run
//! again from its start once the call is in the memo.

use super::number::{IntCode, cost};
use super::position_map::{Entry, PositionMap};
use super::{Code, Env, Flow, Id, Interner, Stop, Value};
use crate::base::text::grouped;
use crate::base::{Budget, Result};
use crate::lang::syntax::Parser;
use crate::lang::tree::{Expr, Formula, Kind};
use crate::lang::{Layout, Scope, Source, check};

/// The longest chain of calls.
pub const MAX_RECURSION: usize = 5_000_000;
/// A chain of jumps longer than this has its result remembered.
const JUMPS_WORTH_A_MEMO: usize = 16;
/// The memo starts afresh past this size, and so stays near the processor.
const MOST_REMEMBERED: usize = 1 << 19;

pub(super) struct Calls {
    layout: Layout,
    /// By key: a position's numbers, or its id where it has lists.
    memo: PositionMap,
    ids: Option<Interner>,
    /// The arguments of the calls being made, innermost last. Each ends up as a key.
    arguments: Vec<i64>,
    /// What `g(..)` or `result(..)` is outside a formula.
    pub answerer: Option<CallAnswerer>,
}

pub type CallAnswerer = std::rc::Rc<dyn Fn(&[i64]) -> Result<i64>>;

impl Calls {
    pub fn new(layout: &Layout) -> Self {
        let ids = (!layout.is_fixed()).then(Interner::default);
        Self {
            layout: layout.clone(),
            memo: PositionMap::new(if ids.is_some() { 1 } else { layout.0.len() }),
            ids,
            arguments: Vec::new(),
            answerer: None,
        }
    }

    fn forget(&mut self) {
        self.memo.clear();
        self.ids = self.ids.take().map(|_| Interner::default());
    }

    fn count(&self) -> usize {
        self.ids.as_ref().map_or(self.memo.count(), Interner::count)
    }

    fn bytes(&self) -> u64 {
        self.memo.bytes() + self.ids.as_ref().map_or(0, Interner::bytes)
    }

    /// Puts a key in place of the position that `arguments` has from `start` on.
    #[inline]
    fn make_key(&mut self, start: usize) {
        if let Some(ids) = &mut self.ids {
            let id = ids.intern(&self.arguments[start..]);
            self.arguments.truncate(start);
            self.arguments.push(id.into());
        }
    }

    fn position(&self, key: &[i64]) -> Vec<i64> {
        let mut position = key.to_vec();
        if let Some(ids) = &self.ids {
            ids.read(key[0] as Id, &mut position);
        }
        position
    }

    fn cycle(&self, key: &[i64]) -> String {
        let position = self.layout.abridged(&self.position(key));
        format!("g of {position}, which depends on itself, is asked for")
    }
}

/// Pushes a call's position on `Calls::arguments`, and says where it starts.
#[inline]
fn push_position(arguments: &[Code], env: &mut Env, at: usize) -> Flow<usize> {
    let (start, mut signs) = (env.calls.arguments.len(), 0);
    for (index, argument) in arguments.iter().enumerate() {
        let value = argument.run(env)?;
        signs |= env.calls.layout.0[index].push(value.numbers(), &mut env.calls.arguments);
    }
    if signs < 0 {
        let position = env.calls.layout.abridged(&env.calls.arguments[start..]);
        env.calls.arguments.truncate(start);
        return Err(env.fail(
            at,
            &format!("g of {position}, which is no position, is asked for"),
        ));
    }
    Ok(start)
}

/// Pushes the key of a call, and says what is known of it. The key stays if that is nothing.
#[inline]
fn look_up(arguments: &[Code], env: &mut Env, at: usize) -> Flow<Option<i64>> {
    let start = push_position(arguments, env, at)?;
    env.calls.make_key(start);
    let key = &env.calls.arguments[start..];
    match env.calls.memo.get(key) {
        Entry::Known(value) => {
            env.calls.arguments.truncate(start);
            Ok(Some(value))
        }
        Entry::Unknown => Ok(None),
        Entry::Open => Err(env.fail(at, &env.calls.cycle(key))),
    }
}

pub(super) fn recur(arguments: &[Expr], at: usize) -> IntCode {
    let arguments = Vec::from_iter(arguments.iter().map(Code::new));
    IntCode::of(move |env| match env.calls.answerer.clone() {
        None => look_up(&arguments, env, at)?.ok_or(Stop),
        Some(answerer) => {
            let start = push_position(&arguments, env, at)?;
            let answer = answerer(&env.calls.arguments[start..]);
            env.calls.arguments.truncate(start);
            answer.map_err(|error| env.stop_at(at, error))
        }
    })
}

/// The part of a formula whose result is the whole result.
enum Tail {
    Value(IntCode),
    Jump(Vec<Code>, usize),
    If(IntCode, Box<[Tail; 2]>),
}

impl Tail {
    fn new(expr: &Expr) -> Self {
        match &expr.kind {
            Kind::Recur(arguments) => {
                Self::Jump(arguments.iter().map(Code::new).collect(), expr.at)
            }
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
    /// For each waiting call, the key asked for and then the one that it has jumped to.
    frames: Vec<i64>,
    /// A position on the present chain of jumps, for Brent's cycle search.
    landmark: Vec<i64>,
}

impl Evaluator {
    pub fn new(formula: &Formula, budget: Budget) -> Self {
        let (written, formula) = (formula, &crate::lang::simplify::formula(formula));
        let recurs = formula
            .body
            .any(&|expr| matches!(expr.kind, Kind::Recur(_)));
        Self {
            formula: written.clone(),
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
        self.env.calls.forget();
    }

    /// `position` is in the signature's layout.
    pub fn at(&mut self, position: &[i64]) -> Result<i64> {
        self.env.restart_clock();
        if let (Tail::Value(code), false) = (&self.body, self.recurs) {
            self.env.move_to(position);
            return code
                .run(&mut self.env)
                .map_err(|Stop| self.env.take_error());
        }
        if self.env.calls.count() > MOST_REMEMBERED {
            self.env.calls.forget();
        }
        let calls = &mut self.env.calls;
        calls.arguments.clear();
        calls.arguments.extend(position);
        calls.make_key(0);
        self.frames.clear();
        self.frames
            .extend(calls.arguments.iter().chain(&calls.arguments));
        self.run(self.frames.len() / 2).map_err(|Stop| {
            self.env.calls.forget();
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
        let bytes = calls.bytes() + 8 * self.frames.len() as u64;
        self.env.hold(bytes)?;
        self.env.spend(MEMO_WORK)?;
        self.allow_depth(self.frames.len() / (2 * width))
    }

    /// Evaluates the position at `frames[here..]`. Gives its value and the count of jumps.
    fn follow_jumps(&mut self, here: usize) -> Flow<(i64, usize)> {
        let mut jumps = 0usize;
        loop {
            self.env.calls.arguments.clear();
            if self.env.calls.ids.is_some() {
                self.env
                    .move_to(&self.env.calls.position(&self.frames[here..]));
                self.env.hold(self.env.calls.bytes())?;
            } else {
                self.env.move_to(&self.frames[here..]);
            }
            self.env.spend(self.cost)?;
            if let Some(value) = self.body.run(&mut self.env)? {
                return Ok((value, jumps));
            }
            let target = &self.env.calls.arguments;
            if jumps > 0 && target.iter().eq(&self.landmark) {
                let what = self.env.calls.cycle(target);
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
