//! Take l..r stones from one pile. A pile of n is worth (n mod (l+r)) / l. O(1) a pile.

use super::model::{
    Entry, Field, FormulaCases, Found, HeapGame, Heaps, Kernel, Method, Parameters, PileForm,
    Series, Solved, parameters,
};
use crate::base::Result;
use crate::io::Input;
use crate::sg::{Nimber, ProvedPeriod};

pub static RANGE: Entry = Entry {
    name: "range",
    aliases: &[],
    rule: "take l..r from one pile",
    layout: &[
        Field::Length("n"),
        Field::Number("l"),
        Field::Number("r"),
        Field::List("piles"),
    ],
    solved: Solved::ForValue,
    cases: |_| Box::new(FormulaCases(Range::read)),
    piles: Some(PileForm {
        example: Some("2,5"),
        build: |list, _| Ok(Heaps::of(parameters(list, Range::read)?)),
    }),
    kernel: Kernel {
        source: include_str!("range.rs"),
        function: Some("range_value"),
        method: Method::Formula,
        parameters: Parameters::Rising,
    },
};

mod kernel {
    /// A pile is worth (its size mod (l + r)) / l, and piles add by xor.
    #[inline]
    pub fn range_value(l: u64, r: u64, piles: &[u64]) -> u64 {
        let mut value: u64 = 0;
        for &pile in piles {
            value ^= (if l > u64::MAX - r {
                pile
            } else {
                pile % (l + r)
            }) / l;
        }
        value
    }
}

struct Range {
    least: u64,
    most: u64,
}

impl Range {
    fn read(input: &mut dyn Input) -> Result<Self> {
        let least = input.positive("a smallest take l")?;
        let most = input.number("a largest take r")?;
        if most < least {
            return Err(input.refuse(&format!("a largest take r of at least l = {least}"), most));
        }
        Ok(Self { least, most })
    }
}

impl HeapGame for Range {
    fn name(&self) -> String {
        format!("range:{},{}", self.least, self.most)
    }

    fn principle(&self) -> String {
        let Self { least, most } = *self;
        let period = u128::from(least) + u128::from(most);
        format!(
            "Take {least}..{most} from one pile. A pile is worth (its size mod {period}) / {least}, rounded down."
        )
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        self.sum(pile)
    }

    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        Ok(kernel::range_value(self.least, self.most, piles).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        Ok(Vec::from_iter(Series::takes(
            pile[0], self.least, self.most,
        )))
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        let Some(target) = target.to_u64().filter(|&it| it <= u64::MAX / self.least) else {
            return Ok(());
        };
        let [pile, least, most, offset] =
            [pile[0], self.least, self.most, target * self.least].map(i128::from);
        let period = least + most;
        // Every option lies in the pile's own period or in the one before.
        let own = pile - pile % period;
        for start in [own, own - period] {
            let low = (start + offset).max(pile - most).max(0);
            let high = (start + period.min(offset + least) - 1).min(pile - least);
            found.extend((low..=high).rev().map(|left| vec![left as u64]));
        }
        Ok(())
    }

    fn period(&self) -> Option<ProvedPeriod> {
        Some(ProvedPeriod::closed_form(
            0,
            self.least.checked_add(self.most)?,
            0,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        for l in 1..5 {
            for r in (l..8).chain([u64::MAX]) {
                let twin = Twin::normal(twin::taking(move |take| (l..=r).contains(&take)));
                let name = format!("range:{l},{r}");
                for piles in twin::lists(1, 30).into_iter().chain(twin::lists(2, 9)) {
                    twin.check(&RANGE, &twin::counted(&[l, r], &piles), &piles);
                    twin.check_piles(&name, &piles);
                }
                if r < u64::MAX {
                    twin.check_period(&name);
                }
            }
        }
    }

    #[test]
    fn a_period_beyond_u64_works() {
        let max = u64::MAX;
        let expected = format!("First 1: {max} -> 1; 1: {max} -> 0");
        assert_eq!(twin::answer(&RANGE, &[1, max - 1, max, max]), expected);
    }
}
