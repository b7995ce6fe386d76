//! The command line itself: help, slips and clashing options.

use crate::common::{answers, assert_mentions, grundy, refusal, scratch, write_file};

fn commands() -> Vec<String> {
    let overview = answers(&["--help"], "");
    let list = overview
        .split("\n\n")
        .nth(2)
        .expect("the third paragraph lists commands");
    list.lines()
        .filter_map(|line| line.split_whitespace().next())
        .map(Into::into)
        .collect()
}

#[test]
fn every_help_page_fits_a_screen_and_has_an_example() {
    assert!(commands().contains(&"verify".into()));
    let mut pages = vec![answers(&["help"], "")];
    for command in commands() {
        let page = answers(&["help", &command], "");
        assert_eq!(page, answers(&[&command, "--help"], ""));
        pages.push(page);
    }
    for page in pages {
        assert!(page.lines().count() <= 24, "{page}");
        assert!(
            page.lines().all(|line| line.chars().count() <= 80),
            "{page}"
        );
        assert_mentions(&page, &["Usage: grundy", "Example"]);
    }
}

#[test]
fn the_version_is_the_crates() {
    assert_eq!(
        answers(&["--version"], ""),
        format!("grundy {}\n", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_slip_suggests_the_nearest_name() {
    for (arguments, parts) in [
        (
            &["verfy", "samples"][..],
            ["no command, game or file", "\"verify\""],
        ),
        (&["nmi"], ["no command, game or file", "\"nim\""]),
        (&["--mvoe"], ["unknown option", "\"--move\""]),
        (&["help", "slove"], ["unknown command", "\"solve\""]),
        (
            &["verfy", "--run", "true"],
            ["an option of verify", "\"verify\""],
        ),
    ] {
        let message = refusal(arguments, "");
        assert_mentions(&message, &parts);
        assert_eq!(message.lines().count(), 1);
    }
}

#[test]
fn bad_options_are_refused_by_name() {
    for (arguments, part) in [
        (&["--value", "--move"][..], "--value and --move"),
        (&["--words"], "--words needs a value"),
        (&["--words", "Yes"], "--words: expected two words"),
        (&["--cases", "until:x"], "--cases: expected a terminator"),
        (&["--cases=twice"], "--cases: expected counted"),
        (&["--move=1"], "takes no value"),
        (&["--move", "--move"], "given twice"),
        (&["--budget", "5m"], "--budget: expected seconds"),
        (&["--budget", "0"], "--budget: expected seconds"),
        (&["nim", "missing.txt"], "no file \"missing.txt\""),
        (&["nim", "-", "extra"], "unexpected \"extra\""),
        (&["nim:3"], "takes no parameters"),
        (&["completions", "csh"], "bash, zsh or fish"),
    ] {
        assert_mentions(&refusal(arguments, ""), &[part]);
    }
}

#[test]
fn a_file_is_read_like_stdin_and_named_in_errors() {
    let folder = scratch("file-argument");
    let good = write_file(&folder, "good.txt", "1\n2 5 5\n");
    assert_eq!(answers(&["nim", &good], ""), "Second\n");
    assert_eq!(answers(&["solve", "nim", "-"], "1\n2 5 5\n"), "Second\n");
    let bad = write_file(&folder, "bad.txt", "1\n2 5 x\n");
    assert_mentions(
        &refusal(&["nim", &bad], ""),
        &["bad.txt, line 2, column 5, case 1"],
    );
}

#[test]
fn each_shells_script_names_the_commands_options_games_and_judge_ids() {
    for shell in ["bash", "zsh", "fish"] {
        let script = answers(&["completions", shell], "");
        assert_mentions(
            &script,
            &["verify", "trust-pattern", "misere-nim", "hdu-1536"],
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_by_the_place_on_the_line() {
    let script = answers(&["completions", "bash"], "");
    for (line, expected) in [
        ("ver", "verify"),
        ("table wyt", "wythoff"),
        ("nim --mo", "--move --moves"),
        ("table --pl", "--plot"),
        ("export --judge hdu-153", "hdu-1536"),
        ("--cases e", "eof"),
        ("export --lang = c", "cpp"),
        ("export --lang=c", "--lang=cpp"),
        ("gen --size =", "small medium max"),
        ("play --players human,p", "human,perfect"),
        ("nim Cargo.t", "Cargo.toml"),
    ] {
        let ask = format!(
            "{script}COMP_WORDS=(grundy {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _grundy; echo ${{COMPREPLY[@]}}"
        );
        let mut bash = assert_cmd::Command::new("bash");
        bash.args(["-c", &ask])
            .current_dir(crate::common::ROOT)
            .assert()
            .stdout(format!("{expected}\n"));
    }
}

#[test]
fn a_beginners_mistake_names_what_to_type() {
    for (line, input, advice) in [
        ("", "nim 3 4 5", "`nim 3  1 2 4` for three piles"),
        ("", "nim 2 3 4 5", "the case before has too many numbers"),
        ("", "title Stones", "a problem file after --judge"),
        ("nim", "nim 1 3", "or in each case, not both"),
        ("nim", "3 4 5", "--cases once"),
        ("bash", "10 3", "a case is `n m`"),
        ("bash:3 --cases once", "10", "a count of piles"),
        ("--rule n-1", "10", "a count of positions"),
        ("--judge cses-1730", "3 4 5", "grundy gen --judge cses-1730"),
        (
            "--judge cses-1730 3 4 5",
            "",
            "grundy gen --judge cses-1730",
        ),
        (
            "wythoff 3 5 --move",
            "",
            "'3 5' | grundy wythoff --cases once --move",
        ),
        ("--rule n-1 10", "", "'1  10' | grundy --rule"),
        ("table bash 3", "", "bash:3"),
        ("table nim --to 10^3", "", "1e9"),
        ("table n-1;n-3", "", "--rule"),
        ("table --rule n-1 n-3", "", "in quotes"),
        ("table nim --misere", "", "misere-nim"),
        ("stress wythoff ./mine", "", "--run './mine'"),
        ("play wythoff 3", "", "as in 3 4"),
        ("play --hardest", "", "grundy help"),
        ("help nim", "", "grundy games"),
    ] {
        let output = grundy(&Vec::from_iter(line.split_whitespace()))
            .write_stdin(input)
            .output();
        let output = output.unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &[advice]);
    }
}

#[test]
fn misere_nim_shows_how_its_move_is_found() {
    let explained = answers(&["--explain"], "misere-nim 3  3 4 5");
    assert_mentions(&explained, &["3 xor 2 = 1, so bring pile 1"]);
}

#[test]
fn players_go_by_the_words_of_the_menu_too() {
    let score = answers(
        &["play", "nim", "3", "--players", "hard,easy", "--games", "5"],
        "",
    );
    assert_eq!(score, "Player 1: 5, Player 2: 0\n");
}
