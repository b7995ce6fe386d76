//! A game that turns to its observed pattern for a pile that is out of reach: to answer, if the
//! user trusts it, and otherwise to name it in the refusal.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use super::summary;
use crate::base::{Budget, Error, ErrorKind, Result};
use crate::games::model::{
    Found, HeapGame, Heaps, MoveSeries, Outcome, PileGame, Position, Series,
};
use crate::lang::observe::{Findings, Predictor, View};
use crate::sg::Nimber;
use crate::sg::pattern::Of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    Given,
    Withheld,
}

/// The most options of one pile that are tried in search of a move.
const MOST_TRIED: u64 = 10_000_000;

/// `settings` is the text that gave the game's parameters their values.
pub fn with_fallback(
    game: Rc<dyn PileGame>,
    settings: &str,
    trust: Trust,
    budget: Budget,
) -> Rc<dyn PileGame> {
    let Some(view) = View::of_one_pile(&game, settings, budget) else {
        return game;
    };
    let fallback = Fallback {
        view,
        trust,
        findings: OnceCell::new(),
        predictors: RefCell::default(),
        refused: RefCell::new(None),
        least_refused: Cell::new(u64::MAX),
    };
    match game.heap_game() {
        Some(exact) => Heaps::of(Valued { exact, fallback }),
        None => Rc::new(Unvalued {
            exact: game,
            fallback,
        }),
    }
}

struct Fallback {
    view: View,
    trust: Trust,
    findings: OnceCell<Findings>,
    predictors: RefCell<Vec<(Of, Predictor)>>,
    /// A refusal takes a while, so piles from the least refused one on are not tried again.
    refused: RefCell<Option<Error>>,
    least_refused: Cell<u64>,
}

impl Fallback {
    /// The entry of one pile, of which only `needed` matters.
    #[inline]
    fn entry(&self, pile: u64, needed: Of, exact: impl FnOnce() -> Result<u128>) -> Result<u128> {
        if pile < self.least_refused.get() || self.refused.borrow().is_none() {
            match exact() {
                Err(error) if error.kind() == ErrorKind::Limit => {
                    self.least_refused.set(pile);
                    self.refused.replace(Some(error));
                }
                result => return result,
            }
        }
        self.predict(pile, needed)
    }

    fn predict(&self, pile: u64, needed: Of) -> Result<u128> {
        let findings = self
            .findings
            .get_or_init(|| Findings::by_default(&self.view));
        let serves = |of: Of| of == Of::Values || needed == Of::Outcomes;
        let usable = findings.patterns.iter().find(|it| serves(it.of));
        let Some(pattern) = usable.filter(|_| self.trust == Trust::Given) else {
            return Err(self.refusal(findings, needed));
        };
        let mut predictors = self.predictors.borrow_mut();
        let known = predictors.iter().position(|(of, _)| *of == pattern.of);
        let index = known.unwrap_or(predictors.len());
        if known.is_none() {
            predictors.push((pattern.of, pattern.predictor(&self.view)?));
        }
        predictors[index].1.entry(pile)
    }

    fn refusal(&self, findings: &Findings, needed: Of) -> Error {
        let refusal = self.refused.borrow().clone();
        let refusal = refusal.unwrap_or_else(|| Error::limit("the pile is out of reach"));
        let Some(pattern) = findings.patterns.first() else {
            return refusal.with_hint("no pattern was found for --trust-pattern to use");
        };
        let mut found = summary::verdict(&self.view, findings, pattern.of);
        if let Some(formula) = &pattern.formula {
            found += &format!(", {}", summary::equation(&self.view, pattern.of, formula));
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

impl Valued {
    fn is_exact(&self, pile: u64) -> bool {
        pile < self.fallback.least_refused.get() || self.fallback.refused.borrow().is_none()
    }
}

impl HeapGame for Valued {
    fn name(&self) -> String {
        self.exact.name()
    }

    fn principle(&self) -> String {
        match self.fallback.findings.get() {
            Some(_) => {
                self.exact.principle() + " Large piles follow an observed, unproved pattern."
            }
            None => self.exact.principle(),
        }
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        let exact = || Ok(self.exact.value(pile)?.0);
        self.fallback.entry(pile[0], Of::Values, exact).map(Nimber)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        // A largest pile within reach usually brings all the others within it.
        let Some(&largest) = piles.iter().max() else {
            return Ok(Nimber::ZERO);
        };
        self.value(&[largest])?;
        match self.is_exact(largest).then(|| self.exact.sum(piles)) {
            Some(Err(error)) if error.kind() != ErrorKind::Limit => Err(error),
            Some(Ok(sum)) => Ok(sum),
            _ => piles
                .iter()
                .try_fold(Nimber::ZERO, |sum, &pile| Ok(sum ^ self.value(&[pile])?)),
        }
    }

    fn streams(&self) -> bool {
        false
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        let &[pile] = piles else {
            return Ok(self.sum(piles)?.into());
        };
        let exact = || Ok((self.exact.outcome(piles)? == Outcome::First).into());
        Ok(Nimber(self.fallback.entry(pile, Of::Outcomes, exact)?).into())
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
        if self.is_exact(pile[0]) {
            return self.exact.options_worth(pile, target, found);
        }
        let series = self.options(pile)?;
        if series
            .iter()
            .fold(0u64, |sum, it| sum.saturating_add(it.count))
            > MOST_TRIED
        {
            let message = format!("pile {} has too many options to search for a move", pile[0]);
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

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let exact = || self.exact.outcome(position);
        let [pile] = position.piles[..] else {
            return exact();
        };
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
