//! Verdicts straight from a batch of numbers, for closed forms whose cases are often tiny.

use super::{Case, Game, Outcome};
use crate::base::Result;
use crate::io::{Input, Named};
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

/// The cases that a reader has at hand.
#[derive(Clone, Copy)]
pub enum AtHand<'a> {
    /// One straight after another, up to a case that starts with `stop`.
    Unnamed {
        numbers: &'a [u64],
        stop: Option<u64>,
    },
    Named(&'a Named<'a>),
}

/// How much of what was at hand has been answered.
#[derive(Clone, Copy, Default)]
pub struct Answered {
    pub cases: usize,
    pub tokens: usize,
}

pub trait Shortcut {
    /// The case at the front of `numbers`. One that is cut off or illegal gives `None`, and is
    /// left to `Game::read_outcome`, which has the messages.
    fn verdict(&self, numbers: &[u64]) -> Option<Verdict>;

    /// Fills `first_wins` from the front. It is compiled for each game, with `verdict` inlined.
    fn verdicts(&self, cases: AtHand, first_wins: &mut [bool]) -> Answered {
        let mut answered = Answered::default();
        match cases {
            AtHand::Unnamed { numbers, stop } => {
                let mut rest = numbers;
                for first_wins in first_wins {
                    let is_case = rest.first().is_some_and(|&first| Some(first) != stop);
                    let Some(verdict) = self.verdict(rest).filter(|_| is_case) else {
                        break;
                    };
                    (*first_wins, rest) = (verdict.first_wins, &rest[verdict.length..]);
                    answered.cases += 1;
                }
                answered.tokens = numbers.len() - rest.len();
            }
            AtHand::Named(named) => {
                for (&end, first_wins) in named.ends.iter().zip(first_wins) {
                    let start = answered.tokens + 1;
                    let verdict = named.tokens.get(start..).and_then(|it| self.verdict(it));
                    let Some(verdict) = verdict.filter(|it| start + it.length == end.into()) else {
                        break;
                    };
                    (*first_wins, answered.tokens) = (verdict.first_wins, end.into());
                    answered.cases += 1;
                }
            }
        }
        answered
    }
}

impl<F: Fn(&[u64]) -> Option<Verdict>> Shortcut for F {
    #[inline(always)]
    fn verdict(&self, numbers: &[u64]) -> Option<Verdict> {
        self(numbers)
    }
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
