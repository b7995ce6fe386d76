//! One drawn case with its searched answer, and helpers that lay numbers out as judges do.

use std::fmt::Display;

pub struct Case {
    /// The case's lines, with no final line break.
    pub input: String,
    pub first_wins: bool,
    /// What stands for `{}` in the problem's words.
    pub detail: String,
    /// Whether the case has the feature that a careless solution gets wrong.
    pub is_trap: bool,
}

impl Case {
    pub fn new(input: impl Display, first_wins: bool) -> Self {
        Self {
            input: input.to_string(),
            first_wins,
            detail: String::new(),
            is_trap: false,
        }
    }

    /// A case that asks several questions, answered by one word each.
    pub fn queries(
        input: String,
        verdicts: &[bool],
        [win, loss]: [&str; 2],
        separator: &str,
    ) -> Self {
        let words = verdicts.iter().map(|&wins| if wins { win } else { loss });
        Self::new(input, verdicts[0]).detail(joined(words, separator))
    }

    pub fn detail(self, detail: impl Display) -> Self {
        Self {
            detail: detail.to_string(),
            ..self
        }
    }

    pub fn trap(self, is_trap: bool) -> Self {
        Self { is_trap, ..self }
    }
}

pub fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    items.join(separator)
}

pub fn row(numbers: &[u64]) -> String {
    joined(numbers, " ")
}

/// The count on one line and the numbers on the next.
pub fn counted(numbers: &[u64]) -> String {
    format!("{}\n{}", numbers.len(), row(numbers))
}

/// The count and the numbers on one line.
pub fn counted_row(numbers: &[u64]) -> String {
    row(&[&[numbers.len() as u64], numbers].concat())
}

/// A line of its own for each row, after `heading`.
pub fn rows_under(heading: impl Display, rows: &[impl AsRef<[u64]>]) -> String {
    let rows = rows.iter().map(|numbers| row(numbers.as_ref()));
    joined([heading.to_string()].into_iter().chain(rows), "\n")
}
