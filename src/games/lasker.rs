//! Lasker's Nim: take any number from a pile, or split it in two. A pile is worth its size, except
//! that 4k+3 and 4k+4 trade values (Sprague, 1935). O(1) a pile.

use super::model::{
    Entry, Field, FormulaCases, Found, HeapGame, Heaps, Kernel, Method, Outcome, Parameters,
    PileForm, Series, Solved,
};
use crate::base::Result;
use crate::sg::{Nimber, ProvedPeriod};

pub static LASKER: Entry = Entry {
    name: "lasker",
    aliases: &[],
    rule: "take any number, or split a pile in two",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |_| Box::new(FormulaCases(|_| Ok(Lasker))),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Heaps::of(Lasker)),
    }),
    kernel: Kernel {
        source: include_str!("lasker.rs"),
        function: Some("lasker_value"),
        method: Method::Carry,
        parameters: Parameters::Any,
    },
};

mod kernel {
    /// A pile is worth its size, but 4k + 3 and 4k + 4 trade values. These are the low 64 bits.
    #[inline]
    pub fn lasker_value(piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for &pile in piles {
            value ^= if pile == u64::MAX {
                0
            } else if pile % 4 == 3 {
                pile + 1
            } else if pile % 4 == 0 && pile > 0 {
                pile - 1
            } else {
                pile
            };
        }
        value
    }

    /// The 65th bit of the value: a pile of 2^64 - 1 is worth 2^64.
    pub fn lasker_carry(piles: &[u64]) -> bool {
        let mut carry = false;
        for &pile in piles {
            carry ^= pile == u64::MAX;
        }
        carry
    }
}

struct Lasker;

/// What a positive pile must gain to become its value, and a value to become its pile.
fn shift(number: i128) -> i128 {
    [-1, 0, 0, 1][(number & 3) as usize]
}

/// The smaller parts of the splits of `pile` that are worth `target`, among those parts whose
/// value leaves `remainder` mod 4, smallest first.
fn splits_worth(pile: i128, target: i128, remainder: i128) -> impl Iterator<Item = i128> {
    // The two values have a known sum and a known xor, and so known common bits. Only the bits of
    // the xor are left to share out.
    let carries = pile - shift(remainder) - shift(remainder ^ target) - target;
    let (common, free) = (carries / 2, target & !3);
    let possible = carries >= 0 && carries % 2 == 0 && common & target == 0;
    let first = (possible && remainder & !target == common & 3).then_some(0);
    let next = move |&share: &i128| (share != free).then_some((share - free) & free);
    std::iter::successors(first, next)
        .map(move |share| common | remainder | share)
        .filter(move |&value| value != 0 && value != target)
        .map(|value| value + shift(value))
        .take_while(move |&part| 2 * part <= pile)
}

impl HeapGame for Lasker {
    fn name(&self) -> String {
        LASKER.name.into()
    }

    fn principle(&self) -> String {
        "Lasker: take any number, or split a pile in two. A pile is worth its size, but 4k+3 and 4k+4 trade values.".into()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        let carry = u128::from(kernel::lasker_carry(piles)) << 64;
        Ok(Nimber(carry | u128::from(kernel::lasker_value(piles))))
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        Ok(self.sum(piles)?.into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        let splits = Series::splits(1, pile[0].saturating_sub(1));
        Ok(splits
            .into_iter()
            .chain(Series::takes(pile[0], 1, u64::MAX))
            .collect())
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let (pile, target, room) = (i128::from(pile[0]), target.0 as i128, found.room());
        let splits = |remainder| splits_worth(pile, target, remainder).take(room);
        let mut parts = Vec::from_iter((0..4).flat_map(splits));
        parts.sort_unstable();
        found.extend(
            parts
                .into_iter()
                .map(|part| vec![part as u64, (pile - part) as u64]),
        );
        let left = (target + shift(target)).max(0);
        found.extend((left < pile).then(|| vec![left as u64]));
        Ok(())
    }

    fn period(&self) -> Option<ProvedPeriod> {
        Some(ProvedPeriod::closed_form(1, 4, 4))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::normal(|piles| {
            let mut options = Vec::new();
            for (index, &size) in piles.iter().enumerate() {
                let splits = (1..=size / 2).map(|part| vec![part, size - part]);
                for parts in splits.chain((0..size).rev().map(|left| vec![left])) {
                    let mut next = [&piles[..index], &parts, &piles[index + 1..]].concat();
                    next.retain(|&pile| pile > 0);
                    next.sort_unstable();
                    let parts = crate::base::text::joined(parts, " + ");
                    options.push((format!("{}: {size} -> {parts}", index + 1), next));
                }
            }
            options
        });
        for piles in [twin::lists(1, 24), twin::lists(2, 11), twin::lists(3, 5)].concat() {
            twin.check(&LASKER, &twin::counted(&[], &piles), &piles);
            twin.check_piles("lasker", &piles);
        }
        twin.check_period("lasker");
    }

    #[test]
    fn a_split_of_a_huge_pile_is_found_from_its_value() {
        let mut random = Random::new(1);
        for _ in 0..300 {
            let pile = random.between(u64::MAX - 8, u64::MAX);
            let part = random.between(1, pile / 2);
            let target = Lasker.sum(&[part, pile - part]).unwrap();
            let mut found = Found::up_to(5);
            Lasker.options_worth(&[pile], target, &mut found).unwrap();
            let options = found.into_vec();
            assert!(options[0].len() == 2 && options[0][0] <= part);
            assert!(
                options
                    .iter()
                    .all(|option| Lasker.sum(option).unwrap() == target)
            );
        }
    }

    #[test]
    fn the_largest_pile_is_worth_two_to_the_sixty_fourth() {
        let max = u64::MAX;
        assert_eq!(Lasker.value(&[max]).unwrap(), Nimber(1 << 64));
        assert_eq!(
            twin::answer(&LASKER, &[1, max]),
            format!("First 1: {max} -> 0")
        );
        assert_eq!(twin::answer(&LASKER, &[2, max, max]), "Second");
    }
}
