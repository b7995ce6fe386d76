//! `grundy gen`.

use std::fs;

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

fn generated(arguments: &[&str]) -> String {
    answers(&[&["gen"], arguments].concat(), "")
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere_and_no_seed_gives_others() {
    let seeded = generated(&["wythoff", "--to", "1e9", "--size", "medium", "--seed", "1"]);
    assert_eq!(
        Vec::from_iter(seeded.lines().rev().take(2)),
        ["31 19", "100000001 1"]
    );
    let unseeded = || generated(&["nim", "--size", "medium"]);
    assert_ne!(unseeded(), unseeded());
}

#[test]
fn every_kind_of_subject_gives_input_that_it_answers_both_ways() {
    #[rustfmt::skip]
    let subjects: &[&[&str]] = &[
        &["bash"], &["range"], &["moore"], &["euclid"], &["tree"], &["graph"], &["corners"], &["dynamic:2"],
        &["subtraction"], &["octal:0.07"], &["nim", "--cases", "until:0"],
        &["--rule", "n-k for k in S", "--with", "S=1,4"],
        &["--rule", "n-1; n-2", "--misere"],
        &["--rule", "state a{}: put(a,i,a[i]-2) for i in 0..len(a)-1"],
        &["--rule", "state a[],k: (a[1:],k-a[0]) if len(a) > 0"],
        &["--rule", "n-k for k in 1..n if k%2 == turn"],
    ];
    for subject in subjects {
        let input = generated(&[subject, &["--seed", "3"][..]].concat());
        assert_mentions(&answers(subject, input), &["First", "Second"]);
    }
}

#[test]
fn to_and_assume_hold_for_every_pile() {
    let numbers = |arguments: &[&str]| -> Vec<u64> {
        let input = generated(&[arguments, &["--size", "medium", "--cases", "eof"]].concat());
        let piles = input.lines().filter(|line| line.contains(' '));
        piles
            .flat_map(|line| line.split(' '))
            .map(|it| it.parse().unwrap())
            .collect()
    };
    assert_eq!(
        numbers(&["wythoff", "--to", "20", "--seed", "1"])
            .iter()
            .max(),
        Some(&20)
    );
    let rule = [
        "--rule",
        "state x,y: (x-1,y); (x,y-2)",
        "--to",
        "30",
        "--assume",
        "x < y",
    ];
    let pairs = numbers(&rule);
    assert!(!pairs.is_empty() && pairs.chunks(2).all(|it| it[0] < it[1] && it[1] <= 30));
}

#[test]
fn a_folder_gets_numbered_pairs_that_start_with_the_smallest_cases() {
    let folder = scratch("gen-pairs");
    let problem =
        "limits T <= 40, 1 <= n <= 1e9\nread n\nrule n-k for k in 1..n/2\ngame rule n\nprint 1 | 2";
    let (problem, tests) = (write_file(&folder, "p.txt", problem), folder.join("tests"));
    let tests_path = tests.to_str().unwrap();
    let run = grundy(&[
        "gen", "--judge", &problem, "--count", "10", "--seed", "1", "-o", tests_path,
    ])
    .assert()
    .success();
    // A proof answers the large piles.
    run.stderr("");
    assert_eq!(fs::read_dir(&tests).unwrap().count(), 20);
    assert!(
        fs::read_to_string(tests.join("01.in"))
            .unwrap()
            .starts_with("40\n1\n2\n3\n")
    );
    assert!(
        fs::read_to_string(tests.join("01.out"))
            .unwrap()
            .starts_with("2\n1\n2\n1\n1\n1\n2\n")
    );
    grundy(&["verify", "--judge", &problem, tests_path])
        .assert()
        .success();
    let again = grundy(&[
        "gen", "nim", "--count", "2", "--size", "small", "-o", tests_path,
    ])
    .assert();
    again.stderr(predicates::str::contains("older tests, such as 01.in"));
}

#[test]
fn inputs_that_cannot_be_answered_are_left_out_with_advice() {
    let tests = scratch("gen-unanswered");
    let rule = "n-k*k for k in 1..isqrt(n)";
    let run = grundy(&["gen", "--rule", rule, "--to", "1e15", "--budget", "0.1s"])
        .args(["--count", "4", "--seed", "1", "-o", tests.to_str().unwrap()])
        .assert();
    let said = String::from_utf8_lossy(&run.success().get_output().stderr).into_owned();
    assert_mentions(&said, &["larger inputs are left out", "grundy find"]);
    assert_eq!(fs::read_dir(&tests).unwrap().count(), 8);
}

#[test]
fn mistakes_say_what_to_type() {
    for (arguments, message) in [
        (&["gen"][..], "name a game"),
        (&["gen", "cses-1730"], "--judge cses-1730"),
        (&["gen", "nim", "--size", "huge"], "small, medium or max"),
        (&["gen", "nim", "--count", "3"], "-o DIR"),
        (
            &["gen", "nim", "--assume", "n > 1"],
            "--assume needs --rule",
        ),
        (
            &["gen", "--rule", "n-1", "--assume", "m > 1"],
            "--assume, line 1, column 1",
        ),
        (&["gen", "octal"], "octal:0.77"),
    ] {
        assert_mentions(&refusal(arguments, ""), &[message]);
    }
}
