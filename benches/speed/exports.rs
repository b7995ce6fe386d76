//! Exported programs, built as a judge would build them.

use std::fs;
use std::process::Command;

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, median, scratch};
use crate::input::WORKLOADS;
use crate::presets::{distinct_ids, input_file};

const MOST_OF_FREAD: f64 = 1.1;
const MOST_MIB: f64 = 128.0;

/// The export of `subject` in Rust and in C++.
fn exported(subject: &[&str]) -> [Run; 2] {
    let source =
        |language| Run::new(GRUNDY, &[&["export", "--lang", language], subject].concat()).output();
    let (file, rust) = (scratch("exported.rs"), scratch("exported-rust"));
    fs::write(&file, source("rust")).expect("the source can be written");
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
    let cpp = compile_cpp(
        "exported-cpp",
        &String::from_utf8_lossy(&source("cpp")),
        &["-O2"],
    );
    [rust, cpp].map(|program| Run::new(program, &[]))
}

pub fn run(filter: &str) {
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
    println!("\n| preset | Rust seconds | Rust MiB | C++ seconds | C++ MiB |");
    println!("|---|---|---|---|---|");
    for id in distinct_ids().iter().filter(|id| id.contains(filter)) {
        let file = input_file(id);
        let expected = Run::new(GRUNDY, &["--judge", id]).reading(&file).output();
        let [rust, cpp] = exported(&["--judge", id]).map(|program| {
            let program = program.reading(&file);
            assert!(program.output() == expected, "{program:?} is wrong on {id}");
            let seconds = median((0..3).map(|_| program.seconds()).collect());
            let most_seconds = if id == "boj-16877" { 0.5 } else { 1.0 };
            format!(
                "{} | {}",
                against(seconds, most_seconds),
                against(program.peak_mib(), MOST_MIB)
            )
        });
        println!("| {id} | {rust} | {cpp} |");
    }
}
