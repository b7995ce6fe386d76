//! Turns hints into names that are legal and hide nothing.

use std::collections::BTreeSet;

pub struct Names {
    reserved: BTreeSet<String>,
    /// Those in scope, innermost last.
    taken: Vec<String>,
}

impl Names {
    /// `reserved` has the language's own, with spaces between.
    pub fn new(library: &BTreeSet<String>, reserved: &str) -> Self {
        let reserved = reserved.split_whitespace().map(String::from);
        Self {
            reserved: reserved.chain(library.iter().cloned()).collect(),
            taken: Vec::new(),
        }
    }

    pub fn is_reserved(&self, name: &str) -> bool {
        self.reserved.contains(name)
    }

    pub fn variable(&mut self, hint: &str) -> String {
        self.take(plain(hint).to_ascii_lowercase())
    }

    pub fn constant(&mut self, hint: &str) -> String {
        self.take(plain(hint).to_ascii_uppercase())
    }

    fn take(&mut self, stem: String) -> String {
        let next_letters = if stem == "i" { &["j", "k"][..] } else { &[] };
        let mut names = [stem.clone()]
            .into_iter()
            .chain(next_letters.iter().map(|&letter| letter.into()))
            .chain(self.is_reserved(&stem).then(|| format!("{stem}_")))
            .chain((2..).map(|number| format!("{stem}_{number}")));
        let name = names.find(|name| !self.is_reserved(name) && !self.taken.contains(name));
        let name = name.expect("there is no end of numbers");
        self.taken.push(name.clone());
        name
    }

    /// Marks the start of a block, for `leave`.
    pub fn enter(&self) -> usize {
        self.taken.len()
    }

    pub fn leave(&mut self, mark: usize) {
        self.taken.truncate(mark);
    }
}

/// Words of letters and digits, with one underscore between them.
fn plain(hint: &str) -> String {
    let words = hint
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true => name,
        false => format!("field{name}"),
    }
}
