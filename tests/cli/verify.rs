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
