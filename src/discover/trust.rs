//! A game that turns to its observed pattern for a pile that is out of reach: to answer, if the
//! user trusts it, and otherwise to name it in the refusal.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::{Findings, Of, Predictor, View};
use crate::base::text::joined;
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::games::model::{
    Found, HeapGame, Heaps, MoveSeries, Outcome, PileGame, Position, Series,
};
use crate::io::Reader;
use crate::problem::{self, Problem};
use crate::sg::Nimber;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    Given,
    Withheld,
}

/// How long an exact search is given, unless the user says, before a trusted pattern takes over.
pub const PATIENCE: Duration = Duration::from_secs(1);

/// The most options of one pile that are tried in search of a move.
const MOST_TRIED: u64 = 2_000_000;

/// `view` has the whole of `game`, perhaps under a larger budget.
pub fn with_fallback(game: Rc<dyn PileGame>, view: View, trust: Trust) -> Rc<dyn PileGame> {
    let fallback = Fallback {
        view,
        trust,
        findings: OnceCell::new(),
        in_use: RefCell::default(),
    };
    match game.heap_game() {
        Some(exact) => Heaps::of(Valued { exact, fallback }),
        None => Rc::new(Unvalued {
            exact: game,
            fallback,
        }),
    }
}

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
        let find = || Findings::of_problem(&self.problem, self.budget).unwrap_or_default();
        self.problem
            .is_searched()
            .then(|| self.findings.get_or_init(find))
    }

    pub fn answer(&self, reader: &mut Reader) -> Result<()> {
        let Self {
            problem, budget, ..
        } = self;
        if self.trust == Trust::Given
            && let Some(pattern) = self.findings().and_then(|it| it.answering(problem))
            && !pattern.is_a_proved_period()
        {
            return problem::answer(&problem.with_pattern(pattern), *budget, reader);
        }
        problem::answer(&problem.reaching_beyond_search(*budget), *budget, reader).map_err(
            |error| match (error.kind() == ErrorKind::Limit)
                .then(|| self.findings())
                .flatten()
            {
                Some(findings) => findings.advise(problem, error),
                None => error,
            },
        )
    }
}

struct Fallback {
    view: View,
    trust: Trust,
    findings: OnceCell<Findings>,
    /// At most one for each thing that may be needed.
    in_use: RefCell<Vec<InUse>>,
}

struct InUse {
    needed: Of,
    predictor: Predictor,
    /// The least size that it has answered. A refusal takes a while, so larger ones are not tried.
    from: u64,
}

/// The largest coordinate.
fn size(pile: &[u64]) -> u64 {
    pile.iter().copied().max().unwrap_or(0)
}

impl Fallback {
    /// The entry of one pile, of which only `needed` matters.
    #[inline]
    fn entry(
        &self,
        pile: &[u64],
        needed: Of,
        exact: impl FnOnce() -> Result<u128>,
    ) -> Result<u128> {
        let answers = |it: &&mut InUse| it.needed == needed && size(pile) >= it.from;
        if let Some(used) = self.in_use.borrow_mut().iter_mut().find(answers) {
            return used.predictor.entry(pile);
        }
        match exact() {
            Err(refusal) if refusal.kind() == ErrorKind::Limit => {
                self.predict(pile, needed, refusal)
            }
            result => result,
        }
    }

    fn is_predicted(&self, pile: &[u64]) -> bool {
        let answers = |it: &InUse| it.needed == Of::Values && size(pile) >= it.from;
        self.in_use.borrow().iter().any(answers)
    }

    fn predict(&self, pile: &[u64], needed: Of, refusal: Error) -> Result<u128> {
        let findings = self
            .findings
            .get_or_init(|| Findings::by_default(&self.view));
        // A formula for outcomes is the simpler, and may reach where that for values does not.
        let pattern = findings.pattern(needed).or(findings.pattern(Of::Values));
        let Some(pattern) = pattern.filter(|_| self.trust == Trust::Given) else {
            return Err(Self::advise(refusal, findings, needed));
        };
        let mut predictor = pattern.predictor(&self.view);
        let entry = predictor.entry(pile);
        let mut in_use = self.in_use.borrow_mut();
        in_use.retain(|it| it.needed != needed);
        in_use.push(InUse {
            needed,
            predictor,
            from: size(pile),
        });
        entry
    }

    fn advise(refusal: Error, findings: &Findings, needed: Of) -> Error {
        let Some(pattern) = findings.patterns.first() else {
            return refusal.with_hint("no pattern was found for --trust-pattern to use");
        };
        let mut found = pattern.description();
        if let Some(equation) = pattern.equation() {
            found += &format!(", {equation}");
        }
        let advice = match (pattern.of, needed) {
            (Of::Outcomes, Of::Values) => {
                "--trust-pattern can use it only for the verdict on a lone pile, since outcomes \
                 say nothing about values or sums"
            }
            _ => "--trust-pattern answers by it",
        };
        refusal.with_hint(&format!(
            "its {} show a pattern: {found}; {advice}",
            pattern.of.name()
        ))
    }
}

struct Valued {
    exact: Rc<dyn HeapGame>,
    fallback: Fallback,
}

impl HeapGame for Valued {
    fn name(&self) -> String {
        self.exact.name()
    }

    fn principle(&self) -> String {
        match self.fallback.in_use.borrow().is_empty() {
            true => self.exact.principle(),
            false => self.exact.principle() + " Large piles follow an observed, unproved pattern.",
        }
    }

    fn coordinates(&self) -> usize {
        self.exact.coordinates()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        let exact = || Ok(self.exact.value(pile)?.0);
        self.fallback.entry(pile, Of::Values, exact).map(Nimber)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        let mut each = piles.chunks(self.coordinates());
        // A largest pile within reach usually brings all the others within it.
        let Some(largest) = each.clone().max_by_key(|pile| size(pile)) else {
            return Ok(Nimber::ZERO);
        };
        let first = self.value(largest)?;
        if each.len() == 1 {
            return Ok(first);
        }
        match (!self.fallback.is_predicted(largest)).then(|| self.exact.sum(piles)) {
            Some(Err(error)) if error.kind() != ErrorKind::Limit => Err(error),
            Some(Ok(sum)) => Ok(sum),
            _ => each.try_fold(Nimber::ZERO, |sum, pile| Ok(sum ^ self.value(pile)?)),
        }
    }

    fn streams(&self) -> bool {
        false
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        if piles.len() != self.coordinates() {
            return Ok(self.sum(piles)?.into());
        }
        let exact = || Ok((self.exact.outcome(piles)? == Outcome::First).into());
        Ok(Nimber(self.fallback.entry(piles, Of::Outcomes, exact)?).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        self.exact.options(pile)
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        self.value(pile)?;
        if !self.fallback.is_predicted(pile) {
            return self.exact.options_worth(pile, target, found);
        }
        let series = self.options(pile)?;
        if series
            .iter()
            .fold(0u64, |sum, it| sum.saturating_add(it.count))
            > MOST_TRIED
        {
            let message = format!(
                "pile {} has too many options to search for a move",
                joined(pile, ",")
            );
            return Err(Error::limit(message));
        }
        let mut worthy = Vec::new();
        for option in series.iter().flat_map(Series::iter) {
            if self.sum(&option)? == target {
                worthy.push(option);
            }
        }
        let left = |option: &Vec<u64>| option.iter().map(|&it| u128::from(it)).sum::<u128>();
        worthy.sort_by(|a, b| left(b).cmp(&left(a)).then_with(|| a.cmp(b)));
        found.extend(worthy);
        Ok(())
    }
}

/// A game of outcomes only, whose pattern speaks of a lone pile.
struct Unvalued {
    exact: Rc<dyn PileGame>,
    fallback: Fallback,
}

impl PileGame for Unvalued {
    fn name(&self) -> String {
        self.exact.name()
    }

    fn coordinates(&self) -> usize {
        self.exact.coordinates()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let exact = || self.exact.outcome(position);
        let pile = &position.piles[..];
        if pile.len() != self.fallback.view.axes().len() {
            return exact();
        }
        let exact = || Ok((exact()? == Outcome::First).into());
        Ok(Nimber(self.fallback.entry(pile, Of::Outcomes, exact)?).into())
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        self.exact.legal_moves(position)
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        self.exact.winning_moves(position, found)
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        self.exact.explain(position)
    }

    fn fixed_piles(&self) -> Option<usize> {
        self.exact.fixed_piles()
    }

    fn is_misere(&self) -> bool {
        self.exact.is_misere()
    }
}
