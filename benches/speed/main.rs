//! `cargo bench [-- SUITE [FILTER]]`: grundy beside its peers, as interleaved ratios.
//! Needs Linux and g++.

mod engine;
mod exports;
mod find;
mod harness;
mod input;
mod presets;
mod proofs;
#[path = "../../src/base/random.rs"]
#[allow(
    dead_code,
    reason = "the product uses more of it than the benchmarks do"
)]
mod random;
mod rules;
mod search;
mod stress;

struct Suite {
    name: &'static str,
    /// Takes a word that a row's name must contain.
    run: fn(&str),
    /// Whether plain `cargo bench` runs it.
    by_default: bool,
}

#[rustfmt::skip]
const SUITES: &[Suite] = &[
    Suite { name: "input", run: input::run, by_default: true },
    Suite { name: "rules", run: rules::run, by_default: true },
    Suite { name: "search", run: search::run, by_default: true },
    Suite { name: "presets", run: presets::run, by_default: true },
    Suite { name: "find", run: find::run, by_default: true },
    Suite { name: "falsehoods", run: find::falsehoods::run, by_default: false },
    Suite { name: "engine", run: engine::run, by_default: true },
    Suite { name: "exports", run: exports::run, by_default: true },
    Suite { name: "proofs", run: proofs::run, by_default: true },
    Suite { name: "stress", run: stress::run, by_default: true },
    Suite { name: "published", run: engine::run_published, by_default: false },
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [mode, command @ ..] = &arguments[..]
        && mode == harness::MEASURE_MEMORY
    {
        return harness::report_memory(command);
    }
    // `cargo test --all-targets` runs this too, without `--bench`.
    if !arguments.iter().any(|word| word == "--bench") {
        return;
    }
    let mut words = arguments.iter().filter(|word| !word.starts_with('-'));
    let (wanted, filter) = (words.next(), words.next().map_or("", String::as_str));
    let chosen = |suite: &&Suite| wanted.map_or(suite.by_default, |name| name == suite.name);
    let names: Vec<_> = SUITES.iter().map(|suite| suite.name).collect();
    assert!(
        SUITES.iter().any(|suite| chosen(&suite)),
        "the suites are {names:?}"
    );
    for suite in SUITES.iter().filter(chosen) {
        println!("\n## {}\n", suite.name);
        (suite.run)(filter);
    }
}
