//! Why the calls of a recurrence come to an end: an order of loops, and a bound on their depth.

use super::super::{Binary, Expr};
use super::survey::Call;

/// One loop of a table.
#[derive(Clone, Copy)]
pub struct Axis {
    pub coordinate: usize,
    /// Whether it counts up, because calls go down.
    pub rises: bool,
    /// Whether no call goes back further than the pass before.
    pub is_adjacent: bool,
}

impl Axis {
    /// Loops that all count up, the last coordinate fastest.
    pub fn row_order(coordinates: usize) -> Vec<Self> {
        let axis = |coordinate| Self {
            coordinate,
            rises: true,
            is_adjacent: false,
        };
        (0..coordinates).map(axis).collect()
    }
}

/// How much less `new` is than `own`, or if not `falls`, how much more.
fn progress(own: &Expr, new: &Expr, falls: bool) -> Expr {
    let (larger, smaller) = if falls { (own, new) } else { (new, own) };
    larger.clone().minus(smaller.clone())
}

fn at_least(call: &mut Call, least: i128, amount: &Expr) -> bool {
    call.facts.proves(&Expr::Number(least), amount)
}

/// Each loop is one on which no call goes forward, of those that stay put on all outer loops.
pub fn loops(own: &[Expr], calls: &mut [Call]) -> Option<Vec<Axis>> {
    // Each with its progress on the loops so far, which is never negative.
    let mut open = Vec::from_iter(calls.iter_mut().map(|call| (call, Expr::Number(0))));
    let (mut axes, mut left) = (Vec::new(), Vec::from_iter(0..own.len()));
    while !left.is_empty() {
        let step = |call: &Call, axis: usize, rises| progress(&own[axis], &call.sizes[axis], rises);
        let mut ways = left.iter().flat_map(|&axis| [(axis, true), (axis, false)]);
        let (coordinate, rises) = ways.find(|&(axis, rises)| {
            open.iter_mut()
                .all(|(call, _)| at_least(call, 0, &step(call, axis, rises)))
        })?;
        let is_adjacent = open.iter_mut().all(|(call, _)| {
            let step = step(call, coordinate, rises);
            call.facts.proves(&step, &Expr::Number(1))
        });
        open.retain_mut(|(call, so_far)| {
            *so_far = so_far
                .clone()
                .with(Binary::Add, step(call, coordinate, rises));
            !at_least(call, 1, so_far)
        });
        left.retain(|&axis| axis != coordinate);
        axes.push(Axis {
            coordinate,
            rises,
            is_adjacent,
        });
    }
    open.is_empty().then_some(axes)
}

/// The least range of some quantity that every call changes the same way.
pub fn depth(at: &Call, highs: &[i128], heaviest: i128, calls: &mut [Call]) -> Option<i128> {
    let own = &at.sizes;
    let lightens = calls.iter_mut().all(|call| {
        let steps = at
            .weights
            .iter()
            .zip(&call.weights)
            .map(|(own, new)| progress(own, new, true));
        let amount = steps.fold(Expr::Number(0), |all, step| all.with(Binary::Add, step));
        at_least(call, 1, &amount)
    });
    let axes = 0..own.len();
    let signed = Vec::from_iter(axes.clone().flat_map(|axis| [(axis, true), (axis, false)]));
    let mut sums = Vec::new();
    for &one in &signed {
        sums.push(vec![one]);
        sums.extend(
            signed
                .iter()
                .filter(|it| it.0 > one.0)
                .map(|&other| vec![one, other]),
        );
    }
    let mut depths = Vec::from_iter(lightens.then_some(heaviest));
    let mut consider = |depth: i128, amount: &dyn Fn(&[Expr]) -> Expr| {
        let is_better = depths.last().is_none_or(|&best| depth < best);
        if is_better
            && calls
                .iter_mut()
                .all(|call| at_least(call, 1, &amount(&call.sizes)))
        {
            depths.push(depth);
        }
    };
    for sum in sums {
        consider(sum.iter().map(|it| highs[it.0]).sum(), &|new| {
            let steps = sum
                .iter()
                .map(|&(axis, falls)| progress(&own[axis], &new[axis], falls));
            steps.fold(Expr::Number(0), |all, step| all.with(Binary::Add, step))
        });
    }
    for (axis, falls) in signed {
        let bits = (i128::BITS - highs[axis].leading_zeros()).into();
        let ones = |number: &Expr| Expr::call("popcount", [number.clone()]);
        consider(bits, &|new| {
            progress(&ones(&own[axis]), &ones(&new[axis]), falls)
        });
        // Below half of one more, and so less.
        consider(bits + 1, &|new| {
            let (larger, smaller) = match falls {
                true => (&own[axis], &new[axis]),
                false => (&new[axis], &own[axis]),
            };
            let twice = smaller.clone().times(2);
            let sides = [
                progress(larger, &twice, true).shifted(1),
                progress(larger, smaller, true),
            ];
            Expr::call("min", sides)
        });
    }
    depths.pop()
}
