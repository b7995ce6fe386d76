//! Proofs by induction, as users meet them.

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

const WYTHOFF: &str =
    "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y; (x-k,y-k) for k in 1..min(x,y)";
const TWO_NIM: &str = "state x,y: (x-k,y) for k in 1..x; (x,y-k) for k in 1..y";
const HALF: &str = "n-k for k in 1..n/2";

/// The status and the output of `find --guess`.
fn guess(subject: &[&str], formula: &str) -> (i32, String) {
    let output = grundy(&[&["find", "--json", "--guess", formula], subject].concat()).output();
    let output = output.unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[track_caller]
fn assert_guess(subject: &[&str], formula: &str, status: i32, parts: &[&str]) {
    let (found, output) = guess(subject, formula);
    assert_eq!(found, status, "{output}");
    assert_mentions(&output, parts);
}

#[test]
fn linear_games_are_answered_far_beyond_search() {
    for line in include_str!("../linear-games.txt").lines().skip(2) {
        let words: Vec<&str> = line.split(" | ").collect();
        let (mut input, mut expected) = (String::new(), String::new());
        for (positions, verdict) in [(words[1], "Second\n"), (words[2], "First\n")] {
            for position in positions.split(", ").filter(|&it| it != "-") {
                input += &format!("1 {position}\n");
                expected += verdict;
            }
        }
        let arguments = [&words[3..], &["--cases", "eof"]].concat();
        assert_eq!(answers(&arguments, input), expected, "{}", words[0]);
    }
}

#[test]
fn a_proof_gives_moves_values_and_sums() {
    let solve = |rule, more: &[&str], input| answers(&[&["--rule", rule], more].concat(), input);
    assert_eq!(
        solve(HALF, &["--move"], "1  1 1e18"),
        "First 1: 1000000000000000000 -> 576460752303423487\n"
    );
    assert_eq!(
        solve(
            WYTHOFF,
            &["--move"],
            "1  1 1618033988749895 2618033988749895"
        ),
        "First 1: (1618033988749895,2618033988749895) -> (1618033988749894,2618033988749894)\n"
    );
    let sum = "1  2 1e18 1 999999999999999999 0";
    assert_eq!(solve(TWO_NIM, &["--value"], sum), "524286\n");
    assert_eq!(
        solve(TWO_NIM, &["--move"], "1  2 1e18 2 1e18 1"),
        "First 1: (1000000000000000000,2) -> (1000000000000000000,1)\n"
    );
    assert_eq!(
        solve(
            "n-k for k in 1..n if k%2 == turn",
            &["--move"],
            "3  1 1e18  1 1000000000000000001  1 4"
        ),
        "First 1: 1000000000000000000 -> 0\nSecond\nFirst 1: 4 -> 0\n"
    );
    let misere = solve("n-k for k in 1..n", &["--misere", "--move"], "1  1 3e6");
    assert_eq!(misere, "First 1: 3000000 -> 1\n");
    assert_mentions(&solve(HALF, &["--explain"], "1  1 1e18"), &["induction"]);
}

#[test]
fn a_small_coordinate_needs_no_assumption() {
    let rule = "state x,y: (x-k,y) for k in 1..y if x >= y; (x,y-k) for k in 1..x if y >= x";
    let arguments = ["--rule", rule, "--budget", "0.2s"];
    assert_eq!(
        answers(&arguments, "2  1 1e18 3  1 1e18 2"),
        "Second\nSecond\n"
    );
}

#[test]
fn a_refusal_says_why_there_is_no_proof() {
    let said = refusal(
        &["--rule", "n-k for k in 1..n if gcd(n,k) == 1"],
        "1  1 1e18",
    );
    assert_mentions(&said, &["no proof, as automata cannot follow gcd"]);
    let found = answers(
        &["find", "--rule", "n-k for k in 1..n if gcd(n,k) == 1"],
        "",
    );
    assert_mentions(&found, &["not proved", "cannot follow gcd"]);
}

#[test]
fn find_and_table_say_proved() {
    for command in ["find", "table"] {
        let found = answers(&[command, "--rule", TWO_NIM, "--json"], "");
        assert_mentions(
            &found,
            &[r#""proved": true, "theorem": "induction", "formula": "x ^ y""#],
        );
    }
    let found = answers(&["find", "--rule", "n-1; n-3", "--json"], "");
    assert_mentions(&found, &[r#""theorem": "window""#]);
    let planted = ["find", "--rule", "n-1; n-2; n-3 if n == 3*2**40"];
    grundy(&planted).assert().code(1);
}

#[test]
fn a_learned_automaton_is_a_formula_that_can_be_proved_again() {
    let found = answers(&["find", "--rule", WYTHOFF], "");
    let line = &found[found.find("wins automaton(").expect(&found)..];
    let line = line
        .split(['\n'])
        .next()
        .unwrap()
        .split("  (")
        .next()
        .unwrap();
    assert_guess(&["--rule", WYTHOFF], line, 0, &["induction"]);
    let checked = answers(
        &[
            "table",
            "--rule",
            WYTHOFF,
            "--to",
            "60",
            "--guess",
            &line[5..],
        ],
        "",
    );
    assert_mentions(&checked, &["tells who wins"]);
}

#[test]
fn a_guess_is_proved_refuted_or_neither() {
    let half = ["--rule", HALF];
    assert_guess(
        &half,
        "n+1 not in powers(2)",
        0,
        &[r#""theorem": "induction""#],
    );
    let far = [
        r#""counterexample": [3298534883328]"#,
        r#""actual": "First""#,
    ];
    assert_guess(&half, "n+1 not in powers(2) and n != 3*2**40", 1, &far);
    assert_guess(
        &half,
        "value n/2 if n%2 == 0 else g(n/2)",
        2,
        &["no small automaton"],
    );
    assert_guess(&half, "n/2 if n%2 == 0 else g(n/3)", 1, &["counterexample"]);
    let bash = ["--rule", "n-k for k in 1..K", "--with", "K=10000"];
    assert_guess(&bash, "n%(K+1)", 0, &["closed-form"]);
    assert_guess(&["bash:3"], "n%4 + (n == 1e15)", 1, &["[1000000000000000]"]);
    let chomp = "state x,y: (a,min(a,y)) for a in 1..x-1; (x,b) for b in 0..y-1";
    assert_guess(
        &["--rule", chomp, "--assume", "y <= x and x > 0"],
        "x != y+1",
        0,
        &[],
    );
    assert_guess(&["--rule", chomp], "x != y+1", 1, &["[0, 0]"]);
    assert_guess(&["--rule", "n-1; n-2", "--misere"], "n%3 != 1", 0, &[]);
    assert_guess(
        &["--rule", "n-k for k in 1..n if k%2 == turn"],
        "first if n%2 == 0 and n > 0 else second",
        0,
        &[],
    );
    assert_guess(
        &["--rule", "n-1; n+1 if n == 1e12"],
        "n%2",
        2,
        &["never end"],
    );
}

#[test]
fn a_problem_is_answered_beyond_search_and_its_guesses_keep_to_its_limits() {
    let folder = scratch("proved-problems");
    let problem = |name, limits: &str, rest: &str| {
        let text = format!("limits {limits}\n{rest}\nprint \"A\" | \"B\"\n");
        write_file(&folder, name, text)
    };
    let wythoff = problem(
        "w.txt",
        "a <= 1e18, b <= 1e18",
        &format!("read a b\nrule {WYTHOFF}\ngame rule (a,b)"),
    );
    let input = "3  3 5  1618033988749894 2618033988749894  1e18 1e18";
    assert_eq!(answers(&["--judge", &wythoff], input), "B\nB\nA\n");
    let turns = problem(
        "t.txt",
        "1 <= m <= 1e18",
        "read m\nrule n-k for k in 1..n if k%2 == turn\ngame rule m",
    );
    assert_eq!(
        answers(&["--judge", &turns], "2  1e18 999999999999999999"),
        "A\nB\n"
    );
    assert_guess(&["--judge", &turns], "m%2 == 0", 0, &["induction"]);
    assert_guess(&["--judge", &turns], "m%2 == 0 or m == 1e18+1", 0, &[]);
    assert_guess(
        &["--judge", &turns],
        "m%2 == 0 or m == 1e18-1",
        1,
        &["[999999999999999999]"],
    );
    // Neither limit says anything of the piles.
    let word = problem(
        "word.txt",
        "s <= 5",
        "read s:word\nrule n-1; n-2\ngame rule s",
    );
    assert_ne!(guess(&["--judge", &word], "n%3 if n < 6 else 0").0, 0);
    let aside = "read n m\nrepeat m\n  read x\n  assume n < 6\nrule n-1; n-2\ngame rule n";
    let aside = problem("aside.txt", "n <= 100, m <= 3, x <= 3", aside);
    assert_ne!(guess(&["--judge", &aside], "n%3 if n < 6 else 0").0, 0);
    let bash = "read n k\nrule n-j for j in 1..k\ngame rule n";
    let few = problem("few.txt", "n <= 1e9, 1 <= k <= 20", bash);
    assert_guess(&["--judge", &few], "n%(k+1)", 0, &[]);
    assert_guess(
        &["--judge", &few],
        "n%(k+1) + (k == 17 and n == 1e9)",
        1,
        &[r#"{"k": 17}"#],
    );
    let many = problem("many.txt", "n <= 1e9, 1 <= k <= 1000", bash);
    assert_guess(
        &["--judge", &many],
        "n%(k+1)",
        2,
        &["covers only k from 1 to 12"],
    );
}

#[test]
fn an_export_says_what_is_proved_and_refuses_what_is_refuted() {
    let prose = |arguments: &[&str]| {
        let source = answers(&[&["export"], arguments].concat(), "");
        source.replace("\n///", "").replace("\n//", "")
    };
    let lone = ["export", "--rule", WYTHOFF, "--to", "1e18"];
    assert_mentions(
        &refusal(&[&lone[..], &["--short"]].concat(), ""),
        &["leave out --short"],
    );
    let lone = grundy(&lone).output().unwrap();
    assert_mentions(&String::from_utf8_lossy(&lone.stderr), &["several piles"]);
    let lone = String::from_utf8_lossy(&lone.stdout).replace("\n//", "");
    assert_mentions(
        &lone,
        &[
            "ONE position",
            "proved by induction",
            "fn automaton(",
            "count == 1",
        ],
    );
    let folder = scratch("proved-exports");
    let bash = |name, most: u64, formula: &str| {
        let rule = "read n k\nrule n-j for j in 1..k";
        let text = format!(
            "limits n <= 1e15, 1 <= k <= {most}\n{rule}\nvalue {formula}\ngame rule n\nprint value"
        );
        write_file(&folder, name, text)
    };
    let few = prose(&["--judge", &bash("few.txt", 9, "n%(k+1)")]);
    assert_mentions(&few, &["proved by induction, for every case"]);
    let many = prose(&["--judge", &bash("many.txt", 999, "n%(k+1)")]);
    assert_mentions(&many, &["no proof", "Only for k from 1 to 12"]);
    let far = bash("far.txt", 9, "n%(k+1) + (n%(2*k+2) == 1 and n > 1e13)");
    assert_mentions(
        &refusal(&["export", "--judge", &far], ""),
        &["but the rule gives"],
    );
}
