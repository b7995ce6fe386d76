//! The small imperative language that a problem is lowered to, and that the printers read.
//!
//! Its operators are those that Rust and C++ agree on. Whatever may overflow, round another way
//! or leave its list has become a call of the runtime by now.

use std::collections::BTreeSet;

pub use crate::lang::tree::{Binary, Unary};

/// The calls that change the list that is their first argument, and give nothing.
pub const LIST_METHODS: [&str; 5] = ["resize", "clear", "push", "sort", "reverse"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Type {
    /// The result of a function that has none.
    Unit,
    Bool,
    U8,
    U32,
    U64,
    I64,
    Text,
    Tuple(Box<Type>, usize),
    List(Box<Type>),
    /// A struct of the runtime or of a kernel, which has one name in both languages.
    Named(String),
}

impl Type {
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    /// Of a list or a tuple.
    pub fn item(&self) -> Option<&Self> {
        match self {
            Self::List(item) | Self::Tuple(item, _) => Some(item),
            _ => None,
        }
    }

    /// Whether it is passed by value.
    pub fn is_plain(&self) -> bool {
        !matches!(self, Self::List(_) | Self::Named(_) | Self::Text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Var(pub usize);

#[derive(Clone, Debug)]
pub struct Variable {
    /// The printers keep this as its name where they can.
    pub hint: String,
    pub ty: Type,
}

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stmt {
    Comment(String),
    Let(Var, Expr),
    /// Declares an empty list or struct.
    Empty(Var),
    /// Declares what each branch of the next `If` assigns.
    Declare(Var),
    Assign(Var, Expr),
    /// Assigns to an item of a list, given as an `Index`.
    Store(Expr, Expr),
    Push(Var, Expr),
    Do(Expr),
    If(Expr, Vec<Stmt>, Vec<Stmt>),
    /// Includes both ends.
    For(Var, Expr, Expr, Vec<Stmt>),
    /// A `For` with a step, which is positive or else the constant -1.
    Stride(Var, Expr, Expr, Expr, Vec<Stmt>),
    Each(Var, Expr, Vec<Stmt>),
    While(Expr, Vec<Stmt>),
    Break,
    Continue,
    Return(Expr),
}

#[derive(Clone, Debug)]
pub struct Function {
    pub hint: &'static str,
    pub comment: String,
    pub parameters: Vec<Var>,
    pub result: Type,
    pub body: Vec<Stmt>,
}

/// A constant list, which is not empty.
#[derive(Clone, Debug)]
pub struct Table {
    pub hint: String,
    pub item: Type,
    pub items: Vec<Expr>,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub variables: Vec<Variable>,
    pub tables: Vec<Table>,
    /// Each may call itself and those after it.
    pub functions: Vec<Function>,
    pub main: Vec<Stmt>,
    /// The runtime's functions of which some call may fail. They run even if no output needs them.
    pub fallible: BTreeSet<String>,
    /// Whether, within the limits, every u64 in it could be an i64.
    pub fits_signed: bool,
}

impl Program {
    pub fn variable(&mut self, variable: Variable) -> Var {
        self.variables.push(variable);
        Var(self.variables.len() - 1)
    }

    /// `main` and the functions' bodies.
    pub fn bodies(&mut self) -> impl Iterator<Item = &mut Vec<Stmt>> {
        let functions = self.functions.iter_mut().map(|it| &mut it.body);
        functions.chain([&mut self.main])
    }

    /// `None` for a bare number, and where `result_of` does not know a call.
    pub fn type_of(&self, expr: &Expr, result_of: &dyn Fn(&str) -> Option<Type>) -> Option<Type> {
        let of = |expr| self.type_of(expr, result_of);
        match expr {
            Expr::Number(_) => None,
            Expr::Typed(_, ty) | Expr::Cast(_, ty) => Some(ty.clone()),
            Expr::Bool(_) => Some(Type::Bool),
            Expr::Char(_) | Expr::Length(_) => Some(Type::I64),
            Expr::Text(_) => Some(Type::Text),
            Expr::Var(var) | Expr::Lend(var) => Some(self.variables[var.0].ty.clone()),
            Expr::Table(index) => Some(self.tables[*index].item.clone().list()),
            Expr::Unary(_, a) | Expr::Borrow(a) | Expr::Copy(a) => of(a),
            Expr::Binary(op, ..) if op.is_comparison() => Some(Type::Bool),
            Expr::Binary(Binary::ShiftLeft | Binary::ShiftRight, a, _) => of(a),
            Expr::Binary(_, a, b) | Expr::Select(_, a, b) => of(a).or_else(|| of(b)),
            Expr::Index(list, _) => of(list)?.item().cloned(),
            Expr::Tuple(numbers, ty) => Some(Type::Tuple(Box::new(ty.clone()), numbers.len())),
            Expr::Filled(.., ty) => Some(ty.clone().list()),
            Expr::Call(name, list) if name == "pop" => of(&list[0])?.item().cloned(),
            Expr::Call(name, _) if name == "min" || name == "max" => Some(Type::I64),
            Expr::Call(name, _) => result_of(name),
            Expr::Io(name, _) => result_of(name),
            Expr::Apply(index, _) => Some(self.functions[*index].result.clone()),
        }
    }
}

impl Expr {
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

    pub fn nonzero(self) -> Self {
        match self.constant() {
            Some(number) => Self::Bool(number != 0),
            None => self.with(Binary::NotEqual, Self::Number(0)),
        }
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

impl Stmt {
    /// Lets `change` replace each expression in `block`, from the inside out.
    pub fn rewrite(block: &mut [Self], change: &mut dyn FnMut(&mut Expr)) {
        for (exprs, blocks) in block.iter_mut().map(Self::parts) {
            exprs.into_iter().for_each(|expr| expr.rewrite(change));
            blocks
                .into_iter()
                .for_each(|inner| Self::rewrite(inner, change));
        }
    }

    /// Lets `change` edit `block` and each block in it, from the inside out.
    pub fn each_block(block: &mut Vec<Self>, change: &mut dyn FnMut(&mut Vec<Self>)) {
        for inner in block.iter_mut().flat_map(|stmt| stmt.parts().1) {
            Self::each_block(inner, change);
        }
        change(block);
    }

    /// The variable that it declares, assigns or pushes to.
    pub fn target(&mut self) -> Option<&mut Var> {
        match self {
            Self::Let(var, _) | Self::Empty(var) | Self::Declare(var) => Some(var),
            Self::Assign(var, _) | Self::Push(var, _) => Some(var),
            Self::For(var, ..) | Self::Stride(var, ..) | Self::Each(var, ..) => Some(var),
            _ => None,
        }
    }

    /// The variable that it changes, if that is all that it does.
    pub fn changed(&self) -> Option<Var> {
        match self {
            Self::Assign(var, _) | Self::Push(var, _) => Some(*var),
            Self::Store(place, _) => place.root(),
            Self::Do(Expr::Call(name, arguments)) if LIST_METHODS.contains(&&**name) => {
                arguments[0].root()
            }
            _ => None,
        }
    }

    /// Its own expressions, and the blocks inside it.
    pub fn parts(&mut self) -> (Vec<&mut Expr>, Vec<&mut Vec<Self>>) {
        match self {
            Self::Let(_, a) | Self::Assign(_, a) | Self::Push(_, a) => (vec![a], vec![]),
            Self::Do(a) | Self::Return(a) => (vec![a], vec![]),
            Self::If(condition, then, otherwise) => (vec![condition], vec![then, otherwise]),
            Self::For(_, from, to, body) => (vec![from, to], vec![body]),
            Self::Stride(_, from, to, step, body) => (vec![from, to, step], vec![body]),
            Self::Store(place, value) => (vec![place, value], vec![]),
            Self::Comment(_) | Self::Continue => (vec![], vec![]),
            Self::Each(_, a, body) | Self::While(a, body) => (vec![a], vec![body]),
            Self::Empty(_) | Self::Declare(_) | Self::Break => (vec![], vec![]),
        }
    }
}
