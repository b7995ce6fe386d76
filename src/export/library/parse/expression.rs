//! The expressions of portable Rust.

use super::{Parser, Tokens, ty};
use crate::export::ir::{Binary, Expr, LIST_METHODS, Stmt, Type, Unary};

/// An operator, and how tightly it binds.
pub fn operator(token: &str) -> Option<(Binary, u8)> {
    Some(match token {
        "||" => (Binary::Or, 1),
        "&&" => (Binary::And, 2),
        "==" => (Binary::Equal, 3),
        "!=" => (Binary::NotEqual, 3),
        "<" => (Binary::Less, 3),
        "<=" => (Binary::LessOrEqual, 3),
        ">" => (Binary::Greater, 3),
        ">=" => (Binary::GreaterOrEqual, 3),
        "|" => (Binary::BitOr, 4),
        "^" => (Binary::BitXor, 5),
        "&" => (Binary::BitAnd, 6),
        "<<" => (Binary::ShiftLeft, 7),
        ">>" => (Binary::ShiftRight, 7),
        "+" => (Binary::Add, 8),
        "-" => (Binary::Subtract, 8),
        "*" => (Binary::Multiply, 9),
        "/" => (Binary::Divide, 9),
        "%" => (Binary::Modulo, 9),
        _ => return None,
    })
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Expr {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, level: u8) -> Expr {
        let mut left = self.prefixed();
        while self.tokens.eat("as") {
            let ty = self.ty();
            if self.type_of(&left).as_ref() != Some(&ty) {
                left = left.cast(ty);
            }
        }
        while let Some((op, own)) = operator(self.tokens.peek()).filter(|it| it.1 > level) {
            self.tokens.take();
            left = left.with(op, self.tighter_than(own));
        }
        left
    }

    fn prefixed(&mut self) -> Expr {
        if self.tokens.eat("&") {
            let is_lent = self.tokens.eat("mut");
            return match self.prefixed() {
                Expr::Var(var) if is_lent => Expr::Lend(var),
                list => list.borrowed(),
            };
        }
        if self.tokens.eat("-") {
            return match self.prefixed() {
                Expr::Number(number) => Expr::Number(-number),
                Expr::Typed(number, ty) => Expr::Typed(-number, ty),
                other => Expr::Unary(Unary::Negate, Box::new(other)),
            };
        }
        if self.tokens.eat("!") {
            let operand = self.prefixed();
            return match self.type_of(&operand) {
                Some(Type::Bool) => operand.negated(),
                _ => Expr::Unary(Unary::Invert, Box::new(operand)),
            };
        }
        let mut expr = self.primary();
        loop {
            if self.tokens.eat("[") {
                expr = expr.index(self.size("]"));
            } else if self.tokens.eat(".") {
                expr = self.method(expr);
            } else {
                return expr;
            }
        }
    }

    /// An index or a length, which the printers cast for themselves, and then `end`.
    fn size(&mut self, end: &str) -> Expr {
        let size = self.expression();
        self.tokens.expect(end);
        match size {
            Expr::Cast(number, _) if self.type_of(&number) != Some(Type::Bool) => *number,
            _ => size,
        }
    }

    fn method(&mut self, receiver: Expr) -> Expr {
        let name = self.tokens.take();
        self.tokens.expect("(");
        let mut arguments = self.listed(")", Self::expression);
        let receiver = match (name, receiver) {
            ("len", list) => return list.length(),
            ("to_vec" | "clone", list) => return Expr::Copy(Box::new(list)),
            ("iter" | "unwrap", same) => return same,
            (_, Expr::Var(list)) if name == "pop" || LIST_METHODS.contains(&name) => {
                Expr::Lend(list)
            }
            ("push" | "wrapping_mul", other) => other,
            _ => self.tokens.fail("unknown method"),
        };
        arguments.insert(0, receiver);
        Expr::call(name, arguments)
    }

    fn primary(&mut self) -> Expr {
        match self.tokens.take() {
            "(" => {
                let inner = self.expression();
                self.tokens.expect(")");
                inner
            }
            "[" => {
                let numbers = self.listed("]", Self::expression);
                let ty = numbers.iter().find_map(|it| self.type_of(it));
                Expr::Tuple(numbers, ty.unwrap_or(Type::I64))
            }
            "vec" => {
                self.tokens.expect("![");
                let item = self.expression();
                let ty = self.known_type(&item);
                self.tokens.expect(";");
                Expr::Filled(Box::new(self.size("]")), Box::new(item), ty)
            }
            "if" => match self.conditional() {
                Stmt::Return(value) => value,
                _ => self
                    .tokens
                    .fail("an if that gives a value has no statements"),
            },
            truth @ ("true" | "false") => Expr::Bool(truth == "true"),
            kind if self.tokens.eat("::") => Expr::Number(match (kind, self.tokens.take()) {
                ("u64", "MAX") => u64::MAX.into(),
                ("i64", "MAX") => i64::MAX.into(),
                ("i64", "MIN") => i64::MIN.into(),
                _ => self.tokens.fail("unknown constant"),
            }),
            name if self.tokens.eat("(") => Expr::call(name, self.listed(")", Self::argument)),
            word => match self.scope.iter().rfind(|it| it.0 == word) {
                Some((_, meaning)) => meaning.clone(),
                None => number(word).unwrap_or_else(|| self.tokens.fail("unknown name")),
            },
        }
    }

    /// A list that is a parameter is handed on as it came.
    fn argument(&mut self) -> Expr {
        match self.expression() {
            Expr::Var(var) if self.lent.contains(&var) => Expr::Lend(var),
            Expr::Var(var) if self.program.variables[var.0].ty.is_list() => {
                Expr::Var(var).borrowed()
            }
            other => other,
        }
    }
}

/// Decimal, with or without a type.
fn number(word: &'static str) -> Option<Expr> {
    let (digits, suffix) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
    let number = digits.replace('_', "").parse().ok()?;
    Some(match suffix {
        "" => Expr::Number(number),
        _ => Expr::Typed(number, ty(&mut Tokens::new(suffix))?),
    })
}
