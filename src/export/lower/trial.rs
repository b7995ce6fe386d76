//! Measures a rule at the limits, since its text says too little of its cost.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

use super::made_up::within;
use super::piles::Demand;
use super::work::{MOST_ITEMS, Work};
use super::{Binary, Lowering, Span};
use crate::base::{ErrorKind, Meter, Random, Result};
use crate::lang::eval::loops::Loop;
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{self, Clause, Kind, Move, Rule};
use crate::lang::{Function, Slot};

const SAMPLED_POSITIONS: usize = 24;
/// How many passes of one loop are run for a sample, and how many of nested loops in all.
const SAMPLED_PASSES: u64 = 64;
const SAMPLED_IN_ALL: u64 = 4096;
/// Where a walk over all that a position reaches gives up.
const MOST_WALKED_STEPS: f64 = 6e7;
const MOST_POSITIONS: f64 = 4.2e6;
/// Of a larger grid, a search is likely to need only a small part.
const MOST_IN_A_GRID: f64 = 1e7;
const MOST_WALKED_POSITIONS: usize = 1_000_000;
/// A search tries a position twice, and its look-ups are slower than a table's.
const SEARCH_OVERHEAD: f64 = 5.0;

enum Node {
    Each(Loop, f64, Vec<Node>),
    If(Code, f64, Vec<Node>),
    Pile(Vec<Code>),
}

pub struct Trial {
    moves: Vec<Node>,
    coordinates: Vec<Slot>,
    work: Work,
    walker: Walker,
    random: Random,
}

struct Walker {
    env: Env,
    /// Steps are only estimates: one filter may hide a long loop.
    meter: Meter,
    steps: f64,
    /// The piles met, end to end.
    found: Vec<i64>,
}

impl Trial {
    pub(super) fn new(lowering: &Lowering, rule: &Rule, moves: &[Move], demand: &Demand) -> Self {
        let signature = &rule.signature;
        let mut env = Env::new(&signature.source, &signature.scope, lowering.brief_budget());
        for (parameter, value) in signature
            .parameters
            .iter()
            .zip(lowering.largest_arguments(signature, demand))
        {
            env.set(parameter.slot, value);
        }
        let nodes = |kind: &Move| {
            let pile = |part: &tree::Part| {
                nested(
                    &part.clauses,
                    vec![Node::Pile(part.position.iter().map(Code::new).collect())],
                )
            };
            nested(&kind.clauses, kind.parts.iter().flat_map(pile).collect())
        };
        Self {
            moves: moves.iter().flat_map(nodes).collect(),
            coordinates: signature.coordinates.clone(),
            work: lowering.work.clone(),
            walker: Walker {
                env,
                meter: lowering.budget.meter(),
                steps: 0.0,
                found: Vec::new(),
            },
            random: Random::new(1),
        }
    }

    /// The table goes from the origin to `corner`.
    pub fn allows_table(&mut self, corner: &[i128], demand: &Demand) -> bool {
        let size: f64 = corner.iter().map(|&high| high as f64 + 1.0).product();
        let most = if corner.len() == 1 {
            MOST_ITEMS
        } else {
            MOST_IN_A_GRID
        };
        size <= most && {
            let (steps, _) = self.sample(corner);
            self.work.allows_steps(size * steps * demand.builds)
        }
    }

    pub fn allows_search(&mut self, demand: &Demand) -> bool {
        let size = (demand.largest as f64 + 1.0).powi(self.coordinates.len() as i32);
        let (steps, is_closed) = self.sample(&vec![demand.largest; self.coordinates.len()]);
        if is_closed
            && size <= MOST_POSITIONS
            && self
                .work
                .allows_steps(size * steps * SEARCH_OVERHEAD * demand.builds)
        {
            return true;
        }
        // Few positions may be reached from the largest pile, and few more from each other pile.
        let mut reached = Reached::default();
        self.walker.steps = 0.0;
        let mut costs = Vec::new();
        for index in 0..SAMPLED_POSITIONS / 3 {
            let start = self.start(&demand.spans, index);
            if self.walk(start, &mut reached).is_none() {
                return false;
            }
            costs.push([self.walker.steps, reached.len() as f64]);
        }
        let others = demand.piles / demand.builds - 1.0;
        let [steps, positions] = [0, 1].map(|kind| {
            let (first, last) = (costs[0][kind], costs[costs.len() - 1][kind]);
            first + (last - first) / (costs.len() - 1) as f64 * others
        });
        positions <= MOST_POSITIONS
            && self
                .work
                .allows_steps(steps * SEARCH_OVERHEAD * demand.builds)
    }

    /// The largest position first, and then random ones.
    fn start(&mut self, spans: &[Span], index: usize) -> Vec<i64> {
        spans
            .iter()
            .map(|&span| {
                if index == 0 {
                    span.high as i64
                } else {
                    within(span, &mut self.random)
                }
            })
            .collect()
    }

    /// The mean steps that a position takes, and whether no move was seen to go past `corner`.
    fn sample(&mut self, corner: &[i128]) -> (f64, bool) {
        let spans = Vec::from_iter(corner.iter().copied().map(Span::up_to));
        (self.walker.steps, self.walker.found) = (0.0, Vec::new());
        for index in 0..SAMPLED_POSITIONS {
            let position = self.start(&spans, index);
            self.visit(&position, Some(SAMPLED_IN_ALL));
        }
        let is_closed = self
            .walker
            .found
            .drain(..)
            .zip(corner.iter().cycle())
            .all(|(number, &high)| i128::from(number) <= high);
        (self.walker.steps / SAMPLED_POSITIONS as f64, is_closed)
    }

    fn walk(&mut self, start: Vec<i64>, reached: &mut Reached) -> Option<()> {
        let mut pending = Vec::from_iter(reached.insert(fingerprint(&start[..])).then_some(start));
        while let Some(position) = pending.pop() {
            self.visit(&position, None);
            if self.walker.steps > MOST_WALKED_STEPS || reached.len() > MOST_WALKED_POSITIONS {
                return None;
            }
            let piles = self
                .walker
                .found
                .chunks(position.len())
                .filter(|pile| pile.iter().all(|&it| it >= 0));
            pending.extend(
                piles
                    .filter(|&pile| reached.insert(fingerprint(pile)))
                    .map(<[i64]>::to_vec),
            );
            self.walker.found.clear();
        }
        Some(())
    }

    fn visit(&mut self, position: &[i64], allowance: Option<u64>) {
        for (&slot, &number) in self.coordinates.iter().zip(position) {
            self.walker.env.set_int(slot, number);
        }
        self.walker.steps += 4.0;
        // Made-up parameters may break the rule, and that says nothing of real ones.
        if self
            .walker
            .run(&self.moves, 1.0, allowance)
            .is_err_and(|error| error.kind() == ErrorKind::Limit)
        {
            self.walker.steps = f64::INFINITY;
        }
    }
}

impl Walker {
    /// With an `allowance`, runs a few passes of each loop, and each stands for `weight` others.
    fn run(&mut self, nodes: &[Node], weight: f64, allowance: Option<u64>) -> Result<()> {
        const WORK_OF_A_PASS: u64 = 1 << 10;
        self.meter
            .spend(WORK_OF_A_PASS, || "the rule is being measured".into())?;
        for node in nodes {
            match node {
                Node::Pile(position) => {
                    let start = self.found.len();
                    for number in position {
                        let number = number
                            .int(&mut self.env)
                            .inspect_err(|_| self.found.truncate(start))?;
                        self.found.push(number);
                    }
                }
                Node::If(condition, cost, inner) => {
                    self.steps += weight * cost;
                    if condition.int(&mut self.env)? != 0 {
                        self.run(inner, weight, allowance)?;
                    }
                }
                Node::Each(each, cost, inner) => {
                    let items = each.items(&mut self.env)?;
                    self.steps += weight * (cost + items.count as f64);
                    let passes = match allowance {
                        Some(allowance) => items.count.min(allowance.clamp(1, SAMPLED_PASSES)),
                        None if self.steps > MOST_WALKED_STEPS
                            || items.count > MOST_WALKED_POSITIONS as u64 =>
                        {
                            self.steps = f64::INFINITY;
                            0
                        }
                        None => items.count,
                    };
                    for pass in 0..passes {
                        each.bind(&items, pass * (items.count / passes), &mut self.env);
                        self.run(
                            inner,
                            weight * items.count as f64 / passes as f64,
                            allowance.map(|all| all / passes),
                        )?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn nested(clauses: &[Clause], innermost: Vec<Node>) -> Vec<Node> {
    clauses.iter().rev().fold(innermost, |inner, clause| {
        vec![match clause {
            Clause::For(slots, list) => Node::Each(Loop::new(slots, list), cost(list), inner),
            Clause::If(condition) => Node::If(Code::new(condition), cost(condition), inner),
        }]
    })
}

/// Roughly the steps that `expr` takes beyond the first.
fn cost(expr: &tree::Expr) -> f64 {
    let own = match &expr.kind {
        Kind::Call(Function::Min | Function::Max | Function::Abs | Function::Len, _) => 0.0,
        Kind::Call(Function::Gcd, _) => 30.0,
        Kind::Call(..) | Kind::Comprehension(..) => 8.0,
        Kind::Binary(Binary::Divide | Binary::Modulo, _, divisor)
            if !matches!(divisor.kind, Kind::Number(_)) =>
        {
            3.0
        }
        _ => 0.0,
    };
    own + expr.children().into_iter().map(cost).sum::<f64>()
}

/// The fingerprints of positions, which are hashes already.
type Reached = HashSet<u64, BuildHasherDefault<Unchanged>>;

#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap_or_default());
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn fingerprint(position: &[i64]) -> u64 {
    position
        .iter()
        .fold(0, |hash, &number| Random::new(hash ^ number as u64).bits())
}
