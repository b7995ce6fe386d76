//! Staircase Nim: move stones one step down. Stones moved onto an odd step can be moved on at
//! once, so the game is Nim on the odd steps (Winning Ways, on the silver dollar game). O(n).

use std::rc::Rc;

use super::model::{
    Case, Change, Entry, Field, Found, Game, Kernel, Method, Move, MoveSeries, Outcome, Parameters,
    PileForm, PileGame, Position, Series, Solved, explain,
};
use crate::base::{Error, Result};
use crate::io::Input;
use crate::sg::Nimber;

pub static STAIRCASE: Entry = Entry {
    name: "staircase",
    aliases: &["阶梯", "阶梯尼姆", "阶梯nim"],
    rule: "move stones one step down; step 1 feeds the floor",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |_| Box::new(Staircase),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Rc::new(Staircase)),
    }),
    kernel: Kernel {
        source: include_str!("staircase.rs"),
        function: Some("staircase_value"),
        method: Method::Steps,
        parameters: Parameters::Any,
    },
};

mod kernel {
    /// Nim on steps 1, 3, 5, ...
    #[inline]
    pub fn staircase_value(piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for i in (0..piles.len()).step_by(2) {
            value ^= piles[i];
        }
        value
    }
}

struct Staircase;

impl Game for Staircase {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let count = input.number("the number of steps")?;
        Ok(Box::new(Steps(input.list(count, "a pile")?)))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        let count = input.number("the number of steps")?;
        let (mut sum, mut skipped) = (0, 0);
        input.stream(count, "a pile", &mut |piles| {
            sum ^= kernel::staircase_value(&piles[skipped..]);
            skipped ^= piles.len() % 2;
            Ok(())
        })?;
        Ok(sum.into())
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(self.read_value(input)?.into())
    }
}

struct Steps(Vec<u64>);

impl Steps {
    /// Moves `stones` down from the pile at `index`.
    fn descent(&self, index: usize, stones: u64) -> Move {
        let above = Change::resize(index, self.0[index], self.0[index] - stones);
        let Some(lower) = index.checked_sub(1) else {
            return above.into();
        };
        let below = self.0[lower];
        match below.checked_add(stones) {
            Some(after) => Move::Changes(vec![Change::resize(lower, below, after), above]),
            None => Move::Overflowing { below, above },
        }
    }
}

impl Case for Steps {
    fn value(&self) -> Result<Nimber> {
        Ok(kernel::staircase_value(&self.0).into())
    }

    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()> {
        let difference = self.value()? ^ target;
        let moves = (0..self.0.len()).step_by(2).filter_map(|index| {
            let size = u128::from(self.0[index]);
            let wanted = size ^ difference.0;
            let from = index + usize::from(wanted > size);
            let stones = u64::try_from(wanted.abs_diff(size)).ok()?;
            (stones <= *self.0.get(from)?).then(|| self.descent(from, stones))
        });
        found.extend(moves);
        Ok(())
    }

    fn explain(&self) -> Result<Vec<String>> {
        let values = Vec::from_iter(self.0.iter().step_by(2).map(|&pile| Nimber::from(pile)));
        let mut lines = vec![
            "Staircase: move stones one step down; step 1 feeds the floor.".into(),
            "Stones moved onto an odd step can be moved on at once, so this is Nim on the odd steps.".into(),
        ];
        lines.extend(explain::xor(&values, |index| {
            format!("step {}", 2 * index + 1)
        }));
        Ok(lines)
    }
}

impl PileGame for Staircase {
    fn name(&self) -> String {
        STAIRCASE.name.into()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        Ok(Outcome::first_if(
            kernel::staircase_value(&position.piles) != 0,
        ))
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        let piles = &position.piles;
        if piles
            .iter()
            .try_fold(0u64, |sum, &pile| sum.checked_add(pile))
            .is_none()
        {
            return Err(Error::limit(
                "a staircase is played with at most 2^64-1 stones in all",
            ));
        }
        let moves = |index: usize| {
            let mut after = Series::takes(piles[index], 1, u64::MAX)?;
            if index > 0 {
                after.first.insert(0, piles[index - 1] + 1);
                after.step.insert(0, 1);
            }
            let piles = Vec::from_iter(index.saturating_sub(1)..=index);
            Some(MoveSeries { piles, after })
        };
        Ok((0..piles.len()).filter_map(moves).collect())
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        Steps(position.piles.clone()).winning_moves(found)
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        Steps(position.piles.clone()).explain()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::normal(|piles| {
            let mut options = Vec::new();
            for (step, &size) in piles.iter().enumerate() {
                for stones in 1..=size {
                    let below = step
                        .checked_sub(1)
                        .map(|lower| (lower, piles[lower] + stones));
                    let sizes = Vec::from_iter(below.into_iter().chain([(step, size - stones)]));
                    options.push(twin::resizing(piles, &sizes));
                }
            }
            options
        });
        for piles in twin::lists(5, 3) {
            twin.check(&STAIRCASE, &twin::counted(&[], &piles), &piles);
            twin.check_piles("staircase", &piles);
        }
    }

    #[test]
    fn a_move_may_heap_more_than_u64_on_a_step() {
        let expected = "; 2: 18446744073709551615 -> 18446744073709551620, 3: 5 -> 0";
        assert!(twin::answer(&STAIRCASE, &[3, 0, u64::MAX, 5]).ends_with(expected));
        assert!(
            Staircase
                .legal_moves(&Position::start(vec![0, u64::MAX, 5]))
                .is_err()
        );
    }
}
