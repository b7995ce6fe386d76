//! Inputs that once made the program panic, hang or outgrow its budget.

use crate::common::{assert_mentions, refusal, scratch, write_file};

const SMALL_BUDGET: &str = "--budget=0.1s,32MiB";

fn problem_refusal(name: &str, problem: &str, input: &str) -> String {
    let file = write_file(&scratch(name), "problem.txt", problem);
    refusal(&["--judge", &file, SMALL_BUDGET], input)
}

#[test]
fn nested_loops_that_read_nothing_share_one_budget() {
    let problem =
        "cases once\nread n\nrepeat n\n repeat n\n  repeat n\n   repeat n\n    let x = n\nprint n";
    let error = problem_refusal("nested-loops", problem, "1000");
    assert_mentions(&error, &["budget of 0.1 s", "reads nothing"]);
}

#[test]
fn counted_cases_that_read_nothing_stop_at_the_budget() {
    let error = problem_refusal("empty-cases", "cases counted\nread a[0]\nwrite a", "1e18");
    assert_mentions(&error, &["budget of 0.1 s", "reads nothing"]);
}

#[test]
fn lists_cannot_be_nested_ever_deeper_by_definitions() {
    let lets = (0..300).map(|level| format!("let a{} = [a{level}]\n", level + 1));
    let problem = format!("cases once\nread a0\n{}print 1", String::from_iter(lets));
    let error = problem_refusal("nested-lists", &problem, "1");
    assert_mentions(&error, &["nested more than 200 deep"]);
}

#[test]
fn listed_sets_count_against_the_memory_budget() {
    for set in ["squares(10**16)", "primes(10**8)"] {
        let problem = format!("cases once\nread n\nprint len({set})");
        let error = problem_refusal("listed-sets", &problem, "1");
        assert_mentions(&error, &["budget of 32 MiB"]);
    }
}

#[test]
fn an_export_measures_a_costly_rule_within_the_budget() {
    let rule = "state x,y: (x-1,y+1) if sum(k % 2 for k in 1..10000+y%2); (x,y-1)";
    let problem = format!(
        "cases once\nlimits x, y <= 1e6\nread x y\nrule {rule}\ngame rule (x,y)\nprint value"
    );
    let file = write_file(&scratch("costly-rule"), "problem.txt", problem);
    let error = refusal(&["export", "--judge", &file, SMALL_BUDGET], "");
    assert_mentions(&error, &["too many to search"]);
}
