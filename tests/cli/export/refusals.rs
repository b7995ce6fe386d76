//! What `export` refuses, and how it says so.

use crate::common::{assert_mentions, refusal, scratch, write_file};

#[track_caller]
fn assert_refused(arguments: &[&str], parts: &[&str]) {
    assert_mentions(&refusal(&[&["export"], arguments].concat(), ""), parts);
}

#[test]
fn what_has_no_export_is_refused_by_name() {
    assert_refused(&["sum"], &["cannot be exported"]);
    assert_refused(&["octal"], &["fixed code", "octal:0.77"]);
    assert_refused(&["nom"], &["unknown game", "nim"]);
    assert_refused(&["bash:0"], &["bash:0"]);
    assert_refused(&["wythoff", "--value"], &["outcome only"]);
    assert_refused(&["--rule", "[n-1, 1] if n > 1", "--misere"], &["--misere"]);
    assert_refused(&["nim", "--lang", "java"], &["rust, cpp or python"]);
    assert_refused(&["--judge", "cses-1730", "--to", "5"], &["limits"]);
}

#[test]
fn piles_that_no_table_or_search_can_reach_are_refused() {
    assert_refused(
        &["--rule", "n-k for k in 1..n/2", "--to", "1e7", "--value"],
        &["10,000,000", "--trust-pattern"],
    );
    assert_refused(
        &["--rule", "n-k for k in squares", "--to", "1e18"],
        &["no period is proved"],
    );
    assert_refused(&["dynamic", "--to", "1e18"], &["losing piles"]);
    assert_refused(&["unequal-split", "--to", "1e6"], &["steps"]);
    assert_refused(&["--rule", "n-1", "--to", "1e19"], &["2^63-1"]);
}

#[test]
fn a_problem_file_that_cannot_meet_its_limits_is_refused() {
    let folder = scratch("export-refusals");
    let refused = |lines: &str, parts: &[&str]| {
        let path = write_file(
            &folder,
            "problem.txt",
            format!("cases once\nread n\n{lines}\n"),
        );
        assert_refused(&["--judge", &path], parts);
    };
    refused(
        "limits n <= 1e6\nprint sum([i^j for i in 1..n for j in 1..n])",
        &["line 4", "1e12 steps"],
    );
    refused(
        "limits n <= 1e9\nprint sorted(1..n)[0]",
        &["1,000,000,000 items"],
    );
    refused(
        "limits n <= 4e18\nrepeat 9\n  print spf(n)",
        &["trial division"],
    );
    refused(
        "limits n <= 1e18\nvalue 0 if n == 0 else 1 - g(n-1)\ngame value n\nprint value",
        &["calls itself too often"],
    );
    refused(
        "limits n <= 1000\nread s:word\nassume len(s) == n and letters(s, \"01\")\n\
         rule state s[]: put(s,i,'1') for i in 0..len(s)-1 if s[i] == '0'; s[1:] if s != []\n\
         game rule s\nprint value",
        &["too many positions"],
    );
    refused(
        "rule n-1; n-2\nvalue n%4\ngame rule n\nprint value",
        &["position 3", "the rule gives 0"],
    );
    refused(
        &format!("print \"{}\"", "x".repeat(50_000)),
        &["50,000 bytes"],
    );
    refused(
        &format!("print [{}n]", "1,".repeat(30_000)),
        &["50,000 bytes"],
    );
}
