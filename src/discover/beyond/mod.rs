//! A game that answers the positions that its search refuses: by `proofs` where it can, and else by
//! observed `patterns`, if the user trusts them.

mod patterns;
mod proofs;

use std::rc::Rc;

pub use patterns::Patterns;
pub use proofs::Proofs;

use super::problem::view_of;
use super::{BoundRule, Findings, Of};
use crate::base::{Budget, Error, Outcome, Result};
use crate::games::model::{
    Case, Change, Found, Game, HeapGame, Heaps, MoveSeries, PileCase, PileGame, Position, Series,
};
use crate::io::Input;
use crate::problem::Problem;
use crate::rules::{Play, SearchedCases};
use crate::sg::Nimber;

/// What answers for one pile in place of the search. An option is its piles, end to end.
trait Answers {
    fn has_values(&self) -> bool;
    fn value(&self, pile: &[u64]) -> Result<Nimber>;
    fn outcome(&self, pile: &[u64]) -> Result<Outcome>;
    fn options_worth(&self, pile: &[u64], value: Nimber, most: usize) -> Result<Vec<Vec<u64>>>;
    fn winning_options(&self, pile: &[u64], most: usize) -> Result<Vec<Vec<u64>>>;
    /// For a learner: where the answer comes from.
    fn source(&self) -> &'static str;
}

#[derive(Clone)]
pub struct Beyond {
    searched: Rc<dyn PileGame>,
    /// How many numbers make one position of the game, of which a case may be a sum.
    width: usize,
    proofs: Option<Rc<Proofs>>,
    patterns: Option<Rc<Patterns>>,
}

impl Problem {
    /// The same, but answered by a proof where a search of its rule is refused.
    pub fn reaching_beyond_search(&self, budget: Budget) -> Self {
        let mut problem = self.clone();
        if let (Some(assumed), Some(formulas)) =
            (self.assumed_of_every_position(), problem.formulas_mut())
        {
            formulas.extension = Some(Rc::new(move |searched, rule, arguments| {
                let rule = BoundRule::new(rule, arguments.to_vec(), Play::Normal);
                let proofs = Proofs::new(rule, assumed.clone(), budget);
                Beyond::new(searched, Some(proofs), None)
            }));
        }
        problem
    }

    /// The same, but answered by the patterns of its table where a short search will not do. `None`
    /// unless its rule has Grundy values, and is the same game on numbers in every case.
    pub(super) fn searched_before_trusting(
        &self,
        findings: &Findings,
        budget: Budget,
    ) -> Option<Self> {
        /// The search is spared positions past a table of this many entries, and stops at this work.
        const MOST_ENTRIES: f64 = 1e6;
        const WORK: u64 = 100_000_000;
        self.rule().filter(|it| it.is_tabular())?;
        let view = view_of(self, budget).ok()??;
        let searched = view.rule.as_ref()?.game(budget.counted(WORK)).ok()?;
        let side = MOST_ENTRIES.powf(1.0 / view.axes().len() as f64) as u64;
        let patterns = Patterns::trusted_from(side, searched.clone(), view, findings.clone());
        let (game, mut problem) = (Beyond::new(searched, None, Some(patterns)), self.clone());
        problem.formulas_mut()?.extension = Some(Rc::new(move |_, _, _| game.clone()));
        Some(problem)
    }
}

impl Beyond {
    pub fn new(
        searched: Rc<dyn PileGame>,
        proofs: Option<Proofs>,
        patterns: Option<Patterns>,
    ) -> Rc<Self> {
        Rc::new(Self {
            width: searched.coordinates() * searched.fixed_piles().unwrap_or(1),
            searched,
            proofs: proofs.map(Rc::new),
            patterns: patterns.map(Rc::new),
        })
    }

    /// A verdict on one pile needs only outcomes, which more rules have a proof of.
    fn needed(&self, piles: &[u64]) -> Of {
        match piles.len() == self.width {
            true => Of::Outcomes,
            false => Of::Values,
        }
    }

    /// Answers by search where that will do, so that only a refusal waits for anything else.
    #[inline]
    fn ask<T>(
        &self,
        (piles, of): (&[u64], Of),
        search: impl Fn(&dyn PileGame) -> Result<T>,
        read_off: impl FnOnce(&dyn Answers) -> Result<T>,
    ) -> Result<T> {
        let (proofs, patterns) = (self.proofs.as_deref(), self.patterns.as_deref());
        if let Some(proof) = proofs.and_then(|it| it.known(piles, of)) {
            return read_off(&*proof);
        }
        if let Some(patterns) = patterns.filter(|it| it.have_taken_over(piles, of)) {
            return read_off(patterns);
        }
        let prove = || proofs.map(|it| it.prove(piles, of, patterns));
        if let Some(hasty) = proofs.and_then(|it| it.hasty_search(piles)) {
            let quick = search(hasty);
            if !quick.as_ref().is_err_and(Error::is_limit) {
                return quick;
            }
            if let Some(Ok(proof)) = prove() {
                return read_off(&*proof);
            }
        }
        let mut refusal = match search(&*self.searched) {
            Err(refusal) if refusal.is_limit() => refusal,
            result => return result,
        };
        let unproved = match prove() {
            Some(Ok(proof)) => return read_off(&*proof),
            failed => failed.and_then(Result::err),
        };
        if let Some(patterns) = patterns {
            match patterns.take_over(piles, of, refusal) {
                Ok(()) => return read_off(patterns),
                Err(advised) => refusal = advised,
            }
        }
        Err(match unproved {
            Some(why) => refusal.with_hint(&format!("there is no proof, as {why}")),
            None => refusal,
        })
    }

    fn sum(&self, piles: &[u64], answers: &dyn Answers) -> Result<Nimber> {
        let add = |sum, pile| Ok(sum ^ answers.value(pile)?);
        piles.chunks(self.width).try_fold(Nimber::ZERO, add)
    }

    fn verdict(&self, piles: &[u64], answers: &dyn Answers) -> Result<Outcome> {
        match self.needed(piles) {
            Of::Values => Ok(self.sum(piles, answers)?.into()),
            _ => answers.outcome(piles),
        }
    }
}

impl PileGame for Beyond {
    fn name(&self) -> String {
        self.searched.name()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let (piles, of) = (&position.piles[..], self.needed(&position.piles));
        self.ask(
            (piles, of),
            |it| it.outcome(position),
            |it| self.verdict(piles, it),
        )
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        self.searched.legal_moves(position)
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        let (piles, most) = (&position.piles[..], found.room());
        let of = self.needed(piles);
        let listed = |game: &dyn PileGame| {
            let mut moves = Found::up_to(most);
            game.winning_moves(position, &mut moves)?;
            Ok(moves.into_vec())
        };
        let read_off = |answers: &dyn Answers| match self.heap_game().filter(|_| of == Of::Values) {
            Some(heap) => listed(&Heaps(heap)),
            None => {
                let (pile, options) = (0, answers.winning_options(piles, most)?.into_iter());
                let change = |after| Change {
                    pile,
                    before: piles.to_vec(),
                    after,
                };
                Ok(options.map(|after| change(after).into()).collect())
            }
        };
        found.extend(self.ask((piles, of), listed, read_off)?);
        Ok(())
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        let (piles, of) = (&position.piles[..], self.needed(&position.piles));
        let read_off = |answers: &dyn Answers| {
            let sums = self.heap_game().filter(|_| answers.has_values());
            let sums = sums.map(|heap| Heaps(heap).explain(position)).transpose()?;
            Ok([vec![answers.source().into()], sums.unwrap_or_default()].concat())
        };
        self.ask((piles, of), |it| it.explain(position), read_off)
    }

    fn coordinates(&self) -> usize {
        self.searched.coordinates()
    }

    fn fixed_piles(&self) -> Option<usize> {
        self.searched.fixed_piles()
    }

    fn is_misere(&self) -> bool {
        self.searched.is_misere()
    }

    fn heap_game(&self) -> Option<Rc<dyn HeapGame>> {
        let (game, searched) = (self.clone(), self.searched.heap_game()?);
        Some(Rc::new(OnePile { game, searched }))
    }
}

/// One pile of a game that has Grundy values.
struct OnePile {
    game: Beyond,
    searched: Rc<dyn HeapGame>,
}

fn heap_of(game: &dyn PileGame) -> Rc<dyn HeapGame> {
    game.heap_game()
        .expect("all games of one rule have values, or none")
}

impl HeapGame for OnePile {
    fn name(&self) -> String {
        self.searched.name()
    }

    fn principle(&self) -> String {
        self.searched.principle()
    }

    fn coordinates(&self) -> usize {
        self.searched.coordinates()
    }

    fn streams(&self) -> bool {
        false
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        let game = &self.game;
        game.ask(
            (piles, Of::Values),
            |it| heap_of(it).sum(piles),
            |it| game.sum(piles, it),
        )
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        let (game, of) = (&self.game, self.game.needed(piles));
        game.ask(
            (piles, of),
            |it| heap_of(it).outcome(piles),
            |it| game.verdict(piles, it),
        )
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        self.searched.options(pile)
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let most = found.room();
        let listed = |game: &dyn PileGame| {
            let mut options = Found::up_to(most);
            heap_of(game).options_worth(pile, target, &mut options)?;
            Ok(options.into_vec())
        };
        let read_off = |it: &dyn Answers| it.options_worth(pile, target, most);
        found.extend(self.game.ask((pile, Of::Values), listed, read_off)?);
        Ok(())
    }
}

/// The cases of a rule with `turn` or a clause, which has the most to say of those it can search.
pub struct BeyondCases {
    pub searched: SearchedCases,
    pub game: Rc<Beyond>,
}

impl Game for BeyondCases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let case = self.searched.read_case(input)?;
        let position = Position::start(case.positions.iter().map(|&it| it as u64).collect());
        self.game.outcome(&position)?;
        let proofs = self.game.proofs.as_ref();
        Ok(
            match proofs.and_then(|it| it.known(&position.piles, Of::Outcomes)) {
                Some(_) => PileCase::boxed(self.game.clone(), position.piles),
                None => Box::new(case),
            },
        )
    }
}
