//! Nim: take any number from one pile. The mover wins unless the piles xor to 0
//! (Bouton, 1901). O(n).

use super::model::shortcut::{Verdict, WithShortcut};
use super::model::{
    Entry, Field, Found, HeapGame, Heaps, Kernel, Method, Parameters, PileCases, PileForm, Series,
    Solved,
};
use crate::base::Result;
use crate::sg::{Nimber, ProvedPeriod};

pub static NIM: Entry = Entry {
    name: "nim",
    aliases: &["尼姆"],
    rule: "take any number from one pile",
    layout: &[Field::Length("n"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |_| WithShortcut::boxed(Box::new(PileCases(Heaps::of(Nim))), shortcut),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Heaps::of(Nim)),
    }),
    kernel: Kernel {
        source: include_str!("nim.rs"),
        function: Some("nim_value"),
        method: Method::Formula,
        parameters: Parameters::Any,
    },
};

mod kernel {
    /// A pile is worth its size, and piles add by xor.
    #[inline]
    pub fn nim_value(piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for &pile in piles {
            value ^= pile;
        }
        value
    }
}

/// A few piles are picked out by a mask, since the end of a short loop would mispredict.
#[inline(always)]
fn shortcut(numbers: &[u64]) -> Option<Verdict> {
    const FEW: usize = 8;
    const ALL: u64 = u64::MAX;
    static MASKS: [u64; 2 * FEW] = [
        ALL, ALL, ALL, ALL, ALL, ALL, ALL, ALL, 0, 0, 0, 0, 0, 0, 0, 0,
    ];
    match numbers.first_chunk::<{ FEW + 1 }>() {
        Some(&[count, ref piles @ ..]) if count <= FEW as u64 => {
            let masks = &MASKS[FEW - count as usize..][..FEW];
            let picked = piles.iter().zip(masks).map(|(pile, mask)| pile & mask);
            Some(Verdict {
                first_wins: picked.fold(0, |xor, pile| xor ^ pile) != 0,
                length: count as usize + 1,
            })
        }
        _ => Verdict::of_piles(numbers, 1, |piles| kernel::nim_value(piles) != 0),
    }
}

pub(super) struct Nim;

impl HeapGame for Nim {
    fn name(&self) -> String {
        NIM.name.into()
    }

    fn principle(&self) -> String {
        "Nim: take any number from one pile. A pile is worth its size.".into()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        Ok(kernel::nim_value(piles).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        Ok(Vec::from_iter(Series::takes(pile[0], 1, u64::MAX)))
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let left = target.to_u64().filter(|&left| left < pile[0]);
        found.extend(left.map(|left| vec![left]));
        Ok(())
    }

    fn period(&self) -> Option<ProvedPeriod> {
        Some(ProvedPeriod::closed_form(0, 1, 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::normal(twin::taking(|_| true));
        for piles in twin::lists(3, 7) {
            twin.check(&NIM, &twin::counted(&[], &piles), &piles);
            twin.check_piles("nim", &piles);
        }
    }

    #[test]
    fn the_winning_pile_has_the_top_bit_of_the_xor_and_need_not_be_the_largest() {
        assert_eq!(twin::answer(&NIM, &[3, 1, 2, 2]), "First 1: 1 -> 0");
        assert_eq!(twin::answer(&NIM, &[3, 48, 48, 10]), "First 3: 10 -> 0");
        assert_eq!(twin::answer(&NIM, &[3, 41, 117, 166]), "First 3: 166 -> 92");
    }
}
