//! A rule in normal play, as a game on independent piles.

use std::cell::RefCell;
use std::rc::Rc;

use super::listing::in_series;
use super::solver::Solver;
use super::walk::{OptionWalker, Options};
use super::{CompiledRule, Play};
use crate::base::Result;
use crate::games::model::{Found, HeapGame, Series};
use crate::lang::eval::{all_signed, signed};
use crate::sg::Nimber;

pub struct RuleGame {
    rule: Rc<CompiledRule>,
    solver: RefCell<Solver>,
}

impl RuleGame {
    pub fn new(walker: OptionWalker) -> Self {
        Self {
            rule: walker.rule.clone(),
            solver: RefCell::new(Solver::new(walker, Play::Normal)),
        }
    }
}

impl HeapGame for RuleGame {
    fn name(&self) -> String {
        self.rule.name()
    }

    fn principle(&self) -> String {
        let rule = self.rule.name();
        format!("The options are {rule}. A position is worth the mex of its options' values.")
    }

    fn coordinates(&self) -> usize {
        self.rule.coordinates()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        let (solver, mut sum) = (&mut *self.solver.borrow_mut(), 0);
        if self.coordinates() == 1 {
            for &pile in piles {
                sum ^= solver.value(&[signed(pile)?])?;
            }
        } else if let (2, &[x, y]) = (self.coordinates(), piles) {
            // One pair a case is common, and not worth an allocation.
            sum = solver.value(&[signed(x)?, signed(y)?])?;
        } else {
            for position in all_signed(piles)?.chunks(self.coordinates()) {
                sum ^= solver.value(position)?;
            }
        }
        Ok(u64::from(sum).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        let walker = &mut self.solver.borrow_mut().walker;
        walker.all_options(&all_signed(pile)?).map(in_series)
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let (solver, position) = (&mut *self.solver.borrow_mut(), all_signed(pile)?);
        solver.value(&position)?;
        let is_worth_target = |option: &Options| {
            let mut sum = 0;
            option.parts(pile.len(), |part, copies| {
                sum ^= solver.table.get(part) * (copies % 2) as u32;
            });
            target == u64::from(sum).into()
        };
        for shown in solver
            .walker
            .shown(&position, found.room(), is_worth_target)?
        {
            found.push(shown.into_numbers()?);
        }
        Ok(())
    }

    fn work(&self) -> Option<u64> {
        Some(self.solver.borrow().walker.env.all_work())
    }

    fn tabulate(&self, largest: u64) -> Result<()> {
        let corner = vec![signed(largest)?; self.coordinates()];
        self.solver.borrow_mut().tabulate(&corner)
    }
}
