//! Writes one source file, in Rust or C++, that answers a problem as `solve` does.
//!
//! `pose` states a game or a rule as a problem, `lower` turns a problem into the language of `ir`,
//! `tidy` makes it what a person would write, `print` spells it, and `library` adds what it calls
//! of `runtime` and of the games' kernels.

mod facts;
mod ir;
mod library;
mod lower;
mod pattern;
mod print;
mod runtime;
mod span;
mod tidy;

use crate::base::text::{grouped, joined, quoted};
use crate::base::{Budget, Error, Result};
use crate::problem::pose::{self, Format};
use crate::problem::{Game, Problem, check_formula};
use lower::Lowered;

/// The least that any judge allows, in bytes.
const LARGEST_SOURCE: usize = 50_000;
const STEPS_WORTH_A_MENTION: f64 = 3e7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Rust, Self::Cpp];

    pub fn parse(word: &str) -> Result<Self> {
        match word.to_ascii_lowercase().as_str() {
            "rust" | "rs" => Ok(Self::Rust),
            "cpp" | "c++" | "cc" | "cxx" => Ok(Self::Cpp),
            _ => Err(Error::new(format!(
                "expected rust or cpp, found {}",
                quoted(word)
            ))),
        }
    }
}

impl std::fmt::Display for Language {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Rust => "Rust",
            Self::Cpp => "C++",
        })
    }
}

/// What kind of source file to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub language: Language,
    /// Whether it reads only what judges send, and checks nothing.
    pub is_short: bool,
}

pub struct Exporter {
    pub target: Target,
    pub budget: Budget,
    /// Whether to write a program even if it cannot meet the limits.
    pub is_forced: bool,
}

impl Exporter {
    /// Cases that start with their game's name.
    pub fn named(&self, format: &Format) -> Result<String> {
        if format.words.is_none() {
            return Err(Error::new(
                "misère games have no Grundy value; name one game to export with --value",
            ));
        }
        let problems = pose::named(format)?;
        let names = joined(problems.iter().map(|it| &it.heading.title), ", ");
        let lowered = lower::lower_named(&problems, format.framing.as_ref(), self)?;
        self.source(
            vec![format!(
                "Cases that each start with their game's name: {names}."
            )],
            lowered,
        )
    }

    fn lowered(&self, problem: &Problem) -> Result<Lowered> {
        let provenance = match check_formula(problem, self.budget)? {
            Some(checked) => format!("was {checked}, which is no proof"),
            None => {
                "is taken on trust from the problem file, which has no rule to check it against"
                    .into()
            }
        };
        lower::lower(problem, &provenance, self)
    }

    fn source(&self, header: Vec<String>, lowered: Lowered) -> Result<String> {
        let warning = lowered
            .lacks_limit
            .then(|| "No limit on the piles was stated, so large ones may be too slow.".to_owned());
        let forced = (lowered.warning.iter())
            .map(|why| format!("WARNING: this cannot meet the limits: {why}."));
        let steps = (lowered.steps >= STEPS_WORTH_A_MENTION)
            .then(|| format!("About {:.0e} steps at the limits.", lowered.steps));
        let lines = forced
            .chain(header)
            .chain(lowered.notes)
            .chain(steps)
            .chain(warning)
            .chain(["Written by grundy export.".into()]);
        let header: String = lines.map(|line| print::comment("//", &line)).collect();
        let source = format!("{header}\n{}", print::print(self.target, lowered.program));
        if source.len() >= LARGEST_SOURCE {
            Err(too_long())
        } else {
            Ok(source)
        }
    }
}

fn header(problem: &Problem) -> Vec<String> {
    let mut lines = vec![problem.heading.title.clone(), problem.heading.about.clone()];
    if problem.heading.unseen {
        lines.push("The judge's statement was not seen: compare this with its samples.".into());
    }
    if let Some(Game::Condition(_)) = problem.play.as_ref().map(|play| &play.game) {
        lines.push(
            "Idea: a condition says who wins. It is taken on trust from the problem file.".into(),
        );
        lines.push("Cost: that condition, once a case.".into());
    }
    lines
}

fn too_long() -> Error {
    Error::limit(format!(
        "the export would pass {} bytes, which some judges refuse",
        grouped(LARGEST_SOURCE as u64)
    ))
}
