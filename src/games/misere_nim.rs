//! Misère Nim: taking the last stone loses. As Nim, but reversed when no pile exceeds 1
//! (Bouton, 1901). O(n).

use std::rc::Rc;

use super::model::shortcut::{Verdict, WithShortcut};
use super::model::{
    Case, Change, Counting, Entry, Field, Found, Game, HeapGame, Heaps, Kernel, Method, Move,
    MoveSeries, Outcome, Parameters, PileCases, PileForm, PileGame, Position, Solved, explain,
};
use super::nim::Nim;
use crate::base::Result;
use crate::io::Input;
use crate::sg::{Nimber, ProvedPeriod};

pub static MISERE_NIM: Entry = Entry {
    name: "misere-nim",
    aliases: &["anti-nim", "反尼姆", "反nim"],
    rule: "take any number from one pile; taking the last loses",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForOutcome,
    cases: |_| WithShortcut::boxed(Box::new(Cases), shortcut),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(misere_nim()),
    }),
    kernel: Kernel {
        source: include_str!("misere_nim.rs"),
        function: Some("misere_nim_first_wins"),
        method: Method::Formula,
        parameters: Parameters::Any,
    },
};

mod kernel {
    /// As in Nim, but reversed when no pile exceeds 1.
    #[inline]
    pub fn misere_nim_first_wins(piles: &[u64]) -> bool {
        let mut nim_sum: u64 = 0;
        let mut some_exceed_one = false;
        for &pile in piles {
            nim_sum ^= pile;
            some_exceed_one |= pile > 1;
        }
        (nim_sum != 0) == some_exceed_one
    }
}

fn shortcut(numbers: &[u64]) -> Option<Verdict> {
    Verdict::of_piles(numbers, 1, kernel::misere_nim_first_wins)
}

struct Cases;

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        PileCases(misere_nim()).read(input)
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let count = input.number("the number of piles")?;
        let (mut xor, mut bits) = (0, 0);
        input.stream(count, "a pile", &mut |piles| {
            (xor, bits) = piles
                .iter()
                .fold((xor, bits), |(xor, bits), pile| (xor ^ pile, bits | pile));
            Ok(())
        })?;
        Ok(Outcome::first_if((xor != 0) == (bits > 1)))
    }
}

fn misere_nim() -> Rc<dyn PileGame> {
    Rc::new(Tame {
        name: MISERE_NIM.name.into(),
        principle: "Misère Nim: take any number from one pile; taking the last stone loses.".into(),
        normal: Rc::new(Nim),
        counts_up_to: None,
        period: Some(ProvedPeriod::closed_form(2, 1, 0)),
    })
}

/// A misère game that is misère Nim on the values that its piles have in normal play.
pub(super) struct Tame {
    pub name: String,
    pub principle: String,
    pub normal: Rc<dyn HeapGame>,
    pub counts_up_to: Option<u64>,
    /// Of one pile's outcomes.
    pub period: Option<ProvedPeriod>,
}

impl Tame {
    fn values(&self, position: &Position) -> Result<Vec<u64>> {
        let value = |&pile: &u64| Ok(self.normal.value(&[pile])?.0 as u64);
        position.piles.iter().map(value).collect()
    }
}

impl PileGame for Tame {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        let values = self.values(position)?;
        Ok(Outcome::first_if(kernel::misere_nim_first_wins(&values)))
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        Heaps(self.normal.clone()).legal_moves(position)
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        let values = self.values(position)?;
        let xor = values.iter().fold(0, |xor, value| xor ^ value);
        let large = values.iter().filter(|&&value| value > 1).count();
        for (pile, (&size, &value)) in position.piles.iter().zip(&values).enumerate() {
            let others_are_small = large == usize::from(value > 1);
            let target = xor ^ value ^ u64::from(others_are_small);
            let mut options = Found::up_to(found.room());
            self.normal
                .options_worth(&[size], target.into(), &mut options)?;
            found.extend(
                options
                    .into_vec()
                    .iter()
                    .map(|left| Change::resize(pile, size, left[0])),
            );
        }
        Ok(())
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        if let (Some(most), &[target @ 1..=u64::MAX]) = (self.counts_up_to, &position.piles[..]) {
            return Ok(Counting { target, most }.explain());
        }
        let values = Vec::from_iter(self.values(position)?.into_iter().map(Nimber::from));
        let count = |wanted: fn(u128) -> bool| values.iter().filter(|it| wanted(it.0)).count();
        let conclusion = match (count(|value| value > 1), count(|value| value == 1)) {
            _ if values.len() == 1 => "The mover loses only when it counts as 1, so the winner leaves such piles.".into(),
            (0, ones) => format!(
                "No pile counts as more than 1, so the mover wins when an even number count as 1; here {ones}."
            ),
            (1, _) => "Just one pile counts as more than 1: make it 0 or 1, to leave an odd number of 1s.".into(),
            _ => "Several piles count as more than 1, so as in Nim the mover wins unless the xor is 0.".into(),
        };
        let mut lines = vec![self.principle.clone()];
        match values[..] {
            [value] => lines.push(format!(
                "The pile of {} counts as {value}.",
                position.piles[0]
            )),
            _ => lines.extend(explain::xor_columns(&values, |pile| {
                format!("pile {}", pile + 1)
            })),
        }
        lines.push(conclusion);
        let mut found = Found::up_to(1);
        self.winning_moves(position, &mut found)?;
        if let [Move::Changes(changes)] = &found.into_vec()[..]
            && count(|value| value > 1) > 1
        {
            let (pile, xor) = (changes[0].pile, values.iter().fold(0, |xor, it| xor ^ it.0));
            lines.push(explain::step_to_zero(
                values[pile],
                Nimber(xor),
                &format!("pile {}", pile + 1),
            ));
        }
        Ok(lines)
    }

    fn counts_up_to(&self) -> Option<u64> {
        self.counts_up_to
    }

    fn is_misere(&self) -> bool {
        true
    }

    fn outcome_period(&self) -> Option<ProvedPeriod> {
        self.period
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::misere(twin::taking(|_| true));
        for piles in twin::lists(4, 5) {
            twin.check(&MISERE_NIM, &twin::counted(&[], &piles), &piles);
            twin.check_piles("misere-nim", &piles);
        }
        twin.check_period("misere-nim");
    }

    #[test]
    fn the_xor_rule_is_reversed_when_no_pile_exceeds_one() {
        let answer = |piles: &[u64]| twin::answer(&MISERE_NIM, &twin::counted(&[], piles));
        assert_eq!(answer(&[1, 1]), "First 1: 1 -> 0; 2: 1 -> 0");
        assert_eq!(answer(&[1]), "Second");
        assert_eq!(answer(&[1, 1, 1]), "Second");
        assert_eq!(answer(&[1, 1, 5]), "First 3: 5 -> 1");
        assert_eq!(answer(&[1, 5]), "First 2: 5 -> 0");
        assert_eq!(answer(&[5]), "First 1: 5 -> 1");
        assert_eq!(answer(&[]), "First");
    }
}
