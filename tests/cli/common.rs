//! What the tests share: running the binary, and scratch folders.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_grundy");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The binary, run in the project's root. The time-out only turns a hang into a failure.
pub fn grundy(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command
        .args(arguments)
        .current_dir(ROOT)
        .timeout(Duration::from_secs(300));
    command
}

/// The stdout of a run that must succeed with a silent stderr.
#[track_caller]
pub fn answers(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = grundy(arguments)
        .write_stdin(input)
        .assert()
        .success()
        .stderr("");
    String::from_utf8(run.get_output().stdout.clone()).expect("stdout is UTF-8")
}

/// The stderr of a run that must exit with status 2.
#[track_caller]
pub fn refusal(arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let run = grundy(arguments).write_stdin(input).assert().code(2);
    String::from_utf8(run.get_output().stderr.clone()).expect("stderr is UTF-8")
}

#[track_caller]
pub fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

/// An empty folder under the target directory. `name` must be the test's own.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).expect("the old scratch folder can be removed");
    }
    fs::create_dir_all(&folder).expect("a scratch folder can be made");
    folder
}

/// Writes a file, with any folders that it needs, and gives its path.
pub fn write_file(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> String {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().expect("it is in a folder")).expect("folders can be made");
    fs::write(&path, content).expect("the file can be written");
    path.to_str().expect("the path is UTF-8").into()
}
