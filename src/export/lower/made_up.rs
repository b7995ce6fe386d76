//! Stand-ins for the parameters that the input gives, as large as the limits allow.

use super::piles::Demand;
use super::{Lowering, Span, Type, Value};
use crate::base::Random;
use crate::lang::eval;
use crate::lang::tree::Signature;
use crate::problem::outer_slots;

/// What stands for a parameter that has no limit, and the longest list that is made up.
const UNSTATED: i128 = 10;
const LONGEST_LIST: i128 = 1000;

pub fn within(span: Span, random: &mut Random) -> i64 {
    (span.low + i128::from(random.bits()) % (span.high - span.low + 1)) as i64
}

impl Lowering<'_> {
    pub(super) fn largest_arguments(
        &self,
        signature: &Signature,
        demand: &Demand,
    ) -> Vec<eval::Value> {
        let mut random = Random::new(1);
        let argument = |slot| {
            let like = demand.parameter(slot);
            let span = Span::new(
                like.span.low,
                self.work
                    .stated(like.span.high)
                    .map_or(like.span.low.max(UNSTATED), |_| like.span.high),
            );
            match (self.constants.get(&slot), &like.ty) {
                (Some(constant), _) => constant.clone(),
                (None, Type::I64) => eval::Value::Int(span.high as i64),
                (None, ty) => self.made_up(
                    ty,
                    &Value {
                        span,
                        ..like.clone()
                    },
                    0,
                    &mut random,
                ),
            }
        };
        outer_slots(signature).map(argument).collect()
    }

    /// A tuple or a list of type `ty`, which stands `depth` lists deep in something `like`.
    fn made_up(&self, ty: &Type, like: &Value, depth: usize, random: &mut Random) -> eval::Value {
        let stated = like
            .lengths
            .get(depth)
            .filter(|&&length| self.work.stated(length).is_some());
        let length = stated.map_or(UNSTATED, |&length| {
            length.min(if depth < 2 { LONGEST_LIST } else { 2 })
        }) as usize;
        let count = match ty {
            Type::List(item) => match **item {
                Type::List(_) => {
                    return Vec::from_iter(
                        (0..length).map(|_| self.made_up(item, like, depth + 1, random)),
                    )
                    .into();
                }
                Type::Tuple(_, width) => length * width,
                _ => length,
            },
            Type::Tuple(_, width) => *width,
            _ => 1,
        };
        Vec::from_iter((0..count).map(|_| within(like.span, random))).into()
    }
}
