//! Rules that no special engine takes, solved and exported, beside the brute force that a
//! contestant would write.

use std::fs;

use crate::harness::{GRUNDY, Run, against, compare, compile_cpp, scratch};
use crate::random::Random;

const SOLVE_TARGET: f64 = 3.0;
const EXPORT_TARGET: f64 = 1.5;
const ROUNDS: usize = 5;
/// The positions asked of a rule, from the largest down.
const QUERIES: u64 = 1000;

struct Workload {
    name: &'static str,
    subject: Subject,
    cpp: &'static str,
}

enum Subject {
    /// A rule and its largest position.
    Rule(&'static str, &'static [u64]),
    /// The game of a problem whose one case is a list: its length, and its largest item.
    List(&'static str, u64, u64),
    /// The same for a square of `.` with a few `#`, and its side.
    Grid(&'static str, u64),
}

use Subject::{Grid, List, Rule};

#[rustfmt::skip]
const WORKLOADS: &[Workload] = &[
    Workload { name: "range", cpp: include_str!("range.cpp"),
        subject: Rule("n-k for k in 1..n/2", &[20_000]) },
    Workload { name: "filter", cpp: include_str!("filter.cpp"),
        subject: Rule("n-k for k in 1..n if (n^k)%3 != 0", &[14_000]) },
    Workload { name: "coprime", cpp: include_str!("coprime.cpp"),
        subject: Rule("n-k for k in 1..n if gcd(n,k) == 1", &[3000]) },
    Workload { name: "divisors", cpp: include_str!("divisors.cpp"),
        subject: Rule("n-d for d in divisors(n) if d < n", &[6_000_000]) },
    Workload { name: "digits", cpp: include_str!("digits.cpp"),
        subject: Rule("n-max(digits(n)) if n > 0; n-min(d for d in digits(n) if d > 0) if n > 0", &[5_000_000]) },
    Workload { name: "bits", cpp: include_str!("bits.cpp"),
        subject: Rule("n-popcount(n) if n > 0; n-2**i for i in 0..21 if n>>i&1", &[2_000_000]) },
    Workload { name: "few-options", cpp: include_str!("few_options.cpp"),
        subject: Rule("n-1; n/2 if n > 0; n/3 if n > 0", &[30_000_000]) },
    Workload { name: "split", cpp: include_str!("split.cpp"),
        subject: Rule("[a, n-a] for a in 1..n/3", &[24_000]) },
    Workload { name: "filtered-split", cpp: include_str!("filtered_split.cpp"),
        subject: Rule("[a, n-a] for a in 1..n-1 if a%3 != 0 and 2*a != n", &[14_000]) },
    Workload { name: "three-parts", cpp: include_str!("three_parts.cpp"),
        subject: Rule("[a, b, n-a-b] for a in 1..n/3 for b in a+1..n if b < n-a-b", &[1400]) },
    Workload { name: "two-coordinates", cpp: include_str!("two_coordinates.cpp"),
        subject: Rule("state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)", &[420, 420]) },
    Workload { name: "short-loops", cpp: include_str!("short_loops.cpp"),
        subject: Rule("state x,y: (x-k,y) for k in 1..3; (x,y-k) for k in 1..4; (x-k,y-k) for k in 1..2", &[2500, 2500]) },
    Workload { name: "fixed-moves", cpp: include_str!("fixed_moves.cpp"),
        subject: Rule("state x,y: (x-a,y-b) for a,b in [(1,2),(2,1),(1,0),(2,3),(0,5),(3,3)]", &[2500, 2500]) },
    Workload { name: "cuboid", cpp: include_str!("cuboid.cpp"),
        subject: Rule("state x,y,z: [(a,b,c) for a in [i,x-1-i] for b in [j,y-1-j] for c in [k,z-1-k]] \
                       for i in 0..(x-1)/2 for j in 0..(y-1)/2 for k in 0..(z-1)/2", &[30, 30, 30]) },
    Workload { name: "ends-formula", cpp: include_str!("ends.cpp"),
        subject: List("value state l,r: 0 if l >= r else max(a[l] - g(l+1,r), a[r-1] - g(l,r-1))\n\
                       game value (0, n)\nprint value", 3000, 1_000_000_000) },
    Workload { name: "ends-score", cpp: include_str!("ends.cpp"),
        subject: List("rule state l,r: (l+1,r) gain a[l] if l < r; (l,r-1) gain a[r-1] if l < r\n\
                       game rule (0, n)\nprint score", 3000, 1_000_000_000) },
    Workload { name: "subsets", cpp: include_str!("subsets.cpp"),
        subject: List("rule state m: m^1<<i for i in 0..n-1 if m>>i&1; \
                       m^1<<i^1<<j for i in 0..n-1 if m>>i&1 for j in 0..i-1 if m>>j&1 and (a[i]+a[j])%3 == 0\n\
                       game rule 2**n-1\nprint value", 19, 100) },
    Workload { name: "multiset", cpp: include_str!("multiset.cpp"),
        subject: List("rule state b{}: put(b,i,b[i]-1) for i in 0..len(b)-1; put(b,i,b[i]+b[0])[1:] for i in 1..len(b)-1\n\
                       game rule a\nprint value", 8, 9) },
    Workload { name: "partisan", cpp: include_str!("partisan.cpp"),
        subject: Rule("state x,y: (x-1,y-1); (x-k,y) for k in 1..3 if turn == 0; (x,y-k) for k in 2..4 if turn == 1", &[2000, 2000]) },
    Workload { name: "prime-factors", cpp: include_str!("prime_factors.cpp"),
        subject: Rule("n-1; n/p for p in primes if n%p == 0", &[1_000_000]) },
    Workload { name: "upward", cpp: include_str!("upward.cpp"),
        subject: Rule("n+k for k in 1..5 if n+k <= 1e7; 2*n if 0 < 2*n <= 1e7", &[10_000_000]) },
    Workload { name: "ends-winner", cpp: include_str!("ends_winner.cpp"),
        subject: List("rule state l,r: (l+1,r); (l,r-1); end l >= r or a[l] == a[r-1]: lose\n\
                       game rule (0, n)\nprint \"1\" | \"-1\"", 3000, 1000) },
    Workload { name: "cuts", cpp: include_str!("cuts.cpp"),
        subject: List("rule state l,r: [(l,k), (k+1,r)] for k in l..r-1 if a[k]%3 != 0\n\
                       game rule (0, n)\nprint value", 600, 1000) },
    Workload { name: "jumps", cpp: include_str!("jumps.cpp"),
        subject: List("rule state i: j gain a[j] for j in i+1..min(i+5000, n-1)\n\
                       game rule 0\nprint score", 20_000, 1_000_000_000) },
    Workload { name: "mask-score", cpp: include_str!("mask_score.cpp"),
        subject: List("rule state m: m|1<<i gain a[i]*popcount(m) for i in 0..n-1 if not m>>i&1\n\
                       game rule 0\nprint score", 20, 1_000_000) },
    Workload { name: "grid", cpp: include_str!("grid.cpp"),
        subject: Grid("rule state r,c: (r+i,c+j) for i,j in [(1,0),(0,1),(1,1)] \
                       if r+i < n and c+j < n and s[r+i][c+j] == '.'\ngame rule (0, 0)\nprint value", 2000) },
];

/// Cases of one position each.
fn queries(corner: &[u64]) -> String {
    let mut text = format!("{QUERIES}\n");
    for query in 0..QUERIES {
        text.push('1');
        for (side, stride) in corner.iter().zip([7919, 104_729, 1_299_709]) {
            text += &format!(" {}", side - query * stride % side);
        }
        text.push('\n');
    }
    text
}

/// What a workload is run on.
struct Setup {
    solve: Vec<String>,
    /// What `export` takes besides.
    limit: Vec<String>,
    input: String,
    /// What goes before the workload's own C++.
    frame: String,
}

impl Setup {
    fn new(name: &str, workload: &Workload) -> Self {
        match workload.subject {
            Rule(rule, corner) => {
                let frame = match corner {
                    _ if workload.cpp.contains("main()") => "",
                    [_] => include_str!("one_pile.cpp"),
                    _ => include_str!("two_piles.cpp"),
                };
                let mut solve = vec!["--rule".into(), rule.into()];
                solve.extend((!rule.contains("turn")).then(|| "--value".into()));
                Self {
                    solve,
                    limit: vec!["--to".into(), corner[0].to_string()],
                    input: queries(corner),
                    frame: format!("const int N = {};\n{frame}", corner[0]),
                }
            }
            List(game, length, largest) => {
                let limits = format!("limits 1 <= n <= {length}, 1 <= a <= {largest}");
                let item = |index: u64| format!(" {}", largest - index.pow(3) * 7919 % largest);
                let input = format!("{length}{}\n", String::from_iter((0..length).map(item)));
                Self::of_problem(name, &format!("{limits}\nread n a[n]\n{game}"), input)
            }
            Grid(game, side) => {
                let fields = format!(
                    "limits 1 <= n <= {side}, 1 <= s <= {side}\nread n s[n]:word\n\
                     assume letters(s, \".#\") and all([len(row) == n for row in s])"
                );
                let (mut random, mut input) = (Random::new(1), format!("{side}\n"));
                for _ in 0..side {
                    input.extend((0..side).map(|_| if random.chance(0.1) { '#' } else { '.' }));
                    input.push('\n');
                }
                Self::of_problem(name, &format!("{fields}\n{game}"), input)
            }
        }
    }

    fn of_problem(name: &str, lines: &str, input: String) -> Self {
        let file = scratch(&format!("{name}.txt"));
        fs::write(&file, format!("cases once\n{lines}\n")).expect("the problem can be written");
        Self {
            solve: vec!["--judge".into(), file.display().to_string()],
            limit: Vec::new(),
            input,
            frame: String::new(),
        }
    }
}

pub fn run(filter: &str) {
    println!("| rule | C++ -O2, s | solve | export |\n|---|---|---|---|");
    for workload in WORKLOADS.iter().filter(|it| it.name.contains(filter)) {
        let name = format!("rule-{}", workload.name);
        let (setup, file) = (Setup::new(&name, workload), scratch(&format!("{name}.in")));
        fs::write(&file, &setup.input).expect("the input can be written");
        let built = |name: &str, source: &str| Run::new(compile_cpp(name, source, &["-O2"]), &[]);
        let theirs = built(&name, &(setup.frame + workload.cpp)).reading(&file);
        let solve = Vec::from_iter(setup.solve.iter().map(String::as_str));
        let mut export = [&["export", "--lang", "cpp"], &solve[..]].concat();
        export.extend(setup.limit.iter().map(String::as_str));
        let source = Run::new(GRUNDY, &export).output();
        let exported = built(&format!("{name}-export"), &String::from_utf8_lossy(&source));
        let [solved, exported] = [Run::new(GRUNDY, &solve), exported].map(|ours| {
            let ours = ours.reading(&file);
            assert!(ours.output() == theirs.output(), "{ours:?} is wrong");
            compare(&ours, &theirs, ROUNDS)
        });
        println!(
            "| {} | {:.3} | {} | {} |",
            workload.name,
            solved.theirs,
            against(solved.ratio, SOLVE_TARGET),
            against(exported.ratio, EXPORT_TARGET)
        );
    }
}
