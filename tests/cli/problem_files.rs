//! Users' own problem files: what each construct does, and how mistakes are shown.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};
use crate::random::Random;

pub fn saved(problem: impl AsRef<[u8]>) -> String {
    static SAVED: AtomicUsize = AtomicUsize::new(0);
    let folder = scratch(&format!(
        "problem-{}",
        SAVED.fetch_add(1, Ordering::Relaxed)
    ));
    write_file(&folder, "mine.txt", problem)
}

#[track_caller]
pub fn run(problem: &str, input: &str) -> String {
    answers(&["--judge", &saved(problem)], input)
}

#[track_caller]
pub fn refused(problem: &str, input: &str) -> String {
    refusal(&["--judge", &saved(problem)], input)
}

const S_NIM: &str = r#"title  S-Nim
cases  until 0
read   k S[k] m
repeat m
  read  l h[l]
  game  subtraction:S h
  write "W" | "L"
print
"#;
const S_NIM_INPUT: &str = "2 2 5  3  1 7  1 2  2 3 3\n1 1  2  1 1  0\n0\n";

#[test]
fn cases_nest_and_letters_join() {
    assert_eq!(run(S_NIM, S_NIM_INPUT), "LWL\nWL\n");
}

#[test]
fn a_file_opens_however_it_was_saved() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let indented: String = S_NIM
        .lines()
        .map(|line| format!("    {line}\n\n"))
        .collect();
    let files = [
        format!("\u{feff}{}\u{1a}", S_NIM.replace('\n', "\r\n")).into_bytes(),
        S_NIM.replace('\n', "\r").into_bytes(),
        S_NIM.replace("  ", "\t").into_bytes(),
        S_NIM.replace(' ', "\u{a0}").into_bytes(),
        format!("format 1 # a comment\n{}", S_NIM.trim_end()).into_bytes(),
        indented.into_bytes(),
        utf16(&format!("\u{feff}{S_NIM}")),
    ];
    for file in files {
        assert_eq!(
            answers(&["--judge", &saved(file)], S_NIM_INPUT),
            "LWL\nWL\n"
        );
    }
}

#[test]
fn every_shape_of_field_is_read() {
    let problem = r#"cases once
read n a[2*n] pairs[n][2] grid[2][n] rows[n][] own[] s:word
print a, "/", [x*y for x,y in pairs], "/", [sum(pair) for pair in pairs], "/", grid[1]
print [len(row) for row in rows], "/", own, "/", runs(s, '#'), xor(a)"#;
    let input = "2  1 2 4 9  2 3 4 5  1 2 3 4  0 2 7 7  1 8  ##.#,###";
    assert_eq!(
        run(problem, input),
        "1 2 4 9 / 6 20 / 5 9 / 3 4\n0 2 / 8 / 2 1 3 14\n"
    );
}

#[test]
fn a_word_may_start_with_a_hash_in_every_case() {
    let problem = "cases eof\nread s:word\ngame kayles runs(s, '#')\nprint case, value";
    assert_eq!(run(problem, "#.#\n###\n.\n"), "1 0\n2 3\n3 0\n");
}

#[test]
fn output_has_templates_choices_and_filters() {
    let problem = r#"read n
game nim n
print if case > 1
print "Case #{case}: {{{n-2}}}\t\"q\"\\", "odd" if n%2 == 1 else n/2
write "won\n" | "lost: {1..3}\n""#;
    let expected = "Case #1: {-2}\t\"q\"\\ 0\nlost: 1 2 3\n\nCase #2: {1}\t\"q\"\\ odd\nwon\n";
    assert_eq!(run(problem, "2 0 3"), expected);
}

#[test]
fn winning_moves_are_listed_through_g() {
    let by_catalogue = "game subtraction:1,k a";
    let by_rule = "rule n-1; n-k\ngame rule a";
    for game in [by_catalogue, by_rule] {
        let problem = format!(
            "read k n a[n]\n{game}\n\
             repeat i, s in [(i, s) for i in 0..n-1 for s in [1, k] if s <= a[i] and g(a[i]-s) == g(a[i])^value]\n\
             \x20 print case, i, s"
        );
        assert_eq!(
            run(&problem, "3  2 2 4 5  2 1 3  3 1 3"),
            "1 0 2\n1 1 1\n3 0 1\n3 0 3\n"
        );
    }
}

#[test]
fn fields_handed_straight_on_keep_all_of_u64() {
    let largest = u64::MAX;
    let straight = "cases once\nread a b\ngame nim [a, b]\nprint a, value";
    assert_eq!(
        run(straight, &format!("{largest} 1")),
        format!("{largest} {}\n", largest - 1)
    );
    let computed = refused(
        "cases once\nread n a[n]\ngame nim [x+1 for x in a]\nprint value",
        &format!("2\n5 {largest}"),
    );
    assert_mentions(&computed, &["line 2, column 3", "below 2^63"]);
}

#[test]
fn a_draw_takes_the_third_text_or_is_refused() {
    let problem = "read n m e[m][2] k t[k]\ngame graph n e t\nprint \"W\" | \"L\"";
    let input = "2  2 1 1 2 1 1  2 2 1 2 2 1 1 1";
    assert_eq!(run(&format!("{problem} | \"D\""), input), "W\nD\n");
    assert_mentions(&refused(problem, input), &["case 2", "draw"]);
}

#[test]
fn the_general_path_agrees_with_the_loop_of_solve() {
    let mut random = Random::new(6);
    let games = [
        ("n a[n]", "nim a"),
        ("n a[n]", "misere-nim a"),
        ("n a[n]", "bash:3 a"),
        ("n a[n]", "staircase a"),
        ("n a[n]", "octal:0.137 a"),
        ("n a[n]", "subtraction:2,5 a"),
        ("n a[n]", "moore:2 a"),
        ("n a[n]", "prime-power a"),
        ("n a[n]", "range:2,3 a"),
        ("n a[n]", "lasker a"),
        ("n m", "bash n m"),
        ("a b", "wythoff a b"),
        ("n k", "dynamic:k n"),
        ("a b", "euclid a b"),
    ];
    for (fields, game) in games {
        let mut input = String::new();
        for _ in 0..200 {
            let (head, count) = if fields.contains('[') {
                ("3 ", 3)
            } else {
                ("", 2)
            };
            input += head;
            input.extend((0..count).map(|_| format!("{} ", random.between(1, 9))));
        }
        let start = format!("cases eof\nread {fields}\ngame {game}\n");
        let direct = run(&format!("{start}print \"W\" | \"L\""), &input);
        assert!(direct.contains('W') && direct.contains('L'), "{game}");
        assert_eq!(
            run(&format!("{start}write \"W\" | \"L\"\nprint"), &input),
            direct,
            "{game}"
        );
    }
}

#[test]
fn bad_input_is_placed_and_earlier_answers_are_kept() {
    let problem = saved("read n a[n]\ngame nim [x-1 for x in a]\nprint \"Case {case}: A\" | \"B\"");
    let inputs = [
        (
            "2\n1 5\n2 3 x\n",
            "line 3, column 5, case 2: expected a number of a",
        ),
        (
            "2\n1 5\n2 3",
            "case 2: expected a number of a, found the end",
        ),
        (
            "2\n1 5\n99999999999999999 1",
            "case 2: expected a number of a, found the end",
        ),
        (
            "2\n1 5\n1 0\n",
            "line 3, column 3, case 2: this case gives the game -1",
        ),
        (
            "1\n1 5\n7\n",
            "line 3, column 1, case 2: expected the end of the input",
        ),
    ];
    for (input, message) in inputs {
        let run = grundy(&["--judge", &problem])
            .write_stdin(input)
            .assert()
            .code(2)
            .stdout("Case 1: A\n");
        assert_mentions(
            &String::from_utf8_lossy(&run.get_output().stderr),
            &[message],
        );
    }
}

#[test]
fn mistakes_get_the_file_the_line_and_a_caret() {
    let shown = refused("read n a[n]\ngame nim b\nprint value", "");
    assert_mentions(
        &shown,
        &["mine.txt, line 2, column 10: unknown name \"b\"\n  game nim b\n           ^"],
    );
    let mistakes = [
        (
            "format 2\nnew things",
            "line 1, column 8: this file is in format 2",
        ),
        ("reed n", "did you mean \"read\""),
        ("cases many", "expected counted, once, eof or until 0"),
        (
            "cases once\ncases eof",
            "line 2, column 1: there is a \"cases\" line already",
        ),
        ("read n", "expected a \"print\" line"),
        ("", "expected a \"read\" line"),
        ("read n\ngame nimm n", "did you mean \"nim\""),
        ("read n\ngame bash n", "expected \"game bash n m\""),
        ("read n\ngame octal:0.G n", "line 2, column 12"),
        ("read n\ngame nim n\ngame nim n", "a problem has one game"),
        ("read n\nprint \"a\" | \"b\"", "no game has been played"),
        (
            "read n\nrepeat n\n  game nim n\nprint value",
            "unknown name \"value\"",
        ),
        ("read n\nrepeat n\nprint n", "nothing is repeated"),
        ("read n\n  print n", "not in line"),
        ("read n\nlet n = 2", "has a value already"),
        (
            "read n a[n]\nwins n%2\ngame rule a",
            "says nothing about a sum",
        ),
        ("read n a[n]\ngame dynamic:3 a", "outcome only"),
        ("read a b\ngame wythoff a b\nprint value", "outcome only"),
        (
            "read n\ngame nim n\nprint take",
            "only in fibonacci and dynamic",
        ),
        ("read n\nprint g(n)", "only after the \"game\" line"),
        ("read n\nrule n-1\nprint n", "nothing plays this"),
        (
            "read n\nrule [n-1\ngame rule n\nprint value",
            "line 3, column 1: expected \",\" or \"]\"",
        ),
        ("read n\ngame rule n", "needs a \"rule\""),
        ("read n\nprint \"{n\"", "no partner"),
        ("read n\nprint \"{n+}\"", "line 2, column 11"),
        ("read n\nprint n\nlimits m <= 5", "no field is called \"m\""),
    ];
    for (problem, message) in mistakes {
        assert_mentions(&refused(problem, ""), &["mine.txt", message, "^"]);
    }
}

#[test]
fn a_fault_while_running_names_the_expression_and_the_case() {
    let shown = refused("read n\nprint 6/n", "2 3 0");
    assert_mentions(&shown, &["mine.txt, line 2, column 8, case 2", "zero"]);
    let shown = refused("read n\nvalue 1-n\ngame value n\nprint value", "1 2");
    assert_mentions(&shown, &["line 2", "no Grundy value is negative"]);
}

#[test]
fn what_would_never_end_is_refused() {
    let budgeted = |problem: &str, input| {
        refusal(
            &["--budget", "0.05s,1MiB", "--judge", &saved(problem)],
            input,
        )
    };
    assert_mentions(
        &budgeted("cases eof\nread a[0]\nprint", "1"),
        &["nothing was read"],
    );
    assert_mentions(
        &budgeted("read n\nrepeat n\n  print if 0", "1 1e18"),
        &["0.05 s"],
    );
    assert_mentions(&budgeted("read m n a[m][n]\nprint", "1 1e18 0"), &["1 MiB"]);
    let nested: String = (0..17)
        .map(|depth| format!("{:depth$}repeat n\n", ""))
        .collect();
    assert_mentions(
        &refused(&format!("read n\n{nested}"), ""),
        &["more than 16 deep"],
    );
    assert_mentions(&refused(&"#\n".repeat(1 << 20), ""), &["mine.txt", "1 MiB"]);
}

#[test]
fn verify_holds_a_formula_against_its_rule_and_solve_does_not() {
    let samples = scratch("formula-samples");
    write_file(&samples, "1.in", "1  3 4");
    write_file(&samples, "1.out", "L\n");
    let verify = |lines: &str| {
        let problem = saved(format!("read n k\n{lines}\nprint \"W\" | \"L\""));
        assert_eq!(answers(&["--judge", &problem], "1  3 4"), "L\n");
        let run = grundy(&["verify", "--judge", &problem, samples.to_str().unwrap()])
            .output()
            .unwrap();
        (run.status.code(), String::from_utf8(run.stdout).unwrap())
    };
    let by_k = "rule n-1; n-2; n-k\ngame rule n\nwins n%3 != 0 if k%3 != 0 else n%(k+1)%3 != 0 or n%(k+1) == k";
    let right = [
        "rule n-1; n-2\nvalue n%3\ngame rule n",
        "rule n-1; n-2\nvalue n%3 if n > 0 else 7\ngame rule n\nlimits 1 <= n",
        "rule n-1; n-2\nvalue 0 for n in 3..3\ngame rule n",
        "rule state a,u: (a-1,u); (a-2,u) if u == 0\nvalue a%3\ngame rule (n, 0)",
        "let most = k-2\nrule n-t for t in 1..k-2\nvalue n%(most+1)\ngame rule n\nlimits 3 <= k",
        by_k,
    ];
    for lines in right {
        assert_eq!(verify(lines).0, Some(0), "{lines}");
    }
    let wrong = [
        (
            "rule n-1; n-2\nvalue n%3 if n < 900 else 0\ngame rule n",
            "gives 0 at position 901, but the rule gives 1",
        ),
        (
            "rule n-1; n-2; n-k\nwins n%3 != 0\ngame rule n\nlimits 3 <= k <= 3",
            "a loss at position 3 with k=3",
        ),
        (
            "rule n-1; n-2; n-k\nwins n%3 != 0\ngame rule n\nlimits 4 <= k",
            "but the rule gives",
        ),
    ];
    for (lines, message) in wrong {
        let (status, report) = verify(lines);
        assert_eq!(status, Some(1), "{lines}");
        assert_mentions(&report, &["FORMULA", "mine.txt, line 3", message]);
    }
}

#[test]
fn a_grid_is_a_list_of_words_and_a_word_prints_as_it_was_read() {
    let problem = "cases eof
read name:word n grid[n]:word
game nim [len([c for c in row if c == '#']) for row in grid]
print name | grid[-1], grid[0][0]
";
    assert_eq!(run(problem, "Zoë 2 #.# ..#\nAl 2 #. .#"), "Zoë\n.# 35\n");
    assert_mentions(&refused(problem, "Al 2 #."), &["a word of grid"]);
}

#[test]
fn several_piles_of_the_counting_game_are_misere_nim() {
    let problem = "limits 1 ≤ k ≤ 9\nread k n a[n]\ngame count:k a\nprint 1 | 2\n";
    assert_eq!(run(problem, "3  3 2 5 5  3 3 5 5 5  3 2 2 6"), "1\n2\n2\n");
}

#[test]
fn a_formula_is_checked_as_far_as_the_work_allows() {
    let problem =
        "read n\nrule n-1 if n > 0; n-2 if n == 50001\nvalue n%2\ngame rule n\nprint value\n";
    let message = refusal(&["export", "--judge", &saved(problem)], "");
    assert_mentions(&message, &["position 50001"]);
}
