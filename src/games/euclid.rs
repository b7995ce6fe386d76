//! Euclid's game: take a multiple of the smaller pile from the larger, until a pile is 0. The first
//! player to have a choice, or to meet equal piles, wins (Cole and Davie, 1969). O(1).

use std::rc::Rc;

use super::model::{
    Change, Entry, Field, Kernel, Method, Move, MoveSeries, PairGame, Parameters, PileForm, Series,
    Solved,
};

pub static EUCLID: Entry = Entry {
    name: "euclid",
    aliases: &["欧几里得"],
    rule: "take a multiple of the smaller from the larger",
    layout: &[Field::Number("a"), Field::Number("b")],
    solved: Solved::ForOutcome,
    cases: |_| Box::new(GAME),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Rc::new(GAME)),
    }),
    kernel: Kernel {
        source: include_str!("euclid.rs"),
        function: Some("euclid_first_wins"),
        method: Method::Formula,
        parameters: Parameters::Any,
    },
};

/// The mover wins when the piles are equal, or their ratio is above the golden ratio.
fn euclid_first_wins(a: u64, b: u64) -> bool {
    let (small, large) = (u128::from(a.min(b)), u128::from(a.max(b)));
    small > 0 && (small == large || large * (large - small) > small * small)
}

const GAME: PairGame = PairGame {
    name: "euclid",
    first_wins: euclid_first_wins,
    legal_moves,
    winning_moves,
    explain,
};

/// The piles that may be taken from: both, when they are equal.
fn larger_piles(a: u64, b: u64) -> impl Iterator<Item = usize> {
    (0..2).filter(move |&pile| a.min(b) > 0 && [a, b][pile] == a.max(b))
}

fn legal_moves(a: u64, b: u64) -> Vec<MoveSeries> {
    let (small, large) = (a.min(b), a.max(b));
    let series = |pile| MoveSeries {
        piles: vec![pile],
        after: Series {
            first: vec![large - small],
            step: vec![-i128::from(small)],
            count: large / small,
        },
    };
    larger_piles(a, b).map(series).collect()
}

fn winning_moves(a: u64, b: u64) -> Vec<Move> {
    let (small, large) = (a.min(b), a.max(b));
    let winning = |pile| {
        // If leaving the remainder loses, leave one multiple more and force the opponent to do it.
        let remainder = large % small;
        let spared = if euclid_first_wins(small, remainder) {
            small
        } else {
            0
        };
        Change::resize(pile, large, remainder + spared).into()
    };
    larger_piles(a, b).map(winning).collect()
}

fn explain(a: u64, b: u64) -> Vec<String> {
    let (small, large) = (a.min(b), a.max(b));
    let here = match euclid_first_wins(a, b) {
        _ if small == 0 => "A pile is 0, so there is no move.".into(),
        _ if small == large => "The piles are equal, so the mover empties one.".into(),
        true => format!("{large}/{small} is above it."),
        false => format!("{large}/{small} is below it, so the only move leaves a ratio above it."),
    };
    vec![
        "Euclid: take a multiple of the smaller pile from the larger, until one is 0.".into(),
        "The mover wins when the piles are equal or their ratio is above the golden ratio, 1.618...".into(),
        here,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::normal(|piles| {
            let mut options = Vec::new();
            for (pile, &size) in piles.iter().enumerate() {
                let takes = (1..=size).filter(|take| take.is_multiple_of(piles[1 - pile]));
                options.extend(takes.map(|take| twin::resizing(piles, &[(pile, size - take)])));
            }
            options
        });
        for piles in twin::lists(2, 45)
            .into_iter()
            .filter(|piles| piles.len() == 2)
        {
            twin.check(&EUCLID, &piles, &piles);
            twin.check_piles("euclid", &piles);
        }
    }

    #[test]
    fn forced_moves_alternate_the_winner_up_to_the_largest_fibonacci_numbers() {
        let pairs =
            std::iter::successors(Some((1u64, 2u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
        for (forced, (a, b)) in pairs.enumerate() {
            assert_eq!(euclid_first_wins(a, b), forced % 2 == 0, "{a} {b}");
        }
    }
}
