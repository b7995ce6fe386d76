//! `grundy table`: its formats, proofs, guesses and plots, and `--trust-pattern`.

use std::fs;

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

const HALF: &str = "n-k for k in 1..n/2";
const INNER_DIVISOR: &str = "n-d for d in divisors(n) if 1 < d < n";

pub fn table(arguments: &[&str]) -> String {
    answers(&[&["table"], arguments].concat(), "")
}

fn refused(arguments: &[&str]) -> String {
    refusal(&[&["table"], arguments].concat(), "")
}

fn counterexample(arguments: &[&str]) -> String {
    let run = grundy(&[&["table"], arguments].concat())
        .assert()
        .code(1)
        .stderr("");
    String::from_utf8_lossy(&run.get_output().stdout).into()
}

#[test]
fn json_has_the_values_asked_for_and_the_proved_period() {
    let json = table(&["kayles", "--to", "4", "--json"]);
    let opening = r#"{"values": [0, 1, 2, 3, 1], "patterns": [{"kind": "period", "of": "values", "preperiod": 71, "period": 12, "saltus": 0, "proved": true"#;
    assert!(json.starts_with(opening), "{json}");
}

#[test]
fn outcomes_can_have_a_shorter_period_than_values() {
    let (values, outcomes) = (
        r#""values", "preperiod": 1, "period": 4, "saltus": 4"#,
        r#""outcomes", "preperiod": 1, "period": 1"#,
    );
    assert_mentions(&table(&["lasker", "--json"]), &[values, outcomes]);
}

#[test]
fn huge_piles_come_from_a_proved_period() {
    let last = u64::MAX.to_string();
    let csv = table(&["lasker", "--from", &last, "--csv"]);
    assert_eq!(
        csv,
        format!("n,value,outcome\n{last},18446744073709551616,First\n")
    );
    // 10^18 is 4 modulo 12.
    let text = table(&["kayles", "--from", "1e18", "--to", "1000000000000000001"]);
    assert_mentions(&text, &["999999999999999996 |              1  4\n"]);
}

#[test]
fn a_game_without_values_lists_its_outcomes() {
    let json = table(&["count:3", "--to", "2", "--json"]);
    assert_mentions(
        &json,
        &[r#"{"outcomes": ["First", "Second", "First"]"#, "n%4 != 1"],
    );
    let csv = table(&["wythoff", "--from", "1", "--to", "2", "--csv"]);
    assert_eq!(
        csv,
        "x,y,outcome\n1,1,First\n1,2,Second\n2,1,Second\n2,2,First\n"
    );
}

#[test]
fn a_long_period_starts_a_new_block_of_rows() {
    let text = table(&["bash:44", "--to", "50"]);
    assert_mentions(
        &text,
        &["\n40 | 40 41 42 43 44\n\n45 | *0  1  2  3  4  5\n"],
    );
}

#[test]
fn prove_goes_on_where_the_default_table_stops() {
    let proved = r#""preperiod": 46578, "period": 4, "saltus": 0, "proved": true"#;
    assert!(!table(&["octal:0.127", "--json"]).contains("\"proved\": true"));
    assert_mentions(&table(&["octal:0.127", "--json", "--prove"]), &[proved]);
    let message = refused(&["octal:0.007", "--prove", "--budget", "0.05"]);
    assert_mentions(&message, &["no proved period", "--budget"]);
}

#[test]
fn a_guess_holds_or_gets_its_smallest_counterexample() {
    let holds = table(&[
        "--rule",
        HALF,
        "--guess",
        "popcount(n+1) > 1",
        "--to",
        "500",
    ]);
    assert_mentions(&holds, &["tells who wins for n from 0 to 500"]);
    let fails = counterexample(&["--rule", HALF, "--guess", "n/2"]);
    assert_mentions(&fails, &["n = 3: the value is 0, but the guess gives 1"]);
    let fails = counterexample(&["wythoff", "--guess", "x+y > 0", "--json"]);
    assert_mentions(&fails, &[r#""counterexample": [1, 2], "actual": "Second""#]);
}

#[test]
fn a_guess_is_checked_far_beyond_the_piles_that_a_table_shows() {
    let fails = counterexample(&["bash:3", "--guess", "n%4 if n != 40000 else 1"]);
    assert_mentions(&fails, &["n = 40000"]);
}

#[test]
fn a_guess_is_checked_for_each_value_of_a_sweep() {
    let fails = counterexample(&[
        "--rule",
        "n-1; n-2; n-K",
        "--with",
        "K=1..8",
        "--guess",
        "n%3",
    ]);
    assert_mentions(
        &fails,
        &["K=2: The guess gives", "K=3: The guess fails at n = 3"],
    );
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let cases: [(&[&str], &str); 12] = [
        (&[], "name a game"),
        (&["kayle"], "did you mean \"kayles\""),
        (&["bash"], "bash:3"),
        (&["nim", "--from", "5", "--to", "4"], "less than"),
        (&["nim", "--to", "1e18"], "at most 1,000,000,000 entries"),
        (&["wythoff", "--to", "1e6"], "at most 1,000,000,000 entries"),
        (&["--rule", "n-K", "--with", "K=1..1001"], "at most 1000"),
        (&["nim", "--json", "--csv"], "together"),
        (&["nim", "--guess", "n +"], "^"),
        (&["wythoff", "--at", "z=1"], "(x, y)"),
        (&["--rule", "n*2 if n < 9"], "--from 1"),
        (&["--rule", HALF, "--from", "1e15"], "budget"),
    ];
    for (arguments, cause) in cases {
        assert_mentions(&refused(arguments), &[cause]);
    }
}

#[test]
fn a_plot_is_small_and_keeps_the_rule_as_text() {
    let file = write_file(&scratch("table-plot"), "plot.svg", "");
    let drawn = |arguments: &[&str]| {
        table(&[arguments, &["--plot", &file, "--json"]].concat());
        fs::read_to_string(&file).unwrap()
    };
    let svg = drawn(&["subtraction:2,16,61,75,77", "--to", "300000"]);
    assert!(svg.len() < 100_000, "{} bytes", svg.len());
    assert_mentions(&svg, &[">300,000<", "Grundy value", "</svg>"]);
    let svg = drawn(&["--rule", "n-1 if n&1 < 2 # </text>"]);
    assert_mentions(&svg, &["n-1 if n&amp;1 &lt; 2 # &lt;/text&gt;"]);
    // The loss at (1,2), in a map of 3 by 3.
    assert_mentions(
        &drawn(&["wythoff", "--to", "2"]),
        &["M0 0.5h1M2 1.5h1M1 2.5h1"],
    );
}

#[test]
fn a_pile_out_of_reach_needs_the_flag() {
    let input = "3  1 6  1 1000000000000000000  2 1000000000000000001 3";
    let message = refusal(&["--rule", HALF, "--value"], input);
    assert_mentions(&message, &["case 2", "g(n/2)", "--trust-pattern"]);
    let trusted = answers(&["--rule", HALF, "--value", "--trust-pattern"], input);
    assert_eq!(trusted, "3\n500000000000000000\n250000000000000000\n");
}

#[test]
fn a_pile_within_reach_is_computed_even_where_the_pattern_is_wrong() {
    // The bit count hides from the pattern search that pile 131,071 has another move.
    let rule = "n-1; n-2 if popcount(n) == 17 and bitlen(n) == 17 and isprime(n)";
    assert_mentions(&table(&["--rule", rule]), &["g(n) = n%2"]);
    let value = answers(
        &["--rule", rule, "--value", "--trust-pattern"],
        "1  1 131071",
    );
    assert_eq!(value, "2\n");
}

#[test]
fn a_pattern_of_outcomes_answers_for_a_lone_pile_only() {
    let trusting = ["--rule", INNER_DIVISOR, "--trust-pattern"];
    let verdicts = answers(&trusting, "2  1 1099511627776  1 2199023255552");
    assert_eq!(verdicts, "First\nSecond\n");
    let cause = ["say nothing about values or sums"];
    assert_mentions(&refusal(&trusting, "1  2 1099511627776 4"), &cause);
    let value = [&trusting[..], &["--value"]].concat();
    assert_mentions(&refusal(&value, "1  1 1099511627776"), &cause);
}

#[test]
fn a_trusted_pattern_gives_moves_and_misere_verdicts() {
    let rule = "n-1; n/2 if n > 0 and n%2 == 0";
    let moved = answers(
        &["--rule", rule, "--trust-pattern", "--move"],
        "1  1 1000000000000",
    );
    assert_eq!(moved, "First 1: 1000000000000 -> 999999999999\n");
    // The losing piles are 3 * 2^k - 1.
    let misere = ["--rule", HALF, "--misere", "--trust-pattern"];
    assert_eq!(
        answers(&misere, "2  1 3298534883327  1 3298534883328"),
        "Second\nFirst\n"
    );
}

#[test]
fn verify_takes_the_flag_too() {
    let folder = scratch("table-verify");
    let input = write_file(&folder, "1.in", "1\n1 2199023255552\n");
    let rule = INNER_DIVISOR;
    write_file(&folder, "1.out", "Second\n");
    answers(&["verify", "--rule", rule, "--trust-pattern", &input], "");
    grundy(&["verify", "--rule", rule, &input])
        .assert()
        .failure();
}

#[test]
fn a_pattern_on_two_coordinates_is_named_and_can_be_trusted() {
    let rule =
        "state x,y: (x-2*i,y+i) for i in 1..x/2 if isqrt(i) > 0; (x+i,y-2*i) for i in 1..y/2";
    let input = "2  1 1000000000 1000000001  1 1000000002 1000000000";
    assert_mentions(&refusal(&["--rule", rule], input), &["abs(x-y) > 1"]);
    let verdicts = answers(&["--rule", rule, "--trust-pattern"], input);
    assert_eq!(verdicts, "Second\nFirst\n");
}

#[test]
fn a_lone_pile_is_judged_by_outcomes_where_the_formula_for_values_ends() {
    let coprime = [
        "--rule",
        "n-k for k in 1..n if gcd(n,k) == 1",
        "--trust-pattern",
    ];
    assert_eq!(answers(&coprime, "1  1 938893829"), "First\n");
}

#[test]
fn a_long_run_of_wins_is_probed_far_beyond_the_table() {
    // Piles lose again from 2^32.
    let shown = table(&[
        "--rule",
        "k for k in isqrt(isqrt(n))..isqrt(n) if k < n",
        "--json",
    ]);
    assert!(
        shown.replace(' ', "").contains("\"patterns\":[]"),
        "{shown}"
    );
}

#[test]
fn probing_a_sparse_endless_set_builds_no_table() {
    let shown = table(&["--rule", "n-k for k in powers(2)", "--budget", "8MiB"]);
    assert_mentions(&shown, &["g(n) = n%3"]);
    // The table sees only the take of 1, and the next is 2^30.
    let rule = "n-k for k in powers(2) if v2(k)%30 == 0";
    let shown = table(&["--rule", rule, "--budget", "8MiB"]);
    assert_mentions(&shown, &["no pattern"]);
}
