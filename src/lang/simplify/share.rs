//! Marks the costly terms that would be worked out again with the same result: those that ignore a
//! loop around them, and those that are written twice.
//!
//! Nothing moves. A `Kind::Shared` term is first worked out just where it stood, so it fails only
//! where it failed before.

use std::collections::{BTreeMap, HashMap};

use crate::lang::eval::builtin;
use crate::lang::tree::{Clause, Expr, Kind};
use crate::lang::{Function, Scope, Slot, Type};

/// A literal list up to this long is searched from end to end.
const LONGEST_SCANNED: usize = 16;
/// A call that takes this many nanoseconds is worth remembering.
const COSTLY_CALL: u64 = 16;

pub struct Sharing<'s> {
    scope: &'s mut Scope,
    /// How many loops stand around the place where each variable is set. The others are set once.
    depths: BTreeMap<Slot, usize>,
    /// Lists that are too short to be worth sorting.
    short: Vec<Slot>,
    counts: HashMap<Expr, usize>,
    slots: HashMap<Expr, Slot>,
}

impl<'s> Sharing<'s> {
    pub fn new(scope: &'s mut Scope, short: &[Slot]) -> Self {
        Self {
            scope,
            depths: BTreeMap::new(),
            short: short.to_vec(),
            counts: HashMap::new(),
            slots: HashMap::new(),
        }
    }

    /// Says that a variable is set inside `depth` loops.
    pub fn set_at(&mut self, slot: Slot, depth: usize) {
        self.depths.insert(slot, depth);
    }

    /// Every expression is prepared before any is marked.
    pub fn prepare(&mut self, expr: &mut Expr) {
        super::shorten_loops(expr);
        self.count(expr);
    }

    fn count(&mut self, expr: &Expr) {
        if is_costly(expr) && !is_walked(expr) {
            let count = self.counts.entry(expr.clone()).or_default();
            *count += 1;
            if *count > 1 {
                return;
            }
        }
        expr.children().into_iter().for_each(|it| self.count(it));
    }

    /// Marks clauses inside `depth` loops, and gives the depth inside them all.
    pub fn mark_clauses(&mut self, clauses: &mut [Clause], mut depth: usize) -> usize {
        for clause in clauses {
            match clause {
                Clause::If(test) => self.mark(test, depth),
                Clause::For(slots, list) => {
                    self.mark_walked(list, depth);
                    depth += 1;
                    self.depths.extend(slots.iter().map(|&slot| (slot, depth)));
                }
            }
        }
        depth
    }

    /// Marks a list that is only gone through.
    pub fn mark_walked(&mut self, list: &mut Expr, depth: usize) {
        match is_walked(list) {
            true => self.mark_inside(list, depth),
            false => self.mark(list, depth),
        }
    }

    /// Marks an expression that stands inside `depth` loops.
    pub fn mark(&mut self, expr: &mut Expr, depth: usize) {
        let Some(own) = is_costly(expr).then(|| self.depth_of(expr)).flatten() else {
            return self.mark_inside(expr, depth);
        };
        if own >= depth && self.counts.get(expr).is_none_or(|&count| count < 2) {
            return self.mark_inside(expr, depth);
        }
        let declare = || self.scope.declare_hidden(name(expr), expr.ty.clone());
        let slot = *self.slots.entry(expr.clone()).or_insert_with(declare);
        let mut term = expr.clone();
        self.mark_inside(&mut term, own.min(depth));
        expr.kind = Kind::Shared(slot, Box::new(term));
    }

    fn mark_inside(&mut self, expr: &mut Expr, depth: usize) {
        self.sort_if_searched(expr, depth);
        match &mut expr.kind {
            Kind::Comprehension(item, clauses) => {
                let inner = self.mark_clauses(clauses, depth);
                self.mark(item, inner);
            }
            _ => (expr.children_mut().into_iter()).for_each(|child| self.mark(child, depth)),
        }
    }

    /// The depth at which all that `expr` reads is set, unless it asks about the game.
    fn depth_of(&self, expr: &Expr) -> Option<usize> {
        let plays = expr.any(&|it| matches!(it.kind, Kind::Recur(_) | Kind::Result(_)));
        let inputs = expr.inputs().into_iter();
        let depths = inputs.filter_map(|slot| self.depths.get(&slot).copied());
        (!plays).then(|| depths.max().unwrap_or(0))
    }

    /// A loop that searches the same list on each pass searches a sorted copy instead.
    fn sort_if_searched(&self, expr: &mut Expr, depth: usize) {
        let list = match &mut expr.kind {
            Kind::In(_, list) => list,
            Kind::Call(Function::Count, arguments) => &mut arguments[0],
            _ => return,
        };
        let is_needless = match &list.kind {
            Kind::List(items) => items.len() <= LONGEST_SCANNED,
            Kind::Call(Function::Sorted | Function::Set, _) => true,
            Kind::Call(_, arguments) if arguments[0].ty == Type::Int => true,
            _ => self.short.iter().any(|&slot| list.uses(slot)),
        };
        if !is_needless && self.depth_of(list).is_some_and(|own| own < depth) {
            list.kind = Kind::Call(Function::Sorted, vec![list.clone()]);
        }
    }
}

/// Whether its own step, apart from what is inside it, takes more than a moment.
fn is_costly(expr: &Expr) -> bool {
    let is_list = |expr: &Expr| expr.ty.item().is_some();
    match &expr.kind {
        Kind::Call(Function::Len, list) => is_costly(&list[0]),
        Kind::Call(function, arguments) => {
            is_list(expr)
                || arguments.iter().any(is_list)
                || builtin::cost(*function) >= COSTLY_CALL
        }
        Kind::In(_, list) => !matches!(list.kind, Kind::List(_)),
        Kind::Range(..) | Kind::Comprehension(..) | Kind::Concat(..) | Kind::Slice(..) => true,
        Kind::Same(left, _) => is_list(left),
        _ => false,
    }
}

/// Whether it is a list that costs no more to make, item by item, than to go through.
fn is_walked(expr: &Expr) -> bool {
    match &expr.kind {
        Kind::Range(..) | Kind::Concat(..) | Kind::Slice(..) => true,
        Kind::Comprehension(_, clauses) => clauses.iter().all(|it| matches!(it, Clause::For(..))),
        Kind::Call(Function::Subsets, _) => true,
        Kind::Call(_, arguments) => {
            expr.ty.item().is_some() && arguments.iter().all(|it| it.ty == Type::Int)
        }
        _ => false,
    }
}

/// What an export calls it.
fn name(expr: &Expr) -> &'static str {
    match &expr.kind {
        Kind::Call(Function::Least, _) => "least",
        Kind::Call(Function::Greatest, _) => "greatest",
        Kind::Call(Function::Sum | Function::Xor, _) => "total",
        Kind::Call(Function::Len | Function::Count, _) => "count",
        Kind::Call(Function::Sorted | Function::Set, _) => "ordered",
        _ if expr.ty == Type::Int => "term",
        _ => "list",
    }
}
