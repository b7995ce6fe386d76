//! Games of cutting and covering: sheets, cakes, polygons, pins and intervals.

use super::case::{Case, joined, row, rows_under};
use super::dice::Dice;
use super::search::{Position, normal, replacements};

/// A move cuts one piece in two along a grid line, and cutting out a single cell wins.
pub fn sheet(dice: &mut Dice) -> Case {
    let sides = [dice.roll(2..=9), dice.roll(2..=6)];
    let sides = dice.shuffled(sides.to_vec());
    let cuts = replacements(|[width, height]| {
        let cut = |along: u64, across: u64| {
            (1..=along / 2).map(move |at| {
                [at, along - at]
                    .map(|part| [part.min(across), part.max(across)])
                    .to_vec()
            })
        };
        cut(width, height).chain(cut(height, width)).collect()
    });
    let is_over = |pieces: &[u64]| pieces.starts_with(&[1, 1]);
    let moves = |pieces: &[u64]| {
        let mut options = if is_over(pieces) {
            Vec::new()
        } else {
            cuts(pieces)
        };
        // Trying the cuts that end the game first keeps the search short.
        options.sort_by_key(|option| !is_over(option));
        options
    };
    Case::new(row(&sides), normal(moves).wins(&sides))
}

/// A move cuts the cake in two and eats the part without the bad cell.
pub fn cake(dice: &mut Dice) -> Case {
    let (rows, columns) = (dice.roll(1..=8), dice.roll(1..=8));
    let cake = [
        rows,
        columns,
        dice.roll(0..=rows - 1),
        dice.roll(0..=columns - 1),
    ];
    let moves = |cake: &[u64]| {
        let cut = |axis: usize, at: u64| {
            let (length, bad) = (cake[axis], cake[axis + 2]);
            let mut kept = cake.to_vec();
            (kept[axis], kept[axis + 2]) = if bad < at {
                (at, bad)
            } else {
                (length - at, bad - at)
            };
            kept
        };
        (0..2)
            .flat_map(|axis| (1..cake[axis]).map(move |at| cut(axis, at)))
            .collect()
    };
    Case::new(row(&cake), normal(moves).wins(&cake)).trap(rows != columns)
}

/// Moves that draw one of `pairs` that goes with every pair drawn so far. The position has a bit for each pair.
fn additions(
    pairs: &[[u64; 2]],
    go_together: fn([u64; 2], [u64; 2]) -> bool,
) -> impl Fn(&[u64]) -> Vec<Position> {
    move |position| {
        let drawn: Vec<_> = (0..pairs.len())
            .filter(|i| position[0] >> i & 1 == 1)
            .collect();
        let free = (0..pairs.len())
            .filter(|&new| drawn.iter().all(|&old| go_together(pairs[new], pairs[old])));
        free.map(|new| vec![position[0] | 1 << new]).collect()
    }
}

/// A move joins two corners of a convex polygon by a segment that touches no earlier one.
pub fn chords(dice: &mut Dice) -> Case {
    let n = dice.roll(3..=11);
    let chords: Vec<_> = (0..n)
        .flat_map(|a| (a + 1..n).map(move |b| [a, b]))
        .collect();
    let moves = additions(&chords, |[a, b], ends| {
        ends.iter().all(|&end| a < end && end < b) || ends.iter().all(|&end| end < a || b < end)
    });
    Case::new(n, normal(moves).wins(&[0]))
}

/// A move picks a half-open interval that meets none picked before.
pub fn intervals(dice: &mut Dice) -> Case {
    let offset = dice.pick(&[0, 45, 88]);
    let intervals = dice.several(1..=7, |dice| {
        let left = offset + dice.roll(1..=8);
        [left, left + dice.roll(1..=4)]
    });
    let wins = normal(additions(&intervals, |[a, b], [c, d]| b <= c || d <= a)).wins(&[0]);
    let some_touch = intervals
        .iter()
        .any(|one| intervals.iter().any(|other| one[1] == other[0]));
    Case::new(rows_under(intervals.len(), &intervals), wins).trap(some_touch)
}

/// A move knocks down one pin or two neighbours. The position has a bit for each pin.
pub fn bowling(dice: &mut Dice) -> Case {
    let stands = dice.several(1..=12, |dice| !dice.one_in(4));
    let moves = |pins: &[u64]| {
        let throws = (0..stands.len()).flat_map(|i| [1 << i, 3 << i]);
        throws
            .filter(|&hit| pins[0] & hit == hit)
            .map(|hit| vec![pins[0] - hit])
            .collect()
    };
    let pins = stands
        .iter()
        .fold(0, |pins, &stands| 2 * pins + u64::from(stands));
    let word = joined(
        stands.iter().map(|&stands| if stands { 'I' } else { 'X' }),
        "",
    );
    Case::new(
        format!("{}\n{word}", stands.len()),
        normal(moves).wins(&[pins]),
    )
    .trap(word.contains("XX"))
}
