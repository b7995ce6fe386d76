//! A position as a key: its cell in a grid, the number that it got when it was first met, or itself.

use super::super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var};
use super::{Job, Survey};

/// Positions row by row.
#[derive(Clone)]
pub struct Grid {
    /// The coordinates, from the outermost.
    order: Vec<usize>,
    /// How many values each of the inner ones has.
    widths: Vec<Expr>,
    /// Whether only two rows are kept.
    pub is_rolling: bool,
}

pub fn times(a: Expr, b: Expr) -> Expr {
    match (a.constant(), b.constant()) {
        (Some(a), Some(b)) => Expr::Number(a * b),
        (Some(0), _) | (_, Some(1)) => a,
        (Some(1), _) => b,
        _ => a.times(b),
    }
}

/// Lengthens `list`, which is no longer than that.
pub fn grown(list: Var, length: Expr, filler: i128) -> Stmt {
    Stmt::call("lengthen", [Expr::Lend(list), length, Expr::Number(filler)])
}

/// A position is kept as its numbers and the lengths of all its lists but the last, then the lists.
fn flattened(position: &[Value]) -> (Vec<Expr>, Vec<&Value>) {
    let (lists, numbers): (Vec<_>, Vec<_>) = position.iter().partition(|it| it.ty.is_list());
    let numbers = numbers.iter().chain(lists.iter().rev().skip(1).rev());
    (numbers.map(|it| it.size()).collect(), lists)
}

impl Grid {
    /// The survey bounds all but the first of `order`.
    pub(super) fn new(order: Vec<usize>, survey: &Survey) -> Self {
        let width = |&axis: &usize| Some(survey.corner[axis].clone()?.shifted(1));
        let widths = order[1..].iter().map(width).collect::<Option<_>>();
        Self {
            widths: widths.expect("the inner coordinates of a grid are bounded"),
            order,
            is_rolling: false,
        }
    }

    pub(super) fn cube(coordinates: usize, side: i128) -> Self {
        Self {
            order: (0..coordinates).collect(),
            widths: vec![Expr::Number(side); coordinates - 1],
            is_rolling: false,
        }
    }

    pub(super) fn row_length(&self) -> Expr {
        self.widths.iter().cloned().fold(Expr::Number(1), times)
    }

    pub(super) fn cell(&self, position: &[Value]) -> Expr {
        let mut cell = position[self.order[0]].code.clone();
        if self.is_rolling {
            cell = match cell.constant() {
                Some(row) => Expr::Number(row & 1),
                None => cell.masked(1),
            };
        }
        for (&axis, width) in self.order[1..].iter().zip(&self.widths) {
            let (start, number) = (times(cell, width.clone()), position[axis].code.clone());
            cell = match (start.constant(), number.constant()) {
                (_, Some(number)) => start.shifted(number),
                (Some(start), _) => number.shifted(start),
                _ => start.with(Binary::Add, number),
            };
        }
        cell
    }

    /// The coordinates of the position at `cell`.
    pub(super) fn position(&self, cell: &Expr) -> Vec<Expr> {
        let (mut position, mut rest) = (vec![cell.clone(); self.order.len()], cell.clone());
        for (&axis, width) in self.order[1..].iter().zip(&self.widths).rev() {
            position[axis] = rest.clone().modulo(width.clone());
            rest = rest.over(width.clone());
        }
        position[self.order[0]] = rest;
        position
    }
}

impl Lowering<'_> {
    /// Beyond its limit, an inner coordinate would land in the next row.
    pub(super) fn require_within(&mut self, job: Job, grid: &Grid, position: &[Value]) {
        for (&axis, width) in grid.order[1..].iter().zip(&grid.widths) {
            let is_fixed = |ask: &super::Ask| ask.position[axis].code.constant().is_some();
            if width.constant().is_some() && !job.recurrence.asks.iter().all(is_fixed) {
                self.require(position[axis].code.clone().below(width.clone()));
            }
        }
    }

    /// Makes `values` reach `place`.
    pub fn grow_past(&mut self, values: Var, place: Expr, filler: i128) {
        let length = Expr::Var(values).length();
        let push = Stmt::Push(values, Expr::Number(filler));
        self.emit(Stmt::While(length.at_most(place), vec![push]));
    }

    pub fn numbered(&mut self, positions: Var, position: &[Value]) -> Expr {
        let (numbers, lists) = flattened(position);
        let add = |name, part| Stmt::call(name, [Expr::Lend(positions), part]);
        let numbers = numbers.into_iter().map(|it| add("add_number", it));
        let lists = lists.iter().map(|it| add("add_list", it.lent()));
        self.code.extend(numbers.chain(lists));
        Expr::call("number_of", [Expr::Lend(positions)])
    }

    /// All of `position` in one value of type `ty`.
    pub(super) fn packed(&mut self, position: &[Value], ty: &Type) -> Value {
        let (numbers, lists) = flattened(position);
        let key = match position {
            [only] => return only.clone(),
            _ if !ty.is_list() => self.define("key", ty.clone(), Expr::Tuple(numbers, Type::I64)),
            _ => {
                let key = self.define_empty("key", ty.clone());
                self.code
                    .extend(numbers.into_iter().map(|it| Stmt::Push(key, it)));
                key
            }
        };
        for list in lists {
            let item = self.variable("item", Type::I64);
            let push = Stmt::Push(key, Expr::Var(item));
            self.emit(Stmt::Each(item, list.code.clone(), vec![push]));
        }
        Value::plain(Expr::Var(key), ty.clone(), Span::NATURAL)
    }

    /// The position with this `number`, in new variables with these names and types.
    pub fn position_numbered(
        &mut self,
        positions: Var,
        number: Expr,
        like: &[(String, Type)],
    ) -> Vec<Value> {
        let call = Expr::call("position_at", [Expr::Lend(positions), number]);
        if let [(name, ty @ Type::List(_))] = like {
            let list = Expr::Var(self.define(name, ty.clone(), call));
            return vec![Value::plain(list, ty.clone(), Span::NATURAL)];
        }
        let flat = Expr::Var(self.define("position", Type::I64.list(), call));
        self.unpacked(flat, like)
    }

    pub(super) fn unpacked(&mut self, flat: Expr, like: &[(String, Type)]) -> Vec<Value> {
        let lists = like.iter().filter(|it| it.1.is_list()).count();
        let (mut number, mut length) = (0, like.len() - lists);
        let mut start = Expr::Number(like.len() as i128 - 1);
        let mut position = Vec::new();
        for (name, ty) in like {
            let take = |index: &mut usize| {
                *index += 1;
                flat.clone().index(Expr::Number(*index as i128 - 1))
            };
            let var = match ty.is_list() {
                false => self.define(name, Type::I64, take(&mut number)),
                true => {
                    let end = match length + 1 == like.len() {
                        true => flat.clone().length(),
                        false => take(&mut length).with(Binary::Add, start.clone()),
                    };
                    let start = std::mem::replace(&mut start, end.clone());
                    let list = self.define_empty(name, ty.clone());
                    let part = [Expr::Lend(list), flat.clone().borrowed(), start, end];
                    self.emit(Stmt::call("append", part));
                    list
                }
            };
            position.push(Value::plain(Expr::Var(var), ty.clone(), Span::NATURAL));
        }
        position
    }
}
