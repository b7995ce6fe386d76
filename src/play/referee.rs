//! Runs games: seats the players, asks each in turn, and says who won.

use std::rc::Rc;
use std::time::Duration;

use super::console::Console;
use super::human::Human;
use super::learner::Learner;
use super::players::{Kind, Skill};
use super::record::{Record, Seat};
use super::rules::Rules;
use super::strategy::{AtRandom, Choice, Medium, Perfect, Situation, Strategy};
use super::{board, review, wording};
use crate::base::text::grouped;
use crate::base::{Error, Random, Result};

/// Two computers could otherwise spend 10^18 moves on one pile.
const MOST_TURNS: usize = 1_000_000;
/// How long a computer seems to think, on a terminal.
const PACE: Duration = Duration::from_millis(700);

pub struct Referee<'a, 'io> {
    rules: &'a Rules,
    kinds: [Kind; 2],
    players: Vec<Rc<dyn Strategy>>,
    random: Random,
    console: &'a mut Console<'io>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Watching,
    Absent,
}

impl<'a, 'io> Referee<'a, 'io> {
    /// Seats the players, after training the learner if it is one of them.
    pub fn new(
        rules: &'a Rules,
        kinds: [Kind; 2],
        skill: Skill,
        mut random: Random,
        console: &'a mut Console<'io>,
    ) -> Result<Self> {
        let mut players: Vec<Rc<dyn Strategy>> = Vec::new();
        for kind in kinds {
            players.push(match kind {
                _ if kind == kinds[0] && !players.is_empty() => players[0].clone(),
                Kind::Human => Rc::new(Human),
                Kind::Random => Rc::new(AtRandom),
                Kind::Medium => Rc::new(Medium {
                    mistakes: skill.mistakes,
                }),
                Kind::Perfect => Rc::new(Perfect),
                Kind::Learner => {
                    let mut learner = Learner::new(rules)?;
                    console.present(Vec::new())?;
                    learner.train(rules, skill.episodes, &mut random, |progress| {
                        console.say(&progress.to_string())
                    })?;
                    Rc::new(learner)
                }
            });
        }
        Ok(Self {
            rules,
            kinds,
            players,
            random,
            console,
        })
    }

    /// Plays computers against each other in silence, and gives the score.
    pub fn tally(&mut self, games: u64) -> Result<()> {
        let mut wins = [0u64; 2];
        for _ in 0..games {
            if let Some(winner) = self.play(&mut Record::new(self.rules), Audience::Absent)? {
                wins[winner as usize] += 1;
            }
        }
        self.console.say(&format!(
            "{}: {}, {}: {}",
            Seat::One,
            wins[0],
            Seat::Two,
            wins[1]
        ))
    }

    pub fn show_one(&mut self) -> Result<()> {
        let mut record = Record::new(self.rules);
        if !self.console.redraws() {
            self.console.say(&self.rules.title)?;
            self.console.say(
                &Seat::BOTH
                    .map(|seat| wording::seated(seat, self.kinds))
                    .join(" against "),
            )?;
            if self.has_human() {
                self.console.say(wording::COMMANDS)?;
            }
        }
        let winner = self.play(&mut record, Audience::Watching)?;
        for seat in Seat::BOTH
            .into_iter()
            .filter(|&seat| self.kinds[seat as usize] == Kind::Human)
        {
            if let Some(verdict) = review::of(&record, seat)? {
                self.console.say(&verdict)?;
            }
        }
        match winner {
            Some(winner) => self.console.say(&format!("{winner} wins")),
            None => self.console.say("The game was left unfinished."),
        }
    }

    fn has_human(&self) -> bool {
        self.kinds.contains(&Kind::Human)
    }

    /// The winner, or `None` if someone left.
    fn play(&mut self, record: &mut Record, audience: Audience) -> Result<Option<Seat>> {
        let watched = audience == Audience::Watching;
        let is_paced = watched && self.console.is_live();
        let is_timed = !self.has_human() && !is_paced;
        let (mut meter, mut remarks) = (self.rules.budget.meter(), Vec::new());
        loop {
            let moves = self.rules.moves(&record.position)?;
            if watched {
                self.show(record, !moves.is_empty(), std::mem::take(&mut remarks))?;
            }
            if moves.is_empty() {
                return Ok(Some(record.winner()));
            }
            let reached = || {
                format!(
                    "the game has not ended after {} moves",
                    grouped(record.turns.len() as u64)
                )
            };
            if record.turns.len() == MOST_TURNS {
                return Err(Error::limit(reached()).with_hint("try smaller piles"));
            }
            if is_timed {
                // A move may cost anything, so the clock is read at each.
                meter.spend(u64::MAX, reached)?;
            }
            let seat = record.mover();
            if is_paced && self.kinds[seat as usize] != Kind::Human {
                std::thread::sleep(PACE);
            }
            let mut situation = Situation {
                record,
                moves: &moves,
                random: &mut self.random,
                console: self.console,
            };
            match self.players[seat as usize].choose(&mut situation)? {
                Choice::Play(turn) => record.play(turn),
                Choice::Undo => remarks.push(self.undo(record)),
                Choice::Quit => return Ok(None),
            }
        }
    }

    /// Takes back the last move that a human made, and any reply to it.
    fn undo(&self, record: &mut Record) -> String {
        let by_human = |index: &usize| self.kinds[Seat::of_turn(*index) as usize] == Kind::Human;
        let Some(index) = (0..record.turns.len()).rfind(by_human) else {
            return "There is nothing to undo.".into();
        };
        record.rewind(index);
        format!("Undone: back to move {}.", index + 1)
    }

    fn show(&mut self, record: &Record, goes_on: bool, remarks: Vec<String>) -> Result<()> {
        if self.console.redraws() {
            let frame = board::draw(record, self.kinds, goes_on, self.console.measure());
            self.console.present(frame)?;
            return self.console.remark(remarks);
        }
        // A remark follows an undo, after which the last move is no news.
        let last = record
            .turns
            .len()
            .checked_sub(1)
            .filter(|_| remarks.is_empty());
        let news = last.map(|index| wording::report(record, index));
        self.console.remark(
            news.into_iter()
                .chain(remarks)
                .chain([wording::standing(record)])
                .collect(),
        )
    }
}
