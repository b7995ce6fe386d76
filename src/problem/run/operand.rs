//! Works out the numbers that a game is given, without building a list where none is needed.

use crate::base::{Error, Result};
use crate::lang::Type;
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{Expr, Kind};

pub struct Numbers {
    /// Their results, laid end to end.
    parts: Vec<Part>,
    /// See `Operand::straight`.
    straight: bool,
    /// What they are to the game, for errors.
    what: &'static str,
}

enum Part {
    Number(Code),
    Several(Code),
}

impl Numbers {
    pub fn new(expr: &Expr, straight: bool, what: &'static str) -> Self {
        let part = |leaf: &Expr| match leaf.ty {
            Type::Int => Part::Number(Code::new(leaf)),
            _ => Part::Several(Code::new(leaf)),
        };
        let parts = leaves(expr).into_iter().map(part).collect();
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
        let mut bits = 0;
        for part in &self.parts {
            let mut noted = |number: i64| {
                bits |= number;
                number as u64
            };
            match part {
                Part::Number(code) => numbers.push(noted(code.int(env)?)),
                Part::Several(code) => {
                    numbers.extend(code.value(env)?.numbers().iter().map(|&it| noted(it)))
                }
            }
        }
        match bits >= 0 || self.straight {
            true => Ok(()),
            false => Err(self.refuse(numbers)),
        }
    }

    #[cold]
    fn refuse(&self, numbers: &[u64]) -> Error {
        let negative = numbers
            .iter()
            .map(|&number| number as i64)
            .min()
            .unwrap_or(0);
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
