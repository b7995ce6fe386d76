//! What a position is worth, and the narrower type in which a list keeps that.

use super::super::{Expr, Span, Type};

/// The highest bit that leaves an i64 positive.
const LAST_BIT: i128 = 62;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gives {
    Truth,
    Number(Span),
}

impl Gives {
    /// The Grundy values of positions with so many options at most. Sums xor them.
    pub fn mex_of(options: f64, has_sums: bool) -> Self {
        let in_a_word = if has_sums { 31 } else { LAST_BIT };
        let mut ranges = [in_a_word, 253].into_iter();
        let most = ranges.find(|&most| options < most as f64);
        Self::Number(Span::up_to(most.unwrap_or(i32::MAX.into())))
    }

    /// Whether a set of such values is the bits of one number.
    pub fn fits_a_word(self) -> bool {
        self.span().high <= LAST_BIT
    }

    pub fn ty(self) -> Type {
        match self {
            Self::Truth => Type::Bool,
            Self::Number(_) => Type::I64,
        }
    }

    pub fn span(self) -> Span {
        match self {
            Self::Truth => Span::up_to(1),
            Self::Number(span) => span,
        }
    }

    /// `value` as a list of `item` keeps it.
    pub fn stored(self, value: Expr, item: &Type) -> Expr {
        match *item == self.ty() {
            true => value,
            false => value.cast(item.clone()),
        }
    }

    pub fn loaded(self, kept: Expr, item: &Type) -> Expr {
        match self {
            Self::Truth => kept.nonzero(),
            Self::Number(_) if *item == Type::I64 => kept,
            Self::Number(_) => kept.cast(Type::I64),
        }
    }
}

/// The narrowest type that holds `span`.
pub fn item_for(span: Span) -> Type {
    let types = [(u8::MAX.into(), Type::U8), (i32::MAX.into(), Type::I32)];
    let fits = |it: &(i128, Type)| Span::up_to(it.0).holds(span);
    types.into_iter().find(fits).map_or(Type::I64, |it| it.1)
}
