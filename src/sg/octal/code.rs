//! The code of a take-and-break game, such as `0.77` or `0.F8`.

use std::fmt;

use crate::base::text::{grouped, quoted};
use crate::base::{Error, Result};

/// Digits after the point. Each value costs a pass over all of them.
const MOST_DIGITS: usize = 1000;

/// Bit j of digit k allows "take k and leave exactly j piles".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// From the digit before the point to the last that is not 0.
    digits: Vec<u8>,
}

impl Code {
    pub fn parse(text: &str) -> Result<Self> {
        let refuse = |why: &str| {
            let found = quoted(text);
            Error::new(format!(
                "expected a code such as 0.77, found {found}: {why}"
            ))
        };
        let (whole, fraction) = text
            .split_once('.')
            .filter(|(_, fraction)| !fraction.is_empty())
            .ok_or_else(|| refuse("it needs a point, and digits after it"))?;
        let mut digits = match whole {
            "" | "0" => vec![0],
            "4" => vec![4],
            _ => return Err(refuse("only 0 or 4 may stand before the point")),
        };
        for digit in fraction.chars().map(|digit| digit.to_digit(16)) {
            digits.push(digit.ok_or_else(|| refuse("its digits are 0 to 9 and A to F"))? as u8);
        }
        digits.truncate(digits.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1);
        if digits.len() - 1 > MOST_DIGITS {
            let most = grouped(MOST_DIGITS as u64);
            return Err(Error::limit(format!("a code has at most {most} digits")));
        }
        Ok(Self { digits })
    }

    /// Indexed by the take.
    pub fn digits(&self) -> &[u8] {
        &self.digits
    }

    pub fn largest_take(&self) -> usize {
        self.digits.len() - 1
    }

    /// Whether a move may take `take` and leave exactly `parts` piles.
    pub fn allows(&self, take: usize, parts: usize) -> bool {
        self.digits
            .get(take)
            .is_some_and(|digit| digit >> parts & 1 == 1)
    }

    /// The takes that may leave exactly `parts` piles, in increasing order.
    pub fn takes_leaving(&self, parts: usize) -> Vec<usize> {
        let takes = 0..self.digits.len();
        takes.filter(|&take| self.allows(take, parts)).collect()
    }

    pub fn is_hexadecimal(&self) -> bool {
        self.digits.iter().any(|&digit| digit >= 8)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.", self.digits[0])?;
        match &self.digits[1..] {
            [] => f.write_str("0"),
            digits => digits.iter().try_for_each(|digit| write!(f, "{digit:X}")),
        }
    }
}
