//! Picks from the runtime and the kernels the items that a program reaches, by their names.
//!
//! An item is a paragraph that starts in column 0. `runtime/` has each in both languages.

use std::collections::BTreeSet;

pub struct Library {
    items: Vec<Item>,
}

struct Item {
    name: String,
    text: String,
}

impl Library {
    pub fn new(sources: impl IntoIterator<Item = String>) -> Self {
        let mut items: Vec<Item> = Vec::new();
        for source in sources {
            let mut texts: Vec<String> = Vec::new();
            for paragraph in source.trim().split("\n\n") {
                match texts.last_mut().filter(|_| paragraph.starts_with(' ')) {
                    Some(text) => *text += &format!("\n\n{paragraph}"),
                    None => texts.push(paragraph.into()),
                }
            }
            for text in texts {
                // Two games may share a file.
                if items.iter().all(|item| item.text != text) {
                    items.push(Item {
                        name: name_of(&text),
                        text,
                    });
                }
            }
        }
        Self { items }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| item.name.as_str())
    }

    /// The items that `code` reaches, in the library's order.
    pub fn reached_from(&self, code: &str) -> Vec<&str> {
        let mut wanted = mentions(code);
        let mut taken = BTreeSet::new();
        while let Some(name) = wanted.pop() {
            for (index, item) in self.items.iter().enumerate() {
                if item.name == name && taken.insert(index) {
                    wanted.extend(mentions(&item.text));
                }
            }
        }
        taken
            .into_iter()
            .map(|index| self.items[index].text.as_str())
            .collect()
    }
}

/// The body of `mod kernel` in a game's file, as top-level items.
pub fn rust_kernel(file: &str) -> String {
    let inside = file
        .lines()
        .skip_while(|line| !line.ends_with("mod kernel {"))
        .skip(1);
    let lines = inside
        .take_while(|&line| line != "}")
        .map(|line| line.strip_prefix("    ").unwrap_or(line));
    let lines = lines.filter(|line| !line.contains("clippy::"));
    lines.map(|line| line.replace("pub ", "") + "\n").collect()
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// What an item defines. An `impl` goes with its type, but each method of `Io` stands alone.
fn name_of(text: &str) -> String {
    let is_preamble = |line: &str| {
        ["//", "#", "template", "impl Io"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let head = text
        .lines()
        .map(str::trim)
        .find(|line| !is_preamble(line))
        .unwrap_or_default();
    let words = |text| str::split(text, |c| !is_word(c)).filter(|word: &&str| !word.is_empty());
    let name = match words(head).collect::<Vec<_>>()[..] {
        ["fn" | "struct" | "enum" | "type", name, ..] => Some(name),
        ["const" | "static", name, ..] if head.contains(&format!("{name}: ")) => Some(name),
        _ => words(
            head.split(['(', '=', '[', '{', ';'])
                .next()
                .unwrap_or_default(),
        )
        .rfind(|word| word.parse::<u64>().is_err()),
    };
    name.unwrap_or_default().into()
}

/// The names that `code` may take from the library: those that it calls, and those of types and
/// constants. Comments, strings and the members of other things do not count.
fn mentions(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    let mut at = 0;
    while let Some(c) = code[at..].chars().next() {
        let (before, rest) = code.split_at(at);
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if c == '"' {
            let mut escaped = true;
            let closes = |c| {
                !std::mem::take(&mut escaped) && {
                    escaped = c == '\\';
                    c == '"'
                }
            };
            rest.find(closes).map_or(rest.len(), |end| end + 1)
        } else {
            rest.find(|c| !is_word(c))
                .unwrap_or(rest.len())
                .max(c.len_utf8())
        };
        let (word, after) = rest.split_at(length);
        let is_own_member = before.ends_with("self.") || before.ends_with("io.");
        let is_member = before.ends_with("::") || before.ends_with('.') && !before.ends_with("..");
        let is_item = after.starts_with(['(', '<']) || c.is_ascii_uppercase();
        match word {
            "io" if after.starts_with('.') => names.push("Io".into()),
            _ if is_item && (is_own_member || !is_member) => names.push(word.into()),
            _ => {}
        }
        at += length;
    }
    names
}
