//! `grundy help`, written from the tables of commands and options.

use super::arguments::find_command;
use super::command::{Command, Completion, Status};
use super::{Arguments, COMMANDS, print};
use crate::base::{Error, Result, text};

pub static COMMAND: Command = Command {
    name: "help",
    usage: "[COMMAND]",
    summary: "show a command's options",
    about: "Lists the commands, or shows one command's options and examples.",
    examples: &["grundy help table"],
    words: &[Completion::Commands],
    options: &[],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    arguments.refuse_extra(arguments.words.get(1..).unwrap_or_default())?;
    let command = arguments.words.first().map(|word| {
        find_command(word).ok_or_else(|| {
            let word = word.to_string_lossy();
            let advice = "`grundy help` lists the commands, and `grundy games` the games";
            let suggestion = text::suggestion_or(&word, COMMANDS.iter().map(|it| it.name), advice);
            Error::new(format!(
                "unknown command {}{suggestion}",
                text::quoted(&word)
            ))
        })
    });
    print(&page(command.transpose()?))
}

pub fn page(command: Option<&Command>) -> String {
    command.map_or_else(overview, command_page)
}

/// As many as fit a screen.
const SHOWN_BY_EXAMPLE: [&str; 2] = ["solve", "find"];

fn overview() -> String {
    let commands = COMMANDS
        .iter()
        .map(|it| format!("  {:<13}{}\n", it.name, it.summary));
    let examples = COMMANDS
        .iter()
        .filter(|it| SHOWN_BY_EXAMPLE.contains(&it.name))
        .map(|it| it.examples[0]);
    format!(
        "grundy: exact answers for two-player games, the way contests pose them\n\n\
         Usage: grundy [COMMAND] [GAME | --rule RULE | --judge ID] [OPTIONS] [FILE]\n\n\
         {}\nExamples:\n  {}\n\n\
         `grundy help COMMAND` lists its options; `grundy --version` gives the version.\n\
         Exit status: 0 done, 1 a comparison failed, 2 bad usage or input, or a limit.\n",
        text::joined(commands, ""),
        text::joined(examples, "\n  "),
    )
}

fn command_page(command: &Command) -> String {
    let usage = format!("grundy {} {}", command.name, command.usage);
    let mut page = format!("Usage: {}\n{}\n\n", usage.trim_end(), command.about);
    for flag in command.options {
        let mut shown = text::joined(flag.spellings(), ", ");
        shown.extend(flag.value.map(|value| format!(" {value}")));
        page += &format!("  {shown:<19} {}\n", flag.help);
    }
    if !command.options.is_empty() {
        page.push('\n');
    }
    page + "Example: " + &command.examples.join("\n         ") + "\n"
}
