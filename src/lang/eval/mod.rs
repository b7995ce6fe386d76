//! Runs checked expressions. Each is compiled once into closures over an `Env` of variables.

pub mod arithmetic;
pub mod builtin;
mod calls;
mod env;
mod formula;
pub(super) mod graphs;
mod interner;
mod list;
pub(super) mod list_functions;
pub mod loops;
pub mod memo;
pub mod number;
pub mod number_theory;
mod position;
pub mod position_table;
mod recursion;
mod shared;
mod value;

pub use env::{Env, Flow, Stop, written};
pub use formula::Evaluator;
pub use interner::{Id, Interner};
pub use position::PositionCode;
pub use value::{Value, all_signed, signed};

use super::tree::Expr;
use crate::base::Result;
use list::ListCode;
use number::IntCode;

/// One expression, ready to run any number of times. Each run has the whole budget.
pub struct Code(Compiled);

enum Compiled {
    Int(IntCode),
    List(ListCode),
}

impl Code {
    pub fn new(expr: &Expr) -> Self {
        Self(match expr.ty.is_scalar() {
            true => Compiled::Int(IntCode::new(expr)),
            false => Compiled::List(ListCode::new(expr)),
        })
    }

    /// For an expression whose type is `Int`.
    #[inline]
    pub fn int(&self, env: &mut Env) -> Result<i64> {
        let Compiled::Int(code) = &self.0 else {
            return Ok(self.value(env)?.int());
        };
        env.restart_clock();
        code.run(env).map_err(|Stop| env.take_error())
    }

    #[inline]
    pub fn value(&self, env: &mut Env) -> Result<Value> {
        env.restart_clock();
        self.run(env).map_err(|Stop| env.take_error())
    }

    /// `value`, as part of a larger evaluation.
    #[inline]
    pub fn run(&self, env: &mut Env) -> Flow<Value> {
        match &self.0 {
            Compiled::Int(code) => code.run(env).map(Value::Int),
            Compiled::List(code) => code.run(env),
        }
    }
}
