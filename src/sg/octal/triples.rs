//! The engine for hexadecimal games. It keeps, for each size, the set of values of its splits in
//! two; a split in three is one part and such a set. About O(n) a value, and O(n) bits.

use super::{Breaking, Code, proof};
use crate::base::Result;
use crate::sg::table::{Engine, Proof};

/// How many parts have their whole set merged, before the missing values are sought one by one.
const MERGED_PARTS: usize = 24;

pub struct Triples {
    code: Code,
    values: Vec<u32>,
    /// Indexed by size; each length is a power of two.
    pairs: Vec<Box<[u64]>>,
    /// A power of two, enough for every value so far and so for their xors.
    words: usize,
    words_held: u64,
}

impl Triples {
    pub fn new(code: Code) -> Self {
        let values = Breaking::Code(code.clone()).first_values();
        let words = words_for(values.iter().copied().max().unwrap_or(0));
        Self {
            code,
            values,
            pairs: Vec::new(),
            words,
            words_held: 0,
        }
    }

    fn add_pairs(&mut self) {
        let size = self.pairs.len();
        let mut set = vec![0; self.words];
        for part in 1..=size / 2 {
            insert(&mut set, self.values[part] ^ self.values[size - part]);
        }
        self.words_held += self.words as u64;
        self.pairs.push(set.into());
    }

    fn next_value(&self) -> u32 {
        let pile = self.values.len();
        let mut known = vec![0; self.words];
        let mut in_three = Vec::new();
        for take in 0..=self.code.largest_take().min(pile) {
            let size = pile - take;
            if self.code.allows(take, usize::from(size > 0)) {
                insert(&mut known, self.values[size]);
            }
            if self.code.allows(take, 2) {
                merge(&mut known, &self.pairs[size], 0);
            }
            if self.code.allows(take, 3) {
                in_three.push(size);
                for part in (1..=size / 3).step_by(1 + size / 3 / MERGED_PARTS) {
                    merge(&mut known, &self.pairs[size - part], self.values[part]);
                }
            }
        }
        let mut value = 0;
        while let Some(missing) = least_missing(&known, value) {
            value = missing;
            let mut splits = in_three
                .iter()
                .flat_map(|&size| (1..=size / 3).map(move |part| (part, size - part)));
            let is_worth = |&(part, rest): &(usize, usize)| {
                contains(&self.pairs[rest], value ^ self.values[part])
            };
            match splits.find(is_worth) {
                // A part that gave one missing value tends to give others.
                Some((part, rest)) => merge(&mut known, &self.pairs[rest], self.values[part]),
                None => return value,
            }
        }
        64 * self.words as u32
    }
}

fn words_for(value: u32) -> usize {
    (value as usize / 64 + 1).next_power_of_two()
}

fn insert(set: &mut [u64], value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}

fn contains(set: &[u64], value: u32) -> bool {
    let word = set.get(value as usize / 64);
    word.is_some_and(|word| word >> (value % 64) & 1 == 1)
}

/// The least value outside `set`, which has all those below `start`.
fn least_missing(set: &[u64], start: u32) -> Option<u32> {
    let index = (start as usize / 64..set.len()).find(|&index| set[index] != u64::MAX)?;
    Some(64 * index as u32 + set[index].trailing_ones())
}

/// Adds each value of `other`, xor `xor`, to `set`.
fn merge(set: &mut [u64], other: &[u64], xor: u32) {
    for (index, &word) in other.iter().enumerate() {
        let target = &mut set[index ^ (xor as usize / 64)];
        if *target == u64::MAX {
            continue;
        }
        *target |= [1, 2, 4, 8, 16, 32].iter().fold(word, |word, &width| {
            let (low_halves, shift) = (u64::MAX / ((1 << width) + 1), xor & width);
            (word & low_halves) << shift | (word & !low_halves) >> shift
        });
    }
}

impl Engine for Triples {
    fn len(&self) -> usize {
        self.values.len()
    }

    fn value(&self, pile: usize) -> u64 {
        self.values[pile].into()
    }

    fn advance(&mut self, _: usize) -> Result<()> {
        while self.pairs.len() <= self.values.len() {
            self.add_pairs();
        }
        let value = self.next_value();
        self.words = self.words.max(words_for(value));
        self.values.push(value);
        Ok(())
    }

    fn bytes(&self, len: u64) -> u64 {
        let to_come = len.saturating_sub(self.len() as u64) * self.words as u64;
        40 * len + 8 * (self.words_held + to_come)
    }

    fn work_per_value(&self, len: u64) -> u64 {
        20 + len * self.words as u64
    }

    fn is_provable(&self) -> bool {
        true
    }

    fn proof(&self) -> Option<Proof> {
        let (code, values) = (&self.code, &self.values);
        let proved = proof::guy_smith(code, values).or_else(|| proof::austin(code, values));
        proved.map(Proof::from)
    }
}
