//! Where a game gets its case from: a file being read, or numbers already in memory.

use crate::base::{Error, Result};

/// Each `what` names the token wanted, as in "expected `what`, found ...".
pub trait Input {
    /// The next numbers: at least one and at most `most`, as many as are at hand.
    fn numbers(&mut self, most: u64, what: &str) -> Result<&[u64]>;

    /// The next token as written: a game's name, an octal code, a row of letters.
    fn word(&mut self, what: &str) -> Result<&str>;

    /// Places `error` at the token read last.
    fn locate(&self, error: Error) -> Error;

    fn number(&mut self, what: &str) -> Result<u64> {
        Ok(self.numbers(1, what)?[0])
    }

    /// Refuses the number read last.
    fn refuse(&self, expected: &str, found: u64) -> Error {
        self.locate(Error::new(format!("expected {expected}, found {found}")))
    }

    fn positive(&mut self, what: &str) -> Result<u64> {
        match self.number(what)? {
            0 => Err(self.refuse(&format!("{what} of at least 1"), 0)),
            number => Ok(number),
        }
    }

    /// Hands the next `count` numbers to `visit` in slices, without storing them.
    fn stream(
        &mut self,
        count: u64,
        what: &str,
        visit: &mut dyn FnMut(&[u64]) -> Result<()>,
    ) -> Result<()> {
        let mut left = count;
        while left > 0 {
            let numbers = self.numbers(left, what)?;
            left -= numbers.len() as u64;
            visit(numbers)?;
        }
        Ok(())
    }

    /// The next `count` numbers. The list grows as they arrive, since `count` may be a lie.
    fn list(&mut self, count: u64, what: &str) -> Result<Vec<u64>> {
        let mut list = Vec::new();
        self.stream(count, what, &mut |numbers| {
            list.extend_from_slice(numbers);
            Ok(())
        })?;
        Ok(list)
    }
}

/// A case that is already in memory.
pub struct Numbers<'a>(pub &'a [u64]);

impl Input for Numbers<'_> {
    fn numbers(&mut self, most: u64, what: &str) -> Result<&[u64]> {
        if self.0.is_empty() {
            return Err(Error::new(format!("expected {what}, found nothing")));
        }
        let (taken, rest) = self.0.split_at(most.min(self.0.len() as u64) as usize);
        self.0 = rest;
        Ok(taken)
    }

    fn word(&mut self, what: &str) -> Result<&str> {
        Err(Error::new(format!("expected {what}, found only numbers")))
    }

    fn locate(&self, error: Error) -> Error {
        error
    }
}
