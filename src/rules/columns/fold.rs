//! `min`, `max`, `sum` or `xor` of a list that each row has of its own, with no list built.

use super::column::{BLOCK, Column, Rows};
use super::node::{Frame, Node};
use super::stage::{Order, Stage, binds_numbers};
use crate::lang::eval::number::cost;
use crate::lang::eval::{Env, Flow, Stop};
use crate::lang::tree::{Clause, Expr, Kind};
use crate::lang::{Function, Slot, Type};

/// Stands for the item of a list that no clause names. No closure reads it.
const ITEM: Slot = Slot(usize::MAX);

pub struct Fold {
    function: Function,
    /// The rows, numbered afresh, with the `inputs` among their columns.
    rows: Frame,
    inputs: Vec<usize>,
    stages: Vec<Stage>,
    item: Node,
}

impl Fold {
    /// `None` for a call that does not fit columns.
    pub fn new(function: Function, list: &Expr, variables: &[Slot]) -> Option<Self> {
        use Function::{Greatest, Least, Len, Sum, Xor};
        let (mut item, clauses) = match &list.kind {
            _ if !matches!(function, Least | Greatest | Sum | Xor | Len) => return None,
            Kind::Comprehension(item, clauses) => (*item.clone(), clauses.clone()),
            Kind::Call(Function::Digits | Function::Divisors, _) => (
                Expr::int(Kind::Variable(ITEM), list.at),
                vec![Clause::For(vec![ITEM], list.clone())],
            ),
            _ => return None,
        };
        (item.ty == Type::Int && clauses.iter().all(binds_numbers)).then_some(())?;
        if function == Len {
            // An item is still worked out, since it may fail.
            let one = Expr::number(1, item.at);
            item = Expr::choice(item, one.clone(), one, list.at);
        }
        let mut inner = variables.to_vec();
        let stages = Stage::all(&clauses, &mut inner, &[&item], cost(&item), Order::Any);
        let inputs = (1..=variables.len()).filter(|&column| list.uses(variables[column - 1]));
        Some(Self {
            function,
            rows: Frame::with_variables(variables.len()),
            inputs: inputs.collect(),
            stages,
            item: Node::new(&item, &inner),
        })
    }

    /// Stops if some row has no result.
    pub fn run(&mut self, frame: &Frame, result: &mut Column, env: &mut Env) -> Flow {
        let varies = |&column: &usize| matches!(frame.columns[column].view().rows, Rows::Each(_));
        let size = if self.inputs.iter().any(varies) {
            frame.size
        } else {
            1
        };
        self.rows.size = size;
        self.rows.columns[0].fill((0..size).map(|row| row as i64));
        for &column in &self.inputs {
            self.rows.columns[column].copy(frame.columns[column].view());
        }
        let totals = result.cells();
        match self.function {
            Function::Least => self.fold(totals, i64::MAX, env, |a, b| Some(a.min(b)))?,
            Function::Greatest => self.fold(totals, i64::MIN, env, |a, b| Some(a.max(b)))?,
            Function::Xor => self.fold(totals, 0, env, |a, b| Some(a ^ b))?,
            _ => self.fold(totals, 0, env, i64::checked_add)?,
        }
        // Such a total most likely comes of an empty list. The slower path knows.
        let is_extreme = |&total: &i64| total == i64::MAX || total == i64::MIN;
        (!totals[..size].iter().any(is_extreme))
            .then_some(())
            .ok_or(Stop)?;
        result.seal(size);
        Ok(())
    }

    fn fold(
        &mut self,
        totals: &mut [i64; BLOCK],
        start: i64,
        env: &mut Env,
        step: impl Fn(i64, i64) -> Option<i64>,
    ) -> Flow {
        totals[..self.rows.size].fill(start);
        Stage::flow(&mut self.stages, &self.rows, env, &mut |frame, env| {
            self.item.run(frame, env)?;
            let mut include = |owner: i64, item| {
                let total = &mut totals[owner as usize % BLOCK];
                *total = step(*total, item).ok_or(Stop)?;
                Ok(())
            };
            let (owners, items) = (frame.columns[0].view(), self.item.view(frame));
            match (owners.rows, items.rows) {
                (Rows::Each(owners), Rows::Each(items)) => {
                    (owners.iter().zip(items)).try_for_each(|(&owner, &item)| include(owner, item))
                }
                (Rows::Same(owner), Rows::Each(items)) => {
                    let total = &mut totals[owner as usize % BLOCK];
                    *total = items.iter().copied().try_fold(*total, &step).ok_or(Stop)?;
                    Ok(())
                }
                _ => (0..frame.size).try_for_each(|row| include(owners.at(row), items.at(row))),
            }
        })
    }
}
