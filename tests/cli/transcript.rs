//! The `console` blocks of a page: commands for `sh`, each followed by what it prints.
//!
//! A command follows `$ `, and may have a here-document or lines continued by `\`.
#![cfg(unix)]

use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::common::BINARY;

pub struct Example {
    pub command: String,
    pub expected: Vec<String>,
}

pub fn examples(page: &str) -> Vec<Example> {
    let mut examples = Vec::new();
    for block in page.split("```console\n").skip(1) {
        let mut lines = block.lines().take_while(|&line| line != "```").peekable();
        while let Some(line) = lines.next() {
            let mut command = line
                .strip_prefix("$ ")
                .expect("a block starts with a command")
                .to_owned();
            while command.ends_with('\\') {
                command = format!("{command}\n{}", lines.next().unwrap());
            }
            if let Some(tag) = here_document_tag(&command) {
                while !command.ends_with(&format!("\n{tag}")) {
                    command = format!(
                        "{command}\n{}",
                        lines.next().expect("the here-document ends")
                    );
                }
            }
            let output = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with("$ ")));
            examples.push(Example {
                command,
                expected: output.map(Into::into).collect(),
            });
        }
    }
    examples
}

/// The `EOF` of `<<EOF` or `<<'EOF'`. A shift in a rule is followed by no such word.
fn here_document_tag(command: &str) -> Option<String> {
    let tag = command
        .rsplit_once("<<")?
        .1
        .split_whitespace()
        .next()?
        .trim_matches('\'');
    (tag.len() > 2 && tag.bytes().all(|byte| byte.is_ascii_uppercase())).then(|| tag.into())
}

/// Runs `script` in `folder`, where `grundy` is the binary under test.
pub fn run(script: &str, folder: &Path) -> Output {
    let bin = Path::new(BINARY).parent().unwrap().display();
    Command::new("sh")
        .args(["-c", script])
        .stdin(Stdio::null())
        .current_dir(folder)
        .env("PATH", format!("{bin}:{}", std::env::var("PATH").unwrap()))
        .output()
        .unwrap()
}
