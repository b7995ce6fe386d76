//! A rule in misère play. Outcomes are exact, and never come from an xor.

use std::cell::RefCell;
use std::rc::Rc;

use super::listing::in_series;
use super::search::Search;
use super::solver::Solver;
use super::walk::OptionWalker;
use super::{CompiledRule, Play};
use crate::base::Result;
use crate::games::model::{
    Change, Found, HeapGame, MoveSeries, Outcome, Parts, PileGame, Position,
};
use crate::lang::eval::all_signed;
use crate::sg::{Nimber, ProvedPeriod};

pub struct MisereRule {
    rule: Rc<CompiledRule>,
    /// Whether every move leaves exactly one pile, so that a lone pile stays one.
    keeps_one_pile: bool,
    /// The rule in normal play, if it is a subtraction game. A lone pile then loses in misère play
    /// exactly when it is worth 1 (Ferguson, 1974).
    subtraction: Option<Rc<dyn HeapGame>>,
    solver: RefCell<Solver>,
    /// For the positions that are not one pile for good.
    whole: Rc<RefCell<Search>>,
}

impl MisereRule {
    pub fn new(
        walker: OptionWalker,
        whole: Rc<RefCell<Search>>,
        subtraction: Option<Rc<dyn HeapGame>>,
    ) -> Self {
        let rule = walker.rule.clone();
        Self {
            rule: rule.clone(),
            subtraction,
            keeps_one_pile: rule.simplified.keeps_one_part(),
            whole,
            solver: RefCell::new(Solver::new(walker, Play::Misere)),
        }
    }

    fn first_wins(&self, piles: &[u64]) -> Result<bool> {
        if let (Some(game), [_]) = (&self.subtraction, piles) {
            return Ok(game.value(piles)? != Nimber(1));
        }
        let (solver, piles) = (&mut *self.solver.borrow_mut(), all_signed(piles)?);
        if self.keeps_one_pile && piles.len() == self.coordinates() {
            return Ok(solver.value(&piles)? != 0);
        }
        // Pile by pile first, which finds any cycle or fault, and any pile far out of reach.
        for pile in piles.chunks(self.coordinates()) {
            solver.value(pile)?;
        }
        Ok(self.whole.borrow_mut().result(&piles)? > 0)
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Vec<u64>>> {
        self.solver
            .borrow_mut()
            .walker
            .all_options(&all_signed(pile)?)
    }

    /// Gives `visit` each move in order, with whether it wins, for as long as it says to go on.
    fn judge_moves(
        &self,
        piles: &[u64],
        mut visit: impl FnMut(Change, bool) -> bool,
    ) -> Result<()> {
        let width = self.coordinates();
        for (pile, before) in piles.chunks(width).enumerate() {
            for after in self.options(before)? {
                let left = [&piles[..pile * width], &after, &piles[(pile + 1) * width..]].concat();
                let before = before.to_vec();
                if !visit(
                    Change {
                        pile,
                        before,
                        after,
                    },
                    !self.first_wins(&left)?,
                ) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}

impl PileGame for MisereRule {
    fn name(&self) -> String {
        format!("misère {}", self.rule.name())
    }

    fn coordinates(&self) -> usize {
        self.rule.coordinates()
    }

    fn work(&self) -> Option<u64> {
        Some(self.solver.borrow().walker.env.all_work() + self.whole.borrow().work())
    }

    fn is_misere(&self) -> bool {
        true
    }

    fn outcome_period(&self) -> Option<ProvedPeriod> {
        let game = self.subtraction.as_ref()?;
        let proved = game.period().filter(|proved| proved.period.saltus == 0)?;
        let budget = self.solver.borrow().walker.env.budget();
        let zero_if_lost = |pile| Ok(game.value(&[pile])? ^ Nimber(1));
        proved.of_outcomes(budget, zero_if_lost).ok()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        self.first_wins(&position.piles).map(Outcome::first_if)
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        let mut moves = Vec::new();
        for (index, pile) in position.piles.chunks(self.coordinates()).enumerate() {
            let piles = vec![index];
            let of_pile = |after| MoveSeries {
                piles: piles.clone(),
                after,
            };
            moves.extend(in_series(self.options(pile)?).into_iter().map(of_pile));
        }
        Ok(moves)
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        self.judge_moves(&position.piles, |change, wins| {
            found.extend(wins.then_some(change));
            !found.is_full()
        })
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        const MOVES_SHOWN: usize = 8;
        let mut lines = vec![
            format!(
                "The options are {}. The player with no move wins.",
                self.rule.name()
            ),
            "Values do not add in misère play, so whole positions are searched.".into(),
        ];
        let mut tried = 0;
        self.judge_moves(&position.piles, |change, wins| {
            tried += 1;
            lines.push(match (tried > MOVES_SHOWN, wins) {
                (true, _) => "  ...".into(),
                (false, true) => format!("  {change} leaves a loss for the other player"),
                (false, false) => format!("  {change} leaves a win for the other player"),
            });
            tried <= MOVES_SHOWN
        })?;
        if tried == 0 {
            let piles = Parts::new(&position.piles, self.coordinates());
            lines.push(format!("There is no move from {piles}."));
        }
        Ok(lines)
    }
}
