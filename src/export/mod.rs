//! Writes one source file, in Rust, C++ or Python, that answers a problem as `solve` does.
//!
//! `pose` states a game or a rule as a problem, `lower` turns a problem into the language of `ir`,
//! `tidy` makes it what a person would write, `print` spells it, and `library` adds what it calls
//! of `runtime` and of the games' kernels.

mod facts;
mod header;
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
use crate::discover::prove::{PROVED, vouch_for_formulas};
use crate::problem::Problem;
use crate::problem::pose::{self, Format};
use header::Header;
use lower::Lowered;

/// The least that any judge allows, in bytes.
const LARGEST_SOURCE: usize = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Cpp,
    Python,
}

impl Language {
    pub fn parse(word: &str) -> Result<Self> {
        match word.to_ascii_lowercase().as_str() {
            "rust" | "rs" => Ok(Self::Rust),
            "cpp" | "c++" | "cc" | "cxx" => Ok(Self::Cpp),
            "python" | "py" | "python3" | "pypy" | "pypy3" => Ok(Self::Python),
            _ => Err(Error::new(format!(
                "expected rust, cpp or python, found {}",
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
            Self::Python => "Python",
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

impl Target {
    /// How many calls deep a function may go on any judge. Python stops at 1000 frames, and a
    /// comprehension takes one of its own.
    fn deepest_recursion(self) -> i128 {
        match self.language {
            Language::Python => 450,
            Language::Rust | Language::Cpp => 2000,
        }
    }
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
            Header::titled(format!(
                "Cases that each start with their game's name: {names}."
            )),
            lowered,
        )
    }

    fn lowered(&self, problem: &Problem) -> Result<Lowered> {
        let unchecked =
            "is taken on trust from the problem file, which has no rule to check it against";
        let provenance = vouch_for_formulas(problem, self.budget)?;
        self.lowered_with(problem, provenance.as_deref().unwrap_or(unchecked))
    }

    /// `provenance` says how far the problem's formula is known to be right.
    fn lowered_with(&self, problem: &Problem, provenance: &str) -> Result<Lowered> {
        let mut lowered = lower::lower(&problem.checking_its_count(), provenance, self)?;
        let play = problem.play.as_ref().filter(|it| it.answer.is_none());
        let formulas = play.and_then(|it| it.game.formulas());
        // An `answer` is in the header already, and a formula has the details above its function.
        if formulas.is_some_and(|it| it.formula.is_some() && it.rule.is_some()) {
            let verdict = if provenance == PROVED {
                "proved"
            } else {
                "not proved"
            };
            lowered.notes.push(format!("The formula is {verdict}."));
        }
        Ok(lowered)
    }

    fn source(&self, header: Header, lowered: Lowered) -> Result<String> {
        let header = header.paragraphs(&lowered, self.target);
        let source = print::print(self.target, &header, lowered.program);
        if source.len() >= LARGEST_SOURCE {
            Err(too_long())
        } else {
            Ok(source)
        }
    }
}

fn too_long() -> Error {
    Error::limit(format!(
        "the export would pass {} bytes, which some judges refuse",
        grouped(LARGEST_SOURCE as u64)
    ))
}
