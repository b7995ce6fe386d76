//! A rule's game that turns to a proof for the positions that its search cannot reach.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Claim, Proof, Prover, Statement, work};
use crate::base::{Budget, Error, ErrorKind, Outcome, Result};
use crate::discover::{BoundRule, Findings, Of, View};
use crate::games::model::{
    Case, Change, Found, Game, HeapGame, Heaps, MoveSeries, PileCase, PileGame, Position, Series,
};
use crate::io::Input;
use crate::lang::tree::Binary;
use crate::rules::SearchedCases;
use crate::sg::Nimber;

/// A position too large for any table gets this much search before the prover is asked. That is
/// enough for most sparse games.
const WORK_OF_A_HASTY_SEARCH: u64 = 20_000_000;
/// A rule that has no proof may have one for the positions that keep some coordinate this low.
const LARGEST_SMALL_COORDINATE: u64 = 32;

/// One request to the prover, and what came of it.
struct Tried {
    of: Of,
    /// For each coordinate, the most that it was assumed to be.
    bounds: Vec<Option<u64>>,
    proof: Result<Rc<Proof>>,
}

pub struct Beyond {
    searched: Rc<dyn PileGame>,
    rule: BoundRule,
    assumed: Rc<[Statement]>,
    budget: Budget,
    /// `None` for a known game, whose own theorems come first.
    hasty: OnceCell<Option<Rc<dyn PileGame>>>,
    tried: RefCell<Vec<Tried>>,
}

/// `searched` is the game of `rule`.
pub fn beyond_search(
    searched: Rc<dyn PileGame>,
    rule: BoundRule,
    assumed: Rc<[Statement]>,
    budget: Budget,
) -> Rc<Extended> {
    Rc::new(Extended(Rc::new(Beyond {
        searched,
        rule,
        assumed,
        budget,
        hasty: OnceCell::new(),
        tried: RefCell::default(),
    })))
}

fn is_refusal<T>(result: &Result<T>) -> bool {
    result
        .as_ref()
        .is_err_and(|it| it.kind() == ErrorKind::Limit)
}

impl Beyond {
    fn each<'p>(&self, piles: &'p [u64]) -> impl Iterator<Item = &'p [u64]> + use<'p> {
        piles.chunks(self.rule.rule.coordinates())
    }

    fn known(&self, piles: &[u64], of: Of) -> Option<Rc<Proof>> {
        let tried = self.tried.borrow();
        let mut proofs = tried.iter().filter_map(|it| it.proof.as_ref().ok());
        let serves = |it: &&Rc<Proof>| it.gives(of) && self.each(piles).all(|pile| it.covers(pile));
        proofs.find(serves).cloned()
    }

    fn is_past_any_table(&self, pile: &[u64]) -> bool {
        let cells = pile
            .iter()
            .fold(1u64, |all, it| all.saturating_mul(it.saturating_add(1)));
        cells > self.budget.memory
    }

    fn hasty(&self) -> Option<&dyn PileGame> {
        let BoundRule {
            rule,
            arguments,
            play,
            ..
        } = &self.rule;
        let game = self.hasty.get_or_init(|| {
            let budget = self.budget.counted(WORK_OF_A_HASTY_SEARCH);
            let is_known = rule.recognise(arguments).is_some();
            (!is_known).then(|| rule.game(arguments, *play, budget).ok())?
        });
        game.as_deref()
    }

    /// Answers by search where that will do, so that only a refusal waits for the prover.
    #[inline]
    fn ask<T>(
        &self,
        (piles, of): (&[u64], Of),
        mut search: impl FnMut(&dyn PileGame) -> Result<T>,
        read_off: impl FnOnce(&Proof) -> Result<T>,
    ) -> Result<T> {
        if let Some(proof) = self.known(piles, of) {
            return read_off(&proof);
        }
        if self.each(piles).any(|it| self.is_past_any_table(it))
            && self.tried.borrow().last().is_none_or(|it| it.proof.is_ok())
            && let Some(hasty) = self.hasty()
        {
            let quick = search(hasty);
            if !is_refusal(&quick) {
                return quick;
            }
            if let Ok(proof) = self.prove(piles, of) {
                return read_off(&proof);
            }
        }
        match search(&*self.searched) {
            Err(refusal) if refusal.kind() == ErrorKind::Limit => match self.prove(piles, of) {
                Ok(proof) => read_off(&proof),
                Err(why) => Err(refusal.with_hint(&format!("there is no proof, as {why}"))),
            },
            result => result,
        }
    }

    fn prove(&self, piles: &[u64], of: Of) -> Result<Rc<Proof>> {
        let width = self.rule.rule.coordinates();
        if self.each(piles).count() > 1 && self.searched.heap_game().is_none() {
            return Err(Error::limit("in misère play, piles do not add"));
        }
        let most = |axis: usize| self.each(piles).map(|pile| pile[axis]).max();
        let small = (0..width).map(|axis| most(axis).filter(|&it| it <= LARGEST_SMALL_COORDINATE));
        let mut why = Error::limit("the position is outside what was assumed");
        for bounds in [vec![None; width], small.collect()] {
            let is_same = |it: &Tried| it.of == of && it.bounds == bounds;
            let mut tried = self.tried.borrow_mut();
            let place = tried.iter().position(is_same).unwrap_or_else(|| {
                let proof = self.attempt(of, &bounds);
                tried.push(Tried { of, bounds, proof });
                tried.len() - 1
            });
            match &tried[place].proof {
                Ok(proof) if self.each(piles).all(|it| proof.covers(it)) => {
                    return Ok(proof.clone());
                }
                Ok(_) => {}
                Err(error) => why = error.clone(),
            }
        }
        Err(why)
    }

    fn attempt(&self, of: Of, bounds: &[Option<u64>]) -> Result<Rc<Proof>> {
        let (signature, mut assumed) = (&self.rule.rule.tree().signature, self.assumed.to_vec());
        for (axis, bound) in bounds.iter().enumerate() {
            assumed.extend(
                bound.map(|it| Statement::bound(signature, axis, Binary::LessOrEqual, it as i64)),
            );
        }
        let (is_general, work) = (bounds.iter().all(Option::is_none), work(self.budget));
        let mut prover = Prover::of(&self.rule, assumed, work / if is_general { 2 } else { 4 });
        let learned = prover.solve(of);
        if learned.is_ok() || !is_general || !prover.could_use_a_formula_for_values(of) {
            return learned;
        }
        // Values that grow without end cannot be learned, but a formula for them can be proved.
        let findings = Findings::by_default(&View::of_rule(self.rule.clone(), self.budget)?);
        let proved = findings
            .pattern(Of::Values)
            .filter(|it| it.evidence.is_proof());
        if let Some(formula) = proved.and_then(|it| it.formula.as_ref()) {
            let (statement, of) = (&Statement::of(formula), Of::Values);
            prover.allow(work);
            prover.test(Claim { statement, of });
        }
        prover.known(of).map_or(learned, Ok)
    }

    fn sum(&self, piles: &[u64], proof: &Proof) -> Result<Nimber> {
        let add = |sum, pile| Ok(sum ^ Nimber(proof.entry(pile, Of::Values)? as u128));
        self.each(piles).try_fold(Nimber::ZERO, add)
    }

    /// A verdict on one pile needs only outcomes, which more rules have a proof of.
    fn needed(&self, piles: &[u64]) -> Of {
        match self.each(piles).count() {
            1 => Of::Outcomes,
            _ => Of::Values,
        }
    }
}

/// The game on any number of piles, and on one.
pub struct Extended(Rc<Beyond>);

struct ExtendedHeap {
    game: Extended,
    searched: Rc<dyn HeapGame>,
}

impl PileGame for Extended {
    fn name(&self) -> String {
        self.0.searched.name()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let (piles, of) = (&position.piles[..], self.0.needed(&position.piles));
        let read_off = |proof: &Proof| match of {
            Of::Values => Ok(self.0.sum(piles, proof)?.into()),
            _ => Ok(Outcome::of_score(proof.entry(piles, of)? as i64)),
        };
        self.0.ask((piles, of), |it| it.outcome(position), read_off)
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        self.0.searched.legal_moves(position)
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        let (piles, of, most) = (
            &position.piles[..],
            self.0.needed(&position.piles),
            found.room(),
        );
        let listed = |game: &dyn PileGame| {
            let mut moves = Found::up_to(most);
            game.winning_moves(position, &mut moves)?;
            Ok(moves.into_vec())
        };
        let read_off = |proof: &Proof| match self.heap_game().filter(|_| of == Of::Values) {
            Some(heap) => listed(&Heaps(heap)),
            None => {
                let (pile, options) = (0, proof.winning_options(piles, most)?.into_iter());
                let change = |after| Change {
                    pile,
                    before: piles.to_vec(),
                    after,
                };
                Ok(options.map(|after| change(after).into()).collect())
            }
        };
        found.extend(self.0.ask((piles, of), listed, read_off)?);
        Ok(())
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        let (piles, of) = (&position.piles[..], self.0.needed(&position.piles));
        let read_off = |proof: &Proof| {
            let sums = self.heap_game().filter(|_| proof.gives(Of::Values));
            let sums = sums.map(|heap| Heaps(heap).explain(position)).transpose()?;
            let source = "That is too far to search, but the answer is proved for every position \
                          by induction on its digits; \"grundy find\" shows it.";
            Ok([vec![source.into()], sums.unwrap_or_default()].concat())
        };
        self.0.ask((piles, of), |it| it.explain(position), read_off)
    }

    fn coordinates(&self) -> usize {
        self.0.searched.coordinates()
    }

    fn fixed_piles(&self) -> Option<usize> {
        self.0.searched.fixed_piles()
    }

    fn is_misere(&self) -> bool {
        self.0.searched.is_misere()
    }

    fn heap_game(&self) -> Option<Rc<dyn HeapGame>> {
        let (game, searched) = (Self(self.0.clone()), self.0.searched.heap_game()?);
        Some(Rc::new(ExtendedHeap { game, searched }))
    }
}

fn heap_of(game: &dyn PileGame) -> Rc<dyn HeapGame> {
    game.heap_game()
        .expect("all games of one rule have values, or none")
}

impl HeapGame for ExtendedHeap {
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
        let beyond = &self.game.0;
        beyond.ask(
            (piles, Of::Values),
            |it| heap_of(it).sum(piles),
            |it| beyond.sum(piles, it),
        )
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        let (beyond, of) = (&self.game.0, self.game.0.needed(piles));
        let read_off = |_: &Proof| self.game.outcome(&Position::start(piles.to_vec()));
        beyond.ask((piles, of), |it| heap_of(it).outcome(piles), read_off)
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
        let read_off = |proof: &Proof| proof.options_worth(pile, target.0 as i128, most);
        found.extend(self.game.0.ask((pile, Of::Values), listed, read_off)?);
        Ok(())
    }
}

/// The cases of a rule with `turn` or a clause, which has the most to say of those it can search.
pub struct ExtendedCases {
    pub searched: SearchedCases,
    pub game: Rc<Extended>,
}

impl Game for ExtendedCases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let case = self.searched.read_case(input)?;
        let position = Position::start(case.positions.iter().map(|&it| it as u64).collect());
        self.game.outcome(&position)?;
        Ok(match self.game.0.known(&position.piles, Of::Outcomes) {
            Some(_) => PileCase::boxed(self.game.clone(), position.piles),
            None => Box::new(case),
        })
    }
}
