//! What worked in a released version goes on working: `tests/frozen.md`.
#![cfg(unix)]

use crate::common::scratch;
use crate::transcript::{Example, examples, run};

#[test]
fn released_commands_and_problem_files_mean_what_they_meant() {
    let folder = scratch("frozen");
    let examples = examples(include_str!("../frozen.md"));
    assert!(examples.len() > 100);
    let (mut failures, mut earlier) = (String::new(), "");
    for Example { command, expected } in &examples {
        let ran = run(command, &folder);
        let mut printed = String::from_utf8_lossy(&ran.stdout).into_owned();
        if !ran.status.success() {
            printed += &format!("[status {}]\n", ran.status.code().unwrap_or(-1));
        }
        let expected: String = expected.iter().map(|line| format!("{line}\n")).collect();
        if printed != expected {
            let complaint = String::from_utf8_lossy(&ran.stderr);
            failures += &format!("\n$ {earlier}\n$ {command}\n{printed}{complaint}");
            failures += &format!("-- where it printed:\n{expected}");
        }
        earlier = command;
    }
    assert!(failures.is_empty(), "{failures}");
}
