//! The moves of one game so far.

use super::contest::{Contest, Mover, Presented, Tense};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    One,
    Two,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Turns this player's result into Player 1's, or back.
    pub fn view(self, result: i128) -> i128 {
        match self {
            Self::One => result,
            Self::Two => -result,
        }
    }
}

impl std::fmt::Display for Seat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Player {}", *self as usize + 1)
    }
}

pub struct Record<'a, C: Contest> {
    pub rules: &'a C,
    pub position: C::Position,
    pub turns: Vec<C::Turn>,
    /// Who made each move.
    pub seats: Vec<Seat>,
    /// What each player has scored.
    pub gains: [i128; 2],
}

impl<'a, C: Contest> Record<'a, C> {
    pub fn new(rules: &'a C) -> Self {
        Self {
            rules,
            position: rules.start(),
            turns: Vec::new(),
            seats: Vec::new(),
            gains: [0; 2],
        }
    }

    pub fn seat(&self, mover: Mover) -> Seat {
        Seat::BOTH[(self.turns.len() + usize::from(mover == Mover::Other)) % 2]
    }

    /// Player 1's result of the whole game, if the rest of it gives this to the player who is due.
    pub fn total(&self, rest: i64) -> i128 {
        self.gains[0] - self.gains[1] + self.seat(Mover::Due).view(rest.into())
    }

    pub fn play(&mut self, seat: Seat, turn: C::Turn) {
        self.position = self.rules.after(&self.position, &turn);
        self.gains[seat as usize] += i128::from(C::gain(&turn));
        self.turns.push(turn);
        self.seats.push(seat);
    }

    /// Keeps only the first `count` moves.
    pub fn rewind(&mut self, count: usize) {
        let Self { turns, seats, .. } = std::mem::replace(self, Self::new(self.rules));
        for (seat, turn) in seats.into_iter().zip(turns).take(count) {
            self.play(seat, turn);
        }
    }
}

impl<C: Presented> Record<'_, C> {
    /// As in `Player 1 says 2, 3.`
    pub fn report(&self, index: usize) -> String {
        let turn = self.rules.describe(&self.turns[index], Tense::Does);
        format!("{} {turn}.", self.seats[index])
    }
}
