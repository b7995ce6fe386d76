//! Every built-in function, straight from its definition.

use std::collections::{BTreeMap, BTreeSet};

use super::naive::{NoResult, Thing, Tried, at_most, or_fail, place};
use crate::lang::Function as F;

fn is_prime(n: i64) -> bool {
    n > 1 && (2..n).all(|d| n % d != 0)
}

fn is_fibonacci(n: i64) -> bool {
    n > 0
        && [4, -4]
            .iter()
            .any(|it| (5 * n * n + it).isqrt().pow(2) == 5 * n * n + it)
}

fn is_power(n: i64, base: i64) -> bool {
    n == 1 || (n > 1 && base > 1 && n % base == 0 && is_power(n / base, base))
}

fn digits(n: i64, base: i64) -> Vec<i64> {
    match n < base {
        true => vec![n],
        false => [digits(n / base, base), vec![n % base]].concat(),
    }
}

fn factors(n: i64) -> Vec<i64> {
    let least = (2..=n).find(|d| n % d == 0);
    least.map_or(Vec::new(), |d| [vec![d], factors(n / d)].concat())
}

/// The distance between each two vertices that have an edge and are connected.
fn distances(edges: &Thing) -> BTreeMap<(i64, i64), i64> {
    let mut found = BTreeMap::from_iter(edges.numbers().into_iter().map(|it| ((it, it), 0)));
    for _ in edges.items() {
        for ((from, to), length) in found.clone() {
            for next in neighbours(edges, to) {
                let known = found.entry((from, next)).or_insert(length + 1);
                *known = (length + 1).min(*known);
            }
        }
    }
    found
}

fn neighbours(edges: &Thing, vertex: i64) -> BTreeSet<i64> {
    let ends = edges.items().iter().map(Thing::numbers);
    let arcs = ends.flat_map(|it| [(it[0], it[1]), (it[1], it[0])]);
    arcs.filter(|it| it.0 == vertex).map(|it| it.1).collect()
}

fn components(count: i64, edges: &Thing) -> Option<Vec<i64>> {
    let is_inside = edges.numbers().iter().all(|it| (1..=count).contains(it));
    let reach = is_inside.then(|| distances(edges))?;
    let with = |u| Vec::from_iter((1..=count).filter(|&v| u == v || reach.contains_key(&(u, v))));
    let all = BTreeSet::from_iter((1..=count).map(with));
    let mut sizes = Vec::from_iter(all.iter().map(|it| it.len() as i64));
    sizes.sort();
    Some(sizes)
}

pub fn call(function: F, arguments: &[Thing]) -> Tried<Thing> {
    let is_cheap = matches!(
        function,
        F::Abs | F::Min | F::Max | F::Count | F::Put | F::Runs
    );
    for argument in arguments {
        if let (Thing::Number(number), false) = (argument, is_cheap) {
            at_most(i128::from(*number).abs(), 10_000)?;
        }
    }
    let (first, last) = (&arguments[0], &arguments[arguments.len() - 1]);
    let (a, b) = (|| first.number(), || last.number());
    let require = |holds: bool| holds.then_some(()).ok_or(NoResult::Fails);
    let natural = || require(a() >= 0).map(|()| a());
    let (number, truth) = (Thing::Number, |holds: bool| Thing::Number(holds.into()));
    let size = |size: usize| Thing::Number(size as i64);
    let different = || BTreeSet::from_iter(first.items().iter().cloned());
    let add = |sum: i64, it: i64| or_fail(sum.checked_add(it));
    Ok(match function {
        F::Abs => number(or_fail(a().checked_abs())?),
        F::Min => number(a().min(b())),
        F::Max => number(a().max(b())),
        F::Gcd => number(
            (1..=a().abs().max(b().abs()))
                .rfind(|d| a() % d == 0 && b() % d == 0)
                .unwrap_or(0),
        ),
        F::Isqrt => size(
            (1..=natural()?)
                .take_while(|root| root * root <= a())
                .count(),
        ),
        F::Bitlen => size(format!("{:b}", natural()?).trim_start_matches('0').len()),
        F::Popcount => size(format!("{:b}", natural()?).matches('1').count()),
        F::V2 => size(factors(a().abs()).iter().filter(|&&it| it == 2).count()),
        F::Omega => size(factors(natural()?).len()),
        F::Spf => number(factors(natural()?).first().copied().unwrap_or(0)),
        F::PrimeIndex => size((1..=a()).filter(|&it| is_prime(it)).count()),
        F::IsPrime => truth(is_prime(a())),
        F::IsSquare => truth((1..=a()).any(|root| root * root == a())),
        F::IsFibonacci => truth(is_fibonacci(a())),
        F::IsPower => require(b() >= 1).map(|()| truth(is_power(a(), b())))?,
        F::Divisors => Thing::of((1..=natural()?).filter(|d| a() % d == 0)),
        F::Digits => require(a() >= 0 && b() >= 2).map(|()| Thing::of(digits(a(), b())))?,
        F::Squares => Thing::of((1..=a()).map(|root| root * root).filter(|&it| it <= a())),
        F::Primes => Thing::of((1..=a()).filter(|&it| is_prime(it))),
        F::Fibonacci => Thing::of((1..=a()).filter(|&it| is_fibonacci(it))),
        F::Powers => {
            require(a() >= 1).map(|()| Thing::of((1..=b()).filter(|&it| is_power(it, a()))))?
        }
        F::Least => or_fail(first.items().iter().min().cloned())?,
        F::Greatest => or_fail(first.items().iter().max().cloned())?,
        F::Sum => number(first.numbers().into_iter().try_fold(0, add)?),
        F::Xor => number(first.numbers().into_iter().fold(0, |a, b| a ^ b)),
        F::Any => truth(first.numbers().iter().any(|&it| it != 0)),
        F::All => truth(!first.numbers().contains(&0)),
        F::Len => size(first.items().len()),
        F::Count => size(first.items().iter().filter(|&it| it == last).count()),
        F::Automaton => {
            let (table, mut rests, mut state) = (first.numbers(), last.numbers(), 0);
            let width = 1 + (1 << rests.len().min(20));
            let has_row = |state: i64| state >= 0 && (state + 1) * width <= table.len() as i64;
            for weight in arguments[1].numbers().into_iter().rev() {
                require(has_row(state))?;
                let digits = Vec::from_iter(rests.iter().map(|&it| (1..=it).contains(&weight)));
                let letter = digits.iter().rfold(0, |all, &it| 2 * all + i64::from(it));
                (0..rests.len()).for_each(|it| rests[it] -= weight * i64::from(digits[it]));
                state = table[(state * width + 1 + letter) as usize];
            }
            require(has_row(state))?;
            number(table[(state * width) as usize])
        }
        F::Runs => {
            let runs = first
                .items()
                .chunk_by(|a, b| a == b)
                .filter(|run| run[0] == *last);
            Thing::of(runs.map(|run| run.len() as i64))
        }
        F::Sorted => {
            let mut items = first.items().to_vec();
            items.sort();
            Thing::List(items)
        }
        F::Set => Thing::List(different().into_iter().collect()),
        F::Put | F::Drop => {
            let mut items = first.items().to_vec();
            let index = place(arguments[1].number(), items.len())?;
            items.splice(index..=index, arguments.get(2).cloned());
            Thing::List(items)
        }
        F::Subsets => {
            at_most(first.items().len() as i128, 8)?;
            let mut all = vec![Thing::List(Vec::new())];
            for item in first.items() {
                let with =
                    |it: Thing| Thing::List([it.items(), std::slice::from_ref(item)].concat());
                all.extend(all.clone().into_iter().map(with));
            }
            Thing::List(all)
        }
        F::Distinct => truth(different().len() == first.items().len()),
        F::Increasing => truth(different().iter().eq(first.items())),
        F::Letters => truth(first.numbers().iter().all(|it| last.numbers().contains(it))),
        F::Neighbours => Thing::of(neighbours(first, b())),
        F::Dist if arguments[1] == *last => number(0),
        F::Dist => number(
            *distances(first)
                .get(&(arguments[1].number(), b()))
                .unwrap_or(&-1),
        ),
        F::Diameter => number(distances(first).into_values().max().unwrap_or(0)),
        F::Components => {
            at_most(a().into(), 50)?;
            Thing::of(or_fail(components(a(), last))?)
        }
        F::Acyclic => {
            let mut left = Vec::from_iter(first.items().iter().map(Thing::numbers));
            for _ in 0..left.len() {
                let starts = Vec::from_iter(left.iter().map(|edge| edge[0]));
                left.retain(|edge| starts.contains(&edge[1]));
            }
            truth(left.is_empty())
        }
        F::Tree => {
            truth(components(first.items().len() as i64 + 1, first).is_some_and(|it| it.len() == 1))
        }
    })
}
