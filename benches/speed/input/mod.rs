//! Reading contest input, beside four C++ readers that check nothing.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, scratch};

pub struct Workload {
    pub name: &'static str,
    pub game: &'static str,
    lines_per_case: usize,
    /// The share of the mmap baseline's time that we aim at, on two cores.
    target: f64,
}

#[rustfmt::skip]
pub const WORKLOADS: [Workload; 5] = [
    Workload { name: "nim-wide", game: "nim", lines_per_case: 2, target: 0.45 },
    Workload { name: "nim-64", game: "nim", lines_per_case: 2, target: 0.5 },
    Workload { name: "nim-ragged", game: "nim", lines_per_case: 2, target: 0.3 },
    Workload { name: "nim-tiny", game: "nim", lines_per_case: 2, target: 0.3 },
    Workload { name: "bash-many", game: "bash", lines_per_case: 1, target: 0.5 },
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

    /// The same cases with a comma for each space. The baselines take that for a space too.
    fn comma_file(&self) -> PathBuf {
        generated(&format!("{}-commas.txt", self.name), || {
            let text = fs::read(self.file()).expect("the workload can be read");
            let text = String::from_utf8(text).expect("the workload is ASCII");
            // A short line such as 5,100 might be one number, and is refused.
            let line = |line: &str| match line.ends_with(" 100\n") {
                true => line.to_owned(),
                false => line.replace(' ', ","),
            };
            String::from_iter(text.split_inclusive('\n').map(line)).into()
        })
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
        "| workload | ms | mmap | mmap, one core | fread | named: unnamed | commas: fread | pipe: mmap | pipe: fread | pipe: cin | pipe: scanf | MiB |"
    );
    println!("{}|", "|---".repeat(12));
    for workload in WORKLOADS
        .iter()
        .filter(|workload| workload.name.contains(filter))
    {
        let file = workload.file();
        let ours = || Run::new(GRUNDY, &[workload.game]);
        let theirs = |reader| workload.baseline(reader).reading(&file);
        let named = Run::new(GRUNDY, &[]).reading(&workload.named_file());
        let commas = ours().reading(&workload.comma_file());
        let expected = theirs("mmap").output();
        for run in [
            &ours().reading(&file),
            &ours().piped(&file),
            &named,
            &commas,
            &theirs("fread"),
        ] {
            assert!(
                run.output() == expected,
                "{run:?} disagrees with the mmap baseline"
            );
        }
        let mapped = compare(&ours().reading(&file), &theirs("mmap"), 41);
        let alone = ours().reading(&file).on_one_core();
        let piped = |reader, rounds| {
            let theirs = workload.baseline(reader).piped(&file);
            against(compare(&ours().piped(&file), &theirs, rounds).ratio, 1.0)
        };
        println!(
            "| {} | {:.0} | {} | {} | {:.2} | {:.2} | {} | {} | {} | {} | {} | {} |",
            workload.name,
            mapped.ours * 1e3,
            against(mapped.ratio, workload.target),
            against(
                compare(&alone, &theirs("mmap").on_one_core(), 41).ratio,
                1.0
            ),
            compare(&ours().reading(&file), &theirs("fread"), 5).ratio,
            compare(&named, &ours().reading(&file), 15).ratio,
            against(compare(&commas, &theirs("fread"), 5).ratio, 1.0),
            piped("mmap", 5),
            piped("fread", 5),
            piped("cin", 1),
            piped("scanf", 1),
            against(ours().reading(&file).peak_mib(), 16.0),
        );
    }
    if "negative".contains(filter) {
        negative_numbers();
    }
    if "growth".contains(filter) {
        growth();
    }
    if "start".contains(filter) {
        start();
    }
}

/// No game of the catalogue reads them, so a problem file sums the lists of nim-wide, with a minus
/// sign before each odd number.
fn negative_numbers() {
    let file = generated("negative.txt", || {
        let text = fs::read_to_string(WORKLOADS[0].file()).expect("the workload can be read");
        let signed = |token: &str| match token.trim_end().ends_with(['1', '3', '5', '7', '9']) {
            true => format!("-{token}"),
            false => token.into(),
        };
        String::from_iter(text.split_inclusive([' ', '\n']).map(signed)).into()
    });
    let problem = generated("sums.txt", || {
        b"limits -1e9 <= a <= 1e9\nread n a[n]\nprint sum(a)\n".into()
    });
    let ours = Run::new(GRUNDY, &["--judge", &problem.to_string_lossy()]).reading(&file);
    let peer = compile_cpp(
        "signed",
        include_str!("signed.cpp"),
        &["-O3", "-march=native"],
    );
    let theirs = Run::new(peer, &[]).reading(&file);
    assert!(ours.output() == theirs.output(), "the sums differ");
    let ratio = compare(&ours, &theirs, 11).ratio;
    println!(
        "\nNegative numbers: {} of an fread loop's time.",
        against(ratio, 1.0)
    );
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
