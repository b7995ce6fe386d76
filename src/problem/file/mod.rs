//! Reads a problem file. `docs/problems.md` gives the format.

mod fields;
mod game;
mod limits;
mod output;
mod pile;
mod results;
mod statement;
mod steps;

use std::path::Path;

pub use statement::read_heading;
pub use steps::read;

use super::{Problem, presets};
use crate::base::Result;
use crate::io::read_text;
use crate::lang::Source;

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
    read(&source)
}
