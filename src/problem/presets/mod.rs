//! The built-in problems: the files in `presets/`, which `build_index.rs` packs and indexes.

mod key;

use std::ops::Range;

use crate::base::{Error, text};
use crate::games::catalogue;
use crate::lang::Source;
use key::key;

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

    /// Whether `word` is in its id or in `description`, but for case and punctuation. A game may
    /// go by a Chinese name.
    pub fn matches(&self, word: &str, description: &str) -> bool {
        let has = |word: &str| {
            [self.id(), description]
                .iter()
                .any(|it| key(it).contains(&spelt(word)))
        };
        let plays = |game: &str| {
            let mut lines = self
                .text()
                .lines()
                .filter_map(|it| it.strip_prefix("game "));
            lines.any(|line| line.trim_start().split([' ', ':']).next() == Some(game))
        };
        let game = catalogue::find(word).filter(|_| !word.is_ascii());
        has(word) || game.is_some_and(|it| plays(it.name) || has(it.name))
    }
}

/// The key of what someone typed, who may call a judge by its Chinese name.
fn spelt(typed: &str) -> String {
    const JUDGES: [(&str, &str); 4] = [
        ("洛谷", "luogu"),
        ("杭电", "hdu"),
        ("北大", "poj"),
        ("牛客", "nowcoder"),
    ];
    let typed: String = typed
        .replace('è', "e")
        .chars()
        .map(text::half_width)
        .collect();
    key(&JUDGES
        .iter()
        .fold(typed, |typed, (name, id)| typed.replace(name, id)))
}

pub fn find(id: &str) -> Option<&'static Preset> {
    let wanted = spelt(id);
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
    let wanted = spelt(name);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Budget, Random};
    use crate::problem::{self, Game, Step};

    fn files() -> impl Iterator<Item = &'static Preset> {
        ALL.iter().filter(|preset| !preset.is_alias())
    }

    #[test]
    fn every_preset_is_described_and_bounds_its_fields() {
        for preset in files() {
            let problem = problem::read(&preset.source()).unwrap();
            assert!(
                !problem.heading.title.is_empty() && !problem.heading.about.is_empty(),
                "{}",
                preset.id()
            );
            let unbounded = |step: &Step| {
                matches!(step, Step::Read(slot, _)
                    if problem.limits.of(*slot).most.is_none())
            };
            assert!(!Step::any(&problem.case, &unbounded), "{}", preset.id());
        }
    }

    #[test]
    fn every_formula_beside_a_rule_agrees_with_it() {
        for preset in files() {
            let problem = problem::read(&preset.source()).unwrap();
            let has_both = problem.play.as_ref().is_some_and(|play| match &play.game {
                _ if play.answer.is_some() => true,
                Game::Piles { formulas, .. } | Game::Positions { formulas, .. } => {
                    formulas.rule.is_some() && formulas.formula.is_some()
                }
                _ => false,
            });
            let checked = problem::check_formula(&problem, Budget::default());
            assert_eq!(
                checked.unwrap_or_else(|error| panic!("{error}")).is_some(),
                has_both
            );
        }
    }

    #[test]
    fn identical_problems_share_one_file() {
        let mut seen = std::collections::HashMap::new();
        for preset in files() {
            let describes = |line: &&str| {
                ["title", "also", "about", "limits"]
                    .iter()
                    .any(|it| line.starts_with(it))
            };
            let body = Vec::from_iter(preset.text().lines().filter(|line| !describes(line)));
            assert_eq!(seen.insert(body, preset.id()), None, "{}", preset.id());
        }
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_caret() {
        let mut random = Random::new(6);
        let scraps = [
            "\"",
            "{",
            "}",
            "[",
            "]",
            "(",
            "|",
            ",",
            "\n",
            " ",
            " if ",
            " else ",
            "é",
            "\\",
            "'",
            "#",
            ":",
            "g(",
            "value",
            "repeat n\n ",
            "",
        ];
        for preset in files() {
            for _ in 0..100 {
                let mut text = preset.text()[preset.text().find("cases ").unwrap()..].to_owned();
                let start = random.between(0, text.len() as u64 - 3) as usize;
                text.replace_range(
                    start..start + random.between(0, 3) as usize,
                    random.pick::<&str>(&scraps),
                );
                if let Err(error) = problem::read(&Source::new("damaged", &text)) {
                    assert!(error.to_string().ends_with('^'), "{error}");
                }
            }
        }
    }
}
