//! Why a case is not valid. Most faults are never shown, so they are put into words late.

use super::plan::Plan;
use super::span::Span;
use crate::base::Error;
use crate::lang::Slot;
use crate::problem::Shape;

pub enum Fault {
    /// A variable, what it is, and what it may be.
    Outside(Slot, i128, Span),
    /// Its limits leave it no value.
    NoRoom(Slot),
    Total(Slot, i128),
    /// The index of the one that fails.
    Assumption(usize),
    LooksLikeTheEnd,
    TooLarge,
    /// The parts of a case are not those that the problem reads.
    Misshapen,
    Error(Error),
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Fault {
    /// Roughly how far the case had got. The furthest fault is the one that no case has passed.
    pub fn depth(&self) -> usize {
        match self {
            Self::TooLarge | Self::Misshapen | Self::LooksLikeTheEnd => 0,
            Self::Outside(..) | Self::NoRoom(_) | Self::Total(..) => 1,
            Self::Assumption(index) => 2 + index,
            Self::Error(_) => usize::MAX,
        }
    }

    pub fn error(self, plan: &Plan) -> Error {
        let name = |slot| plan.problem.scope.name(slot);
        Error::new(match self {
            Self::Outside(slot, number, span) => {
                let field = plan
                    .fields()
                    .into_iter()
                    .find(|it| it.variable.slot == slot);
                let subject = match field.map(|it| it.shape) {
                    Some(Shape::Word) => "the length of ",
                    Some(Shape::Words(_)) => "the length of a word of ",
                    Some(Shape::Number) | None => "",
                    Some(_) => "a number of ",
                };
                let limit = match number < span.least {
                    true => format!("at least {}", span.least),
                    false => format!("at most {}", span.most),
                };
                format!("{subject}{} is {number}, but must be {limit}", name(slot))
            }
            Self::NoRoom(slot) => format!("the limits leave no value for {}", name(slot)),
            Self::Total(slot, sum) => format!(
                "the sum of {} reaches {sum}, but must be at most {}",
                name(slot),
                plan.limits.of(slot).total.unwrap_or_default()
            ),
            Self::Assumption(index) => format!("{} does not hold", plan.assumption(index)),
            Self::LooksLikeTheEnd => "the case starts as the terminator does".into(),
            Self::TooLarge => "the case would hold more than 10,000,000 numbers".into(),
            Self::Misshapen => "the case lacks what the problem reads".into(),
            Self::Error(error) => return error,
        })
    }
}
