//! Where a position's value is kept: in a grid, or at the number that it got when it was first met.

use super::super::number::shifted;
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
        _ => a.with(Binary::Multiply, b),
    }
}

impl Grid {
    /// The survey bounds all but the first of `order`.
    pub(super) fn new(order: Vec<usize>, survey: &Survey) -> Self {
        let width = |&axis: &usize| Some(shifted(survey.corner[axis].clone()?, 1));
        let widths = order[1..].iter().map(width).collect::<Option<_>>();
        Self {
            widths: widths.expect("the inner coordinates of a grid are bounded"),
            order,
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
                None => cell.with(Binary::BitAnd, Expr::Number(1)),
            };
        }
        for (&axis, width) in self.order[1..].iter().zip(&self.widths) {
            let (start, number) = (times(cell, width.clone()), position[axis].code.clone());
            cell = match (start.constant(), number.constant()) {
                (_, Some(number)) => shifted(start, number),
                (Some(start), _) => shifted(number, start),
                _ => start.with(Binary::Add, number),
            };
        }
        cell
    }

    /// The coordinates of the position at `cell`.
    pub(super) fn position(&self, cell: &Expr) -> Vec<Expr> {
        let (mut position, mut rest) = (vec![cell.clone(); self.order.len()], cell.clone());
        for (&axis, width) in self.order[1..].iter().zip(&self.widths).rev() {
            position[axis] = rest.clone().with(Binary::Modulo, width.clone());
            rest = rest.with(Binary::Divide, width.clone());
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
                self.require(
                    position[axis]
                        .code
                        .clone()
                        .with(Binary::Less, width.clone()),
                );
            }
        }
    }

    /// Makes `values` reach `place`.
    pub fn grow_past(&mut self, values: Var, place: Expr, filler: i128) {
        let length = Expr::Var(values).length();
        let push = Stmt::Push(values, Expr::Number(filler));
        self.emit(Stmt::While(
            length.with(Binary::LessOrEqual, place),
            vec![push],
        ));
    }

    /// The number of `position`. It is kept as its numbers, the lengths of all lists but the last,
    /// and then the lists.
    pub fn numbered(&mut self, positions: Var, position: &[Value]) -> Expr {
        let (lists, numbers): (Vec<_>, Vec<_>) = position.iter().partition(|it| it.ty.is_list());
        let lengths = lists.iter().rev().skip(1).rev();
        let lengths = lengths.map(|list| list.code.clone().length());
        let add = |name, part| Stmt::call(name, [Expr::Lend(positions), part]);
        let numbers = numbers.iter().map(|it| it.code.clone()).chain(lengths);
        self.code
            .extend(numbers.map(|number| add("add_number", number)));
        self.code
            .extend(lists.iter().map(|list| add("add_list", list.lent())));
        Expr::call("number_of", [Expr::Lend(positions)])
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
