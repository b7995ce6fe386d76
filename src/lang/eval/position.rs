//! The expressions that make one position, compiled. The usual edits of a list are made in place,
//! in the position itself, so that an option allocates nothing.

use super::list::{ListCode, offset};
use super::number::IntCode;
use super::{Env, Flow};
use crate::lang::tree::{Expr, Kind};
use crate::lang::{Coordinate, Function, Layout, Slot};

pub struct PositionCode(Vec<CoordinateCode>);

enum CoordinateCode {
    Number(IntCode),
    List(Items),
    Multiset(Items),
}

/// A list of numbers.
enum Items {
    Variable(Slot),
    Literal(Vec<IntCode>),
    Concat(Box<[Items; 2]>),
    /// From a start to a stop.
    Slice(Slot, [IntCode; 2]),
    /// `put`, or with no item `drop`.
    Change {
        list: Box<Items>,
        index: IntCode,
        item: Option<IntCode>,
        at: usize,
    },
    Other(ListCode),
}

impl Items {
    fn new(expr: &Expr) -> Self {
        match &expr.kind {
            Kind::Variable(slot) => Self::Variable(*slot),
            Kind::List(items) => Self::Literal(IntCode::all(items)),
            Kind::Concat(left, right) => {
                Self::Concat(Box::new([Self::new(left), Self::new(right)]))
            }
            Kind::Slice(list, bounds) => match (&list.kind, &**bounds) {
                (Kind::Variable(slot), [start, stop, None]) => {
                    let bounds = [(start, 0), (stop, i64::MAX)];
                    let code = |(bound, usual): (&Option<Expr>, _)| {
                        bound.as_ref().map_or(IntCode::Number(usual), IntCode::new)
                    };
                    Self::Slice(*slot, bounds.map(code))
                }
                _ => Self::Other(ListCode::new(expr)),
            },
            Kind::Call(Function::Put | Function::Drop, arguments) => Self::Change {
                list: Box::new(Self::new(&arguments[0])),
                index: IntCode::new(&arguments[1]),
                item: arguments.get(2).map(IntCode::new),
                at: expr.at,
            },
            _ => Self::Other(ListCode::new(expr)),
        }
    }

    fn append(&self, numbers: &mut Vec<i64>, env: &mut Env) -> Flow {
        match self {
            Self::Variable(slot) => numbers.extend_from_slice(env.numbers(*slot)),
            Self::Literal(items) => {
                for item in items {
                    numbers.push(item.run(env)?);
                }
            }
            Self::Concat(lists) => {
                lists.iter().try_for_each(|it| it.append(numbers, env))?;
                env.hold(8 * numbers.len() as u64)?;
            }
            Self::Slice(slot, [start, stop]) => {
                let bounds = [start.run(env)?, stop.run(env)?];
                let (list, length) = (env.numbers(*slot), env.numbers(*slot).len() as i64);
                let from_start = |bound| if bound < 0 { bound + length } else { bound };
                let [start, stop] = bounds.map(|it| from_start(it).clamp(0, length) as usize);
                numbers.extend_from_slice(&list[start..stop.max(start)]);
            }
            Self::Change {
                list,
                index,
                item,
                at,
            } => {
                let start = numbers.len();
                list.append(numbers, env)?;
                let index = index.run(env)?;
                let item = item.as_ref().map(|it| it.run(env)).transpose()?;
                let place = start + offset(index, numbers.len() - start, env, *at)?;
                match item {
                    Some(item) => numbers[place] = item,
                    None => _ = numbers.remove(place),
                }
            }
            Self::Other(list) => numbers.extend_from_slice(list.run(env)?.numbers()),
        }
        Ok(())
    }
}

impl PositionCode {
    /// `coordinates` has an expression for each of the layout's.
    pub fn new(coordinates: &[Expr], layout: &Layout) -> Self {
        let code = |(expr, coordinate): (&Expr, &Coordinate)| match coordinate {
            Coordinate::Number => CoordinateCode::Number(IntCode::new(expr)),
            Coordinate::List => CoordinateCode::List(Items::new(expr)),
            Coordinate::Multiset => CoordinateCode::Multiset(Items::new(expr)),
        };
        Self(coordinates.iter().zip(&layout.0).map(code).collect())
    }

    /// Appends the position to `numbers`, and says whether nothing in it is negative.
    #[inline]
    pub fn push(&self, numbers: &mut Vec<i64>, env: &mut Env) -> Flow<bool> {
        let mut signs = 0;
        for coordinate in &self.0 {
            match coordinate {
                CoordinateCode::Number(code) => {
                    let number = code.run(env)?;
                    signs |= number;
                    numbers.push(number);
                }
                CoordinateCode::List(list) | CoordinateCode::Multiset(list) => {
                    numbers.push(0);
                    let start = numbers.len();
                    list.append(numbers, env)?;
                    numbers[start - 1] = (numbers.len() - start) as i64;
                    let items = &mut numbers[start..];
                    if matches!(coordinate, CoordinateCode::Multiset(_)) && !items.is_sorted() {
                        items.sort_unstable();
                    }
                    signs = items.iter().fold(signs, |signs, item| signs | item);
                    env.spend(items.len() as u64)?;
                }
            }
        }
        Ok(signs >= 0)
    }
}
