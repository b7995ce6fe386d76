//! C++98, with nothing that one compiler has and another lacks.

use std::collections::BTreeSet;

use super::{Place, Printer, Syntax, one_past, text};
use crate::base::text::joined;
use crate::export::ir::{Expr, Function, Program, Stmt, Type, Unary, Var};
use crate::games::model::Kernel;

const RUNTIME: [&str; 6] = [
    include_str!("../runtime/arithmetic.cpp"),
    include_str!("../runtime/io.cpp"),
    include_str!("../runtime/lists.cpp"),
    include_str!("../runtime/primes.cpp"),
    include_str!("../runtime/search.cpp"),
    include_str!("../runtime/kernels.cpp"),
];

/// Each header, and the starts of the names in `std` that call for it.
const HEADERS: [(&str, &str); 9] = [
    (
        "algorithm",
        "copy equal fill find lexico lower_ max min reverse sort swap unique upper_",
    ),
    ("cmath", "sqrt"),
    ("cstdio", "fread"),
    ("cstdlib", "exit"),
    ("cstring", "mem strlen strncmp"),
    ("map", "map"),
    ("string", "string"),
    ("utility", "pair make_pair"),
    ("vector", "vector"),
];

/// Strict C++98 warns of `long long`, so it is named only where `long` is too short.
const INTEGERS: &str = "\
#if ULONG_MAX >> 31 > 1
typedef long i64; typedef unsigned long u64;
#else
typedef long long i64; typedef unsigned long long u64;
#endif";

pub struct Cpp;

impl Syntax for Cpp {
    fn sources(&self, kernels: &[&Kernel], program: &Program) -> Vec<String> {
        let kernels = kernels.iter().map(|kernel| kernel.cpp.to_owned());
        let makers = tuple_widths(&mut program.clone())
            .into_iter()
            .map(tuple_maker);
        RUNTIME
            .map(String::from)
            .into_iter()
            .chain(makers)
            .chain(kernels)
            .collect()
    }

    fn file(&self, items: &[&str], code: &str) -> String {
        let code = format!("{}\n\n{code}", items.join("\n\n"));
        let is_used = |names: &str| {
            names
                .split(' ')
                .any(|name| code.contains(&format!("std::{name}")))
        };
        let mut headers: BTreeSet<&str> = HEADERS
            .iter()
            .filter(|it| is_used(it.1))
            .map(|it| it.0)
            .collect();
        headers.insert("climits");
        let includes = headers.iter().map(|header| format!("#include <{header}>"));
        format!("{}\n\n{INTEGERS}\n\n{code}", joined(includes, "\n"))
    }

    fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Unit => "void".into(),
            Type::Bool => "bool".into(),
            Type::U8 => "unsigned char".into(),
            Type::U32 => "unsigned".into(),
            Type::U64 => "u64".into(),
            Type::I64 => "i64".into(),
            Type::Text => "std::string".into(),
            Type::Tuple(number, width) => format!("Tuple<{}, {width}>", self.type_name(number)),
            Type::List(item) => {
                format!("std::vector<{}>", self.type_name(item)).replace(">>", "> >")
            }
            Type::Named(name) => name.clone(),
        }
    }

    fn table(&self, name: &str, item: &Type, length: usize) -> (String, &'static str) {
        (
            format!("const {} {name}[{length}] = {{", self.type_name(item)),
            "};",
        )
    }

    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String {
        let parameter = |&var: &Var| match printer.type_of(var).is_plain() {
            true => declaration(printer, var),
            false => {
                let constant = if printer.usage.changed.contains(&var) {
                    ""
                } else {
                    "const "
                };
                format!(
                    "{constant}{}& {}",
                    printer.type_name(var),
                    printer.declare(var)
                )
            }
        };
        let parameters = joined(function.parameters.iter().map(parameter), ", ");
        let (comment, result) = (
            text::comment("//", &function.comment),
            self.type_name(&function.result),
        );
        format!("{comment}{result} {name}({parameters}) {{")
    }

    fn main(&self) -> &'static str {
        "int main() {"
    }

    fn statement(&self, printer: &mut Printer, stmt: &Stmt, _: Place) -> String {
        match stmt {
            Stmt::Let(var, value) => {
                format!("{} = {};", declaration(printer, *var), printer.expr(value))
            }
            Stmt::Empty(var) | Stmt::Declare(var) => format!("{};", declaration(printer, *var)),
            Stmt::Assign(var, value) => printer.assignment(&Expr::Var(*var), value),
            Stmt::Store(place, value) => printer.assignment(place, value),
            Stmt::Comment(text) => text::comment("//", text),
            Stmt::Continue => "continue;".into(),
            Stmt::Push(var, item) => format!(
                "{}.push_back({});",
                printer.variables[var],
                printer.expr(item)
            ),
            Stmt::Do(expr) => format!("{};", printer.expr(expr)),
            Stmt::If(condition, ..) => format!("if ({}) {{", printer.expr(condition)),
            Stmt::For(var, from, to, _) => {
                let (name, from) = (printer.declare(*var), printer.expr(from));
                let (relation, end) = one_past(to).map_or(("<=", to), |past| ("<", past));
                let end = printer.side(end, |op| super::level(op) >= Some(2));
                format!("for (i64 {name} = {from}; {name} {relation} {end}; {name}++) {{")
            }
            Stmt::Stride(var, from, to, step, _) => {
                let (name, from) = (printer.declare(*var), printer.expr(from));
                let end = printer.side(to, |op| super::level(op) >= Some(2));
                match step.constant() {
                    Some(-1) => format!("for (i64 {name} = {from}; {name} >= {end}; {name}--) {{"),
                    _ => format!(
                        "for (i64 {name} = {from}; {name} <= {end}; {name} += {}) {{",
                        printer.expr(step)
                    ),
                }
            }
            Stmt::Each(var, list, _) => each(printer, *var, list),
            Stmt::While(condition, _) => format!("while ({}) {{", printer.expr(condition)),
            Stmt::Break => "break;".into(),
            Stmt::Return(value) => format!("return {};", printer.expr(value)),
        }
    }

    fn expression(&self, printer: &Printer, expr: &Expr) -> String {
        match expr {
            Expr::Number(number) => literal(*number),
            Expr::Typed(number, ty) => format!("{}({})", self.type_name(ty), literal(*number)),
            Expr::Char(c @ ' '..='~') => format!("'{}'", c.escape_default()),
            Expr::Char(c) => literal(u32::from(*c).into()),
            Expr::Filled(length, item, ty) => format!(
                "{}(size_t({}), {})",
                self.type_name(&ty.clone().list()),
                printer.expr(length),
                printer.expr(item)
            ),
            Expr::Text(text) => text::quoted(text, |c| match c {
                // Two question marks may start a trigraph.
                '?' => "\\?".into(),
                _ => c
                    .to_string()
                    .bytes()
                    .map(|byte| format!("\\{byte:03o}"))
                    .collect(),
            }),
            Expr::Unary(Unary::Negate, a) => format!("-{}", printer.tight(a)),
            Expr::Unary(Unary::Invert, a) => format!("~{}", printer.tight(a)),
            Expr::Unary(Unary::Not, a) => format!("!{}", printer.tight(a)),
            Expr::Select(condition, a, b) => {
                let condition = printer.side(condition, |op| super::level(op).is_some());
                format!(
                    "{condition} ? {} : {}",
                    printer.side(a, |_| true),
                    printer.expr(b)
                )
            }
            Expr::Cast(a, ty) => format!("{}({})", self.type_name(ty), printer.expr(a)),
            Expr::Index(list, index) => format!("{}[{}]", printer.tight(list), printer.expr(index)),
            Expr::Length(list) => format!("i64({}.size())", printer.expr(list)),
            Expr::Tuple(numbers, ty) => format!(
                "tuple{}<{}>({})",
                numbers.len(),
                self.type_name(ty),
                printer.list(numbers)
            ),
            Expr::Borrow(list) | Expr::Copy(list) => match **list {
                Expr::Table(index) => {
                    let (table, name) = (&printer.program.tables[index], printer.expr(list));
                    format!(
                        "{}({name}, {name} + {})",
                        self.type_name(&table.item.clone().list()),
                        table.items.len()
                    )
                }
                _ => printer.expr(list),
            },
            Expr::Lend(var) => printer.variables[var].clone(),
            Expr::Io(name, arguments) => format!("{name}({})", printer.list(arguments)),
            _ => printer.expr(expr),
        }
    }
}

fn declaration(printer: &mut Printer, var: Var) -> String {
    format!("{} {}", printer.type_name(var), printer.declare(var))
}

fn each(printer: &mut Printer, var: Var, list: &Expr) -> String {
    let (items, ty) = (printer.expr(list), printer.type_name(var));
    let length = match list {
        Expr::Table(index) => printer.program.tables[*index].items.len().to_string(),
        _ => format!("{items}.size()"),
    };
    let (name, at) = (printer.declare(var), printer.names.variable("at"));
    let head = format!("for (size_t {at} = 0; {at} < {length}; {at}++) {{");
    match printer.type_of(var).is_plain() {
        _ if !printer.usage.read.contains(&var) => head,
        true => format!("{head}\n    {ty} {name} = {items}[{at}];"),
        false => format!("{head}\n    const {ty}& {name} = {items}[{at}];"),
    }
}

/// C++98 has no literal that is sure to exceed 32 bits.
fn literal(number: i128) -> String {
    const BILLION: i128 = 1_000_000_000;
    if number.abs() <= i32::MAX.into() {
        return number.to_string();
    }
    let ty = if number > i64::MAX.into() {
        "u64"
    } else {
        "i64"
    };
    let billions = format!("{ty}({}) * {BILLION}", literal(number / BILLION));
    match number % BILLION {
        0 => format!("({billions})"),
        rest => format!("({billions} + {rest})"),
    }
}

fn tuple_maker(width: usize) -> String {
    let names = || (0..width).map(|index| format!("x{index}"));
    let (parameters, numbers) = (
        joined(names().map(|name| format!("T {name}")), ", "),
        joined(names(), ", "),
    );
    let tuple = format!("Tuple<T, {width}>");
    format!(
        "template <class T>\n{tuple} tuple{width}({parameters}) {{\n    {tuple} made = {{{{{numbers}}}}};\n    return made;\n}}"
    )
}

fn tuple_widths(program: &mut Program) -> BTreeSet<usize> {
    let mut widths = BTreeSet::new();
    let see = &mut |expr: &Expr| {
        if let Expr::Tuple(numbers, _) = expr {
            widths.insert(numbers.len());
        }
    };
    Stmt::visit(&mut program.main, see);
    for function in &mut program.functions {
        Stmt::visit(&mut function.body, see);
    }
    for item in program.tables.iter_mut().flat_map(|it| &mut it.items) {
        item.visit(see);
    }
    widths
}
