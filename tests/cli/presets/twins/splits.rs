//! Games in which a heap may fall into several. The search still sees all heaps as one position.

use super::case::{Case, counted, row};
use super::dice::Dice;
use super::search::{Position, misere, normal, replacements};

pub fn lasker(dice: &mut Dice) -> Case {
    let (count, most) = dice.pick(&[(1, 9), (2, 8), (3, 4)]);
    let heaps = dice.list(count..=count, 1..=most);
    let moves = replacements(|[heap]| {
        let splits = (1..=heap / 2).map(|part| vec![[part], [heap - part]]);
        (0..heap).map(|left| vec![[left]]).chain(splits).collect()
    });
    Case::new(counted(&heaps), normal(moves).wins(&heaps)).trap(count == 3)
}

/// A move eats a run of neighbouring apples from one row, and the last apple loses.
pub fn apples(dice: &mut Dice) -> Case {
    let rows = if dice.one_in(4) {
        dice.list(1..=6, 1..=1)
    } else {
        dice.list(1..=3, 1..=5)
    };
    let moves = replacements(|[apples]| {
        (0..apples)
            .flat_map(|left| (0..apples - left).map(move |right| vec![[left], [right]]))
            .collect()
    });
    Case::new(counted(&rows) + "\n", misere(moves).wins(&rows))
        .trap(rows.iter().all(|&row| row == 1))
}

fn unequal_splits(heaps: &[u64]) -> Vec<Position> {
    replacements(|[heap]| {
        (1..heap.div_ceil(2))
            .map(|part| vec![[part], [heap - part]])
            .collect()
    })(heaps)
}

pub fn unequal_one_heap(dice: &mut Dice) -> Case {
    let n = dice.roll(1..=23);
    Case::new(n, normal(unequal_splits).wins(&[n]))
}

pub fn unequal(dice: &mut Dice) -> Case {
    let heaps = dice.list(1..=3, 1..=11);
    Case::new(counted(&heaps), normal(unequal_splits).wins(&heaps))
}

/// A move takes one, or turns an even heap into k heaps of half its size.
pub fn copies_of_half(dice: &mut Dice) -> Case {
    let (k, count, most) = dice.pick(&[(1, 2, 24), (1, 3, 8), (2, 2, 8), (3, 2, 6), (4, 2, 5)]);
    let heaps = dice.list(1..=count, 1..=most);
    let moves = replacements(|[heap]| {
        let halves = (heap % 2 == 0).then(|| vec![[heap / 2]; k]);
        halves.into_iter().chain([vec![[heap - 1]]]).collect()
    });
    Case::new(
        format!("{} {k}\n{}", heaps.len(), row(&heaps)),
        normal(moves).wins(&heaps),
    )
    .trap(k % 2 == 1)
}

/// A move splits a heap into two or more of consecutive sizes; the answer is the fewest that win.
pub fn consecutive_sizes(dice: &mut Dice) -> Case {
    let n = dice.roll(1..=36);
    let moves = replacements(|[heap]| {
        let runs = (1..heap).flat_map(|first| (first + 1..heap).map(move |last| first..=last));
        runs.filter(|run| run.clone().sum::<u64>() == heap)
            .map(|run| run.map(|part| [part]).collect())
            .collect()
    });
    let fewest = normal(moves)
        .winning_options(&[n])
        .iter()
        .map(Vec::len)
        .min();
    Case::new(n, fewest.is_some())
        .detail(fewest.unwrap_or(0))
        .trap(fewest > Some(2))
}

/// A move takes a bean from bottle i and puts one each in j and k, for i < j <= k.
pub fn beans(dice: &mut Dice) -> Case {
    let (count, most) = dice.pick(&[(2, 5), (3, 3), (4, 2), (5, 1)]);
    let bottles = dice.list(count..=count, 0..=most);
    let n = bottles.len();
    let triples =
        || (0..n).flat_map(move |i| (i + 1..n).flat_map(move |j| (j..n).map(move |k| [i, j, k])));
    let after = |bottles: &[u64], [i, j, k]: [usize; 3]| {
        let mut next = bottles.to_vec();
        next[i] = next[i].checked_sub(1)?;
        next[j] += 1;
        next[k] += 1;
        // Beans in the last bottle never move again, so positions need not differ by them.
        next[n - 1] = 0;
        Some(next)
    };
    let mut search = normal(|bottles| {
        triples()
            .filter_map(|triple| after(bottles, triple))
            .collect()
    });
    let winning: Vec<_> = triples()
        .filter(|&triple| after(&bottles, triple).is_some_and(|next| !search.wins(&next)))
        .collect();
    let detail = winning.first().map_or_else(String::new, |[i, j, k]| {
        format!("{i} {j} {k}\n{}", winning.len())
    });
    Case::new(counted(&bottles), !winning.is_empty())
        .detail(detail)
        .trap(winning.len() > 1)
}
