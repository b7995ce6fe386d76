//! `--trust-pattern`, and a problem that is answered under it or without it.

use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use super::{Evidence, Findings};
use crate::base::{Budget, Result};
use crate::io::Reader;
use crate::problem::{self, Problem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    Given,
    Withheld,
}

/// How long an exact search is given, unless the user says, before a trusted pattern takes over.
pub const PATIENCE: Duration = Duration::from_secs(1);

/// A problem that is answered as if the line that `find` prints were in its file, if the user
/// trusts that. Otherwise a refusal names the line.
pub struct TrustedProblem {
    problem: Rc<Problem>,
    trust: Trust,
    budget: Budget,
    findings: OnceCell<Findings>,
}

impl TrustedProblem {
    pub fn new(problem: Rc<Problem>, trust: Trust, budget: Budget) -> Self {
        let findings = OnceCell::new();
        Self {
            problem,
            trust,
            budget,
            findings,
        }
    }

    fn findings(&self) -> Option<&Findings> {
        let find = || match self.trust {
            Trust::Given => Findings::of_problem(&self.problem, self.budget),
            // The refusal has come after an attempt to learn.
            Trust::Withheld => Findings::of_problem_without_learning(&self.problem, self.budget),
        };
        let is_searched = self.problem.is_searched();
        is_searched.then(|| self.findings.get_or_init(|| find().unwrap_or_default()))
    }

    pub fn answer(&self, reader: &mut Reader) -> Result<()> {
        let (problem, budget) = (&self.problem, self.budget);
        if self.trust == Trust::Given
            && let Some(findings) = self.findings()
            && let Some(pattern) = findings.answering(problem)
            && !pattern.is_a_proved_period()
        {
            // A table's pattern is of positions, so it can take over from the search at any of them.
            let is_tabled = matches!(pattern.evidence, Evidence::Checked { .. });
            let searched = is_tabled.then(|| problem.searched_before_trusting(findings, budget));
            let trusting = searched
                .flatten()
                .unwrap_or_else(|| problem.with_pattern(pattern));
            return problem::answer(&trusting, budget, reader);
        }
        let answered = problem::answer(&problem.reaching_beyond_search(budget), budget, reader);
        answered.map_err(|error| match error.is_limit().then(|| self.findings()) {
            Some(Some(findings)) => findings.advise(problem, error),
            _ => error,
        })
    }
}
