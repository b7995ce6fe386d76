//! Subtraction games: take a member of a set from the pile.

mod outcomes;
mod pull;
mod push;
mod takes;
#[cfg(test)]
mod tests;
mod values;

use std::rc::Rc;

pub use takes::{EndlessSet, Takes, usable};

use super::repeat::least_repeat;
use super::table::Proof;
use super::vector::Cpu;
use super::{Period, ProvedPeriod, Table, Theorem};
use crate::base::Budget;
use values::Values;

impl Table {
    pub fn of_subtraction(name: String, takes: Rc<Takes>, budget: Budget) -> Self {
        if takes.is_finite() && takes.listed().len() <= u8::MAX.into() {
            return Self::new(name, Values::<u8>::new(takes, Cpu::detect()), budget);
        }
        Self::new(name, Values::<u32>::new(takes, Cpu::detect()), budget)
    }

    /// Holds 1 for a winning pile and 0 for a losing one. Its period need not be the least.
    pub fn of_subtraction_outcomes(name: String, takes: Rc<Takes>, budget: Budget) -> Self {
        Self::new(name, outcomes::Outcomes::new(takes, Cpu::detect()), budget)
    }
}

/// An entry of a table depends only on the window before it that the largest take spans, so a
/// repeated window proves a period. Takes beyond the table only limit the piles it holds for.
fn window_proof<T>(entries: &[T], piles_per_entry: u64, takes: &Takes) -> Option<Proof>
where
    T: Copy + PartialEq + Into<u64>,
{
    if !takes.is_finite() {
        return None;
    }
    let takes = takes.listed();
    let last_pile = (entries.len() as u64 * piles_per_entry).checked_sub(1)?;
    let (met, unmet) = takes.split_at(usable(&takes, last_pile).len());
    let window = met.last().map_or(1, |take| take.div_ceil(piles_per_entry));
    let found = Period::traced_back(entries, least_repeat(entries, window as usize)?);
    let period = Period {
        preperiod: found.preperiod * piles_per_entry,
        length: found.length * piles_per_entry,
        saltus: 0,
    };
    let theorem = Theorem::Window;
    Some(Proof {
        period: ProvedPeriod { period, theorem },
        last_pile: unmet.first().map_or(u64::MAX, |take| take - 1),
    })
}
