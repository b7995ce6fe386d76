//! A game on piles with its parameters fixed: what `solve`, `table` and `play` share.

use std::rc::Rc;

use super::{Case, Change, Found, Game, HeapGame, Heaps, MoveSeries, Outcome, no_value};
use crate::base::Result;
use crate::io::Input;
use crate::sg::{Nimber, ProvedPeriod};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The piles one after another, each of `PileGame::coordinates` numbers.
    pub piles: Vec<u64>,
    /// The stones taken by the last move, in games where that limits the next.
    pub last_take: Option<u64>,
}

impl Position {
    pub fn start(piles: Vec<u64>) -> Self {
        Self {
            piles,
            last_take: None,
        }
    }
}

pub trait PileGame {
    /// As the command line writes it, such as `bash:3`.
    fn name(&self) -> String;

    fn outcome(&self, position: &Position) -> Result<Outcome>;

    /// Every legal move once.
    fn legal_moves(&self, position: &Position) -> Result<Vec<MoveSeries>>;

    /// Asked only of a position that the first player wins.
    fn winning_moves(&self, position: &Position, found: &mut Found) -> Result<()>;

    /// The reasoning for a learner, without the verdict and the move.
    fn explain(&self, position: &Position) -> Result<Vec<String>>;

    /// Whether a move is legal, for a game whose `legal_moves` refuses large positions.
    fn allows(&self, _changes: &[Change]) -> Option<bool> {
        None
    }

    /// Whether `Position::last_take` matters.
    fn remembers_takes(&self) -> bool {
        false
    }

    /// How many numbers make one pile.
    fn coordinates(&self) -> usize {
        1
    }

    /// How many piles there must be, where the game fixes that.
    fn fixed_piles(&self) -> Option<usize> {
        None
    }

    /// Whether a player with no move wins.
    fn is_misere(&self) -> bool {
        false
    }

    /// The most numbers that a turn may say, if one pile is the counting game.
    fn counts_up_to(&self) -> Option<u64> {
        None
    }

    /// The game on one pile, where piles are independent and have Grundy values.
    fn heap_game(&self) -> Option<Rc<dyn HeapGame>> {
        None
    }

    /// The work done so far in the units of a `Meter`, where the game counts it.
    fn work(&self) -> Option<u64> {
        None
    }

    /// The same, but an engine that counts no work for its values may for listing its moves.
    fn listing_work(&self) -> u64 {
        self.work().unwrap_or(0)
    }

    /// The period of one pile's outcomes, for a game that has no values to derive it from.
    fn outcome_period(&self) -> Option<ProvedPeriod> {
        None
    }
}

pub struct PileCase {
    game: Rc<dyn PileGame>,
    position: Position,
}

impl PileCase {
    pub fn boxed(game: Rc<dyn PileGame>, piles: Vec<u64>) -> Box<dyn Case> {
        let position = Position::start(piles);
        Box::new(Self { game, position })
    }

    fn heap_game(&self) -> Result<Rc<dyn HeapGame>> {
        let game = self.game.heap_game();
        game.ok_or_else(|| no_value(&self.game.name()))
    }
}

impl Case for PileCase {
    fn value(&self) -> Result<Nimber> {
        self.heap_game()?.sum(&self.position.piles)
    }

    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()> {
        Heaps(self.heap_game()?).moves_to(&self.position.piles, target, found)
    }

    fn explain(&self) -> Result<Vec<String>> {
        self.game.explain(&self.position)
    }

    fn outcome(&self) -> Result<Outcome> {
        self.game.outcome(&self.position)
    }

    fn winning_moves(&self, found: &mut Found) -> Result<()> {
        self.game.winning_moves(&self.position, found)
    }
}

/// The cases `n a1..an` of a game whose parameters came from the command line.
pub struct PileCases(pub Rc<dyn PileGame>);

impl PileCases {
    fn read_piles(&self, input: &mut dyn Input) -> Result<Vec<u64>> {
        let count = input.number("the number of piles")?;
        if let Some(fixed) = self.0.fixed_piles().filter(|&fixed| fixed as u64 != count) {
            let expected = format!("{fixed} as the number of piles of {}", self.0.name());
            return Err(input.refuse(&expected, count));
        }
        input.list(count.saturating_mul(self.0.coordinates() as u64), "a pile")
    }
}

impl Game for PileCases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        Ok(PileCase::boxed(self.0.clone(), self.read_piles(input)?))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        match self.0.heap_game() {
            Some(game) if game.coordinates() == 1 => {
                let count = input.number("the number of piles")?;
                super::heap_game::stream_value(&*game, count, input)
            }
            _ => self.read(input)?.value(),
        }
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        match self.0.heap_game() {
            Some(game) if game.streams() => Ok(self.read_value(input)?.into()),
            _ => self.0.outcome(&Position::start(self.read_piles(input)?)),
        }
    }
}
