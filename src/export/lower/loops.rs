//! Walks over lists. Ranges and comprehensions become loops, and build nothing.

use super::number::is_bit_test;
use super::work::Pass;
use super::{Binary, Expr, Lowering, Span, Stmt, Type, Value, Var};
use crate::base::Result;
use crate::export::Language;
use crate::lang::simplify::algebra::constant;
use crate::lang::tree::{self, Clause, Kind};
use crate::lang::{Function, Slot};

/// Nested loops multiply the copies of their body, so they must be few.
const MOST_SPELT_OUT: usize = 3;

/// Writes what is done with each item. It is called once, unless the order is `Any`.
pub type Body<'b, 'a> = &'b mut dyn FnMut(&mut Lowering<'a>, Value) -> Result<()>;

/// Whether what is done with a list's items depends on their order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Kept,
    Any,
}

impl<'a> Lowering<'a> {
    /// `hint` names the item, where it needs a variable.
    pub(super) fn each(&mut self, list: &tree::Expr, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        let body = &mut |this: &mut Self, item| {
            this.afford_each(list.at, "this loop", 1.0)?;
            body(this, item)
        };
        match &list.kind {
            Kind::Range(from, to) => {
                let (from, to) = (self.int(from)?, self.int(to)?);
                self.count(hint, from, to, Pass::Loop, body)
            }
            Kind::Comprehension(item, clauses) => self.clauses(clauses, &mut |this| {
                let item = this.value(item)?;
                body(this, item)
            }),
            Kind::List(items) if self.is_spelt_out(items) => {
                let items = items.iter().map(|it| self.fixed(hint, it));
                let items = items.collect::<Result<Vec<_>>>()?;
                items.into_iter().try_for_each(|item| body(self, item))
            }
            Kind::Call(set @ (Function::Squares | Function::Primes), limit) => {
                self.numbered_set(*set, &limit[0], hint, body)
            }
            Kind::Call(set @ (Function::Fibonacci | Function::Powers), arguments) => {
                self.each_member(*set, arguments, hint, body)
            }
            Kind::Call(Function::Divisors, number) => self.each_divisor(&number[0], hint, body),
            Kind::Call(Function::Digits, arguments) if self.order == Order::Any => {
                self.each_digit(arguments, hint, body)
            }
            Kind::Call(Function::Subsets, items) => self.each_subset(&items[0], hint, body),
            Kind::Slice(whole, bounds) if plain_step(bounds).is_some() => {
                self.each_in_slice(whole, bounds, body)
            }
            _ => {
                let list = self.value(list)?;
                self.each_of(&list, hint, body)
            }
        }
    }

    fn each_in_slice(
        &mut self,
        whole: &tree::Expr,
        bounds: &[Option<tree::Expr>; 3],
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let (whole, step) = (self.value(whole)?, plain_step(bounds).unwrap_or(1));
        let [from, to] = self.slice_ends(&whole, bounds)?;
        let last = to.shifted(-1);
        self.count("i", from, last.clone(), Pass::Loop, &mut |this, i| {
            let index = match step {
                1.. => i.code,
                _ => last.clone().minus(i.code),
            };
            let item = this.item(&whole, index);
            body(this, item)
        })?;
        if step.abs() > 1
            && let Some(Stmt::For(i, from, to, code)) = self.code.pop()
        {
            self.emit(Stmt::Stride(
                i,
                from,
                to,
                Expr::Number(step.abs().into()),
                code,
            ));
        }
        Ok(())
    }

    /// A list of constants is a table, which costs nothing to walk. Any other would have to be built.
    fn is_spelt_out(&self, items: &[tree::Expr]) -> bool {
        let varies = |item: &tree::Expr| !item.inputs().is_empty();
        let is_short = items.len() <= MOST_SPELT_OUT && items.iter().any(varies);
        items.len() == 1 || is_short && self.order == Order::Any
    }

    pub(super) fn in_order<T>(&mut self, order: Order, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.order, order);
        let written = write(self);
        self.order = outer;
        written
    }

    pub(super) fn each_of(&mut self, list: &Value, hint: &str, body: Body<'_, 'a>) -> Result<()> {
        let var = self.variable(hint, list.ty.item().unwrap_or(&list.ty).clone());
        let (code, ()) = self.repeated(Pass::Loop(list.lengths[0]), |this| {
            let item = this.item_as(list, Expr::Var(var));
            body(this, item)
        })?;
        self.emit(Stmt::Each(var, list.code.clone(), code));
        Ok(())
    }

    /// Counts from `from` to `to`.
    pub(super) fn count(
        &mut self,
        hint: &str,
        from: Expr,
        to: Expr,
        pass: fn(i128) -> Pass,
        body: Body<'_, 'a>,
    ) -> Result<()> {
        let to = self.settled("last", to);
        let gap = self.facts.span(&to.clone().minus(from.clone())).high;
        let span = Span::new(self.span(&from).low, self.span(&to).high);
        let var = self.variable(hint, Type::I64);
        let (code, ()) = self.repeated(pass(gap.clamp(0, Span::I64.high - 1) + 1), |this| {
            let counter = this.known(Expr::Var(var), span);
            this.facts.order(&from, &counter);
            this.facts.order(&counter, &to);
            let counter = this.number(counter);
            body(this, counter)
        })?;
        self.emit(Stmt::For(var, from, to, code));
        Ok(())
    }

    pub(super) fn clauses(
        &mut self,
        clauses: &[Clause],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        match clauses.split_first() {
            None => body(self),
            Some((Clause::If(_), _)) => {
                let filters = clauses.iter().take_while(|it| matches!(it, Clause::If(_)));
                let rest = &clauses[filters.clone().count()..];
                let tests = Vec::from_iter(filters.flat_map(|it| conjuncts(it.expr())));
                self.filtered(&tests, &mut |this| this.clauses(rest, body))
            }
            Some((Clause::For(slots, list), rest)) => {
                self.bind_each(slots, list, &mut |this| this.clauses(rest, body))
            }
        }
    }

    fn filtered(
        &mut self,
        tests: &[&tree::Expr],
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let [first, rest @ ..] = tests else {
            return body(self);
        };
        let (mut condition, mut rest) = (self.test(first)?, rest);
        // No processor can foresee a mask's bits, so one branch on both tests is twice as quick.
        if is_bit_test(&condition)
            && self.target.language != Language::Python
            && let [second, later @ ..] = rest
            && let mut draft = self.clone()
            && let other @ Expr::Binary(op, ..) = draft.test(second)?
            && op.is_comparison()
            && !other.has_calls()
            && draft.program.variables.len() == self.program.variables.len()
            && draft.hazards == self.hazards
        {
            *self = draft;
            (condition, rest) = (condition.masked(other), later);
        }
        self.when(condition, |this| this.filtered(rest, body))
    }

    /// One slot takes an item whole; several take the numbers of a tuple.
    pub(super) fn unpacked_for(&mut self, slots: &[Slot], item: Value) -> Vec<Value> {
        match slots {
            [_] => vec![item],
            _ => self.components(item),
        }
    }

    pub(super) fn bind_each(
        &mut self,
        slots: &[Slot],
        list: &tree::Expr,
        body: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let hint = match slots {
            [only] => self.frame.scope.name(*only),
            _ => "item",
        };
        self.each(list, hint, &mut |this, item| {
            let values = this.unpacked_for(slots, item);
            for (&slot, value) in slots.iter().zip(values) {
                this.bind(slot, value);
            }
            body(this)
        })
    }

    /// Nothing changes once it is made, so a slot may share a variable or a list.
    pub(super) fn bind(&mut self, slot: Slot, value: Value) {
        let value = match value.ty.is_list() || matches!(value.code, Expr::Var(_)) {
            true => value,
            false => self.named(self.frame.scope.name(slot), value),
        };
        self.frame.values.insert(slot, value);
    }
}

/// A slice's step, if it is a small constant, and the slice goes forwards or has no ends.
fn plain_step(bounds: &[Option<tree::Expr>; 3]) -> Option<i64> {
    let step = bounds[2].as_ref().map_or(Some(1), constant)?;
    let has_ends = bounds[..2].iter().any(Option::is_some);
    ((1..=100).contains(&step.saturating_abs()) && (step > 0 || !has_ends)).then_some(step)
}

fn conjuncts(test: &tree::Expr) -> Vec<&tree::Expr> {
    match &test.kind {
        Kind::Binary(Binary::And, a, b) => [conjuncts(a), conjuncts(b)].concat(),
        _ => vec![test],
    }
}

/// Leaves all the loops in `block` as soon as an assignment to `var` has made `is_done` true.
pub fn leave_loops(block: &mut Vec<Stmt>, var: Var, is_done: &Expr) {
    /// Says whether `block` assigns to `var`.
    fn leave(block: &mut Vec<Stmt>, var: Var, is_done: &Expr, is_in_loop: bool) -> bool {
        let mut assigns = false;
        for mut stmt in std::mem::take(block) {
            let is_loop = !matches!(stmt, Stmt::If(..));
            let mut inner = false;
            for body in stmt.parts().1 {
                inner |= leave(body, var, is_done, is_in_loop || is_loop);
            }
            let exit = Stmt::when(is_done.clone(), [Stmt::Break]);
            let exit = match &stmt {
                Stmt::Assign(own, Expr::Bool(true)) if *own == var => Some(Stmt::Break),
                Stmt::Assign(own, _) if *own == var => Some(exit),
                _ => (inner && is_loop).then_some(exit),
            };
            assigns |= inner || exit.is_some();
            block.push(stmt);
            if is_in_loop && exit == Some(Stmt::Break) {
                block.push(Stmt::Break);
                break;
            }
            block.extend(exit.filter(|_| is_in_loop));
        }
        assigns
    }
    if *is_done != Expr::Bool(false) {
        leave(block, var, is_done, false);
    }
}
