//! A searched rule on numbers as a game of one pile, so that its outcomes can be searched for patterns.

use std::cell::RefCell;
use std::rc::Rc;

use super::{Prospect, Search, SearchedCase, State};
use crate::base::{Outcome, Result};
use crate::games::model::{Case, Found, MoveSeries, PileGame, Position, Series};
use crate::lang::eval::all_signed;

pub struct SearchedPiles {
    pub name: String,
    pub search: Rc<RefCell<Search>>,
}

impl SearchedPiles {
    fn case(&self, position: &Position) -> Result<SearchedCase> {
        Ok(SearchedCase {
            search: self.search.clone(),
            positions: all_signed(&position.piles)?,
        })
    }
}

impl PileGame for SearchedPiles {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn coordinates(&self) -> usize {
        self.search.borrow().layout().0.len()
    }

    fn fixed_piles(&self) -> Option<usize> {
        Some(1)
    }

    fn work(&self) -> Option<u64> {
        Some(self.search.borrow().work())
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        self.case(position)?.outcome()
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        let search = &mut *self.search.borrow_mut();
        let start = State::start(&all_signed(&position.piles)?, search.layout());
        let Prospect::Moves { steps, .. } = search.prospect(&start)? else {
            return Ok(Vec::new());
        };
        let series = steps.iter().map(|step| MoveSeries {
            piles: vec![0],
            after: Series::single(step.after[0].iter().map(|&it| it as u64).collect()),
        });
        Ok(series.collect())
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        self.case(position)?.advised_moves(Outcome::First, found)
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        self.case(position)?.explain()
    }
}
