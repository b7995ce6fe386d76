//! The small imperative language that a problem is lowered to, and that the printers read.
//!
//! Its operators are those that Rust and C++ agree on. Whatever may overflow, round another way
//! or leave its list has become a call of the runtime by now.

mod expr;
mod stmt;

use std::collections::BTreeSet;

pub use expr::Expr;
pub use stmt::{LIST_METHODS, Stmt};

pub use crate::lang::tree::{Binary, Unary};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Type {
    /// The result of a function that has none.
    #[default]
    Unit,
    Bool,
    U8,
    I32,
    U32,
    U64,
    I64,
    Text,
    Tuple(Box<Type>, usize),
    List(Box<Type>),
    /// From keys to values.
    Map(Box<Type>, Box<Type>),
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
        !matches!(
            self,
            Self::List(_) | Self::Map(..) | Self::Named(_) | Self::Text
        )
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

#[derive(Clone, Debug, Default)]
pub struct Function {
    pub hint: &'static str,
    pub comment: String,
    pub parameters: Vec<Var>,
    pub result: Type,
    pub body: Vec<Stmt>,
}

impl Function {
    pub fn called(mut self, hint: &'static str, comment: &str) -> Self {
        (self.hint, self.comment) = (hint, comment.into());
        self
    }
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
    /// Whether its own functions have lost their checks, and so need not run for their sake.
    pub is_unchecked: bool,
    pub demands: Demands,
}

/// What the limits ask of a program's arithmetic, and so of the library's functions in it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demands {
    /// Whether every u64 in it could be an i64.
    pub fits_signed: bool,
    /// Whether it factors too many numbers for trial division.
    pub needs_sieve: bool,
}

impl Program {
    pub fn variable(&mut self, hint: &str, ty: Type) -> Var {
        let hint = hint.into();
        self.variables.push(Variable { hint, ty });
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
