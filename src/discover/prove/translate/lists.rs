//! The translation of loops, tuples and lists. A list is never built: its items are visited, and
//! those of a range all at once, as a new track.

use std::cmp::Ordering;

use super::Translator;
use super::functions::not_followed;
use crate::discover::prove::logic::{Attempt, Automaton, Term, Track, outside};
use crate::lang::eval::Value;
use crate::lang::tree::{Binary, Clause, Expr, Kind};
use crate::lang::{Function, Slot, Type};

/// A fixed range of up to this many numbers is visited one number at a time.
const LONGEST_UNROLLED: i128 = 8;

/// A number, or the numbers of a tuple.
pub type Item = Vec<Term>;
type Visit<'v> = dyn FnMut(&mut Translator, Item) -> Attempt<()> + 'v;
pub type Pass<'v> = dyn FnMut(&mut Translator) -> Attempt<()> + 'v;

/// An item of a list of bounded length, and where it is in the list.
struct Member {
    when: Automaton,
    item: Item,
}

impl Translator {
    /// Translates `body` under the guards and the variables of each kind of pass.
    pub fn each_pass(&mut self, clauses: &[Clause], body: &mut Pass) -> Attempt<()> {
        match clauses {
            [] => body(self),
            [Clause::If(test), rest @ ..] => {
                let guard = self.condition(test)?;
                self.under(&guard, |it| it.each_pass(rest, body)).map(drop)
            }
            [Clause::For(slots, list), rest @ ..] => self.each_item(list, &mut |this, item| {
                let width = item.len() / slots.len();
                for (&slot, numbers) in slots.iter().zip(item.chunks(width)) {
                    this.bind(slot, numbers);
                }
                this.each_pass(rest, body)?;
                this.varying.retain(|slot, _| !slots.contains(slot));
                Ok(())
            }),
        }
    }

    fn bind(&mut self, slot: Slot, item: &[Term]) {
        let constant = |term: &Term| i64::try_from(term.as_constant()?).ok();
        match item.iter().map(constant).collect::<Option<Vec<i64>>>() {
            Some(numbers) if numbers.len() == 1 => self.env.set_int(slot, numbers[0]),
            Some(numbers) => self.env.set(slot, numbers.into()),
            None => drop(self.varying.insert(slot, item.to_vec())),
        }
    }

    fn constants(&self, numbers: &[i64]) -> Item {
        let constant = |&number: &i64| self.terms.constant(number.into());
        numbers.iter().map(constant).collect()
    }

    fn each_item(&mut self, list: &Expr, visit: &mut Visit) -> Attempt<()> {
        let Some(width) = list.ty.item().and_then(Type::width) else {
            return outside("it has a list of lists");
        };
        if !matches!(list.kind, Kind::Range(..))
            && let Some(value) = self.evaluate(list)?
        {
            return value.numbers().chunks(width).try_for_each(|numbers| {
                self.space().spend(200)?;
                visit(self, self.constants(numbers))
            });
        }
        match &list.kind {
            Kind::Range(low, high) => {
                let (low, high) = (self.number(low)?, self.number(high)?);
                self.each_in_range(&low, &high, visit)
            }
            Kind::List(items) => items.iter().try_for_each(|item| {
                let item = self.item(item)?;
                visit(self, item)
            }),
            Kind::Comprehension(item, clauses) => self.each_pass(clauses, &mut |this| {
                let item = this.item(item)?;
                visit(this, item)
            }),
            Kind::Shared(_, list) => self.each_item(list, visit),
            Kind::Concat(left, right) => {
                self.each_item(left, visit)?;
                self.each_item(right, visit)
            }
            Kind::If(condition, then, otherwise) => {
                let holds = self.condition(condition)?;
                self.under(&holds, |it| it.each_item(then, visit))?;
                self.under(&holds.not()?, |it| it.each_item(otherwise, visit))?;
                Ok(())
            }
            Kind::Call(function @ (Function::Powers | Function::Fibonacci), arguments) => {
                let base = arguments.first().filter(|_| *function == Function::Powers);
                let (stride, track) = (self.stride(base)?, self.space().new_track());
                let last = self.number(&arguments[arguments.len() - 1])?;
                let members = self.space().lone_one(track, stride)?;
                self.each_on_track(track, &members, &self.terms.track(track), &last, visit)
            }
            Kind::Call(Function::Sorted, arguments) if width == 1 => {
                let mut sorted = self.sorted(&arguments[0])?.into_iter();
                sorted.try_for_each(|number| visit(self, vec![number]))
            }
            Kind::Call(function, _) => not_followed(*function),
            Kind::Variable(_) | Kind::Index(..) | Kind::Slice(..) => {
                outside("it takes a part of a list that varies")
            }
            Kind::Number(_)
            | Kind::Unary(..)
            | Kind::Binary(..)
            | Kind::In(..)
            | Kind::Same(..)
            | Kind::Tuple(_)
            | Kind::Recur(_)
            | Kind::Result(_) => outside("a number stands for a list"),
        }
    }

    fn each_in_range(&mut self, low: &Term, high: &Term, visit: &mut Visit) -> Attempt<()> {
        if let (Some(low), Some(high)) = (low.as_constant(), high.as_constant())
            && high - low < LONGEST_UNROLLED
        {
            return (low..=high).try_for_each(|it| visit(self, vec![self.terms.constant(it)]));
        }
        let track = self.space().new_track();
        let mut terms = self.terms.clone();
        terms.free.push(track);
        // A track is never negative, so where the range may be, it counts from the low end.
        let number = match terms.is_negative(low)?.is_empty() {
            true => terms.track(track),
            false => terms.add(low, 1, &terms.track(track))?,
        };
        let from_low = terms.compare(&number, Ordering::is_ge, low)?;
        self.each_on_track(track, &from_low, &number, high, visit)
    }

    /// Visits `number`, a term of a new track, for all `members` that take it no further than `last`.
    fn each_on_track(
        &mut self,
        track: Track,
        members: &Automaton,
        number: &Term,
        last: &Term,
        visit: &mut Visit,
    ) -> Attempt<()> {
        self.terms.free.push(track);
        let guard = members.and(&self.terms.compare(number, Ordering::is_le, last)?)?;
        self.under(&guard, |this| visit(this, vec![number.clone()]))?;
        self.terms.free.pop();
        Ok(())
    }

    pub fn item(&mut self, expr: &Expr) -> Attempt<Item> {
        if expr.ty.is_scalar() {
            return Ok(vec![self.number(expr)?]);
        }
        let Some(width) = expr.ty.width() else {
            return outside("it has a list of lists");
        };
        if let Some(value) = self.evaluate(expr)? {
            Ok(self.constants(value.numbers()))
        } else if let Kind::Tuple(numbers) = &expr.kind {
            numbers.iter().map(|it| self.number(it)).collect()
        } else if let Kind::Variable(slot) = &expr.kind {
            Ok(self.varying[slot].clone())
        } else if let Kind::Index(list, index) = &expr.kind {
            self.index(list, index)
        } else if let Kind::If(condition, then, otherwise) = &expr.kind {
            let condition = self.condition(condition)?;
            let number = |place| {
                self.branch(&condition, |this, holds| {
                    Ok(this
                        .item(if holds { then } else { otherwise })?
                        .swap_remove(place))
                })
            };
            (0..width).map(number).collect()
        } else {
            outside("automata cannot follow one of its tuples")
        }
    }

    /// Where some item of `list` passes `test`.
    pub fn exists(
        &mut self,
        list: &Expr,
        test: impl Fn(&mut Self, &[Term]) -> Attempt<Automaton>,
    ) -> Attempt<Automaton> {
        let (outer, guards) = (self.terms.clone(), self.guards.len());
        let mut set = outer.space.truth(false);
        self.each_item(list, &mut |this, item| {
            let passes = test(this, &item)?.and(&this.guards_from(guards)?)?;
            set = set.or(&outer.hide_helpers(&passes)?)?;
            Ok(())
        })?;
        Ok(set)
    }

    pub fn equal(&self, a: &[Term], b: &[Term]) -> Attempt<Automaton> {
        let mut all = self.space().truth(a.len() == b.len());
        for (a, b) in a.iter().zip(b) {
            all = all.and(&self.terms.compare(a, Ordering::is_eq, b)?)?;
        }
        Ok(all)
    }

    pub fn membership(&mut self, item: &Expr, list: &Expr) -> Attempt<Automaton> {
        let sought = self.item(item)?;
        self.exists(list, |this, item| this.equal(item, &sought))
    }

    pub fn sameness(&mut self, left: &Expr, right: &Expr) -> Attempt<Automaton> {
        let (left, right) = (self.items(left)?, self.items(right)?);
        self.equal(&left.concat(), &right.concat())
    }

    fn members(&mut self, list: &Expr) -> Attempt<Vec<Member>> {
        let (tracks, guards, mut members) = (self.terms.free.len(), self.guards.len(), Vec::new());
        self.each_item(list, &mut |this, item| {
            if this.terms.free.len() > tracks {
                return outside("it adds up or indexes a long list");
            }
            let when = this.guards_from(guards)?;
            members.push(Member { when, item });
            Ok(())
        })?;
        Ok(members)
    }

    /// Of a list whose length does not vary.
    pub fn items(&mut self, list: &Expr) -> Attempt<Vec<Item>> {
        let item = |member: Member| match member.when.not()?.is_empty() {
            true => Ok(member.item),
            false => outside("it has a list whose length varies"),
        };
        self.members(list)?.into_iter().map(item).collect()
    }

    /// Joins with `op` what each item is `worth`, starting from 0.
    pub fn total(
        &mut self,
        op: Binary,
        list: &Expr,
        worth: impl Fn(&mut Self, &[Term]) -> Attempt<Term>,
    ) -> Attempt<Term> {
        let zero = self.terms.constant(0);
        let mut total = zero.clone();
        for Member { when, item } in self.members(list)? {
            let worth = worth(self, &item)?;
            total = self.operate(op, &total, &self.terms.choose(&when, &worth, &zero)?)?;
        }
        Ok(total)
    }

    fn sorted(&mut self, list: &Expr) -> Attempt<Vec<Term>> {
        let mut numbers = self.items(list)?.concat();
        for late in 1..numbers.len() {
            for early in 0..late {
                let (a, b) = (&numbers[early], &numbers[late]);
                let in_order = self.terms.compare(a, Ordering::is_le, b)?;
                let choose = |a, b| self.terms.choose(&in_order, a, b);
                (numbers[early], numbers[late]) = (choose(a, b)?, choose(b, a)?);
            }
        }
        Ok(numbers)
    }

    /// `min` or `max` of a list.
    pub fn extreme(&mut self, function: Function, list: &Expr) -> Attempt<Term> {
        let mut sorted = self.sorted(list)?.into_iter();
        let extreme = match function == Function::Least {
            true => sorted.next(),
            false => sorted.next_back(),
        };
        extreme.map_or_else(|| outside("it has min or max of an empty list"), Ok)
    }

    /// An item of a list or a tuple.
    pub fn index(&mut self, list: &Expr, index: &Expr) -> Attempt<Item> {
        let index = self.number(index)?;
        let Some(index) = self.finite(&index)? else {
            return outside("it indexes a list by a variable");
        };
        let offset = |index: i64, length: usize| {
            let length = length as i64;
            (-length..length)
                .contains(&index)
                .then(|| index.rem_euclid(length) as usize)
        };
        let is_flat = list.ty.item().is_none_or(Type::is_scalar);
        if let Some(table @ Value::Flat(_)) = self.evaluate(list)?.filter(|_| is_flat) {
            let (table, nothing) = (table.numbers(), self.space().truth(false));
            let look_up = |index, _| Some(table[offset(index, table.len())?]);
            return Ok(vec![self.apply([&index, &nothing], look_up)?]);
        }
        let items = match list.ty {
            Type::Tuple(_) => self.item(list)?.into_iter().map(|it| vec![it]).collect(),
            _ => self.items(list)?,
        };
        let number = |place: usize| {
            self.by_value(&index, |_, index| {
                Ok(offset(index as i64, items.len()).map(|it| items[it][place].clone()))
            })
        };
        let width = list.ty.item().and_then(Type::width).unwrap_or(1);
        (0..width).map(number).collect()
    }
}
