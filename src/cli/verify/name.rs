//! What a name says of a file or folder, in the words that contest tools use.
//!
//! An input and its expected file have the same path, but for words like "in" and "out".

use std::ffi::{OsStr, OsString};
use std::path::Path;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// Best first: where there are two, a tool has left its own output in the `.out`.
const OUTPUT_WORDS: [&str; 7] = [
    "ans", "answer", "answers", "expected", "out", "output", "outputs",
];
/// These mean an output only after the last dot.
const OUTPUT_ENDINGS: [&str; 5] = ["a", "sol", "ok", "exp", "res"];
/// These say nothing, except that the file is no program or document.
const DATA_ENDINGS: [&str; 4] = ["txt", "dat", "data", "tst"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// With its rank among the words for one.
    Output(usize),
    Unstated,
    Input,
}

impl Role {
    fn of(word: &str, more_outputs: &[&str]) -> Self {
        let mut outputs = OUTPUT_WORDS.iter().chain(more_outputs);
        match outputs.position(|it| word.eq_ignore_ascii_case(it)) {
            Some(rank) => Self::Output(rank),
            None if is_one_of(word, &INPUT_WORDS) => Self::Input,
            None => Self::Unstated,
        }
    }

    pub fn is_output(self) -> bool {
        matches!(self, Self::Output(_))
    }
}

pub struct Name {
    /// With `*` for each word that has a role, and without an ending that is known.
    pub key: String,
    pub ending: Role,
    /// The roles of those words, in order.
    pub words: Vec<Role>,
    /// Whether its ending is known, starts with a digit, or is missing.
    is_data: bool,
}

impl Name {
    pub fn new(name: &OsStr) -> Self {
        let name = name.to_string_lossy();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        let role = Role::of(ending, &OUTPUT_ENDINGS);
        let is_known = role != Role::Unstated || is_one_of(ending, &DATA_ENDINGS);
        let (mut key, mut roles) = (String::new(), Vec::new());
        for word in words(if is_known { stem } else { &name }) {
            match Role::of(&word, &[]) {
                Role::Unstated => key += &word,
                role => {
                    key.push('*');
                    roles.push(role);
                }
            }
        }
        Self {
            key,
            ending: role,
            words: roles,
            is_data: is_known || ending.bytes().next().is_none_or(|it| it.is_ascii_digit()),
        }
    }

    /// The role that its last word with one gives it.
    pub fn stated(&self) -> Role {
        let last = self.words.last().copied();
        last.filter(|_| self.ending == Role::Unstated)
            .unwrap_or(self.ending)
    }

    /// Given the same key: whether none of its words is more of an input's than that of `input`,
    /// and then whether one has turned into an output's.
    pub fn turns(&self, input: &Self) -> Option<bool> {
        let mut has_turned = false;
        let words = self.words.iter().zip(&input.words);
        for (&own, &theirs) in words.chain([(&self.ending, &input.ending)]) {
            if own > theirs && !own.is_output() {
                return None;
            }
            has_turned |= own.is_output() && !theirs.is_output();
        }
        Some(has_turned)
    }
}

/// How much a file looks like an input.
pub enum Likelihood {
    /// It is one, even with no expected file.
    Input,
    /// It is one if it has an expected file, and otherwise worth a mention.
    Likely,
    /// It is one if it has an expected file.
    Possible,
    /// Such as `1.in.gz`.
    Packed,
    Expected,
    None,
}

impl Likelihood {
    pub fn of(path: &Path, is_among_inputs: bool) -> Self {
        let written = path.file_name().unwrap_or_default();
        let (name, written) = (Name::new(written), written.as_encoded_bytes());
        let is_numbered = written.iter().any(u8::is_ascii_digit);
        let has_ending = written.contains(&b'.');
        match name.stated() {
            _ if name.ending == Role::Input || written.iter().all(u8::is_ascii_digit) => {
                Self::Input
            }
            _ if is_among_inputs && !name.ending.is_output() && name.is_data => Self::Input,
            _ if is_among_inputs && !name.ending.is_output() => Self::Likely,
            Role::Input if !name.is_data && name.key.contains(".*.") => Self::Packed,
            _ if !name.is_data => Self::None,
            Role::Input if is_numbered => Self::Input,
            Role::Input => Self::Likely,
            Role::Output(_) if is_numbered => Self::Expected,
            Role::Unstated if is_numbered && has_ending => Self::Likely,
            // `a` beside `a.out` is a program.
            Role::Unstated if is_numbered || has_ending => Self::Possible,
            Role::Unstated if path.with_extension("a").is_file() => Self::Possible,
            _ => Self::None,
        }
    }
}

/// Runs of letters and runs of anything else. A capital after a small letter starts a word.
fn words(name: &str) -> Vec<String> {
    let characters: Vec<char> = name.chars().collect();
    let joins = |a: &char, b: &char| {
        a.is_ascii_alphabetic() == b.is_ascii_alphabetic()
            && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
    };
    characters.chunk_by(joins).map(String::from_iter).collect()
}

fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|it| word.eq_ignore_ascii_case(it))
}

/// Whether a package keeps in this folder what is meant to be refused, or tests of its own tools.
pub fn holds_no_cases(folder: &OsStr, parent: &OsStr) -> bool {
    let key = Name::new(folder).key.to_lowercase();
    let words: Vec<&str> = key.split(['-', '_']).collect();
    match words[..] {
        ["invalid", "*"] | ["*", "validator" | "validators"] => true,
        ["validator" | "checker" | "interactor", "test" | "tests"] => true,
        ["invalid" | "bad"] => parent == "data",
        _ => false,
    }
}

/// Whether a package keeps in this folder what its tests are made from.
pub fn holds_sources(folder: &OsStr) -> bool {
    is_one_of(
        &folder.to_string_lossy(),
        &["gen", "generators", "stresses"],
    )
}

/// Sorts 2 before 10, by putting each run of digits after its length.
pub fn natural_key(name: &OsStr) -> (Vec<u8>, OsString) {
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
