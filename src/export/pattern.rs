//! A formula that was found takes the place of a rule that is too slow.

use super::{Exporter, Header};
use crate::base::text::grouped;
use crate::base::{Error, ErrorKind, Result};
use crate::discover::prove::PROVED;
use crate::discover::trust::Trust;
use crate::discover::{Evidence, Findings, Of};
use crate::problem::Problem;

impl Exporter {
    /// A pattern that is proved, or trusted, answers where the rule itself would be too slow, or
    /// might be. Otherwise the refusal names the line that would make the export pass.
    pub fn problem(&self, problem: &Problem, trust: Trust) -> Result<String> {
        let exact = self.lowered(problem);
        let is_in_doubt = match &exact {
            Ok(it) => {
                (it.lacks_limit || it.warning.is_some())
                    && (trust == Trust::Given || problem.is_within_induction())
            }
            Err(error) => error.kind() == ErrorKind::Limit,
        };
        if !(is_in_doubt && problem.is_searched()) {
            return self.source(Header::of(problem), exact?);
        }
        let findings = Findings::of_problem(problem, self.budget).unwrap_or_default();
        let pattern = findings
            .answering(problem)
            .filter(|it| !it.is_a_proved_period());
        let Some(pattern) = pattern.filter(|it| trust == Trust::Given || it.is_proved_and_fits())
        else {
            let advise = |refusal: Error| findings.advise(problem, refusal);
            return self.source(Header::of(problem), exact.map_err(advise)?);
        };
        let provenance = match pattern.evidence {
            Evidence::Checked { from, to } => {
                format!(
                    "is a pattern observed on piles {from}..{}, and is NOT proved",
                    grouped(to)
                )
            }
            Evidence::Cases(count) => {
                format!(
                    "is a pattern observed on {} cases, and is NOT proved",
                    grouped(count)
                )
            }
            Evidence::Induction { .. } => PROVED.into(),
            proof => format!("is {proof}"),
        };
        let problem = problem.with_pattern(pattern).trimmed();
        let mut header = Header::of(&problem);
        // A formula for one position has its comment further down.
        if pattern.of != Of::Answer && !pattern.evidence.is_proof() {
            header
                .remarks
                .push(format!("Its formula was {}.", pattern.evidence));
        }
        self.source(header, self.lowered_with(&problem, &provenance)?)
    }
}
