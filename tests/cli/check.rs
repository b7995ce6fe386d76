//! `grundy check`, and the same checker in `verify`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{assert_mentions, grundy, scratch, write_file};
use crate::random::Random;

const ANY_MOVE: &str = "limits T <= 100, 1 <= n <= 20, 1 <= a <= 1e9\nread n a[n]\ngame nim a
print \"win\" | \"lose\"\nchoose i in [i for i in 0..n-1 if a[i]^value < a[i]]\n  print i+1, a[i]^value";
const INPUT: &str = "2\n2\n4 4\n3\n3 5 7\n";

fn folder_with(name: &str, problem: &str, input: &str) -> PathBuf {
    let folder = scratch(name);
    write_file(&folder, "p.txt", problem);
    write_file(&folder, "1.in", input);
    folder
}

/// All that it prints.
#[track_caller]
fn run(folder: &Path, line: &str, stdin: &str, status: i32) -> String {
    let mut command = grundy(&Vec::from_iter(line.split(' ')));
    let run = command
        .current_dir(folder)
        .write_stdin(stdin)
        .assert()
        .code(status);
    let output = run.get_output();
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

#[test]
fn an_input_is_valid_or_its_fault_is_placed() {
    let folder = folder_with("check-input", ANY_MOVE, INPUT);
    assert_eq!(
        run(&folder, "check --judge p.txt 1.in", "", 0),
        "ok: 2 cases\n"
    );
    for (input, place) in [
        ("2\n1\n5\n2\n7 0\n", "line 5, column 3, case 2"),
        ("1\n2\n7\n", "the end of the input"),
        ("1\n1\n7 8\n", "line 3, column 3"),
        ("101\n", "line 1, column 1"),
    ] {
        assert_mentions(&run(&folder, "check --judge p.txt", input, 1), &[place]);
    }
    assert_mentions(&run(&folder, "check --judge p.txt 2.in", "", 2), &["2.in"]);
    assert_eq!(
        run(&folder, "check --judge p.txt .", "", 0),
        "ok: 1 input\n"
    );
    write_file(&folder, "2.in", "1\n1\n0\n");
    let report = run(&folder, "check --judge p.txt .", "", 1);
    assert_mentions(&report, &["2.in: INVALID at line 3"]);
}

#[test]
fn a_strict_check_refuses_what_only_we_would_read() {
    let folder = folder_with("check-strict", ANY_MOVE, INPUT);
    let strict = "check --judge p.txt --strict";
    run(&folder, strict, "1\n2 10 7\n", 0);
    for (loose, place) in [
        ("1\n2\n1e1 7\n", "line 3, column 2"),
        ("1\n2\n10,7\n", "line 3, column 3"),
        ("1\n+2\n10 7\n", "line 2, column 1"),
        ("1\r\n2\r\n10 7\r\n", "line 1, column 2"),
        ("1\n2\n10  7\n", "line 3, column 4"),
        ("1\n2\n10 7", "line 3, column 5"),
        ("1\n2\n10 7\n\n", "line 4, column 1"),
        ("\u{feff}1\n2\n10 7\n", "line 1, column 1"),
    ] {
        run(&folder, "check --judge p.txt", loose, 0);
        assert_mentions(&run(&folder, strict, loose, 1), &[place]);
    }
}

#[test]
fn spacing_can_be_ignored_but_not_where_it_parts_two_numbers() {
    let folder = folder_with("check-spacing", ANY_MOVE, INPUT);
    for (output, status) in [
        ("lose win 3 6", 0),
        ("\n lose\n\nwin\t3\n6 ", 0),
        ("lose win 36", 1),
        ("lo se win 3 6", 1),
        ("lose win 3 6 0", 1),
        ("lose win 3", 1),
    ] {
        run(
            &folder,
            "check --judge p.txt --ignore-spacing 1.in -",
            output,
            status,
        );
    }
}

#[test]
fn an_output_is_right_with_any_choice_and_in_any_saved_form() {
    let folder = folder_with("check-output", ANY_MOVE, INPUT);
    let check = |output, status| run(&folder, "check --judge p.txt 1.in -", output, status);
    for right in [
        "lose\nwin\n1 2\n",
        "\u{feff}lose \r\nwin\r\n2 4",
        "lose\nwin\n3 6\n\n",
    ] {
        assert_eq!(check(right, 0), "ok\n");
    }
    for (wrong, said) in [
        ("win\n", "case 1, line 1, column 1"),
        ("lose\nwin\n3 5\n", "case 2, line 3, column 3"),
        ("lose\nwin\n4 0\n", "any of 3 choices"),
        ("lose\nwin\n3 60\n", "expected \"3 6\""),
        ("lose\nwin 1 2\n", "line 2, column 4"),
        ("lose\nwin\n", "found    the end of the output"),
        ("lose\nwin\n1 2\n2 4\n", "expected the end of the output"),
        ("Lose\nWin\n1 2\n", "--ignore-case"),
        ("", "case 1"),
    ] {
        assert_mentions(&check(wrong, 1), &["WRONG", said]);
    }
    run(
        &folder,
        "check --judge p.txt --ignore-case 1.in -",
        "LOSE\nWin\n1 2\n",
        0,
    );
    write_file(&folder, "1.ans", "lose\nwin\n1 2\n");
    run(
        &folder,
        "check --judge p.txt 1.in - 1.ans",
        "lose\nwin\n3 6\n",
        0,
    );
    write_file(&folder, "short.in", "1\n2\n4");
    let message = run(&folder, "check --judge p.txt short.in 1.ans", "", 3);
    assert_mentions(&message, &["short.in, line 3"]);
}

/// The twin lists every right output. Choices that start alike make a greedy checker fail.
#[test]
fn nested_and_ambiguous_choices_accept_just_the_outputs_that_can_be_listed() {
    let problem =
        "cases once\nread a[] b[]\nchoose x in a\n  write x\n  choose y in b[:x%3]\n    write y
choose z in b\n  write z\nprint";
    let mut random = Random::new(5);
    for _ in 0..12 {
        let mut list = || Vec::from_iter((0..3).map(|_| *random.pick(&[1, 2, 11, 12, 21])));
        let (a, b) = (list(), list());
        let mut right = Vec::new();
        for x in &a {
            let inner = b[..x % 3].iter().map(|y| y.to_string());
            for y in inner.chain((x % 3 == 0).then(String::new)) {
                right.extend(b.iter().map(|z| format!("{x}{y}{z}")));
            }
        }
        let folder = folder_with("check-choices", problem, &format!("3 {a:?} 3 {b:?}"));
        for _ in 0..6 {
            let mut output = random.pick(&right).clone();
            if random.chance(0.5) {
                output.insert(random.between(0, 2) as usize, *random.pick(&['1', '2']));
            }
            let status = i32::from(!right.contains(&output));
            run(&folder, "check --judge p.txt 1.in -", &output, status);
        }
    }
}

#[test]
fn the_answer_file_decides_only_what_cannot_be_searched() {
    let problem = "read n\nrule n-k for k in 1..n if popcount(n^k) == 3\ngame rule n\nprint value";
    let folder = folder_with("check-answer", problem, "1 1e15");
    write_file(&folder, "1.ans", "7\n");
    let line = "check --judge p.txt --budget 0.05s 1.in -";
    run(&folder, line, "7", 3);
    assert_mentions(
        &run(&folder, &format!("{line} 1.ans"), "7", 0),
        &["answer file"],
    );
    run(&folder, &format!("{line} 1.ans"), "8", 1);
}

#[test]
fn kattis_gets_its_own_arguments_and_statuses() {
    let folder = folder_with("check-kattis", ANY_MOVE, INPUT);
    let validator = "check --judge p.txt --kattis";
    assert_eq!(run(&folder, validator, INPUT, 42), "");
    assert_mentions(&run(&folder, validator, "1\n1\n0\n", 43), &["line 3"]);
    write_file(&folder, "feedback/1.ans", "");
    let checker = format!("{validator} 1.in feedback/1.ans feedback/ case_sensitive");
    assert_eq!(run(&folder, &checker, "lose\nwin\n2 4\n", 42), "");
    assert_eq!(run(&folder, &checker, "lose\nlose\n", 43), "");
    let message = fs::read_to_string(folder.join("feedback/judgemessage.txt"));
    assert_mentions(&message.unwrap(), &["case 2"]);
    run(&folder, &format!("{validator} 1.in feedback/1.ans"), "", 2);
}

#[cfg(unix)]
#[test]
fn verify_holds_a_program_to_the_problem_with_or_without_expected_files() {
    let folder = folder_with("check-verify", ANY_MOVE, INPUT);
    let verify = |printed: &str, status| {
        let command = format!("printf '{printed}'");
        let mut run = grundy(&["verify", "--judge", "p.txt", "--run", &command, "."]);
        let run = run.current_dir(&folder).assert().code(status);
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    };
    verify("lose\nwin\n3 6\n", 0);
    assert_mentions(&verify("lose\nlose\n", 1), &["WRONG", "case 2, line 2"]);
    write_file(&folder, "1.out", "lose\nwin\n2 4\n");
    verify("lose\nwin\n3 6\n", 0);
    run(&folder, "verify --judge p.txt .", "", 0);
    write_file(&folder, "1.out", "lose\nlose\n");
    assert_mentions(&verify("lose\nwin\n3 6\n", 1), &["ANSWER", "case 2"]);
    assert_mentions(
        &run(&folder, "verify --judge p.txt .", "", 1),
        &["WRONG", "case 2"],
    );
}
