//! Coins, stones and pieces that move along a strip or down a staircase.

use super::case::{Case, counted, counted_row, joined, row};
use super::dice::{Dice, sorted};
use super::search::{Position, normal, with};

/// Moves that lower one of the ascending numbers, to no less than `floor` of the one before it (0 for the first).
fn slides_down(floor: fn(u64) -> u64) -> impl Fn(&[u64]) -> Vec<Position> {
    move |cells| {
        let lowest = |i: usize| floor(if i == 0 { 0 } else { cells[i - 1] });
        (0..cells.len())
            .flat_map(|i| (lowest(i)..cells[i]).map(move |to| with(cells, i, to)))
            .collect()
    }
}

/// Coins slide left, never passing or sharing a cell. They are listed in any order.
pub fn sliding_coins(dice: &mut Dice) -> Case {
    let coins = dice.distinct(1..=5, 1..=12);
    let wins = normal(slides_down(|neighbour| neighbour + 1)).wins(&sorted(&coins));
    Case::new(counted(&coins), wins).trap(!coins.is_sorted())
}

pub fn non_decreasing_piles(dice: &mut Dice) -> Case {
    let piles = sorted(&dice.list(1..=5, 0..=7));
    Case::new(
        counted(&piles),
        normal(slides_down(|neighbour| neighbour)).wins(&piles),
    )
    .trap(piles.len() % 2 == 1)
}

/// The counts after `amount` stones go from one place to another.
fn shifted(counts: &[u64], from: usize, to: usize, amount: u64) -> Position {
    let mut next = with(counts, from, counts[from] - amount);
    next[to] += amount;
    next
}

/// Stones go one step down. Those on the first step are out of play.
fn steps_down(steps: &[u64]) -> Vec<Position> {
    (1..steps.len())
        .flat_map(|i| (1..=steps[i]).map(move |amount| shifted(steps, i, i - 1, amount)))
        .collect()
}

pub fn staircase_with_dead_step(dice: &mut Dice) -> Case {
    let steps = dice.list(1..=5, 0..=3);
    Case::new(counted(&steps), normal(steps_down).wins(&steps)).trap(steps.len() > 3)
}

pub fn staircase_over_a_floor(dice: &mut Dice) -> Case {
    let steps = dice.list(1..=4, 1..=3);
    Case::new(
        counted(&steps),
        normal(steps_down).wins(&[&[0], &steps[..]].concat()),
    )
    .trap(steps.len() > 2)
}

/// The input counts the coins on each square, and a move takes one coin to any lower square.
pub fn nimble(dice: &mut Dice) -> Case {
    let squares = dice.list(1..=5, 0..=2);
    let moves = |squares: &[u64]| {
        let occupied = (0..squares.len()).filter(|&from| squares[from] > 0);
        occupied
            .flat_map(|from| (0..from).map(move |to| shifted(squares, from, to, 1)))
            .collect()
    };
    Case::new(counted(&squares), normal(moves).wins(&squares)).trap(squares[1..].contains(&2))
}

/// On rows of 20 cells, held as bit sets, a piece hops to the nearest free cell on its right.
pub fn hopping_pieces(dice: &mut Dice) -> Case {
    let (count, leftmost) = dice.pick(&[(1, 11), (2, 15), (3, 17)]);
    let rows = dice.several(count..=count, |dice| dice.distinct(1..=4, leftmost..=20));
    let moves = |rows: &[u64]| {
        let mut options = Vec::new();
        for (i, &pieces) in rows.iter().enumerate() {
            for from in (1..=20).filter(|from| pieces >> from & 1 == 1) {
                let free = (from..=20).find(|to| pieces >> to & 1 == 0);
                options.extend(free.map(|to| with(rows, i, pieces - (1 << from) + (1 << to))));
            }
        }
        options
    };
    let start: Position = rows
        .iter()
        .map(|columns| columns.iter().map(|column| 1 << column).sum())
        .collect();
    let input = format!(
        "{count}\n{}",
        joined(rows.iter().map(|columns| counted_row(columns)), "\n")
    );
    Case::new(input, normal(moves).wins(&start))
}

/// Pieces stand in pairs. Alice moves a left one, and Bob a right one, towards its partner.
/// Each has pieces of their own, so the position ends with whose turn it is.
pub fn facing_pairs(dice: &mut Dice) -> Case {
    const ALICE: u64 = 0;
    const BOB: u64 = 1;
    let pieces = 2 * dice.roll(1..=3);
    let cells = dice.ascending(pieces..=pieces, 0..=14);
    let moves = |position: &[u64]| {
        let turn = position.len() - 1;
        let passed = &with(position, turn, ALICE + BOB - position[turn]);
        let own = usize::from(position[turn] == BOB);
        let between = |left: usize| {
            (position[left] + 1..position[left + 1]).map(move |to| with(passed, left + own, to))
        };
        (0..turn).step_by(2).flat_map(between).collect()
    };
    let wins = normal(moves).wins(&[&cells[..], &[ALICE]].concat());
    Case::new(format!("{}\n{}", pieces / 2, row(&cells)), wins).trap(pieces > 2)
}
