//! `solve` and `export` judge a rule alike, and an export's header gives its true method and cost.

use crate::common::{answers, assert_mentions, refusal, scratch, write_file};

const LASKER: &str = "n-k for k in 1..n; [a, n-a] for a in 1..n-1";

/// The export's header, on one line.
#[track_caller]
fn header(arguments: &[&str]) -> String {
    let source = answers(&[&["export"], arguments].concat(), "");
    let lines = source.lines().map_while(|line| line.strip_prefix("// "));
    Vec::from_iter(lines).join(" ")
}

fn problem(name: &str, lines: &str) -> String {
    write_file(&scratch(&format!("costs-{name}")), "problem.txt", lines)
}

#[test]
fn what_is_solved_by_a_closed_form_or_a_short_range_is_exported() {
    for (rule, largest, cost) in [
        ("n-k for k in 1..1000000 if k <= n", "1e18", "O(1) a pile"),
        ("m for m in n-70000..n-3", "1e18", "O(1) a pile"),
        (LASKER, "1e18", "O(1) a pile"),
        (
            "n-2*k for k in 1..1e12",
            "1000",
            "a table of 1,001 positions",
        ),
        (
            "n-max(digits(n)) if n > 0",
            "1e4",
            "a table of 10,001 positions",
        ),
        ("n/2 if n > 0; n/3 if n > 0", "1e18", "a search"),
    ] {
        assert_mentions(&header(&["--rule", rule, "--to", largest]), &[cost]);
    }
}

#[test]
fn a_parameter_is_tried_small_as_well_as_large() {
    let lines = |least| {
        format!(
            "limits 1 <= a <= 1e6, {least} <= k <= 1e6\ncases once\nread a k\n\
         rule n-j for j in 1..n/k\ngame rule a\nprint value\n"
        )
    };
    let (slow, quick) = (
        problem("small", &lines("1")),
        problem("large", &lines("1e5")),
    );
    assert_mentions(
        &refusal(&["export", "--judge", &slow], ""),
        &["too many", "--force"],
    );
    assert_mentions(&header(&["--judge", &quick]), &["a table"]);
    assert!(header(&["--judge", &slow, "--force"]).starts_with("WARNING: this cannot meet"));
}

#[test]
fn a_header_says_how_often_a_table_is_built() {
    let lines = |most| {
        format!(
            "limits T <= 100, a, k <= 1000\nread a k\nrule n-j*j for j in 1..{most}\ngame rule a\nprint value\n"
        )
    };
    let (each, once) = (problem("each", &lines("k")), problem("once", &lines("n/3")));
    assert_mentions(
        &header(&["--judge", &each]),
        &["n-j*j for j in 1..k", "again for each case"],
    );
    assert_mentions(&header(&["--judge", &once]), &["built once"]);
}

#[test]
fn a_term_that_ignores_its_loop_leaves_it() {
    const LENGTH: u64 = 50_000;
    let items = String::from_iter((1..=LENGTH).map(|item| format!(" {item}")));
    for (index, (lines, expected)) in [
        ("game nim [x-min(a) for x in a]\nprint value", "0"),
        ("print len([x for x in a if x^xor(a) < x])", "17233"),
        (
            "print sum(max(a) - x for x in a), sum(sorted(a)[i] for i in 0..n-1)",
            "1249975000 1250025000",
        ),
        (
            "print sum(2*x in a for x in a), sum(count(a, x) + len(runs(a, 1)) for x in a)",
            "25000 100000",
        ),
        ("value x % (1 + max(a)/n)\ngame value a\nprint value", "0"),
    ]
    .into_iter()
    .enumerate()
    {
        let lines = lines.replace("value x", "value state x: x");
        let head = "cases once\nlimits 1 <= n <= 2e5, a <= 1e9\nread n a[n]";
        let path = problem(&format!("invariant-{index}"), &format!("{head}\n{lines}\n"));
        assert_eq!(
            answers(&["--judge", &path], format!("{LENGTH}{items}")).trim(),
            expected
        );
        // At the limits, a quadratic export would be refused.
        header(&["--judge", &path]);
    }
}

#[test]
fn moves_that_go_up_are_costed_from_the_smallest_start_and_fill_a_table() {
    let rule = "n+k for k in 1..5 if n+k <= 1e7; 2*n if 0 < 2*n <= 1e7";
    assert_mentions(
        &header(&["--rule", rule, "--to", "1e7"]),
        &["a table of 10,000,001"],
    );
    let grid = problem(
        "grid",
        "cases once\nlimits 1 <= n <= 2000\nread n s[n]:word\n\
         assume letters(s, \".#\") and all([len(row) == n for row in s])\n\
         rule state r,c: (r+i,c+j) for i,j in [(1,0),(0,1),(1,1)] if r+i < n and c+j < n and s[r+i][c+j] == '.'\n\
         game rule (0, 0)\nprint value",
    );
    assert_mentions(&header(&["--judge", &grid]), &["a table of 4,000,000"]);
}

#[test]
fn a_found_formula_is_exported_with_its_letters() {
    let file = problem(
        "letters",
        "limits T <= 100, 1 <= n <= 1e5\nread n s:word\nassume len(s) == n and letters(s, \"ab\")\n\
         rule state s[]: drop(s,i) for i in 0..len(s)-1 if s[i] == 'a'\ngame rule s\nprint 1 | 2",
    );
    let source = answers(
        &["export", "--judge", &file, "--trust-pattern", "--short"],
        "",
    );
    assert!(
        source.contains("== b'a'") || source.contains("== 'a'"),
        "{source}"
    );
}
