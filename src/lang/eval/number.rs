//! Expressions that give a number, compiled to closures.

use std::cell::RefCell;

use super::arithmetic::{self, OVERFLOW, for_operator};
use super::builtin::{self, Fold, Meaning};
use super::list::{self, ListCode, offset};
use super::loops::Loops;
use super::shared::{SharedCode, count_in_order};
use super::{Code, Env, Flow, number_theory, recursion};
use crate::lang::tree::{Binary, Expr, Kind, Unary};
use crate::lang::{Function, Slot};

type Closure = Box<dyn Fn(&mut Env) -> Flow<i64>>;

/// Leaves are told apart here, which saves a call for each.
pub enum IntCode {
    Number(i64),
    Variable(Slot),
    Closure(Closure),
}

impl IntCode {
    #[inline(always)]
    pub fn run(&self, env: &mut Env) -> Flow<i64> {
        match self {
            Self::Number(value) => Ok(*value),
            Self::Variable(slot) => Ok(env.int(*slot)),
            Self::Closure(closure) => closure(env),
        }
    }

    pub fn new(expr: &Expr) -> Self {
        let at = expr.at;
        match &expr.kind {
            Kind::Number(value) => Self::Number(*value),
            Kind::Variable(slot) => Self::Variable(*slot),
            Kind::Unary(op, operand) => unary(*op, Self::new(operand), at),
            Kind::Binary(op, left, right) => binary(*op, Self::new(left), Self::new(right), at),
            Kind::If(condition, then, otherwise) => {
                let [condition, then, otherwise] =
                    [condition, then, otherwise].map(|e| Self::new(e));
                Self::of(move |env| match condition.run(env)? {
                    0 => otherwise.run(env),
                    _ => then.run(env),
                })
            }
            &Kind::Shared(slot, ref term) => {
                let term = SharedCode::new(slot, term);
                Self::of(move |env| term.refresh(env).map(|()| env.int(slot)))
            }
            Kind::In(item, list) if list.is_kept_sorted() => {
                let (width, item, list) = (item.ty.width(), Code::new(item), ListCode::new(list));
                Self::of(move |env| {
                    let (item, list) = (item.run(env)?, list.run(env)?);
                    Ok((count_in_order(&list, &item, width) > 0).into())
                })
            }
            Kind::Call(Function::Count, of) if of[0].is_kept_sorted() => {
                let (width, list, item) =
                    (of[1].ty.width(), ListCode::new(&of[0]), Code::new(&of[1]));
                Self::of(move |env| {
                    Ok(count_in_order(&list.run(env)?, &item.run(env)?, width) as i64)
                })
            }
            Kind::In(item, list) => membership(item, list),
            Kind::Same(left, right) => {
                let (left, right) = (ListCode::new(left), ListCode::new(right));
                Self::of(move |env| {
                    let left = left.run(env)?;
                    let right = env.holding(left.own_bytes(), |env| right.run(env))?;
                    env.spend(left.bytes() / 16)?;
                    Ok((left == right).into())
                })
            }
            Kind::Index(list, index) => item(list, Self::new(index), at),
            Kind::Call(function, arguments) => call(*function, arguments, at),
            Kind::Recur(arguments) | Kind::Result(arguments) => recursion::recur(arguments, at),
            _ => unreachable!("the checker gives every other kind a list or a tuple as its type"),
        }
    }

    pub fn all(exprs: &[Expr]) -> Vec<Self> {
        exprs.iter().map(Self::new).collect()
    }

    /// The one or two arguments of a function of numbers.
    pub fn pair(arguments: &[Expr]) -> [Self; 2] {
        [0, 1].map(|index| arguments.get(index).map_or(Self::Number(0), Self::new))
    }

    pub(super) fn of(closure: impl Fn(&mut Env) -> Flow<i64> + 'static) -> Self {
        Self::Closure(Box::new(closure))
    }
}

/// Roughly the nanoseconds that one run takes, apart from its loops, which count for themselves.
pub fn cost(expr: &Expr) -> u64 {
    let own = match &expr.kind {
        Kind::Number(_) | Kind::Variable(_) => 0,
        Kind::Call(function, _) => builtin::cost(*function),
        _ => 1,
    };
    own + expr.children().into_iter().map(cost).sum::<u64>()
}

fn unary(op: Unary, operand: IntCode, at: usize) -> IntCode {
    IntCode::of(move |env| {
        arithmetic::unary(op, operand.run(env)?).ok_or_else(|| env.fail(at, OVERFLOW))
    })
}

fn binary(op: Binary, left: IntCode, right: IntCode, at: usize) -> IntCode {
    match (op, &left, &right) {
        (_, IntCode::Number(a), IntCode::Number(b)) => {
            if let Some(value) = arithmetic::binary(op, *a, *b) {
                return IntCode::Number(value);
            }
        }
        (Binary::Divide, _, &IntCode::Number(b)) if b > 0 && b.count_ones() == 1 => {
            return IntCode::of(move |env| Ok(left.run(env)? >> b.trailing_zeros()));
        }
        (Binary::Modulo, _, &IntCode::Number(b)) if b > 0 && b.count_ones() == 1 => {
            return IntCode::of(move |env| Ok(left.run(env)? & (b - 1)));
        }
        _ => {}
    }
    for_operator!(op, OP => IntCode::of(move |env| {
        let a = left.run(env)?;
        if (OP == Binary::And && a == 0) || (OP == Binary::Or && a != 0) {
            return Ok(a);
        }
        let b = right.run(env)?;
        arithmetic::binary(OP, a, b).ok_or_else(|| env.fail(at, arithmetic::fault(OP, b)))
    }))
}

fn item(list: &Expr, index: IntCode, at: usize) -> IntCode {
    if let Kind::Variable(slot) = list.kind {
        return IntCode::of(move |env| {
            let index = index.run(env)?;
            let offset = offset(index, env.numbers(slot).len(), env, at)?;
            Ok(env.numbers(slot)[offset])
        });
    }
    let list = ListCode::new(list);
    IntCode::of(move |env| {
        let (list, index) = (list.run(env)?, index.run(env)?);
        let numbers = list.numbers();
        Ok(numbers[offset(index, numbers.len(), env, at)?])
    })
}

fn membership(item: &Expr, list: &Expr) -> IntCode {
    let (width, list) = (item.ty.width(), ListCode::new(list));
    if width == Some(1) {
        let item = IntCode::new(item);
        return IntCode::of(move |env| {
            let (item, list) = (item.run(env)?, list.run(env)?);
            env.spend(list.numbers().len() as u64 / 4)?;
            Ok(list.numbers().contains(&item).into())
        });
    }
    let item = ListCode::new(item);
    IntCode::of(move |env| {
        let (item, list) = (item.run(env)?, list.run(env)?);
        env.spend(2 * list.length(width) as u64)?;
        Ok(match width {
            Some(width) => list.numbers().chunks(width).any(|it| it == item.numbers()),
            None => list.rows().contains(&item),
        }
        .into())
    })
}

fn call(function: Function, arguments: &[Expr], at: usize) -> IntCode {
    let (apply, fault) = match function.row().meaning {
        Meaning::OfNumbers(apply, fault) => (apply, fault),
        Meaning::Folds(fold) => return folded(function, fold, &arguments[0], at),
        Meaning::OfValues(_) => {
            if let (Function::Len, Kind::Variable(slot)) = (function, &arguments[0].kind)
                && list::item_width(&arguments[0].ty) == Some(1)
            {
                let slot = *slot;
                return IntCode::of(move |env| Ok(env.numbers(slot).len() as i64));
            }
            let call = list::call(function, arguments, at);
            return IntCode::of(move |env| Ok(call(env)?.int()));
        }
    };
    let [first, second] = IntCode::pair(arguments);
    IntCode::of(move |env| {
        let (a, b) = (first.run(env)?, second.run(env)?);
        if let work @ 1.. = builtin::cost_of_size(function, a) {
            env.spend(work)?;
        }
        apply(a, b).ok_or_else(|| fault.stop(function, a, env, at))
    })
}

/// A comprehension is folded as it runs, and never stored.
fn folded(function: Function, fold: Fold, list: &Expr, at: usize) -> IntCode {
    let include = move |total: &mut Option<i64>, number, env: &mut Env| {
        let next = total.map_or(Some(number), |total| (fold.step)(total, number));
        *total = Some(next.ok_or_else(|| env.fail(at, OVERFLOW))?);
        Ok(())
    };
    let finish = move |total: Option<i64>, env: &mut Env| {
        let of_nothing = || env.fail(at, &format!("{} of an empty list", function.name()));
        total.ok_or_else(of_nothing)
    };
    if let Kind::Comprehension(item, clauses) = &list.kind {
        let (loops, item) = (Loops::new(clauses, cost(item)), IntCode::new(item));
        return IntCode::of(move |env| {
            let mut total = fold.of_nothing;
            loops.run(env, &mut |env| include(&mut total, item.run(env)?, env))?;
            finish(total, env)
        });
    }
    let of_list = move |numbers: &[i64], env: &mut Env| {
        let mut total = fold.of_nothing;
        env.spend(numbers.len() as u64)?;
        for &number in numbers {
            include(&mut total, number, env)?;
        }
        finish(total, env)
    };
    if let Kind::Call(source @ (Function::Divisors | Function::Digits), arguments) = &list.kind {
        let (source, at, room) = (*source, list.at, RefCell::new(Vec::new()));
        let [first, second] = IntCode::pair(arguments);
        return IntCode::of(move |env| {
            let (a, b, list) = (first.run(env)?, second.run(env)?, &mut *room.borrow_mut());
            env.spend(builtin::cost_of_size(source, a))?;
            number_theory::unordered(source, [a, b], list)
                .ok_or_else(|| number_theory::no_list(source, a, env, at))?;
            of_list(list, env)
        });
    }
    let list = ListCode::new(list);
    IntCode::of(move |env| of_list(list.run(env)?.numbers(), env))
}
