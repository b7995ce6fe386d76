//! `grundy find`.

use super::command::{Command, Completion, Status};
use super::subject::Subject;
use super::{Arguments, options, print};
use crate::base::{Budget, Error, Result, text};
use crate::discover::{Findings, Of, Pattern, Reach, View, notes};
use crate::games::catalogue;
use crate::io::parse_number;
use crate::problem::{Problem, presets};
use crate::table::json;

pub static COMMAND: Command = Command {
    name: "find",
    usage: "GAME | --rule RULE | --judge ID|FILE",
    summary: "a formula for the answer, from the rules",
    about: "Solves small cases, and prints the shortest value, wins or answer line that fits\n\
            them, ready to paste into a problem file. Under it, it says whether that is\n\
            proved or only observed. The exit status is 1 if it finds none.",
    examples: &[
        "grundy find --rule 'state x,y: (x-1,y); (x,y-1); (x-1,y-1)'",
        "grundy find --judge problem.txt",
    ],
    words: &[Completion::Games],
    options: &[
        &options::RULE,
        &options::WITH,
        &options::MISERE,
        &options::JUDGE,
        &options::FROM,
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
    if let (Subject::Named, Some(word)) = (&subject, words.first()) {
        let word = word.to_string_lossy();
        if presets::find(&word).is_some() || std::path::Path::new(&*word).is_file() {
            let shown = text::visible(&word);
            return Err(Error::new(format!(
                "\"{shown}\" is no game; did you mean --judge {shown}?"
            )));
        }
        return Err(catalogue::unknown(
            word.split(':').next().unwrap_or_default(),
        ));
    }
    arguments.refuse_extra(words)?;
    let budget = options::budget(arguments)?;
    let from = arguments.parsed(&options::FROM, |text| parse_number(text, "a pile"))?;
    let report = match &subject {
        Subject::Named => return Err(Error::new("name a game, or give --rule or --judge")),
        Subject::Problem(_) if from.is_some() => {
            return Err(Error::new(
                "--from does not go with --judge; a problem file has its own \"limits\"",
            ));
        }
        Subject::Problem(problem) => Report::of_problem(problem, budget)?,
        _ => Report::of_table(&subject.view(None, budget)?, from.unwrap_or(0))?,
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

impl Report {
    fn of_table(view: &View, from: u64) -> Result<Self> {
        let mut findings = Findings::of(
            view,
            Reach {
                from,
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
        let best = findings
            .patterns
            .iter()
            .min_by_key(|it| it.formula.is_none())
            .cloned();
        if best.is_none() {
            findings.refuse_a_faulty_rule()?;
            findings.notes = notes::of_table(view, &findings, from);
        }
        Ok(Self { findings, best })
    }

    fn of_problem(problem: &Problem, budget: Budget) -> Result<Self> {
        let findings = Findings::of_problem(problem, budget)?;
        let best = findings.answering(problem).cloned();
        Ok(Self { findings, best })
    }

    /// The line, if there is one, and all else as comments, so that the whole can be pasted.
    fn text(&self) -> String {
        let line = self.best.as_ref().and_then(Pattern::line);
        let mut comments = match (&self.best, &line) {
            (Some(best), Some(_)) => vec![best.evidence.to_string()],
            (Some(best), None) => vec![format!(
                "{}: too long to write as a formula",
                best.description()
            )],
            (None, _) => [&["No formula was found.".into()], &self.findings.notes[..]].concat(),
        };
        if self.findings.is_cut_short {
            comments.push("The budget cut the search short; --budget raises it.".into());
        }
        for other in &self.findings.patterns {
            let scope = match other.of {
                _ if self.best.as_ref().is_some_and(|it| it.of == other.of) => continue,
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
