//! An expression over columns. What is the same in every row is worked out once.

use super::column::{Column, Rows, View};
use super::fold::Fold;
use crate::lang::eval::number::IntCode;
use crate::lang::eval::{Code, Env, Flow, Stop, Value, builtin};
use crate::lang::tree::{Binary, Expr, Kind, Unary};
use crate::lang::{Function, Slot, Type};

/// A block of rows: column 0 is the row of the batch that each came from, and the others are the
/// variables, from the coordinates to those of the innermost loop so far.
#[derive(Default)]
pub struct Frame {
    pub size: usize,
    pub columns: Vec<Column>,
}

impl Frame {
    pub fn with_variables(variables: usize) -> Self {
        let columns = (0..=variables).map(|_| Column::default()).collect();
        Self { size: 0, columns }
    }
}

/// The columns that an expression reads, with the slots that closures know them by.
pub struct Inputs(Vec<(usize, Slot)>);

impl Inputs {
    pub fn of(expr: &Expr, variables: &[Slot]) -> Self {
        let columns = (1..).zip(variables.iter().copied());
        Self(columns.filter(|&(_, slot)| expr.uses(slot)).collect())
    }

    #[inline]
    pub fn load(&self, frame: &Frame, row: usize, env: &mut Env) {
        for &(column, slot) in &self.0 {
            env.set_int(slot, frame.columns[column].view().at(row));
        }
    }

    pub fn vary(&self, frame: &Frame) -> bool {
        let mut views = self
            .0
            .iter()
            .map(|&(column, _)| frame.columns[column].view());
        views.any(|view| matches!(view.rows, Rows::Each(_)))
    }
}

pub struct Node {
    operation: Operation,
    result: Column,
}

enum Operation {
    Number,
    Parameter(Slot),
    Column(usize),
    Binary(Binary, Box<[Node; 2]>),
    Call(Function, Box<[Node; 2]>),
    If(Box<[Node; 3]>),
    /// Of a list that is the same in every row. The first index picks a list or a tuple from it,
    /// unless it holds numbers, and the second a number. The width is that of its items.
    Index(Code, Option<usize>, Box<[Node; 2]>),
    Fold(Box<Fold>),
    RowByRow(IntCode, Inputs),
    /// Columns work out both sides of `and`, `or` and `if`, so they may fail where the rule does
    /// not. The second node is then tried, which goes row by row.
    Guarded(Box<[Node; 2]>, bool),
}

impl Node {
    /// `variables` are the slots of a frame's columns after the first.
    pub fn new(expr: &Expr, variables: &[Slot]) -> Self {
        let eager = Self::eager(expr, variables);
        let is_lazy = |expr: &Expr| {
            matches!(
                expr.kind,
                Kind::If(..) | Kind::Binary(Binary::And | Binary::Or, ..)
            )
        };
        if !expr.any(&is_lazy) {
            return eager;
        }
        let nodes = Box::new([eager, Self::row_by_row(expr, variables)]);
        Self::of(Operation::Guarded(nodes, false))
    }

    fn of(operation: Operation) -> Self {
        let result = Column::default();
        Self { operation, result }
    }

    fn number(value: i64) -> Self {
        let mut node = Self::of(Operation::Number);
        node.result.set_same(value);
        node
    }

    fn row_by_row(expr: &Expr, variables: &[Slot]) -> Self {
        Self::of(Operation::RowByRow(
            IntCode::new(expr),
            Inputs::of(expr, variables),
        ))
    }

    fn eager(expr: &Expr, variables: &[Slot]) -> Self {
        let node = |expr: &Expr| Self::eager(expr, variables);
        Self::of(match &expr.kind {
            Kind::Number(value) => return Self::number(*value),
            Kind::Variable(slot) => match variables.iter().position(|known| known == slot) {
                Some(index) => Operation::Column(index + 1),
                None => Operation::Parameter(*slot),
            },
            Kind::Unary(op, operand) => {
                let (op, left) = match op {
                    Unary::Negate => (Binary::Subtract, 0),
                    Unary::Invert => (Binary::BitXor, -1),
                    Unary::Not => (Binary::Equal, 0),
                };
                Operation::Binary(op, Box::new([Self::number(left), node(operand)]))
            }
            Kind::Binary(op, a, b) => Operation::Binary(*op, Box::new([node(a), node(b)])),
            Kind::If(test, a, b) => Operation::If(Box::new([node(test), node(a), node(b)])),
            Kind::Call(function, arguments) if arguments[0].ty == Type::Int => {
                let second = arguments.get(1).map_or_else(|| Self::number(0), node);
                Operation::Call(*function, Box::new([node(&arguments[0]), second]))
            }
            Kind::Call(function, of) => match Fold::new(*function, &of[0], variables) {
                Some(fold) => Operation::Fold(Box::new(fold)),
                None => return Self::row_by_row(expr, variables),
            },
            // One that ignores the innermost loop is remembered from row to row.
            Kind::Shared(_, term) if variables.last().is_some_and(|&slot| term.uses(slot)) => {
                return node(term);
            }
            Kind::Index(list, index) => {
                let is_fixed = |list: &Expr| !variables.iter().any(|&slot| list.uses(slot));
                let (list, width, outer) = match &list.kind {
                    _ if is_fixed(list) => (list, Some(1), Self::number(0)),
                    Kind::Index(lists, outer) if is_fixed(lists) => {
                        (lists, list.ty.width(), node(outer))
                    }
                    _ => return Self::row_by_row(expr, variables),
                };
                Operation::Index(Code::new(list), width, Box::new([outer, node(index)]))
            }
            _ => return Self::row_by_row(expr, variables),
        })
    }

    /// What the last `run` on this frame gave.
    #[inline]
    pub fn view<'n>(&'n self, frame: &'n Frame) -> View<'n> {
        match &self.operation {
            Operation::Column(index) => frame.columns[*index].view(),
            Operation::Guarded(nodes, fell_back) => nodes[usize::from(*fell_back)].view(frame),
            _ => self.result.view(),
        }
    }

    /// Stops, with or without a failure, if some row has no result.
    pub fn run(&mut self, frame: &Frame, env: &mut Env) -> Flow {
        let result = &mut self.result;
        let is_whole = match &mut self.operation {
            Operation::Number | Operation::Column(_) => true,
            Operation::Parameter(slot) => {
                result.set_same(env.int(*slot));
                true
            }
            Operation::Binary(op, operands) => {
                let [a, b] = run_all(operands, frame, env)?;
                result.binary(*op, a, b)
            }
            Operation::Call(function, arguments) => {
                let [a, b] = run_all(arguments, frame, env)?;
                env.spend(frame.size as u64 * builtin::cost_of_size(*function, a.bits & i64::MAX))?;
                result.call(*function, a, b)
            }
            Operation::If(nodes) => {
                let [test, a, b] = run_all(nodes, frame, env)?;
                let choose = |row| [a.at(row), b.at(row)][usize::from(test.at(row) == 0)];
                result.fill((0..frame.size).map(choose));
                true
            }
            Operation::Index(list, width, indices) => {
                let [outer, inner] = run_all(indices, frame, env)?;
                look_up(&list.run(env)?, *width, [outer, inner], result)
            }
            Operation::Fold(fold) => return fold.run(frame, result, env),
            Operation::RowByRow(code, inputs) => {
                let rows = if inputs.vary(frame) { frame.size } else { 1 };
                for row in 0..rows {
                    inputs.load(frame, row, env);
                    result.cells()[row] = code.run(env)?;
                }
                result.seal(rows);
                true
            }
            Operation::Guarded(nodes, fell_back) => {
                let attempt = nodes[0].run(frame, env);
                *fell_back = env.recover(attempt)?.is_none();
                return if *fell_back {
                    nodes[1].run(frame, env)
                } else {
                    Ok(())
                };
            }
        };
        is_whole.then_some(()).ok_or(Stop)
    }
}

/// Says whether every row had a result.
fn look_up(
    list: &Value,
    width: Option<usize>,
    [outer, inner]: [View; 2],
    result: &mut Column,
) -> bool {
    let offset = |index: i64, length: usize| (index + (index >> 63 & length as i64)) as usize;
    let numbers = |outer| match width {
        Some(1) => Some(list.numbers()),
        Some(width) => (list.numbers().chunks(width)).nth(offset(outer, list.length(Some(width)))),
        None => (list.rows().get(offset(outer, list.rows().len()))).map(Value::numbers),
    };
    let item = move |numbers: &[i64], index| numbers.get(offset(index, numbers.len())).copied();
    match outer.rows {
        Rows::Same(same) => numbers(same).is_some_and(|numbers| {
            result.try_zip(outer, inner, move |_, index| item(numbers, index))
        }),
        Rows::Each(_) => result.try_zip(outer, inner, |outer, index| item(numbers(outer)?, index)),
    }
}

#[inline]
pub fn run_all<'n, const N: usize>(
    nodes: &'n mut [Node; N],
    frame: &'n Frame,
    env: &mut Env,
) -> Flow<[View<'n>; N]> {
    nodes.iter_mut().try_for_each(|node| node.run(frame, env))?;
    Ok(nodes.each_ref().map(|node| node.view(frame)))
}
