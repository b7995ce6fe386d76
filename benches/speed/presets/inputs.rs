//! A seeded input at the limits of each preset, as its `limits` line states them. Where those allow more
//! than `MOST_BYTES`, there are as many of the largest cases as fit. Where a judge does not bound the
//! number of cases, the count given here is an assumption: 100,000 short cases or some megabytes of long ones.

use super::page::Page;
use super::shapes::{self, ascending, deep_tree, every_pile_wins, set_with_one};

const MOST_BYTES: usize = 32_000_000;

const E4: u64 = 10u64.pow(4);
const E5: u64 = 10u64.pow(5);
const E6: u64 = 10u64.pow(6);
const E9: u64 = 10u64.pow(9);
const I32: u64 = i32::MAX as u64;

struct Input {
    /// The presets that share it, separated by spaces.
    ids: &'static str,
    write: fn(&mut Page) -> &mut Page,
}

const fn input(ids: &'static str, write: fn(&mut Page) -> &mut Page) -> Input {
    Input { ids, write }
}

pub fn at_limits(id: &str) -> Option<Vec<u8>> {
    let input = INPUTS
        .iter()
        .find(|input| input.ids.split(' ').any(|own| own == id))?;
    let mut page = Page::new(1);
    (input.write)(&mut page);
    assert!(
        page.bytes.len() <= MOST_BYTES,
        "the input for {id} has {} bytes",
        page.bytes.len()
    );
    Some(page.bytes)
}

#[rustfmt::skip]
static INPUTS: &[Input] = &[
    input("51nod-1066", |p| p.counted(E4, |p| p.row(2, 1..=E9))),
    input("51nod-1067 51nod-1070 codeforces-1537d", |p| p.list(E4, 1..=E9)),
    input("51nod-1069", |p| p.list(1000, 1..=E9)),
    input("51nod-1072 51nod-1185", |p| p.counted(E4, |p| p.row(2, 1..=E9 * E9))),
    input("acwing-891 acwing-892", |p| p.list(E5, 1..=E9)),
    input("acwing-893", |p| { let set = p.distinct(100, 1..=1000); p.listed(&set).list(100, 9000..=E4) }),
    input("atcoder-abc206-f", |p| p.counted(20, |p| p.counted(100, shapes::short_interval))),
    input("atcoder-abc297-g", |p| p.line(&[2 * E5, 12_345, 98_765_432]).row(2 * E5, 1..=E9)),
    input("atcoder-agc017-d", |p| deep_tree(p, 100_000)),
    input("atcoder-arc091-f", |p| p.counted(200, |p| p.fields([9 * E9 / 10..=E9, E4..=5 * E4]))),
    input("atcoder-dp-k", |p| { let set = ascending(p, 100, E4); p.line(&[100, E5]).line(&set) }),
    input("atcoder-typical90-031", |p| p.list(E5, 0..=50).row(E5, 0..=50)),
    input("boj-9655 boj-9656 boj-9658 boj-13034", |p| p.line(&[1000])),
    input("boj-9657 boj-9659 boj-9660", |p| p.line(&[E6 * E6])),
    input("boj-11694", |p| p.list(100, 1..=2 * E9)),
    input("boj-11868 boj-11869", |p| p.list(100, 1..=E9)),
    input("boj-16877", |p| p.line(&[E5]).row(E5 - 1, 1..=3 * E6).line(&[3 * E6])),
    input("boj-16895", |p| p.list(1000, 1..=1000)),
    input("boj-16899 codeforces-15c", |p| p.counted(E5, |p| p.row(2, 1..=10 * E6 * E9))),
    input("codeforces-87c", |p| p.line(&[99_225])),
    input("codeforces-282d", |p| p.line(&[3]).line(&[299, 298, 297])),
    input("codeforces-603c", |p| { let heaps: Vec<_> = (0..E5).map(|_| p.roll(1..=59) << 24).collect(); p.line(&[E5, E9 - 1]).line(&heaps) }),
    input("codeforces-768e", |p| p.list(E6, 1..=60)),
    input("codeforces-1194d", |p| p.counted(100, |p| p.fields([0..=E9, 3..=E9]))),
    input("codeforces-2004e", |p| p.counted(E4, |p| p.list(30, 1..=10 * E6))),
    input("codingame-misere-nim", |p| p.line(&[3, 5]).repeat(5, |p| p.row(3, 1..=50))),
    input("cses-1098 cses-1099 cses-1730 cses-2208", |p| p.counted(2 * E5, |p| p.list(1, 1..=E9))),
    input("cses-1729", |p| { let set = set_with_one(p, 100, E4); p.line(&[E6, 100]).line(&set) }),
    input("cses-2207", |p| p.line(&[E5]).row(E5 / 2, 1..=2000).row(E5 / 2, 1..=E6)),
    input("hackerrank-bowling-pins", |p| p.counted(1000, shapes::pins)),
    input("hackerrank-game-of-stones", |p| p.list(100, 1..=100)),
    input("hackerrank-misere-nim lightoj-1253", |p| p.counted(100, |p| p.list(100, 1..=E9))),
    input("hackerrank-nimble", |p| p.counted(E4, |p| p.list(100, 0..=E9))),
    input("hackerrank-poker-nim", |p| p.counted(100, |p| p.line(&[100, 100]).row(100, 1..=E9))),
    input("hackerrank-tower-breakers", |p| p.counted(100, |p| p.row(2, 9 * E5..=E6))),
    input("hdu-1517 poj-2505 uva-847", |p| p.repeat(E5, |p| p.row(1, 2..=2 * I32))),
    input("hdu-1524 poj-2425", |p| p.repeat(10, shapes::full_graph_and_queries)),
    input("hdu-1525 poj-2348 uva-10368", |p| p.repeat(E5, shapes::longest_euclid).line(&[0, 0])),
    input("hdu-1527 poj-1067", |p| p.repeat(E5, |p| p.row(2, 0..=E9))),
    input("hdu-1536 hdu-1944 poj-2960", |p| p.repeat(100, shapes::set_then_positions).line(&[0])),
    input("hdu-1729", |p| p.repeat(E4, |p| p.counted(50, shapes::nearly_empty_box)).line(&[0])),
    input("hdu-1846", |p| p.counted(100, |p| p.row(2, 1..=1000))),
    input("hdu-1847", |p| p.repeat(E5, |p| p.row(1, 1..=1000))),
    input("hdu-1848", |p| p.repeat(E5, |p| p.row(3, 1..=1000)).line(&[0, 0, 0])),
    input("hdu-1849", |p| p.repeat(1000, |p| p.list(1000, 0..=1000)).line(&[0])),
    input("hdu-1850 poj-2975", |p| p.repeat(1000, |p| every_pile_wins(p, 1000)).line(&[0])),
    input("hdu-1907 poj-3480 luogu-p4279 spoj-mmmgame", |p| p.counted(500, |p| p.list(50, 1..=5000))),
    input("hdu-2149", |p| p.repeat(E4, |p| p.row(2, 1..=1099))),
    input("hdu-2176", |p| p.repeat(5, |p| every_pile_wins(p, 2 * E5)).line(&[0])),
    input("hdu-2188", |p| p.counted(E4, |p| p.row(2, 1..=E4))),
    input("hdu-2486 poj-3922", |p| p.counted(20, |p| p.fields([90 * E6..=100 * E6, 9 * E4..=E5]))),
    input("hdu-2509", |p| p.repeat(E4, |p| p.list(100, 1..=100))),
    input("hdu-2516", |p| p.repeat(E5, |p| p.row(1, 2..=I32)).line(&[0])),
    input("hdu-2897", |p| p.repeat(E5, shapes::pile_and_range)),
    input("hdu-3032", |p| p.counted(3, |p| p.list(E6, 1..=I32))),
    input("hdu-3094", |p| p.counted(27, |p| deep_tree(p, 100_000))),
    input("hdu-4764", |p| p.repeat(E5, |p| p.fields([1..=100 * E6, 1..=100])).line(&[0, 0])),
    input("librarychecker-nim-product-64", |p| p.counted(780_000, |p| p.row(2, 0..=u64::MAX))),
    input("lightoj-1192", |p| p.counted(200, shapes::facing_pairs)),
    input("lightoj-1199", |p| p.counted(100, |p| p.list(100, 1..=E4))),
    input("lightoj-1247", |p| p.counted(100, |p| p.line(&[50, 50]).repeat(50, |p| p.row(50, 0..=E9)))),
    input("luogu-p1247", |p| shapes::last_pile_wins(p, 5 * E5)),
    input("luogu-p1290", |p| p.counted(6, shapes::longest_euclid)),
    input("luogu-p2148", |p| p.counted(20, |p| p.list(2 * E4, 1..=2 * E9))),
    input("luogu-p2197", |p| p.counted(10, |p| p.list(E4, 0..=E4))),
    input("luogu-p2252", |p| p.line(&[999_999_999, 618_033_988])),
    input("luogu-p2575", |p| p.counted(100, |p| p.counted(1000, |p| { let count = p.roll(1..=20); let row = p.distinct(count as usize, 1..=20); p.listed(&row) }))),
    input("luogu-p3185", |p| p.counted(10, |p| p.list(21, 0..=E4))),
    input("luogu-p3480", |p| p.counted(10, |p| { let piles = ascending(p, 1000, E4); p.listed(&piles) })),
    input("luogu-p4018 luogu-p4860", |p| p.list(E5, 1..=50 * E6)),
    input("luogu-p6487", |p| p.line(&[E6 * E9])),
    input("nowcoder-bishi35", |p| p.counted(1_600_000, |p| p.row(2, 1..=E9))),
    input("nowcoder-bishi36", |p| p.counted(1_070_000, shapes::pile_and_range)),
    input("poj-1704 luogu-p10507", |p| p.counted(20, |p| { let coins = p.distinct(1000, 1..=E4); p.listed(&coins) })),
    input("poj-2234", |p| p.repeat(E5, |p| p.list(20, 1..=10 * E6))),
    input("poj-2311 luogu-p10501", |p| p.repeat(E5, |p| p.row(2, 2..=200))),
    input("spoj-mcoins", |p| p.line(&[4, 9]).list(49, 9 * E5..=E6)),
    input("uva-1482", |p| p.counted(100, |p| p.list(100, 1..=2 * E9 * E9))),
    input("uva-10165", |p| p.repeat(E4, |p| p.list(100, 0..=2 * E9)).line(&[0])),
    input("uva-10404 kattis-bachetsgame", |p| p.repeat(100, shapes::pile_then_set)),
    input("uva-11311", |p| p.counted(E4, shapes::cake)),
    input("uva-11927", |p| p.repeat(100, shapes::edges_and_token_counts).line(&[0, 0])),
];
