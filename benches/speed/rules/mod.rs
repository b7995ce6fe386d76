//! Rules that no special engine takes, beside the brute force that a contestant would write.
//! Each has about 10^8 options.

use std::fs;

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, scratch};

const TARGET: f64 = 3.0;
const ROUNDS: usize = 9;
/// The positions asked for, from the largest down.
const QUERIES: u64 = 1000;

struct Workload {
    name: &'static str,
    rule: &'static str,
    /// The largest position.
    corner: &'static [u64],
    cpp: &'static str,
}

#[rustfmt::skip]
const WORKLOADS: &[Workload] = &[
    Workload { name: "range", corner: &[20_000], cpp: include_str!("range.cpp"),
        rule: "n-k for k in 1..n/2" },
    Workload { name: "filter", corner: &[14_000], cpp: include_str!("filter.cpp"),
        rule: "n-k for k in 1..n if (n^k)%3 != 0" },
    Workload { name: "divisors", corner: &[6_000_000], cpp: include_str!("divisors.cpp"),
        rule: "n-d for d in divisors(n) if d < n" },
    Workload { name: "split", corner: &[24_000], cpp: include_str!("split.cpp"),
        rule: "[a, n-a] for a in 1..n/3" },
    Workload { name: "two-coordinates", corner: &[420, 420], cpp: include_str!("two_coordinates.cpp"),
        rule: "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)" },
    Workload { name: "few-options", corner: &[30_000_000], cpp: include_str!("few_options.cpp"),
        rule: "n-1; n/2 if n > 0; n/3 if n > 0" },
    Workload { name: "filtered-split", corner: &[14_000], cpp: include_str!("filtered_split.cpp"),
        rule: "[a, n-a] for a in 1..n-1 if a%3 != 0 and 2*a != n" },
];

/// Cases of one position each.
fn input(corner: &[u64]) -> String {
    let mut text = format!("{QUERIES}\n");
    for query in 0..QUERIES {
        text.push('1');
        for (side, stride) in corner.iter().zip([7919, 104_729]) {
            text += &format!(" {}", side - query * stride % side);
        }
        text.push('\n');
    }
    text
}

pub fn run(filter: &str) {
    println!("| rule | grundy, s | C++ -O2, s | ratio |\n|---|---|---|---|");
    for workload in WORKLOADS.iter().filter(|it| it.name.contains(filter)) {
        let name = format!("rule-{}", workload.name);
        let file = scratch(&format!("{name}.in"));
        fs::write(&file, input(workload.corner)).expect("the input can be written");
        let frame = match workload.corner {
            [_] => include_str!("one_pile.cpp"),
            _ => "",
        };
        let source = format!(
            "const int N = {};\n{frame}{}",
            workload.corner[0], workload.cpp
        );
        let theirs = Run::new(compile_cpp(&name, &source, &["-O2"]), &[]).reading(&file);
        let ours = Run::new(GRUNDY, &["--rule", workload.rule, "--value"]).reading(&file);
        assert!(
            ours.output() == theirs.output(),
            "{name} gives the same values"
        );
        let times = compare(&ours, &theirs, ROUNDS);
        let ratio = against(times.ratio, TARGET);
        println!(
            "| {} | {:.3} | {:.3} | {ratio} |",
            workload.name, times.ours, times.theirs
        );
    }
}
