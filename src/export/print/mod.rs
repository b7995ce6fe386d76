//! Prints a program. The walk, the names and the brackets are shared; a `Syntax` only spells.

mod cpp;
mod names;
mod rust;
mod text;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

pub use text::comment;

use super::ir::{Binary, Expr, Function, Program, Stmt, Type, Var};
use super::library::{Library, Linked, Piece};
use super::tidy::{self, Usage};
use super::{Language, Target};
use names::Names;

trait Syntax {
    /// Puts what was linked in front of `code`.
    fn file(&self, linked: &Linked, code: &str) -> String;

    fn type_name(&self, printer: &Printer, ty: &Type) -> String;

    /// The text before and after a table's items.
    fn table(
        &self,
        printer: &Printer,
        name: &str,
        item: &Type,
        length: usize,
    ) -> (String, &'static str);

    /// The comment and the line that opens a function.
    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String;

    /// The lines that open `main`.
    fn main(&self, printer: &mut Printer) -> String;

    /// A whole statement, or the lines that open a block.
    fn statement(&self, printer: &mut Printer, stmt: &Stmt, place: Place) -> String;

    /// Any expression but a name, a call or a binary operation.
    fn expression(&self, printer: &Printer, expr: &Expr) -> String;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Nothing follows it in its function.
    Last,
    Inner,
}

struct Printer<'a> {
    syntax: &'a dyn Syntax,
    library: &'a Library,
    program: &'a Program,
    usage: &'a Usage,
    names: Names,
    variables: BTreeMap<Var, String>,
    tables: BTreeMap<usize, String>,
    functions: BTreeMap<usize, String>,
    parameters: BTreeSet<Var>,
    /// What the code so far takes from the library, or imports.
    needs: RefCell<BTreeSet<String>>,
    code: String,
}

pub fn print(target: Target, mut program: Program) -> String {
    let syntax: &dyn Syntax = match target.language {
        Language::Rust => &rust::Rust,
        Language::Cpp => &cpp::Cpp,
    };
    let library = &Library::new(target);
    let usage = tidy::tidy(&mut program, library);
    let write = |reserved: &BTreeSet<String>| {
        let piece = Printer::new(syntax, library, &program, &usage, reserved).whole();
        let linked = library.link(&piece.needs, &|mut function| {
            let usage = tidy::tidy_function(&mut function, library, program.fits_signed);
            let mut reserved = reserved.clone();
            reserved.remove(function.functions[0].hint);
            Printer::new(syntax, library, &function, &usage, &reserved).whole()
        });
        (linked, piece.text)
    };
    // A draft tells which of the library's names are taken, so that the user keeps all others.
    let (linked, code) = write(&write(&BTreeSet::new()).0.names);
    syntax.file(&linked, &code)
}

impl<'a> Printer<'a> {
    fn new(
        syntax: &'a dyn Syntax,
        library: &'a Library,
        program: &'a Program,
        usage: &'a Usage,
        reserved: &BTreeSet<String>,
    ) -> Self {
        let mut names = Names::new(reserved);
        let tables = usage
            .tables
            .iter()
            .map(|&index| (index, names.constant(&program.tables[index].hint)));
        let tables = tables.collect();
        let functions = usage
            .functions
            .iter()
            .map(|&index| (index, names.variable(program.functions[index].hint)));
        let functions = functions.collect();
        let parameters = program
            .functions
            .iter()
            .flat_map(|it| it.parameters.clone())
            .collect();
        let (variables, needs, code) = Default::default();
        Self {
            syntax,
            library,
            program,
            usage,
            names,
            variables,
            tables,
            functions,
            parameters,
            needs,
            code,
        }
    }

    /// A function of the library is a program that has no `main`.
    fn whole(mut self) -> Piece {
        let (program, usage, syntax) = (self.program, self.usage, self.syntax);
        for &index in &usage.tables {
            self.table(index);
        }
        for &index in usage.functions.iter().rev() {
            let (function, name) = (&program.functions[index], self.functions[&index].clone());
            let mark = self.names.enter();
            let head = syntax.function(&mut self, &name, function);
            self.lines(0, &head);
            self.block(1, &function.body, Place::Last);
            self.names.leave(mark);
            self.code += "}\n\n";
        }
        if !program.main.is_empty() || usage.functions.is_empty() {
            let head = syntax.main(&mut self);
            self.lines(0, &head);
            self.block(1, &program.main, Place::Inner);
            self.code += "}\n";
        }
        Piece {
            text: self.code.trim_end().into(),
            needs: self.needs.into_inner(),
        }
    }

    fn need(&self, name: &str) {
        self.needs.borrow_mut().insert(name.into());
    }

    /// A call of the library, or its spelling in place.
    fn call(&self, name: &str, arguments: &[Expr]) -> String {
        self.need(name);
        let Some(mut rest) = self.library.snippet(name).and_then(|it| it.spelling) else {
            return format!("{name}({})", self.list(arguments));
        };
        let mut spelt = String::new();
        while let Some((before, after)) = rest.split_once('{') {
            let argument = &arguments[usize::from(after.as_bytes()[0] - b'0')];
            rest = &after[2..];
            spelt += before;
            spelt += &match argument {
                Expr::Lend(var) if rest.starts_with(['.', '[']) => self.variables[var].clone(),
                _ if rest.starts_with(['.', '[']) => {
                    self.tight(&argument.clone().pinned(&Type::I64))
                }
                _ if before.trim_end().ends_with(['(', ',']) && rest.starts_with([')', ',']) => {
                    self.expr(argument)
                }
                _ => self.tight(argument),
            };
        }
        spelt + rest
    }

    fn lines(&mut self, depth: usize, text: &str) {
        for line in text.lines() {
            self.code += &format!("{}{line}\n", "    ".repeat(depth));
        }
    }

    fn table(&mut self, index: usize) {
        let table = &self.program.tables[index];
        let (open, close) =
            self.syntax
                .table(self, &self.tables[&index], &table.item, table.items.len());
        let line = format!("{open}{}{close}", self.list(&table.items));
        let items = table.items.iter().map(|item| self.expr(item) + ",");
        self.code += &match line.len() <= text::WIDTH {
            true => format!("{line}\n\n"),
            false => format!("{open}\n{}{close}\n\n", text::wrapped("    ", items)),
        };
    }

    fn block(&mut self, depth: usize, block: &[Stmt], place: Place) {
        let mark = self.names.enter();
        for (index, stmt) in block.iter().enumerate() {
            let place = if index + 1 == block.len() {
                place
            } else {
                Place::Inner
            };
            self.statement(depth, "", stmt, place);
        }
        self.names.leave(mark);
    }

    fn statement(&mut self, depth: usize, prefix: &str, stmt: &Stmt, place: Place) {
        let mark = self.names.enter();
        let text = self.syntax.statement(self, stmt, place);
        self.lines(depth, &format!("{prefix}{text}"));
        match stmt {
            Stmt::If(_, then, otherwise) => {
                self.block(depth + 1, then, place);
                match &otherwise[..] {
                    [] => {}
                    [chained @ Stmt::If(..)] => {
                        return self.statement(depth, "} else ", chained, place);
                    }
                    _ => {
                        self.lines(depth, "} else {");
                        self.block(depth + 1, otherwise, place);
                    }
                }
            }
            Stmt::For(.., body)
            | Stmt::Stride(.., body)
            | Stmt::Each(.., body)
            | Stmt::While(_, body) => self.block(depth + 1, body, Place::Inner),
            _ => return,
        }
        self.names.leave(mark);
        self.lines(depth, "}");
    }

    /// Names a variable, for the rest of its block.
    fn declare(&mut self, var: Var) -> String {
        let name = self.names.variable(&self.program.variables[var.0].hint);
        self.variables.insert(var, name.clone());
        name
    }

    fn type_of(&self, var: Var) -> &Type {
        &self.program.variables[var.0].ty
    }

    fn type_name(&self, var: Var) -> String {
        self.syntax.type_name(self, self.type_of(var))
    }

    fn list(&self, exprs: &[Expr]) -> String {
        exprs
            .iter()
            .map(|expr| self.expr(expr))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn assignment(&self, place: &Expr, value: &Expr) -> String {
        let name = self.expr(place);
        match value {
            Expr::Binary(op, a, b)
                if **a == *place
                    && !matches!(op, Binary::And | Binary::Or)
                    && !op.is_comparison() =>
            {
                format!("{name} {}= {};", symbol(*op), self.expr(b))
            }
            _ => format!("{name} = {};", self.expr(value)),
        }
    }

    fn expr(&self, expr: &Expr) -> String {
        match expr {
            Expr::Bool(truth) => truth.to_string(),
            Expr::Var(var) => self.variables[var].clone(),
            Expr::Table(index) => self.tables[index].clone(),
            Expr::Call(name, arguments) => self.call(name, arguments),
            Expr::Apply(index, arguments) => {
                format!("{}({})", self.functions[index], self.list(arguments))
            }
            Expr::Binary(op, a, b) => {
                let mut left =
                    self.side(a, |inner| binds_tighter(inner, *op) || chains(inner, *op));
                // Rust would read `as i64 <` as the start of a generic type.
                if symbol(*op).starts_with('<')
                    && left.rsplit(' ').nth(1) == Some("as")
                    && !left.ends_with(')')
                {
                    left = format!("({left})");
                }
                format!(
                    "{left} {} {}",
                    symbol(*op),
                    self.side(b, |inner| binds_tighter(inner, *op))
                )
            }
            _ => self.syntax.expression(self, expr),
        }
    }

    /// An operand, in brackets unless its own operator is one that `stands_bare`.
    fn side(&self, expr: &Expr, stands_bare: impl Fn(Binary) -> bool) -> String {
        match expr {
            Expr::Binary(op, ..) if stands_bare(*op) => self.expr(expr),
            Expr::Binary(..) | Expr::Select(..) => format!("({})", self.expr(expr)),
            Expr::Call(name, _) if self.is_spelt_with_an_operator(name) => {
                format!("({})", self.expr(expr))
            }
            _ => self.expr(expr),
        }
    }

    fn is_spelt_with_an_operator(&self, name: &str) -> bool {
        let spelling = self.library.snippet(name).and_then(|it| it.spelling);
        let mut depth = 0;
        spelling.unwrap_or_default().chars().any(|c| {
            depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            c == ' ' && depth == 0
        })
    }

    /// What a prefix operator may stand before.
    fn tight(&self, expr: &Expr) -> String {
        match expr {
            Expr::Unary(..) | Expr::Cast(..) | Expr::Length(_) => format!("({})", self.expr(expr)),
            _ => self.side(expr, |_| false),
        }
    }
}

/// The levels that both languages share, and that no compiler asks to see in brackets.
fn level(op: Binary) -> Option<u8> {
    match op {
        Binary::Multiply | Binary::Divide | Binary::Modulo => Some(3),
        Binary::Add | Binary::Subtract => Some(2),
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
        || level(outer) >= Some(2) && level(inner) == level(outer)
}

fn symbol(op: Binary) -> &'static str {
    match op {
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

/// Where an inclusive end `to` is one short of something, that something.
fn one_past(to: &Expr) -> Option<&Expr> {
    match to {
        Expr::Binary(Binary::Subtract, past, one) if **one == Expr::Number(1) => Some(past),
        _ => None,
    }
}
