//! The engine for games whose moves leave at most two parts.
//!
//! For each size it keeps a set of values that its splits are known to have: from the rare piles
//! (`sparse`) and from `witnesses`. A pile's value is the least one outside its options' sets that
//! either is common, or a search of all the splits fails to find.

use super::census::Census;
use super::scout::Scout;
use super::sparse::Sparse;
use super::witnesses::{ROWS, Witnessed, Witnesses};
use super::{Breaking, proof};
use crate::base::text::grouped;
use crate::base::{Error, Result};
use crate::sg::table::{Engine, Proof};
use crate::sg::vector::{BLOCK, Cpu};

/// Smaller tables have too few piles of each value to find witnesses with.
const WITNESSES_FROM: usize = 2048;
/// Until this size the mask still changes, and is reviewed often.
const SETTLED_FROM: usize = 1 << 15;
/// About how many splits an advance may try, at worst.
const SPLITS_PER_ADVANCE: usize = 1 << 30;

pub struct Pairs {
    cpu: Cpu,
    game: Breaking,
    /// The takes that leave one part, and those that leave two.
    shrinks: Vec<usize>,
    splits: Vec<usize>,
    values: Vec<u16>,
    census: Census,
    sparse: Sparse,
    next_review: usize,
    /// The words in a set of values: enough for every value so far.
    words: usize,
    /// A ring of the sets of recent sizes, and the number of its slots, a power of two.
    sets: Vec<u64>,
    slots: usize,
    /// The sizes from `first_size` to before `next_size` have had their sets made.
    first_size: usize,
    next_size: usize,
    scout: Option<Scout>,
    witnessed: Witnessed,
    witnessed_from: usize,
}

impl Pairs {
    pub fn new(game: Breaking, cpu: Cpu) -> Self {
        let (shrinks, splits) = match &game {
            Breaking::Code(code) => (code.takes_leaving(1), code.takes_leaving(2)),
            Breaking::UnequalSplit => (vec![], vec![0]),
        };
        Self {
            cpu,
            values: game
                .first_values()
                .into_iter()
                .map(|value| value as u16)
                .collect(),
            game,
            census: Census::new(splits.first().copied().unwrap_or(0)),
            sparse: Sparse::default(),
            next_review: 0,
            words: 0,
            sets: Vec::new(),
            slots: splits
                .last()
                .map_or(1, |take| (take + 1).next_power_of_two()),
            shrinks,
            splits,
            first_size: 0,
            next_size: 0,
            scout: None,
            witnessed: Witnessed::default(),
            witnessed_from: 0,
        }
    }

    /// Chooses the method anew from the values seen, and starts the sets again.
    fn review(&mut self) {
        let len = self.values.len();
        self.next_review = len + if len < SETTLED_FROM { len / 3 } else { len };
        self.census.update(&self.values);
        self.sparse.review(&self.values, &self.census, &self.splits);
        self.words = self.census.largest() * 9 / 8 / 64 + 1;
        self.sets = vec![0; self.slots * self.words];
        self.first_size = len.saturating_sub(self.splits.last().copied().unwrap_or(0));
        self.next_size = self.first_size;
        self.witnessed = Witnessed::default();
        self.witnessed_from = self.first_size;
        let witnesses =
            |lead| Witnesses::new(self.cpu, &self.census, &self.sparse, self.words, lead, len);
        self.scout = (len >= WITNESSES_FROM && !self.splits.is_empty())
            .then(|| Scout::new(&self.values, self.first_size, witnesses));
    }

    #[inline(always)]
    fn set_of(&self, size: usize) -> usize {
        (size & (self.slots - 1)) * self.words
    }

    #[inline(always)]
    fn make_next_set(&mut self) {
        let size = self.next_size;
        self.next_size += 1;
        let lane = (size - self.first_size) % BLOCK;
        if lane == 0 {
            self.sparse.start_block(self.cpu, &self.values[..size]);
            if let Some(scout) = &mut self.scout
                && size == self.witnessed_from + self.witnessed.len()
            {
                self.witnessed = scout.next(&self.values);
                self.witnessed_from = size;
            }
        }
        let start = self.set_of(size);
        let set = &mut self.sets[start..start + self.words];
        for (index, word) in set.iter_mut().enumerate() {
            *word = match self.scout {
                Some(_) => self.witnessed.word(size - self.witnessed_from, index),
                None => 0,
            };
        }
        self.sparse.mark(&self.values[..size], lane, set);
        if matches!(self.game, Breaking::UnequalSplit) && size.is_multiple_of(2) {
            // The 0 may have come from two equal parts.
            set[0] &= !1;
        }
    }

    #[inline(always)]
    fn next_value(&mut self) -> usize {
        let pile = self.values.len();
        let least_take = self.splits.first().copied().unwrap_or(usize::MAX);
        while pile
            .checked_sub(least_take)
            .is_some_and(|size| self.next_size <= size)
        {
            self.make_next_set();
        }
        let mut index = 0;
        loop {
            let mut open = !self.known_options(index);
            while open != 0 {
                let value = 64 * index + open.trailing_zeros() as usize;
                if self.sparse.is_exact(pile.wrapping_sub(least_take), value) || !self.search(value)
                {
                    return value;
                }
                open &= open - 1;
            }
            index += 1;
        }
    }

    /// One word of the values that the next pile is known to have as options.
    #[inline(always)]
    fn known_options(&self, index: usize) -> u64 {
        let pile = self.values.len();
        let mut known = u64::from(index == 0 && self.game.may_take_whole(pile));
        if index < self.words {
            for &take in self.splits.iter().take_while(|&&take| take < pile) {
                known |= self.sets[self.set_of(pile - take) + index];
            }
        }
        for &take in self.shrinks.iter().take_while(|&&take| take < pile) {
            let value = usize::from(self.values[pile - take]);
            known |= u64::from(value / 64 == index) << (value % 64);
        }
        known
    }

    /// Whether any split of the next pile is worth `value`.
    #[inline(never)]
    fn search(&mut self, value: usize) -> bool {
        let pile = self.values.len();
        let Ok(worth) = u16::try_from(value) else {
            return false;
        };
        let gap = usize::from(matches!(self.game, Breaking::UnequalSplit));
        let takes = self.splits.iter().take_while(|&&take| take < pile);
        let found = takes.map(|take| pile - take).find(|&size| {
            let count = (size - gap) / 2;
            let (small, large) = (&self.values[1..=count], &self.values[size - count..size]);
            self.cpu.has_pair(small, large, worth)
        });
        if let Some(size) = found.filter(|_| value < 64 * self.words) {
            let word = self.set_of(size) + value / 64;
            self.sets[word] |= 1 << (value % 64);
        }
        found.is_some()
    }
}

impl Engine for Pairs {
    fn len(&self) -> usize {
        self.values.len()
    }

    fn value(&self, pile: usize) -> u64 {
        self.values[pile].into()
    }

    fn advance(&mut self, wanted: usize) -> Result<()> {
        let len = self.len();
        if len >= self.next_review {
            self.review();
        }
        let moves = len * self.splits.len() + 64 * self.words * (self.shrinks.len() + 64);
        let end = wanted.min(len + (SPLITS_PER_ADVANCE / moves).max(BLOCK));
        self.cpu.run(
            #[inline(always)]
            || {
                while self.len() < end.min(self.next_review) {
                    let value =
                        u16::try_from(self.next_value()).map_err(|_| too_large(self.len()))?;
                    self.sparse.note(self.values.len(), value);
                    self.values.push(value);
                    if usize::from(value) >= 64 * self.words {
                        self.next_review = 0;
                    }
                }
                Ok(())
            },
        )
    }

    fn bytes(&self, len: u64) -> u64 {
        // A review holds a copy of the values beside the rows.
        len.saturating_mul(2 + 2 + ROWS as u64 / 8)
    }

    fn is_provable(&self) -> bool {
        matches!(self.game, Breaking::Code(_))
    }

    fn proof(&self) -> Option<Proof> {
        match &self.game {
            Breaking::Code(code) => proof::guy_smith(code, &self.values).map(Proof::from),
            Breaking::UnequalSplit => None,
        }
    }
}

fn too_large(pile: usize) -> Error {
    let (pile, most) = (grouped(pile as u64), grouped(u16::MAX));
    Error::limit(format!(
        "a pile of {pile} is worth more than {most}, the most that an octal table holds"
    ))
}
