//! `grundy games`.

use super::command::{Command, Status};
use super::{Arguments, print};
use crate::base::{Result, text};
use crate::games::catalogue::GAMES;
use crate::games::model::{Entry, Field, Solved};

pub static COMMAND: Command = Command {
    name: "games",
    usage: "",
    summary: "list the built-in games",
    about: "Lists each game with the layout of its cases, its move and its other names.",
    examples: &["grundy games"],
    words: &[],
    options: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    arguments.refuse_extra(&arguments.words)?;
    let mut page = String::new();
    for entry in GAMES {
        page += &format!(
            "{:<15}{}\n{:<15}{}\n",
            entry.name,
            entry.rule,
            "",
            details(entry)
        );
    }
    print(&page)
}

fn details(entry: &Entry) -> String {
    let mut details = vec![format!("case: {}", layout(entry.layout))];
    if let Some(example) = entry.piles.as_ref().and_then(|form| form.example) {
        details.push(format!("as {}:{example}", entry.name));
    }
    if !entry.aliases.is_empty() {
        details.push(format!("also {}", entry.aliases.join(", ")));
    }
    if entry.solved == Solved::ForOutcome {
        details.push("outcome only".into());
    }
    details.join("; ")
}

/// As in `n m piles[n]`.
pub fn layout(fields: &[Field]) -> String {
    let (mut length, mut number) = ("", "");
    let shown = fields.iter().map(|field| match *field {
        Field::Number(name) => {
            number = name;
            name.to_owned()
        }
        Field::Length(name) => {
            length = name;
            name.to_owned()
        }
        Field::List(name) => format!("{name}[{length}]"),
        Field::Pairs(name) => format!("{name}[{length}][2]"),
        Field::TreeEdges(name) => format!("{name}[{number}-1][2]"),
        Field::Code => "CODE".into(),
        Field::Cases => format!("named-cases[{length}]"),
    });
    text::joined(shown, " ")
}
