//! Exports, built and run beside the binary. `.ci/exports` runs the ignored test, which has them all.

mod agreement;
mod build;
mod games;
mod grammar;
mod language;
mod refusals;
mod targets;
mod toolchain;

use std::fs;
use std::path::Path;

use crate::common::{ROOT, answers, assert_mentions, scratch};
use crate::presets::ids_by_preset;
use crate::presets::twins::twin_of;
use build::{Job, check};
use toolchain::{Language, Toolchain};

/// A preset, with its samples and seeded inputs.
fn preset(ids: &[impl AsRef<str>]) -> Job {
    let id = ids[0].as_ref();
    let twin = twin_of(id).expect("every preset has a twin");
    let examples = twin.examples(11, if twin.has_one_case_an_input() { 8 } else { 100 });
    let mut job = Job::new(
        &["--judge", id],
        examples.into_iter().map(|example| example.input),
    );
    let folders = ids.iter().map(|id| format!("judges/{}", id.as_ref()));
    job.inputs.extend(folders.flat_map(|it| samples(&it)));
    job
}

fn samples(name: &str) -> Vec<Vec<u8>> {
    let files = fs::read_dir(Path::new(ROOT).join("samples").join(name))
        .into_iter()
        .flatten();
    let inputs = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|it| it == "in"));
    inputs.map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn a_few_exports_of_each_kind_answer_as_the_binary_does() {
    let folder = scratch("export-few-files");
    let mut jobs = vec![games::named()];
    jobs.extend(["hdu-1536", "atcoder-abc206-f", "luogu-p3185"].map(|id| preset(&[id])));
    jobs.extend(
        games::games()
            .into_iter()
            .filter(|job| ["wythoff", "kayles"].contains(&&*job.arguments[0])),
    );
    jobs.extend(language::files(&folder).into_iter().take(1));
    check(&Toolchain::at_hand(), "few", &jobs);
}

#[test]
#[ignore = "takes minutes and needs Rust 1.56: run .ci/exports"]
fn every_preset_answers_as_the_binary_does_on_every_compiler() {
    let tally = check(
        &Toolchain::all(),
        "presets",
        &Vec::from_iter(ids_by_preset().iter().map(|ids| preset(ids))),
    );
    for (language, median) in tally.short_lines {
        println!("{language:?}: the median --short has {median} lines");
        assert!(median <= if language == Language::Python { 20 } else { 35 });
    }
}

#[test]
#[ignore = "takes minutes and needs Rust 1.56: run .ci/exports"]
fn every_game_answers_as_the_binary_does_on_every_compiler() {
    let mut jobs = games::games();
    for job in &mut jobs {
        job.inputs.extend(samples(&job.arguments.join(" ")));
    }
    check(
        &Toolchain::all(),
        "games",
        &[jobs, games::framings(), vec![games::named()]].concat(),
    );
}

#[test]
#[ignore = "takes minutes and needs Rust 1.56: run .ci/exports"]
fn the_whole_language_answers_as_the_binary_does_on_every_compiler() {
    let folder = scratch("export-language-files");
    check(
        &Toolchain::all(),
        "language",
        &[language::files(&folder), games::rules()].concat(),
    );
}

#[test]
fn nim_has_only_what_it_needs() {
    for language in ["rust", "cpp", "python"] {
        let source = answers(&["export", "nim", "--lang", language], "");
        assert!(source.lines().count() <= 105, "{source}");
        assert!(
            !source.contains("mex") && !source.contains("write_u64"),
            "{source}"
        );
    }
}

#[test]
fn a_header_tells_a_proof_from_a_check() {
    let prose = |arguments: &[&str]| {
        answers(arguments, "")
            .replace("\n///", "")
            .replace("\n//", "")
    };
    assert_mentions(
        &prose(&["export", "kayles"]),
        &["from pile 71 on", "period 12", "proved", "% 12"],
    );
    assert_mentions(
        &prose(&["export", "--judge", "hdu-1847"]),
        &["proved by induction"],
    );
    assert_mentions(
        &prose(&["export", "--judge", "uva-1482"]),
        &["checked against the rule", "no proof"],
    );
    let trusted = prose(&[
        "export",
        "--rule",
        "n-k for k in 1..n/2",
        "--to",
        "1e18",
        "--trust-pattern",
    ]);
    assert_mentions(&trusted, &["observed on piles 0..", "NOT proved"]);
}

#[test]
fn the_ending_of_the_output_file_chooses_the_language() {
    let path = scratch("export-output").join("main.cpp");
    assert_eq!(
        answers(&["export", "bash", "-o", path.to_str().unwrap()], ""),
        ""
    );
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        answers(&["export", "bash", "--lang", "cpp"], "")
    );
}
