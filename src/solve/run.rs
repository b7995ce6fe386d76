//! Answers every case of an input.

use super::named::NamedGames;
use super::{Answer, Frames, Framing, Words};
use crate::base::{Budget, Result};
use crate::games::model::Game;
use crate::games::model::shortcut::Shortcut;
use crate::io::{Input, Label, Reader};

/// The most verdicts found in bulk before they are written.
const BULK: usize = 2048;

pub enum Games {
    /// Each case starts with its game's name.
    Named(Budget),
    One(Box<dyn Game>),
}

pub struct Solver {
    pub games: Games,
    /// Without one, cases are counted; named cases only if a number comes first.
    pub framing: Option<Framing>,
    pub answer: Answer,
    pub words: Words,
}

impl Solver {
    pub fn run(&self, reader: &mut Reader) -> Result<()> {
        let framing = match (&self.framing, &self.games) {
            (Some(framing), _) => framing,
            (None, Games::Named(_)) if !reader.number_is_next()? => &Framing::ToEnd,
            (None, _) => &Framing::Counted,
        };
        let mut frames = Frames::start(framing, reader)?;
        let mut bulk = Bulk::new(&self.words);
        let in_bulk = self.answer == Answer::Verdict;
        match &self.games {
            Games::One(game) => {
                while let Some(case) = frames.next(reader)? {
                    let given = self.answer.give(&**game, case, &self.words, reader);
                    given.map_err(|error| reader.locate(error).in_case(case))?;
                    if in_bulk && let Some(shortcut) = game.shortcut() {
                        bulk.answer_unnamed(shortcut, &mut frames, reader)?;
                    }
                }
            }
            Games::Named(budget) => {
                let mut games = NamedGames::new(*budget);
                while let Some(case) = frames.next(reader)? {
                    let given = games.read(reader).and_then(|game| {
                        self.answer
                            .give(&*game, case, &self.words, reader)
                            .map(|()| game)
                    });
                    let game = given.map_err(|error| reader.locate(error).in_case(case))?;
                    if in_bulk && game.shortcut().is_some() {
                        bulk.answer_named(&games, &mut frames, reader)?;
                    }
                }
            }
        }
        frames.finish(reader)
    }
}

/// Answers the whole cases that the reader has at hand, through their games' shortcuts.
struct Bulk {
    first_wins: [bool; BULK],
    first_line: String,
    second_line: String,
    numbering: Option<String>,
}

impl Bulk {
    fn new(words: &Words) -> Self {
        Self {
            first_wins: [false; BULK],
            first_line: format!("{}\n", words.first),
            second_line: format!("{}\n", words.second),
            numbering: words.numbering.clone(),
        }
    }

    fn room(&mut self, frames: &Frames) -> &mut [bool] {
        &mut self.first_wins[..frames.left().min(BULK as u64) as usize]
    }

    fn answer_unnamed(
        &mut self,
        shortcut: &dyn Shortcut,
        frames: &mut Frames,
        reader: &mut Reader,
    ) -> Result<()> {
        loop {
            let answered = shortcut.verdicts(reader.at_hand(), frames.stop(), self.room(frames));
            reader.skip(answered.numbers);
            self.write(answered.cases, frames, reader)?;
            if answered.cases < BULK {
                return Ok(());
            }
        }
    }

    fn answer_named(
        &mut self,
        games: &NamedGames,
        frames: &mut Frames,
        reader: &mut Reader,
    ) -> Result<()> {
        let room = self.room(frames);
        let mut cases = 0;
        let mut seen: Vec<(Label, &dyn Shortcut)> = Vec::new();
        reader.offer_named(|label, numbers| {
            let shortcut = seen
                .iter()
                .find(|(known, _)| *known == label)
                .map(|&(_, shortcut)| shortcut)
                .or_else(|| {
                    let shortcut = games.known(&label.word())?.shortcut()?;
                    seen.push((label, shortcut));
                    Some(shortcut)
                });
            let verdict = shortcut.and_then(|shortcut| shortcut.verdict(numbers));
            match (verdict, room.get_mut(cases)) {
                (Some(verdict), Some(slot)) if verdict.length == numbers.len() => {
                    *slot = verdict.first_wins;
                    cases += 1;
                    true
                }
                _ => false,
            }
        });
        self.write(cases, frames, reader)
    }

    fn write(&self, cases: usize, frames: &mut Frames, reader: &mut Reader) -> Result<()> {
        if cases == 0 {
            return Ok(());
        }
        let first = frames.begun() + 1;
        frames.pass(cases);
        let lines = [self.second_line.as_bytes(), self.first_line.as_bytes()];
        let (output, first_wins) = (reader.output(), &self.first_wins[..cases]);
        match &self.numbering {
            Some(label) => output.choose_numbered(label.as_bytes(), first, first_wins, lines),
            None => output.choose(first_wins, lines),
        }
    }
}
