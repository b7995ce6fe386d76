//! Retrograde analysis, for games that may go on for ever.
//!
//! It lists every new position that the start leads to, and then works back from those where the
//! game is over. What that never settles is endless play. Time and memory are linear in the moves.

use std::collections::VecDeque;

use super::graph::{Graph, Side};
use super::growth::Growth;
use crate::lang::eval::memo::Memo;
use crate::lang::eval::position_table::Entry;
use crate::lang::eval::{Flow, Stop};

const VISIT_WORK: u64 = 100;
const MOVE_WORK: u64 = 15;
/// The nodes that stand for all the positions settled before, one for each verdict.
const EARLIER: usize = 3;

#[derive(Clone, Copy)]
pub struct Settled {
    /// 1 for a win, 0 for a draw or -1 for a loss.
    pub result: i8,
    /// A player who forces the end does so through positions of lower rank.
    pub rank: u32,
}

/// A position of the analysis at hand.
#[derive(Clone, Default)]
struct Node {
    /// The nodes that have it as an option.
    sources: Vec<u32>,
    unsettled_options: u32,
    side: Side,
    result: Option<i8>,
}

pub struct Retrograde {
    endless: i8,
    /// For each position, its index in `settled`, or the one that it will have.
    indices: Memo,
    settled: Vec<Settled>,
}

impl Retrograde {
    /// `endless` is the result of endless play.
    pub fn new(endless: i8, indices: Memo) -> Self {
        Self {
            endless,
            indices,
            settled: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.indices.clear();
        self.settled = Vec::new();
    }

    pub fn result(&mut self, start: &[i64], graph: &mut impl Graph) -> Flow<Settled> {
        if let Entry::Known(index) = self.indices.get(start) {
            return Ok(self.settled[index as usize]);
        }
        // What earlier searches found may not use up the budget of this one.
        if self.bytes() > graph.env().budget().memory / 2 {
            self.clear();
        }
        let first = self.settled.len();
        let nodes = self.explore(start, graph).inspect_err(|_| self.clear())?;
        self.work_back(nodes);
        Ok(self.settled[first])
    }

    fn bytes(&self) -> u64 {
        self.indices.bytes() + size_of_val(&self.settled[..]) as u64
    }

    /// The newest position is taken next, so that lists that grow without end do so at once.
    fn explore(&mut self, start: &[i64], graph: &mut impl Graph) -> Flow<Vec<Node>> {
        let growth = Growth::after(start, graph.env().budget().memory);
        let earlier = |result| Node {
            result: Some(result),
            ..Node::default()
        };
        let mut nodes = vec![earlier(-1), earlier(0), earlier(1), Node::default()];
        let first = self.settled.len();
        self.indices.set(start, Entry::Known(first as i64));
        // Each position that waits is followed by its length and its node.
        let mut stack = [start, &[start.len() as i64, EARLIER as i64]].concat();
        let (mut position, mut moves) = (Vec::new(), 0);
        while let (Some(node), Some(length)) = (stack.pop(), stack.pop()) {
            position.clear();
            position.extend(stack.drain(stack.len() - length as usize..));
            growth.allow(&position, graph)?;
            graph.move_to(&position);
            let node = node as usize;
            let examined = graph.examine(|option, env| {
                let target = match self.indices.get(&option.numbers) {
                    Entry::Known(index) => match self.settled.get(index as usize) {
                        Some(settled) => (settled.result + 1) as usize,
                        None => index as usize - first + EARLIER,
                    },
                    _ => {
                        let index = first + nodes.len() - EARLIER;
                        self.indices
                            .set(&option.numbers, Entry::Known(index as i64));
                        stack.extend(&option.numbers);
                        stack.extend([option.numbers.len() as i64, nodes.len() as i64]);
                        nodes.push(Node::default());
                        env.spend(VISIT_WORK)?;
                        nodes.len() - 1
                    }
                };
                let sources = &mut nodes[target].sources;
                moves -= sources.capacity();
                sources.push(node as u32);
                moves += sources.capacity();
                nodes[node].unsettled_options += 1;
                nodes[node].side = option.side;
                // A node also costs an allocation, a place in a queue and one in `settled`.
                let held = (size_of::<Node>() + 32) * nodes.len() + 8 * stack.len() + 4 * moves;
                env.hold(self.bytes() + held as u64)?;
                env.spend(MOVE_WORK + 2 * option.numbers.len() as u64)
            });
            let over = examined.map_err(|Stop| growth.advise(&position, graph))?;
            nodes[node].result = over.map(|result| result as i8);
        }
        Ok(nodes)
    }

    /// Results are passed on from the farthest from endless play to the nearest. So the first that
    /// a mover prefers to endless play is their best, and else the last is.
    fn work_back(&mut self, mut nodes: Vec<Node>) {
        let (endless, first) = (self.endless, self.settled.len());
        let unsettled = Settled {
            result: endless,
            rank: u32::MAX,
        };
        self.settled
            .resize(first + nodes.len() - EARLIER, unsettled);
        let mut rank = first as u32;
        for distance in [2, 1] {
            let is_due = |&node: &usize| {
                (nodes[node].result).is_some_and(|result| result.abs_diff(endless) == distance)
            };
            let mut queue = VecDeque::from_iter((0..nodes.len()).filter(is_due));
            while let Some(node) = queue.pop_front() {
                let result = nodes[node].result.unwrap_or(endless);
                if let Some(index) = node.checked_sub(EARLIER) {
                    self.settled[first + index] = Settled { result, rank };
                    rank += 1;
                }
                for source in std::mem::take(&mut nodes[node].sources) {
                    let mover = &mut nodes[source as usize];
                    let worth = mover.side.worth(result.into());
                    mover.unsettled_options -= 1;
                    let is_best =
                        worth > mover.side.worth(endless.into()) || mover.unsettled_options == 0;
                    if is_best && mover.result.is_none() {
                        mover.result = Some(mover.side.result(worth) as i8);
                        queue.push_back(source as usize);
                    }
                }
            }
        }
    }
}
