//! The checked tree: every name is a slot and every expression has a type.
//!
//! Chained comparisons, `not in`, membership of a range or an endless set, and default arguments
//! are already spelt out, so that what reads this tree has fewer cases.

mod rule;

pub use rule::{End, Formula, Move, Parameter, Part, Payoff, Players, Rule, Signature};

use super::{Function, Slot, Type};
use crate::base::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Modulo,
    Power,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// The left side if it is 0, and only otherwise the right side.
    And,
    /// The left side unless it is 0, and only then the right side.
    Or,
}

impl Binary {
    pub fn is_comparison(self) -> bool {
        use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        matches!(
            self,
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual
        )
    }
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Kind,
    pub ty: Type,
    /// The byte of the source that an error points at.
    pub at: usize,
}

/// Two are equal wherever they were written.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.ty == other.ty
    }
}

impl Eq for Expr {}

impl std::hash::Hash for Expr {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.kind.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number(i64),
    Variable(Slot),
    Unary(Unary, Box<Expr>),
    /// On numbers only.
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// The condition, then the two results.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Anything, and a list of such things.
    In(Box<Expr>, Box<Expr>),
    /// `==` on lists.
    Same(Box<Expr>, Box<Expr>),
    /// Includes both ends.
    Range(Box<Expr>, Box<Expr>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Comprehension(Box<Expr>, Vec<Clause>),
    /// `+` on lists.
    Concat(Box<Expr>, Box<Expr>),
    /// Of a list or a tuple: from 0, or from the end when negative.
    Index(Box<Expr>, Box<Expr>),
    /// A list, then Python's start, stop and step.
    Slice(Box<Expr>, Box<[Option<Expr>; 3]>),
    /// With exactly the arguments that the function's row lists.
    Call(Function, Vec<Expr>),
    /// `g(..)`, with an argument for each coordinate. In a formula it is the formula itself.
    Recur(Vec<Expr>),
    /// `result(..)`, likewise. Where the game has Grundy values it is spelt out with `g`.
    Result(Vec<Expr>),
    /// Means just what its term does, whose value is worth keeping in this variable until one that
    /// it reads changes. Only `simplify` makes it.
    Shared(Slot, Box<Expr>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Clause {
    /// One slot takes each item whole; several take the numbers of each tuple.
    For(Vec<Slot>, Expr),
    If(Expr),
}

impl Clause {
    pub fn binds(&self) -> &[Slot] {
        match self {
            Self::For(slots, _) => slots,
            Self::If(_) => &[],
        }
    }

    /// The variable and the ends of a loop over a range.
    pub fn range(&self) -> Option<(Slot, &Expr, &Expr)> {
        match (self, &self.expr().kind) {
            (Self::For(slots, _), Kind::Range(low, high)) => Some((slots[0], low, high)),
            _ => None,
        }
    }

    pub fn expr_mut(&mut self) -> &mut Expr {
        match self {
            Self::For(_, expr) | Self::If(expr) => expr,
        }
    }

    pub fn expr(&self) -> &Expr {
        match self {
            Self::For(_, expr) | Self::If(expr) => expr,
        }
    }
}

/// One list of an expression's children, whether they are borrowed to be read or to be changed.
macro_rules! children {
    ($parent:ident, $iter:ident, $expr:ident $(, $mut:tt)?) => {
        match &$($mut)? $parent.kind {
            Kind::Number(_) | Kind::Variable(_) => Vec::new(),
            Kind::Unary(_, a) | Kind::Shared(_, a) => vec![a],
            Kind::Binary(_, a, b) | Kind::In(a, b) | Kind::Same(a, b) => vec![a, b],
            Kind::Range(a, b) | Kind::Concat(a, b) | Kind::Index(a, b) => vec![a, b],
            Kind::If(condition, a, b) => vec![condition, a, b],
            Kind::Tuple(items) | Kind::List(items) | Kind::Call(_, items) => items.$iter().collect(),
            Kind::Recur(items) | Kind::Result(items) => items.$iter().collect(),
            Kind::Comprehension(item, clauses) => {
                clauses.$iter().map(Clause::$expr).chain([&$($mut)? **item]).collect()
            }
            Kind::Slice(list, bounds) => bounds.$iter().flatten().chain([&$($mut)? **list]).collect(),
        }
    };
}

impl Expr {
    pub fn int(kind: Kind, at: usize) -> Self {
        let ty = Type::Int;
        Self { kind, ty, at }
    }

    pub fn number(value: i64, at: usize) -> Self {
        Self::int(Kind::Number(value), at)
    }

    pub fn outcome(outcome: Outcome, at: usize) -> Self {
        let (kind, ty) = (Kind::Number(outcome.score()), Type::Outcome);
        Self { kind, ty, at }
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self, at: usize) -> Self {
        let ty = then.ty.clone();
        let kind = Kind::If(Box::new(condition), Box::new(then), Box::new(otherwise));
        Self { kind, ty, at }
    }

    pub fn unary(op: Unary, operand: Self, at: usize) -> Self {
        Self::int(Kind::Unary(op, Box::new(operand)), at)
    }

    pub fn binary(op: Binary, left: Self, right: Self, at: usize) -> Self {
        Self::int(Kind::Binary(op, Box::new(left), Box::new(right)), at)
    }

    /// Whether it is written as a condition, and so is worth 0 or 1.
    pub fn is_condition(&self) -> bool {
        let is_bit = |expr: &Self| matches!(expr.kind, Kind::Number(0 | 1)) || expr.is_condition();
        match &self.kind {
            Kind::Unary(Unary::Not, _) | Kind::In(..) | Kind::Same(..) => true,
            Kind::Binary(Binary::And | Binary::Or, a, b) => a.is_condition() && b.is_condition(),
            Kind::Binary(op, ..) => op.is_comparison(),
            Kind::If(_, a, b) => (a.is_condition() || b.is_condition()) && is_bit(a) && is_bit(b),
            Kind::Call(function, _) => function.is_test(),
            Kind::Shared(_, term) => term.is_condition(),
            _ => false,
        }
    }

    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        children!(self, iter, expr)
    }

    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        children!(self, iter_mut, expr_mut, mut)
    }

    /// Whether `test` holds here or anywhere inside.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().into_iter().any(|child| child.any(test))
    }

    /// This and every expression inside it.
    pub fn descendants(&self) -> Vec<&Self> {
        let mut all = vec![self];
        let mut next = 0;
        while let Some(expr) = all.get(next) {
            all.extend(expr.children());
            next += 1;
        }
        all
    }

    pub fn variables(&self) -> impl Iterator<Item = Slot> {
        (self.descendants().into_iter()).filter_map(|expr| match expr.kind {
            Kind::Variable(slot) => Some(slot),
            _ => None,
        })
    }

    /// The variables that it reads, apart from those of its own loops, in order.
    pub fn inputs(&self) -> Vec<Slot> {
        let mut inputs = std::collections::BTreeSet::from_iter(self.variables());
        for expr in self.descendants() {
            if let Kind::Comprehension(_, clauses) = &expr.kind {
                inputs.retain(|slot| !clauses.iter().any(|clause| clause.binds().contains(slot)));
            }
        }
        inputs.into_iter().collect()
    }

    pub fn is_variable(&self, slot: Slot) -> bool {
        self.kind == Kind::Variable(slot)
    }

    /// Whether it is a list that is kept in order, so that a binary search pays.
    pub fn is_kept_sorted(&self) -> bool {
        let sorts =
            |term: &Self| matches!(term.kind, Kind::Call(Function::Sorted | Function::Set, _));
        matches!(&self.kind, Kind::Shared(_, term) if sorts(term))
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.any(&|expr| matches!(expr.kind, Kind::Variable(used) if used == slot))
    }
}
