//! What programs may call, for one target, and the linking of what they do call.
//!
//! A function is written once, in the portable Rust that `parse` reads, wherever that will do.
//! Otherwise each language has a snippet for it, which may also stand in for a portable function.

mod parse;
mod snippet;
mod token;

use std::collections::{BTreeMap, BTreeSet};

pub use snippet::Snippet;

use super::ir::{Expr, Program, Type};
use super::{Language, Target};
use crate::games::catalogue;

/// A file of `runtime/` in each language.
struct Twins {
    rust: &'static str,
    cpp: &'static str,
    python: &'static str,
}

macro_rules! twins {
    ($($stem:literal),*) => {
        [$(Twins {
            rust: include_str!(concat!("../runtime/", $stem, ".rs")),
            cpp: include_str!(concat!("../runtime/", $stem, ".cpp")),
            python: include_str!(concat!("../runtime/", $stem, ".py")),
        }),*]
    };
}

const SNIPPETS: &[Twins] = &twins!["io", "arithmetic", "lists", "primes", "search", "positions"];

/// What `--short` has in place of some of those.
const SHORT: &[Twins] = &twins!["short"];

const PORTABLE: &[&str] = &[
    include_str!("../runtime/portable/numbers.rs"),
    include_str!("../runtime/portable/factors.rs"),
    include_str!("../runtime/portable/lists.rs"),
    include_str!("../runtime/portable/games.rs"),
    include_str!("../runtime/portable/subtraction.rs"),
    include_str!("../runtime/portable/graphs.rs"),
    include_str!("../runtime/portable/edges.rs"),
    include_str!("../runtime/portable/retrograde.rs"),
    include_str!("../../sg/kernels/octal.rs"),
    include_str!("../../sg/kernels/outcomes.rs"),
    include_str!("../../sg/kernels/unequal_split.rs"),
];

impl Twins {
    fn of(&self, language: Language) -> &'static str {
        match language {
            Language::Rust => self.rust,
            Language::Cpp => self.cpp,
            Language::Python => self.python,
        }
    }
}

pub struct Library {
    pub target: Target,
    /// In the order in which a file has them. The first of a name counts.
    snippets: Vec<Snippet>,
    portable: BTreeMap<&'static str, parse::Source>,
    /// By the signatures in Rust.
    results: BTreeMap<&'static str, Type>,
}

/// Part of a file, and the names that it uses.
pub struct Piece {
    pub text: String,
    pub needs: BTreeSet<String>,
}

/// What must stand before a program's own code.
#[derive(Default)]
pub struct Linked {
    /// All that was needed. A name that the library lacks is the language's own, to be imported.
    pub names: BTreeSet<String>,
    pub imports: BTreeSet<String>,
    /// Each follows what it needs.
    pub items: Vec<String>,
}

impl Library {
    pub fn new(target: Target) -> Self {
        let kernels = catalogue::GAMES.iter().map(|entry| entry.kernel.source);
        let kernels = kernels.filter_map(parse::kernel_module);
        let files = PORTABLE
            .iter()
            .map(|file| parse::kernel_module(file).unwrap_or(file));
        let portable: BTreeMap<_, _> = files.chain(kernels).flat_map(parse::functions).collect();
        let in_rust = SNIPPETS.iter().flat_map(|it| snippet::all_in(it.rust));
        let results = in_rust
            .filter_map(|it| Some((it.name, parse::result_of(it.text)?)))
            .chain(
                portable
                    .iter()
                    .filter_map(|(&name, it)| Some((name, parse::result_of(it.text)?))),
            )
            .collect();
        let short = SHORT.iter().filter(|_| target.is_short);
        let snippets = short
            .chain(SNIPPETS)
            .flat_map(|it| snippet::all_in(it.of(target.language)));
        Self {
            target,
            snippets: snippets.collect(),
            portable,
            results,
        }
    }

    pub fn snippet(&self, name: &str) -> Option<&Snippet> {
        self.snippets.iter().find(|it| it.name == name)
    }

    /// A program whose one function is `name`, unless a snippet stands in for that.
    pub fn function(&self, name: &str) -> Option<Program> {
        let source = self
            .portable
            .get(name)
            .filter(|_| self.snippet(name).is_none())?;
        Some(parse::function(source, self))
    }

    pub fn is_inline(&self, name: &str) -> bool {
        self.portable.get(name).is_some_and(|it| it.is_inline)
    }

    /// `None` for a bare number, and for a call of what has no signature in Rust.
    pub fn type_in(&self, program: &Program, expr: &Expr) -> Option<Type> {
        program.type_of(expr, &|name| self.results.get(name).cloned())
    }

    /// `print` spells a portable function.
    pub fn link(&self, needs: &BTreeSet<String>, print: &dyn Fn(Program) -> Piece) -> Linked {
        let mut linked = Linked::default();
        let snippets = self
            .snippets
            .iter()
            .map(|it| it.name)
            .filter(|&it| needs.contains(it));
        for name in snippets.chain(needs.iter().map(String::as_str)) {
            self.add(name, print, &mut linked);
        }
        linked
    }

    fn add(&self, name: &str, print: &dyn Fn(Program) -> Piece, linked: &mut Linked) {
        if !linked.names.insert(name.into()) {
            return;
        }
        let piece = self.snippet(name).map(|it| it.piece(self.target.is_short));
        let Some(piece) = piece.or_else(|| self.function(name).map(print)) else {
            linked.imports.insert(name.into());
            return;
        };
        for need in &piece.needs {
            self.add(need, print, linked);
        }
        if !piece.text.is_empty() {
            linked.items.push(piece.text);
        }
    }
}

#[cfg(test)]
mod tests;
