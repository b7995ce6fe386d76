//! The types and expressions of C++.

use crate::export::ir::{Binary, Expr, Type};
use crate::export::print::expression::level;
use crate::export::print::{Printer, text};

/// How many numbers the runtime's `Tuple` takes at once.
const WIDEST_CONSTRUCTOR: usize = 4;

pub fn type_name(printer: &Printer, ty: &Type) -> String {
    let standard = |header: &str, name: String| {
        printer.need(header);
        if printer.is_short() {
            name
        } else {
            format!("std::{name}")
        }
    };
    let name = match ty {
        Type::Unit => "void".into(),
        Type::Bool => "bool".into(),
        Type::U8 => "unsigned char".into(),
        Type::I32 => "int".into(),
        Type::U32 => "unsigned".into(),
        Type::U64 if printer.is_short() => "unsigned long long".into(),
        Type::I64 if printer.is_short() => "long long".into(),
        Type::U64 => "u64".into(),
        Type::I64 => "i64".into(),
        Type::Text => standard("<string>", "string".into()),
        Type::Tuple(number, _) if is_pair(printer, ty) => standard(
            "<utility>",
            format!("pair<{0}, {0}>", type_name(printer, number)),
        ),
        Type::Tuple(number, width) => {
            printer.need("Tuple");
            format!("Tuple<{}, {width}>", type_name(printer, number))
        }
        Type::List(item) => standard("<vector>", format!("vector<{}>", type_name(printer, item))),
        Type::Map(key, value) => {
            let [key, value] = [key, value].map(|it| type_name(printer, it));
            standard("<map>", format!("map<{key}, {value}>"))
        }
        Type::Named(name) => {
            printer.need(name);
            name.clone()
        }
    };
    name.replace(">>", "> >")
}

/// A program that has the runtime's `Tuple` anyway uses it for pairs too.
fn is_pair(printer: &Printer, ty: &Type) -> bool {
    matches!(ty, Type::Tuple(_, 2)) && !printer.names.is_reserved("Tuple")
}

pub fn spelt(printer: &Printer, expr: &Expr) -> Option<String> {
    let type_of = |expr| printer.library.type_in(printer.program, expr);
    Some(match expr {
        Expr::Number(number) | Expr::Typed(number, Type::U8 | Type::I32 | Type::U32) => {
            literal(printer, *number)
        }
        Expr::Typed(number, ty) => typed(printer, *number, ty),
        Expr::Char(c @ ' '..='~') => format!("'{}'", c.escape_default()),
        Expr::Char(c) => u32::from(*c).to_string(),
        Expr::Text(text) => text::quoted(text, |c| match c {
            // Two question marks may start a trigraph.
            '?' => "\\?".into(),
            _ => c
                .to_string()
                .bytes()
                .map(|byte| format!("\\{byte:03o}"))
                .collect(),
        }),
        // A character is an int, which must not be what sets the width of a product.
        Expr::Binary(op @ (Binary::Multiply | Binary::ShiftLeft | Binary::ShiftRight), a, b)
            if is_int(a) =>
        {
            printer.expr(&Expr::Cast(a.clone(), Type::I64).with(*op, *b.clone()))
        }
        Expr::Select(condition, a, b) => {
            let condition = printer.side(condition, |op| level(op).is_some());
            format!(
                "{condition} ? {} : {}",
                printer.side(a, |_| true),
                printer.expr(b)
            )
        }
        Expr::Cast(a, ty) => cast(printer, a, ty),
        Expr::Index(pair, index) if type_of(pair).is_some_and(|ty| is_pair(printer, &ty)) => {
            let pair = printer.tight(pair);
            match index.constant() {
                Some(0) => format!("{pair}.first"),
                Some(_) => format!("{pair}.second"),
                None => format!(
                    "({} ? {pair}.second : {pair}.first)",
                    printer.side(&index.clone().nonzero(), |_| true)
                ),
            }
        }
        Expr::Index(list, index)
            if **index == list.clone().length().plus(-1) && is_vector(list) =>
        {
            format!("{}.back()", printer.tight(list))
        }
        Expr::Binary(op @ (Binary::Equal | Binary::NotEqual), length, zero) => {
            let Expr::Length(list) = &**length else {
                return None;
            };
            (**zero == Expr::Number(0) && is_vector(list)).then_some(())?;
            let not = if *op == Binary::Equal { "" } else { "!" };
            format!("{not}{}.empty()", printer.tight(list))
        }
        Expr::Index(list, index) => {
            format!("{}[{}]", printer.tight(list), converted(printer, index))
        }
        Expr::Length(list) => match **list {
            Expr::Table(index) => typed(
                printer,
                printer.program.tables[index].items.len() as i128,
                &Type::I64,
            ),
            _ if printer.is_short() => format!("(long long){}.size()", printer.expr(list)),
            _ => format!("i64({}.size())", printer.expr(list)),
        },
        Expr::Tuple(numbers, ty) => tuple(printer, numbers, ty),
        Expr::Filled(length, item, ty) => {
            let list = type_name(printer, &ty.clone().list());
            match length.constant() {
                Some(0) => format!("{list}()"),
                _ => format!("{list}({}, {})", printer.expr(length), printer.expr(item)),
            }
        }
        Expr::Borrow(list) | Expr::Copy(list) => {
            let Expr::Table(index) = **list else {
                return None;
            };
            let (table, name) = (&printer.program.tables[index], printer.expr(list));
            let ty = type_name(printer, &table.item.clone().list());
            format!("{ty}({name}, {name} + {})", table.items.len())
        }
        // The standard ones want two of a type.
        Expr::Call(name, numbers) if printer.is_short() && ["min", "max"].contains(&&**name) => {
            printer.call(
                name,
                &Vec::from_iter(numbers.iter().map(|it| widened(it, &Type::I64))),
            )
        }
        Expr::Io("write_text", text) => match &text[0] {
            Expr::Select(test, a, b) if matches!((&**a, &**b), (Expr::Text(_), Expr::Text(_))) => {
                printer.call("write_either", &[test, a, b].map(|it| (**it).clone()))
            }
            _ => return None,
        },
        Expr::Io("write", pieces) => super::streams::write(printer, pieces),
        _ => return None,
    })
}

/// A value that is given its type by where it goes, and so needs no cast.
pub fn converted(printer: &Printer, value: &Expr) -> String {
    match value {
        Expr::Typed(number, _) => literal(printer, *number),
        Expr::Cast(number, _) => printer.expr(number),
        Expr::Binary(Binary::BitXor, a, b) if [a, b].iter().all(|it| is_widened_item(it)) => {
            format!("{} ^ {}", converted(printer, a), converted(printer, b))
        }
        Expr::Length(list) if !matches!(**list, Expr::Table(_)) => {
            format!("{}.size()", printer.expr(list))
        }
        _ => printer.expr(value),
    }
}

fn is_widened_item(expr: &Expr) -> bool {
    matches!(expr, Expr::Cast(item, Type::I64) if matches!(**item, Expr::Index(..)))
}

fn is_vector(list: &Expr) -> bool {
    !matches!(list, Expr::Table(_))
}

/// Whether C++ takes it for an int, though it is no bare number.
fn is_int(expr: &Expr) -> bool {
    let is_narrow = |expr: &Expr| expr.is_untyped() || is_int(expr);
    match expr {
        Expr::Char(_) => true,
        Expr::Unary(_, a) => is_int(a),
        Expr::Binary(_, a, b) | Expr::Select(_, a, b) => {
            !expr.is_untyped() && is_narrow(a) && is_narrow(b)
        }
        _ => false,
    }
}

fn widened(number: &Expr, ty: &Type) -> Expr {
    match is_int(number) {
        true => Expr::Cast(Box::new(number.clone()), ty.clone()),
        false => number.clone().pinned(ty),
    }
}

fn cast(printer: &Printer, number: &Expr, ty: &Type) -> String {
    match type_name(printer, ty) {
        name if name.contains(' ') => format!("({name}){}", printer.side(number, |_| false)),
        name => format!("{name}({})", printer.expr(number)),
    }
}

fn tuple(printer: &Printer, numbers: &[Expr], ty: &Type) -> String {
    let tuple = Type::Tuple(Box::new(ty.clone()), numbers.len());
    let name = type_name(printer, &tuple);
    if is_pair(printer, &tuple) {
        let numbers = Vec::from_iter(numbers.iter().map(|it| widened(it, ty)));
        let prefix = if printer.is_short() { "" } else { "std::" };
        format!("{prefix}make_pair({})", printer.list(&numbers))
    } else if numbers.len() <= WIDEST_CONSTRUCTOR {
        format!("{name}({})", printer.list(numbers))
    } else {
        let put = |number| format!(".put({})", printer.expr(number));
        format!("{name}(){}", String::from_iter(numbers.iter().map(put)))
    }
}

fn typed(printer: &Printer, number: i128, ty: &Type) -> String {
    match printer.is_short() {
        true if number == i64::MIN.into() => format!("({}LL - 1)", number + 1),
        true if *ty == Type::U64 => format!("{number}ULL"),
        true => format!("{number}LL"),
        false => format!("{}({})", type_name(printer, ty), literal(printer, number)),
    }
}

/// Strict C++98 has no literal that is sure to exceed 32 bits.
fn literal(printer: &Printer, number: i128) -> String {
    const BILLION: i128 = 1_000_000_000;
    let ty = if number > i64::MAX.into() {
        Type::U64
    } else {
        Type::I64
    };
    if number.abs() <= i32::MAX.into() {
        return number.to_string();
    } else if number == u64::MAX.into() {
        return format!("~{}", typed(printer, 0, &ty));
    } else if printer.is_short() {
        return typed(printer, number, &ty);
    }
    let billions = format!("{} * {BILLION}", typed(printer, number / BILLION, &ty));
    match number % BILLION {
        0 => format!("({billions})"),
        rest => format!("({billions} + {rest})"),
    }
}
