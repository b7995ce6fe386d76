//! Runs every `console` block of the README and the docs, and compares what it prints.
//!
//! In the output shown, `...` stands for any text in a line, or alone for any lines.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::common::{ROOT, scratch};
use crate::transcript::{Example, examples, run};

/// The README's wrong solution, which looks at the first two numbers only.
const MINE: &str = r#"#!/bin/sh
awk 'NR > 1 && NR % 2 { print ($1 > $2 ? "Alice" : "Bob") }'
"#;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    docs.chain([Path::new(ROOT).join("README.md")]).collect()
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, rest)) = pattern.split_once("...") else {
        return pattern == line;
    };
    line.strip_prefix(head).is_some_and(|line| {
        (0..=line.len()).any(|skipped| {
            line.get(skipped..)
                .is_some_and(|line| line_matches(rest, line))
        })
    })
}

fn output_matches(patterns: &[String], lines: &[&str]) -> bool {
    match (patterns, lines) {
        ([any, rest @ ..], _) if any == "..." => {
            (0..=lines.len()).any(|skipped| output_matches(rest, &lines[skipped..]))
        }
        ([pattern, rest @ ..], [line, others @ ..]) => {
            line_matches(pattern.trim_end(), line.trim_end()) && output_matches(rest, others)
        }
        _ => patterns.is_empty() && lines.is_empty(),
    }
}

#[test]
fn the_commands_shown_print_what_is_shown() {
    let (mut count, mut failures) = (0, String::new());
    for page in pages() {
        let folder = scratch("docs");
        std::os::unix::fs::symlink(Path::new(ROOT).join("samples"), folder.join("samples"))
            .unwrap();
        let mine = folder.join("mine");
        fs::write(&mine, MINE).unwrap();
        fs::set_permissions(mine, fs::Permissions::from_mode(0o755)).unwrap();
        for Example { command, expected } in examples(&fs::read_to_string(&page).unwrap()) {
            let printed = run(&format!("exec 2>&1\n{command}"), &folder).stdout;
            let printed = String::from_utf8_lossy(&printed);
            if !output_matches(&expected, &printed.lines().collect::<Vec<_>>()) {
                failures += &format!("\n{}:\n$ {command}\n{printed}", page.display());
            }
            count += 1;
        }
    }
    assert!(failures.is_empty(), "these print something else:{failures}");
    assert!(count >= 20, "only {count} commands were found");
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_links_every_page() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for page in pages() {
        let name = page.file_name().unwrap().to_string_lossy();
        assert!(
            name == "README.md" || readme.contains(&format!("(docs/{name})")),
            "{name}"
        );
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            if target.ends_with(".md") || target.ends_with(".svg") {
                assert!(
                    page.with_file_name(target).exists(),
                    "{name} links to {target}"
                );
            }
        }
    }
}
