//! Outcomes alone, a bit a pile: all that the verdict on a single pile needs.

use std::rc::Rc;

use super::{Takes, usable, window_proof};
use crate::base::Result;
use crate::sg::kernels::{push_losing_word, subtraction_first_wins};
use crate::sg::table::{Engine, Proof};
use crate::sg::vector::{Cpu, TILE, TILE_WORDS};

/// About how many words an advance may look back at.
const MOVES_PER_ADVANCE: usize = 1 << 22;

pub struct Outcomes {
    cpu: Cpu,
    takes: Rc<Takes>,
    losing: Vec<u64>,
}

impl Outcomes {
    pub fn new(takes: Rc<Takes>, cpu: Cpu) -> Self {
        let losing = Vec::new();
        Self { cpu, takes, losing }
    }

    /// The long takes, which reach back past the tile, serve all of it at once.
    fn push_tile(&mut self, takes: &[u64], others: &mut Vec<u64>) {
        let (cpu, start) = (self.cpu, self.len());
        let [short, long, all] = [start.min(TILE + 64), start, start + TILE]
            .map(|bound| usable(takes, bound as u64).len());
        let mut wins = [0; TILE_WORDS];
        cpu.run(
            #[inline(always)]
            || {
                for &take in &takes[short..long] {
                    let from = start - take as usize;
                    let words = self.losing[from / 64..].first_chunk();
                    cpu.add_shifted(&mut wins, words.expect("the take is long"), from % 64);
                }
            },
        );
        others.clear();
        others.extend(&takes[..short]);
        others.extend(&takes[long..all]);
        for wins in wins {
            push_losing_word(&mut self.losing, others, wins);
        }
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
        let last = last.min(self.len() + 63 + 64 * words.next_multiple_of(TILE_WORDS));
        let mut others = Vec::new();
        while self.len() + TILE <= last {
            self.push_tile(takes, &mut others);
        }
        subtraction_first_wins(&mut self.losing, takes, last as u64);
        Ok(())
    }

    fn bytes(&self, len: u64) -> u64 {
        len / 8
    }

    fn work_per_value(&self, len: u64) -> u64 {
        1 + usable(&self.takes.listed(), len).len() as u64 / 256
    }

    fn is_provable(&self) -> bool {
        self.takes.is_finite()
    }

    fn proof(&self) -> Option<Proof> {
        window_proof(&self.losing, 64, &self.takes)
    }
}
