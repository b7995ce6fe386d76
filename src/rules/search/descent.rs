//! Memoised depth-first search, with a stack of its own, for games that always end.
//!
//! A position's options are listed once. Those with a known result count at once, and the others
//! wait on the stack. Time is linear in the moves looked at, and memory in the positions.

use super::graph::{Graph, Side, Successor};
use super::growth::Growth;
use crate::base::Error;
use crate::lang::eval::memo::{LEAST_HELD, Memo};
use crate::lang::eval::position_table::Entry;
use crate::lang::eval::{Env, Flow, Stop};

/// The work of looking at a position, and of looking one up, apart from their numbers.
const VISIT_WORK: u64 = 40;
const LOOKUP_WORK: u64 = 10;
/// How many options of one position wait at first. The rest are listed if they are still needed.
const FIRST_ROOM: u32 = 64;
/// What a search does before it first stops at a winning move. Until then it finds every cycle
/// and fault, whatever the order of the moves.
const THOROUGH_WORK: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    GrundyValue,
    /// 1 for a win, 0 for a draw or -1 for a loss.
    Verdict,
    Score,
}

/// A position whose options are being settled.
#[derive(Clone, Copy)]
struct Frame {
    /// Where its numbers lie. Those of its waiting parts follow the ones before.
    position: Span,
    /// Where its own entries start in `numbers`, `waiting` and `seen`.
    numbers_from: usize,
    waiting_from: usize,
    seen_from: usize,
    /// The entry of `waiting` to settle next.
    next: usize,
    /// The most that an option is worth to the mover, or the xor of one option's parts so far.
    best: i64,
    /// How many more options may wait. At 0 the listing was cut short.
    room: u32,
    listings: u8,
    /// Whether the memo says that it is open.
    is_marked: bool,
    side: Side,
}

#[derive(Clone, Copy)]
struct Span {
    start: usize,
    end: usize,
}

/// A part of an option that had no result when it was listed.
#[derive(Clone, Copy)]
struct Waiting {
    position: Span,
    /// The option's gain, or the xor of its known parts.
    known: i64,
    /// Whether its value counts: copies cancel in pairs.
    is_odd: bool,
    is_last: bool,
}

pub struct Descent {
    goal: Goal,
    memo: Memo,
    /// A position that is worth this much to its mover needs no more options.
    enough: i64,
    thorough_work_left: u64,
    frames: Vec<Frame>,
    numbers: Vec<i64>,
    waiting: Vec<Waiting>,
    /// The Grundy values of options.
    seen: Vec<u32>,
    is_seen: Vec<bool>,
    /// A position that turned out to reach itself.
    cycle: Option<Vec<i64>>,
}

impl Descent {
    pub fn new(goal: Goal, memo: Memo) -> Self {
        Self {
            goal,
            memo,
            enough: i64::MAX,
            thorough_work_left: THOROUGH_WORK,
            frames: Vec::new(),
            numbers: Vec::new(),
            waiting: Vec::new(),
            seen: Vec::new(),
            is_seen: Vec::new(),
            cycle: None,
        }
    }

    pub fn clear(&mut self) {
        self.memo.clear();
    }

    pub fn knows(&self, position: &[i64]) -> bool {
        matches!(self.memo.get(position), Entry::Known(_))
    }

    #[inline]
    pub fn result(&mut self, start: &[i64], graph: &mut impl Graph) -> Flow<i64> {
        match self.memo.get(start) {
            Entry::Known(result) => Ok(result),
            _ => self.find(start, graph),
        }
    }

    fn find(&mut self, start: &[i64], graph: &mut impl Graph) -> Flow<i64> {
        // What earlier searches found may not use up the budget of this one.
        if self.memo.bytes() > graph.env().budget().memory / 2 {
            self.memo.clear();
        }
        if self.is_thorough() {
            let before = graph.env().work();
            graph.env().pause_after(self.thorough_work_left);
            let attempt = self.search(start, graph);
            let env = graph.env();
            env.pause_after(u64::MAX);
            self.thorough_work_left = (self.thorough_work_left).saturating_sub(env.work() - before);
            match (attempt, env.failure()) {
                (Ok(result), _) => return Ok(result),
                (_, Some(fault)) if !fault.is_limit() => return Err(env.stop(fault)),
                _ => self.enough = 1,
            }
        }
        self.search(start, graph)
    }

    /// Whether it seeks the winner, and does not yet stop at a winning move.
    fn is_thorough(&self) -> bool {
        self.goal == Goal::Verdict && self.enough == i64::MAX
    }

    /// The results that it finds stay, even if it is stopped.
    fn search(&mut self, start: &[i64], graph: &mut impl Graph) -> Flow<i64> {
        let growth = Growth::after(start, graph.env().budget().memory);
        self.numbers.extend_from_slice(start);
        let mut top = self.frame(Span {
            start: 0,
            end: start.len(),
        });
        let found = self
            .settle(start, &mut top, &growth, graph)
            .map_err(|Stop| {
                self.frames.push(top);
                match &self.cycle {
                    Some(position) => self.report_cycle(position, graph),
                    None => growth.advise(self.at(top.position), graph),
                }
            });
        for Frame { position, .. } in self.frames.drain(..) {
            let position = &self.numbers[position.start..position.end];
            self.memo.close(position);
        }
        self.cycle = None;
        self.numbers.clear();
        self.waiting.clear();
        self.seen.clear();
        found
    }

    /// The frame at hand stays off the stack, in `top`.
    fn settle(
        &mut self,
        start: &[i64],
        top: &mut Frame,
        growth: &Growth,
        graph: &mut impl Graph,
    ) -> Flow<i64> {
        let mut over = self.list(top, graph)?;
        loop {
            // A sweep would use up the work in which a thorough search finds faults.
            if self.memo.is_due_to_offer(graph.env()) && !self.is_thorough() {
                self.memo.offer(start, graph.env())?;
                if let Entry::Known(result) = self.memo.get(start) {
                    self.frames.push(*top);
                    return Ok(result);
                }
            }
            let is_decided = over.is_some() || top.best >= self.enough;
            if let (false, Some(&part)) = (is_decided, self.waiting.get(top.next)) {
                let position = &self.numbers[part.position.start..part.position.end];
                match self.memo.get(position) {
                    Entry::Known(result) => self.include(top, result, graph.env())?,
                    Entry::Open => return Err(self.note_cycle(part.position)),
                    Entry::Unknown => {
                        growth.allow(position, graph)?;
                        self.suspend(*top);
                        let bytes = self.bytes() + graph.bytes();
                        graph.env().hold(bytes)?;
                        *top = self.frame(part.position);
                        over = self.list(top, graph)?;
                    }
                }
            } else if !is_decided && top.room == 0 {
                self.release(top);
                over = self.list(top, graph)?;
            } else {
                let result = over.take().unwrap_or_else(|| self.conclude(top));
                if result < LEAST_HELD {
                    return Err(score_overflow(graph.env()));
                }
                let position = &self.numbers[top.position.start..top.position.end];
                self.memo.set(position, Entry::Known(result));
                self.release(top);
                match self.frames.pop() {
                    Some(below) => *top = below,
                    None => return Ok(result),
                }
                self.include(top, result, graph.env())?;
            }
        }
    }

    #[inline]
    fn at(&self, span: Span) -> &[i64] {
        &self.numbers[span.start..span.end]
    }

    #[inline]
    fn frame(&self, position: Span) -> Frame {
        Frame {
            position,
            numbers_from: self.numbers.len(),
            waiting_from: self.waiting.len(),
            seen_from: self.seen.len(),
            next: self.waiting.len(),
            best: match self.goal {
                Goal::GrundyValue => 0,
                Goal::Verdict | Goal::Score => i64::MIN,
            },
            room: 0,
            listings: 0,
            is_marked: false,
            side: Side::Either,
        }
    }

    #[inline]
    fn suspend(&mut self, mut frame: Frame) {
        if !std::mem::replace(&mut frame.is_marked, true) {
            let position = &self.numbers[frame.position.start..frame.position.end];
            self.memo.set(position, Entry::Open);
        }
        self.frames.push(frame);
    }

    #[inline]
    fn release(&mut self, frame: &Frame) {
        self.numbers.truncate(frame.numbers_from);
        self.waiting.truncate(frame.waiting_from);
        self.seen.truncate(frame.seen_from);
    }

    #[inline]
    fn bytes(&self) -> u64 {
        let stacks = size_of_val(&self.frames[..])
            + size_of_val(&self.numbers[..])
            + size_of_val(&self.waiting[..])
            + size_of_val(&self.seen[..]);
        self.memo.bytes() + stacks as u64
    }

    /// Goes through the frame's options until they decide it, or there is no room for more to
    /// wait. Gives the result if the game is over there.
    #[inline]
    fn list(&mut self, frame: &mut Frame, graph: &mut impl Graph) -> Flow<Option<i64>> {
        frame.room = FIRST_ROOM << (2 * frame.listings).min(24);
        frame.listings = frame.listings.saturating_add(1).min(12);
        frame.next = frame.waiting_from;
        graph.move_to(self.at(frame.position));
        let numbers = (frame.position.end - frame.position.start) as u64;
        graph.env().spend(VISIT_WORK + numbers)?;
        let mut has_enough = false;
        let examined = graph.examine(|option, env| {
            env.spend(LOOKUP_WORK + 2 * option.numbers.len() as u64)?;
            match self.goal {
                Goal::GrundyValue => self.list_parts(frame, option, env)?,
                Goal::Verdict | Goal::Score => self.list_option(frame, option, env)?,
            }
            has_enough = frame.room == 0 || frame.best >= self.enough;
            if has_enough { Err(Stop) } else { Ok(()) }
        });
        match has_enough {
            true => Ok(None),
            // The mex of no options is 0.
            false => Ok(examined?.filter(|_| self.goal != Goal::GrundyValue)),
        }
    }

    #[inline]
    fn list_option(&mut self, frame: &mut Frame, option: &Successor, env: &mut Env) -> Flow {
        frame.side = option.side;
        if let Entry::Known(result) = self.memo.get(&option.numbers) {
            return improve(frame, option.gain, result, env);
        }
        frame.room -= 1;
        self.wait(&option.numbers, option.gain, true);
        env.hold(size_of_val(&self.numbers[..]) as u64)
    }

    fn list_parts(&mut self, frame: &mut Frame, option: &Successor, env: &mut Env) -> Flow {
        let (mut known, before) = (0, self.waiting.len());
        for (part, copies) in option.parts() {
            match self.memo.get(part) {
                Entry::Known(value) => known ^= value * (copies % 2) as i64,
                _ => self.wait(part, 0, copies % 2 == 1).is_last = false,
            }
        }
        match self.waiting[before..].last_mut() {
            Some(last) => {
                (last.known, last.is_last) = (known, true);
                frame.room -= 1;
            }
            None => self.seen.push(known as u32),
        }
        env.hold(self.bytes())
    }

    #[inline]
    fn wait(&mut self, part: &[i64], known: i64, is_odd: bool) -> &mut Waiting {
        let start = self.numbers.len();
        self.numbers.extend_from_slice(part);
        let end = self.numbers.len();
        self.waiting.push(Waiting {
            position: Span { start, end },
            known,
            is_odd,
            is_last: true,
        });
        let last = self.waiting.len() - 1;
        &mut self.waiting[last]
    }

    /// Takes in the result of the part that the frame waits for next.
    #[inline]
    fn include(&mut self, frame: &mut Frame, result: i64, env: &mut Env) -> Flow {
        let part = self.waiting[frame.next];
        frame.next += 1;
        if self.goal != Goal::GrundyValue {
            return improve(frame, part.known, result, env);
        }
        frame.best ^= part.known ^ if part.is_odd { result } else { 0 };
        if part.is_last {
            self.seen.push(std::mem::take(&mut frame.best) as u32);
        }
        Ok(())
    }

    #[inline]
    fn conclude(&mut self, frame: &Frame) -> i64 {
        if self.goal != Goal::GrundyValue {
            return frame.side.result(frame.best);
        }
        let seen = &self.seen[frame.seen_from..];
        self.is_seen.clear();
        self.is_seen.resize(seen.len(), false);
        for &value in seen {
            if let Some(mark) = self.is_seen.get_mut(value as usize) {
                *mark = true;
            }
        }
        self.is_seen.iter().take_while(|&&mark| mark).count() as i64
    }

    #[cold]
    fn note_cycle(&mut self, position: Span) -> Stop {
        self.cycle = Some(self.at(position).to_vec());
        Stop
    }

    fn report_cycle(&self, position: &[i64], graph: &mut impl Graph) -> Stop {
        let advice = match self.goal {
            Goal::GrundyValue => "a filter such as \"if n > 0\" takes a move away",
            Goal::Verdict => {
                "add \"; endless: draw\" (or first, or second) to say how endless play counts, \
                 or take a move away with a filter"
            }
            Goal::Score => {
                "a scored game must end, so take a move away with a filter, or count the moves \
                 in a coordinate"
            }
        };
        let error = Error::new(format!(
            "position {} can reach itself, so the game need not end; {advice}",
            graph.written(position)
        ));
        graph.env().stop(error)
    }
}

#[inline]
fn improve(frame: &mut Frame, gain: i64, result: i64, env: &mut Env) -> Flow {
    match gain.checked_add(frame.side.worth(result)) {
        Some(worth) if worth != i64::MIN => frame.best = frame.best.max(worth),
        _ => return Err(score_overflow(env)),
    }
    Ok(())
}

#[cold]
fn score_overflow(env: &mut Env) -> Stop {
    env.stop(Error::new(
        "a score is past 2^63, the largest number in a rule",
    ))
}
