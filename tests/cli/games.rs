//! The catalogue through the binary: formats of moves, sums, and refusals.

use crate::common::{answers, assert_mentions, refusal};

#[test]
fn each_kind_of_move_has_its_notation() {
    for (case, answer) in [
        (
            "wythoff 5 7",
            "First 1: 5 -> 4; 1: 5 -> 3, 2: 7 -> 5; 2: 7 -> 3",
        ),
        ("staircase 3  1 0 4", "First 2: 0 -> 3, 3: 4 -> 1"),
        ("lasker 2  3 3", "Second"),
        ("lasker 2  3 2", "First 1: 3 -> 2"),
        (
            "lasker 2  7 8",
            "First 1: 7 -> 1 + 6; 1: 7 -> 2 + 5; 1: 7 -> 3 + 4; 2: 8 -> 7",
        ),
        ("graph 6 1  4 6  1 4", "First 1: 4 -> 6"),
        ("graph 2 2  1 2  2 1  1 1", "Draw"),
        ("tree 2  2 1", "First cut 1 2"),
        ("corners 1  1 1", "First 1: (1,1) -> (0,0)"),
        ("sum 2  nim 0  bash 10 3", "First 2.1: 10 -> 8"),
        ("sum 1  tree 2  1 2", "First 1: cut 1 2"),
        ("misere-nim 1  0", "First"),
    ] {
        assert_eq!(answers(&["--moves"], case), format!("{answer}\n"), "{case}");
    }
}

#[test]
fn every_alias_finds_its_game() {
    let cases =
        "巴什 4 3  COUNT 5 3  Misère_Bash 5 3  尼姆 0  反尼姆 1 1  anti-nim 1 1  威佐夫 1 2";
    assert_eq!(answers(&[], cases), "Second\n".repeat(7));
}

#[test]
fn chinese_names_and_full_width_punctuation_work_wherever_their_ascii_does() {
    let cases = "巴什博弈 4 3  斐波那契 8  阶梯博弈 2 0 5  抢十游戏 5 3";
    assert_eq!(answers(&[], cases), "Second\n".repeat(4));
    let rule = "n－k for k in S if （k ＜＝ 3）；n−4 ＃ 取石子";
    let arguments = [
        "--rule",
        rule,
        "--with",
        "S＝1，3、9",
        "--words",
        "先手！，后手",
        "--cases",
        "until：0",
    ];
    assert_eq!(answers(&arguments, "1 6  1 7  0"), "先手！\n后手\n");
    assert_eq!(
        answers(&["减法：1，3，4", "--words", "是，赢,否"], "1  1 6"),
        "是，赢\n"
    );
    assert_eq!(answers(&["--judge", "洛谷P2197"], "1  2 3 3"), "No\n");
    assert_eq!(
        answers(&["judges", "洛谷"], ""),
        answers(&["judges", "luogu"], "")
    );
    assert_mentions(&answers(&["judges", "威佐夫博弈"], ""), &["hdu-1527"]);
    assert_mentions(&answers(&["judges", "阶梯"], ""), &["cses-1099"]);
    assert_mentions(&refusal(&["--rule", "n-1\u{1b}"], ""), &["U+001B"]);
    assert_mentions(&refusal(&["--rule", "n-len(“ab”)"], ""), &["curly quote"]);
}

#[test]
fn a_position_on_the_command_line_gets_a_command_that_answers_it() {
    for (line, advice) in [
        ("nim 3 4 5", "echo '3  3 4 5' | grundy nim --cases once"),
        ("wythoff 3 5", "echo '3 5' | grundy wythoff --cases once"),
        ("bash:3 10", "echo '1  10' | grundy bash:3 --cases once"),
    ] {
        assert_mentions(&refusal(&Vec::from_iter(line.split(' ')), ""), &[advice]);
    }
}

#[test]
fn a_sum_carries_a_value_beyond_u64() {
    let case = "sum 2  lasker 1 18446744073709551615  nim 1 5";
    assert_eq!(answers(&["--value"], case), "18446744073709551621\n");
    assert_eq!(
        answers(&["--moves"], case),
        "First 1.1: 18446744073709551615 -> 5\n"
    );
}

#[test]
fn sums_nest_to_any_depth() {
    let case = "sum 1 ".repeat(200_000) + "nim 1 3";
    assert_eq!(answers(&[], case.clone()), "First\n");
    assert_eq!(
        answers(&["--move"], case),
        format!("First {}1: 3 -> 0\n", "1.".repeat(200_000))
    );
}

#[test]
fn a_game_without_values_is_refused_by_name_in_a_sum() {
    for game in [
        "misere-bash",
        "misere-nim",
        "moore",
        "wythoff",
        "euclid",
        "fibonacci",
        "dynamic",
    ] {
        let error = refusal(&[], format!("sum 2\nnim 0\n{game} 1 1 1"));
        assert_mentions(&error, &["line 3, column 1", game, "outcome only"]);
    }
}

#[test]
fn a_bad_case_is_refused_at_its_line() {
    for (case, cause) in [
        ("bash 5\n0", "m of at least 1"),
        ("range 1 5\n4\n9", "r of at least l = 5"),
        ("moore 1\n0\n9", "k of at least 1"),
        ("dynamic 5\n0", "k of at least 1"),
        ("graph 3 2\n1 4\n1 2\n0", "a vertex from 1 to 3, found 4"),
        ("graph 3 0\n1 0\n", "a vertex from 1 to 3, found 0"),
        ("tree 4 1 2\n2 1\n3 4", "closes a cycle"),
        ("tree\n1e18", "at most 2000000000 vertices"),
        ("tree 2\n2 2", "closes a cycle"),
        ("sum 1\nnym 0", "did you mean \"nim\""),
    ] {
        assert_mentions(&refusal(&[], case), &["line 2,", cause]);
    }
}

#[test]
fn no_count_is_trusted_with_an_allocation() {
    assert_eq!(
        answers(&["--move"], "graph 1e18 1  1e18 7  1 1e18"),
        "First 1: 1000000000000000000 -> 7\n"
    );
    for case in [
        "graph 5 1e18",
        "graph 5 0 1e18",
        "tree 2e9 1 2e9",
        "corners 1e18",
        "sum 1e18",
        "moore 1e18 1",
    ] {
        assert_mentions(&refusal(&["--move"], case), &["expected"]);
    }
}

#[test]
fn parameters_after_a_colon_are_checked_as_in_a_case() {
    assert_eq!(
        answers(&["count:3"], "2  2 5 9  3 5 9 1"),
        "First\nSecond\n"
    );
    assert_mentions(
        &refusal(&["range:5,2"], ""),
        &["range:5,2", "at least l = 5"],
    );
    assert_mentions(&refusal(&["bash:3,4"], ""), &["no more parameters"]);
    assert_mentions(
        &refusal(&["dynamic:3"], "1  2 5 5"),
        &["expected 1 as the number of piles"],
    );
}

#[test]
fn an_explanation_stays_short_for_many_huge_piles() {
    for head in [
        "nim 5000",
        "misere-nim 5000",
        "moore 5000 6",
        "staircase 5000",
        "lasker 5000",
        "corners 2500",
    ] {
        let explanation = answers(&["--explain"], format!("{head}{}", " 1e18".repeat(5000)));
        assert!(
            (4..18).contains(&explanation.lines().count()) && explanation.len() < 2500,
            "{explanation}"
        );
    }
}
