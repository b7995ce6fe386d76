//! Finding built-in problems: `judges`, `--judge ID`, and folders named after one.

use crate::common::{answers, assert_mentions, refusal, scratch, write_file};
use crate::problem_files::saved;

#[test]
fn ids_ignore_case_and_punctuation() {
    for id in ["hdu-1846", "HDU1846", "Hdu_1846", "hdu 1846"] {
        assert_eq!(answers(&["--judge", id], "2  6 2  7 2"), "second\nfirst\n");
    }
}

#[test]
fn an_unknown_id_suggests_the_nearest() {
    let slips = [
        ("hdu-18466", "hdu-1846"),
        ("P2197", "luogu-p2197"),
        ("CF1194D", "codeforces-1194d"),
        ("cess-1730", "cses-1730"),
    ];
    for (slip, meant) in slips {
        assert_mentions(
            &refusal(&["--judge", slip], ""),
            &[&format!("did you mean \"{meant}\"")],
        );
    }
    assert_mentions(
        &refusal(&["--judge", "no/such/file.txt"], ""),
        &["problem file", "grundy judges"],
    );
    assert_mentions(&refusal(&["hdu1846"], ""), &["--judge hdu-1846"]);
}

#[test]
fn the_list_is_searched_and_marks_unseen_statements() {
    let found = answers(&["judges", "WYTHOFF", "poj"], "");
    assert_mentions(&found, &["poj-1067", "the same as HDU 1527"]);
    assert_eq!(found.lines().count(), 1);
    assert_mentions(
        &answers(&["judges", "uva1482"], ""),
        &["(statement not seen)"],
    );
    assert!(!answers(&["judges", "cses"], "").contains("not seen"));
    assert_mentions(
        &refusal(&["judges", "chess"], ""),
        &["no built-in problem matches"],
    );
}

#[test]
fn a_shown_file_is_one_to_start_from() {
    let file = saved(answers(&["judges", "--show", "POJ2960"], "").replace("\"W\"", "\"+\""));
    assert_eq!(answers(&["--judge", &file], "1 1  2  1 1  1 2  0"), "+L\n");
}

#[test]
fn verify_picks_a_problem_from_a_folders_name() {
    let folder = scratch("judge-folders");
    write_file(&folder, "HDU1847/test/sample-1.in", "2\n6\n");
    write_file(&folder, "HDU1847/test/sample-1.out", "Kiki\nCici\n");
    assert_mentions(
        &answers(&["verify", folder.to_str().unwrap()], ""),
        &["1 passed, 0 failed"],
    );
}

#[test]
fn a_problem_takes_no_other_format() {
    assert_mentions(
        &refusal(&["--judge", "hdu-1846", "--move"], ""),
        &["--move does not go with"],
    );
    assert_mentions(&refusal(&["nim", "--judge", "hdu-1846"], ""), &["not both"]);
}

#[test]
fn a_formula_known_only_for_some_piles_leaves_the_others_to_the_rule() {
    let id = ["--budget", "0.2s", "--judge", "cses-2207"];
    assert_eq!(
        answers(&id, "3  1222 1223 1000000"),
        "second\nfirst\nfirst\n"
    );
    assert_mentions(&refusal(&id, "1  1000000000000"), &["case 1"]);
}

#[test]
fn a_mistyped_search_or_a_missing_option_gets_a_suggestion() {
    assert_mentions(
        &refusal(&["judges", "wytoff"], ""),
        &["did you mean \"wythoff\"?\n"],
    );
    assert_mentions(&refusal(&["export", "hdu-1536"], ""), &["--judge hdu-1536"]);
}
