//! Rust 1.56, in any edition.

mod streams;
mod value;

use super::expression::one_past;
use super::{Place, Printer, Punctuation, Syntax};
use crate::base::text::joined;
use crate::export::ir::{Expr, Function, Stmt, Type, Var};
use crate::export::library::Linked;
use value::{size, type_name};

static PUNCTUATION: Punctuation = Punctuation {
    comment: "//",
    heading: "///",
    end: ";",
    close: "}",
    otherwise: "} else {",
    chained: "} else ",
    gap: "\n",
    // Keywords of any edition, and what this printer writes itself.
    reserved: "abstract as async await become box break const continue crate do dyn else enum \
        extern false final fn for gen if impl in input io let loop macro main match mod move mut \
        out override priv pub ref return self static std struct super tokens trait true try type \
        typeof unsafe unsized use virtual where while yield",
};

pub struct Rust;

impl Syntax for Rust {
    fn punctuation(&self) -> &'static Punctuation {
        &PUNCTUATION
    }

    fn file(&self, linked: &Linked, code: &str, _: bool) -> String {
        let paths = Vec::from_iter(
            linked
                .imports
                .iter()
                .filter_map(|path| path.rsplit_once("::")),
        );
        let imports = paths.chunk_by(|a, b| a.0 == b.0).map(|alike| match alike {
            [(module, name)] => format!("use {module}::{name};\n"),
            _ => format!(
                "use {}::{{{}}};\n",
                alike[0].0,
                joined(alike.iter().map(|it| it.1), ", ")
            ),
        });
        let items = String::from_iter(linked.items.iter().map(|item| format!("{item}\n\n")));
        let items = items.replace("    }\n}\n\nimpl Io {\n", "    }\n\n");
        format!("{}\n{items}{code}", String::from_iter(imports))
    }

    fn table(
        &self,
        printer: &Printer,
        name: &str,
        item: &Type,
        length: usize,
    ) -> (String, &'static str) {
        (
            format!(
                "static {name}: [{}; {length}] = [",
                type_name(printer, item)
            ),
            "];",
        )
    }

    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String {
        let parameter = |&var: &Var| {
            let ty = match printer.type_of(var) {
                ty if ty.is_plain() => {
                    return format!("{}: {}", binding(printer, var), type_name(printer, ty));
                }
                ty if printer.is_changed(var) => format!("&mut {}", type_name(printer, ty)),
                Type::List(item) => format!("&[{}]", type_name(printer, item)),
                ty => type_name(printer, ty),
            };
            format!("{}: {ty}", printer.declare(var))
        };
        let parameters = joined(function.parameters.iter().map(parameter), ", ");
        match &function.result {
            Type::Unit => format!("fn {name}({parameters}) {{"),
            result => format!(
                "fn {name}({parameters}) -> {} {{",
                type_name(printer, result)
            ),
        }
    }

    fn main(&self, printer: &mut Printer, body: &[Stmt]) {
        let opening = match printer.is_short() {
            true => streams::opening(printer),
            false => vec![format!("let mut io = {};", printer.call("open_io", &[]))],
        };
        let opening = String::from_iter(opening.iter().map(|line| format!("\n    {line}")));
        printer.braced(&format!("fn main() {{{opening}"), body, Place::Inner);
    }

    fn idiom(&self, printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
        printer.is_short().then(|| streams::idiom(printer, block))?
    }

    fn statement(&self, printer: &mut Printer, stmt: &Stmt, place: Place) -> String {
        match stmt {
            Stmt::Let(var, value) if value.is_untyped() => {
                format!("let {} = {};", typed(printer, *var), printer.expr(value))
            }
            Stmt::Let(var, value) => {
                format!("let {} = {};", binding(printer, *var), printer.expr(value))
            }
            Stmt::Empty(var) if printer.type_of(*var).is_list() => {
                format!("let {} = Vec::new();", typed(printer, *var))
            }
            Stmt::Empty(var) => format!("let {} = Default::default();", typed(printer, *var)),
            Stmt::Declare(var) => format!(
                "let {}: {};",
                printer.declare(*var),
                type_name(printer, printer.type_of(*var))
            ),
            Stmt::If(condition, ..) => format!("if {} {{", printer.expr(condition)),
            Stmt::For(var, from, to, _) => {
                let range = range(printer, *var, from, to);
                format!("for {} in {range} {{", printer.pattern(*var))
            }
            Stmt::Stride(var, from, to, step, _) => {
                let range = match step.constant() {
                    Some(-1) => format!("({}).rev()", range(printer, *var, to, from)),
                    _ => format!(
                        "({}).step_by({})",
                        range(printer, *var, from, to),
                        size(printer, step)
                    ),
                };
                format!("for {} in {range} {{", printer.pattern(*var))
            }
            Stmt::Each(var, list, _) => {
                let is_copied = printer.type_of(*var).is_plain() && printer.is_read(*var);
                let list = printer.expr(list);
                format!(
                    "for {}{} in {list}.iter() {{",
                    if is_copied { "&" } else { "" },
                    printer.pattern(*var)
                )
            }
            Stmt::While(Expr::Bool(true), _) => "loop {".into(),
            Stmt::While(condition, _) => format!("while {} {{", printer.expr(condition)),
            Stmt::Return(value) if place == Place::Last => printer.expr(value),
            Stmt::Return(value) => format!("return {};", printer.expr(value)),
            _ => unreachable!("all languages spell {stmt:?} alike"),
        }
    }

    fn expression(&self, printer: &Printer, expr: &Expr) -> Option<String> {
        value::spelt(printer, expr)
    }
}

fn binding(printer: &mut Printer, var: Var) -> String {
    let prefix = match (printer.is_changed(var), printer.is_read(var)) {
        (true, _) => "mut ",
        (false, true) => "",
        (false, false) => "_",
    };
    format!("{prefix}{}", printer.declare(var))
}

fn typed(printer: &mut Printer, var: Var) -> String {
    format!(
        "{}: {}",
        binding(printer, var),
        type_name(printer, printer.type_of(var))
    )
}

fn range(printer: &Printer, var: Var, from: &Expr, to: &Expr) -> String {
    let (dots, end) = one_past(to).map_or(("..=", to), |past| ("..", past));
    let bare = |end| printer.side(end, |_| true);
    match (printer.is_read(var), from, dots) {
        (false, Expr::Number(1), "..=") if !end.is_untyped() => format!("0..{}", bare(end)),
        (true, ..) if printer.counters.indices.contains(&var) => {
            format!("{}{dots}{}", bare(from), size(printer, end))
        }
        _ if end.is_untyped() => format!(
            "{}{dots}{}",
            bare(&from.clone().pinned(printer.type_of(var))),
            bare(end)
        ),
        _ => format!("{}{dots}{}", bare(from), bare(end)),
    }
}
