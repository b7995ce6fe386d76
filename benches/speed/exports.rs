//! Exported programs, built and run as a judge would. The filter may be `workloads`, `python`, part
//! of a name, or `python:` and part of a name.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, median, scratch};
use crate::input::WORKLOADS;
use crate::presets::{distinct_ids, input_file};

const MOST_OF_FREAD: f64 = 1.1;
const MOST_MIB: f64 = 128.0;

fn source(language: &str, subject: &[&str]) -> String {
    let arguments = [&["export", "--lang", language], subject].concat();
    String::from_utf8(Run::new(GRUNDY, &arguments).output()).expect("an export is ASCII")
}

/// The export of `subject` in Rust and in C++.
fn exported(subject: &[&str]) -> [Run; 2] {
    let (file, rust) = (scratch("exported.rs"), scratch("exported-rust"));
    fs::write(&file, source("rust", subject)).expect("the source can be written");
    let status = Command::new("rustc")
        .arg("-O")
        .arg(&file)
        .arg("-o")
        .arg(&rust)
        .status();
    assert!(
        status.expect("rustc is installed").success(),
        "{subject:?} compiles"
    );
    let cpp = compile_cpp("exported-cpp", &source("cpp", subject), &["-O2"]);
    [rust, cpp].map(|program| Run::new(program, &[]))
}

pub fn run(filter: &str) {
    if let Some(rest) = filter.strip_prefix("python") {
        return python(rest.trim_start_matches(':'));
    }
    workloads(filter);
    presets(filter);
}

fn workloads(filter: &str) {
    println!("| workload | fread ms | Rust | C++ |");
    println!("|---|---|---|---|");
    for workload in WORKLOADS
        .iter()
        .filter(|it| it.name.contains(filter) || filter == "workloads")
    {
        let file = workload.file();
        let baseline = workload.baseline("fread").reading(&file);
        let [rust, cpp] = exported(&[workload.game]).map(|program| {
            let program = program.reading(&file);
            assert!(
                program.output() == baseline.output(),
                "{program:?} is wrong"
            );
            compare(&program, &baseline, 21)
        });
        let [rust_ratio, cpp_ratio] = [&rust, &cpp].map(|it| against(it.ratio, MOST_OF_FREAD));
        println!(
            "| {} | {:.0} | {rust_ratio} | {cpp_ratio} |",
            workload.name,
            rust.theirs * 1e3
        );
    }
}

/// Each preset's id, its largest input, and the answer to that.
fn largest_inputs(filter: &str) -> impl Iterator<Item = (String, PathBuf, Vec<u8>)> {
    let ids = distinct_ids()
        .into_iter()
        .filter(move |id| id.contains(filter));
    ids.map(|id| {
        let file = input_file(&id);
        let expected = Run::new(GRUNDY, &["--judge", &id]).reading(&file).output();
        (id.to_string(), file, expected)
    })
}

fn presets(filter: &str) {
    println!("\nSeconds and MiB.\n\n| preset | Rust | C++ | Rust --short | C++ --short |");
    println!("|---|---|---|---|---|");
    for (id, file, expected) in largest_inputs(filter) {
        let measure = |program: Run| {
            let program = program.reading(&file);
            assert!(program.output() == expected, "{program:?} is wrong on {id}");
            let seconds = median((0..3).map(|_| program.seconds()).collect());
            let most_seconds = if id == "boj-16877" { 0.5 } else { 1.0 };
            format!(
                "{}, {}",
                against(seconds, most_seconds),
                against(program.peak_mib(), MOST_MIB)
            )
        };
        let full = exported(&["--judge", &id]).map(measure);
        let short = exported(&["--judge", &id, "--short"]).map(measure);
        println!("| {id} | {} | {} |", full.join(" | "), short.join(" | "));
    }
}

/// CPython is timed only where the header does not ask for PyPy, and then should take 2 s at most.
fn python(filter: &str) {
    let cpython = std::env::var("OLD_PYTHON").unwrap_or("python3".into());
    let pypy = std::env::var("PYPY").unwrap_or("pypy3".into());
    println!("Seconds of --short.\n\n| preset | CPython | PyPy |\n|---|---|---|");
    for (id, file, expected) in largest_inputs(filter) {
        let (script, text) = (
            scratch("exported.py"),
            source("python", &["--judge", &id, "--short"]),
        );
        fs::write(&script, &text).expect("the source can be written");
        let time = |python: &str| {
            let program = Run::new(python, &[&script.to_string_lossy()]).reading(&file);
            let started = Instant::now();
            assert!(program.output() == expected, "{program:?} is wrong on {id}");
            against(started.elapsed().as_secs_f64(), 2.0)
        };
        let on_cpython = if text.contains("PyPy") {
            "asks for PyPy".into()
        } else {
            time(&cpython)
        };
        println!("| {id} | {on_cpython} | {} |", time(&pypy));
    }
}
