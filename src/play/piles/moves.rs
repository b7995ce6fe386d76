//! The legal moves of a position, which can be drawn from and checked though there are 10^18.

use std::rc::Rc;

use super::Turn;
use crate::base::{ErrorKind, Random, Result};
use crate::games::model::{Change, MoveSeries, PileGame, Position, Series};

pub struct Moves {
    game: Rc<dyn PileGame>,
    piles: Vec<u64>,
    /// `None` where the game has too many to list, but can tell whether a move is one of them.
    listed: Option<Vec<MoveSeries>>,
}

impl Moves {
    pub fn of(game: &Rc<dyn PileGame>, position: &Position) -> Result<Self> {
        let can_check = || game.allows(&[Change::resize(0, 1, 0)]) == Some(true);
        let listed = match game.legal_moves(position) {
            Err(error) if error.kind() == ErrorKind::Limit && can_check() => None,
            listed => Some(listed?),
        };
        Ok(Self {
            game: game.clone(),
            piles: position.piles.clone(),
            listed,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.count() == Some(0)
    }

    /// `None` where they are not listed.
    pub fn count(&self) -> Option<u128> {
        Some(
            self.listed
                .as_ref()?
                .iter()
                .map(|series| u128::from(series.after.count))
                .sum(),
        )
    }

    pub fn series(&self) -> &[MoveSeries] {
        self.listed.as_deref().unwrap_or_default()
    }

    pub fn nth(&self, series: &MoveSeries, index: u64) -> Turn {
        series.nth(index, &self.piles, self.game.coordinates())
    }

    pub fn iter(&self) -> impl Iterator<Item = Turn> {
        let all_of = move |series| (0..count_of(series)).map(move |index| self.nth(series, index));
        self.series().iter().flat_map(all_of)
    }

    /// Uniform among listed moves. There must be one.
    pub fn random(&self, random: &mut Random) -> Turn {
        if self.listed.is_none() {
            return self.guess(random);
        }
        let all = self
            .series()
            .iter()
            .map(|series| (series, 0..count_of(series)));
        self.draw(all.collect(), random)
    }

    /// Uniform among the moves that take least. There must be one.
    pub fn smallest(&self, random: &mut Random) -> Turn {
        if self.listed.is_none() {
            let pile = *random.pick(&self.occupied());
            return vec![Change::resize(pile, self.piles[pile], self.piles[pile] - 1)];
        }
        let (mut least, mut tied) = (u128::MAX, Vec::new());
        for series in self.series() {
            // Along a series the take only grows, only shrinks, or stays.
            let count = count_of(series);
            let [first, last] = [0, count - 1].map(|index| take(&self.nth(series, index)));
            if first.min(last) < least {
                least = first.min(last);
                tied.clear();
            }
            match (first == least, last == least) {
                (true, true) => tied.push((series, 0..count)),
                (true, false) => tied.push((series, 0..1)),
                (false, true) => tied.push((series, count - 1..count)),
                (false, false) => {}
            }
        }
        self.draw(tied, random)
    }

    /// The legal move that makes these changes. Where stones move to another pile, as on a
    /// staircase, it is enough to name the pile that they leave.
    pub fn complete(&self, changes: Turn) -> Option<Turn> {
        if self.listed.is_none() {
            return self.game.allows(&changes)?.then_some(changes);
        }
        let wanted = Vec::from_iter(changes.iter().flat_map(|change| &change.after).copied());
        self.series().iter().find_map(|series| {
            let unnamed = series.piles.len().checked_sub(changes.len())?;
            let turn = self.nth(series, index_ending(&series.after, &wanted)?);
            let (implied, named) = turn.split_at(unnamed);
            (named == changes && implied.iter().all(|change| change.after > change.before))
                .then_some(turn)
        })
    }

    fn draw(&self, choices: Vec<(&MoveSeries, std::ops::Range<u64>)>, random: &mut Random) -> Turn {
        let size = |range: &std::ops::Range<u64>| u128::from(range.end - range.start);
        let total: u128 = choices.iter().map(|(_, range)| size(range)).sum();
        let mut ticket = (u128::from(random.bits()) << 64 | u128::from(random.bits())) % total;
        let mut chosen = 0;
        while ticket >= size(&choices[chosen].1) {
            ticket -= size(&choices[chosen].1);
            chosen += 1;
        }
        let (series, range) = &choices[chosen];
        self.nth(series, range.start + ticket as u64)
    }

    fn occupied(&self) -> Vec<usize> {
        (0..self.piles.len())
            .filter(|&pile| self.piles[pile] > 0)
            .collect()
    }

    /// Proposes random takes from fewer and fewer piles, until the game allows one.
    fn guess(&self, random: &mut Random) -> Turn {
        let occupied = self.occupied();
        let mut tries = occupied.len();
        loop {
            let mut piles = Vec::from_iter((0..tries).map(|_| *random.pick(&occupied)));
            piles.sort_unstable();
            piles.dedup();
            let shrink = |pile: usize| {
                Change::resize(
                    pile,
                    self.piles[pile],
                    random.between(0, self.piles[pile] - 1),
                )
            };
            let turn: Turn = piles.into_iter().map(shrink).collect();
            if self.game.allows(&turn) == Some(true) {
                return turn;
            }
            tries = tries.div_ceil(2);
        }
    }
}

fn count_of(series: &MoveSeries) -> u64 {
    series.after.count
}

/// The stones that a move takes or, if it takes none, adds.
pub fn take(turn: &[Change]) -> u128 {
    let total = |numbers: &[u64]| {
        numbers
            .iter()
            .map(|&number| u128::from(number))
            .sum::<u128>()
    };
    match turn {
        [change] => total(&change.before).abs_diff(total(&change.after)),
        _ => turn
            .iter()
            .map(|it| total(&it.before).saturating_sub(total(&it.after)))
            .sum(),
    }
}

/// The only index at which the series can end in the numbers `wanted`.
fn index_ending(series: &Series, wanted: &[u64]) -> Option<u64> {
    let skipped = series.first.len().checked_sub(wanted.len())?;
    let Some(moving) = (skipped..series.step.len()).find(|&at| series.step[at] != 0) else {
        return Some(0);
    };
    let distance = i128::from(wanted[moving - skipped]) - i128::from(series.first[moving]);
    u64::try_from(distance / series.step[moving])
        .ok()
        .filter(|&index| index < series.count)
}
