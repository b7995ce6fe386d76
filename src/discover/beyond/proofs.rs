//! The proofs of one rule, each sought when a position first needs it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::{Answers, Patterns};
use crate::base::{Budget, Error, Outcome, Result};
use crate::discover::prove::{Claim, Proof, Prover, Statement, work};
use crate::discover::{BoundRule, Findings, Of, Reach, View};
use crate::games::model::PileGame;
use crate::lang::tree::Binary;
use crate::rules::Play;
use crate::sg::Nimber;

/// A position too large for any table gets this much search before the prover is asked. That is
/// enough for most sparse games.
const WORK_OF_A_HASTY_SEARCH: u64 = 20_000_000;
/// A rule that has no proof may have one for the positions that keep some coordinate this low.
const LARGEST_SMALL_COORDINATE: u64 = 32;

pub struct Proofs {
    rule: BoundRule,
    assumed: Rc<[Statement]>,
    budget: Budget,
    /// `None` for a known game, whose own theorems come first.
    hasty: OnceCell<Option<Rc<dyn PileGame>>>,
    tried: RefCell<Vec<Tried>>,
}

/// One request to the prover, and what came of it.
struct Tried {
    of: Of,
    /// For each coordinate, the most that it was assumed to be.
    bounds: Vec<Option<u64>>,
    proof: Result<Rc<Proof>>,
}

impl Proofs {
    /// `assumed` are conditions on the starting position.
    pub fn new(rule: BoundRule, assumed: Rc<[Statement]>, budget: Budget) -> Self {
        Self {
            rule,
            assumed,
            budget,
            hasty: OnceCell::new(),
            tried: RefCell::default(),
        }
    }

    fn each<'p>(&self, piles: &'p [u64]) -> impl Iterator<Item = &'p [u64]> + use<'p> {
        piles.chunks(self.rule.rule.coordinates())
    }

    pub(super) fn known(&self, piles: &[u64], of: Of) -> Option<Rc<Proof>> {
        let tried = self.tried.borrow();
        let mut proofs = tried.iter().filter_map(|it| it.proof.as_ref().ok());
        let serves = |it: &&Rc<Proof>| it.gives(of) && self.each(piles).all(|pile| it.covers(pile));
        proofs.find(serves).cloned()
    }

    /// The game on a small budget, if no table would hold `piles` and the prover has not just failed.
    pub(super) fn hasty_search(&self, piles: &[u64]) -> Option<&dyn PileGame> {
        let cells = |pile: &[u64]| {
            pile.iter()
                .fold(1u64, |all, it| all.saturating_mul(it.saturating_add(1)))
        };
        let is_far = self.each(piles).any(|it| cells(it) > self.budget.memory);
        if !is_far
            || self
                .tried
                .borrow()
                .last()
                .is_some_and(|it| it.proof.is_err())
        {
            return None;
        }
        let game = || {
            self.rule
                .game(self.budget.counted(WORK_OF_A_HASTY_SEARCH))
                .ok()
        };
        self.hasty
            .get_or_init(|| (!self.rule.is_known()).then(game)?)
            .as_deref()
    }

    /// `patterns` are the rule's, and spare it a second search for them.
    pub(super) fn prove(
        &self,
        piles: &[u64],
        of: Of,
        patterns: Option<&Patterns>,
    ) -> Result<Rc<Proof>> {
        let width = self.rule.rule.coordinates();
        if self.each(piles).count() > 1 && self.rule.play == Play::Misere {
            return Err(Error::limit("in misère play, piles do not add"));
        }
        let most = |axis: usize| self.each(piles).map(|pile| pile[axis]).max();
        let small = (0..width).map(|axis| most(axis).filter(|&it| it <= LARGEST_SMALL_COORDINATE));
        let mut why = Error::limit("the position is outside what was assumed");
        for bounds in [vec![None; width], small.collect()] {
            let is_same = |it: &Tried| it.of == of && it.bounds == bounds;
            let mut tried = self.tried.borrow_mut();
            let place = tried.iter().position(is_same).unwrap_or_else(|| {
                let proof = self.attempt(of, &bounds, patterns);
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

    fn attempt(
        &self,
        of: Of,
        bounds: &[Option<u64>],
        patterns: Option<&Patterns>,
    ) -> Result<Rc<Proof>> {
        let (signature, mut assumed) = (&self.rule.rule.tree().signature, self.assumed.to_vec());
        for (axis, bound) in bounds.iter().enumerate() {
            let at_most =
                |most: u64| Statement::bound(signature, axis, Binary::LessOrEqual, most as i64);
            assumed.extend(bound.map(at_most));
        }
        let (is_general, work) = (bounds.iter().all(Option::is_none), work(self.budget));
        let mut prover = Prover::of(&self.rule, assumed, work / if is_general { 2 } else { 4 });
        let learned = prover.solve(of);
        if learned.is_ok() || !is_general || !prover.could_use_a_formula_for_values(of) {
            return learned;
        }
        // Values that grow without end cannot be learned, but a formula for them can be proved.
        let findings = match patterns {
            Some(patterns) => patterns.findings(),
            None => &Findings::of(
                &View::of_rule(self.rule.clone(), self.budget)?,
                Reach::WITHOUT_LEARNING,
            ),
        };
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
}

impl Answers for Proof {
    fn has_values(&self) -> bool {
        self.gives(Of::Values)
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        Ok(Nimber(self.entry(pile, Of::Values)? as u128))
    }

    fn outcome(&self, pile: &[u64]) -> Result<Outcome> {
        Ok(Outcome::of_score(self.entry(pile, Of::Outcomes)? as i64))
    }

    fn options_worth(&self, pile: &[u64], value: Nimber, most: usize) -> Result<Vec<Vec<u64>>> {
        Proof::options_worth(self, pile, value.0 as i128, most)
    }

    fn winning_options(&self, pile: &[u64], most: usize) -> Result<Vec<Vec<u64>>> {
        Proof::winning_options(self, pile, most)
    }

    fn source(&self) -> &'static str {
        "That is too far to search, but the answer is proved for every position by induction on \
         its digits; \"grundy find\" shows it."
    }
}
