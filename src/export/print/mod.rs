//! Prints a program. The walk, the names and the brackets are shared; a `Syntax` only spells.

mod counters;
mod cpp;
mod expression;
mod names;
mod printer;
mod python;
mod reading;
mod rust;
mod text;

use std::collections::BTreeSet;

use super::ir::{Expr, Function, Program, Stmt, Type};
use super::library::{Library, Linked};
use super::{Language, Target, tidy};
use printer::Printer;
use reading::Reading;

trait Syntax {
    fn punctuation(&self) -> &'static Punctuation;

    /// Puts what was linked in front of `code`.
    fn file(&self, linked: &Linked, code: &str, is_short: bool) -> String;

    /// The text before and after a table's items.
    fn table(
        &self,
        printer: &Printer,
        name: &str,
        item: &Type,
        length: usize,
    ) -> (String, &'static str);

    /// The line that opens a function.
    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String;

    fn main(&self, printer: &mut Printer, body: &[Stmt]);

    /// Prints the first statements of `block`, if the language has a way of its own to say them.
    /// Gives how many they were.
    fn idiom(&self, printer: &mut Printer, block: &[Stmt]) -> Option<usize>;

    /// A whole statement, or the lines that open a block.
    fn statement(&self, printer: &mut Printer, stmt: &Stmt, place: Place) -> String;

    /// A block of one simple statement on the line that opens it, where that is the custom.
    fn in_one_line(&self, _opening: &str, _only: &str) -> Option<String> {
        None
    }

    /// A value that is stored, where the language may convert it by itself.
    fn stored(&self, printer: &Printer, value: &Expr) -> String {
        printer.expr(value)
    }

    /// `None` where the shared spelling will do.
    fn expression(&self, printer: &Printer, expr: &Expr) -> Option<String>;
}

struct Punctuation {
    comment: &'static str,
    /// Of a comment on a function.
    heading: &'static str,
    /// After a statement.
    end: &'static str,
    /// The line after a block.
    close: &'static str,
    otherwise: &'static str,
    /// Before an `if` that is all of an `else`.
    chained: &'static str,
    /// Between functions.
    gap: &'static str,
    /// What no variable may be called, with spaces between.
    reserved: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Nothing follows it in its function.
    Last,
    Inner,
}

/// `header` has the paragraphs of the opening comment.
pub fn print(mut target: Target, header: &[String], mut program: Program) -> String {
    let syntax: &dyn Syntax = match target.language {
        Language::Rust => &rust::Rust,
        Language::Cpp => &cpp::Cpp,
        Language::Python => &python::Python,
    };
    target.is_short &= Reading::of(&program, target.language) != Reading::Careful;
    let library = &Library::new(target);
    let usage = tidy::tidy(&mut program, library);
    let write = |taken: &BTreeSet<String>| {
        let piece = Printer::new(syntax, library, &program, &usage, taken).whole();
        let linked = library.link(&piece.needs, &|mut function| {
            let usage = tidy::tidy_function(&mut function, library, program.demands);
            let mut taken = taken.clone();
            taken.remove(function.functions[0].hint);
            Printer::new(syntax, library, &function, &usage, &taken).whole()
        });
        (linked, piece.text)
    };
    // A draft tells which of the library's names are taken, so that the user keeps all others.
    let (linked, code) = write(&write(&BTreeSet::new()).0.names);
    let comment = |paragraph: &String| text::comment(syntax.punctuation().comment, paragraph);
    let gap = if target.is_short { "" } else { "\n" };
    let file = syntax.file(&linked, &code, target.is_short);
    format!(
        "{}{gap}{}\n",
        String::from_iter(header.iter().map(comment)),
        file.trim()
    )
}
