//! Input as people bring it, and what is said when it is refused.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::{BINARY, answers, assert_mentions, grundy, refusal};

const CLEAN: &str = "3\nnim 2 6 6\nbash 21 4\nnim 3 10 200 7\n";
const ANSWERS: &str = "Second\nFirst\nFirst\n";

#[test]
fn every_accepted_form_gives_the_clean_answers() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let forms = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n").replace(' ', "\t"),
        CLEAN.trim_end().into(),
        format!("\u{feff}{CLEAN}\u{1a}"),
        format!("{}\u{1a}\r\n", CLEAN.trim_end()),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace(' ', "\u{3000}").replace('6', "６"),
        CLEAN.replace(' ', " \u{200b}").replace('\n', "\u{200b}\n"),
        CLEAN.replace(' ', ","),
        CLEAN.replace(' ', "，"),
        CLEAN.replace(' ', ";"),
        CLEAN.replace("10 200 7", "[10,200] [7]"),
        CLEAN
            .replace("200", "2e2")
            .replace("21", "+021")
            .replace("10", "1_0"),
        CLEAN.replace("nim", "尼姆").replace("bash", "BASH"),
        CLEAN
            .replace("3\n", "# no count\n#N/Another comment\n# #REF!\n")
            .replace("4\n", "4# take 1..4\n"),
        format!("\n  SAMPLE input #1: 2 cases\n{CLEAN}"),
        format!("输入样例 1\r{CLEAN}"),
    ];
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    for form in forms.map(Vec::from).into_iter().chain(encoded) {
        assert_eq!(answers(&[], form.clone()), ANSWERS, "{form:?}");
    }
}

const REFUSED: [(&str, u32, &str); 15] = [
    ("#N/A,3", 1, "spreadsheet's error cell"),
    ("bash\t9\t#DIV/0!", 8, "\"#DIV/0!\""),
    ("nim 2 4 -3", 9, "negative"),
    ("nim 2 4 2.5", 9, "decimal point"),
    ("nim 1 18446744073709551616", 7, "u64"),
    ("nim 1 1e20", 7, "u64"),
    ("nim 2 1\u{200b}2", 8, "zero-width"),
    ("nim 2 1,000", 7, "thousands"),
    ("nim 2 ［5］ 12，345，678, 1", 11, "thousands"),
    ("nim 2 1 nim 1 1", 9, "expected a pile, found \"nim\""),
    ("nmi 1 1", 1, "did you mean \"nim\""),
    ("7 7", 1, "expected a game's name"),
    ("bash 5 0", 8, "found 0"),
    ("nim 1 \u{1a} 5", 7, "Ctrl-Z"),
    ("nim 1 5\0", 7, "NUL"),
];

#[test]
fn a_refusal_gives_line_column_case_and_cause_after_the_earlier_answers() {
    for (earlier, line_end) in [(1, "\n"), (1, "\r"), (150_000, "\r\n")] {
        for (bad, column, cause) in REFUSED {
            let input = format!(
                "{}{bad}{line_end}nim 0",
                format!("nim 1 9{line_end}").repeat(earlier)
            );
            let run = grundy(&[]).write_stdin(input).assert().code(2);
            assert!(
                run.get_output().stdout == b"First\n".repeat(earlier),
                "{bad}"
            );
            let place = format!("line {0}, column {column}, case {0}: ", earlier + 1);
            assert_mentions(
                &String::from_utf8_lossy(&run.get_output().stderr),
                &[&place, cause],
            );
        }
    }
}

#[test]
fn commas_are_ambiguous_only_in_a_whole_run_of_thousands() {
    for list in [
        "2 [1,000]",
        "2 1, 000",
        "2 1,00",
        "2 1,0000",
        "2 0,100",
        "2 1000,100",
        "3,100,200,30",
    ] {
        assert_eq!(
            answers(&["nim", "--cases", "once"], list),
            "First\n",
            "{list}"
        );
    }
}

#[test]
fn a_count_is_never_trusted_and_nothing_may_follow_the_last_case() {
    for options in [&[][..], &["--moves"]] {
        let message = refusal(options, "1\nnim 18446744073709551615 1 2\n");
        assert_mentions(
            &message,
            &["line 3, column 1, case 1", "the end of the input"],
        );
    }
    let run = grundy(&["nim"])
        .write_stdin("2\n1 1\n1 0\n1 5\n")
        .assert()
        .code(2)
        .stdout("First\nSecond\n");
    assert_mentions(
        &String::from_utf8_lossy(&run.get_output().stderr),
        &["line 4, column 1", "left over"],
    );
}

#[test]
fn an_endless_token_is_refused_at_its_limit() {
    assert_mentions(
        &refusal(&["nim"], "0".repeat(2 << 20)),
        &["line 1, column 1", "limit of 1 MiB"],
    );
}

#[test]
fn each_framing_ends_where_it_says() {
    for (framing, input, expected) in [
        ("counted", "0", ""),
        ("once", "2 3 3", "Second\n"),
        ("eof", "0\n1 1\n", "Second\nFirst\n"),
        ("eof", "", ""),
        ("until:0", "1 0\n1 4\n0\n", "Second\nFirst\n"),
        ("until:0", "1 4\n", "First\n"),
        (
            "until:0,0",
            "0\n1 4\n0,1,4\n0 0",
            "Second\nFirst\nSecond\nFirst\n",
        ),
        ("until:1,1,1", "1,1 2,1,1 1,1,1", "First\nSecond\n"),
    ] {
        assert_eq!(
            answers(&["nim", "--cases", framing], input),
            expected,
            "{framing} {input:?}"
        );
    }
    assert_mentions(
        &refusal(&["nim", "--cases", "until:0"], "0\n1 1\n"),
        &["line 2", "terminator"],
    );
    assert_mentions(
        &refusal(&["bash", "--cases", "until:5,5"], "5,\n 0"),
        &["line 2, column 2, case 1"],
    );
}

#[test]
fn empty_input_is_no_cases_unless_something_is_owed() {
    assert_eq!(answers(&[], " \n# nothing\n"), "");
    assert_mentions(&refusal(&["nim"], ""), &["the number of cases"]);
    assert_mentions(&refusal(&["nim", "--cases", "once"], ""), &["case 1"]);
}

#[test]
fn a_co_process_gets_each_answer_before_it_sends_the_next_case() {
    let command = Command::new(BINARY)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn();
    let mut child = command.unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    // The long case starts the thread that reads ahead.
    let long = format!("nim 1000000 {}\n", "1 ".repeat(1_000_000));
    for (case, answer) in [
        ("nim 0\n", "Second"),
        ("bash 5 2\r", "First"),
        (&long, "Second"),
        ("nim 1 1 ", "First"),
    ] {
        stdin.write_all(case.as_bytes()).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

fn answer_into(stdout: impl Into<Stdio>) -> std::process::Output {
    let mut command = Command::new(BINARY);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(stdout)
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(b"nim 1 1\n").unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let (_, writer) = std::io::pipe().unwrap();
    let output = answer_into(writer);
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    let output = answer_into(std::fs::File::create("/dev/full").unwrap());
    assert_eq!(output.status.code(), Some(2));
    assert_mentions(
        &String::from_utf8_lossy(&output.stderr),
        &["grundy: cannot write the output"],
    );
}

/// `--move` reads each case whole, so it holds the verdicts found in bulk to the plain path.
#[test]
fn verdicts_found_in_bulk_agree_with_those_found_one_by_one() {
    let mut random = crate::random::Random::new(5);
    for game in [
        "nim",
        "misere-nim",
        "bash-sum",
        "bash",
        "count",
        "prime-power",
    ] {
        let mut case = || {
            let piles = random.between(0, 4) * random.between(1, 3);
            let (head, numbers) = match game {
                "bash" | "count" => (String::new(), 2),
                "prime-power" => (String::new(), 1),
                _ => (format!("{piles} "), piles + u64::from(game == "bash-sum")),
            };
            let numbers =
                (0..numbers).map(|_| format!("{} ", random.pick(&[1, 1, 2, 3, 6, u64::MAX])));
            head + &numbers.collect::<String>() + "\n"
        };
        let cases: Vec<String> = (0..3000).map(|_| case()).collect();
        let unnamed = format!("3000\n{}", cases.concat());
        let named: String = cases.iter().map(|case| format!("{game} {case}")).collect();
        let with_moves = answers(&[game, "--move"], unnamed.clone());
        let verdicts = with_moves
            .lines()
            .map(|line| line.split(' ').next().unwrap());
        let expected: String = verdicts.map(|verdict| format!("{verdict}\n")).collect();
        assert_mentions(&expected, &["First", "Second"]);
        assert!(answers(&[game], unnamed.clone()) == expected, "{game}");
        assert!(answers(&[], named) == expected, "{game}");
        let (yes, no) = ("y".repeat(40), "n");
        let worded = expected.replace("Second", no).replace("First", &yes);
        assert!(
            answers(&[game, "--words", &format!("{yes},{no}")], unnamed) == worded,
            "{game}"
        );
    }
}

#[test]
fn a_run_of_named_cases_ends_at_another_name_and_at_a_wrong_length() {
    // One name ends as another does, and they differ on a single stone.
    const CASES: [(&str, &str); 4] = [
        ("nim 1 1\n", "First\n"),
        ("misere-nim 1 1\n", "Second\n"),
        ("NIM 2,3,3 ", "Second\n"),
        ("bash 5 3\t", "First\n"),
    ];
    let mut random = crate::random::Random::new(6);
    let (mut input, mut expected) = (String::new(), String::new());
    for _ in 0..2000 {
        let ((case, verdict), times) = (random.pick(&CASES), random.between(1, 4) as usize);
        input += &case.repeat(times);
        expected += &verdict.repeat(times);
    }
    assert!(answers(&[], input.clone()) == expected);
    for (ending, answered) in [
        ("nim 2 1\nnim 1 1\n", ""),
        ("nim 1 1 1\nnim 1 1\n", "First\n"),
    ] {
        let output = grundy(&[])
            .write_stdin(input.clone() + ending)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stdout == (expected.clone() + answered).as_bytes());
    }
}
