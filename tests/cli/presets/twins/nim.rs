//! Nim under its many layouts and questions.

use super::case::{Case, counted, counted_row, joined, row, rows_under};
use super::dice::Dice;
use super::search::{Position, changed_index, lowerings, misere, normal, takes, with};

fn any_take(piles: &[u64]) -> Vec<Position> {
    takes(|_, _| true)(piles)
}

fn nim_laid_out(piles: &[u64], layout: fn(&[u64]) -> String) -> Case {
    Case::new(layout(piles), normal(any_take).wins(piles)).trap(piles.contains(&0))
}

pub fn plain(dice: &mut Dice) -> Case {
    nim_laid_out(&dice.piles(1), counted)
}

pub fn with_empty_piles(dice: &mut Dice) -> Case {
    nim_laid_out(&dice.piles(0), counted)
}

pub fn on_one_line(dice: &mut Dice) -> Case {
    nim_laid_out(&dice.piles(1), counted_row)
}

pub fn one_pile_a_line(dice: &mut Dice) -> Case {
    nim_laid_out(&dice.piles(1), |piles| counted(piles).replace(' ', "\n"))
}

pub fn last_take_loses(dice: &mut Dice) -> Case {
    let piles = if dice.one_in(4) {
        dice.list(1..=6, 1..=1)
    } else {
        dice.piles(1)
    };
    Case::new(counted(&piles), misere(any_take).wins(&piles))
        .trap(piles.iter().all(|&pile| pile == 1))
}

/// A case whose detail `describe` makes from the piles and the positions after each winning move.
fn asking_for_moves(dice: &mut Dice, describe: fn(&[u64], &[Position]) -> String) -> Case {
    let piles = dice.list(2..=4, 1..=7);
    let options = normal(any_take).winning_options(&piles);
    Case::new(counted(&piles), !options.is_empty())
        .detail(describe(&piles, &options))
        .trap(options.len() > 1)
}

pub fn count_of_moves(dice: &mut Dice) -> Case {
    asking_for_moves(dice, |_, options| options.len().to_string())
}

pub fn first_move(dice: &mut Dice) -> Case {
    asking_for_moves(dice, |piles, options| {
        options.first().map_or_else(String::new, |after| {
            let i = changed_index(piles, after);
            format!("{} {}\n{}", piles[i] - after[i], i + 1, row(after))
        })
    })
}

pub fn all_moves(dice: &mut Dice) -> Case {
    asking_for_moves(dice, |piles, options| {
        let change = |after: &Position| {
            let i = changed_index(piles, after);
            row(&[piles[i], after[i]])
        };
        joined(options.iter().map(change), "\n")
    })
}

pub fn all_misere_moves(dice: &mut Dice) -> Case {
    let (count, most) = (dice.roll(1..=3), dice.pick(&[2, 6]));
    let positions = dice.several(2..=5, |dice| dice.list(count..=count, 1..=most));
    let mut search = misere(any_take);
    let lines = positions.iter().map(|piles| {
        let change = |after: &Position| {
            let i = changed_index(piles, after);
            format!("{}:{}", i + 1, piles[i] - after[i])
        };
        let options = search.winning_options(piles);
        if options.is_empty() {
            "CONCEDE".to_string()
        } else {
            joined(options.iter().map(change), " ")
        }
    });
    let answer = joined(lines, "\n");
    let input = rows_under(format!("{count} {}", positions.len()), &positions);
    Case::new(input, search.wins(&positions[0]))
        .detail(answer)
        .trap(most == 2)
}

/// Each run `x m` stands for the piles x, x+1, ..., x+m-1.
pub fn runs(dice: &mut Dice) -> Case {
    let (count, longest, highest) = dice.pick(&[(1, 5, 3), (2, 2, 6), (3, 1, 7)]);
    let runs = dice.several(count..=count, |dice| {
        [dice.roll(1..=highest), dice.roll(1..=longest)]
    });
    let piles: Position = runs
        .iter()
        .flat_map(|&[first, length]| first..first + length)
        .collect();
    Case::new(rows_under(count, &runs), normal(any_take).wins(&piles))
        .trap(piles.len() > runs.len())
}

/// Each player may also add chips, k times. The position is the piles, then the mover's and the other's
/// adds left. An add is of one or two chips, to keep the game finite.
pub fn poker(dice: &mut Dice) -> Case {
    let (piles, k) = (dice.list(1..=3, 1..=3), dice.roll(1..=2));
    let moves =
        |position: &[u64]| {
            let (piles, &[mine, theirs]) = position.split_last_chunk().unwrap();
            let mut options: Vec<_> = any_take(piles)
                .into_iter()
                .map(|next| [next, vec![theirs, mine]].concat())
                .collect();
            for i in (0..piles.len()).filter(|_| mine > 0) {
                options.extend([1, 2].map(|chips| {
                    [with(piles, i, piles[i] + chips), vec![theirs, mine - 1]].concat()
                }));
            }
            options
        };
    let wins = normal(moves).wins(&[&piles[..], &[k, k]].concat());
    Case::new(format!("{} {k}\n{}", piles.len(), row(&piles)), wins)
}

/// A move takes any stones from the cells of one row.
pub fn matrix(dice: &mut Dice) -> Case {
    let (height, width, most) = dice.pick(&[(1, 3, 2), (2, 2, 3), (2, 3, 1), (3, 2, 2), (3, 1, 5)]);
    let rows = dice.several(height..=height, |dice| dice.list(width..=width, 0..=most));
    let moves = |cells: &[u64]| {
        let mut options = Vec::new();
        for start in (0..cells.len()).step_by(width as usize) {
            let (above, rest) = cells.split_at(start);
            let (row, below) = rest.split_at(width as usize);
            options.extend(
                lowerings(row, most)
                    .iter()
                    .map(|row| [above, row, below].concat()),
            );
        }
        options
    };
    Case::new(
        rows_under(row(&[height, width]), &rows),
        normal(moves).wins(&rows.concat()),
    )
    .trap(height != width)
}

/// A move takes one coin from each heap of a selection.
pub fn one_from_each(dice: &mut Dice) -> Case {
    let heaps = dice.list(1..=3, 1..=6);
    Case::new(
        counted(&heaps),
        normal(|heaps| lowerings(heaps, 1)).wins(&heaps),
    )
}
