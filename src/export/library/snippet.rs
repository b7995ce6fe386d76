//! Code in one language that declares its name and what it needs.
//!
//! ```text
//! //: gcd needs magnitude <cstdlib>     the paragraphs below, up to the next such line
//! //: clear = {0}.clear()               no code: a call is spelt so, in place
//! ```
//!
//! Python's marker is `#:`. A need is another snippet, a portable function, or something to
//! import, such as `<vector>`, `std::cmp::min` or `math.gcd`.

use super::Piece;
use crate::base::text::joined;

const CHECKS: [&str; 2] = ["require", "assert"];

pub struct Snippet {
    pub name: &'static str,
    /// With `{0}`, `{1}` and so on for the arguments.
    pub spelling: Option<&'static str>,
    pub text: &'static str,
    needs: &'static str,
}

impl Snippet {
    /// `--short` drops the lines that only check.
    pub fn piece(&self, is_short: bool) -> Piece {
        let is_kept =
            |code: &&str| !is_short || !CHECKS.iter().any(|it| code.trim_start().starts_with(it));
        Piece {
            text: joined(self.text.lines().filter(is_kept), "\n"),
            needs: self
                .needs
                .split_whitespace()
                .filter(is_kept)
                .map(String::from)
                .collect(),
        }
    }
}

pub fn all_in(file: &'static str) -> impl Iterator<Item = Snippet> {
    let marker = if file.contains("//: ") { "//: " } else { "#: " };
    let code = file.split("\noffers!").next().unwrap_or(file);
    code.split(marker).skip(1).map(|part| {
        let (head, text) = part.split_once('\n').unwrap_or((part, ""));
        let (head, needs) = head.split_once(" needs ").unwrap_or((head, ""));
        let spelt = head.split_once(" = ");
        Snippet {
            name: spelt.map_or(head, |it| it.0),
            spelling: spelt.map(|it| it.1),
            text: text.trim(),
            needs,
        }
    })
}
