//! Expressions, and the ways to build and to search them.

use super::{Binary, Type, Unary, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    /// It takes its type from what it meets.
    Number(i128),
    /// For where nothing else gives the type.
    Typed(i128, Type),
    Bool(bool),
    /// A character's code, as an i64.
    Char(char),
    Text(String),
    Var(Var),
    /// An index into `Program::tables`.
    Table(usize),
    Unary(Unary, Box<Expr>),
    /// `And` and `Or` are on truth values, and there is no `Power`.
    Binary(Binary, Box<Expr>, Box<Expr>),
    Select(Box<Expr>, Box<Expr>, Box<Expr>),
    Cast(Box<Expr>, Type),
    Index(Box<Expr>, Box<Expr>),
    /// An i64.
    Length(Box<Expr>),
    /// Its numbers, and their type.
    Tuple(Vec<Expr>, Type),
    /// A new list: its length, what every item is, and the items' type.
    Filled(Box<Expr>, Box<Expr>, Type),
    /// A list as an argument.
    Borrow(Box<Expr>),
    /// A list to keep.
    Copy(Box<Expr>),
    /// A list or struct that the callee changes.
    Lend(Var),
    /// Of the runtime or a kernel.
    Call(String, Vec<Expr>),
    /// An index into `Program::functions`.
    Apply(usize, Vec<Expr>),
    /// Reads or writes, and so stands only in `main`.
    Io(&'static str, Vec<Expr>),
}

impl From<i128> for Expr {
    fn from(number: i128) -> Self {
        Self::Number(number)
    }
}

impl From<Var> for Expr {
    fn from(var: Var) -> Self {
        Self::Var(var)
    }
}

/// Gives each of the usual operators a method of its own.
macro_rules! operators {
    ($($name:ident: $op:ident),*) => {
        $(pub fn $name(self, other: impl Into<Self>) -> Self {
            self.with(Binary::$op, other.into())
        })*
    };
}

impl Expr {
    operators!(and: And, or: Or, equals: Equal, below: Less, at_most: LessOrEqual, above: Greater);
    operators!(minus: Subtract, times: Multiply, over: Divide, modulo: Modulo);
    operators!(masked: BitAnd, lowered: ShiftRight);

    pub fn all(conditions: impl Iterator<Item = Self>) -> Self {
        conditions.fold(Self::Bool(true), Self::and)
    }

    pub fn call(name: &str, arguments: impl Into<Vec<Self>>) -> Self {
        Self::Call(name.into(), arguments.into())
    }

    pub fn constant(&self) -> Option<i128> {
        match self {
            Self::Number(number) | Self::Typed(number, _) => Some(*number),
            _ => None,
        }
    }

    /// Whether the compilers would take it for a 32-bit number.
    pub fn is_untyped(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Unary(_, a) => a.is_untyped(),
            Self::Select(_, a, b) => a.is_untyped() && b.is_untyped(),
            _ => false,
        }
    }

    /// Gives it the type `ty` if it has none.
    pub fn pinned(self, ty: &Type) -> Self {
        match self {
            _ if !self.is_untyped() => self,
            Self::Number(number) => Self::Typed(number, ty.clone()),
            Self::Unary(op, a) => Self::Unary(op, Box::new(a.pinned(ty))),
            Self::Select(condition, a, b) => Self::Select(condition, Box::new(a.pinned(ty)), b),
            _ => self,
        }
    }

    pub fn with(self, op: Binary, other: Self) -> Self {
        let is_shift = matches!(op, Binary::ShiftLeft | Binary::ShiftRight);
        match (op, self, other) {
            (Binary::And, Self::Bool(true), kept) | (Binary::Or, Self::Bool(false), kept) => kept,
            (Binary::And, kept, Self::Bool(true)) | (Binary::Or, kept, Self::Bool(false)) => kept,
            (Binary::And | Binary::Or, settled @ Self::Bool(_), _) => settled,
            (Binary::And | Binary::Or, a, settled @ Self::Bool(_)) if !a.has_calls() => settled,
            (Binary::BitXor, Self::Number(0), kept) => kept,
            (_, a, b) if is_shift || b.is_untyped() => {
                Self::Binary(op, Box::new(a.pinned(&Type::I64)), Box::new(b))
            }
            (_, a, b) => Self::Binary(op, Box::new(a), Box::new(b)),
        }
    }

    pub fn plus(self, amount: i128) -> Self {
        match self {
            _ if amount == 0 => self,
            Self::Number(number) => Self::Number(number + amount),
            _ if amount < 0 => self.with(Binary::Subtract, Self::Number(-amount)),
            _ => self.with(Binary::Add, Self::Number(amount)),
        }
    }

    /// The same, with any constant that ends it taken in.
    pub fn shifted(self, amount: i128) -> Self {
        if let Self::Binary(op @ (Binary::Add | Binary::Subtract), a, b) = &self
            && let Self::Number(b) = **b
        {
            return a
                .clone()
                .plus(amount + if *op == Binary::Add { b } else { -b });
        }
        self.plus(amount)
    }

    pub fn nonzero(self) -> Self {
        match self.constant() {
            Some(number) => Self::Bool(number != 0),
            None => self.with(Binary::NotEqual, Self::Number(0)),
        }
    }

    pub fn zero(self) -> Self {
        self.nonzero().negated()
    }

    pub fn length(self) -> Self {
        Self::Length(Box::new(self))
    }

    pub fn negated(self) -> Self {
        use Binary::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        match self {
            Self::Bool(truth) => Self::Bool(!truth),
            Self::Unary(Unary::Not, a) => *a,
            Self::Binary(op, a, b) if op.is_comparison() => {
                let opposite = match op {
                    Equal => NotEqual,
                    NotEqual => Equal,
                    Less => GreaterOrEqual,
                    LessOrEqual => Greater,
                    Greater => LessOrEqual,
                    _ => Less,
                };
                Self::Binary(opposite, a, b)
            }
            _ => Self::Unary(Unary::Not, Box::new(self)),
        }
    }

    /// Whether two conditions are both true or both false.
    pub fn agrees_with(self, other: Self) -> Self {
        match (self, other) {
            (kept, Self::Bool(true)) | (Self::Bool(true), kept) => kept,
            (kept, Self::Bool(false)) | (Self::Bool(false), kept) => kept.negated(),
            (a, b) if !a.has_calls() && a == b => Self::Bool(true),
            (a, b) if !a.has_calls() && a == b.clone().negated() => Self::Bool(false),
            (a, b) => a.with(Binary::Equal, b),
        }
    }

    pub fn select(self, then: Self, otherwise: Self) -> Self {
        match self {
            Self::Bool(true) => then,
            Self::Bool(false) => otherwise,
            _ => Self::Select(Box::new(self), Box::new(then), Box::new(otherwise)),
        }
    }

    pub fn cast(self, ty: Type) -> Self {
        match self {
            Self::Bool(truth) => Self::Number(truth.into()),
            _ if self.is_untyped() => self,
            _ => Self::Cast(Box::new(self), ty),
        }
    }

    pub fn index(self, index: Self) -> Self {
        Self::Index(Box::new(self), Box::new(index))
    }

    pub fn borrowed(self) -> Self {
        Self::Borrow(Box::new(self))
    }

    pub fn children(&mut self) -> Vec<&mut Self> {
        match self {
            Self::Unary(_, a) | Self::Cast(a, _) | Self::Length(a) => vec![a],
            Self::Borrow(a) | Self::Copy(a) => vec![a],
            Self::Binary(_, a, b) | Self::Index(a, b) | Self::Filled(a, b, _) => vec![a, b],
            Self::Select(condition, a, b) => vec![condition, a, b],
            Self::Tuple(all, _) | Self::Call(_, all) | Self::Apply(_, all) | Self::Io(_, all) => {
                all.iter_mut().collect()
            }
            _ => Vec::new(),
        }
    }

    pub fn visit(&mut self, see: &mut dyn FnMut(&Self)) {
        see(self);
        self.children()
            .into_iter()
            .for_each(|child| child.visit(see));
    }

    /// Lets `change` replace each part, from the inside out.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Self)) {
        for child in self.children() {
            child.rewrite(change);
        }
        change(self);
    }

    /// Whether `test` holds here or anywhere inside.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let mut found = false;
        self.clone().visit(&mut |part| found |= test(part));
        found
    }

    /// The variable that this is, or is an item of.
    pub fn root(&self) -> Option<Var> {
        match self {
            Self::Var(var) | Self::Lend(var) => Some(*var),
            Self::Index(list, _) => list.root(),
            _ => None,
        }
    }

    pub fn has_calls(&self) -> bool {
        self.any(&|part| matches!(part, Self::Call(..) | Self::Apply(..) | Self::Io(..)))
    }
}
