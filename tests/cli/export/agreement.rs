//! On random rules and problem files, `solve` and the exports agree: on answers, and on failing.

use super::build::{Job, Tally, check};
use super::grammar::{EXPRESSIONS, Grammar};
use super::toolchain::Toolchain;
use crate::common::{grundy, scratch, write_file};
use crate::random::Random;

const GAME_HEAD: &str =
    "cases once\nlimits p, q <= 7, 1 <= K <= 3, n <= 4, v <= 4\nread p q K n v[n]\n";

/// A kind of position: its `state`, and the forms that depend on it. `MOVE` always leads towards
/// the end, and `LOOP` need not.
#[rustfmt::skip]
const POSITIONS: [[(&str, &str); 7]; 7] = [
    [("STATE", "x"), ("START", "p | p + q | p - q"), ("n", "x | x | K | 0 | 1 | 2"), ("l", "v | [x, 1]"),
     ("MOVE", "x-1 | x-K | x-k <G> for k in 1..K | x-k <G> for k in 1..x if <C> | x/2 <G> if x > 0 | x-1-k <G> for k in v | x-1-abs(<N>) | -1 | x-k for k in 0..x if x%k == 0 and k > 0 | x-d for d in digits(x) if d > 0"),
     ("LOOP", "(x+k)%8 for k in v | (x*K+1)%7"), ("PARTS", "[k, x-1-k] for k in 0..x-1 | copies(K, x/2) if x > 0 | [k-1 for k in 0..x if <C>]")],
    [("STATE", "l,r"), ("START", "(0, n) | (0, n) | (q % (n+1), n)"), ("n", "l | r | r - l | K | 1 | v[l]"), ("l", "v[l:r] | v"),
     ("MOVE", "(l+1, r) <G> if l < r | (l, r-1) <G> if l < r | (l+k, r) <G> for k in 1..K if l+k <= r | (l+1, r-1) if l+1 < r and <C>"),
     ("LOOP", "(l-1, r) | (l, r+1) if r < n"), ("PARTS", "[(l, k), (k+1, r)] for k in l..r-1")],
    [("STATE", "x,y"), ("START", "(p, q) | (p, 0) | (1, 1)"), ("n", "x | y | K | 0 | 2"), ("l", "[x, y] | v"),
     ("MOVE", "(x-1, y) <G> | (x, y-k) <G> for k in 1..K | (x-2*k, y+k) <G> for k in 1..x/2 | (y, x-1) | (x-1, <N> % 3) <G> if y < 3 and x > 2 | (x-i, y-j) for i in 0..1 for j in 0..K if i+j > 0"),
     ("LOOP", "(y, x) | (x, (y+1)%4)"), ("PARTS", "[(k, y), (x-1-k, y)] for k in 0..x-1")],
    [("STATE", "a[]"), ("START", "v | v + [q % 3] | [i - 1 for i in v]"), ("n", "len(a) | sum(a) | a[0] | K | 1"), ("l", "a | a | v"),
     ("MOVE", "drop(a, i) <G> for i in 0..len(a)-1 | drop(a, i) for i in 0..len(a)-1 if a[i] != <N> | put(a, i, a[i]-k) <G> for i in 0..len(a)-1 for k in 1..K | a[1:] <G> if len(a) > 0 | a[:i]+a[i+2:] for i in 0..len(a)-2 if a[i] != a[i+1] | a[:-1][::-1] if a != [] | [i-1 for i in a] <G> if len(a) > 0 | drop(drop(a, j), i) for i in 0..len(a)-1 for j in i+1..len(a)-1 if <C>"),
     ("LOOP", "a[1:] + a[:1] | sorted(a)"), ("PARTS", "[a[:i], a[i+1:]] for i in 0..len(a)-1 | [[i-1] for i in a] if a != []")],
    [("STATE", "a{},k"), ("START", "(v, 0) | (v, 1) | (0..n-1, 0)"), ("n", "k | len(a) | xor(a) | K | 1"), ("l", "a | v"),
     ("MOVE", "(drop(a, i), k+1) <G> for i in 0..len(a)-1 | (drop(a, i), k+1) <G> for i in 0..len(a)-1 if a[i] >= <N> | (drop(a, i), (k+a[i])%3) <G> for i in 0..len(a)-1 | (drop(drop(a, i), j), k) for i in 0..len(a)-1 for j in 0..i-1 if a[i] != a[j] | (put(a, -1, a[-1]-K), k) if len(a) > 0 | (drop(a, i), i) for i in 0..len(a)-1"),
     ("LOOP", "(a, (k+1)%2)"), ("PARTS", "[(a[:i], k), (a[i+1:], 0)] for i in 0..len(a)-1")],
    [("STATE", "a{},x"), ("START", "([], 0) | ([], p)"), ("n", "x | len(a) | sum(a) | K | 2"), ("l", "a | v"),
     ("MOVE", "(a+[i], i) <G> for i in 0..n if i not in a | (a+[i], x+1) <G> for i in 1..4 if i not in a and <C> | (a+[i], x) for i in v if i not in a"),
     ("LOOP", "(a, 1-x)"), ("PARTS", "[(a+[i], x), (a+[i], 0)] for i in 0..2 if i not in a")],
    [("STATE", "a[],x,b{}"), ("START", "(v, q % 3, [p % 3]) | ([], 1, v)"), ("n", "x | len(a) | len(b) | 1"), ("l", "a | b"),
     ("MOVE", "(a[1:], x, b+a[:1]) <G> if len(a) > 0 | (a, x, drop(b, i)) <G> for i in 0..len(b)-1 | (a, x-1, b) if <C>"),
     ("LOOP", "(a[::-1], x, b)"), ("PARTS", "[(a, x-1, []), ([], x-1, b)]")],
];

/// A kind of game. `G` is a move's gain.
#[rustfmt::skip]
const GAMES: [[(&str, &str); 3]; 6] = [
    [("G", ""), ("RULE", "<MOVE> | <MOVE>; <MOVE> | <MOVE>; <PARTS> | <PARTS>"),
     ("PRINT", "print 1 ¦ 2 | print value | print result(<CALL>) == first")],
    [("G", ""), ("RULE", "<MOVE>; <MOVE>; stuck: <R> | <MOVE>; end <C>: <R> | <MOVE>; <MOVE>; end <C>: <R>; end <C>: <R>; stuck: <R>"),
     ("PRINT", "print 1 ¦ 2 ¦ 0 | print 1 ¦ 2 | print 1 ¦ 2 ¦ 0¶print result(<CALL>) == second")],
    [("G", ""), ("RULE", "<MOVE> if turn == 0; <MOVE> if turn == 1 | <MOVE>; <MOVE> if turn; stuck: <R> | <MOVE>; mover: <C>; stuck: <R> | <MOVE>; <MOVE>; mover: <N> % 2; end <C>: <R>"),
     ("PRINT", "print 1 ¦ 2 ¦ 0 | repeat j in 0..1¶  print result(<CALL>) == draw¶print 1 ¦ 2 ¦ 0")],
    [("G", "gain <N> | gain <n>"), ("RULE", "<MOVE>; <MOVE>; stuck: 0 | <MOVE>; stuck: <N> + 0 | <MOVE>; <MOVE> if turn == 0; end <C>: <n> - 1 | <MOVE>; <MOVE>; mover: <C>; stuck: <n> * 2"),
     ("PRINT", "print score | print 1 ¦ 2 ¦ score | print score, result(<CALL>)")],
    [("G", ""), ("RULE", "<MOVE>; <LOOP>; endless: <ENDLESS> | <LOOP>; <MOVE> if turn == 1; end <C>: <R>; endless: <ENDLESS> | <LOOP>; <MOVE>; mover: <C>; end <C>: <R>; stuck: <R>; endless: <ENDLESS>"),
     ("PRINT", "print 1 ¦ 2 ¦ 0 | print 1 ¦ 2 ¦ 0¶print result(<CALL>) == first, result(<CALL>) == draw")],
    [("G", ""), ("RULE", "<LOOP> if <C>; <MOVE> | <LOOP> if <c>; <MOVE>; stuck: win"), ("PRINT", "print 1 ¦ 2")],
];

const RESULTS: [(&str, &str); 2] = [
    (
        "R",
        "win | lose | first | second | draw | win if <C> else lose | first if <c> else draw",
    ),
    ("ENDLESS", "draw | first | second"),
];

/// A problem file, and inputs on which its export must answer or fail just as `solve` does.
struct Trial {
    file: String,
    inputs: Vec<String>,
}

fn agree(name: &str, trials: &[Trial]) -> Tally {
    let folder = scratch(&format!("export-{name}-files"));
    let job = |(number, trial): (usize, &Trial)| {
        let path = write_file(&folder, &format!("{number}.txt"), &trial.file);
        // Searches that stop at the first winning move may differ in which positions they skip.
        let mut exhaustive = ["endless", "score", "print value"].iter();
        let stops_early = !exhaustive.any(|word| trial.file.contains(word));
        let is_skippable = |input: &String| {
            let run = grundy(&["--judge", &path]).write_stdin(&**input).output();
            String::from_utf8_lossy(&run.unwrap().stderr).contains(" at position ")
        };
        let mut inputs = trial.inputs.clone();
        if stops_early && trial.file.starts_with(GAME_HEAD) {
            inputs.retain(|input| !is_skippable(input));
            // A job needs an input, and every program fails on this one.
            inputs.push("x".into());
        }
        Job {
            may_fail: true,
            ..Job::new(&["--judge", &path], inputs)
        }
    };
    check(
        &Toolchain::at_hand(),
        name,
        &Vec::from_iter(trials.iter().enumerate().map(job)),
    )
}

fn game(random: &mut Random) -> Trial {
    let (position, game) = (random.pick(&POSITIONS), random.pick(&GAMES));
    let mut grammar = Grammar([&EXPRESSIONS[..], &RESULTS, position, game].concat());
    // In a call, a position has no brackets of its own.
    let bare = |start: &'static str| {
        start
            .strip_prefix('(')
            .map_or(start, |it| &it[..it.len() - 1])
    };
    let calls = Vec::from_iter(position[1].1.split(" | ").map(bare)).join(" | ");
    grammar.0.push(("CALL", &calls));
    let lines = grammar.filled(
        "rule state <STATE>: <RULE>\ngame rule <START>\n<PRINT>\n",
        5,
        random,
    );
    let mut input = || {
        let [p, q, k, n] = [(0, 7), (0, 7), (1, 3), (0, 4)].map(|it| random.between(it.0, it.1));
        (0..n).fold(format!("{p} {q} {k} {n}"), |all, _| {
            format!("{all} {}", random.between(0, 4))
        })
    };
    Trial {
        file: GAME_HEAD.to_owned() + &lines.replace('¦', "|").replace('¶', "\n"),
        inputs: (0..6).map(|_| input()).collect(),
    }
}

/// A file of `count` statements, of which each input runs one.
fn statements(count: u64, random: &mut Random) -> Trial {
    const HEAD: &str = "cases once\nlimits a, b <= 20, -1e6 <= c <= 1e6, -9 <= w <= 9, n <= 4\nread which a b c d n w[n]\n";
    const STATEMENT: &str = "print <N> | print <N> | print <N> | print <L> | print 1 if <C> else 0 | let unused = <N> | \
        let unused = <L> | choose x in <L>\n    print x | repeat unused in [<N>]\n    print 1 | print len([<N> for i in <L>]) | \
        let k = 5\n  print [1, 2][k] if k < 2 else a";
    let leaves = [
        (
            "n",
            "a | b | c | a | b | d | n | 0 | 1 | 2 | 7 | (-3) | 3000000000",
        ),
        ("l", "w | w | [4, 1, 9]"),
    ];
    let grammar = Grammar([&EXPRESSIONS[..], &leaves, &[("STATEMENT", STATEMENT)]].concat());
    let (mut file, mut inputs) = (HEAD.to_owned(), Vec::new());
    for which in 0..count {
        file += &format!(
            "repeat which == {which}\n  {}\n",
            grammar.text("STATEMENT", 4, random)
        );
        for _ in 0..4 {
            let mut field = |low: i64, high: i64| {
                let any = low + random.between(0, high.abs_diff(low)) as i64;
                format!(" {}", random.pick(&[0, 1, low, high, any, any]))
            };
            let fields = [(0, 20), (0, 20), (-1_000_000, 1_000_000), (0, i64::MAX)]
                .map(|it| field(it.0, it.1));
            let length = field(0, 4);
            let list: String = (0..length.trim().parse().unwrap())
                .map(|_: u8| field(-9, 9))
                .collect();
            inputs.push(format!("{which}{}{length}{list}", fields.concat()));
        }
    }
    Trial { file, inputs }
}

fn try_random(seed: u64, games: usize, files_of_statements: usize) {
    let mut random = Random::new(seed);
    let mut trials = Vec::from_iter((0..games).map(|_| game(&mut random)));
    trials.extend((0..files_of_statements).map(|_| statements(20, &mut random)));
    let tally = agree(&format!("random-{seed}"), &trials);
    let is_telling = tally.answers > tally.failures && tally.failures * 30 > tally.answers;
    assert!(
        is_telling && tally.refused * 20 <= trials.len(),
        "{tally:?}"
    );
}

#[test]
fn a_few_random_problems_answer_and_fail_as_the_binary_does() {
    try_random(1, 6, 1);
}

#[test]
#[ignore = "takes half a minute: run .ci/exports"]
fn many_random_problems_answer_and_fail_as_the_binary_does() {
    let seed = std::env::var("EXPORT_SEED").map_or(2, |it| it.parse().expect("a number"));
    try_random(seed, 50, 4);
}

/// Each has gone wrong, or takes a path that random files seldom do.
#[test]
fn awkward_problems_answer_and_fail_as_the_binary_does() {
    let trial = |file: &str, inputs: &[&str]| Trial {
        file: file.replace(" / ", "\n") + "\n",
        inputs: inputs.iter().map(|&it| it.into()).collect(),
    };
    let trials = [
        trial(
            "cases until 0 0 / read grid[2]:word / print grid[0], grid[1]",
            &["0 00  0010 0  #. 0  0 0"],
        ),
        trial(
            "cases once / limits 1 <= h, w, a <= 9 / read h w a[h]:word / assume all([len(row) == w for row in a]) / rule state i,j: (i+1,j) gain a[i+1][j] == '+' if i+1 < h; (i,j+1) gain a[i][j+1] == '+' if j+1 < w / game rule (0, 0) / print score",
            &["3 4 +-++ -+-- ++-+", "1 1 -"],
        ),
        trial(
            "cases until 0 / read s:word / print s",
            &["0010 XX0 00 0", "#0 0"],
        ),
        trial(
            "cases once / repeat until 0 0 /   read n s:word /   print n, s",
            &["0 00 1 0 0 X 00 0"],
        ),
        trial(
            "cases once / limits n <= 15 / read n / rule n-1 if n%2 == 1 else -1 / game rule n / print value",
            &["3", "4"],
        ),
        trial(
            "cases once / read a / let u = 1/a / print a, 1/a == 1/a",
            &["0", "2"],
        ),
        trial(
            "limits 0 <= a, b <= 1e18 / read a b / wins state p{}: p[0] > 0 and (not g([p[1]%p[0], p[0]]) or p[1] >= 2*p[0]) / game rule [a, b] / print 1 | 2",
            &["3  0 5  34 21  679891637638612258 420196140727489673"],
        ),
        trial(
            "limits n <= 3, a <= 9 / read n a[n] / value state s[]: len(s) and 1 + g(s[1:]) ^ s[0] - 1 / game value [a, a[1:]] / print value",
            &["2  3 4 1 9  0", "1  1 0"],
        ),
        trial(
            "cases once / limits n <= 1e5 / read n / rule state x,y: (k, 1) for k in 1..n if y == 0; (x-1, y) if x < 3; stuck: win / game rule (0, 0) / print 1 | 2",
            &["100000", "1"],
        ),
        trial(
            "cases once / limits 2 <= n <= 9, 1 <= e <= n / read n e[n-1][2] / rule state v,f: (w, v) for w in neighbours(e, v) if w != f and dist(e, w, 1) > 0; stuck: win / game rule (1, 0) / print 1 | 2",
            &["5  1 2 2 3 1 4 4 5", "3  1 2 1 3"],
        ),
        trial(
            "cases once / limits n <= 9, -1e18 <= e, u, v <= 1e18 / read n e[n][2] u v / print neighbours(e, u), dist(e, u, v), diameter(e), tree(e), acyclic(e) / print components(5, e) if u == 1",
            &[
                "3  -5 7 7 -1000000000000 0 -5  -5 -1000000000000",
                "2  1 2 3 2  1 3",
                "2  1 2 2 4  8 9",
                "2  1 4 4 1  1 0",
                "1  -1 1  1 1",
                "0 3 3",
            ],
        ),
        trial(
            "cases once / limits n, m <= 5, a <= 9 / read n m a[n] / assume all([x < m for x in a]) / print a == [1], a[1:] + a, 7/m",
            &["2 3  1 2", "0 0"],
        ),
        trial(
            "cases once / limits n, a <= 5 / read n a[n] / print len([a[3] for i in 1..2])",
            &["1 1", "4 1 2 3 4"],
        ),
    ];
    let tally = agree("awkward", &trials);
    assert_eq!((tally.failures, tally.refused), (5, 0));
}
