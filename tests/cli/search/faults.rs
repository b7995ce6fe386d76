//! What a searched rule is refused for, and what the refusal advises.

use super::CIRCLE;
use crate::common::{assert_mentions, refusal, scratch, write_file};

#[test]
fn a_faulty_rule_is_refused_with_the_position_and_what_to_write() {
    let cases: [(&str, &str, &[&str]); 10] = [
        (
            "n+k for k in 1..4 if n+k <= 9000; n+100/(n-7000)**2+1 if n < 9000; stuck: win",
            "1 3493",
            &["division by zero at position 7000"],
        ),
        (CIRCLE, "1 5", &["can reach itself", "endless: draw"]),
        (
            "n-1; n if n == 3; stuck: win",
            "1 5",
            &["position 3 can reach itself"],
        ),
        (
            "(n+1)%3 gain 1",
            "1 0",
            &["can reach itself", "a scored game must end"],
        ),
        (
            "n-1; mover: n",
            "1 2",
            &["mover must be 0", "but is 2 at position 2"],
        ),
        (
            "state a[]: a+[1]",
            "1 0",
            &["keep growing", "[1,1,1,", "len(a) < 20"],
        ),
        (
            "state a{}: a+[x] for x in 0..1; endless: draw",
            "1 0",
            &["keep growing"],
        ),
        ("n+1; stuck: win", "1 0", &["16 MiB", "keep growing"]),
        ("n-1 gain 2**62*(1-turn)", "1 9", &["score is past"]),
        (
            "n-1; stuck: win",
            "2 1 1",
            &["expected 1 and then the position"],
        ),
    ];
    for (rule, case, parts) in cases {
        assert_mentions(
            &refusal(&["--rule", rule, "--budget", "16MiB"], format!("1 {case}")),
            parts,
        );
    }
    assert_mentions(
        &refusal(&["--rule", "n-1-turn", "--misere"], ""),
        &["stuck: win"],
    );
    assert_mentions(
        &refusal(&["--rule", "n-1-turn", "--value"], ""),
        &["no Grundy value"],
    );
    let file = "limits -5 <= k <= 5\nread k\nrule state a[]: a[1:] if len(a) > 0\ngame rule [1, k]\nprint 1 | 2\n";
    let file = write_file(&scratch("negative-start"), "p.txt", file);
    assert_mentions(
        &refusal(&["--judge", &file], "1 -2"),
        &["starts from [1,-2]", "negative"],
    );
}
