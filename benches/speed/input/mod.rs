//! Reading contest input, beside four C++ readers that check nothing.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, scratch};

pub struct Workload {
    pub name: &'static str,
    pub game: &'static str,
    lines_per_case: usize,
    /// The most that our time may be of the mmap baseline's.
    target: f64,
}

#[rustfmt::skip]
pub const WORKLOADS: [Workload; 5] = [
    Workload { name: "nim-wide", game: "nim", lines_per_case: 2, target: 0.95 },
    Workload { name: "nim-64", game: "nim", lines_per_case: 2, target: 0.95 },
    Workload { name: "nim-ragged", game: "nim", lines_per_case: 2, target: 0.65 },
    Workload { name: "nim-tiny", game: "nim", lines_per_case: 2, target: 0.65 },
    Workload { name: "bash-many", game: "bash", lines_per_case: 1, target: 0.95 },
];

impl Workload {
    pub fn file(&self) -> PathBuf {
        generated(&format!("{}.txt", self.name), || {
            let generator = compile_cpp("gen", include_str!("gen.cpp"), &["-O2", "-std=c++17"]);
            Run::new(generator, &[self.name]).output()
        })
    }

    /// `reader` is `scanf`, `cin`, `fread` or `mmap`.
    pub fn baseline(&self, reader: &str) -> Run {
        let flags = ["-O3", "-march=native", "-std=c++17"];
        let program = compile_cpp("baseline", include_str!("baseline.cpp"), &flags);
        Run::new(program, &[reader, self.game])
    }

    /// The same cases, each with its game's name in front.
    fn named_file(&self) -> PathBuf {
        generated(&format!("{}-named.txt", self.name), || {
            let text = fs::read(self.file()).expect("the workload can be read");
            let mut named = Vec::new();
            for (index, line) in text.split_inclusive(|&byte| byte == b'\n').enumerate() {
                if index > 0 && (index - 1) % self.lines_per_case == 0 {
                    named.extend(self.game.bytes().chain([b' ']));
                }
                named.extend(line);
            }
            named
        })
    }
}

fn generated(name: &str, content: impl FnOnce() -> Vec<u8>) -> PathBuf {
    let path = scratch(name);
    if !path.exists() {
        let partial = path.with_extension("partial");
        // Synced, or the kernel would write it out on a core that is being timed.
        let written = fs::File::create(&partial)
            .and_then(|mut file| file.write_all(&content()).and_then(|()| file.sync_all()));
        written.expect("the input can be written");
        fs::rename(partial, &path).expect("the input can be renamed");
    }
    path
}

pub fn run(filter: &str) {
    println!(
        "| workload | ms | file: mmap | file: fread | named: fread | pipe: mmap | pipe: fread | pipe: cin | pipe: scanf | MiB |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for workload in WORKLOADS
        .iter()
        .filter(|workload| workload.name.contains(filter))
    {
        let file = workload.file();
        let ours = || Run::new(GRUNDY, &[workload.game]);
        let theirs = |reader| workload.baseline(reader).reading(&file);
        let named = Run::new(GRUNDY, &[]).reading(&workload.named_file());
        let expected = theirs("mmap").output();
        for run in [
            &ours().reading(&file),
            &ours().piped(&file),
            &named,
            &theirs("fread"),
        ] {
            assert!(
                run.output() == expected,
                "{run:?} disagrees with the mmap baseline"
            );
        }
        let mapped = compare(&ours().reading(&file), &theirs("mmap"), 61);
        let piped = |reader, rounds| {
            let theirs = workload.baseline(reader).piped(&file);
            against(compare(&ours().piped(&file), &theirs, rounds).ratio, 1.0)
        };
        println!(
            "| {} | {:.0} | {} | {:.2} | {} | {} | {} | {} | {} | {} |",
            workload.name,
            mapped.ours * 1e3,
            against(mapped.ratio, workload.target),
            compare(&ours().reading(&file), &theirs("fread"), 3).ratio,
            against(compare(&named, &theirs("fread"), 5).ratio, 1.25),
            piped("mmap", 5),
            piped("fread", 5),
            piped("cin", 1),
            piped("scanf", 1),
            against(ours().reading(&file).peak_mib(), 16.0),
        );
    }
    if "growth".contains(filter) {
        growth();
    }
    if "start".contains(filter) {
        start();
    }
}

/// Ten times the input should take ten times as long, in the same memory.
fn growth() {
    let text = fs::read(WORKLOADS[3].file()).expect("the workload can be read");
    let cases = text
        .splitn(2, |&byte| byte == b'\n')
        .last()
        .expect("it has a count line");
    let run = |file: &Path| Run::new(GRUNDY, &["nim", "--cases", "eof"]).reading(file);
    let small = run(&generated("growth-2.txt", || cases.repeat(2)));
    let large = run(&generated("growth-20.txt", || cases.repeat(20)));
    println!(
        "\nTen times the input (44 to 440 MB): {:.1} times as long, in {} MiB.",
        compare(&large, &small, 5).ratio,
        against(large.peak_mib(), 16.0)
    );
}

fn start() {
    let file = generated("one-case.txt", || b"1\n3\n1 2 3\n".into());
    let ours = Run::new(GRUNDY, &["nim"]).reading(&file);
    let times = compare(&ours, &WORKLOADS[0].baseline("cin").reading(&file), 301);
    println!(
        "\nOne case: {:.2} ms, {} of a C++ iostream program's {:.2} ms.",
        times.ours * 1e3,
        against(times.ratio, 1.0),
        times.theirs * 1e3
    );
}
