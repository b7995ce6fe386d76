//! Games on exactly two piles that are solved for their outcome.

use std::rc::Rc;

use super::Move;
use super::{Case, Found, Game, MoveSeries, Outcome, PileCase, PileGame, Position};
use crate::base::Result;
use crate::io::Input;

/// Each function takes the two piles.
#[derive(Clone, Copy)]
pub struct PairGame {
    pub name: &'static str,
    pub first_wins: fn(u64, u64) -> bool,
    pub legal_moves: fn(u64, u64) -> Vec<MoveSeries>,
    pub winning_moves: fn(u64, u64) -> Vec<Move>,
    pub explain: fn(u64, u64) -> Vec<String>,
}

impl Game for PairGame {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let piles = vec![input.number("the pile a")?, input.number("the pile b")?];
        Ok(PileCase::boxed(Rc::new(*self), piles))
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let (a, b) = (input.number("the pile a")?, input.number("the pile b")?);
        Ok(Outcome::first_if((self.first_wins)(a, b)))
    }
}

fn at<T>(position: &Position, function: fn(u64, u64) -> T) -> T {
    function(position.piles[0], position.piles[1])
}

impl PileGame for PairGame {
    fn name(&self) -> String {
        self.name.into()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        Ok(Outcome::first_if(at(position, self.first_wins)))
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        Ok(at(position, self.legal_moves))
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        found.extend(at(position, self.winning_moves));
        Ok(())
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        Ok(at(position, self.explain))
    }

    fn fixed_piles(&self) -> Option<usize> {
        Some(2)
    }
}
