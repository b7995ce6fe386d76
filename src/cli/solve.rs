//! `grundy solve`, which is also what `grundy` alone does.

use std::ffi::OsString;
use std::fs::File;
use std::io::{IsTerminal, Read, Write};
use std::path::Path;

use super::command::{Command, Completion, Status};
use super::subject::{self, Answerer, Subject};
use super::{Arguments, games, options};
use crate::base::text::{joined, visible};
use crate::base::{Error, ErrorKind, Result};
use crate::io::{Output, Reader, parse_number};
use crate::solve::Framing;

pub static COMMAND: Command = Command {
    name: "solve",
    usage: "[GAME | --rule RULE | --judge ID|FILE] [FILE]",
    summary: "answer cases (the default command)",
    about: "Answers the cases in FILE or on stdin. With no game named, each case starts with\n\
            its game's name. With one, the input is a count and then that game's cases.",
    examples: &[
        "echo 'nim 3  41 117 166' | grundy --move",
        "grundy bash --words Yes,No input.txt",
    ],
    words: &[Completion::Games, Completion::Files],
    options: &[
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::ASSUME,
        &options::TRUST_PATTERN,
        &options::JUDGE,
        &options::CASES,
        &options::WORDS,
        &options::VALUE,
        &options::MOVE,
        &options::MOVES,
        &options::EXPLAIN,
        &options::BUDGET,
    ],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    let (subject, words) = Subject::take(arguments)?;
    refuse_position(&subject, words, arguments)?;
    let file = words.first().filter(|&word| word != "-");
    let file = file
        .map(|word| subject::existing(word, arguments))
        .transpose()?;
    arguments.refuse_extra(words.get(1..).unwrap_or_default())?;
    let answerer = subject.answerer(arguments)?;
    let mut stdout = std::io::stdout();
    let answered = match file {
        Some(path) => answer_file(&answerer, path, &mut stdout)
            .map_err(|error| error.within(path.display().to_string())),
        None => {
            let mut reader = Reader::new(Box::new(std::io::stdin()), Output::new(&mut stdout));
            if std::io::stdin().is_terminal() {
                reader.mark_as_typed();
                greet(&subject, arguments);
            }
            answer(&answerer, reader)
        }
    };
    answered
        .map(|()| Status::Done)
        .map_err(|error| match error.kind() {
            ErrorKind::Misframed => error.with_hint(&input_form(&subject, arguments)),
            _ => error,
        })
}

/// A beginner's first mistake is mostly to leave out a count.
fn input_form(subject: &Subject, arguments: &Arguments) -> String {
    let case = match subject {
        Subject::Named => {
            return "a case is a game's name and then its numbers, as in `nim 3  1 2 4` for three \
                    piles, and `grundy games` shows each layout"
                .into();
        }
        Subject::Problem(problem) => {
            let name = visible(arguments.value(&options::JUDGE).unwrap_or_default());
            let start = match problem.framing {
                Framing::Counted => "the count of cases is read before the \"read\" lines, and ",
                _ => "",
            };
            return format!("{start}`grundy gen --judge {name}` prints a valid input");
        }
        Subject::Game(game) if game.parameters.is_none() => {
            format!("`{}`", games::layout(game.entry.layout))
        }
        Subject::Game(_) => "a count of piles and then the piles".into(),
        Subject::Rule(..) => "a count of positions and then the positions".into(),
    };
    match arguments.has(&options::CASES) {
        true => format!("a case is {case}"),
        false => format!(
            "a case is {case}, and the count of cases comes first unless you give --cases once"
        ),
    }
}

/// `play` takes a position in this place, so it is often typed here.
fn refuse_position(subject: &Subject, words: &[OsString], arguments: &Arguments) -> Result<()> {
    let is_number = |word: &OsString| word.to_str().is_some_and(|it| parse_number(it, "").is_ok());
    if words.is_empty() || !words.iter().all(is_number) || Path::new(&words[0]).exists() {
        return Ok(());
    }
    let numbers = joined(words.iter().map(|it| it.display()), " ");
    let piles = format!("{}  {numbers}", words.len());
    let error = "cases are read from a file or from stdin";
    let mut example = match subject {
        Subject::Game(game) if subject::reads_piles(game) => {
            format!("'{piles}' | grundy {game} --cases once")
        }
        Subject::Game(game) => format!("'{numbers}' | grundy {game} --cases once"),
        Subject::Rule(given, _) => {
            let count = words.len() / given.rule.coordinates().max(1);
            format!("'{count}  {numbers}' | grundy --rule RULE --cases once")
        }
        Subject::Problem(_) => {
            return Err(Error::new(error).with_hint(&input_form(subject, arguments)));
        }
        Subject::Named => format!("'nim {piles}' | grundy"),
    };
    for flag in [
        &options::VALUE,
        &options::MOVE,
        &options::MOVES,
        &options::EXPLAIN,
    ] {
        example.extend(arguments.has(flag).then(|| format!(" {}", flag.name)));
    }
    Err(Error::new(format!("{error}, as in echo {example}")))
}

/// All the answers to an input.
pub fn answers(answerer: &Answerer, input: Box<dyn Read + Send>) -> Result<Vec<u8>> {
    let mut printed = Vec::new();
    answer(answerer, Reader::new(input, Output::new(&mut printed)))?;
    Ok(printed)
}

fn answer_file(answerer: &Answerer, path: &Path, sink: &mut dyn Write) -> Result<()> {
    let file = File::open(path).map_err(Error::reading)?;
    answer(answerer, Reader::new(Box::new(file), Output::new(sink)))
}

/// The answers before a bad case are written first.
fn answer(answerer: &Answerer, mut reader: Reader) -> Result<()> {
    let result = answerer(&mut reader);
    reader.output().flush().and(result)
}

/// Someone who gives no input would otherwise face a silent wait.
fn greet(subject: &Subject, arguments: &Arguments) {
    if std::io::stderr().is_terminal() {
        let greeting = match subject {
            Subject::Named => {
                "Type cases such as `nim 3  1 2 4`. Ctrl-C ends; `grundy help` says more.".into()
            }
            _ => format!("Type the input: {}.", input_form(subject, arguments)),
        };
        let _ = writeln!(std::io::stderr(), "{greeting}");
    }
}
