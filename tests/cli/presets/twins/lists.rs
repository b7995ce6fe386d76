//! Impartial games on a whole list, a word or a pair, searched as they are stated.

use std::collections::BTreeSet;

use super::case::{Case, counted, joined, row, rows_under};
use super::dice::{Dice, sorted};
use super::search::{Position, lowerings, misere, normal, replacements, with, without};

/// Edges that join each vertex from 2 on to an earlier one, after the vertices are shuffled.
pub fn tree(dice: &mut Dice, vertices: u64) -> Vec<[u64; 2]> {
    let names = dice.shuffled((1..=vertices).collect());
    let edge = |child: u64| [child, dice.roll(child.saturating_sub(3)..=child - 1)];
    let edges = (1..vertices).map(edge);
    edges
        .map(|ends| ends.map(|it| names[it as usize]))
        .collect()
}

/// The vertices within `steps` edges of `start`.
pub fn within(edges: &[[u64; 2]], start: u64, steps: u64) -> BTreeSet<u64> {
    (0..steps).fold(BTreeSet::from([start]), |near, _| {
        let touching = edges
            .iter()
            .filter(|it| it.iter().any(|end| near.contains(end)));
        touching.flatten().chain(&near).copied().collect()
    })
}

pub fn coins_on_a_tree(dice: &mut Dice) -> Case {
    let n = dice.roll(1..=9);
    let edges = tree(dice, n);
    let step_towards = |target: u64, from: u64| {
        let nearer = (0..n).map(|steps| within(&edges, target, steps));
        let nearer = nearer.take_while(|it| !it.contains(&from)).last()?;
        nearer
            .intersection(&within(&edges, from, 1))
            .next()
            .copied()
    };
    let moves = |coins: &[u64]| {
        let pulled = |&target: &u64| {
            let moved = coins.iter().filter_map(|&coin| step_towards(target, coin));
            Position::from_iter(BTreeSet::from_iter(moved))
        };
        coins.iter().map(pulled).collect()
    };
    Case::new(
        rows_under(n, &edges),
        normal(moves).wins(&Vec::from_iter(1..=n)),
    )
}

pub fn take_two_pass_one(dice: &mut Dice) -> Case {
    let piles = dice.list(2..=2, 0..=9);
    let moves = |at: &[u64]| {
        let from_first = (1..=at[0] / 2).map(|i| vec![at[0] - 2 * i, at[1] + i]);
        let from_second = (1..=at[1] / 2).map(|i| vec![at[0] + i, at[1] - 2 * i]);
        from_first.chain(from_second).collect()
    };
    Case::new(row(&piles), normal(moves).wins(&piles))
}

pub fn leave_a_xor_of_zero(dice: &mut Dice) -> Case {
    let xor = |numbers: &[u64]| numbers.iter().fold(0, |a, b| a ^ b);
    let numbers = dice.distinct(1..=6, 1..=15);
    if xor(&numbers) == 0 {
        return leave_a_xor_of_zero(dice);
    }
    let moves = |left: &[u64]| match xor(left) {
        0 => Vec::new(),
        _ => (0..left.len()).map(|index| without(left, index)).collect(),
    };
    Case::new(counted(&numbers), normal(moves).wins(&numbers)).trap(numbers.len().is_multiple_of(2))
}

pub fn one_of_each_colour(dice: &mut Dice) -> Case {
    let piles = dice.list(1..=3, 1..=4);
    let input = rows_under(piles.len(), &Vec::from_iter(piles.chunks(1)));
    Case::new(input, normal(|at: &[u64]| lowerings(at, 1)).wins(&piles))
}

pub fn unequal_neighbours(dice: &mut Dice) -> Case {
    let word = dice.list(1..=10, 0..=1);
    let moves = |word: &[u64]| {
        let places = (1..word.len()).filter(|&i| word[i - 1] != word[i]);
        places
            .map(|i| [&word[..i - 1], &word[i + 1..]].concat())
            .collect()
    };
    Case::new(joined(&word, ""), normal(moves).wins(&word))
}

pub fn no_divisor_wins(dice: &mut Dice) -> Case {
    let number = dice.roll(1..=120);
    let mut search = misere(|at: &[u64]| {
        (2..at[0])
            .filter(|&d| at[0].is_multiple_of(d))
            .map(|d| vec![d])
            .collect()
    });
    let first_move = search.winning_options(&[number]).first().map(|it| it[0]);
    let case = Case::new(number, search.wins(&[number]));
    case.detail(first_move.unwrap_or(0))
        .trap(first_move.is_none())
}

pub fn power_or_remainder(dice: &mut Dice) -> Case {
    let numbers = vec![dice.roll(0..=7), dice.roll(0..=60)];
    let numbers = dice.shuffled(numbers);
    let moves = |at: &[u64]| {
        let (a, b) = (at[0].min(at[1]), at[0].max(at[1]));
        let powers = (1..7).map(|k| a.pow(k)).filter(|&it| it <= b);
        let left = powers.map(|it| b - it).chain(b.checked_rem(a));
        left.filter(|_| a > 0).map(|b| vec![a, b]).collect()
    };
    Case::new(row(&numbers), normal(moves).wins(&numbers))
}

pub fn odd_steps(dice: &mut Dice) -> Case {
    let board = dice.list(2..=2, 1..=9);
    let moves = |at: &[u64]| {
        let along = |axis: usize| {
            (at[axis] + 1..=board[axis])
                .step_by(2)
                .map(move |to| with(at, axis, to))
        };
        along(0).chain(along(1)).collect()
    };
    Case::new(row(&board), normal(moves).wins(&[1, 1]))
}

pub fn swap_with_the_first(dice: &mut Dice) -> Case {
    let numbers = dice.list(2..=4, 1..=4);
    let moves = |at: &[u64]| {
        let others = (1..at.len()).filter(|_| at[0] > 0);
        others
            .map(|i| with(&with(at, 0, at[i]), i, at[0] - 1))
            .collect()
    };
    Case::new(counted(&numbers), normal(moves).wins(&numbers))
}

pub fn wallets(dice: &mut Dice) -> Case {
    let wallets = dice.list(2..=2, 1..=9);
    let moves = |at: &[u64]| {
        let spend = |[own, other]: [u64; 2]| Some(vec![other, own.checked_sub(1)?]);
        [[at[0], at[1]], [at[1], at[0]]]
            .into_iter()
            .filter_map(spend)
            .collect()
    };
    Case::new(row(&wallets), normal(moves).wins(&wallets))
}

/// A position says for each row which cell is taken, or 0.
pub fn river(dice: &mut Dice) -> Case {
    let moves = |rows: &[u64]| {
        let blocks = |row: usize, cell: u64| {
            rows[row.saturating_sub(1)..]
                .iter()
                .take(row.min(1) + 2)
                .any(|&it| it == 3 - cell)
        };
        let cells = (0..rows.len()).flat_map(|row| [(row, 1), (row, 2)]);
        let free = cells.filter(|&(row, cell)| rows[row] == 0 && !blocks(row, cell));
        Vec::from_iter(free.map(|(row, cell)| with(rows, row, cell)))
    };
    let mut rows = vec![0; dice.roll(1..=7) as usize];
    for _ in 0..dice.roll(0..=3) {
        rows = dice.shuffled(moves(&rows)).pop().unwrap_or(rows);
    }
    let taken = (1..)
        .zip(&rows)
        .filter(|it| *it.1 > 0)
        .map(|(row, &cell)| [row, cell]);
    let taken = dice.shuffled(taken.collect());
    let heading = format!("{} {}", rows.len(), taken.len());
    Case::new(rows_under(heading, &taken), normal(moves).wins(&rows))
}

pub fn logs(dice: &mut Dice) -> Case {
    let [count, length, least] = [dice.roll(1..=3), dice.roll(1..=12), dice.roll(1..=4)];
    let cuts = |[log]: [u64; 1]| {
        let parts = (least..log).filter(|part| log % part == 0);
        parts
            .map(|part| vec![[part]; (log / part) as usize])
            .collect()
    };
    let wins = normal(replacements(cuts)).wins(&vec![length; count as usize]);
    Case::new(row(&[count, length, least]), wins)
}

pub fn prime_power_divisions(dice: &mut Dice) -> Case {
    let numbers = dice.several(1..=4, |dice| {
        dice.pick(&[1, 2, 4, 8, 16]) * dice.pick(&[1, 1, 3, 9, 5])
    });
    let moves = |at: &[u64]| {
        let powers = [2, 4, 8, 16, 3, 9, 5].into_iter();
        let powers = powers.filter(|power| at.iter().any(|it| it % power == 0));
        let divided = |power: u64| {
            Vec::from_iter(
                at.iter()
                    .map(|it| if it % power == 0 { it / power } else { *it }),
            )
        };
        powers.map(|power| sorted(&divided(power))).collect()
    };
    Case::new(counted(&numbers), normal(moves).wins(&numbers))
}
