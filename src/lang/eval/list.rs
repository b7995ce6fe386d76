//! Expressions that give a list or a tuple, compiled to closures.

use super::builtin::{Call, Meaning};
use super::loops::{Loops, range_length};
use super::number::{IntCode, cost};
use super::{Code, Env, Flow, Value};
use crate::base::text::grouped;
use crate::lang::tree::{Clause, Expr, Kind};
use crate::lang::{Function, Type};

type Closure = Box<dyn Fn(&mut Env) -> Flow<Value>>;

pub struct ListCode(Closure);

impl ListCode {
    #[inline]
    pub fn run(&self, env: &mut Env) -> Flow<Value> {
        self.0(env)
    }

    pub fn new(expr: &Expr) -> Self {
        let (at, width) = (expr.at, item_width(&expr.ty));
        match &expr.kind {
            &Kind::Variable(slot) => Self::of(move |env| Ok(env.get(slot))),
            Kind::If(condition, then, otherwise) => {
                let condition = IntCode::new(condition);
                let (then, otherwise) = (Self::new(then), Self::new(otherwise));
                Self::of(move |env| match condition.run(env)? {
                    0 => otherwise.run(env),
                    _ => then.run(env),
                })
            }
            Kind::Range(low, high) => range(IntCode::new(low), IntCode::new(high), at),
            &Kind::Shared(slot, ref term) => {
                let term = super::shared::SharedCode::new(slot, term);
                Self::of(move |env| term.refresh(env).map(|()| env.get(slot)))
            }
            Kind::Tuple(items) => literal(items, Some(1)),
            Kind::List(items) => literal(items, width),
            Kind::Comprehension(item, clauses) => comprehension(item, clauses, width),
            Kind::Concat(left, right) => concatenation([Self::new(left), Self::new(right)], width),
            Kind::Index(list, index) => item(list, IntCode::new(index), at),
            Kind::Slice(list, bounds) => slice(Self::new(list), bounds, width, at),
            Kind::Call(function, arguments) => Self::of(call(*function, arguments, at)),
            _ => unreachable!("the checker gives every other kind a number as its type"),
        }
    }

    fn of(closure: impl Fn(&mut Env) -> Flow<Value> + 'static) -> Self {
        Self(Box::new(closure))
    }
}

/// How many numbers each item of a list takes, unless its items are lists.
pub fn item_width(list: &Type) -> Option<usize> {
    list.item().and_then(Type::width)
}

/// Where `index` is in a list of `length` items.
#[inline]
pub fn offset(index: i64, length: usize, env: &mut Env, at: usize) -> Flow<usize> {
    let offset = if index < 0 {
        index + length as i64
    } else {
        index
    };
    if (0..length as i64).contains(&offset) {
        return Ok(offset as usize);
    }
    Err(env.fail(at, &format!("index {index} is outside a list of {length}")))
}

/// A list being built, whose items are `width` numbers each, or else lists.
struct Builder {
    width: Option<usize>,
    numbers: Vec<i64>,
    rows: Vec<Value>,
    row_bytes: u64,
}

impl Builder {
    fn new(width: Option<usize>) -> Self {
        Self {
            width,
            numbers: Vec::new(),
            rows: Vec::new(),
            row_bytes: 0,
        }
    }

    #[inline]
    fn push(&mut self, item: &Item, env: &mut Env) -> Flow {
        match item {
            Item::Numbers(codes) => {
                for code in codes {
                    self.numbers.push(code.run(env)?);
                }
            }
            Item::Tuple(code) => self.numbers.extend(code.run(env)?.numbers()),
            Item::Row(code) => {
                let row = env.holding(self.row_bytes, |env| code.run(env))?;
                self.row_bytes += row.bytes();
                self.rows.push(row);
            }
        }
        env.hold(8 * self.numbers.len() as u64 + self.row_bytes)
    }

    fn finish(self) -> Value {
        match self.width {
            Some(_) => self.numbers.into(),
            None => self.rows.into(),
        }
    }
}

enum Item {
    Numbers(Vec<IntCode>),
    Tuple(ListCode),
    Row(ListCode),
}

impl Item {
    fn new(expr: &Expr) -> Self {
        match (&expr.kind, &expr.ty) {
            (Kind::Tuple(numbers), _) => Self::Numbers(IntCode::all(numbers)),
            (_, Type::Int | Type::Outcome) => Self::Numbers(vec![IntCode::new(expr)]),
            (_, Type::Tuple(_)) => Self::Tuple(ListCode::new(expr)),
            (_, Type::List(_)) => Self::Row(ListCode::new(expr)),
        }
    }

    /// Its numbers, if they are all known already.
    fn constant(&self) -> Option<Vec<i64>> {
        let known = |code: &IntCode| match code {
            IntCode::Number(value) => Some(*value),
            _ => None,
        };
        match self {
            Self::Numbers(codes) => codes.iter().map(known).collect(),
            _ => None,
        }
    }
}

fn literal(items: &[Expr], width: Option<usize>) -> ListCode {
    let items: Vec<Item> = items.iter().map(Item::new).collect();
    let constants: Option<Vec<Vec<i64>>> = items.iter().map(Item::constant).collect();
    if let Some(constants) = constants.filter(|_| width.is_some()) {
        let list = Value::from(constants.concat());
        return ListCode::of(move |_| Ok(list.clone()));
    }
    ListCode::of(move |env| {
        let mut list = Builder::new(width);
        items.iter().try_for_each(|item| list.push(item, env))?;
        Ok(list.finish())
    })
}

fn comprehension(item: &Expr, clauses: &[Clause], width: Option<usize>) -> ListCode {
    let (loops, item) = (Loops::new(clauses, cost(item)), Item::new(item));
    ListCode::of(move |env| {
        let mut list = Builder::new(width);
        loops.run(env, &mut |env| list.push(&item, env))?;
        Ok(list.finish())
    })
}

fn range(low: IntCode, high: IntCode, at: usize) -> ListCode {
    ListCode::of(move |env| {
        let (low, high) = (low.run(env)?, high.run(env)?);
        let length = range_length(low, high);
        if length > env.budget().memory / 8 {
            let what = format!("a list of {} numbers is past the budget", grouped(length));
            return Err(env.refuse(at, &what));
        }
        env.hold(8 * length)?;
        env.spend(length)?;
        Ok(Vec::from_iter(low..=high).into())
    })
}

fn concatenation([left, right]: [ListCode; 2], width: Option<usize>) -> ListCode {
    ListCode::of(move |env| {
        let left = left.run(env)?;
        let right = env.holding(left.own_bytes(), |env| right.run(env))?;
        let bytes = left.bytes() + right.bytes();
        env.hold(bytes + left.own_bytes() + right.own_bytes())?;
        env.spend(bytes / 8)?;
        Ok(match width {
            Some(_) => [left.numbers(), right.numbers()].concat().into(),
            None => [left.rows(), right.rows()].concat().into(),
        })
    })
}

/// A tuple or a list, out of a list of them.
fn item(list: &Expr, index: IntCode, at: usize) -> ListCode {
    let (width, list) = (item_width(&list.ty), ListCode::new(list));
    ListCode::of(move |env| {
        let (list, index) = (list.run(env)?, index.run(env)?);
        let Some(width) = width else {
            return Ok(list.rows()[offset(index, list.rows().len(), env, at)?].clone());
        };
        let start = width * offset(index, list.numbers().len() / width, env, at)?;
        Ok(list.numbers()[start..start + width].to_vec().into())
    })
}

fn slice(list: ListCode, bounds: &[Option<Expr>; 3], width: Option<usize>, at: usize) -> ListCode {
    let bounds = bounds
        .each_ref()
        .map(|bound| bound.as_ref().map(IntCode::new));
    ListCode::of(move |env| {
        let list = list.run(env)?;
        let length = list.length(width) as i64;
        let mut bound = |index: usize| bounds[index].as_ref().map(|code| code.run(env)).transpose();
        let (start, stop, step) = (bound(0)?, bound(1)?, bound(2)?.unwrap_or(1));
        let (first, last) = match step {
            0 => return Err(env.fail(at, "a slice with a step of 0")),
            1.. => (0, length),
            _ => (length - 1, -1),
        };
        let place = |index: i64| {
            let from_start = if index < 0 { index + length } else { index };
            from_start.clamp(first.min(last), first.max(last))
        };
        let (start, stop) = (start.map_or(first, place), stop.map_or(last, place));
        let span = ((stop - start) * step.signum()).max(0) as u64;
        let count = span.div_ceil(step.unsigned_abs());
        env.spend(count)?;
        let offsets = (0..count as i64).map(|index| (start + index * step) as usize);
        env.hold(list.own_bytes() + 8 * count)?;
        Ok(list.pick(width, offsets))
    })
}

/// A call of a function that takes or gives a list, and is no fold.
pub fn call(
    function: Function,
    arguments: &[Expr],
    at: usize,
) -> impl Fn(&mut Env) -> Flow<Value> + use<> {
    let Meaning::OfValues(apply) = function.row().meaning else {
        unreachable!("every other function gives a number, and is compiled as one");
    };
    let width = item_width(&arguments[0].ty);
    let codes = Vec::from_iter(arguments.iter().map(Code::new));
    move |env| {
        let mut arguments = [const { Value::Int(0) }; 3];
        let mut held = 0;
        for (argument, code) in arguments.iter_mut().zip(&codes) {
            *argument = env.holding(held, |env| code.run(env))?;
            held += argument.own_bytes();
        }
        env.holding(held, |env| {
            apply(&mut Call {
                function,
                arguments,
                width,
                env,
                at,
            })
        })
    }
}
