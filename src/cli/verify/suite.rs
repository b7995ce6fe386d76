//! cargo-compete's samples: a YAML file in which `cases:` lists items with `in:` and `out:`.
//! Only as much of YAML is read as that tool writes.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::Path;

use super::sample::{Content, Found, Sample};
use crate::base::{Error, Place, Result};
use crate::io::compare::LARGEST_OUTPUT;
use crate::io::read_text;

/// An item's texts, by their keys.
type Item<'a> = HashMap<&'a str, String>;

/// `None` for any other file.
pub fn read(path: &Path, folders: &[OsString]) -> Option<Vec<Found>> {
    path.extension().filter(|&it| it == "yml" || it == "yaml")?;
    let label = path.display().to_string();
    let text = match read_text(path, LARGEST_OUTPUT) {
        Ok(text) => text,
        Err(error) => return Some(vec![Found::Broken { label, error }]),
    };
    let mut lines = (1..).zip(text.lines());
    let (number, heading) = lines.find(|(_, line)| line.starts_with("cases:"))?;
    let lines: Vec<_> = lines
        .take_while(|(_, line)| line.is_empty() || line.starts_with([' ', '-', '#']))
        .collect();
    let items = match without_comment(&heading["cases:".len()..]) {
        "" | "[]" => items(&lines),
        _ => Err(unknown_form(number, heading)),
    };
    let items = match items {
        Ok(items) => items,
        Err(error) => return Some(vec![Found::Broken { label, error }]),
    };
    let folders = [&[path.file_stem()?.into()], folders].concat();
    let sample = |(mut item, number): (Item, u64)| {
        let name = item.remove("name").unwrap_or(number.to_string());
        let label = format!("{label}: {name}");
        match item.remove("in") {
            None => Found::Skipped {
                label,
                why: "it has no input",
            },
            Some(input) => Found::Sample(Sample {
                label,
                input: Content::Text(input),
                expected: item.remove("out").map(Content::Text),
                folders: folders.clone(),
            }),
        }
    };
    Some(items.into_iter().zip(1..).map(sample).collect())
}

fn items<'a>(mut lines: &[(u64, &'a str)]) -> Result<Vec<Item<'a>>> {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut items = Vec::new();
    while let [(number, line), rest @ ..] = lines {
        lines = rest;
        let mut entry = line.trim_start();
        if let Some(rest) = entry.strip_prefix('-') {
            items.push(Item::new());
            entry = rest.trim_start();
        }
        if without_comment(entry).is_empty() {
            continue;
        }
        let unknown = || unknown_form(*number, line);
        let (key, value) = entry.split_once(':').ok_or_else(unknown)?;
        let depth = line.len() - entry.len();
        let is_deeper = |(_, line): &&(u64, &str)| line.trim().is_empty() || indent(line) > depth;
        let block;
        (block, lines) = lines.split_at(lines.iter().take_while(is_deeper).count());
        let filled = block.iter().filter(|(_, line)| !line.trim().is_empty());
        let margin = filled.map(|(_, line)| indent(line)).min();
        let text = match (value.trim(), margin) {
            _ if !["name", "in", "out"].contains(&key) && !key.starts_with('{') => continue,
            (literal, margin) if literal.starts_with('|') => {
                let lines = block.iter().map(|(_, line)| line.get(margin?..));
                lines.flat_map(|it| [it.unwrap_or(""), "\n"]).collect()
            }
            ("" | "~" | "null", None) => continue,
            (value, None) if !key.starts_with('{') => scalar(value).ok_or_else(unknown)?,
            _ => return Err(unknown()),
        };
        items.last_mut().ok_or_else(unknown)?.insert(key, text);
    }
    Ok(items)
}

fn scalar(value: &str) -> Option<String> {
    if let Some(quoted) = value.strip_prefix('\'') {
        return Some(quoted.rsplit_once('\'')?.0.replace("''", "'"));
    }
    let Some(quoted) = value.strip_prefix('"') else {
        let is_plain = !value.starts_with(['>', '[', '{', '&', '*', '!']);
        return is_plain.then(|| without_comment(value).into());
    };
    let (mut text, mut characters) = (String::new(), quoted.chars());
    loop {
        text.push(match characters.next()? {
            '"' => return Some(text),
            '\\' => ['\n', '\r', '\t', '"', '\\']["nrt\"\\".find(characters.next()?)?],
            other => other,
        });
    }
}

fn without_comment(text: &str) -> &str {
    let text = text.split(" #").next().unwrap_or_default().trim();
    if text.starts_with('#') { "" } else { text }
}

fn unknown_form(line: u64, text: &str) -> Error {
    let column = (text.len() - text.trim_start().len()) as u64 + 1;
    Error::new("expected a case as cargo-compete writes one, with blocks `in: |` and `out: |`")
        .at(Place { line, column })
}
