//! The theorems that prove periods of take-and-break games. Each test is O(n).

use super::Code;
use crate::sg::repeat::least_repeat;
use crate::sg::{Period, ProvedPeriod, Theorem, observed_arithmetic_period};

/// Guy and Smith (1956), for moves that leave up to j parts: a period p from e holds for ever if
/// it holds over j(max(e, 1) + p) + t values, t being the largest take. From there on the largest
/// part of any option is at least e + p, so adding or removing p maps options onto options.
pub fn guy_smith<T>(code: &Code, values: &[T]) -> Option<ProvedPeriod>
where
    T: Copy + PartialEq + Into<u64>,
{
    let parts = if code.is_hexadecimal() { 3 } else { 2 };
    let second_round = values.len().checked_sub(code.largest_take())? / parts;
    // Pile 0 is left out, since no part is empty.
    let length = least_repeat(values.get(1..)?, values.len() - second_round)?;
    Some(ProvedPeriod {
        period: Period::traced_back(values, length),
        theorem: Theorem::GuySmith,
    })
}

/// Austin (1976), for a hexadecimal game whose values gain a power of two each period.
pub fn austin(code: &Code, values: &[u32]) -> Option<ProvedPeriod> {
    let period = observed_arithmetic_period(values)?;
    if !period.saltus.is_power_of_two() || code.allows(0, 2) {
        return None;
    }
    let (len, t) = (values.len(), code.largest_take());
    let last_irregular = (period.preperiod as usize).saturating_sub(1);
    let multiples = (0..).map(|doublings| {
        let (length, saltus) = (period.length << doublings, period.saltus << doublings);
        (length as usize, saltus as usize)
    });
    let below = |last: usize, bound| values[..=last].iter().all(|&g| (g as usize) < bound);
    let holds = multiples
        .take_while(|&(p, _)| last_irregular + 8 * p + t <= len)
        .any(|(p, s)| {
            p >= t + 2
                && below(last_irregular, s)
                && below(last_irregular + p, 2 * s)
                && has_every_value(code, values, 2 * s)
        });
    let theorem = Theorem::Austin;
    holds.then_some(ProvedPeriod { period, theorem })
}

/// Whether each value below `bound` occurs: at some pile if takes of both parities may leave three
/// parts, and otherwise at both an odd and an even pile.
fn has_every_value(code: &Code, values: &[u32], bound: usize) -> bool {
    const BOTH: u8 = 0b11;
    let parity_bit = |number: usize| 1 << (number % 2);
    let takes = code.takes_leaving(3).into_iter();
    let take_parities = takes.fold(0, |bits, take| bits | parity_bit(take));
    let mut pile_parities = vec![0; bound];
    for (pile, &value) in values.iter().enumerate().skip(1) {
        if let Some(bits) = pile_parities.get_mut(value as usize) {
            *bits |= parity_bit(pile);
        }
    }
    let occurs = |&bits: &u8| bits == BOTH || (bits != 0 && take_parities == BOTH);
    pile_parities.iter().all(occurs)
}
