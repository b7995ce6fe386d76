//! Several piles, and a rule for how much may be taken from one.

use super::case::{Case, counted, counted_row, joined, row, rows_under};
use super::dice::Dice;
use super::search::{normal, replacements, takes};

pub fn taking(dice: &mut Dice, allowed: fn(u64, u64) -> bool) -> Case {
    let piles = if dice.one_in(2) {
        dice.list(2..=2, 1..=20)
    } else {
        dice.piles(1)
    };
    Case::new(counted(&piles), normal(takes(allowed)).wins(&piles))
}

pub fn is_fibonacci(_pile: u64, amount: u64) -> bool {
    let (mut this, mut next) = (1, 2);
    while this < amount {
        (this, next) = (next, this + next);
    }
    this == amount
}

pub fn is_coprime(pile: u64, amount: u64) -> bool {
    (2..=amount).all(|d| !pile.is_multiple_of(d) || !amount.is_multiple_of(d))
}

pub fn three_fibonacci_piles(dice: &mut Dice) -> Case {
    let piles = [dice.roll(1..=6), dice.roll(1..=16), dice.roll(1..=8)];
    Case::new(row(&piles), normal(takes(is_fibonacci)).wins(&piles))
}

pub fn range(dice: &mut Dice) -> Case {
    let (piles, least) = (dice.list(1..=3, 1..=14), dice.roll(1..=4));
    let most = least + dice.roll(0..=4);
    let wins = normal(takes(|_, amount| (least..=most).contains(&amount))).wins(&piles);
    Case::new(
        format!("{} {least} {most}\n{}", piles.len(), row(&piles)),
        wins,
    )
    .trap(least > 1)
}

pub fn from_set(dice: &mut Dice) -> Case {
    let (set, piles) = (dice.distinct(1..=3, 1..=7), dice.piles(1));
    let wins = normal(takes(|_, amount| set.contains(&amount))).wins(&piles);
    Case::new(format!("{}\n{}", counted(&set), counted(&piles)), wins).trap(!set.is_sorted())
}

pub fn positions_of_one_set(dice: &mut Dice) -> Case {
    let set = dice.distinct(1..=3, 1..=7);
    let positions = dice.several(1..=4, |dice| dice.piles(0));
    let mut search = normal(takes(|_, amount| set.contains(&amount)));
    let verdicts: Vec<_> = positions.iter().map(|piles| search.wins(piles)).collect();
    let lines = joined(positions.iter().map(|piles| counted_row(piles)), "\n");
    let input = format!("{}\n{}\n{lines}", counted_row(&set), positions.len());
    Case::queries(input, &verdicts, ["W", "L"], "").trap(!set.is_sorted())
}

/// Equal towers; a move cuts one down to a smaller divisor of its height.
pub fn towers(dice: &mut Dice) -> Case {
    let (count, height) = (
        dice.roll(1..=5),
        if dice.one_in(5) { 1 } else { dice.roll(2..=24) },
    );
    let moves = replacements(|[tower]| {
        (1..tower)
            .filter(|&d| tower.is_multiple_of(d))
            .map(|d| vec![[d]])
            .collect()
    });
    Case::new(
        row(&[count, height]),
        normal(moves).wins(&vec![height; count as usize]),
    )
    .trap(height == 1 && count % 2 == 1)
}

/// A heap is its size and the bit set of the amounts already taken from it.
pub fn each_amount_once(dice: &mut Dice) -> Case {
    let (count, most) = dice.pick(&[(2, 11), (3, 6)]);
    let sizes = dice.list(1..=count, 1..=most);
    let moves = replacements(|[size, used]| {
        (1..=size)
            .filter(|amount| used >> amount & 1 == 0)
            .map(|amount| vec![[size - amount, used | 1 << amount]])
            .collect()
    });
    let heaps: Vec<_> = sizes.iter().flat_map(|&size| [size, 0]).collect();
    Case::new(
        counted(&sizes).replace(' ', "\n"),
        normal(moves).wins(&heaps),
    )
}

/// A heap is its size and its own K; a move takes at most size / K.
pub fn own_fractions(dice: &mut Dice) -> Case {
    let heaps = dice.several(1..=2, |dice| [dice.roll(1..=22), dice.roll(1..=5)]);
    let moves = replacements(|[size, k]| {
        (1..=size / k)
            .map(|amount| vec![[size - amount, k]])
            .collect()
    });
    Case::new(
        rows_under(heaps.len(), &heaps),
        normal(moves).wins(heaps.as_flattened()),
    )
}

/// A box is its capacity and its stones; a move adds at most the square of the stones.
pub fn boxes(dice: &mut Dice) -> Case {
    let boxes = dice.several(1..=3, |dice| {
        let capacity = dice.roll(1..=14);
        [capacity, dice.roll(0..=capacity)]
    });
    let moves = replacements(|[capacity, stones]| {
        (stones + 1..=capacity.min(stones + stones * stones))
            .map(|filled| vec![[capacity, filled]])
            .collect()
    });
    Case::new(
        rows_under(boxes.len(), &boxes),
        normal(moves).wins(boxes.as_flattened()),
    )
    .trap(boxes.iter().any(|[_, stones]| *stones == 0))
}

/// A pile is its white and its blue stones. The input lists all whites, then all blues.
pub fn white_and_blue(dice: &mut Dice) -> Case {
    let (count, most_white, most_blue) = dice.pick(&[(1, 6, 12), (2, 3, 6), (3, 1, 4)]);
    let whites = dice.list(count..=count, 0..=most_white);
    let blues = dice.list(count..=count, 0..=most_blue);
    let moves = replacements(|[white, blue]| {
        let mut results: Vec<_> = (1..=blue / 2)
            .map(|amount| vec![[white, blue - amount]])
            .collect();
        results.extend((white > 0).then(|| vec![[white - 1, blue + white]]));
        results
    });
    let piles: Vec<_> = whites
        .iter()
        .zip(&blues)
        .flat_map(|(&white, &blue)| [white, blue])
        .collect();
    Case::new(
        rows_under(count, &[whites, blues]),
        normal(moves).wins(&piles),
    )
    .trap(count > 1)
}
