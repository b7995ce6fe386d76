//! The built-in problems: the files in `presets/`, which `build_index.rs` packs and indexes.

use std::ops::Range;

use super::key::key;
use crate::base::{Error, text};
use crate::lang::Source;

static PACKED: &str = include_str!(concat!(env!("OUT_DIR"), "/presets.txt"));

/// One for each id, in order of key. Identical problems share their text.
pub static ALL: &[Preset] = &include!(concat!(env!("OUT_DIR"), "/preset_index.rs"));

pub struct Preset {
    id: Range<usize>,
    text: Range<usize>,
}

impl Preset {
    pub fn id(&self) -> &'static str {
        &PACKED[self.id.clone()]
    }

    pub fn text(&self) -> &'static str {
        &PACKED[self.text.clone()]
    }

    pub fn source(&self) -> Source {
        Source::new(self.id(), self.text())
    }

    /// Whether its file is named after another problem, which is identical.
    pub fn is_alias(&self) -> bool {
        // The file's own name is packed straight after its text.
        self.id.start != self.text.end
    }

    /// Whether `word` is in its id or in `description`, but for case and punctuation.
    pub fn matches(&self, word: &str, description: &str) -> bool {
        let word = key(&word.replace('è', "e"));
        [self.id(), description]
            .iter()
            .any(|text| key(text).contains(&word))
    }
}

pub fn find(id: &str) -> Option<&'static Preset> {
    let wanted = key(id);
    let index = ALL.binary_search_by(|preset| key(preset.id()).cmp(&wanted));
    ALL.get(index.ok()?)
}

/// The error for a `name` that is no `what`.
pub fn unknown(name: &str, what: &str) -> Error {
    let advice = match nearest(name) {
        Some(id) => format!("did you mean \"{id}\"?"),
        None => "`grundy judges` lists those built in".into(),
    };
    Error::new(format!("{} is no {what}; {advice}", text::quoted(name)))
}

/// The id that ends as `name` does, such as luogu-p2197 for P2197 and codeforces-15c for CF15C,
/// or else the one that is spelt most like it.
fn nearest(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let keys: Vec<String> = ALL.iter().map(|preset| key(preset.id())).collect();
    let number = wanted.trim_start_matches(char::is_alphabetic);
    let ends_with = |ending: &str| {
        keys.iter()
            .map(String::as_str)
            .find(|key| ending.len() >= 3 && key.ends_with(ending))
    };
    let nearest = ends_with(&wanted)
        .or_else(|| text::nearest(&wanted, keys.iter().map(String::as_str)))
        .or_else(|| ends_with(number));
    Some(find(nearest?)?.id())
}
