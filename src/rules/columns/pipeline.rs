//! One move over columns: its stages, and the numbers of the options that come out of them.

use super::column::View;
use super::node::{Frame, Node};
use super::stage::{Order, Stage};
use crate::lang::eval::{Env, Flow};
use crate::lang::simplify::algebra::size;
use crate::lang::tree::{Clause, Expr, Signature};
use crate::lang::{Slot, Type};
use crate::rules::prepare::Prepared;
use crate::rules::walk::MoveCode;

/// Takes a block of options: the row of the batch that each belongs to, their numbers, and their
/// count.
pub type Sink<'s> = dyn FnMut(View, &[View], usize, &mut Env) -> Flow + 's;

pub struct Pipeline {
    stages: Vec<Stage>,
    numbers: Vec<Node>,
}

impl Pipeline {
    /// `None` for a move whose options or variables do not fit columns.
    pub fn new(prepared: &Prepared, code: &MoveCode, signature: &Signature) -> Option<Self> {
        let is_number = |&slot: &Slot| *signature.scope.ty(slot) == Type::Int;
        let binds_numbers = |clause: &Clause| match clause {
            Clause::For(slots, _) => slots.iter().all(is_number),
            Clause::If(_) => true,
        };
        let has_plain_parts = prepared.is_plain() && !prepared.parts.is_empty();
        if !has_plain_parts || !prepared.clauses.iter().all(binds_numbers) {
            return None;
        }
        let exprs = exprs(prepared);
        let mut variables = signature.coordinates.clone();
        let mut costs = code.loops.loops.iter().map(|each| each.cost);
        let mut stages = Vec::new();
        for (index, clause) in prepared.clauses.iter().enumerate() {
            let cost = match clause {
                Clause::For(..) => costs.next()?,
                Clause::If(_) => 0,
            };
            stages.push(Stage::new(
                clause,
                &mut variables,
                &exprs[index + 1..],
                cost,
                Order::ByRow,
            ));
        }
        let node = |number: &&Expr| Node::new(number, &variables);
        let numbers = exprs[stages.len()..].iter().map(node).collect();
        Some(Self { stages, numbers })
    }

    pub fn run(&mut self, positions: &Frame, env: &mut Env, sink: &mut Sink) -> Flow {
        Stage::flow(&mut self.stages, positions, env, &mut |frame, env| {
            for node in &mut self.numbers {
                node.run(frame, env)?;
            }
            let numbers: Vec<View> = self.numbers.iter().map(|node| node.view(frame)).collect();
            sink(frame.columns[0].view(), &numbers, frame.size, env)
        })
    }
}

/// All that a move works out: each clause's expression, the coordinates of each part, and for a run
/// its steps and how many options follow the first.
fn exprs(prepared: &Prepared) -> Vec<&Expr> {
    let mut exprs = Vec::from_iter(prepared.clauses.iter().map(Clause::expr));
    exprs.extend(prepared.numbers());
    if let Some(run) = &prepared.run {
        exprs.extend(run.steps.iter().chain([&run.more]));
    }
    exprs
}

/// How many columns a move takes, roughly.
pub fn terms(prepared: &Prepared) -> usize {
    let variables = prepared.clauses.len() + prepared.numbers().count();
    variables * prepared.clauses.len() + exprs(prepared).into_iter().map(size).sum::<usize>()
}
