//! `grundy export`.

use std::path::Path;
use std::rc::Rc;

use super::command::{Command, Completion, Flag, Status};
use super::subject::{self, Subject};
use super::{Arguments, options, print};
use crate::base::{Error, Result, text};
use crate::export::{Exporter, Language, Target};
use crate::games::catalogue::GameName;
use crate::games::model::{Solved, no_value};
use crate::io::parse_number;
use crate::problem::pose::{self, Format};
use crate::problem::presets;
use crate::rules::Play;
use crate::solve::{Framing, Words};

/// Endings that promise what an export is not. Any other, as of a temporary file, promises nothing.
const OTHER_FORMATS: &str = "c clj cs csv d dart erl ex exe f90 fs go groovy hs html java jl js json \
    kt kts lisp lua m md ml nim pas pdf php pl png r rb scala scm sh sql svg swift ts vb zig";

static SHORT: Flag = Flag::switch("--short", "read only what judges send, and check nothing");
static FORCE: Flag = Flag::switch("--force", "write it even if it cannot meet the limits");

pub static COMMAND: Command = Command {
    name: "export",
    usage: "[GAME | --rule RULE | --judge ID|FILE]",
    summary: "one source file to paste into a judge",
    about: "Writes a whole program that answers as solve would. It is refused if it could\n\
            not meet the problem's limits, or for a game or a rule, piles up to --to.",
    examples: &[
        "grundy export --judge hdu-1536 --short -o main.cpp",
        "grundy export --rule 'n-k for k in squares' --to 1e5 --words Yes,No",
    ],
    words: &[Completion::Games],
    options: &[
        &SHORT,
        &options::LANG,
        &options::OUTPUT,
        &options::JUDGE,
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::TO,
        &options::TRUST_PATTERN,
        &FORCE,
        &options::CASES,
        &options::WORDS,
        &options::VALUE,
        &options::BUDGET,
    ],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    let (subject, words) = Subject::take(arguments)?;
    if let (Subject::Named, Some(word)) = (&subject, words.first()) {
        let word = word.to_string_lossy();
        if presets::find(&word).is_some() || Path::new(&*word).is_file() {
            let shown = text::visible(&word);
            return Err(Error::new(format!(
                "\"{shown}\" is no game; did you mean --judge {shown}?"
            )));
        }
        GameName::parse(&word)?;
    }
    arguments.refuse_extra(words)?;
    let path = arguments
        .value(&options::OUTPUT)
        .filter(|&path| path != "-");
    let exporter = Exporter {
        target: Target {
            language: language(path, arguments)?,
            is_short: arguments.has(&SHORT),
        },
        budget: options::budget(arguments)?,
        is_forced: arguments.has(&FORCE),
    };
    let file = path.map(|path| options::destination(path, arguments));
    let file = file.transpose()?;
    let source = source(&exporter, subject, arguments)?;
    match file {
        None => print(&source),
        Some(file) => file.write(source.as_bytes()).map(|()| Status::Done),
    }
}

/// A file's ending chooses the language, and never disagrees with it.
fn language(path: Option<&str>, arguments: &Arguments) -> Result<Language> {
    let asked = arguments.parsed(&options::LANG, Language::parse)?;
    let Some(ending) = path.and_then(|path| Path::new(path).extension()) else {
        return Ok(asked.unwrap_or(Language::Rust));
    };
    let ending = ending.to_string_lossy().to_lowercase();
    match (Language::parse(&ending), asked) {
        (Ok(named), Some(asked)) if named != asked => Err(Error::new(format!(
            "a .{ending} file holds {named}, but --lang asks for {asked}"
        ))),
        (Ok(language), _) => Ok(language),
        (Err(_), _) if OTHER_FORMATS.split_whitespace().any(|it| it == ending) => {
            Err(Error::new(format!(
                "cannot write a .{ending} file: an export is Rust (.rs), C++ (.cpp) or Python (.py)"
            )))
        }
        (Err(_), _) => Ok(asked.unwrap_or(Language::Rust)),
    }
}

fn source(exporter: &Exporter, subject: Subject, arguments: &Arguments) -> Result<String> {
    let format = format(arguments)?;
    let problem = match subject {
        Subject::Named => return exporter.named(&format),
        Subject::Game(game)
            if format.words.is_none() && game.entry.solved == Solved::ForOutcome =>
        {
            return Err(no_value(game.entry.name));
        }
        Subject::Game(game) => {
            if game.parameters.is_some() {
                game.pile_game(exporter.budget)?;
            }
            pose::game(&game, &format)?
        }
        Subject::Rule(_, Play::Misere) => {
            let error = Error::new(
                "a rule in misère play cannot be exported, as its piles do not add by xor",
            );
            return Err(error
                .with_hint("for one pile, forbid the move that ends the game, and play normally"));
        }
        Subject::Rule(given, Play::Normal) => {
            pose::rule(given.rule.tree(), &given.arguments(None)?, &format)
        }
        Subject::Problem(problem) => {
            subject::refuse_other_formats(arguments)?;
            if format.largest_pile.is_some() {
                return Err(Error::new(
                    "--to does not go with --judge; a problem file has its own \"limits\"",
                ));
            }
            Rc::into_inner(problem).expect("the problem has only just been read")
        }
    };
    exporter.problem(&problem, options::trust(arguments))
}

fn format(arguments: &Arguments) -> Result<Format> {
    arguments.at_most_one(&[&options::VALUE, &options::WORDS])?;
    let words = arguments
        .parsed(&options::WORDS, Words::parse)?
        .unwrap_or_default();
    Ok(Format {
        framing: arguments.parsed(&options::CASES, Framing::parse)?,
        words: (!arguments.has(&options::VALUE)).then_some(words),
        largest_pile: arguments.parsed(&options::TO, |pile| parse_number(pile, "a pile"))?,
    })
}
