//! The built-in games, and how names find them.

use std::rc::Rc;

use super::model::{Entry, PileGame};
use super::*;
use crate::base::{Budget, Error, Result, text};

pub use super::{bash::BASH, lasker::LASKER, nim::NIM, range::RANGE};

#[rustfmt::skip]
pub static GAMES: &[&Entry] = &[
    &bash::BASH,
    &misere_bash::MISERE_BASH,
    &prime_power::PRIME_POWER,
    &nim::NIM,
    &misere_nim::MISERE_NIM,
    &bash_sum::BASH_SUM,
    &subtraction::SUBTRACTION,
    &sum::SUM,
    &range::RANGE,
    &staircase::STAIRCASE,
    &moore::MOORE,
    &lasker::LASKER,
    &wythoff::WYTHOFF,
    &euclid::EUCLID,
    &fibonacci::FIBONACCI,
    &dynamic::DYNAMIC,
    &octal::OCTAL,
    &octal::KAYLES,
    &octal::DAWSON,
    &unequal_split::UNEQUAL_SPLIT,
    &graph::GRAPH,
    &tree::TREE,
    &corners::CORNERS,
];

/// The games that an export of named cases answers.
pub static CLASSICS: [&Entry; 6] = [
    &bash::BASH,
    &misere_bash::MISERE_BASH,
    &prime_power::PRIME_POWER,
    &nim::NIM,
    &misere_nim::MISERE_NIM,
    &bash_sum::BASH_SUM,
];

/// Case is ignored, `_` equals `-`, `è` equals `e`, and a Chinese name may end in "game".
fn normalised(name: &str) -> String {
    let game = ["博弈", "博奕", "游戏"]
        .iter()
        .find_map(|it| name.strip_suffix(it));
    let name = game.unwrap_or(name).to_lowercase().replace('_', "-");
    name.replace('è', "e").replace("e\u{300}", "e")
}

pub fn find(name: &str) -> Option<&'static Entry> {
    let name = normalised(name);
    let called = |entry: &&Entry| entry.names().any(|known| known == name);
    GAMES.iter().copied().find(called)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().flat_map(|entry| entry.names())
}

pub fn unknown(name: &str) -> Error {
    let advice =
        "`grundy games` lists them; a rule goes after --rule, and a problem file after --judge";
    let suggestion = text::suggestion_or(&normalised(name), names(), advice);
    Error::new(format!("unknown game {}{suggestion}", text::quoted(name)))
}

/// A game as the command line names it: `nim`, or with parameters, `range:2,5`.
#[derive(Clone)]
pub struct GameName {
    pub entry: &'static Entry,
    pub parameters: Option<String>,
}

impl GameName {
    pub fn parse(word: &str) -> Result<Self> {
        let word = &String::from_iter(word.chars().map(text::half_width));
        let (name, parameters) = match word.split_once(':') {
            Some((name, parameters)) => (name, Some(parameters.to_owned())),
            None => (&**word, None),
        };
        let entry = find(name).ok_or_else(|| unknown(name))?;
        Ok(Self { entry, parameters })
    }

    /// The game with its parameters fixed, ready to be tabulated or played.
    pub fn pile_game(&self, budget: Budget) -> Result<Rc<dyn PileGame>> {
        let name = self.entry.name;
        let Some(form) = &self.entry.piles else {
            return Err(Error::new(format!(
                "{name} is not played on piles; `grundy {name} --explain` answers its cases"
            )));
        };
        match (form.example, &self.parameters) {
            (None, Some(_)) => Err(Error::new(format!("{name} takes no parameters"))),
            (Some(example), None) => Err(Error::new(format!(
                "{name} needs its parameters after a colon here, as in {name}:{example}"
            ))),
            (_, parameters) => (form.build)(parameters.as_deref().unwrap_or_default(), budget)
                .map_err(|error| error.within(text::visible(&self.to_string()))),
        }
    }
}

impl std::fmt::Display for GameName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.parameters {
            Some(parameters) => write!(f, "{}:{parameters}", self.entry.name),
            None => f.write_str(self.entry.name),
        }
    }
}
