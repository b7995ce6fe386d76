//! Statements, and the walks over blocks of them.

use super::{Expr, Var};

/// The calls that change the list that is their first argument, and give nothing.
pub const LIST_METHODS: [&str; 6] = ["resize", "reserve", "clear", "push", "sort", "reverse"];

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

impl Stmt {
    pub fn when(condition: Expr, then: impl Into<Vec<Self>>) -> Self {
        Self::If(condition, then.into(), Vec::new())
    }

    pub fn call(name: &str, arguments: impl Into<Vec<Expr>>) -> Self {
        Self::Do(Expr::call(name, arguments))
    }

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
