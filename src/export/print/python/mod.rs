//! Python 3.8, for CPython and PyPy.

mod idioms;
mod value;
mod write;

use super::{Place, Printer, Punctuation, Reading, Syntax};
use crate::base::text::joined;
use crate::export::ir::{Expr, Function, Stmt, Type, Var};
use crate::export::library::Linked;

static PUNCTUATION: Punctuation = Punctuation {
    comment: "#",
    heading: "#",
    end: "",
    close: "",
    otherwise: "else:",
    chained: "el",
    gap: "\n",
    // Keywords, and what this printer or the runtime calls. A variable of `--short` is global.
    reserved: "abs all and any array as assert async await bin bisect_right break chr class \
        continue def del elif else except finally for from global if import in int is iter lambda \
        len list main map max min next nonlocal not or ord pass print raise range re return \
        reversed set sorted sum sys tokens try tuple while with yield",
};

pub struct Python;

impl Syntax for Python {
    fn punctuation(&self) -> &'static Punctuation {
        &PUNCTUATION
    }

    fn file(&self, linked: &Linked, code: &str, _: bool) -> String {
        let import = |name: &String| match name.split_once('.') {
            Some((module, name)) => format!("from {module} import {name}\n"),
            None => format!("import {}\n", name.trim_matches(['<', '>'])),
        };
        let items = String::from_iter(linked.items.iter().map(|item| format!("{item}\n\n")));
        format!(
            "{}\n{items}{code}",
            String::from_iter(linked.imports.iter().map(import))
        )
    }

    fn table(&self, _: &Printer, name: &str, _: &Type, _: usize) -> (String, &'static str) {
        (format!("{name} = ["), "]")
    }

    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String {
        format!(
            "def {name}({}):",
            joined(
                function.parameters.iter().map(|&var| printer.declare(var)),
                ", "
            )
        )
    }

    fn main(&self, printer: &mut Printer, body: &[Stmt]) {
        printer.need("<sys>");
        printer.lines(match printer.reading {
            Reading::Numbers(_) => "tokens = map(int, sys.stdin.buffer.read().split())",
            Reading::Words => "tokens = sys.stdin.buffer.read().split()[::-1]",
            Reading::Careful => {
                printer.need("report");
                printer.braced("def main():", body, Place::Inner);
                return printer.lines("\nmain()");
            }
        });
        printer.block(body, Place::Inner);
    }

    fn idiom(&self, printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
        idioms::idiom(printer, block)
    }

    fn statement(&self, printer: &mut Printer, stmt: &Stmt, _: Place) -> String {
        match stmt {
            Stmt::Let(var, value) => format!("{} = {}", printer.declare(*var), printer.expr(value)),
            Stmt::Empty(var) => match printer.type_of(*var) {
                Type::Named(name) => {
                    format!("{} = {}", printer.declare(*var), printer.call(name, &[]))
                }
                Type::Map(..) => format!("{} = {{}}", printer.declare(*var)),
                _ => format!("{} = []", printer.declare(*var)),
            },
            Stmt::Declare(var) => {
                printer.declare(*var);
                String::new()
            }
            Stmt::If(condition, ..) => format!("if {}:", printer.expr(condition)),
            Stmt::While(condition, _) => format!("while {}:", printer.expr(condition)),
            Stmt::Return(value) => format!("return {}", printer.expr(value)),
            _ => {
                loop_head(printer, stmt)
                    .expect("all languages spell the rest alike")
                    .0
                    + ":"
            }
        }
    }

    fn expression(&self, printer: &Printer, expr: &Expr) -> Option<String> {
        value::spelt(printer, expr)
    }
}

/// `for x in ..`, as a loop or a comprehension has it, and the loop's body.
fn loop_head<'s>(printer: &mut Printer, stmt: &'s Stmt) -> Option<(String, &'s [Stmt])> {
    let (var, walked, body) = match stmt {
        Stmt::For(var, from, to, body) => (var, range(printer, *var, from, to), body),
        Stmt::Stride(var, from, to, step, body) => {
            let end = if step.constant() == Some(-1) {
                to.clone().shifted(-1)
            } else {
                to.clone().shifted(1)
            };
            (
                var,
                format!(
                    "range({})",
                    printer.list(&[from.clone(), end, step.clone()])
                ),
                body,
            )
        }
        Stmt::Each(var, list, body) => (var, printer.side(list, |_| true), body),
        _ => return None,
    };
    Some((format!("for {} in {walked}", printer.pattern(*var)), body))
}

fn range(printer: &Printer, var: Var, from: &Expr, to: &Expr) -> String {
    match from.constant() {
        Some(0) => format!("range({})", printer.expr(&to.clone().shifted(1))),
        Some(1) if !printer.is_read(var) => format!("range({})", printer.expr(to)),
        _ => format!(
            "range({})",
            printer.list(&[from.clone(), to.clone().shifted(1)])
        ),
    }
}
