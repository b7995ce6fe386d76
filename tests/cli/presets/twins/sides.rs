//! Games whose players have different moves or aims, or keep a score, searched as they are stated.

use std::collections::BTreeSet;

use super::case::{Case, counted, joined, row, rows_under};
use super::dice::Dice;
use super::lists::{tree, within};
use super::search::{normal, with, without};

/// What the first player, or else the second, makes of a choice among the first player's scores.
fn best(is_first: bool, scores: impl IntoIterator<Item = i64>) -> i64 {
    let scores = scores.into_iter();
    if is_first { scores.max() } else { scores.min() }.expect("there is a move")
}

/// The least set of `positions` that holds each one that `is_forced`, given the set so far.
fn forced<P: Ord + Clone>(
    positions: &[P],
    is_forced: impl Fn(&P, &BTreeSet<P>) -> bool,
) -> BTreeSet<P> {
    let mut known = BTreeSet::new();
    while let Some(next) = positions
        .iter()
        .find(|&it| !known.contains(it) && is_forced(it, &known))
    {
        known.insert(next.clone());
    }
    known
}

pub fn multiple_of_seven(dice: &mut Dice) -> Case {
    fn play(number: u64, rounds: &[(u64, char)]) -> i64 {
        let Some((&(digit, mover), later)) = rounds.split_first() else {
            return number.is_multiple_of(7).into();
        };
        best(
            mover == 'T',
            [0, digit].map(|it| play(10 * number + it, later)),
        )
    }
    let rounds = dice.several(1..=7, |dice| {
        (dice.roll(0..=9), dice.pick(&['A', 'T', 'T']))
    });
    let (digits, movers) = (rounds.iter().map(|it| it.0), rounds.iter().map(|it| it.1));
    let input = format!(
        "{}\n{}\n{}",
        rounds.len(),
        joined(digits, ""),
        joined(movers, "")
    );
    Case::new(input, play(0, &rounds) == 1)
}

pub fn either_end(dice: &mut Dice) -> Case {
    fn lead(row: &[u64]) -> i64 {
        let (Some((first, later)), Some((last, earlier))) = (row.split_first(), row.split_last())
        else {
            return 0;
        };
        (*first as i64 - lead(later)).max(*last as i64 - lead(earlier))
    }
    let numbers = dice.list(1..=9, 1..=20);
    Case::new(counted(&numbers), lead(&numbers) > 0).detail(lead(&numbers))
}

pub fn chase_on_a_tree(dice: &mut Dice) -> Case {
    let n = dice.roll(2..=8);
    let (edges, start) = (tree(dice, n), dice.distinct(2..=2, 1..=n));
    let reach = [dice.roll(1..=(n / 3).max(1)), dice.roll(1..=n - 1)];
    let pairs = Vec::from_iter((1..=n).flat_map(|a| (1..=n).map(move |b| (a, b))));
    let jumps = reach.map(|steps| Vec::from_iter((0..=n).map(|it| within(&edges, it, steps))));
    let caught = forced(&pairs, |&(a, b), caught| {
        let corners = |&a: &u64| {
            a == b || (jumps[1][b as usize].iter()).all(|&b| a == b || caught.contains(&(a, b)))
        };
        jumps[0][a as usize].iter().any(corners)
    });
    let heading = row(&[n, start[0], start[1], reach[0], reach[1]]);
    Case::new(
        rows_under(heading, &edges),
        caught.contains(&(start[0], start[1])),
    )
}

pub fn swap_and_drop(dice: &mut Dice) -> Case {
    fn least(digits: &[u64]) -> u64 {
        let pairs = (0..digits.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
        let swapped = pairs.map(|(i, j)| with(&with(digits, i, digits[j]), j, digits[i]));
        swapped
            .map(|it| least(&it[..it.len() - 1]))
            .min()
            .unwrap_or(digits[0])
    }
    let digits = dice.list(2..=5, 1..=9);
    Case::new(joined(&digits, ""), true)
        .detail(least(&digits))
        .trap(digits.len() == 2)
}

pub fn even_sum(dice: &mut Dice) -> Case {
    const SHIFT: i64 = 4;
    fn play(left: &[u64], sum: i64, is_first: bool) -> i64 {
        let taking = |i: usize| {
            let gain = if is_first { left[i] as i64 - SHIFT } else { 0 };
            play(&without(left, i), sum + gain, !is_first)
        };
        match left {
            [] => (sum % 2 == 0).into(),
            _ => best(is_first, (0..left.len()).map(taking)),
        }
    }
    let shifted = dice.list(1..=6, 0..=9);
    let numbers = joined(shifted.iter().map(|&it| it as i64 - SHIFT), " ");
    Case::new(
        format!("{}\n{numbers}", shifted.len()),
        play(&shifted, 0, true) == 1,
    )
}

pub fn run_on_a_grid(dice: &mut Dice) -> Case {
    let [n, m] = dice.pick(&[[1, 2], [3, 1], [2, 2], [2, 3]]);
    let cells = Vec::from_iter((1..=n).flat_map(|x| (1..=m).map(move |y| [x, y])));
    let start = dice.several(2..=3, |dice| dice.pick(&cells));
    let steps = |from: [u64; 2]| {
        let is_next = move |to: &[u64; 2]| from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]) == 1;
        Vec::from_iter(cells.iter().copied().filter(is_next))
    };
    let every_way = |choices: Vec<Vec<[u64; 2]>>| {
        choices.iter().fold(vec![Vec::new()], |starts, choice| {
            let longer = |start: &Vec<[u64; 2]>| {
                Vec::from_iter(choice.iter().map(|&it| [&start[..], &[it]].concat()))
            };
            starts.iter().flat_map(longer).collect()
        })
    };
    let caught = forced(
        &every_way(vec![cells.clone(); start.len()]),
        |all, caught| {
            steps(all[0]).into_iter().all(|runner| {
                let choices = [vec![runner]]
                    .into_iter()
                    .chain(all[1..].iter().map(|&it| steps(it)));
                (every_way(choices.collect()).iter())
                    .any(|it| it[1..].contains(&runner) || caught.contains(it))
            })
        },
    );
    let heading = row(&[n, m, start.len() as u64 - 1]);
    Case::new(rows_under(heading, &start), !caught.contains(&start))
}

pub fn picks_and_bans(dice: &mut Dice) -> Case {
    fn lead(heroes: &[u64], steps: &[(char, u64)]) -> i64 {
        let Some((&(action, team), later)) = steps.split_first() else {
            return 0;
        };
        let sign = if team == 1 { 1 } else { -1 };
        let gain = |i: usize| {
            if action == 'p' {
                sign * heroes[i] as i64
            } else {
                0
            }
        };
        let taken = (0..heroes.len()).map(|i| gain(i) + lead(&without(heroes, i), later));
        best(
            team == 1,
            taken.chain((action == 'b').then(|| lead(heroes, later))),
        )
    }
    let actions = dice.pick(&["p", "pp", "pb"]);
    let steps = dice.shuffled(actions.chars().flat_map(|it| [(it, 1), (it, 2)]).collect());
    let heroes = dice.list(steps.len() as u64..=5, 1..=20);
    let lines = joined(
        steps
            .iter()
            .map(|(action, team)| format!("{action} {team}")),
        "\n",
    );
    let (input, lead) = (
        format!("{}\n{}\n{lines}", counted(&heroes), steps.len()),
        lead(&heroes, &steps),
    );
    Case::new(input, lead > 0).detail(lead)
}

/// A position is who moves, and then whether each word has been said.
pub fn words_not_said(dice: &mut Dice) -> Case {
    const WORDS: [&str; 6] = ["a", "ab", "ba", "pile", "piles", "z"];
    let known = [dice.distinct(1..=4, 1..=6), dice.distinct(1..=4, 1..=6)];
    let moves = |at: &[u64]| {
        let fresh = known[at[0] as usize]
            .iter()
            .filter(|&&word| at[word as usize] == 0);
        fresh
            .map(|&word| with(&with(at, word as usize, 1), 0, 1 - at[0]))
            .collect()
    };
    let words = joined(
        known.iter().flatten().map(|&it| WORDS[it as usize - 1]),
        "\n",
    );
    let input = format!("{} {}\n{words}", known[0].len(), known[1].len());
    Case::new(input, normal(moves).wins(&[0; 7])).trap(known[0].len() == known[1].len())
}

/// A position is the pile, and the least that the mover may take.
pub fn even_against_odd(dice: &mut Dice) -> Case {
    let pile = dice.roll(1..=30);
    let moves = |at: &[u64]| {
        (at[1]..=at[0])
            .step_by(2)
            .map(|take| vec![at[0] - take, 3 - at[1]])
            .collect()
    };
    Case::new(pile, normal(moves).wins(&[pile, 2]))
}
