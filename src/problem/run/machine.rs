//! Runs a problem's steps, compiled once, over every case.

use std::time::Duration;

use super::batch::Batch;
use super::checker::Checking;
use super::fields::{Field, Size};
use super::opening::Watch;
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

/// A pass may hold a whole search, so the clock is read every few passes.
const PASS_WORK: u64 = 1 << 14;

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
    Choose(Loop),
    Until(Vec<u64>, Vec<Syntax>),
}

/// What lasts from one input to the next.
pub struct Prepared {
    env: Env,
    player: Option<Player>,
}

pub struct Machine<'r, 'o> {
    env: &'r mut Env,
    reader: &'r mut Reader<'o>,
    player: Option<&'r mut Player>,
    outcome: Outcome,
    budget: Budget,
    /// Whether anything has been read since this was cleared.
    has_read: bool,
    /// The one clock of all the loops that have run since the last token was read.
    idle: Option<Meter>,
    /// The clock of the whole input, if it has one.
    whole: Option<Meter>,
    /// Where text goes in place of the output.
    checking: Option<&'r mut Checking>,
    watch: Option<&'r mut dyn Watch>,
}

impl Prepared {
    pub fn new(problem: &Problem, budget: Budget) -> Self {
        let mut env = Env::new(&problem.source, &problem.scope, budget);
        let play = problem.play.as_ref();
        let player = play.map(|play| Player::new(problem, play, budget, &mut env));
        Self { env, player }
    }
}

pub fn run(problem: &Problem, budget: Budget, reader: &mut Reader) -> Result<()> {
    Machine::new(&mut Prepared::new(problem, budget), reader, budget).cases(problem)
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
                Times::Choose(slots, list) => Passes::Choose(Loop::new(slots, list)),
            };
            Op::Repeat(passes, compile(problem, body))
        }
        Step::Prepare => Op::Prepare,
        Step::Play => Op::Play,
        Step::Write(pieces) => Op::Write(Text::new(pieces)),
    };
    steps.iter().map(op).collect()
}

impl<'r, 'o> Machine<'r, 'o> {
    pub fn new(prepared: &'r mut Prepared, reader: &'r mut Reader<'o>, budget: Budget) -> Self {
        Self {
            env: &mut prepared.env,
            reader,
            player: prepared.player.as_mut(),
            outcome: Outcome::Second,
            budget,
            has_read: false,
            idle: None,
            whole: None,
            checking: None,
            watch: None,
        }
    }

    pub fn within(&mut self, time: Duration) -> &mut Self {
        self.whole = Some(
            Budget {
                time,
                ..self.budget
            }
            .meter_after(Duration::ZERO),
        );
        self
    }

    pub fn checking(&mut self, checking: &'r mut Checking) -> &mut Self {
        self.checking = Some(checking);
        self
    }

    pub fn watched(&mut self, watch: &'r mut dyn Watch) -> &mut Self {
        self.watch = Some(watch);
        self
    }

    pub fn cases(&mut self, problem: &Problem) -> Result<()> {
        self.run(&compile(problem, &problem.prologue))?;
        let case = compile(problem, &problem.case);
        let endless = matches!(problem.framing, Framing::ToEnd | Framing::Until(_));
        let frames = Frames::start(&problem.framing, self.reader)?;
        let mut frames = frames.opening_with(Step::opening(&problem.case));
        // A batch writes its own verdicts, and reads no clock.
        let is_plain = self.checking.is_none() && self.whole.is_none() && self.watch.is_none();
        let mut batch = Batch::of(problem).filter(|_| is_plain);
        let mut number = 0;
        while frames.next(self.reader)?.is_some() {
            number += 1;
            self.env.set_int(problem.case_number, number as i64);
            let answered = if endless {
                self.advance(&case)
            } else {
                self.pass(&case)
            };
            answered.map_err(|error| self.reader.locate(error).in_case(number))?;
            if let Some(watch) = &mut self.watch {
                watch.after_case(self.reader.output())?;
            }
            if let (Some(batch), Some(player)) = (&mut batch, &mut self.player) {
                number += batch.answer(number, player, self.env, &mut frames, self.reader)?;
            }
        }
        frames.finish(self.reader)
    }

    fn run(&mut self, ops: &[Op]) -> Result<()> {
        for op in ops {
            match (op, &mut self.player) {
                (Op::Read(field), _) => {
                    if field.read(self.reader, self.env, self.budget)? {
                        self.has_read = true;
                        self.idle = None;
                    }
                }
                (Op::Let(slot, code), _) => self.env.define(*slot, code)?,
                (Op::Repeat(passes, body), _) => self.repeat(passes, body)?,
                (Op::Prepare, Some(player)) => player.prepare(self.env)?,
                (Op::Play, Some(player)) => {
                    if let Some(watch) = &mut self.watch {
                        watch.before_game(player.opening(self.env))?;
                    }
                    self.outcome = player.play(self.env)?;
                    if let Some(meter) = &mut self.whole {
                        meter.spend(PASS_WORK, || "the input has not been answered".into())?;
                    }
                }
                (Op::Prepare | Op::Play, None) => unreachable!("only a game makes these steps"),
                (Op::Write(text), _) => match &mut self.checking {
                    None => text.write(self.outcome, self.env, self.reader.output())?,
                    Some(checking) => checking.expect(text, self.outcome, self.env)?,
                },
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
            Passes::Count(count) => (0..count.get(self.env)?).try_for_each(|_| self.pass(body)),
            Passes::Each(each) => {
                let items = each.items(self.env)?;
                (0..items.count).try_for_each(|index| {
                    each.bind(&items, index, self.env);
                    self.pass(body)
                })
            }
            Passes::Choose(each) => self.choose(each, body),
            Passes::Until(terminator, opening) => {
                self.has_read = true;
                while !self.reader.ends_at(terminator, opening)? {
                    self.advance(body)?;
                }
                Ok(())
            }
        }
    }

    /// Takes the first item. A check tries each from the same place, and goes on with all that fit.
    fn choose(&mut self, each: &Loop, body: &[Op]) -> Result<()> {
        let items = each.items(self.env)?;
        let Some(mut fork) = self.checking.as_mut().map(|it| it.comparison.fork()) else {
            return (0..items.count.min(1)).try_for_each(|index| {
                each.bind(&items, index, self.env);
                self.run(body)
            });
        };
        for index in 0..items.count {
            each.bind(&items, index, self.env);
            let ran = self.pass(body);
            let comparison = &mut self.checking.as_mut().expect("it is a check").comparison;
            if comparison.fits() {
                ran?;
            }
            comparison.next_branch(&mut fork);
        }
        match &mut self.checking {
            Some(checking) if items.count > 0 => checking.join(fork, items.count),
            _ => Ok(()),
        }
    }

    /// The input bounds the passes that read. The budget bounds the others.
    fn pass(&mut self, body: &[Op]) -> Result<()> {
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
