//! Spares loops the passes that lead nowhere. A filter moves out of the loops that it ignores, and
//! a range ends where a filter, or the sign of an option, would rule out the rest.
//!
//! In a move, a pass that is spared does not fail: `for k in 0..n if n%k == 0 and k > 0` is legal.

use super::algebra::{
    Terms, call, cannot_fail, collected, combine, constant, is_harmless, negated, size, slope,
    substitute,
};
use crate::lang::tree::{Binary, Clause, Expr, Kind, Move};
use crate::lang::{Function, Slot, Type};

/// Narrowing copies expressions, so larger ones than this are left as they are.
const LARGEST_COPIED: usize = 128;

/// `naturals` are variables that are never negative.
pub fn narrow_move(written: &mut Move, naturals: &[Slot]) {
    for clause in std::mem::take(&mut written.clauses) {
        match clause {
            Clause::If(test) => add_filter(test, &mut written.clauses, naturals),
            Clause::For(..) => written.clauses.push(clause),
        }
    }
    let plain = written.parts.iter().filter(|part| part.is_plain());
    for number in plain.flat_map(|part| &part.position) {
        let mut loops = written.clauses.iter_mut().rev();
        if let Some(innermost) = loops.find(|clause| binds_any_of(clause, number))
            && number.ty == Type::Int
            && let Some(bound) = Bound::of(innermost, number).or_else(|| stride(innermost, number))
        {
            bound.impose(innermost, naturals);
        }
    }
}

/// The same for a comprehension, in which whatever failed must still fail.
pub fn narrow_comprehension(clauses: &mut Vec<Clause>) {
    for clause in std::mem::take(clauses) {
        if let (Clause::If(test), Some(before)) = (&clause, clauses.last_mut())
            && cannot_fail(test)
            && let Some(bound) = slack(test).and_then(|slack| Bound::of(before, &slack))
            && cannot_fail(&bound.limit)
        {
            bound.impose(before, &[]);
        } else {
            clauses.push(clause);
        }
    }
}

fn binds_any_of(clause: &Clause, expr: &Expr) -> bool {
    clause.binds().iter().any(|&slot| expr.uses(slot))
}

fn add_filter(test: Expr, clauses: &mut Vec<Clause>, naturals: &[Slot]) {
    if let Kind::Binary(Binary::And, left, right) = test.kind {
        add_filter(*left, clauses, naturals);
        return add_filter(*right, clauses, naturals);
    }
    if let Some(Clause::For(slots, list)) = clauses.last_mut()
        && let Some(is_prime) = to_divisors(slots[0], list, &test, naturals)
    {
        return clauses.push(Clause::If(is_prime));
    }
    if !is_harmless(&test) {
        return clauses.push(Clause::If(test));
    }
    let innermost = clauses.iter().rposition(|it| binds_any_of(it, &test));
    if let Some((index, slack)) = innermost.zip(slack(&test))
        && let Some(bound) = Bound::of(&clauses[index], &slack)
    {
        return bound.impose(&mut clauses[index], naturals);
    }
    // Behind the filters that are there already, which may guard it against overflow.
    let start = innermost.map_or(0, |index| index + 1);
    let is_filter = |clause: &&Clause| matches!(clause, Clause::If(_));
    let filters = clauses[start..].iter().take_while(is_filter).count();
    clauses.insert(start + filters, Clause::If(test));
}

/// Turns `for p in primes(n) if n%p == 0` into a loop over the divisors, and gives its new filter.
fn to_divisors(prime: Slot, list: &mut Expr, test: &Expr, naturals: &[Slot]) -> Option<Expr> {
    let Kind::Call(function @ Function::Primes, of) = &mut list.kind else {
        return None;
    };
    let (at, prime) = (test.at, Expr::int(Kind::Variable(prime), test.at));
    let rest = Expr::binary(Binary::Modulo, of[0].clone(), prime.clone(), at);
    let divides = Expr::binary(Binary::Equal, rest, Expr::number(0, at), at);
    (*test == divides && naturals.iter().any(|&it| of[0].is_variable(it))).then_some(())?;
    *function = Function::Divisors;
    Some(Expr::int(Kind::Call(Function::IsPrime, vec![prime]), at))
}

/// An expression that is at least 0 exactly when the comparison `test` holds.
fn slack(test: &Expr) -> Option<Expr> {
    let Kind::Binary(op, left, right) = &test.kind else {
        return None;
    };
    let (larger, smaller, gap) = match op {
        Binary::Less => (right, left, 1),
        Binary::LessOrEqual => (right, left, 0),
        Binary::Greater => (left, right, 1),
        Binary::GreaterOrEqual => (left, right, 0),
        _ => return None,
    };
    let minus = |left, right| combine(Binary::Subtract, left, right, test.at);
    let difference = minus(*larger.clone(), *smaller.clone());
    Some(minus(difference, Expr::number(gap, test.at)))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Low,
    High,
}

/// A new limit for one end of a range.
struct Bound {
    end: End,
    limit: Expr,
}

/// The slope of `slack` along a loop over a range, and what it is where that variable is 0.
fn line(clause: &Clause, slack: &Expr) -> Option<[Expr; 2]> {
    let (slot, ..) = clause.range()?;
    (size(clause.expr()) + size(slack) <= LARGEST_COPIED).then_some(())?;
    let (slope, mut at_zero) = (slope(slack, slot)?, slack.clone());
    substitute(&mut at_zero, slot, &Expr::number(0, slack.at));
    Some([collected(slope), collected(at_zero)])
}

impl Bound {
    /// What spares `clause` exactly the passes on which `slack` is negative.
    fn of(clause: &Clause, slack: &Expr) -> Option<Self> {
        let [slope, at_zero] = line(clause, slack).filter(|_| is_harmless(slack))?;
        let (slope, at) = (constant(&slope).filter(|&it| it != 0)?, slack.at);
        let step = Expr::number(slope.checked_abs()?, at);
        let reach = combine(Binary::Divide, at_zero, step, at);
        let (end, limit) = match slope {
            ..0 => (End::High, reach),
            _ => (End::Low, collected(negated(reach))),
        };
        Some(Self { end, limit })
    }

    fn impose(self, clause: &mut Clause, naturals: &[Slot]) {
        let Clause::For(
            _,
            Expr {
                kind: Kind::Range(low, high),
                ..
            },
        ) = clause
        else {
            return;
        };
        let (old, tighter) = match self.end {
            End::Low => (low, Function::Max),
            End::High => (high, Function::Min),
        };
        let is_within = |inner: &Expr, outer: &Expr| match self.end {
            End::Low => is_at_most(outer, inner, naturals),
            End::High => is_at_most(inner, outer, naturals),
        };
        if is_within(old, &self.limit) {
            return;
        }
        **old = match is_harmless(old) && is_within(&self.limit, old) {
            true => self.limit,
            false => call(tighter, *old.clone(), self.limit),
        };
    }
}

/// For `x - k*y`, whose slope is not a constant: k stops at x/y wherever y is positive.
fn stride(clause: &Clause, number: &Expr) -> Option<Bound> {
    let ([slope, at_zero], (_, _, high)) = (line(clause, number)?, clause.range()?);
    let (step, at) = (collected(negated(slope)), number.at);
    let is_plain = matches!(step.kind, Kind::Variable(_)) && is_harmless(&at_zero);
    (is_plain && is_harmless(high)).then_some(())?;
    let falls = Expr::binary(Binary::Greater, step.clone(), Expr::number(0, at), at);
    let reach = Expr::binary(Binary::Divide, at_zero, step, at);
    let [falls, reach, high] = [falls, reach, high.clone()].map(Box::new);
    let (end, limit) = (End::High, Expr::int(Kind::If(falls, reach, high), at));
    Some(Bound { end, limit })
}

/// Whether `small <= large` is plain to see.
fn is_at_most(small: &Expr, large: &Expr, naturals: &[Slot]) -> bool {
    let is_natural =
        |expr: &Expr| matches!(expr.kind, Kind::Variable(it) if naturals.contains(&it));
    let mut terms = Terms::default();
    let gap = terms.linear(large).plus(-1, &terms.linear(small));
    let adds = |&(unknown, weight): &(usize, i128)| weight > 0 && is_natural(terms.get(unknown));
    if gap.is_some_and(|gap| gap.constant >= 0 && gap.terms().iter().all(adds)) {
        return true;
    }
    match (&small.kind, &large.kind) {
        (Kind::Call(Function::Min, both), _) => {
            both.iter().any(|small| is_at_most(small, large, naturals))
        }
        (_, Kind::Call(Function::Max, both)) => {
            both.iter().any(|large| is_at_most(small, large, naturals))
        }
        (Kind::Binary(Binary::Divide, whole, divisor), _) => {
            is_natural(whole) && constant(divisor) > Some(0) && is_at_most(whole, large, naturals)
        }
        _ => false,
    }
}
