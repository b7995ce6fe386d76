//! What the parser, the help pages and the completions know about a command.

use super::Arguments;
use crate::base::Result;

pub struct Command {
    pub name: &'static str,
    /// What follows the name.
    pub usage: &'static str,
    /// For the list of commands.
    pub summary: &'static str,
    /// A few lines of at most 80 columns, for the command's own page.
    pub about: &'static str,
    pub examples: &'static [&'static str],
    /// What its words without a dash may be.
    pub words: &'static [Completion],
    pub options: &'static [&'static Flag],
    pub run: fn(&Arguments) -> Result<Status>,
}

pub enum Status {
    Done,
    ComparisonFailed,
    /// What another tool expects.
    Code(u8),
}

/// An option.
pub struct Flag {
    /// With its dashes.
    pub name: &'static str,
    pub short: Option<&'static str>,
    /// What stands for its value in help; `None` for a switch.
    pub value: Option<&'static str>,
    pub help: &'static str,
    pub completes: &'static [Completion],
    pub repeats: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Completion {
    Files,
    Games,
    Judges,
    Commands,
    Choices(&'static [&'static str]),
    /// Two of these, with a comma between them.
    Pairs(&'static [&'static str]),
}

impl Flag {
    pub const fn switch(name: &'static str, help: &'static str) -> Self {
        Self {
            name,
            short: None,
            value: None,
            help,
            completes: &[],
            repeats: false,
        }
    }

    pub const fn valued(name: &'static str, value: &'static str, help: &'static str) -> Self {
        Self {
            value: Some(value),
            ..Self::switch(name, help)
        }
    }

    pub const fn completing(self, completes: &'static [Completion]) -> Self {
        Self { completes, ..self }
    }

    /// The same option, as one command takes it.
    pub const fn described(&self, help: &'static str) -> Self {
        Self { help, ..*self }
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.short.into_iter().chain([self.name])
    }
}
