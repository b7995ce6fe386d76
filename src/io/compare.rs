//! Compares an output with what is expected of it, line by line, forgiving what judges forgive:
//! line endings, trailing spaces, blank lines at the end, a BOM and a final Ctrl-Z.

use std::collections::BTreeSet;
use std::{fmt, io};

use crate::base::text;

/// In bytes, for an expected file and for what a program prints.
pub const LARGEST_OUTPUT: u64 = 256 << 20;
/// How many characters are shown on either side of a difference.
const CONTEXT: usize = 30;

/// What is forgiven besides.
#[derive(Clone, Copy, Default)]
pub struct Leniency {
    pub any_case: bool,
    /// Any run of spaces and line breaks stands for any other.
    pub any_spacing: bool,
}

/// Takes the expected text piece by piece, and follows several right outputs at once.
pub struct Comparison {
    /// Tidied, so that each line ends in `\n`.
    found: String,
    leniency: Leniency,
    /// How far each right output that still fits has got.
    cursors: Vec<Cursor>,
    furthest_miss: Option<Miss>,
}

/// A place from which several texts would be right.
pub struct Fork {
    starts: Vec<Cursor>,
    /// Of the branches that have fitted.
    ends: BTreeSet<Cursor>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cursor {
    at: usize,
    /// Expected where the line has ended, which is fine unless more follows them.
    spaces: usize,
}

struct Miss {
    at: usize,
    /// As much of the rest of the line as is known. `None` is the end of the output.
    expected: Option<Vec<u8>>,
}

/// The first line that differs. `None` is the end of the output.
pub struct Difference {
    line: usize,
    /// How many characters agree.
    agreeing: usize,
    expected: Option<String>,
    found: Option<String>,
}

pub fn first_difference(expected: &str, found: &str, leniency: Leniency) -> Option<Difference> {
    if expected == found {
        return None;
    }
    let mut comparison = Comparison::new(found, leniency);
    comparison.expect(tidied(expected).as_bytes());
    comparison.finish()
}

fn tidied(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    let text = text.trim_end_matches([' ', '\t', '\r', '\n', '\u{1a}']);
    let lines = text
        .split_terminator('\n')
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let lines = lines.map(|line| line.trim_end_matches([' ', '\t']));
    lines.flat_map(|line| [line, "\n"]).collect()
}

impl Comparison {
    pub fn new(found: &str, leniency: Leniency) -> Self {
        let mut comparison = Self {
            found: tidied(found),
            leniency,
            cursors: vec![Cursor { at: 0, spaces: 0 }],
            furthest_miss: None,
        };
        if leniency.any_spacing {
            comparison.expect(b" ");
        }
        comparison
    }

    pub fn fits(&self) -> bool {
        !self.cursors.is_empty()
    }

    fn expect(&mut self, text: &[u8]) {
        let mut cursors = std::mem::take(&mut self.cursors);
        cursors.retain_mut(|cursor| self.advance(cursor, text));
        self.cursors = cursors;
    }

    pub fn fork(&self) -> Fork {
        Fork {
            starts: self.cursors.clone(),
            ends: BTreeSet::new(),
        }
    }

    /// Ends a branch, and goes back to the fork.
    pub fn next_branch(&mut self, fork: &mut Fork) {
        fork.ends.extend(&self.cursors);
        self.cursors.clone_from(&fork.starts);
    }

    pub fn join(&mut self, fork: Fork) {
        self.cursors = Vec::from_iter(fork.ends);
    }

    fn advance(&mut self, cursor: &mut Cursor, text: &[u8]) -> bool {
        for (index, &byte) in text.iter().enumerate() {
            match (byte, self.found.as_bytes().get(cursor.at)) {
                (b' ' | b'\t' | b'\n', _)
                    if self.leniency.any_spacing && self.is_at_a_gap(cursor.at) =>
                {
                    cursor.at = self.found.len()
                        - self.found.as_bytes()[cursor.at..].trim_ascii_start().len();
                }
                (b' ' | b'\t', Some(b'\n') | None) => cursor.spaces += 1,
                (b'\n', None) => cursor.spaces = 0,
                (_, Some(&found))
                    if byte == found
                        || self.leniency.any_case && byte.eq_ignore_ascii_case(&found) =>
                {
                    (cursor.at, cursor.spaces) = (cursor.at + 1, 0);
                }
                _ => {
                    let spaces = std::iter::repeat_n(b' ', cursor.spaces);
                    let rest = text[index..].iter().copied().take_while(|&it| it != b'\n');
                    self.miss(cursor.at, || {
                        Some(spaces.chain(rest).take(16 * CONTEXT).collect())
                    });
                    return false;
                }
            }
        }
        true
    }

    fn is_at_a_gap(&self, at: usize) -> bool {
        let is_space = |at| {
            self.found
                .as_bytes()
                .get(at)
                .is_none_or(u8::is_ascii_whitespace)
        };
        is_space(at) || is_space(at.wrapping_sub(1))
    }

    fn miss(&mut self, at: usize, expected: impl FnOnce() -> Option<Vec<u8>>) {
        if self.furthest_miss.as_ref().is_none_or(|miss| miss.at < at) {
            let expected = expected();
            self.furthest_miss = Some(Miss { at, expected });
        }
    }

    /// Nothing more is expected. If no right output fits, the one that got furthest is described.
    pub fn finish(mut self) -> Option<Difference> {
        for Cursor { at, .. } in std::mem::take(&mut self.cursors) {
            let (before, rest) = self.found.as_bytes().split_at(at);
            if matches!(rest, [] | [b'\n']) {
                return None;
            }
            let is_in_a_line = before.last().is_some_and(|&last| last != b'\n');
            match rest[0] {
                b'\n' if is_in_a_line => self.miss(at + 1, || None),
                _ => self.miss(at, || is_in_a_line.then(Vec::new)),
            }
        }
        let Miss { at, expected } = self.furthest_miss?;
        let before = &self.found.as_bytes()[..at];
        let mut lines = before.split(|&byte| byte == b'\n');
        let agreed = lines.next_back().unwrap_or_default();
        let found = self.found[at - agreed.len()..].lines().next();
        let whole_characters = agreed.utf8_chunks().next().map_or("", |it| it.valid());
        let line = |rest: Vec<u8>| String::from_utf8_lossy(&[agreed, &rest].concat()).into_owned();
        Some(Difference {
            line: lines.count() + 1,
            agreeing: whole_characters.chars().count(),
            expected: expected.map(line),
            found: found.map(Into::into),
        })
    }
}

impl io::Write for Comparison {
    fn write(&mut self, expected: &[u8]) -> io::Result<usize> {
        self.expect(expected);
        Ok(expected.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Difference {
    pub fn line(&self) -> usize {
        self.line
    }

    fn is_in_case_only(&self) -> bool {
        matches!((&self.expected, &self.found), (Some(a), Some(b)) if a.eq_ignore_ascii_case(b))
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [expected, found] =
            [&self.expected, &self.found].map(|line| show(line.as_deref(), self.agreeing));
        let (line, column) = (self.line, self.agreeing + 1);
        write!(
            f,
            "line {line}, column {column}:\n  expected {expected}\n  found    {found}"
        )?;
        if self.is_in_case_only() {
            write!(f, "\n  --ignore-case accepts either")?;
        }
        Ok(())
    }
}

/// The part of a line around `column`. The first character to differ is spelt out unless it is
/// ASCII, since it may look just like the right one.
fn show(line: Option<&str>, column: usize) -> String {
    let Some(line) = line else {
        return "the end of the output".into();
    };
    let hidden = column.saturating_sub(CONTEXT);
    let shown: String = line.chars().skip(hidden).take(2 * CONTEXT).collect();
    let dots = |cut: bool| if cut { "..." } else { "" };
    let (before, after) = (
        dots(hidden > 0),
        dots(line.chars().nth(hidden + 2 * CONTEXT).is_some()),
    );
    let unusual = line.chars().nth(column).filter(|c| !c.is_ascii());
    let note = unusual.map_or(String::new(), |c| {
        format!(" (U+{:04X} at the column)", u32::from(c))
    });
    format!("{before}\"{}\"{after}{note}", text::visible(&shown))
}
