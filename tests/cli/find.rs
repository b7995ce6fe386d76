//! `grundy find`, and `--trust-pattern` for problem files.

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

/// So that a slow machine does not cut the search short.
const PATIENT: &str = "--budget=250";

/// The first line that is printed.
fn line(subject: &[&str]) -> String {
    let printed = answers(&[&["find", PATIENT], subject].concat(), "");
    printed.lines().next().unwrap_or_default().into()
}

fn nothing(subject: &[&str]) -> String {
    let run = grundy(&[&["find", PATIENT], subject].concat())
        .assert()
        .code(1);
    String::from_utf8_lossy(&run.get_output().stdout).into()
}

fn problem(name: &str, text: &str) -> String {
    write_file(&scratch(name), "problem.txt", text)
}

const WORD_GAME: &str = "limits 1 <= s <= 1e5\nread s:word\nassume letters(s, \"ab\")\n\
    rule state t[]: t[1:] if len(t) > 0 and t[0] == 'a'\ngame rule sorted(s)\nprint \"A\" | \"B\"";

#[test]
fn a_word_is_described_by_its_letters_in_the_files_own_names() {
    let json = answers(
        &[
            "find",
            PATIENT,
            "--json",
            "--judge",
            &problem("find-word", WORD_GAME),
        ],
        "",
    );
    let formula = r#""formula": "first if count(s,'a')%2 != 0 else second""#;
    assert_mentions(
        &json,
        &[r#""of": "answer", "proved": false, "cases": "#, formula],
    );
}

#[test]
fn a_parameter_of_a_sum_is_part_of_its_value() {
    let text = "limits 1 <= n <= 3, 1 <= m, a <= 1e18\nread n m a[n]\n\
        rule n-k for k in 1..m\ngame rule a\nprint value";
    let file = problem("find-sum", text);
    let input = "1  2 1000000000000 1000000000002 2000000000005";
    let trusted = answers(&["--judge", &file, "--trust-pattern", PATIENT], input);
    assert_eq!(trusted, "2\n");
}

#[test]
fn a_problem_is_searched_where_it_can_be_before_its_pattern_is_trusted() {
    // The bit count hides from the pattern search that pile 131,071 has another move.
    let text = "read n\nrule n-1; n-2 if popcount(n) == 17 and bitlen(n) == 17 and isprime(n)\n\
        game rule n\nprint value";
    let trusting = [
        "--judge",
        &problem("find-exact", text),
        "--trust-pattern",
        PATIENT,
    ];
    assert_eq!(answers(&trusting, "3  1e18 131071 5"), "0\n2\n1\n");
}

#[test]
fn a_plain_test_is_found_from_the_few_cases_that_can_be_searched() {
    let text = "limits 2 <= n <= 100\nread n\nrule state a{}: [y for y in a if y != x] \
        + [x for j in 1..count(a,x)-k] + [x*k] for x in set(a) for k in 2..count(a,x); stuck: win\n\
        game rule [1 for i in 1..n]\nprint 1 | 2";
    assert_eq!(
        line(&["--judge", &problem("find-few", text)]),
        "answer first if n > 4 else second"
    );
}

#[test]
fn a_formula_that_overflows_within_the_limits_says_so() {
    assert_mentions(
        &answers(&["find", "wythoff", PATIENT], ""),
        &["stops with an error", "overflow"],
    );
    let text = "limits a, b <= 1e9\nread a b\ngame wythoff a b\nprint 1 | 2";
    let found = answers(
        &["find", "--judge", &problem("find-fits", text), PATIENT],
        "",
    );
    assert!(
        found.contains("isqrt") && !found.contains("overflow"),
        "{found}"
    );
}

#[test]
fn a_refused_export_names_the_line_that_it_needs() {
    let text = "limits 1 <= n <= 1e18\nread n\nrule n-d for d in divisors(n) if d < n\n\
        game rule n\nprint value";
    let file = problem("find-export", text);
    let export = ["export", "--judge", &file, PATIENT];
    assert_mentions(&refusal(&export, ""), &["--trust-pattern", "\nvalue v2(n)"]);
    let source = answers(&[&export[..], &["--trust-pattern"]].concat(), "");
    assert_mentions(source.split("\n\n").next().unwrap(), &["not", "proved"]);
    let message = refusal(
        &["--judge", &file, "--budget=250,1MiB"],
        "1 897612484786617600",
    );
    assert_mentions(&message, &["\nvalue v2(n)"]);
}

#[test]
fn a_number_that_small_cases_cannot_reach_leaves_no_formula() {
    let text = "limits 1 <= n <= 1e5, 1 <= a <= 2\nread n a[n]\n\
        rule state a[]: a[1:] if len(a) > 0; end len(a) == 500: lose\ngame rule a\nprint 1 | 2";
    let report = nothing(&["--judge", &problem("find-unreached", text)]);
    assert_mentions(
        &report,
        &["No formula", "mentions 500", "n reached only", "(2,[1,1])"],
    );
}

#[test]
fn with_no_formula_the_smallest_losses_and_a_partial_rule_are_shown() {
    let report = nothing(&["--rule", "0 if n%2 == 1; n-2*k for k in squares"]);
    assert_mentions(
        &report,
        &["as n: 0  4  10  14", "always wins when n%2 != 0"],
    );
}

#[test]
fn a_pattern_covers_every_coordinate() {
    let rule = "state x,y,z: (x-1,y,z); (x,y-1,z); (x,y,z-1)";
    assert_mentions(
        &answers(&["table", "--rule", rule, PATIENT], ""),
        &["g(x,y,z) = (x+y+z)%2"],
    );
}

#[test]
fn a_pattern_need_not_hold_below_the_first_pile() {
    let rule = "state x,y: (x-1,y) if x > 1; (x,y-1) if y > 1";
    assert_eq!(line(&["--rule", rule, "--from", "1"]), "value (x+y)%2");
}

#[test]
fn a_search_that_the_budget_ends_says_so() {
    let run = grundy(&["find", "misere-nim", "--budget=0.000001"])
        .assert()
        .code(1);
    assert_mentions(
        &String::from_utf8_lossy(&run.get_output().stdout),
        &["cut the search short"],
    );
}

#[test]
fn what_has_no_rule_is_refused() {
    let stated = problem("find-stated", "read n\nvalue n%3\ngame rule n\nprint value");
    let cases: [(&[&str], &str); 4] = [
        (&[], "name a game"),
        (&["--judge", &stated], "no \"rule\""),
        (&["--rule", "n-1; n"], "itself"),
        (&["misere-nim", "--from", "1"], "--from"),
    ];
    for (subject, cause) in cases {
        assert_mentions(&refusal(&[&["find"], subject].concat(), ""), &[cause]);
    }
}

#[test]
#[ignore = "each search takes about a second"]
fn known_games_get_the_formula_that_a_person_would_write() {
    let nim = "state a{}: put(a,i,k) for i in 0..len(a)-1 for k in 0..a[i]-1";
    let two_piles = "state x,y: (k,y) for k in 0..x-1; (x,k) for k in 0..y-1";
    let turtles = "[] if n > 0; a for a in 1..n-1; [a,b] for a in 1..n-1 for b in 1..a-1";
    let knight = "state x,y: (x-2,y+1) if x > 2; (x-2,y-1) if x > 2 and y > 1; \
        (x+1,y-2) if y > 2; (x-1,y-2) if x > 1 and y > 2";
    let cases: [(&[&str], &str); 12] = [
        (
            &["--rule", knight, "--from", "1"],
            "wins x%4 in [0,3] or y%4 in [0,3]",
        ),
        (
            &["misere-nim"],
            "answer first if (xor(piles) != 0 if max(piles) > 1 else xor(piles) == 0) else second",
        ),
        (&["bash"], "answer first if n%(m+1) != 0 else second"),
        (&["--rule", nim], "value xor(a)"),
        (
            &["--rule", two_piles, "--misere"],
            "wins x != y if max(x,y) > 1 else x == y",
        ),
        (
            &["--rule", turtles, "--from", "1"],
            "value 2*n-popcount(n-1)%2-1",
        ),
        (
            &["wythoff"],
            "wins min(x,y) != (abs(x-y)+isqrt(5*abs(x-y)**2))/2",
        ),
        (
            &["--judge", "atcoder-agc033-c"],
            "answer first if diameter(e)%3 != 1 else second",
        ),
        (
            &["--judge", "atcoder-arc131-c"],
            "answer first if n%2 != 0 or xor(a) in a else second",
        ),
        (
            &["--judge", "atcoder-caddi2018-b"],
            "answer first if any([x%2 for x in a]) else second",
        ),
        (
            &["--judge", "codeforces-1684a"],
            "answer -min(digits(n)) if len(digits(n)) != 2 else -digits(n)[-1]",
        ),
        (
            &["--judge", "codeforces-1848a"],
            "answer second if any([(u+v+x+y)%2 == 0 for u,v in f]) else first",
        ),
    ];
    for (subject, expected) in cases {
        assert_eq!(line(subject), expected);
    }
}
