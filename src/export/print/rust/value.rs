//! The types and expressions of Rust.

use crate::export::ir::{Binary, Expr, Type, Unary, Var};
use crate::export::print::{Printer, text};

pub fn type_name(printer: &Printer, ty: &Type) -> String {
    match ty {
        Type::Unit => "()".into(),
        Type::Bool => "bool".into(),
        Type::U8 => "u8".into(),
        Type::I32 => "i32".into(),
        Type::U32 => "u32".into(),
        Type::U64 => "u64".into(),
        Type::I64 => "i64".into(),
        Type::Text => "String".into(),
        Type::Tuple(number, width) => format!("[{}; {width}]", type_name(printer, number)),
        Type::List(item) => format!("Vec<{}>", type_name(printer, item)),
        Type::Map(key, value) => {
            printer.need("std::collections::HashMap");
            format!(
                "HashMap<{}, {}>",
                type_name(printer, key),
                type_name(printer, value)
            )
        }
        Type::Named(name) => {
            printer.need(name);
            name.clone()
        }
    }
}

/// A number as a `usize`.
pub fn size(printer: &Printer, number: &Expr) -> String {
    match number {
        Expr::Var(var) if printer.counters.indices.contains(var) => printer.expr(number),
        Expr::Length(list) => format!("{}.len()", printer.expr(list)),
        Expr::Cast(inner, Type::I64 | Type::U64) => size(printer, inner),
        _ if number.is_untyped() => printer.expr(number),
        _ => format!("{} as usize", printer.side(number, |_| false)),
    }
}

pub fn spelt(printer: &Printer, expr: &Expr) -> Option<String> {
    let is_parameter = |var: &Var| {
        let mut functions = printer.program.functions.iter();
        !printer.type_of(*var).is_plain() && functions.any(|it| it.parameters.contains(var))
    };
    Some(match expr {
        Expr::Number(number) | Expr::Typed(number, _) if *number == u64::MAX.into() => {
            "u64::MAX".into()
        }
        Expr::Typed(number, ty) => format!("{number}{}", type_name(printer, ty)),
        Expr::Char(c) => format!("'{}' as i64", c.escape_default()),
        Expr::Text(text) => text::quoted(text, |c| c.escape_default().to_string()),
        Expr::Unary(Unary::Invert, a) => format!("!{}", printer.tight(a)),
        Expr::Binary(op @ (Binary::Equal | Binary::NotEqual | Binary::Greater), length, zero)
            if **zero == Expr::Number(0) =>
        {
            let Expr::Length(list) = &**length else {
                return None;
            };
            format!(
                "{}{}.is_empty()",
                if *op == Binary::Equal { "" } else { "!" },
                printer.expr(list)
            )
        }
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
        Expr::Cast(a, ty) => match &**a {
            Expr::Length(list) => {
                format!("{}.len() as {}", printer.expr(list), type_name(printer, ty))
            }
            _ => format!(
                "{} as {}",
                printer.side(a, |_| false),
                type_name(printer, ty)
            ),
        },
        Expr::Index(list, index) => format!("{}[{}]", printer.tight(list), size(printer, index)),
        Expr::Length(list) => format!("{}.len() as i64", printer.expr(list)),
        Expr::Tuple(numbers, ty) => {
            let mut numbers = numbers.clone();
            if numbers.iter().all(Expr::is_untyped) {
                numbers[0] = numbers[0].clone().pinned(ty);
            }
            format!("[{}]", printer.list(&numbers))
        }
        Expr::Filled(length, ..) if length.constant() == Some(0) => "Vec::new()".into(),
        Expr::Filled(length, item, ty) => format!(
            "vec![{}; {}]",
            printer.expr(&item.clone().pinned(ty)),
            size(printer, length)
        ),
        Expr::Borrow(list) if matches!(&**list, Expr::Var(var) if is_parameter(var)) => {
            return None;
        }
        Expr::Borrow(list) => format!("&{}", printer.tight(list)),
        Expr::Copy(list) => format!("{}.to_vec()", printer.expr(list)),
        Expr::Lend(var) if !is_parameter(var) => format!("&mut {}", printer.variables[var]),
        Expr::Io(name, arguments) if printer.is_short() => {
            super::streams::spelt(printer, name, arguments)
        }
        Expr::Io(name, arguments) => format!("io.{}", printer.call(name, arguments)),
        _ => return None,
    })
}
