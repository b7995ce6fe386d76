//! What holds for every position that can be reached. Bounds are guessed generously, and then
//! those that some call may break are dropped, until the rest keep each other true.

use super::super::{Binary, Expr, Lowering, Span, Stmt, Value};
use super::guesses::Invariant;
use super::{Axis, Definition, Gives, Job, Recurrence, Way, order};
use crate::base::Result;
use crate::export::facts::Facts;

#[derive(Clone, Default)]
pub struct Survey {
    pub(super) invariants: Vec<Invariant>,
    /// The tightest bound on each coordinate, or on its length if it is a list.
    pub(super) corner: Vec<Option<Expr>>,
    /// The most that each of those bounds may be.
    pub highs: Vec<i128>,
    /// Of the numbers in each list.
    pub(super) items: Vec<Option<Span>>,
    /// Loops in which every position comes after all those that it needs.
    pub order: Option<Vec<Axis>>,
    /// The longest chain of calls, where it is certain to end.
    pub depth: Option<i128>,
    /// Whether a position within the bounds might fail, though none that is reached need do so.
    pub may_fail: bool,
    /// The most calls that one position makes.
    pub calls: f64,
    /// The passes of all the loops for one position.
    pub passes: f64,
    pub(super) takes_a_mex: bool,
}

/// One call of `recall`, and what is known there.
#[derive(Clone)]
pub struct Call {
    pub facts: Facts,
    pub sizes: Vec<Expr>,
    /// Each number, and the length of each list plus the sum of its items.
    pub weights: Vec<Expr>,
    spans: Vec<Span>,
    passes: i128,
}

pub type Calls = Vec<Call>;

/// A definition's body, written only to be looked at.
pub(super) struct Draft {
    own: Call,
    pub calls: Calls,
    pub code: Vec<Stmt>,
    may_fail: bool,
    passes: f64,
}

impl Survey {
    pub fn recurs(&self) -> bool {
        self.calls > 0.0
    }

    /// How many positions lie within the bounds, if they are all numbers and all bounded.
    pub fn cells(&self) -> Option<f64> {
        let is_box = self.corner.iter().all(Option::is_some) && !self.has_lists();
        is_box.then(|| self.highs.iter().map(|&high| high as f64 + 1.0).product())
    }

    /// The most that the weights of a position's coordinates add up to.
    fn heaviest(&self) -> i128 {
        let each = self.highs.iter().zip(&self.items);
        let weights = each.map(|(high, items)| high * items.map_or(1, |it| it.high + 1));
        weights.fold(0, i128::saturating_add)
    }

    pub fn has_lists(&self) -> bool {
        self.items.iter().any(Option::is_some)
    }
}

/// Each number of a position, and the length of each list.
pub fn sizes(position: &[Value]) -> Vec<Expr> {
    position.iter().map(Value::size).collect()
}

impl<'a> Lowering<'a> {
    /// `recurrence` has been asked at least once.
    pub fn survey(&self, asked: &Recurrence, definition: &Definition<'a, '_>) -> Result<Survey> {
        let mut starts = Vec::from_iter(asked.asks.iter().map(|ask| {
            let mut lowering = self.clone();
            lowering.facts = ask.facts.clone();
            lowering.call_at(&ask.position, 1)
        }));
        let is_list = |axis: usize| asked.asks[0].position[axis].ty.is_list();
        let axes = 0..definition.coordinates.len();
        let items = axes
            .clone()
            .map(|axis| is_list(axis).then(|| hull(&starts, axis)));
        let mut survey = Survey {
            items: items.collect(),
            highs: vec![Span::I64.high; axes.len()],
            ..Survey::default()
        };
        let mut alive = self.guesses(asked, definition, &survey, &mut starts)?;
        for round in 0.. {
            survey.adopt(&alive, asked.facts.clone());
            let mut draft = self.draft(asked, definition, &survey)?;
            let before = (alive.len(), survey.items.clone());
            alive.retain(|it| {
                draft
                    .calls
                    .iter_mut()
                    .all(|call| it.holds(&call.sizes, &mut call.facts))
            });
            for (axis, items) in survey.items.iter_mut().enumerate() {
                let met = draft.calls.iter().map(|call| call.spans[axis]);
                let wider = items.map(|items| met.fold(items, Span::union));
                if wider != *items {
                    *items = if round < 2 {
                        wider
                    } else {
                        Some(Span::NATURAL)
                    };
                }
            }
            if before == (alive.len(), survey.items.clone()) {
                let (own, calls) = (&draft.own, &mut draft.calls);
                survey.order = order::loops(&own.sizes, calls).filter(|_| !survey.has_lists());
                survey.depth = order::depth(own, &survey.highs, survey.heaviest(), calls);
                survey.calls = calls.iter().map(|call| call.passes as f64).sum();
                (survey.may_fail, survey.passes) = (draft.may_fail, draft.passes);
                Stmt::rewrite(&mut draft.code, &mut |expr| {
                    survey.takes_a_mex |= matches!(expr, Expr::Call(name, _) if name == "mex");
                });
                break;
            }
        }
        Ok(survey)
    }

    /// Runs the definition's body once, for what that tells its author.
    pub fn rehearse(
        &self,
        asked: &Recurrence,
        definition: &Definition<'a, '_>,
        survey: &Survey,
    ) -> Result<()> {
        self.draft(asked, definition, survey).map(drop)
    }

    pub(super) fn draft(
        &self,
        recurrence: &Recurrence,
        definition: &Definition<'a, '_>,
        survey: &Survey,
    ) -> Result<Draft> {
        let (mut lowering, mut draft) = (self.clone(), None);
        let job = Job {
            recurrence,
            definition,
            survey,
        };
        lowering.function_of_position(recurrence, definition, "", |this, _, position| {
            let value = this.evaluated(job, &position, Way::Survey(Vec::new()))?;
            let own = definition
                .coordinates
                .iter()
                .map(|it| this.frame.values[it].clone());
            let position = Vec::from_iter(own);
            this.emit(Stmt::Return(value));
            if let Some(Way::Survey(calls)) = this.frame.recall.take().map(|it| it.way) {
                draft = Some(Draft {
                    own: this.call_at(&position, 1),
                    calls,
                    code: this.code.clone(),
                    may_fail: this.hazards > self.hazards,
                    passes: this.work.of_positions - self.work.of_positions,
                });
            }
            Ok(())
        })?;
        Ok(draft.expect("the body has been written"))
    }

    fn call_at(&mut self, position: &[Value], passes: i128) -> Call {
        for list in position.iter().filter(|it| it.ty.is_list()) {
            let (size, length) = (list.code.clone().length(), self.length(list));
            self.facts.equate(&size, &length);
        }
        let weight = |(value, size): (&Value, Expr)| match value.ty.is_list() {
            true => size.with(Binary::Add, self.sum_of_items(value)),
            false => size,
        };
        Call {
            facts: self.facts.clone(),
            sizes: sizes(position),
            weights: position.iter().zip(sizes(position)).map(weight).collect(),
            spans: position
                .iter()
                .map(|it| it.span.within(Span::NATURAL))
                .collect(),
            passes,
        }
    }

    pub(super) fn surveyed_call(
        &mut self,
        calls: &mut Calls,
        to: Vec<Value>,
        gives: Gives,
    ) -> Expr {
        let call = self.call_at(&to, self.work.most_passes(0));
        calls.push(call);
        Expr::Var(self.variable("next", gives.ty()))
    }

    /// Makes `position` the definition's own, and learns all that the survey says of it.
    pub fn stand_within(&mut self, definition: &Definition, survey: &Survey, position: &[Value]) {
        let sizes = sizes(position);
        for (size, &high) in sizes.iter().zip(&survey.highs) {
            self.facts.bound(size, Span::up_to(high));
        }
        for [smaller, larger] in survey.invariants.iter().map(|it| it.sides(&sizes)) {
            self.facts.order(&smaller, &larger);
        }
        for (axis, (&slot, value)) in definition.coordinates.iter().zip(position).enumerate() {
            let value = match survey.items[axis] {
                Some(span) => Value {
                    span,
                    lengths: vec![survey.highs[axis]],
                    ..value.clone()
                },
                None => self.number(value.code.clone()),
            };
            self.frame.values.insert(slot, value);
        }
    }
}

fn hull(calls: &Calls, axis: usize) -> Span {
    let spans = calls.iter().map(|call| call.spans[axis]);
    spans.reduce(Span::union).unwrap_or(Span::point(0))
}
