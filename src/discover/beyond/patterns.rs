//! The observed patterns of a game, for a pile that is out of reach: to answer, if the user trusts
//! them, and otherwise to be named in the refusal.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::rc::Rc;

use super::Answers;
use crate::base::text::joined;
use crate::base::{Error, Outcome, Result};
use crate::discover::trust::Trust;
use crate::discover::{Findings, Of, Predictor, Reach, View};
use crate::games::model::{PileGame, Position, Series};
use crate::sg::Nimber;

/// The most options of one pile that are tried in search of a move.
const MOST_TRIED: u64 = 2_000_000;

pub struct Patterns {
    /// It still answers for the smaller piles of a sum.
    searched: Rc<dyn PileGame>,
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

impl InUse {
    fn answers(&self, piles: &[u64], needed: Of) -> bool {
        self.needed == needed && size(piles) >= self.from
    }
}

/// The largest coordinate.
fn size(piles: &[u64]) -> u64 {
    piles.iter().copied().max().unwrap_or(0)
}

impl Patterns {
    /// `view` has the whole of the game, perhaps under a larger budget than `searched`.
    pub fn new(searched: Rc<dyn PileGame>, view: View, trust: Trust) -> Self {
        Self {
            searched,
            view,
            trust,
            findings: OnceCell::new(),
            in_use: RefCell::default(),
        }
    }

    /// Patterns that have been found already and are trusted. They answer at once from `size` on.
    pub(super) fn trusted_from(
        size: u64,
        searched: Rc<dyn PileGame>,
        view: View,
        findings: Findings,
    ) -> Self {
        let findings = OnceCell::from(findings);
        let patterns = Self {
            findings,
            ..Self::new(searched, view, Trust::Given)
        };
        for needed in [Of::Values, Of::Outcomes] {
            patterns.put_to_use(size, needed);
        }
        patterns
    }

    pub(super) fn findings(&self) -> &Findings {
        self.findings
            .get_or_init(|| Findings::of(&self.view, Reach::WITHOUT_LEARNING))
    }

    pub(super) fn have_taken_over(&self, piles: &[u64], needed: Of) -> bool {
        self.in_use
            .borrow()
            .iter()
            .any(|it| it.answers(piles, needed))
    }

    /// From the size of `piles` on, if there is a pattern to trust. Else gives `refusal` with advice.
    pub(super) fn take_over(&self, piles: &[u64], needed: Of, refusal: Error) -> Result<()> {
        if self.trust == Trust::Given && self.put_to_use(size(piles), needed) {
            return Ok(());
        }
        // A refusal should not wait for the synthesiser's last and longest pass.
        let quick = Reach {
            passes: 2,
            ..Reach::WITHOUT_LEARNING
        };
        Err(match self.findings.get() {
            Some(findings) => Self::advise(refusal, findings, needed),
            None => Self::advise(refusal, &Findings::of(&self.view, quick), needed),
        })
    }

    /// Says whether there was a pattern for it.
    fn put_to_use(&self, from: u64, needed: Of) -> bool {
        // A formula for outcomes is the simpler, and may reach where that for values does not.
        let findings = self.findings();
        let pattern = findings.pattern(needed).or(findings.pattern(Of::Values));
        let predictor = pattern.map(|it| it.predictor(&self.view));
        let mut in_use = self.in_use.borrow_mut();
        in_use.retain(|it| it.needed != needed);
        in_use.extend(predictor.map(|predictor| InUse {
            needed,
            predictor,
            from,
        }));
        pattern.is_some()
    }

    fn advise(refusal: Error, findings: &Findings, needed: Of) -> Error {
        let Some(pattern) = findings.patterns.first() else {
            return refusal.with_hint("no pattern was found for --trust-pattern to use; \"grundy find\" says what it tries");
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

    /// The entry of one pile, of which only `needed` matters.
    fn entry(&self, pile: &[u64], needed: Of) -> Result<Nimber> {
        if let Some(used) = self
            .in_use
            .borrow_mut()
            .iter_mut()
            .find(|it| it.answers(pile, needed))
        {
            return used.predictor.entry(pile).map(Nimber);
        }
        let exact = match self.searched.heap_game().filter(|_| needed == Of::Values) {
            Some(heap) => heap.value(pile),
            None => (self.searched.outcome(&Position::start(pile.into())))
                .map(|it| Nimber((it == Outcome::First).into())),
        };
        match exact {
            Err(refusal) if refusal.is_limit() => {
                self.take_over(pile, needed, refusal)?;
                self.entry(pile, needed)
            }
            entry => entry,
        }
    }

    /// The first `most` options whose entry is `wanted`. That of several parts is always their value.
    fn options(
        &self,
        pile: &[u64],
        (of, wanted): (Of, Nimber),
        most: usize,
    ) -> Result<Vec<Vec<u64>>> {
        let refusal = |why| Error::limit(format!("pile {} {why}", joined(pile, ",")));
        let heap = self.searched.heap_game();
        let series = heap
            .ok_or_else(|| refusal("is too large to search for a move"))?
            .options(pile)?;
        if series
            .iter()
            .fold(0u64, |sum, it| sum.saturating_add(it.count))
            > MOST_TRIED
        {
            return Err(refusal("has too many options to search for a move"));
        }
        let mut options = Vec::new();
        for option in series.iter().flat_map(Series::iter) {
            let of = if option.len() == pile.len() {
                of
            } else {
                Of::Values
            };
            let add = |sum, part| Ok::<_, Error>(sum ^ self.entry(part, of)?);
            if option.chunks(pile.len()).try_fold(Nimber::ZERO, add)? == wanted {
                options.push(option);
            }
        }
        let left = |option: &[u64]| option.iter().map(|&it| u128::from(it)).sum::<u128>();
        options.sort_by_cached_key(|it| (Reverse(left(it)), it.clone()));
        options.truncate(most);
        Ok(options)
    }
}

impl Answers for Patterns {
    fn has_values(&self) -> bool {
        self.findings().pattern(Of::Values).is_some()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.entry(pile, Of::Values)
    }

    fn outcome(&self, pile: &[u64]) -> Result<Outcome> {
        Ok(self.entry(pile, Of::Outcomes)?.into())
    }

    fn options_worth(&self, pile: &[u64], value: Nimber, most: usize) -> Result<Vec<Vec<u64>>> {
        self.options(pile, (Of::Values, value), most)
    }

    fn winning_options(&self, pile: &[u64], most: usize) -> Result<Vec<Vec<u64>>> {
        self.options(pile, (Of::Outcomes, Nimber::ZERO), most)
    }

    fn source(&self) -> &'static str {
        "That is too far to search, so large piles follow an observed, unproved pattern."
    }
}
