//! Cases that need more than independent random numbers, to be legal or to be hard.

use super::page::Page;

/// An odd number of piles share the top bit, so every one of them has a winning move to print.
pub fn every_pile_wins(page: &mut Page, count: u64) -> &mut Page {
    page.list(count - 1 + count % 2, 1 << 29..=1_000_000_000)
}

/// Only the last pile has a winning move.
pub fn last_pile_wins(page: &mut Page, count: u64) -> &mut Page {
    page.line(&[count])
        .row(count - 1, 100_000_000..=(1 << 29) - 1)
        .line(&[1_000_000_000])
}

/// Neighbouring Fibonacci numbers make Euclid's game last longest.
pub fn longest_euclid(page: &mut Page) -> &mut Page {
    let (mut small, mut large) = (1u64, 1);
    for _ in 0..page.roll(40..=44) {
        (small, large) = (large, small + large);
    }
    page.line(&[small, large])
}

/// A pile with its least and greatest take.
pub fn pile_and_range(page: &mut Page) -> &mut Page {
    let least = page.roll(1..=500_000_000);
    page.fields([1..=1_000_000_000, least..=least, least..=1_000_000_000])
}

/// A set with 1 in it. Small members give many options; large ones put off any period.
pub fn set_with_one(page: &mut Page, count: usize, largest: u64) -> Vec<u64> {
    let mut set = page.distinct(count - 1, 2..=largest);
    set.push(1);
    set
}

pub fn pile_then_set(page: &mut Page) -> &mut Page {
    let largest = 10u64.pow(page.roll(2..=6) as u32);
    let set = set_with_one(page, 10, largest);
    page.fields([990_000..=1_000_000]).listed(&set)
}

pub fn set_then_positions(page: &mut Page) -> &mut Page {
    let largest = 10u64.pow(page.roll(2..=4) as u32) + 50;
    let set = page.distinct(100, 1..=largest.min(10_000));
    page.listed(&set)
        .counted(100, |page| page.list(100, 0..=10_000))
}

pub fn ascending(page: &mut Page, count: usize, largest: u64) -> Vec<u64> {
    let mut numbers = page.distinct(count, 1..=largest);
    numbers.sort_unstable();
    numbers
}

/// A tree nearly as deep as it is large, with its names and edges shuffled.
pub fn deep_tree(page: &mut Page, vertices: usize) -> &mut Page {
    let names = [vec![1], page.distinct(vertices - 1, 2..=vertices as u64)].concat();
    let mut edge = |child: usize| {
        let back = if page.roll(1..=10) == 1 { 2 } else { 1 };
        [names[child], names[child.saturating_sub(back)]]
    };
    let mut edges: Vec<_> = (1..vertices).map(&mut edge).collect();
    page.shuffle(&mut edges);
    edges
        .iter()
        .fold(page.line(&[vertices]), |page, edge| page.line(edge))
}

/// Every edge that an acyclic graph of 1,000 vertices can have, then queries.
pub fn full_graph_and_queries(page: &mut Page) -> &mut Page {
    page.line(&[1000]);
    for vertex in 1..=1000 {
        page.listed(&(vertex..1000).collect::<Vec<u64>>());
    }
    page.repeat(10_000, |page| page.list(10, 0..=999))
        .line(&[0])
}

pub fn edges_and_token_counts(page: &mut Page) -> &mut Page {
    page.line(&[1000, 10_000]).repeat(10_000, |page| {
        let from = page.roll(0..=998);
        page.fields([from..=from, from + 1..=(from + 40).min(999)])
    });
    page.row(1000, 0..=1000)
}

/// Short intervals leave the most gaps to search.
pub fn short_interval(page: &mut Page) -> &mut Page {
    let left = page.roll(1..=97);
    page.fields([left..=left, left + 1..=left + 3])
}

pub fn pins(page: &mut Page) -> &mut Page {
    let gap_every = page.roll(2..=400);
    let row: String = (0..300)
        .map(|_| {
            if page.roll(1..=gap_every) == 1 {
                'X'
            } else {
                'I'
            }
        })
        .collect();
    page.line(&[300]).line(&[row])
}

pub fn facing_pairs(page: &mut Page) -> &mut Page {
    let cells: Vec<u64> = (0..200)
        .map(|i| i * 5_000_000 + page.roll(0..=4_999_999))
        .collect();
    page.line(&[100]).line(&cells)
}

/// Few stones in a large box take the most steps to settle.
pub fn nearly_empty_box(page: &mut Page) -> &mut Page {
    page.fields([900_000..=1_000_000, 0..=40])
}

pub fn cake(page: &mut Page) -> &mut Page {
    let [rows, columns] = [(); 2].map(|()| page.roll(1..=1000));
    page.fields([
        rows..=rows,
        columns..=columns,
        0..=rows - 1,
        0..=columns - 1,
    ])
}
