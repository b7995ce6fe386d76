//! One move over columns: its stages, and the numbers of the options that come out of them.

use super::column::View;
use super::node::{Frame, Node};
use super::stage::{Order, Stage};
use crate::lang::Slot;
use crate::lang::eval::number::cost;
use crate::lang::eval::{Env, Flow};
use crate::lang::simplify::algebra::size;
use crate::lang::tree::{Clause, Expr};
use crate::rules::prepare::Prepared;

pub struct OptionBlock<'b> {
    /// The row of the batch that each option belongs to.
    pub owners: View<'b>,
    /// The coordinates of each part in turn. A run then has as many steps, and how many options
    /// follow the first.
    pub numbers: &'b [View<'b>],
    pub gains: Option<View<'b>>,
    pub size: usize,
}

pub struct Pipeline {
    stages: Vec<Stage>,
    /// One for each different expression, and the index there of each number.
    nodes: Vec<Node>,
    numbers: Vec<usize>,
    gain: Option<Node>,
}

impl Pipeline {
    pub fn new(prepared: &Prepared, coordinates: &[Slot], order: Order) -> Self {
        let (numbers, mut variables) = (numbers(prepared), coordinates.to_vec());
        let results = Vec::from_iter(numbers.iter().copied().chain(&prepared.gain));
        let work = prepared.numbers().chain(&prepared.gain).map(cost).sum();
        let stages = Stage::all(&prepared.clauses, &mut variables, &results, work, order);
        let node = |number: &Expr| Node::new(number, &variables);
        let mut different = Vec::new();
        let index = |number| {
            let known = different.iter().position(|&it| it == number);
            different.extend(known.is_none().then_some(number));
            known.unwrap_or(different.len() - 1)
        };
        Self {
            stages,
            numbers: numbers.into_iter().map(index).collect(),
            nodes: different.into_iter().map(node).collect(),
            gain: prepared.gain.as_ref().map(node),
        }
    }

    pub fn run(
        &mut self,
        positions: &Frame,
        env: &mut Env,
        sink: &mut dyn FnMut(&OptionBlock, &mut Env) -> Flow,
    ) -> Flow {
        Stage::flow(&mut self.stages, positions, env, &mut |frame, env| {
            for node in self.nodes.iter_mut().chain(&mut self.gain) {
                node.run(frame, env)?;
            }
            let block = OptionBlock {
                owners: frame.columns[0].view(),
                numbers: &Vec::from_iter(self.numbers.iter().map(|&it| self.nodes[it].view(frame))),
                gains: self.gain.as_ref().map(|node| node.view(frame)),
                size: frame.size,
            };
            sink(&block, env)
        })
    }
}

fn numbers(prepared: &Prepared) -> Vec<&Expr> {
    let run = prepared.run.iter();
    let of_run = run.flat_map(|run| run.steps.iter().chain([&run.more]));
    prepared.numbers().chain(of_run).collect()
}

/// How many columns a move takes, roughly.
pub fn terms(prepared: &Prepared) -> usize {
    let variables = prepared.clauses.len() + prepared.numbers().count();
    let exprs = prepared.clauses.iter().map(Clause::expr);
    let exprs = exprs.chain(numbers(prepared)).chain(&prepared.gain);
    variables * prepared.clauses.len() + exprs.map(size).sum::<usize>()
}
