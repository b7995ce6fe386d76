//! Periods, and the theorems that prove them.

use super::Nimber;
use crate::base::text::grouped;
use crate::base::{Budget, Result};

/// g(n + length) = g(n) + saltus for every n >= preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub preperiod: u64,
    pub length: u64,
    pub saltus: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    /// The game's own formula is periodic.
    ClosedForm,
    /// A window as long as the largest take repeats.
    Window,
    GuySmith,
    Austin,
}

/// The least period and preperiod, with the theorem whose conditions were checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProvedPeriod {
    pub period: Period,
    pub theorem: Theorem,
}

impl ProvedPeriod {
    pub fn closed_form(preperiod: u64, length: u64, saltus: u64) -> Self {
        let period = Period {
            preperiod,
            length,
            saltus,
        };
        Self {
            period,
            theorem: Theorem::ClosedForm,
        }
    }
}

impl Period {
    /// The period `length` of `values`, taken back from their end as far as it holds.
    pub(super) fn traced_back<T: PartialEq>(values: &[T], length: usize) -> Self {
        let mut pairs = values.iter().zip(&values[length..]);
        let irregular = pairs.rposition(|(earlier, later)| earlier != later);
        Self {
            preperiod: irregular.map_or(0, |pile| pile as u64 + 1),
            length: length as u64,
            saltus: 0,
        }
    }

    /// The value of any pile, given those below preperiod + length.
    #[inline]
    pub(super) fn extend(self, pile: u64, value: impl FnOnce(u64) -> u64) -> Nimber {
        let beyond = pile.saturating_sub(self.preperiod);
        let rounds = beyond / self.length;
        let gained = u128::from(rounds) * u128::from(self.saltus);
        Nimber(u128::from(value(pile - rounds * self.length)) + gained)
    }
}

impl ProvedPeriod {
    /// The least period of outcomes, where `self` is that of the values. It costs a byte and a
    /// call of `value` for each pile below preperiod + length.
    pub fn of_outcomes(
        self,
        budget: Budget,
        value: impl Fn(u64) -> Result<Nimber>,
    ) -> Result<Self> {
        let Period {
            preperiod,
            length,
            saltus,
        } = self.period;
        let piles = preperiod.saturating_add(length);
        let reached = || format!("the period of outcomes needs {} piles", grouped(piles));
        budget.hold(piles, reached)?;
        let mut meter = budget.meter();
        let mut loses = Vec::new();
        for pile in 0..piles {
            meter.spend(4, reached)?;
            loses.push(value(pile)? == Nimber::ZERO);
        }
        let period = if saltus > 0 {
            // Every later pile is worth at least the saltus.
            loses.push(false);
            Period::traced_back(&loses, 1)
        } else {
            Period::traced_back(&loses, least_rotation(&loses[preperiod as usize..]))
        };
        Ok(Self { period, ..self })
    }
}

/// The least rotation that leaves `cycle` as it is, by dividing primes out of its length.
fn least_rotation(cycle: &[bool]) -> usize {
    let (mut least, mut unfactored, mut factor) = (cycle.len(), cycle.len(), 2);
    while unfactored > 1 {
        if unfactored.is_multiple_of(factor) {
            unfactored /= factor;
            let shorter = least / factor;
            if cycle[shorter..least] == cycle[..least - shorter] {
                least = shorter;
            }
        } else if factor > unfactored / factor {
            factor = unfactored;
        } else {
            factor += 1;
        }
    }
    least
}
