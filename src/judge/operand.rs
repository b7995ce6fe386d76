//! Works out the numbers that a game is given, without building a list where none is needed.

use crate::base::{Error, Result};
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{Expr, Kind};

pub struct Numbers {
    /// Their results, laid end to end.
    parts: Vec<Code>,
    /// See `Operand::straight`.
    straight: bool,
    /// What they are to the game, for errors.
    what: &'static str,
}

impl Numbers {
    pub fn new(expr: &Expr, straight: bool, what: &'static str) -> Self {
        let parts = leaves(expr).into_iter().map(Code::new).collect();
        Self {
            parts,
            straight,
            what,
        }
    }

    /// Replaces the contents of `numbers`.
    #[inline]
    pub fn gather(&self, env: &mut Env, numbers: &mut Vec<u64>) -> Result<()> {
        numbers.clear();
        for part in &self.parts {
            match part.value(env)?.numbers() {
                &[number] => numbers.push(number as u64),
                several => numbers.extend(several.iter().map(|&number| number as u64)),
            }
        }
        match numbers
            .iter()
            .find(|&&number| !self.straight && (number as i64) < 0)
        {
            Some(&negative) => Err(self.refuse(negative as i64)),
            None => Ok(()),
        }
    }

    #[cold]
    fn refuse(&self, negative: i64) -> Error {
        Error::new(format!(
            "this case gives the game {negative} for {}, and nothing negative will do",
            self.what
        ))
    }
}

/// `expr`, with its literal lists and tuples taken apart.
fn leaves(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::List(items) | Kind::Tuple(items) => items.iter().flat_map(leaves).collect(),
        _ => vec![expr],
    }
}
