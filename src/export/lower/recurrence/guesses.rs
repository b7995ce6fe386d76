//! The bounds that a survey tries, and the few of those that hold that are worth keeping.

use super::super::{Binary, Expr, Lowering, Span, Stmt, Type};
use super::places::times;
use super::survey::{Call, Calls, sizes};
use super::{Definition, Recurrence, Survey};
use crate::base::Result;
use crate::export::facts::Facts;

/// With more coordinates than this, no relation between two of them is looked for.
const MOST_RELATED: usize = 4;
/// A coordinate that stays this small is a flag, whose relations to others are accidents.
const LARGEST_FLAG: i128 = 2;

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

impl Invariant {
    /// The smaller side and the larger.
    pub fn sides(&self, sizes: &[Expr]) -> [Expr; 2] {
        let size = |axis: &usize| sizes[*axis].clone();
        match self {
            Self::Most(axis, bound) => [size(axis), bound.clone()],
            Self::Least(axis, bound) => [bound.clone(), size(axis)],
            Self::Behind(a, b, gap) => [size(a), size(b).shifted(*gap)],
            Self::Together(a, weight, b, bound) => {
                let weighted = times(Expr::Number(*weight), size(b));
                [size(a).with(Binary::Add, weighted), bound.clone()]
            }
        }
    }

    pub fn holds(&self, sizes: &[Expr], facts: &mut Facts) -> bool {
        let [smaller, larger] = self.sides(sizes);
        facts.proves(&smaller, &larger)
    }
}

impl<'a> Lowering<'a> {
    /// Whatever might bound the positions, and does bound those that are asked for.
    pub(super) fn guesses(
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
            bounds.extend([0, -1, 1].map(|gap| bound.clone().shifted(gap)));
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
}

impl Survey {
    /// Takes those of `alive` that do not follow from earlier ones.
    pub(super) fn adopt(&mut self, alive: &[Invariant], mut facts: Facts) {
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
