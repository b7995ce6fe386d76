//! The twin of the compiled evaluator: it walks the checked tree, in i128, with no shortcut.

use super::naive_functions::call;
use crate::lang::tree::{Binary, Clause, Expr, Kind, Unary};
use crate::lang::{Scope, Slot};

/// A tuple is a list here.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Number(i64),
    List(Vec<Thing>),
}

/// Why the twin has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoResult {
    /// The expression is in error.
    Fails,
    /// It is too large for the twin.
    TooLarge,
}

pub type Tried<T> = Result<T, NoResult>;

pub fn or_fail<T>(result: Option<T>) -> Tried<T> {
    result.ok_or(NoResult::Fails)
}

pub fn at_most(size: i128, most: i128) -> Tried<()> {
    (size <= most).then_some(()).ok_or(NoResult::TooLarge)
}

impl Thing {
    pub fn of(numbers: impl IntoIterator<Item = i64>) -> Self {
        Self::List(numbers.into_iter().map(Self::Number).collect())
    }

    pub fn number(&self) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::List(_) => panic!("{self:?} is no number"),
        }
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::Number(_) => panic!("{self:?} is no list"),
        }
    }

    /// All the numbers in it, at any depth.
    pub fn numbers(&self) -> Vec<i64> {
        match self {
            Self::Number(number) => vec![*number],
            Self::List(items) => items.iter().flat_map(Self::numbers).collect(),
        }
    }
}

pub struct Interpreter {
    variables: Vec<Thing>,
}

fn floor_divide(a: i128, b: i128) -> Option<i128> {
    match b {
        0 => None,
        1.. => Some(a.div_euclid(b)),
        _ => Some((-a).div_euclid(-b)),
    }
}

pub fn place(index: i64, length: usize) -> Tried<usize> {
    let length = length as i64;
    let is_inside = (-length..length).contains(&index);
    or_fail(is_inside.then(|| index.rem_euclid(length) as usize))
}

impl Interpreter {
    pub fn new(scope: &Scope) -> Self {
        let variables = vec![Thing::Number(0); scope.size()];
        Self { variables }
    }

    pub fn set(&mut self, slot: Slot, thing: Thing) {
        self.variables[slot.0] = thing;
    }

    pub fn int(&mut self, expr: &Expr) -> Tried<i64> {
        Ok(self.thing(expr)?.number())
    }

    fn all(&mut self, exprs: &[Expr]) -> Tried<Vec<Thing>> {
        exprs.iter().map(|it| self.thing(it)).collect()
    }

    pub fn thing(&mut self, expr: &Expr) -> Tried<Thing> {
        let truth = |holds: bool| Thing::Number(holds.into());
        Ok(match &expr.kind {
            Kind::Number(value) => Thing::Number(*value),
            Kind::Variable(slot) => self.variables[slot.0].clone(),
            Kind::Shared(_, term) => self.thing(term)?,
            Kind::Unary(Unary::Negate, a) => Thing::Number(or_fail(self.int(a)?.checked_neg())?),
            Kind::Unary(Unary::Invert, a) => Thing::Number(-1 - self.int(a)?),
            Kind::Unary(Unary::Not, a) => truth(self.int(a)? == 0),
            Kind::Binary(op, a, b) => {
                Thing::Number(or_fail(self.binary(*op, a, b)?.try_into().ok())?)
            }
            Kind::If(test, a, b) => match self.int(test)? {
                0 => self.thing(b)?,
                _ => self.thing(a)?,
            },
            Kind::In(item, list) => {
                let item = self.thing(item)?;
                truth(self.thing(list)?.items().contains(&item))
            }
            Kind::Same(a, b) => truth(self.thing(a)? == self.thing(b)?),
            Kind::Range(low, high) => {
                let (low, high) = (self.int(low)?, self.int(high)?);
                at_most(i128::from(high) - i128::from(low), 1000)?;
                Thing::of(low..=high)
            }
            Kind::Tuple(items) | Kind::List(items) => Thing::List(self.all(items)?),
            Kind::Comprehension(item, clauses) => {
                let mut items = Vec::new();
                self.each(clauses, &mut |this| {
                    this.thing(item).map(|it| items.push(it))
                })?;
                Thing::List(items)
            }
            Kind::Concat(a, b) => {
                Thing::List([self.thing(a)?.items(), self.thing(b)?.items()].concat())
            }
            Kind::Index(list, index) => {
                let (list, index) = (self.thing(list)?, self.int(index)?);
                list.items()[place(index, list.items().len())?].clone()
            }
            Kind::Slice(list, bounds) => self.slice(list, bounds)?,
            Kind::Call(function, arguments) => call(*function, &self.all(arguments)?)?,
            Kind::Recur(_) | Kind::Result(_) => panic!("the twin has no game to ask"),
        })
    }

    fn slice(&mut self, list: &Expr, bounds: &[Option<Expr>; 3]) -> Tried<Thing> {
        let mut items = Vec::from_iter(self.thing(list)?.items().iter().cloned().zip(0i64..));
        let length = items.len() as i64;
        let mut bound = |index: usize| bounds[index].as_ref().map(|it| self.int(it)).transpose();
        let from_start = |index: i64| if index < 0 { index + length } else { index };
        let (start, stop) = (bound(0)?.map(from_start), bound(1)?.map(from_start));
        let step = or_fail(Some(bound(2)?.unwrap_or(1)).filter(|&it| it != 0))?;
        if step > 0 {
            items.retain(|it| start.is_none_or(|at| it.1 >= at) && stop.is_none_or(|at| it.1 < at));
        } else {
            items.retain(|it| start.is_none_or(|at| it.1 <= at) && stop.is_none_or(|at| it.1 > at));
            items.reverse();
        }
        let kept = items.into_iter().step_by(step.unsigned_abs() as usize);
        Ok(Thing::List(kept.map(|it| it.0).collect()))
    }

    fn binary(&mut self, op: Binary, a: &Expr, b: &Expr) -> Tried<i128> {
        let a = i128::from(self.int(a)?);
        if (op == Binary::And && a == 0) || (op == Binary::Or && a != 0) {
            return Ok(a);
        }
        let b = i128::from(self.int(b)?);
        if matches!(op, Binary::Power | Binary::ShiftLeft | Binary::ShiftRight) {
            or_fail((b >= 0).then_some(()))?;
            at_most(b, 63)?;
        }
        Ok(match op {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a * b,
            Binary::Divide => or_fail(floor_divide(a, b))?,
            Binary::Modulo => a - b * or_fail(floor_divide(a, b))?,
            Binary::Power => or_fail(a.checked_pow(b as u32))?,
            Binary::ShiftLeft => a * 2i128.pow(b as u32),
            Binary::ShiftRight => a.div_euclid(2i128.pow(b as u32)),
            Binary::BitAnd => a & b,
            Binary::BitOr => a | b,
            Binary::BitXor => a ^ b,
            Binary::Equal => (a == b).into(),
            Binary::NotEqual => (a != b).into(),
            Binary::Less => (a < b).into(),
            Binary::LessOrEqual => (a <= b).into(),
            Binary::Greater => (a > b).into(),
            Binary::GreaterOrEqual => (a >= b).into(),
            Binary::And | Binary::Or => b,
        })
    }

    /// Runs `body` for each pass through `clauses`.
    pub fn each(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Tried<()>,
    ) -> Tried<()> {
        match clauses {
            [] => body(self),
            [Clause::If(test), rest @ ..] => match self.int(test)? {
                0 => Ok(()),
                _ => self.each(rest, body),
            },
            [Clause::For(slots, list), rest @ ..] => {
                self.thing(list)?.items().iter().try_for_each(|item| {
                    match slots[..] {
                        [slot] => self.set(slot, item.clone()),
                        _ => (slots.iter().zip(item.items()))
                            .for_each(|(&slot, it)| self.set(slot, it.clone())),
                    }
                    self.each(rest, body)
                })
            }
        }
    }
}
