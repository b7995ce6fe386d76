//! Rust 1.56, in any edition.

use super::{Place, Printer, Syntax, one_past, text};
use crate::export::ir::{Expr, Function, Stmt, Type, Unary, Var};
use crate::export::library::Linked;

pub struct Rust;

impl Syntax for Rust {
    fn file(&self, linked: &Linked, code: &str) -> String {
        let imports: String = linked
            .imports
            .iter()
            .map(|path| format!("use {path};\n"))
            .collect();
        let items: String = linked
            .items
            .iter()
            .map(|item| format!("{item}\n\n"))
            .collect();
        let items = items.replace("    }\n}\n\nimpl Io {\n", "    }\n\n");
        format!("{imports}\n{items}{code}\n")
    }

    fn type_name(&self, printer: &Printer, ty: &Type) -> String {
        match ty {
            Type::Unit => "()".into(),
            Type::Bool => "bool".into(),
            Type::U8 => "u8".into(),
            Type::U32 => "u32".into(),
            Type::U64 => "u64".into(),
            Type::I64 => "i64".into(),
            Type::Text => "String".into(),
            Type::Tuple(number, width) => format!("[{}; {width}]", self.type_name(printer, number)),
            Type::List(item) => format!("Vec<{}>", self.type_name(printer, item)),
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
                "static {name}: [{}; {length}] = [",
                self.type_name(printer, item)
            ),
            "];",
        )
    }

    fn function(&self, printer: &mut Printer, name: &str, function: &Function) -> String {
        let parameter = |&var: &Var| {
            let ty = match printer.type_of(var) {
                ty if ty.is_plain() => {
                    let ty = self.type_name(printer, ty);
                    return format!("{}: {ty}", binding(printer, var));
                }
                _ if printer.usage.changed.contains(&var) => {
                    format!("&mut {}", printer.type_name(var))
                }
                Type::List(item) => format!("&[{}]", self.type_name(printer, item)),
                _ => printer.type_name(var),
            };
            format!("{}: {ty}", printer.declare(var))
        };
        let parameters = function
            .parameters
            .iter()
            .map(parameter)
            .collect::<Vec<_>>()
            .join(", ");
        let (comment, result) = (
            text::comment("///", &function.comment),
            self.type_name(printer, &function.result),
        );
        match function.result {
            Type::Unit => format!("{comment}fn {name}({parameters}) {{"),
            _ => format!("{comment}fn {name}({parameters}) -> {result} {{"),
        }
    }

    fn main(&self, printer: &mut Printer) -> String {
        printer.need("open_io");
        "fn main() {\n    let mut io = open_io();".into()
    }

    fn statement(&self, printer: &mut Printer, stmt: &Stmt, place: Place) -> String {
        match stmt {
            Stmt::Let(var, value) => {
                let ty = match value.is_untyped() {
                    true => format!(": {}", printer.type_name(*var)),
                    false => String::new(),
                };
                format!(
                    "let {}{ty} = {};",
                    binding(printer, *var),
                    printer.expr(value)
                )
            }
            Stmt::Empty(var) => {
                let empty = if printer.type_of(*var).is_list() {
                    "Vec::new()"
                } else {
                    "Default::default()"
                };
                format!(
                    "let {}: {} = {empty};",
                    binding(printer, *var),
                    printer.type_name(*var)
                )
            }
            Stmt::Declare(var) => format!(
                "let {}: {};",
                printer.declare(*var),
                printer.type_name(*var)
            ),
            Stmt::Assign(var, value) => printer.assignment(&Expr::Var(*var), value),
            Stmt::Store(place, value) => printer.assignment(place, value),
            Stmt::Comment(text) => text::comment("//", text),
            Stmt::Continue => "continue;".into(),
            Stmt::Push(var, item) => {
                format!("{}.push({});", printer.variables[var], printer.expr(item))
            }
            Stmt::Do(expr) => format!("{};", printer.expr(expr)),
            Stmt::If(condition, ..) => format!("if {} {{", printer.expr(condition)),
            Stmt::For(var, from, to, _) => {
                let from = match to.is_untyped() || one_past(to).is_some_and(Expr::is_untyped) {
                    true => from.clone().pinned(printer.type_of(*var)),
                    false => from.clone(),
                };
                let end = |end| printer.side(end, |_| true);
                let range = match one_past(to) {
                    Some(past) => format!("{}..{}", end(&from), end(past)),
                    None => format!("{}..={}", end(&from), end(to)),
                };
                format!("for {} in {range} {{", pattern(printer, "", *var))
            }
            Stmt::Stride(var, from, to, step, _) => {
                let (from, to) = (
                    printer.expr(&from.clone().pinned(&Type::I64)),
                    printer.expr(to),
                );
                let range = match step.constant() {
                    Some(-1) => format!("({to}..={from}).rev()"),
                    _ => format!("({from}..={to}).step_by({} as usize)", printer.tight(step)),
                };
                format!("for {} in {range} {{", pattern(printer, "", *var))
            }
            Stmt::Each(var, list, _) => {
                let prefix = if printer.type_of(*var).is_plain() {
                    "&"
                } else {
                    ""
                };
                format!(
                    "for {} in {}.iter() {{",
                    pattern(printer, prefix, *var),
                    printer.expr(list)
                )
            }
            Stmt::While(Expr::Bool(true), _) => "loop {".into(),
            Stmt::While(condition, _) => format!("while {} {{", printer.expr(condition)),
            Stmt::Break => "break;".into(),
            Stmt::Return(value) if place == Place::Last => printer.expr(value),
            Stmt::Return(value) => format!("return {};", printer.expr(value)),
        }
    }

    fn expression(&self, printer: &Printer, expr: &Expr) -> String {
        match expr {
            Expr::Number(number) if *number == u64::MAX.into() => "u64::MAX".into(),
            Expr::Number(number) => number.to_string(),
            Expr::Typed(number, ty) => format!("{number}{}", self.type_name(printer, ty)),
            Expr::Char(c) => format!("'{}' as i64", c.escape_default()),
            Expr::Filled(length, item, ty) => format!(
                "vec![{}; {} as usize]",
                printer.expr(&(**item).clone().pinned(ty)),
                printer.tight(length)
            ),
            Expr::Text(text) => text::quoted(text, |c| c.escape_default().to_string()),
            Expr::Unary(Unary::Negate, a) => format!("-{}", printer.tight(a)),
            Expr::Unary(_, a) => format!("!{}", printer.tight(a)),
            Expr::Select(condition, a, b) => {
                let otherwise = match **b {
                    Expr::Select(..) => printer.expr(b),
                    _ => format!("{{ {} }}", printer.expr(b)),
                };
                format!(
                    "if {} {{ {} }} else {otherwise}",
                    printer.expr(condition),
                    printer.expr(a)
                )
            }
            Expr::Cast(a, ty) => {
                format!(
                    "{} as {}",
                    printer.side(a, |_| false),
                    self.type_name(printer, ty)
                )
            }
            Expr::Index(list, index) if index.is_untyped() => {
                format!("{}[{}]", printer.tight(list), printer.expr(index))
            }
            Expr::Index(list, index) => format!(
                "{}[{} as usize]",
                printer.tight(list),
                printer.side(index, |_| false)
            ),
            Expr::Length(list) => format!("{}.len() as i64", printer.expr(list)),
            Expr::Tuple(numbers, ty) => {
                let mut numbers = numbers.clone();
                if numbers.iter().all(Expr::is_untyped) {
                    numbers[0] = numbers[0].clone().pinned(ty);
                }
                format!("[{}]", printer.list(&numbers))
            }
            Expr::Borrow(list) => match **list {
                Expr::Var(var) if printer.parameters.contains(&var) => printer.expr(list),
                _ => format!("&{}", printer.expr(list)),
            },
            Expr::Copy(list) => format!("{}.to_vec()", printer.expr(list)),
            Expr::Lend(var) if printer.parameters.contains(var) => printer.variables[var].clone(),
            Expr::Lend(var) => format!("&mut {}", printer.variables[var]),
            Expr::Io(name, arguments) => format!("io.{}", printer.call(name, arguments)),
            _ => printer.expr(expr),
        }
    }
}

fn binding(printer: &mut Printer, var: Var) -> String {
    let changes = printer.usage.changed.contains(&var);
    format!(
        "{}{}",
        if changes { "mut " } else { "" },
        printer.declare(var)
    )
}

fn pattern(printer: &mut Printer, prefix: &str, var: Var) -> String {
    match printer.usage.read.contains(&var) {
        true => format!("{prefix}{}", printer.declare(var)),
        false => "_".into(),
    }
}
