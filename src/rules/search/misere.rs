//! Misère play on several parts, as a graph of whole positions: values do not add there.
//!
//! A whole position is the sorted list of the indices of its parts that still have a move.

use std::rc::Rc;

use super::descent::{Descent, Goal};
use super::graph::{Graph, Successor};
use crate::base::Error;
use crate::base::text::joined;
use crate::lang::eval::memo::Memo;
use crate::lang::eval::{Env, Flow, Id, Interner, Stop};
use crate::rules::listing::MAX_PARTS_LISTED;

/// For each option, the parts that it leaves.
type Choices = Rc<[Box<[i64]>]>;

/// About the least that a whole position takes in the memo.
const BYTES_PER_POSITION: u64 = 80;
const STEP_WORK: u64 = 30;

pub struct Misere {
    parts: Parts,
    descent: Descent,
}

#[derive(Default)]
struct Parts {
    ids: Interner,
    /// A part's index here is its note in `ids`.
    parts: Vec<(Id, Part)>,
    bytes: u64,
}

enum Part {
    Spent,
    Unlisted,
    Listed(Choices),
}

struct Wholes<'a, G> {
    parts: &'a mut Parts,
    /// The game on one part.
    graph: &'a mut G,
    position: Vec<i64>,
    option: Successor,
}

impl Misere {
    pub fn new(memory: u64) -> Self {
        Self {
            parts: Parts::default(),
            descent: Descent::new(Goal::Verdict, Memo::new(0, memory)),
        }
    }

    /// No part may lead to a cycle.
    pub fn first_wins<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a [i64]>,
        graph: &mut impl Graph,
    ) -> Flow<bool> {
        let start = self.parts.ids_of(parts, graph)?;
        if !self.descent.knows(&start) {
            self.parts.refuse_if_hopeless(&start, graph)?;
        }
        let mut wholes = Wholes {
            parts: &mut self.parts,
            graph,
            position: Vec::new(),
            option: Successor::default(),
        };
        Ok(self.descent.result(&start, &mut wholes)? > 0)
    }
}

impl<G: Graph> Graph for Wholes<'_, G> {
    fn move_to(&mut self, position: &[i64]) {
        position.clone_into(&mut self.position);
    }

    fn examine(
        &mut self,
        mut visit: impl FnMut(&Successor, &mut Env) -> Flow,
    ) -> Flow<Option<i64>> {
        for (index, &id) in self.position.iter().enumerate() {
            if self.position[..index].last() == Some(&id) {
                continue;
            }
            for choice in self.parts.choices(id, self.graph)?.iter() {
                let after = &mut self.option.numbers;
                after.clone_from(&self.position);
                after.remove(index);
                after.extend(choice);
                after.sort_unstable();
                visit(&self.option, self.graph.env())?;
            }
        }
        Ok(self.position.is_empty().then_some(1))
    }

    fn env(&mut self) -> &mut Env {
        self.graph.env()
    }

    fn written(&self, position: &[i64]) -> String {
        let written = |&id: &i64| self.graph.written(&self.parts.read(id));
        joined(position.iter().map(written), " + ")
    }

    fn bytes(&self) -> u64 {
        self.parts.bytes
    }
}

impl Parts {
    fn read(&self, id: i64) -> Vec<i64> {
        let mut part = Vec::new();
        self.ids.read(self.parts[id as usize].0, &mut part);
        part
    }

    fn ids_of<'a>(
        &mut self,
        parts: impl Iterator<Item = &'a [i64]>,
        graph: &mut impl Graph,
    ) -> Flow<Box<[i64]>> {
        let mut ids = Vec::new();
        for part in parts {
            let index = match self.ids.find(part) {
                Some(id) => self.ids.note(id) as usize,
                None => self.add(part, graph)?,
            };
            if !matches!(self.parts[index].1, Part::Spent) {
                ids.push(index as i64);
            }
        }
        ids.sort_unstable();
        Ok(ids.into())
    }

    fn add(&mut self, part: &[i64], graph: &mut impl Graph) -> Flow<usize> {
        let kind = if has_move(part, graph)? {
            Part::Unlisted
        } else {
            Part::Spent
        };
        let (id, index) = (self.ids.intern(part), self.parts.len());
        self.ids.set_note(id, index as u64);
        self.parts.push((id, kind));
        self.bytes += BYTES_PER_POSITION + part.len() as u64;
        Ok(index)
    }

    /// Those that leave the least come first: they are the quickest to settle.
    fn choices(&mut self, id: i64, graph: &mut impl Graph) -> Flow<Choices> {
        if let Part::Listed(choices) = &self.parts[id as usize].1 {
            return Ok(choices.clone());
        }
        let (mut options, mut bytes) = (Vec::new(), self.bytes);
        graph.move_to(&self.read(id));
        graph.examine(|option, env| {
            let count = option.count();
            if count > MAX_PARTS_LISTED {
                return Err(env.refuse_here("a move leaves too many parts for a misère search"));
            }
            bytes += 48 + 8 * count;
            options.push(option.clone());
            env.hold(bytes + 200 * options.len() as u64)?;
            env.spend(STEP_WORK + count)
        })?;
        self.bytes = bytes;
        let total =
            |option: &Successor| option.each().flatten().map(|&it| it as u128).sum::<u128>();
        options.sort_by_cached_key(total);
        let choices = options.iter().map(|it| self.ids_of(it.each(), graph));
        let choices = choices.collect::<Flow<Choices>>()?;
        self.parts[id as usize].1 = Part::Listed(choices.clone());
        Ok(choices)
    }

    /// A search stops at the first winning move, and so may see as few as the square root of the
    /// positions that there are. This refuses when even that is past the budget.
    fn refuse_if_hopeless(&mut self, start: &[i64], graph: &mut impl Graph) -> Flow {
        const LONGEST_FOLLOWED: u32 = 1000;
        const PARTS_FOLLOWED: usize = 64;
        let most_held = (graph.env().budget().memory / BYTES_PER_POSITION) as f64;
        let mut positions = 1.0;
        for (index, &id) in start.iter().take(PARTS_FOLLOWED).enumerate() {
            let (mut length, mut next) = (1, Some(id));
            while let Some(id) = next.filter(|_| length < LONGEST_FOLLOWED) {
                let choices = self.choices(id, graph)?;
                next = choices.last().and_then(|parts| parts.last().copied());
                length += 1;
            }
            // The order of the parts does not count.
            positions *= (f64::from(length) / (index + 1) as f64).max(1.0);
        }
        if positions <= most_held * most_held {
            return Ok(());
        }
        let error = Error::limit(
            "these piles lead to too many whole positions for a misère search within the budget",
        );
        Err(graph.env().stop(error))
    }
}

fn has_move(position: &[i64], graph: &mut impl Graph) -> Flow<bool> {
    let mut has_move = false;
    graph.move_to(position);
    let examined = graph.examine(|_, _| {
        has_move = true;
        Err(Stop)
    });
    if has_move {
        Ok(true)
    } else {
        examined.map(|_| false)
    }
}
