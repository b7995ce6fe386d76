//! `grundy stress` beside the shell loop that it replaces, on a right solution to Nim.

use crate::harness::{GRUNDY, Run, compile_cpp, median, scratch};

const ROUNDS: usize = 5;
const LOOP_TESTS: u32 = 500;

/// With an argument it prints a small random test. `COUNTED` says whether a count comes first.
const NIM: &str = r#"
#include <cstdio>
#include <cstdlib>
int main(int count, char **words) {
    if (count > 1) {
        srand(atoi(words[1]));
        printf(COUNTED ? "1\n5\n" : "5\n");
        for (int i = 0; i < 5; i++) printf("%d ", 1 + rand() % 10);
        return 0;
    }
    int cases = 1, n, pile;
    if (COUNTED) scanf("%d", &cases);
    while (cases--) {
        int value = 0;
        for (scanf("%d", &n); n--; value ^= pile) scanf("%d", &pile);
        puts(value ? WON : LOST);
    }
}
"#;

/// The problem, its words, whether it has many cases to a file, and the least ratio wanted.
const PROBLEMS: [(&str, [&str; 2], bool, f64); 2] = [
    ("cses-1730", ["first", "second"], true, 1000.0),
    ("boj-11868", ["koosaga", "cubelover"], false, 1.0),
];

pub fn run(filter: &str) {
    println!(
        "| Problem | stress, cases a second | Shell loop, tests a second | Ratio |\n|---|---|---|---|"
    );
    for (id, [won, lost], is_counted, target) in PROBLEMS {
        if !id.contains(filter) {
            continue;
        }
        let source = format!(
            "#define WON {won:?}\n#define LOST {lost:?}\n#define COUNTED {is_counted}{NIM}"
        );
        let program = compile_cpp(&format!("stress-{id}"), &source, &["-O2", "-w"]);
        let program = program.to_str().expect("the path is UTF-8");
        let script = format!(
            "cd \"$1\"; for i in $(seq {LOOP_TESTS}); do \"$0\" $i > test; \"$0\" < test > mine; \
             \"$0\" < test > brute; cmp mine brute || exit; done"
        );
        let folder = scratch("").display().to_string();
        let shell_loop = Run::new("sh", &["-c", &script, program, &folder]);
        let stress = Run::new(
            GRUNDY,
            &["stress", "--judge", id, "--run", program, "--budget", "4s"],
        );
        let round = |_| {
            (
                cases_a_second(&stress),
                f64::from(LOOP_TESTS) / shell_loop.seconds(),
            )
        };
        let (ours, theirs): (Vec<f64>, Vec<f64>) = (0..ROUNDS).map(round).unzip();
        let ratio = median(ours.iter().zip(&theirs).map(|(a, b)| a / b).collect());
        let mark = if ratio < target {
            format!(" MISSES {target}")
        } else {
            String::new()
        };
        println!(
            "| {id} | {:.0} | {:.0} | {ratio:.1}{mark} |",
            median(ours),
            median(theirs)
        );
    }
}

/// From a report that starts `ok: 1,234 cases`.
fn cases_a_second(stress: &Run) -> f64 {
    let started = std::time::Instant::now();
    let report = String::from_utf8(stress.output()).expect("the report is UTF-8");
    let cases = report
        .split(' ')
        .nth(1)
        .expect("it has a count")
        .replace(',', "");
    cases.parse::<f64>().expect("that is a number") / started.elapsed().as_secs_f64()
}
