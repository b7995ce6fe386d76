//! Puts trees together as a person would write them: with no needless ones, zeros or negations.

use super::Of;
use crate::lang::print::Printer;
use crate::lang::simplify::algebra::cannot_fail;
use crate::lang::tree::{Binary, Expr, Kind, Unary};
use crate::lang::{Function, Slot, Type};

pub fn number(number: impl Into<i64>) -> Expr {
    Expr::number(number.into(), 0)
}

pub fn variable(slot: Slot) -> Expr {
    Expr::int(Kind::Variable(slot), 0)
}

pub fn call<const N: usize>(function: Function, arguments: [&Expr; N]) -> Expr {
    Expr::int(Kind::Call(function, arguments.map(Expr::clone).into()), 0)
}

pub fn tuple(items: Vec<Expr>) -> Expr {
    let (ty, kind) = (Type::Tuple(items.len()), Kind::Tuple(items));
    Expr { kind, ty, at: 0 }
}

pub fn list(items: Vec<Expr>) -> Expr {
    let ty = Type::list_of(items.first().map_or(Type::Int, |it| it.ty.clone()));
    let kind = Kind::List(items);
    Expr { kind, ty, at: 0 }
}

pub fn numbers(items: &[i64]) -> Expr {
    list(items.iter().copied().map(number).collect())
}

/// The sum of multiples of terms, and of `constant`.
pub fn sum(multiples: &[(i64, &Expr)], constant: i64) -> Expr {
    let mut parts: Vec<(bool, Expr)> = Vec::new();
    for &(factor, term) in multiples.iter().filter(|(factor, _)| *factor != 0) {
        let multiple = match factor.abs() {
            1 => term.clone(),
            size => number(size).with(Binary::Multiply, term),
        };
        parts.push((factor < 0, multiple));
    }
    if parts.is_empty() {
        return number(constant);
    }
    parts.extend((constant != 0).then(|| (constant < 0, number(constant.abs()))));
    parts.sort_by_key(|(subtracted, _)| *subtracted);
    let first = match parts.remove(0) {
        (true, part) => Expr::unary(Unary::Negate, part, 0),
        (false, part) => part,
    };
    (parts.iter()).fold(first, |sum, (subtracted, part)| {
        added(sum, *subtracted, part)
    })
}

/// `a+b-c` in place of `a+(b-c)`, and `a-b-c` in place of `a-(b+c)`.
fn added(sum: Expr, subtracted: bool, part: &Expr) -> Expr {
    match &part.kind {
        Kind::Binary(op @ (Binary::Add | Binary::Subtract), a, b) => added(
            added(sum, subtracted, a),
            subtracted != (*op == Binary::Subtract),
            b,
        ),
        _ if subtracted => sum.with(Binary::Subtract, part),
        _ => sum.with(Binary::Add, part),
    }
}

impl Expr {
    pub fn with(&self, op: Binary, other: &Self) -> Self {
        Self::binary(op, self.clone(), other.clone(), 0)
    }

    pub fn with_number(&self, op: Binary, constant: i64) -> Self {
        self.with(op, &number(constant))
    }

    pub fn plus(&self, constant: i64) -> Self {
        sum(&[(1, self)], constant)
    }

    pub fn over(&self, divisor: i64) -> Self {
        match divisor {
            1 => self.clone(),
            _ => self.with_number(Binary::Divide, divisor),
        }
    }

    pub fn modulo(&self, modulus: i64) -> Self {
        self.with_number(Binary::Modulo, modulus)
    }

    pub fn equals(&self, constant: i64) -> Self {
        self.with_number(Binary::Equal, constant)
    }

    /// `g` of this.
    pub fn recalled(&self) -> Self {
        Self::int(Kind::Recur(vec![self.clone()]), 0)
    }

    /// The entry that this is the index of.
    pub fn looked_up_in(&self, entries: &[i64]) -> Self {
        let kind = Kind::Index(Box::new(numbers(entries)), Box::new(self.clone()));
        Self::int(kind, 0)
    }

    pub fn is_in(&self, list: Self) -> Self {
        Self::int(Kind::In(Box::new(self.clone()), Box::new(list)), 0)
    }

    pub fn is_among(&self, members: &[i64]) -> Self {
        match members {
            &[only] => self.equals(only),
            _ => self.is_in(numbers(members)),
        }
    }

    /// Of a condition.
    pub fn negated(&self) -> Self {
        use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        const OPPOSITES: [[Binary; 2]; 3] = [
            [Equal, NotEqual],
            [Less, GreaterOrEqual],
            [Greater, LessOrEqual],
        ];
        if let Kind::Binary(op, left, right) = &self.kind
            && let Some(pair) = OPPOSITES.iter().find(|pair| pair.contains(op))
        {
            return left.with(pair[usize::from(pair[0] == *op)], right);
        }
        match &self.kind {
            Kind::Unary(Unary::Not, condition) if condition.is_condition() => (**condition).clone(),
            _ => Self::unary(Unary::Not, self.clone(), 0),
        }
    }

    /// `then` where this condition holds, and else `otherwise`. An outcome is 0, 1 or a condition.
    pub fn choose(&self, of: Of, then: &Self, otherwise: &Self) -> Self {
        match (of, &then.kind, &otherwise.kind) {
            _ if then == otherwise => then.clone(),
            (Of::Outcomes, Kind::Number(1), Kind::Number(0)) => self.clone(),
            (Of::Outcomes, Kind::Number(0), Kind::Number(1)) => self.negated(),
            (Of::Outcomes, Kind::Number(1), _) => self.joined(Binary::Or, otherwise),
            (Of::Outcomes, Kind::Number(0), _) => self.negated().joined(Binary::And, otherwise),
            (Of::Outcomes, _, Kind::Number(1)) => self.negated().joined(Binary::Or, then),
            (Of::Outcomes, _, Kind::Number(0)) => self.joined(Binary::And, then),
            _ => {
                let [condition, a, b] = [self, then, otherwise].map(|it| Box::new(it.clone()));
                let (kind, ty) = (Kind::If(condition, a, b), then.ty.clone());
                Self { kind, ty, at: 0 }
            }
        }
    }

    /// `and` or `or`, in the order of their variables unless one side may guard the other.
    fn joined(&self, op: Binary, other: &Self) -> Self {
        let is_test = |it: &Self| matches!(it.kind, Kind::Binary(op, ..) if op.is_comparison());
        let is_free = |it: &Self| is_test(it) && cannot_fail(it);
        match is_free(self) && is_free(other) && other.variables().min() < self.variables().min() {
            true => other.with(op, self),
            false => self.with(op, other),
        }
    }

    /// Makes its errors point at this byte of whatever source it is put in.
    pub fn point_at(&mut self, at: usize) {
        self.at = at;
        self.children_mut()
            .into_iter()
            .for_each(|it| it.point_at(at));
    }

    /// Whether it has a comprehension, and so variables of its own.
    pub fn loops(&self) -> bool {
        self.any(&|it| matches!(it.kind, Kind::Comprehension(..)))
    }

    /// Whether it calls `g`.
    pub fn recurs(&self) -> bool {
        self.any(&|it| matches!(it.kind, Kind::Recur(_)))
    }

    /// How many characters it takes to write.
    pub fn written_length(&self) -> usize {
        Printer::NAMELESS.print(self).len()
    }
}
