//! Chooses between a table and a search by what each would cost at the limits, and says that cost.

use super::super::recurrence::{Axis, Method, Patience, Recurrence, Search, Survey};
use super::super::work::MOST_ITEMS;
use super::super::{Lowering, Span};
use crate::base::text::grouped;
use crate::base::{Budget, Random, Result};
use crate::export::Language;
use crate::rules::{Estimator, Reach};

/// The steps of one move where nothing is measured, in a search within a grid. In a table it is 1.
const SEARCH_STEPS: f64 = 8.0;
/// What a search adds to a look-up: by recursion or on a stack within a grid, and by hashing.
const RECURSION_STEPS: f64 = 2.0;
const STACK_STEPS: f64 = 6.0;
const HASHING_STEPS: f64 = 40.0;
/// A hashed position takes the room of so many items.
const HASHED_ITEMS: f64 = 6.0;
/// A table of fewer steps is taken without a look at a search, which must be this much quicker.
const CHEAP_TABLE: f64 = 3e7;
const SEARCH_ADVANTAGE: f64 = 8.0;
/// A search of fewer steps can afford to be several times slower, for the sake of plain code.
const LIGHT_SEARCH: f64 = 5e7;
/// The work of the first attempt at measuring a search, and of the last.
const BRIEF_WORK: u64 = 10_000_000;
const THOROUGH_WORK: u64 = 1_000_000_000;
/// The largest table, in steps, that is filled here to learn whether that is possible.
const MOST_STEPS_REHEARSED: f64 = 1e9;
const END_STARTS: usize = 4;
const SAMPLED_STARTS: usize = 8;
const SAMPLED_CHAINS: usize = 64;

/// A search from all the positions that one memory is asked about.
#[derive(Clone, Copy, Default)]
struct Measure {
    positions: f64,
    steps: f64,
}

fn sides(survey: &Survey) -> Vec<u64> {
    survey.highs.iter().map(|&high| high as u64 + 1).collect()
}

fn within(span: Span, random: &mut Random) -> i64 {
    random.between(span.low as u64, span.high as u64) as i64
}

fn how_often(asked: &Recurrence) -> &'static str {
    match asked.is_kept_throughout() {
        true => "once",
        false => "again for each case, since it depends on the case",
    }
}

impl Lowering<'_> {
    pub(super) fn has_limit(&self, asked: &Recurrence) -> bool {
        asked.magnitudes().all(|it| self.work.stated(it).is_some())
    }

    fn within_work(&self, work: u64) -> Budget {
        Budget {
            memory: self.brief_budget().memory,
            ..self
                .budget
                .counted(work.min(self.budget.time.as_nanos() as u64))
        }
    }

    /// A table where one is possible and quick, and otherwise a search of what can be reached.
    /// `estimators` are for different values of the parameters, and the worst counts.
    pub(super) fn method(
        &mut self,
        estimators: &[Estimator],
        asked: &Recurrence,
        survey: &Survey,
        patience: Patience,
    ) -> Result<Method> {
        if let Some(table) = self.affordable_table(estimators, asked, survey)? {
            return Ok(table);
        }
        let steps = self.afford_search(estimators, asked, survey)?;
        let is_light = steps.map(|steps| steps <= LIGHT_SEARCH);
        let patience = match patience {
            Patience::Endless if is_light != Some(true) => Patience::Some,
            _ => patience,
        };
        // Python has nothing quicker than its own map.
        let suits_a_map =
            is_light.unwrap_or(survey.has_lists()) || self.target.language == Language::Python;
        Ok(match survey.recurs() {
            false => Method::Direct,
            true => Method::Search(Search {
                stack: (!self.may_recur(survey)).then_some(patience),
                allows_a_map: self.target.is_short && suits_a_map,
            }),
        })
    }

    fn may_recur(&self, survey: &Survey) -> bool {
        let deepest = self.target.deepest_recursion();
        // `--short` takes it that no line of play meets a position twice.
        let are_few = self.target.is_short && survey.cells().is_some_and(|it| it <= deepest as f64);
        !survey.recurs() || are_few || survey.depth.is_some_and(|depth| depth <= deepest)
    }

    fn affordable_table(
        &mut self,
        estimators: &[Estimator],
        asked: &Recurrence,
        survey: &Survey,
    ) -> Result<Option<Method>> {
        let proved = survey.order.clone().filter(|_| !survey.may_fail);
        let axes = proved
            .clone()
            .unwrap_or_else(|| Axis::row_order(survey.highs.len()));
        if !self.has_limit(asked) && !estimators.is_empty() {
            let grows = proved.filter(|it| it.len() == 1 && it[0].rises && !self.may_recur(survey));
            if grows.is_some() {
                self.lacks_limit = true;
                self.note(format!(
                    "Cost: a table up to the largest pile, built {}.",
                    how_often(asked)
                ));
            }
            return Ok(grows.map(Method::Table));
        }
        let fits = survey
            .table_size(asked, &axes)
            .is_some_and(|size| size <= MOST_ITEMS);
        let Some(cells) = survey.cells().filter(|_| fits && survey.recurs()) else {
            return Ok(None);
        };
        let costs = estimators.iter().map(|it| {
            it.table(&sides(survey), self.within_work(BRIEF_WORK * 10))
                .steps
        });
        let steps = costs
            .reduce(f64::max)
            .unwrap_or(cells * survey.passes.max(survey.calls + 1.0));
        let is_beaten = |search: Measure| search.steps * SEARCH_ADVANTAGE < steps;
        if !self.work.allows_steps(steps * asked.builds)
            || steps > CHEAP_TABLE
                // A list that was drawn at random may be far from the worst.
                && (asked.is_constant || !estimators.iter().any(Estimator::has_lists))
                && self
                    .measured_search(estimators, asked, survey, BRIEF_WORK)
                    .is_some_and(is_beaten)
        {
            return Ok(None);
        }
        // Where nothing varies, filling the table here shows what the survey could not.
        let is_rehearsed = || {
            let budget = self.within_work(10 * MOST_STEPS_REHEARSED as u64);
            asked.is_constant
                && steps <= MOST_STEPS_REHEARSED
                && estimators
                    .first()
                    .is_some_and(|it| it.fills_in_row_order(&sides(survey), budget))
        };
        let method = match proved {
            Some(axes) => Method::Table(axes),
            None if is_rehearsed() => Method::TableWithinBounds(axes),
            None => return Ok(None),
        };
        let (cells, often) = (grouped(cells as u128), how_often(asked));
        self.note(format!(
            "Cost: a table of {cells} positions at most, built {often}."
        ));
        self.afford(self.game_at(), "this table", steps * asked.builds)?;
        Ok(Some(method))
    }

    /// Gives its steps, where those are known.
    pub(super) fn afford_search(
        &mut self,
        estimators: &[Estimator],
        asked: &Recurrence,
        survey: &Survey,
    ) -> Result<Option<f64>> {
        let (at, often) = (self.game_at(), how_often(asked));
        let whole_box = self.search_of_box(estimators, asked, survey);
        if whole_box.is_none() && (estimators.is_empty() || !self.has_limit(asked)) {
            return self.afford_by_trial(at, asked);
        }
        let measured = |work| self.measured_search(estimators, asked, survey, work);
        // A list that was drawn at random may be far from the worst.
        let brief = (asked.is_constant || whole_box.is_none()).then(|| measured(BRIEF_WORK));
        let Some(search) = (brief.flatten().into_iter().chain(whole_box))
            .min_by(|a, b| a.steps.total_cmp(&b.steps))
            .or_else(|| measured(THOROUGH_WORK))
        else {
            let asked = asked.magnitudes().max().unwrap_or(0);
            let positions = match survey.highs.iter().all(|&high| high <= asked) {
                true => format!("positions up to {}", grouped(asked as u128)),
                false => "the positions that play can reach".into(),
            };
            return self.pass_on_search(match estimators[0].is_of_a_formula() {
                true => format!("this formula calls itself too often at {positions}"),
                false => format!("no period is proved, and {positions} are too many to search"),
            });
        };
        let positions = grouped(search.positions as u128);
        self.note(format!(
            "Cost: a search of up to about {positions} positions, made {often}."
        ));
        if !survey.fits_a_grid(asked) {
            self.afford_items(at, "this search", search.positions * HASHED_ITEMS)?;
        }
        let steps = search.steps * asked.builds;
        self.afford(at, "this search", steps).map(|()| Some(steps))
    }

    /// Refuses a search that could not even be measured, unless it is forced.
    pub(super) fn pass_on_search(&mut self, why: String) -> Result<Option<f64>> {
        let hint = "an \"answer\" or \"value\" line may do without the search";
        let passed = self.pass_limits(self.game_at(), why);
        passed.map_err(|error| error.with_hint(hint))?;
        Ok(Some(f64::INFINITY))
    }

    /// Whether a search is quick enough even if it reaches all the positions within its bounds.
    pub(super) fn box_is_searchable(&self, asked: &Recurrence, survey: &Survey) -> bool {
        self.search_of_box(&[], asked, survey).is_some()
    }

    fn search_of_box(
        &self,
        estimators: &[Estimator],
        asked: &Recurrence,
        survey: &Survey,
    ) -> Option<Measure> {
        let positions = survey.cells().filter(|_| survey.fits_a_grid(asked))?;
        let steps = estimators.iter().map(|estimator| {
            let cost = estimator.table(&sides(survey), self.within_work(BRIEF_WORK * 10));
            self.steps_of(Reach { positions, cost }, asked, survey)
        });
        let steps = steps
            .reduce(f64::max)
            .unwrap_or(positions * (survey.passes + (survey.calls + 1.0) * SEARCH_STEPS));
        self.work
            .allows_steps(steps * asked.builds)
            .then_some(Measure { positions, steps })
    }

    fn steps_of(&self, reach: Reach, asked: &Recurrence, survey: &Survey) -> f64 {
        // A position on the stack is tried about twice.
        let (tries, in_a_grid) = match self.may_recur(survey) {
            true => (1.0, RECURSION_STEPS),
            false => (2.0, STACK_STEPS / 2.0),
        };
        let look_up = if survey.fits_a_grid(asked) {
            in_a_grid
        } else {
            HASHING_STEPS
        };
        tries * (reach.cost.steps + look_up * (reach.cost.look_ups + reach.positions))
    }

    /// Follows a search from the largest and the smallest position, and a few others. `None` if that is past `work`.
    fn measured_search(
        &self,
        estimators: &[Estimator],
        asked: &Recurrence,
        survey: &Survey,
        work: u64,
    ) -> Option<Measure> {
        let (spans, mut random) = (asked.spans(), Random::new(1));
        // With several coordinates, the largest position need not be the hardest.
        let least_tried = if spans.len() > 1 { SAMPLED_STARTS } else { 0 };
        let others = (asked.asked() / asked.builds - 1.0).max(least_tried as f64);
        // Moves may go down or up, and one start may happen to be easy, so both ends are tried twice.
        let ends: [fn(&Span) -> i128; END_STARTS] = [
            |span| span.high,
            |span| (span.high - 1).max(span.low),
            |span| span.low,
            |span| (span.low + 1).min(span.high),
        ];
        let at_end = |end: fn(&Span) -> i128| spans.iter().map(|it| end(it) as i64).collect();
        let mut starts: Vec<Vec<i64>> = ends.map(at_end).into();
        let count = END_STARTS + (others as usize).min(SAMPLED_STARTS).saturating_sub(2);
        while starts.len() < count {
            starts.push(
                spans
                    .iter()
                    .map(|&span| within(span, &mut random))
                    .collect(),
            );
        }
        let mut worst = Measure::default();
        for estimator in estimators {
            let reached = estimator.search(&starts, self.within_work(work))?;
            // Later starts find many of their positions known, so they alone stand for the rest.
            let total = |amount: &dyn Fn(Reach) -> f64| {
                let (early, last) = (
                    amount(reached[END_STARTS - 1]),
                    amount(reached[reached.len() - 1]),
                );
                early + (last - early) / (reached.len() - END_STARTS).max(1) as f64 * others
            };
            let positions = total(&|it| it.positions);
            let share = survey
                .cells()
                .map_or(1.0, |cells| (cells / positions).min(1.0));
            worst.positions = worst.positions.max(positions * share);
            worst.steps = worst
                .steps
                .max(total(&|it| self.steps_of(it, asked, survey)) * share);
        }
        (!estimators.is_empty()).then_some(worst)
    }

    /// Whether each position can be followed to its end with no memory of the others.
    pub(super) fn affords_loop(
        &mut self,
        estimators: &[Estimator],
        asked: &Recurrence,
        survey: &Survey,
    ) -> Result<bool> {
        let is_one_row = survey.highs.len() == 1 && survey.fits_a_grid(asked);
        if is_one_row && asked.asked() > asked.builds || estimators.is_empty() {
            return Ok(false);
        }
        let (spans, mut random, mut steps) = (asked.spans(), Random::new(1), Vec::new());
        for estimator in estimators.iter().cycle().take(SAMPLED_CHAINS) {
            // The longest chain may start with one number large and another middling.
            let number = |span: &Span| {
                let halvings = random.between(0, span.high.max(1).ilog2().into());
                let high = span.high >> (halvings * random.between(0, 1));
                within(Span::new(span.low, high.max(span.low)), &mut random)
            };
            let start = [Vec::from_iter(spans.iter().map(number))];
            let Some(reached) = estimator.search(&start, self.within_work(BRIEF_WORK * 10)) else {
                return Ok(false);
            };
            steps.push(reached[0].cost.steps * asked.asked());
        }
        let most = steps.into_iter().fold(0.0, f64::max);
        let is_quick = self.work.allows_steps(most);
        if is_quick {
            self.afford(self.game_at(), "this formula", most)?;
        }
        Ok(is_quick)
    }
}
