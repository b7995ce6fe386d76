//! Reads portable Rust into the IR, so that a function is written once for all languages.
//!
//! It is Rust with functions on numbers, truth values, `[T; N]`, slices and `Vec`s, and with no
//! struct of its own, closure, generic or iterator. `usize` is read as `i64`. A variable that starts as a bare
//! number states its type. Python would round another way, so only naturals are divided.

mod expression;

use super::Library;
use super::token::Tokens;
use crate::export::ir::{Expr, Function, Program, Stmt, Table, Type, Var};

/// One function, with the comment above it.
pub struct Source {
    comment: String,
    /// Whether it is marked `#[inline]`, and so is to be written out where it is called.
    pub is_inline: bool,
    /// From `fn` on.
    pub text: &'static str,
}

/// The inside of `mod kernel`, if the file has one.
pub fn kernel_module(file: &'static str) -> Option<&'static str> {
    let inside = file.split_once("mod kernel {\n")?.1;
    Some(inside.split_once("\n}\n")?.0)
}

pub fn functions(file: &'static str) -> Vec<(&'static str, Source)> {
    let (mut found, mut comment, mut at) = (Vec::new(), String::new(), 0);
    let mut is_inline = false;
    for line in file.split_inclusive('\n') {
        is_inline |= line.trim() == "#[inline]";
        at += line.len();
        let line = line.trim_start().trim_start_matches("pub ");
        if let Some(words) = line.strip_prefix("///") {
            comment += words;
        } else if let Some((name, _)) = line.strip_prefix("fn ").and_then(|it| it.split_once('(')) {
            let (comment, text) = (std::mem::take(&mut comment), &file[at - line.len()..]);
            let is_inline = std::mem::take(&mut is_inline);
            found.push((
                name,
                Source {
                    comment,
                    is_inline,
                    text,
                },
            ));
        }
    }
    found
}

/// What the first function in `text` gives, if that is a type of the IR.
pub fn result_of(text: &'static str) -> Option<Type> {
    let signature = text.split_once("fn ")?.1.split_once('{')?.0;
    ty(&mut Tokens::new(signature.split_once("->")?.1))
}

pub fn function(source: &Source, library: &Library) -> Program {
    let mut parser = Parser {
        tokens: Tokens::new(source.text),
        library,
        program: Program::default(),
        scope: Vec::new(),
        lent: Vec::new(),
    };
    parser.tokens.expect("fn");
    let hint = parser.tokens.take();
    parser.tokens.expect("(");
    let parameters = parser.listed(")", Parser::parameter);
    let result = if parser.tokens.eat("->") {
        parser.ty()
    } else {
        Type::Unit
    };
    let body = parser.block();
    let comment = source.comment.clone();
    parser.program.functions.push(Function {
        hint,
        comment,
        parameters,
        result,
        body,
    });
    parser.program
}

fn ty(tokens: &mut Tokens) -> Option<Type> {
    Some(match tokens.take() {
        "Vec" => {
            tokens.expect("<");
            let item = ty(tokens)?;
            tokens.expect(">");
            item.list()
        }
        "[" => {
            let item = ty(tokens)?;
            let width = tokens.eat(";").then(|| tokens.take().parse());
            tokens.expect("]");
            match width {
                Some(width) => Type::Tuple(Box::new(item), width.ok()?),
                None => item.list(),
            }
        }
        "Sieve" => Type::Named("Sieve".into()),
        "bool" => Type::Bool,
        "u8" => Type::U8,
        "u32" => Type::U32,
        "u64" => Type::U64,
        "i64" | "usize" => Type::I64,
        _ => return None,
    })
}

struct Parser<'a> {
    tokens: Tokens,
    library: &'a Library,
    program: Program,
    /// What each name stands for, innermost last.
    scope: Vec<(&'static str, Expr)>,
    /// The `&mut` parameters.
    lent: Vec<Var>,
}

impl Parser<'_> {
    fn ty(&mut self) -> Type {
        ty(&mut self.tokens).unwrap_or_else(|| self.tokens.fail("unknown type"))
    }

    fn type_of(&self, expr: &Expr) -> Option<Type> {
        self.library.type_in(&self.program, expr)
    }

    fn known_type(&self, expr: &Expr) -> Type {
        self.type_of(expr)
            .unwrap_or_else(|| self.tokens.fail("the type must be stated"))
    }

    /// Items with commas between them, and then `end`.
    fn listed<T>(&mut self, end: &str, item: fn(&mut Self) -> T) -> Vec<T> {
        let mut items = Vec::new();
        while !self.tokens.eat(end) {
            items.push(item(self));
            self.tokens.eat(",");
        }
        items
    }

    fn declare(&mut self, name: &'static str, ty: Type) -> Var {
        let hint = if name == "_" { "i" } else { name };
        let var = self.program.variable(hint, ty);
        self.scope.push((name, Expr::Var(var)));
        var
    }

    fn parameter(&mut self) -> Var {
        self.tokens.eat("mut");
        let name = self.tokens.take();
        self.tokens.expect(":");
        let is_lent = self.tokens.eat("&") && self.tokens.eat("mut");
        let ty = self.ty();
        let var = self.declare(name, ty);
        self.lent.extend(is_lent.then_some(var));
        var
    }

    fn block(&mut self) -> Vec<Stmt> {
        self.tokens.expect("{");
        let (outer, mut block) = (self.scope.len(), Vec::new());
        while !self.tokens.eat("}") {
            block.extend(self.statement());
        }
        self.scope.truncate(outer);
        block
    }

    fn statement(&mut self) -> Option<Stmt> {
        let keyword = self.tokens.peek();
        if keyword.starts_with("//") {
            return Some(Stmt::Comment(self.tokens.take()[2..].trim().into()));
        }
        let stmt = if self.tokens.eat("if") {
            self.conditional()
        } else if self.tokens.eat("while") {
            Stmt::While(self.expression(), self.block())
        } else if self.tokens.eat("loop") {
            Stmt::While(Expr::Bool(true), self.block())
        } else if self.tokens.eat("for") {
            self.walk()
        } else if self.tokens.eat("let") {
            self.definition()?
        } else if self.tokens.eat("return") {
            Stmt::Return(self.expression())
        } else if self.tokens.eat("break") {
            Stmt::Break
        } else if self.tokens.eat("continue") {
            Stmt::Continue
        } else {
            self.effect()
        };
        self.tokens.eat(";");
        Some(stmt)
    }

    /// After `if`. Where both blocks are just their values, so is the whole.
    fn conditional(&mut self) -> Stmt {
        let (condition, then) = (self.expression(), self.block());
        let otherwise = match self.tokens.eat("else") {
            true if self.tokens.eat("if") => vec![self.conditional()],
            true => self.block(),
            false => Vec::new(),
        };
        match (&then[..], &otherwise[..]) {
            ([Stmt::Return(a)], [Stmt::Return(b)]) => {
                Stmt::Return(condition.select(a.clone(), b.clone()))
            }
            _ => Stmt::If(condition, then, otherwise),
        }
    }

    /// After `let`. An array of constants becomes a table, which takes no statement.
    fn definition(&mut self) -> Option<Stmt> {
        self.tokens.eat("mut");
        let name = self.tokens.take();
        let stated = self.tokens.eat(":").then(|| self.ty());
        self.tokens.expect("=");
        if self.tokens.eat("Vec") {
            self.tokens.expect("::new()");
            let ty = stated.unwrap_or_else(|| self.tokens.fail("the type must be stated"));
            return Some(Stmt::Empty(self.declare(name, ty)));
        }
        match (self.expression(), stated) {
            (Expr::Tuple(items, _), Some(Type::Tuple(item, _)))
                if items.iter().all(Expr::is_untyped) =>
            {
                self.tokens.expect(";");
                self.scope
                    .push((name, Expr::Table(self.program.tables.len())));
                self.program.tables.push(Table {
                    hint: name.into(),
                    item: *item,
                    items,
                });
                None
            }
            (value, stated) => {
                let ty = stated.unwrap_or_else(|| self.known_type(&value));
                Some(Stmt::Let(self.declare(name, ty), value))
            }
        }
    }

    /// After `for`: `&x in list`, `i in a..b`, or that with `.rev()` or `.step_by(k)`.
    fn walk(&mut self) -> Stmt {
        self.tokens.eat("&");
        let name = self.tokens.take();
        self.tokens.expect("in");
        let is_adapted = self.tokens.eat("(");
        let first = self.expression();
        if let Some(Type::List(item)) = self.type_of(&first) {
            return Stmt::Each(self.declare(name, *item), first, self.block());
        }
        let last = match self.tokens.take() {
            "..=" => self.expression(),
            ".." => self.expression().minus(1),
            _ => self.tokens.fail("expected a range"),
        };
        let ty = self.type_of(&first).or_else(|| self.type_of(&last));
        let var = self.declare(name, ty.unwrap_or(Type::I64));
        if !is_adapted {
            return Stmt::For(var, first, last, self.block());
        }
        self.tokens.expect(").");
        if self.tokens.eat("rev") {
            self.tokens.expect("()");
            return Stmt::Stride(var, last, first, Expr::Number(-1), self.block());
        }
        self.tokens.expect("step_by");
        Stmt::Stride(var, first, last, self.expression(), self.block())
    }

    /// An assignment, a call, or the value of a block.
    fn effect(&mut self) -> Stmt {
        let place = self.expression();
        let value = match self.tokens.peek() {
            "}" => return Stmt::Return(place),
            ";" => {
                if let Expr::Call(name, arguments) = &place
                    && let ("push", [Expr::Lend(list), item]) = (&name[..], &arguments[..])
                {
                    return Stmt::Push(*list, item.clone());
                }
                return Stmt::Do(place);
            }
            _ => match expression::operator(self.tokens.take().trim_end_matches('=')) {
                Some((op, _)) => place.clone().with(op, self.expression()),
                None => self.expression(),
            },
        };
        match place {
            Expr::Var(var) => Stmt::Assign(var, value),
            _ => Stmt::Store(place, value),
        }
    }
}
