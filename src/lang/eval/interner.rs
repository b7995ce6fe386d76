//! Gives each list of numbers a dense id. The lists are packed, mostly at a byte a number.

/// Ids count from 0, in the order that positions are first interned.
pub type Id = u32;

#[derive(Default)]
pub struct Interner {
    /// Every position, seven bits to a byte.
    packed: Vec<u8>,
    /// By id, where a position ends in `packed`.
    ends: Vec<usize>,
    /// A power of two of them, probed in turn. Each is 0, or a hash above one more than an id.
    slots: Vec<u64>,
    /// The position being looked up, packed.
    key: Vec<u8>,
}

const ID_BITS: u32 = 32;

impl Interner {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The memory that it holds, with what it would take to grow if it is close to doing so.
    #[inline]
    pub fn bytes(&self) -> u64 {
        let tables = match 16 * self.ends.len() > 11 * self.slots.len() {
            true => 3,
            false => 1,
        };
        (self.packed.len() + 8 * (self.ends.len() + tables * self.slots.len())) as u64
    }

    #[inline]
    pub fn find(&mut self, position: &[i64]) -> Option<Id> {
        if self.slots.is_empty() {
            return None;
        }
        let hash = self.pack(position);
        self.probe(hash).ok()
    }

    pub fn intern(&mut self, position: &[i64]) -> Id {
        if 4 * self.ends.len() >= 3 * self.slots.len() {
            self.grow();
        }
        let hash = self.pack(position);
        self.probe(hash).unwrap_or_else(|vacant| {
            self.packed.extend_from_slice(&self.key);
            self.ends.push(self.packed.len());
            self.slots[vacant] = u64::from(hash) << ID_BITS | self.ends.len() as u64;
            self.count() as Id - 1
        })
    }

    /// Replaces `position` with the one that has this id.
    pub fn read(&self, id: Id, position: &mut Vec<i64>) {
        position.clear();
        for bytes in self.packed_of(id).split_inclusive(|&byte| byte < 0x80) {
            let append = |high: u64, &byte: &u8| high << 7 | u64::from(byte & 0x7f);
            position.push(bytes.iter().rev().fold(0, append) as i64);
        }
    }

    #[inline]
    fn packed_of(&self, id: Id) -> &[u8] {
        let start = id
            .checked_sub(1)
            .map_or(0, |before| self.ends[before as usize]);
        &self.packed[start..self.ends[id as usize]]
    }

    /// Fills `key`, and gives its hash.
    #[inline]
    fn pack(&mut self, position: &[i64]) -> u32 {
        self.key.clear();
        if position.iter().fold(0, |all, number| all | number) as u64 >= 0x80 {
            for &number in position {
                let mut rest = number as u64;
                while rest >= 0x80 {
                    self.key.push(rest as u8 | 0x80);
                    rest >>= 7;
                }
                self.key.push(rest as u8);
            }
        } else {
            self.key.extend(position.iter().map(|&number| number as u8));
        }
        let mix = |hash: u64, &number: &i64| {
            (hash.rotate_left(23) ^ number as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let hash = position.iter().fold(0x243f_6a88_85a3_08d3, mix);
        (mix(hash, &((hash >> 29) as i64)) >> ID_BITS) as u32
    }

    /// The id of `key`, or else the slot where it would go.
    #[inline]
    fn probe(&self, hash: u32) -> Result<Id, usize> {
        let mask = self.slots.len() - 1;
        let mut place = hash as usize & mask;
        loop {
            let slot = self.slots[place];
            let Some(id) = (slot as Id).checked_sub(1) else {
                return Err(place);
            };
            if (slot >> ID_BITS) as u32 == hash && self.packed_of(id) == self.key {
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
            let mut place = (slot >> ID_BITS) as usize & mask;
            while slots[place] != 0 {
                place = (place + 1) & mask;
            }
            slots[place] = slot;
        }
        self.slots = slots;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn equal_positions_share_an_id_and_are_read_back() {
        let (mut random, mut interner) = (Random::new(1), Interner::default());
        let (mut seen, mut read) = (Vec::new(), Vec::new());
        for _ in 0..3000 {
            let numbers = [0, 1, 127, 128, 1 << 40, i64::MAX, -1];
            let position =
                Vec::from_iter((0..random.between(0, 4)).map(|_| *random.pick(&numbers)));
            let found = interner.find(&position);
            let id = interner.intern(&position);
            interner.read(id, &mut read);
            assert_eq!(read, position);
            let known = seen.iter().position(|it| *it == position);
            assert_eq!(id as usize, known.unwrap_or(seen.len()));
            assert_eq!(found, known.map(|_| id));
            seen.extend(known.is_none().then_some(position));
        }
    }
}
