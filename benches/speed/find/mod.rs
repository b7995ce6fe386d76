//! How soon `grundy find` has a formula, from the rules of the built-in problems that state one.

pub mod falsehoods;

use std::fs;
use std::process::{Command, Output};
use std::time::Instant;

use crate::harness::{GRUNDY, against, median, scratch};

const TARGET: f64 = 2.0;
const ROUNDS: usize = 3;

/// `find` ignores the formula that a file states.
const PROBLEMS: &str = "atcoder-agc033-c atcoder-arc072-b atcoder-arc131-c atcoder-caddi2018-b \
    codeforces-1373b codeforces-1404b codeforces-167c codeforces-1684a codeforces-1719a \
    codeforces-1738c codeforces-1747c codeforces-1848a codeforces-1919a codeforces-755b \
    codeforces-959a";

/// A run that may exit with any status.
fn grundy(arguments: &[&str]) -> Output {
    let output = Command::new(GRUNDY).args(arguments).output();
    output.expect("grundy starts")
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&output.stdout).into()
}

fn file(name: &str, text: &str) -> String {
    let path = scratch(name);
    fs::write(&path, text).expect("a scratch file can be written");
    path.display().to_string()
}

pub fn run(filter: &str) {
    println!("| problem | seconds | line |\n|---|---|---|");
    let mut all = Vec::new();
    for id in PROBLEMS.split_whitespace().filter(|it| it.contains(filter)) {
        let timed = |_| {
            let started = Instant::now();
            let text = printed(&grundy(&["find", "--judge", id]));
            (started.elapsed().as_secs_f64(), text)
        };
        let (times, texts): (Vec<f64>, Vec<String>) = (0..ROUNDS).map(timed).unzip();
        assert!(
            texts.iter().all(|it| *it == texts[0]),
            "{id} gives the same each time"
        );
        let (seconds, line) = (median(times), texts[0].lines().next().unwrap_or_default());
        println!("| {id} | {seconds:.2} | `{line}` |");
        all.push(seconds);
    }
    if !all.is_empty() {
        println!("| median | {} | |", against(median(all), TARGET));
    }
}
