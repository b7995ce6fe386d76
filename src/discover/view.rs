//! A game seen as a table: an entry for each position, with some coordinates perhaps held fixed.

use std::ops::RangeInclusive;
use std::rc::Rc;

use crate::base::{Budget, Result};
use crate::discover::pattern::Of;
use crate::games::model::{HeapGame, Outcome, PileGame, Position};
use crate::lang::eval::{Evaluator, all_signed};

#[derive(Clone)]
pub struct View {
    pub game: Rc<dyn PileGame>,
    pub heap: Option<Rc<dyn HeapGame>>,
    pub budget: Budget,
    /// The largest number that the game mentions. Up to that pile, it has yet to show all it does.
    pub scale: u64,
    coordinates: Vec<Coordinate>,
}

#[derive(Clone)]
struct Coordinate {
    name: String,
    fixed: Option<u64>,
}

impl View {
    /// `names` has one for each number of a position. `settings` gave the game's parameters.
    pub fn new(game: &Rc<dyn PileGame>, names: &[&str], settings: &str, budget: Budget) -> Self {
        let free = |&name: &&str| Coordinate {
            name: name.into(),
            fixed: None,
        };
        Self {
            game: game.clone(),
            heap: game.heap_game(),
            budget,
            scale: largest_number(&game.name()).max(largest_number(settings)),
            coordinates: names.iter().map(free).collect(),
        }
    }

    /// `None` unless a position can be one number.
    pub fn of_one_pile(game: &Rc<dyn PileGame>, settings: &str, budget: Budget) -> Option<Self> {
        let numbers = game.coordinates() * game.fixed_piles().unwrap_or(1);
        (numbers == 1).then(|| Self::new(game, &["n"], settings, budget))
    }

    /// Holds the free coordinate `name` at `value`.
    pub fn fixing(mut self, name: &str, value: u64) -> Self {
        let named = self.coordinates.iter_mut().filter(|it| it.name == name);
        named.for_each(|it| it.fixed = Some(value));
        self
    }

    /// The names of the free coordinates.
    pub fn axes(&self) -> Vec<&str> {
        let free = self.coordinates.iter().filter(|it| it.fixed.is_none());
        free.map(|it| &*it.name).collect()
    }

    pub fn fixed(&self) -> impl Iterator<Item = (&str, u64)> {
        let all = self.coordinates.iter();
        all.filter_map(|it| Some((&*it.name, it.fixed?)))
    }

    /// Whether the game's position is one number.
    pub fn is_one_pile(&self) -> bool {
        self.coordinates.len() == 1
    }

    /// What its entries are.
    pub fn of(&self) -> Of {
        self.heap.as_ref().map_or(Of::Outcomes, |_| Of::Values)
    }

    /// The game's position, given the free coordinates.
    pub fn position(&self, free: &[u64]) -> Vec<u64> {
        let mut free = free.iter().copied();
        let all = self.coordinates.iter();
        all.filter_map(|it| it.fixed.or_else(|| free.next()))
            .collect()
    }

    #[inline]
    pub fn entry(&self, free: &[u64]) -> Result<u128> {
        match &self.heap {
            Some(heap) if free.len() == self.coordinates.len() => Ok(heap.value(free)?.0),
            Some(heap) => Ok(heap.value(&self.position(free))?.0),
            None => {
                let outcome = self.game.outcome(&Position::start(self.position(free)))?;
                Ok((outcome == Outcome::First).into())
            }
        }
    }

    /// Finds the values up to `largest` in one search, where the game can.
    pub fn tabulate(&self, largest: u64) -> Result<()> {
        match &self.heap {
            Some(heap) if self.is_one_pile() => heap.tabulate(largest),
            _ => Ok(()),
        }
    }

    /// A formula in the free coordinates.
    pub fn formula(&self, text: &str) -> Result<Evaluator> {
        Evaluator::parse("the pattern", text, &self.axes(), self.budget)
    }

    /// A formula's result, whether it is one of the free coordinates or of all.
    pub fn evaluate(&self, formula: &mut Evaluator, free: &[u64]) -> Result<i64> {
        let position = match formula.tree().signature.coordinates.len() {
            count if count == free.len() => all_signed(free),
            _ => all_signed(&self.position(free)),
        };
        formula.at(&position?)
    }
}

/// Gives `visit` each position whose `axes` coordinates are all in `range`, row by row.
pub fn positions(
    axes: usize,
    range: RangeInclusive<u64>,
    mut visit: impl FnMut(&[u64]) -> Result<()>,
) -> Result<()> {
    if range.is_empty() {
        return Ok(());
    }
    let mut position = vec![*range.start(); axes];
    loop {
        visit(&position)?;
        let Some(axis) = position.iter().rposition(|it| it < range.end()) else {
            return Ok(());
        };
        position[axis] += 1;
        position[axis + 1..].fill(*range.start());
    }
}

/// Reads `1000`, `1_000`, `1e3`, `10**3`, `10*100` and `1<<10`, but not the digits of a code such as `0.137`.
fn largest_number(text: &str) -> u64 {
    let text = text.replace([' ', '_'], "").replace("..", ",");
    let in_number = |c: char| c.is_ascii_digit() || ".eE".contains(c);
    let (mut largest, mut last, mut operator) = (0.0f64, 0.0f64, "");
    let runs = text
        .as_bytes()
        .chunk_by(|&a, &b| in_number(a.into()) == in_number(b.into()));
    for run in runs.filter_map(|run| str::from_utf8(run).ok()) {
        let digits = run.trim_matches(['e', 'E']);
        match digits
            .parse::<f64>()
            .ok()
            .filter(|_| run.starts_with(in_number))
        {
            None => operator = run,
            Some(number) => {
                last = match operator {
                    "**" => last.powf(number),
                    "*" => last * number,
                    "<<" => last * number.exp2(),
                    _ if run.contains('.') => 0.0,
                    _ => number,
                };
                largest = largest.max(last);
            }
        }
    }
    largest as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_number_is_found_however_it_is_written() {
        for (text, largest) in [
            ("n-k for k in 1..1_000 if k != 7 else 2", 1000),
            ("K=1e6", 1_000_000),
            ("n-1; n - 10**5", 100_000),
            ("n-2 if n%(300*300) == 0", 90_000),
            ("n-(1<<20)", 1 << 20),
            ("n-(1<<k) for k in 0..9", 9),
            ("octal:0.1377777E5", 0),
            ("subtraction:1,2,99999999999999999999", u64::MAX),
        ] {
            assert_eq!(largest_number(text), largest, "{text}");
        }
    }
}
