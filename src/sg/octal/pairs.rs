//! The engine for games whose moves leave at most two parts.
//!
//! For each size it keeps a set of values that its splits are known to have: from the rare piles
//! (`sparse`) and from `witnesses`. A pile's value is the least one outside its options' sets that
//! either is common, or a search of all the splits fails to find.

use super::census::Census;
use super::scout::Scout;
use super::sparse::Sparse;
use super::witnesses::{ROWS, Witnesses};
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
    /// A ring of the sets of recent sizes: by block, then by word. `blocks` is a power of two.
    sets: Vec<[u64; BLOCK]>,
    blocks: usize,
    /// The sizes from `first_size` to before `next_size` have had their sets made.
    first_size: usize,
    next_size: usize,
    scout: Option<Scout>,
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
            blocks: splits
                .last()
                .map_or(1, |take| (take / BLOCK + 2).next_power_of_two()),
            shrinks,
            splits,
            first_size: 0,
            next_size: 0,
            scout: None,
        }
    }

    /// Chooses the method anew from the values seen, and starts the sets again.
    fn review(&mut self) {
        let len = self.values.len();
        self.next_review = len + if len < SETTLED_FROM { len / 3 } else { len };
        self.census.update(&self.values);
        self.words = self.census.largest() * 9 / 8 / 64 + 1;
        self.sparse
            .review(&self.values, &self.census, &self.splits, self.words);
        self.sets = vec![[0; BLOCK]; self.blocks * self.words];
        self.first_size = len.saturating_sub(self.splits.last().copied().unwrap_or(0));
        self.next_size = self.first_size;
        let witnesses =
            |lead| Witnesses::new(self.cpu, &self.census, &self.sparse, self.words, lead, len);
        self.scout = (len >= WITNESSES_FROM && !self.splits.is_empty())
            .then(|| Scout::new(&self.values, self.first_size, witnesses));
    }

    /// The first word of a size's block in the ring, and its lane there.
    #[inline(always)]
    fn place(&self, size: usize, words: usize) -> (usize, usize) {
        let index = size - self.first_size;
        (((index / BLOCK) & (self.blocks - 1)) * words, index % BLOCK)
    }

    #[inline(always)]
    fn make_next_set(&mut self, words: usize) {
        let size = self.next_size;
        self.next_size += 1;
        let (start, lane) = self.place(size, words);
        let sets = &mut self.sets[start..][..words];
        if lane == 0 {
            self.sparse
                .start_block(self.cpu, &self.values[..size], sets);
            if let Some(scout) = &mut self.scout {
                let witnessed = scout.block(&self.values, size).as_flattened();
                for (word, more) in sets.as_flattened_mut().iter_mut().zip(witnessed) {
                    *word |= more;
                }
            }
        }
        self.sparse.finish_size(&self.values[..size], lane, sets);
        if matches!(self.game, Breaking::UnequalSplit) && size.is_multiple_of(2) {
            // The 0 may have come from two equal parts.
            sets[0][lane] &= !1;
        }
    }

    /// `words` is `self.words`, passed in so that it can be a constant.
    #[inline(always)]
    fn extend(&mut self, end: usize, words: usize) -> Result<()> {
        let least_take = self.splits.first().copied().unwrap_or(usize::MAX);
        for pile in self.values.len()..end {
            while pile
                .checked_sub(least_take)
                .is_some_and(|size| self.next_size <= size)
            {
                self.make_next_set(words);
            }
            let value = self.next_value(pile.wrapping_sub(least_take), words);
            let value = u16::try_from(value).map_err(|_| too_large(pile))?;
            self.sparse.note(pile, value);
            self.values.push(value);
            if usize::from(value) >= 64 * words {
                self.next_review = 0;
                break;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn next_value(&mut self, size: usize, words: usize) -> usize {
        let mut index = 0;
        loop {
            let mut open = !self.known_options(index, words);
            while open != 0 {
                let value = 64 * index + open.trailing_zeros() as usize;
                if self.sparse.is_exact(size, value) || !self.search(value) {
                    return value;
                }
                open &= open - 1;
            }
            index += 1;
        }
    }

    /// One word of the values that the next pile is known to have as options.
    #[inline(always)]
    fn known_options(&self, index: usize, words: usize) -> u64 {
        if index >= words {
            return 0;
        }
        let pile = self.values.len();
        let mut known = u64::from(index == 0 && self.game.may_take_whole(pile));
        for &take in self.splits.iter().take_while(|&&take| take < pile) {
            let (start, lane) = self.place(pile - take, words);
            known |= self.sets[start + index][lane];
        }
        for &take in self.shrinks.iter().take_while(|&&take| take < pile) {
            let value = usize::from(self.values[pile - take]);
            known |= u64::from(words == 1 || value / 64 == index) << (value % 64);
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
            let (start, lane) = self.place(size, self.words);
            self.sets[start + value / 64][lane] |= 1 << (value % 64);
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
        let end = end.min(self.next_review);
        match self.words {
            1 => self.cpu.run(
                #[inline(always)]
                || self.extend(end, 1),
            ),
            2 => self.cpu.run(
                #[inline(always)]
                || self.extend(end, 2),
            ),
            words => self.cpu.run(
                #[inline(always)]
                || self.extend(end, words),
            ),
        }
    }

    fn bytes(&self, len: u64) -> u64 {
        // A review holds a copy of the values beside the rows.
        len.saturating_mul(2 + 2 + ROWS as u64 / 8)
    }

    fn work_per_value(&self, len: u64) -> u64 {
        20 + len * self.splits.len() as u64 / 64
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sg::Code;

    #[test]
    fn a_value_too_large_for_the_table_is_refused() {
        let mut engine = Pairs::new(Breaking::Code(Code::parse("4.0").unwrap()), Cpu::detect());
        // The next pile splits into each of these values beside a 0.
        engine.values = [0].into_iter().chain(0..=u16::MAX).collect();
        engine.values.resize(2 * engine.len(), 0);
        let refusal = engine.advance(usize::MAX).unwrap_err();
        assert!(refusal.to_string().contains("worth more than 65,535"));
    }
}
