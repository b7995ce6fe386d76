//! C++98, with nothing that one compiler has and another lacks.

use super::{Place, Printer, Syntax, one_past, text};
use crate::base::text::joined;
use crate::export::ir::{Expr, Function, Stmt, Type, Unary, Var};
use crate::export::library::Linked;

/// Strict C++98 warns of `long long`, so it is named only where `long` is too short.
const INTEGERS: &str = "\
#if ULONG_MAX >> 31 > 1
typedef long i64; typedef unsigned long u64;
#else
typedef long long i64; typedef unsigned long long u64;
#endif";

/// How many numbers the runtime's `Tuple` takes at once.
const WIDEST_CONSTRUCTOR: usize = 4;

pub struct Cpp;

impl Syntax for Cpp {
    fn file(&self, linked: &Linked, code: &str) -> String {
        let mut headers = linked.imports.clone();
        headers.insert("<climits>".into());
        let includes: String = headers
            .iter()
            .map(|header| format!("#include {header}\n"))
            .collect();
        let items: String = linked
            .items
            .iter()
            .map(|item| format!("{item}\n\n"))
            .collect();
        format!("{includes}\n{INTEGERS}\n\n{items}{code}\n")
    }

    fn type_name(&self, printer: &Printer, ty: &Type) -> String {
        match ty {
            Type::Unit => "void".into(),
            Type::Bool => "bool".into(),
            Type::U8 => "unsigned char".into(),
            Type::U32 => "unsigned".into(),
            Type::U64 => "u64".into(),
            Type::I64 => "i64".into(),
            Type::Text => {
                printer.need("<string>");
                "std::string".into()
            }
            Type::Tuple(number, width) => {
                printer.need("Tuple");
                format!("Tuple<{}, {width}>", self.type_name(printer, number))
            }
            Type::List(item) => {
                printer.need("<vector>");
                format!("std::vector<{}>", self.type_name(printer, item)).replace(">>", "> >")
            }
            Type::Named(name) => {
                printer.need(name.split('<').next().unwrap_or(name));
                name.clone()
            }
        }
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
                "const {} {name}[{length}] = {{",
                self.type_name(printer, item)
            ),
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
            self.type_name(printer, &function.result),
        );
        format!("{comment}{result} {name}({parameters}) {{")
    }

    fn main(&self, _: &mut Printer) -> String {
        "int main() {".into()
    }

    fn statement(&self, printer: &mut Printer, stmt: &Stmt, _: Place) -> String {
        match stmt {
            Stmt::Let(var, Expr::Filled(length, item, _)) => {
                let item = item.constant().map_or_else(|| printer.expr(item), literal);
                format!(
                    "{}({}, {item});",
                    declaration(printer, *var),
                    printer.expr(length)
                )
            }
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
                let ty = printer.type_name(*var);
                format!("for ({ty} {name} = {from}; {name} {relation} {end}; {name}++) {{")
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
            Expr::Typed(number, Type::U8 | Type::U32) => number.to_string(),
            Expr::Typed(number, ty) => {
                format!("{}({})", self.type_name(printer, ty), literal(*number))
            }
            Expr::Char(c @ ' '..='~') => format!("'{}'", c.escape_default()),
            Expr::Char(c) => literal(u32::from(*c).into()),
            Expr::Filled(length, item, ty) => format!(
                "{}(size_t({}), {})",
                self.type_name(printer, &ty.clone().list()),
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
            Expr::Cast(a, Type::U8) => format!("(unsigned char){}", printer.tight(a)),
            Expr::Cast(a, ty) => format!("{}({})", self.type_name(printer, ty), printer.expr(a)),
            Expr::Index(list, index) => format!("{}[{}]", printer.tight(list), printer.expr(index)),
            Expr::Length(list) => match **list {
                Expr::Table(index) => format!("i64({})", printer.program.tables[index].items.len()),
                _ => format!("i64({}.size())", printer.expr(list)),
            },
            Expr::Tuple(numbers, ty) => {
                let tuple = Type::Tuple(Box::new(ty.clone()), numbers.len());
                let put = |number| format!(".put({})", printer.expr(number));
                match numbers.len() <= WIDEST_CONSTRUCTOR {
                    true => format!(
                        "{}({})",
                        self.type_name(printer, &tuple),
                        printer.list(numbers)
                    ),
                    false => format!(
                        "{}(){}",
                        self.type_name(printer, &tuple),
                        String::from_iter(numbers.iter().map(put))
                    ),
                }
            }
            Expr::Borrow(list) | Expr::Copy(list) => match **list {
                Expr::Table(index) => {
                    let (table, name) = (&printer.program.tables[index], printer.expr(list));
                    format!(
                        "{}({name}, {name} + {})",
                        self.type_name(printer, &table.item.clone().list()),
                        table.items.len()
                    )
                }
                _ => printer.expr(list),
            },
            Expr::Lend(var) => printer.variables[var].clone(),
            Expr::Io(name, arguments) => printer.call(name, arguments),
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
    if number == u64::MAX.into() {
        return "~u64(0)".into();
    }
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
