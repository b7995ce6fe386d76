//! A game of the catalogue: a call of its kernel, or of the table of its proved period.

mod argument;
mod cost;
mod play;
mod prepare;

use super::{Expr, Span, Value};
use crate::games::model::{Entry, Field};
use crate::sg::Period;

/// A game whose parameters are known.
#[derive(Clone)]
pub struct Prepared {
    entry: &'static Entry,
    /// The start of its kernel's names.
    stem: String,
    /// What its kernel takes before the fields of a case.
    state: Vec<Expr>,
    /// In the order of its arguments, without the position.
    parameters: Vec<Value>,
    method: Method,
    /// How often its tables are built.
    builds: f64,
}

#[derive(Clone)]
enum Method {
    Formula,
    Period,
    /// `by_bits` holds what the kernel for outcomes takes before the pile.
    Subtraction {
        by_bits: Vec<Expr>,
        period: Option<Period>,
    },
    /// A table of n values costs `factor * n^degree` steps.
    Splits {
        factor: f64,
        degree: i32,
    },
}

impl Prepared {
    fn starts_with_its_pile(&self) -> bool {
        matches!(self.entry.layout.last(), Some(Field::Number(_)))
    }

    fn arguments(&self, position: &Value) -> Vec<Expr> {
        let mut arguments: Vec<Expr> = self.parameters.iter().map(Value::lent).collect();
        arguments.insert(
            if self.starts_with_its_pile() {
                0
            } else {
                arguments.len()
            },
            position.lent(),
        );
        [self.state.clone(), arguments].concat()
    }

    /// What a position of such numbers may be worth.
    fn values_for(&self, numbers: Span) -> Span {
        match self.entry.name {
            "nim" | "staircase" | "bash" | "bash-sum" | "range" | "subtraction" | "prime-power" => {
                numbers.bits()
            }
            _ => Span::U64,
        }
    }
}
