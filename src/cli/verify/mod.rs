//! `grundy verify`.

mod discover;
mod judgement;
mod name;
mod report;
mod sample;
mod suite;

use std::ffi::OsString;
use std::path::Path;
use std::time::{Duration, Instant};

use super::command::{Command, Completion, Status};
use super::subject::{self, Subject};
use super::{Arguments, options, posed, solve, with_stdout};
use crate::base::{Error, Result};
use crate::discover::prove::vouch_for_formulas;
use crate::io::compare::LARGEST_OUTPUT;
use crate::problem::{Checker, Problem};
use crate::stress::{Allowance, Ending, Program};
use judgement::{Judgement, no_expected_file};
use report::{Checked, Failure, Report};
use sample::{Content, Sample};

pub(super) use discover::samples;
pub(super) use sample::Found;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

pub static COMMAND: Command = Command {
    name: "verify",
    usage: "[GAME | --rule RULE | --judge ID|FILE] PATH...",
    summary: "compare answers with expected outputs",
    about: "Checks each input in PATH against its expected file (X.in and X.ans or X.out,\n\
            among others). A folder named after a game or a judge's problem selects it.\n\
            With --run and a game, rule or problem, no expected files are needed.",
    examples: &[
        "grundy verify samples",
        "grundy verify --run ./my-solution tests",
        "grundy verify --judge cses-1730 --run ./my-solution tests",
    ],
    words: &[Completion::Games, Completion::Files],
    options: &[
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::TRUST_PATTERN,
        &options::RUN,
        &options::TIME_LIMIT,
        &options::IGNORE_CASE,
        &options::IGNORE_SPACING,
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

/// Whose answers are checked.
enum Candidate {
    Program(Program, Allowance),
    /// A program, against the answers to a problem.
    Solution(Program, Allowance, Box<Checker>),
    /// With its checker, if it is a problem.
    Subject(subject::Answerer, Option<Box<Checker>>),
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
    let mut candidate = candidate(&subject, arguments)?;
    let mut samples = Vec::new();
    for path in paths {
        let path = subject::existing(path, arguments)?;
        samples.push((path, discover::samples(path)?));
    }
    with_stdout(|output| {
        let mut report = Report::new(output);
        if let Subject::Problem(problem) = &subject
            && let Err(error) = vouch_for_formulas(problem, options::budget(arguments)?)
        {
            let name = arguments.value(&options::JUDGE).unwrap_or_default();
            report.add(name, Duration::ZERO, Err(Failure::new("FORMULA", error)))?;
        }
        for (path, found) in samples {
            let has_cases = found.iter().any(|it| !matches!(it, Found::Skipped { .. }));
            for found in found {
                let started = Instant::now();
                match found {
                    Found::Sample(sample) => {
                        let checked = check(&sample, &mut candidate, arguments);
                        report.add(&sample.label, started.elapsed(), checked)?;
                    }
                    Found::Skipped { label, why } => report.skip(&label, why)?,
                    Found::Broken { label, error } => {
                        report.add(&label, Duration::ZERO, Err(error.into()))?;
                    }
                }
            }
            if !has_cases {
                let details = "no cases found: inputs are named like 1.in, in/1, input1.txt or 01";
                let failure = Failure::new("MISSING", details);
                report.add(&path.to_string_lossy(), Duration::ZERO, Err(failure))?;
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
            _ => Candidate::Subject(answerer, checker_of(subject, arguments)?),
        });
    };
    for flag in [&options::MOVE, &options::MOVES, &options::TRUST_PATTERN] {
        arguments.at_most_one(&[&options::RUN, flag])?;
    }
    let allowance = Allowance {
        time: time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
        output: LARGEST_OUTPUT,
    };
    if let Subject::Named = subject {
        for flag in [&options::CASES, &options::WORDS, &options::VALUE] {
            arguments.at_most_one(&[&options::RUN, flag])?;
        }
        return Ok(Candidate::Program(Program::new(command)?, allowance));
    }
    let checker = checker(&posed::problem(arguments)?.0, arguments)?;
    Ok(Candidate::Solution(
        Program::new(command)?,
        allowance,
        checker,
    ))
}

fn checker(problem: &Problem, arguments: &Arguments) -> Result<Box<Checker>> {
    let budget = options::budget(arguments)?;
    Ok(Checker::new(&problem.reaching_beyond_search(budget), budget).into())
}

fn checker_of(subject: &Subject, arguments: &Arguments) -> Result<Option<Box<Checker>>> {
    match subject {
        Subject::Problem(problem) => checker(problem, arguments).map(Some),
        _ => Ok(None),
    }
}

fn check(sample: &Sample, candidate: &mut Candidate, arguments: &Arguments) -> Checked {
    let expected = sample.expected.as_ref().map(Content::text).transpose()?;
    if expected.is_none() && !matches!(candidate, Candidate::Solution(..)) {
        return Err(no_expected_file());
    }
    let of_folder = || {
        let subject = sample.folders.iter().find_map(|it| Subject::of_folder(it));
        subject.unwrap_or(Subject::Named)
    };
    let printed = match candidate {
        Candidate::Subject(answerer, _) => solve::answers(answerer, sample.input.open()?)?,
        Candidate::ByFolder => {
            solve::answers(&of_folder().answerer(arguments)?, sample.input.open()?)?
        }
        Candidate::Program(program, allowance) | Candidate::Solution(program, allowance, _) => {
            printed_by(program, *allowance, sample)?
        }
    };
    let judgement = Judgement {
        sample,
        printed: &String::from_utf8_lossy(&printed),
        expected: expected.as_deref(),
        leniency: options::leniency(arguments),
    };
    match candidate {
        Candidate::Solution(_, _, checker) => judgement.by_problem(checker),
        Candidate::Subject(_, checker) => judgement.by_file(checker.as_deref_mut()),
        _ if judgement.fits_the_file() => Ok(()),
        _ => judgement.by_file(checker_of(&of_folder(), arguments)?.as_deref_mut()),
    }
}

fn printed_by(
    program: &Program,
    allowance: Allowance,
    sample: &Sample,
) -> std::result::Result<Vec<u8>, Failure> {
    Err(match sample.input.feed(program, allowance)? {
        Ending::Printed(bytes) => return Ok(bytes),
        Ending::Crashed(how) => Failure::new("CRASH", how),
        Ending::Flooded(_) => {
            let details = format!("printed more than {} MiB", allowance.output >> 20);
            Failure::new("WRONG", details)
        }
        Ending::TimedOut => {
            let seconds = allowance.time.as_secs_f64();
            Failure::new(
                "TIMEOUT",
                format!("stopped at the time limit of {seconds} s"),
            )
        }
    })
}
