//! The games that named cases have called for, by each spelling of their names.

use std::rc::Rc;

use crate::base::{Budget, Error, Result, text};
use crate::games::catalogue;
use crate::games::model::{Entry, Game};
use crate::io::{Input, Reader};

/// More spellings than this are looked up afresh each time.
const SPELLINGS_KEPT: usize = 64;

pub struct NamedGames {
    budget: Budget,
    /// Each game once, so that its tables serve every spelling.
    started: Vec<Started>,
    spellings: Vec<Spelling>,
}

struct Started {
    entry: &'static Entry,
    game: Rc<dyn Game>,
}

struct Spelling {
    name: Vec<u8>,
    game: Rc<dyn Game>,
}

impl NamedGames {
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            started: Vec::new(),
            spellings: Vec::new(),
        }
    }

    pub fn known(&self, name: &[u8]) -> Option<&Rc<dyn Game>> {
        let spelling = self
            .spellings
            .iter()
            .find(|spelling| spelling.name == name)?;
        Some(&spelling.game)
    }

    /// Reads a game's name.
    pub fn read(&mut self, reader: &mut Reader) -> Result<Rc<dyn Game>> {
        let name = reader.word("a game's name")?;
        if let Some(game) = self.known(name.as_bytes()) {
            return Ok(game.clone());
        }
        let entry = catalogue::find(name).ok_or_else(|| self.not_a_game(name))?;
        let game = self.start(entry);
        if self.spellings.len() < SPELLINGS_KEPT {
            let (name, game) = (name.into(), game.clone());
            self.spellings.push(Spelling { name, game });
        }
        Ok(game)
    }

    fn start(&mut self, entry: &'static Entry) -> Rc<dyn Game> {
        if let Some(started) = self.started.iter().find(|it| it.entry.name == entry.name) {
            return started.game.clone();
        }
        let game: Rc<dyn Game> = (entry.cases)(self.budget).into();
        self.started.push(Started {
            entry,
            game: game.clone(),
        });
        game
    }

    fn not_a_game(&self, name: &str) -> Error {
        let is_number = name.starts_with(|c: char| c.is_ascii_digit());
        let hint = if is_number && self.started.is_empty() {
            "if the cases have no names, name the game in the command, as in `grundy nim`, or give --judge"
        } else if is_number {
            "the case before has too many numbers; `grundy games` shows each layout"
        } else if name
            .split_once(':')
            .is_some_and(|(game, _)| catalogue::find(game).is_some())
        {
            "parameters after a colon belong on the command line; `grundy games` shows each case's layout"
        } else {
            return catalogue::unknown(name);
        };
        Error::new(format!(
            "expected a game's name, found {}",
            text::quoted(name)
        ))
        .with_hint(hint)
    }
}
