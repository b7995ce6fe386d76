//! C++98, with nothing that one compiler has and another lacks.

mod streams;
mod value;

use super::expression::{SUMS, level, one_past};
use super::{Place, Printer, Punctuation, Syntax};
use crate::base::text::joined;
use crate::export::ir::{Binary, Expr, Function, Stmt, Type, Var};
use crate::export::library::Linked;
use crate::export::tidy::Footprint;
use value::{converted, type_name};

/// Strict C++98 warns of `long long`, so it is named only where `long` is too short.
const INTEGERS: &str = "\
#if ULONG_MAX >> 31 > 1
typedef long i64; typedef unsigned long u64;
#else
typedef long long i64; typedef unsigned long long u64;
#endif";

static PUNCTUATION: Punctuation = Punctuation {
    comment: "//",
    heading: "//",
    end: ";",
    close: "}",
    otherwise: "} else {",
    chained: "} else ",
    gap: "\n",
    // Keywords of any standard, macros that compilers or headers define in lower case, and what
    // this printer writes itself.
    reserved: "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch cdecl \
        char char16_t char32_t char8_t cin class co_await co_return co_yield compl concept const \
        const_cast consteval constexpr constinit continue contract_assert cout decltype default \
        delete do double dynamic_cast else enum environ errno explicit export extern false far \
        float for friend goto i386 i64 if import inline int io ios linux long main make_pair map \
        math_errhandling module mutable namespace near new noexcept not not_eq nullptr operator \
        or or_eq pair pascal private protected public register reinterpret_cast requires return \
        short signed size_t sizeof static static_assert static_cast std stderr stdin stdout \
        string struct switch template this thread_local throw true try typedef typeid typename \
        typeof u64 union unix unsigned using vector virtual void volatile wchar_t while ws xor \
        xor_eq",
};

pub struct Cpp;

impl Syntax for Cpp {
    fn punctuation(&self) -> &'static Punctuation {
        &PUNCTUATION
    }

    fn file(&self, linked: &Linked, code: &str, is_short: bool) -> String {
        let mut headers = linked.imports.clone();
        headers.insert(if is_short { "<iostream>" } else { "<climits>" }.into());
        let includes = joined(
            headers.iter().map(|header| format!("#include {header}")),
            "\n",
        );
        let items = String::from_iter(linked.items.iter().map(|item| format!("{item}\n\n")));
        if !is_short {
            return format!("{includes}\n\n{INTEGERS}\n\n{items}{code}");
        }
        // The runtime's snippets are written for the other style. They hold no text of the user's.
        let items = items
            .replace("std::", "")
            .replace("u64(", "(u64)(")
            .replace("i64(", "(i64)(");
        let items = items
            .replace("u64", "unsigned long long")
            .replace("i64", "long long");
        format!("{includes}\nusing namespace std;\n\n{items}{code}")
    }

    fn table(
        &self,
        printer: &Printer,
        name: &str,
        item: &Type,
        length: usize,
    ) -> (String, &'static str) {
        (
            format!("const {} {name}[{length}] = {{", type_name(printer, item)),
            "};",
        )
    }

    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String {
        let parameter = |&var: &Var| {
            let (ty, name) = (
                type_name(printer, printer.type_of(var)),
                printer.declare(var),
            );
            match printer.type_of(var).is_plain() {
                true => format!("{ty} {name}"),
                false if printer.is_changed(var) => format!("{ty}& {name}"),
                false => format!("const {ty}& {name}"),
            }
        };
        let parameters = joined(function.parameters.iter().map(parameter), ", ");
        format!(
            "{} {name}({parameters}) {{",
            type_name(printer, &function.result)
        )
    }

    fn main(&self, printer: &mut Printer, body: &[Stmt]) {
        let head = match printer.is_short() && streams::is_busy(body) {
            true => "int main() {\n    ios::sync_with_stdio(false);\n    cin.tie(0);",
            false => "int main() {",
        };
        printer.braced(head, body, Place::Inner);
    }

    fn idiom(&self, printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
        printer.is_short().then(|| streams::idiom(printer, block))?
    }

    fn statement(&self, printer: &mut Printer, stmt: &Stmt, _: Place) -> String {
        match stmt {
            Stmt::Let(var, read) if !printer.is_read(*var) => format!("{};", printer.expr(read)),
            Stmt::Let(var, Expr::Filled(length, item, _)) => {
                let arguments = match item.constant() {
                    Some(0) => printer.expr(length),
                    Some(number) => printer.list(&[*length.clone(), Expr::Number(number)]),
                    None if matches!(**item, Expr::Filled(..)) => printer.expr(length),
                    None => printer.list(&[*length.clone(), *item.clone()]),
                };
                // With a cast in it, `list(length)` could be read as a function's declaration.
                let is_unclear = item.constant() == Some(0) && arguments.contains('(');
                format!(
                    "{}({arguments}{});",
                    declaration(printer, *var),
                    if is_unclear { ", 0" } else { "" }
                )
            }
            Stmt::Let(var, value) => format!(
                "{} = {};",
                declaration(printer, *var),
                converted(printer, value)
            ),
            Stmt::Empty(var) | Stmt::Declare(var) => format!("{};", declaration(printer, *var)),
            Stmt::If(condition, ..) => format!("if ({}) {{", printer.expr(condition)),
            Stmt::For(var, Expr::Number(1), to, _) if !printer.is_read(*var) => {
                let last = Expr::Binary(
                    Binary::Subtract,
                    Box::new(to.clone()),
                    Box::new(Expr::Number(1)),
                );
                counting(printer, *var, &Expr::Number(0), &last, &Expr::Number(1))
            }
            Stmt::For(var, from, to, _) => counting(printer, *var, from, to, &Expr::Number(1)),
            Stmt::Stride(var, from, to, step, _) => counting(printer, *var, from, to, step),
            Stmt::Each(var, list, body) => each(printer, *var, list, body),
            Stmt::While(condition, _) => format!("while ({}) {{", printer.expr(condition)),
            Stmt::Return(value) => format!("return {};", converted(printer, value)),
            _ => unreachable!("all languages spell {stmt:?} alike"),
        }
    }

    fn in_one_line(&self, opening: &str, only: &str) -> Option<String> {
        let is_statement = ["if (", "for (", "while ("]
            .iter()
            .any(|it| opening.trim_start().starts_with(it));
        is_statement.then(|| format!("{}{only}", opening.trim_end_matches('{')))
    }

    fn stored(&self, printer: &Printer, value: &Expr) -> String {
        converted(printer, value)
    }

    fn expression(&self, printer: &Printer, expr: &Expr) -> Option<String> {
        value::spelt(printer, expr)
    }
}

fn variable_type(printer: &Printer, var: Var) -> String {
    match printer.counters.counts.contains(&var) || printer.counters.indices.contains(&var) {
        true => "int".into(),
        false => type_name(printer, printer.type_of(var)),
    }
}

fn declaration(printer: &mut Printer, var: Var) -> String {
    format!("{} {}", variable_type(printer, var), printer.declare(var))
}

fn counting(printer: &mut Printer, var: Var, from: &Expr, to: &Expr, step: &Expr) -> String {
    let (ty, name) = (variable_type(printer, var), printer.declare(var));
    let (relation, end) = match (step.constant(), one_past(to)) {
        (Some(-1), _) => (">=", to),
        (_, Some(past)) => ("<", past),
        (_, None) => ("<=", to),
    };
    let end = match end {
        Expr::Length(list) if ty == "int" && !matches!(**list, Expr::Table(_)) => {
            format!("(int){}.size()", printer.expr(list))
        }
        _ => printer.side(end, |op| level(op) >= Some(SUMS)),
    };
    let step = match step.constant() {
        Some(1) => "++".into(),
        Some(-1) => "--".into(),
        _ => format!(" += {}", printer.expr(step)),
    };
    format!(
        "for ({ty} {name} = {}; {name} {relation} {end}; {name}{step}) {{",
        converted(printer, from)
    )
}

fn each(printer: &mut Printer, var: Var, list: &Expr, body: &[Stmt]) -> String {
    let (items, ty) = (printer.expr(list), variable_type(printer, var));
    let length = match list {
        Expr::Table(index) => printer.program.tables[*index].items.len().to_string(),
        _ => format!("{items}.size()"),
    };
    let at = printer.names.variable("i");
    let head = format!("for (size_t {at} = 0; {at} < {length}; {at}++) {{");
    let item = format!("{items}[{at}]");
    let is_named = Footprint::of(body).uses_of(var) > 1 || body.len() > 1;
    match printer.type_of(var).is_plain() {
        _ if !printer.is_read(var) || !is_named => {
            printer.variables.insert(var, item);
            head
        }
        true => format!("{head}\n    {ty} {} = {item};", printer.declare(var)),
        false => format!("{head}\n    const {ty}& {} = {item};", printer.declare(var)),
    }
}
