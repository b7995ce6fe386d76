//! Operators, calls and brackets, which the languages mostly share.

use super::Printer;
use crate::base::text::joined;
use crate::export::Language;
use crate::export::ir::{Binary, Expr, Type, Unary};

impl Printer<'_> {
    pub fn expr(&self, expr: &Expr) -> String {
        self.syntax
            .expression(self, expr)
            .unwrap_or_else(|| match expr {
                Expr::Number(number) | Expr::Typed(number, _) => number.to_string(),
                Expr::Bool(truth) => truth.to_string(),
                Expr::Var(var) | Expr::Lend(var) => self.variables[var].clone(),
                Expr::Table(index) => self.tables[index].clone(),
                Expr::Borrow(list) | Expr::Copy(list) => self.expr(list),
                Expr::Unary(Unary::Negate, a) => format!("-{}", self.tight(a)),
                Expr::Unary(Unary::Invert, a) => format!("~{}", self.tight(a)),
                Expr::Unary(Unary::Not, a) => format!("!{}", self.tight(a)),
                Expr::Binary(op, a, b) => self.binary(*op, a, b),
                Expr::Index(list, index) => format!("{}[{}]", self.tight(list), self.expr(index)),
                Expr::Call(name, arguments) => self.call(name, arguments),
                Expr::Io(name, arguments) => self.call(name, arguments),
                Expr::Apply(index, arguments) => {
                    format!("{}({})", self.functions[index], self.list(arguments))
                }
                _ => unreachable!("each language spells {expr:?} in its own way"),
            })
    }

    pub fn list(&self, exprs: &[Expr]) -> String {
        joined(exprs.iter().map(|expr| self.expr(expr)), ", ")
    }

    /// A call of the library, or its spelling in place.
    pub fn call(&self, name: &str, arguments: &[Expr]) -> String {
        self.need(name);
        let Some(mut rest) = self.spelling(name) else {
            return format!("{name}({})", self.list(arguments));
        };
        let mut spelt = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            let argument = &arguments[usize::from(after.as_bytes()[0] - b'0')];
            rest = &after[2..];
            spelt += before;
            let stands_alone = (before.trim_end().ends_with(['(', ',', '['])
                || before.ends_with("assert ")
                || before.ends_with("] = "))
                && (rest.is_empty() || rest.starts_with([')', ',', ']']));
            spelt += &match rest.starts_with(['.', '[']) {
                true => self.receiver(argument),
                false if stands_alone => self.expr(argument),
                false => self.tight(argument),
            };
        }
        spelt + rest
    }

    fn spelling(&self, name: &str) -> Option<&'static str> {
        self.library.snippet(name)?.spelling
    }

    /// What a method is called on.
    fn receiver(&self, expr: &Expr) -> String {
        match expr {
            Expr::Lend(var) => self.variables[var].clone(),
            Expr::Borrow(list) => self.tight(list),
            Expr::Number(_) | Expr::Typed(..) => {
                format!("({})", self.expr(&expr.clone().pinned(&Type::I64)))
            }
            _ => self.tight(&expr.clone().pinned(&Type::I64)),
        }
    }

    pub fn assignment(&self, place: &Expr, value: &Expr) -> String {
        let name = self.expr(place);
        match value {
            _ if self.library.target.language == Language::Cpp
                && *value == place.clone().plus(1) =>
            {
                name + "++"
            }
            Expr::Binary(op, a, b)
                if **a == *place && level(*op).is_none_or(|level| level >= SUMS) =>
            {
                let is_xor = *op == Binary::BitXor;
                let b = if is_xor {
                    self.syntax.stored(self, b)
                } else {
                    self.expr(b)
                };
                format!("{name} {}= {b}", self.symbol(*op))
            }
            _ => format!("{name} = {}", self.syntax.stored(self, value)),
        }
    }

    fn binary(&self, op: Binary, a: &Expr, b: &Expr) -> String {
        let mut left = self.side(a, |inner| binds_tighter(inner, op) || chains(inner, op));
        let symbol = self.symbol(op);
        // Rust would read `as i64 <` as the start of a generic type.
        if symbol.starts_with('<')
            && left.rsplit(' ').nth(1) == Some("as")
            && !left.ends_with([')', ']'])
        {
            left = format!("({left})");
        }
        format!(
            "{left} {symbol} {}",
            self.side(b, |inner| binds_tighter(inner, op))
        )
    }

    /// An operand, in brackets unless its own operator is one that `stands_bare`.
    pub fn side(&self, expr: &Expr, stands_bare: impl Fn(Binary) -> bool) -> String {
        let is_bare = match expr {
            Expr::Binary(op, ..) => stands_bare(*op),
            Expr::Select(..) => false,
            Expr::Unary(Unary::Not, _) if self.is_python() => stands_bare(Binary::Equal),
            Expr::Call(name, _) => {
                self.spelling(name).is_none_or(is_one_term) || stands_bare(Binary::Equal)
            }
            _ => true,
        };
        if is_bare {
            self.expr(expr)
        } else {
            format!("({})", self.expr(expr))
        }
    }

    /// What a prefix operator may stand before.
    pub fn tight(&self, expr: &Expr) -> String {
        let text = self.side(expr, |_| false);
        let is_cast = matches!(expr, Expr::Cast(..) | Expr::Length(_) | Expr::Char(_));
        match text.starts_with(['-', '~', '!']) || is_cast && !is_one_term(&text) {
            true => format!("({text})"),
            false => text,
        }
    }

    fn is_python(&self) -> bool {
        self.library.target.language == Language::Python
    }

    fn symbol(&self, op: Binary) -> &'static str {
        match op {
            Binary::Divide if self.is_python() => "//",
            Binary::And if self.is_python() => "and",
            Binary::Or if self.is_python() => "or",
            Binary::Add => "+",
            Binary::Subtract => "-",
            Binary::Multiply => "*",
            Binary::Divide => "/",
            Binary::Modulo => "%",
            Binary::Power => unreachable!("a power is lowered to a call"),
            Binary::ShiftLeft => "<<",
            Binary::ShiftRight => ">>",
            Binary::BitAnd => "&",
            Binary::BitOr => "|",
            Binary::BitXor => "^",
            Binary::Equal => "==",
            Binary::NotEqual => "!=",
            Binary::Less => "<",
            Binary::LessOrEqual => "<=",
            Binary::Greater => ">",
            Binary::GreaterOrEqual => ">=",
            Binary::And => "&&",
            Binary::Or => "||",
        }
    }
}

/// Whether no space stands outside its brackets.
fn is_one_term(text: &str) -> bool {
    let mut depth = 0;
    text.chars().all(|c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        c != ' ' || depth > 0
    })
}

pub const SUMS: u8 = 2;

/// The levels that all the languages share, and that no compiler asks to see in brackets.
pub fn level(op: Binary) -> Option<u8> {
    match op {
        Binary::Multiply | Binary::Divide | Binary::Modulo => Some(SUMS + 1),
        Binary::Add | Binary::Subtract => Some(SUMS),
        Binary::And | Binary::Or => Some(0),
        _ => op.is_comparison().then_some(1),
    }
}

fn binds_tighter(inner: Binary, outer: Binary) -> bool {
    level(outer).is_some() && level(inner) > level(outer)
}

/// Whether `a inner b outer c` groups from the left.
fn chains(inner: Binary, outer: Binary) -> bool {
    inner == outer && !inner.is_comparison()
        || level(outer) >= Some(SUMS) && level(inner) == level(outer)
}

/// Where an inclusive end `to` is one short of something, that something.
pub fn one_past(to: &Expr) -> Option<&Expr> {
    match to {
        Expr::Binary(Binary::Subtract, past, one) if **one == Expr::Number(1) => Some(past),
        _ => None,
    }
}
