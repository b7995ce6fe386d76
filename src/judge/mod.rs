//! Answers a judge's own input in the judge's own words, as a problem file says.

mod batch;
mod catalogue_game;
mod direct;
mod fields;
mod key;
mod machine;
mod operand;
mod player;
pub mod presets;
mod rule_game;
mod text;

use std::path::Path;

use crate::base::{Budget, Result};
use crate::io::{Reader, read_text};
use crate::lang::Source;
use crate::lang::problem::{self, Problem};

/// In bytes.
const LARGEST_FILE: u64 = 1 << 20;

/// The preset called `name`, or the problem file at that path. A name with a dot or a slash in
/// it means the file, if there is one.
pub fn find(name: &str) -> Result<Problem> {
    let path = Path::new(name);
    let is_file = || path.exists() && !path.is_dir();
    let source = match presets::find(name) {
        Some(preset) if !(name.contains(['.', '/', '\\']) && is_file()) => preset.source(),
        _ if is_file() => {
            let text = read_text(path, LARGEST_FILE)?;
            Source::new(
                name,
                &text
                    .replace("\r\n", "\n")
                    .replace('\r', "\n")
                    .replace('\u{1a}', ""),
            )
        }
        _ => return Err(presets::unknown(name, "built-in problem or problem file")),
    };
    problem::read(&source)
}

/// Answers every case of an input.
pub fn answer(problem: &Problem, budget: Budget, reader: &mut Reader) -> Result<()> {
    match direct::solver(problem, budget) {
        Some(solver) => solver.run(reader),
        None => machine::run(problem, budget, reader),
    }
}
