//! Games on a single pile or a single running number.

use super::case::{Case, counted_row, row};
use super::dice::{Dice, Span};
use super::search::{Position, misere, normal, takes};

/// One pile from which `allowed(pile, amount)` may be taken.
pub fn taking(dice: &mut Dice, sizes: Span, allowed: impl Fn(u64, u64) -> bool) -> Case {
    let n = dice.roll(sizes);
    Case::new(n, normal(takes(allowed)).wins(&[n]))
}

pub fn from_set(dice: &mut Dice, set: &[u64]) -> Case {
    taking(dice, 1..=60, |_, amount| set.contains(&amount))
}

pub fn last_take_loses(dice: &mut Dice, set: &[u64]) -> Case {
    let n = dice.roll(1..=60);
    Case::new(
        n,
        misere(takes(|_, amount| set.contains(&amount))).wins(&[n]),
    )
}

/// The primes that divide n, each as often as it does.
fn prime_factors(n: u64) -> Vec<u64> {
    match (2..=n).find(|&p| n.is_multiple_of(p)) {
        Some(p) => [vec![p], prime_factors(n / p)].concat(),
        None => Vec::new(),
    }
}

pub fn prime_powers(dice: &mut Dice) -> Case {
    taking(dice, 1..=50, |_, amount| {
        prime_factors(amount)
            .windows(2)
            .all(|pair| pair[0] == pair[1])
    })
}

pub fn one_or_primes(dice: &mut Dice) -> Case {
    taking(dice, 1..=50, |_, amount| prime_factors(amount).len() <= 1)
}

pub fn proper_divisors(dice: &mut Dice) -> Case {
    let n = if dice.one_in(4) {
        1 << dice.roll(0..=8)
    } else {
        dice.roll(1..=150)
    };
    taking(dice, n..=n, |pile, amount| {
        1 < amount && amount < pile && pile.is_multiple_of(amount)
    })
    .trap(n.is_power_of_two())
}

pub fn bash(dice: &mut Dice) -> Case {
    let (n, m) = (dice.roll(1..=30), dice.roll(1..=8));
    Case::new(
        row(&[n, m]),
        normal(takes(|_, amount| amount <= m)).wins(&[n]),
    )
    .trap(m >= n)
}

pub fn one_two_or_k(dice: &mut Dice) -> Case {
    let (n, k) = (dice.roll(0..=45), dice.roll(3..=12));
    Case::new(
        row(&[n, k]),
        normal(takes(|_, amount| amount <= 2 || amount == k)).wins(&[n]),
    )
    .trap(k % 3 == 0 && n >= k)
}

fn pile_and_range(dice: &mut Dice) -> [u64; 3] {
    let least = dice.roll(1..=6);
    [dice.roll(1..=30), least, least + dice.roll(0..=4)]
}

pub fn range(dice: &mut Dice) -> Case {
    let case @ [n, least, most] = pile_and_range(dice);
    Case::new(
        row(&case),
        normal(takes(|_, amount| (least..=most).contains(&amount))).wins(&[n]),
    )
    .trap(n < least)
}

/// Fewer coins than the least take must all be taken, and the last take loses.
pub fn range_with_forced_end(dice: &mut Dice) -> Case {
    let case @ [n, least, most] = pile_and_range(dice);
    let moves = takes(|pile, amount| (least.min(pile)..=most).contains(&amount));
    Case::new(row(&case), misere(moves).wins(&[n])).trap(n % (least + most) <= 1)
}

/// A running total is raised by 1..=`step` until it reaches or passes `target`.
fn raises(target: u64, step: u64) -> impl Fn(&[u64]) -> Vec<Position> {
    move |total| {
        (1..=step)
            .filter(|_| total[0] < target)
            .map(|by| vec![total[0] + by])
            .collect()
    }
}

pub fn reaching_wins(dice: &mut Dice) -> Case {
    let (target, step) = (dice.roll(1..=20), dice.roll(1..=8));
    let bids = normal(raises(target, step)).winning_options(&[0]).concat();
    Case::new(row(&[target, step]), !bids.is_empty())
        .detail(row(&bids))
        .trap(step > target)
}

pub fn reaching_loses(dice: &mut Dice) -> Case {
    let (target, step) = (dice.roll(1..=20), dice.roll(1..=6));
    Case::new(
        row(&[target, step]),
        misere(raises(target, step)).wins(&[0]),
    )
    .trap(target <= step)
}

/// From 1, multiply by 2..=9 until the target is reached. Targets sit at and just past products of the
/// extreme factors, where the verdict turns, and some are past 31 bits.
pub fn multiplication(dice: &mut Dice) -> Case {
    let target = match dice.roll(0..=24) {
        0 => dice.roll(1 << 31..=(1 << 32) - 2),
        1..=12 => dice.roll(2..=400),
        _ => 18u64.pow(dice.roll(0..=3) as u32) * dice.pick(&[9, 18]) + dice.roll(0..=1),
    };
    let moves = |product: &[u64]| {
        (2..=9)
            .rev()
            .filter(|_| product[0] < target)
            .map(|by| vec![product[0] * by])
            .collect()
    };
    Case::new(target, normal(moves).wins(&[1])).trap(target >= 1 << 31)
}

/// The least winning opening of at most `first_most`, when a take is at most k times the one before.
fn least_opening(n: u64, k: u64, first_most: u64) -> Option<u64> {
    let moves = |position: &[u64]| {
        let (pile, most) = (position[0], position[1]);
        (1..=most)
            .map(|amount| vec![pile - amount, (k * amount).min(pile - amount)])
            .collect()
    };
    normal(moves)
        .winning_options(&[n, first_most])
        .first()
        .map(|after| n - after[0])
}

pub fn fibonacci(dice: &mut Dice) -> Case {
    let n = dice.roll(2..=36);
    Case::new(n, least_opening(n, 2, n - 1).is_some())
}

pub fn fibonacci_taking_all(dice: &mut Dice) -> Case {
    let n = dice.roll(2..=36);
    let opening = least_opening(n, 2, n).expect("taking all wins");
    Case::new(n, true).detail(opening).trap(opening == n)
}

pub fn dynamic(dice: &mut Dice) -> Case {
    let (n, k) = (dice.roll(2..=32), dice.roll(1..=5));
    let opening = least_opening(n, k, n - 1);
    Case::new(row(&[n, k]), opening.is_some())
        .detail(opening.unwrap_or(0))
        .trap(opening > Some(2))
}

/// The verdict for each size, as a game of its own.
fn verdicts(set: &[u64], sizes: impl IntoIterator<Item = u64>) -> Vec<bool> {
    let mut search = normal(takes(|_, amount| set.contains(&amount)));
    sizes.into_iter().map(|n| search.wins(&[n])).collect()
}

fn set_with_one(dice: &mut Dice) -> Vec<u64> {
    let set = [dice.distinct(0..=3, 2..=10), vec![1]].concat();
    dice.shuffled(set)
}

pub fn every_size(dice: &mut Dice) -> Case {
    let (n, set) = (dice.roll(10..=40), set_with_one(dice));
    Case::queries(
        format!("{n} {}\n{}", set.len(), row(&set)),
        &verdicts(&set, 1..=n),
        ["W", "L"],
        "",
    )
    .trap(!set.is_sorted())
}

pub fn pile_then_set(dice: &mut Dice) -> Case {
    let (n, set) = (dice.roll(1..=60), set_with_one(dice));
    Case::new(format!("{n} {}", counted_row(&set)), verdicts(&set, [n])[0]).trap(!set.is_sorted())
}

pub fn set_size_then_pile(dice: &mut Dice) -> Case {
    let (n, set) = (dice.roll(10..=50), dice.ascending(1..=4, 1..=10));
    Case::new(
        format!("{} {n}\n{}", set.len(), row(&set)),
        verdicts(&set, [n])[0],
    )
    .trap(set[0] > 1)
}

pub fn one_k_or_l(dice: &mut Dice) -> Case {
    let (others, sizes) = (dice.ascending(2..=2, 2..=9), dice.list(4..=12, 1..=50));
    let input = format!("{} {}\n{}", row(&others), sizes.len(), row(&sizes));
    Case::queries(
        input,
        &verdicts(&[1, others[0], others[1]], sizes),
        ["A", "B"],
        "",
    )
}
