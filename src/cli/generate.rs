//! `grundy gen`.

use std::io::Cursor;
use std::path::Path;

use super::command::{Command, Completion, Status};
use super::{Arguments, options, posed, with_stdout};
use crate::base::{Error, ErrorKind, Result, text};
use crate::io::{Output, Reader, parse_number};
use crate::problem::generate::{Generator, InputFormat, Series, Size};
use crate::problem::{self, Problem};

pub static COMMAND: Command = Command {
    name: "gen",
    usage: "GAME | --rule RULE | --judge ID|FILE",
    summary: "valid inputs for a problem, with edge cases",
    about: "Writes one input within the limits, in which each verdict is about as common as\n\
            any other. With -o it writes numbered .in and .out files, edge cases first.",
    examples: &[
        "grundy gen wythoff --to 1e9 --size max",
        "grundy gen --judge cses-1730 --seed 1 --count 20 -o tests",
    ],
    words: &[Completion::Games],
    options: &[
        &options::SEED,
        &options::SIZE,
        &options::COUNT,
        &options::FOLDER,
        &options::JUDGE,
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::ASSUME,
        &options::TO,
        &options::CASES,
        &options::WORDS,
        &options::VALUE,
        &options::BUDGET,
    ],
    run,
};

const USUAL_COUNT: u64 = 20;

fn run(arguments: &Arguments) -> Result<Status> {
    let (problem, words) = posed::problem(arguments)?;
    arguments.refuse_extra(words)?;
    let seed = options::seed(arguments)?;
    let size = arguments.parsed(&options::SIZE, parse_size)?;
    let count = arguments.parsed(&options::COUNT, |it| match parse_number(it, "a count")? {
        0 => Err(Error::new("expected a count of at least 1, found 0")),
        count => Ok(count),
    })?;
    match arguments
        .value(&options::FOLDER)
        .filter(|&path| path != "-")
    {
        Some(folder) => {
            let count = count.unwrap_or(USUAL_COUNT);
            write_pairs(
                &problem,
                Series::new(&problem, seed, size, count),
                Path::new(folder),
                arguments,
            )?;
        }
        None if count.is_some_and(|count| count > 1) => {
            return Err(Error::new(
                "--count needs -o DIR, since stdout takes one input",
            ));
        }
        None => {
            let mut generator = Generator::new(&problem, seed);
            let cases = generator.input(size.unwrap_or(Size::Small))?;
            warn_of(generator.shortfall().filter(|_| size == Some(Size::Max)));
            with_stdout(|output| InputFormat::new(&problem).write(&cases, output))?;
        }
    }
    Ok(Status::Done)
}

fn warn_of(shortfall: Option<String>) {
    if let Some(why) = shortfall {
        eprintln!("grundy: the largest input is smaller than the limits allow, as {why}");
    }
}

fn parse_size(word: &str) -> Result<Size> {
    match word {
        "small" => Ok(Size::Small),
        "medium" => Ok(Size::Medium),
        "max" => Ok(Size::Max),
        _ => Err(Error::new(format!(
            "expected small, medium or max, found {}",
            text::quoted(word)
        ))),
    }
}

fn write_pairs(
    problem: &Problem,
    mut series: Series,
    folder: &Path,
    arguments: &Arguments,
) -> Result<()> {
    let (format, budget) = (InputFormat::new(problem), options::budget(arguments)?);
    problem::check_formula(problem, budget)?;
    let (count, digits) = (series.count(), series.count().to_string().len());
    let problem = &problem.reaching_beyond_search(budget);
    let name = |number: u64, ending: &str| format!("{number:0digits$}.{ending}");
    let (mut number, mut has_given_up) = (1, false);
    while number <= count {
        let input = format.text(&series.input(number)?);
        let mut answers = Vec::new();
        let mut reader = Reader::new(
            Box::new(Cursor::new(input.clone())),
            Output::new(&mut answers),
        );
        match problem::answer(problem, budget, &mut reader).and_then(|()| reader.output().flush()) {
            Err(error) if error.kind() == ErrorKind::Limit && series.give_up_size(number) => {
                if !std::mem::replace(&mut has_given_up, true) {
                    eprintln!(
                        "grundy: larger inputs are left out, as the rule cannot be searched that far; \
                         `grundy find` looks for a formula that answers them"
                    );
                }
                continue;
            }
            answered => answered.map_err(|error| error.within(format!("input {number}")))?,
        }
        drop(reader);
        std::fs::create_dir_all(folder).map_err(|cause| {
            Error::new(format!("cannot be made a folder: {cause}"))
                .within(text::visible(&folder.to_string_lossy()))
        })?;
        for (ending, bytes) in [("in", input.as_bytes()), ("out", &answers)] {
            let path = folder.join(name(number, ending));
            options::destination(path, arguments)?.write(bytes)?;
        }
        number += 1;
    }
    warn_of(series.shortfall());
    let is_older = |file: &String| {
        let number = file.strip_suffix(".in").and_then(|it| it.parse().ok());
        number.is_some_and(|number| number > count || *file != name(number, "in"))
    };
    let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let files = files.filter_map(|file| file.file_name().into_string().ok());
    if let Some(file) = files.filter(is_older).min() {
        eprintln!(
            "grundy: the folder also holds older tests, such as {file}; delete them if the problem has changed"
        );
    }
    Ok(())
}
