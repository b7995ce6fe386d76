//! `answer`, `assume`, `choose`, words and negative fields, and the mistakes that they invite.

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};
use crate::problem_files::{refused, run, saved};

#[test]
fn a_terminator_is_compared_with_a_word_as_text() {
    let words = "cases until 0\nread s:word\nprint s";
    assert_eq!(run(words, "0010 XX0 00 #0 +0 0"), "0010\nXX0\n00\n#0\n+0\n");
    let inner = "cases once\nrepeat until 0\n  read s:word\n  print s\nread n\nprint n";
    assert_eq!(run(inner, "000 0a 0 7"), "000\n0a\n7\n");
    let mixed = "cases until 0 0\nread n s:word\nprint n, s";
    assert_eq!(run(mixed, "0 007 00 x 00 0"), "0 007\n0 x\n");
}

#[test]
fn a_field_is_negative_only_where_its_limit_says_so() {
    let signed = "cases until 0\nlimits -5 <= k <= a <= 5\nread k a[2]\nprint k, a, k/2";
    assert_eq!(
        run(signed, "-3 4 -1e9  1 −2 +3 0"),
        "-3 4 -1000000000 -2\n1 -2 3 0\n"
    );
    assert_mentions(
        &refused(signed, "1 --2 3"),
        &["column 3", "not a whole number"],
    );
    assert_mentions(&refused(signed, "1 -1e19 3"), &["outside -2^63"]);
    assert_mentions(&refused(signed, "1 -1,000 3"), &["thousands"]);
    assert_mentions(&refused("read k\nprint k", "1 -3"), &["negative"]);
    let piles = "limits -5 <= a <= 5\nread a[2]\ngame nim a\nprint value";
    assert_mentions(&refused(piles, "1  2 -3"), &["-3", "negative"]);
}

#[test]
fn beside_an_answer_nothing_is_built_for_the_game() {
    let problem = "read n\nlet all = [i for i in 1..n]\nrule state a{}: drop(a,i) for i in 0..len(a)-1\n\
                   game rule all\nlet odd = n%2\nanswer first if odd else second\nprint \"A\" | \"B\"";
    assert_eq!(run(problem, "2  1e18 999999999999"), "B\nA\n");
    let scored =
        "read n\nrule n-1 gain 1\ngame rule n\nanswer n%2\nprint score, \"A\" | \"B\" | \"C\"";
    assert_eq!(run(scored, "2  3 1e18"), "1 A\nC\n");
}

#[test]
fn an_answer_may_be_pasted_below_the_output() {
    let problem = "read n\nrule state a{}: drop(a,i) for i in 0..len(a)-1\n\
                   game rule [i for i in 1..n]\nlet odd = n%2\nprint \"A\" | \"B\"\n\
                   read m\nprint m\nanswer first if odd else second";
    assert_eq!(run(problem, "2  1e18 7  999999999999 8"), "B\n7\nA\n8\n");
    let scored =
        "read n\nrule n-1 gain 1\ngame rule n\nlet twice = 2*score\nprint twice\nanswer n%2";
    assert_eq!(run(scored, "2  999999999999 1e18"), "2\n0\n");
    let sized = "read n\nrule n-1\ngame rule n\nread b[value]\n\
                 answer first if n%2 else second\nprint sum(b)";
    assert_eq!(run(sized, "2  3 5  2"), "5\n0\n");
}

#[test]
fn solve_ignores_an_assumption_and_what_only_it_needs() {
    let problem = "read n\nlet part = 6/n\nassume part == 1\nprint n";
    assert_eq!(run(problem, "2  0 2"), "0\n2\n");
}

#[test]
fn a_string_is_a_word_unless_it_is_all_that_is_printed() {
    let problem = "read s:word w[2]:word\n\
                   print \"same\" if s == \"a\\\\b\" else \"other\", \"x\" in w, count(w, s), len(\"{}\")";
    assert_eq!(
        run(problem, "2  a\\b x y  q q q"),
        "same 1 0 2\nother 0 2 2\n"
    );
}

#[test]
fn a_rule_goes_on_over_deeper_lines_and_comments() {
    let problem = "read n\nrule n-k\n    # any square\n\n    for k in squares\n  if k > 1;\nn-7;\nassume n > 0\ngame rule n\nprint value";
    assert_eq!(run(problem, "3  3 4 8"), "0\n1\n2\n");
}

#[test]
fn lists_that_are_kept_count_against_the_budget_together() {
    let list = "[i for i in 1..n]";
    let lets: String = (0..7).map(|it| format!("let a{it} = {list}\n")).collect();
    let loops = format!("for x in {list} ").repeat(7);
    let joins = (0..7).fold(String::from("[1]"), |inner, _| {
        format!("({list} + {inner})[:1]")
    });
    for body in [
        lets,
        format!("let a = sum([1 {loops}])\n"),
        format!("let a = {joins}\n"),
    ] {
        let file = saved(format!("read n\n{body}print n"));
        assert_mentions(
            &refusal(&["--judge", &file, "--budget", "4MiB"], "1 1e5"),
            &["4 MiB"],
        );
    }
}

#[test]
fn a_mistake_in_a_new_clause_says_what_to_write() {
    #[rustfmt::skip]
    let mistakes = [
        ("rule n-1; stuck: n == 0\ngame rule n", "first if CONDITION else second"),
        ("rule n-1 gain 1; stuck: win\ngame rule n", "keeps a score"),
        ("rule n-1 gain 1; endless: draw\ngame rule n", "keeps a score"),
        ("rule n-1; stuck: first if n else 0\ngame rule n", "never mixed"),
        ("rule [n/2, n/3] if turn == 0\ngame rule n", "one position"),
        ("rule n-1; stuck: win\ngame rule a", "one position"),
        ("rule n-1; stuck: win; stuck: lose\ngame rule n", "already"),
        ("rule n-1; stuck win\ngame rule n", "\":\""),
        ("rule n-1; endless: win\ngame rule n", "draw, first or second"),
        ("rule n-1; mover: 1-turn\ngame rule n", "not in its \"mover\""),
        ("rule n-k for k in 1..2 gain k\ngame rule n", "straight after the option"),
        ("rule state a[]: a[0]\ngame rule a", "a list of numbers"),
        ("rule state a[],k: a[1:]\ngame rule (a, 0)", "(a list of numbers, a number)"),
        ("rule state a[]: a[1:] if a[0] == \"x\"\ngame rule a", "single quotes"),
        ("rule n-1; stuck: win\nvalue n%2\ngame rule n", "\"answer\""),
        ("rule n-1; stuck: win\ngame rule n\nprint value", "no Grundy values"),
        ("rule n-1\ngame rule n\nanswer n%2", "first if CONDITION else second"),
        ("rule n-1\ngame rule n\nprint score", "keeps one"),
        ("rule n-1\ngame rule n\nprint result(n)", "== first"),
        ("rule n-1\ngame rule n\nprint value\nread m\nanswer first if m else second", "goes before"),
        ("rule n-1\ngame rule n\nlet v = value\nanswer first if v else second", "cannot depend"),
        ("rule n-1\ngame rule n\nread b[value]\nanswer first if sum(b) else second", "cannot depend"),
        ("answer first", "below the \"game\" line"),
        ("choose x in a\n  read m", "only output"),
        ("assume a", "a condition"),
    ];
    for (lines, advice) in mistakes {
        let error = refused(&format!("read n a[n]\n{lines}\nprint n"), "0");
        assert_mentions(&error, &[advice, "^"]);
    }
}

#[test]
fn a_limit_may_be_arithmetic_on_other_fields() {
    let folder = scratch("limit-arithmetic");
    let cases = [
        ("1 <= k <= n-1", "3 2 1 1 ab", "3 3 1 1 ab"),
        ("1 <= a_i <= 9, |s| <= 2", "3 4 1 9 ab", "3 4 1 9 abc"),
        ("k <= n+1", "3 4 1 1 ab", "3 5 1 1 ab"),
        ("2*k < n", "3 1 1 1 ab", "4 2 1 1 ab"),
        ("n*k <= 12", "3 4 1 1 ab", "13 1 1 1 ab"),
        ("a <= n-1", "3 1 2 2 ab", "3 1 2 3 ab"),
        ("a <= 2*n", "3 1 6 6 ab", "3 1 7 6 ab"),
        ("s <= (n+k)/2", "3 1 1 1 ab", "3 1 1 1 abc"),
    ];
    for (limit, valid, invalid) in cases {
        let text = format!("cases once\nlimits n <= 50, {limit}\nread n k a[2] s:word\nprint n");
        let file = write_file(&folder, "problem.txt", &text);
        let drawn = answers(&["gen", "--judge", &file, "--size=max", "--seed=1"], "");
        for (input, status) in [(valid, 0), (&drawn, 0), (invalid, 1)] {
            let input = write_file(&folder, "input.txt", input);
            grundy(&["check", "--judge", &file, &input])
                .assert()
                .code(status);
        }
    }
    for limit in [
        "sum n*k <= 9",
        "sum(n*k) <= 9",
        "k <= min(n, 5)",
        "n <= 1/0",
    ] {
        let problem = format!("limits {limit}\nread n k\nprint n");
        assert_mentions(&refused(&problem, ""), &["line 1", "\"assume\" line"]);
    }
}

#[test]
fn a_verdict_answers_a_scored_game_that_prints_only_the_winner() {
    let scored = |answer: &str, output: &str| {
        format!(
            "limits n <= 1e9\nread n\nrule n-1 gain 5\ngame rule n\nanswer {answer}\nprint {output}"
        )
    };
    let (right, winner) = ("first if n%2 == 1 else draw", "1 | 2 | 3");
    assert_eq!(run(&scored(right, winner), "2  7 1e9"), "1\n3\n");
    assert_mentions(
        &refused(&scored(right, "score"), ""),
        &["the output uses it"],
    );
    let folder = scratch("scored-verdict");
    let file = write_file(&folder, "right.txt", scored(right, winner));
    answers(&["export", "--judge", &file], "");
    let file = write_file(
        &folder,
        "wrong.txt",
        scored("first if n%2 == 1 else second", winner),
    );
    assert_mentions(
        &refusal(&["export", "--judge", &file], ""),
        &["the rule gives draw"],
    );
}

#[test]
fn a_rule_that_names_the_field_in_place_of_the_pile_is_told_so() {
    let problem = "read x\nrule x-1; x-2\ngame rule x\nprint value";
    assert_mentions(&refused(problem, "1 5"), &["line 2", "\"state x:\""]);
}
