//! Finite automata that read several natural numbers at once, a digit of each at a time, from the
//! most significant, and give a number. One that gives only 0 and 1 is a set.
//!
//! Every automaton is minimal, ignores leading zeros, and gives 0 on a word that is no number.

use std::collections::{BTreeSet, HashMap};
use std::hash::{BuildHasherDefault, Hash, Hasher};
use std::rc::Rc;

use super::space::{Attempt, Digits, Letter, Obstacle, Space, Track};

/// Each track doubles the alphabet.
const MOST_TRACKS: usize = 14;
/// This bounds the memory, whatever work is allowed.
const MOST_TRANSITIONS: usize = 1 << 23;
const WORK_PER_AUTOMATON: usize = 1500;
const WORK_PER_STATE: usize = 100;
const WORK_PER_TRANSITION: usize = 20;

#[derive(Clone)]
pub struct Automaton {
    pub space: Rc<Space>,
    /// Ascending.
    tracks: Rc<[Track]>,
    /// For each state, where each letter leads. State 0 is the start.
    next: Rc<[u32]>,
    outputs: Rc<[i128]>,
}

/// A number for each track of a set, which together lie in it.
pub struct Example(Vec<(Track, i128)>);

impl Example {
    pub fn of(&self, track: Track) -> i128 {
        let found = self.0.iter().find(|it| it.0 == track);
        found.map_or(0, |it| it.1)
    }
}

impl Automaton {
    pub fn constant(space: &Rc<Space>, output: i128) -> Self {
        Self {
            space: space.clone(),
            tracks: [].into(),
            next: [0].into(),
            outputs: [output].into(),
        }
    }

    /// Explores the states that `step` reaches from `start`. A letter has a bit for each of
    /// `tracks`, in their order. They may repeat.
    pub fn build<S: Clone + Eq + Hash>(
        space: &Rc<Space>,
        tracks: &[Track],
        start: S,
        mut step: impl FnMut(&S, Letter) -> S,
        output: impl Fn(&S) -> i128,
    ) -> Attempt<Self> {
        let distinct = Vec::from_iter(BTreeSet::from_iter(tracks.iter().copied()));
        if distinct.len() > MOST_TRACKS {
            return Err(Obstacle::Work);
        }
        let letters = restriction(&distinct, tracks);
        // A state comes with the letter before it, where that matters. `None` is for no number.
        let mut states = vec![Some((start, 0))];
        let mut ids = Map::from_iter([(states[0].clone(), 0)]);
        let (mut next, mut outputs) = (Vec::new(), Vec::new());
        space.count(WORK_PER_AUTOMATON);
        while let Some(state) = states.get(outputs.len()).cloned() {
            space.spend(WORK_PER_STATE + WORK_PER_TRANSITION * letters.len())?;
            if next.len() > MOST_TRANSITIONS {
                return Err(Obstacle::Work);
            }
            outputs.push(state.as_ref().map_or(0, |(state, _)| output(state)));
            for &letter in &letters {
                let valid = state
                    .as_ref()
                    .filter(|it| space.digits.allows(it.1, letter));
                let last = letter * Letter::from(space.digits == Digits::Fibonacci);
                let after = valid.map(|(state, _)| (step(state, letter), last));
                next.push(*ids.entry(after).or_insert_with_key(|after| {
                    states.push(after.clone());
                    states.len() as u32 - 1
                }));
            }
        }
        Self::minimal(space, distinct, &next, &outputs)
    }

    /// Moore's algorithm: part states by their outputs, then by where they lead, until none part.
    fn minimal(
        space: &Rc<Space>,
        tracks: Vec<Track>,
        next: &[u32],
        outputs: &[i128],
    ) -> Attempt<Self> {
        let letters = 1 << tracks.len();
        let (mut class, mut firsts) = classes(outputs.iter());
        let mut rows = Vec::new();
        loop {
            space.spend(2 * next.len() + 25 * outputs.len())?;
            rows.clear();
            rows.extend(next.iter().map(|&state| class[state as usize]));
            let (finer, finer_firsts) = classes(class.iter().zip(rows.chunks(letters)));
            if finer_firsts.len() == firsts.len() {
                break;
            }
            (class, firsts) = (finer, finer_firsts);
        }
        let row = |&state: &usize| rows[state * letters..][..letters].iter().copied();
        Ok(Self {
            space: space.clone(),
            tracks: tracks.into(),
            next: firsts.iter().flat_map(row).collect(),
            outputs: firsts.iter().map(|&state| outputs[state]).collect(),
        })
    }

    pub fn tracks(&self) -> &[Track] {
        &self.tracks
    }

    pub fn states(&self) -> usize {
        self.outputs.len()
    }

    pub fn after(&self, state: u32, letter: Letter) -> u32 {
        self.next[(state as usize) << self.tracks.len() | letter as usize]
    }

    pub fn output(&self, state: u32) -> i128 {
        self.outputs[state as usize]
    }

    pub fn outputs(&self) -> BTreeSet<i128> {
        self.outputs.iter().copied().collect()
    }

    pub fn as_constant(&self) -> Option<i128> {
        (self.states() == 1).then(|| self.outputs[0])
    }

    pub fn is_empty(&self) -> bool {
        self.as_constant() == Some(0)
    }

    /// What it gives where track `t` holds `numbers[t]`.
    pub fn at(&self, numbers: &[i128]) -> i128 {
        let read: Vec<i128> = self.tracks.iter().map(|&track| numbers[track]).collect();
        let word = self.space.digits.word(&read).into_iter();
        self.output(word.fold(0, |state, letter| self.after(state, letter)))
    }

    pub fn map(&self, change: impl Fn(i128) -> i128) -> Attempt<Self> {
        let step = |&state: &u32, letter| self.after(state, letter);
        let output = |&state: &u32| change(self.output(state));
        Self::build(&self.space, &self.tracks, 0, step, output)
    }

    /// The set where it gives an output that is `wanted`.
    pub fn select(&self, wanted: impl Fn(i128) -> bool) -> Attempt<Self> {
        self.map(|output| wanted(output).into())
    }

    /// The same, reading `renamed(t)` wherever it read track `t`.
    pub fn rename(&self, renamed: impl Fn(Track) -> Track) -> Attempt<Self> {
        let tracks: Vec<Track> = self.tracks.iter().map(|&track| renamed(track)).collect();
        let step = |&state: &u32, letter| self.after(state, letter);
        Self::build(&self.space, &tracks, 0, step, |&state| self.output(state))
    }

    /// Runs two automata side by side, and joins their outputs.
    pub fn zip(&self, other: &Self, join: impl Fn(i128, i128) -> i128) -> Attempt<Self> {
        let split = self.tracks.len();
        let step = |&(left, right): &(u32, u32), letter: Letter| {
            let left = self.after(left, letter & ((1 << split) - 1));
            (left, other.after(right, letter >> split))
        };
        let output = |&(left, right): &(u32, u32)| join(self.output(left), other.output(right));
        let tracks = [self.tracks(), other.tracks()].concat();
        Self::build(&self.space, &tracks, (0, 0), step, output)
    }

    pub fn and(&self, other: &Self) -> Attempt<Self> {
        match (self.as_constant(), other.as_constant()) {
            (Some(0), _) | (_, Some(1)) => Ok(self.clone()),
            (_, Some(0)) | (Some(1), _) => Ok(other.clone()),
            _ => self.zip(other, |a, b| a & b),
        }
    }

    pub fn or(&self, other: &Self) -> Attempt<Self> {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => Ok(other.clone()),
            (_, true) => Ok(self.clone()),
            _ => self.zip(other, |a, b| a | b),
        }
    }

    pub fn without(&self, other: &Self) -> Attempt<Self> {
        self.zip(other, |a, b| (a != 0 && b == 0).into())
    }

    pub fn not(&self) -> Attempt<Self> {
        self.select(|output| output == 0)
    }

    /// Reads only the tracks that are `kept`, and gives the bitwise or of the outputs for all
    /// numbers on the others. For a set, that is "there exist".
    pub fn project(&self, kept: impl Fn(Track) -> bool) -> Attempt<Self> {
        let tracks: Vec<Track> = self.tracks.iter().copied().filter(|&it| kept(it)).collect();
        if tracks.len() == self.tracks.len() {
            return Ok(self.clone());
        }
        let mut readings = vec![Vec::new(); 1 << tracks.len()];
        for (letter, seen) in (0..).zip(restriction(&self.tracks, &tracks)) {
            readings[seen as usize].push(letter);
        }
        let dead = (0..self.states() as u32).find(|&state| {
            let stays = |letter| self.after(state, letter) == state;
            self.output(state) == 0 && (0..1 << self.tracks.len()).all(stays)
        });
        let step = |states: &Vec<u32>, seen: Letter| {
            let letters = &readings[seen as usize];
            let mut after = Vec::new();
            for &state in states {
                let reached = letters.iter().map(|&letter| self.after(state, letter));
                after.extend(reached.filter(|&it| Some(it) != dead));
            }
            self.space
                .count(2 * states.len() * letters.len() + 20 * after.len());
            after.sort_unstable();
            after.dedup();
            after
        };
        // A hidden number may be longer than all those kept, which then have leading zeros. The
        // start leads to itself on zeros, so this set only grows.
        let mut start = Vec::from_iter(Some(0).filter(|&it| Some(it) != dead));
        while let longer = step(&start, 0)
            && longer != start
        {
            self.space.spend(1)?;
            start = longer;
        }
        let output = |states: &Vec<u32>| states.iter().fold(0, |all, &it| all | self.output(it));
        Self::build(&self.space, &tracks, start, step, output)
    }

    /// Numbers with the fewest digits on which it does not give 0. On one track, the least.
    pub fn example(&self) -> Attempt<Option<Example>> {
        let mut words = vec![None; self.states()];
        words[0] = Some(Vec::new());
        let mut queue = std::collections::VecDeque::from([0]);
        while let Some(state) = queue.pop_front() {
            let word: Vec<Letter> = words[state as usize].clone().unwrap_or_default();
            if self.output(state) != 0 {
                let numbers = self.space.digits.numbers(&word, self.tracks.len())?;
                let tracks = self.tracks.iter().copied();
                return Ok(Some(Example(tracks.zip(numbers).collect())));
            }
            self.space.spend(WORK_PER_STATE + 4 * word.len())?;
            for letter in 0..1 << self.tracks.len() {
                let after = self.after(state, letter);
                words[after as usize].get_or_insert_with(|| {
                    queue.push_back(after);
                    [&word[..], &[letter]].concat()
                });
            }
        }
        Ok(None)
    }

    /// The coordinates of an example.
    pub fn position(&self, coordinates: usize) -> Attempt<Option<Vec<i128>>> {
        let example = self.example()?;
        Ok(example.map(|it| (0..coordinates).map(|track| it.of(track)).collect()))
    }
}

/// For each letter over `all`, the letter that the tracks `some` of them see.
fn restriction(all: &[Track], some: &[Track]) -> Vec<Letter> {
    let mut letters = vec![0];
    for track in all {
        let places = some.iter().enumerate().filter(|it| it.1 == track);
        let bits: Letter = places.map(|(place, _)| 1 << place).sum();
        letters.extend_from_within(..);
        let half = letters.len() / 2;
        letters[half..].iter_mut().for_each(|it| *it |= bits);
    }
    letters
}

/// Numbers the different keys as they first appear. Gives each key's number, and for each number
/// where it first appears.
fn classes<K: Hash + Eq>(keys: impl ExactSizeIterator<Item = K>) -> (Vec<u32>, Vec<usize>) {
    let mut ids = Map::with_capacity_and_hasher(keys.len(), Default::default());
    let mut firsts = Vec::new();
    let class = keys.enumerate().map(|(place, key)| {
        *ids.entry(key).or_insert_with(|| {
            firsts.push(place);
            firsts.len() as u32 - 1
        })
    });
    (class.collect(), firsts)
}

type Map<K> = HashMap<K, u32, BuildHasherDefault<Mixer>>;

/// Several times quicker than the standard hasher on short keys.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_le_bytes(word));
        }
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |all, &it| all << 8 | u64::from(it)));
        }
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}
