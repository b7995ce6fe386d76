//! The one searcher: who wins a whole position, from the list of legal moves alone.
//! It knows nothing of Grundy values, so its cost is the number of reachable positions.

use std::collections::HashMap;

pub type Position = Vec<u64>;

pub struct Search<Moves> {
    moves: Moves,
    wins_with_no_move: bool,
    known: HashMap<Position, bool>,
}

/// A game that the player with no move loses.
pub fn normal<Moves: Fn(&[u64]) -> Vec<Position>>(moves: Moves) -> Search<Moves> {
    Search {
        moves,
        wins_with_no_move: false,
        known: HashMap::new(),
    }
}

/// A game that the player with no move wins.
pub fn misere<Moves: Fn(&[u64]) -> Vec<Position>>(moves: Moves) -> Search<Moves> {
    Search {
        wins_with_no_move: true,
        ..normal(moves)
    }
}

impl<Moves: Fn(&[u64]) -> Vec<Position>> Search<Moves> {
    /// Whether the player to move wins.
    pub fn wins(&mut self, position: &[u64]) -> bool {
        if let Some(&wins) = self.known.get(position) {
            return wins;
        }
        let options = (self.moves)(position);
        let wins = if options.is_empty() {
            self.wins_with_no_move
        } else {
            options.iter().any(|option| !self.wins(option))
        };
        self.known.insert(position.to_vec(), wins);
        wins
    }

    /// The positions that winning moves lead to, in the order the moves are listed.
    pub fn winning_options(&mut self, position: &[u64]) -> Vec<Position> {
        let mut options = (self.moves)(position);
        options.retain(|option| !self.wins(option));
        options
    }
}

/// The position with one number replaced.
pub fn with(position: &[u64], index: usize, number: u64) -> Position {
    let mut changed = position.to_vec();
    changed[index] = number;
    changed
}

pub fn without(position: &[u64], index: usize) -> Position {
    [&position[..index], &position[index + 1..]].concat()
}

/// Where a move that changes one number made its change.
pub fn changed_index(before: &[u64], after: &[u64]) -> usize {
    (0..before.len())
        .find(|&i| before[i] != after[i])
        .expect("a move changes something")
}

/// Moves that take from one pile what `allowed(pile, amount)` lets them: lowest pile first, then smallest take.
pub fn takes(allowed: impl Fn(u64, u64) -> bool) -> impl Fn(&[u64]) -> Vec<Position> {
    move |piles| {
        let mut options = Vec::new();
        for (i, &pile) in piles.iter().enumerate() {
            let amounts = (1..=pile).filter(|&amount| allowed(pile, amount));
            options.extend(amounts.map(|amount| with(piles, i, pile - amount)));
        }
        options
    }
}

/// Moves that replace one piece, described by `WIDTH` numbers, with any number of pieces.
/// Pieces lie in no order, so they are kept sorted.
pub fn replacements<const WIDTH: usize>(
    results: impl Fn([u64; WIDTH]) -> Vec<Vec<[u64; WIDTH]>>,
) -> impl Fn(&[u64]) -> Vec<Position> {
    move |position| {
        let pieces = position.as_chunks::<WIDTH>().0;
        let mut options = Vec::new();
        for (i, &piece) in pieces.iter().enumerate() {
            if pieces[..i].contains(&piece) {
                continue;
            }
            for mut next in results(piece) {
                next.extend(&pieces[..i]);
                next.extend(&pieces[i + 1..]);
                next.retain(|piece| *piece != [0; WIDTH]);
                next.sort_unstable();
                options.push(next.into_flattened());
            }
        }
        options
    }
}

/// Every way to lower each number by at most `most`, but for leaving all as they are.
pub fn lowerings(numbers: &[u64], most: u64) -> Vec<Position> {
    let mut all = vec![numbers.to_vec()];
    for (i, &number) in numbers.iter().enumerate() {
        let lowered = |earlier: Position| {
            (0..=most.min(number)).map(move |by| with(&earlier, i, number - by))
        };
        all = all.into_iter().flat_map(lowered).collect();
    }
    all.split_off(1)
}
