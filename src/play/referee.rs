//! Runs games: seats the players, asks each in turn, and says who won.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use super::console::Console;
use super::contest::{Presented, Stage};
use super::human::{COMMANDS, Human};
use super::learner::Learner;
use super::players::{Kind, Skill, seated};
use super::record::{Record, Seat};
use super::strategy::{AtRandom, Choice, Medium, Perfect, Situation, Strategy};
use super::{board, review};
use crate::base::text::grouped;
use crate::base::{Error, Random, Result};

/// Two computers could otherwise spend 10^18 moves on one pile.
const MOST_TURNS: usize = 1_000_000;
/// Play counts as endless when it comes to one position this many times.
const ENDLESS_VISITS: u8 = 3;
const ENDLESS: &str = "This position has come three times, so play counts as endless.";
/// How long a computer seems to think, on a terminal.
const PACE: Duration = Duration::from_millis(700);

pub struct Referee<'a, 'io, C> {
    rules: &'a C,
    kinds: [Kind; 2],
    players: Vec<Rc<dyn Strategy<C> + 'a>>,
    random: Random,
    console: &'a mut Console<'io>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Audience {
    Watching,
    Absent,
}

impl<'a, 'io, C: Presented> Referee<'a, 'io, C> {
    /// Seats the players, after training the learner if it is one of them.
    pub fn new(
        rules: &'a C,
        kinds: [Kind; 2],
        skill: Skill,
        mut random: Random,
        console: &'a mut Console<'io>,
    ) -> Result<Self> {
        let mut players: Vec<Rc<dyn Strategy<C> + 'a>> = Vec::new();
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

    /// Plays computers against each other in silence, and says how often each won.
    pub fn tally(&mut self, games: u64) -> Result<()> {
        let [mut one, mut two, mut draws] = [0u64; 3];
        for _ in 0..games {
            match self.play(&mut Record::new(self.rules), Audience::Absent)? {
                Some(1..) => one += 1,
                Some(..=-1) => two += 1,
                _ => draws += 1,
            }
        }
        let mut line = format!("{}: {one}, {}: {two}", Seat::One, Seat::Two);
        if draws > 0 {
            line += &format!(", draws: {draws}");
        }
        self.console.say(&line)
    }

    /// Shows a game, and more for as long as a person at a terminal wants a rematch.
    pub fn show_games(&mut self) -> Result<()> {
        while self.show_one()? && self.has_human() && self.console.is_typed_at() {
            let answer = self.console.ask("Play again (y/n)?")?;
            if !matches!(answer.as_deref(), Some("y" | "yes")) {
                break;
            }
        }
        Ok(())
    }

    /// Says whether the game was finished.
    fn show_one(&mut self) -> Result<bool> {
        let mut record = Record::new(self.rules);
        if !self.console.redraws() {
            self.console.say(self.rules.title())?;
            let players = Seat::BOTH.map(|seat| seated(seat, self.kinds));
            self.console.say(&players.join(" against "))?;
            if self.has_human() {
                self.console.say(COMMANDS)?;
            }
        }
        let result = self.play(&mut record, Audience::Watching)?;
        for seat in Seat::BOTH {
            if self.kinds[seat as usize] == Kind::Human
                && let Some(verdict) = review::of(&record, seat)?
            {
                self.console.say(&verdict)?;
            }
        }
        if let Some(score) = result.filter(|_| self.rules.is_scored()) {
            self.console.say(&format!("The score is {score}."))?;
        }
        self.console.say(&match result {
            Some(1..) => format!("{} wins", Seat::One),
            Some(..=-1) => format!("{} wins", Seat::Two),
            Some(0) => "The game is a draw".into(),
            None => "The game was left unfinished.".into(),
        })?;
        Ok(result.is_some())
    }

    fn has_human(&self) -> bool {
        self.kinds.contains(&Kind::Human)
    }

    /// Player 1's result, or `None` if someone left.
    fn play(&mut self, record: &mut Record<C>, audience: Audience) -> Result<Option<i128>> {
        let watched = audience == Audience::Watching;
        let is_paced = watched && self.console.is_live();
        let is_timed = !self.has_human() && !is_paced;
        let (mut meter, mut remark) = (self.rules.budget().meter(), None);
        let mut visits = HashMap::new();
        loop {
            let mut stage = self.rules.stage(&record.position)?;
            if let Some(result) = self.rules.endless(&record.position) {
                let count = visits.entry(record.position.clone()).or_insert(0);
                *count += 1;
                if *count == ENDLESS_VISITS {
                    stage = Stage::Over(result);
                }
            }
            if watched {
                self.show(record, &stage, remark.take())?;
            }
            let (moves, seat) = match stage {
                Stage::Open { moves, mover } => (moves, record.seat(mover)),
                Stage::Over(result) => {
                    if watched && visits.get(&record.position) == Some(&ENDLESS_VISITS) {
                        self.console.say(ENDLESS)?;
                    }
                    return Ok(Some(record.total(result)));
                }
            };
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
            if is_paced && self.kinds[seat as usize] != Kind::Human {
                std::thread::sleep(PACE);
            }
            let mut situation = Situation {
                record,
                seat,
                moves: &moves,
                random: &mut self.random,
                console: self.console,
            };
            match self.players[seat as usize].choose(&mut situation)? {
                Choice::Play(turn) => record.play(seat, turn),
                Choice::Undo => {
                    visits.clear();
                    remark = Some(self.undo(record));
                }
                Choice::Quit => return Ok(None),
            }
        }
    }

    /// Takes back the last move that a human made, and any reply to it.
    fn undo(&self, record: &mut Record<C>) -> String {
        let by_human = |&seat: &Seat| self.kinds[seat as usize] == Kind::Human;
        let Some(index) = record.seats.iter().rposition(by_human) else {
            return "There is nothing to undo.".into();
        };
        record.rewind(index);
        format!("Undone: back to move {}.", index + 1)
    }

    fn show(
        &mut self,
        record: &Record<C>,
        stage: &Stage<C::Moves>,
        remark: Option<String>,
    ) -> Result<()> {
        let (mut mover, mut menu) = (None, Vec::new());
        if let Stage::Open { moves, mover: who } = stage {
            let seat = *mover.insert(record.seat(*who));
            if self.kinds[seat as usize] == Kind::Human {
                menu = C::menu(record, moves);
            }
        }
        if self.console.redraws() {
            let kinds = self.kinds;
            let draw = |screen| board::draw(record, kinds, mover, &menu, screen);
            let frame = draw(self.console.measure());
            self.console.present(frame)?;
            return self.console.remark(remark.into_iter().collect());
        }
        // A remark follows an undo, after which the last move is no news.
        let last = record.turns.len().checked_sub(1);
        let news = remark.or_else(|| last.map(|index| record.report(index)));
        let lines = news.into_iter().chain([C::standing(record)]).chain(menu);
        self.console.remark(lines.collect())
    }
}
