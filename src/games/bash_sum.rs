//! Several piles of Bash's game. Each is worth its size mod (m+1), and piles add by xor
//! (Sprague, 1935). O(n).

use super::model::shortcut::{Verdict, WithShortcut};
use super::model::{
    Entry, Field, FormulaCases, Found, HeapGame, Heaps, Kernel, Method, Parameters, PileForm,
    Series, Solved, parameters,
};
use crate::base::Result;
use crate::io::Input;
use crate::sg::{Nimber, ProvedPeriod};

pub static BASH_SUM: Entry = Entry {
    name: "bash-sum",
    aliases: &[],
    rule: "take 1..m from one pile",
    layout: &[Field::Length("n"), Field::Number("m"), Field::List("piles")],
    solved: Solved::ForValue,
    cases: |_| WithShortcut::boxed(Box::new(FormulaCases(Bash::read)), shortcut),
    piles: Some(PILES),
    kernel: Kernel {
        source: include_str!("bash_sum.rs"),
        function: Some("bash_sum_value"),
        method: Method::Formula,
        parameters: Parameters::Positive,
    },
};

pub(super) const PILES: PileForm = PileForm {
    example: Some("3"),
    build: |list, _| Ok(Heaps::of(parameters(list, Bash::read)?)),
};

mod kernel {
    /// A pile is worth its size mod (m + 1), and piles add by xor.
    #[inline]
    pub fn bash_sum_value(m: u64, piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for &pile in piles {
            value ^= if m == u64::MAX { pile } else { pile % (m + 1) };
        }
        value
    }
}

fn shortcut(numbers: &[u64]) -> Option<Verdict> {
    let &m = numbers.get(1).filter(|&&m| m > 0)?;
    Verdict::of_piles(numbers, 2, |piles| kernel::bash_sum_value(m, piles) != 0)
}

pub(super) struct Bash {
    pub most: u64,
}

impl Bash {
    pub fn read(input: &mut dyn Input) -> Result<Self> {
        let most = input.positive("a largest take m")?;
        Ok(Self { most })
    }

    pub fn modulus(&self) -> u128 {
        u128::from(self.most) + 1
    }
}

impl HeapGame for Bash {
    fn name(&self) -> String {
        format!("bash:{}", self.most)
    }

    fn principle(&self) -> String {
        let (most, modulus) = (self.most, self.modulus());
        format!("Bash: take 1..{most} from one pile. A pile is worth its size mod {modulus}.")
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        Ok(kernel::bash_sum_value(self.most, piles).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        Ok(Vec::from_iter(Series::takes(pile[0], 1, self.most)))
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let (value, modulus) = (self.value(pile)?, self.modulus());
        if target.0 < modulus && target != value {
            let take = (value.0 + modulus - target.0) % modulus;
            found.extend(pile[0].checked_sub(take as u64).map(|left| vec![left]));
        }
        Ok(())
    }

    fn period(&self) -> Option<ProvedPeriod> {
        Some(ProvedPeriod::closed_form(0, self.most.checked_add(1)?, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        for m in [1, 2, 3, 4, u64::MAX] {
            let twin = Twin::normal(twin::taking(move |take| take <= m));
            for piles in twin::lists(3, 6) {
                twin.check(&BASH_SUM, &twin::counted(&[m], &piles), &piles);
                twin.check_piles(&format!("bash:{m}"), &piles);
            }
        }
    }

    #[test]
    fn the_period_is_the_least() {
        for m in 1..6 {
            Twin::normal(twin::taking(move |take| take <= m)).check_period(&format!("bash:{m}"));
        }
    }
}
