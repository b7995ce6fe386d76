//! Builds a condition on each index of a list, such as `all([s[i] != s[i+1] for i in 0..n-2])`.

use std::rc::Rc;

use super::numbers::Numbers;
use super::span::Span;
use super::walk::Walked;
use crate::lang::Slot;
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Code, Env, Value};
use crate::lang::tree::{Clause, Expr, Kind};

const TRIES_FOR_AN_INDEX: usize = 40;

pub struct IndexedTest {
    list: Slot,
    each: Loop,
    test: Code,
    /// Each index into the list that the test has.
    indices: Vec<Code>,
}

/// What an item may be.
pub enum Items<'a> {
    Numbers(Span),
    Letters(&'a [i64]),
}

impl IndexedTest {
    /// `None` unless one pass looks at only a few items of `list`, by their indices.
    pub fn new(test: &Expr, clauses: &[Clause], list: Slot) -> Option<Self> {
        let [Clause::For(names, over)] = clauses else {
            return None;
        };
        let all = test.descendants();
        let indices = all.iter().filter_map(|it| match &it.kind {
            Kind::Index(of, index) if of.is_variable(list) => Some(Code::new(index)),
            _ => None,
        });
        let indices = Vec::from_iter(indices);
        let has_loop = test.any(&|it| matches!(it.kind, Kind::Comprehension(..)));
        let mentions = all.iter().filter(|it| it.is_variable(list)).count();
        let is_local = mentions > 0 && mentions == indices.len() && !has_loop;
        (is_local && matches!(over.kind, Kind::Range(..))).then(|| Self {
            list,
            each: Loop::new(names, over),
            test: Code::new(test),
            indices,
        })
    }

    /// Wherever the test fails, draws the last item that it looks at again. It gives up at the
    /// first index that nothing mends.
    pub fn mend(
        &self,
        list: Value,
        items: &Items,
        numbers: &mut Numbers,
        env: &mut Env,
    ) -> Walked<Value> {
        env.set(self.list, list);
        let passes = self.each.items(env)?;
        for pass in 0..passes.count {
            self.each.bind(&passes, pass, env);
            let mut tries = 0..TRIES_FOR_AN_INDEX;
            while self.test.int(env)? == 0 {
                let indices = self.indices.iter().filter_map(|it| it.int(env).ok());
                let last = indices.max().and_then(|it| usize::try_from(it).ok());
                let last = last.filter(|&it| it < env.numbers(self.list).len());
                let (Some(last), Some(_)) = (last, tries.next()) else {
                    return Ok(env.get(self.list));
                };
                let item = items.any(&env.numbers(self.list)[..last], numbers);
                self.put(last, item, env);
            }
        }
        Ok(env.get(self.list))
    }

    /// The variable lets go of the list first, so that it is not copied.
    fn put(&self, index: usize, item: i64, env: &mut Env) {
        let mut list = env.get(self.list);
        env.refill(self.list);
        if let Value::Flat(items) = &mut list {
            Rc::make_mut(items)[index] = item;
        }
        env.set(self.list, list);
    }
}

impl Items<'_> {
    /// Such conditions mostly compare an item with the one before it, or with its index.
    fn any(&self, earlier: &[i64], numbers: &mut Numbers) -> i64 {
        let span = match *self {
            Self::Letters(letters) => return *numbers.random.pick(letters),
            Self::Numbers(span) => span,
        };
        let previous = earlier.last().map_or(span.least, |&it| it.into());
        let number = match numbers.below(4) {
            0 => span.nearest(previous + numbers.nudge()),
            1 => numbers.even_spread(span.up_to(earlier.len() as i128 + 1)),
            2 => numbers.any_magnitude(span),
            _ => numbers.even_spread(span),
        };
        number as i64
    }
}
