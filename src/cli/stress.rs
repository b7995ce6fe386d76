//! `grundy stress`.

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use super::command::{Command, Completion, Flag, Status};
use super::{Arguments, conclude, options, posed};
use crate::base::{Error, Result};
use crate::discover::Findings;
use crate::io::Destination;
use crate::stress::{Program, Settings, stress};

const USUAL_BUDGET: Duration = Duration::from_secs(10);
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);

static RUN: Flag = options::RUN.described("the solution to test, as a line for the shell");
static TIME_LIMIT: Flag =
    options::TIME_LIMIT.described("what it may take for each input (default 2)");
static BUDGET: Flag = Flag::valued("--budget", "TIME", "how long to try (default 10s)");
static OUTPUT: Flag = options::OUTPUT.described("save the failing input there");

pub static COMMAND: Command = Command {
    name: "stress",
    usage: "GAME | --rule RULE | --judge ID|FILE  --run COMMAND",
    summary: "find the smallest input on which a solution fails",
    about: "Runs COMMAND on valid inputs, from the smallest to the limits, against the exact\n\
            answers. The first wrong answer, crash or time-out is shrunk and shown.",
    examples: &[
        "grundy stress --judge cses-1730 --run ./mine",
        "grundy stress wythoff --to 1e9 --words 1,0 --run 'python3 a.py'",
    ],
    words: &[Completion::Games],
    options: &[
        &RUN,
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
        &options::TRUST_PATTERN,
        &options::SEED,
        &TIME_LIMIT,
        &BUDGET,
        &OUTPUT,
    ],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    let (problem, words) = posed::problem(arguments)?;
    arguments.refuse_extra(words)?;
    let command = arguments.value(&RUN).filter(|it| !it.trim().is_empty());
    let command =
        command.ok_or_else(|| Error::new("stress needs a solution to test, as in --run ./mine"))?;
    let file = arguments.value(&OUTPUT).map(|path| {
        // A slip such as `--run 'python3 a.py' -o a.py` must not cost the solution.
        let named = command
            .split([' ', '\'', '"'])
            .chain(arguments.value(&options::JUDGE));
        Destination::new(path, &Vec::from_iter(named.map(Path::new)))
    });
    let file = file.transpose()?;
    let mut budget = options::budget(arguments)?;
    if !arguments.has(&BUDGET) {
        budget.time = USUAL_BUDGET;
    }
    let time_limit = arguments.parsed(&TIME_LIMIT, options::parse_seconds)?;
    let settings = Settings {
        seed: options::seed(arguments)?,
        budget,
        time_limit: time_limit.unwrap_or(USUAL_TIME_LIMIT),
        leniency: options::leniency(arguments),
    };
    let mut problem = Rc::unwrap_or_clone(problem);
    if arguments.has(&options::TRUST_PATTERN)
        && problem.is_searched()
        && let Some(pattern) = Findings::of_problem(&problem, budget)?.answering(&problem)
    {
        problem = problem.with_pattern(pattern);
    }
    let report = stress(&problem, &Program::new(command)?, &settings)?;
    let Some(input) = report.failing_input() else {
        return conclude(&report.to_string(), Status::Done);
    };
    let status = conclude(&report.to_string(), Status::ComparisonFailed)?;
    file.map_or(Ok(()), |file| file.write(input.as_bytes()))?;
    Ok(status)
}
