//! Normal play on independent piles, where the Sprague-Grundy theorem does the rest.

use std::rc::Rc;

use super::{
    Case, Change, Found, Game, MoveSeries, Outcome, PileCase, PileGame, Position, Series, explain,
};
use crate::base::Result;
use crate::io::Input;
use crate::sg::{Nimber, ProvedPeriod};

/// One pile of a game. A `pile` is one number, or one for each coordinate, and an option is the
/// parts that a move leaves, one after another.
pub trait HeapGame {
    /// As the command line writes it, such as `bash:3`.
    fn name(&self) -> String;

    /// One sentence for a learner: the move, and what a pile is worth.
    fn principle(&self) -> String;

    fn value(&self, pile: &[u64]) -> Result<Nimber>;

    /// Every option once.
    fn options(&self, pile: &[u64]) -> Result<Vec<Series>>;

    /// The options worth `target`: smallest take first, then smaller numbers first.
    fn options_worth(
        &self,
        pile: &[u64],
        target: Nimber,
        found: &mut Found<Vec<u64>>,
    ) -> Result<()>;

    /// Whether a take is legal, for a game whose `options` refuses large piles.
    fn allows(&self, _take: u64) -> Option<bool> {
        None
    }

    fn coordinates(&self) -> usize {
        1
    }

    /// Whether verdicts come from values found as the piles arrive. A game that finds some
    /// verdicts more cheaply than values says no, and overrides `outcome`.
    fn streams(&self) -> bool {
        true
    }

    /// The xor of the piles' values.
    fn sum(&self, piles: &[u64]) -> Result<Nimber> {
        let mut piles = piles.chunks(self.coordinates());
        piles.try_fold(Nimber::ZERO, |sum, pile| Ok(sum ^ self.value(pile)?))
    }

    fn outcome(&self, piles: &[u64]) -> Result<Outcome> {
        Ok(self.sum(piles)?.into())
    }

    /// Gets ready for all piles up to `largest` in one search, which stops at the first proof.
    fn tabulate(&self, _largest: u64) -> Result<()> {
        Ok(())
    }

    /// The work done so far in the units of a `Meter`, where the game counts it.
    fn work(&self) -> Option<u64> {
        None
    }

    /// As for a `PileGame`.
    fn listing_work(&self) -> u64 {
        self.work().unwrap_or(0)
    }

    /// The period that the values found so far prove.
    fn period(&self) -> Option<ProvedPeriod> {
        None
    }

    /// Searches until a period is proved or the budget is spent. `None`: no theorem applies.
    fn prove(&self) -> Result<Option<ProvedPeriod>> {
        Ok(self.period())
    }
}

/// Any number of piles of one game.
pub struct Heaps(pub Rc<dyn HeapGame>);

impl Heaps {
    pub fn of(game: impl HeapGame + 'static) -> Rc<dyn PileGame> {
        Rc::new(Self(Rc::new(game)))
    }

    pub(super) fn moves_to(&self, piles: &[u64], target: Nimber, found: &mut Found) -> Result<()> {
        let difference = self.0.sum(piles)? ^ target;
        for (pile, before) in piles.chunks(self.0.coordinates()).enumerate() {
            if found.is_full() {
                break;
            }
            let mut options = Found::up_to(found.room());
            let wanted = self.0.value(before)? ^ difference;
            self.0.options_worth(before, wanted, &mut options)?;
            found.extend(options.into_vec().into_iter().map(|after| Change {
                pile,
                before: before.to_vec(),
                after,
            }));
        }
        Ok(())
    }
}

impl PileGame for Heaps {
    fn name(&self) -> String {
        self.0.name()
    }

    fn outcome(&self, position: &Position) -> Result<Outcome> {
        self.0.outcome(&position.piles)
    }

    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>> {
        let mut moves = Vec::new();
        for (index, pile) in position.piles.chunks(self.coordinates()).enumerate() {
            moves.extend(self.0.options(pile)?.into_iter().map(|after| MoveSeries {
                piles: vec![index],
                after,
            }));
        }
        Ok(moves)
    }

    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()> {
        self.moves_to(&position.piles, Nimber::ZERO, found)
    }

    fn allows(&self, changes: &[Change]) -> Option<bool> {
        match changes {
            [change] => self.0.allows(change.take()?),
            _ => None,
        }
    }

    fn explain(&self, position: &Position) -> Result<Vec<String>> {
        explain::heaps(&*self.0, &position.piles)
    }

    fn coordinates(&self) -> usize {
        self.0.coordinates()
    }

    fn work(&self) -> Option<u64> {
        self.0.work()
    }

    fn listing_work(&self) -> u64 {
        self.0.listing_work()
    }

    fn heap_game(&self) -> Option<Rc<dyn HeapGame>> {
        Some(self.0.clone())
    }
}

/// What a case says before its piles.
pub struct Header {
    pub game: Rc<dyn HeapGame>,
    pub piles: u64,
}

/// Cases that end in their piles, given a function that reads what comes before them.
pub struct HeapCases<F>(F);

impl<F: Fn(&mut dyn Input) -> Result<Header> + 'static> HeapCases<F> {
    pub fn boxed(read_header: F) -> Box<dyn Game> {
        Box::new(Self(read_header))
    }
}

impl<F: Fn(&mut dyn Input) -> Result<Header>> Game for HeapCases<F> {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let Header { game, piles } = self.0(input)?;
        let piles = input.list(piles, "a pile")?;
        Ok(PileCase::boxed(Rc::new(Heaps(game)), piles))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        let Header { game, piles } = self.0(input)?;
        stream_value(&*game, piles, input)
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        let Header { game, piles } = self.0(input)?;
        if game.streams() {
            return Ok(stream_value(&*game, piles, input)?.into());
        }
        game.outcome(&input.list(piles, "a pile")?)
    }
}

pub(super) fn stream_value(
    game: &(impl HeapGame + ?Sized),
    piles: u64,
    input: &mut dyn Input,
) -> Result<Nimber> {
    let mut sum = Nimber::ZERO;
    input.stream(piles, "a pile", &mut |piles| {
        sum ^= game.sum(piles)?;
        Ok(())
    })?;
    Ok(sum)
}
