//! Exports of the catalogue's games, of named cases and of bare rules, on inputs from `gen`.

use super::build::Job;
use crate::common::answers;

const ANY_U64: &str = "18446744073709551615";

/// The arguments of games that are tried on any pile, and of those tried on small ones.
#[rustfmt::skip]
const GAMES: &[&str] = &[
    "nim", "misere-nim", "bash", "misere-bash", "prime-power", "bash-sum", "range", "staircase", "moore", "lasker",
    "wythoff", "euclid", "fibonacci", "kayles", "dawson", "corners", "bash:3", "count:4", "range:2,5", "moore:2",
    "dynamic:3", "subtraction:2,5,7", "octal:0.156", "octal:0.127", "nim --value", "corners --value",
    "subtraction:1000000000000", "subtraction:2000000000000,5000000000000 --value",
];
#[rustfmt::skip]
const SMALL_GAMES: &[&str] = &[
    "dynamic", "subtraction", "unequal-split", "tree", "graph", "graph --words a,b,c", "subtraction:1,9000,20001",
    "octal:0.007", "octal:0.0F", "lasker --value", "tree --value", "graph --value",
];

/// Each rule, its `--with`, its `--to`, and the largest pile that it is tried on.
#[rustfmt::skip]
const RULES: &[(&str, &str, &str, &str)] = &[
    ("n-k for k in squares", "", "1e5", "80"),
    ("n-k for k in 1..n/2", "", "", "80"),
    ("n-k for k in 1..n if gcd(n,k) == 1", "", "3000", "80"),
    ("n-1; n-2; n-K", "K=7", "1e18", "1e18"),
    ("n-1; n-K", "K=30000", "1e18", "1e18"),
    ("n-k for k in 2..K", "K=1000000", "1e18", "1e18"),
    ("n-k for k in S", "S=1,3,4", "", "1e18"),
    ("n-d for d in divisors(n) if d < n", "", "1e5", "80"),
    ("n-d for d in divisors(n) if d < n; n-omega(n) if n > 1", "", "80", "80"),
    ("d for d in divisors(n) if d < n and (d < 9 or not isprime(d))", "", "1e10", "1e6"),
    ("state x,y,z: (x/2,y,z) if x > 0; (x,y/3,z/2) if y > 0", "", "1e18", "1e9"),
    ("n/2 if n > 0; n+1 if n%4 == 2 and n > 2", "", "", "1e9"),
    ("state x,y: (y/2,x) if y > 0; (x/3,y+1) if x > 9", "", "", "1e5"),
    ("n-p for p in primes; n-p for p in powers(3)", "", "1e4", "80"),
    ("[a, n-a] for a in 1..(n-1)/2", "", "1e4", "80"),
    ("[j for j in i-2..n-1] for i in 1..n", "", "100", "80"),
    ("n-1; copies(K, n/2) if n > 0 and n%2 == 0", "K=3", "1e6", "80"),
    ("n*k for k in 2..9 if 0 < n < N", "N=100000000", "100", "80"),
    ("n/2 if n > 0; n/3 if n > 0", "", "1e18", "1e18"),
    ("n - 100/n if n > 0 and n <= 100; n-d for d in digits(n) if d > 0", "", "1e5", "80"),
    ("state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)", "", "100", "80"),
    ("n-k for k in 1..n; [a, n-a] for a in 1..n-1", "", "1e18", "1e18"),
    ("n-max(digits(n)) if n > 0; n-min(d for d in digits(n) if d > 0) if n > 0", "", "1e4", "80"),
    ("n-k for k in 1..n if k not in S and k%min(divisors(n)[1:]+[9]) != max(S)%3", "S=2,3,7", "100", "80"),
    ("state w,b: (w-1,b+w); (w,b-k) for k in 1..b/2", "", "12", "12"),
    ("state x,y: [(a,b) for a in [i,x-1-i] for b in [j,y-1-j]] for i in 0..x-1 for j in 0..y-1", "", "12", "12"),
    ("[max(0,i-3), max(0,n-i-2)] for i in 1..n", "", "100", "80"),
    ("state x,y,z: (x-1,z,y); (x,y-1,z); (x,y,z-2)", "", "100", "80"),
    ("state s,t: (s-k, (t+1)%3) for k in 1..t+1", "", "", "80"),
    ("state l,r: [(l,a), (b,r)] for a,b in I if l <= a and b <= r", "I=(1,3),(2,5),(4,9),(9,20)", "100", "80"),
];

fn generated(subject: &[&str], largest: &str, size: &str, seed: usize) -> String {
    let options = ["--to", largest, "--size", size, "--seed", &seed.to_string()];
    answers(&[&["gen"], subject, &options].concat(), "")
}

fn job(subject: &[&str], largest: &str) -> Job {
    Job::new(
        subject,
        ["small", "medium"].map(|size| generated(subject, largest, size, 7)),
    )
}

pub fn games() -> Vec<Job> {
    let jobs = |games: &'static [&str], largest| {
        games
            .iter()
            .map(move |words| job(&Vec::from_iter(words.split(' ')), largest))
    };
    jobs(GAMES, ANY_U64)
        .chain(jobs(SMALL_GAMES, "80"))
        .collect()
}

pub fn rules() -> Vec<Job> {
    let rule_job = |&(rule, setting, limit, largest): &(&str, &str, &str, &str)| {
        let mut arguments = vec!["--rule", rule, "--value"];
        arguments.extend(["--with", setting].iter().filter(|_| !setting.is_empty()));
        match limit {
            "" => job(&arguments, largest),
            _ => job(&arguments, largest).up_to(limit),
        }
    };
    let trusted = Job::new(
        &[
            "--rule",
            "n-k for k in 1..n/2",
            "--value",
            "--trust-pattern",
        ],
        [generated(&["nim"], "1e18", "medium", 7)],
    );
    // Proved: as a formula, as an automaton of values, and as one of a lone position's outcomes.
    let proved = |arguments: &[&str]| {
        Job::new(arguments, [generated(&["nim"], "1e18", "medium", 8)]).up_to("1e18")
    };
    let wythoff =
        "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)";
    let pairs = "3  1 3 5  1 1e18 5  1 1618033988749894 2618033988749894\n"
        .replace("1e18", "1000000000000000000");
    RULES
        .iter()
        .map(rule_job)
        .chain([
            trusted.up_to("1e18"),
            proved(&["--rule", "n-k for k in powers(2)", "--value"]),
            proved(&["--rule", "n-1; n-2; n/4 if n > 0 and n%4 == 0", "--value"]),
            Job::new(&["--rule", &format!("{wythoff}; stuck: lose")], [pairs]).up_to("1e18"),
        ])
        .collect()
}

pub fn named() -> Job {
    let names = [&GAMES[..6], &["COUNT", "Anti_Nim", "尼姆", "misère-nim"]].concat();
    let line = |(name, seed): (&&str, usize)| {
        let case = generated(
            &[name, "--cases", "once"],
            ANY_U64,
            ["small", "medium"][seed % 2],
            seed,
        );
        format!("{name} {} # a comment 1 2\r\n", case.replace('\n', " "))
    };
    let lines = Vec::from_iter(names.iter().flat_map(|name| [name; 4]).zip(0..).map(line));
    let (count, cases) = (lines.len(), lines.concat());
    let plain = lines
        .iter()
        .filter(|it| it.is_ascii())
        .map(|it| it.replace("# a comment 1 2", ""));
    let plain = Vec::from_iter(plain);
    let counted = format!("{}\n{}", plain.len(), plain.concat());
    let inputs = [
        format!("\u{feff}{count}\n{cases}"),
        cases,
        counted,
        plain.concat(),
        String::new(),
    ];
    Job::new(&[], inputs).failing_on(&["bash 3 0", "nom 1 1"])
}

/// The input is longer than the reader's buffer, so numbers and comments cross its end.
pub fn framings() -> Vec<Job> {
    let many = generated(&["nim", "--cases", "eof"], ANY_U64, "medium", 7);
    let many = many.replace('\n', " \t# 1, 2\r\n\r\n").repeat(20);
    let lists = "2 0 1\n2 1 1\n2 2 3\n2 0 2\n2 1 0\n".repeat(20_000);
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
