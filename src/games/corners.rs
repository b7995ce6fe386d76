//! Turning Corners: turn the four corners of a rectangle whose far corner is a head. A head is
//! worth the nim product of its coordinates (Conway, On Numbers and Games). O(1) a head.

use std::collections::BinaryHeap;
use std::sync::LazyLock;

use super::model::{
    Case, Change, Entry, Field, Found, Game, Kernel, Method, Outcome, Parameters, Solved, explain,
};
use crate::base::{Budget, Meter, Result};
use crate::io::Input;
use crate::sg::Nimber;

pub static CORNERS: Entry = Entry {
    name: "corners",
    aliases: &[],
    rule: "Turning Corners; a head at (x, y) is worth the nim product",
    layout: &[Field::Length("n"), Field::Pairs("heads")],
    solved: Solved::ForValue,
    cases: |budget| Box::new(Cases(budget)),
    piles: None,
    kernel: Kernel {
        source: include_str!("corners.rs"),
        function: Some("corners_value"),
        method: Method::NimProducts,
        parameters: Parameters::Any,
    },
};

/// The nim product of numbers of 2 * half bits, from `product` on numbers of half bits.
#[inline(always)]
fn corners_widen<F: Fn(u64, u64) -> u64>(a: u64, b: u64, half: u32, product: F) -> u64 {
    let mask = (1 << half) - 1;
    let low = product(a & mask, b & mask);
    let mixed = product((a & mask) ^ (a >> half), (b & mask) ^ (b >> half));
    let high = product(1 << (half - 1), product(a >> half, b >> half));
    ((mixed ^ low) << half) | (high ^ low)
}

/// The nim products of bytes. Build it once.
fn corners_table() -> Vec<[u8; 256]> {
    let mut table = vec![[0; 256]; 256];
    table[1][1] = 1;
    for &half in &[1, 2, 4] {
        for a in 0..1 << (2 * half) {
            for b in 0..1 << (2 * half) {
                let product =
                    corners_widen(a, b, half, |x, y| table[x as usize][y as usize].into());
                table[a as usize][b as usize] = product as u8;
            }
        }
    }
    table
}

fn corners_product(table: &[[u8; 256]], a: u64, b: u64) -> u64 {
    let table = &table[..256];
    let bits8 = |x: u64, y: u64| u64::from(table[x as u8 as usize][y as u8 as usize]);
    let bits16 = |x, y| corners_widen(x, y, 8, bits8);
    let bits32 = |x, y| corners_widen(x, y, 16, bits16);
    if (a | b) >> 32 == 0 {
        bits32(a, b)
    } else {
        corners_widen(a, b, 32, bits32)
    }
}

/// A head is worth the nim product of its coordinates, and heads add by xor.
fn corners_value(table: &[[u8; 256]], heads: &[[u64; 2]]) -> u64 {
    heads.iter().fold(0, |sum, head| {
        sum ^ corners_product(table, head[0], head[1])
    })
}

static TABLE: LazyLock<Vec<[u8; 256]>> = LazyLock::new(corners_table);

fn product(a: u64, b: u64) -> u64 {
    corners_product(&TABLE, a, b)
}

/// A divisor times its conjugate lies in the field of half the width, and so on down to 1.
fn quotient(mut dividend: u64, mut divisor: u64) -> u64 {
    for half in [32, 16, 8, 4, 2, 1] {
        if divisor >> half != 0 {
            let conjugate = divisor ^ (divisor >> half);
            (dividend, divisor) = (product(dividend, conjugate), product(divisor, conjugate));
        }
    }
    dividend
}

/// The first `wanted` corners (a, b) below `head` whose rectangle changes the value by `change`,
/// largest first. That change is the nim product of x xor a and y xor b.
fn corners(head: [u64; 2], change: u64, wanted: usize, meter: &mut Meter) -> Result<Vec<[u64; 2]>> {
    const WORK_PER_QUOTIENT: u64 = 400;
    let [x, y] = head;
    let width = (u64::BITS - (x | y).leading_zeros()).next_power_of_two();
    if u128::from(change) >> width != 0 {
        return Ok(Vec::new());
    }
    let mut solve = |known: usize, coordinate: u64| -> Result<Option<u64>> {
        meter.spend(WORK_PER_QUOTIENT, || {
            format!("the moves of the head ({x},{y}) are not all known")
        })?;
        let other = head[1 - known];
        Ok(Some(other ^ quotient(change, head[known] ^ coordinate)).filter(|&it| it < other))
    };
    // Going down from x finds the corners in order, about one in 2^width / y tries.
    let tries_by_x = ((wanted as u128) << width) / u128::from(y.max(1));
    if u128::from(y) < tries_by_x.min(x.into()) {
        let mut best = BinaryHeap::new();
        for b in 0..y {
            best.extend(solve(1, b)?.map(|a| std::cmp::Reverse([a, b])));
            if best.len() > wanted {
                best.pop();
            }
        }
        return Ok(best
            .into_sorted_vec()
            .into_iter()
            .map(|corner| corner.0)
            .collect());
    }
    let mut corners = Vec::new();
    for a in (0..x).rev() {
        corners.extend(solve(0, a)?.map(|b| [a, b]));
        if corners.len() == wanted {
            break;
        }
    }
    Ok(corners)
}

struct Cases(Budget);

fn read_head(input: &mut dyn Input) -> Result<[u64; 2]> {
    Ok([input.number("a head's x")?, input.number("a head's y")?])
}

impl Game for Cases {
    fn read(&self, input: &mut dyn Input) -> Result<Box<dyn Case>> {
        let count = input.number("the number of heads")?;
        let heads = (0..count)
            .map(|_| read_head(input))
            .collect::<Result<_>>()?;
        Ok(Box::new(Heads {
            heads,
            budget: self.0,
        }))
    }

    fn read_value(&self, input: &mut dyn Input) -> Result<Nimber> {
        let mut sum = 0;
        for _ in 0..input.number("the number of heads")? {
            sum ^= corners_value(&TABLE, &[read_head(input)?]);
        }
        Ok(sum.into())
    }

    fn read_outcome(&self, input: &mut dyn Input) -> Result<Outcome> {
        Ok(self.read_value(input)?.into())
    }
}

struct Heads {
    heads: Vec<[u64; 2]>,
    budget: Budget,
}

impl Case for Heads {
    fn value(&self) -> Result<Nimber> {
        Ok(corners_value(&TABLE, &self.heads).into())
    }

    fn moves_to(&self, target: Nimber, found: &mut Found) -> Result<()> {
        let Some(change) = (self.value()? ^ target).to_u64() else {
            return Ok(());
        };
        let mut meter = self.budget.meter();
        for (pile, &head) in self.heads.iter().enumerate() {
            if found.is_full() {
                break;
            }
            let turn = |corner: [u64; 2]| Change {
                pile,
                before: head.into(),
                after: corner.into(),
            };
            found.extend(
                corners(head, change, found.room(), &mut meter)?
                    .into_iter()
                    .map(turn),
            );
        }
        Ok(())
    }

    fn explain(&self) -> Result<Vec<String>> {
        let values = Vec::from_iter(self.heads.iter().map(|&[x, y]| Nimber::from(product(x, y))));
        let mut lines = vec![
            "Turning Corners: the move (x,y) -> (a,b) turns those two coins, (a,y) and (x,b), for a < x and b < y.".into(),
            "A head is worth the nim product of its coordinates.".into(),
        ];
        let label = |index: usize| format!("({},{})", self.heads[index][0], self.heads[index][1]);
        lines.extend(explain::xor(&values, label));
        Ok(lines)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{ErrorKind, Random};
    use crate::games::twin::{self, Twin};

    fn turns(position: &[u64]) -> Vec<twin::Step> {
        let mut options = Vec::new();
        for (index, head) in position.chunks(2).enumerate() {
            let (x, y) = (head[0], head[1]);
            for (a, b) in (0..x).rev().flat_map(|a| (0..y).rev().map(move |b| (a, b))) {
                let mut heads = std::collections::BTreeSet::new();
                for coin in position.chunks(2).chain([head, &[a, b], &[a, y], &[x, b]]) {
                    if !coin.contains(&0) && !heads.remove(coin) {
                        heads.insert(coin.to_vec());
                    }
                }
                let text = format!("{}: ({x},{y}) -> ({a},{b})", index + 1);
                options.push((text, heads.into_iter().flatten().collect()));
            }
        }
        options
    }

    #[test]
    fn agrees_with_exhaustive_search() {
        let (mut random, twin) = (Random::new(1), Twin::normal(turns));
        for [width, height] in [[3, 3], [2, 5], [5, 2]].repeat(60) {
            let count = random.between(0, 3);
            let heads = Vec::from_iter(
                (0..count).flat_map(|_| [random.between(0, width), random.between(0, height)]),
            );
            twin.check(&CORNERS, &[&[count], &heads[..]].concat(), &heads);
        }
    }

    #[test]
    fn small_products_are_the_mex_of_their_options() {
        let mut table = [[0; 36]; 36];
        for (x, y) in (0..36).flat_map(|x| (0..36).map(move |y| (x, y))) {
            let options = (0..x).flat_map(|a| (0..y).map(move |b| (a, b)));
            let values =
                Vec::from_iter(options.map(|(a, b)| table[a][b] ^ table[a][y] ^ table[x][b]));
            table[x][y] = (0..).find(|value| !values.contains(value)).unwrap();
            assert_eq!(product(x as u64, y as u64), table[x][y]);
        }
    }

    #[test]
    fn wide_products_follow_conways_rules_and_make_a_field() {
        let mut random = Random::new(2);
        for fermat in [2, 4, 16, 256, 1 << 16, 1 << 32] {
            let smaller = random.between(1, fermat - 1);
            assert_eq!(product(fermat, fermat), fermat / 2 * 3);
            assert_eq!(product(fermat, smaller), fermat * smaller);
        }
        for _ in 0..1000 {
            let [a, b, c] = [0; 3].map(|_| random.bits());
            assert_eq!(product(product(a, b), c), product(a, product(c, b)));
            assert_eq!(product(a, b ^ c), product(a, b) ^ product(a, c));
            assert_eq!(quotient(product(a, b), b), a);
        }
    }

    #[test]
    fn moves_of_huge_heads_are_found_or_refused_at_the_budget() {
        let search = |head, change| {
            let budget = Budget {
                time: std::time::Duration::from_millis(50),
                ..Budget::default()
            };
            corners(head, change, 1, &mut budget.meter())
        };
        for [x, y] in [
            [u64::MAX, u64::MAX],
            [u64::MAX, 3],
            [3, u64::MAX],
            [1_000_000_000, 999_999_999],
        ] {
            let [a, b] = search([x, y], product(x, y)).unwrap()[0];
            assert!(a < x && b < y && product(x ^ a, y ^ b) == product(x, y));
        }
        assert_eq!(
            search([1 << 33, 1 << 33], 1).unwrap_err().kind(),
            ErrorKind::Limit
        );
    }
}
