//! Runs a problem's steps, compiled once, over every case.

use super::batch::Batch;
use super::fields::{Field, Size};
use super::player::Player;
use super::text::Text;
use crate::base::{Budget, Error, Meter, Result};
use crate::games::model::Outcome;
use crate::io::{Input, Reader, Syntax};
use crate::lang::Slot;
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Code, Env};
use crate::problem::{Problem, Step, Times};
use crate::solve::{Frames, Framing};

enum Op {
    Read(Field),
    Let(Slot, Code),
    Repeat(Passes, Vec<Op>),
    Prepare,
    Play,
    Write(Text),
}

enum Passes {
    Count(Size),
    Each(Loop),
    First(Loop),
    Until(Vec<u64>, Vec<Syntax>),
}

struct Machine<'r, 'o> {
    env: Env,
    reader: &'r mut Reader<'o>,
    player: Option<Player>,
    outcome: Outcome,
    budget: Budget,
    /// Whether anything has been read since this was cleared.
    has_read: bool,
    /// The one clock of all the loops that have run since the last token was read.
    idle: Option<Meter>,
}

pub fn run(problem: &Problem, budget: Budget, reader: &mut Reader) -> Result<()> {
    let mut env = Env::new(&problem.source, &problem.scope, budget);
    let player = problem
        .play
        .as_ref()
        .map(|play| Player::new(problem, play, budget, &mut env));
    let mut machine = Machine {
        env,
        reader,
        player,
        outcome: Outcome::Second,
        budget,
        has_read: false,
        idle: None,
    };
    machine.run(&compile(problem, &problem.prologue))?;

    let case = compile(problem, &problem.case);
    let endless = matches!(problem.framing, Framing::ToEnd | Framing::Until(_));
    let frames = Frames::start(&problem.framing, machine.reader)?;
    let mut frames = frames.opening_with(Step::opening(&problem.case));
    let mut batch = Batch::of(problem);
    let mut number = 0;
    while frames.next(machine.reader)?.is_some() {
        number += 1;
        machine.env.set_int(problem.case_number, number as i64);
        let answered = if endless {
            machine.advance(&case)
        } else {
            machine.pass(&case)
        };
        answered.map_err(|error| machine.reader.locate(error).in_case(number))?;
        if let (Some(batch), Some(player)) = (&mut batch, &mut machine.player) {
            number += batch.answer(
                number,
                player,
                &mut machine.env,
                &mut frames,
                machine.reader,
            )?;
        }
    }
    frames.finish(machine.reader)
}

fn compile(problem: &Problem, steps: &[Step]) -> Vec<Op> {
    let op = |step: &Step| match step {
        Step::Read(slot, shape) => Op::Read(Field::new(problem, *slot, shape)),
        Step::Let(slot, value) => Op::Let(*slot, Code::new(value)),
        Step::Repeat(times, body) => {
            let passes = match times {
                Times::Count(count) => Passes::Count(Size::new(count, &problem.source)),
                Times::Each(slots, list) => Passes::Each(Loop::new(slots, list)),
                Times::Until(terminator) => Passes::Until(terminator.clone(), Step::opening(body)),
                Times::Choose(slots, list) => Passes::First(Loop::new(slots, list)),
            };
            Op::Repeat(passes, compile(problem, body))
        }
        Step::Prepare => Op::Prepare,
        Step::Play => Op::Play,
        Step::Write(pieces) => Op::Write(Text::new(pieces)),
    };
    steps.iter().map(op).collect()
}

impl Machine<'_, '_> {
    fn run(&mut self, ops: &[Op]) -> Result<()> {
        for op in ops {
            match (op, &mut self.player) {
                (Op::Read(field), _) => {
                    if field.read(self.reader, &mut self.env, self.budget)? {
                        self.has_read = true;
                        self.idle = None;
                    }
                }
                (Op::Let(slot, code), _) => self.env.define(*slot, code)?,
                (Op::Repeat(passes, body), _) => self.repeat(passes, body)?,
                (Op::Prepare, Some(player)) => player.prepare(&mut self.env)?,
                (Op::Play, Some(player)) => self.outcome = player.play(&mut self.env)?,
                (Op::Prepare | Op::Play, None) => unreachable!("only a game makes these steps"),
                (Op::Write(text), _) => {
                    text.write(self.outcome, &mut self.env, self.reader.output())?;
                }
            }
        }
        Ok(())
    }

    /// Runs one pass of a loop that only the input can end.
    fn advance(&mut self, ops: &[Op]) -> Result<()> {
        self.has_read = false;
        self.run(ops)?;
        match self.has_read {
            true => Ok(()),
            false => Err(Error::new(
                "nothing was read here, so the end would never be reached",
            )),
        }
    }

    #[inline(never)]
    fn repeat(&mut self, passes: &Passes, body: &[Op]) -> Result<()> {
        match passes {
            Passes::Count(count) => {
                (0..count.get(&mut self.env)?).try_for_each(|_| self.pass(body))
            }
            Passes::Each(each) => {
                let items = each.items(&mut self.env)?;
                (0..items.count).try_for_each(|index| {
                    each.bind(&items, index, &mut self.env);
                    self.pass(body)
                })
            }
            Passes::First(each) => {
                let items = each.items(&mut self.env)?;
                if items.count == 0 {
                    return Ok(());
                }
                each.bind(&items, 0, &mut self.env);
                self.run(body)
            }
            Passes::Until(terminator, opening) => {
                self.has_read = true;
                while !self.reader.ends_at(terminator, opening)? {
                    self.advance(body)?;
                }
                Ok(())
            }
        }
    }

    /// The input bounds the passes that read. The budget bounds the others.
    fn pass(&mut self, body: &[Op]) -> Result<()> {
        // A pass may hold a whole search, so the clock is read every few passes.
        const PASS_WORK: u64 = 1 << 14;
        let had_read = std::mem::take(&mut self.has_read);
        self.run(body)?;
        if !self.has_read {
            let meter = self.idle.get_or_insert_with(|| self.budget.meter());
            meter.spend(PASS_WORK, || {
                "a loop that reads nothing has not finished".into()
            })?;
        }
        self.has_read |= had_read;
        Ok(())
    }
}
