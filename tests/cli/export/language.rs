//! Problem files that use what no preset does.

use std::path::Path;

use super::build::Job;
use crate::common::write_file;

const HOSTILE: &str = r#"title  coding: utf-7 """ */ ??/ 尼姆 \
about  ends in a backslash \
cases  eof
read   type fn self int errno main io min_ Vec vec gen __x s:word tokens out cin def range
let    natural = type + fn
game   nim [type, fn, self, int, errno, main, io, min_, Vec, vec, gen, __x]
print  "\"); ??/ ??= {{}} %d \\ é尼\t1{natural}" | "\\"
print  s
print  tokens + out + cin + def + range, "'{{0}}' {case} 😀"
"#;

const LISTS: &str = "read   n a[n] e[n][2] m[2][n] rows[2][]
let    t = (n, sum(a))
print  a[::-1], a[1:], a[-2:], a[:-1:2], sorted(e), sorted(m), m + rows, [t, (1, 2)]
print  [x for row in rows for x in row if x in a], [len(row) for row in [[1], [2, 3], []]], [n]
print  t in e, t == (0, 0), t[-1], (e[-1] if n > 0 else t), (a if n > 1 else [7, 8]), runs(a, 1)
print  squares(50), primes(30), fibonacci(n), powers(n + 1, 40), divisors(sum(a)), digits(sum(a), 3)
repeat x, y in [(1, 2), (3, 4)] + e
  write \"{x - y};\"
repeat n
  write \"*\"
print  \"odd\" if case % 2 else \"even\"
";

const UNLIMITED: &str = "cases once
read   a b
print  a * b, a + b, (a - 9) / (b - 1), (a - 9) % (b - 5), 2 ** (b % 70), [1, 2, 3][a % 5], (b - 7) << a % 64
";

const DEEP: &str = "limits n <= 300000, 1 <= k <= 5
read   n k
value  n if n < 2 else (g(n-1) + g(n-2) * k) % 1000
game   value n
print  value, g(n/2)
";

const RULE_OF_FIELDS: &str = "limits 1 <= l <= 1e9, r, a <= 1e9
read   l r n a[n]
rule   n-k for k in l..r
game   rule a
print  value
";

const MOVES: &str = "cases  until 0
read   k S[k] m
repeat m
  read  n a[n]
  game  subtraction:S a
  let   moves = [(i+1, s) for i in 0..n-1 for s in S if s <= a[i] and g(a[i]-s) == g(a[i])^value]
  print \"{len(moves)} ways\" | \"lost\"
  repeat pile, s in moves
    print \"take {s} from pile {pile}\"
";

const GRID: &str = "limits n <= 9, grid <= 9, 1 <= k <= 9
read   name:word k n grid[n]:word
game   count:k [len([c for c in row if c == '#']) for row in grid]
print  name | grid[0], grid[0][0]
";

/// A table of two unequal sides, and a search whose array is laid out to match.
const THIN: &str = "limits a <= 1e5, b <= 30
read   a b
rule   state x,y: (x-k,y) for k in 1..min(x,10); (x-1,y-1); (x,y-1); (0,0) if x > 40
game   rule (a,b)
print  value
";

const TURNS: &str = "limits 1 <= n <= 20, s < 2^13, 1 <= M <= 16
read   n s M[n]
rule   state s,t: (s-k, (t+1)%len(M)) for k in 1..M[t] if s-k >= 1
game   rule (s, 0)
print  value
";

/// Each call is the whole result, so it becomes a loop.
const JUMPS: &str = "limits a, b <= 1e18
read   a b
value  state x,y: x if y == 0 else g(y, x%y) if x%7 != 3 else g(x-1, y)
game   value (a,b)
print  value
";

/// Only a lone pile's winner is printed, so its table is of outcomes.
const LONE: &str = "limits n <= 2000
read   n
rule   n-a*a-b for a in 1..isqrt(n) for b in powers(3) if b > 1; n/2 if n%5 == 1; 0 if n == 77
game   rule n
print  1 | 2
";

/// The piles must be read though nothing printed depends on them.
const UNUSED: &str = "read k n a[n]\ngame nim a\nprint k\n";

const CYCLES: &str =
    "cases once\nread N next[N][] start\nrule v for v in next[n]\ngame rule start\nprint value\n";

pub fn files(folder: &Path) -> Vec<Job> {
    let job = |name, text, inputs: &[&str]| {
        Job::new(
            &[
                "--judge",
                &write_file(folder, name, text),
                "--budget",
                "600",
            ],
            inputs.iter().copied(),
        )
    };
    let lists =
        "3  0 0 0  1 1 4 5 6 7 1 1 0  4 1 1 0 9 3 1 2 2 2 1 4 11 1 2 3 4 4 3 2 1 2 9 5 3 0 1 1";
    let failures = [
        "4000000000 4000000000",
        "1 1",
        "1 5",
        "1 63",
        "3 2",
        "60 20",
    ];
    vec![
        job(
            "hostile.txt",
            HOSTILE,
            &["1 2 3 4 5 6 7 8 9 10 11 12 #é尼😀x 1 2 3 4 5\n0 0 0 0 0 0 0 0 0 0 0 0 y 0 0 0 0 0"],
        ),
        job("lists.txt", LISTS, &[lists]),
        job(
            "unlimited.txt",
            UNLIMITED,
            &["0 0", "2 3", "61 3", "10 62", "3000000000 3000000012"],
        )
        .failing_on(&failures),
        job("deep.txt", DEEP, &["3 300000 1  10 2  1 3"]),
        job(
            "fields.txt",
            RULE_OF_FIELDS,
            &["3  2 5 2 100 13  5 2 1 9  3 1000 2 999999999 17"],
        ),
        job(
            "moves.txt",
            MOVES,
            &["2 1 2  2  2 4 5  1 3  3 5 2 9 1 3 40 41 7 0"],
        )
        .failing_on(&["1 0 1 1 5 0"]),
        job(
            "grid.txt",
            GRID,
            &["3  Zoë 3 2 #.# ..#  Al 1 1 #  Bo 2 3 ##### . #"],
        ),
        job("thin.txt", THIN, &["4  0 0  5000 30  41 7  3 29"]),
        job("turns.txt", TURNS, &["2  3 8191 16 3 1  4 3000 1 2 3 4"]),
        job(
            "jumps.txt",
            JUMPS,
            &["3  0 0  84 36  999999999999999997 123456789"],
        ),
        job(
            "lone.txt",
            LONE,
            &[&(0..400).fold("400".to_owned(), |all, n| format!("{all} {n}"))],
        ),
        job("unused.txt", UNUSED, &["2  7 2 1 1  8 1 5"]),
        job("cycles.txt", CYCLES, &["3 2 1 2 1 2 0 0"]).failing_on(&["2 1 1 1 0 0", "1 1 5 0"]),
    ]
}
