//! Rules against brute force written in Rust, at sizes that reach every method of the solver.

use std::collections::HashMap;

use super::{heap_game, pile_game};
use crate::base::{Budget, ErrorKind};
use crate::rules::Play;

/// For each option, its parts.
type Options = fn(&[i64]) -> Vec<Vec<Vec<i64>>>;

fn brute_force(options: Options, position: &[i64], memo: &mut HashMap<Vec<i64>, u64>) -> u64 {
    if let Some(&value) = memo.get(position) {
        return value;
    }
    let mut worth = |parts: Vec<Vec<i64>>| {
        parts
            .iter()
            .fold(0, |sum, it| sum ^ brute_force(options, it, memo))
    };
    let seen: std::collections::HashSet<u64> =
        options(position).into_iter().map(&mut worth).collect();
    let mex = (0..).find(|value| !seen.contains(value)).unwrap();
    memo.insert(position.to_vec(), mex);
    mex
}

/// The rule is asked for the last position first, and the brute force for the first.
fn assert_agrees(rule: &str, with: &[&str], positions: &[Vec<i64>], options: Options) {
    let mut memo = HashMap::new();
    let expected: Vec<u64> = positions
        .iter()
        .map(|it| brute_force(options, it, &mut memo))
        .collect();
    let (falling, rising) = (heap_game(rule, with), heap_game(rule, with));
    for index in 0..positions.len() {
        for (game, index) in [(&rising, index), (&falling, positions.len() - 1 - index)] {
            let pile: Vec<u64> = positions[index].iter().map(|&it| it as u64).collect();
            assert_eq!(
                game.value(&pile).unwrap(),
                expected[index].into(),
                "{rule} at {pile:?}"
            );
        }
    }
}

fn piles(largest: i64) -> Vec<Vec<i64>> {
    (0..=largest).map(|pile| vec![pile]).collect()
}

fn pairs(side: i64) -> Vec<Vec<i64>> {
    (0..side * side)
        .map(|at| vec![at / side, at % side])
        .collect()
}

fn single(piles: impl Iterator<Item = i64>) -> Vec<Vec<Vec<i64>>> {
    piles.map(|pile| vec![vec![pile]]).collect()
}

#[test]
fn one_pile_agrees_with_brute_force() {
    assert_agrees("n-k for k in 1..n/2", &[], &piles(900), |p| {
        single((p[0] + 1) / 2..p[0])
    });
    assert_agrees("n-k for k in 1..n if (n^k)%3 != 1", &[], &piles(700), |p| {
        single((1..=p[0]).filter(|k| (p[0] ^ k) % 3 != 1).map(|k| p[0] - k))
    });
    assert_agrees(
        "n-d for d in divisors(n) if d < n",
        &[],
        &piles(4000),
        |p| single((1..p[0]).filter(|d| p[0] % d == 0).map(|d| p[0] - d)),
    );
    assert_agrees(
        "n-S[n%3]; n/3 if n > 0",
        &["S=1,4,2"],
        &piles(20_000),
        |p| {
            let options = [p[0] - [1, 4, 2][p[0] as usize % 3], p[0] / 3];
            single(options.into_iter().filter(|&left| left >= 0 && p[0] > 0))
        },
    );
}

#[test]
fn splits_agree_with_brute_force() {
    assert_agrees("[a, n-a] for a in 2..n/3", &[], &piles(900), |p| {
        (2..=p[0] / 3)
            .map(|a| vec![vec![a], vec![p[0] - a]])
            .collect()
    });
    assert_agrees("[j for j in i..n-1] for i in 1..n", &[], &piles(100), |p| {
        (1..=p[0])
            .map(|i| (i..p[0]).map(|j| vec![j]).collect())
            .collect()
    });
    let halving = "n-1; copies(K, n/2) if n > 0 and n%2 == 0";
    assert_agrees(halving, &["K=1000000001"], &piles(5000), |p| {
        let thirds = (p[0] > 0 && p[0] % 2 == 0).then(|| vec![vec![p[0] / 2]; 3]);
        single((p[0] > 0).then(|| p[0] - 1).into_iter())
            .into_iter()
            .chain(thirds)
            .collect()
    });
}

#[test]
fn several_coordinates_agree_with_brute_force() {
    let wythoff =
        "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)";
    assert_agrees(wythoff, &[], &pairs(60), |p| {
        let all = (1..60).flat_map(|k| [[p[0] - k, p[1]], [p[0], p[1] - k], [p[0] - k, p[1] - k]]);
        all.filter(|it| it[0] >= 0 && it[1] >= 0)
            .map(|it| vec![it.to_vec()])
            .collect()
    });
    let intervals = "state l,r: [(l,a), (b,r)] for a,b in I if l <= a and b <= r";
    assert_agrees(intervals, &["I=(1,3),(2,5),(4,9),(6,7)"], &pairs(11), |p| {
        let inside = [(1, 3), (2, 5), (4, 9), (6, 7)]
            .into_iter()
            .filter(|&(a, b)| p[0] <= a && b <= p[1]);
        inside
            .map(|(a, b)| vec![vec![p[0], a], vec![b, p[1]]])
            .collect()
    });
    let triples = Vec::from_iter((0..8000).map(|at| vec![at / 400, at / 20 % 20, at % 20]));
    assert_agrees(
        "state a,b,c: (a-1,b,c/2); (a,b-2,c); (a,b,c-k) for k in 1..2",
        &[],
        &triples,
        |p| {
            let all = [
                [p[0] - 1, p[1], p[2] / 2],
                [p[0], p[1] - 2, p[2]],
                [p[0], p[1], p[2] - 1],
                [p[0], p[1], p[2] - 2],
            ];
            all.iter()
                .filter(|it| it.iter().all(|&x| x >= 0))
                .map(|it| vec![it.to_vec()])
                .collect()
        },
    );
}

#[test]
fn growing_and_sparse_positions_agree_with_brute_force() {
    assert_agrees(
        "state w,b: (w-1,b+w); (w,b-k) for k in 1..b/2",
        &[],
        &pairs(20),
        |p| {
            let white = (p[0] > 0).then(|| vec![vec![p[0] - 1, p[1] + p[0]]]);
            (1..=p[1] / 2)
                .map(|k| vec![vec![p[0], p[1] - k]])
                .chain(white)
                .collect()
        },
    );
    assert_agrees(
        "n*k for k in 2..9 if n < N",
        &["N=4294967295"],
        &[vec![7], vec![1]],
        |p| single((2..=9).filter(|_| p[0] < 4_294_967_295).map(|k| p[0] * k)),
    );
    let huge = Vec::from_iter((0..20).map(|more| vec![1_000_000_000_000_000_000 + more]));
    assert_agrees("n/k for k in 2..3 if n > 0", &[], &huge, |p| {
        single([p[0] / 2, p[0] / 3].into_iter().filter(|_| p[0] > 0))
    });
}

#[test]
fn a_long_chain_needs_no_machine_stack() {
    let game = heap_game("n+1 if n < 300001", &[]);
    assert_eq!(game.value(&[0]).unwrap(), 1.into());
}

#[test]
fn a_narrow_band_in_a_huge_box_is_not_refused() {
    let game = heap_game("state x,y: (x-1,y) if x >= y; (x,y-1) if y >= x", &[]);
    assert_eq!(game.value(&[50_000, 50_001]).unwrap(), 1.into());
}

#[test]
fn a_fault_matters_only_where_it_can_be_reached() {
    let game = heap_game("n-2; n-4; 1/(n-5001) if n == 5001; n if n == 3", &[]);
    game.tabulate(100_000).unwrap();
    assert_eq!(game.value(&[100_000]).unwrap(), (50_000 % 3).into());
    let message = |pile| game.value(&[pile]).unwrap_err().to_string();
    assert!(message(5001).contains("division by zero at position 5001"));
    assert!(message(4999).contains("position 3 can reach itself"));
    assert_eq!(game.value(&[1]).unwrap(), 0.into());
}

#[test]
fn a_game_still_answers_after_it_has_met_its_budget() {
    let budget = Budget {
        memory: 1 << 20,
        ..Budget::default()
    };
    let game = pile_game("n-1; n/2 if n > 0", &[], Play::Normal, budget).unwrap();
    let game = game.heap_game().unwrap();
    assert_eq!(
        game.value(&[10_000_000]).unwrap_err().kind(),
        ErrorKind::Limit
    );
    assert_eq!(
        game.tabulate(10_000_000).unwrap_err().kind(),
        ErrorKind::Limit
    );
    let roomy = heap_game("n-1; n/2 if n > 0", &[]);
    assert_eq!(game.value(&[3000]).unwrap(), roomy.value(&[3000]).unwrap());
}
