//! What a region of options amounts to: a range of takes, or ways of breaking a pile.

use std::collections::BTreeSet;

use super::region::{Region, UNKNOWNS};
use crate::lang::simplify::Linear;

/// The largest take of a move that does more than take.
pub const LARGEST_BREAKING_TAKE: i128 = 10_000;

/// The sizes of an option's non-empty parts, in order, each replaced by its rank. So `[1, 2]` is
/// every pair of unequal parts.
pub type Pattern = Vec<i128>;

/// Every take from `least` to `most` that the pile allows, or some of them whatever the pile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Takes {
    pub least: u64,
    /// `u64::MAX` where there is no end.
    pub most: u64,
    pub is_thinned: bool,
}

#[derive(Default)]
pub struct Moves {
    pub takes: Vec<Takes>,
    /// A take, and a pattern that it may leave.
    pub breaks: BTreeSet<(u64, Pattern)>,
}

impl Moves {
    /// `None` if the region is of neither kind.
    pub fn add(&mut self, region: &Region, parts: &[Linear]) -> Option<()> {
        let is_something = |part: &&Linear| part.as_constant() != Some(0);
        let parts: Vec<Linear> = parts.iter().filter(is_something).cloned().collect();
        let take = (parts.iter()).try_fold(Linear::unknown(0), |take, part| take.plus(-1, part))?;
        match (&parts[..], region.unknowns.len()) {
            ([part], 2) => self.add_range(region, part.clone(), take),
            _ if region.is_thinned => None,
            ([], 1) => self.add_emptying(&region.bounds),
            (parts, unknowns) if parts.len() == unknowns => self.add_break(
                take.as_constant()?,
                &change_axes(parts, &region.bounds)?,
                unknowns,
            ),
            _ => None,
        }
    }

    fn add_range(&mut self, region: &Region, part: Linear, take: Linear) -> Option<()> {
        // A test of the loop's variable is one of the take only if the take ignores the pile.
        if region.is_thinned && take.weight(0) != 0 {
            return None;
        }
        let bounds = change_axes(&[take, part], &region.bounds)?;
        let (of_take, others): (Vec<Linear>, _) =
            bounds.into_iter().partition(|it| it.weight(1) == 0);
        let (least, most) = interval(&of_take, 0);
        if least > most {
            return Some(());
        }
        if least < 1 || !others.iter().all(|bound| is_implied(bound, [least, 0, 0])) {
            return None;
        }
        self.takes.push(Takes {
            least: u64::try_from(least).ok()?,
            most: u64::try_from(most).unwrap_or(u64::MAX),
            is_thinned: region.is_thinned,
        });
        Some(())
    }

    /// An option with no parts, from the piles that `bounds` allow.
    fn add_emptying(&mut self, bounds: &[Linear]) -> Option<()> {
        let (least, most) = interval(bounds, 0);
        if most > LARGEST_BREAKING_TAKE {
            return None;
        }
        self.breaks
            .extend((least.max(0)..=most).map(|take| (take as u64, Vec::new())));
        Some(())
    }

    /// `bounds` are on the sizes of the parts.
    fn add_break(&mut self, take: i128, bounds: &[Linear], parts: usize) -> Option<()> {
        let take = u64::try_from(take).ok()?;
        if parts == 1 && take > 0 && bounds.iter().all(|bound| is_implied(bound, [0; UNKNOWNS])) {
            let (least, most, is_thinned) = (take, take, false);
            self.takes.push(Takes {
                least,
                most,
                is_thinned,
            });
            return Some(());
        }
        let patterns = patterns_within(bounds, parts)?;
        self.breaks
            .extend(patterns.into_iter().map(|pattern| (take, pattern)));
        Some(())
    }
}

/// Rewrites `bounds` so that unknown i is `axes[i]`. There are as many unknowns as axes, and this
/// succeeds only if whole values of the one match whole values of the other, one to one.
fn change_axes(axes: &[Linear], bounds: &[Linear]) -> Option<Vec<Linear>> {
    let mut forms = [axes, bounds].concat();
    let mut places = Vec::new();
    for index in 0..axes.len() {
        let axis = forms[index].clone();
        let is_pivot = |place: &usize| !places.contains(place) && axis.weight(*place).abs() == 1;
        let place = (0..axes.len()).rev().find(is_pivot)?;
        for form in &mut forms {
            let share = form.weight(place) * axis.weight(place);
            *form = std::mem::take(form).plus(-share, &axis)?;
            form.set_weight(place, share);
        }
        places.push(place);
    }
    let in_order = |form: &Linear| {
        let mut ordered = Linear::number(form.constant);
        for (axis, &place) in places.iter().enumerate() {
            ordered.set_weight(axis, form.weight(place));
        }
        ordered
    };
    Some(forms[axes.len()..].iter().map(in_order).collect())
}

/// The values of one unknown that `bounds`, which read no other, allow.
fn interval(bounds: &[Linear], unknown: usize) -> (i128, i128) {
    let (mut least, mut most) = (i128::MIN, i128::MAX);
    for bound in bounds {
        match bound.weight(unknown) {
            0 if bound.constant >= 0 => {}
            0 => return (1, 0),
            weight @ 1.. => least = least.max(-bound.constant.div_euclid(weight)),
            weight => most = most.min(bound.constant.div_euclid(-weight)),
        }
    }
    (least, most)
}

fn value_at(form: &Linear, point: [i128; UNKNOWNS]) -> i128 {
    let terms = form
        .terms()
        .iter()
        .map(|&(unknown, weight)| weight.saturating_mul(point[unknown]));
    terms.fold(form.constant, i128::saturating_add)
}

/// Whether `bound` holds wherever each unknown is at least its `minimum`.
fn is_implied(bound: &Linear, minimum: [i128; UNKNOWNS]) -> bool {
    bound.terms().iter().all(|term| term.1 > 0) && value_at(bound, minimum) >= 0
}

/// The patterns of the options within `bounds`, if each pattern is wholly in or wholly out.
///
/// A bound that compares two parts, or one part with 0, sees only the pattern, so one option of
/// each pattern settles it. Any other must make no difference.
fn patterns_within(bounds: &[Linear], parts: usize) -> Option<BTreeSet<Pattern>> {
    let is_lower_bound =
        |bound: &Linear, part| bound.terms() == [(part, 1)] && bound.constant == -1;
    let minimum =
        std::array::from_fn(|part| bounds.iter().any(|it| is_lower_bound(it, part)).into());
    let (mut loosened, mut tightened) = (Vec::new(), Vec::new());
    for bound in bounds {
        let mut weights: [i128; UNKNOWNS] = std::array::from_fn(|part| bound.weight(part));
        weights.sort_unstable();
        match (weights, bound.constant) {
            ([0, 0, 1] | [-1, 0, 1], -1) | ([-1, 0, 0 | 1], 0) => loosened.push(bound.clone()),
            ([-1, 0, 1], 1..) => tightened.push(bound.clone().offset(-bound.constant)?),
            _ if is_implied(bound, minimum) => {}
            _ => return None,
        }
    }
    tightened.extend_from_slice(&loosened);
    let patterns = patterns(&loosened, parts);
    (patterns == self::patterns(&tightened, parts)).then_some(patterns)
}

/// The patterns that `parts` sizes, of which some may be 0, can have within `bounds`.
pub fn patterns(bounds: &[Linear], parts: usize) -> BTreeSet<Pattern> {
    let ranks = parts as i128 + 1;
    let sizes = |code: i128| std::array::from_fn(|part| code / ranks.pow(part as u32) % ranks);
    let allowed = |sizes: &[i128; UNKNOWNS]| bounds.iter().all(|it| value_at(it, *sizes) >= 0);
    let pattern = |mut sizes: [i128; UNKNOWNS]| {
        sizes.sort_unstable();
        let distinct: BTreeSet<i128> = sizes.into_iter().filter(|&size| size > 0).collect();
        let rank = |size: i128| distinct.range(..=size).count() as i128;
        sizes
            .into_iter()
            .filter(|&size| size > 0)
            .map(rank)
            .collect()
    };
    (0..ranks.pow(parts as u32))
        .map(sizes)
        .filter(allowed)
        .map(pattern)
        .collect()
}
