//! The general search, beside the memoised search or the table that a contestant would write.

use std::fs;

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, scratch};
use crate::random::Random;

const ROUNDS: usize = 7;

struct Workload {
    name: &'static str,
    /// The lines of a problem file, after `read n a[n]`.
    problem: &'static str,
    /// The input is this many seeded numbers, from 1 to `largest`.
    length: u64,
    largest: u64,
    cpp: &'static [&'static str],
    /// The most that the ratios of time and of memory should be.
    targets: [f64; 2],
}

const LISTS: &str = include_str!("lists.cpp");

#[rustfmt::skip]
const WORKLOADS: &[Workload] = &[
    Workload { name: "list-winner", length: 6, largest: 12, targets: [1.0, 1.0],
        cpp: &[LISTS, include_str!("swap.cpp")],
        problem: "rule state a[]: put(put(a,0,a[i]), i, a[0]-1) for i in 1..len(a)-1\n\
                  game rule a\nprint 1 | 0" },
    Workload { name: "multiset-winner", length: 5, largest: 40, targets: [1.0, 1.0],
        cpp: &[LISTS, include_str!("multiset.cpp")],
        problem: "rule state a{}: put(a,i,a[i]-k) for i in 0..len(a)-1 for k in 1..3; end xor(a) == 0: lose\n\
                  game rule a\nprint 1 | 0" },
    Workload { name: "list-value", length: 30, largest: 50, targets: [1.0, 1.0],
        cpp: &[LISTS, include_str!("erase.cpp")],
        problem: "rule state a[]: a[:i]+a[i+2:] for i in 0..len(a)-2 if (a[i]+a[i+1])%3 != 0\n\
                  game rule a\nprint value" },
    Workload { name: "list-score", length: 18, largest: 1_000_000, targets: [1.0, 1.0],
        cpp: &[LISTS, include_str!("pick.cpp")],
        problem: "rule state a[]: drop(a,i) gain a[i]*(i%3+1) for i in 0..len(a)-1\n\
                  game rule a\nprint score" },
    Workload { name: "intervals", length: 3000, largest: 1_000_000_000, targets: [3.0, 3.0],
        cpp: &[include_str!("intervals.cpp")],
        problem: "rule state l,r: (l+1,r) gain a[l] if l < r; (l,r-1) gain a[r-1] if l < r\n\
                  game rule (0, n)\nprint score" },
];

pub fn run(filter: &str) {
    println!("| search | grundy, s | C++ -O2, s | ratio | grundy, MiB | C++, MiB | ratio |");
    println!("|---|---|---|---|---|---|---|");
    for workload in WORKLOADS.iter().filter(|it| it.name.contains(filter)) {
        let name = format!("search-{}", workload.name);
        let (input, problem) = (
            scratch(&format!("{name}.in")),
            scratch(&format!("{name}.txt")),
        );
        let mut random = Random::new(1);
        let mut text = workload.length.to_string();
        for _ in 0..workload.length {
            text += &format!(" {}", random.between(1, workload.largest));
        }
        fs::write(&input, text).expect("the input can be written");
        let lines = format!("cases once\nread n a[n]\n{}\n", workload.problem);
        fs::write(&problem, lines).expect("the problem can be written");

        let theirs = compile_cpp(&name, &workload.cpp.concat(), &["-O2"]);
        let theirs = Run::new(theirs, &[]).reading(&input);
        let ours = Run::new(GRUNDY, &["--judge", &problem.to_string_lossy()]).reading(&input);
        assert!(
            ours.output() == theirs.output(),
            "{name} gives the same answer"
        );
        let times = compare(&ours, &theirs, ROUNDS);
        let (our_memory, their_memory) = (ours.peak_mib(), theirs.peak_mib());
        println!(
            "| {} | {:.3} | {:.3} | {} | {our_memory:.0} | {their_memory:.0} | {} |",
            workload.name,
            times.ours,
            times.theirs,
            against(times.ratio, workload.targets[0]),
            against(our_memory / their_memory, workload.targets[1]),
        );
    }
}
