//! Holds a `value`, `wins` or `answer` formula against the game beside it. This is a check and no
//! proof.
//!
//! A formula is refused only for a valid case on which it is wrong. The cases come in four ways:
//! the smallest in order; sweeps of the position, for many settings of the parameters; the
//! neighbours of each constant and limit; and random cases of growing size. Effort is counted, so
//! the verdict is the same on every machine.

mod cell;
mod comparison;
mod reach;
mod sweep;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::generate::{Case, Generator, InputFormat, Scale};
use super::{Problem, States};
use crate::base::{Budget, Result};
use crate::lang::Layout;
use cell::Cells;
pub use cell::shell;
use comparison::{Claim, Compared, Comparison};
pub use reach::Checked;
use reach::Reach;
use sweep::Effort;

/// Work, in the units of a `Meter`. A budget longer than the usual one multiplies each.
const WORK_FOR_THE_SMALLEST: u64 = 10_000_000;
const WORK_FOR_A_LONG_SWEEP: u64 = 70_000_000;
const WORK_FOR_LEAPS: u64 = 4_000_000;
const WORK_FOR_AN_EDGE: u64 = 5_000_000;
const WORK_FOR_ALL_EDGES: u64 = 20_000_000;
const WORK_FOR_A_SETTING: u64 = 100_000;
const WORK_FOR_CONSTANTS: u64 = 600_000_000;
const WORK_FOR_A_CLIMB: u64 = 8_000_000;

/// A sweep of fewer cases has said little about piles that are worked out from them.
const FEWEST_SWEPT: u64 = 100;
const SMALLEST_CASES: usize = 2000;
/// How many small settings of the parameters are swept, and how many random ones.
const SETTINGS: usize = 128;

/// `None` unless the problem has both a game and a formula for it. A difference is an error.
pub fn check_formula(problem: &Problem, budget: Budget) -> Result<Option<Checked>> {
    let Some(play) = &problem.play else {
        return Ok(None);
    };
    let mut checked = None;
    if let Some(formulas) = play.game.formulas()
        && let (Some(_), Some(stated)) = (&formulas.rule, &formulas.formula)
    {
        let mut unanswered = problem.clone();
        unanswered
            .play
            .iter_mut()
            .for_each(|play| play.answer = None);
        checked = Some(check(&unanswered, Claim::OfPositions(stated), budget)?);
    }
    if let Some(answer) = &play.answer {
        checked = Some(check(problem, Claim::Answer(answer), budget)?);
    }
    Ok(checked)
}

fn check(problem: &Problem, claim: Claim, budget: Budget) -> Result<Checked> {
    let format = InputFormat::new(problem);
    let mut check = Check {
        rule_only: &problem.without_formula(),
        cells: Cells::new(&format),
        reach: Reach::default(),
        problem,
        format,
        claim,
        budget,
    };
    let mut base = check.smallest()?;
    if base.is_none() {
        base = check.any_case()?;
    }
    if let Some(base) = base {
        let base = check.cells.with_room(base);
        check.sweeps(&base)?;
        check.ladders()?;
        check.bare_piles(&base);
    }
    check.reach.finish(&check.cells, claim)
}

struct Check<'p> {
    problem: &'p Problem,
    rule_only: &'p Problem,
    claim: Claim<'p>,
    format: InputFormat<'p>,
    cells: Cells<'p>,
    budget: Budget,
    reach: Reach,
}

impl<'p> Check<'p> {
    fn budget(&self, work: u64) -> Budget {
        let times = self.budget.time.as_secs() / Budget::default().time.as_secs();
        self.budget.counted(work.saturating_mul(times.max(1)))
    }

    /// One in which a game, and all the games together, may take about `work`.
    fn comparison(&self, work: u64) -> Comparison<'p> {
        Comparison::new(self.problem, self.rule_only, self.claim, self.budget(work))
    }

    /// Gives the first that has the most numbers to sweep.
    fn smallest(&mut self) -> Result<Option<Case>> {
        let (mut comparison, mut base) = (self.comparison(WORK_FOR_THE_SMALLEST), None);
        comparison.is_near = true;
        for case in self.format.smallest().take(SMALLEST_CASES) {
            let compared = self.compare(&mut comparison, &case)?;
            let cells = |case| self.cells.swept(case).len();
            if compared != Compared::Nothing
                && base.as_ref().is_none_or(|it| cells(it) < cells(&case))
            {
                base = Some(case);
            }
            if compared == Compared::TooHard || comparison.is_spent() {
                break;
            }
        }
        Ok(base.or_else(|| self.format.smallest().next()))
    }

    fn any_case(&mut self) -> Result<Option<Case>> {
        let drawn = Generator::new(self.problem, 0).unplayed(Scale::SMALL);
        Ok(drawn
            .map_err(|error| self.reach.obstacle = Some(error))
            .ok())
    }

    fn compare(&mut self, comparison: &mut Comparison, case: &Case) -> Result<Compared> {
        let compared = comparison.case(case, &mut self.reach)?;
        if compared == Compared::Agrees {
            self.reach.note_case(&self.cells, case);
        }
        Ok(compared)
    }

    fn sweeps(&mut self, base: &Case) -> Result<()> {
        let mut comparison = self.comparison(WORK_FOR_A_LONG_SWEEP);
        self.sweep(&mut comparison, base, Effort::Runs)?;
        self.sweep(&mut self.comparison(WORK_FOR_LEAPS), base, Effort::Leaps)?;
        let mut seen = BTreeSet::from([self.cells.setting(base)]);
        let (usual, edges) = (self.usual_settings(base), self.cells.edges(base));
        let mut comparison = self.comparison(WORK_FOR_A_SETTING);
        for setting in &usual {
            if seen.insert(self.cells.setting(setting)) {
                self.sweep(&mut comparison, setting, Effort::Short)?;
            }
        }
        let each = (WORK_FOR_ALL_EDGES / edges.len().max(1) as u64).min(WORK_FOR_AN_EDGE);
        let mut comparison = self.comparison(each);
        for setting in &edges {
            seen.insert(self.cells.setting(setting));
            self.sweep(&mut comparison, setting, Effort::Short)?;
        }
        self.reach.settings = seen.len();
        // A constant may matter for one parity of a parameter only.
        let few: Vec<&Case> = [base]
            .into_iter()
            .chain(usual.iter().skip(1).take(2))
            .collect();
        let mut comparison = self.comparison(WORK_FOR_CONSTANTS / few.len() as u64);
        few.into_iter()
            .try_for_each(|it| self.sweep(&mut comparison, it, Effort::Constants))
    }

    /// A pile that is worked out from a whole list, as a bit mask is, has no field to sweep it by. So
    /// the piles themselves are compared. A difference there refuses nothing: it may be in no case.
    fn bare_piles(&mut self, base: &Case) {
        let is_swept = (self.reach.swept.as_ref())
            .is_some_and(|it| it.are_positions || it.cases >= FEWEST_SWEPT);
        let has_piles = self
            .problem
            .game()
            .is_ok_and(|it| it.layout() == Layout::numbers(1));
        let mut comparison = self.comparison(WORK_FOR_A_LONG_SWEEP);
        if matches!(self.claim, Claim::OfPositions(_))
            && has_piles
            && self.cells.has_lists()
            && !is_swept
            && comparison.load(base)
        {
            (self.reach.bare_piles, self.reach.doubt) = comparison.bare_piles(sweep::LONG_RUN);
        }
    }

    /// Cases with small parameters, and then with random ones.
    fn usual_settings(&self, base: &Case) -> Vec<Case> {
        let mut settings = self.cells.small_settings(base, SETTINGS);
        let mut generator = Generator::new(self.problem, 1);
        let numbers = [4, 12, 40, 200, 3000, 100_000, u64::MAX];
        let scales = numbers
            .into_iter()
            .cycle()
            .zip([2, 4, 8].into_iter().cycle());
        let drawn = scales
            .map_while(|(number, length)| generator.unplayed(Scale::new(number, length)).ok());
        settings.extend(drawn.take(if self.cells.has_parameters() {
            SETTINGS
        } else {
            0
        }));
        settings
    }

    /// Random cases, with larger numbers, longer lists, or both, for as long as they can be played.
    fn ladders(&mut self) -> Result<()> {
        const LENGTHS: [u64; 12] = [2, 3, 4, 5, 6, 8, 10, 13, 18, 30, 100, 1000];
        let gives_values =
            matches!(self.claim, Claim::OfPositions(it) if it.states == States::Value);
        let numbers = (1..64)
            .filter(|digits| digits < &12 || digits % 3 == 0)
            .map(|it| 1 << it);
        let lengths = LENGTHS.into_iter().filter(|&it| it <= 30 || !gives_values);
        let ladders: [Vec<Scale>; 3] = [
            numbers.map(|number| Scale::new(number, 3)).collect(),
            lengths
                .clone()
                .map(|length| Scale::new(2, length))
                .collect(),
            lengths
                .map(|length| Scale::new(2 * length, length))
                .collect(),
        ];
        let ladders = &ladders[..if self.cells.has_lists() { 3 } else { 1 }];
        // Sweeps have covered values well, but a verdict on a list may fail in few cases.
        let has_rare_faults = self.cells.has_lists() && !gives_values;
        let rounds: &[u32] = if has_rare_faults {
            &[3, 24, 120]
        } else {
            &[12]
        };
        // A verdict that is rare by the formula, or by the rule, is where they are likely to differ.
        for (seed, judge) in [self.problem, self.rule_only].into_iter().enumerate() {
            let mut generator =
                Generator::within(judge, seed as u64, self.budget(WORK_FOR_A_CLIMB));
            for scales in ladders {
                self.climb(scales, rounds, |scale| match gives_values {
                    true => generator.unplayed(scale).ok(),
                    false => generator.solved(scale).ok().map(|solved| solved.0),
                })?;
            }
        }
        Ok(())
    }

    /// Goes up quickly to the largest scale that can be played, and then again with more cases at each
    /// scale that was finished.
    fn climb(
        &mut self,
        mut scales: &[Scale],
        rounds: &[u32],
        mut draw: impl FnMut(Scale) -> Option<Case>,
    ) -> Result<()> {
        let mut comparison = self.comparison(WORK_FOR_A_CLIMB);
        for &cases in rounds {
            comparison.allow(1);
            'round: for (index, &scale) in scales.iter().enumerate() {
                for _ in 0..cases {
                    let compared = draw(scale).map(|case| self.compare(&mut comparison, &case));
                    let is_too_hard =
                        matches!(compared.transpose()?, None | Some(Compared::TooHard));
                    if is_too_hard || comparison.is_spent() {
                        scales = &scales[..index];
                        break 'round;
                    }
                }
            }
        }
        Ok(())
    }
}
