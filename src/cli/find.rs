//! `grundy find`.

use super::command::{Command, Completion, Status};
use super::subject::Subject;
use super::{Arguments, guess, options, posed, print};
use crate::base::{Budget, Error, Result};
use crate::discover::{Family, Findings, Of, Pattern, View, suits_a_table};
use crate::io::parse_number;
use crate::problem::Problem;
use crate::table::json;

pub static COMMAND: Command = Command {
    name: "find",
    usage: "GAME | --rule RULE | --judge ID|FILE",
    summary: "a formula for the answer, from the rules",
    about: "Solves small cases, and prints the shortest value, wins or answer line that fits\n\
            them, ready to paste into a problem file. Under it, it says whether that is\n\
            proved or only observed. The exit status is 1 if it finds none. With --guess\n\
            it is 0 if your formula is proved, 1 if it is false, and 2 if neither is known.",
    examples: &[
        "grundy find --rule 'state x,y: (x-1,y); (x,y-1); (x-1,y-1)'",
        "grundy find --rule 'n-k for k in 1..n/2' --guess 'n+1 not in powers(2)'",
        "grundy find --judge problem.txt",
    ],
    words: &[Completion::Games],
    options: &[
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::JUDGE,
        &options::ASSUME,
        &options::FROM,
        &options::GUESS,
        &options::JSON,
        &options::BUDGET,
    ],
    run,
};

fn run(arguments: &Arguments) -> Result<Status> {
    let (subject, words) = Subject::take(arguments)?;
    if let Subject::Named = subject {
        posed::problem(arguments)?;
    }
    arguments.refuse_extra(words)?;
    let budget = options::budget(arguments)?;
    let from = arguments.parsed(&options::FROM, |text| parse_number(text, "a pile"))?;
    if let Some(text) = arguments.value(&options::GUESS) {
        arguments.at_most_one(&[&options::GUESS, &options::FROM])?;
        return guess::run(text, table_of(&subject, arguments, budget)?, arguments);
    }
    let mut problem = None;
    let findings = match table_of(&subject, arguments, budget)? {
        Some(view) => Findings::in_full(&view, from.unwrap_or(0)),
        None if from.is_some() => {
            let error = Error::new("--from goes with a table of a few numbers");
            return Err(
                error.with_hint("use \"limits\" in a problem file, or --assume with a rule")
            );
        }
        None if matches!(subject, Subject::Rule(..)) => {
            Findings::of_positions(&posed::problem(arguments)?.0, budget)
        }
        None => Findings::of_problem(problem.insert(posed::problem(arguments)?.0), budget)?,
    };
    let best = match &problem {
        Some(problem) => findings.answering(problem),
        // Values come first, and say more than outcomes.
        None => findings
            .patterns
            .iter()
            .min_by_key(|it| it.formula.is_none()),
    };
    if best.is_none() {
        findings.refuse_a_faulty_rule()?;
    }
    match arguments.has(&options::JSON) {
        true => print(&(json::findings(&findings) + "\n"))?,
        false => print(&text(&findings, best, problem.as_deref()))?,
    };
    Ok(best.map_or(Status::ComparisonFailed, |_| Status::Done))
}

/// `None` where the subject is better known by its cases than by a table.
fn table_of(subject: &Subject, arguments: &Arguments, budget: Budget) -> Result<Option<View>> {
    match subject {
        _ if arguments.has(&options::ASSUME) => Ok(None),
        Subject::Rule(given, _) if suits_a_table(given.rule.tree()) => {
            subject.view(None, budget).map(Some)
        }
        Subject::Game(game) if game.parameters.is_some() => subject.view(None, budget).map(Some),
        Subject::Game(_) => {
            let is_whole = |it: &View| it.heap.is_some() || it.game.fixed_piles().is_some();
            Ok(subject.view(None, budget).ok().filter(is_whole))
        }
        _ => Ok(None),
    }
}

/// The line, if there is one, and all else as comments, so that the whole can be pasted.
fn text(findings: &Findings, best: Option<&Pattern>, problem: Option<&Problem>) -> String {
    let line = best.and_then(Pattern::line);
    let mut comments = vec![match (best, &line) {
        (Some(best), Some(_)) => best.evidence.to_string(),
        (Some(best), None) => format!("{}: too long to write as a formula", best.description()),
        (None, _) => "No formula was found.".into(),
    }];
    comments.extend(findings.notes.iter().cloned());
    comments.extend(findings.why_unproved());
    comments.extend(best.and_then(|it| it.shortcoming(problem)));
    if best.is_none() {
        comments.push("If you see a formula, --guess FORMULA tests it.".into());
    }
    if findings.is_cut_short {
        comments.push("The budget cut the search short; --budget raises it.".into());
    }
    for other in &findings.patterns {
        let scope = match other.of {
            _ if line == other.line() => continue,
            _ if best.is_some_and(|it| it.of == other.of) => match other.family {
                Family::Automaton => "as a table of digits",
                _ => "as a formula, for numbers that it does not overflow",
            },
            Of::Values if other.is_long() => {
                comments.push("For sums too there is a longer formula, which --json has.".into());
                continue;
            }
            Of::Values => "for sums too",
            Of::Outcomes => "for a lone position",
            Of::Answer => "for a whole case",
        };
        comments.extend(
            other
                .line()
                .map(|it| format!("{scope}: {it}  ({})", other.evidence)),
        );
    }
    let comments = comments.into_iter().map(|it| format!("# {it}"));
    line.into_iter()
        .chain(comments)
        .map(|it| it + "\n")
        .collect()
}
