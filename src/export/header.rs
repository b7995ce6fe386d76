//! The comment that opens an export: its problem, its idea, its cost, and what to beware of.

use super::lower::Lowered;
use super::{Language, Target};
use crate::problem::{Game, Problem};

const STEPS_WORTH_A_MENTION: f64 = 3e7;
/// The steps that each does in a second: a little under the medians that docs/export.md gives.
const CPYTHON_STEPS: f64 = 1e7;
const PYPY_STEPS: f64 = 2e8;

#[derive(Default)]
pub struct Header {
    title: String,
    /// The problem in a sentence, which `--short` leaves out.
    about: String,
    pub remarks: Vec<String>,
}

impl Header {
    pub fn titled(title: String) -> Self {
        Self {
            title,
            ..Self::default()
        }
    }

    pub fn of(problem: &Problem) -> Self {
        let mut remarks = Vec::new();
        if problem.heading.unseen {
            remarks
                .push("The judge's statement was not seen: compare this with its samples.".into());
        }
        if let Some(Game::Condition(_)) = problem.play.as_ref().map(|play| &play.game) {
            remarks.push(
                "Idea: a condition says who wins. It is taken on trust from the problem file."
                    .into(),
            );
            remarks.push("Cost: that condition, once a case.".into());
        }
        let (title, about) = (problem.heading.title.clone(), problem.heading.about.clone());
        Self {
            title,
            about,
            remarks,
        }
    }

    pub fn paragraphs(self, lowered: &Lowered, target: Target) -> Vec<String> {
        let forced = lowered.warning.iter();
        let forced = forced.map(|why| format!("WARNING: this cannot meet the limits: {why}."));
        let unlimited =
            "No limit on the size of a position was stated, so large ones may be too slow.";
        let remarks = (self.remarks.into_iter().chain(lowered.notes.clone()))
            .map(without_table)
            .chain(cost(lowered.steps, target.language))
            .chain(lowered.lacks_limit.then(|| unlimited.into()));
        if target.is_short {
            let parts = [self.title]
                .into_iter()
                .chain(remarks)
                .filter(|it| !it.is_empty());
            let sentences = parts.map(|it| format!("{}.", it.trim_end_matches('.')));
            return forced
                .chain([Vec::from_iter(sentences).join(" ")])
                .collect();
        }
        let signature = "Written by grundy export.".into();
        forced
            .chain([self.title, self.about])
            .chain(remarks)
            .chain([signature])
            .collect()
    }
}

/// An automaton's table stands in the code, and says nothing to a reader.
fn without_table(mut remark: String) -> String {
    const CALL: &str = "automaton([";
    if let Some(start) = remark.find(CALL).map(|it| it + CALL.len())
        && let Some(length) = remark[start..].find(']')
    {
        remark.replace_range(start..start + length, "..");
    }
    remark
}

fn cost(steps: f64, language: Language) -> Option<String> {
    let count = format!("About {steps:.0e} steps at the limits");
    let (cpython, pypy) = (steps / CPYTHON_STEPS, steps / PYPY_STEPS);
    match language {
        Language::Python if pypy > 2.0 => Some(format!(
            "WARNING: this needs PyPy, and may take {pypy:.0} s even there. {count}."
        )),
        Language::Python if cpython > 1.0 => Some(format!(
            "Submit it for PyPy: CPython may take {cpython:.0} s. {count}."
        )),
        _ => (steps >= STEPS_WORTH_A_MENTION).then(|| count + "."),
    }
}
