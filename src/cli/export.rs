//! `grundy export`.

use std::io::Write;
use std::path::Path;

use super::command::{Command, Completion, Flag, Status};
use super::subject::Subject;
use super::{Arguments, options, posed, print};
use crate::base::{Error, Result};
use crate::discover::trust::Trust;
use crate::export::{Exporter, Language, Target};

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
        &options::ASSUME,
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
    if let Subject::Named = subject
        && (!words.is_empty() || arguments.has(&options::ASSUME))
    {
        posed::problem(arguments)?;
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
    let source = source(&exporter, &subject, arguments)?;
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

fn source(exporter: &Exporter, subject: &Subject, arguments: &Arguments) -> Result<String> {
    if let Subject::Named = subject {
        return exporter.named(&posed::format(arguments)?);
    }
    // A short program would not notice a case of several piles, and would misread it.
    let is_short = exporter.target.is_short;
    if is_short && arguments.has(&options::MISERE) {
        let error = Error::new("--short does not go with --misere, whose piles do not add");
        return Err(error.with_hint("for one position, end the rule with \"; stuck: win\""));
    }
    let whole = exporter.problem(&posed::problem(arguments)?.0, options::trust(arguments));
    match (whole, posed::lone_position(subject, arguments)?) {
        // Outcomes do not add, but they may be proved where values are not.
        (Err(refusal), Some(lone)) if refusal.is_limit() && lone.is_within_induction() => {
            let source = match exporter.problem(&lone, Trust::Withheld) {
                Ok(_) if is_short => {
                    let hint =
                        "for cases of one position, leave out --short or add \"; stuck: lose\"";
                    return Err(refusal.with_hint(hint));
                }
                source => source.or(Err(refusal))?,
            };
            let warning =
                "only outcomes are proved, so the program stops at a case of several piles";
            // A warning that cannot be shown must not fail the command.
            let _ = writeln!(std::io::stderr(), "grundy: warning: {warning}");
            Ok(source)
        }
        (whole, _) => whole,
    }
}
