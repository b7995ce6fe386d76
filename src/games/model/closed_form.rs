//! What games with a formula share: cases that cost no allocation, and their parameters.

use std::rc::Rc;

use super::heap_game::stream_value;
use super::{Case, Game, HeapGame, Heaps, Outcome, PileCase};
use crate::base::{Error, Result};
use crate::io::{Input, Numbers, parse_number};
use crate::sg::Nimber;

/// Cases `n PARAMETERS a1..an`, given a function that reads the parameters.
pub struct FormulaCases<G>(pub fn(&mut dyn Input) -> Result<G>);

impl<G: HeapGame + 'static> Game for FormulaCases<G> {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let count = input.number("the number of piles")?;
        let game = Rc::new(Heaps(Rc::new(self.0(input)?)));
        Ok(PileCase::boxed(game, input.list(count, "a pile")?))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        let count = input.number("the number of piles")?;
        stream_value(&self.0(input)?, count, input)
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(self.read_value(input)?.into())
    }
}

/// Reads the parameters after a game's colon with the function that reads them in a case.
pub fn parameters<T>(list: &str, read: fn(&mut dyn Input) -> Result<T>) -> Result<T> {
    let number = |word: &str| parse_number(word.trim(), "a parameter");
    let numbers: Vec<u64> = list.split(',').map(number).collect::<Result<_>>()?;
    let mut input = Numbers(&numbers);
    let parameters = read(&mut input)?;
    match input.0.first() {
        Some(extra) => Err(Error::new(format!(
            "expected no more parameters, found {extra}"
        ))),
        None => Ok(parameters),
    }
}
