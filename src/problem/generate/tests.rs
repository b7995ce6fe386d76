//! The generator on every preset, and on each thing that it can build.

use std::collections::BTreeSet;
use std::io::Cursor;

use super::*;
use crate::base::{Budget, Result};
use crate::io::{Output, Reader};
use crate::lang::Source;
use crate::problem::{self, Problem, presets};

/// ` / ` stands for a line break.
fn problem(file: &str) -> Problem {
    let text = file.replace(" / ", "\n") + "\nprint 0";
    problem::read(&Source::new("p", &text)).unwrap()
}

fn read(problem: &Problem, text: &str) -> Result<Vec<Case>> {
    let mut nothing = Vec::new();
    let mut reader = Reader::new(
        Box::new(Cursor::new(text.to_owned())),
        Output::new(&mut nothing),
    );
    InputFormat::new(problem).read(&mut reader)
}

fn input(problem: &Problem, size: Size, seed: u64) -> String {
    let cases = Generator::new(problem, seed).input(size);
    InputFormat::new(problem).text(&cases.unwrap_or_else(|error| panic!("{error}")))
}

/// The lines of the input, each as numbers.
fn lines(file: &str, size: Size, seed: u64) -> Vec<Vec<i64>> {
    let numbers = |line: &str| {
        line.split_whitespace()
            .map(|it| it.parse().unwrap())
            .collect()
    };
    input(&problem(file), size, seed)
        .lines()
        .map(numbers)
        .collect()
}

fn every_preset() -> impl Iterator<Item = (&'static str, Problem)> {
    let mut seen = BTreeSet::new();
    let files = presets::ALL.iter().filter(move |it| seen.insert(it.text()));
    files.map(|it| (it.id(), problem::read(&it.source()).unwrap()))
}

#[test]
fn every_preset_has_every_limit_and_gives_input_that_it_answers() {
    for (id, problem) in every_preset() {
        let format = InputFormat::new(&problem);
        for field in format.fields() {
            let name = problem.scope.name(field.variable.slot);
            assert!(field.has_most, "{id} has no limit on {name}");
            assert!(
                field.has_least || field.variable.is_text,
                "{id} has no least {name}"
            );
        }
        let cases = Generator::new(&problem, 1).input(Size::Small).unwrap();
        let text = format.text(&cases);
        let again = read(&problem, &text).unwrap_or_else(|error| panic!("{id}: {error}"));
        assert!(again.iter().eq(cases.iter().map(|it| &**it)), "{id}");
        let mut answers = Vec::new();
        let mut reader = Reader::new(Box::new(Cursor::new(text)), Output::new(&mut answers));
        problem::answer(&problem, Budget::default(), &mut reader)
            .unwrap_or_else(|error| panic!("{id}: {error}"));
    }
}

#[test]
#[ignore = "it takes a minute"]
fn every_preset_gives_valid_large_input() {
    for (id, problem) in every_preset() {
        for size in [Size::Medium, Size::Crowded, Size::Max] {
            read(&problem, &input(&problem, size, 2))
                .unwrap_or_else(|error| panic!("{id}: {error}"));
        }
    }
}

#[test]
fn rare_verdicts_are_as_common_as_any() {
    let piles = "limits 1 <= n <= 30, 1 <= a <= 1e9 / read n a[n]";
    for (file, outcomes) in [
        (&*format!("{piles} / game nim a"), 2),
        (&format!("{piles} / game staircase a"), 2),
        (&format!("{piles} / wins any([x%2 for x in a])"), 2),
        ("limits a, b <= 1e18 / read a b / game wythoff a b", 2),
        ("limits n, m <= 1e9 / read n m / game bash n m", 2),
        (
            "limits 2 <= n <= 1e8, k <= 9 / read n k / game dynamic n k",
            2,
        ),
        (
            "limits n <= 9, p <= 1e9 / read n p[n][2] / assume all([a < b for a,b in p]) / game nim [b-a for a,b in p]",
            2,
        ),
        (
            "limits n <= 5000 / read n / rule n-k for k in squares / game rule n",
            2,
        ),
        ("limits n <= 50 / read n e[n-1][2] / game tree n e", 2),
        (
            "limits n, m, k <= 6 / read n m e[m][2] k t[k] / game graph n e t / print 1 | 2 | 3",
            3,
        ),
    ] {
        let problem = problem(file);
        let mut oracle = Oracle::new(&problem, Budget::default());
        let mut results = Vec::new();
        // Some from one generator, and some from a new one each, as `gen` runs.
        let cases = Generator::new(&problem, 0).cases(Scale::FULL, 60).unwrap();
        let lone = (0..20).map(|seed| {
            Generator::new(&problem, seed)
                .solved(Scale::FULL)
                .unwrap()
                .0
        });
        for case in cases.into_iter().chain(lone.map(std::rc::Rc::new)) {
            results.extend(oracle.play(&case).unwrap());
        }
        for outcome in [1, -1, 0].into_iter().take(outcomes) {
            let count = results.iter().filter(|&&it| it == outcome).count();
            assert!(4 * count >= results.len(), "{file}: {count} of {outcome}");
        }
    }
}

#[test]
fn the_edges_come_up() {
    let numbers = |file| {
        let (problem, mut seen) = (problem(file), BTreeSet::new());
        let cases = Generator::new(&problem, 5)
            .cases(Scale::FULL, 6000)
            .unwrap();
        seen.extend(
            InputFormat::new(&problem)
                .text(&cases)
                .lines()
                .map(str::to_owned),
        );
        seen
    };
    let seen = numbers("limits 1 <= n <= 1e9 / read n / game bash n 3");
    for edge in [
        1,
        1_000_000_000,
        1 << 29,
        (1 << 29) - 1,
        701_408_733,
        701_408_734,
    ] {
        assert!(seen.contains(&edge.to_string()), "{edge}");
    }
    // Where `double` first goes wrong.
    assert!(
        numbers("limits a, b <= 3e8 / read a b / game wythoff a b").contains("165580140 267914295")
    );
    // The last losing pile of Grundy's game.
    assert!(numbers("limits n <= 3000 / read n / game unequal-split n").contains("1222"));
    assert!(
        numbers("limits n <= 4, 1 <= a <= 1e9 / read n a[n] / game misere-nim a").contains("1 1 1")
    );
}

#[test]
fn max_is_the_heaviest_and_keeps_every_sum() {
    let sum =
        "limits T <= 500, 1 <= n <= 300, sum n <= 1000, 1 <= a <= 1e9 / read n a[n] / game nim a";
    let max = lines(sum, Size::Max, 1);
    assert_eq!(
        Vec::from_iter(max[1..].iter().step_by(2).map(|it| it[0]))
            .iter()
            .sum::<i64>(),
        1000
    );
    assert_eq!((max[1][0], max[2].len()), (300, 300));
    assert!(max[2].iter().any(|&it| it > 500_000_000));
    assert_eq!(lines(sum, Size::Crowded, 1)[0], [500]);
    assert_eq!(
        lines(
            "limits T <= 30000, n <= 99 / read n / game bash n 2",
            Size::Max,
            1
        )
        .len(),
        30_001
    );
    let grid = lines(
        "cases once / limits n, m <= 1e4 / read n m / assume n*m <= 1e6",
        Size::Max,
        1,
    );
    assert!((400_000..=1_000_000).contains(&(grid[0][0] * grid[0][1])));
}

#[test]
fn an_input_that_repeats_its_cases_is_still_heavy_and_balanced() {
    // At the full size every tree is a win, and the search for a loss uses up the work.
    let problem = problem("limits T <= 12, 1 <= n <= 30000 / read n e[n-1][2] / game tree n e");
    let cases = Generator::new(&problem, 1).input(Size::Max).unwrap();
    let mut oracle = Oracle::new(&problem, Budget::default());
    let losses = cases
        .iter()
        .filter(|it| oracle.play(it).unwrap() == [-1])
        .count();
    assert!((3..=9).contains(&losses), "{losses}");
    assert!(cases.iter().filter(|it| it.size() > 59_000).count() >= 6);
}

#[test]
fn conditions_are_built_at_full_size() {
    let once = |file: &str, seed| {
        lines(
            &format!("cases once / limits 1 <= n <= 400, {file}"),
            Size::Max,
            seed,
        )
    };
    let mut diameters = BTreeSet::new();
    for seed in 0..40 {
        let mut permutation =
            once("1 <= a <= n / read n a[n] / assume distinct(a)", seed).remove(1);
        permutation.sort();
        assert_eq!(permutation, Vec::from_iter(1..=400));
        let rising = once(
            "-500 <= a <= 500 / read n a[n] / assume increasing(a)",
            seed,
        )
        .remove(1);
        assert!(rising.len() == 400 && rising.is_sorted_by(|a, b| a < b));
        let sorted = once("a <= 9 / read n a[n] / assume a == sorted(a)", seed).remove(1);
        assert!(sorted.len() == 400 && sorted.is_sorted());
        let pairs = once(
            "p <= 99 / read n p[n][2] / assume all([a < b for a,b in p])",
            seed,
        );
        assert!(pairs.len() == 401 && pairs[1..].iter().all(|it| it[0] < it[1]));
        let edges = once("e <= n / read n e[n-1][2] / assume tree(e)", seed)
            .split_off(1)
            .concat();
        assert_eq!((edges.len(), BTreeSet::from_iter(&edges).len()), (798, 400));
        diameters.insert(
            (1..=400)
                .map(|v| edges.iter().filter(|&&it| it == v).count())
                .max(),
        );
    }
    assert!(
        diameters.contains(&Some(2)) && diameters.contains(&Some(399)),
        "a path and a star"
    );
    let grid = problem(
        "cases once / limits n, m <= 50 / read n m g[n]:word / assume letters(g, \".#\") \
         / assume all([len(row) == m for row in g])",
    );
    let text = input(&grid, Size::Max, 1);
    let rows = Vec::from_iter(text.lines().skip(1));
    assert!(
        rows.len() == 50
            && rows
                .iter()
                .all(|it| it.len() == 50 && it.trim_matches(['.', '#']).is_empty())
    );
}

#[test]
fn a_condition_on_each_index_is_built_at_full_size() {
    let start = "cases once / limits 2 <= n <= 3000";
    for seed in 0..12 {
        let list = |rest: &str| lines(&format!("{start}, {rest}"), Size::Max, seed).remove(1);
        let unequal = list("a <= 2 / read n a[n] / assume all([a[i] != a[i+1] for i in 0..n-2])");
        assert!(unequal.len() == 3000 && unequal.windows(2).all(|it| it[0] != it[1]));
        let parents =
            list("1 <= p <= n / read n p[n-1] / assume all([p[i] < i+2 for i in 0..len(p)-1])");
        assert!(parents.len() == 2999 && parents.iter().zip(2..).all(|(&p, v)| p < v));
        let word = problem(
            "cases once / limits s <= 3000 / read s:word / assume all([s[i-1] != s[i] for i in 1..len(s)-1])",
        );
        let word = input(&word, Size::Max, seed);
        assert!(word.len() == 3001 && word.as_bytes().windows(2).all(|it| it[0] != it[1]));
    }
}

#[test]
fn a_simple_acyclic_graph_is_built_sparse_or_dense_and_has_a_long_path() {
    for (vertices, edges) in [(2000, 4000), (60, 60 * 59 / 2)] {
        let file = format!(
            "cases once / limits 2 <= n <= {vertices}, 1 <= m <= {edges}, 1 <= e <= n \
             / read n m / read e[m][2] / assume acyclic(e) and distinct(e)"
        );
        let rows = lines(&file, Size::Max, 1).split_off(1);
        assert_eq!(BTreeSet::from_iter(&rows).len(), edges);
        // With a path through all, just one vertex has no edge out.
        assert_eq!(
            BTreeSet::from_iter(rows.iter().map(|it| it[0])).len(),
            vertices - 1
        );
    }
}

#[test]
fn a_condition_may_take_longer_to_check_than_a_game_may_to_play() {
    let problem = problem("cases once / limits e <= n <= 9000 / read n e[n-1][2] / assume tree(e)");
    let mut generator = Generator::within(&problem, 1, Budget::default().counted(1000));
    assert_eq!(generator.input(Size::Max).unwrap()[0].size(), 17_999);
}

#[test]
fn a_largest_input_that_falls_short_names_the_condition() {
    let shortfall = |condition: &str| {
        let problem = problem(&format!(
            "cases once / limits 1 <= n <= 5000, 1 <= a <= 9 / read n a[n] / assume {condition}"
        ));
        let mut generator = Generator::new(&problem, 1);
        generator.input(Size::Max).unwrap();
        generator.shortfall()
    };
    assert!(shortfall("sum(a) < 100").unwrap().contains("sum(a) < 100"));
    assert_eq!(shortfall("sum(a)%2 == 0"), None);
}

#[test]
fn a_series_has_lists_of_every_magnitude() {
    let problem = problem("cases once / limits 1 <= n <= 1e4, 1 <= a <= 1e9 / read n a[n]");
    let mut series = Series::new(&problem, 1, None, 20);
    let sizes = Vec::from_iter((1..=20).map(|number| series.input(number).unwrap()[0].size()));
    assert!(sizes[6..].is_sorted() && sizes[19] == 10_001, "{sizes:?}");
    assert!(
        sizes[6..].windows(2).all(|it| it[1] <= 3 * it[0]),
        "{sizes:?}"
    );
}

#[test]
fn a_condition_that_nothing_satisfies_is_named() {
    for (file, named) in [
        (
            "limits n <= 2e5 / read n a[n] / assume n > 0 / assume sum(a) < 0",
            "\"assume sum(a) < 0\"",
        ),
        (
            "limits 5 <= n <= 9, 1 <= a <= 4 / read n a[n] / assume distinct(a)",
            "\"assume distinct(a)\"",
        ),
        ("limits 5 <= n <= 4 / read n", "no value for n"),
        ("cases until 0 / limits 0 <= n <= 0 / read n", "terminator"),
    ] {
        let problem = problem(file);
        let error = Generator::new(&problem, 0)
            .input(Size::Max)
            .unwrap_err()
            .to_string();
        assert!(error.contains(named), "{error}");
    }
    assert!(
        lines("cases once / read n / assume n%1000 == 777", Size::Small, 0)[0][0] % 1000 == 777
    );
}

#[test]
fn the_smallest_cases_come_once_each_and_in_order() {
    let problem = problem("cases once / limits 1 <= n <= 3, -1 <= a <= 1 / read n a[n]");
    let format = InputFormat::new(&problem);
    let all = Vec::from_iter(
        format
            .smallest()
            .map(|it| format.text(&[it]).replace('\n', " ")),
    );
    assert_eq!(
        (all.len(), BTreeSet::from_iter(&all).len()),
        (3 + 9 + 27, 39)
    );
    assert_eq!(all[..4], ["1 0 ", "2 0 0 ", "1 1 ", "3 0 0 0 "]);
}

#[test]
fn a_fault_in_an_input_has_its_place() {
    let problem = problem(
        "limits 1 <= T <= 2, 1 <= n, sum n <= 4, a <= n / read n a[n] / assume distinct(a)",
    );
    for (text, error) in [
        (
            "3\n",
            "line 1, column 1: the number of cases is 3, but must be at most 2",
        ),
        (
            "0\n",
            "line 1, column 1: the number of cases is 0, but must be at least 1",
        ),
        (
            "1\n3\n1 4 2\n",
            "line 3, column 3, case 1: a number of a is 4, but must be at most 3",
        ),
        (
            "2\n2\n1 2\n3\n",
            "line 4, column 1, case 2: the sum of n reaches 5, but must be at most 4",
        ),
        (
            "1\n2\n1 1\n",
            "line 3, column 3, case 1: \"assume distinct(a)\" does not hold",
        ),
    ] {
        assert_eq!(read(&problem, text).unwrap_err().to_string(), error);
    }
    assert!(read(&problem, "1\n1\n1 1\n").is_err());
}

#[test]
fn lengths_and_lists_follow_each_other_in_a_rebuilt_case() {
    // The field at `index` gets `numbers`.
    let rebuilt = |file: &str, text, index: usize, numbers: &[i64]| {
        let problem = problem(&format!("cases once / {file}"));
        let mut case = read(&problem, text).unwrap().remove(0);
        if let Part::Field(_, value) = &mut case.parts[index] {
            *value = match value {
                crate::lang::eval::Value::Int(_) => crate::lang::eval::Value::Int(numbers[0]),
                _ => numbers.to_vec().into(),
            };
        }
        let format = InputFormat::new(&problem);
        format
            .rebuilt(&case)
            .map(|it| format.text(&[it]).trim().replace('\n', " "))
    };
    let two = "limits 2 <= n / read n a[n] b[2*n]";
    let text = "3 1 2 3 4 5 6 7 8 9";
    assert_eq!(rebuilt(two, text, 1, &[1, 3]).unwrap(), "2 1 3 4 5 6 7");
    assert_eq!(rebuilt(two, text, 0, &[2]).unwrap(), "2 1 2 4 5 6 7");
    assert_eq!(rebuilt(two, text, 1, &[1]), None);
    let tree = "limits 1 <= v, e <= n / read n v e[n-1][2] / assume tree(e)";
    assert_eq!(
        rebuilt(tree, "4 4 1 2 1 3 3 4", 2, &[1, 3, 3, 4]).unwrap(),
        "3 3 1 2 2 3"
    );
    let word = "read n s:word / assume len(s) == n";
    assert_eq!(rebuilt(word, "3 abc", 1, &[97, 99]).unwrap(), "2 ac");
}
