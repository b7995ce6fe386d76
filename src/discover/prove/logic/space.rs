//! What the automata of one attempt share: a way to write numbers, and an allowance of work.

use std::cell::Cell;
use std::rc::Rc;

/// A natural number that an automaton reads. A position's coordinates are tracks 0, 1 and so on.
pub type Track = usize;
/// One digit of each track of an automaton, the first track's in the lowest bit.
pub type Letter = u32;

/// Why there is no proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// More work might find one.
    Work,
    /// Other digits, or another method, might.
    Unsuited,
    /// No amount of work will, for this reason.
    Outside(String),
}

pub type Attempt<T> = Result<T, Obstacle>;

pub fn outside<T>(reason: impl Into<String>) -> Attempt<T> {
    Err(Obstacle::Outside(reason.into()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digits {
    Binary,
    /// Digits worth 1, 2, 3, 5, 8 and so on, with no two ones side by side.
    Fibonacci,
}

/// The digits read so far: what they are worth, and what they would be worth one place lower.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Prefix {
    pub value: i128,
    pub lower: i128,
}

impl Digits {
    /// This is linear, so it also follows a weighted sum of numbers from that of their digits.
    pub fn append(self, prefix: Prefix, digit: i128) -> Prefix {
        let value = prefix.value + prefix.lower + digit;
        let lower = match self {
            // Not the true half, but it makes the line above double.
            Self::Binary => value,
            Self::Fibonacci => prefix.value + digit,
        };
        Prefix { value, lower }
    }

    /// Whether `letter` may come right after `last`.
    pub fn allows(self, last: Letter, letter: Letter) -> bool {
        self == Self::Binary || last & letter == 0
    }

    /// The shortest word for these numbers, most significant digits first.
    pub fn word(self, numbers: &[i128]) -> Vec<Letter> {
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let (mut weights, mut place) = (Vec::new(), self.append(Prefix::default(), 1));
        while place.value <= largest {
            weights.push(place.value);
            place = self.append(place, 0);
        }
        let mut word = vec![0; weights.len()];
        for (bit, mut rest) in numbers.iter().copied().enumerate() {
            for (letter, &weight) in word.iter_mut().zip(weights.iter().rev()) {
                if rest >= weight {
                    rest -= weight;
                    *letter |= 1 << bit;
                }
            }
        }
        word
    }

    /// The numbers that a word stands for, unless they are too large to hold.
    pub fn numbers(self, word: &[Letter], tracks: usize) -> Attempt<Vec<i128>> {
        const LARGEST: i128 = 1 << 100;
        let number = |bit: usize| {
            let read = |prefix, letter: &Letter| {
                let longer = self.append(prefix, (letter >> bit & 1).into());
                (longer.value < LARGEST).then_some(longer)
            };
            let whole = word.iter().try_fold(Prefix::default(), read);
            whole.map(|it| it.value).ok_or(Obstacle::Work)
        };
        (0..tracks).map(number).collect()
    }
}

pub struct Space {
    pub digits: Digits,
    /// Roughly in nanoseconds, but counted, so that every machine gives up at the same point.
    work_left: Cell<u64>,
    tracks_used: Cell<Track>,
}

impl Space {
    pub fn new(digits: Digits, coordinates: usize) -> Rc<Self> {
        Rc::new(Self {
            digits,
            work_left: Cell::new(0),
            tracks_used: Cell::new(coordinates),
        })
    }

    pub fn new_track(&self) -> Track {
        self.tracks_used.replace(self.tracks_used.get() + 1)
    }

    pub fn allow(&self, work: u64) {
        self.work_left.set(work);
    }

    pub fn work_left(&self) -> u64 {
        self.work_left.get()
    }

    /// Lets `task` use no more than `work` of what is left. `None` if it needs more.
    pub fn within<T>(&self, work: u64, task: impl FnOnce() -> Attempt<T>) -> Attempt<Option<T>> {
        let set_aside = self.work_left().saturating_sub(work);
        self.allow(self.work_left() - set_aside);
        let result = task();
        self.allow(self.work_left() + set_aside);
        match result {
            Err(Obstacle::Work) if set_aside > 0 => Ok(None),
            result => result.map(Some),
        }
    }

    /// Counts work, which the next `spend` will be refused for if it was too much.
    pub fn count(&self, work: usize) {
        self.allow(self.work_left().saturating_sub(work as u64));
    }

    pub fn spend(&self, work: usize) -> Attempt<()> {
        self.count(work);
        (self.work_left() > 0).then_some(()).ok_or(Obstacle::Work)
    }
}
