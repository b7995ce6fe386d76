//! Tests of expressions, from their text to their values.

mod expressions;
pub mod naive;
mod naive_functions;
pub mod random;

use super::eval::{Code, Env, Value};
use super::syntax::Parser;
use super::{Scope, Source, check};
use crate::base::{Budget, Result};

fn evaluate(text: &str) -> Result<Value> {
    let (source, mut scope) = (Source::new("test", text), Scope::default());
    let expr = Parser::whole(&source, |parser| check::expression(parser, &mut scope))?;
    Code::new(&expr).value(&mut Env::new(&source, &scope, Budget::default()))
}
