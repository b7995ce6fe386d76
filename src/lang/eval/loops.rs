//! The `for` and `if` clauses of a comprehension or a move, compiled.

use super::list::{ListCode, item_width};
use super::number::{IntCode, cost};
use super::{Env, Flow, Value, number_theory};
use crate::lang::tree::{Clause, Expr, Kind};
use crate::lang::{Function, Slot};

pub struct Loops {
    /// The conditions before the first loop.
    pub filters: Filters,
    /// From the outermost.
    pub loops: Vec<Loop>,
}

#[derive(Default)]
pub struct Filters(Vec<IntCode>);

pub struct Loop {
    slots: Vec<Slot>,
    over: Over,
    /// How many numbers make an item, unless items are lists.
    width: Option<usize>,
    at: usize,
    /// The conditions between this loop and the next.
    pub filters: Filters,
    /// The work of one pass, without the passes of inner loops.
    pub cost: u64,
}

enum Over {
    Range(IntCode, IntCode),
    Primes(IntCode),
    List(ListCode),
}

/// What one run of a loop goes through.
pub struct Items {
    pub count: u64,
    /// The first number of a range.
    low: i64,
    /// `None` for a range.
    list: Option<Value>,
}

impl Items {
    /// The items of a list of numbers or tuples, end to end.
    pub fn numbers(&self, width: usize) -> &[i64] {
        let all = self.list.as_ref().map_or(&[][..], Value::numbers);
        &all[..self.count as usize * width]
    }
}

impl Loops {
    /// `body_cost` is the work of what the clauses repeat.
    pub fn new(clauses: &[Clause], body_cost: u64) -> Self {
        let (mut filters, mut loops) = (Filters::default(), Vec::<Loop>::new());
        for clause in clauses {
            if let Some(outer) = loops.last_mut() {
                outer.cost += cost(clause.expr());
            }
            match (clause, loops.last_mut()) {
                (Clause::For(slots, list), _) => loops.push(Loop::new(slots, list)),
                (Clause::If(test), Some(outer)) => outer.filters.0.push(IntCode::new(test)),
                (Clause::If(test), None) => filters.0.push(IntCode::new(test)),
            }
        }
        if let Some(innermost) = loops.last_mut() {
            innermost.cost += body_cost;
        }
        Self { filters, loops }
    }

    /// Runs `body` for each pass that every filter lets through.
    #[inline]
    pub fn run(&self, env: &mut Env, body: &mut impl FnMut(&mut Env) -> Flow) -> Flow {
        match self.loops.split_first() {
            _ if !self.filters.pass(env)? => Ok(()),
            Some((outermost, inner)) => outermost.run(inner, env, body),
            None => body(env),
        }
    }
}

impl Filters {
    #[inline]
    pub fn pass(&self, env: &mut Env) -> Flow<bool> {
        for test in &self.0 {
            if test.run(env)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Loop {
    pub fn new(slots: &[Slot], list: &Expr) -> Self {
        let over = match &list.kind {
            Kind::Range(low, high) => Over::Range(IntCode::new(low), IntCode::new(high)),
            Kind::Call(Function::Primes, arguments) => Over::Primes(IntCode::new(&arguments[0])),
            _ => Over::List(ListCode::new(list)),
        };
        Self {
            slots: slots.to_vec(),
            over,
            width: item_width(&list.ty),
            at: list.at,
            filters: Filters::default(),
            cost: 2,
        }
    }

    fn run(&self, inner: &[Self], env: &mut Env, body: &mut impl FnMut(&mut Env) -> Flow) -> Flow {
        let items = self.open(env)?;
        env.allow_steps(items.count, self.at)?;
        let held = items.list.as_ref().map_or(0, Value::own_bytes);
        env.holding(held, |env| {
            for index in 0..items.count {
                env.spend(self.cost)?;
                self.bind(&items, index, env);
                match inner.split_first() {
                    _ if !self.filters.pass(env)? => {}
                    Some((next, rest)) => next.run(rest, env, body)?,
                    None => body(env)?,
                }
            }
            Ok(())
        })
    }

    #[inline]
    pub fn open(&self, env: &mut Env) -> Flow<Items> {
        let (count, list) = match &self.over {
            Over::Range(low, high) => {
                let low = low.run(env)?;
                let (count, list) = (range_length(low, high.run(env)?), None);
                return Ok(Items { count, low, list });
            }
            Over::Primes(limit) => {
                let (primes, count) = number_theory::primes_to(limit.run(env)?, env, self.at)?;
                (count, Value::Flat(primes))
            }
            Over::List(list) => {
                let list = list.run(env)?;
                (list.length(self.width), list)
            }
        };
        Ok(Items {
            count: count as u64,
            low: 0,
            list: Some(list),
        })
    }

    /// `open`, for a loop that is no part of an expression.
    pub fn items(&self, env: &mut Env) -> crate::base::Result<Items> {
        env.restart_clock();
        self.open(env).map_err(|_| env.take_error())
    }

    /// Gives the loop's variables their values for one pass.
    #[inline(always)]
    pub fn bind(&self, items: &Items, index: u64, env: &mut Env) {
        let Some(list) = &items.list else {
            return env.set_int(self.slots[0], items.low.wrapping_add(index as i64));
        };
        let index = index as usize;
        let Some(width) = self.width else {
            return env.set(self.slots[0], list.rows()[index].clone());
        };
        let item = &list.numbers()[index * width..][..width];
        if width != self.slots.len() {
            return env.set(self.slots[0], item.to_vec().into());
        }
        for (&slot, &number) in self.slots.iter().zip(item) {
            env.set_int(slot, number);
        }
    }
}

/// The one range with 2^64 members counts one fewer, and is past every budget either way.
#[inline]
pub fn range_length(low: i64, high: i64) -> u64 {
    match low <= high {
        true => high.abs_diff(low).saturating_add(1),
        false => 0,
    }
}
