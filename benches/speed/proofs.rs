//! How long `solve` takes to prove a rule and answer it at 10^15, and to give up on one.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::harness::{GRUNDY, Run, against, median, scratch};

const ROUNDS: usize = 5;
const TARGET_MS: f64 = 50.0;
/// Linear rules whose outcomes no automaton gives, each with a position.
const HOPELESS: [[&str; 2]; 3] = [
    ["n-k for k in 1..n/3", "1e15"],
    ["n-1; n/3 if n > 0 and n%3 == 0", "1e15"],
    [
        "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-2*k,y-2*k) for k in 1..x; (x-k,y-2*k) for k in 1..x",
        "1e15 1e15",
    ],
];

fn input(position: &str) -> std::path::PathBuf {
    let path = scratch("proof.in");
    std::fs::write(&path, format!("1\n1 {position}\n")).expect("the input can be written");
    path
}

pub fn run(filter: &str) {
    println!("| Game | ms |\n|---|---|");
    let (games, mut times) = (include_str!("../../tests/linear-games.txt"), Vec::new());
    for line in games.lines().skip(2) {
        let words: Vec<&str> = line.split(" | ").collect();
        if words[0].contains(filter) {
            let position = words[2].split(", ").next().expect("a position is won");
            let solve = Run::new(GRUNDY, &words[3..]).reading(&input(position));
            assert_eq!(solve.output(), b"First\n");
            times.push(1e3 * median((0..ROUNDS).map(|_| solve.seconds()).collect()));
            println!("| {} | {:.1} |", words[0], times[times.len() - 1]);
        }
    }
    if !times.is_empty() {
        println!("| **median** | {} |", against(median(times), TARGET_MS));
    }
    for [rule, position] in HOPELESS.iter().filter(|_| "hopeless".contains(filter)) {
        let (mut solve, started) = (Command::new(GRUNDY), Instant::now());
        solve.args(["--rule", rule]).arg(input(position));
        let status = solve.stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert_eq!(status.expect("grundy starts").code(), Some(2));
        println!(
            "| refusal of `{rule}` | {} |",
            started.elapsed().as_millis()
        );
    }
}
