//! Misère outcomes by memoised search of whole positions, since values do not add in misère play.
//! A position is the sorted list of its piles that still have a move.

use std::collections::HashMap;
use std::rc::Rc;

use crate::base::Error;
use crate::lang::eval::Flow;
use crate::lang::eval::position_map::{Entry, PositionMap};
use crate::rules::listing::MAX_PARTS_LISTED;
use crate::rules::walk::Walker;

/// A pile that has a move: an index into `Whole::piles`.
type Id = u32;
/// For each option, the piles that it leaves.
type Choices = Rc<[Box<[Id]>]>;

/// What a position takes in the memo, apart from its piles.
const BYTES_PER_POSITION: u64 = 80;
const STEP_WORK: u64 = 60;
/// Stands for the id of a pile that has no move.
const DEAD: i64 = -1;

struct Pile {
    position: Vec<i64>,
    choices: Option<Choices>,
}

struct Frame {
    position: Box<[Id]>,
    /// The move to try next.
    pile: usize,
    choice: usize,
}

pub struct Whole {
    ids: PositionMap,
    piles: Vec<Pile>,
    first_wins: HashMap<Box<[Id]>, bool>,
    bytes: u64,
}

impl Whole {
    pub fn new(coordinates: usize) -> Self {
        Self {
            ids: PositionMap::new(coordinates),
            piles: Vec::new(),
            first_wins: HashMap::from([(Box::default(), true)]),
            bytes: 0,
        }
    }

    /// No pile may lead to a cycle.
    pub fn first_wins(&mut self, piles: &[i64], walker: &mut Walker) -> Flow<bool> {
        let start = self.ids_of(piles, walker)?;
        if let Some(&known) = self.first_wins.get(&start) {
            return Ok(known);
        }
        self.refuse_if_hopeless(&start, walker)?;
        let frame = |position| Frame {
            position,
            pile: 0,
            choice: 0,
        };
        let (mut stack, mut after, mut verdict) = (vec![frame(start)], Vec::new(), false);
        while let Some(top) = stack.last_mut() {
            walker.env.spend(STEP_WORK + top.position.len() as u64)?;
            let has_move = self.next_move(top, &mut after, walker)?;
            match has_move.then(|| self.first_wins.get(&after[..])) {
                Some(Some(true)) => top.choice += 1,
                Some(None) => {
                    self.bytes += BYTES_PER_POSITION + 4 * after.len() as u64;
                    walker.env.hold(self.bytes)?;
                    stack.push(frame(after[..].into()));
                }
                Some(Some(false)) | None => {
                    verdict = has_move;
                    self.first_wins
                        .extend(stack.pop().map(|top| (top.position, verdict)));
                }
            }
        }
        Ok(verdict)
    }

    /// Writes the position after the frame's next move into `after`, if there is one.
    fn next_move(
        &mut self,
        frame: &mut Frame,
        after: &mut Vec<Id>,
        walker: &mut Walker,
    ) -> Flow<bool> {
        while let Some(&id) = frame.position.get(frame.pile) {
            if let Some(parts) = self.choices(id, walker)?.get(frame.choice) {
                after.clear();
                after.extend(&frame.position[..frame.pile]);
                after.extend(&frame.position[frame.pile + 1..]);
                after.extend(parts);
                after.sort_unstable();
                return Ok(true);
            }
            frame.pile = frame.position.partition_point(|&other| other <= id);
            frame.choice = 0;
        }
        Ok(false)
    }

    fn ids_of(&mut self, piles: &[i64], walker: &mut Walker) -> Flow<Box<[Id]>> {
        let mut ids = Vec::new();
        for pile in piles.chunks(walker.rule.coordinates()) {
            let id = match self.ids.get(pile) {
                Entry::Known(id) => id,
                _ => self.add(pile, walker)?,
            };
            ids.extend(Id::try_from(id));
        }
        ids.sort_unstable();
        Ok(ids.into())
    }

    fn add(&mut self, pile: &[i64], walker: &mut Walker) -> Flow<i64> {
        let mut id = DEAD;
        if walker.has_options(pile)? {
            id = self.piles.len() as i64;
            let (position, choices) = (pile.to_vec(), None);
            self.piles.push(Pile { position, choices });
        }
        self.ids.set(pile, Entry::Known(id));
        self.bytes += 2 * BYTES_PER_POSITION;
        Ok(id)
    }

    /// Those that leave the least come first: they are the quickest to settle.
    fn choices(&mut self, id: Id, walker: &mut Walker) -> Flow<Choices> {
        if let Some(choices) = &self.piles[id as usize].choices {
            return Ok(choices.clone());
        }
        let position = self.piles[id as usize].position.clone();
        let mut options = Vec::new();
        let mut bytes = self.bytes;
        walker.walk(&position, |run, env| {
            run.each(|option| {
                let (mut numbers, mut count) = (Vec::new(), 0u64);
                option.parts(position.len(), |part, copies| {
                    count = count.saturating_add(copies);
                    if count <= MAX_PARTS_LISTED {
                        (0..copies).for_each(|_| numbers.extend(part));
                    }
                });
                if count > MAX_PARTS_LISTED {
                    return Err(env.refuse_here("a move leaves too many parts for a misère search"));
                }
                bytes += 48 + 8 * numbers.len() as u64;
                options.push(numbers);
                env.hold(bytes)?;
                env.spend(STEP_WORK + count)
            })
        })?;
        self.bytes = bytes;
        options.sort_by_key(|numbers| numbers.iter().map(|&number| number as u128).sum::<u128>());
        let choices = options.iter().map(|numbers| self.ids_of(numbers, walker));
        let choices = choices.collect::<Flow<Choices>>()?;
        self.piles[id as usize].choices = Some(choices.clone());
        Ok(choices)
    }

    /// A search stops at the first winning move, and so may see as few as the square root of the
    /// positions that there are. This refuses when even that is past the budget.
    fn refuse_if_hopeless(&mut self, start: &[Id], walker: &mut Walker) -> Flow {
        const LONGEST_FOLLOWED: u32 = 1000;
        const PILES_FOLLOWED: usize = 64;
        let most_held = (walker.env.budget().memory / BYTES_PER_POSITION) as f64;
        let mut positions = 1.0;
        for (index, &id) in start.iter().take(PILES_FOLLOWED).enumerate() {
            let (mut length, mut next) = (1, Some(id));
            while let Some(id) = next.filter(|_| length < LONGEST_FOLLOWED) {
                next = self
                    .choices(id, walker)?
                    .last()
                    .and_then(|parts| parts.last().copied());
                length += 1;
            }
            // The order of the piles does not count.
            positions *= (f64::from(length) / (index + 1) as f64).max(1.0);
        }
        if positions <= most_held * most_held {
            return Ok(());
        }
        let error = Error::limit(
            "these piles lead to too many whole positions for a misère search within the budget",
        );
        Err(walker.env.stop(error))
    }
}
