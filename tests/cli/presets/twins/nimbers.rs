//! Nim products: small ones from the mex definition, large ones from the two laws of Fermat 2-powers
//! (Conway, On Numbers and Games, chapter 6).

use super::case::{Case, row};
use super::dice::Dice;
use std::sync::LazyLock;

/// Small enough for the definition. Sums and products of numbers below it stay below `FIELD`.
const FACTORS: usize = 40;
const FIELD: usize = 256;

type Table = Vec<Vec<usize>>;

/// The table in which each entry is the least number that `excluded` does not list for it.
fn by_mex(size: usize, excluded: impl Fn(&Table, usize, usize) -> Vec<usize>) -> Table {
    let mut table = vec![vec![0; size]; size];
    for (a, b) in (0..size).flat_map(|a| (0..size).map(move |b| (a, b))) {
        let mut is_free = [true; FIELD];
        excluded(&table, a, b)
            .into_iter()
            .for_each(|value| is_free[value] = false);
        table[a][b] = is_free
            .iter()
            .position(|&free| free)
            .expect("the field is closed");
    }
    table
}

static PRODUCTS: LazyLock<Table> = LazyLock::new(|| {
    let sums = by_mex(FIELD, |sums, a, b| {
        (0..a)
            .map(|x| sums[x][b])
            .chain((0..b).map(|y| sums[a][y]))
            .collect()
    });
    by_mex(FACTORS, |products, a, b| {
        let corners = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
        corners
            .map(|(x, y)| sums[sums[products[x][b]][products[a][y]]][products[x][y]])
            .collect()
    })
});

pub fn product(dice: &mut Dice) -> Case {
    let fermat: u64 = 1 << dice.pick(&[8, 16, 32]);
    let (a, b, product) = match dice.roll(1..=6) {
        1 => (fermat, fermat, fermat / 2 * 3),
        2 => {
            let smaller = dice.roll(0..=fermat - 1);
            (smaller, fermat, smaller * fermat)
        }
        _ => {
            let [a, b] = [(); 2].map(|()| dice.roll(0..=FACTORS as u64 - 1));
            (a, b, PRODUCTS[a as usize][b as usize] as u64)
        }
    };
    Case::new(row(&dice.shuffled(vec![a, b])), true)
        .detail(product)
        .trap(b == fermat)
}
