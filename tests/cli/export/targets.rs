//! The choice of language and style, and what each says in its header.

use std::fs;

use crate::common::{answers, assert_mentions, refusal, scratch};

#[test]
fn a_file_is_never_given_a_language_that_its_ending_denies() {
    let folder = scratch("export-endings");
    let path = |name: &str| folder.join(name).to_str().unwrap().to_owned();
    for name in ["a.java", "a.c", "A.GO"] {
        assert_mentions(
            &refusal(&["export", "nim", "-o", &path(name)], ""),
            &[".rs", ".cpp", ".py"],
        );
    }
    assert_mentions(
        &refusal(&["export", "nim", "--lang", "cpp", "-o", &path("a.py")], ""),
        &["Python", "C++"],
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    for (name, language) in [("a.py", "python"), ("tmp.x7Kq", "rust")] {
        answers(&["export", "nim", "-o", &path(name)], "");
        assert_eq!(
            fs::read_to_string(path(name)).unwrap(),
            answers(&["export", "nim", "--lang", language], "")
        );
    }
}

#[test]
fn short_nim_has_no_list_no_function_and_no_unsigned_number() {
    for (language, most_lines) in [("cpp", 21), ("rust", 18), ("python", 11)] {
        let source = answers(
            &[
                "export",
                "--judge",
                "cses-1730",
                "--short",
                "--lang",
                language,
            ],
            "",
        );
        assert!(source.lines().count() <= most_lines, "{source}");
        assert!(
            ["vector", "Vec", "def ", "unsigned", "u64"]
                .iter()
                .all(|it| !source.contains(it)),
            "{source}"
        );
    }
}

#[test]
fn python_asks_for_pypy_only_where_it_is_needed() {
    let asks = |largest| {
        answers(
            &[
                "export",
                "unequal-split",
                "--to",
                largest,
                "--lang",
                "python",
            ],
            "",
        )
        .contains("PyPy")
    };
    assert_eq!([asks("100"), asks("20000")], [false, true]);
}

#[test]
fn short_code_takes_the_plainest_means_that_the_limits_allow() {
    let holds = |subject: &[&str], wanted: &str, unwanted: &[&str]| {
        let source = answers(
            &[&["export", "--short", "--lang", "cpp"], subject].concat(),
            "",
        );
        assert!(
            source.contains(wanted) && !unwanted.iter().any(|it| source.contains(it)),
            "{source}"
        );
    };
    let divisors = |to| {
        [
            "--rule",
            "n-d for d in divisors(n) if d < n",
            "--value",
            "--to",
            to,
        ]
    };
    holds(&divisors("1000"), "d * d <= n", &["Sieve", "divisors."]);
    holds(&divisors("1e6"), "Sieve", &["d * d"]);
    holds(&["--judge", "codeforces-150a"], "map<", &["stack", "Sieve"]);
    holds(
        &["--judge", "atcoder-abc206-f"],
        "for (long long l",
        &["memo"],
    );
    holds(&["--judge", "atcoder-dp-l"], "if (l < r)", &["moved"]);
    holds(&[], "cin >>", &["fread"]);
}
