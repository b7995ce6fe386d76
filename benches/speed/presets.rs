//! Every judge preset at its limits, generated and solved, and what a preset costs over its game run directly.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use crate::harness::{GRUNDY, Run, against, compare, median, scratch};
use crate::input::WORKLOADS;

const MOST_SECONDS: f64 = 0.5;
const MOST_SECONDS_TO_GENERATE: f64 = 1.0;
const MOST_MIB: f64 = 128.0;
const MOST_OVERHEAD: f64 = 1.25;
const ROUNDS: usize = 3;

/// One id for each distinct preset in the binary.
pub fn distinct_ids() -> Vec<String> {
    let listing =
        String::from_utf8(Run::new(GRUNDY, &["judges"]).output()).expect("the list is UTF-8");
    let ids = listing.lines().filter_map(|line| line.split(' ').next());
    let mut texts = HashSet::new();
    let is_new = |id: &&str| texts.insert(Run::new(GRUNDY, &["judges", "--show", id]).output());
    ids.filter(is_new).map(String::from).collect()
}

fn generator(id: &str) -> Run {
    Run::new(
        GRUNDY,
        &["gen", "--judge", id, "--size", "max", "--seed", "1"],
    )
}

/// Writes the preset's input at its limits, over the one before, and gives its path.
pub fn input_file(id: &str) -> PathBuf {
    let input = generator(id).output();
    let path = scratch("preset.txt");
    fs::write(&path, input).expect("the input can be written");
    path
}

pub fn run(filter: &str) {
    let mut ids = distinct_ids();
    ids.retain(|id| id.contains(filter));
    if !ids.is_empty() {
        at_limits(&ids);
    }
    if "overhead".contains(filter) {
        overhead();
    }
}

fn at_limits(ids: &[String]) {
    println!("| preset | input MB | `gen` seconds | `solve` seconds | MiB |");
    println!("|---|---|---|---|---|");
    let mut slowest = 0.0f64;
    let mut slowest_to_generate = 0.0f64;
    let mut largest = 0.0f64;
    for id in ids {
        let file = input_file(id);
        let megabytes = fs::metadata(&file).expect("it was just written").len() as f64 / 1e6;
        let run = Run::new(GRUNDY, &["--judge", id]).reading(&file);
        let (generating, mib) = (generator(id).seconds(), run.peak_mib());
        slowest_to_generate = generating.max(slowest_to_generate);
        let seconds = median((0..ROUNDS).map(|_| run.seconds()).collect());
        println!(
            "| {id} | {megabytes:.1} | {} | {} | {} |",
            against(generating, MOST_SECONDS_TO_GENERATE),
            against(seconds, MOST_SECONDS),
            against(mib, MOST_MIB)
        );
        (slowest, largest) = (slowest.max(seconds), largest.max(mib));
    }
    println!(
        "\n`gen --size max` takes at most {} s, and `solve` at most {} s and {} MiB.",
        against(slowest_to_generate, MOST_SECONDS_TO_GENERATE),
        against(slowest, MOST_SECONDS),
        against(largest, MOST_MIB)
    );
}

fn overhead() {
    let tiny = WORKLOADS
        .iter()
        .find(|workload| workload.name == "nim-tiny");
    let file = tiny.expect("nim-tiny is a workload").file();
    let preset = Run::new(GRUNDY, &["--judge", "cses-1730"]).reading(&file);
    let direct = Run::new(GRUNDY, &["nim"]).reading(&file);
    assert!(
        preset.output() == direct.output().to_ascii_lowercase(),
        "the preset disagrees with its game"
    );
    let times = compare(&preset, &direct, 21);
    println!(
        "\n`--judge cses-1730` on nim-tiny: {:.0} ms, {} of the {:.0} ms that `nim` takes.",
        times.ours * 1e3,
        against(times.ratio, MOST_OVERHEAD),
        times.theirs * 1e3
    );
}
