//! Writes variables, statements and blocks, and keeps what is known in step with them.

use super::{Binary, Expr, Lowering, Stmt, Table, Type, Value, Var, number, shared, work};
use crate::base::Result;

impl Lowering<'_> {
    pub(super) fn variable(&mut self, hint: &str, ty: Type) -> Var {
        self.program.variable(hint, ty)
    }

    pub(super) fn emit(&mut self, stmt: Stmt) {
        self.code.push(stmt);
    }

    pub(super) fn define(&mut self, hint: &str, ty: Type, value: Expr) -> Var {
        let var = self.variable(hint, ty);
        self.emit(Stmt::Let(var, value));
        var
    }

    pub(super) fn define_int(&mut self, hint: &str, value: Expr) -> Expr {
        Expr::Var(self.define(hint, Type::I64, value))
    }

    pub(super) fn define_empty(&mut self, hint: &str, ty: Type) -> Var {
        let var = self.variable(hint, ty);
        self.emit(Stmt::Empty(var));
        var
    }

    /// A list or struct that outlives the cases.
    pub(super) fn define_lasting(&mut self, hint: &str, ty: Type) -> Var {
        let var = self.variable(hint, ty);
        self.setup.push(Stmt::Empty(var));
        var
    }

    pub(super) fn accumulate(&mut self, var: Var, op: Binary, amount: Expr) {
        self.emit(Stmt::Assign(var, Expr::Var(var).with(op, amount)));
    }

    /// Stops the program where the binary would refuse the input.
    pub(super) fn require(&mut self, condition: Expr) {
        if condition != Expr::Bool(true) {
            self.emit(Stmt::call("require", [condition]));
        }
    }

    /// `smaller <= larger`, or plain truth where that is certain.
    pub(super) fn ordered(&mut self, smaller: &Expr, larger: &Expr) -> Expr {
        match (self.facts.proves(smaller, larger), smaller.constant()) {
            (true, _) => Expr::Bool(true),
            (false, Some(_)) => {
                number::compare(Binary::GreaterOrEqual, larger.clone(), smaller.clone())
            }
            (false, None) => number::compare(Binary::LessOrEqual, smaller.clone(), larger.clone()),
        }
    }

    /// Gives a number or a tuple a variable of its own.
    pub(super) fn named(&mut self, hint: &str, mut value: Value) -> Value {
        let var = Expr::Var(self.define(hint, value.ty.clone(), value.code.clone()));
        if matches!(value.ty, Type::I64 | Type::U64) {
            self.facts.equate(&var, &value.code);
            self.facts.bound(&var, value.span);
        }
        value.code = var;
        value
    }

    /// `code`, in a form that is cheap to repeat.
    pub(super) fn settled(&mut self, hint: &str, code: Expr) -> Expr {
        if !code.has_calls() && !code.any(&|part| matches!(part, Expr::Select(..))) {
            return code;
        }
        let value = self.number(code);
        self.named(hint, value).code
    }

    pub(super) fn table(&mut self, hint: &str, item: Type, items: Vec<Expr>) -> Expr {
        let tables = &mut self.program.tables;
        let known = tables
            .iter()
            .position(|table| table.item == item && table.items == items);
        Expr::Table(known.unwrap_or_else(|| {
            tables.push(Table {
                hint: hint.into(),
                item,
                items,
            });
            tables.len() - 1
        }))
    }

    /// Writes a block of its own, and forgets what was learnt there.
    pub(super) fn block<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Stmt>, T)> {
        self.enclosed(None, write)
    }

    /// `pass` says that the block is a loop's or a filter's.
    pub(super) fn enclosed<T>(
        &mut self,
        pass: Option<work::Pass>,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Stmt>, T)> {
        self.frame.outside.push(shared::Outside {
            code: std::mem::take(&mut self.code),
            pass,
            values: self.frame.values.clone(),
            facts: self.facts.enter(),
            depth: self.work.depth(),
        });
        let result = self.passing(pass, write)?;
        let outside = self.frame.outside.pop().expect("it was just pushed");
        self.facts.leave(outside.facts);
        self.frame
            .kept
            .retain(|kept| kept.level <= self.frame.outside.len());
        Ok((std::mem::replace(&mut self.code, outside.code), result))
    }

    /// A block that runs only where `condition` holds.
    pub(super) fn branch<T>(
        &mut self,
        condition: &Expr,
        write: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(Vec<Stmt>, T)> {
        self.repeated(work::Pass::Filter, |this| {
            this.facts.assume(condition);
            // A divisor that is less than its number is at most half of it.
            if let Some([divisor, whole]) = &this.frame.divisor
                && this.facts.proves(&divisor.clone().plus(1), whole)
            {
                let twice = divisor.clone().times(2);
                this.facts.order(&twice, whole);
            }
            write(this)
        })
    }

    pub(super) fn when(
        &mut self,
        condition: Expr,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if condition == Expr::Bool(true) {
            return write(self);
        }
        let (body, ()) = self.branch(&condition, write)?;
        self.emit(Stmt::when(condition, body));
        Ok(())
    }

    /// One value or another, of which only the chosen one is computed.
    pub(super) fn choose(
        &mut self,
        condition: Expr,
        then: impl FnOnce(&mut Self) -> Result<Value>,
        otherwise: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        match condition {
            Expr::Bool(true) => return then(self),
            Expr::Bool(false) => return otherwise(self),
            _ => {}
        }
        let (mut first, a) = self.branch(&condition, then)?;
        let (mut second, b) = self.branch(&condition.clone().negated(), otherwise)?;
        let mut chosen = a.clone();
        chosen.widen(&b);
        if first.is_empty() && second.is_empty() && !a.ty.is_list() {
            chosen.code = match (a.code, b.code) {
                (Expr::Bool(true), b) => condition.or(b),
                (Expr::Bool(false), b) => condition.negated().and(b),
                (a, Expr::Bool(true)) => condition.negated().or(a),
                (a, Expr::Bool(false)) => condition.and(a),
                (a, b) => condition.select(a, b),
            };
        } else {
            let var = self.variable("choice", a.ty.clone());
            end_with_choice(&mut first, var, &a);
            end_with_choice(&mut second, var, &b);
            self.code
                .extend([Stmt::Declare(var), Stmt::If(condition, first, second)]);
            chosen.code = Expr::Var(var);
        }
        if chosen.ty == Type::I64 {
            self.facts.bound(&chosen.code, chosen.span);
        }
        Ok(chosen)
    }
}

/// Where `value` is itself the choice that ends `branch`, that one sets `var` instead.
fn end_with_choice(branch: &mut Vec<Stmt>, var: Var, value: &Value) {
    match branch[..] {
        [.., Stmt::Declare(inner), Stmt::If(..)] if value.code == Expr::Var(inner) => {
            branch.remove(branch.len() - 2);
            Stmt::each_block(branch, &mut |block| {
                let targets = block.iter_mut().filter_map(Stmt::target);
                targets.filter(|it| **it == inner).for_each(|it| *it = var);
            });
        }
        _ => branch.push(Stmt::Assign(var, value.owned())),
    }
}
