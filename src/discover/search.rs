//! The simplest pattern of a game's values, and that of its outcomes.

use std::ops::RangeInclusive;

use super::{Evidence, Pattern, Reach, Survey, View, positions, probe};
use crate::base::Error;
use crate::discover::pattern::grid::Grid;
use crate::discover::pattern::{Candidate, Family, Of, Sequence, period, tile};
use crate::lang::eval::Evaluator;
use crate::sg::{Nimber, Period, ProvedPeriod};

/// A pattern is reported only from a table this many times the game's largest number.
const LEAST_TIMES_THE_SCALE: u64 = 4;
/// The longest preperiod and period of values that the period of outcomes is worked out from.
const LONGEST_FOR_OUTCOMES: u64 = 1 << 25;
/// Outcomes that are all wins after more piles than this are called a finite losing set.
const SHORT_PREPERIOD: u64 = 16;

pub struct Findings {
    /// At most one of values, and then at most one of outcomes.
    pub patterns: Vec<Pattern>,
    /// The side of the table that was searched. `None` where a proof made that needless.
    pub searched: Option<u64>,
    /// What kept the table from going further.
    pub failure: Option<Error>,
}

impl Findings {
    pub fn by_default(view: &View) -> Self {
        Self::of(view, Reach::DEFAULT)
    }

    pub fn of(view: &View, reach: Reach) -> Self {
        let mut survey = Survey::take(view, reach, || proved_period(view).is_some());
        if let Some(proved) = proved_period(view) {
            return Self {
                patterns: proved_patterns(view, proved),
                searched: None,
                failure: None,
            };
        }
        let mut patterns = Vec::new();
        if survey.side > survey.first && !Self::is_too_short(view, survey.side) {
            if view.of() == Of::Values {
                patterns.extend(observed(view, &survey, Of::Values));
            }
            survey
                .entries
                .iter_mut()
                .for_each(|it| *it = Of::Outcomes.entry(*it));
            patterns.extend(observed(view, &survey, Of::Outcomes));
        }
        // The one-pile games that fix their number of piles are those whose moves depend on the last.
        if view.is_one_pile() && view.game.fixed_piles().is_none() {
            patterns.retain(|pattern| !probe::refutes(view, pattern, survey.side));
        }
        Self {
            patterns,
            searched: Some(survey.side),
            failure: survey.failure,
        }
    }

    /// Whether a table ends before the game's own numbers have shown their effect.
    pub fn is_too_short(view: &View, side: u64) -> bool {
        side < view.scale.saturating_mul(LEAST_TIMES_THE_SCALE)
    }

    pub fn pattern(&self, of: Of) -> Option<&Pattern> {
        self.patterns.iter().find(|it| it.of == of)
    }

    /// Drops the patterns that fail on `piles`, which may lie beyond the table that was searched.
    pub fn hold_against(&mut self, view: &View, piles: RangeInclusive<u64>) {
        let Some(searched) = self.searched else {
            return;
        };
        let beyond = searched.max(*piles.start())..=*piles.end();
        self.patterns
            .retain(|pattern| match (view.axes().len(), &pattern.formula) {
                (1, _) => pattern.predictor(view).is_ok_and(|mut predictor| {
                    let actual = |pile| view.entry(&[pile]).ok().map(|it| pattern.of.entry(it));
                    beyond
                        .clone()
                        .all(|pile| predictor.entry(&[pile]).ok() == actual(pile))
                }),
                (_, formula) => {
                    beyond.is_empty() || confirms(view, formula, pattern.of, piles.clone())
                }
            });
    }
}

/// Whether `formula` gives the entry of every position with coordinates in `range`.
pub fn agrees(view: &View, formula: &mut Evaluator, of: Of, range: RangeInclusive<u64>) -> bool {
    let is_condition = formula.tree().body.is_condition();
    let all = positions(view.axes().len(), range, |position| {
        let predicted = u128::try_from(view.evaluate(formula, position)?);
        let right = predicted == Ok(of.entry(view.entry(position)?));
        right.then_some(()).ok_or_else(|| Error::new("it differs"))
    });
    all.is_ok() && is_condition == (of == Of::Outcomes)
}

fn confirms(view: &View, formula: &Option<String>, of: Of, range: RangeInclusive<u64>) -> bool {
    let parsed = formula.as_ref().and_then(|text| view.formula(text).ok());
    parsed.is_some_and(|mut formula| agrees(view, &mut formula, of, range))
}

/// That of the view's own entries.
fn proved_period(view: &View) -> Option<ProvedPeriod> {
    match &view.heap {
        _ if !view.is_one_pile() => None,
        Some(heap) => heap.period(),
        None => view.game.outcome_period(),
    }
}

fn span(period: Period) -> u64 {
    period.preperiod.saturating_add(period.length)
}

fn proved_patterns(view: &View, proved: ProvedPeriod) -> Vec<Pattern> {
    let mut periods = vec![(view.of(), proved)];
    if view.of() == Of::Values && span(proved.period) <= LONGEST_FOR_OUTCOMES {
        let outcomes = proved.of_outcomes(view.budget, |pile| view.entry(&[pile]).map(Nimber));
        periods.extend(outcomes.map(|it| (Of::Outcomes, it)));
    }
    let pattern = |(of, proved): (Of, ProvedPeriod)| Pattern {
        family: Family::Period,
        of,
        evidence: Evidence::Proved(proved.theorem),
        period: Some(proved.period),
        tile: None,
        formula: period_formula(view, of, proved.period, 0),
    };
    periods.into_iter().map(pattern).collect()
}

/// A formula that agrees over two periods agrees as far as the period holds.
fn period_formula(view: &View, of: Of, period: Period, first: u64) -> Option<String> {
    let piles = Some(span(period)).filter(|&it| it <= period::MOST_WRITTEN)?;
    let entry = |pile: u64| u32::try_from(of.entry(view.entry(&[pile.max(first)]).ok()?)).ok();
    let entries: Vec<u32> = (0..piles).map(entry).collect::<Option<_>>()?;
    let sequence = Sequence {
        entries: &entries,
        of,
        variable: view.axes()[0],
    };
    let formula = period::formula(sequence, period);
    confirms(view, &formula, of, first..=piles + period.length).then_some(formula?)
}

fn observed(view: &View, survey: &Survey, of: Of) -> Option<Pattern> {
    let (entries, last) = (&survey.entries[..], survey.side - 1);
    let pattern = |family, formula| Pattern {
        family,
        of,
        evidence: Evidence::CheckedTo(last),
        period: None,
        tile: None,
        formula,
    };
    let first_confirmed = |candidates: Vec<Candidate>| {
        let mut patterns = candidates
            .into_iter()
            .map(|it| pattern(it.family, Some(it.formula)));
        patterns.find(|it| confirms(view, &it.formula, of, survey.first..=last))
    };
    match view.axes()[..] {
        [variable] => {
            let sequence = Sequence {
                entries,
                of,
                variable,
            };
            let Some(mut period) = period::fit(sequence, view.scale) else {
                return first_confirmed(sequence.candidates());
            };
            period.preperiod = period.preperiod.max(survey.first);
            let ends_in_wins = of == Of::Outcomes && period.length == 1 && entries.ends_with(&[1]);
            let family = match ends_in_wins && period.preperiod > SHORT_PREPERIOD {
                true => Family::FiniteLosingSet,
                false => Family::Period,
            };
            Some(Pattern {
                period: Some(period),
                ..pattern(family, period_formula(view, of, period, survey.first))
            })
        }
        [x, y] => {
            let (side, variables) = (survey.side as usize, [x, y]);
            let grid = Grid {
                entries,
                side,
                of,
                variables,
            };
            first_confirmed(grid.candidates()).map(|it| Pattern {
                tile: tile::fit(grid),
                ..it
            })
        }
        _ => None,
    }
}
