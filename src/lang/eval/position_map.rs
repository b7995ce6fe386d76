//! What a search knows of each position: a hash table with linear probing, whose keys are all the
//! same count of numbers and lie in one array.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Unknown,
    /// Waiting for positions that it leads to, so to meet it again is to have found a cycle.
    Open,
    Known(i64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Vacant,
    Unknown,
    Open,
    Known,
}

pub struct PositionMap {
    width: usize,
    /// A power of two of them, at most half in use.
    states: Vec<State>,
    /// For each state, a value and then its key.
    cells: Vec<i64>,
    used: usize,
}

impl PositionMap {
    pub fn new(width: usize) -> Self {
        Self::with_room(width, 0)
    }

    fn with_room(width: usize, room: usize) -> Self {
        Self {
            width,
            states: vec![State::Vacant; room],
            cells: vec![0; room * (width + 1)],
            used: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.used
    }

    /// The memory that it holds, with what it would take to grow if it is close to doing so.
    pub fn bytes(&self) -> u64 {
        let held = (self.states.len() + 8 * self.cells.len()) as u64;
        match 16 * self.used > 7 * self.states.len() {
            true => 3 * held,
            false => held,
        }
    }

    #[inline]
    pub fn get(&self, key: &[i64]) -> Entry {
        match self.used {
            0 => Entry::Unknown,
            _ => self.entry(self.place(key)),
        }
    }

    pub fn set(&mut self, key: &[i64], entry: Entry) {
        if 2 * self.used >= self.states.len() {
            let mut larger = Self::with_room(self.width, (2 * self.states.len()).max(64));
            self.iter().for_each(|(key, entry)| larger.set(key, entry));
            *self = larger;
        }
        let place = self.place(key);
        let cell = &mut self.cells[place * (self.width + 1)..][..=self.width];
        if self.states[place] == State::Vacant {
            cell[1..].copy_from_slice(key);
            self.used += 1;
        }
        (self.states[place], cell[0]) = match entry {
            Entry::Unknown => (State::Unknown, 0),
            Entry::Open => (State::Open, 0),
            Entry::Known(value) => (State::Known, value),
        };
    }

    /// Every position that is open or known.
    pub fn iter(&self) -> impl Iterator<Item = (&[i64], Entry)> {
        let all = (0..self.states.len()).map(|place| (self.key(place), self.entry(place)));
        all.filter(|(_, entry)| *entry != Entry::Unknown)
    }

    #[inline]
    fn key(&self, place: usize) -> &[i64] {
        &self.cells[place * (self.width + 1) + 1..][..self.width]
    }

    #[inline]
    fn entry(&self, place: usize) -> Entry {
        match self.states[place] {
            State::Vacant | State::Unknown => Entry::Unknown,
            State::Open => Entry::Open,
            State::Known => Entry::Known(self.cells[place * (self.width + 1)]),
        }
    }

    /// Where `key` is, or where it would go.
    #[inline]
    fn place(&self, key: &[i64]) -> usize {
        let mix = |hash: u64, &number: &i64| {
            let product = u128::from(hash ^ number as u64) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        let mask = self.states.len() - 1;
        let mut place = key.iter().fold(0x243f_6a88_85a3_08d3, mix) as usize & mask;
        while self.states[place] != State::Vacant && !self.key(place).iter().eq(key) {
            place = (place + 1) & mask;
        }
        place
    }
}
