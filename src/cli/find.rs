//! `grundy find`.

use super::command::{Command, Completion, Status};
use super::subject::Subject;
use super::{Arguments, guess, options, posed, print};
use crate::base::{Budget, Error, Result};
use crate::discover::subject::suits_a_table;
use crate::discover::{Findings, Of, Pattern, Reach, View, notes, prove};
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

/// What was found, and the line to print of it.
struct Report {
    findings: Findings,
    best: Option<Pattern>,
}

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
    let report = match table_of(&subject, arguments, budget)? {
        Some(view) => Report::of_table(&view, from.unwrap_or(0))?,
        None if from.is_some() => {
            let error = Error::new("--from goes with a table of a few numbers");
            return Err(
                error.with_hint("use \"limits\" in a problem file, or --assume with a rule")
            );
        }
        None if matches!(subject, Subject::Rule(..)) => Report::new(Findings::of_positions(
            &posed::problem(arguments)?.0,
            budget,
        ))?,
        None => Report::of_problem(&posed::problem(arguments)?.0, budget)?,
    };
    match arguments.has(&options::JSON) {
        true => print(&(json::findings(&report.findings) + "\n"))?,
        false => print(&report.text())?,
    };
    Ok(match report.best {
        Some(_) => Status::Done,
        None => Status::ComparisonFailed,
    })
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

impl Report {
    fn of_table(view: &View, from: u64) -> Result<Self> {
        let mut findings = Findings::of(
            view,
            Reach {
                from,
                proof: prove::work(view.budget),
                ..Reach::DEFAULT
            },
        );
        if view
            .rule
            .as_ref()
            .is_some_and(|it| !it.rule.tree().is_impartial())
        {
            findings.patterns = findings
                .patterns
                .iter()
                .filter_map(Pattern::as_verdict)
                .collect();
        }
        let mut report = Self::new(findings)?;
        if report.best.is_none() {
            report.findings.notes = notes::of_table(view, &report.findings, from);
        }
        Ok(report)
    }

    /// A value says more than an outcome, so it is preferred.
    fn new(findings: Findings) -> Result<Self> {
        let best = findings
            .patterns
            .iter()
            .min_by_key(|it| it.formula.is_none());
        Self::with(best.cloned(), findings)
    }

    fn of_problem(problem: &Problem, budget: Budget) -> Result<Self> {
        let findings = Findings::of_problem(problem, budget)?;
        Self::with(findings.answering(problem).cloned(), findings)
    }

    fn with(best: Option<Pattern>, findings: Findings) -> Result<Self> {
        if best.is_none() {
            findings.refuse_a_faulty_rule()?;
        }
        Ok(Self { findings, best })
    }

    /// The line, if there is one, and all else as comments, so that the whole can be pasted.
    fn text(&self) -> String {
        let line = self.best.as_ref().and_then(Pattern::line);
        let mut comments = match (&self.best, &line) {
            (Some(best), Some(_)) => {
                [&[best.evidence.to_string()], &self.findings.notes[..]].concat()
            }
            (Some(best), None) => vec![format!(
                "{}: too long to write as a formula",
                best.description()
            )],
            (None, _) => [&["No formula was found.".into()], &self.findings.notes[..]].concat(),
        };
        if !self
            .findings
            .patterns
            .iter()
            .any(|it| it.evidence.is_proof())
        {
            comments.extend(self.findings.why_unproved());
        }
        if self.findings.is_cut_short {
            comments.push("The budget cut the search short; --budget raises it.".into());
        }
        for other in &self.findings.patterns {
            let scope = match other.of {
                _ if line == other.line() => continue,
                _ if self.best.as_ref().is_some_and(|it| it.of == other.of) => {
                    "as a table of digits"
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
}
