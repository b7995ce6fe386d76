//! The size of the terminal.

use std::io::IsTerminal;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// `None` unless stdout is a terminal that tells.
pub fn terminal_size() -> Option<Size> {
    if !cfg!(unix) || !std::io::stdout().is_terminal() {
        return None;
    }
    let stty = Command::new("stty")
        .arg("size")
        .stdin(std::io::stdout())
        .stderr(Stdio::null())
        .output()
        .ok()?;
    let reply = String::from_utf8(stty.stdout).ok()?;
    let mut numbers = reply
        .split_whitespace()
        .map(|word| word.parse().ok().filter(|&number| number > 0));
    Some(Size {
        rows: numbers.next()??,
        columns: numbers.next()??,
    })
}
