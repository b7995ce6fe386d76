//! Answers every case of an input.

use super::named::NamedGames;
use super::{Answer, Frames, Framing, Words};
use crate::base::{Budget, Result};
use crate::games::model::Game;
use crate::games::model::shortcut::{AtHand, Shortcut};
use crate::io::{Input, Reader, TwoLines};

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
        let is_word = self.framing.is_none() && !reader.at_end()? && !reader.number_is_next()?;
        let mut frames = Frames::start(framing, reader).map_err(|error| match is_word {
            true => error.with_hint("name a game in the command or in each case, not both"),
            false => error,
        })?;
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
    case_ends: [u16; BULK],
    lines: TwoLines,
    numbering: Option<String>,
}

impl Bulk {
    fn new(words: &Words) -> Self {
        Self {
            first_wins: [false; BULK],
            case_ends: [0; BULK],
            lines: TwoLines::new([&words.second, &words.first]),
            numbering: words.numbering.clone(),
        }
    }

    fn room(frames: &Frames) -> usize {
        frames.left().min(BULK as u64) as usize
    }

    fn answer_unnamed(
        &mut self,
        shortcut: &dyn Shortcut,
        frames: &mut Frames,
        reader: &mut Reader,
    ) -> Result<()> {
        loop {
            let (numbers, stop) = (reader.at_hand(), frames.stop());
            let room = &mut self.first_wins[..Self::room(frames)];
            let answered = shortcut.verdicts(AtHand::Unnamed { numbers, stop }, room);
            reader.skip(answered.tokens);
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
        let room = &mut self.first_wins[..Self::room(frames)];
        let mut cases = 0;
        while let Some(named) = reader.named_at_hand(&mut self.case_ends)
            && let Some(shortcut) = games.known(named.name).and_then(|game| game.shortcut())
        {
            let offered = named.ends.len();
            let answered = shortcut.verdicts(AtHand::Named(&named), &mut room[cases..]);
            reader.skip(answered.tokens);
            cases += answered.cases;
            if answered.cases < offered {
                break;
            }
        }
        self.write(cases, frames, reader)
    }

    fn write(&self, cases: usize, frames: &mut Frames, reader: &mut Reader) -> Result<()> {
        if cases == 0 {
            return Ok(());
        }
        let first = frames.begun() + 1;
        frames.pass(cases);
        let (output, first_wins) = (reader.output(), &self.first_wins[..cases]);
        match &self.numbering {
            Some(label) => output.choose_numbered(label.as_bytes(), first, first_wins, &self.lines),
            None => output.choose(first_wins, &self.lines),
        }
    }
}
