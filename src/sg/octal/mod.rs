//! Take-and-break games: octal and hexadecimal codes, and Grundy's game.

mod census;
mod code;
mod pairs;
mod proof;
mod scout;
mod sparse;
#[cfg(test)]
mod tests;
mod triples;
mod witnesses;

pub use code::Code;

use super::Table;
use super::kernels::{octal_value, unequal_split_value};
use super::vector::Cpu;
use crate::base::Budget;
use pairs::Pairs;
use triples::Triples;

impl Table {
    pub fn of_code(name: String, code: &Code, budget: Budget) -> Self {
        let code = code.clone();
        if code.is_hexadecimal() {
            return Self::new(name, Triples::new(code), budget);
        }
        Self::new(
            name,
            Pairs::new(Breaking::Code(code), Cpu::detect()),
            budget,
        )
    }

    pub fn of_unequal_split(name: String, budget: Budget) -> Self {
        Self::new(
            name,
            Pairs::new(Breaking::UnequalSplit, Cpu::detect()),
            budget,
        )
    }
}

enum Breaking {
    Code(Code),
    UnequalSplit,
}

impl Breaking {
    /// The start of the table, by the direct method.
    fn first_values(&self) -> Vec<u32> {
        const LAST_PILE: u64 = 31;
        let mut values = Vec::new();
        match self {
            Self::Code(code) => octal_value(&mut values, code.digits(), &[LAST_PILE]),
            Self::UnequalSplit => unequal_split_value(&mut values, &[LAST_PILE]),
        };
        values
    }

    #[inline]
    fn may_take_whole(&self, pile: usize) -> bool {
        matches!(self, Self::Code(code) if code.allows(pile, 0))
    }
}
