//! Take p^k stones, p prime and k >= 0. Every take from 1 to 5 is legal and no multiple of 6 is,
//! so a pile is worth n mod 6. O(1).

use super::model::shortcut::{Verdict, WithShortcut};
use super::model::{
    Case, Entry, Field, Found, Game, HeapGame, Heaps, Kernel, Method, Outcome, Parameters,
    PileCase, PileForm, Series, Solved,
};
use crate::base::primes::is_prime;
use crate::base::{Error, Result, text};
use crate::io::Input;
use crate::sg::{Nimber, ProvedPeriod};

pub static PRIME_POWER: Entry = Entry {
    name: "prime-power",
    aliases: &[],
    rule: "take p^k, p prime, k >= 0",
    layout: &[Field::Number("n")],
    solved: Solved::ForValue,
    cases: |_| WithShortcut::boxed(Box::new(PrimePower), shortcut),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Heaps::of(PrimePower)),
    }),
    kernel: Kernel {
        source: include_str!("prime_power.rs"),
        function: Some("prime_power_value"),
        method: Method::Formula,
        parameters: Parameters::Any,
    },
};

mod kernel {
    /// 1 to 5 are prime powers, and no multiple of 6 is one.
    #[inline]
    pub fn prime_power_value(n: u64) -> u64 {
        n % 6
    }
}

/// The options of a larger pile are not listed. Its winning moves need no list.
const LARGEST_LISTED: u64 = 20_000;

fn shortcut(numbers: &[u64]) -> Option<Verdict> {
    Some(Verdict {
        first_wins: kernel::prime_power_value(*numbers.first()?) != 0,
        length: 1,
    })
}

struct PrimePower;

fn is_prime_power(number: u64) -> bool {
    let is_power = |exponent: u32| {
        let root = (number as f64).powf(1.0 / f64::from(exponent)).round() as u64;
        root.checked_pow(exponent) == Some(number) && is_prime(root)
    };
    number == 1 || is_prime(number) || (2..=number.ilog(2)).any(is_power)
}

/// The legal takes up to `most` that leave `remainder` when divided by 6, smallest first.
fn takes(remainder: u64, most: u64) -> Box<dyn Iterator<Item = u64>> {
    let powers = |first, ratio| {
        let powers =
            std::iter::successors(Some(first), move |power: &u64| power.checked_mul(ratio));
        Box::new(powers.take_while(move |&power| power <= most))
    };
    match remainder {
        0 => Box::new(std::iter::empty()),
        2 | 4 => powers(remainder, 4),
        3 => powers(3, 3),
        _ => Box::new(
            (remainder..=most)
                .step_by(6)
                .filter(|&take| is_prime_power(take)),
        ),
    }
}

impl Game for PrimePower {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        Ok(PileCase::boxed(
            Heaps::of(Self),
            vec![input.number("the pile n")?],
        ))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        Ok(kernel::prime_power_value(input.number("the pile n")?).into())
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(self.read_value(input)?.into())
    }
}

impl HeapGame for PrimePower {
    fn name(&self) -> String {
        PRIME_POWER.name.into()
    }

    fn principle(&self) -> String {
        "Take a prime power: 1 to 5 all are, and no multiple of 6 is. A pile is worth its size mod 6.".into()
    }

    fn value(&self, pile: &[u64]) -> Result<Nimber> {
        Ok(kernel::prime_power_value(pile[0]).into())
    }

    fn options(&self, pile: &[u64]) -> Result<Vec<Series>> {
        if pile[0] > LARGEST_LISTED {
            let largest = text::grouped(LARGEST_LISTED);
            return Err(Error::limit(format!(
                "prime-power lists the moves of piles up to {largest} only"
            )));
        }
        let takes = (1..=pile[0]).filter(|&take| is_prime_power(take));
        Ok(takes
            .map(|take| Series::single(vec![pile[0] - take]))
            .collect())
    }

    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()> {
        if let Some(target @ ..6) = target.to_u64() {
            let remainder = (pile[0] % 6 + 6 - target) % 6;
            found.extend(takes(remainder, pile[0]).map(|take| vec![pile[0] - take]));
        }
        Ok(())
    }

    fn allows(&self, take: u64) -> Option<bool> {
        Some(is_prime_power(take))
    }

    fn period(&self) -> Option<ProvedPeriod> {
        Some(ProvedPeriod::closed_form(0, 6, 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    /// With `fewest` 0, taking 1 is legal.
    fn twin(fewest: usize) -> Twin {
        Twin::normal(twin::taking(move |take| {
            let primes = (2..=take).filter(|&p| take % p == 0 && (2..p).all(|d| p % d != 0));
            (fewest..=1).contains(&primes.count())
        }))
    }

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = twin(0);
        (0..90).for_each(|n| twin.check(&PRIME_POWER, &[n], &[n]));
        twin::lists(2, 13)
            .iter()
            .for_each(|piles| twin.check_piles("prime-power", piles));
        twin.check_period("prime-power");
    }

    #[test]
    fn the_rule_of_six_needs_the_take_of_one() {
        assert_eq!(twin(1).value(&[1]), 0);
        assert_ne!(twin(1).value(&[6]), 0);
    }

    #[test]
    fn a_huge_pile_has_its_winning_moves_though_its_options_are_not_listed() {
        let moves = |n| twin::winning_moves(&*twin::case(&PRIME_POWER, &[n]), 1001);
        assert_eq!(moves(u64::MAX).len(), 40, "3^1 to 3^40");
        assert_eq!(moves(u64::MAX - 2).len(), 1001);
        let takes = [
            u64::MAX - 58,
            4_294_967_291 * 4_294_967_291,
            3u64.pow(40),
            6u64.pow(24),
            u64::MAX,
        ];
        assert_eq!(takes.map(is_prime_power), [true, true, true, false, false]);
        assert!(PrimePower.options(&[LARGEST_LISTED + 1]).is_err());
    }
}
