//! The build script: packs `presets/*.txt` into one text, with an index sorted by id.
//!
//! The index holds offsets, not pointers, so the loader has nothing to relocate and start-up does
//! not grow with the number of presets.

mod key;

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

const FOLDER: &str = "src/problem/presets";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut paths = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        paths.push(entry?.path());
    }
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "txt"));
    paths.sort();

    let mut packed = String::new();
    let mut rows = BTreeMap::new();
    for path in paths {
        let source = fs::read_to_string(&path)?;
        let text = append(&mut packed, &source);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let aliases = source.lines().filter_map(|line| line.strip_prefix("also "));
        for id in std::iter::once(&*name).chain(aliases.flat_map(str::split_whitespace)) {
            let span = append(&mut packed, id);
            let row = format!("Preset {{ id: {span:?}, text: {text:?} }},\n");
            if rows.insert(key::key(id), row).is_some() {
                return Err(format!("two presets are called {id}").into());
            }
        }
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    let rows: String = rows.into_values().collect();
    fs::write(out.join("presets.txt"), packed)?;
    fs::write(out.join("preset_index.rs"), format!("[\n{rows}]\n"))?;
    Ok(())
}

fn append(packed: &mut String, text: &str) -> Range<usize> {
    packed.push_str(text);
    packed.len() - text.len()..packed.len()
}
