//! The kinds of player, and the menu that chooses two.

use super::console::Console;
use super::record::Seat;
use crate::base::{Error, Result, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Human,
    Random,
    Medium,
    Perfect,
    Learner,
}

/// How well the computers play.
#[derive(Clone, Copy)]
pub struct Skill {
    /// How often `medium` moves at random.
    pub mistakes: f64,
    /// How long the learner trains; by default, until it has a view of every position.
    pub episodes: Option<u64>,
}

const MENU: [(&str, [Kind; 2]); 3] = [
    ("human against computer", [Kind::Human, Kind::Medium]),
    ("human against human", [Kind::Human, Kind::Human]),
    ("computer against computer", [Kind::Medium, Kind::Medium]),
];

/// As in `Player 1 (human)`.
pub fn seated(seat: Seat, kinds: [Kind; 2]) -> String {
    format!("{seat} ({})", kinds[seat as usize].name())
}

impl Kind {
    const ALL: [Self; 5] = [
        Self::Human,
        Self::Random,
        Self::Medium,
        Self::Perfect,
        Self::Learner,
    ];
    pub const NAMES: [&str; 5] = ["human", "random", "medium", "perfect", "learner"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    fn parse(name: &str) -> Result<Self> {
        let name = match name.trim() {
            "easy" => "random",
            "computer" => "medium",
            "hard" => "perfect",
            name => name,
        };
        let called = |kind: &Self| kind.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(called).ok_or_else(|| {
            let (names, found) = (Self::NAMES.join(", "), text::quoted(name));
            let suggestion = text::suggestion(name, Self::NAMES);
            Error::new(format!(
                "expected one of {names}, found {found}{suggestion}"
            ))
        })
    }

    /// Reads `human,perfect`.
    pub fn parse_pair(list: &str) -> Result<[Self; 2]> {
        match Vec::from_iter(list.split(','))[..] {
            [first, second] => Ok([Self::parse(first)?, Self::parse(second)?]),
            _ => Err(Error::new(format!(
                "expected two players, as in human,perfect, found {}",
                text::quoted(list)
            ))),
        }
    }

    /// Reads `1`, or with a difficulty `1 hard`.
    fn of_menu(line: &str) -> Option<[Self; 2]> {
        let (number, difficulty) = line.split_at(
            line.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(line.len()),
        );
        let computer = match difficulty.trim() {
            "easy" => Self::Random,
            "" | "medium" => Self::Medium,
            "hard" => Self::Perfect,
            _ => return None,
        };
        let (_, pair) = MENU.get(number.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(pair.map(|kind| if kind == Self::Medium { computer } else { kind }))
    }

    /// Asks who plays. `None`: nobody does.
    pub fn ask_pair(title: &str, console: &mut Console) -> Result<Option<[Self; 2]>> {
        let mut menu = vec![title.to_owned(), String::new()];
        menu.extend(
            (1..)
                .zip(MENU)
                .map(|(number, (name, _))| format!("  {number}  {name}")),
        );
        menu.push(String::new());
        menu.push("Add easy or hard for a weaker or a stronger computer, as in 1 hard.".into());
        menu.push(format!(
            "Or name two of {}, as in perfect,human.",
            Self::NAMES.join(", ")
        ));
        console.present(menu)?;
        while let Some(line) = console
            .ask("Who plays (1-3)?")?
            .filter(|line| line != "quit" && line != "q")
        {
            match Self::of_menu(&line).or(Self::parse_pair(&line).ok()) {
                Some(pair) => return Ok(Some(pair)),
                None => console.remark(vec!["Type 1, 2 or 3, or quit.".into()])?,
            }
        }
        Ok(None)
    }
}
