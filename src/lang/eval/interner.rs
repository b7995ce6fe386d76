//! Numbers positions of any length from 0 up, in the order in which they are first seen.

/// A position's number.
pub type Id = u32;

const VACANT: Id = Id::MAX;

#[derive(Default)]
pub struct Interner {
    /// The positions end to end, at seven bits a byte, since most of their numbers are small.
    packed: Vec<u8>,
    /// Where each ends.
    ends: Vec<usize>,
    /// A hash table with linear probing: a power of two of places, at most half in use.
    places: Vec<Id>,
}

impl Interner {
    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The memory that it holds, with what it would take to grow.
    pub fn bytes(&self) -> u64 {
        (self.packed.len() + 8 * self.ends.len() + 12 * self.places.len()) as u64
    }

    /// A position that is new gets the id `count()`.
    pub fn intern(&mut self, position: &[i64]) -> Id {
        if 2 * self.count() >= self.places.len() {
            self.grow();
        }
        let start = self.packed.len();
        for &number in position {
            let mut rest = number as u64;
            while rest >= 0x80 {
                self.packed.push(rest as u8 | 0x80);
                rest >>= 7;
            }
            self.packed.push(rest as u8);
        }
        let place = self.place(&self.packed[start..]);
        if self.places[place] == VACANT {
            self.places[place] = self.count() as Id;
            self.ends.push(self.packed.len());
        } else {
            self.packed.truncate(start);
        }
        self.places[place]
    }

    /// Replaces the contents of `position`.
    pub fn read(&self, id: Id, position: &mut Vec<i64>) {
        position.clear();
        let (mut number, mut shift) = (0, 0);
        for &byte in self.key(id) {
            number |= u64::from(byte & 0x7f) << shift;
            shift += 7;
            if byte < 0x80 {
                position.push(number as i64);
                (number, shift) = (0, 0);
            }
        }
    }

    fn key(&self, id: Id) -> &[u8] {
        let start = id.checked_sub(1).map_or(0, |it| self.ends[it as usize]);
        &self.packed[start..self.ends[id as usize]]
    }

    /// Where `key` is, or where it would go.
    fn place(&self, key: &[u8]) -> usize {
        let mix = |hash: u64, bytes: &[u8]| {
            let word = (bytes.iter()).fold(0, |word, &byte| word << 8 | u64::from(byte));
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let mask = self.places.len() - 1;
        let seed = 0x243f_6a88_85a3_08d3 ^ ((key.len() as u64) << 56);
        let mut place = key.chunks(8).fold(seed, mix) as usize & mask;
        while self.places[place] != VACANT && self.key(self.places[place]) != key {
            place = (place + 1) & mask;
        }
        place
    }

    fn grow(&mut self) {
        self.places = vec![VACANT; (2 * self.places.len()).max(64)];
        for id in 0..self.count() as Id {
            let place = self.place(self.key(id));
            self.places[place] = id;
        }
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
            let id = interner.intern(&position);
            interner.read(id, &mut read);
            assert_eq!(read, position);
            let known = seen.iter().position(|it| *it == position);
            assert_eq!(id as usize, known.unwrap_or(seen.len()));
            seen.extend(known.is_none().then_some(position));
        }
    }
}
