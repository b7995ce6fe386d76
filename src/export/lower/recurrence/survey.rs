//! What holds for every position that can be reached. Bounds are guessed generously, and then
//! those that some call may break are dropped, until the rest keep each other true.

use super::super::number::shifted;
use super::super::{Binary, Expr, Lowering, Span, Stmt, Type, Value};
use super::places::times;
use super::{Axis, Definition, Gives, Job, Recurrence, Way, order};
use crate::base::Result;
use crate::export::facts::Facts;

/// With more coordinates than this, no relation between two of them is looked for.
const MOST_RELATED: usize = 4;
/// A coordinate that stays this small is a flag, whose relations to others are accidents.
const LARGEST_FLAG: i128 = 2;

#[derive(Clone, Default)]
pub struct Survey {
    pub(super) invariants: Vec<Invariant>,
    /// The tightest bound on each coordinate, or on its length if it is a list.
    pub(super) corner: Vec<Option<Expr>>,
    /// The most that each of those bounds may be.
    pub highs: Vec<i128>,
    /// Of the numbers in each list.
    items: Vec<Option<Span>>,
    /// Loops in which every position comes after all those that it needs.
    pub order: Option<Vec<Axis>>,
    /// The longest chain of calls, where it is certain to end.
    pub depth: Option<i128>,
    /// Whether a position within the bounds might fail, though none that is reached need do so.
    pub may_fail: bool,
    /// The most calls that one position makes.
    pub calls: f64,
    pub(super) takes_a_mex: bool,
}

/// It speaks of the coordinates by their places.
#[derive(Clone, PartialEq)]
pub enum Invariant {
    Most(usize, Expr),
    Least(usize, Expr),
    /// The first is at most the second plus the number.
    Behind(usize, usize, i128),
    /// The first, plus a multiple of the second, is at most this.
    Together(usize, i128, usize, Expr),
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
struct Draft {
    own: Call,
    calls: Calls,
    code: Vec<Stmt>,
    may_fail: bool,
}

impl Invariant {
    /// The smaller side and the larger.
    pub fn sides(&self, sizes: &[Expr]) -> [Expr; 2] {
        let size = |axis: &usize| sizes[*axis].clone();
        match self {
            Self::Most(axis, bound) => [size(axis), bound.clone()],
            Self::Least(axis, bound) => [bound.clone(), size(axis)],
            Self::Behind(a, b, gap) => [size(a), shifted(size(b), *gap)],
            Self::Together(a, weight, b, bound) => {
                let weighted = times(Expr::Number(*weight), size(b));
                [size(a).with(Binary::Add, weighted), bound.clone()]
            }
        }
    }

    fn holds(&self, sizes: &[Expr], facts: &mut Facts) -> bool {
        let [smaller, larger] = self.sides(sizes);
        facts.proves(&smaller, &larger)
    }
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
    let size = |it: &Value| match it.ty.is_list() {
        true => Expr::Length(Box::new(it.code.clone())),
        false => it.code.clone(),
    };
    position.iter().map(size).collect()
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
                survey.may_fail = draft.may_fail;
                Stmt::rewrite(&mut draft.code, &mut |expr| {
                    survey.takes_a_mex |= matches!(expr, Expr::Call(name, _) if name == "mex");
                });
                break;
            }
        }
        Ok(survey)
    }

    /// Whatever might bound the positions, and does bound those that are asked for.
    fn guesses(
        &self,
        asked: &Recurrence,
        definition: &Definition<'a, '_>,
        unbounded: &Survey,
        starts: &mut Calls,
    ) -> Result<Vec<Invariant>> {
        let axes = 0..unbounded.highs.len();
        let mut near_start = unbounded.clone();
        near_start.highs = axes.clone().map(|axis| highest(starts, axis)).collect();
        let mut anywhere = self.draft(asked, definition, unbounded)?;
        let mut nearby = self.draft(asked, definition, &near_start)?;
        let mut bounds = Vec::new();
        for calls in [&mut *starts, &mut anywhere.calls, &mut nearby.calls] {
            let highs = axes.clone().map(|axis| highest(calls, axis));
            let with_full_masks = highs.flat_map(|high| [high, Span::up_to(high).bits().high]);
            bounds.extend(with_full_masks.map(Expr::Number));
        }
        bounds.push(Expr::Number(near_start.highs.iter().sum()));
        let is_given = |expr: &Expr| {
            !expr.any(&|part| matches!(part, Expr::Var(var) if !asked.passed.contains(var)))
        };
        let first = Vec::from_iter(starts[0].sizes.iter().filter(|it| is_given(it)).cloned());
        let varying = first.iter().filter(|it| it.constant().is_none()).cloned();
        bounds.extend(varying.reduce(|sum, next| sum.with(Binary::Add, next)));
        bounds.extend(first.iter().cloned());
        let mut met = Vec::new();
        Stmt::rewrite(&mut anywhere.code, &mut |expr| {
            if let Expr::Binary(op, a, b) = expr
                && op.is_comparison()
            {
                met.extend([*a.clone(), *b.clone()]);
            }
        });
        let parameters = definition.signature.parameters.iter();
        let parameters = parameters.filter_map(|it| asked.given.get(&it.outer?));
        let parameters = parameters.filter(|it| it.ty == Type::I64 || it.ty.is_list());
        met.extend(sizes(&Vec::from_iter(parameters.cloned())));
        let is_simple = |it: &Expr| is_given(it) && !it.has_calls() && !it.any(&is_risky);
        for bound in met.into_iter().filter(is_simple) {
            bounds.extend([0, -1, 1].map(|gap| shifted(bound.clone(), gap)));
        }
        let mut facts = asked.facts.clone();
        bounds.retain(|it| {
            it.constant()
                .is_none_or(|it| (0..Span::I64.high - 1).contains(&it))
        });
        bounds.sort_by_cached_key(|it| (facts.span(it).high, it.constant().is_some()));

        let mut all = Vec::new();
        let is_number = |axis: &usize| unbounded.items[*axis].is_none();
        for axis in axes.clone() {
            all.extend(bounds.iter().map(|it| Invariant::Most(axis, it.clone())));
            let start = Some(&starts[0].sizes[axis]).filter(|it| is_given(it) && is_number(&axis));
            let lows = start.cloned().into_iter().chain([Expr::Number(1)]);
            all.extend(lows.map(|low| Invariant::Least(axis, low)));
        }
        let related = Vec::from_iter(axes.filter(is_number).filter(|&axis| {
            highest(&mut anywhere.calls, axis).max(near_start.highs[axis]) > LARGEST_FLAG
        }));
        for &a in related.iter().filter(|_| related.len() <= MOST_RELATED) {
            for &b in related.iter().filter(|&&b| b != a) {
                all.extend([-1, 0, 1].map(|gap| Invariant::Behind(a, b, gap)));
                let sums = bounds.iter().filter(|_| a < b);
                all.extend(sums.map(|it| Invariant::Together(a, 1, b, it.clone())));
                // Each of the few calls that lower `b` may raise `a` by a bounded amount.
                let [high_a, high_b] = [a, b].map(|axis| near_start.highs[axis]);
                let gain = highest(&mut nearby.calls, a) - high_a;
                let most = high_a + gain * high_b;
                if gain > 1 && most < Span::I64.high / 2 {
                    let most = Expr::Number(most);
                    all.extend([
                        Invariant::Most(a, most.clone()),
                        Invariant::Together(a, gain, b, most),
                    ]);
                }
            }
        }
        let mut guesses = Vec::new();
        for guess in all {
            let holds = |start: &mut Call| guess.holds(&start.sizes, &mut start.facts);
            if !guesses.contains(&guess) && starts.iter_mut().all(holds) {
                guesses.push(guess);
            }
        }
        Ok(guesses)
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

    fn draft(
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
                });
            }
            Ok(())
        })?;
        Ok(draft.expect("the body has been written"))
    }

    fn call_at(&mut self, position: &[Value], passes: i128) -> Call {
        for list in position.iter().filter(|it| it.ty.is_list()) {
            let (size, length) = (Expr::Length(Box::new(list.code.clone())), self.length(list));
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

impl Survey {
    /// Takes those of `alive` that do not follow from earlier ones.
    fn adopt(&mut self, alive: &[Invariant], mut facts: Facts) {
        let axes = 0..self.highs.len();
        let stand_in = |axis| Expr::call("coordinate", [Expr::Number(axis as i128)]);
        let sizes = Vec::from_iter(axes.clone().map(stand_in));
        for size in &sizes {
            facts.order(&Expr::Number(0), size);
        }
        (self.invariants, self.corner) = (Vec::new(), vec![None; axes.len()]);
        for invariant in alive {
            if invariant.holds(&sizes, &mut facts) {
                continue;
            }
            let [smaller, larger] = invariant.sides(&sizes);
            facts.order(&smaller, &larger);
            self.invariants.push(invariant.clone());
            if let Invariant::Most(axis, bound) = invariant {
                let corner = &mut self.corner[*axis];
                if corner
                    .as_ref()
                    .is_none_or(|wider| facts.proves(bound, wider))
                {
                    *corner = Some(bound.clone());
                }
            }
        }
        for (high, corner) in self.highs.iter_mut().zip(&self.corner) {
            let most = corner.as_ref().map(|bound| facts.span(bound).high);
            *high = most.map_or(Span::I64.high, |most| most.clamp(0, Span::I64.high));
        }
    }
}

/// It may be safe only where it stands.
fn is_risky(expr: &Expr) -> bool {
    use Binary::{Add, Subtract};
    match expr {
        Expr::Binary(op, ..) => !matches!(op, Add | Subtract),
        _ => !matches!(expr, Expr::Number(_) | Expr::Var(_) | Expr::Length(_)),
    }
}

fn highest(calls: &mut Calls, axis: usize) -> i128 {
    let high = |call: &mut Call| call.facts.span(&call.sizes[axis]).high;
    let most = calls.iter_mut().map(high).max();
    most.unwrap_or(0).clamp(0, Span::I64.high)
}

fn hull(calls: &Calls, axis: usize) -> Span {
    let spans = calls.iter().map(|call| call.spans[axis]);
    spans.reduce(Span::union).unwrap_or(Span::point(0))
}
