//! Finds the simplest pattern of a table's values, and that of its outcomes.
//!
//! `view` shows a game as a table, and `survey` fills it. Candidates come from the `fitters` and
//! from `synthesised`. One must give every entry, and then survive `probe` far beyond the table.

mod probe;
mod survey;
mod synthesised;
#[cfg(test)]
mod tests;
mod view;

use std::ops::RangeInclusive;

pub use survey::{Reach, Survey};
pub use view::{BoundRule, View, positions, suits_a_table};

use super::compose::{number, variable};
use super::fitters::grid::Grid;
use super::fitters::{Candidate, Sequence, cycle, period, tile};
use super::{Clock, Evidence, Family, Findings, Of, Pattern, notes, prove};
use crate::base::{Error, Result};
use crate::lang::Slot;
use crate::lang::eval::Evaluator;
use crate::lang::tree::{Binary, Expr, Formula, Kind};
use crate::sg::{Nimber, Period, ProvedPeriod};
use synthesised::Tabulated;

/// A pattern is reported only from a table this many times the game's largest number.
const LEAST_TIMES_THE_SCALE: u64 = 4;
/// The longest preperiod and period of values that the period of outcomes is worked out from.
const LONGEST_FOR_OUTCOMES: u64 = 1 << 25;
/// Outcomes that are all wins after more piles than this are called a finite losing set.
const SHORT_PREPERIOD: u64 = 16;
/// A smaller table of two coordinates, or of more, is no evidence.
const SHORTEST_SIDES: [u64; 2] = [16, 8];

impl Findings {
    pub fn of(view: &View, reach: Reach) -> Self {
        let mut findings = Self::before_induction(view, reach);
        let is_open = findings.searched.is_some() && view.fixed().next().is_none();
        if let Some(rule) = view.rule.as_ref().filter(|_| is_open && reach.proof > 0) {
            findings.prove_for_rule(rule, reach);
        }
        findings
    }

    /// What `find` reports of a table: with all the effort that the budget allows, as verdicts where
    /// the players differ, and with notes if there is no pattern.
    pub fn in_full(view: &View, from: u64) -> Self {
        let proof = prove::work(view.budget);
        let mut findings = Self::of(
            view,
            Reach {
                from,
                proof,
                ..Reach::DEFAULT
            },
        );
        if view
            .rule
            .as_ref()
            .is_some_and(|it| !it.rule.tree().is_impartial())
        {
            findings.patterns = findings
                .patterns
                .iter()
                .filter_map(Pattern::as_verdict)
                .collect();
        }
        if findings.patterns.is_empty() {
            findings.notes = notes::of_table(view, &findings, from);
        }
        findings
    }

    fn before_induction(view: &View, reach: Reach) -> Self {
        let mut clock = Clock::start(view.budget);
        let mut survey = Survey::take(view, reach, || proved_period(view).is_some());
        if let Some(proved) = proved_period(view) {
            let patterns = proved_patterns(view, proved);
            return Self {
                patterns,
                ..Self::default()
            };
        }
        let mut findings = Self {
            searched: Some(survey.side),
            failure: survey.failure.take(),
            ..Self::default()
        };
        if survey.side <= survey.first || Self::is_too_short(view, survey.side) {
            return findings;
        }
        for of in [Of::Values, Of::Outcomes]
            .into_iter()
            .skip_while(|&it| it != view.of())
        {
            survey.entries.iter_mut().for_each(|it| *it = of.entry(*it));
            let survey = &survey;
            let search = Search {
                view,
                survey,
                of,
                reach,
            };
            match search.best(findings.pattern(Of::Values), &mut clock) {
                Ok(pattern) => findings.patterns.extend(pattern),
                Err(_) => findings.is_cut_short = true,
            }
        }
        findings
    }

    /// Whether a table ends before the game's own numbers have shown their effect.
    pub fn is_too_short(view: &View, side: u64) -> bool {
        side < view.clues.scale().saturating_mul(LEAST_TIMES_THE_SCALE)
    }

    /// Drops the patterns that fail on `piles`, which may lie beyond the table that was searched.
    pub fn hold_against(&mut self, view: &View, piles: RangeInclusive<u64>) {
        let Some(searched) = self.searched else {
            return;
        };
        let beyond = searched.max(*piles.start())..=*piles.end();
        self.patterns.retain(|pattern| match view.axes().len() {
            _ if beyond.is_empty() => true,
            1 => holds(view, pattern, beyond.clone()),
            _ => holds(view, pattern, piles.clone()),
        });
    }
}

/// Whether `formula` gives the entry of every position with coordinates in `range`.
pub fn agrees(view: &View, formula: &mut Evaluator, of: Of, range: RangeInclusive<u64>) -> bool {
    let is_condition = formula.tree().body.is_condition();
    let predict = |position: &[u64]| Ok(view.evaluate(formula, position)? as u128);
    is_condition == (of == Of::Outcomes) && predicts(view, of, range, predict)
}

fn holds(view: &View, pattern: &Pattern, range: RangeInclusive<u64>) -> bool {
    let mut predictor = pattern.predictor(view);
    predicts(view, pattern.of, range, |it| predictor.entry(it))
}

fn predicts(
    view: &View,
    of: Of,
    range: RangeInclusive<u64>,
    mut predict: impl FnMut(&[u64]) -> Result<u128>,
) -> bool {
    let all = positions(view.axes().len(), range, |position| {
        let right = predict(position)? == of.entry(view.entry(position)?);
        right.then_some(()).ok_or_else(|| Error::new("it differs"))
    });
    all.is_ok()
}

/// The formula of `body`, if it is right throughout `range`.
fn confirmed(view: &View, of: Of, body: &Expr, range: RangeInclusive<u64>) -> Option<Formula> {
    let body = match (of, &body.kind) {
        // A bare 0 or 1 would be read as a value.
        (Of::Outcomes, Kind::Number(truth)) => {
            let relation = [Binary::Less, Binary::GreaterOrEqual][usize::from(*truth != 0)];
            variable(Slot(0)).with(relation, &number(0))
        }
        _ => body.clone(),
    };
    let formula = match body.loops() {
        true => synthesised::with_loops(&view.variables(), &view.clues).formula(body),
        false => view.variables().formula(body),
    };
    agrees(view, &mut Evaluator::new(&formula, view.budget), of, range).then_some(formula)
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
    let pattern = |(of, proved): (Of, ProvedPeriod)| {
        let (evidence, formula) = (
            Evidence::Proved(proved.theorem),
            period_formula(view, of, proved.period, 0),
        );
        Pattern {
            period: Some(proved.period),
            ..Pattern::new(Family::Period, of, evidence, formula)
        }
    };
    periods.into_iter().map(pattern).collect()
}

/// The entries up to the end of the first period, unless they are too many to write.
fn opening(view: &View, of: Of, period: Period, first: u64) -> Option<Vec<u32>> {
    let piles = Some(span(period)).filter(|&it| it <= period::MOST_WRITTEN)?;
    let entry = |pile: u64| u32::try_from(of.entry(view.entry(&[pile.max(first)]).ok()?)).ok();
    (0..piles).map(entry).collect()
}

/// A formula that agrees over two periods agrees as far as the period holds.
fn period_formula(view: &View, of: Of, period: Period, first: u64) -> Option<Formula> {
    let entries = opening(view, of, period, first)?;
    let body = period::formula(Sequence::new(&entries, of), period)?;
    confirmed(view, of, &body, first..=span(period) + period.length)
}

impl Pattern {
    /// Its formula, even where that is too long for people to read.
    pub fn spelt_out(&self, view: &View) -> Option<Formula> {
        self.formula.clone().or_else(|| {
            let (of, period) = (self.of, self.period?);
            let body = cycle::formula(
                &variable(Slot(0)),
                of,
                &opening(view, of, period, 0)?,
                period,
            );
            confirmed(view, of, &body, 0..=span(period) + period.length)
        })
    }
}

/// The search of one table for a pattern that no theorem gives.
struct Search<'a> {
    view: &'a View,
    survey: &'a Survey,
    of: Of,
    reach: Reach,
}

impl Search<'_> {
    /// `values` is the pattern of the values, when that of the outcomes is sought. Only the clock
    /// makes this fail.
    fn best(&self, values: Option<&Pattern>, clock: &mut Clock) -> Result<Option<Pattern>> {
        let found = match self.view.axes().len() {
            1 => self.of_sequence(clock)?,
            _ => self.of_grid(values, clock)?,
        };
        Ok(found.and_then(|it| self.accept(it)))
    }

    /// The one way in for a pattern that fits the whole table.
    fn accept(&self, pattern: Pattern) -> Option<Pattern> {
        let Self { view, survey, .. } = self;
        // The games that fix their number of piles list their moves in another form.
        let is_whole = view.fixed().next().is_none() && view.game.fixed_piles().is_none();
        let is_refuted = is_whole && probe::refutes(view, &pattern, survey.first, survey.side);
        (!is_refuted).then(|| self.trimmed(pattern))
    }

    /// Without the exceptions that it makes for piles before those asked about.
    fn trimmed(&self, mut pattern: Pattern) -> Pattern {
        let (from, to) = (self.reach.first(), self.survey.side - 1);
        while let Some(formula) = pattern
            .formula
            .as_ref()
            .filter(|_| from > self.survey.first)
            && let Kind::If(_, _, rest) | Kind::Binary(Binary::And | Binary::Or, _, rest) =
                &formula.body.kind
            && !pattern.evidence.is_proof()
            && !rest.recurs()
            && let Some(shorter) = confirmed(self.view, self.of, rest, from..=to)
        {
            pattern.formula = Some(shorter);
            pattern.evidence = Evidence::Checked { from, to };
        }
        pattern
    }

    fn observed(&self, family: Family, formula: Option<Formula>) -> Pattern {
        let (from, to) = (self.survey.first, self.survey.side - 1);
        Pattern::new(family, self.of, Evidence::Checked { from, to }, formula)
    }

    /// The simplest of the candidates that gives every entry.
    fn simplest(&self, mut candidates: Vec<Candidate>) -> Option<(Candidate, Formula)> {
        candidates.sort_by_cached_key(Candidate::rank);
        let table = self.survey.first..=self.survey.side - 1;
        candidates.into_iter().find_map(|candidate| {
            let formula = confirmed(self.view, self.of, &candidate.formula, table.clone())?;
            Some((candidate, formula))
        })
    }

    /// The simpler of what the fitters and the synthesiser give. It makes one pass if they succeed.
    fn with_synthesis(
        &self,
        fitted: Vec<Candidate>,
        synthesise: impl FnOnce(Tabulated) -> Result<Vec<Candidate>>,
        passes_after_a_fit: usize,
    ) -> Result<Option<Pattern>> {
        let fitted = self.simplest(fitted);
        let passes = fitted.as_ref().map_or(usize::MAX, |_| passes_after_a_fit);
        let mut general = self.simplest(synthesise(Tabulated {
            variables: self.view.variables(),
            clues: &self.view.clues,
            of: self.of,
            passes: passes.min(self.reach.passes),
        })?);
        // Several conditions that say the same as a sparse set are still of that family.
        if let (Some((fitted, _)), Some((general, _))) = (&fitted, &mut general)
            && fitted.family == Family::LosingSet
            && matches!(
                general.formula.kind,
                Kind::Binary(Binary::And | Binary::Or, ..)
            )
        {
            general.family = fitted.family;
        }
        let best = fitted
            .into_iter()
            .chain(general)
            .min_by_key(|it| it.0.rank());
        Ok(best.map(|(candidate, formula)| self.observed(candidate.family, Some(formula))))
    }

    fn of_sequence(&self, clock: &mut Clock) -> Result<Option<Pattern>> {
        let &Self {
            view, survey, of, ..
        } = self;
        let sequence = Sequence::new(&survey.entries, of);
        let Some(mut period) = period::fit(sequence, view.clues.scale()) else {
            let general = |it: Tabulated| it.of_sequence(sequence, survey.first as usize, clock);
            return self.with_synthesis(sequence.candidates(), general, 1);
        };
        period.preperiod = period.preperiod.max(survey.first);
        let ends_in_wins =
            of == Of::Outcomes && period.length == 1 && survey.entries.ends_with(&[1]);
        let family = match ends_in_wins && period.preperiod > SHORT_PREPERIOD {
            true => Family::FiniteLosingSet,
            false => Family::Period,
        };
        Ok(Some(Pattern {
            period: Some(period),
            ..self.observed(family, period_formula(view, of, period, survey.first))
        }))
    }

    fn of_grid(&self, values: Option<&Pattern>, clock: &mut Clock) -> Result<Option<Pattern>> {
        let &Self {
            view, survey, of, ..
        } = self;
        let (side, is_plane) = (survey.side - survey.first, view.axes().len() == 2);
        if side < SHORTEST_SIDES[usize::from(!is_plane)] {
            return Ok(None);
        }
        let grid = is_plane.then_some(Grid {
            entries: &survey.entries,
            first: survey.first as usize,
            side: side as usize,
            of,
        });
        let mut fitted = grid.map_or(Vec::new(), Grid::candidates);
        fitted.extend(values.and_then(|values| {
            let value = &values.formula.as_ref()?.body;
            Some(Candidate::new(
                values.family,
                value.with_number(Binary::NotEqual, 0),
            ))
        }));
        let general = |it: Tabulated| it.of_grid(survey, clock);
        let tile = grid.and_then(tile::fit);
        let tiled = |found: Pattern| {
            let is_vague = found.family == Family::Formula
                || (found.family, of) == (Family::Independent, Of::Outcomes);
            let family = if is_vague && tile.is_some() {
                Family::Tile
            } else {
                found.family
            };
            Pattern {
                tile,
                family,
                ..found
            }
        };
        Ok(self.with_synthesis(fitted, general, 2)?.map(tiled))
    }
}
