//! Exports of the catalogue's games, of named cases and of bare rules, with seeded inputs.

use super::build::Job;
use crate::random::Random;

const CASES: usize = 150;

/// Each game's arguments, and the shape of its case: see `case`.
#[rustfmt::skip]
const GAMES: &[(&str, &str)] = &[
    ("nim", "n H*"), ("misere-nim", "n H*"), ("bash", "H P"), ("misere-bash", "H P"), ("prime-power", "H"),
    ("bash-sum", "n P H*"), ("range", "n L H*"), ("staircase", "n H*"), ("moore", "n P H*"), ("lasker", "n H*"),
    ("wythoff", "W"), ("euclid", "H H"), ("fibonacci", "H"), ("dynamic", "H p"), ("subtraction", "n p* n H*"),
    ("kayles", "n H*"), ("dawson", "n H*"), ("unequal-split", "n s*"), ("corners", "n H* H*"), ("tree", "T"),
    ("graph", "G"), ("graph --words a,b,c", "C"), ("bash:3", "n H*"), ("count:4", "n H*"), ("range:2,5", "n H*"),
    ("moore:2", "n H*"), ("dynamic:3", "1 H"), ("subtraction:2,5,7", "n H*"), ("subtraction:1,9000,20001", "n s*"),
    ("octal:0.156", "n H*"), ("octal:0.007", "n s*"), ("octal:0.0F", "n s*"), ("nim --value", "n H*"),
    ("lasker --value", "n s*"), ("corners --value", "n H* H*"), ("tree --value", "T"), ("graph --value", "G"),
];

/// Each rule, its `--with`, its `--to`, and the shape of its case.
#[rustfmt::skip]
const RULES: &[(&str, &str, &str, &str)] = &[
    ("n-k for k in squares", "", "1e5", "n s*"),
    ("n-k for k in 1..n/2", "", "", "n s*"),
    ("n-k for k in 1..n if gcd(n,k) == 1", "", "3000", "n s*"),
    ("n-1; n-2; n-K", "K=7", "1e18", "n B*"),
    ("n-1; n-K", "K=30000", "1e18", "n B*"),
    ("n-k for k in 2..K", "K=1000000", "1e18", "n B*"),
    ("n-k for k in S", "S=1,3,4", "", "n B*"),
    ("n-d for d in divisors(n) if d < n", "", "1e5", "n s*"),
    ("n-p for p in primes; n-p for p in powers(3)", "", "1e4", "n s*"),
    ("[a, n-a] for a in 1..(n-1)/2", "", "1e4", "n s*"),
    ("[j for j in i-2..n-1] for i in 1..n", "", "100", "n s*"),
    ("n-1; copies(K, n/2) if n > 0 and n%2 == 0", "K=3", "1e6", "n s*"),
    ("n*k for k in 2..9 if 0 < n < N", "N=100000000", "100", "n s*"),
    ("n/2 if n > 0; n/3 if n > 0", "", "1e18", "n B*"),
    ("n - 100/n if n > 0 and n <= 100; n-d for d in digits(n) if d > 0", "", "1e5", "n s*"),
    ("state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)", "", "100", "n s* s*"),
    ("[max(0,i-3), max(0,n-i-2)] for i in 1..n", "", "100", "n s*"),
    ("state x,y,z: (x-1,z,y); (x,y-1,z); (x,y,z-2)", "", "100", "n s* s* s*"),
    ("state s,t: (s-k, (t+1)%3) for k in 1..t+1", "", "", "n s* s*"),
    ("state l,r: [(l,a), (b,r)] for a,b in I if l <= a and b <= r", "I=(1,3),(2,5),(4,9),(9,20)", "100", "n s* s*"),
];

/// One case. `n` is a length, and a `*` repeats a number that often. `s` is small, `H` any u64 and
/// `B` below 10^18; `p` and `P` are never 0. The others stand for several numbers.
fn case(shape: &str, random: &mut Random) -> String {
    let (mut words, mut length) = (Vec::new(), 0);
    for field in shape.split(' ') {
        for _ in 0..if field.ends_with('*') { length } else { 1 } {
            let is_tiny = random.chance(0.6);
            let edges = [u64::MAX, u64::MAX - 1, 1 << 63, random.bits()];
            let huge = if is_tiny {
                random.between(0, 4)
            } else {
                *random.pick(&edges)
            };
            words.extend(match &field[..1] {
                "n" => {
                    length = random.between(0, 4);
                    vec![length]
                }
                "1" => vec![1],
                "s" => vec![random.between(0, if is_tiny { 6 } else { 80 })],
                "p" => vec![random.between(1, 9)],
                "B" => vec![huge % 10u64.pow(18)],
                "H" => vec![huge],
                "P" => vec![huge.max(1)],
                "L" => vec![
                    huge.max(1),
                    huge.max(1).saturating_add(random.between(0, 5)),
                ],
                "W" => wythoff_pair(random),
                "T" => tree(random),
                kind => graph(kind == "C", random),
            });
        }
    }
    Vec::from_iter(words.iter().map(u64::to_string)).join(" ")
}

/// At or beside a pair of Fibonacci numbers, where rounding is closest to going wrong.
fn wythoff_pair(random: &mut Random) -> Vec<u64> {
    let (a, b) = (0..random.between(0, 89)).fold((1, 2), |(a, b), _| (b, a + b));
    vec![a - random.between(0, 1), b - random.between(0, 1)]
}

fn tree(random: &mut Random) -> Vec<u64> {
    let vertices = random.between(1, 9);
    let edges = (2..=vertices).flat_map(|child| [random.between(1, child - 1), child]);
    [vertices].into_iter().chain(edges).collect()
}

/// A graph with cycles has one token.
fn graph(has_cycles: bool, random: &mut Random) -> Vec<u64> {
    let (edges, tokens) = (
        random.between(0, 9),
        if has_cycles { 1 } else { random.between(0, 3) },
    );
    let mut numbers = vec![6, edges];
    for _ in 0..edges {
        let from = random.between(2, 6);
        numbers.extend([
            from,
            random.between(1, if has_cycles { 6 } else { from - 1 }),
        ]);
    }
    numbers.push(tokens);
    numbers.extend((0..tokens).map(|_| random.between(1, 6)));
    numbers
}

fn cases(shape: &str, count: usize) -> String {
    let mut random = Random::new(7);
    (0..count)
        .map(|_| case(shape, &mut random) + "\n")
        .collect()
}

fn counted(shape: &str) -> [String; 1] {
    [format!("{CASES}\n{}", cases(shape, CASES))]
}

pub fn games() -> Vec<Job> {
    let job = |&(words, shape): &(&str, &str)| {
        Job::new(&Vec::from_iter(words.split(' ')), counted(shape))
    };
    GAMES.iter().map(job).collect()
}

pub fn rules() -> Vec<Job> {
    let job = |&(rule, setting, largest, shape): &(&str, &str, &str, &str)| {
        let mut arguments = vec!["--rule", rule, "--value"];
        arguments.extend(["--with", setting].iter().filter(|_| !setting.is_empty()));
        let job = Job::new(&arguments, counted(shape));
        if largest.is_empty() {
            job
        } else {
            job.up_to(largest)
        }
    };
    let trusted = Job::new(
        &[
            "--rule",
            "n-k for k in 1..n/2",
            "--value",
            "--trust-pattern",
        ],
        counted("n B*"),
    );
    RULES
        .iter()
        .map(job)
        .chain([trusted.up_to("1e18")])
        .collect()
}

pub fn named() -> Job {
    let mut random = Random::new(3);
    let spellings = [
        ("COUNT", "H P"),
        ("Anti_Nim", "n H*"),
        ("尼姆", "n H*"),
        ("misère-nim", "n H*"),
    ];
    let mut line = |_| {
        let games = if random.chance(0.8) {
            &GAMES[..6]
        } else {
            &spellings
        };
        let (name, shape) = random.pick(games);
        format!("{name} {} # a comment 1 2\r\n", case(shape, &mut random))
    };
    let cases: String = (0..CASES).map(&mut line).collect();
    Job::new(
        &[],
        [format!("\u{feff}{CASES}\n{cases}"), cases, String::new()],
    )
    .failing_on(&["bash 3 0", "nom 1 1"])
}

/// The input is longer than the reader's buffer, so numbers and comments cross its end.
pub fn framings() -> Vec<Job> {
    let many = cases("n H*", 9000).replace('\n', " \t# 1, 2\r\n\r\n");
    let pairs = cases("n s* s", 40_000)
        .replace('\n', " 1 1\n")
        .replace("0 ", "0\u{a0}");
    let pairs = Vec::from_iter(
        pairs
            .split_whitespace()
            .map(|it| it.parse::<u64>().unwrap() % 3),
    );
    let lists: String = pairs
        .chunks_exact(2)
        .map(|pair| format!("2 {} {}\n", pair[0], pair[1] + 1))
        .collect();
    vec![
        Job::new(
            &["nim", "--cases", "eof"],
            [
                format!("\u{feff}{many}\u{1a}"),
                "2 1,1\n1 5".into(),
                "1 # c\r5\r2 3 # d\r3".into(),
            ],
        )
        .failing_on(&["1 -5", "1 2.5", "1 3\n-1 3", "1 3\n#N/A,3\n", "1 \0 3"]),
        Job::new(&["nim", "--cases", "once"], ["3 1 2 3"]),
        Job::new(
            &["bash", "--cases", "until:0,0"],
            ["0 3\n4 3\n5 3\n0 0\n", "5 3"],
        ),
        Job::new(
            &["nim", "--cases", "until:2,0,0"],
            [format!("{lists}2 0 0"), lists],
        ),
    ]
}
