//! `grundy check`: a validator and a checker, for people and for contest tools.

use std::ffi::{OsStr, OsString};
use std::fs::{File, canonicalize};
use std::io::{self, Read, Write};
use std::path::Path;

use super::command::{Command, Completion, Flag, Status};
use super::verify::{self, Found};
use super::{Arguments, conclude, options, posed, subject};
use crate::base::text::{counted, visible};
use crate::base::{Error, ErrorKind, Result};
use crate::io::compare::{LARGEST_OUTPUT, first_difference};
use crate::io::{Destination, Output, Reader, text_of};
use crate::problem::generate::InputFormat;
use crate::problem::{Checker, Problem, Step, Times};

const KATTIS_ACCEPTS: u8 = 42;
const KATTIS_REJECTS: u8 = 43;
/// testlib's status for a checker's own failure. It would take our usual 2 for a rejection.
const CHECKER_FAILED: u8 = 3;

static KATTIS: Flag = Flag::switch(
    "--kattis",
    "that format's arguments, and statuses 42 and 43",
);

static STRICT: Flag = Flag::switch(
    "--strict",
    "in an input, only plain numbers and single spaces",
);

pub static COMMAND: Command = Command {
    name: "check",
    usage: "GAME | --rule RULE | --judge ID|FILE INPUT [OUTPUT [ANSWER]]",
    summary: "validate an input, or judge an output",
    about: "Says whether INPUT keeps the problem's limits, or whether OUTPUT is a right\n\
            answer to it: status 0 if so, and 1 if not. A folder in place of INPUT has all\n\
            its inputs checked. oj can use it as a checker.",
    examples: &[
        "grundy check --judge cses-1730 1.in",
        "./mine < 1.in | grundy check --judge cses-1730 1.in -",
    ],
    words: &[Completion::Games, Completion::Files],
    options: &[
        &options::JUDGE,
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::TO,
        &options::ASSUME,
        &options::CASES,
        &options::WORDS,
        &options::VALUE,
        &options::IGNORE_CASE,
        &options::IGNORE_SPACING,
        &STRICT,
        &KATTIS,
        &options::BUDGET,
    ],
    run,
};

enum Verdict {
    Accepted(String),
    Rejected(String),
    /// The problem cannot answer the input.
    Undecided(Error),
}

fn run(arguments: &Arguments) -> Result<Status> {
    let (problem, words) = posed::problem(arguments)?;
    let files = Files {
        problem: &problem,
        arguments,
    };
    if arguments.has(&KATTIS) {
        return files.for_kattis(words);
    }
    let verdict = match words {
        [] => files.validate(Box::new(io::stdin()))?,
        [folder] if Path::new(folder).is_dir() => files.validate_all(Path::new(folder))?,
        [input] => files.validate(files.open(input)?)?,
        [input, output, rest @ ..] => {
            arguments.refuse_extra(rest.get(1..).unwrap_or_default())?;
            files.judge(input, output, rest.first())?
        }
    };
    let (message, status) = match verdict {
        Verdict::Accepted(message) => (message, Status::Done),
        Verdict::Rejected(message) => (message, Status::ComparisonFailed),
        Verdict::Undecided(error) => return Ok(failed(&error)),
    };
    conclude(&(message + "\n"), status)
}

fn failed(error: &Error) -> Status {
    let _ = writeln!(io::stderr(), "grundy: {error}");
    Status::Code(CHECKER_FAILED)
}

/// An input may differ from its `plain` form only in where its lines break.
fn refuse_loose_form(written: &[u8], plain: &str) -> Result<()> {
    let written = String::from_utf8_lossy(written);
    let is_gap = |it| matches!(it, ' ' | '\n');
    let mut pairs = written.chars().zip(plain.char_indices());
    let differs = |&(found, (at, expected)): &(char, (usize, char))| {
        found != expected && !(is_gap(found) && is_gap(expected) && at + 1 < plain.len())
    };
    let at = match pairs.find(differs) {
        Some((_, (at, _))) => at,
        None if written.len() == plain.len() => return Ok(()),
        None => written.len().min(plain.len()),
    };
    let [expected, found] = [plain, &written].map(|text| match text[at..].chars().next() {
        Some(character) => format!("{character:?}"),
        None => "the end of the input".into(),
    });
    let message = format!(
        "expected {expected}, found {found}; --strict wants plain digits with no leading zero, \
         and one space or LF after each token"
    );
    Err(Error::new(message).pointing_at(&written, at))
}

struct Files<'a> {
    problem: &'a Problem,
    arguments: &'a Arguments,
}

impl Files<'_> {
    /// A validator gets no arguments. A checker gets its flags after these three, and ignores them.
    fn for_kattis(&self, words: &[OsString]) -> Result<Status> {
        let (verdict, feedback) = match words {
            [] => (self.validate(Box::new(io::stdin()))?, None),
            [input] => (self.validate(self.open(input)?)?, None),
            [input, answer, feedback, ..] if Path::new(feedback).is_dir() => {
                let verdict = self.judge(input, "-".as_ref(), Some(answer))?;
                (verdict, Some(Path::new(feedback).join("judgemessage.txt")))
            }
            _ => {
                return Err(Error::new(
                    "with --kattis, give an input on stdin, or INPUT ANSWER FEEDBACK_FOLDER and an output on stdin",
                ));
            }
        };
        match (verdict, feedback) {
            (Verdict::Accepted(_), _) => return Ok(Status::Code(KATTIS_ACCEPTS)),
            (Verdict::Undecided(error), _) => return Ok(failed(&error)),
            (Verdict::Rejected(why), None) => drop(writeln!(io::stderr(), "{why}")),
            (Verdict::Rejected(why), Some(file)) => {
                Destination::new(file, &[])?.write((why + "\n").as_bytes())?;
            }
        }
        Ok(Status::Code(KATTIS_REJECTS))
    }

    /// The inputs that `verify` would find there.
    fn validate_all(&self, folder: &Path) -> Result<Verdict> {
        let problem = self
            .arguments
            .value(&options::JUDGE)
            .and_then(|it| canonicalize(it).ok());
        let is_the_problem = |file: &str| problem.is_some() && canonicalize(file).ok() == problem;
        let (mut count, mut faults) = (0, Vec::new());
        for found in verify::samples(folder)? {
            let sample = match found {
                Found::Sample(sample) if is_the_problem(&sample.label) => continue,
                Found::Sample(sample) => sample,
                Found::Skipped { .. } => continue,
                Found::Broken { label, error } => return Err(error.within(label)),
            };
            count += 1;
            match self.validate(sample.input.open()?)? {
                Verdict::Accepted(_) => {}
                Verdict::Rejected(why) => faults.push(format!("{}: {why}", visible(&sample.label))),
                Verdict::Undecided(error) => {
                    return Ok(Verdict::Undecided(error.within(sample.label)));
                }
            }
        }
        Ok(match faults[..] {
            [] if count == 0 => return Err(Error::new("the folder holds no inputs, such as 1.in")),
            [] => Verdict::Accepted(format!("ok: {}", counted(count, "input"))),
            _ => Verdict::Rejected(faults.join("\n")),
        })
    }

    fn validate(&self, mut source: Box<dyn Read + Send>) -> Result<Verdict> {
        let (mut bytes, mut nowhere) = (Vec::new(), io::sink());
        if self.arguments.has(&STRICT) {
            source.read_to_end(&mut bytes).map_err(Error::reading)?;
            source = Box::new(io::Cursor::new(bytes.clone()));
        }
        let format = InputFormat::new(self.problem);
        let read = format.read(&mut Reader::new(source, Output::new(&mut nowhere)));
        let read = read.and_then(|cases| match self.arguments.has(&STRICT) {
            true => refuse_loose_form(&bytes, &format.text(&cases)).map(|()| cases),
            false => Ok(cases),
        });
        Ok(match read {
            Ok(cases) => Verdict::Accepted(format!("ok: {}", counted(cases.len() as u64, "case"))),
            Err(error) if error.kind() == ErrorKind::Limit => Verdict::Undecided(error),
            Err(error) => Verdict::Rejected(format!("INVALID at {error}")),
        })
    }

    /// The answer file decides only where the problem cannot answer within the budget.
    fn judge(&self, input: &OsStr, output: &OsStr, answer: Option<&OsString>) -> Result<Verdict> {
        if input == "-" && output == "-" {
            return Err(Error::new("only one of INPUT and OUTPUT can be stdin"));
        }
        let (source, leniency) = (self.open(input)?, options::leniency(self.arguments));
        let printed = match text_of(self.open(output)?, LARGEST_OUTPUT) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                return Ok(Verdict::Rejected(format!("WRONG: the output is {error}")));
            }
            printed => printed?,
        };
        let budget = options::budget(self.arguments)?;
        let mut checker = Checker::new(&self.problem.reaching_beyond_search(budget), budget);
        let error = match checker.check(source, &printed, leniency) {
            Ok(None) => return Ok(Verdict::Accepted("ok".into())),
            Ok(Some(mistake)) => return Ok(Verdict::Rejected(format!("WRONG at {mistake}"))),
            Err(error) => error.within(input.to_string_lossy()),
        };
        let expected = match answer.filter(|_| error.kind() == ErrorKind::Limit) {
            Some(answer) => text_of(self.open(answer)?, LARGEST_OUTPUT)?,
            None => String::new(),
        };
        let is_choice = |step: &Step| matches!(step, Step::Repeat(Times::Choose(..), _));
        Ok(match first_difference(&expected, &printed, leniency) {
            _ if expected.trim().is_empty() => Verdict::Undecided(error),
            None => Verdict::Accepted("ok, by the answer file".into()),
            Some(_) if Step::any(&self.problem.case, &is_choice) => Verdict::Undecided(error),
            Some(difference) => {
                Verdict::Rejected(format!("WRONG, by the answer file, at {difference}"))
            }
        })
    }

    fn open(&self, word: &OsStr) -> Result<Box<dyn Read + Send>> {
        if word == "-" {
            return Ok(Box::new(io::stdin()));
        }
        let path = subject::existing(word, self.arguments)?;
        let opened = match path.is_dir() {
            true => Err(Error::new("is a folder; `grundy verify` takes those")),
            false => File::open(path).map_err(Error::reading),
        };
        Ok(Box::new(
            opened.map_err(|it| it.within(word.to_string_lossy()))?,
        ))
    }
}
