//! The walk over a program's functions, blocks and statements.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::counters::Counters;
use super::names::Names;
use super::{Place, Reading, Syntax, text};
use crate::export::Language;
use crate::export::ir::{Expr, Program, Stmt, Type, Var};
use crate::export::library::{Library, Piece};
use crate::export::tidy::Usage;

pub struct Printer<'a> {
    pub syntax: &'a dyn Syntax,
    pub library: &'a Library,
    pub program: &'a Program,
    pub usage: &'a Usage,
    pub reading: Reading,
    pub counters: Counters,
    pub names: Names,
    pub variables: BTreeMap<Var, String>,
    pub tables: BTreeMap<usize, String>,
    pub functions: BTreeMap<usize, String>,
    /// What the code so far takes from the library, or imports.
    needs: RefCell<BTreeSet<String>>,
    depth: usize,
    code: String,
}

impl<'a> Printer<'a> {
    pub fn new(
        syntax: &'a dyn Syntax,
        library: &'a Library,
        program: &'a Program,
        usage: &'a Usage,
        taken: &BTreeSet<String>,
    ) -> Self {
        let mut names = Names::new(taken, syntax.punctuation().reserved);
        let table = |&index: &usize| (index, names.constant(&program.tables[index].hint));
        let tables = usage.tables.iter().map(table).collect();
        let function = |&index: &usize| (index, names.variable(program.functions[index].hint));
        let functions = usage.functions.iter().map(function).collect();
        let (reading, counters) = match library.target.is_short {
            true => (
                Reading::of(program, library.target.language),
                Counters::of(program),
            ),
            false => (Reading::Careful, Counters::default()),
        };
        let (variables, needs, depth, code) = Default::default();
        Self {
            syntax,
            library,
            program,
            usage,
            reading,
            counters,
            names,
            variables,
            tables,
            functions,
            needs,
            depth,
            code,
        }
    }

    /// A function of the library is a program that has no `main`.
    pub fn whole(mut self) -> Piece {
        let (program, usage, syntax) = (self.program, self.usage, self.syntax);
        for &index in &usage.tables {
            self.table(index);
        }
        for &index in usage.functions.iter().rev() {
            let (function, name) = (&program.functions[index], self.functions[&index].clone());
            let mark = self.names.enter();
            self.lines(&text::comment(
                syntax.punctuation().heading,
                &function.comment,
            ));
            let head = syntax.function(&mut self, &name, function);
            self.braced(&head, &function.body, Place::Last);
            self.names.leave(mark);
            self.code += syntax.punctuation().gap;
        }
        if !program.main.is_empty() || usage.functions.is_empty() {
            syntax.main(&mut self, &program.main);
        }
        Piece {
            text: self.code.trim_end().into(),
            needs: self.needs.into_inner(),
        }
    }

    pub fn is_short(&self) -> bool {
        self.library.target.is_short
    }

    pub fn need(&self, name: &str) {
        self.needs.borrow_mut().insert(name.into());
    }

    pub fn lines(&mut self, text: &str) {
        for line in text.lines() {
            self.code += format!("{}{line}", "    ".repeat(self.depth)).trim_end();
            self.code += "\n";
        }
    }

    fn table(&mut self, index: usize) {
        let (table, name) = (&self.program.tables[index], &self.tables[&index]);
        let (open, close) = self
            .syntax
            .table(self, name, &table.item, table.items.len());
        let line = format!("{open}{}{close}", self.list(&table.items));
        let items = table.items.iter().map(|item| self.expr(item) + ",");
        self.code += &match line.len() <= text::WIDTH {
            true => format!("{line}\n\n"),
            false => format!("{open}\n{}{close}\n\n", text::wrapped("    ", items)),
        };
    }

    /// The lines that open a block, the block, and what closes it.
    pub fn braced(&mut self, head: &str, block: &[Stmt], place: Place) {
        let start = self.code.len();
        self.lines(head);
        self.indented(block, place);
        self.lines(self.syntax.punctuation().close);
        if let [
            Stmt::Assign(..)
            | Stmt::Store(..)
            | Stmt::Push(..)
            | Stmt::Do(_)
            | Stmt::Break
            | Stmt::Continue
            | Stmt::Return(_),
        ] = block
            && let [opening, only, _] = Vec::from_iter(self.code[start..].lines())[..]
            && let Some(line) = self.syntax.in_one_line(opening, only.trim_start())
            && line.len() <= text::WIDTH
        {
            self.code.replace_range(start.., &(line + "\n"));
        }
    }

    fn indented(&mut self, block: &[Stmt], place: Place) {
        let length = self.code.len();
        self.depth += 1;
        self.block(block, place);
        if self.code.len() == length && self.syntax.punctuation().close.is_empty() {
            self.lines("pass");
        }
        self.depth -= 1;
    }

    pub fn block(&mut self, mut block: &[Stmt], place: Place) {
        let mark = self.names.enter();
        while let [stmt, rest @ ..] = block {
            let count = self.syntax.idiom(self, block).unwrap_or_else(|| {
                self.statement("", stmt, if rest.is_empty() { place } else { Place::Inner });
                1
            });
            block = &block[count..];
        }
        self.names.leave(mark);
    }

    fn statement(&mut self, prefix: &str, stmt: &Stmt, place: Place) {
        let (mark, punctuation) = (self.names.enter(), self.syntax.punctuation());
        let end = punctuation.end;
        let text = match stmt {
            Stmt::Comment(words) => {
                let indent = "    ".repeat(self.depth);
                return self.code += &text::comment(&(indent + punctuation.comment), words);
            }
            Stmt::Assign(var, value) => self.assignment(&Expr::Var(*var), value) + end,
            Stmt::Store(item, value) => self.assignment(item, value) + end,
            Stmt::Push(var, Expr::Cast(item, _))
                if self.library.target.language == Language::Cpp =>
            {
                self.call("push", &[Expr::Lend(*var), *item.clone()]) + end
            }
            Stmt::Push(var, item) => self.call("push", &[Expr::Lend(*var), item.clone()]) + end,
            Stmt::Do(expr) => self.expr(expr) + end,
            Stmt::Break => format!("break{end}"),
            Stmt::Continue => format!("continue{end}"),
            _ => format!("{prefix}{}", self.syntax.statement(self, stmt, place)),
        };
        match stmt {
            Stmt::If(_, then, otherwise) if otherwise.is_empty() => self.braced(&text, then, place),
            Stmt::If(_, then, otherwise) => {
                self.lines(&text);
                self.indented(then, place);
                match &otherwise[..] {
                    [chained @ Stmt::If(..)] => self.statement(punctuation.chained, chained, place),
                    _ => self.braced(punctuation.otherwise, otherwise, place),
                }
            }
            Stmt::For(.., body)
            | Stmt::Stride(.., body)
            | Stmt::Each(.., body)
            | Stmt::While(_, body) => self.braced(&text, body, Place::Inner),
            _ => return self.lines(&text),
        }
        self.names.leave(mark);
    }

    /// Names a variable, for the rest of its block.
    pub fn declare(&mut self, var: Var) -> String {
        let hint = &self.program.variables[var.0].hint;
        // Rust warns of a capital, and a longer name in capitals may be a macro of C++.
        let is_capital = hint.len() == 1 && hint.starts_with(|c: char| c.is_ascii_uppercase());
        let name = match is_capital && self.library.target.language != Language::Rust {
            true => self.names.constant(hint),
            false => self.names.variable(hint),
        };
        self.variables.insert(var, name.clone());
        name
    }

    /// The same, or `_` if nothing reads it.
    pub fn pattern(&mut self, var: Var) -> String {
        match self.is_read(var) {
            true => self.declare(var),
            false => "_".into(),
        }
    }

    pub fn is_read(&self, var: Var) -> bool {
        self.usage.read.contains(&var)
    }

    pub fn is_changed(&self, var: Var) -> bool {
        self.usage.changed.contains(&var)
    }

    pub fn type_of(&self, var: Var) -> &'a Type {
        &self.program.variables[var.0].ty
    }
}
