//! How often `grundy find` reports a false formula. Each one that it gives for a seeded random rule
//! is checked much further than it looked.

use std::sync::atomic::{AtomicU64, Ordering};

use super::{file, grundy, printed};
use crate::random::Random;

/// A table is checked this many times as far, by the first factor that fits the budget.
const FACTORS: [u64; 3] = [16, 4, 2];
const CASES: u64 = 150;

struct Family {
    name: &'static str,
    count: u64,
    text: &'static str,
    /// Makes a case beyond those that `find` solves. A family without one is a `--rule`.
    case: Option<fn(&mut Random) -> String>,
}

#[rustfmt::skip]
const FAMILIES: &[Family] = &[
    Family { name: "one-pile", count: 300, text: "{move}; {moves}", case: None },
    Family { name: "two-coordinates", count: 110, text: "state x,y: {step}; {steps}", case: None },
    Family { name: "parameters", count: 45, case: Some(with_parameter),
        text: "limits 1 <= n, m <= 1e9\nread n m\nrule {taking}{ending}\ngame rule n\nprint 1 | 2" },
    Family { name: "lists", count: 45, case: Some(long_list),
        text: "limits 1 <= n <= 1e5, 1 <= a <= 1e9\nread n a[n]\nrule state a[]: {cuts}{ending}\ngame rule a\nprint 1 | 2" },
];

#[rustfmt::skip]
const GRAMMAR: &[(&str, &[&str])] = &[
    ("c", &["1", "2", "3", "4", "5"]),
    ("d", &["2", "2", "3", "4", "5"]),
    ("ending", &["", "", "; stuck: win"]),
    ("moves", &["{move}", "{move}", "{move}; {move}", "n-1 if n == 1"]),
    ("move", &[
        "n-{c}{if}", "n-{c}{if}", "n/{d} if n > 0{if}", "n/{d} if n > 0 and n%{d} == 0", "n-{term} if {term} > 0 and n > 1",
        "n-k for k in {list} if k > 0{if}", "k for k in {list} if k < n", "[n/2, n/{d}] if n > 0", "n&(n-1) if n > 0",
    ]),
    ("if", &["", "", "", " if n%{d} == 1", " if n%{d} != 0", " if popcount(n)%2 == 1", " if isprime(n)", " if n > 3*{c}"]),
    ("term", &["isqrt(n)", "bitlen(n)", "popcount(n)", "spf(n)", "(n/2)", "(1+v2(n))", "(1+n%{d})"]),
    ("list", &["1..{c}", "divisors(n)", "digits(n)", "powers({d})", "1..bitlen(n)", "1..n/{d}", "fibonacci", "[1, isqrt(n)]"]),
    ("steps", &["{step}", "{step}", "{step}; {step}"]),
    ("step", &[
        "(x-{c},y)", "(x,y-{c})", "(x-1,y-1)", "(x-{d},y+1)", "(x-k,y) for k in 1..{reach}", "(x,y-k) for k in 1..{reach}",
        "(y,x) if y < x", "(x/2,y) if x > 0", "(x-y,y) if y > 0", "(x,y-x) if x > 0", "(x-1,y) if (x+y)%{d} == 0",
    ]),
    ("reach", &["{d}", "{d}", "x", "y", "min(x,y)", "x/2"]),
    ("taking", &["{take}", "{take}; {take}", "{take}; {take}"]),
    ("take", &[
        "n-k for k in 1..m", "n-m", "n-{c}", "n-1", "n-k for k in m..{d}*m", "n-{d}*m", "n-m-{c}", "n/(m+1) if n > 0",
        "n-k for k in 1..m if k%2 == 1", "n-m if turn == 0", "n-1 if n%m != 0",
    ]),
    ("cuts", &["{cut}", "{cut}; {cut}", "{cut}; {cut}"]),
    ("cut", &["a[1:] if len(a) > 0{test}", "a[:-1] if len(a) > 0{test}", "a[2:] if len(a) > 1{test}", "a[1:-1] if len(a) > 1{test}"]),
    ("test", &[
        "", "", " and a[0]%2 == 1", " and a[0] <= a[-1]", " and sum(a)%{d} != 0", " and a[-1] > {c}", " and xor(a) != 0",
        " and a[0] != min(a)", " and len(a)%2 == turn", " and a[-1]%2 == turn",
    ]),
];

fn expand(template: &str, random: &mut Random) -> String {
    let Some((before, rest)) = template.split_once('{') else {
        return template.into();
    };
    let (symbol, after) = rest.split_once('}').expect("braces are closed");
    let row = GRAMMAR
        .iter()
        .find(|it| it.0 == symbol)
        .expect("it is a symbol");
    let choice = expand(random.pick::<&str>(row.1), random);
    format!("{before}{choice}{}", expand(after, random))
}

fn with_parameter(random: &mut Random) -> String {
    let largest = *random.pick(&[4, 12, 40, 100]);
    format!(
        "{} {}",
        random.between(1, 20_000),
        random.between(1, largest)
    )
}

fn long_list(random: &mut Random) -> String {
    let (length, largest) = (
        random.between(1, 120),
        *random.pick(&[2, 3, 8, 1000, 1_000_000_000]),
    );
    let items = (0..length).map(|_| format!(" {}", random.between(1, largest)));
    format!("{length}{}", String::from_iter(items))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Holds,
    False,
    /// The longer check was past its budget.
    Unchecked,
}

/// The text after `"key": ` in a JSON object, up to the end of that value.
fn member<'a>(object: &'a str, key: &str) -> Option<&'a str> {
    let value = object.split_once(&format!("\"{key}\": "))?.1;
    match value.strip_prefix('"') {
        Some(text) => text.split('"').next(),
        None => value.split([',', '}']).next(),
    }
}

/// Of each formula that is only observed.
fn fates_of_rule(rule: &str) -> Vec<Fate> {
    let json = printed(&grundy(&["find", "--rule", rule, "--json"]));
    let fate = |pattern: &str| {
        let formula = member(pattern, "formula")?;
        let side: u64 = member(pattern, "checked_to")?.parse().ok()?;
        let from = member(pattern, "checked_from").unwrap_or("0");
        let factors = &FACTORS[usize::from(rule.starts_with("state"))..];
        let decided = factors.iter().find_map(|factor| {
            let to = (factor * side).to_string();
            let check = ["table", "--rule", rule, "--guess", formula, "--budget", "2"];
            match grundy(&[&check[..], &["--from", from, "--to", &to]].concat())
                .status
                .code()
            {
                Some(0) => Some(Fate::Holds),
                Some(1) => Some(Fate::False),
                _ => None,
            }
        });
        Some(decided.unwrap_or(Fate::Unchecked))
    };
    json.split("{\"kind\"").filter_map(fate).collect()
}

fn fate_of_problem(text: &str, input: &str, name: &str) -> Option<Fate> {
    let bare = file(&format!("{name}.txt"), text);
    let found = grundy(&["find", "--judge", &bare]);
    let line = found.status.success().then(|| printed(&found))?;
    let below = if line.starts_with("answer") {
        "print"
    } else {
        "game"
    };
    let pasted = text.replace(below, &format!("{line}{below}"));
    let (pasted, input) = (
        file(&format!("{name}-pasted.txt"), &pasted),
        file(&format!("{name}.in"), input),
    );
    let [searched, stated] = [bare, pasted].map(|it| grundy(&["--judge", &it, &input]));
    Some(
        match (searched.status.success(), searched.stdout == stated.stdout) {
            (false, _) => Fate::Unchecked,
            (true, true) => Fate::Holds,
            (true, false) => Fate::False,
        },
    )
}

fn fates(family: &Family, seed: u64) -> Vec<Fate> {
    let mut random = Random::new(seed);
    let text = expand(family.text, &mut random);
    let fates = match family.case {
        None => fates_of_rule(&text),
        Some(case) => {
            let cases = String::from_iter((0..CASES).map(|_| case(&mut random) + "\n"));
            let name = format!("falsehood-{}-{seed}", family.name);
            Vec::from_iter(fate_of_problem(&text, &format!("{CASES}\n{cases}"), &name))
        }
    };
    if fates.contains(&Fate::False) {
        eprintln!("a false formula for {text:?}");
    }
    fates
}

pub fn run(filter: &str) {
    println!("| family | rules | observed formulas | false | not checked |\n|---|---|---|---|---|");
    for family in FAMILIES.iter().filter(|it| it.name.contains(filter)) {
        let next = AtomicU64::new(0);
        let work = || {
            let seeds = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let seeds = seeds.take_while(|&it| it < family.count);
            Vec::from_iter(seeds.flat_map(|seed| fates(family, seed)))
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let all: Vec<Fate> = std::thread::scope(|scope| {
            let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(work)));
            threads
                .into_iter()
                .flat_map(|it| it.join().expect("no worker panics"))
                .collect()
        });
        let [wrong, unchecked] =
            [Fate::False, Fate::Unchecked].map(|it| all.iter().filter(|&&fate| fate == it).count());
        println!(
            "| {} | {} | {} | {wrong} | {unchecked} |",
            family.name,
            family.count,
            all.len()
        );
    }
}
