//! A move's clauses as stages that blocks of rows flow through. A filter drops rows. A loop
//! multiplies them: a long one makes blocks of its own, and short ones share a block.

use super::column::{BLOCK, Column, Rows, View};
use super::node::{Frame, Inputs, Node, run_all};
use super::wide;
use crate::lang::eval::loops::{Loop, range_length};
use crate::lang::eval::number::cost;
use crate::lang::eval::{Env, Flow, Stop, builtin, number_theory};
use crate::lang::simplify::algebra::constant;
use crate::lang::tree::{Binary, Clause, Expr, Kind};
use crate::lang::{Function, Slot, Type};

/// A loop with this many passes gets blocks of its own, in which outer variables do not vary.
const LONG_LOOP: usize = 96;

/// What takes the blocks that leave a stage.
pub type Next<'n> = dyn FnMut(&Frame, &mut Env) -> Flow + 'n;

/// How the passes of a loop must come out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    ByRow,
    /// Each pass takes all the rows at once, and its variables are no columns. This is for loops
    /// that are the same in every row.
    ByPass,
    Any,
}

pub struct Stage {
    action: Action,
    output: Output,
}

enum Action {
    Filter(Node),
    Range([Node; 2], usize),
    /// `divisors`, `digits`, or `spf` for the different prime factors, and room for one list.
    Call(Function, [Node; 2], Vec<i64>),
    /// The last digit of every row, then the one before it, and so on.
    Digits([Node; 2], Box<Digits>),
    List(Loop, Inputs),
    Passes(Loop),
}

/// The rows that have digits left, and room for those that will on the next pass.
#[derive(Default)]
struct Digits {
    rest: Column,
    shorter: Column,
    spare: Column,
}

struct Output {
    frame: Frame,
    /// The columns of the frame before that something later reads.
    live: Vec<usize>,
    /// The loop's own first column, and how many it has.
    first: usize,
    width: usize,
    /// For each row of short loops' block so far, the row that it came from.
    parents: Vec<u16>,
    cost: u64,
}

/// The items of one run of a loop.
#[derive(Clone, Copy)]
enum Items<'i> {
    From(i64),
    Listed(&'i [i64]),
}

/// Whether the variables of a clause can be columns.
pub fn binds_numbers(clause: &Clause) -> bool {
    match clause {
        Clause::For(slots, list) => list.ty.item() == Some(&Type::of_width(slots.len())),
        Clause::If(_) => true,
    }
}

/// Whether the two are a loop over divisors and a filter for primes. Just those are then listed.
fn keeps_primes(clause: &Clause, next: Option<&Clause>) -> bool {
    let (Clause::For(slots, list), Some(Clause::If(test))) = (clause, next) else {
        return false;
    };
    matches!(list.kind, Kind::Call(Function::Divisors, _))
        && matches!(&test.kind, Kind::Call(Function::IsPrime, of) if of[0].is_variable(slots[0]))
}

impl Stage {
    /// Adds the variables that become columns to `variables`. `results` are worked out after the
    /// clauses, which takes `work`.
    pub fn all(
        clauses: &[Clause],
        variables: &mut Vec<Slot>,
        results: &[&Expr],
        work: u64,
        order: Order,
    ) -> Vec<Self> {
        let stage = |(index, clause)| {
            let inside: &[Clause] = &clauses[index + 1..];
            let later = inside
                .iter()
                .map(Clause::expr)
                .chain(results.iter().copied());
            // A pass pays for all that comes before the passes of the next loop.
            let next_loop = inside.iter().position(|it| matches!(it, Clause::For(..)));
            let own = &inside[..next_loop.map_or(inside.len(), |index| index + 1)];
            let own: u64 = own.iter().map(|it| cost(it.expr())).sum();
            let cost = 2 + own + next_loop.map_or(work, |_| 0);
            let action = Action::new(clause, inside.first(), variables, order);
            let first = variables.len() + 1;
            let is_live = |&column: &usize| {
                column == 0 || later.clone().any(|expr| expr.uses(variables[column - 1]))
            };
            let live = (0..first).filter(is_live).collect();
            if order != Order::ByPass {
                variables.extend(clause.binds());
            }
            let output = Output {
                frame: Frame::with_variables(variables.len()),
                live,
                first,
                width: variables.len() + 1 - first,
                parents: Vec::new(),
                cost,
            };
            Self { action, output }
        };
        let is_needed = |&(index, clause): &(usize, &Clause)| {
            order == Order::ByPass || index == 0 || !keeps_primes(&clauses[index - 1], Some(clause))
        };
        (clauses.iter().enumerate().filter(is_needed).map(stage)).collect()
    }

    /// Sends `frame` through `stages`, and what comes out to `end`.
    pub fn flow(stages: &mut [Self], frame: &Frame, env: &mut Env, end: &mut Next) -> Flow {
        match stages.split_first_mut() {
            Some((stage, rest)) => stage.run(frame, env, &mut |frame, env| {
                Self::flow(rest, frame, env, end)
            }),
            None => end(frame, env),
        }
    }

    fn run(&mut self, frame: &Frame, env: &mut Env, next: &mut Next) -> Flow {
        let output = &mut self.output;
        output.parents.clear();
        match &mut self.action {
            Action::Filter(test) => {
                test.run(frame, env)?;
                return output.filter(frame, test.view(frame).rows, env, next);
            }
            Action::Range(ends, at) => {
                let [low, high] = run_all(ends, frame, env)?;
                for row in 0..frame.size {
                    let count = range_length(low.at(row), high.at(row));
                    env.allow_steps(count, *at)?;
                    let count = usize::try_from(count).map_err(|_| Stop)?;
                    output.add(frame, row, Items::From(low.at(row)), count, env, next)?;
                }
            }
            Action::Call(function, arguments, list) => {
                let [a, b] = run_all(arguments, frame, env)?;
                env.spend(frame.size as u64 * builtin::cost_of_size(*function, a.bits & i64::MAX))?;
                for row in 0..frame.size {
                    number_theory::unordered(*function, [a.at(row), b.at(row)], list)
                        .ok_or(Stop)?;
                    output.add(frame, row, Items::Listed(list), list.len(), env, next)?;
                }
            }
            Action::Digits(arguments, digits) => {
                let [numbers, base] = run_all(arguments, frame, env)?;
                (numbers.bits >= 0).then_some(()).ok_or(Stop)?;
                digits.rest.copy(numbers);
                return output.send_digits(frame, digits, base, env, next);
            }
            Action::Passes(each) => {
                let items = each.open(env)?;
                for index in 0..items.count {
                    each.bind(&items, index, env);
                    env.spend(frame.size as u64 * output.cost)?;
                    next(frame, env)?;
                }
            }
            Action::List(list, inputs) => {
                let varies = inputs.vary(frame);
                inputs.load(frame, 0, env);
                let mut items = list.open(env)?;
                for row in 0..frame.size {
                    if varies && row > 0 {
                        inputs.load(frame, row, env);
                        items = list.open(env)?;
                    }
                    let numbers = Items::Listed(items.numbers(output.width));
                    output.add(frame, row, numbers, items.count as usize, env, next)?;
                }
            }
        }
        output.flush(frame, env, next)
    }
}

impl Action {
    fn new(clause: &Clause, next: Option<&Clause>, variables: &[Slot], order: Order) -> Self {
        let node = |expr: &Expr| Node::new(expr, variables);
        let call = |function, of: &[Expr]| {
            Self::Call(
                function,
                [node(&of[0]), node(&of[of.len() - 1])],
                Vec::new(),
            )
        };
        match (clause, &clause.expr().kind) {
            (Clause::If(_), Kind::Binary(Binary::NotEqual, test, zero))
                if constant(zero) == Some(0) =>
            {
                Self::Filter(node(test))
            }
            (Clause::If(test), _) => Self::Filter(node(test)),
            (Clause::For(slots, list), _) if order == Order::ByPass => {
                Self::Passes(Loop::new(slots, list))
            }
            (_, Kind::Range(low, high)) => Self::Range([node(low), node(high)], clause.expr().at),
            (_, Kind::Call(Function::Digits, of))
                if order == Order::Any && constant(&of[1]) > Some(1) =>
            {
                Self::Digits([node(&of[0]), node(&of[1])], Box::default())
            }
            (_, Kind::Call(Function::Divisors, of)) if keeps_primes(clause, next) => {
                call(Function::Spf, of)
            }
            (_, Kind::Call(it @ (Function::Divisors | Function::Digits), of)) => call(*it, of),
            (Clause::For(slots, list), _) => {
                Self::List(Loop::new(slots, list), Inputs::of(list, variables))
            }
        }
    }
}

/// How many of `size` rows are not 0.
fn kept(keep: Rows, size: usize) -> usize {
    match keep {
        Rows::Same(keep) => size * usize::from(keep != 0),
        Rows::Each(keep) => wide::run_widest(
            #[inline(always)]
            || keep.iter().filter(|&&keep| keep != 0).count(),
        ),
    }
}

impl Output {
    fn filter(&mut self, frame: &Frame, keep: Rows, env: &mut Env, next: &mut Next) -> Flow {
        let size = kept(keep, frame.size);
        match keep {
            _ if size == 0 => Ok(()),
            Rows::Each(keep) if size < frame.size => {
                for &column in &self.live {
                    self.frame.columns[column].compress(frame.columns[column].view(), keep);
                }
                self.frame.size = size;
                next(&self.frame, env)
            }
            _ => next(frame, env),
        }
    }

    fn send_digits(
        &mut self,
        frame: &Frame,
        digits: &mut Digits,
        base: View,
        env: &mut Env,
        next: &mut Next,
    ) -> Flow {
        let Digits {
            rest,
            shorter,
            spare,
        } = digits;
        for &column in &self.live {
            self.frame.columns[column].copy(frame.columns[column].view());
        }
        let mut size = frame.size;
        while size > 0 {
            self.frame.columns[self.first].binary(Binary::Modulo, rest.view(), base);
            self.send(size, env, next)?;
            shorter.binary(Binary::Divide, rest.view(), base);
            let left = kept(shorter.view().rows, size);
            match shorter.view().rows {
                Rows::Each(keep) if 0 < left && left < size => {
                    rest.compress(shorter.view(), keep);
                    for &column in &self.live {
                        spare.compress(self.frame.columns[column].view(), keep);
                        std::mem::swap(spare, &mut self.frame.columns[column]);
                    }
                }
                _ => std::mem::swap(rest, shorter),
            }
            size = left;
        }
        Ok(())
    }

    /// Adds the `count` passes of a loop on one row of `frame`.
    #[inline(always)]
    fn add(
        &mut self,
        frame: &Frame,
        row: usize,
        items: Items,
        count: usize,
        env: &mut Env,
        next: &mut Next,
    ) -> Flow {
        if count >= LONG_LOOP || self.parents.len() + count > BLOCK {
            self.flush(frame, env, next)?;
        }
        if count < LONG_LOOP {
            let filled = self.parents.len();
            self.write(items, 0, filled..filled + count);
            self.parents.resize(filled + count, row as u16);
            return Ok(());
        }
        for &column in &self.live {
            self.frame.columns[column].set_same(frame.columns[column].view().at(row));
        }
        for start in (0..count).step_by(BLOCK) {
            let size = BLOCK.min(count - start);
            if let Items::From(low) = items {
                let numbers =
                    (start..start + size).map(move |index| low.wrapping_add(index as i64));
                self.frame.columns[self.first].fill(numbers);
            } else {
                self.write(items, start, 0..size);
                self.seal(size);
            }
            self.send(size, env, next)?;
        }
        Ok(())
    }

    /// Writes items from `start` on into `rows` of the loop's columns.
    #[inline(always)]
    fn write(&mut self, items: Items, start: usize, rows: std::ops::Range<usize>) {
        let columns = &mut self.frame.columns[self.first..];
        match (items, columns) {
            (Items::From(low), [column]) => column.count_from(low.wrapping_add(start as i64), rows),
            (Items::Listed(numbers), [column]) => {
                column.cells()[rows.clone()].copy_from_slice(&numbers[start..][..rows.len()]);
            }
            (Items::Listed(numbers), columns) => {
                for (row, tuple) in rows.zip(numbers.chunks(self.width).skip(start)) {
                    for (column, &number) in columns.iter_mut().zip(tuple) {
                        column.cells()[row] = number;
                    }
                }
            }
            (Items::From(_), _) => {}
        }
    }

    /// Sends on the block of short loops.
    fn flush(&mut self, frame: &Frame, env: &mut Env, next: &mut Next) -> Flow {
        let size = self.parents.len();
        if size == 0 {
            return Ok(());
        }
        for &column in &self.live {
            self.frame.columns[column].gather(frame.columns[column].view(), &self.parents);
        }
        self.parents.clear();
        self.seal(size);
        self.send(size, env, next)
    }

    fn seal(&mut self, size: usize) {
        let own = &mut self.frame.columns[self.first..];
        own.iter_mut().for_each(|column| column.seal(size));
    }

    fn send(&mut self, size: usize, env: &mut Env, next: &mut Next) -> Flow {
        self.frame.size = size;
        env.spend(size as u64 * self.cost)?;
        next(&self.frame, env)
    }
}
