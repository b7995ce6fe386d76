//! Answers many tiny cases at once, where each is a few numbers and its answer is one of two lines.

use super::direct::verdict_lines;
use super::player::Player;
use crate::base::Result;
use crate::games::model::Outcome;
use crate::io::{Input, Reader, TwoLines};
use crate::lang::Slot;
use crate::lang::eval::Env;
use crate::problem::{Problem, Shape, Step};
use crate::solve::Frames;

pub struct Batch {
    fields: Vec<Slot>,
    case_number: Slot,
    prepares: bool,
    /// For a loss and for a win.
    lines: TwoLines,
    first_wins: Vec<bool>,
}

impl Batch {
    pub fn of(problem: &Problem) -> Option<Self> {
        let (reads, words) =
            verdict_lines(problem).filter(|(_, words)| words.numbering.is_none())?;
        let field = |step: &Step| match step {
            Step::Read(slot, Shape::Number) => Some(*slot),
            _ => None,
        };
        Some(Self {
            fields: reads.iter().map(field).collect::<Option<_>>()?,
            case_number: problem.case_number,
            prepares: problem.prologue.is_empty(),
            lines: TwoLines::new([&words.second, &words.first]),
            first_wins: Vec::new(),
        })
    }

    /// Answers the whole cases at hand, up to one that needs care, and says how many they were.
    /// `begun` cases came before them.
    pub fn answer(
        &mut self,
        begun: u64,
        player: &mut Player,
        env: &mut Env,
        frames: &mut Frames,
        reader: &mut Reader,
    ) -> Result<u64> {
        let (width, stop) = (self.fields.len(), frames.stop());
        let mut failure = None;
        self.first_wins.clear();
        let cases = reader.at_hand().chunks_exact(width);
        for (case, number) in cases
            .take(usize::try_from(frames.left()).unwrap_or(usize::MAX))
            .zip(begun + 1..)
        {
            if Some(case[0]) == stop || case.iter().any(|&it| i64::try_from(it).is_err()) {
                break;
            }
            env.set_int(self.case_number, number as i64);
            for (&slot, &it) in self.fields.iter().zip(case) {
                env.set_int(slot, it as i64);
            }
            let prepared = if self.prepares {
                player.prepare(env)
            } else {
                Ok(())
            };
            match prepared.and_then(|()| player.play(env)) {
                Ok(Outcome::Draw) => break,
                Ok(outcome) => self.first_wins.push(outcome == Outcome::First),
                Err(error) => {
                    failure = Some(error.in_case(number));
                    break;
                }
            }
        }
        let answered = self.first_wins.len();
        frames.pass(answered);
        reader.skip(width * (answered + usize::from(failure.is_some())));
        reader.output().choose(&self.first_wins, &self.lines)?;
        failure.map_or(Ok(answered as u64), |error| Err(reader.locate(error)))
    }
}
