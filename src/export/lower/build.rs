//! Lists that are made from others: joined, cut, sorted or changed in one place.

use super::fold::is_stored;
use super::list::grow;
use super::loops::Order;
use super::{Binary, Expr, Lowering, Stmt, Type, Value, Var, type_of};
use crate::base::Result;
use crate::lang::Function;
use crate::lang::tree::{self, Kind};

/// A list that is being made.
struct Building {
    var: Var,
    list: Value,
    /// Its exact length, while that is known.
    length: Option<Expr>,
}

/// What is known of a list that differs from an older one in one item.
#[derive(Clone)]
pub struct Change {
    /// For facts only. It is unknown after more than one change.
    sum: Option<Expr>,
    /// The only item that may be negative.
    pub doubtful: Option<Expr>,
}

impl Lowering<'_> {
    pub(super) fn change_of(&self, list: &Value) -> Option<&Change> {
        match list.code {
            Expr::Var(var) => self.changes.get(&var),
            _ => None,
        }
    }

    /// The sum of a list's items, as facts know it. It is never computed.
    pub(super) fn sum_of_items(&self, list: &Value) -> Expr {
        let known = self.change_of(list).and_then(|it| it.sum.clone());
        known.unwrap_or_else(|| Expr::call("sum", [list.code.clone()]))
    }

    /// The sum of a list of numbers without one item, unless the list has been changed.
    fn sum_without(&mut self, list: &Value, index: &Expr) -> Option<Expr> {
        let is_plain = list.ty == Type::I64.list() && self.change_of(list).is_none();
        is_plain.then(|| {
            let item = self.item(list, index.clone());
            self.sum_of_items(list).minus(item.code)
        })
    }

    /// The items of `source`, in a new list.
    pub(super) fn collected(&mut self, source: &tree::Expr) -> Result<Value> {
        let (var, list) = self.empty_list(type_of(&source.ty, &Type::I64));
        let length = Some(Expr::Number(0));
        let mut building = Building { var, list, length };
        self.in_order(Order::Kept, |this| this.extend(&mut building, source))?;
        if let Some(length) = &building.length {
            self.facts.equate(&building.list.size(), length);
        }
        Ok(building.list)
    }

    fn extend(&mut self, building: &mut Building, source: &tree::Expr) -> Result<()> {
        let (list, from, to) = match &source.kind {
            Kind::Concat(a, b) => {
                return [a, b].iter().try_for_each(|it| self.extend(building, it));
            }
            Kind::List(items) => {
                for item in items {
                    let item = self.value(item)?;
                    grow(&mut building.list, &item, 1);
                    self.emit(Stmt::Push(building.var, item.owned()));
                    building.length = building.length.take().map(|it| it.shifted(1));
                }
                return Ok(());
            }
            Kind::Slice(list, bounds) if bounds[2].is_none() => {
                let list = self.value(list)?;
                let [from, to] = self.slice_ends(&list, bounds)?;
                (list, from, to)
            }
            _ if is_stored(source) => {
                let list = self.value(source)?;
                let length = self.length(&list);
                if let Some(start) = self
                    .code
                    .last_mut()
                    .filter(|it| **it == Stmt::Empty(building.var))
                {
                    *start = Stmt::Let(building.var, list.owned());
                    building.list = list.at(Expr::Var(building.var));
                    building.length = Some(length);
                    return Ok(());
                }
                (list, Expr::Number(0), length)
            }
            _ => return self.push_each(building, source),
        };
        let count = to.clone().minus(from.clone());
        let item = list.item_at(Expr::Number(0));
        grow(
            &mut building.list,
            &item,
            self.facts.span(&count).high.clamp(0, list.lengths[0]),
        );
        let is_exact = self.facts.proves(&from, &to);
        building.length = building
            .length
            .take()
            .filter(|_| is_exact)
            .map(|it| it.with(Binary::Add, count));
        self.emit(Stmt::call(
            "append",
            [Expr::Lend(building.var), list.lent(), from, to],
        ));
        Ok(())
    }

    fn push_each(&mut self, building: &mut Building, source: &tree::Expr) -> Result<()> {
        let (depth, start) = (self.work.depth(), self.code.len());
        self.each(source, "item", &mut |this, item| {
            this.afford_items(source.at, "this list", this.work.likely_passes(depth))?;
            grow(&mut building.list, &item, this.work.most_passes(depth));
            this.emit(Stmt::Push(building.var, item.owned()));
            Ok(())
        })?;
        // One loop, whose every pass adds an item, gives the length away.
        let adds =
            |body: &[Stmt]| matches!(body.last(), Some(Stmt::Push(var, _)) if *var == building.var);
        let count = match self.code[start..].last().cloned() {
            Some(Stmt::Each(_, list, body)) if adds(&body) => Some(list.length()),
            Some(Stmt::For(_, from, to, body)) if adds(&body) => {
                let count = to.shifted(1).minus(from);
                self.facts.proves(&Expr::Number(0), &count).then_some(count)
            }
            _ => None,
        };
        building.length = building
            .length
            .take()
            .zip(count)
            .map(|(old, new)| old.with(Binary::Add, new));
        Ok(())
    }

    /// Where a slice with no step starts and stops. Both lie within the list, or at its end.
    pub(super) fn slice_ends(
        &mut self,
        list: &Value,
        bounds: &[Option<tree::Expr>; 3],
    ) -> Result<[Expr; 2]> {
        let length = self.length(list);
        let mut ends = [Expr::Number(0), length.clone()];
        for (end, bound) in ends.iter_mut().zip(bounds) {
            let Some(bound) = bound else { continue };
            let bound = self.int(bound)?;
            let bound = self.settled("bound", bound);
            let is_natural = match self.span(&bound).high < 0 {
                true => Expr::Bool(false),
                false => self.ordered(&Expr::Number(0), &bound),
            };
            let place = self.choose(
                is_natural,
                |this| {
                    let place = match this.facts.proves(&bound, &length) {
                        true => bound.clone(),
                        false => this.smaller(bound.clone(), length.clone()),
                    };
                    Ok(this.number(place))
                },
                |this| {
                    let place = this.arithmetic(Binary::Add, length.clone(), bound.clone());
                    let place = match this.span(&place).low >= 0 {
                        true => place,
                        false => this.larger(place, Expr::Number(0)),
                    };
                    Ok(this.number(place))
                },
            )?;
            self.facts.order(&place.code, &length);
            *end = self.settled("bound", place.code);
        }
        Ok(ends)
    }

    /// `list`, which `written` gave, in a variable that nothing else reads.
    pub(super) fn changeable(
        &mut self,
        hint: &str,
        written: &tree::Expr,
        list: Value,
    ) -> (Var, Value) {
        let is_new = matches!(
            written.kind,
            Kind::List(_)
                | Kind::Concat(..)
                | Kind::Comprehension(..)
                | Kind::Slice(..)
                | Kind::Call(Function::Put | Function::Drop, _)
        );
        if let (Expr::Var(var), true) = (&list.code, is_new) {
            return (*var, list);
        }
        let (var, length) = (
            self.define(hint, list.ty.clone(), list.owned()),
            self.length(&list),
        );
        let copy = list.at(Expr::Var(var));
        self.facts.equate(&copy.size(), &length);
        (var, copy)
    }

    pub(super) fn sorted(&mut self, written: &tree::Expr, list: Value) -> Value {
        let (var, list) = self.changeable("ordered", written, list);
        self.emit(Stmt::call("sort", [Expr::Lend(var)]));
        list
    }

    /// The different items, ascending.
    pub(super) fn different(&mut self, list: Value) -> Value {
        let (code, length) = (Expr::call("set_of", [list.lent()]), self.length(&list));
        let set = self.stored("different", list.at(code));
        self.facts.order(&set.size(), &length);
        set
    }

    pub(super) fn put(&mut self, arguments: &[tree::Expr]) -> Result<Value> {
        let (list, index) = (self.value(&arguments[0])?, self.int(&arguments[1])?);
        let mut item = self.value(&arguments[2])?;
        let index = self.checked_index(&list, index);
        let index = self.settled("index", index);
        if item.ty == Type::I64 {
            item.code = self.settled("item", item.code);
        }
        let change = Change {
            sum: self
                .sum_without(&list, &index)
                .map(|it| it.with(Binary::Add, item.code.clone())),
            doubtful: (list.span.low >= 0).then(|| item.code.clone()),
        };
        let (var, mut list) = self.changeable("list", &arguments[0], list);
        self.changes.insert(var, change);
        self.emit(Stmt::Store(Expr::Var(var).index(index), item.owned()));
        list.widen(&Value {
            lengths: [&[0], &item.lengths[..]].concat(),
            ..item
        });
        Ok(list)
    }

    pub(super) fn dropped(&mut self, arguments: &[tree::Expr]) -> Result<Value> {
        let (list, index) = (self.value(&arguments[0])?, self.int(&arguments[1])?);
        let (index, length) = (self.checked_index(&list, index), self.length(&list));
        let sum = self.sum_without(&list, &index);
        let code = Expr::call("without", [list.lent(), index]);
        let mut rest = self.stored("rest", list.at(code));
        let change = Change {
            sum,
            doubtful: None,
        };
        self.changes
            .extend(rest.code.root().map(|var| (var, change)));
        rest.lengths[0] = (rest.lengths[0] - 1).max(0);
        self.facts.equate(&rest.size(), &length.shifted(-1));
        Ok(rest)
    }
}
