//! Wythoff's game: take from one pile, or equally from both. With phi the golden ratio, the losing
//! pairs are (floor(d phi), floor(d phi) + d) (Wythoff, 1907). O(1), in exact integers.

use std::rc::Rc;

use super::model::{
    Change, Entry, Field, Kernel, Method, Move, MoveSeries, PairGame, Parameters, PileForm, Series,
    Solved,
};

pub static WYTHOFF: Entry = Entry {
    name: "wythoff",
    aliases: &["威佐夫"],
    rule: "take from one pile, or equally from both",
    layout: &[Field::Number("a"), Field::Number("b")],
    solved: Solved::ForOutcome,
    cases: |_| Box::new(GAME),
    piles: Some(PileForm {
        example: None,
        build: |_, _| Ok(Rc::new(GAME)),
    }),
    kernel: Kernel {
        source: include_str!("wythoff.rs"),
        function: Some("wythoff_first_wins"),
        method: Method::GoldenRatio,
        parameters: Parameters::Any,
    },
};

/// The losing pairs are (floor(d * phi), floor(d * phi) + d) for the golden ratio phi.
fn wythoff_first_wins(a: u64, b: u64) -> bool {
    let (small, large) = (a.min(b), a.max(b));
    let difference = large - small;
    small < difference || small - difference != wythoff_over_phi(difference)
}

/// floor(n / phi), from 192 bits of 1 / phi. That is exact, since n / phi is never within
/// 1 / (3 n) of a whole number.
fn wythoff_over_phi(n: u64) -> u64 {
    let limbs: [u64; 3] = [
        0x1082_276b_f3a2_7251,
        0xf39c_c060_5ced_c834,
        0x9e37_79b9_7f4a_7c15,
    ];
    let carry = |carry: u128, &limb: &u64| (carry + u128::from(n) * u128::from(limb)) >> 64;
    limbs.iter().fold(0, carry) as u64
}

const GAME: PairGame = PairGame {
    name: "wythoff",
    first_wins: wythoff_first_wins,
    legal_moves,
    winning_moves,
    explain,
};

/// The smaller pile of the losing pair with this difference.
fn smaller_pile(difference: u64) -> u128 {
    u128::from(difference) + u128::from(wythoff_over_phi(difference))
}

/// The pile that makes a losing pair with `pile`, unless that is beyond u64.
fn partner(pile: u64) -> Option<u64> {
    let near = wythoff_over_phi(pile);
    let candidates = [Some(near), pile.checked_add(near + 1)];
    candidates
        .into_iter()
        .flatten()
        .find(|&other| !wythoff_first_wins(pile, other))
}

fn legal_moves(a: u64, b: u64) -> Vec<MoveSeries> {
    let all = |size| Series::takes(size, 1, u64::MAX);
    let both = all(a.min(b)).map(|one| Series {
        first: vec![a - 1, b - 1],
        step: vec![-1, -1],
        ..one
    });
    let kinds = [(vec![0], all(a)), (vec![0, 1], both), (vec![1], all(b))];
    let series = |(piles, after): (_, Option<_>)| {
        Some(MoveSeries {
            piles,
            after: after?,
        })
    };
    kinds.into_iter().filter_map(series).collect()
}

fn winning_moves(a: u64, b: u64) -> Vec<Move> {
    let one = |pile, size, other| {
        let left = partner(other).filter(|&left| left < size)?;
        Some(vec![Change::resize(pile, size, left)])
    };
    let take = u128::from(a.min(b)).saturating_sub(smaller_pile(a.abs_diff(b))) as u64;
    let both = (take > 0).then(|| {
        vec![
            Change::resize(0, a, a - take),
            Change::resize(1, b, b - take),
        ]
    });
    let mut moves = Vec::from_iter([one(0, a, b), both, one(1, b, a)].into_iter().flatten());
    moves.sort_by_key(|changes| (changes[0].pile, changes[0].before[0] - changes[0].after[0]));
    moves.into_iter().map(Move::Changes).collect()
}

fn explain(a: u64, b: u64) -> Vec<String> {
    let (mut left, mut verdict) = ([a, b], "which is this position");
    if let Some(Move::Changes(changes)) = winning_moves(a, b).first() {
        changes.iter().for_each(|it| left[it.pile] = it.after[0]);
        verdict = "and a move leads there";
    }
    let (small, large) = (left[0].min(left[1]), left[0].max(left[1]));
    vec![
        "Wythoff: take from one pile, or equally from both.".into(),
        "For each difference d one pair loses: its smaller pile is d times the golden ratio, rounded down.".into(),
        format!("For d = {} that pair is {small} and {large}, {verdict}.", large - small),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::games::twin::{self, Twin};

    #[test]
    fn agrees_with_exhaustive_search() {
        let twin = Twin::normal(|piles| {
            let (a, b) = (piles[0], piles[1]);
            let mut options = Vec::new();
            for take in 1..=a {
                options.push(twin::resizing(piles, &[(0, a - take)]));
                options.extend(
                    (take <= b).then(|| twin::resizing(piles, &[(0, a - take), (1, b - take)])),
                );
            }
            options.extend((1..=b).map(|take| twin::resizing(piles, &[(1, b - take)])));
            options
        });
        for piles in twin::lists(2, 36)
            .into_iter()
            .filter(|piles| piles.len() == 2)
        {
            twin.check(&WYTHOFF, &piles, &piles);
            twin.check_piles("wythoff", &piles);
        }
    }

    #[test]
    fn the_pair_that_floating_point_gets_wrong_loses() {
        assert_eq!(
            twin::answer(&WYTHOFF, &[165_580_140, 267_914_295]),
            "Second"
        );
    }

    /// The hardest cases for the rounding are the Fibonacci numbers and their neighbours.
    #[test]
    fn division_by_the_golden_ratio_is_exact_over_all_of_u64() {
        let below = |q: u64, n: u64| {
            let (q, n) = (u128::from(q), u128::from(n));
            q * q < n * (n - q)
        };
        let pairs =
            std::iter::successors(Some((3u64, 5u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
        let mut random = Random::new(1);
        let numbers = pairs.flat_map(|(_, f)| [f - 1, f, f + 1, random.bits(), u64::MAX]);
        for n in numbers {
            let q = wythoff_over_phi(n);
            assert!(below(q, n) && !below(q + 1, n), "{n}");
            assert!(!winning_moves(n, u64::MAX).is_empty() || !wythoff_first_wins(n, u64::MAX));
            assert!(
                partner(n).is_some() || n.checked_add(q + 1).is_none(),
                "{n}"
            );
        }
    }
}
