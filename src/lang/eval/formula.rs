//! A formula, ready to run at any position.

use std::rc::Rc;

use super::memo::Filler;
use super::number::IntCode;
use super::recursion::Body;
use super::{Env, Stop, Value};
use crate::base::{Budget, Result};
use crate::lang::syntax::Parser;
use crate::lang::tree::{Formula, Kind};
use crate::lang::{Scope, Source, check, simplify};

pub struct Evaluator {
    formula: Formula,
    code: Compiled,
    env: Env,
}

enum Compiled {
    Plain(IntCode),
    Recursive(Rc<Body>),
}

impl Evaluator {
    pub fn new(formula: &Formula, budget: Budget) -> Self {
        Self::with_filler(formula, budget, |_| None)
    }

    /// If the formula calls itself, `filler` is given it in simplified form.
    pub fn with_filler(
        formula: &Formula,
        budget: Budget,
        filler: impl FnOnce(&Formula) -> Option<Box<dyn Filler>>,
    ) -> Self {
        let simplified = simplify::formula(formula);
        let mut env = Env::of(&simplified.signature, budget);
        let code = if formula.body.any(&|it| matches!(it.kind, Kind::Recur(_))) {
            env.calls.memo.filler = filler(&simplified);
            let body = env.calls.body.insert(Rc::new(Body::new(&simplified)));
            Compiled::Recursive(body.clone())
        } else {
            Compiled::Plain(IntCode::new(&simplified.body))
        };
        let formula = formula.clone();
        Self { formula, code, env }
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
        let env = &mut self.env;
        env.restart_clock();
        let value = match &self.code {
            Compiled::Plain(code) => {
                env.move_to(position);
                code.run(env)
            }
            Compiled::Recursive(body) => {
                if env.calls.is_crowded() {
                    env.calls.forget();
                }
                body.value_at(position, env)
                    .inspect_err(|Stop| env.calls.forget())
            }
        };
        value.map_err(|Stop| env.take_error())
    }

    /// How many calls of `g` it has made, and how many positions it remembers.
    pub fn calls(&self) -> u64 {
        self.env.calls.count
    }

    pub fn remembered(&self) -> u64 {
        self.env.calls.memo.writes() / 2
    }
}
