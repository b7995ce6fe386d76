//! `grundy stress`. The solutions are `awk`, or the binary with a faulty problem file.
#![cfg(unix)]

use std::fs;

use crate::common::{BINARY, assert_mentions, grundy, refusal, scratch, write_file};

const NIM: &str = "limits T <= 1000, 1 <= n <= 1000, sum n <= 1e4, 1 <= a <= 1e18
read n a[n]\ngame nim a\nprint \"First\" | \"Second\"";
const ANY_MOVE: &str = "limits T <= 100, 1 <= n <= 20, 1 <= a <= 1e9\nread n a[n]\ngame nim a
print \"win\" | \"lose\"\nchoose i in [i for i in 0..n-1 if a[i]^value < a[i]]\n  print i+1, a[i]^value";

struct Found {
    report: String,
    /// With one space between its tokens.
    input: String,
}

fn solution(name: &str, problem: &str) -> String {
    let file = write_file(
        &scratch(&format!("stress-{name}-solution")),
        "s.txt",
        problem,
    );
    format!("'{BINARY}' --judge '{file}'")
}

/// The budget and the time limit are so long that a slow machine changes nothing.
fn caught(name: &str, problem: &str, command: &str, time_limit: &str) -> Found {
    let folder = scratch(&format!("stress-{name}"));
    let problem = write_file(&folder, "p.txt", problem);
    let saved = folder.join("failing.in");
    let saved = saved.to_str().unwrap();
    let run = grundy(&["stress", "--judge", &problem, "--run", command, "-o", saved])
        .args([
            "--seed",
            "1",
            "--budget",
            "100s",
            "--time-limit",
            time_limit,
        ])
        .assert();
    let report = String::from_utf8_lossy(&run.code(1).stderr("").get_output().stdout).into();
    grundy(&["check", "--judge", &problem, saved])
        .assert()
        .success();
    let input = fs::read_to_string(saved).unwrap();
    let input = Vec::from_iter(input.split_whitespace()).join(" ");
    Found { report, input }
}

fn wrong(name: &str, problem: &str, faulty: &str) -> Found {
    let found = caught(name, problem, &solution(name, faulty), "100");
    assert_mentions(&found.report, &["WRONG on this input", "expected", "found"]);
    found
}

fn passed(name: &str, problem: &str, command: &str) -> String {
    let problem = write_file(&scratch(&format!("stress-{name}")), "p.txt", problem);
    let run = grundy(&["stress", "--judge", &problem, "--run", command])
        .args(["--seed", "1", "--budget", "0.3s", "--time-limit", "100"])
        .assert();
    String::from_utf8_lossy(&run.success().stderr("").get_output().stdout).into()
}

#[test]
fn misere_nim_without_the_case_of_all_ones_fails_on_one_stone() {
    let found = wrong("misere", &NIM.replace("game nim", "game misere-nim"), NIM);
    assert_eq!(found.input, "1 1 1");
    assert_mentions(
        &found.report,
        &["expected:\n  Second\nfound:\n  First\nwhy:"],
    );
}

#[test]
fn a_32_bit_xor_fails_on_the_first_pile_past_32_bits() {
    let faulty = NIM.replace("game nim a", "game nim [x % 2**32 for x in a]");
    assert_eq!(wrong("xor", NIM, &faulty).input, "1 1 4294967296");
}

#[test]
fn a_table_that_is_too_short_fails_just_past_its_end() {
    let right = "cases once\nlimits 1 <= n <= 100, 1 <= a <= 1e5\nread n a[n]
game subtraction:1,3,4 a\nprint value";
    let faulty = right.replace("1,3,4 a", "1,3,4 [x for x in a if x < 50000]");
    assert_eq!(wrong("table", right, &faulty).input, "1 50000");
}

#[test]
fn wythoff_in_doubles_fails_beside_a_fibonacci_pair() {
    let problem = "cases once\nlimits a, b <= 1e9\nread a b\ngame wythoff a b\nprint 1 | 0";
    let awk = "awk '{ a = $1 < $2 ? $1 : $2; k = $1 + $2 - 2*a; print (int(k * ((1 + sqrt(5)) / 2)) != a) }'";
    let found = caught("wythoff", problem, awk, "100");
    let piles: Vec<u64> = found
        .input
        .split(' ')
        .map(|it| it.parse().unwrap())
        .collect();
    assert!(piles.len() == 2 && piles[0] > 100_000_000, "{piles:?}");
}

#[test]
fn state_kept_between_cases_needs_two_of_them() {
    let problem = "limits T <= 100, 1 <= n <= 1000\nread n\ngame bash n 3\nprint \"W\" | \"L\"";
    let awk = "awk 'NR > 1 { if ($1 % 4) wins = 1; print wins ? \"W\" : \"L\" }'";
    let found = caught("state", problem, awk, "100");
    assert_eq!(found.input, "2 1 4");
    assert_mentions(&found.report, &["at case 2, line 2"]);
}

#[test]
fn words_pairs_and_passes_shrink_within_their_limits() {
    let right = "limits T <= 9, 2 <= m <= 30, 3 <= s <= 50, 2 <= k <= 20, 5 <= p <= 1e6
read m\nrepeat m\n  read s:word k p[k][2]\n  assume letters(s, \"ab\")
  print len([x for x,y in p if x > y + 700]) + (len(s) > 6)";
    let faulty = right.replace(
        "+ (len(s) > 6)",
        "+ (len(s) > 6 and max([x-y for x,y in p]) <= 700)",
    );
    let input = wrong("shapes", right, &faulty).input;
    let mut tokens: Vec<_> = input.split(' ').map(|it| it.replace('b', "a")).collect();
    tokens.sort();
    assert_eq!(tokens.join(" "), "1 2 2 2 5 5 5 5 5 5 5 706 aaa aaaaaaa");
}

#[test]
fn a_crash_a_flood_and_a_hang_are_told_apart_and_shrunk() {
    let problem = "limits T <= 50, 1 <= n <= 1e6\nread n\nprint n";
    let awk = |fault| format!("awk 'NR > 1 {{ if ($1 >= 40) {{ {fault} }} print }}'");
    let crash = awk("print \"bad index\" > \"/dev/stderr\"; exit 3");
    let found = caught("crash", problem, &crash, "100");
    assert_mentions(&found.report, &["CRASH", "exit status: 3", "bad index"]);
    assert_eq!(found.input, "1 40");
    let found = caught(
        "flood",
        problem,
        &awk("while (1) print \"on and on and on\""),
        "100",
    );
    assert_mentions(&found.report, &["WRONG", "too much"]);
    assert_eq!(found.input, "1 40");
    let found = caught("hang", problem, "sleep 1000", "0.1");
    assert_mentions(&found.report, &["TIMEOUT", "0.1 s"]);
    assert_eq!(found.input, "1 1");
}

#[test]
fn any_winning_move_passes_and_a_losing_one_does_not() {
    let last_move = ANY_MOVE.replace("< a[i]]\n", "< a[i]][::-1]\n");
    let command = format!(
        "{} | sed 's/$/ \r/'; echo noise >&2",
        solution("last", &last_move)
    );
    assert_mentions(&passed("last", ANY_MOVE, &command), &["ok: ", "--seed 1"]);
    let largest = ANY_MOVE.replace("if a[i]^value < a[i]]", "if a[i] == max(a) and value > 0]");
    let input = wrong("largest", ANY_MOVE, &largest).input;
    assert!(
        ["1 3 1 2 2", "1 3 2 1 2", "1 3 2 2 1"].contains(&&*input),
        "{input}"
    );
}

#[test]
fn the_rule_is_the_reference_and_a_formula_is_called_unproved() {
    let rule = "limits 1 <= n <= 1e18\nread n\nrule n-k for k in 1..2
game rule n\nprint \"W\" | \"L\"";
    let with = |formula| rule.replace("game", &format!("wins {formula}\ngame"));
    let false_one = with("n%3 > 0 or n == 9");
    let found = wrong("shared-error", &false_one, &false_one);
    assert_eq!(found.input, "1 9");
    assert!(!found.report.contains("unproved"), "{}", found.report);
    let no_rule = "limits 1 <= n <= 1e18\nread n\nwins n%3 > 0\nprint \"W\" | \"L\"";
    let found = wrong("far", no_rule, &with("n%3 > 0 or n > 2**50"));
    assert_eq!(found.input, "1 1125899906842626");
    assert_mentions(&found.report, &["formula, which is unproved"]);
}

#[test]
fn what_cannot_be_tested_is_refused() {
    assert_mentions(&refusal(&["stress", "nim"], ""), &["--run ./mine"]);
    assert_mentions(&refusal(&["stress", "--run", "cat"], ""), &["name a game"]);
    let message = refusal(&["stress", "nim", "--run", "./no-such-program"], "");
    assert_mentions(
        &message,
        &[
            "cannot run the program",
            "no-such-program",
            "--run 'python3 a.py'",
        ],
    );
    let own = write_file(&scratch("stress-own-source"), "a.sh", "echo First");
    let message = refusal(
        &["stress", "nim", "--run", &format!("sh '{own}'"), "-o", &own],
        "",
    );
    assert_mentions(&message, &["also what this command reads"]);
}
