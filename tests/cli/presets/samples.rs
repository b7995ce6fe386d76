//! The presets' folders in `samples/judges/` are written by the twins.
//! `GRUNDY_WRITE_SAMPLES=1 cargo test presets::samples` writes them afresh.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::twins::{TWINS, Twin};
use crate::common::ROOT;

const SEED: u64 = 1;
const CASES_IN_ONE_FILE: usize = 8;
const FILES_OF_ONE_CASE: usize = 4;

pub fn folder_of(id: &str) -> PathBuf {
    Path::new(ROOT).join("samples/judges").join(id)
}

/// The text of each file, by its name.
fn files_by(twin: &Twin) -> BTreeMap<String, String> {
    let cases = if twin.has_one_case_an_input() {
        FILES_OF_ONE_CASE
    } else {
        CASES_IN_ONE_FILE
    };
    let numbered = twin.examples(SEED, cases).into_iter().zip(1..);
    numbered
        .flat_map(|(example, n)| {
            [
                (format!("{n}.in"), example.input),
                (format!("{n}.out"), example.output),
            ]
        })
        .collect()
}

fn files_in(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(Result::unwrap);
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read_to_string(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[test]
fn the_committed_samples_are_what_the_twins_give() {
    for twin in TWINS {
        let folder = folder_of(twin.ids().next().unwrap());
        let files = files_by(twin);
        if env::var_os("GRUNDY_WRITE_SAMPLES").is_some() {
            fs::create_dir_all(&folder).unwrap();
            for (name, text) in &files {
                fs::write(folder.join(name), text).unwrap();
            }
        }
        assert_eq!(files_in(&folder), files, "in {}", folder.display());
    }
}
