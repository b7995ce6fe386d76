//! Finds inputs and their expected files, under the names that contest tools give them.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::base::{Error, Result};

/// Folders that tools put between a problem's own folder and its inputs.
const PLAIN_FOLDERS: [&str; 7] = [
    "test",
    "tests",
    "testcases",
    "data",
    "sample",
    "secret",
    "in",
];

pub struct Sample {
    pub input: PathBuf,
    /// Where its expected file may be, best first; never empty.
    pub expected: Vec<PathBuf>,
    /// The folders that may name its game, nearest first.
    pub folders: Vec<OsString>,
}

/// The samples in a folder and below it, in natural order; or the one file named.
pub fn samples(path: &Path) -> Result<Vec<Sample>> {
    let mut samples = Vec::new();
    if path.is_dir() {
        walk(
            path,
            &enclosing_folders(path),
            &mut HashSet::new(),
            &mut samples,
        )?;
    } else {
        let folders = enclosing_folders(path.parent().unwrap_or(path));
        let expected = expected_files(path, &folders).unwrap_or_else(|| beside(path));
        samples.push(Sample {
            input: path.into(),
            expected,
            folders,
        });
    }
    Ok(samples)
}

/// `folder`'s own name, and those above it for as long as they are a tool's.
fn enclosing_folders(folder: &Path) -> Vec<OsString> {
    let folder = Path::new(".")
        .join(folder)
        .canonicalize()
        .unwrap_or_default();
    let mut names = Vec::new();
    for name in folder.iter().rev() {
        names.push(name.to_owned());
        if !PLAIN_FOLDERS.iter().any(|plain| name == *plain) {
            break;
        }
    }
    names
}

fn walk(
    folder: &Path,
    folders: &[OsString],
    seen: &mut HashSet<PathBuf>,
    samples: &mut Vec<Sample>,
) -> Result<()> {
    let unreadable = |cause| Error::reading(cause).within(folder.display().to_string());
    // Links may lead in a circle.
    if !seen.insert(folder.canonicalize().map_err(unreadable)?) {
        return Ok(());
    }
    let entries = folder.read_dir().map_err(unreadable)?;
    let names = entries.map(|entry| entry.map(|entry| entry.file_name()));
    let mut names = names
        .collect::<std::io::Result<Vec<_>>>()
        .map_err(unreadable)?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort_by_cached_key(|name| natural_key(name));
    for name in names {
        let input = folder.join(&name);
        if input.is_dir() {
            walk(&input, &[&[name], folders].concat(), seen, samples)?;
        } else if let Some(expected) = expected_files(&input, folders) {
            samples.push(Sample {
                input,
                expected,
                folders: folders.into(),
            });
        }
    }
    Ok(())
}

fn beside(input: &Path) -> Vec<PathBuf> {
    ["ans", "out", "ANS", "OUT"]
        .map(|extension| input.with_extension(extension))
        .into()
}

/// `None` for a file that is no input.
fn expected_files(input: &Path, folders: &[OsString]) -> Option<Vec<PathBuf>> {
    let name = input.file_name()?.to_string_lossy();
    let folder = input.parent()?;
    if folders.first().is_some_and(|nearest| nearest == "in") && name.ends_with(".txt") {
        Some(vec![folder.join("..").join("out").join(&*name)])
    } else if input
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("in"))
    {
        Some(beside(input))
    } else if let Some(rest) = name
        .strip_prefix("in_")
        .filter(|rest| rest.ends_with(".txt"))
    {
        Some(vec![folder.join(format!("out_{rest}"))])
    } else if name.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(vec![input.with_extension("a")])
    } else {
        None
    }
}

/// Sorts 2 before 10, by putting each run of digits after its length.
fn natural_key(name: &OsStr) -> (Vec<u8>, OsString) {
    let mut key = Vec::new();
    for run in name
        .as_encoded_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
    {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        if run[0].is_ascii_digit() {
            key.extend([b'0', (run.len() - zeros) as u8]);
        }
        key.extend(&run[zeros..]);
    }
    (key, name.into())
}
