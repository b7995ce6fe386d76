//! The values of a subtraction game.

use std::rc::Rc;

use super::{MOVES_PER_ADVANCE, Takes, usable, window_proof};
use crate::base::Result;
use crate::sg::Mex;
use crate::sg::kernels::{SubtractionTable, subtraction_value};
use crate::sg::table::{Engine, Proof};

pub struct Values {
    takes: Rc<Takes>,
    values: Vec<u32>,
}

impl Values {
    pub fn new(takes: Rc<Takes>) -> Self {
        let values = Vec::new();
        Self { takes, values }
    }
}

impl Engine for Values {
    fn len(&self) -> usize {
        self.values.len()
    }

    fn value(&self, pile: usize) -> u64 {
        self.values[pile].into()
    }

    fn advance(&mut self, wanted: usize) -> Result<()> {
        let takes = self.takes.through(wanted as u64)?;
        if self.values.is_empty() {
            let value = subtraction_value(&mut SubtractionTable::default(), &[], &[0]);
            self.values.push(value as u32);
        }
        let mut mex = Mex::default();
        for pile in (self.len()..wanted).take(1 + MOVES_PER_ADVANCE / (takes.len() + 1)) {
            let takes = usable(&takes, pile as u64).iter();
            let value = mex.of(takes.map(|&take| self.values[pile - take as usize] as usize));
            self.values.push(value as u32);
        }
        Ok(())
    }

    fn bytes(&self, len: u64) -> u64 {
        len.saturating_mul(4)
    }

    fn is_provable(&self) -> bool {
        self.takes.is_finite()
    }

    fn proof(&self) -> Option<Proof> {
        window_proof(&self.values, 1, &self.takes)
    }
}
