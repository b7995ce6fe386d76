//! What `assume` lines promise about one field, where that can be built and not just waited for.

use super::indexed::IndexedTest;
use super::plan::Length;
use super::span::Span;
use super::walk::Walked;
use crate::lang::eval::{Code, Env};
use crate::lang::tree::{Binary, Clause, Expr, Kind};
use crate::lang::{Function, Slot, Type};
use crate::problem::{Problem, Shape};

#[derive(Default)]
pub struct Promises {
    pub is_tree: bool,
    /// Of a list of directed edges, or of a row of successors for each vertex.
    pub is_acyclic: bool,
    /// Of the numbers or tuples of a list, or of each row.
    pub is_sorted: bool,
    pub is_distinct: bool,
    /// Whether those two are of a list's tuples laid end to end.
    pub is_flat: bool,
    /// Numbers that a list must hold.
    pub members: Vec<Code>,
    /// Of the words or rows themselves.
    pub has_sorted_rows: bool,
    pub has_distinct_rows: bool,
    /// What its words are made of.
    pub letters: Vec<i64>,
    /// Conditions that hold for a list if they hold for each item alone.
    pub item_tests: Vec<Code>,
    pub indexed_tests: Vec<IndexedTest>,
    /// On a number, or on the length of a word.
    bounds: Vec<Bound>,
    /// On a length that stands in the input.
    length_bounds: Vec<Bound>,
}

struct Bound {
    relation: Binary,
    other: Length,
}

/// The two sides of each `and`, and so on down.
pub fn conjuncts(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Binary(Binary::And, a, b) => [conjuncts(a), conjuncts(b)].concat(),
        _ => vec![expr],
    }
}

/// The variables that some `len(..) ==` gives as a length.
pub fn sizes(expr: &Expr) -> Vec<Slot> {
    let is_length = |side: &Expr| matches!(side.kind, Kind::Call(Function::Len, _));
    match &expr.kind {
        Kind::Binary(Binary::Equal, a, b) if is_length(a) || is_length(b) => {
            expr.variables().collect()
        }
        _ => expr.children().into_iter().flat_map(sizes).collect(),
    }
}

/// Reads the conditions on one field.
pub struct Reading<'a> {
    pub shape: &'a Shape,
    /// Whether a variable has its value before the field is read.
    pub is_known: &'a dyn Fn(Slot) -> bool,
    pub promises: Promises,
}

impl Reading<'_> {
    /// `subject` is the field, or a name for each of its rows.
    pub fn note(&mut self, condition: &Expr, subject: Slot, is_row: bool) {
        let is_subject = |expr: &Expr| matches!(expr.kind, Kind::Variable(slot) if slot == subject);
        let is_call = |expr: &Expr, wanted| matches!(&expr.kind, Kind::Call(function, arguments) if *function == wanted && is_subject(&arguments[0]));
        let is_known = |expr: &Expr| expr.variables().all(self.is_known);
        let has_rows = matches!(self.shape, Shape::Words(_) | Shape::Rows(..)) && !is_row;
        let it = &mut self.promises;
        let (sorted, distinct) = match has_rows {
            true => (&mut it.has_sorted_rows, &mut it.has_distinct_rows),
            false => (&mut it.is_sorted, &mut it.is_distinct),
        };
        match &condition.kind {
            _ if is_call(condition, Function::Tree) => it.is_tree = true,
            Kind::Call(Function::Acyclic, arguments) => {
                it.is_acyclic |=
                    is_subject(&arguments[0]) || has_rows && arguments[0].uses(subject);
            }
            _ if is_call(condition, Function::Distinct) => *distinct = true,
            _ if is_call(condition, Function::Increasing) => (*sorted, *distinct) = (true, true),
            Kind::Call(Function::Increasing, arguments) if flattens(&arguments[0], subject) => {
                (it.is_sorted, it.is_distinct, it.is_flat) = (true, true, true);
            }
            Kind::In(item, list) if is_subject(list) && item.ty == Type::Int && is_known(item) => {
                it.members.push(Code::new(item));
            }
            Kind::Same(a, b) => {
                let sorts = |a, b| is_subject(a) && is_call(b, Function::Sorted);
                *sorted |= sorts(a, b) || sorts(b, a);
            }
            Kind::Call(Function::Letters, arguments) if is_subject(&arguments[0]) => {
                let items = arguments[1].children().into_iter();
                let letters = items.filter_map(|item| match item.kind {
                    Kind::Number(code) => Some(code),
                    _ => None,
                });
                it.letters = letters.collect();
            }
            Kind::Call(Function::All, arguments) if !is_row => {
                self.note_all(condition, &arguments[0], subject, has_rows);
            }
            Kind::Binary(relation, a, b) if relation.is_comparison() && !has_rows => {
                for (side, relation, other) in [(a, *relation, b), (b, mirrored(*relation), a)] {
                    let bounds = match self.shape {
                        _ if !is_known(other) => continue,
                        Shape::Number if is_subject(side) => &mut it.bounds,
                        _ if !is_call(side, Function::Len) => continue,
                        Shape::Word | Shape::Words(_) => &mut it.bounds,
                        _ => &mut it.length_bounds,
                    };
                    let other = Length::new(other);
                    bounds.push(Bound { relation, other });
                }
            }
            _ => {}
        }
    }

    /// `condition` is `all(list)`.
    fn note_all(&mut self, condition: &Expr, list: &Expr, field: Slot, has_rows: bool) {
        let Kind::Comprehension(test, clauses) = &list.kind else {
            return;
        };
        if matches!(self.shape, Shape::Word | Shape::List(_)) {
            let mut others = condition.variables().filter(|&slot| slot != field);
            if others.all(self.is_known) {
                let tests = &mut self.promises.indexed_tests;
                tests.extend(IndexedTest::new(test, clauses, field));
            }
        }
        let [Clause::For(names, over), inner @ ..] = &clauses[..] else {
            return;
        };
        if !matches!(over.kind, Kind::Variable(slot) if slot == field) {
            return;
        }
        if has_rows && inner.is_empty() {
            conjuncts(test)
                .iter()
                .for_each(|it| self.note(it, names[0], true));
        }
        let mut rest = inner.iter().map(Clause::expr).chain([&**test]);
        if rest.all(|it| it.variables().all(self.is_known)) {
            self.promises.item_tests.push(Code::new(condition));
        }
    }
}

/// Whether `list` has the form of `[x for a,b in pairs for x in [a,b]]`.
fn flattens(list: &Expr, pairs: Slot) -> bool {
    let Kind::Comprehension(_, clauses) = &list.kind else {
        return false;
    };
    matches!(&clauses[..], [Clause::For(_, over), Clause::For(..)] if matches!(over.kind, Kind::Variable(it) if it == pairs))
}

fn mirrored(relation: Binary) -> Binary {
    match relation {
        Binary::Less => Binary::Greater,
        Binary::LessOrEqual => Binary::GreaterOrEqual,
        Binary::Greater => Binary::Less,
        Binary::GreaterOrEqual => Binary::LessOrEqual,
        other => other,
    }
}

/// Where nothing says what a word is made of: the letters that the problem quotes, as in `'X'`.
pub fn quoted_letters(problem: &Problem) -> Vec<i64> {
    let lines = problem.source.text().lines();
    let code = lines.filter(|line| !line.starts_with("title") && !line.starts_with("about"));
    let text: Vec<char> = code.flat_map(str::chars).collect();
    let quoted = text.windows(3).filter(|it| it[0] == '\'' && it[2] == '\'');
    let mut letters: Vec<char> = quoted
        .map(|it| it[1])
        .filter(|it| !it.is_whitespace())
        .collect();
    letters.sort_unstable();
    letters.dedup();
    match letters[..] {
        [] => letters.extend('a'..='z'),
        [only @ '0'..='9'] => letters.push(if only == '0' { '1' } else { '0' }),
        [only] => letters.push(if only == 'a' { 'b' } else { 'a' }),
        _ => {}
    }
    letters.into_iter().map(|it| u32::from(it).into()).collect()
}

impl Promises {
    /// What is left of `span` for a number, or for the length of a word.
    pub fn narrowed(&self, span: Span, env: &mut Env) -> Walked<Span> {
        within(&self.bounds, span, env)
    }

    /// What a length that stands in the input may be.
    pub fn leading_lengths(&self, env: &mut Env) -> Walked<Span> {
        within(&self.length_bounds, Span::new(0, i64::MAX.into()), env)
    }

    pub fn exact_length(&self) -> Option<&Length> {
        let exact = self.bounds.iter().find(|it| it.relation == Binary::Equal);
        exact.map(|it| &it.other)
    }
}

fn within(bounds: &[Bound], mut span: Span, env: &mut Env) -> Walked<Span> {
    for Bound { relation, other } in bounds {
        let other = i128::from(other.code.int(env)?);
        let (least, most) = match relation {
            Binary::Equal => (other, other),
            Binary::Less => (span.least, other - 1),
            Binary::LessOrEqual => (span.least, other),
            Binary::Greater => (other + 1, span.most),
            Binary::GreaterOrEqual => (other, span.most),
            _ => continue,
        };
        // Where nothing is left, the condition itself will be named for failing.
        span = span.from(least).up_to(most);
    }
    Ok(span)
}
