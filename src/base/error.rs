//! The one error type: what went wrong, and where.

use std::fmt;

use super::text;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// Bad usage, bad input, or a failed read.
    Invalid,
    /// The input ends too early or too late, so its layout may be misunderstood.
    Misframed,
    /// A stated limit was reached: the question is fine, but too large.
    Limit,
    WriteFailed,
    /// Whoever read our output has gone, so the run ends quietly.
    OutputClosed,
}

/// A line and a column, both counted from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

/// Boxed, so that a `Result` of a number stays in registers.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    origin: Option<String>,
    place: Option<Place>,
    case: Option<u64>,
    excerpt: Option<String>,
}

impl Error {
    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Invalid, message.into())
    }

    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Limit, message.into())
    }

    #[cold]
    pub fn misframed(message: impl Into<String>) -> Self {
        Self::of_kind(ErrorKind::Misframed, message.into())
    }

    #[cold]
    pub fn reading(cause: std::io::Error) -> Self {
        Self::new(format!("cannot be read: {cause}"))
    }

    /// A failed write to the output.
    #[cold]
    pub fn writing(cause: std::io::Error) -> Self {
        let kind = match cause.kind() {
            std::io::ErrorKind::BrokenPipe => ErrorKind::OutputClosed,
            _ => ErrorKind::WriteFailed,
        };
        Self::of_kind(kind, format!("cannot write the output: {cause}"))
    }

    fn of_kind(kind: ErrorKind, message: String) -> Self {
        Self(Box::new(Details {
            kind,
            message,
            origin: None,
            place: None,
            case: None,
            excerpt: None,
        }))
    }

    /// Without its place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    pub fn case(&self) -> Option<u64> {
        self.0.case
    }

    pub fn is_limit(&self) -> bool {
        self.0.kind == ErrorKind::Limit
    }

    /// Whether it already says where the fault lies.
    pub fn is_placed(&self) -> bool {
        self.0.place.is_some() || self.0.origin.is_some()
    }

    /// Names the file or option at fault. The innermost name wins, as with `at` and `in_case`.
    pub fn within(mut self, origin: impl Into<String>) -> Self {
        self.0.origin.get_or_insert_with(|| origin.into());
        self
    }

    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub fn in_case(mut self, case: u64) -> Self {
        self.0.case.get_or_insert(case);
        self
    }

    /// Points a caret at the character that starts at byte `offset` of `source`.
    pub fn pointing_at(mut self, source: &str, offset: usize) -> Self {
        if self.0.place.is_some() {
            return self;
        }
        let (before, after) = source.split_at_checked(offset).unwrap_or((source, ""));
        let left = before.rsplit('\n').next().unwrap_or_default();
        let right = after.lines().next().unwrap_or_default();
        self.0.excerpt = Some(excerpt(left, right));
        self.at(Place {
            line: before.matches('\n').count() as u64 + 1,
            column: left.chars().count() as u64 + 1,
        })
    }

    /// Adds advice, such as the flag that would help.
    pub fn with_hint(mut self, hint: &str) -> Self {
        self.0.message = format!("{}; {hint}", self.0.message);
        self
    }
}

/// The line around a fault, cut to fit a screen, with a caret under the start of `right`.
fn excerpt(left: &str, right: &str) -> String {
    const SHOWN_BEFORE: usize = 100;
    const SHOWN_AFTER: usize = 60;
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let hidden = left.chars().count().saturating_sub(SHOWN_BEFORE);
    let mut line = String::from(if hidden > 0 { "..." } else { "" });
    line.extend(left.chars().skip(hidden).map(printable));
    let indent = " ".repeat(text::width(&line));
    line.extend(right.chars().take(SHOWN_AFTER).map(printable));
    if right.chars().nth(SHOWN_AFTER).is_some() {
        line.push_str("...");
    }
    format!("  {line}\n  {indent}^")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = &self.0;
        let mut whereabouts = Vec::from_iter(details.origin.clone());
        if let Some(Place { line, column }) = details.place {
            whereabouts.push(format!("line {line}, column {column}"));
        }
        if let Some(case) = details.case {
            whereabouts.push(format!("case {case}"));
        }
        // A failed write is no fault of the case that was being read.
        if !whereabouts.is_empty() && details.kind != ErrorKind::WriteFailed {
            write!(f, "{}: ", whereabouts.join(", "))?;
        }
        f.write_str(&details.message)?;
        match &details.excerpt {
            Some(excerpt) => write!(f, "\n{excerpt}"),
            None => Ok(()),
        }
    }
}
