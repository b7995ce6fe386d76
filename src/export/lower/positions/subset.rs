//! A list that only loses items, or a set that only gains them, as the bits of one number.

use crate::lang::tree::{Binary, Clause, Expr, Kind, Move, Parameter, Players, Rule, Unary};
use crate::lang::{Coordinate, Function, Slot, Type};
use crate::problem::{Game, Problem};

/// A rule restated on a mask.
pub struct Masked {
    pub rule: Rule,
    /// Which coordinate of the rule as it was written is now the mask.
    pub axis: usize,
    pub mask: Slot,
    /// The variable of the problem that is to hold the starting list. A growing set has none.
    pub items: Option<Slot>,
    /// The coordinates that only count moves, by their old places. They follow from the mask.
    pub counters: Vec<Counter>,
}

pub struct Counter {
    pub axis: usize,
    pub slot: Slot,
    pub value: Expr,
}

struct Rewriter {
    list: Slot,
    mask: Slot,
    items: Option<Slot>,
    /// For a loop over the mask's bits.
    bit: Slot,
    /// The loop variables that now count through the starting list.
    indices: Vec<Slot>,
    /// Pairs of those of which the first is the smaller.
    ordered: Vec<[Slot; 2]>,
}

impl Masked {
    pub fn of(problem: &Problem) -> Option<Self> {
        let Game::Positions { formulas, start } = &problem.play.as_ref()?.game else {
            return None;
        };
        let (Some(written), [start]) = (&formulas.rule, &start[..]) else {
            return None;
        };
        let spare = Slot(problem.scope.size());
        let layout = &written.signature.layout.0;
        let mut lists = (0..layout.len()).filter(|&axis| layout[axis] != Coordinate::Number);
        let axis = lists
            .next()
            .filter(|_| lists.next().is_none() && start.is_plain())?;
        let grows = matches!(&start.position[axis].kind, Kind::List(items) if items.is_empty());
        (!grows || layout[axis] == Coordinate::Multiset).then_some(())?;

        let mut rule = written.clone();
        let signature = &mut rule.signature;
        let list = signature.coordinates[axis];
        let name = signature.scope.name(list).to_owned();
        let mut rewriter = Rewriter {
            list,
            mask: signature.scope.declare_hidden(&name, Type::Int),
            items: (!grows).then(|| signature.scope.declare_hidden("items", Type::numbers())),
            bit: signature.scope.declare_hidden("bit", Type::Int),
            indices: Vec::new(),
            ordered: Vec::new(),
        };
        let outer = Some(spare);
        signature
            .parameters
            .extend(rewriter.items.map(|slot| Parameter { slot, outer, at: 0 }));
        (signature.coordinates[axis], signature.layout.0[axis]) =
            (rewriter.mask, Coordinate::Number);
        let changes = rule.moves.iter_mut().map(|kind| rewriter.moved(kind, axis));
        let changes_one = changes
            .collect::<Option<Vec<_>>>()?
            .iter()
            .all(|&count| count == 1);
        let ends = rule
            .ends
            .iter_mut()
            .flat_map(|end| [&mut end.condition, &mut end.result]);
        ends.chain([&mut rule.stuck])
            .try_for_each(|it| rewriter.rewrite(it))?;
        if let Players::Scheduled(mover) = &mut rule.players {
            rewriter.rewrite(mover)?;
        }

        let mut counters = Vec::new();
        for axis in (0..layout.len()).rev().filter(|_| changes_one) {
            let slot = rule.signature.coordinates[axis];
            let counts = |kind: &Move| is_shifted(&kind.parts[0].position[axis], slot, Binary::Add);
            if let Kind::Number(first @ 0..) = start.position[axis].kind
                && rule.moves.iter().all(counts)
            {
                rule.moves
                    .iter_mut()
                    .for_each(|kind| drop(kind.parts[0].position.remove(axis)));
                rule.signature.coordinates.remove(axis);
                rule.signature.layout.0.remove(axis);
                let mut value = rewriter.moves_made();
                if first > 0 {
                    value = binary(Binary::Add, value, Expr::number(first, 0));
                }
                counters.push(Counter { axis, slot, value });
            }
        }
        Some(Self {
            rule,
            axis,
            mask: rewriter.mask,
            items: rewriter.items.map(|_| spare),
            counters,
        })
    }
}

impl Rewriter {
    /// Says how many bits the move changes.
    fn moved(&mut self, kind: &mut Move, axis: usize) -> Option<usize> {
        let [part] = &mut kind.parts[..] else {
            return None;
        };
        part.is_plain().then_some(())?;
        let (mask, count) = match self.items {
            Some(_) => self.less_items(&mut kind.clauses, &part.position[axis])?,
            None => self.more_items(&mut kind.clauses, &part.position[axis])?,
        };
        part.position[axis] = mask.clone();
        let others = part
            .position
            .iter_mut()
            .enumerate()
            .filter(|it| it.0 != axis);
        others
            .map(|it| it.1)
            .chain(&mut kind.gain)
            .try_for_each(|it| self.rewrite(it))?;
        Some(count)
    }

    /// `drop(list, i) for i in 0..len(list)-1`, and the like with two indices.
    fn less_items(&mut self, clauses: &mut Vec<Clause>, option: &Expr) -> Option<(Expr, usize)> {
        for mut clause in std::mem::take(clauses) {
            let index = match &mut clause {
                Clause::For(slots, range) => {
                    self.counts_through(slots[0], range).then_some(slots[0])
                }
                Clause::If(_) => None,
            };
            if let (Clause::For(_, expr) | Clause::If(expr), None) = (&mut clause, index) {
                self.rewrite(expr)?;
            }
            let test = index.map(|index| self.has(index));
            clauses.extend([clause].into_iter().chain(test.map(Clause::If)));
        }
        let (mut rest, mut dropped) = (option, Vec::new());
        while let Kind::Call(Function::Drop, both) = &rest.kind {
            dropped.push(self.index(&both[1])?);
            rest = &both[0];
        }
        // Dropping a later item first leaves the index of an earlier one as it was.
        let is_backwards = dropped
            .windows(2)
            .all(|it| self.ordered.contains(&[it[0], it[1]]));
        let less = |mask, &index: &Slot| binary(Binary::BitXor, mask, bit(index));
        let mask = dropped.iter().fold(variable(self.mask), less);
        (is(rest, self.list) && is_backwards).then_some((mask, dropped.len()))
    }

    /// Whether `range` runs over indices of the list. If so, it now runs over the starting list's.
    fn counts_through(&mut self, index: Slot, range: &mut Expr) -> bool {
        let Kind::Range(low, high) = &mut range.kind else {
            return false;
        };
        let next_to = |end: &Expr, op| {
            self.indices
                .iter()
                .copied()
                .find(|&it| is_shifted(end, it, op))
        };
        let (after, before) = (next_to(low, Binary::Add), next_to(high, Binary::Subtract));
        let is_last = matches!(&high.kind, Kind::Binary(Binary::Subtract, length, one)
            if self.is_length(length) && matches!(one.kind, Kind::Number(1)));
        if !(after.is_some() || matches!(low.kind, Kind::Number(0)))
            || !(before.is_some() || is_last)
        {
            return false;
        }
        if is_last {
            **high = self.last_bit();
        }
        self.indices.push(index);
        self.ordered.extend(
            after
                .map(|it| [it, index])
                .into_iter()
                .chain(before.map(|it| [index, it])),
        );
        true
    }

    /// `set + [i] for i in 0..n if i not in set`.
    fn more_items(&mut self, clauses: &mut [Clause], option: &Expr) -> Option<(Expr, usize)> {
        let added = match &option.kind {
            Kind::Concat(set, more) if is(set, self.list) => {
                match (&more.kind, more.children().as_slice()) {
                    (
                        Kind::List(_),
                        [
                            Expr {
                                kind: Kind::Variable(slot),
                                ..
                            },
                        ],
                    ) => Some(*slot),
                    _ => return None,
                }
            }
            _ => is(option, self.list).then_some(None)?,
        };
        let mut is_new = false;
        for clause in clauses {
            match clause {
                Clause::For(slots, list) => {
                    let is_natural = |low: &Expr| matches!(low.kind, Kind::Number(0..));
                    if matches!(&list.kind, Kind::Range(low, _) if is_natural(low)) {
                        self.indices.push(slots[0]);
                    }
                    self.rewrite(list)?;
                }
                Clause::If(test) => {
                    is_new |= added.is_some_and(|added| self.excludes(test, added));
                    self.rewrite(test)?;
                }
            }
        }
        match added {
            Some(added) if is_new && self.indices.contains(&added) => {
                Some((binary(Binary::BitOr, variable(self.mask), bit(added)), 1))
            }
            _ => added.is_none().then(|| (variable(self.mask), 0)),
        }
    }

    fn excludes(&self, test: &Expr, item: Slot) -> bool {
        match &test.kind {
            Kind::Binary(Binary::And, a, b) => self.excludes(a, item) || self.excludes(b, item),
            Kind::Unary(Unary::Not, inner) => {
                matches!(&inner.kind, Kind::In(member, set) if is(member, item) && is(set, self.list))
            }
            _ => false,
        }
    }

    /// Fails where an index into the shrinking list is used as a number.
    fn rewrite(&self, expr: &mut Expr) -> Option<()> {
        let is_index = |it: &Expr| self.index(it).is_some();
        expr.kind = match (&expr.kind, self.items) {
            _ if self.is_length(expr) => self.size().kind,
            (Kind::Index(list, index), Some(items)) if is(list, self.list) && is_index(index) => {
                Kind::Index(Box::new(numbers(items)), index.clone())
            }
            (Kind::Binary(op, a, b), Some(_))
                if op.is_comparison() && is_index(a) && is_index(b) =>
            {
                return Some(());
            }
            (Kind::Variable(_), Some(_)) if is_index(expr) => return None,
            (Kind::In(item, set), None) if is(set, self.list) && is_index(item) => {
                binary(
                    Binary::NotEqual,
                    self.has(self.index(item)?),
                    Expr::number(0, 0),
                )
                .kind
            }
            _ if is(expr, self.list) => self.listed(),
            _ => {
                return expr
                    .children_mut()
                    .into_iter()
                    .try_for_each(|it| self.rewrite(it));
            }
        };
        Some(())
    }

    fn listed(&self) -> Kind {
        let range = Kind::Range(Box::new(Expr::number(0, 0)), Box::new(self.last_bit()));
        let range = Expr {
            kind: range,
            ..numbers(self.list)
        };
        let item = self.items.map_or(variable(self.bit), |items| {
            Expr::int(
                Kind::Index(Box::new(numbers(items)), Box::new(variable(self.bit))),
                0,
            )
        });
        let clauses = vec![
            Clause::For(vec![self.bit], range),
            Clause::If(self.has(self.bit)),
        ];
        Kind::Comprehension(Box::new(item), clauses)
    }

    fn last_bit(&self) -> Expr {
        let count = match self.items {
            Some(items) => call(Function::Len, numbers(items)),
            None => call(Function::Bitlen, variable(self.mask)),
        };
        binary(Binary::Subtract, count, Expr::number(1, 0))
    }

    fn size(&self) -> Expr {
        call(Function::Popcount, variable(self.mask))
    }

    fn moves_made(&self) -> Expr {
        let all = self.items.map(|items| call(Function::Len, numbers(items)));
        all.map_or(self.size(), |all| {
            binary(Binary::Subtract, all, self.size())
        })
    }

    fn has(&self, index: Slot) -> Expr {
        let lowered = binary(Binary::ShiftRight, variable(self.mask), variable(index));
        binary(Binary::BitAnd, lowered, Expr::number(1, 0))
    }

    fn index(&self, expr: &Expr) -> Option<Slot> {
        self.indices.iter().copied().find(|&it| is(expr, it))
    }

    fn is_length(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, Kind::Call(Function::Len, list) if is(&list[0], self.list))
    }
}

fn is(expr: &Expr, slot: Slot) -> bool {
    matches!(expr.kind, Kind::Variable(it) if it == slot)
}

/// Whether it is `slot + 1`, or `slot - 1`.
fn is_shifted(expr: &Expr, slot: Slot, op: Binary) -> bool {
    matches!(&expr.kind, Kind::Binary(own, a, b)
        if *own == op && is(a, slot) && matches!(b.kind, Kind::Number(1)))
}

fn variable(slot: Slot) -> Expr {
    Expr::int(Kind::Variable(slot), 0)
}

fn numbers(slot: Slot) -> Expr {
    Expr {
        ty: Type::numbers(),
        ..variable(slot)
    }
}

fn binary(op: Binary, a: Expr, b: Expr) -> Expr {
    Expr::binary(op, a, b, 0)
}

fn call(function: Function, argument: Expr) -> Expr {
    Expr::int(Kind::Call(function, vec![argument]), 0)
}

fn bit(index: Slot) -> Expr {
    binary(Binary::ShiftLeft, Expr::number(1, 0), variable(index))
}
