//! The values of a subtraction game. Each advance picks the cheaper of two methods: `pull`, whose
//! cost grows with the number of takes and of values, or `push`, which grows with the largest take.

use std::rc::Rc;

use super::push::Pusher;
use super::{Takes, pull, usable, window_proof};
use crate::base::Result;
use crate::sg::table::{Engine, Proof};
use crate::sg::vector::{BLOCK, Cpu, Value};

/// About the cycles that an advance may take.
const CYCLES_PER_ADVANCE: usize = 1 << 24;

/// `T` must hold the number of takes, which no value exceeds.
pub struct Values<T> {
    cpu: Cpu,
    takes: Rc<Takes>,
    values: Vec<T>,
    largest: usize,
    pusher: Pusher,
}

impl<T: Value> Values<T> {
    pub fn new(takes: Rc<Takes>, cpu: Cpu) -> Self {
        Self {
            cpu,
            takes,
            values: Vec::new(),
            largest: 0,
            pusher: Pusher::default(),
        }
    }
}

impl<T: Value> Engine for Values<T> {
    fn len(&self) -> usize {
        self.values.len()
    }

    fn value(&self, pile: usize) -> u64 {
        self.values[pile].into()
    }

    fn advance(&mut self, wanted: usize) -> Result<()> {
        let (len, end) = (self.len(), wanted.next_multiple_of(BLOCK));
        let all_takes = self.takes.through(end as u64)?;
        let takes = usable(&all_takes, end as u64);
        let pull_cycles = pull::cycles_per_pile(takes, self.largest);
        let push_cycles = Pusher::cycles_per_pile(takes, self.largest);
        if len == 0 {
            pull::one_by_one(&mut self.values, takes, BLOCK);
        } else if pull_cycles <= push_cycles {
            let piles = (CYCLES_PER_ADVANCE / pull_cycles + 1).next_multiple_of(BLOCK);
            let end = end.min(len + piles);
            pull::extend(self.cpu, &mut self.values, takes, self.largest, end);
        } else {
            self.pusher.extend(self.cpu, &mut self.values, takes, end);
        }
        let new = self.values[len..].iter().map(|&value| value.into());
        self.largest = new.fold(self.largest as u32, u32::max) as usize;
        Ok(())
    }

    fn bytes(&self, len: u64) -> u64 {
        let values = len.saturating_mul(size_of::<T>() as u64);
        values.saturating_add(self.pusher.bytes())
    }

    fn work_per_value(&self, len: u64) -> u64 {
        let takes = self.takes.listed();
        let takes = usable(&takes, len);
        6 + pull::cycles_per_pile(takes, self.largest)
            .min(Pusher::cycles_per_pile(takes, self.largest)) as u64
            / 3
    }

    fn is_provable(&self) -> bool {
        self.takes.is_finite()
    }

    fn proof(&self) -> Option<Proof> {
        window_proof(&self.values, 1, &self.takes)
    }
}
