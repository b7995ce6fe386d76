//! `--short` splits all of its input into `tokens`, and writes with `println!` or through a buffer.

use super::binding;
use super::value::type_name;
use crate::export::ir::{Expr, Stmt, Type};
use crate::export::print::reading::{ListRead, ReadingLoop, number_read};
use crate::export::print::{Place, Printer, Reading};
use crate::export::tidy::{Footprint, without_newline};

/// The first lines of `main`.
pub fn opening(printer: &Printer) -> Vec<String> {
    let mut lines = Vec::new();
    if has_io(&printer.program.main, "read") {
        printer.need("std::io::Read");
        let parse = match &printer.reading {
            Reading::Numbers(ty) => format!(
                ".map(|word| word.parse::<{}>().unwrap())",
                type_name(printer, ty)
            ),
            _ => String::new(),
        };
        lines.push("let mut input = String::new();".into());
        lines.push("std::io::stdin().read_to_string(&mut input).unwrap();".into());
        lines.push(format!(
            "let mut tokens = input.split_ascii_whitespace(){parse};"
        ));
    }
    if writes_in_a_loop(&printer.program.main) {
        printer.need("std::io::Write");
        lines.push("let mut out = std::io::BufWriter::new(std::io::stdout());".into());
    }
    lines
}

fn has_io(block: &[Stmt], kind: &str) -> bool {
    let mut found = false;
    Stmt::rewrite(&mut block.to_vec(), &mut |expr| {
        found |= matches!(expr, Expr::Io(name, _) if name.starts_with(kind))
    });
    found
}

fn writes_in_a_loop(block: &[Stmt]) -> bool {
    block.iter().any(|stmt| match stmt {
        Stmt::If(_, then, otherwise) => writes_in_a_loop(then) || writes_in_a_loop(otherwise),
        Stmt::Do(_) => false,
        _ => has_io(std::slice::from_ref(stmt), "write"),
    })
}

pub fn spelt(printer: &Printer, name: &str, arguments: &[Expr]) -> String {
    match (number_read(name), &printer.reading) {
        (Some(_), Reading::Numbers(_)) => "tokens.next().unwrap()".into(),
        (Some(ty), _) => format!(
            "tokens.next().unwrap().parse::<{}>().unwrap()",
            type_name(printer, &ty)
        ),
        _ if name == "write" => write(printer, arguments),
        _ if name == "count_follows" => {
            "tokens.clone().next().map_or(false, |word| word.parse::<u64>().is_ok())".into()
        }
        _ if name == "read_name" => {
            r#"tokens.next().unwrap().to_lowercase().replace('_', "-").replace('\u{e8}', "e")"#
                .into()
        }
        _ => "tokens.clone().next().is_some()".into(),
    }
}

fn write(printer: &Printer, pieces: &[Expr]) -> String {
    let (pieces, ends_line) = without_newline(pieces);
    let (mut format, mut arguments) = (String::new(), Vec::new());
    for piece in pieces {
        match piece {
            Expr::Text(text) => format += &text.replace('{', "{{").replace('}', "}}"),
            _ => {
                format += "{}";
                arguments.push(piece.pinned(&Type::I64));
            }
        }
    }
    if !format.is_empty() {
        arguments.insert(0, Expr::Text(format));
    }
    let (line, arguments) = (if ends_line { "ln" } else { "" }, printer.list(&arguments));
    match writes_in_a_loop(&printer.program.main) {
        true if arguments.is_empty() => "writeln!(out).unwrap()".into(),
        true => format!("write{line}!(out, {arguments}).unwrap()"),
        false => format!("print{line}!({arguments})"),
    }
}

pub fn idiom(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    if let Some(ListRead { list, items }) = ListRead::of(block) {
        let items = match items {
            Some((item, count)) => format!(
                "(0..{}).map(|_| {})",
                printer.side(count, |_| true),
                printer.expr(&item)
            ),
            None => "tokens.next().unwrap().chars().map(|c| c as i64)".into(),
        };
        let later = Footprint::of(&block[2..]);
        let prefix = match (later.changes_of(list), later.uses_of(list)) {
            (0, 0) => "_",
            (0, _) => "",
            _ => "mut ",
        };
        let ty = type_name(printer, printer.type_of(list));
        let list = format!("{prefix}{}: {ty}", printer.declare(list));
        printer.lines(&format!("let {list} = {items}.collect();"));
        return Some(2);
    }
    let reading = ReadingLoop::of(&block[0]).filter(|_| printer.reading != Reading::Words)?;
    let mark = printer.names.enter();
    let head = format!(
        "while let Some({}) = tokens.next() {{",
        binding(printer, reading.first)
    );
    printer.braced(&head, &reading.rest, Place::Inner);
    printer.names.leave(mark);
    Some(1)
}
