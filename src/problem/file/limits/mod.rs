//! `limits` lines, written as statements write them: `T <= 100, 1 <= n, m <= 2*10^5, k <= n-1`.
//!
//! A limit becomes a bound on a field, an order of two fields, or else an assumption.

mod term;

use super::statement::{Statement, at_line_end, end_line};
use crate::base::Result;
use crate::lang::simplify::algebra::substitute;
use crate::lang::syntax::Parser;
use crate::lang::tree::{Binary, Clause, Expr, Kind};
use crate::lang::{Function, Scope, Slot, Type};
use crate::problem::{Assumption, Limits, Order, Problem, Shape};
use term::{Term, fold, too_intricate};

/// Each relation, with the gap that it asks for and whether the smaller side comes first.
const RELATIONS: [(&str, u64, bool); 4] = [
    ("<=", 0, true),
    ("<", 1, true),
    (">=", 0, false),
    (">", 1, false),
];

struct Reading<'a> {
    problem: &'a mut Problem,
    /// The variables that a limit may name.
    declared: &'a [Slot],
    /// Every `smaller + gap <= larger` that has a field on both sides.
    ties: Vec<(Expr, u64, Expr)>,
}

pub fn read(lines: Vec<Statement>, problem: &mut Problem, declared: &[Slot]) -> Result<()> {
    let assumed = problem.limits.assumptions.iter();
    let ties = assumed
        .flat_map(|it| word_lengths(&it.condition, problem))
        .collect();
    let mut reading = Reading {
        problem,
        declared,
        ties,
    };
    for Statement { mut parser, .. } in lines {
        let parser = &mut parser;
        loop {
            reading.chain(parser)?;
            if !(parser.eat(",") || parser.eat(";")) || at_line_end(parser) {
                break;
            }
        }
        end_line(parser)?;
    }
    let (limits, ties) = (&mut reading.problem.limits, &reading.ties);
    for (smaller, gap, larger) in ties.iter().flat_map(|_| ties) {
        if let Some(most) = extreme(larger, true, limits) {
            bound(
                limits,
                &Term::Formula(smaller.clone()),
                *gap,
                &Term::Number(most),
            );
        }
        if let Some(least) = extreme(smaller, false, limits) {
            bound(
                limits,
                &Term::Number(least),
                *gap,
                &Term::Formula(larger.clone()),
            );
        }
    }
    Ok(())
}

/// The ties that a condition such as `len(s) == n` makes, where `s` is a word.
fn word_lengths(condition: &Expr, problem: &Problem) -> Vec<(Expr, u64, Expr)> {
    let tie = |length: &Expr, other: &Expr| match &length.kind {
        Kind::Call(Function::Len, of) => match of[0].kind {
            Kind::Variable(slot) if matches!(problem.shape(slot), Some(Shape::Word)) => {
                Some((of[0].clone(), 0, other.clone()))
            }
            _ => None,
        },
        _ => None,
    };
    match &condition.kind {
        Kind::Binary(Binary::And, a, b) => {
            [word_lengths(a, problem), word_lengths(b, problem)].concat()
        }
        Kind::Binary(Binary::Equal, a, b) => Vec::from_iter(tie(a, b).or_else(|| tie(b, a))),
        _ => Vec::new(),
    }
}

/// The most that `expr` can be by the bounds so far, or else the least.
fn extreme(expr: &Expr, is_most: bool, limits: &Limits) -> Option<i128> {
    let of = |expr| extreme(expr, is_most, limits);
    match &expr.kind {
        Kind::Number(number) => Some((*number).into()),
        Kind::Variable(slot) if is_most => limits.of(*slot).most,
        Kind::Variable(slot) => limits.of(*slot).least,
        Kind::Binary(op, a, b) => match (op, &a.kind, &b.kind) {
            (Binary::Subtract, ..) => fold(*op, of(a)?, extreme(b, !is_most, limits)?),
            (Binary::Add, ..)
            | (Binary::Multiply, Kind::Number(0..), _)
            | (Binary::Multiply | Binary::Divide, _, Kind::Number(0..)) => {
                fold(*op, of(a)?, of(b)?)
            }
            _ => None,
        },
        _ => None,
    }
}

/// As a variable and a constant that is added to it.
fn shifted(expr: &Expr) -> Option<(Slot, i128)> {
    match &expr.kind {
        Kind::Variable(slot) => Some((*slot, 0)),
        Kind::Binary(op @ (Binary::Add | Binary::Subtract), a, b) => match (&a.kind, &b.kind) {
            (Kind::Variable(slot), &Kind::Number(by)) => Some((*slot, fold(*op, 0, by.into())?)),
            _ => None,
        },
        _ => None,
    }
}

/// Records `smaller + gap <= larger`, and says whether bounds alone can state it.
fn bound(limits: &mut Limits, smaller: &Term, gap: u64, larger: &Term) -> bool {
    fn lower<T: Copy + Ord>(bound: &mut Option<T>, most: T) {
        *bound = Some(bound.map_or(most, |old| old.min(most)));
    }
    let held = |number: i128| number.clamp(i64::MIN.into(), u64::MAX.into());
    let counted = |number: i128| held(number).max(0) as u64;
    let below = |number: i128| number.saturating_sub(gap.into());
    let above = |number: i128| number.saturating_add(gap.into());
    match (smaller, larger) {
        (Term::Cases, &Term::Number(most)) => lower(&mut limits.cases, counted(below(most))),
        (&Term::Number(least), Term::Cases) => {
            limits.least_cases = limits.least_cases.max(Some(counted(above(least))));
        }
        (&Term::Total(slot), &Term::Number(most)) => {
            let bounds = limits.bounds.entry(slot).or_default();
            lower(&mut bounds.total, counted(below(most)));
            lower(&mut bounds.most, held(below(most)));
        }
        (Term::Formula(field), &Term::Number(most)) => {
            let Some((slot, shift)) = shifted(field) else {
                return false;
            };
            let bounds = limits.bounds.entry(slot).or_default();
            lower(&mut bounds.most, held(below(most).saturating_sub(shift)));
        }
        (&Term::Number(least), Term::Formula(field)) => {
            let Some((slot, shift)) = shifted(field) else {
                return false;
            };
            let bounds = limits.bounds.entry(slot).or_default();
            bounds.least = bounds
                .least
                .max(Some(held(above(least).saturating_sub(shift))));
        }
        (Term::Formula(_), Term::Formula(_)) => return false,
        // Statements say such things as `1 <= sum n`, which are of no use.
        _ => {}
    }
    true
}

impl Reading<'_> {
    fn chain(&mut self, parser: &mut Parser) -> Result<()> {
        let start = parser.at();
        let mut left = self.terms(parser, true)?;
        if !RELATIONS.iter().any(|it| parser.sees(it.0)) {
            return Err(parser.expected("\"<=\", as in 1 <= n <= 1e5"));
        }
        while let Some(&(_, gap, rises)) = RELATIONS.iter().find(|it| parser.eat(it.0)) {
            // In `l <= r, m <= 5` the comma starts a new limit; in `1 <= n, m <= 5` it does not.
            let right = self.terms(parser, matches!(left[..], [Term::Number(_)]))?;
            for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                let (smaller, larger) = if rises { (a, b) } else { (b, a) };
                if !bound(&mut self.problem.limits, smaller, gap, larger) {
                    let sides = smaller.expr(start).zip(larger.expr(start));
                    let text = parser.text_since(start);
                    let stated = sides.and_then(|(a, b)| self.relate(a, gap, b, text));
                    stated.ok_or_else(|| too_intricate(parser, start))?;
                }
            }
            left = right;
        }
        Ok(())
    }

    /// Records `smaller + gap <= larger` as an order, or else as an assumption.
    fn relate(&mut self, smaller: Expr, gap: u64, larger: Expr, text: &str) -> Option<()> {
        self.ties.push((smaller.clone(), gap, larger.clone()));
        if let (Some((smaller, up)), Some((larger, down))) = (shifted(&smaller), shifted(&larger))
            && let Ok(gap) = u64::try_from(i128::from(gap) + up - down)
        {
            self.problem.limits.orders.push(Order {
                smaller,
                gap,
                larger,
            });
            return Some(());
        }
        let at = smaller.at;
        let relation = [Binary::LessOrEqual, Binary::Less][gap as usize];
        let mut condition = Expr::binary(relation, smaller, larger, at);
        let fields = condition.inputs();
        for &slot in &fields {
            let is_word = matches!(self.problem.shape(slot), Some(Shape::Word));
            condition = for_each_number(condition, slot, is_word, &mut self.problem.scope)?;
        }
        self.problem.limits.assumptions.push(Assumption {
            condition,
            text: text.into(),
            after: *fields.last()?,
        });
        Some(())
    }
}

/// `condition` with the word in `slot` replaced by its length, or the list by each of its numbers.
fn for_each_number(
    mut condition: Expr,
    slot: Slot,
    is_word: bool,
    scope: &mut Scope,
) -> Option<Expr> {
    let (ty, at) = (scope.ty(slot).clone(), condition.at);
    let call = |function, list| Expr::int(Kind::Call(function, vec![list]), at);
    let field = Expr {
        kind: Kind::Variable(slot),
        ty: ty.clone(),
        at,
    };
    if is_word {
        substitute(&mut condition, slot, &call(Function::Len, field));
    } else if ty == Type::numbers() {
        let item = scope.declare_hidden("item", Type::Int);
        substitute(&mut condition, slot, &Expr::int(Kind::Variable(item), at));
        let kind = Kind::Comprehension(Box::new(condition), vec![Clause::For(vec![item], field)]);
        condition = call(Function::All, Expr { kind, ty, at });
    } else if ty != Type::Int {
        return None;
    }
    Some(condition)
}

#[cfg(test)]
mod tests {
    use crate::lang::Source;
    use crate::problem::read;

    /// The number of cases, then each field's least and most.
    fn bounds(line: &str) -> (Option<u64>, Vec<[Option<i128>; 2]>) {
        let problem = read(&Source::new(
            "",
            &format!("read l r m\nprint l\nlimits {line}"),
        ))
        .unwrap();
        let of = |name| problem.limits.of(problem.scope.find(name).unwrap());
        let fields = ["l", "r", "m"].map(of).map(|it| [it.least, it.most]);
        (problem.limits.cases, fields.into())
    }

    #[test]
    fn a_comma_joins_names_only_between_numbers() {
        let both = [Some(1), Some(200_000)];
        assert_eq!(
            bounds("T <= 9, 1 <= l, r <= 2*10^5"),
            (Some(9), vec![both, both, [None, None]])
        );
        assert_eq!(
            bounds("1 <= l <= r, m <= 5").1,
            [[Some(1), None], [Some(1), None], [None, Some(5)]]
        );
    }

    #[test]
    fn a_negative_bound_reaches_the_fields_above_it() {
        let expected = [[-1024, 4], [-1023, 5], [-7, -2]].map(|pair| pair.map(Some));
        assert_eq!(bounds("-2^10 <= l < r <= 5, -8 < m < -1").1, expected);
    }

    #[test]
    fn bounds_pass_through_arithmetic() {
        let expected = [[1, 99], [2, 100], [0, 201]].map(|pair| pair.map(Some));
        assert_eq!(
            bounds("1 <= l <= r-1, r+1 <= 101, 0 <= m <= 2*r+1").1,
            expected
        );
        let expected = [[Some(1), Some(4)], [None, Some(10)], [None, Some(11)]];
        assert_eq!(bounds("1 <= l <= (r-1)/2, r <= 10, m <= r+1").1, expected);
    }

    #[test]
    fn a_word_is_no_longer_than_its_assumed_length() {
        let text = "limits n <= 50\nread n s:word\nassume n > 0 and len(s) == 2*n\nprint n";
        let problem = read(&Source::new("", text)).unwrap();
        let word = problem.scope.find("s").unwrap();
        assert_eq!(problem.limits.of(word).most, Some(100));
    }

    #[test]
    fn bounds_pass_along_a_chain() {
        let expected =
            [[1, (1 << 64) - 2], [2, (1 << 64) - 1], [3, 1000]].map(|pair| pair.map(Some));
        assert_eq!(bounds("0 < l < r < 2^64; m >= 3, sum m <= 1e3").1, expected);
    }
}
