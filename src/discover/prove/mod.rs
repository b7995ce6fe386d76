//! Proves a rule's answer for every position, by induction on finite automata.
//!
//! `logic` has the automata. `translate`, `game` and `claim` turn the typed tree into them. A proof
//! has three parts: `domain` finds positions that no move leaves, `ending` shows that play ends,
//! and `induction` that each entry follows from those of the options. `learn` and `search` only
//! guess, and what they guess is proved in the same way.
//!
//! `Prover` is the way in. `observed` puts the patterns of a game to it, and `problem` the formulas
//! of a problem file.
//!
//! The proof is in exact arithmetic. So it agrees with a search wherever that does not overflow.

mod claim;
mod domain;
mod ending;
mod game;
mod induction;
mod learn;
mod logic;
mod observed;
mod problem;
mod proof;
mod search;
#[cfg(test)]
mod tests;
mod translate;

use std::collections::VecDeque;
use std::rc::Rc;

pub use claim::{Claim, Counterexample, Statement, Verdict};
pub use problem::{Line, PROVED, Refutation, Ruling, vouch_for_formulas};
pub use proof::Proof;

use super::{BoundRule, Of};
use crate::base::{Budget, Error, Outcome, Result};
use crate::lang::eval::Value;
use crate::lang::tree::{Expr, Payoff, Rule};
use crate::rules::Play;
use domain::{Extent, FiniteGame};
use learn::learned;
use logic::{Attempt, Digits, Obstacle, Space, outside};
use search::Search;

/// The usual allowance of one prover, roughly in nanoseconds.
pub const WORK: u64 = 1_000_000_000;
/// Each way to a proof first gets one part in this many of the work.
const SHORT_TRY: u64 = 40;

/// All that is known of one rule with its parameters fixed.
pub struct Prover {
    rule: Rule,
    arguments: Vec<Value>,
    assumed: Vec<Statement>,
    work_left: u64,
    spaces: [Rc<Space>; 2],
    games: Vec<Translation>,
    searches: Vec<(Of, Search)>,
    proofs: Vec<Rc<Proof>>,
}

/// The rule as automata, in one system of digits and for one extent.
type Translation = ((Digits, Extent), Attempt<Rc<FiniteGame>>);
type Method<'m, T> = dyn Fn(&mut Prover, &Rc<Space>) -> Attempt<T> + 'm;

/// The allowance that goes with a user's budget.
pub fn work(budget: Budget) -> u64 {
    let times_the_usual = budget.time.as_secs() / Budget::default().time.as_secs();
    let most = u64::try_from(budget.time.as_nanos()).unwrap_or(u64::MAX);
    WORK.saturating_mul(times_the_usual.clamp(1, 1 << 20))
        .min(most)
}

/// Refuses the kinds of rule that the method is not for.
fn admit(rule: &Rule) -> Result<()> {
    match rule.payoff {
        _ if !rule.signature.layout.is_fixed() => Err(Error::limit("its position holds a list")),
        Payoff::Score => Err(Error::limit("it has a score")),
        Payoff::Outcome | Payoff::Grundy => Ok(()),
    }
}

fn refusal(obstacle: Obstacle) -> Error {
    Error::limit(match obstacle {
        Obstacle::Work | Obstacle::Unsuited => "no small automaton was found for it".into(),
        Obstacle::Outside(reason) => reason,
    })
}

impl Prover {
    /// `assumed` are conditions on the starting position. All its attempts share `work`.
    pub fn new(
        rule: &Rule,
        arguments: &[Value],
        play: Play,
        assumed: Vec<Statement>,
        work: u64,
    ) -> Self {
        let mut rule = rule.clone();
        if play == Play::Misere {
            (rule.stuck, rule.payoff) = (Expr::outcome(Outcome::First, 0), Payoff::Outcome);
        }
        let coordinates = rule.signature.coordinates.len();
        Self {
            rule,
            arguments: arguments.to_vec(),
            assumed: assumed.into_iter().flat_map(Statement::conjuncts).collect(),
            work_left: work,
            spaces: [Digits::Binary, Digits::Fibonacci].map(|it| Space::new(it, coordinates)),
            games: Vec::new(),
            searches: Vec::new(),
            proofs: Vec::new(),
        }
    }

    pub fn of(rule: &BoundRule, assumed: Vec<Statement>, work: u64) -> Self {
        Self::new(rule.rule.tree(), &rule.arguments, rule.play, assumed, work)
    }

    fn has_values(&self) -> bool {
        self.rule.is_impartial()
    }

    /// Sets the work that is left.
    pub fn allow(&mut self, work: u64) {
        self.work_left = work;
    }

    /// Whether the rule is within the method, and such entries of it call for Grundy values.
    pub fn could_use_a_formula_for_values(&self, of: Of) -> bool {
        let mut games = self.games.iter().filter_map(|it| it.1.as_ref().ok());
        self.has_values() && games.any(|it| of == Of::Values || it.game.splits())
    }

    pub fn test(&mut self, claim: Claim) -> Verdict {
        let judge = |this: &mut Self, space: &Rc<Space>| this.judge(space, claim);
        let learn_and_compare = |this: &mut Self, space: &Rc<Space>| {
            // A formula that automata cannot follow is not worth the learning.
            if !claim.recurs() {
                claim.translate(&this.game(space, Extent::Wide)?.game.domain, false)?;
            }
            let proof = this.learn(space, claim.of)?;
            claim.compare(&proof.table, &proof.game().domain, &this.assumed)
        };
        self.attempt(claim.of, &[&judge, &learn_and_compare]).into()
    }

    /// Says why, if the rule is outside the method.
    fn check_rule(&mut self) -> Result<()> {
        let translate = |this: &mut Self, space: &Rc<Space>| this.game(space, Extent::Wide);
        self.attempt(Of::Outcomes, &[&translate]).map(drop)
    }

    /// What has been proved already, if it gives such entries.
    pub fn known(&self, of: Of) -> Option<Rc<Proof>> {
        self.proofs.iter().find(|it| it.gives(of)).cloned()
    }

    /// That, or else an automaton that is learned and then proved.
    pub fn solve(&mut self, of: Of) -> Result<Rc<Proof>> {
        match self.known(of) {
            Some(proof) => Ok(proof),
            None => self.attempt(of, &[&|this, space| this.learn(space, of)]),
        }
    }

    /// Gives each method, in each digits, a short try. Those that need more then share the rest.
    fn attempt<T>(&mut self, of: Of, methods: &[&Method<T>]) -> Result<T> {
        admit(&self.rule)?;
        if of == Of::Values && !self.has_values() {
            return Err(Error::limit("it has no Grundy values"));
        }
        let ways = methods
            .iter()
            .flat_map(|it| self.spaces.clone().map(|space| (it, space)));
        let (mut ways, short) = (VecDeque::from_iter(ways), self.work_left / SHORT_TRY);
        let mut short_tries = ways.len();
        while let Some((method, space)) = ways.pop_front() {
            let share = match short_tries {
                // Binary digits serve far more often.
                0 if space.digits == Digits::Binary => 2 * self.work_left / (ways.len() as u64 + 2),
                0 => self.work_left / (ways.len() as u64 + 1),
                _ => short,
            };
            space.allow(share);
            let result = method(self, &space);
            self.work_left -= share - space.work_left();
            match result {
                Ok(result) => return Ok(result),
                Err(Obstacle::Work) if short_tries > 0 => ways.push_back((method, space)),
                Err(Obstacle::Work | Obstacle::Unsuited) => {}
                Err(obstacle) => return Err(refusal(obstacle)),
            }
            short_tries = short_tries.saturating_sub(1);
        }
        Err(refusal(Obstacle::Work))
    }

    fn game(&mut self, space: &Rc<Space>, extent: Extent) -> Attempt<Rc<FiniteGame>> {
        let key = (space.digits, extent);
        if let Some((_, game)) = self.games.iter().find(|it| it.0 == key) {
            return game.clone();
        }
        let coordinates = self.rule.signature.coordinates.len();
        let bounds = domain::bounds(space, coordinates, &self.assumed, extent)?;
        let game = match FiniteGame::new(space, &self.rule, &self.arguments, bounds) {
            Err(Obstacle::Work) => return Err(Obstacle::Work),
            // It may fail or loop only beyond the limits.
            Err(_) if extent == Extent::Wide && !self.assumed.is_empty() => {
                self.game(space, Extent::Narrow)
            }
            game => game.map(Rc::new),
        };
        self.games.push((key, game.clone()));
        game
    }

    fn judge(&mut self, space: &Rc<Space>, claim: Claim) -> Attempt<Option<Counterexample>> {
        let fits =
            |it: &&Rc<Proof>| it.game().domain.space.digits == space.digits && it.gives(claim.of);
        if let Some(proof) = self.proofs.iter().find(fits) {
            return claim.compare(&proof.table, &proof.game().domain, &self.assumed);
        }
        if claim.recurs() {
            // It can only be held to a table that is known.
            return Err(Obstacle::Unsuited);
        }
        for extent in [Extent::Wide, Extent::Narrow] {
            let finite = self.game(space, extent)?;
            let claimed = claim.translate(&finite.game.domain, finite.game.splits())?;
            if claim.of != Of::Values && finite.game.splits() {
                // The outcomes of an option's piles do not give the option's.
                break;
            }
            let followed = claimed.table.followed(&finite.game)?;
            let faults = claimed.table.faults(&followed, &finite.game)?;
            let Some(position) = finite.lowest(&faults.or(&claimed.failures)?)? else {
                let formula = Some(claim.statement.evaluator());
                self.proofs
                    .push(Proof::new(finite, claimed.table, formula)?);
                return Ok(None);
            };
            // The claim is right wherever play goes from there, so that entry is the true one.
            if let Some(counterexample) = claim.confirm(&position, &followed, &self.assumed)? {
                return Ok(Some(counterexample));
            }
        }
        // It is wrong only where it claims nothing, or only between a draw and a loss.
        Err(Obstacle::Unsuited)
    }

    fn learn(&mut self, space: &Rc<Space>, wanted: Of) -> Attempt<Rc<Proof>> {
        let finite = self.game(space, Extent::Wide)?;
        let of = match (finite.game.splits(), self.rule.payoff) {
            (false, _) if wanted != Of::Values => Of::Outcomes,
            (_, Payoff::Grundy) => Of::Values,
            _ => return outside("in misère play, values of parts do not add"),
        };
        if !self.searches.iter().any(|it| it.0 == of) {
            self.searches
                .push((of, Search::new(&self.rule, &self.arguments, of)));
        }
        let search = self.searches.iter_mut().find(|it| it.0 == of);
        let table = learned(&finite, of, &mut search.ok_or(Obstacle::Work)?.1)?;
        let proof = Proof::new(finite, table, None)?;
        self.proofs.push(proof.clone());
        Ok(proof)
    }
}
