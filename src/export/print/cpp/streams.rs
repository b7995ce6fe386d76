//! `--short` reads with `cin` and writes with `cout`.

use super::{declaration, variable_type};
use crate::base::text::joined;
use crate::export::ir::{Expr, Stmt, Var};
use crate::export::print::expression::{SUMS, level};
use crate::export::print::reading::{ListRead, ReadingLoop, first_reads};
use crate::export::print::{Place, Printer};
use crate::export::tidy::Footprint;

/// Whether it reads a list, or reads or writes in a loop.
pub fn is_busy(body: &[Stmt]) -> bool {
    let is_once = |stmt: &Stmt| match stmt {
        Stmt::Let(..) | Stmt::Do(Expr::Io("write", _)) => true,
        Stmt::If(_, then, otherwise) => !is_busy(then) && !is_busy(otherwise),
        _ => !Footprint::of(std::slice::from_ref(stmt)).has_io,
    };
    !body.iter().all(is_once)
}

pub fn write(printer: &Printer, pieces: &[Expr]) -> String {
    let piece = |piece| format!(" << {}", printer.side(piece, |op| level(op) >= Some(SUMS)));
    format!("cout{}", String::from_iter(pieces.iter().map(piece)))
}

pub fn idiom(printer: &mut Printer, block: &[Stmt]) -> Option<usize> {
    if let Some(ListRead { list, items }) = ListRead::of(block) {
        read_list(printer, list, items.map(|it| it.1));
        return Some(2);
    }
    if let Some(reading) = ReadingLoop::of(&block[0]) {
        read_to_the_end(printer, &reading);
        return Some(1);
    }
    let numbers = first_reads(block);
    if numbers.is_empty() {
        return None;
    }
    let extraction = declare_all(printer, &numbers);
    printer.lines(&format!("{extraction};"));
    if let ([.., count], Some(Stmt::For(pass, Expr::Number(1), Expr::Var(end), body))) =
        (&numbers[..], block.get(numbers.len()))
        && end == count
        && !printer.is_read(*pass)
        && printer.counters.counts.contains(count)
        && Footprint::of(block).uses_of(*count) == 1
    {
        printer.braced(
            &format!("while ({}--) {{", printer.variables[count]),
            body,
            Place::Inner,
        );
        return Some(numbers.len() + 1);
    }
    Some(numbers.len())
}

/// Declares the numbers, and gives what reads them.
fn declare_all(printer: &mut Printer, numbers: &[Var]) -> String {
    let typed = Vec::from_iter(
        numbers
            .iter()
            .map(|&var| (variable_type(printer, var), printer.declare(var))),
    );
    for alike in typed.chunk_by(|a, b| a.0 == b.0) {
        printer.lines(&format!(
            "{} {};",
            alike[0].0,
            joined(alike.iter().map(|it| &it.1), ", ")
        ));
    }
    format!("cin >> {}", joined(typed.iter().map(|it| &it.1), " >> "))
}

/// A word has no count.
fn read_list(printer: &mut Printer, list: Var, count: Option<&Expr>) {
    let (declared, mark) = (declaration(printer, list), printer.names.enter());
    let name = printer.variables[&list].clone();
    let Some(count) = count else {
        let word = printer.names.variable(&format!("{name}_text"));
        printer.need("<string>");
        return printer.lines(&format!(
            "string {word};\ncin >> {word};\n{declared}({word}.begin(), {word}.end());"
        ));
    };
    let (i, end) = (
        printer.names.variable("i"),
        printer.side(count, |op| level(op) >= Some(SUMS)),
    );
    printer.lines(&format!("{declared}({});", printer.expr(count)));
    printer.lines(&format!(
        "for (int {i} = 0; {i} < {end}; {i}++) cin >> {name}[{i}];"
    ));
    printer.names.leave(mark);
}

fn read_to_the_end(printer: &mut Printer, reading: &ReadingLoop) {
    let others = first_reads(&reading.rest);
    let mut condition = declare_all(printer, &[&[reading.first], &others[..]].concat());
    let mut body = reading.rest[others.len()..].to_vec();
    let test =
        usize::from(matches!(body.first(), Some(Stmt::Assign(_, count)) if !count.has_calls()));
    if let Some(Stmt::If(ends, then, otherwise)) = body.get(test)
        && (&then[..], &otherwise[..]) == (&[Stmt::Break], &[])
        && Footprint::of(&body[..test]).commutes_with(&Footprint::of_expr(ends))
    {
        condition += &format!(
            " && {}",
            printer.side(&ends.clone().negated(), |op| level(op) > Some(0))
        );
        body.remove(test);
    }
    printer.braced(&format!("while ({condition}) {{"), &body, Place::Inner);
}
