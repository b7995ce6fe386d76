//! Where the right answers come from.

use std::time::Duration;

use crate::base::Budget;
use crate::problem::{Checker, Game, Problem};

/// The shares of the whole budget that one search may take: usually, and where a formula could
/// answer instead.
const USUAL_SHARE: u32 = 20;
const SHARE_BESIDE_A_FORMULA: u32 = 100;
const LEAST_TIME: Duration = Duration::from_millis(100);
/// A whole input may take as long as so many searches.
const SEARCHES_IN_AN_INPUT: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The rule, searched or proved, or a game of the catalogue.
    Exact,
    /// A line of the problem file that nothing has proved.
    Formula,
}

pub struct Source {
    pub checker: Checker,
    /// For a whole input.
    pub time: Duration,
}

pub struct Reference {
    without_formula: Option<Problem>,
    budget: Budget,
    exact: Option<Source>,
    formula: Option<Source>,
}

impl Reference {
    /// `budget` is that of the whole hunt.
    pub fn new(problem: &Problem, budget: Budget) -> Self {
        let mut reference = Self {
            without_formula: has_game(problem).then(|| problem.without_formula()),
            budget,
            exact: None,
            formula: has_formula(problem)
                .then(|| Source::new(problem, part_of(budget, USUAL_SHARE))),
        };
        reference.search_for(match reference.formula {
            Some(_) => SHARE_BESIDE_A_FORMULA,
            None => USUAL_SHARE,
        });
        reference
    }

    fn search_for(&mut self, share: u32) {
        let budget = part_of(self.budget, share);
        let source = |it: &Problem| Source::new(&it.reaching_beyond_search(budget), budget);
        self.exact = self.without_formula.as_ref().map(source);
    }

    /// Gives the rule its usual time, since it is about to decide a failure.
    pub fn search_longer(&mut self) {
        self.search_for(USUAL_SHARE);
    }

    pub fn source(&mut self, basis: Basis) -> Option<&mut Source> {
        match basis {
            Basis::Exact => self.exact.as_mut(),
            Basis::Formula => self.formula.as_mut(),
        }
    }

    pub fn best(&self) -> Basis {
        match self.exact {
            Some(_) => Basis::Exact,
            None => Basis::Formula,
        }
    }

    /// What may answer where `basis` cannot.
    pub fn after(&self, basis: Basis) -> Option<Basis> {
        (basis == Basis::Exact && self.formula.is_some()).then_some(Basis::Formula)
    }

    pub fn drop_formula(&mut self) {
        self.formula = None;
    }
}

impl Source {
    fn new(problem: &Problem, budget: Budget) -> Self {
        Self {
            checker: Checker::new(problem, budget),
            time: SEARCHES_IN_AN_INPUT * budget.time,
        }
    }
}

fn part_of(budget: Budget, share: u32) -> Budget {
    let time = (budget.time / share).max(LEAST_TIME);
    Budget { time, ..budget }
}

/// Whether it can answer without a formula.
fn has_game(problem: &Problem) -> bool {
    match problem.play.as_ref().map(|play| &play.game) {
        Some(Game::Condition(_)) => false,
        game => game
            .and_then(Game::formulas)
            .is_none_or(|it| it.rule.is_some()),
    }
}

fn has_formula(problem: &Problem) -> bool {
    problem.play.as_ref().is_some_and(|play| {
        play.answer.is_some()
            || matches!(play.game, Game::Condition(_))
            || play.game.formulas().is_some_and(|it| it.formula.is_some())
    })
}
