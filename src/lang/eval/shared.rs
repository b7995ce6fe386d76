//! A shared term keeps its value for as long as the variables that it reads keep theirs.

use super::{Code, Env, Flow, Value};
use crate::lang::Slot;
use crate::lang::tree::Expr;

pub struct SharedCode {
    slot: Slot,
    inputs: Vec<Slot>,
    term: Code,
}

impl SharedCode {
    pub fn new(slot: Slot, term: &Expr) -> Self {
        Self {
            slot,
            inputs: term.inputs(),
            term: Code::new(term),
        }
    }

    /// Leaves the term's value in its slot.
    #[inline]
    pub fn refresh(&self, env: &mut Env) -> Flow {
        let now = self.inputs.iter().map(|&input| env.int(input));
        match env.kept_for.get(self.slot.0) {
            Some(Some(then)) if now.eq(then.iter().copied()) => Ok(()),
            _ => self.work_out(env),
        }
    }

    fn work_out(&self, env: &mut Env) -> Flow {
        env.kept_for
            .resize(env.kept_for.len().max(self.slot.0 + 1), None);
        let mut inputs = env.kept_for[self.slot.0].take().unwrap_or_default();
        env.keep(self.slot, |env| self.term.run(env))?;
        inputs.clear();
        inputs.extend(self.inputs.iter().map(|&input| env.int(input)));
        env.kept_for[self.slot.0] = Some(inputs);
        Ok(())
    }
}

/// How many items of a sorted list equal `item`. Each is `width` numbers, or else a list.
pub fn count_in_order(list: &Value, item: &Value, width: Option<usize>) -> usize {
    let order = |index: usize| match width {
        Some(width) => list.numbers()[index * width..][..width].cmp(item.numbers()),
        None => list.rows()[index].cmp(item),
    };
    let first_where = |holds: fn(std::cmp::Ordering) -> bool| {
        let (mut low, mut high) = (0, list.length(width));
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if holds(order(middle)) {
                (low, middle)
            } else {
                (middle + 1, high)
            };
        }
        low
    };
    first_where(|order| order.is_gt()) - first_where(|order| order.is_ge())
}
