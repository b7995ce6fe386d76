//! Outcomes alone, a bit a pile: all that the verdict on a single pile needs.

use std::rc::Rc;

use super::{Takes, usable, window_proof};
use crate::base::Result;
use crate::sg::kernels::subtraction_first_wins;
use crate::sg::table::{Engine, Proof};

/// About how many words an advance may look back at.
const MOVES_PER_ADVANCE: usize = 1 << 22;

pub struct Outcomes {
    takes: Rc<Takes>,
    losing: Vec<u64>,
}

impl Outcomes {
    pub fn new(takes: Rc<Takes>) -> Self {
        let losing = Vec::new();
        Self { takes, losing }
    }
}

impl Engine for Outcomes {
    fn len(&self) -> usize {
        self.losing.len() * 64
    }

    fn value(&self, pile: usize) -> u64 {
        !self.losing[pile / 64] >> (pile % 64) & 1
    }

    fn advance(&mut self, wanted: usize) -> Result<()> {
        let last = (wanted - 1) | 63;
        let takes = self.takes.through(last as u64)?;
        let takes = usable(&takes, last as u64);
        let words = MOVES_PER_ADVANCE / (takes.len() + 32);
        let last = last.min(self.len() + 64 * words);
        subtraction_first_wins(&mut self.losing, takes, last as u64);
        Ok(())
    }

    fn bytes(&self, len: u64) -> u64 {
        len / 8
    }

    fn is_provable(&self) -> bool {
        self.takes.is_finite()
    }

    fn proof(&self) -> Option<Proof> {
        window_proof(&self.losing, 64, &self.takes)
    }
}
