//! Coins, stones and pieces that move along a strip or down a staircase.

use super::case::{Case, counted, counted_row, joined, row};
use super::dice::{Dice, sorted};
use super::one_pile::prime_factors;
use super::search::{Position, changed_index, normal, with};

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

/// Tokens climb without passing, and the highest stays where it is.
pub fn climbing_tokens(dice: &mut Dice) -> Case {
    let tokens = dice.ascending(2..=6, 1..=13);
    let moves = |steps: &[u64]| {
        (1..steps.len())
            .flat_map(|i| (steps[i - 1] + 1..steps[i]).map(move |to| with(steps, i - 1, to)))
            .collect()
    };
    let options = normal(moves).winning_options(&tokens);
    let Some(after) = options.first() else {
        return Case::new(row(&tokens), false);
    };
    let i = changed_index(&tokens, after);
    Case::new(row(&tokens), true)
        .detail(row(&[tokens[i], after[i]]))
        .trap(i % 2 == 1)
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

/// In the two games below each player has pieces of their own, so a position ends with whose turn it is.
const ALICE: u64 = 0;
const BOB: u64 = 1;

/// Pieces stand in pairs. Alice moves a left one, and Bob a right one, towards its partner.
pub fn facing_pairs(dice: &mut Dice) -> Case {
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

/// A row has three tokens. Alice moves its first one or two right, Bob its last one or two left, by a prime
/// or a product of two that is not forbidden, and the tokens keep their order.
pub fn three_tokens(dice: &mut Dice) -> Case {
    const ORIGIN: i64 = 9;
    let (count, last_cell) = dice.pick(&[(1, 24), (2, 12)]);
    let (rows, forbidden) = (
        dice.several(count..=count, |dice| dice.ascending(3..=3, 0..=last_cell)),
        dice.roll(2..=6),
    );
    let distances: Vec<_> = (2..=last_cell)
        .filter(|&d| d != forbidden && prime_factors(d).len() <= 2)
        .collect();
    let moves = |position: &[u64]| {
        let turn = position.len() - 1;
        let (groups, sign) = if position[turn] == ALICE {
            ([0..1, 0..2], 1)
        } else {
            ([2..3, 1..3], -1)
        };
        let mut options = Vec::new();
        for start in (0..turn).step_by(3) {
            for (group, &distance) in groups
                .iter()
                .flat_map(|group| distances.iter().map(move |d| (group, d)))
            {
                let mut tokens = [0, 1, 2].map(|i| position[start + i] as i64);
                tokens[group.clone()]
                    .iter_mut()
                    .for_each(|cell| *cell += sign * distance as i64);
                if tokens.is_sorted_by(|left, right| left < right) {
                    let mut next = with(position, turn, ALICE + BOB - position[turn]);
                    next[start..start + 3].copy_from_slice(&tokens.map(|cell| cell as u64));
                    options.push(next);
                }
            }
        }
        options
    };
    let mut search = normal(moves);
    let alice_wins = [ALICE, BOB]
        .map(|starter| search.wins(&[rows.concat(), vec![starter]].concat()) == (starter == ALICE));
    let lines = rows
        .iter()
        .map(|tokens| joined(tokens.iter().map(|&cell| cell as i64 - ORIGIN), " "));
    Case::queries(
        format!("{count} {forbidden}\n{}", joined(lines, "\n")),
        &alice_wins,
        ["Alice", "Bob"],
        "\n",
    )
}
