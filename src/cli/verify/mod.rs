//! `grundy verify`.

mod compare;
mod discover;
mod program;

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use super::command::{Command, Completion, Status};
use super::subject::{self, Subject};
use super::{Arguments, options, solve, with_stdout};
use crate::base::{Error, Result};
use crate::io::{Output, read_text};
use crate::problem::check_formula;
use discover::Sample;
use program::{Ending, Program};

/// In bytes, for an expected file and for what a program prints.
const LARGEST_OUTPUT: u64 = 256 << 20;
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

pub static COMMAND: Command = Command {
    name: "verify",
    usage: "[GAME | --rule RULE | --judge ID|FILE] PATH...",
    summary: "compare answers with expected outputs",
    about: "Checks each input in PATH against its expected file (X.in and X.ans or X.out,\n\
            among others). A folder named after a game or a judge's problem selects it.",
    examples: &[
        "grundy verify samples",
        "grundy verify --run ./my-solution tests",
    ],
    words: &[Completion::Games, Completion::Files],
    options: &[
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::TRUST_PATTERN,
        &options::RUN,
        &options::TIME_LIMIT,
        &options::JUDGE,
        &options::CASES,
        &options::WORDS,
        &options::VALUE,
        &options::MOVE,
        &options::MOVES,
        &options::BUDGET,
    ],
    run,
};

struct Failure {
    verdict: &'static str,
    details: String,
}

impl Failure {
    fn new(verdict: &'static str, details: impl ToString) -> Self {
        let details = details.to_string();
        Self { verdict, details }
    }
}

/// Whose answers are checked.
enum Candidate {
    Program(Program),
    Subject(subject::Answerer),
    /// Whatever each sample's folder is named after.
    ByFolder,
}

fn run(arguments: &Arguments) -> Result<Status> {
    let (subject, paths) = match Subject::take(arguments)? {
        (Subject::Game(_), rest) if names_only_folders(arguments, rest) => {
            (Subject::Named, &arguments.words[..])
        }
        taken => taken,
    };
    if paths.is_empty() {
        return Err(Error::new(
            "verify needs a file or folder of samples, as in `grundy verify samples`",
        ));
    }
    let candidate = candidate(&subject, arguments)?;
    let mut samples = Vec::new();
    for path in paths {
        let path = subject::existing(path, arguments)?;
        samples.push((path, discover::samples(path)?));
    }
    with_stdout(|output| {
        let mut report = Report {
            output,
            passed: 0,
            failed: 0,
        };
        if let Subject::Problem(problem) = &subject
            && let Err(error) = check_formula(problem, options::budget(arguments)?)
        {
            let name = Path::new(arguments.value(&options::JUDGE).unwrap_or_default());
            report.add(name, Duration::ZERO, Err(Failure::new("FORMULA", error)))?;
        }
        for (path, samples) in &samples {
            if samples.is_empty() {
                let details =
                    "no cases found: inputs are named like 1.in, in/1.txt, in_1.txt or 01";
                report.add(path, Duration::ZERO, Err(Failure::new("MISSING", details)))?;
            }
            for sample in samples {
                let started = Instant::now();
                let result = check(sample, &candidate, arguments);
                report.add(&sample.input, started.elapsed(), result)?;
            }
        }
        report.finish()
    })
}

/// In `verify nim` and `verify bash nim`, the first word is a folder like any other.
fn names_only_folders(arguments: &Arguments, rest: &[OsString]) -> bool {
    Path::new(&arguments.words[0]).is_dir()
        && rest
            .first()
            .is_none_or(|second| Subject::of_folder(second).is_some())
}

fn candidate(subject: &Subject, arguments: &Arguments) -> Result<Candidate> {
    let time_limit = arguments.parsed(&options::TIME_LIMIT, options::parse_seconds)?;
    let Some(command) = arguments.value(&options::RUN) else {
        if time_limit.is_some() {
            return Err(Error::new(
                "--time-limit needs --run; grundy's own searches have --budget",
            ));
        }
        // Also where folders will choose the game, bad options are refused before any sample.
        let answerer = subject.answerer(arguments)?;
        return Ok(match subject {
            Subject::Named => Candidate::ByFolder,
            _ => Candidate::Subject(answerer),
        });
    };
    for flag in COMMAND
        .options
        .iter()
        .filter(|flag| ![options::RUN.name, options::TIME_LIMIT.name].contains(&flag.name))
    {
        arguments.at_most_one(&[&options::RUN, flag])?;
    }
    if !matches!(subject, Subject::Named) {
        return Err(Error::new(
            "--run checks a program against the expected files, so it takes no game",
        ));
    }
    Ok(Candidate::Program(Program {
        command: command.into(),
        time_limit: time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
        largest_output: LARGEST_OUTPUT,
    }))
}

fn check(
    sample: &Sample,
    candidate: &Candidate,
    arguments: &Arguments,
) -> std::result::Result<(), Failure> {
    let Some(expected) = sample.expected.iter().find(|path| path.is_file()) else {
        let details = format!("no expected file, such as {}", sample.expected[0].display());
        return Err(Failure::new("MISSING", details));
    };
    let error = |error| Failure::new("ERROR", error);
    let expected = read_text(expected, LARGEST_OUTPUT).map_err(error)?;
    let mut printed = Vec::new();
    match candidate {
        Candidate::Subject(answerer) => solve::answer_file(answerer, &sample.input, &mut printed),
        Candidate::ByFolder => (sample.folders.iter())
            .find_map(|folder| Subject::of_folder(folder))
            .unwrap_or(Subject::Named)
            .answerer(arguments)
            .and_then(|answerer| solve::answer_file(&answerer, &sample.input, &mut printed)),
        Candidate::Program(program) => {
            match program.run(&sample.input).map_err(error)? {
                Ending::Printed(bytes) => printed = bytes,
                Ending::Crashed(how) => return Err(Failure::new("CRASH", how)),
                Ending::Flooded => {
                    let details = format!("printed more than {} MiB", LARGEST_OUTPUT >> 20);
                    return Err(Failure::new("WRONG", details));
                }
                Ending::TimedOut => {
                    let details = format!(
                        "stopped at the time limit of {} s",
                        program.time_limit.as_secs_f64()
                    );
                    return Err(Failure::new("TIMEOUT", details));
                }
            }
            Ok(())
        }
    }
    .map_err(error)?;
    compare::first_difference(&expected, &String::from_utf8_lossy(&printed))
        .map_or(Ok(()), |difference| Err(Failure::new("WRONG", difference)))
}

struct Report<'a, 'b> {
    output: &'a mut Output<'b>,
    passed: u64,
    failed: u64,
}

impl Report<'_, '_> {
    fn add(
        &mut self,
        input: &Path,
        time: Duration,
        result: std::result::Result<(), Failure>,
    ) -> Result<()> {
        let (verdict, colour, count) = match &result {
            Ok(()) => ("ok", 32, &mut self.passed),
            Err(failure) => (failure.verdict, 31, &mut self.failed),
        };
        *count += 1;
        let mut verdict = format!("{verdict:<7}");
        if Output::stdout_takes_colour() {
            verdict = format!("\x1b[{colour}m{verdict}\x1b[0m");
        }
        let mut lines = format!(
            "{verdict} {:>8.1} ms  {}\n",
            time.as_secs_f64() * 1e3,
            input.display()
        );
        if let Err(failure) = result {
            lines.extend(failure.details.lines().map(|line| format!("    {line}\n")));
        }
        self.write(&lines)
    }

    fn finish(mut self) -> Result<Status> {
        self.write(&format!("{} passed, {} failed\n", self.passed, self.failed))?;
        Ok(if self.failed == 0 {
            Status::Done
        } else {
            Status::ComparisonFailed
        })
    }

    /// The exit status is a result too, so a closed pipe must not end the run as a success.
    fn write(&mut self, text: &str) -> Result<()> {
        match self
            .output
            .write(text.as_bytes())
            .and_then(|()| self.output.flush())
        {
            Err(error) if error.kind() == crate::base::ErrorKind::OutputClosed => Ok(()),
            result => result,
        }
    }
}
