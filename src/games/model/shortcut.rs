//! Verdicts straight from a batch of numbers, for closed forms whose cases are often tiny.

use super::{Case, Game, Outcome};
use crate::base::Result;
use crate::io::Input;
use crate::sg::Nimber;

pub struct Verdict {
    pub first_wins: bool,
    /// How many numbers the case has.
    pub length: usize,
}

impl Verdict {
    /// For a case that starts with its count of piles, and has them after `header` numbers.
    #[inline]
    pub fn of_piles(
        numbers: &[u64],
        header: usize,
        first_wins: impl Fn(&[u64]) -> bool,
    ) -> Option<Self> {
        let count = usize::try_from(*numbers.first()?).ok()?;
        let piles = numbers.get(header..)?.get(..count)?;
        Some(Self {
            first_wins: first_wins(piles),
            length: header + count,
        })
    }
}

/// How much of a batch was answered.
#[derive(Clone, Copy, Default)]
pub struct Answered {
    pub cases: usize,
    pub numbers: usize,
}

pub trait Shortcut {
    /// The case at the front of `numbers`. One that is cut off or illegal gives `None`, and is
    /// left to `Game::read_outcome`, which has the messages.
    fn verdict(&self, numbers: &[u64]) -> Option<Verdict>;

    /// Fills `first_wins` from the front, stopping before a case that starts with `stop`.
    fn verdicts(&self, numbers: &[u64], stop: Option<u64>, first_wins: &mut [bool]) -> Answered {
        answer_each(numbers, stop, first_wins, |start| {
            self.verdict(&numbers[start..])
        })
    }
}

impl<F: Fn(&[u64]) -> Option<Verdict>> Shortcut for F {
    fn verdict(&self, numbers: &[u64]) -> Option<Verdict> {
        self(numbers)
    }
}

/// The loop of `Shortcut::verdicts`, given the verdict of the case that starts at an index.
#[inline]
pub fn answer_each(
    numbers: &[u64],
    stop: Option<u64>,
    first_wins: &mut [bool],
    verdict_at: impl Fn(usize) -> Option<Verdict>,
) -> Answered {
    let mut answered = Answered::default();
    while answered.cases < first_wins.len()
        && numbers
            .get(answered.numbers)
            .is_some_and(|&first| Some(first) != stop)
        && let Some(verdict) = verdict_at(answered.numbers)
    {
        first_wins[answered.cases] = verdict.first_wins;
        answered.cases += 1;
        answered.numbers += verdict.length;
    }
    answered
}

/// A game together with its shortcut.
pub struct WithShortcut<S> {
    game: Box<dyn Game>,
    shortcut: S,
}

impl<S: Shortcut + 'static> WithShortcut<S> {
    pub fn boxed(game: Box<dyn Game>, shortcut: S) -> Box<dyn Game> {
        Box::new(Self { game, shortcut })
    }
}

impl<S: Shortcut> Game for WithShortcut<S> {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        self.game.read(input)
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        self.game.read_value(input)
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        self.game.read_outcome(input)
    }

    fn shortcut(&self) -> Option<&dyn Shortcut> {
        Some(&self.shortcut)
    }
}
