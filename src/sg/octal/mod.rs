//! Take-and-break games: octal and hexadecimal codes, and Grundy's game.

mod code;
mod proof;

pub use code::Code;

use super::Table;
use super::kernels::{octal_value, unequal_split_value};
use super::table::{Engine, Proof};
use crate::base::{Budget, Result};

impl Table {
    pub fn of_code(name: String, code: &Code, budget: Budget) -> Self {
        Self::new(name, Direct(Some(code.clone()), Vec::new()), budget)
    }

    pub fn of_unequal_split(name: String, budget: Budget) -> Self {
        Self::new(name, Direct(None, Vec::new()), budget)
    }
}

struct Direct(Option<Code>, Vec<u32>);

impl Engine for Direct {
    fn len(&self) -> usize {
        self.1.len()
    }

    fn value(&self, pile: usize) -> u64 {
        self.1[pile].into()
    }

    fn advance(&mut self, _: usize) -> Result<()> {
        let pile = [self.len() as u64];
        match &self.0 {
            Some(code) => octal_value(&mut self.1, code.digits(), &pile),
            None => unequal_split_value(&mut self.1, &pile),
        };
        Ok(())
    }

    fn bytes(&self, len: u64) -> u64 {
        len.saturating_mul(4)
    }

    fn is_provable(&self) -> bool {
        self.0.is_some()
    }

    fn proof(&self) -> Option<Proof> {
        let code = self.0.as_ref()?;
        let austin = || proof::austin(code, &self.1).filter(|_| code.is_hexadecimal());
        proof::guy_smith(code, &self.1)
            .or_else(austin)
            .map(Proof::from)
    }
}
