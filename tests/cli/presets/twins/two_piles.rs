//! Games whose moves tie piles together: Wythoff's, Euclid's, and discard-and-split.

use super::case::{Case, counted, row};
use super::dice::Dice;
use super::search::{Position, normal, replacements, takes};

/// Take from one pile, or the same amount from all.
fn one_or_all(piles: &[u64]) -> Vec<Position> {
    let smallest = piles.iter().copied().min().unwrap_or(0);
    let from_all = (1..=smallest).map(|amount| piles.iter().map(|pile| pile - amount).collect());
    takes(|_, _| true)(piles)
        .into_iter()
        .chain(from_all)
        .collect()
}

/// Losses are rare, and all have one pile a little over half as large again as the other.
fn wythoff_piles(dice: &mut Dice, least: u64) -> Vec<u64> {
    let small = dice.roll(least..=12);
    let large = if dice.one_in(4) {
        dice.roll(least..=20)
    } else {
        small * 3 / 2 + dice.roll(0..=2)
    };
    dice.shuffled(vec![small, large])
}

pub fn wythoff(dice: &mut Dice) -> Case {
    let piles = wythoff_piles(dice, 1);
    Case::new(row(&piles), normal(one_or_all).wins(&piles)).trap(piles[0] > piles[1])
}

/// Here `0 0` is a case like any other.
pub fn wythoff_with_empty_piles(dice: &mut Dice) -> Case {
    let piles = if dice.one_in(8) {
        dice.list(2..=2, 0..=1)
    } else {
        wythoff_piles(dice, 0)
    };
    Case::new(row(&piles), normal(one_or_all).wins(&piles)).trap(piles.contains(&0))
}

pub fn wythoff_up_to_three(dice: &mut Dice) -> Case {
    let piles = if dice.one_in(3) {
        wythoff_piles(dice, 0)
    } else {
        dice.list(1..=3, 0..=6)
    };
    Case::new(counted(&piles), normal(one_or_all).wins(&piles)).trap(piles.len() == 2)
}

pub fn euclid(dice: &mut Dice) -> Case {
    let numbers = dice.list(2..=2, 1..=40);
    let moves = |pair: &[u64]| {
        let (small, large) = (pair[0].min(pair[1]), pair[0].max(pair[1]));
        (1..=large.checked_div(small).unwrap_or(0))
            .map(|times| vec![small, large - times * small])
            .collect()
    };
    Case::new(row(&numbers), normal(moves).wins(&numbers)).trap(numbers[0] <= numbers[1])
}

/// Piles come in pairs; a move discards one of a pair and splits the other.
pub fn discard_and_split(dice: &mut Dice) -> Case {
    let (count, most) = dice.pick(&[(2, 18), (4, 8), (6, 4)]);
    let piles = dice.list(count..=count, 1..=most);
    let moves = replacements(|pair: [u64; 2]| {
        pair.into_iter()
            .flat_map(|kept| (1..=kept / 2).map(move |part| vec![[part, kept - part]]))
            .collect()
    });
    Case::new(counted(&piles), normal(moves).wins(&piles)).trap(count > 2)
}
