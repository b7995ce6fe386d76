//! `grundy verify`.

use std::path::PathBuf;

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

fn folder_of(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = scratch(name);
    for (file, content) in files {
        write_file(&folder, file, content);
    }
    folder
}

fn report(folder: &PathBuf, arguments: &[&str], status: i32) -> String {
    let run = grundy(&[&["verify"], arguments].concat())
        .current_dir(folder)
        .assert();
    String::from_utf8_lossy(&run.code(status).stderr("").get_output().stdout)
        .replace('\\', "/")
        .replace("//", "\\")
}

#[test]
fn the_shipped_samples_pass_and_cover_every_game() {
    let report = answers(&["verify", "samples"], "").replace('\\', "/");
    assert_mentions(&report, &[" passed, 0 failed\n"]);
    for line in answers(&["games"], "")
        .lines()
        .filter(|line| !line.starts_with(' '))
    {
        let game = line.split(' ').next().unwrap();
        assert_mentions(&report, &[&format!("samples/{game}/")]);
    }
}

#[test]
fn every_tools_file_names_are_found_and_the_folder_picks_the_game() {
    let (input, output) = ("1\n2 1 2\n", "First\n");
    let folder = folder_of(
        "verify-names",
        &[
            ("nim/sample-1.in", input),
            ("nim/sample-1.out", "wrong"),
            ("nim/sample-1.ans", output),
            ("nim/data/secret/group/a.in", input),
            ("nim/data/secret/group/a.ans", output),
            ("nim/tests/01", input),
            ("nim/tests/01.a", output),
            ("nim/in/x.txt", input),
            ("nim/out/x.txt", output),
            ("nim/in_1.txt", input),
            ("nim/out_1.txt", output),
            ("nim/notes.txt", "no sample"),
            ("named.in", "nim 1 1"),
            ("named.out", output),
        ],
    );
    assert_mentions(&report(&folder, &["."], 0), &["6 passed, 0 failed"]);
    assert_mentions(&report(&folder, &["nim"], 0), &["5 passed"]);
    assert_mentions(
        &report(&folder, &["nim/tests/01", "nim/in"], 0),
        &["2 passed"],
    );
    assert_mentions(
        &report(&folder.join("nim"), &["sample-1.in"], 0),
        &["1 passed"],
    );
    assert_mentions(
        &report(&folder, &["nim", "named.in"], 1),
        &["ERROR", "line 1, column 1"],
    );
}

/// An input and its expected file.
const LAYOUTS: [(&str, &str); 18] = [
    ("in/X.in", "out/X.out"),
    ("in/sample_01", "out/sample_01"),
    ("in/out_of_range.txt", "out/out_of_range.txt"),
    ("in/group/case.big", "out/group/case.big"),
    ("in/1.txt", "out/1.out"),
    ("input/input00.txt", "output/output00.txt"),
    ("test_in/X", "test_out/X"),
    ("test_in/1.in", "test_out/1.in"),
    ("Inputs/01.TXT", "Expected/01.TXT"),
    ("game.in.1a", "game.out.1a"),
    ("game.in.12", "game.out.12"),
    ("sample_input_1.txt", "sample_output_1.txt"),
    ("sampleInput2.txt", "sampleOutput2.txt"),
    ("1.in.txt", "1.ans.txt"),
    ("small_out.in", "small_out.out"),
    ("input.txt", "output.txt"),
    ("7.dat", "7.sol"),
    ("1.IN", "1.OUT"),
];

#[test]
fn one_rule_pairs_every_layout_so_that_a_wrong_or_missing_file_shows() {
    for (input, expected) in LAYOUTS {
        let clutter = [
            ("main.cpp", ""),
            ("input.tex", ""),
            ("a", ""),
            ("a.out", ""),
        ];
        let folder = folder_of("verify-layout", &clutter);
        write_file(&folder, "nim/right.in", "1  1 0");
        write_file(&folder, "nim/right.out", "Second");
        let (input, expected) = (format!("nim/{input}"), format!("nim/{expected}"));
        write_file(&folder, &input, "1  1 5");
        let alone = grundy(&["verify", "."]).current_dir(&folder).output();
        let alone = String::from_utf8(alone.unwrap().stdout).unwrap();
        assert_mentions(&alone.replace('\\', "/"), &[&input, "1 passed"]);
        write_file(&folder, &expected, "First");
        let right = report(&folder, &["."], 0);
        assert_eq!(right.lines().nth(2), Some("2 passed, 0 failed"), "{right}");
        assert_mentions(&report(&folder, &[&input], 0), &["1 passed"]);
        write_file(&folder, &expected, "Second");
        assert_mentions(
            &report(&folder, &["."], 1),
            &["WRONG", "1 passed, 1 failed"],
        );
    }
}

#[test]
fn a_whole_package_is_checked_without_its_invalid_inputs() {
    let folder = folder_of(
        "verify-package",
        &[
            ("tests/01", "nim 1 1"),
            ("tests/01.a", "First"),
            ("files/tests/validator-tests/01", "nim x"),
            ("files/tests/checker-tests/01", "nim 1 1"),
            ("files/tests/checker-tests/01.a", "Second"),
            ("data/invalid_input/1.in", "nim x"),
            ("data/secret/invalid/1.in", "nim 0"),
            ("data/secret/invalid/1.ans", "Second"),
            ("generators/manual.in", "nim 0"),
            ("generators/generators.yaml", "data:\n  sample:\n"),
        ],
    );
    let report = report(&folder, &["."], 0);
    assert_mentions(&report, &["validator-tests: ", "2 passed, 0 failed"]);
    assert_eq!(report.matches("skipped").count(), 4, "{report}");
}

#[test]
fn cargo_competes_samples_are_read_from_its_yaml() {
    let suite = "---\ntype: Batch\nmatch: Lines\n\ncases:\n  - name: sample1\n    in: |\n      2\n      1 3\n\n      \
        2 4 4\n    out: |-\n      First\n      Second\n  # by hand\n  - in: \"1\\n1 0 \\n\"\n    timelimit: ~\n    out: First\n\n\
        extend:\n  - type: Text\n    in: /in/*.txt\n";
    for line_end in ["\n", "\r\n"] {
        let suite = suite.replace('\n', line_end);
        let folder = folder_of("verify-yaml", &[("testcases/nim.yml", &suite)]);
        let parts = [
            "nim.yml: sample1\nWRONG",
            "nim.yml: 2\n",
            "1 passed, 1 failed",
        ];
        assert_mentions(&report(&folder, &["."], 1), &parts);
        assert_mentions(&report(&folder, &["testcases/nim.yml"], 1), &parts);
    }
    let folder = folder_of("verify-yaml", &[("a.yml", "cases:\n  - in: >\n      1\n")]);
    assert_mentions(&report(&folder, &["."], 1), &["ERROR", "line 2"]);
}

#[test]
fn letter_case_counts_unless_it_is_to_be_ignored() {
    let folder = folder_of("verify-case", &[("1.in", "nim 1 1"), ("1.out", "FIRST")]);
    assert_mentions(&report(&folder, &["."], 1), &["WRONG", "--ignore-case"]);
    assert_mentions(&report(&folder, &["--ignore-case", "."], 0), &["1 passed"]);
}

#[test]
fn cases_run_in_natural_order() {
    let folder = folder_of("verify-order", &[("10.in", ""), ("2.in", ""), ("1.in", "")]);
    let report = report(&folder, &["."], 1);
    let names: Vec<&str> = report
        .lines()
        .filter(|line| line.ends_with(".in"))
        .filter_map(|line| line.rsplit('/').next())
        .collect();
    assert_eq!(names, ["1.in", "2.in", "10.in"]);
}

#[test]
fn line_ends_are_forgiven_and_other_differences_are_made_visible() {
    let check = |expected, status| {
        let folder = folder_of(
            "verify-compare",
            &[("1.in", "nim 1 1 nim 0"), ("1.out", expected)],
        );
        report(&folder, &["."], status)
    };
    for forgiven in [
        "\u{feff}First \r\nSecond",
        "First\rSecond\r",
        "First\nSecond\n\n\n",
    ] {
        assert_mentions(&check(forgiven, 0), &["1 passed"]);
    }
    for (expected, shown) in [
        ("First Second\n", "line 1, column 6"),
        ("First\n\nSecond\n", "line 2, column 1"),
        ("First\nSecond\u{200b}\n", "u{200b}"),
        ("First\nS\u{435}cond\n", "U+0435"),
        ("First\n", "expected the end of the output"),
        ("First\nSecond\nFirst\n", "found    the end of the output"),
    ] {
        assert_mentions(&check(expected, 1), &["WRONG", shown, "0 passed, 1 failed"]);
    }
}

#[test]
fn a_missing_expected_file_and_an_empty_folder_are_failures() {
    assert_mentions(
        &report(&folder_of("verify-lone", &[("1.in", "")]), &["."], 1),
        &["no expected file"],
    );
    assert_mentions(
        &report(&folder_of("verify-empty", &[]), &["."], 1),
        &["no cases found"],
    );
    assert_mentions(&refusal(&["verify", "nowhere"], ""), &["nowhere"]);
    assert_mentions(&refusal(&["verify"], ""), &["needs a file or folder"]);
}

#[cfg(unix)]
#[test]
fn another_program_gets_a_verdict_for_each_way_to_fail() {
    let folder = folder_of("verify-run", &[("1.in", "7\n"), ("1.out", "7\n")]);
    assert_mentions(
        &report(&folder, &["--run", "cat | cat", "."], 0),
        &["1 passed"],
    );
    for (command, limit, parts) in [
        ("echo 8", "60", ["WRONG", "\"8\""]),
        ("cat; echo broken >&2; exit 3", "60", ["CRASH", "broken"]),
        ("kill -s SEGV $$", "60", ["CRASH", "SIGSEGV"]),
        ("sleep 1000 | cat", "0.1", ["TIMEOUT", "0.1 s"]),
        ("yes", "60", ["WRONG", "more than 256 MiB"]),
    ] {
        assert_mentions(
            &report(&folder, &["--run", command, "--time-limit", limit, "."], 1),
            &parts,
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_that_a_program_starts_outlives_it() {
    let folder = folder_of("verify-forks", &[("1.in", "7\n"), ("1.out", "7\n")]);
    let stays = "sh -c 'echo $$ > id; exec sleep 1000'";
    for (start, end, status) in [
        (format!("{stays} &"), "cat", 0),
        (format!("setsid {stays} &"), "cat", 0),
        (format!("(setsid {stays} >/dev/null 2>&1 &);"), "cat", 0),
        (format!("setsid {stays} &"), "yes", 1),
    ] {
        let command = format!("rm -f id; {start} until [ -s id ]; do sleep 0.01; done; {end}");
        report(
            &folder,
            &["--run", &command, "--time-limit", "200", "."],
            status,
        );
        let id = std::fs::read_to_string(folder.join("id")).unwrap();
        assert!(
            !PathBuf::from("/proc").join(id.trim()).exists(),
            "{command}"
        );
    }
}
