//! Files that commands write: whole or not at all, and never over their input.

use std::fs;

use crate::common::{answers, assert_mentions, refusal, scratch, write_file};

const PROBLEM: &str = "read n a[n]\ngame nim a\nprint \"W\" | \"L\"\n";

#[test]
fn a_command_does_not_write_over_its_problem_file() {
    let folder = scratch("files-own-input");
    let problem = write_file(&folder, "p", PROBLEM);
    let other_name = format!("{}/../files-own-input/p", folder.display());
    for target in [&problem, &other_name] {
        let message = refusal(&["export", "--judge", &problem, "-o", target], "");
        assert_mentions(&message, &["also what this command reads"]);
    }
    assert_eq!(fs::read_to_string(problem).unwrap(), PROBLEM);
}

#[test]
fn a_plot_is_svg_and_is_not_written_under_another_formats_name() {
    let folder = scratch("files-plot");
    let path = |name| folder.join(name).to_str().unwrap().to_owned();
    for name in ["x.png", "x.JPEG", "x.pdf"] {
        let message = refusal(&["table", "bash:3", "--plot", &path(name)], "");
        assert_mentions(&message, &["only SVG"]);
    }
    assert_eq!(folder.read_dir().unwrap().count(), 0);
    for name in ["x.SVG", "x", "tmp.a8Xk2LqP0z"] {
        answers(&["table", "bash:3", "--plot", &path(name)], "");
        assert_mentions(&fs::read_to_string(path(name)).unwrap(), &["<svg"]);
    }
    assert_eq!(folder.read_dir().unwrap().count(), 3);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::path::Path;
    use std::process::Command;

    use super::*;
    use crate::common::BINARY;

    fn shell_succeeds(folder: &Path, script: &str) -> bool {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, BINARY]).current_dir(folder);
        shell.output().unwrap().status.success()
    }

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file() {
        let folder = scratch("files-halfway");
        let old = write_file(&folder, "a.rs", "old");
        let script = "trap '' XFSZ; ulimit -f 1; \"$0\" export -o a.rs";
        assert!(!shell_succeeds(&folder, script));
        assert_eq!(fs::read_to_string(old).unwrap(), "old");
        assert_eq!(folder.read_dir().unwrap().count(), 1);
    }

    #[test]
    fn links_permissions_and_streams_are_kept() {
        let folder = scratch("files-kept");
        let source = answers(&["export", "nim"], "");
        let real = write_file(&folder, "real/a.rs", "old");
        fs::set_permissions(&real, fs::Permissions::from_mode(0o750)).unwrap();
        symlink("real/a.rs", folder.join("link.rs")).unwrap();
        symlink("real/new.rs", folder.join("dangling.rs")).unwrap();
        let script =
            "for to in link.rs dangling.rs /dev/null; do \"$0\" export nim -o $to || exit; done
            echo before > log; { \"$0\" export nim -o /dev/stdout; echo after; } >> log";
        assert!(shell_succeeds(&folder, script));
        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        assert_eq!([read("real/a.rs"), read("real/new.rs")], [&*source; 2]);
        assert_eq!(read("log"), format!("before\n{source}after\n"));
        let mode = fs::metadata(real).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o750);
        assert!(folder.join("link.rs").is_symlink());
    }
}
