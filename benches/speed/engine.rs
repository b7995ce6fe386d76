//! The Sprague-Grundy engine: beside ogsolve, and on the slow published facts.
//! ogsolve is under the GPL, so it is only installed and run.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::harness::{GRUNDY, Run, against, compare, median, scratch};

const ROUNDS: usize = 5;

/// A code, the last pile, and ogsolve's fastest method there.
type Race = (&'static str, u64, &'static str);

#[rustfmt::skip]
const FIVE_GAMES: &[Race] = &[
    ("0.6", 200_000, "rc2s"), ("0.007", 50_000, "rc2s"), ("0.376", 100_000, "rc"),
    ("0.354", 1_000_000, "rcs"), ("0.454", 2_000_000, "rc"),
];

#[rustfmt::skip]
const OTHER_CODES: &[Race] = &[
    ("0.06", 30_000, "rc2s"), ("0.14", 100_000, "rcs"), ("0.36", 200_000, "rcs"),
    ("0.64", 100_000, "rcs"), ("0.76", 20_000, "rcs"), ("0.104", 2_000_000, "rc2s"),
    ("0.106", 2_000_000, "rc2s"), ("0.205", 1_000_000, "rc2s"), ("4.045", 500_000, "rcs"),
];

/// ogsolve is told where the proof comes; we are asked for the largest pile.
#[rustfmt::skip]
const PROOFS: &[Race] = &[
    ("0.127", 93_166, "rc2s"), ("0.16", 509_621, "rc"), ("0.56", 653_569, "rcs"),
];

pub fn run(filter: &str) {
    println!("| Game | Last pile | Seconds | ogsolve | Ratio | On one core |");
    println!("|---|---|---|---|---|---|");
    for (title, races) in [
        ("five games", FIVE_GAMES),
        ("other codes", OTHER_CODES),
        ("proofs", PROOFS),
    ] {
        let chosen = races
            .iter()
            .filter(|race| race.0.contains(filter) || title.contains(filter));
        let ratios: Vec<[f64; 2]> = chosen.map(|&entry| race(entry, races == PROOFS)).collect();
        if !ratios.is_empty() {
            let [both, one] = [0, 1].map(|column| {
                let logarithms = ratios.iter().map(|row| row[column].ln());
                (logarithms.sum::<f64>() / ratios.len() as f64).exp()
            });
            println!(
                "| geometric mean, {title} | | | | {} | {one:.2} |",
                against(both, 0.5)
            );
        }
    }
}

fn race((code, last, method): Race, to_proof: bool) -> [f64; 2] {
    let theirs = Run::new(ogsolve(), &[code, "-n", &last.to_string(), "-m", method]);
    let game = format!("octal:{code}");
    assert_same_values(&game, last, &theirs);
    let input = input(
        "pile",
        &format!("1 1 {}", if to_proof { u64::MAX } else { last }),
    );
    let ours = Run::new(GRUNDY, &[&game, "--value"]).reading(&input);
    let pinned = Run::new("taskset", &["-c", "0", GRUNDY, &game, "--value"]).reading(&input);
    let [both, one] = [ours, pinned].map(|ours| compare(&ours, &theirs, ROUNDS));
    let (ratio, pinned_ratio) = (against(both.ratio, 1.0), against(one.ratio, 1.0));
    println!(
        "| {code} | {last} | {:.3} | {:.3} | {ratio} | {pinned_ratio} |",
        both.ours, both.theirs
    );
    [both.ratio, one.ratio]
}

fn assert_same_values(game: &str, last: u64, peer: &Run) {
    let printed = text(&peer.clone().with_argument("--print-nimbers"));
    let theirs = printed
        .lines()
        .find_map(|line| line.strip_prefix(" nimbers:"));
    let theirs = theirs.expect("ogsolve prints its values");
    let cases: String = (0..=last).map(|pile| format!("1 {pile}\n")).collect();
    let ours =
        Run::new(GRUNDY, &[game, "--value", "--cases", "eof"]).reading(&input("piles", &cases));
    assert!(
        text(&ours).lines().eq(theirs.split_whitespace()),
        "the values of {game} differ"
    );
}

fn ogsolve() -> PathBuf {
    let root = scratch("ogsolve");
    let program = root.join("bin/ogsolve");
    if !program.exists() {
        let status = Command::new(env!("CARGO"))
            .args([
                "install",
                "--quiet",
                "ogsolve",
                "--version",
                "0.0.7",
                "--root",
            ])
            .arg(&root)
            .env("RUSTFLAGS", "-C target-cpu=native")
            .status();
        assert!(status.expect("cargo runs").success(), "ogsolve installs");
    }
    program
}

fn input(name: &str, content: &str) -> PathBuf {
    let file = scratch(&format!("engine-{name}.txt"));
    fs::write(&file, content).expect("the input can be written");
    file
}

fn text(run: &Run) -> String {
    String::from_utf8(run.output()).expect("the output is UTF-8")
}

fn report(name: &str, run: &Run, rounds: usize) {
    let seconds = median((0..rounds).map(|_| run.seconds()).collect());
    println!("| {name} | {seconds:.3} | {:.0} |", run.peak_mib());
}

/// The published periods and values that are too slow for the tests.
pub fn run_published(filter: &str) {
    const SLOW_FROM: u64 = 100_000;
    println!("| Published fact | Seconds | MiB |\n|---|---|---|");
    for line in include_str!("../../tests/published.txt").lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            [_, game, ..] if !game.contains(filter) => {}
            ["period", game, preperiod, period, _]
                if preperiod.parse::<u64>().is_ok_and(|e| e > SLOW_FROM) =>
            {
                let run = Run::new(GRUNDY, &["table", game, "--to", "0", "--prove", "--json"]);
                let expected = format!(
                    "\"preperiod\":{preperiod},\"period\":{period},\"saltus\":0,\"proved\":true"
                );
                assert!(
                    text(&run).replace([' ', '\n'], "").contains(&expected),
                    "{line}"
                );
                report(
                    &format!("{game}: period {period} from {preperiod}"),
                    &run,
                    1,
                );
            }
            ["values", game, .., pile, value]
                if pile.parse::<u64>().is_ok_and(|n| n > SLOW_FROM) =>
            {
                let arguments = match game {
                    "squares" => &["--rule", "n-k for k in squares", "--value"][..],
                    _ => &[game, "--value"],
                };
                let run =
                    Run::new(GRUNDY, arguments).reading(&input("pile", &format!("1 1 {pile}")));
                assert_eq!(text(&run).trim(), value, "{line}");
                report(&format!("{game}: values to {pile}"), &run, 3);
            }
            _ => {}
        }
    }
}
