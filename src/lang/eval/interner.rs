//! Gives each list of numbers an id. A list is packed at as few bits a number as its largest needs.

use std::cell::RefCell;

/// Where a position's record starts.
pub type Id = u32;

#[derive(Default)]
pub struct Interner {
    /// For each position, its note and then its packed words.
    records: Vec<u64>,
    /// A power of two of them, probed in turn. Each is 0, or a hash above one more than an id.
    slots: Vec<u64>,
    count: usize,
    /// The position being looked up, packed.
    key: RefCell<Vec<u64>>,
}

/// A packed position opens with the bits of a number, less one, and its length. A length that does
/// not fit is `LONG` there, and fills the rest of the first word.
const WIDTH_BITS: u32 = 6;
const HEAD_BITS: u32 = 14;
const LONG: u64 = (1 << (HEAD_BITS - WIDTH_BITS)) - 1;

/// What the first word of a packed position says, in bits.
struct Head {
    width: u32,
    length: usize,
    start: usize,
}

impl Head {
    fn of(word: u64) -> Self {
        let (length, start) = match word >> WIDTH_BITS & LONG {
            LONG => (word >> HEAD_BITS, u64::BITS),
            length => (length, HEAD_BITS),
        };
        Self {
            width: word as u32 % u64::BITS + 1,
            length: length as usize,
            start: start as usize,
        }
    }
}

impl Interner {
    pub fn count(&self) -> usize {
        self.count
    }

    /// The memory that it holds, with what it would take to grow if it is close to doing so. No
    /// budget is enough once the ids run short.
    #[inline]
    pub fn bytes(&self) -> u64 {
        if self.records.len() > Id::MAX as usize / 4 * 3 {
            return u64::MAX / 2;
        }
        let tables = if 16 * self.count > 11 * self.slots.len() {
            3
        } else {
            1
        };
        8 * (self.records.len() + tables * self.slots.len()) as u64
    }

    #[inline]
    pub fn find(&self, position: &[i64]) -> Option<Id> {
        if self.slots.is_empty() {
            return None;
        }
        let key = &mut *self.key.borrow_mut();
        let hash = pack(position, key);
        self.probe(key, hash).ok()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (self.slots.iter()).filter_map(|&slot| (slot as Id).checked_sub(1))
    }

    pub fn intern(&mut self, position: &[i64]) -> Id {
        if 4 * self.count >= 3 * self.slots.len() {
            self.grow();
        }
        let hash = pack(position, self.key.get_mut());
        let found = self.probe(&self.key.borrow(), hash);
        found.unwrap_or_else(|vacant| {
            let id = self.records.len() as Id;
            self.records.push(0);
            self.records.extend_from_slice(self.key.get_mut());
            self.slots[vacant] = u64::from(hash) << Id::BITS | u64::from(id + 1);
            self.count += 1;
            id
        })
    }

    /// A number that is kept with a position, so that one miss of the cache finds both. It starts
    /// as 0.
    #[inline]
    pub fn note(&self, id: Id) -> u64 {
        self.records[id as usize]
    }

    #[inline]
    pub fn set_note(&mut self, id: Id, note: u64) {
        self.records[id as usize] = note;
    }

    /// Replaces `position` with the one that has this id.
    pub fn read(&self, id: Id, position: &mut Vec<i64>) {
        let words = &self.records[id as usize + 1..];
        let head = Head::of(words[0]);
        let number = |index: usize| {
            let bit = head.start + index * head.width as usize;
            let high = words.get(bit / 64 + 1).copied().unwrap_or(0);
            let both = u128::from(high) << 64 | u128::from(words[bit / 64]);
            ((both >> (bit % 64)) as u64 & u64::MAX >> (64 - head.width)) as i64
        };
        position.clear();
        position.extend((0..head.length).map(number));
    }

    /// The id of `key`, or else the slot where it would go.
    #[inline]
    fn probe(&self, key: &[u64], hash: u32) -> Result<Id, usize> {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            let Some(id) = (slot as Id).checked_sub(1) else {
                return Err(place);
            };
            // Equal first words mean equal lengths.
            let mut pairs = self.records[id as usize + 1..].iter().zip(key);
            if (slot >> Id::BITS) as u32 == hash && pairs.all(|(a, b)| a == b) {
                return Ok(id);
            }
            place = (place + 1) & mask;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let mut slots = vec![0; (2 * self.slots.len()).max(64)];
        let mask = slots.len() - 1;
        for &slot in self.slots.iter().filter(|&&slot| slot != 0) {
            let mut place = (slot >> Id::BITS) as usize & mask;
            while slots[place] != 0 {
                place = (place + 1) & mask;
            }
            slots[place] = slot;
        }
        self.slots = slots;
    }
}

/// Fills `key`, and gives its hash.
#[inline]
fn pack(position: &[i64], key: &mut Vec<u64>) -> u32 {
    let all = position.iter().fold(1, |all, number| all | number) as u64;
    let (width, length) = (all.ilog2() + 1, position.len() as u64);
    let mut word = u64::from(width - 1) | length.min(LONG) << WIDTH_BITS;
    let mut used = HEAD_BITS;
    key.clear();
    if length >= LONG {
        key.push(word | length << HEAD_BITS);
        (word, used) = (0, 0);
    }
    for &number in position {
        word |= (number as u64) << used;
        used += width;
        if used >= u64::BITS {
            key.push(word);
            used -= u64::BITS;
            word = (number as u64 >> 1) >> (width - used - 1);
        }
    }
    key.push(word);
    let mix = |hash: u64, word: &u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let hash = key.iter().fold(0x243f_6a88_85a3_08d3, mix);
    (hash ^ hash >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn equal_positions_share_an_id_and_are_read_back() {
        let (mut random, mut interner) = (Random::new(1), Interner::default());
        let (mut seen, mut read) = (Vec::<(Vec<i64>, Id)>::new(), Vec::new());
        for _ in 0..3000 {
            let all = [0, 1, 3, 127, 1 << 24, 1 << 40, i64::MAX, -1];
            let numbers = &all[..random.between(1, 8) as usize];
            let length = *random.pick(&[0, 1, 2, 3, 4, 25, 50, 254, 255, 256]);
            let position = Vec::from_iter((0..length).map(|_| *random.pick(numbers)));
            let known = seen.iter().find(|(it, _)| *it == position).map(|it| it.1);
            assert_eq!(interner.find(&position), known);
            let id = interner.intern(&position);
            interner.set_note(id, u64::from(id) + 7);
            interner.read(id, &mut read);
            assert_eq!((&read, id), (&position, known.unwrap_or(id)));
            seen.extend(known.is_none().then_some((position, id)));
        }
        assert!((seen.iter()).all(|&(_, id)| interner.note(id) == u64::from(id) + 7));
        assert_eq!(interner.ids().count(), seen.len());
    }
}
